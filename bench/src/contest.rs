//! What snakelab needs to know of a kind of game.

use std::{
    error::Error,
    fmt::Debug,
    io::{self, Write},
    sync::{Arc, atomic::AtomicBool},
};

use serde::Serialize;

use crate::{
    Detail, GameKey, Lab, LabError, Lead, Mean, Plan, RunError, RunId, Seed, Threads,
    export::{Extras, Items},
    store::{Rows, StoredSettings},
};

/// A kind of game. A value holds its settings, and equal values give the same games.
///
/// The unit is a whole game, so nothing here is called for a move.
pub trait Contest: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The name under which a lab keeps its runs.
    const KIND: &str;

    /// What turns the names in a plan into players.
    type Roster: Clone + Send + Sync + 'static;
    /// The players of a plan, ready to play on any thread.
    type Players: Send + Sync + 'static;
    /// A finished game.
    type Record: PartialEq + Send + 'static;
    /// How records are stored. [`JsonRows`](crate::store::JsonRows) suits any.
    type Rows: Rows<Self>;
    /// What adds records up.
    type Tally: Tally<Self>;
    /// What a run has shown.
    type Summary: Serialize;

    /// The seats in one game.
    fn seats(&self) -> usize;

    /// The settings as a lab keeps them.
    fn to_stored(&self) -> StoredSettings;

    /// The inverse of [`Self::to_stored`].
    fn from_stored(stored: StoredSettings) -> Result<Self, Box<dyn Error>>;

    /// Makes the players ready, but for those of [`Source::Saved`](crate::Source::Saved). This may lower the number of threads.
    fn start(
        plan: &Plan<Self>,
        roster: &Self::Roster,
        threads: &mut Threads,
    ) -> Result<Self::Players, RunError>;

    /// Plays a game in which `seating` has the player of each seat. It may break off once `stop` is set.
    fn play(
        players: &Self::Players,
        key: GameKey,
        seating: &[usize],
        detail: Detail,
        stop: &AtomicBool,
    ) -> Result<Self::Record, RunError>;

    /// A function that writes a record for users. `saved` is the run that it comes from, if any.
    fn export<W: Write>(
        plan: &Plan<Self>,
        saved: Option<(&Lab, RunId)>,
        extras: Extras,
        output: &mut Items<W>,
    ) -> Result<impl FnMut(&Self::Record) -> io::Result<()>, LabError>;

    /// Makes a game of a saved run one of this run, where its key and its players' numbers differ.
    fn adopt(
        _players: &Self::Players,
        record: Self::Record,
        _key: GameKey,
        _seating: &[usize],
    ) -> Result<Self::Record, RunError> {
        Ok(record)
    }

    /// Whether a stored record could be this game of a plan.
    fn is_game_of(_plan: &Plan<Self>, _key: GameKey, _record: &Self::Record) -> bool {
        true
    }

    /// The version that a player's server has announced.
    fn announced(_players: &Self::Players, _player: usize) -> Option<String> {
        None
    }

    /// Ends the players' processes, although threads that are still in a game may hold them.
    fn stop(_players: &Self::Players) {}

    /// What bots have done wrong in a game that has just been played.
    fn faults(_record: &Self::Record) -> Vec<Fault> {
        Vec::new()
    }

    /// How many records may wait for a caller that is held up.
    fn backlog(_plan: &Plan<Self>, _detail: Detail) -> usize {
        8192
    }

    /// What a lab keeps of a summary for its list of runs, from the best player.
    fn means(_summary: &Self::Summary) -> Vec<Mean> {
        Vec::new()
    }
}

/// Sums over the seeds of a run, which arrive in order. Floating-point sums depend on their order, so
/// that is what makes a summary the same on any number of threads.
pub trait Tally<C: Contest> {
    /// The sums of no games.
    fn new(plan: &Plan<C>) -> Self;

    /// Adds all games of a seed, in the order of the seatings. This says whether the run can stop.
    fn add(&mut self, seed: Seed, games: &[C::Record]) -> bool;

    /// How far the first player is ahead of the second so far.
    fn lead(&self) -> Option<Lead> {
        None
    }

    /// The summary of at least one seed. The plan's seeds end where the run has stopped.
    fn summary(self, plan: &Plan<C>) -> C::Summary;
}

/// A game that a bot has lost by its own fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The bot's index in the plan.
    pub player: usize,
    /// A word for the kind of fault.
    pub kind: &'static str,
    /// What the bot did, as the rest of a sentence that starts with its name.
    pub complaint: Arc<str>,
    /// Whether it exited without a move.
    pub has_never_moved: bool,
}
