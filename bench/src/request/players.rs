//! From the texts that name players to their specs.

use std::path::Path;

use snakelab_bots::split_label;
use snakelab_common::{
    MAX_PLAYERS, login,
    names::{excerpt, printable},
    parameters::{ParameterError, name_in},
};

use super::{BotSettings, Requested, Selection};
use crate::{Lab, PlayerSpec, RunError, Source};

/// A player as it was asked for.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// `NAME[:key=value…]`, or `RUN/NAME`.
    Named(String),
    /// `[LABEL=]COMMAND`
    Bot(String),
    /// `[LABEL=]URL`
    Url(String),
    /// Any of those, or the label of a bot that is to stand at this place.
    Plain(String),
    /// The name of a player that the caller supplies.
    Supplied(String),
}

impl Wanted {
    /// Its text.
    pub fn text(&self) -> &str {
        let (Self::Named(text)
        | Self::Bot(text)
        | Self::Url(text)
        | Self::Plain(text)
        | Self::Supplied(text)) = self;
        text
    }

    fn has_label(&self, label: &str) -> bool {
        matches!(self, Self::Bot(text) if split_label(text).0.trim() == label)
    }
}

/// What players are looked up in.
pub(super) struct Finder<'a, C: Requested> {
    pub roster: &'a C::Roster,
    pub bots: &'a BotSettings,
    pub lab: &'a dyn Fn() -> Result<Option<&'a Lab>, RunError>,
    pub new_label: Option<&'a str>,
}

impl<C: Requested> Finder<'_, C> {
    pub fn find_all(&self, all: &[Wanted]) -> Result<Vec<PlayerSpec>, RunError> {
        let mut players = Vec::new();
        for wanted in all {
            let is_its_label =
                |it: &Wanted| matches!(it, Wanted::Plain(text) if wanted.has_label(text));
            players.extend(match wanted {
                _ if all.iter().any(is_its_label) => continue,
                Wanted::Plain(text) => {
                    self.find(all.iter().find(|it| it.has_label(text)).unwrap_or(wanted))?
                }
                flagged => self.find(flagged)?,
            });
            if players.len() > MAX_PLAYERS {
                return Err(RunError::refused(ParameterError::TooMany));
            }
        }
        Ok(players)
    }

    fn find(&self, wanted: &Wanted) -> Result<Vec<PlayerSpec>, RunError> {
        match wanted {
            Wanted::Bot(text) => self.bots.enter(text, C::usual_bot(self.bots)?),
            Wanted::Supplied(name) => Ok(vec![PlayerSpec::new(name, Source::Supplied)]),
            Wanted::Plain(text) if !C::is_url(text) || self.is_file_or_saved(text)? => {
                self.find_by_name(text, true)
            }
            Wanted::Named(text) => self.find_by_name(text, false),
            Wanted::Url(text) | Wanted::Plain(text) => {
                let (label, url) = login::split_label(text);
                let name = label.map_or_else(|| login::split(url).1, str::to_owned);
                Ok(vec![PlayerSpec::new(&name, Source::Url(url.to_owned()))])
            }
        }
    }

    fn is_file_or_saved(&self, text: &str) -> Result<bool, RunError> {
        let is_saved = |lab: &Lab| lab.readings(text).is_ok_and(|it| !it.is_empty());
        Ok(Path::new(text).is_file() || (self.lab)()?.is_some_and(is_saved))
    }

    /// A built-in player's name comes before a run's label.
    fn find_by_name(&self, text: &str, may_be_command: bool) -> Result<Vec<PlayerSpec>, RunError> {
        let name = name_in(text);
        let is_builtin = C::variants(self.roster, name).is_ok();
        let is_file = text.contains('/') && Path::new(text).is_file();
        let is_command = may_be_command && (name.contains([' ', '=']) || is_file);
        let may_be_saved = text.contains('/') || !is_builtin && !is_command;
        let lab = if may_be_saved { (self.lab)()? } else { None };
        let saved = lab.map_or(Ok(None), |lab| Selection::<C>::find(lab, text));
        if is_command && is_file {
            if let Ok(Some(_)) = saved {
                return Err(RunError::refused(format!(
                    "`{0}` is both a file and a saved player; write `--bot {0}` to run the file, or \
                     `-s {0}` for the saved games",
                    printable(text)
                )));
            }
        } else if let Some(mut selection) = saved? {
            selection.run.has_its_label &= selection.run.label.as_deref() != self.new_label;
            return Ok(vec![selection.run.saved_player(selection.only_player()?)]);
        }
        if is_command {
            return self.find(&Wanted::Bot(text.to_owned()));
        }
        if let Some((run, _)) = name.rsplit_once('/') {
            if let Some(holder) = lab.map(|lab| lab.holder_of(text)).transpose()?.flatten() {
                let text = printable(text);
                let cause =
                    format!("the run of `{text}` is removed, but `{holder}/{text}` is that player");
                return Err(RunError::refused(cause));
            }
            let cause = lab.and_then(|lab| lab.find::<C>(run).err()).map(|it| format!(": {it}"));
            return Err(RunError::refused(format!(
                "`{}` names neither a saved run nor a bot's file{}",
                excerpt(text),
                cause.unwrap_or_default()
            )));
        }
        match C::variants(self.roster, text) {
            Ok(names) => Ok(names.iter().map(|it| PlayerSpec::new(it, Source::Builtin)).collect()),
            Err(error) if is_builtin => Err(error),
            Err(error) => Err(RunError::refused(format!(
                "{error}. The games of a saved run are named RUN/NAME"
            ))),
        }
    }
}
