//! What a strategy is: a description, and a player for each game.

use core::fmt;

use crate::{
    grid::{Capacity, Direction, Position, RuleOption, Rules},
    parameter::{Arguments, Parameter},
};

/// A way to play. The type itself is only a name; its [`Player`] holds the state of one game.
///
/// ```
/// use snakelab_strategies::{About, Player, Strategy, grid::*};
///
/// struct Timid;
///
/// impl Strategy for Timid {
///     const ABOUT: About = About::new("timid", "The first legal move");
///     type Player<C: Capacity> = Self;
/// }
///
/// impl<C: Capacity> Player<C> for Timid {
///     const IDLE: Self = Self;
///
///     fn choose(&mut self, position: &Position<C>) -> Direction {
///         position.legal_moves().first_or_right()
///     }
/// }
/// ```
pub trait Strategy: 'static {
    /// Its name, parameters and needs.
    const ABOUT: About;

    /// Its state and scratch space for one game.
    type Player<C: Capacity>: Player<C>;
}

/// Chooses the moves of one game. The moves must not depend on the capacity.
pub trait Player<C: Capacity> {
    /// The state before a game. It is a constant that [`Self::prepare`] then changes in place,
    /// since the chip has no room for a second player. Keep it all zeros, so that it takes no
    /// flash.
    const IDLE: Self;

    /// Prepares an idle player for the game that begins at `start`. On a drawn position, the snake
    /// already has a body there.
    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        let _ = (arguments, start);
    }

    /// The next move. A snake with no legal move still names a direction.
    fn choose(&mut self, position: &Position<C>) -> Direction;
}

/// Receives each strategy of [the list](crate::visit_all) as a type.
pub trait Visitor {
    /// Called once for each strategy.
    fn visit<S: Strategy>(&mut self);
}

/// A strategy's metadata: its name, its parameters, and the games that it can play.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name in commands and records.
    pub name: &'static str,
    /// What it does, in a line.
    pub description: &'static str,
    /// What can be set with `name:key=value`.
    pub parameters: &'static [Parameter],
    /// The rules that it can play.
    pub rules: &'static [Rules],
    /// The options under which it can play them.
    pub options: &'static [RuleOption],
    /// The boards that it can play.
    pub boards: Boards,
    /// Whether a run that names no strategy includes it.
    pub by_default: bool,
    /// Whether it allocates, or for another reason cannot run on the chip.
    pub is_host_only: bool,
}

/// The boards that a strategy can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boards {
    /// Any board.
    Any,
    /// Boards without walls and with an even side, which have a Hamiltonian cycle.
    EmptyWithEvenSide,
    /// Boards without walls.
    Empty,
}

impl fmt::Display for Boards {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Any => "any",
            Self::Empty => "no walls",
            Self::EmptyWithEvenSide => "no walls and an even side",
        })
    }
}

impl About {
    /// A strategy without parameters that plays any rules and boards but no rule option, and only
    /// when it is named.
    pub const fn new(name: &'static str, description: &'static str) -> Self {
        let rules = &Rules::ALL;
        let boards = Boards::Any;
        Self {
            name,
            description,
            parameters: &[],
            rules,
            options: &[],
            boards,
            by_default: false,
            is_host_only: false,
        }
    }

    /// Sets the strategy's parameters.
    ///
    /// # Panics
    ///
    /// If there are more than [`Arguments::MAX`]; in a constant that stops the build.
    pub const fn with_parameters(self, parameters: &'static [Parameter]) -> Self {
        assert!(parameters.len() <= Arguments::MAX, "too many parameters");
        Self { parameters, ..self }
    }

    /// Restricts the rules.
    pub const fn only_rules(self, rules: &'static [Rules]) -> Self {
        Self { rules, ..self }
    }

    /// Says which rule options it can play. It is refused for the others.
    pub const fn with_options(self, options: &'static [RuleOption]) -> Self {
        Self { options, ..self }
    }

    /// Restricts the boards.
    pub const fn only_boards(self, boards: Boards) -> Self {
        Self { boards, ..self }
    }

    /// Marks the strategy as unable to run on the chip.
    pub const fn host_only(self) -> Self {
        Self { is_host_only: true, ..self }
    }

    /// Includes the strategy in runs that name no strategy.
    pub const fn by_default(self) -> Self {
        Self { by_default: true, ..self }
    }
}

/// The most state and scratch space that leaves room in the chip's 2 KiB of RAM for the position,
/// the mailbox and the stack.
pub const CHIP_STATE_BYTES: usize = 1400;
