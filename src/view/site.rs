//! What `snakelab view` reads from a lab for each request. It opens the lab anew each time, so it
//! holds no lock in between and sees what other commands have done.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use hyper::StatusCode;
use snakelab_bench::{
    Detail, GameKey, Lab, LabError, RunError, RunGroup, RunId, SavedRun, Seed,
    request::{Selection, pair_in},
};
use snakelab_cli::saved::games_so_far;
use snakelab_reports::{
    ListedRun, Purpose, ReportError, Revision, game_json, grouped, history::Entry, list_json,
    list_page, log_page, message_page,
};
use snakelab_simulator::Catalog;
use snakelab_versus::Log;

use super::Reply;
use crate::game::{Game, for_kind};

/// Up to this many games are read before a page is first shown.
const QUICK_GAMES: u64 = 10_000;
/// The games of each run from which a draft is made, where there are more.
const DRAFT_GAMES: u64 = 1_000;
/// How long one request for the list goes on to further runs for their verdicts.
const VERDICT_TIME: Duration = Duration::from_millis(200);
/// A file is read once, so its page never changes.
const OF_LOGS: Revision = Revision::Whole(0);

pub struct Site {
    folder: PathBuf,
    catalog: Catalog,
    /// The name and the page of each file of a game.
    logs: Vec<(String, String)>,
    /// The verdicts that are known, by a hash of their runs.
    verdicts: Mutex<HashMap<u64, String>>,
    /// A page takes a sample of whole games, so one is made at a time.
    making: Mutex<()>,
}

impl Site {
    pub fn new(folder: &Path, catalog: &Catalog) -> Self {
        Self {
            folder: folder.into(),
            catalog: catalog.clone(),
            logs: Vec::new(),
            verdicts: Mutex::default(),
            making: Mutex::default(),
        }
    }

    pub fn add_log(&mut self, name: &str, log: &Log, arguments: &str) -> Result<(), ReportError> {
        self.logs.push((name.to_owned(), log_page(name, log, arguments, OF_LOGS)?));
        Ok(())
    }

    pub(super) fn log(&self, number: usize, since: Option<&str>) -> Option<Reply> {
        let (_, page) = self.logs.get(number.checked_sub(1)?)?;
        Some(page_since(since, OF_LOGS, || Ok(page.clone())))
    }

    pub(super) fn game(&self, run: RunId, key: GameKey) -> Reply {
        self.data(|lab| Ok(for_kind!(lab.kind(run)?, game_json(lab, run, key))?))
    }

    pub(super) fn rows(&self, run: RunId, from: Seed) -> Reply {
        self.data(|lab| Ok(for_kind!(lab.kind(run)?, list_json(lab, run, from))?))
    }

    fn data(&self, read: impl FnOnce(&Lab) -> anyhow::Result<String>) -> Reply {
        let read = self.open().map_err(anyhow::Error::from).and_then(|lab| read(&lab));
        read.map_or_else(|error| Reply::text(status(&error), error), Reply::json)
    }

    fn open(&self) -> Result<Lab, LabError> {
        Lab::open(&self.folder)?.read_only()
    }

    pub(super) fn list(&self, since: Option<&str>) -> Reply {
        let (runs, is_whole) = match self.listed_runs(since.is_some()) {
            Ok(listed) => listed,
            Err(error) => return failure(since, error.into()),
        };
        let revision = if is_whole { Revision::Whole(hash(&runs)) } else { Revision::Draft };
        let logs = self.logs.iter().map(|(name, _)| name.clone()).collect();
        let folder = self.folder.to_string_lossy();
        page_since(since, revision, || Ok(list_page(&folder, runs, logs, revision)?))
    }

    /// The runs from the latest, and whether all have their verdicts. Large ones are read only if
    /// the user has a page to look at meanwhile.
    fn listed_runs(&self, has_page: bool) -> Result<(Vec<ListedRun>, bool), LabError> {
        let lab = match self.open() {
            Err(LabError::Empty { .. }) => return Ok((Vec::new(), true)),
            lab => lab?,
        };
        let (mut runs, mut is_whole, mut spent) = (Vec::new(), true, Duration::ZERO);
        for id in lab.ids(None)?.into_iter().rev() {
            let most_games = match (spent < VERDICT_TIME, has_page) {
                (true, true) => u64::MAX,
                (true, false) => QUICK_GAMES,
                (false, _) => 0,
            };
            let read =
                |kind: String| for_kind!(kind, listed(self, &lab, id, most_games, &mut spent));
            runs.push(match lab.kind(id).and_then(read) {
                Ok((entry, verdict)) => {
                    is_whole &= verdict.is_some();
                    ListedRun::new(id, Some(&entry), verdict.unwrap_or("Reading…".to_owned()))
                }
                Err(error) => ListedRun::new(id, None, error.to_string()),
            });
        }
        Ok((runs, is_whole))
    }

