//! Adds games up, in constant space.

use snakelab_bench::{
    Interval, Seeds, Verdict,
    internal::{Differences, PlanSettings},
};
use snakelab_simulator::Seed;

use super::{
    elo::{self, Covariance},
    pair::{Meetings, Test},
};
use crate::{Pair, Plan, Record, SeatRecord, Standing, Summary};

/// The totals of games that are added in their order.
pub(crate) struct Tally {
    plan: Plan,
    test: Test,
    games_per_seed: usize,
    /// The games of a seed count only once it has them all.
    pending: Vec<Record>,
    seeds: u64,
    last_seed: Seed,
    players: Vec<Totals>,
    /// The meetings of each player with each other one, from its own side.
    meetings: Vec<Vec<Meetings>>,
    /// How the players' points vary from seed to seed.
    covariance: Covariance,
    has_stopped: bool,
}

#[derive(Clone, Default)]
struct Totals {
    /// Only its counts are filled in.
    standing: Standing,
    /// Its mean lead over the others on each seed.
    leads: Differences,
    answer_microseconds: Option<(u64, u32)>,
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        let count = plan.entries.len();
        Self {
            plan: plan.clone(),
            test: Test(plan.arena.until_sure.map(|until_sure| until_sure.rule())),
            games_per_seed: plan.arena.games_per_seed(count) as usize,
            pending: Vec::new(),
            seeds: 0,
            last_seed: 0,
            players: vec![Totals::default(); count],
            meetings: vec![vec![Meetings::default(); count]; count],
            covariance: Covariance::new(count),
            has_stopped: false,
        }
    }

    /// The games that have been added.
    pub fn games(&self) -> u64 {
        self.seeds * self.games_per_seed as u64 + self.pending.len() as u64
    }

    /// Whether a run that plays until it is sure has played enough.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    pub fn seeds_if_stopped(&self) -> Option<Seeds> {
        self.has_stopped.then(|| self.plan.seeds.up_to(self.last_seed))
    }

    pub fn add(&mut self, record: Record) {
        self.last_seed = record.seed;
        self.pending.push(record);
        if self.pending.len() == self.games_per_seed {
            self.add_seed();
            self.pending.clear();
        }
    }

    fn add_seed(&mut self) {
        let count = self.players.len();
        let (mut points, mut meetings) = (vec![0.0; count], vec![0.0; count]);
        for game in &self.pending {
            let rivals =
                if game.seats.len() == 1 { &self.pending } else { std::slice::from_ref(game) };
            for (index, seat) in game.seats.iter().enumerate() {
                let totals = &mut self.players[seat.player];
                if game.seats[..index].iter().all(|earlier| earlier.player != seat.player) {
                    totals.add_game(game, seat.player);
                }
                totals.add_snake(seat);
                for rival in
                    rivals.iter().flat_map(|it| &it.seats).filter(|it| it.player != seat.player)
                {
                    points[seat.player] +=
                        self.meetings[seat.player][rival.player].add(seat, rival);
                    meetings[seat.player] += 1.0;
                }
            }
        }
        self.seeds += 1;
        if count == 1 {
            return;
        }
        self.covariance.add(&points);
        for (player, totals) in self.players.iter_mut().enumerate() {
            totals.leads.add(2.0 * points[player] / meetings[player] - 1.0);
        }
        self.meetings.iter_mut().flatten().for_each(Meetings::end_seed);
        self.has_stopped = self.test.stopping_verdict(self.meetings[0][1].leads()).is_some();
    }

    /// The summary, once a seed is complete.
    pub fn summary(&self) -> Option<Summary> {
        let Self { plan, test, players, meetings, .. } = self;
        if self.seeds == 0 {
            return None;
        }
        let points = Vec::from_iter(
            meetings.iter().map(|row| row.iter().map(Meetings::points).collect::<Vec<_>>()),
        );
        let total = |player: usize| points[player].iter().sum::<f64>();
        let mut ranking = Vec::from_iter(0..players.len());
        ranking.sort_by(|&one, &other| total(other).total_cmp(&total(one)));
        let critical_value = test.critical_value(players[0].leads.sample());
        let (anchor, ratings) = elo::ratings(&points, &self.covariance, &ranking, critical_value);
        let name = |player: usize| plan.entries[player].name.as_str();
        let standing = |&player: &usize| {
            let Totals { standing, leads, answer_microseconds } = &players[player];
            let conceded: f64 = points.iter().map(|row| row[player]).sum();
            let has_rivals = players.len() > 1;
            let rating = ratings[player];
            Standing {
                name: name(player).to_owned(),
                score: has_rivals.then(|| total(player) / (total(player) + conceded)),
                ci95: test.score_interval(leads),
                elo: rating.map(|(elo, _)| elo),
                elo_ci95: rating.and_then(|(_, interval)| interval),
                mean_turns: standing.moves as f64 / standing.seats as f64,
                mean_ms: answer_microseconds
                    .map(|(sum, _)| sum as f64 / standing.moves as f64 / 1e3),
                worst_ms: answer_microseconds.map(|(_, worst)| f64::from(worst) / 1e3),
                ..standing.clone()
            }
        };
        let mut pairs = Vec::new();
        for (place, &a) in ranking.iter().enumerate() {
            pairs.extend(
                ranking[place + 1..].iter().map(|&b| ([name(a), name(b)], &meetings[a][b])),
            );
        }
        let pairs = test.pairs(&pairs);
        let mut standings = Vec::from_iter(ranking.iter().map(standing));
        fit_ratings_to_verdicts(&mut standings, &pairs, name(anchor));
        Some(Summary {
            game: plan.arena.game,
            width: plan.arena.side,
            height: plan.arena.side,
            snakes: plan.arena.snakes,
            timeout_ms: plan.arena.timeout_ms,
            seeds: self.seeds_if_stopped().as_ref().unwrap_or(&plan.seeds).to_string(),
            shard: plan.shard.map(|shard| shard.to_string()),
            samples: self.seeds,
            games: self.seeds * self.games_per_seed as u64,
            first_look: test.0.map(|rule| rule.min_games),
            players: standings,
            pairs,
        })
    }
}

