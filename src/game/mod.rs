//! The two kinds of game as the commands need them. A command is written once, over [`Game`].

mod logs;
mod matches;
mod solo;

use clap::Args;
use snakelab_bench::{Contest, Lab, Plan, SavedRun, Seed, tune::Tunable};
use snakelab_cli::{options::BoardOptions, program};
use snakelab_reports::Reported;
use snakelab_simulator::{Catalog, names::printable};

pub use logs::{LogOptions, json_values};
pub use matches::{MatchOptions, mode};
pub use solo::regret_table;

/// Calls a function that is generic over [`Game`], for the game whose `KIND` is given.
macro_rules! for_kind {
    ($kind:expr, $function:ident $arguments:tt) => {
        if $kind == <snakelab_versus::Settings as snakelab_bench::Contest>::KIND {
            $function::<snakelab_versus::Settings> $arguments
        } else {
            $function::<snakelab_solo::Solo> $arguments
        }
    };
}
pub(crate) use for_kind;

/// The flags that choose a game and its settings.
#[derive(Args, Default, PartialEq)]
pub struct GameOptions {
    #[command(flatten)]
    pub boards: BoardOptions,
    #[command(flatten)]
    pub matches: MatchOptions,
}

impl GameOptions {
    /// The settings that they ask for. Where none is given, those of a saved run are taken.
    pub fn settings<G: Game>(&self, saved: Option<&G>) -> anyhow::Result<G> {
        saved
            .filter(|_| *self == Self::default())
            .map_or_else(|| G::from_flags(self), |it| Ok(it.clone()))
    }
}

pub trait Game: Tunable + Reported {
    fn roster(catalog: &Catalog) -> Self::Roster;

    /// Refuses flags that are for the other game.
    fn from_flags(flags: &GameOptions) -> anyhow::Result<Self>;

    /// Takes out what differs between equal runs.
    fn remove_timings(_summary: &mut Self::Summary) {}

    /// A line that ends the table of a run, such as a strategy that would suit its boards.
    fn advice(_plan: &Plan<Self>, _roster: &Self::Roster) -> Option<String> {
        None
    }

    /// What else the lab knows of the two saved players that a plan compares, such as their cycles on the chip.
    fn costs(_lab: &Lab, _plan: &Plan<Self>) -> anyhow::Result<String> {
        Ok(String::new())
    }

    /// The lines that say where a run's new player can be improved.
    fn hints(_lab: &Lab, _run: &SavedRun<Self>, _has_details: bool) -> anyhow::Result<String> {
        Ok(String::new())
    }

    /// The score of each of these players against the lab's best.
    fn relative_scores(
        _lab: &Lab,
        players: &[(&SavedRun<Self>, usize)],
    ) -> anyhow::Result<Vec<Option<f64>>> {
        Ok(vec![None; players.len()])
    }
}

/// The command line that explains a player's saved games on one seed.
pub fn explain_command<C: Contest>(lab: &Lab, run: &SavedRun<C>, name: &str, seed: Seed) -> String {
    game_command("explain", lab, run, name, seed)
}

/// The same for any command that takes a saved player and a seed.
pub fn game_command<C: Contest>(
    command: &str,
    lab: &Lab,
    run: &SavedRun<C>,
    name: &str,
    seed: Seed,
) -> String {
    let player = format!("{}/{name}", run.reference());
    let player = if player.starts_with('-') { format!("{}/{name}", run.id) } else { player };
    printable(&format!(
        "{} {command} {} --seed {seed}{}",
        program(),
        quoted(&player),
        Lab::flag_for(lab.folder())
    ))
}

/// A text as one word of a shell.
pub fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}
