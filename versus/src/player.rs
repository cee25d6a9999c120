//! Who plays: from what users ask for, to the entries of a plan, to snakes that are ready to move.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    thread,
    time::{Duration, Instant},
};

use snakelab_bench::{Crew, Entry, Seeds, internal::PlanSettings};
use snakelab_simulator::{
    Bot, BotServer, Entrant, EntrantError,
    names::{excerpt, printable},
};

use crate::{
    Builtin, Plan, Settings,
    api::{Address, Client},
};

/// The time that a bot gets to begin answering, unless its entry is given another.
const DEFAULT_START_TIME: Duration = Duration::from_secs(30);
const MAX_PLAYERS: usize = 64;
const MAX_GAMES_PER_SEED: u64 = 10_000;
/// How long a running server may take to answer its first request.
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);
/// How often the lab tries a bot that is starting, and when it says that it is still waiting.
const RETRY_INTERVAL: Duration = Duration::from_millis(20);
const WARN_AFTER: Duration = Duration::from_secs(5);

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
    #[error("`{}` is not a snake's URL: {cause}", excerpt(url))]
    BadUrl { url: String, cause: &'static str },
    #[error("cannot reach snake `{}` at {}: {cause}", excerpt(name), printable(url))]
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
                let is_label =
                    |label: &str| !label.trim().is_empty() && !label.contains(['/', '?']);
                let labelled = request.split_once('=').filter(|(label, _)| is_label(label));
                let (name, url) = labelled.unwrap_or((request, request));
                address(url)?;
                let mut entry = Entry::named(&name.trim().replace(char::is_control, " "));
                entry.url = Some(url.trim().to_owned());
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

fn address(url: &str) -> Result<Address, SetupError> {
    Address::parse(url).map_err(|cause| SetupError::BadUrl { url: url.to_owned(), cause })
}

/// A snake that is ready to move.
pub(crate) enum Player {
    Builtin(Builtin),
    Remote(Box<Client>),
}

impl Player {
    /// The player of an entry, and its process if it is a bot.
    pub fn start(
        entry: &Entry,
        timeout: Duration,
        crew: Crew,
    ) -> Result<(Self, Option<BotServer>), SetupError> {
        let name = entry.name.clone();
        if let Some(bot) = &entry.bot {
            return match start_bot(&name, bot, timeout, crew) {
                _ if crew.is_interrupted() => Err(SetupError::Interrupted),
                Ok((client, server)) => Ok((Self::Remote(Box::new(client)), Some(server))),
                Err(cause) => Err(SetupError::Bot { name, cause }),
            };
        }
        let Some(url) = &entry.url else {
            let request = name.split('#').next().unwrap_or_default();
            return Ok((Self::Builtin(Builtin::parse(request)?.swap_remove(0).1), None));
        };
        let unreachable =
            |cause| SetupError::Unreachable { name: name.clone(), url: url.clone(), cause };
        let mut client =
            Client::new(address(url)?, timeout).map_err(|it| unreachable(it.to_string()))?;
        client.greet(timeout.max(GREETING_TIMEOUT)).map_err(|it| unreachable(describe(it)))?;
        Ok((Self::Remote(Box::new(client)), None))
    }

    pub fn client(&self) -> Option<&Client> {
        match self {
            Self::Builtin(_) => None,
            Self::Remote(client) => Some(client),
        }
    }
}

/// Starts a bot on a free port, and waits until it answers. The error is a phrase about the bot.
fn start_bot(
    name: &str,
    bot: &Bot,
    timeout: Duration,
    crew: Crew,
) -> Result<(Client, BotServer), String> {
    let start = || {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let address = Address::parse(&socket.to_string()).map_err(io::Error::other)?;
        io::Result::Ok((
            socket,
            Client::new(address, timeout)?,
            BotServer::start(bot, socket.port())?,
        ))
    };
    let (socket, mut client, mut server) =
        start().map_err(|cause| format!("cannot be started: {cause}"))?;
    let began = Instant::now();
    let mut has_warned = false;
    while let Err(error) = client.greet(GREETING_TIMEOUT.min(bot.start_time)) {
        if let Some(report) = server.exit_report() {
            return Err(format!("never answered, and {report}"));
        }
        if began.elapsed() >= bot.start_time || crew.is_interrupted() {
            return Err(format!(
                "did not answer at {socket} within {:?}: {}. It must listen on the port in $PORT; --start-time gives it longer{}",
                bot.start_time,
                describe(error),
                server.quoted_output()
            ));
        }
        if began.elapsed() >= WARN_AFTER && !std::mem::replace(&mut has_warned, true) {
            log::warn!("still waiting for bot `{}` to listen on the port in $PORT", excerpt(name));
        }
        thread::sleep(RETRY_INTERVAL);
    }
    Ok((client, server))
}

fn describe(error: ureq::Error) -> String {
    match error {
        ureq::Error::Io(cause) => cause.to_string(),
        ureq::Error::StatusCode(status) => format!("its answer to GET has the status {status}"),
        ureq::Error::Timeout(_) => "it gives no answer to GET".to_owned(),
        other => printable(&other.to_string()),
    }
}
