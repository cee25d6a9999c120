//! The library as a Rust program uses it.

mod callers;
mod checks;
mod panics;

use snakelab_bench::{Lab, PlayerSpec, Run, RunError, Seeds, Source, Threads};
use snakelab_simulator::{Arena, Catalog, Settings};
use snakelab_solo::{Plan, SavedRun, Solo};
use tempfile::TempDir;

fn arena(flags: &[(&str, &str)]) -> Arena {
    let mut settings = Settings::default();
    flags.iter().for_each(|(name, value)| settings.set(name, value).unwrap());
    Arena::seeded(settings).unwrap()
}

fn plan_of(strategies: &[&str], arena: Arena, games: u64) -> Plan {
    let entrants = Catalog::builtin().enter(strategies).unwrap();
    let players = entrants.iter().map(|it| PlayerSpec::new(it.name(), Source::Builtin));
    Plan::new(Solo { arena }, players.collect(), Seeds::first(games).unwrap()).unwrap()
}

fn start(plan: Plan, lab: Option<&Lab>) -> Result<Run<Solo>, RunError> {
    Run::start(plan, &Catalog::builtin().into(), lab, Threads::default())
}

/// A new lab in which a run has been begun.
fn begin(run: &Run<Solo>) -> (TempDir, Lab, SavedRun) {
    let folder = TempDir::new().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let saved = run.begin(&lab, &Default::default()).unwrap();
    (folder, lab, saved)
}
