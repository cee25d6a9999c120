//! Playing single games for a person or a test runner, which `play` and `judge` share.

use std::{fs, path::PathBuf};

use clap::Args;
use snakelab_bench::{
    GameKey, Lab, Plan, Run, Seed, Seeds, Source,
    request::{Request, WantedSeeds},
};
use snakelab_cli::{
    exit::usage,
    options::{LabOptions, whole_process},
    progress::Progress,
};
use snakelab_simulator::{numbers::within, strategies::grid::Rules};

use crate::{
    game::{Game, GameOptions},
    players::Players,
};

/// The flags that say who plays which game.
#[derive(Args)]
pub struct SingleOptions {
    #[command(flatten)]
    pub players: Players,
    /// The seed of the game [default: 0, or the first of a saved run]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=Seed::MAX))]
    pub seed: Option<Seed>,
    /// Write all that the bot of a solo game is sent, so that `./bot < FILE` repeats its game, in a debugger too
    #[arg(long, value_name = "FILE", help_heading = "Bots")]
    pub save_input: Option<PathBuf>,
    #[command(flatten)]
    pub lab: LabOptions,
    #[command(flatten)]
    pub game: GameOptions,
}

impl SingleOptions {
    /// The request for the players on the one seed, or without one on `usual`.
    pub fn request(&self, usual: Option<Seed>) -> Request {
        let seeds = Seeds::from_rising(self.seed.or(usual));
        Request {
            seeds: seeds.map_or(WantedSeeds::First(1), WantedSeeds::Listed),
            ..self.players.request(&self.lab)
        }
    }

    /// Makes the players ready. The standard error of their bots is passed through.
    pub fn start<G: Game>(
        &self,
        (mut plan, lab): (Plan<G>, Option<Lab>),
        roster: &G::Roster,
    ) -> anyhow::Result<Run<G>> {
        if let Some(file) = &self.save_input {
            if !matches!(&plan.players[..], [player] if player.bot().is_some() && !player.is_saved())
            {
                return Err(usage(
                    "--save-input needs a bot that plays now and alone; name it with --bot",
                ));
            }
            if file.is_file() && !fs::read(file).is_ok_and(|text| is_saved_input(&text)) {
                return Err(usage(format!(
                    "{} is not a bot's saved input, and would be lost; move it, or name another file",
                    file.display()
                )));
            }
        }
        for player in &mut plan.players {
            if let Source::Bot(bot) = &mut player.source {
                (bot.is_attended, bot.input_file) = (true, self.save_input.clone());
            }
        }
        Ok(Run::start(plan, roster, lab.as_ref(), whole_process())?)
    }
}

/// Plays these seatings on the run's first seed. If a bot loses by its own fault, a message says how.
pub fn play<G: Game>(run: Run<G>, seatings: &[usize]) -> anyhow::Result<Vec<G::Record>> {
    let plan = run.plan().clone();
    let seed = plan.seeds().next().unwrap_or_default();
    let keys: Vec<GameKey> = seatings.iter().map(|&seating| (seed, seating)).collect();
    let records = run.play_some(keys.clone())?;
    let mut progress = Progress::new(None, true);
    keys.into_iter().zip(&records).for_each(|(key, record)| progress.game(&plan, key, record));
    Ok(records)
}

/// Whether a text is empty, or starts as the first message of a game does.
fn is_saved_input(text: &[u8]) -> bool {
    let rest = Rules::ALL.iter().find_map(|rules| text.strip_prefix(rules.name().as_bytes()));
    text.is_empty() || matches!(rest, Some([b' ', b'0'..=b'9', ..]))
}
