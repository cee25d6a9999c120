//! Pace over many games, and one player's beside another's.

use snakelab_bench::stats::Sample;
use snakelab_simulator::{Leg, Moves, Pace, Part, Seed};

use crate::Estimate;

/// The pace of one player's games.
#[derive(Clone, Copy, Debug, Default)]
pub struct PaceTotals {
    /// The games.
    pub games: u64,
    /// Their meals.
    pub meals: u64,
    /// Their moves.
    pub moves: Moves,
}

impl PaceTotals {
    /// Adds a game.
    pub fn add(&mut self, pace: &Pace) {
        self.games += 1;
        self.meals += pace.meals.len() as u64;
        self.moves += pace.total();
    }
}

/// How many more moves a player takes than a rival on the same seeds. A long snake is slower, so each
/// seed counts as many meals of both as the poorer game has.
#[derive(Clone, Debug, Default)]
pub struct PaceGap {
    /// The meals that count.
    pub meals: u64,
    /// The moves of the player, and those of the rival.
    pub moves: [Moves; 2],
    differences: [Sample; Part::ALL.len()],
    longest: [Vec<(i64, Seed, Leg)>; Part::ALL.len()],
}

impl PaceGap {
    /// How many legs are listed.
    pub const LEGS: usize = 5;

    /// Adds the games of a seed.
    pub fn add(&mut self, seed: Seed, own: &Pace, rival: &Pace) {
        let meals = own.meals.len().min(rival.meals.len());
        let both = [own, rival].map(|pace| pace.up_to(meals).sum::<Moves>());
        self.meals += meals as u64;
        self.moves.iter_mut().zip(both).for_each(|(sum, moves)| *sum += moves);
        for part in Part::ALL {
            self.differences[part as usize].add((both[0] - both[1]).of(part) as f64);
            // One leg of each seed will do, since one game's legs often have one cause. The board is to
            // blame for as long a one as the rival has there.
            let [own, rival] =
                [own, rival].map(|it| it.up_to(meals).min_by_key(|leg| -leg.moves.of(part)));
            let legs =
                own.zip(rival).map(|(own, rival)| ((own.moves - rival.moves).of(part), seed, own));
            let longest = &mut self.longest[part as usize];
            longest.extend(legs.filter(|(excess, ..)| *excess > 0));
            longest.sort_by_key(|(excess, ..)| -excess);
            longest.truncate(Self::LEGS);
        }
    }

    /// The seeds.
    pub fn seeds(&self) -> u64 {
        self.differences[0].count()
    }

    /// The player's moves of a part in a game, less the rival's.
    pub fn excess(&self, part: Part) -> Estimate {
        let sample = &self.differences[part as usize];
        Estimate { mean: sample.mean(), ci95: sample.interval() }
    }

    /// The part in which the player loses most moves, if it is shown to lose some in any.
    pub fn costliest(&self) -> Option<Part> {
        let lost =
            Part::ALL.into_iter().filter(|&it| self.excess(it).ci95.is_none_or(|it| it.0 > 0.0));
        let mean = |part| self.excess(part).mean;
        lost.filter(|&it| mean(it) > 0.0).max_by(|&one, &other| mean(one).total_cmp(&mean(other)))
    }

    /// The player's legs that are furthest beyond any of the rival's in a part, each on a seed of its own.
    pub fn longest(&self, part: Part) -> impl Iterator<Item = (Seed, Leg)> {
        self.longest[part as usize].iter().map(|&(_, seed, leg)| (seed, leg))
    }
}
