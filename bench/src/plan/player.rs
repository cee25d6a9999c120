//! Who plays.

use crate::{Bot, RunId};

/// A player as a plan and a saved run have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    /// Its name in records.
    pub name: String,
    /// Where its moves come from.
    pub source: Source,
    /// Whether it only fills the other seats in the games of the players that are compared.
    pub is_opponent: bool,
    /// For a player of an earlier run, whose games are copied where there are any.
    pub saved: Option<Saved>,
    /// The `version` that a server has announced.
    pub announced: Option<String>,
    /// The index of its colour in every report, if the lab has given it one.
    pub colour: Option<usize>,
}

/// Where a player's moves come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The game's own code, which [`PlayerSpec::own_name`] asks for.
    Builtin,
    /// A program that snakelab starts.
    Bot(Bot),
    /// A server that is running. A lab keeps its address without the login.
    Url(String),
    /// Nothing plays, since all its games are saved ones.
    Saved,
    /// The program that calls snakelab.
    Supplied,
}

/// Which earlier player a player is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// The run whose games are copied.
    pub run: RunId,
    /// Its index there.
    pub index: usize,
    /// The run in which it first played, which may have been removed since.
    pub first_run: RunId,
    /// Its name there.
    pub name: String,
    /// The build of snakelab that played that run.
    pub build: String,
}

impl PlayerSpec {
    /// A new player that is not an opponent. Control characters in its name become spaces.
    pub fn new(name: &str, source: Source) -> Self {
        let name = name.replace(char::is_control, " ");
        Self { name, source, is_opponent: false, saved: None, announced: None, colour: None }
    }

    /// Its bot, if it is one that snakelab starts.
    pub fn bot(&self) -> Option<&Bot> {
        if let Source::Bot(bot) = &self.source { Some(bot) } else { None }
    }

    /// Whether it is a bot or a server.
    pub fn is_program(&self) -> bool {
        matches!(self.source, Source::Bot(_) | Source::Url(_))
    }

    /// Whether it is a player of an earlier run.
    pub fn is_saved(&self) -> bool {
        self.saved.is_some()
    }

    /// Whether it is a bot or a server that first plays in this run.
    pub fn is_new_program(&self) -> bool {
        self.is_program() && !self.is_saved()
    }

    /// Its name without the `RUN/` and the `#2` that snakelab adds.
    pub fn own_name(&self) -> &str {
        let name = self.saved.as_ref().map_or(&self.name, |saved| &saved.name);
        name.split('#').next().unwrap_or(name)
    }

    /// The run in which a saved player first played, and its name there. Its copies all have the same.
    pub(crate) fn origin(&self) -> Option<(RunId, &str)> {
        self.saved.as_ref().map(|saved| (saved.first_run, saved.name.as_str()))
    }
}
