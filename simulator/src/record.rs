//! What is kept of a game.

use std::sync::Arc;

use snakelab_strategies::grid::{Cell, Crash, Direction, Rules, Size};

use crate::{Level, Note, RuleOptions, Seed};

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum End {
    /// The snake covers every open cell.
    Full,
    /// No food is left and none will come.
    Eaten,
    /// The move limit was reached.
    #[default]
    Limit,
    /// The snake hit a wall or the edge.
    Wall,
    /// The snake hit itself.
    Body,
    /// A bot used up its time.
    Timeout,
    /// A bot's process exited before its game ended. Records call this `crash`.
    BotExit,
    /// A bot wrote something other than moves.
    Protocol,
    /// The snake went without food for as long as the option `hunger` allows.
    Starved,
}

impl End {
    /// Every ending, in the order of the variants.
    pub const ALL: &[Self] = {
        use End::*;
        &[Full, Eaten, Limit, Wall, Body, Timeout, BotExit, Protocol, Starved]
    };

    /// Its name in records.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Eaten => "eaten",
            Self::Limit => "limit",
            Self::Wall => "wall",
            Self::Body => "body",
            Self::Timeout => "timeout",
            Self::BotExit => "crash",
            Self::Protocol => "protocol",
            Self::Starved => "starved",
        }
    }

    /// Whether the snake crashed into a wall or itself.
    pub const fn is_crash(self) -> bool {
        matches!(self, Self::Wall | Self::Body)
    }

    /// Whether a bot ended the game by a fault of its own.
    pub const fn is_failure(self) -> bool {
        matches!(self, Self::Timeout | Self::BotExit | Self::Protocol)
    }

    /// Whether the game was cut short: by a crash, by starving, or by a bot's failure.
    pub const fn is_loss(self) -> bool {
        !matches!(self, Self::Full | Self::Eaten | Self::Limit)
    }
}

impl From<Crash> for End {
    fn from(crash: Crash) -> Self {
        match crash {
            Crash::Wall => Self::Wall,
            Crash::Body => Self::Body,
        }
    }
}

/// A finished game. It holds no timing, so the same game always has the same record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The rules.
    pub rules: Rules,
    /// The rule options.
    pub options: RuleOptions,
    /// The seed.
    pub seed: Seed,
    /// The board's name in its file.
    pub name: Option<Arc<str>>,
    /// The board's sides.
    pub size: Size,
    /// The number of cells that are not walls.
    pub open: u16,
    /// The most moves.
    pub limit: Option<u32>,
    /// Whether eaten food was replaced, under rules with food.
    pub refill: Option<bool>,
    /// How many foods the board held while it had room.
    pub food: u16,
    /// The level, in `trail`.
    pub level: Option<Level>,
    /// The score under the rules.
    pub score: u32,
    /// The foods eaten.
    pub eaten: u16,
    /// The legal moves made.
    pub moves: u32,
    /// How it ended.
    pub end: End,
    /// What a bot that lost by its own fault did. It is for a message, and is not saved.
    pub complaint: Option<Arc<str>>,
    /// The whole game, with [`Detail::Replay`](crate::Detail::Replay).
    pub replay: Option<Replay>,
}

impl Record {
    /// A copy without the replay, which is the only large part.
    pub fn without_replay(&self) -> Self {
        Self { name: self.name.clone(), complaint: self.complaint.clone(), replay: None, ..*self }
    }

    /// The notes of its replay. Without a replay there are none.
    pub fn notes(&self) -> &[Note] {
        self.replay.as_ref().map_or(&[], |replay| &replay.notes)
    }

    /// Whether the level was cleared, where there is one to clear.
    pub fn cleared(&self) -> Option<bool> {
        Some(self.moves >= self.level?.moves_to_clear(self.size)?)
    }
}

/// Enough to see a game again, without the strategy or the seed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The starting rows, with the first foods, as in a board file.
    pub board: Vec<String>,
    /// The legal moves.
    pub path: Vec<Direction>,
    /// The move that ended the game.
    pub fatal: Option<Direction>,
    /// The foods added after the start, in order.
    pub foods: Vec<Cell>,
    /// The player's notes, in the order of their moves.
    pub notes: Vec<Note>,
}

impl Replay {
    /// The most moves in a replay. It is the default limit of `classic` on the largest board.
    pub const MAX_MOVES: usize = 1 << 28;
}