/// An Elo interval is that of the gap to `anchor`. It rests on a model and on large samples, so it
/// gives way to the verdict on the same two players: without a winner it reaches zero, and a rating
/// that does not show the winner is left out.
fn fit_ratings_to_verdicts(standings: &mut [Standing], pairs: &[Pair], anchor: &str) {
    let beats = |winner: &str, loser: &str| {
        pairs.iter().any(|pair| match pair.verdict {
            Verdict::A => pair.a == winner && pair.b == loser,
            Verdict::B => pair.b == winner && pair.a == loser,
            _ => false,
        })
    };
    for Standing { name, elo, elo_ci95, .. } in standings.iter_mut() {
        match ([beats(name, anchor), beats(anchor, name)], *elo_ci95) {
            ([false, false], interval) => *elo_ci95 = interval.map(Interval::with_zero),
            (verdicts, Some(Interval(low, high))) if verdicts == [low > 0.0, high < 0.0] => {}
            _ => (*elo, *elo_ci95) = (None, None),
        }
    }
    // A rating says nothing without a second one.
    if standings.iter().filter(|standing| standing.elo.is_some()).count() == 1 {
        standings.iter_mut().for_each(|standing| standing.elo = None);
    }
}

impl Totals {
    fn add_game(&mut self, game: &Record, player: usize) {
        let standing = &mut self.standing;
        standing.games += 1;
        if game.is_lost_by(player) {
            let has_missed = game.seats.iter().any(|it| it.player == player && it.missed() > 0);
            standing.losses += 1;
            standing.losses_with_misses += u64::from(has_missed);
        } else if game.winner().is_some() {
            standing.wins += 1;
        } else if game.seats.len() > 1 {
            standing.draws += 1;
        }
    }

    fn add_snake(&mut self, seat: &SeatRecord) {
        let standing = &mut self.standing;
        standing.seats += 1;
        standing.moves += u64::from(seat.turns());
        if let Some(death) = seat.death {
            *standing.causes.entry(death.cause).or_default() += 1;
        }
        let Some(answers) = &seat.answers else { return };
        standing.missed += seat.missed() as u64;
        answers.misses.iter().for_each(|&(_, miss)| *standing.misses.entry(miss).or_default() += 1);
        answers.exits.iter().for_each(|how| *standing.exits.entry(how.clone()).or_default() += 1);
        let (sum, worst) = self.answer_microseconds.get_or_insert_default();
        for &time in &answers.microseconds {
            *sum += u64::from(time);
            *worst = time.max(*worst);
        }
    }
}
