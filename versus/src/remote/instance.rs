//! Starting a snake's server or finding it, and seeing whether it answers.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener},
    sync::{Mutex, MutexGuard, OnceLock},
    thread,
    time::{Duration, Instant},
};

use snakelab_bots::{Bot, BotServer, Leniency, ServerLogs};
use snakelab_common::{
    login,
    names::{excerpt, printable},
};

use super::lock;
use crate::api::{
    Address, Answer, Connection, Customizations, Endpoint, read_customizations, read_version,
    runtime,
};

/// How long a server may take to answer its first request.
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);
/// How often snakelab tries a bot that is starting, and when it says that it is still waiting.
const RETRY_INTERVAL: Duration = Duration::from_millis(20);
const WARN_AFTER: Duration = Duration::from_secs(5);

/// A server from its start to its end. A bot that has ended is followed by another instance.
pub(crate) struct Instance {
    address: Address,
    process: Option<(u32, Mutex<BotServer>)>,
    pub customizations: Customizations,
    /// What it has announced, which may be nothing.
    pub version: String,
    pub(super) ending: OnceLock<Ending>,
}

/// How a bot's process has ended in mid-run.
#[derive(Clone)]
pub(crate) struct Ending {
    /// A phrase such as `exited (exit status: 1)`.
    pub how: String,
    pub quoted_output: String,
    pub was_killed: bool,
}

/// Why a bot's server has not begun to answer, as the rest of a sentence that starts with its name.
pub(super) enum NoStart {
    System(String),
    Exit(String),
    Silence(String),
}

impl NoStart {
    pub fn is_allowed_by(&self, leniency: Leniency) -> bool {
        matches!(
            (self, leniency),
            (Self::Exit(_), Leniency::Exit) | (Self::Exit(_) | Self::Silence(_), Leniency::Any)
        )
    }

    pub fn complaint(self) -> String {
        let (Self::System(complaint) | Self::Exit(complaint) | Self::Silence(complaint)) = self;
        complaint
    }

    pub fn message(self, name: &str) -> String {
        format!("bot `{}` {}", excerpt(name), self.complaint())
    }
}

impl Instance {
    /// The running server at a URL.
    pub(super) fn reach(
        name: &str,
        url: &str,
        limit: Duration,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Self, String> {
        let address = Address::parse(url).map_err(|cause| {
            format!("`{}` is not a snake's URL: {cause}", excerpt(&login::redacted(url)))
        })?;
        let cure = "start its server, or have snakelab start it with --bot";
        let failure = |cause: String| format!("{}; {cure}", unreachable(name, url, &cause));
        let mut instance =
            Self::new(address.resolved().map_err(|it| failure(it.to_string()))?, None);
        instance.meet(limit.max(GREETING_TIMEOUT), is_stopped).map_err(failure)?;
        Ok(instance)
    }

    /// Starts a bot on a free port, and waits until it answers.
    pub(super) fn start(
        name: &str,
        bot: &Bot,
        logs: &ServerLogs,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Self, NoStart> {
        let started =
            free_port().and_then(|port| Ok((port, BotServer::start(bot, port, logs.clone())?)));
        let (port, server) =
            started.map_err(|cause| NoStart::System(format!("cannot be started: {cause}")))?;
        let mut instance = Self::new(Address::local(port), Some(server));
        let began = Instant::now();
        let mut has_warned = false;
        while let Err(cause) = instance.meet(GREETING_TIMEOUT.min(bot.start_time), is_stopped) {
            if let Some(exit) = instance.process().and_then(|mut process| process.exit()) {
                let output = instance.quoted_output();
                return Err(NoStart::Exit(format!("never answered, and {}{output}", exit.how)));
            }
            if began.elapsed() >= bot.start_time || is_stopped() {
                return Err(NoStart::Silence(format!(
                    "did not answer on port {port} within {:?}: {cause}. It must listen on the port in $PORT; --start-time gives it longer{}",
                    bot.start_time,
                    instance.quoted_output()
                )));
            }
            if began.elapsed() >= WARN_AFTER && !std::mem::replace(&mut has_warned, true) {
                log::warn!(
                    "still waiting for bot `{}` to listen on the port in $PORT",
                    excerpt(name)
                );
            }
            thread::sleep(RETRY_INTERVAL);
        }
        Ok(instance)
    }

    fn new(address: Address, server: Option<BotServer>) -> Self {
        let process = server.map(|server| (server.id(), Mutex::new(server)));
        Self {
            address,
            process,
            customizations: Customizations::default(),
            version: String::new(),
            ending: OnceLock::new(),
        }
    }

    pub fn connection(&self) -> Connection<'_> {
        Connection::new(&self.address, self.process.as_ref().map(|&(id, _)| id))
    }

    /// The end of a bot's output, for the end of a message.
    pub fn quoted_output(&self) -> String {
        self.process().map(|process| process.quoted_output()).unwrap_or_default()
    }

    pub(super) fn process(&self) -> Option<MutexGuard<'_, BotServer>> {
        self.process.as_ref().map(|(_, process)| lock(process))
    }

    /// Learns the snake's looks and version, and which of its host's sockets to try first.
    fn meet(&mut self, limit: Duration, is_stopped: &dyn Fn() -> bool) -> Result<(), String> {
        let (answer, socket) = self.greet(limit, is_stopped)?;
        (self.customizations, self.version) = (read_customizations(&answer), read_version(&answer));
        self.address.sockets.sort_by_key(|&it| Some(it) != socket);
        Ok(())
    }

    /// Sends `GET`, which shows whether the snake is there.
    pub(super) fn greet(
        &self,
        limit: Duration,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<(Answer, Option<SocketAddr>), String> {
        let mut connection = self.connection();
        let runtime = runtime().map_err(|error| error.to_string())?;
        match runtime.block_on(connection.ask(Endpoint::Index, None, limit, is_stopped)).answer {
            Ok(answer) => Ok((answer, connection.socket)),
            Err(fault) => Err(fault.details),
        }
    }
}

pub(super) fn unreachable(name: &str, url: &str, cause: &str) -> String {
    let (name, url) = (excerpt(&login::redacted(name)), printable(&login::redacted(url)));
    format!("cannot reach snake `{name}` at {url}: {cause}")
}

/// A port that is free on both loopback addresses, since a bot is looked for on both.
fn free_port() -> io::Result<u16> {
    loop {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        let other = TcpListener::bind((Ipv6Addr::LOCALHOST, port));
        if !other.is_err_and(|error| error.kind() == ErrorKind::AddrInUse) {
            return Ok(port);
        }
    }
}
