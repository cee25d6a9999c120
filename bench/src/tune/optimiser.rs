//! Looks for the best setting of a noisy function. It knows no game, and the same seeds and
//! scores always lead it to the same settings.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{Dimension, Setting, design, highest, model::Model, with};
use crate::Seed;

/// A parameter leaves its start only for a gain of this many standard errors.
const LEAST_EVIDENCE: f64 = 0.2;

/// Some settings that have played the same seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub settings: Vec<Setting>,
    /// The mean score of each, where more is better.
    pub scores: Vec<f64>,
    pub games: u64,
}

impl Round {
    pub(super) fn quantile(&self, share: f64) -> f64 {
        let mut scores = self.scores.clone();
        scores.sort_by(f64::total_cmp);
        scores[(share * (scores.len() - 1) as f64 + 0.49) as usize]
    }

    pub(super) fn better_quarter(&self) -> impl Iterator<Item = &Setting> {
        let least = self.quantile(0.75);
        self.settings.iter().zip(&self.scores).filter(move |it| *it.1 >= least).map(|it| it.0)
    }
}

pub(super) struct Optimiser<'a> {
    dimensions: &'a [Dimension],
    pub rounds: Vec<Round>,
    pub model: Model,
    /// The setting with the highest expected score that has been found.
    top: Setting,
}

impl<'a> Optimiser<'a> {
    pub fn new(dimensions: &'a [Dimension]) -> Self {
        let top = dimensions.iter().map(|it| it.start_place).collect();
        Self { dimensions, rounds: Vec::new(), model: Model::new(dimensions), top }
    }

    /// Up to `count` different settings for the next round, which begins with this seed.
    pub fn propose(&self, count: usize, seed: Seed) -> Vec<Setting> {
        let Self { dimensions, rounds, model, top } = self;
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        match rounds.iter().all(|it| it.quantile(0.0) == it.quantile(1.0)) {
            true => design::first_round(dimensions, top, count, random),
            false => design::next_round(dimensions, (model, rounds), top, count, random),
        }
    }

    pub fn add(&mut self, round: Round) {
        self.rounds.push(round);
        self.model.fit(&self.rounds);
        let mean = |setting: &Setting| self.model.mean(setting);
        let played = self.rounds.iter().flat_map(Round::better_quarter);
        let mut top = highest([&self.top].into_iter().chain(played).cloned(), mean);
        for (index, dimension) in self.dimensions.iter().enumerate() {
            let steps = dimension.steps_from(top[index]).map(|place| with(&top, index, place));
            top = highest([top.clone()].into_iter().chain(steps), mean);
        }
        self.top = top;
    }

    /// The top, less the changes from the start for which there is next to no evidence.
    pub fn best(&self) -> Setting {
        self.dimensions.iter().enumerate().fold(self.top.clone(), |best, (index, dimension)| {
            let pair = [with(&best, index, dimension.start_place), best];
            let (leads, covariance) = self.model.leads(&pair);
            let is_gain = leads[1] > LEAST_EVIDENCE * covariance[(1, 1)].max(0.0).sqrt();
            pair[usize::from(is_gain)].clone()
        })
    }
}
