//! The two kinds of run, as far as plans and the store tell them apart.

use std::{collections::BTreeMap, error::Error};

use snakelab_simulator::{Arena, BoardFile, Settings};

/// What plans and the store need of a run's settings: an [`Arena`], or those of `snakelab versus`.
#[doc(hidden)]
pub trait PlanSettings: Clone {
    /// Whether snakes play against each other. The JSON of such settings alone has the key `game`.
    const IS_VERSUS: bool;

    fn games_per_seed(&self, entries: usize) -> u64;
    fn is_same_as(&self, other: &Self) -> bool;
    fn to_json(&self) -> serde_json::Result<String>;
    fn from_json(json: &str, file: Option<BoardFile>) -> Result<Self, Box<dyn Error>>;
    fn board_file(&self) -> Option<&BoardFile>;
}

impl PlanSettings for Arena {
    const IS_VERSUS: bool = false;

    fn games_per_seed(&self, entries: usize) -> u64 {
        entries as u64
    }

    fn is_same_as(&self, other: &Self) -> bool {
        Arena::is_same_as(self, other)
    }

    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&BTreeMap::from_iter(self.settings().flags()))
    }

    fn from_json(json: &str, file: Option<BoardFile>) -> Result<Self, Box<dyn Error>> {
        let mut settings = Settings::default();
        for (name, value) in serde_json::from_str::<BTreeMap<String, String>>(json)? {
            settings.set(&name, &value)?;
        }
        Ok(match file {
            Some(file) => Self::from_file(file, settings),
            None => Self::seeded(settings),
        }?)
    }

    fn board_file(&self) -> Option<&BoardFile> {
        self.file()
    }
}
