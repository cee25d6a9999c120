//! The built-in snakes, and the verdicts on them.

use snakelab_bench::{StoppingRule, Verdict};
use snakelab_versus::{
    Mode, Settings,
    self_play::{self, Network, Networks},
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{plan_of, play, play_plan};

#[test]
fn minimax_beats_flood_and_flood_beats_random_in_every_mode() {
    for (game, side, snakes) in
        Mode::ALL.map(|it| (it, 7, 2)).into_iter().chain([(Mode::Standard, 13, 3)])
    {
        let settings = Settings { game, width: side, height: side, snakes, ..Settings::default() };
        let (.., summary) = play(settings, &["random", "flood", "minimax:nodes=100"], 30);
        let ranking = Vec::from_iter(summary.players.iter().map(|it| it.name.as_str()));
        assert_eq!(ranking, ["minimax:nodes=100", "flood", "random"], "{game:?}");
        assert!(summary.pairs.iter().all(|pair| pair.verdict == Verdict::A), "{summary:?}");
    }
}

#[test]
fn among_several_rivals_minimax_gains_by_counting_later_turns_less() {
    let settings = Settings { width: 9, height: 9, snakes: 4, ..Settings::default() };
    let (.., summary) = play(settings, &["minimax:nodes=500", "minimax:nodes=500:discount=0"], 30);
    assert_eq!(summary.players[0].name, "minimax:nodes=500");
    assert_eq!(summary.pairs[0].verdict, Verdict::A, "{summary:?}");
}

/// These hashes change if a seed gives another game, which no release may let happen.
#[test]
fn released_snakes_play_the_games_that_they_always_have() {
    let hashes = Mode::ALL.map(|game| {
        let settings = Settings { game, snakes: 3, ..Settings::default() };
        let (plan, records, _) = play(settings, &["random", "flood", "flood:salt=1"], 2);
        let games = Vec::from_iter(records.iter().map(|it| it.fields(&plan, true, false)));
        xxh3_64(&serde_json::to_vec(&games).unwrap()) as u32
    });
    assert_eq!(
        hashes,
        [383_106_467, 2_815_316_714, 3_719_220_263, 2_915_338_093, 4_263_096_120, 3_252_102_878]
    );
}

#[test]
fn solo_snakes_are_compared_by_how_long_they_last_and_a_game_ends_at_5000_turns() {
    let settings =
        Settings { snakes: 1, width: 25, height: 25, food_spawn_chance: 0, ..Settings::default() };
    let (_, records, summary) = play(settings, &["random", "minimax:nodes=100"], 2);
    assert_eq!((records[3].turns, records[3].seats[0].death), (5000, None));
    assert!(records.iter().all(|record| record.winner().is_none()));
    assert_eq!((summary.pairs[0].a.as_str(), summary.pairs[0].wins), ("minimax:nodes=100", 2));
}

#[test]
fn a_sweep_has_an_honest_interval_and_no_finite_elo() {
    let (.., summary) = play(Settings::default(), &["minimax:nodes=100:draw=5000", "random"], 6);
    let (pair, loser) = (&summary.pairs[0], &summary.players[1]);
    assert_eq!((pair.wins, pair.verdict, loser.elo), (12, Verdict::A, None));
    // This is Clopper and Pearson's bound for six successes in six.
    assert!((pair.ci95.unwrap().0 - 0.5407).abs() < 1e-4);
}

#[test]
fn a_snake_that_wins_every_game_leaves_the_others_their_ratings() {
    let (.., summary) =
        play(Settings::default(), &["random", "random:salt=1", "minimax:nodes=100:draw=5000"], 10);
    let ratings = Vec::from_iter(summary.players.iter().map(|it| it.elo));
    let [None, Some(0.0), Some(last)] = ratings[..] else { panic!("{ratings:?}") };
    let score = summary.pairs[2].score;
    assert!(last < 0.0 && (last - 400.0 * (1.0 / score - 1.0).log10()).abs() < 1e-6);
}

#[test]
fn playing_until_sure_stops_at_a_verdict_a_margin_or_a_long_tie() {
    let stop = |players: [&str; 2], margin| {
        let mut plan = plan_of(Settings::default(), &players, 5000);
        plan.stopping = StoppingRule { min_seeds: Some(20), margin, max_seeds: None };
        let (_, records, summary) = play_plan(plan);
        assert_eq!(
            (records.len() as u64, &summary.seeds),
            (2 * summary.samples, &format!("0-{}", summary.samples - 1))
        );
        (summary.pairs[0].verdict, summary.samples)
    };
    assert_eq!(stop(["flood", "random"], None), (Verdict::A, 20));
    assert_eq!(stop(["random", "random"], None), (Verdict::Undecided, 100));
    assert_eq!(stop(["random", "random:salt=1"], None), (Verdict::Undecided, 5000));
    assert!(matches!(
        stop(["random", "random:salt=1"], Some(5.0)),
        (Verdict::Equivalent, 200..2000)
    ));
}

#[test]
fn self_play_is_repeatable_and_shares_out_one_win() {
    static UNTRAINED: Networks = [const { Network::new(0, [(0, 0, [0; _]); _]) }; _];
    for game in Mode::ALL {
        let settings = Settings { game, width: 7, height: 7, snakes: 3, ..Settings::default() };
        let [one, other] = [(); 2].map(|()| self_play::play(settings, 5, &UNTRAINED, 20));
        assert_eq!(one, other);
        assert!((one.iter().map(|it| it.result).sum::<f32>() - 1.0).abs() < 1e-6);
        let longest = one.iter().map(|it| it.positions.len()).max();
        assert!(one.iter().all(|it| it.result == 0.0 || Some(it.positions.len()) == longest));
    }
}
