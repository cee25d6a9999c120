//! The library as a Rust program uses it.

mod callers;
mod checks;
mod panics;

use snakelab_bench::{Lab, Origin, Run, SavedRun, Seeds};
use snakelab_simulator::{Arena, Catalog, Settings};
use tempfile::TempDir;

fn arena(flags: &[(&str, &str)]) -> Arena {
    let mut settings = Settings::default();
    flags.iter().for_each(|(name, value)| settings.set(name, value).unwrap());
    Arena::seeded(settings).unwrap()
}

fn run_of(strategies: &[&str], arena: Arena, games: u64) -> Run {
    let entrants = Catalog::builtin().enter(strategies).unwrap();
    Run::new(arena, entrants, Seeds::first(games).unwrap()).unwrap()
}

/// A new lab in which `run` has been begun.
fn begin(run: &Run) -> (TempDir, Lab, SavedRun) {
    let folder = TempDir::new().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let saved = lab.begin(run.plan(), None, &Origin::here(run.plan())).unwrap();
    (folder, lab, saved)
}
