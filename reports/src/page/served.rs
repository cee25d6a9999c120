//! The pages that only `snakelab view` has.

use std::fmt;

use askama::Template;
use snakelab_bench::RunId;
use snakelab_versus::Log;

use super::{Chapter, Game, Page, viewer_page};
use crate::{
    ReportError,
    history::Entry,
    replay::{versus, viewer::Viewer},
};

/// The state of the lab that a served page shows. The page asks from time to time for a later one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Revision {
    /// It lacks what takes long to read, and asks for that at once.
    Draft,
    /// It is whole, and this is a hash of what it rests on.
    Whole(u64),
}

impl fmt::Display for Revision {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draft => formatter.write_str("draft"),
            Self::Whole(hash) => write!(formatter, "{hash:x}"),
        }
    }
}

/// A run in the list.
#[derive(Hash)]
pub struct ListedRun {
    pub(super) id: RunId,
    /// Its label, its note, its time and its boards.
    pub(super) description: [String; 4],
    pub(super) verdict: String,
}

impl ListedRun {
    /// A run that cannot be read has no entry, and the reason for a verdict.
    pub fn new(id: RunId, entry: Option<&Entry>, verdict: String) -> Self {
        Self { id, description: entry.map(Entry::description).unwrap_or_default(), verdict }
    }
}

pub(super) struct RunList {
    pub runs: Vec<ListedRun>,
    /// The names of the files of games.
    pub logs: Vec<String>,
}

/// The list of a lab's runs, and of the files of games that are served with it.
pub fn list_page(
    lab: &str,
    runs: Vec<ListedRun>,
    logs: Vec<String>,
    revision: Revision,
) -> Result<String, ReportError> {
    let (heading, runs) = (format!("The runs in {lab}"), Some(RunList { runs, logs }));
    plain_page(Chapter { heading, runs, ..Chapter::default() }, revision)
}

/// A page that only says why there is nothing to show.
pub fn message_page(message: &str, revision: Revision) -> Result<String, ReportError> {
    let (heading, notice) = ("Nothing to show".to_owned(), Some(message.to_owned()));
    plain_page(Chapter { heading, notice, ..Chapter::default() }, revision)
}

/// The page of a game from a file. `arguments` are those with which `snakelab replay` reads that.
pub fn log_page(
    name: &str,
    log: &Log,
    arguments: &str,
    revision: Revision,
) -> Result<String, ReportError> {
    let game = (String::new(), None, versus::encode(&log.plan, &log.record, Some(arguments))?);
    let viewer = Viewer::of_games(log.record.seed, vec![game], 0);
    viewer_page(name.to_owned(), &viewer, Game::Versus, Some(revision))
}

fn plain_page(chapter: Chapter, revision: Revision) -> Result<String, ReportError> {
    Ok(Page { chapters: &[chapter], game: Game::Solo, revision: Some(revision) }.render()?)
}
