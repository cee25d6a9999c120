//! `snakelab explain`

mod matches;
mod solo;

use std::slice;

use clap::Args;
use snakelab_bench::{Contest, Lab, request::Selection};
use snakelab_cli::{
    exit::usage,
    options::{LabOptions, ThreadOptions},
    saved::warn_if_unfinished,
};
use snakelab_simulator::{Seed, numbers::within};
use snakelab_versus::Settings;

use super::play::Format;
use crate::game::LogOptions;

#[derive(Args)]
pub struct Options {
    /// The run's number or label, or one of its players as RUN/NAME; or a file with a Battlesnake game:
    /// the official command's --output, or the site's frames
    #[arg(default_value = "latest", value_name = "RUN|FILE")]
    run: String,
    /// Only the games on this seed. The table then draws the position before each losing move
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=Seed::MAX))]
    seed: Option<Seed>,
    /// Only this one of that seed's matches
    #[arg(long, value_name = "N", requires = "seed", allow_negative_numbers = true, value_parser = within(0..=u32::MAX))]
    rotation: Option<u32>,
    /// Only this player's games; repeat it for more
    #[arg(short, long, value_name = "NAME")]
    strategy: Vec<String>,
    /// The player of this run, or RUN/NAME of another, beside which a solo player's pace is set [default: the lab's best on each seed]
    #[arg(long, value_name = "PLAYER")]
    rival: Option<String>,
    /// table sums up the causes, board writes the losing positions for `snakelab check`, and the others
    /// give each solo game, or each death in matches
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    log: LogOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    if let Some(log) = options.log.read(&options.run, &options.lab)? {
        return matches::of_log(options, &log);
    }
    let lab = options.lab.open()?;
    if lab.kind_of(&options.run)? == Settings::KIND {
        matches::of_run(options, &lab, options.selection(&lab)?)
    } else {
        solo::execute(options, &lab, options.selection(&lab)?)
    }
}

impl Options {
    fn selection<C: Contest>(&self, lab: &Lab) -> anyhow::Result<Selection<C>> {
        let Selection { run, mut players } =
            Selection::all(lab, slice::from_ref(&self.run))?.remove(0);
        warn_if_unfinished(lab, &run);
        if !self.strategy.is_empty() {
            let named = self.strategy.iter().map(|name| run.player_called(name));
            let named = named.collect::<Result<Vec<_>, _>>()?;
            if named.iter().any(|player| !players.contains(player)) {
                return Err(usage(
                    "RUN/NAME names one player already; give the run alone to choose with -s",
                ));
            }
            players.retain(|player| named.contains(player));
        }
        Ok(Selection { run, players })
    }

    fn no_games(&self, run: impl std::fmt::Display) -> anyhow::Error {
        let place = self.seed.map(|seed| format!(" on seed {seed}")).unwrap_or_default();
        let rotation = self.rotation.map(|it| format!(" with rotation {it}")).unwrap_or_default();
        usage(format!("run {run} has no saved game{place}{rotation}"))
    }
}
