//! Files of Battlesnake's JSON, which commands take in place of a run.

use std::path::Path;

use clap::Args;
use serde_json::{Deserializer, Value};
use snakelab_bench::Lab;
use snakelab_cli::{exit::usage, options::LabOptions};
use snakelab_simulator::{
    names::printable,
    numbers::{duration, within},
    text,
};
use snakelab_versus::{Log, Mode, Settings};

use super::mode;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The settings of the site's frames, which do not have them")]
pub struct LogOptions {
    /// The mode [default: standard]
    #[arg(short, long, value_name = "MODE", value_parser = mode)]
    game: Option<Mode>,
    /// Columns [default: as --height, or 11]
    #[arg(short = 'W', long, value_name = "N", value_parser = within(Settings::SIDES))]
    width: Option<u8>,
    /// Rows [default: as --width]
    #[arg(short = 'H', long, value_name = "N", value_parser = within(Settings::SIDES))]
    height: Option<u8>,
    /// The health that a hazard takes on each turn [default: 14]
    #[arg(long, value_name = "N", value_parser = within(0..=100_u8))]
    hazard_damage: Option<u8>,
    /// The time for an answer, from which one counts as missed [default: 500]
    #[arg(long, value_name = "MS", value_parser = duration(1))]
    timeout: Option<std::time::Duration>,
}

impl LogOptions {
    /// The game in the file that `name` names, unless it names a run.
    pub fn read(&self, name: &str, lab: &LabOptions) -> anyhow::Result<Option<Log>> {
        let (path, shown) = (Path::new(name), printable(name));
        let is_file = path.exists() && !path.is_dir();
        let is_run = || Lab::open(&lab.lab).is_ok_and(|lab| lab.kind_of(name).is_ok());
        let is_json = path.extension().is_some_and(|it| it == "json" || it == "jsonl");
        if is_file && is_run() {
            return Err(usage(format!(
                "`{shown}` is both a file and a run; write ./{shown} for the file, or give the run's number"
            )));
        } else if !is_file && (!is_json || is_run()) {
            return match *self == Self::default() {
                true => Ok(None),
                false => Err(usage(
                    "a run has its own settings; these flags are for a file of the site's frames",
                )),
            };
        }
        let wrong = |cause: String| usage(format!("{shown}: {cause}"));
        let values = json_values(&text::read(path).map_err(wrong)?).map_err(wrong)?;
        let log = Log::parse(values, self.settings()).map_err(wrong)?;
        if log.has_settings && *self != Self::default() {
            log::warn!("{shown} has its own settings, which hold in place of the flags");
        }
        Ok(Some(log))
    }

    /// The flags with which a file gives these settings again, each after a space.
    pub fn flags(&self, settings: &Settings) -> String {
        let all = [("game", settings.game.name().to_owned())].into_iter().chain(settings.flags());
        let known = all.filter(|(name, _)| *name != "snakes" && *self != Self::default());
        known.map(|(name, value)| format!(" --{name} {value}")).collect()
    }

    fn settings(&self) -> Settings {
        let usual = Settings::default();
        Settings {
            game: self.game.unwrap_or(usual.game),
            width: self.width.or(self.height).unwrap_or(usual.width),
            height: self.height.or(self.width).unwrap_or(usual.height),
            hazard_damage: self.hazard_damage.unwrap_or(usual.hazard_damage),
            timeout_ms: self.timeout.map_or(usual.timeout_ms, |it| it.as_millis() as u32),
            ..usual
        }
    }
}

/// The values of a text, one after another. A list stands for its items.
pub fn json_values(text: &str) -> Result<Vec<Value>, String> {
    // Files joined with `cat` keep their byte-order marks.
    let text = Vec::from_iter(text::trimmed_lines(text)).join("\n");
    let mut values = Vec::new();
    for value in Deserializer::from_str(&text).into_iter() {
        match value {
            Ok(Value::Array(items)) => values.extend(items),
            Ok(value) => values.push(value),
            Err(error) if error.is_eof() => {
                return Err(format!("it is cut off in line {}", error.line()));
            }
            Err(error) => return Err(format!("it is not JSON: {error}")),
        }
    }
    if values.is_empty() { Err("it is empty".into()) } else { Ok(values) }
}
