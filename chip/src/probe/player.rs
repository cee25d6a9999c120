//! Plays a strategy's firmware through a probe, and checks each move against the host's.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use snakelab_simulator::{Board, Entrant};
use snakelab_solo::profile::{self, Mismatch};

use super::{link::Link, script::Script, target::Target};
use crate::{
    games::{ChipGame, ChipPlayer, Focus, TimedMove, moment},
    hotspots::Samples,
    image::Image,
};

/// The chips on which games are played.
pub enum Chips {
    /// One chip, on which games take turns.
    One(Box<Mutex<Target>>),
    /// An emulator for each game that is played at once. These are the idle ones.
    Emulators(Mutex<Vec<Target>>),
}

impl Chips {
    pub fn one(target: Target) -> Arc<Self> {
        Arc::new(Self::One(Box::new(Mutex::new(target))))
    }

    pub fn emulators() -> Arc<Self> {
        Arc::new(Self::Emulators(Mutex::default()))
    }

    /// A strategy on these chips, with its version for the host. `timeout` is the longest wait for a
    /// batch of moves. A single chip is flashed at once, and each emulator by the thread that needs it.
    pub fn player(
        self: Arc<Self>,
        image: Image,
        host: Entrant,
        timeout: Duration,
    ) -> anyhow::Result<ChipPlayer> {
        image.check_mailbox_version()?;
        let target = match &*self {
            Self::One(_) => self.with(|chip| chip.flash(&image.flash).map(|()| chip.kind()))?,
            Self::Emulators(_) => profile::Target::Emulator,
        };
        let (name, image) = (host.name().to_owned(), Arc::new(image));
        let firmware = Arc::clone(&image);
        let play = move |board: &Board, focus| {
            let script = Script::play(&host, board)?;
            self.with(|chip| play_on(chip, &firmware, script, focus, timeout))
        };
        Ok(ChipPlayer { name, image, target, play: Arc::new(play) })
    }

    /// Calls `work` with a chip that nobody else uses meanwhile.
    fn with<T>(&self, work: impl FnOnce(&mut Target) -> anyhow::Result<T>) -> anyhow::Result<T> {
        match self {
            Self::One(chip) => work(&mut lock(chip)),
            Self::Emulators(idle) => {
                let chip = lock(idle).pop();
                let mut chip = chip.map_or_else(Target::new_emulator, Ok)?;
                let result = work(&mut chip)?;
                lock(idle).push(chip);
                Ok(result)
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn play_on(
    target: &mut Target,
    image: &Image,
    script: Script,
    focus: Focus,
    timeout: Duration,
) -> anyhow::Result<ChipGame> {
    target.flash(&image.flash)?;
    let emulator = target.emulator.clone();
    let mut link = Link::open(target, image, timeout)?;
    // The requests for the moves are the last of the script.
    let first_move = script.requests.len() - script.moves.len();
    let (before, profiled) = match focus {
        Focus::AllMoves => script.requests.split_at(0),
        Focus::Move(index) => {
            let place = first_move + index as usize;
            script.requests[..=place].split_at(place)
        }
    };
    let mut decisions = link.ask(before)?;
    emulator.iter().for_each(|emulator| emulator.chip().profiler().clear());
    decisions.extend(link.ask(profiled)?);

    let mut game = ChipGame { stack_bytes: link.stack_bytes()?, ..ChipGame::default() };
    for ((index, decision), host) in (0..).zip(decisions).zip(&script.moves) {
        game.moves.push(TimedMove { index, cycles: decision.cycles });
        if decision.direction != *host {
            let moment = moment(&script.record, index);
            let chip = decision.direction.letter();
            game.mismatches.push(Mismatch { moment, host: host.letter(), chip });
        }
    }
    game.samples = emulator.map(|it| Samples::of(it.chip().profiler())).unwrap_or_default();
    game.record = script.record;
    Ok(game)
}
