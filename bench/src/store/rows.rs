//! How a kind of game is put into the tables of a lab.

use std::ops::{ControlFlow, RangeInclusive};

use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Contest, Detail, GameKey, Plan, RunId, SavedRun};

/// A game's settings as a lab keeps them.
#[derive(Clone, Debug, Default)]
pub struct StoredSettings {
    /// The values by their names. The lab has `kind` and `until_sure` for itself.
    pub values: Map<String, Value>,
    /// The name and the text of a file that goes with them.
    pub file: Option<(String, String)>,
}

impl StoredSettings {
    /// The fields of a struct or a map, without a file.
    pub fn of(settings: impl Serialize) -> Self {
        let values = serde_json::to_value(settings).and_then(serde_json::from_value);
        Self { values: values.expect("settings are a JSON object"), file: None }
    }
}

/// A record in the form in which it is written.
pub trait Rows<C: Contest>: Sized + Send + 'static {
    /// Packs a record that has its replay, and leaves it with no more detail than is `kept`.
    fn pack(plan: &Plan<C>, key: GameKey, record: &mut C::Record, kept: Detail) -> Self;

    /// About how much memory it takes.
    fn bytes(&self) -> usize;

    /// Writes games of a run, and counts the new ones. A game that is there already stays as it is.
    fn insert(database: &Connection, run: RunId, batch: &[Self]) -> rusqlite::Result<i64>;

    /// Reads games in order, and refuses one that does not match its digest. `visit` also gets about
    /// how much memory each takes. The highest bit of the seeds is the same throughout `keys`.
    fn select(
        database: &Connection,
        run: &SavedRun<C>,
        keys: RangeInclusive<GameKey>,
        detail: Detail,
        visit: impl FnMut(GameKey, C::Record, usize) -> ControlFlow<()>,
    ) -> rusqlite::Result<()>;
}
