//! The flags that say how bots are run.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use snakelab_simulator::{Bot, Entrant, EntrantError};

use super::param::{self, Param};
use crate::{exit::usage, options::duration};

/// The longest name of a folder of logs, in characters. File systems allow 255 bytes.
const MAX_FOLDER_NAME: usize = 60;

#[derive(Args)]
pub struct BotOptions {
    /// Put each value in place of {KEY} in a bot's command, and enter a bot for each, as in depth=1,3-5
    #[arg(long, value_name = "KEY=A,B,…", help_heading = "Bots")]
    param: Vec<Param>,
    /// Keep one process of a bot for each thread. It gets `end END SCORE` after a game, and then the next
    #[arg(long, help_heading = "Bots")]
    reuse: bool,
    /// Keep each game's standard error, as DIR/BOT/SEED.txt
    #[arg(long, value_name = "DIR", help_heading = "Bots")]
    logs: Option<PathBuf>,
    /// The longest that the lab waits for a bot in one game, in all: milliseconds, as in 2s, or none [default: 10s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = time_limit, help_heading = "Bots")]
    time_limit: Option<Duration>,
    /// The time that a new process gets for its first move before --time-limit runs [default: 0]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(0), help_heading = "Bots")]
    start_time: Option<Duration>,
    /// The time that a bot gets to exit before it is killed [default: 5s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(0), help_heading = "Bots")]
    exit_time: Option<Duration>,
}

/// The flag of the commands that play a single game.
#[derive(Args)]
pub struct DebugOptions {
    /// Write all that the bot is sent, so that `./bot < FILE` repeats its game, in a debugger too
    #[arg(long, value_name = "FILE", help_heading = "Bots")]
    pub save_input: Option<PathBuf>,
}

fn time_limit(text: &str) -> Result<Duration, String> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Bot::NO_TIME_LIMIT);
    }
    duration(1)(text).map_err(|advice| advice + "; `none` lifts the limit")
}

impl BotOptions {
    /// Refuses a parameter that is given twice, or that none of these commands has.
    pub fn check_params(&self, commands: &[&str]) -> anyhow::Result<()> {
        for (index, param) in self.param.iter().enumerate() {
            let key = &param.key;
            if self.param[..index].iter().any(|earlier| earlier.key == *key) {
                return Err(usage(format!(
                    "--param {key} is given twice; to try several values write `{key}=A,B`"
                )));
            }
            if !commands.iter().any(|command| param.is_in(command)) {
                return Err(usage(format!(
                    "no bot's command has {{{key}}}, where --param {key} would go, as in --bot \
                     'mine=./bot {{{key}}}'. A strategy takes its parameters as -s NAME:{key}=VALUE"
                )));
            }
        }
        Ok(())
    }

    /// The entrants that `[LABEL=]COMMAND` asks for: one for each combination of parameters.
    pub fn enter(&self, request: &str) -> anyhow::Result<Vec<Entrant>> {
        let (name, mut bot) = Entrant::parse_bot(request)?;
        bot.reuse = self.reuse;
        bot.time_limit = self.time_limit.unwrap_or(bot.time_limit);
        bot.start_time = self.start_time.unwrap_or(bot.start_time);
        bot.exit_time = self.exit_time.unwrap_or(bot.exit_time);
        let bots = param::sweep(&name, &bot, &self.param)?;
        Ok(bots.into_iter().map(|(name, bot)| Entrant::from_bot(&name, bot)).collect())
    }

    /// Gives each bot a folder of its own for its logs, if those are kept.
    pub fn assign_logs<'a>(
        &self,
        entrants: impl Iterator<Item = &'a mut Entrant>,
    ) -> Result<(), EntrantError> {
        let Some(root) = &self.logs else { return Ok(()) };
        let bots: Vec<_> = entrants.filter(|entrant| entrant.bot().is_some()).collect();
        if bots.is_empty() {
            log::warn!("--logs keeps what bots write, and no bot plays here");
        }
        let mut folders: Vec<String> = bots.iter().map(|bot| folder_name(bot.name())).collect();
        Entrant::make_names_unique(folders.iter_mut())?;
        for (entrant, folder) in bots.into_iter().zip(folders) {
            *entrant = with_bot(entrant, |bot| bot.logs = Some(root.join(folder)));
        }
        Ok(())
    }
}

/// An entrant as it plays a single game: a bot shows its standard error, and its input may be saved.
pub fn for_one_game(entrant: &Entrant, input_file: Option<&Path>) -> Entrant {
    with_bot(entrant, |bot| {
        bot.is_attended = true;
        bot.input_file = input_file.map(Path::to_owned);
    })
}

/// A copy of an entrant, with a change to its bot if it is one.
fn with_bot(entrant: &Entrant, change: impl FnOnce(&mut Bot)) -> Entrant {
    let Some(mut bot) = entrant.bot().cloned() else { return entrant.clone() };
    change(&mut bot);
    Entrant::from_bot(entrant.name(), bot)
}

fn folder_name(name: &str) -> String {
    // A colon is kept where the system allows it, so that a swept bot's folder has its very name.
    let safe = |part: &str| {
        let options = sanitize_filename::Options { replacement: "_", ..Default::default() };
        sanitize_filename::sanitize_with_options(part, options)
    };
    let name: String = name.trim_start_matches(['.', '/']).chars().take(MAX_FOLDER_NAME).collect();
    let folder = Vec::from_iter(name.split(':').map(safe)).join(if cfg!(unix) { ":" } else { "_" });
    if folder.is_empty() { "_".to_owned() } else { folder }
}
