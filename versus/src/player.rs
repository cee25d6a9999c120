//! Who plays: from what users ask for, to the entries of a plan, to snakes that are ready to move.

use std::time::Duration;

use snakelab_bench::{Crew, Entry, Seeds, internal::PlanSettings};
use snakelab_simulator::{
    Entrant, EntrantError, login,
    names::{excerpt, printable},
};

use crate::{Builtin, Plan, Settings, api::Address, remote::Remote};

/// The time that a bot gets to begin answering, unless its entry is given another.
const DEFAULT_START_TIME: Duration = Duration::from_secs(30);
const MAX_PLAYERS: usize = 64;
const MAX_GAMES_PER_SEED: u64 = 10_000;

/// A player as it was asked for.
#[derive(Clone, Debug)]
pub enum Request {
    /// `NAME[:key=value…]`
    Builtin(String),
    /// `[LABEL=]URL`
    Url(String),
    /// `[LABEL=]COMMAND`
    Bot(String),
}

/// Why a tournament cannot begin.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SetupError {
    #[error("{0}")]
    Settings(&'static str),
    #[error(
        "a tournament takes at most {MAX_PLAYERS} players, and {MAX_GAMES_PER_SEED} games for each seed; enter fewer"
    )]
    TooMany,
    #[error("--until-sure takes two players, not {0}")]
    NotAPair(usize),
    #[error(transparent)]
    Entrant(#[from] EntrantError),
    #[error("`{}` is not a snake's URL: {cause}", excerpt(&login::redacted(url)))]
    BadUrl { url: String, cause: &'static str },
    #[error("no snake of the run lacks a login at {}", printable(&login::redacted(.0)))]
    OtherUrl(String),
    #[error("a lab keeps no password, so give the URL again with its login: --url {}", printable(.0))]
    NoLogin(String),
    #[error("cannot reach snake `{}` at {}: {cause}", excerpt(&login::redacted(name)), printable(&login::redacted(url)))]
    Unreachable { name: String, url: String, cause: String },
    #[error("bot `{}` {cause}", excerpt(name))]
    Bot { name: String, cause: String },
    #[error("interrupted")]
    Interrupted,
}

/// The plan in which the players that are asked for meet. Without any, all built-in snakes do.
pub fn plan(settings: Settings, requests: &[Request], seeds: Seeds) -> Result<Plan, SetupError> {
    settings.check()?;
    let defaults = Builtin::names().map(|name| Request::Builtin(name.to_owned()));
    let mut entries = Vec::new();
    for request in if requests.is_empty() { &defaults[..] } else { requests } {
        entries.extend(request.entries()?);
    }
    if entries.len() > MAX_PLAYERS || settings.games_per_seed(entries.len()) > MAX_GAMES_PER_SEED {
        return Err(SetupError::TooMany);
    }
    if settings.until_sure.is_some() && entries.len() != 2 {
        return Err(SetupError::NotAPair(entries.len()));
    }
    Entrant::make_names_unique(entries.iter_mut().map(|entry| &mut entry.name))?;
    Ok(Plan::new(settings, entries, seeds))
}

/// Puts the logins of `[LABEL=]URL`s into the plan of a saved run, which has kept none.
pub fn restore_logins(plan: &mut Plan, requests: &[String]) -> Result<(), SetupError> {
    let mut given = Vec::from_iter(requests.iter().map(|request| split_label(request)));
    // Snakes that differ only in their logins are told apart by their labels, or else by their order.
    given.sort_by_key(|(label, _)| label.is_none());
    for Entry { name, url, .. } in &mut plan.entries {
        let Some(url) = url.as_mut().filter(|url| login::split(url).0 == Some(login::MASK)) else {
            continue;
        };
        let fits = |(label, whole): &mut (Option<&str>, &str)| {
            label.is_none_or(|label| label == name) && login::masked(whole) == *url
        };
        let found = given.extract_if(.., fits).next();
        *url = found.ok_or_else(|| SetupError::NoLogin(url.clone()))?.1.to_owned();
    }
    given.first().map_or(Ok(()), |&(_, url)| Err(SetupError::OtherUrl(url.to_owned())))
}

impl Request {
    fn entries(&self) -> Result<Vec<Entry>, SetupError> {
        let entry = match self {
            Self::Builtin(request) => {
                return Ok(Builtin::parse(request)?
                    .iter()
                    .map(|(name, _)| Entry::named(name))
                    .collect());
            }
            Self::Url(request) => {
                let (label, url) = split_label(request);
                address(url)?;
                let name = label.map_or_else(|| login::split(url).1, str::to_owned);
                let mut entry = Entry::named(&name.replace(char::is_control, " "));
                entry.url = Some(url.to_owned());
                entry
            }
            Self::Bot(request) => {
                let (name, mut bot) = Entrant::parse_bot(request)?;
                bot.start_time = DEFAULT_START_TIME;
                let mut entry = Entry::named(&name);
                entry.bot = Some(bot);
                entry
            }
        };
        Ok(vec![entry])
    }
}

pub(crate) fn address(url: &str) -> Result<Address, SetupError> {
    Address::parse(url).map_err(|cause| SetupError::BadUrl { url: url.to_owned(), cause })
}

/// A snake that is ready to move.
pub(crate) enum Player {
    Builtin(Builtin),
    Remote(Box<Remote>),
}

impl Player {
    pub fn start(entry: &Entry, timeout: Duration, crew: Crew) -> Result<Self, SetupError> {
        if entry.bot.is_some() || entry.url.is_some() {
            return Remote::start(entry, timeout, crew)
                .map(|remote| Self::Remote(Box::new(remote)));
        }
        let request = entry.name.split('#').next().unwrap_or_default();
        Ok(Self::Builtin(Builtin::parse(request)?.swap_remove(0).1))
    }

    pub fn remote(&self) -> Option<&Remote> {
        match self {
            Self::Builtin(_) => None,
            Self::Remote(remote) => Some(remote),
        }
    }
}
