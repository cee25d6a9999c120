//! Games of `minimax` against itself, from which `examples/train` learns its networks.

use std::sync::atomic::AtomicBool;

use snakelab_bench::{Contest, PlayerSpec, Seeds, Source};
use snakelab_common::Seed;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use crate::snakes::{Features, Network, Networks, Situation, Unit};
use crate::{
    Plan, Settings,
    game::Game,
    player::Player,
    rules::{FULL_WORDS, Turn, below},
    snakes::{Builtin, Evaluator, pick},
};

/// One move in this many is made at random, so that the networks also see bad positions.
const MOVES_PER_BLUNDER: usize = 150;
/// Up to this many first turns are random too. Without food, few games would differ otherwise.
const OPENING_TURNS: u64 = 8;

/// A game as one snake saw it.
#[derive(Debug, Default, PartialEq)]
pub struct Experience {
    /// The position before each of its moves after the opening.
    pub positions: Vec<(Situation, Features)>,
    /// Its share of the win.
    pub result: f32,
}

/// Plays a game of several snakes that use these networks, and try `nodes` turns for each move.
///
/// # Panics
///
/// If the settings are not valid.
pub fn play(
    settings: Settings,
    seed: Seed,
    networks: &'static Networks,
    nodes: u32,
) -> Vec<Experience> {
    let players = ["minimax", "flood"].map(|name| PlayerSpec::new(name, Source::Builtin));
    let plan = Plan::new(settings, players.into(), Seeds::first(1).expect("one seed is allowed"));
    let (plan, snake) = (plan.expect("the settings are valid"), Builtin::minimax(networks, nodes));
    let seating = vec![0; settings.seats()];
    let mut seen = Vec::from_iter(seating.iter().map(|_| Experience::default()));
    let mut game = Game::new(&plan, &[Player::Saved], seed, &seating);
    let opening = (xxh3_64_with_seed(&[], seed) % OPENING_TURNS) as Turn;
    let mut last_living = game.position().living();
    let played = game.play_turns(&AtomicBool::new(false), |game, moves| {
        let position = game.position();
        let evaluator = Evaluator::<FULL_WORDS>::new(position);
        last_living = position.living();
        for seat in position.living() {
            if position.turn() >= opening {
                seen[seat].positions.extend(evaluator.features(position, seat));
            }
            let noise = xxh3_64_with_seed(
                [position.turn(), seat as u32].map(u32::to_le_bytes).as_flattened(),
                seed,
            );
            moves[seat] = match position.turn() < opening || below(noise, MOVES_PER_BLUNDER) == 0 {
                true => pick(position.open_moves(seat), noise << 32),
                false => snake.choose(position, seat, noise as u32, None),
            };
        }
    });
    played.expect("nothing stops this game");
    let winners = Some(game.position().living()).filter(|it| !it.is_empty()).unwrap_or(last_living);
    winners.for_each(|seat| seen[seat].result = 1.0 / winners.count() as f32);
    seen
}
