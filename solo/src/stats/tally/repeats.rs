//! Groups repeated games on the same board into one observation for the statistics.

use snakelab_bench::Metric;
use snakelab_simulator::{Course, End, Record};

use crate::Played;

/// What each player made of one board: a single game each, or all the games on a board that the seed
/// does not change.
#[derive(Clone)]
pub(super) struct BoardResults {
    /// The first game, for the seed and the facts of the board.
    pub first: Record,
    pub players: Vec<Repeats>,
}

impl BoardResults {
    pub fn new(players: usize) -> Self {
        Self { first: Record::default(), players: vec![Repeats::default(); players] }
    }

    /// Adds a game of each player.
    pub fn add(&mut self, games: &[Played]) {
        if self.players[0].0.is_empty() {
            self.first = games[0].record.clone();
        }
        self.players.iter_mut().zip(games).for_each(|(repeats, game)| repeats.add(&game.record));
    }

    /// Forgets the games, and keeps the memory for the next.
    pub fn clear(&mut self) {
        self.players.iter_mut().for_each(|repeats| repeats.0.clear());
    }

    /// A player's mean value of a metric.
    pub fn value(&self, player: usize, metric: Metric) -> f64 {
        metric.of(self.players[player].score(), self.first.open)
    }
}

/// One player's different outcomes on a board, in order, with how often each occurred.
#[derive(Clone, Default)]
pub(super) struct Repeats(Vec<(Outcome, u64)>);

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub score: u32,
    pub moves: u32,
    pub eaten: u16,
    pub end: End,
    pub cleared: Option<bool>,
    pub is_last_raid: bool,
}

impl Repeats {
    fn add(&mut self, record: &Record) {
        let &Record { score, moves, eaten, end, .. } = record;
        let (cleared, is_last_raid) = (record.cleared(), Course::ends_in_last_raid(record));
        let outcome = Outcome { score, moves, eaten, end, cleared, is_last_raid };
        let key = |it: &Outcome| (it.score, it.moves, it.eaten, it.end as u8);
        match self.0.binary_search_by_key(&key(&outcome), |(known, _)| key(known)) {
            Ok(index) => self.0[index].1 += 1,
            Err(index) => self.0.insert(index, (outcome, 1)),
        }
    }

    /// The mean over the games. Where they are all alike, it is exactly their value.
    pub fn mean(&self, value: impl Fn(&Outcome) -> f64) -> f64 {
        let sum: f64 = self.0.iter().map(|(outcome, count)| value(outcome) * *count as f64).sum();
        sum / self.games() as f64
    }

    pub fn score(&self) -> f64 {
        self.mean(|outcome| outcome.score.into())
    }

    /// The share of the games that cleared the level, where there is one to clear.
    pub fn cleared(&self) -> Option<f64> {
        self.0[0].0.cleared?;
        Some(self.mean(|outcome| (outcome.cleared == Some(true)).into()))
    }

    /// Each outcome with its share of the games.
    pub fn shares(&self) -> impl Iterator<Item = (Outcome, f64)> {
        let games = self.games() as f64;
        self.0.iter().map(move |&(outcome, count)| (outcome, count as f64 / games))
    }

    /// Each outcome with its number of games. Repeats that are all alike count once.
    pub fn counts(&self) -> impl Iterator<Item = (Outcome, u64)> {
        let are_alike = self.0.len() == 1;
        self.0.iter().map(move |&(outcome, count)| (outcome, if are_alike { 1 } else { count }))
    }

    fn games(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }
}
