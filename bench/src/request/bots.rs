//! How bots are asked for.

use std::{path::PathBuf, time::Duration};

use snakelab_bots::split_label;
use snakelab_common::{names, numbers};

use super::param::{self, Param};
use crate::{Bot, PlayerSpec, RunError, Source};

/// The longest name of a folder of logs, in characters. File systems allow 255 bytes.
const MAX_FOLDER_NAME: usize = 60;

/// How the bots of a run are run. [`Bot`] explains the fields, and has those that are left out.
#[derive(Clone, Default)]
#[allow(missing_docs, reason = "`Bot` has the same fields")]
pub struct BotSettings {
    /// The values to put into their commands.
    pub params: Vec<Param>,
    pub reuse: bool,
    pub keep: Vec<PathBuf>,
    /// A folder that gets a folder of logs for each bot.
    pub logs: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub start_time: Option<Duration>,
    pub exit_time: Option<Duration>,
}

impl BotSettings {
    /// Reads a time limit, which may be `none`.
    pub fn parse_time_limit(text: &str) -> Result<Duration, String> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Bot::NO_TIME_LIMIT);
        }
        numbers::duration(1)(text).map_err(|advice| advice + "; `none` lifts the limit")
    }

    /// Refuses a parameter that is given twice, or that none of these commands has.
    pub(super) fn check_params(&self, commands: &[&str]) -> Result<(), RunError> {
        for (index, param) in self.params.iter().enumerate() {
            let key = &param.key;
            if self.params[..index].iter().any(|earlier| earlier.key == *key) {
                return Err(RunError::refused(format!(
                    "--param {key} is given twice; to try several values write `{key}=A,B`"
                )));
            }
            param.read(Param::list)?;
            Param::check_place(key, commands)?;
        }
        Ok(())
    }

    /// The players that `[LABEL=]COMMAND` asks for: one for each combination of parameters. `usual`
    /// has the settings that were not given.
    pub(super) fn enter(&self, request: &str, usual: Bot) -> Result<Vec<PlayerSpec>, RunError> {
        let (name, command) = split_label(request);
        if command.trim().is_empty() {
            return Err(RunError::refused(
                "--bot needs a command, as in --bot 'mine=python3 bot.py'",
            ));
        }
        let bot = Bot {
            command: command.to_owned(),
            reuse: self.reuse,
            keep: self.keep.clone(),
            time_limit: self.time_limit.unwrap_or(usual.time_limit),
            start_time: self.start_time.unwrap_or(usual.start_time),
            exit_time: self.exit_time.unwrap_or(usual.exit_time),
            ..usual
        };
        let bots = param::sweep(name.trim(), &bot, &self.params)?.into_iter();
        Ok(bots.map(|(name, bot)| PlayerSpec::new(&name, Source::Bot(bot))).collect())
    }

    /// Gives each bot a folder of its own for its logs, if those are kept.
    pub(crate) fn assign_logs(&self, players: &mut [PlayerSpec]) {
        let bots = players.iter_mut().filter_map(|PlayerSpec { name, source, .. }| match source {
            Source::Bot(bot) => Some((folder_name(name), bot)),
            _ => None,
        });
        let (mut folders, bots): (Vec<_>, Vec<_>) = bots.unzip();
        if bots.is_empty() && self.logs.is_some() {
            log::warn!("--logs keeps what bots write, and no bot plays here");
        }
        names::make_unique(&mut folders);
        for (bot, folder) in bots.into_iter().zip(folders) {
            bot.logs = self.logs.as_ref().map(|root| root.join(folder));
        }
    }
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
