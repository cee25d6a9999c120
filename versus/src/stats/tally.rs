//! Adds games up, in constant space.

use snakelab_bench::{
    Better, Interval, Lead, Seed, StoppingRule, Tally, Verdict,
    stats::{DataTotals, Differences, Histogram, PairedTest, Scale},
};

use super::{
    elo::{self, Covariance},
    pair::{self, Meetings, Sum},
};
use crate::{Pair, Plan, Record, SeatRecord, Settings, Standing, Summary, explain::Kind};

/// The sums of a tournament.
pub struct Totals {
    test: PairedTest,
    plan: Plan,
    seeds: u64,
    players: Vec<PlayerTotals>,
    /// The number of players that are not opponents.
    contenders: usize,
    /// The meetings of each player with each other one, from its own side.
    meetings: Vec<Vec<Meetings>>,
    /// How the players' points vary from seed to seed.
    covariance: Covariance,
}

#[derive(Clone, Default)]
struct PlayerTotals {
    /// Only its counts are filled in.
    standing: Standing,
    /// Its mean lead over the others on each seed.
    leads: Differences,
    turns: Histogram,
    answer_microseconds: Option<(u64, u32)>,
    data: DataTotals,
}

impl Tally<Settings> for Totals {
    fn new(plan: &Plan) -> Self {
        let (count, contenders) = (plan.players.len(), plan.contenders());
        // A margin is in percentage points: of a difference of scores, or else of a score's distance from 50 %.
        let unit = if contenders < count { 100.0 } else { 50.0 };
        let rule =
            StoppingRule { margin: plan.stopping.margin.map(|it| it / unit), ..plan.stopping };
        Self {
            test: PairedTest::new(rule, Scale::Bounded, Better::Higher),
            plan: plan.clone(),
            seeds: 0,
            players: vec![PlayerTotals::default(); count],
            contenders,
            meetings: vec![vec![Meetings::default(); count]; count],
            covariance: Covariance::new(count),
        }
    }

    fn add(&mut self, seed: Seed, games: &[Record]) -> bool {
        self.seeds += 1;
        for game in games {
            self.add_game(
                game,
                if game.seats.len() == 1 { games } else { std::slice::from_ref(game) },
            );
        }
        if self.players.len() == 1 {
            return false;
        }
        let sum =
            |row: &Vec<Meetings>| row.iter().fold(Sum::default(), |sum, it| sum.plus(it.of_seed));
        let sums = Vec::from_iter(self.meetings.iter().map(sum));
        self.covariance.add(&Vec::from_iter(sums.iter().map(|sum| sum.points())));
        for (totals, sum) in self.players.iter_mut().zip(&sums) {
            totals.leads.add(2.0 * sum.score() - 1.0);
        }
        if self.has_opponents() {
            for (a, row) in self.meetings[..self.contenders].iter_mut().enumerate() {
                (0..self.contenders).for_each(|b| row[b].add_indirect(sums[a], sums[b]));
            }
        }
        self.meetings.iter_mut().flatten().for_each(|meetings| meetings.end_seed(seed));
        self.test.stops(self.seeds, || &self.meetings[0][1].leads[0].differences)
    }

    /// In percentage points.
    fn lead(&self) -> Option<Lead> {
        let Lead { mean, ci95 } = self.test.lead(&self.meetings[0][1].leads[0].differences)?;
        Some(Lead { mean: 100.0 * mean, ci95: Interval(100.0 * ci95.0, 100.0 * ci95.1) })
    }

