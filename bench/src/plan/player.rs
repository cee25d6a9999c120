//! Who plays.

use crate::{Bot, RunId};

/// A player as a plan and a saved run have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    /// Its name in records. For a built-in player this also says how to ask for it.
    pub name: String,
    /// Where its moves come from.
    pub source: Source,
    /// Whether it only fills the other seats in the games of the players that are compared.
    pub is_opponent: bool,
}

/// Where a player's moves come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The game's own code.
    Builtin,
    /// A program that the lab starts.
    Bot(Bot),
    /// A server that is running. A lab keeps its address without the login.
    Url(String),
    /// The games of the player with this index in a saved run, which are copied.
    Saved(RunId, usize),
    /// The program that calls the lab.
    Supplied,
}

impl PlayerSpec {
    /// A player that is not an opponent. Control characters in its name become spaces.
    pub fn new(name: &str, source: Source) -> Self {
        Self { name: name.replace(char::is_control, " "), source, is_opponent: false }
    }

    /// Its bot, if the lab starts one for it.
    pub fn bot(&self) -> Option<&Bot> {
        if let Source::Bot(bot) = &self.source { Some(bot) } else { None }
    }

    /// Whether it is a bot or a server.
    pub fn is_program(&self) -> bool {
        matches!(self.source, Source::Bot(_) | Source::Url(_))
    }

    /// Whether its games are copies of those of a saved run.
    pub fn is_saved(&self) -> bool {
        matches!(self.source, Source::Saved(..))
    }

    /// Its name without the `RUN/` and the `#2` that the lab adds.
    pub fn own_name(&self) -> &str {
        let mut name = self.name.as_str();
        while let Some((_, rest)) = name.split_once('/').filter(|it| it.0.parse::<RunId>().is_ok())
        {
            name = rest;
        }
        name.split('#').next().unwrap_or(name)
    }
}
