//! One player's games over their course.

use snakelab_simulator::Cause;

use super::split::Game;

const STEPS: usize = 40;
/// A step with fewer meals than this has no pace worth showing.
const MIN_MEALS: u32 = 20;

/// Means over games against time, which is counted in moves for each open cell so that boards of
/// all sizes line up. Each point is a time and a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curves {
    /// The foods eaten so far. A game that has ended keeps its total.
    pub eaten: Vec<(f64, f64)>,
    /// The moves for each food, in the games that are neither over nor stalled.
    pub moves_per_food: Vec<(f64, f64)>,
    /// The share of games that are not yet lost, by their end or by a last stall. A last raid is no loss.
    pub healthy: Vec<(f64, f64)>,
}

impl Curves {
    /// The curves up to the time `horizon`.
    pub(crate) fn of<'a>(games: impl Iterator<Item = Game<'a>>, horizon: f64) -> Self {
        let mut count = 0.0;
        let mut steps = [Step::default(); STEPS + 1];
        for game @ (record, course) in games {
            count += 1.0;
            let mut before = (0, 0);
            let lost_at = lost_at(game);
            for (index, step) in steps.iter_mut().enumerate() {
                let now = (time(index, horizon) * f64::from(record.open)).round() as u32;
                let stalled =
                    course.stalls.iter().map(|it| it.end.min(now + 1).saturating_sub(it.start));
                let moves = now.min(record.moves) - stalled.sum::<u32>();
                let eaten = course.meals.partition_point(|&meal| meal <= now) as u32;
                step.eaten += f64::from(eaten);
                step.moves += f64::from(moves - before.0);
                step.meals += eaten - before.1;
                step.healthy += u32::from(lost_at.is_none_or(|number| now < number));
                before = (moves, eaten);
            }
        }
        let curve = |value: &dyn Fn(&Step) -> Option<f64>| {
            let points = steps.iter().enumerate();
            points.filter_map(|(index, step)| Some((time(index, horizon), value(step)?))).collect()
        };
        Self {
            eaten: curve(&|step| Some(step.eaten / count)),
            moves_per_food: curve(&|step| {
                (step.meals >= MIN_MEALS).then(|| step.moves / f64::from(step.meals))
            }),
            healthy: curve(&|step| Some(f64::from(step.healthy) / count)),
        }
    }
}

/// The number of the move from which a game counts as lost, if it does.
fn lost_at((record, course): Game<'_>) -> Option<u32> {
    match course.cause {
        _ if course.is_last_raid => None,
        Cause::Finished => None,
        Cause::Stalled | Cause::Starved => {
            Some(course.stalls.last().map_or(record.moves + 1, |stall| stall.start))
        }
        _ => Some(record.moves + 1),
    }
}

/// Sums over games at one time. The moves and meals are those since the time before.
#[derive(Clone, Copy, Default)]
struct Step {
    eaten: f64,
    moves: f64,
    meals: u32,
    healthy: u32,
}

fn time(step: usize, horizon: f64) -> f64 {
    horizon * step as f64 / STEPS as f64
}
