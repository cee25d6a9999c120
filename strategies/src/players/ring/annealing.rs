//! Simulated annealing of the route.

use super::{
    objective::{Cost, Objective},
    proposals::propose,
    route::{Change, Route},
};
use crate::search::Xorshift;

/// The temperature falls in this many stages, to about a tenth.
const STAGES: i64 = 16;
const COOLING_PERCENT: Cost = 86;

/// How long and how hot one run is.
pub(super) struct Schedule {
    pub iterations: i64,
    pub temperature: Cost,
    pub may_splice: bool,
}

/// Improves `route` by the Metropolis rule.
pub(super) fn anneal(
    route: &mut Route,
    objective: &Objective,
    schedule: Schedule,
    random: &mut Xorshift,
) {
    let Schedule { iterations, mut temperature, may_splice } = schedule;
    let mut waits = objective.waits(route, &Change::none(route));
    let mut shape = objective.shape(route, &Change::none(route));
    for _ in 0..STAGES {
        for _ in 0..iterations / STAGES {
            let Some(change) = propose(route, may_splice, random) else { continue };
            let new_waits = objective.waits(route, &change);
            let limit = waits + shape + exponential(temperature, random);
            // The shape takes long to measure, and can only add to the cost.
            let is_reshaped = new_waits <= limit && objective.alters_shape(&change);
            let new_shape = if is_reshaped { objective.shape(route, &change) } else { shape };
            if new_waits + new_shape <= limit && route.is_in_time(&change) {
                route.apply(&change);
                (waits, shape) = (new_waits, new_shape);
            } else {
                route.drop_walk();
            }
        }
        temperature = temperature * COOLING_PERCENT / 100;
    }
}

/// A number from about the exponential distribution with this mean: the logarithm of a uniform
/// one, interpolated linearly between powers of two.
#[inline]
fn exponential(mean: Cost, random: &mut Xorshift) -> Cost {
    const LN_2_IN_256THS: i64 = 177;
    let number = random.next_u32();
    let halvings = number.leading_zeros();
    let fraction = (!number << halvings << 1) >> 24;
    (mean * i64::from(halvings << 8 | fraction) * LN_2_IN_256THS) >> 16
}
