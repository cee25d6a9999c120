//! Stops a run whose bot never makes a move, since that is a wrong command and no result.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use super::{RunError, games::Finished};
use crate::{Contest, Plan};

/// A bot that exits without a move in this many games from its first stops the run.
const GAMES: usize = 5;

/// When a bot that makes no move stops the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strictness {
    /// After its first five games, or all if there are fewer.
    NewRun,
    /// After five games. The last few of a run say too little about a bot that has played the others.
    Resumed,
    /// Never.
    Forced,
}

/// Holds games back while a bot among them has done nothing but exit without a move.
pub(super) struct Probation<C: Contest> {
    bots: BTreeMap<usize, Unproven>,
    /// Those that have yet to show that they can play, by their indices in the plan.
    unproven: BTreeMap<usize, Unproven>,
    /// The start of the players that this is about. A bot that has moved to a copy must show it anew.
    start: u32,
    held: VecDeque<Finished<C>>,
    seatings: Vec<Vec<usize>>,
    strictness: Strictness,
}

#[derive(Clone)]
struct Unproven {
    name: String,
    command: String,
    complaints: Vec<Arc<str>>,
}

impl<C: Contest> Probation<C> {
    pub fn new(plan: &Plan<C>, strictness: Strictness) -> Self {
        let players = plan.players.iter().enumerate().filter(|_| strictness != Strictness::Forced);
        let bots = BTreeMap::from_iter(players.filter_map(|(index, player)| {
            let (name, command) = (player.name.clone(), player.bot()?.command.clone());
            Some((index, Unproven { name, command, complaints: Vec::new() }))
        }));
        let (unproven, seatings) = (bots.clone(), plan.seatings());
        Self { bots, unproven, start: 0, held: VecDeque::new(), seatings, strictness }
    }

    /// The next of `games` that may count, or `None` after the last.
    pub fn next(
        &mut self,
        mut games: impl FnMut() -> Result<Option<Finished<C>>, RunError>,
    ) -> Result<Option<Finished<C>>, RunError> {
        while self.held.is_empty() || self.suspect().is_some() {
            let Some(game) = games()? else {
                match self.suspect() {
                    Some(bot) if self.strictness == Strictness::NewRun => return Err(bot.error()),
                    _ => break,
                }
            };
            if let Some(start) = game.start.filter(|&start| start > self.start) {
                (self.start, self.unproven) = (start, self.bots.clone());
            }
            if self.unproven.is_empty() && self.held.is_empty() {
                return Ok(Some(game));
            }
            if game.start == Some(self.start) {
                self.observe(&game)?;
            }
            self.held.push_back(game);
        }
        Ok(self.held.pop_front())
    }

    fn observe(
        &mut self,
        Finished { key: (_, seating), record, .. }: &Finished<C>,
    ) -> Result<(), RunError> {
        let exits = Vec::from_iter(C::faults(record).into_iter().filter(|it| it.has_never_moved));
        let has_moved = |player| exits.iter().all(|exit| exit.player != player);
        self.unproven.retain(|&it, _| !(self.seatings[*seating].contains(&it) && has_moved(it)));
        for exit in exits {
            if let Some(bot) = self.unproven.get_mut(&exit.player) {
                bot.complaints.push(exit.complaint);
                if bot.complaints.len() == GAMES {
                    return Err(bot.error());
                }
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
            complaint: self.complaints[0].to_string(),
        }
    }
}
