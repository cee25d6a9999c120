//! A snake that answers over HTTP for a whole run, through as many instances of its server as that takes.

mod instance;

use std::{
    sync::{
        Arc, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use snakelab_bench::{Data, PlayerSpec, RunError, Said, Source, Threads};
use snakelab_bots::{Leniency, ServerLogs};
use snakelab_common::{
    Seed,
    names::{excerpt, printable},
};

use crate::api::{Endpoint, read_move, read_version, runtime};
pub(crate) use instance::Instance;
use instance::{Ending, unreachable};

/// How long a server may take to answer `GET` after it has missed a move. It may still be at work
/// on the requests that it has answered late.
const RECOVERY_TIMEOUT: Duration = Duration::from_secs(15);
/// A shutdown or a job scheduler signals every process, and snakelab's turn may come this much later.
const SIGNAL_DELAY: Duration = Duration::from_millis(200);
/// The misses of each snake that are described.
pub(crate) const SHOWN_MISSES: usize = 3;

pub(crate) struct Remote {
    spec: PlayerSpec,
    timeout: Duration,
    threads: Threads,
    logs: ServerLogs,
    current: Mutex<Arc<Instance>>,
    shown_misses: AtomicUsize,
    has_exited: AtomicBool,
}

impl Remote {
    /// Starts the player's bot if it has one, and waits until the server answers. The inner error is
    /// what a bot has done, where its [`Leniency`] allows that.
    pub fn start(
        spec: &PlayerSpec,
        timeout: Duration,
        threads: Threads,
    ) -> Result<Result<Self, String>, RunError> {
        let (is_stopped, logs) = (|| threads.is_interrupted(), ServerLogs::default());
        let leniency = spec.bot().map_or(Leniency::None, |bot| bot.leniency);
        let instance =
            match spec.bot().map(|bot| Instance::start(&spec.name, bot, &logs, &is_stopped)) {
                Some(Err(failure)) if failure.is_allowed_by(leniency) && !is_stopped() => {
                    return Ok(Err(failure.complaint()));
                }
                Some(started) => started.map_err(|failure| failure.message(&spec.name)),
                None => Instance::reach(&spec.name, url(spec), timeout, &is_stopped),
            };
        if is_stopped() {
            return Err(RunError::Interrupted);
        }
        let is_quiet = leniency == Leniency::Any;
        Ok(Ok(Self {
            spec: spec.clone(),
            timeout,
            threads,
            logs,
            current: Mutex::new(Arc::new(instance.map_err(RunError::refused)?)),
            shown_misses: if is_quiet { SHOWN_MISSES } else { 0 }.into(),
            has_exited: is_quiet.into(),
        }))
    }

    /// Sends what a bot writes from now on to the log of this seed, if logs are kept.
    pub fn begin_seed(&self, seed: Seed) -> Result<(), RunError> {
        let begun = self.spec.bot().map_or(Ok(()), |bot| self.logs.begin_seed(bot, seed));
        begun.map_err(|cause| RunError::Unplayed {
            name: self.spec.name.clone(),
            seed,
            cause: cause.into(),
        })
    }

    pub fn instance(&self) -> Arc<Instance> {
        Arc::clone(&lock(&self.current))
    }

    /// Call this after a game in which a request to `used` has failed. If that is a bot that no longer
    /// answers, it is started again, and the first caller is told so along with its ending.
    pub fn recover(
        &self,
        used: &Instance,
        seed: Seed,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<(Ending, bool)>, RunError> {
        let mut current = lock(&self.current);
        if let Some(ending) = used.ending.get() {
            return Ok(Some((ending.clone(), false)));
        }
        let Err(cause) = used.greet(self.timeout.max(RECOVERY_TIMEOUT), is_stopped) else {
            return Ok(None);
        };
        thread::sleep(SIGNAL_DELAY);
        if is_stopped() {
            return Err(RunError::Interrupted);
        }
        let lost = |cause| RunError::ServerLost { seed, cause };
        let (Some(bot), Some(mut process)) = (self.spec.bot(), used.process()) else {
            return Err(lost(unreachable(&self.spec.name, url(&self.spec), &cause)));
        };
        let exit = process.exit();
        let ending = Ending {
            was_killed: exit.as_ref().is_some_and(|exit| exit.was_killed),
            how: exit.map_or("stopped answering".into(), |exit| exit.how),
            quoted_output: process.quoted_output(),
        };
        process.stop(Duration::ZERO);
        let name = &self.spec.name;
        let next = Instance::start(name, bot, &self.logs, is_stopped);
        *current = Arc::new(next.map_err(|failure| lost(failure.message(name)))?);
        Ok(Some((used.ending.get_or_init(|| ending).clone(), true)))
    }

    /// Sends one request as a whole game, and gives the move with what a bot has printed for it.
    pub fn ask_once(&self, body: &[u8], timeout: Duration) -> Result<Said, RunError> {
        let (instance, runtime) = (self.instance(), runtime()?);
        let mut connection = instance.connection();
        let is_stopped = || self.threads.is_interrupted();
        let mut post = |endpoint| {
            let reply = runtime.block_on(connection.ask(
                endpoint,
                Some(body.to_vec()),
                timeout,
                is_stopped,
            ));
            (reply.answer, instance.process().map(|mut it| it.take_output()).unwrap_or_default())
        };
        drop(post(Endpoint::Start));
        let (answer, printed) = post(Endpoint::Move);
        let has_ended = post(Endpoint::End).0.is_ok();
        drop((connection, runtime));
        let mut said = Said::default();
        match answer.and_then(|answer| read_move(&answer)) {
            Ok((played, shout)) => {
                said.played = Some(played);
                said.remarks.extend(shout.map(|it| format!("It shouted \"{}\"", printable(&it))));
            }
            Err(fault) => said.remarks.push(format!("{}: {}", fault.miss, fault.details)),
        }
        said.remarks.extend((!printed.is_empty()).then(|| format!("It printed:{printed}")));
        if !has_ended {
            self.recover(&instance, 0, &is_stopped).map_err(|error| match error {
                RunError::ServerLost { cause, .. } => RunError::refused(cause),
                other => other,
            })?;
        }
        Ok(said)
    }

    /// The version that a snake at a URL had at the start.
    pub fn announced(&self) -> Option<String> {
        self.spec.bot().is_none().then(|| self.instance().version.clone())
    }

    /// Call this after each game. It asks a snake at a URL whether it still has its version, if it has one.
    pub fn check_version(&self, seed: Seed, is_stopped: &dyn Fn() -> bool) -> Result<(), RunError> {
        let Some(first) = self.announced().filter(|it| !it.is_empty()) else { return Ok(()) };
        let answer = self.instance().greet(self.timeout, is_stopped).ok();
        let Some(now) = answer.map(|it| read_version(&it.0)).filter(|now| *now != first) else {
            return Ok(());
        };
        let [name, first, now] = [&self.spec.name, &first, &now].map(|it| excerpt(it));
        let cause = format!(
            "snake `{name}` has changed its version from `{first}` to `{now}`, and a run holds only one. \
             With --bot the lab keeps the version that it has begun with"
        );
        Err(RunError::ServerLost { seed, cause })
    }

    /// The figures that a bot has written in a game. Games that are played at once cannot be told apart.
    pub fn take_data(&self, used: &Instance, was_alone: bool) -> Data {
        static WARNING: Once = Once::new();
        let data = used.process().map(|mut process| process.take_data()).unwrap_or_default();
        if was_alone || data.is_empty() {
            return data;
        }
        WARNING.call_once(|| log::warn!("a Battlesnake's [DATA] is kept only with --threads 1"));
        Data::new()
    }

    /// Counts an exit, and says whether it is the first.
    pub fn is_first_exit(&self) -> bool {
        !self.has_exited.swap(true, Ordering::Relaxed)
    }

    /// Whether further misses would still be described.
    pub fn shows_misses(&self) -> bool {
        self.shown_misses.load(Ordering::Relaxed) < SHOWN_MISSES
    }

    /// Logs the description of a miss, if it is among the snake's first.
    pub fn show_miss(&self, description: &str) {
        if self.shown_misses.fetch_add(1, Ordering::Relaxed) < SHOWN_MISSES {
            log::warn!("`{}` missed its move on {description}", excerpt(&self.spec.name));
        }
    }

    /// Gives a bot its time to exit.
    pub fn stop(&self) {
        let instance = self.instance();
        let (Some(bot), Some(mut process)) = (self.spec.bot(), instance.process()) else { return };
        let limit = bot.exit_time.min(self.threads.exit_time_limit());
        if process.stop(limit) && !limit.is_zero() {
            let name = excerpt(&self.spec.name);
            log::warn!(
                "bot `{name}` did not exit within {limit:?} of SIGTERM, and was killed; see --exit-time"
            );
        }
    }
}

fn url(spec: &PlayerSpec) -> &str {
    if let Source::Url(url) = &spec.source { url } else { "" }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
