//! Who sits where, and what the statistics make of players that never meet.

use snakelab_bench::{StoppingRule, Verdict};
use snakelab_versus::{Plan, Settings};

use crate::{plan_of, play_plan};

/// The plan in which `players` face `opponents` in games of `snakes`.
fn against(snakes: u8, players: &[&str], opponents: &[&str], seeds: u64) -> Plan {
    let settings = Settings { snakes, width: 7, height: 7, ..Settings::default() };
    let mut plan = plan_of(settings, &[players, opponents].concat(), seeds);
    plan.players[players.len()..].iter_mut().for_each(|player| player.is_opponent = true);
    plan
}

#[test]
fn every_player_has_every_seat_equally_often() {
    for (snakes, players) in (1..=8).flat_map(|snakes| (1..=9).map(move |it| (snakes, it))) {
        let plan = against(snakes, &vec!["random"; players], &[], 1);
        let seatings = plan.seatings();
        assert_eq!(seatings.len() as u64, plan.games_per_seed());
        for (seat, player) in (0..snakes.into()).zip((0..players).cycle()) {
            let times = seatings.iter().filter(|seating| seating[seat] == player).count();
            assert_eq!(times * players, seatings.len());
        }
    }
    let duels = against(2, &["random"; 3], &[], 1).seatings();
    assert_eq!(duels, [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]);
}

#[test]
fn players_with_opponents_never_meet_and_get_the_same_seats() {
    for (snakes, opponents) in (2..=8).flat_map(|snakes| (1..=9).map(move |it| (snakes, it))) {
        let plan = against(snakes, &["flood"; 2], &vec!["random"; opponents], 1);
        let seatings = plan.seatings();
        assert_eq!(seatings.len() as u64, plan.games_per_seed());
        let (first, second) = seatings.split_at(seatings.len() / 2);
        for (one, other) in first.iter().zip(second) {
            assert_eq!(one.iter().filter(|&&player| player < 2).collect::<Vec<_>>(), [&0]);
            assert_eq!(&Vec::from_iter(one.iter().map(|&it| it.max(1))), other);
        }
        let seats_of = |player| first.iter().flatten().filter(|&&it| it == player).count();
        assert!((2..2 + opponents).all(|opponent| seats_of(opponent) == seats_of(2)));
    }
}

#[test]
fn a_pair_compares_the_scores_of_each_seed() {
    let (_, records, summary) =
        play_plan(against(4, &["random", "flood"], &["flood", "random"], 30));
    let score = |seed: u64, player: usize| {
        let games = records.iter().filter(|game| game.seed == seed);
        let points = games.flat_map(|game| {
            let own = game.seats.iter().find(|seat| seat.player == player);
            let rivals = game.seats.iter().filter(move |seat| seat.player != player);
            rivals.filter_map(move |it| {
                Some(f64::from(own?.survival().cmp(&it.survival()) as i8 + 1) / 2.0)
            })
        });
        let points = Vec::from_iter(points);
        points.iter().sum::<f64>() / points.len() as f64
    };
    let leads = Vec::from_iter((0..30).map(|seed| score(seed, 1) - score(seed, 0)));
    let [pair] = &summary.pairs[..] else { panic!("{:?}", summary.pairs) };
    assert_eq!((pair.a.as_str(), pair.verdict), ("flood", Verdict::A));
    assert_eq!(pair.wins, leads.iter().filter(|&&lead| lead > 0.0).count() as u64);
    let [first, second] = [0, 1].map(|place| summary.players[place].score.unwrap());
    for lead in [leads.iter().sum::<f64>() / 30.0, first - second] {
        assert!((pair.mean_diff.unwrap() - lead).abs() < 1e-9);
    }
    assert_eq!((summary.players.len(), summary.opponents.len(), summary.meetings.len()), (2, 2, 4));
}

#[test]
fn even_players_seldom_get_a_verdict_against_opponents() {
    let has_winner = |salt: &u32| {
        let names = [0, 1].map(|side| format!("random:salt={}", 2 * salt + side));
        let mut plan = against(4, &[&names[0], &names[1]], &["random"], 60);
        plan.stopping = StoppingRule {
            min_seeds: salt.is_multiple_of(2).then_some(20),
            margin: None,
            max_seeds: None,
        };
        play_plan(plan).2.pairs[0].verdict != Verdict::Undecided
    };
    let winners = (1..=200).filter(has_winner).count();
    assert!(winners <= 16, "{winners} false winners in 200");
}

#[test]
fn a_lone_player_is_paired_with_each_opponent() {
    let (_, _, summary) = play_plan(against(2, &["flood"], &["random", "minimax:nodes=300"], 30));
    let pairs = summary.pairs.iter().map(|pair| (pair.b.as_str(), pair.verdict));
    assert_eq!(Vec::from_iter(pairs), [("random", Verdict::A), ("minimax:nodes=300", Verdict::B)]);
    assert_eq!(summary.games, 120);
}