    fn summary(mut self, plan: &Plan) -> Summary {
        self.test = self.test.ended_after(self.seeds);
        let names = plan.names();
        let rows = self.meetings.iter().map(|row| row.iter().map(Meetings::points).collect());
        let points: Vec<Vec<f64>> = rows.collect();
        let total = |player: usize| points[player].iter().sum::<f64>();
        let mut ranking = Vec::from_iter(0..self.contenders);
        ranking.sort_by(|&one, &other| total(other).total_cmp(&total(one)));
        let opponents = self.contenders..names.len();

        let standing = |player: usize| {
            let conceded: f64 = points.iter().map(|row| row[player]).sum();
            Standing {
                name: names[player].to_owned(),
                score: (names.len() > 1).then(|| total(player) / (total(player) + conceded)),
                ..self.players[player].standing(&self.test)
            }
        };
        let (mut among, mut across) = (Vec::new(), Vec::new());
        for (place, &a) in ranking.iter().enumerate() {
            let with = |b: usize| ([names[a], names[b]], &self.meetings[a][b]);
            among.extend(ranking[place + 1..].iter().copied().map(with));
            across.extend(opponents.clone().map(with));
        }
        let lists = if among.is_empty() { [across, among] } else { [among, across] };
        let [pairs, meetings] = lists.map(|list| pair::judge(&self.test, &list));

        let mut players = Vec::from_iter(ranking.iter().copied().map(standing));
        if !self.has_opponents() {
            let critical_value = self.test.critical_value(self.players[0].leads.sample());
            let (anchor, ratings) =
                elo::ratings(&points, &self.covariance, &ranking, critical_value);
            for (standing, &player) in players.iter_mut().zip(&ranking) {
                standing.elo = ratings[player].map(|(elo, _)| elo);
                standing.elo_ci95 = ratings[player].and_then(|(_, interval)| interval);
            }
            fit_ratings_to_verdicts(&mut players, &pairs, names[anchor]);
        }
        let Settings { game, width, height, snakes, timeout_ms, .. } = plan.contest;
        Summary {
            game,
            width,
            height,
            snakes,
            timeout_ms,
            seeds: plan.seeds.to_string(),
            shard: plan.shard.map(|shard| shard.to_string()),
            samples: self.seeds,
            games: self.seeds * plan.games_per_seed(),
            first_look: plan.stopping.min_seeds,
            players,
            pairs,
            opponents: opponents.map(standing).collect(),
            meetings,
            focus: plan.focus(&ranking),
        }
    }
}

impl Totals {
    fn has_opponents(&self) -> bool {
        self.contenders < self.players.len()
    }

    /// Adds a game, whose snakes meet those of `rivals`. How opponents fare among themselves does not count.
    fn add_game(&mut self, game: &Record, rivals: &[Record]) {
        for (index, seat) in game.seats.iter().enumerate() {
            let totals = &mut self.players[seat.player];
            if game.seats[..index].iter().all(|earlier| earlier.player != seat.player) {
                totals.add_game(game, seat.player);
            }
            totals.add_snake(seat);
            if let Some(kind) = Kind::of(&self.plan, game, index) {
                *totals.standing.kinds.entry(kind).or_default() += 1;
            }
            for rival in rivals.iter().flat_map(|it| &it.seats) {
                if rival.player != seat.player && rival.player.min(seat.player) < self.contenders {
                    self.meetings[seat.player][rival.player].add(seat, rival);
                }
            }
        }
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

impl PlayerTotals {
    /// Its standing, but for its name, score and rating.
    fn standing(&self, test: &PairedTest) -> Standing {
        let Self { standing, leads, turns, answer_microseconds, data } = self;
        Standing {
            ci95: test.evidence(leads).ci95.map(pair::as_score),
            mean_turns: standing.moves as f64 / standing.seats as f64,
            mean_ms: answer_microseconds.map(|(sum, _)| sum as f64 / standing.moves as f64 / 1e3),
            worst_ms: answer_microseconds.map(|(_, worst)| f64::from(worst) / 1e3),
            turn_quantiles: [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| turns.quantile(share)),
            data: data.means(),
            ..standing.clone()
        }
    }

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
        self.turns.add(seat.turns().into());
        standing.seats += 1;
        standing.moves += u64::from(seat.turns());
        if let Some(death) = seat.death {
            *standing.causes.entry(death.cause).or_default() += 1;
        }
        let Some(answers) = &seat.answers else { return };
        self.data.add(&answers.data);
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
