//! The arguments that name players, and say how bots are run.

use std::{cell::LazyCell, path::PathBuf, time::Duration};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use snakelab_bench::{
    Contest, Lab,
    request::{BotSettings, Param, Request, Requested, Wanted},
};
use snakelab_cli::options::LabOptions;
use snakelab_simulator::{Catalog, numbers::duration, parameters::name_in};
use snakelab_solo::Solo;
use snakelab_versus::Settings;

use crate::game::{GameOptions, MatchOptions};

#[derive(Args)]
struct Flags {
    /// A strategy, a bot's command, a Battlesnake's URL, or RUN/NAME for a player of a saved run.
    /// RUN alone will do if it has one new player
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// One of `snakelab strategies`, or RUN/NAME. Each use enters a player, and so does each value
    /// of a list or a range, as in multi:depth=1,3-5
    #[arg(short, long, value_name = "NAME[:KEY=VALUE]")]
    strategy: Vec<String>,
    /// A shell command. In solo games it plays through the protocol of docs/reference/bots.md, and for matches
    /// it starts a Battlesnake on the port in $PORT
    #[arg(long, value_name = "[LABEL=]COMMAND")]
    bot: Vec<String>,
    /// A running Battlesnake
    #[arg(long, value_name = "[LABEL=]URL")]
    url: Vec<String>,
    /// An opponent, which fills the other seats of matches; repeat it for more. The players then never
    /// meet, and are compared by their scores against the same opponents. `none` drops those that saved players bring
    #[arg(long, value_name = "PLAYER")]
    against: Vec<String>,
    /// Put each value in place of {KEY} in a bot's command, and enter a bot for each, as in depth=1,3-5
    #[arg(long, value_name = "KEY=A,B,…", help_heading = "Bots")]
    param: Vec<Param>,
    /// A file or folder that belongs to a bot's version, beyond what its command names, the scripts beside those, and what git tracks
    #[arg(long, value_name = "PATH", help_heading = "Bots")]
    keep: Vec<PathBuf>,
    /// In solo games, keep one process of a bot for each thread. It gets `end END SCORE` after a game, and then the next
    #[arg(long, help_heading = "Bots")]
    reuse: bool,
    /// Keep each game's standard error, or all that a Battlesnake prints, as DIR/BOT/SEED.txt
    #[arg(long, value_name = "DIR", help_heading = "Bots")]
    logs: Option<PathBuf>,
    /// The longest that snakelab waits for a bot in one solo game, in all: milliseconds, as in 2s, or none [default: 10s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = BotSettings::parse_time_limit, help_heading = "Bots")]
    time_limit: Option<Duration>,
    /// The time that a new process gets for its first move before --time-limit runs, or a Battlesnake
    /// to begin answering [default: 0, and for a Battlesnake 30s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(0), help_heading = "Bots")]
    start_time: Option<Duration>,
    /// The time that a bot gets to exit before it is killed [default: 5s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(0), help_heading = "Bots")]
    exit_time: Option<Duration>,
}

/// Players in the order of the command line, which clap's own fields would lose.
pub struct Players(Request);

impl Players {
    /// The request for these players, whose saved games are in `lab`.
    pub fn request(&self, lab: &LabOptions) -> Request {
        Request { lab: lab.lab.clone(), ..self.0.clone() }
    }

    /// The kind of game that is asked for: that of a flag or a player that only one game has. The default is solo.
    pub fn kind(&self, game: &GameOptions, lab: &LabOptions, catalog: &Catalog) -> String {
        if game.matches != MatchOptions::default() || !self.0.opponents.is_empty() {
            return Settings::KIND.into();
        }
        // Whatever is wrong with the lab is reported when the player is looked up.
        let opened = LazyCell::new(|| Lab::open(&lab.lab).ok());
        let saved_kind = |text: &str| opened.as_ref()?.kind_of(text).ok();
        let is_builtin =
            |name| catalog.enter(&[name]).is_ok() || Settings::variants(&(), name).is_ok();
        let kind = self.0.players.iter().find_map(|wanted| match wanted {
            Wanted::Url(_) => Some(Settings::KIND.into()),
            Wanted::Plain(text) if Settings::is_url(text) && text.contains("://") => {
                Some(Settings::KIND.into())
            }
            Wanted::Plain(text) | Wanted::Named(text) if !is_builtin(name_in(text)) => {
                saved_kind(text)
            }
            _ => None,
        });
        kind.unwrap_or_else(|| Solo::KIND.into())
    }
}

impl FromArgMatches for Players {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags {
            players,
            strategy,
            bot,
            url,
            against,
            param,
            keep,
            reuse,
            logs,
            time_limit,
            start_time,
            exit_time,
        } = Flags::from_arg_matches(matches)?;
        let placed = |id, texts: Vec<String>, kind: fn(String) -> Wanted| {
            matches.indices_of(id).into_iter().flatten().zip(texts.into_iter().map(kind))
        };
        let mut all = Vec::from_iter(placed("players", players, Wanted::Plain));
        all.extend(placed("strategy", strategy, Wanted::Named));
        all.extend(placed("bot", bot, Wanted::Bot));
        all.extend(placed("url", url, Wanted::Url));
        all.sort_by_key(|&(place, _)| place);
        Ok(Self(Request {
            players: all.into_iter().map(|(_, wanted)| wanted).collect(),
            opponents: against.into_iter().map(Wanted::Plain).collect(),
            bots: BotSettings {
                params: param,
                keep,
                reuse,
                logs,
                time_limit,
                start_time,
                exit_time,
            },
            ..Request::default()
        }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|players| *self = players)
    }
}

impl Args for Players {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}
