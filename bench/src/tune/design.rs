//! Which settings to play next.
//!
//! Only the final choice counts, and not the scores on the way. So a round has the settings that
//! say most about which of the likely winners is best, although they may be poor themselves.

use nalgebra::{Cholesky, DMatrix, DVector};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Dimension, Round, Setting, highest, model::Model};

/// The settings from which those of a round are chosen.
const CANDIDATES: usize = 150;
/// The draws from the model by which the likely winners are found.
const DRAWS: usize = 100;
/// The least that a candidate's reach is, as a share of each range.
const LEAST_REACH: f64 = 0.03;
/// The share of candidates that lie anywhere. A better top may need several changes at once.
const ANYWHERE: f64 = 0.3;
/// The share of the others that come from a good setting of any round, and not from the best.
const FROM_OTHERS: f64 = 0.4;
/// The most that half of a round's settings are moved at random, as a share of each range.
const NUDGE: f64 = 0.06;

/// The start, and settings that cover each parameter's values evenly: a Latin hypercube.
pub(super) fn first_round(
    dimensions: &[Dimension],
    start: &Setting,
    count: usize,
    random: &mut impl Rng,
) -> Vec<Setting> {
    let columns = Vec::from_iter(dimensions.iter().map(|dimension| {
        let shares = (1..count).map(|it| (it as f64 - random.random::<f64>()) / (count - 1) as f64);
        let mut column = Vec::from_iter(shares.map(|share| dimension.place_at(share)));
        column.shuffle(random);
        column
    }));
    let rows = (0..count - 1).map(|row| columns.iter().map(|column| column[row]).collect());
    distinct(start, rows)
}

/// The best setting so far, and up to `count` − 1 others.
pub(super) fn next_round(
    dimensions: &[Dimension],
    (model, rounds): (&Model, &[Round]),
    best: &Setting,
    count: usize,
    random: &mut impl Rng,
) -> Vec<Setting> {
    let good = Vec::from_iter(rounds.iter().flat_map(Round::better_quarter));
    let varied = (0..CANDIDATES).map(|_| {
        if random.random_bool(ANYWHERE) {
            // The ends of a range often play in a way of their own, so they come more often.
            return dimensions
                .iter()
                .map(|it| it.place_at(random.random_range(-0.05..1.05)))
                .collect();
        }
        let other = good.choose(random).filter(|_| random.random_bool(FROM_OTHERS));
        vary(dimensions, other.copied().unwrap_or(best), random)
    });
    let candidates = distinct(best, varied);
    let (leads, covariance) = model.leads(&candidates);
    let chances = chances_to_win(&leads, &covariance, model.noise(), random);
    let chosen = most_telling(&chances, &covariance, model.noise(), count);
    let others = chosen[1..].iter().map(|&index| match random.random() {
        true => nudge(dimensions, &candidates[index], random),
        false => candidates[index].clone(),
    });
    distinct(best, others)
}

/// Moves a setting a little, whatever the model says. Settings that play the very same games make that
/// too sure of itself, and it would then never look just beside them.
fn nudge(dimensions: &[Dimension], setting: &[u8], random: &mut impl Rng) -> Setting {
    let nudged = dimensions.iter().zip(setting).map(|(dimension, &place)| {
        let share = f64::from(place) / f64::from(u8::MAX) + random.random_range(-NUDGE..NUDGE);
        let reflected = 1.0 - (1.0 - share.abs()).abs();
        if dimension.is_range { dimension.place_at(reflected) } else { place }
    });
    nudged.collect()
}

/// Changes few or many parameters, by a little or a lot.
fn vary(dimensions: &[Dimension], parent: &[u8], random: &mut impl Rng) -> Setting {
    let reach = LEAST_REACH.powf(random.random());
    let share = (1.0 / dimensions.len() as f64).powf(random.random());
    let varied = dimensions.iter().zip(parent).map(|(dimension, &place)| {
        if !random.random_bool(share) {
            place
        } else if dimension.is_range {
            // Where values are few, even the least reach must get to the next one.
            let reach = reach.max(1.0 / dimension.places.len() as f64);
            let from = f64::from(place) / f64::from(u8::MAX);
            dimension.place_at(from + random.random_range(-reach..reach))
        } else if random.random_bool(reach.max(0.3)) {
            dimension.place_at(random.random())
        } else {
            place
        }
    });
    varied.collect()
}

/// How often each candidate is the best in draws from the model.
fn chances_to_win(
    leads: &DVector<f64>,
    covariance: &DMatrix<f64>,
    noise: f64,
    random: &mut impl Rng,
) -> DVector<f64> {
    let count = leads.len();
    // Candidates that are close make the covariance singular.
    let jitter = 1e-4 * noise + 1e-8 * covariance.trace();
    let jittered = covariance + DMatrix::identity(count, count) * jitter;
    let factor = Cholesky::new_with_substitute(jittered, jitter).expect("the jitter is positive");
    // A sum of three uniform numbers has a variance of 1, and is near enough to normal.
    let noise = DMatrix::from_fn(count, DRAWS, |_, _| {
        (0..3).map(|_| random.random_range(-1.0..1.0)).sum::<f64>()
    });
    let mut chances = DVector::zeros(count);
    for draw in (factor.unpack() * noise).column_iter() {
        chances[(draw + leads).imax()] += 1.0 / DRAWS as f64;
    }
    chances
}

/// The first candidate, and one by one those whose leads over it most reduce the variance among the winners.
fn most_telling(
    chances: &DVector<f64>,
    covariance: &DMatrix<f64>,
    noise: f64,
    count: usize,
) -> Vec<usize> {
    // This is the covariance of each candidate, less the winners' mean, with each lead.
    let mut of_winners = covariance.clone();
    for mut column in of_winners.column_iter_mut() {
        column.add_scalar_mut(-column.dot(chances));
    }
    // All measured leads share the noise of the first candidate.
    let mut of_measured = covariance.add_scalar(noise);
    let mut chosen = vec![0];
    while chosen.len() < count.min(chances.len()) {
        let variance = |index: usize| of_measured[(index, index)].max(0.0) + noise;
        let reduction = |&index: &usize| {
            let terms = of_winners.column(index).into_iter().zip(chances);
            let explained: f64 = terms.map(|(it, chance)| chance * it * it).sum();
            // Once the winner seems certain, what is least known is the most worth a look.
            explained / variance(index) + 1e-6 * variance(index)
        };
        let next = highest((0..chances.len()).filter(|it| !chosen.contains(it)), reduction);
        let (scale, measured) = (-1.0 / variance(next), of_measured.column(next).into_owned());
        of_winners.ger(scale, &of_winners.column(next).into_owned(), &measured, 1.0);
        of_measured.ger(scale, &measured, &measured, 1.0);
        chosen.push(next);
    }
    chosen
}

/// A setting plays a seed only once, since it would play the same game again.
fn distinct(first: &Setting, others: impl Iterator<Item = Setting>) -> Vec<Setting> {
    let mut all = vec![first.clone()];
    for setting in others {
        if !all.contains(&setting) {
            all.push(setting);
        }
    }
    all
}
