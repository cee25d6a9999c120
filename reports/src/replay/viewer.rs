//! What `templates/viewer.js` reads, for either kind of game. A page has it at the start, and
//! `snakelab view` sends more on request. Seeds are text, since JavaScript's numbers cannot hold them all.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use snakelab_bench::{Contest, Detail, GameKey, Lab, LabError, RunId, SavedRun, Seed};

use crate::{ReportError, format::grouped};

/// The most games that are listed at once, and the most moves that are gone through for them.
pub(super) const LISTED_GAMES: usize = 5_000;
const LISTED_MOVES: u64 = 25_000_000;

/// A game as the viewer plays it.
pub type Json = Box<RawValue>;

/// A kind of game that the viewer shows.
pub trait Replayed: Contest {
    /// A saved game that has its replay, with all that explains it. `lab_flag` is for its commands.
    fn encode(
        run: &SavedRun<Self>,
        record: &Self::Record,
        lab_flag: &str,
    ) -> Result<Json, ReportError>;

    /// What the table of games says of it.
    fn entry(run: &SavedRun<Self>, record: &Self::Record) -> Entry;
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Viewer {
    pub sides: Vec<Side>,
    /// The games that its menu offers. It opens with the first.
    pub picks: Vec<Pick>,
    /// The games that the page holds, by their [`address`].
    pub games: BTreeMap<String, Json>,
    pub rows: Vec<Row>,
    /// The moves after which it opens.
    pub opens_at: u32,
    /// 1 if more is better, and otherwise -1.
    pub direction: f64,
    /// The seed of each dot in the chart of seeds, with the results of `pair`.
    pub dots: Vec<[String; 3]>,
    pub pair: Vec<String>,
    /// What a command needs in order to find the lab. A page without a lab offers no other games.
    pub lab_flag: Option<String>,
}

/// What can be shown on each seed: a player, or in matches a rotation.
#[derive(Serialize)]
pub(crate) struct Side {
    /// What links call it.
    pub id: String,
    pub name: String,
    pub colour: Option<String>,
    pub run: RunId,
    pub seating: usize,
    /// What commands call it.
    pub reference: String,
}

#[derive(Serialize)]
pub(crate) struct Pick {
    pub title: String,
    pub seed: String,
    /// The ids of one or two sides.
    pub sides: Vec<String>,
}

/// A game in the table.
pub struct Entry {
    /// Its board, or the winner of a match.
    pub(super) what: String,
    /// Its score, or the turns of a match.
    pub(super) figure: u32,
    pub(super) ending: String,
    pub(super) moves: u32,
}

/// A game's run, seating and seed, and then its [`Entry`]. A page has thousands, so they have no keys.
#[derive(Serialize)]
pub(crate) struct Row(RunId, usize, String, String, u32, String);

impl Row {
    pub fn new(run: RunId, (seed, seating): GameKey, entry: Entry) -> Self {
        Self(run, seating, seed.to_string(), entry.what, entry.figure, entry.ending)
    }
}

impl Viewer {
    /// A viewer of only these games of one seed, each with the name and the colour of its side.
    pub fn of_games(seed: Seed, games: Vec<(String, Option<String>, Json)>, opens_at: u32) -> Self {
        let mut viewer = Self { opens_at, ..Self::default() };
        for (seating, (name, colour, game)) in games.into_iter().enumerate() {
            let (id, reference) = (seating.to_string(), String::new());
            viewer.sides.push(Side { id, name, colour, run: 0, seating, reference });
            viewer.games.insert(address(0, (seed, seating)), game);
        }
        let sides = viewer.sides.iter().map(|side| side.id.clone()).collect();
        viewer.picks.push(Pick { title: String::new(), seed: seed.to_string(), sides });
        viewer
    }

    /// JSON with nothing in it that could end a `script` element.
    pub fn to_json(&self) -> String {
        json(self).get().replace('<', "\\u003c")
    }
}

pub(super) fn json(data: &impl Serialize) -> Json {
    to_raw_value(data).expect("plain data has a JSON form")
}

/// The name of a game in a page, which is also its path on the server.
pub(super) fn address(run: RunId, (seed, seating): GameKey) -> String {
    format!("{run}/{seating}/{seed}")
}

/// One game of a run as the viewer plays it.
pub fn game_json<C: Replayed>(lab: &Lab, run: RunId, key: GameKey) -> Result<String, ReportError> {
    let run = lab.run::<C>(run)?;
    let is_seating = (key.1 as u64) < run.plan.games_per_seed();
    let record = is_seating.then(|| lab.game(&run, key, Detail::Replay)).transpose()?.flatten();
    let record = record.ok_or_else(|| {
        let (id, seed, seeds) = (run.id, key.0, &run.plan.seeds);
        ReportError::Refused(match run.is_complete() {
            true => format!("run {id} has no such game on seed {seed}; its seeds are {seeds}"),
            false => format!(
                "run {id} has no such game on seed {seed} among the {} that are saved so far",
                grouped(run.played)
            ),
        })
    })?;
    Ok(C::encode(&run, &record, &Lab::flag_for(lab.folder()))?.get().to_owned())
}

/// The table's next rows of a run, from a seed on.
pub fn list_json<C: Replayed>(lab: &Lab, run: RunId, from: Seed) -> Result<String, ReportError> {
    let (run, mut rows) = (lab.run::<C>(run)?, Vec::new());
    list(lab, &run, from, LISTED_GAMES, |key, record| {
        let entry = C::entry(&run, &record);
        let moves = entry.moves;
        rows.push(Row::new(run.id, key, entry));
        moves
    })?;
    Ok(json(&rows).get().to_owned())
}

/// Goes through whole seeds of a run until it has about `count` games. `visit` gives each one's moves.
pub(super) fn list<C: Contest>(
    lab: &Lab,
    run: &SavedRun<C>,
    from: Seed,
    count: usize,
    mut visit: impl FnMut(GameKey, C::Record) -> u32,
) -> Result<(), LabError> {
    let (mut games, mut moves, mut last_seed) = (0, 0, from);
    let keys = (from, 0)..=(Seed::MAX, run.plan.games_per_seed() as usize);
    // The error without a cause ends the reading.
    let read = lab.for_each_game_in(run, keys, Detail::Replay, |key, record| {
        if key.0 != last_seed && (games >= count || moves >= LISTED_MOVES) {
            return Err(None);
        }
        (games, moves, last_seed) = (games + 1, moves + u64::from(visit(key, record)), key.0);
        Ok(())
    });
    read.or_else(|error: Option<LabError>| error.map_or(Ok(()), Err))
}
