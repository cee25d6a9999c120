//! A thread of its own drives snakelab, while the thread that called plays the Python players' games
//! and watches for Ctrl-C.

use std::{
    num::NonZeroUsize,
    panic,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use snakelab_bench::Threads;
use snakelab_simulator::{Detail, Entrant, PlayError, Seed};

use crate::{messages::exception, policy::Timed};

/// How often the calling thread lets Python handle signals while it waits.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A game that snakelab wants from the Python player that `who` stands for.
pub struct Order<W> {
    pub who: W,
    pub seed: Seed,
    pub detail: Detail,
}

/// What snakelab's threads ask of the calling thread.
enum Message<W> {
    Play(Order<W>, Sender<Timed>),
    /// snakelab has no more use for games.
    End,
}

/// What makes entrants whose games the calling thread plays.
pub struct Entrants<W>(Sender<Message<W>>);

impl<W: Clone + Send + Sync + 'static> Entrants<W> {
    pub fn of(&self, name: &str, who: W) -> Entrant {
        let messages = self.0.clone();
        Entrant::custom_timed(name, move |board, detail, _| {
            let (reply, game) = mpsc::channel();
            let order = Order { who: who.clone(), seed: board.seed, detail };
            let _ = messages.send(Message::Play(order, reply));
            game.recv().map_err(|_| PlayError::Custom("a Python player has failed".into()))
        })
    }
}

/// The calling thread's side of one call.
pub struct Driver<W> {
    end: Sender<Message<W>>,
    inbox: Receiver<Message<W>>,
    interrupt: &'static AtomicBool,
}

impl<W: Send> Driver<W> {
    pub fn new() -> (Self, Entrants<W>) {
        let (end, inbox) = mpsc::channel();
        // The games that are under way may outlive this call, and so must their flag.
        let interrupt = Box::leak(Box::new(AtomicBool::new(false)));
        (Self { end: end.clone(), inbox, interrupt }, Entrants(end))
    }

    /// Other threads of the interpreter may have child processes, so no strays are killed.
    pub fn threads(&self, count: Option<NonZeroUsize>) -> Threads {
        Threads { count, interrupt: Some(self.interrupt), kills_strays: false }
    }

    /// Does `work` on another thread, and meanwhile plays the games that it orders. `play` is told
    /// how to see that its game is called off, and then gives none.
    pub fn drive<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce() -> anyhow::Result<T> + Send,
        play: impl FnMut(Order<W>, &dyn Fn() -> bool) -> PyResult<Option<Timed>>,
    ) -> PyResult<T> {
        let end = self.end.clone();
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let result = work();
                let _ = end.send(Message::End);
                result
            })?;
            let served = self.serve(py, play, &|| worker.is_finished());
            let result = py.detach(|| worker.join()).unwrap_or_else(|it| panic::resume_unwind(it));
            served.and_then(|()| result.map_err(exception))
        })
    }

    /// If a player fails, dropping the inbox fails the run with it.
    fn serve(
        mut self,
        py: Python<'_>,
        mut play: impl FnMut(Order<W>, &dyn Fn() -> bool) -> PyResult<Option<Timed>>,
        is_called_off: &dyn Fn() -> bool,
    ) -> PyResult<()> {
        loop {
            py.check_signals().inspect_err(|_| self.interrupt.store(true, Ordering::Relaxed))?;
            // A receiver can be lent to code that runs without the interpreter only by `&mut`.
            let inbox = &mut self.inbox;
            match py.detach(move || inbox.recv_timeout(POLL_INTERVAL)) {
                Ok(Message::Play(order, reply)) => {
                    if let Some(game) = play(order, is_called_off)? {
                        let _ = reply.send(game);
                    }
                }
                Err(RecvTimeoutError::Timeout) if !is_called_off() => {}
                _ => return Ok(()),
            }
        }
    }
}
