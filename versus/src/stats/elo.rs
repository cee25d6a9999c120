//! Elo ratings: the Bradley–Terry model by maximum likelihood, with a draw as half a win.
//!
//! Its intervals come from the sandwich estimator, with the games of a seed as one cluster. Every seed
//! has the same meetings, so that estimator needs only the covariance of the players' points on a seed.

use std::{cmp::Reverse, f64::consts::LN_10};

use snakelab_bench::Interval;

/// The Elo points in one unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Newton's method takes no longer step than this, so that it cannot overshoot where the likelihood is flat.
const MAX_STEP: f64 = 1.0;
const MAX_ITERATIONS: usize = 200;
const TOLERANCE: f64 = 1e-10;

type Matrix = Vec<Vec<f64>>;
type Rating = (f64, Option<Interval>);

/// The covariance of a series of vectors, by Welford's method.
pub(super) struct Covariance {
    count: f64,
    means: Vec<f64>,
    products: Matrix,
}

impl Covariance {
    pub fn new(size: usize) -> Self {
        Self { count: 0.0, means: vec![0.0; size], products: vec![vec![0.0; size]; size] }
    }

    pub fn add(&mut self, values: &[f64]) {
        self.count += 1.0;
        let weight = 1.0 - 1.0 / self.count;
        for (row, (value, mean)) in self.products.iter_mut().zip(values.iter().zip(&self.means)) {
            for (product, (other, other_mean)) in row.iter_mut().zip(values.iter().zip(&self.means))
            {
                *product += weight * (value - mean) * (other - other_mean);
            }
        }
        self.means
            .iter_mut()
            .zip(values)
            .for_each(|(mean, value)| *mean += (value - *mean) / self.count);
    }

    /// The variance of the series' total, with these weights on the components.
    fn of_total(&self, weights: &[f64]) -> f64 {
        let weighted = Vec::from_iter(self.products.iter().map(|row| dot(row, weights)));
        dot(&weighted, weights) * self.count / (self.count - 1.0)
    }
}

/// The player that has 0, and each player's rating with its interval. `points[i][j]` are the points that `i` took from `j`.
///
/// The gap between two players is finite only if they are strongly connected: points have passed both
/// ways, perhaps through others. So only the largest such component is rated, and its best player has 0.
pub(super) fn ratings(
    points: &Matrix,
    covariance: &Covariance,
    ranking: &[usize],
    critical_value: Option<f64>,
) -> (usize, Vec<Option<Rating>>) {
    let count = points.len();
    let components = ranking.iter().map(|&player| (player, component(points, player)));
    let (anchor, rated) =
        components.min_by_key(|(_, it)| Reverse(it.len())).expect("a plan has a player");
    let is_rated = |player: usize| rated.contains(&player);
    let is_free = |player: usize| is_rated(player) && player != anchor;

    let mut strengths = vec![0.0_f64; count];
    let mut inverse = Matrix::new();
    for _ in 0..MAX_ITERATIONS {
        let mut gradient = vec![0.0; count];
        let mut information = vec![vec![0.0; count]; count];
        for player in 0..count {
            // A row of the identity keeps a player where it is.
            information[player][player] = f64::from(!is_free(player));
            for other in (0..count).filter(|&other| is_free(player) && is_rated(other)) {
                let meetings = points[player][other] + points[other][player];
                let chance = 1.0 / (1.0 + (strengths[other] - strengths[player]).exp());
                let variance = meetings * chance * (1.0 - chance);
                gradient[player] += points[player][other] - meetings * chance;
                information[player][player] += variance;
                information[player][other] -= variance * f64::from(is_free(other));
            }
        }
        inverse = inverted(information);
        let steps = Vec::from_iter(inverse.iter().map(|row| dot(row, &gradient)));
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        let scale = MAX_STEP / longest.max(MAX_STEP);
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += scale * step);
        if longest < TOLERANCE {
            break;
        }
    }

    let rating = |player: usize| {
        let elo = ELO_PER_LOGIT * strengths[player];
        let error = ELO_PER_LOGIT * covariance.of_total(&inverse[player]).sqrt();
        let margin =
            critical_value.filter(|_| player != anchor && error > 0.0).map(|it| it * error);
        (elo, margin.map(|margin| Interval(elo - margin, elo + margin)))
    };
    (anchor, (0..count).map(|player| is_rated(player).then(|| rating(player))).collect())
}

/// The players that are strongly connected with `player`.
fn component(points: &Matrix, player: usize) -> Vec<usize> {
    let mut beaten = reachable(points.len(), player, |one, other| points[one][other] > 0.0);
    let beating = reachable(points.len(), player, |one, other| points[other][one] > 0.0);
    beaten.retain(|other| beating.contains(other));
    beaten
}

fn reachable(count: usize, first: usize, leads_to: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut found = vec![first];
    while let Some(next) =
        (0..count).find(|it| !found.contains(it) && found.iter().any(|&from| leads_to(from, *it)))
    {
        found.push(next);
    }
    found
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Gauss–Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn inverted(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|value| *value /= divisor);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
    }
    matrix
}
