//! The built-in snakes. Each move follows from what the API tells a snake and from its parameters, so it
//! plays the same game in snakelab and behind the API.

mod evaluation;
mod flood;
mod grid;
mod minimax;
mod network;
mod territory;
mod trained;

use std::{hint::select_unpredictable, time::Instant};

use snakelab_common::{
    names,
    parameters::{ParameterError, name_in, parse_arguments},
};
use snakelab_strategies::{
    Parameter,
    grid::{Direction, Directions},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::rules::{FULL_WORDS, Position, Seat, below};
pub(crate) use evaluation::Evaluator;
pub use evaluation::{Networks, Situation};
use minimax::{Budget, NODES, Style};
pub use network::{Features, Network, Unit};

const SALT: Parameter =
    Parameter::number("salt", 0, 0..=65_535, "Varies the choice among equal moves").untuned();
/// The words of a bitboard that hold the usual 11×11 board.
const SMALL_WORDS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Random,
    Flood,
    Minimax,
}

/// A built-in snake, as users ask for it.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    /// Its name.
    pub name: &'static str,
    /// How it plays.
    pub description: &'static str,
    /// What can be set.
    pub parameters: &'static [Parameter],
    kind: Kind,
}

/// A built-in snake with its parameters.
#[derive(Clone, Debug)]
pub struct Builtin {
    kind: Kind,
    salt: u32,
    /// The effort of `minimax`, if it was given.
    nodes: Option<u32>,
    /// Only `minimax` has this.
    style: Option<Style>,
}

impl Builtin {
    /// Every built-in snake.
    pub const LISTINGS: [Listing; 3] = [
        Listing {
            name: "random",
            description: "Any move that avoids the walls and the bodies",
            parameters: &[SALT],
            kind: Kind::Random,
        },
        Listing {
            name: "flood",
            description: "Takes the most room, eats when it is hungry, and avoids heads that would beat it",
            parameters: &[SALT],
            kind: Kind::Flood,
        },
        Listing {
            name: "minimax",
            description: "Searches the turns ahead, and values positions as it has learned from playing itself",
            parameters: minimax::PARAMETERS,
            kind: Kind::Minimax,
        },
    ];

    /// The snakes that `NAME[:key=value…]` asks for, with their names. Each value of a list gives one.
    pub fn parse(request: &str) -> Result<Vec<(String, Self)>, ParameterError> {
        let Listing { name, parameters, kind, .. } =
            names::find("snake", name_in(request), Self::LISTINGS, |listing| listing.name)?;
        let variants = parse_arguments(name, parameters, request)?.into_iter();
        let snakes = variants.map(|(name, arguments)| {
            let nodes = name.contains(NODES.name).then(|| arguments.get(&NODES));
            let style = (kind == Kind::Minimax).then(|| Style::new(&trained::NETWORKS, &arguments));
            (name, Self { kind, salt: arguments.get(&SALT), nodes, style })
        });
        Ok(snakes.collect())
    }

    /// `minimax` as it plays in training, with these networks.
    pub(crate) fn minimax(networks: &'static Networks, nodes: u32) -> Self {
        let style = Style::of_training(networks);
        Self { kind: Kind::Minimax, salt: 0, nodes: Some(nodes), style: Some(style) }
    }

    /// The move of the living snake in a seat, in the game whose id has this `tag`. With a deadline, `minimax` searches until then, or
    /// until it has used the nodes that it was given.
    #[inline(always)]
    pub(crate) fn choose(
        &self,
        position: &Position,
        seat: Seat,
        tag: u32,
        deadline: Option<Instant>,
    ) -> Direction {
        let moves = position.open_moves(seat);
        let noise = self.noise(position, seat, tag);
        if self.kind == Kind::Random || !moves.has_several() {
            pick(moves, noise)
        } else if position.rules().area() <= 64 * SMALL_WORDS {
            self.think::<SMALL_WORDS>(position, seat, noise, deadline)
        } else {
            self.think::<FULL_WORDS>(position, seat, noise, deadline)
        }
    }

    #[inline(never)]
    fn think<const WORDS: usize>(
        &self,
        position: &Position,
        seat: Seat,
        noise: u64,
        deadline: Option<Instant>,
    ) -> Direction {
        let Some(style) = self.style else {
            return pick(flood::best_moves::<WORDS>(position, seat), noise);
        };
        let nodes = self.nodes.unwrap_or(if deadline.is_some() { u32::MAX } else { NODES.default });
        let first = pick(position.open_moves(seat), noise);
        minimax::best_move::<WORDS>(position, seat, first, Budget { nodes, deadline }, style)
    }

    /// Random bits that follow from what the snake sees.
    #[inline]
    fn noise(&self, position: &Position, seat: Seat, tag: u32) -> u64 {
        let head = position.rules().index(position.snake(seat).head) as u64;
        let moment = head << 32 | u64::from(position.turn());
        xxh3_64_with_seed(&moment.to_le_bytes(), u64::from(tag) << 32 | u64::from(self.salt))
    }
}

/// One of some moves, uniformly, or `up` if there is none. Listing them takes no branch.
#[inline]
pub(crate) fn pick(moves: Directions, noise: u64) -> Direction {
    // The list is two bits a move in a register, since reading it back from memory would wait.
    let push = |list: u8, it: Direction| {
        select_unpredictable(moves.contains(it), list << 2 | it as u8, list)
    };
    let list = Direction::ALL.into_iter().rfold(Direction::Up as u8, push);
    Direction::from_bits(list >> (2 * below(noise, moves.len().into())))
}
