//! Stops a run whose bot never makes a move, since that is a wrong command and no result.

use std::collections::{BTreeMap, VecDeque};

use snakelab_simulator::Bot;

use super::{Pool, RunError};

/// A bot that exits without a move in this many games from its first stops the run.
const GAMES: usize = 5;

/// When a bot that makes no move stops the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// After its first five games, or all if there are fewer.
    NewRun,
    /// After five games. The last few of a run say too little about a bot that has played the others.
    Resumed,
    /// Never.
    Forced,
}

impl Strictness {
    /// The strictness for a run that has this many saved games.
    pub fn after(played: u64, is_forced: bool) -> Self {
        match (played, is_forced) {
            (_, true) => Self::Forced,
            (0, false) => Self::NewRun,
            (_, false) => Self::Resumed,
        }
    }
}

/// A finished game, as far as [`Probation`] needs it.
pub trait Conduct {
    /// The entry of each player, with its complaint if it exited without a move.
    fn conduct(&self) -> impl Iterator<Item = (usize, Option<&str>)>;
}

/// Holds games back while a bot among them has done nothing but exit without a move.
pub struct Probation<G> {
    /// The bots that have yet to show that they can play, by their entries.
    unproven: BTreeMap<usize, Unproven>,
    held: VecDeque<G>,
    strictness: Strictness,
}

struct Unproven {
    name: String,
    command: String,
    complaints: Vec<String>,
}

impl<G: Conduct + Send + 'static> Probation<G> {
    /// `players` has the name of each entry that is a bot, with that bot.
    pub fn new<'a>(
        players: impl Iterator<Item = Option<(&'a str, &'a Bot)>>,
        strictness: Strictness,
    ) -> Self {
        let bots = players.enumerate().filter(|_| strictness != Strictness::Forced);
        let unproven = bots.filter_map(|(entry, player)| {
            let (name, command) = player.map(|(name, bot)| (name.into(), bot.command.clone()))?;
            Some((entry, Unproven { name, command, complaints: Vec::new() }))
        });
        Self { unproven: unproven.collect(), held: VecDeque::new(), strictness }
    }

    /// The next game of `pool` that may count, or `None` after the last.
    pub fn next(&mut self, pool: &mut Pool<G>) -> Result<Option<G>, RunError> {
        while self.held.is_empty() || self.suspect().is_some() {
            let Some(game) = pool.next()? else {
                match self.suspect() {
                    Some(bot) if self.strictness == Strictness::NewRun => return Err(bot.error()),
                    _ => break,
                }
            };
            if self.unproven.is_empty() {
                return Ok(Some(game));
            }
            self.observe(&game)?;
            self.held.push_back(game);
        }
        Ok(self.held.pop_front())
    }

    fn observe(&mut self, game: &G) -> Result<(), RunError> {
        for (entry, complaint) in game.conduct() {
            let Some((bot, complaint)) = self.unproven.get_mut(&entry).zip(complaint) else {
                self.unproven.remove(&entry);
                continue;
            };
            bot.complaints.push(complaint.to_owned());
            if bot.complaints.len() == GAMES {
                return Err(bot.error());
            }
        }
        Ok(())
    }

    fn suspect(&self) -> Option<&Unproven> {
        self.unproven.values().find(|bot| !bot.complaints.is_empty())
    }
}

impl Unproven {
    fn error(&self) -> RunError {
        RunError::NeverMoved {
            name: self.name.clone(),
            command: self.command.clone(),
            games: self.complaints.len(),
            complaint: self.complaints[0].clone(),
        }
    }
}