    /// The page of some runs or players, as `snakelab report` takes them.
    pub(super) fn runs(&self, texts: &[String], pair: &[String], since: Option<&str>) -> Reply {
        let read = || {
            let lab = self.open()?;
            let kind = lab.kind_of(texts.first().map_or("latest", String::as_str))?;
            for_kind!(kind, report(self, &lab, texts, pair, since))
        };
        read().unwrap_or_else(|error| failure(since, error))
    }
}

/// A run's entry, with its verdict if that is known or takes at most `most_games` to find.
fn listed<G: Game>(
    site: &Site,
    lab: &Lab,
    id: RunId,
    most_games: u64,
    spent: &mut Duration,
) -> Result<(Entry, Option<String>), LabError> {
    let run = lab.run::<G>(id)?;
    let (entry, key) = (Entry::new(&run, None, None), hash(&state(&run)));
    if !run.is_complete() {
        return Ok((entry, Some(progress(lab, &run)?)));
    }
    if run.played <= most_games && !locked(&site.verdicts).contains_key(&key) {
        let start = Instant::now();
        let summary = lab.summarise(&run, Detail::Outcome, |_| Ok(()));
        let verdict = summary.map_or_else(|error| error.to_string(), |it| G::answer(&it));
        locked(&site.verdicts).insert(key, verdict);
        *spent += start.elapsed();
    }
    Ok((entry, locked(&site.verdicts).get(&key).cloned()))
}

fn report<G: Game>(
    site: &Site,
    lab: &Lab,
    texts: &[String],
    pair: &[String],
    since: Option<&str>,
) -> anyhow::Result<Reply> {
    let mut selections = Selection::<G>::all(lab, texts)?;
    if let Some(waiting) = selections.iter().find(|it| it.run.played < it.run.plan.games_per_seed())
    {
        let message = format!("Run {}: {}", waiting.run.id, progress(lab, &waiting.run)?);
        let revision = Revision::Whole(hash(&message));
        return Ok(page_since(since, revision, || Ok(message_page(&message, revision)?)));
    }
    let runs = || selections.iter().map(|it| &it.run);
    let mut revision = Revision::Whole(hash(&Vec::from_iter(runs().map(state))));
    if since.is_none() && runs().map(|run| run.played).sum::<u64>() > QUICK_GAMES {
        Selection::shorten(&mut selections, DRAFT_GAMES);
        revision = Revision::Draft;
    }
    Ok(page_since(since, revision, || {
        let groups = RunGroup::all(lab, selections, &G::roster(&site.catalog))?;
        let pair = pair.first_chunk().map(|it| pair_in(&groups, it.each_ref().map(String::as_str)));
        let _alone = locked(&site.making);
        Ok(G::report(&groups, pair.transpose()?.flatten(), Purpose::Served(revision))?.html)
    }))
}

fn progress<G: Game>(lab: &Lab, run: &SavedRun<G>) -> Result<String, LabError> {
    let (saved, games) = games_so_far(run, lab.search(run.id)?.as_ref());
    Ok(format!("{} of {} games are saved so far", grouped(saved), grouped(games)))
}

/// What changes when a run gains games or ends, or when another lab takes the place of its own.
fn state<G: Game>(run: &SavedRun<G>) -> impl Hash + use<'_, G> {
    (run.id, &run.created, run.played, run.plan.games(), run.standings.len())
}

/// A page, unless the browser has that revision already.
fn page_since(
    since: Option<&str>,
    revision: Revision,
    make: impl FnOnce() -> anyhow::Result<String>,
) -> Reply {
    if revision != Revision::Draft && since == Some(&revision.to_string()) {
        return Reply::text(StatusCode::NO_CONTENT, "");
    }
    // The failure of a whole page has that page's revision, so that it is not tried again and again.
    let failed = |error| match revision {
        Revision::Draft => failure(None, error),
        Revision::Whole(_) => error_page(&error, revision),
    };
    make().map_or_else(failed, |page| Reply::page(StatusCode::OK, page))
}

fn failure(since: Option<&str>, error: anyhow::Error) -> Reply {
    let revision = Revision::Whole(hash(&error.to_string()));
    page_since(since, revision, || Err(error))
}

fn error_page(error: &anyhow::Error, revision: Revision) -> Reply {
    let message = error.to_string();
    Reply::page(status(error), message_page(&message, revision).unwrap_or_default())
}

/// A lab that cannot be read is the server's fault. All else has been asked for in vain.
fn status(error: &anyhow::Error) -> StatusCode {
    let cause = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(RunError::Lab(cause)), _) | (_, Some(ReportError::Lab(cause))) => Some(cause),
        _ => error.downcast_ref(),
    };
    match cause {
        Some(LabError::Empty { .. } | LabError::NoSuchRun { .. } | LabError::OtherKind { .. })
        | None => StatusCode::NOT_FOUND,
        Some(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
