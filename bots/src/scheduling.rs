//! How long a bot has waited for a processor, and whether it is at work. Linux tells that in `/proc`, and other systems do not.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
    thread,
    time::Duration,
};

/// A thread's time on a processor, and its time in the queue for one.
#[derive(Clone, Copy, Default)]
struct Times {
    running: Duration,
    queued: Duration,
}

/// A thread's first and latest [`Times`].
#[derive(Clone, Copy)]
struct Samples([Times; 2]);

/// The times of a bot's threads, and of the thread that waits for it, since the first sample.
pub(super) struct Scheduling {
    process: Option<u32>,
    waiter: Option<Samples>,
    threads: BTreeMap<u32, Samples>,
}

impl Scheduling {
    pub fn new(process: Option<u32>) -> Self {
        Self { process, waiter: None, threads: BTreeMap::new() }
    }

    /// Takes a sample, and gives the part of `waited` that is due to a lack of processors. Of the
    /// waiting thread's own time in the queue, at most `own_limit` counts.
    pub fn excused(&mut self, waited: Duration, own_limit: Duration) -> Duration {
        static CORES: LazyLock<u32> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, |it| it.get() as u32));
        let is_first = self.waiter.is_none();
        let Some(own) = Times::read(Path::new("/proc/thread-self")) else { return Duration::ZERO };
        let waiter = self.waiter.get_or_insert(Samples([own; 2]));
        waiter.0[1] = own;
        for (thread, folder) in self.process.into_iter().flat_map(threads_of) {
            let Some(times) = Times::read(&folder) else { continue };
            let first = if is_first { times } else { Times::default() };
            self.threads.entry(thread).or_insert(Samples([first; 2])).0[1] = times;
        }
        let threads = self.threads.values().map(Samples::change);
        let queued =
            waiter.change().queued.min(own_limit) + threads.clone().map(|it| it.queued).sum();
        // A bot's threads can wait for each other, so it pays at least what an idle machine would take.
        let running = threads.map(|it| it.running);
        let least =
            running.clone().max().unwrap_or_default().max(running.sum::<Duration>() / *CORES);
        queued.min(waited.saturating_sub(least))
    }
}

impl Times {
    fn read(thread: &Path) -> Option<Self> {
        let text = fs::read_to_string(thread.join("schedstat")).ok()?;
        let mut times = text.split(' ').map(|field| field.parse().ok().map(Duration::from_nanos));
        Some(Self { running: times.next()??, queued: times.next()?? })
    }
}

impl Samples {
    fn change(&self) -> Times {
        let [first, latest] = self.0;
        Times {
            running: latest.running.saturating_sub(first.running),
            queued: latest.queued.saturating_sub(first.queued),
        }
    }
}

/// Whether a thread of a process or of its descendants runs, or waits for a processor or a disk.
pub(super) fn is_busy(process: u32) -> bool {
    threads_of(process).iter().any(|(_, thread)| {
        let stat = fs::read_to_string(thread.join("stat")).unwrap_or_default();
        stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with(['R', 'D']))
    })
}

/// The id and the folder of each thread of a process and of its descendants.
fn threads_of(process: u32) -> Vec<(u32, PathBuf)> {
    let (mut threads, mut processes) = (Vec::new(), vec![process]);
    while let Some(process) = processes.pop() {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            let id = thread.file_name().to_string_lossy().parse().ok();
            threads.extend(id.zip(Some(thread.path())));
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            processes.extend(children.split(' ').filter_map(|child| child.parse::<u32>().ok()));
        }
    }
    threads
}
