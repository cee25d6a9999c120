//! What the model says each parameter is worth.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Dimension, Setting, model::Model, with};
use crate::Interval;

/// The standard errors on each side of a 95 % interval. The model takes its kernel to be known, so
/// the usual 1.96 hold the true gain of synthetic bots only 9 times in 10.
const Z: f64 = 2.5;
/// The points of a range's curve.
const POINTS: usize = 9;
/// A value is at an end of its range if it is within this many places of it: a twentieth.
const END: u8 = u8::MAX / 20;

/// What a parameter does while the others have their best values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// Its share of what all parameters are shown to lose at their worst values. It is 0 if no value
    /// is shown to be worse than the best.
    pub importance: f64,
    /// Some of its values in their order, among them the best and the start.
    pub curve: Vec<Gain>,
    /// The end of its range at which the best value lies, if it does.
    pub end: Option<End>,
    /// Whether its values have an order.
    pub is_range: bool,
}

/// How much better one value of a parameter is than its start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    /// The value.
    pub value: Value,
    /// The expected gain in score.
    pub gain: f64,
    /// The model's interval for it.
    pub ci95: Interval,
}

/// An end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// The lowest value.
    Low,
    /// The highest.
    High,
}

/// The effect of each parameter.
pub(super) fn effects(dimensions: &[Dimension], model: &Model, best: &Setting) -> Vec<Effect> {
    let each = dimensions.iter().enumerate().map(|(index, it)| effect(it, index, model, best));
    let mut effects = Vec::from_iter(each);
    let total: f64 = effects.iter().map(|it| it.importance).sum();
    effects.iter_mut().filter(|it| it.importance > 0.0).for_each(|it| it.importance /= total);
    effects
}

fn effect(dimension: &Dimension, index: usize, model: &Model, best: &Setting) -> Effect {
    let places = shown_places(dimension, best[index]);
    let all = [best[index], dimension.start_place].into_iter().chain(places.iter().copied());
    let (leads, errors) = model.leads(&Vec::from_iter(all.map(|place| with(best, index, place))));
    let margin = |a: usize, b: usize| {
        Z * (errors[(a, a)] + errors[(b, b)] - 2.0 * errors[(a, b)]).max(0.0).sqrt()
    };
    // Scores are compressed by their distance from the best, so that is where undoing starts.
    let undo = |lead| model.compression.undo(lead);
    let curve = places.iter().zip(2..).map(|(&place, row)| {
        let (lead, start, margin) = (leads[row], leads[1], margin(row, 1));
        // The error may be that of either value, so the interval allows for both.
        let gains =
            |error: f64| [undo(lead + error) - undo(start), undo(lead) - undo(start - error)];
        let ([a, b], [c, d]) = (gains(-margin), gains(margin));
        let (value, gain) = (dimension.typed(dimension.value(place)), undo(lead) - undo(start));
        Gain { value, gain, ci95: Interval(a.min(b), c.max(d)) }
    });
    let shown_losses = (2..leads.len()).map(|row| -undo(leads[row] + margin(row, 0)));
    let end = match best[index] {
        _ if !dimension.is_range || dimension.places.len() == 2 => None,
        place if place <= END => Some(End::Low),
        place => (place >= u8::MAX - END).then_some(End::High),
    };
    let importance = shown_losses.fold(0.0, f64::max).abs();
    Effect { importance, curve: curve.collect(), end, is_range: dimension.is_range }
}

/// Evenly spaced places, of which the best and the start displace those that are close.
fn shown_places(dimension: &Dimension, best: u8) -> Vec<u8> {
    if !dimension.is_range || dimension.places.len() <= POINTS + 2 {
        return dimension.places.clone();
    }
    let own = [best, dimension.start_place];
    let even = (0..POINTS).map(|it| dimension.round_place_near(it as f64 / (POINTS - 1) as f64));
    let is_clear =
        |place: &u8| [0, u8::MAX].contains(place) || own.iter().all(|it| it.abs_diff(*place) > END);
    let mut places = Vec::from_iter(even.filter(is_clear).chain(own));
    places.sort_unstable();
    places.dedup();
    places
}
