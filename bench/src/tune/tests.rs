//! The optimiser on functions whose tops are known.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Dimension, Domain, Effect, End, Round, effects::effects, optimiser::Optimiser};

/// The best values after 16 rounds, and the effects. Each round's boards add up to 1,000 to its scores.
fn search(
    domains: &[&str],
    seed: u64,
    mean: impl Fn(&[&str]) -> f64,
) -> (Vec<String>, Vec<Effect>) {
    let dimension = |text: &&str| Dimension::new("", &Domain::parse(text).unwrap(), None).unwrap();
    let dimensions = Vec::from_iter(domains.iter().map(dimension));
    let values =
        |setting: &[u8]| Vec::from_iter(dimensions.iter().zip(setting).map(|it| it.0.value(*it.1)));
    let (mut optimiser, mut random) =
        (Optimiser::new(&dimensions), ChaCha8Rng::seed_from_u64(seed));
    for _ in 0..16 {
        let (settings, boards) =
            (optimiser.propose(10, random.random()), random.random_range(0.0..1000.0));
        assert!((1..settings.len()).all(|it| !settings[..it].contains(&settings[it])));
        let scores =
            settings.iter().map(|it| boards + mean(&values(it)) + random.random_range(-1.0..1.0));
        optimiser.add(Round { scores: scores.collect(), settings, games: 0 });
    }
    let best = optimiser.best();
    (
        values(&best).into_iter().map(str::to_owned).collect(),
        effects(&dimensions, &optimiser.model, &best),
    )
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

#[test]
fn it_finds_the_top_of_a_hill_and_what_matters_there() {
    let hill = |x: f64, y: f64| -40.0 * (x - 0.8).powi(2) - 20.0 * (x + y - 1.0).powi(2);
    let (mut held, mut all) = (0, 0);
    for seed in 0..3 {
        let (best, effects) = search(&["0..1.0"; 3], seed, |it| hill(number(it[0]), number(it[1])));
        let (x, y) = (number(&best[0]), number(&best[1]));
        assert!(hill(x, y) > -0.3, "{best:?}");
        let importances = Vec::from_iter(effects.iter().map(|it| it.importance));
        assert!(
            importances[0] > importances[1] && importances[1] > importances[2],
            "{importances:?}"
        );
        assert!((importances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        for point in &effects[0].curve {
            let gain = hill(point.value.as_f64().unwrap(), y) - hill(0.5, y);
            (held, all) =
                (held + u32::from((point.ci95.0..=point.ci95.1).contains(&gain)), all + 1);
        }
    }
    assert!(held * 10 >= all * 8, "{held} of {all} intervals hold the true gain");
}

#[test]
fn it_keeps_clear_of_a_cliff_and_a_broken_choice() {
    let mean = |it: &[&str]| match (number(it[0]), it[1], number(it[2])) {
        (70.0.., ..) | (_, "broken", _) => -500.0,
        (speed, style, rate) => {
            speed / 5.0 + f64::from(style == "bold") * 3.0 - (rate.log10() + 3.0).powi(2)
        }
    };
    for seed in 0..3 {
        let (best, _) = search(&["0..100", "calm,broken,bold", "1e-4..1:log"], seed, mean);
        let best = Vec::from_iter(best.iter().map(String::as_str));
        assert!(mean(&best) > 15.0, "{best:?} is far below the top of 16.8");
    }
}

#[test]
fn it_names_the_end_of_a_range() {
    let mean = |it: &[&str]| number(it[0]) - number(it[1]) - (number(it[2]) - 5.0).powi(2);
    let (_, effects) = search(&["0..10"; 3], 0, mean);
    assert_eq!(
        Vec::from_iter(effects.iter().map(|it| it.end)),
        [Some(End::High), Some(End::Low), None]
    );
}

#[test]
fn scores_that_all_tie_leave_the_start_as_it_is() {
    let dimensions = [Dimension::new("", &Domain::parse("0..100").unwrap(), Some("7")).unwrap()];
    let mut optimiser = Optimiser::new(&dimensions);
    for seed in 0..5 {
        let settings = optimiser.propose(10, seed);
        optimiser.add(Round { scores: vec![3.0; settings.len()], settings, games: 0 });
    }
    let best = optimiser.best();
    assert_eq!(dimensions[0].value(best[0]), "7");
    let Effect { importance, curve, .. } = &effects(&dimensions, &optimiser.model, &best)[0];
    assert!(*importance == 0.0 && curve.iter().all(|it| it.gain == 0.0));
}
