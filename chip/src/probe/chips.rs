//! The chips behind probes on which games are played.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use snakelab_solo::profile;

use super::target::Target;
use crate::image::Image;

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

    /// Says what kind of chips they are. A single one is flashed at once, and each emulator by the
    /// thread that needs it.
    pub fn prepare(&self, image: &Image) -> anyhow::Result<profile::Target> {
        match self {
            Self::One(_) => self.with(|chip| chip.flash(&image.flash).map(|()| chip.kind())),
            Self::Emulators(_) => Ok(profile::Target::Emulator),
        }
    }

    /// Calls `work` with a chip that nobody else uses meanwhile.
    pub fn with<T>(
        &self,
        work: impl FnOnce(&mut Target) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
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
