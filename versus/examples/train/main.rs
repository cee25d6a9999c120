//! Learns the networks of `minimax` from nothing, by TD(λ) on games against itself, and writes them
//! into its source. Run it with `cargo run --release -p snakelab-versus --example train`.

mod model;

use std::{fs, io};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use snakelab_versus::{
    Mode, Settings,
    self_play::{self, Experience, Features, Networks, Situation},
};

use model::Model;

/// The share of a position's target that comes from the later ones' targets, and not from the next one's value.
const LAMBDA: f32 = 0.85;
/// The rate of learning falls from this to 0.
const FIRST_RATE: f32 = 0.003;
const FIRST_SEED: u64 = 1_000_000;
const GENERATIONS: u64 = 64;
const GAMES_PER_GENERATION: u64 = 900;
/// The turns that are tried for a move, for each snake in the game.
const NODES_PER_SNAKE: u32 = 25;

/// The games, in the proportions in which they are played. Those of constrictor are short.
const MIX: [(Mode, u8, usize); 12] = [
    (Mode::Standard, 2, 2),
    (Mode::Standard, 4, 4),
    (Mode::Wrapped, 2, 2),
    (Mode::Wrapped, 4, 1),
    (Mode::Royale, 2, 4),
    (Mode::Royale, 4, 1),
    (Mode::SnailMode, 2, 1),
    (Mode::Constrictor, 2, 24),
    (Mode::Constrictor, 4, 3),
    (Mode::WrappedConstrictor, 2, 3),
    (Mode::WrappedConstrictor, 4, 1),
    (Mode::Standard, 6, 1),
];
/// The sides of their boards, likewise.
const SIDES: [u8; 19] = [11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 7, 9, 15];

fn main() -> io::Result<()> {
    let networks = train().map(|model| format!("    {},\n", model.source())).concat();
    let source = format!(
        "//! The networks of `minimax`. `examples/train` writes this file.\n\n\
         use super::{{Network, Networks}};\n\n\
         #[rustfmt::skip]\n\
         pub(super) static NETWORKS: Networks = [\n{networks}];\n"
    );
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/snakes/trained.rs"), source)
}

fn train() -> [Model; Situation::COUNT] {
    let mut random = ChaCha8Rng::seed_from_u64(FIRST_SEED);
    let mut models = [(); Situation::COUNT].map(|()| Model::new(|| random.random_range(-1.0..1.0)));
    let mix =
        Vec::from_iter(MIX.iter().flat_map(|&(mode, snakes, share)| vec![(mode, snakes); share]));
    for generation in 0..GENERATIONS {
        // A snake keeps its networks for good, and these are a few kilobytes.
        let networks: &Networks = Box::leak(Box::new(models.each_ref().map(Model::network)));
        let games = generation * GAMES_PER_GENERATION..(generation + 1) * GAMES_PER_GENERATION;
        let play = |number: u64| {
            let (game, snakes) = mix[number as usize % mix.len()];
            let side = SIDES[number as usize % SIDES.len()];
            let settings =
                Settings { game, snakes, width: side, height: side, ..Settings::default() };
            self_play::play(
                settings,
                FIRST_SEED + number,
                networks,
                NODES_PER_SNAKE * u32::from(snakes),
            )
        };
        let seen: Vec<_> = games.into_par_iter().flat_map_iter(play).collect();
        let rate = FIRST_RATE * (1.0 - generation as f32 / GENERATIONS as f32);
        // A second pass has targets from the first one's values.
        for _ in 0..2 {
            let all: Vec<_> = seen.par_iter().flat_map_iter(|it| targets(it, &models)).collect();
            let mut samples = [const { Vec::new() }; Situation::COUNT];
            all.into_iter()
                .for_each(|(situation, sample)| samples[situation as usize].push(sample));
            samples.iter_mut().for_each(|samples| samples.shuffle(&mut random));
            models
                .par_iter_mut()
                .zip(&samples)
                .for_each(|(model, samples)| model.fit(samples, rate));
        }
        eprintln!("generation {} of {GENERATIONS}", generation + 1);
    }
    models
}

/// Each position with its λ-return.
fn targets(seen: &Experience, models: &[Model]) -> Vec<(Situation, (Features, f32))> {
    let mut next = seen.result;
    let label = |&(situation, features): &(Situation, Features)| {
        let target = next;
        next = LAMBDA * target + (1.0 - LAMBDA) * models[situation as usize].predict(&features);
        (situation, (features, target))
    };
    seen.positions.iter().rev().map(label).collect()
}
