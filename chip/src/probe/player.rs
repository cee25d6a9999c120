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
    One(Box<Mutex<Loaded>>),
    /// An emulator for each game that is played at once. These are the idle ones.
    Emulators(Mutex<Vec<Loaded>>),
}

/// A chip, and what was last flashed to it.
pub struct Loaded {
    target: Target,
    flash: Vec<u8>,
}

impl Chips {
    pub fn one(target: Target) -> Self {
        Self::One(Box::new(Mutex::new(Loaded::new(target))))
    }

    pub fn emulators() -> Self {
        Self::Emulators(Mutex::default())
    }

    fn kind(&self) -> profile::Target {
        match self {
            Self::One(chip) => lock(chip).target.kind(),
            Self::Emulators(_) => profile::Target::Emulator,
        }
    }

    /// Calls `work` with a chip that holds `image`.
    fn with<T>(
        &self,
        image: &Image,
        work: impl FnOnce(&mut Target) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        match self {
            Self::One(chip) => work(lock(chip).load(image)?),
            Self::Emulators(idle) => {
                let chip = lock(idle).pop();
                let mut chip = match chip {
                    Some(chip) => chip,
                    None => Loaded::new(Target::new_emulator()?),
                };
                let result = work(chip.load(image)?)?;
                lock(idle).push(chip);
                Ok(result)
            }
        }
    }
}

impl Loaded {
    fn new(target: Target) -> Self {
        Self { target, flash: Vec::new() }
    }

    fn load(&mut self, image: &Image) -> anyhow::Result<&mut Target> {
        if self.flash != image.flash {
            self.flash.clear();
            self.target.flash(&image.flash)?;
            self.flash.clone_from(&image.flash);
        }
        Ok(&mut self.target)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A strategy on the chip, with its version for the host.
pub struct FirmwarePlayer {
    image: Image,
    host: Entrant,
    chips: Arc<Chips>,
    /// The longest wait for a batch of moves.
    timeout: Duration,
}

impl FirmwarePlayer {
    /// A single chip is flashed at once, and each emulator by the thread that needs it.
    pub fn new(
        image: Image,
        host: Entrant,
        chips: &Arc<Chips>,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        image.check_mailbox_version()?;
        if let Chips::One(_) = **chips {
            chips.with(&image, |_| Ok(()))?;
        }
        Ok(Self { image, host, chips: Arc::clone(chips), timeout })
    }

    fn play_on(
        &self,
        target: &mut Target,
        board: &Board,
        script: Script,
        focus: Focus,
    ) -> anyhow::Result<ChipGame> {
        let emulator = target.emulator.clone();
        let mut link = Link::open(target, &self.image, self.timeout)?;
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
                let moment = moment(board, &script.record, index);
                let chip = decision.direction.letter();
                game.mismatches.push(Mismatch { moment, host: host.letter(), chip });
            }
        }
        game.samples = emulator.map(|it| Samples::of(it.chip().profiler())).unwrap_or_default();
        game.record = script.record;
        Ok(game)
    }
}

impl ChipPlayer for FirmwarePlayer {
    fn name(&self) -> &str {
        self.host.name()
    }

    fn image(&self) -> &Image {
        &self.image
    }

    fn target(&self) -> profile::Target {
        self.chips.kind()
    }

    fn play(&self, board: &Board, focus: Focus) -> anyhow::Result<ChipGame> {
        let script = Script::play(&self.host, board)?;
        self.chips.with(&self.image, |target| self.play_on(target, board, script, focus))
    }
}
