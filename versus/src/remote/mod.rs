//! A snake that answers over HTTP for a whole run, through as many instances of its server as that takes.

mod instance;

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use snakelab_bench::{Crew, Entry, RunError};
use snakelab_simulator::{Seed, names::excerpt};

use crate::SetupError;
pub(crate) use instance::Instance;
use instance::{Ending, unreachable};

/// How long a server may take to answer `GET` after it has missed a move. It may still be at work
/// on the requests that it has answered late.
const RECOVERY_TIMEOUT: Duration = Duration::from_secs(15);
/// A shutdown or a job scheduler signals every process, and the lab's turn may come this much later.
const SIGNAL_DELAY: Duration = Duration::from_millis(200);
/// The misses of each snake that are described.
pub(crate) const SHOWN_MISSES: usize = 3;

pub(crate) struct Remote {
    entry: Entry,
    timeout: Duration,
    crew: Crew,
    /// The bot's files once it had first started.
    files: Vec<(PathBuf, u64)>,
    current: Mutex<Arc<Instance>>,
    shown_misses: AtomicUsize,
    has_exited: AtomicBool,
}

impl Remote {
    /// Starts the entry's bot if it has one, and waits until the server answers.
    pub fn start(entry: &Entry, timeout: Duration, crew: Crew) -> Result<Self, SetupError> {
        let is_stopped = || crew.is_interrupted();
        let instance = match &entry.bot {
            Some(bot) => Instance::start(&entry.name, bot, &is_stopped),
            None => Instance::reach(entry, timeout, &is_stopped),
        };
        if is_stopped() {
            return Err(SetupError::Interrupted);
        }
        // A command may build the files that it then runs.
        let files = entry.file_versions();
        let current = Mutex::new(Arc::new(instance?));
        Ok(Self {
            entry: entry.clone(),
            timeout,
            crew,
            files,
            current,
            shown_misses: 0.into(),
            has_exited: false.into(),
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
        let lost = |error: SetupError| RunError::ServerLost { seed, cause: error.to_string() };
        let (Some(bot), Some(mut process)) = (&self.entry.bot, used.process()) else {
            return Err(lost(unreachable(&self.entry, cause)));
        };
        let exit = process.exit();
        let ending = Ending {
            was_killed: exit.as_ref().is_some_and(|exit| exit.was_killed),
            how: exit.map_or("stopped answering".into(), |exit| exit.how),
            quoted_output: process.quoted_output(),
        };
        process.stop(Duration::ZERO);
        let name = &self.entry.name;
        let now = self.entry.file_versions();
        let has_changed = |file: &&(PathBuf, u64)| bot.is_code(&file.0) && !now.contains(file);
        if let Some((file, _)) = self.files.iter().find(has_changed) {
            return Err(RunError::BotChanged { name: name.clone(), file: file.clone() });
        }
        *current = Arc::new(Instance::start(name, bot, is_stopped).map_err(lost)?);
        Ok(Some((used.ending.get_or_init(|| ending).clone(), true)))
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
            log::warn!("`{}` missed its move on {description}", excerpt(&self.entry.name));
        }
    }

    /// Gives a bot its time to exit.
    pub fn stop(&self) {
        let instance = self.instance();
        let (Some(bot), Some(mut process)) = (&self.entry.bot, instance.process()) else { return };
        let limit = bot.exit_time.min(self.crew.exit_time_limit());
        if process.stop(limit) && !limit.is_zero() {
            let name = excerpt(&self.entry.name);
            log::warn!(
                "bot `{name}` did not exit within {limit:?} of SIGTERM, and was killed; see --exit-time"
            );
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
