//! The arguments that name the players of `snakelab versus`.

use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use snakelab_versus::Request;

use super::{Reader, in_typed_order};
use crate::options::duration;

#[derive(Args)]
struct SnakeFlags {
    /// A built-in snake or a URL
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// A built-in snake: random, flood or minimax. Each has a salt, and minimax has nodes. Each value
    /// of a list enters a player, as in minimax:nodes=500,5000
    #[arg(short, long, value_name = "NAME[:KEY=VALUE]")]
    strategy: Vec<String>,
    /// A running Battlesnake
    #[arg(long, value_name = "[LABEL=]URL")]
    url: Vec<String>,
    /// A shell command that starts a Battlesnake on the port in $PORT. The lab stops it at the end
    #[arg(long, value_name = "[LABEL=]COMMAND")]
    bot: Vec<String>,
    /// The time that a --bot gets to begin answering [default: 30s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(1))]
    start_time: Option<Duration>,
    /// The time that a --bot gets to exit after SIGTERM, before it is killed [default: 5s]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(0))]
    exit_time: Option<Duration>,
}

/// Players in the order of the command line, which clap's own fields would lose.
pub struct Snakes {
    pub requests: Vec<Request>,
    pub start_time: Option<Duration>,
    pub exit_time: Option<Duration>,
}

fn plain(text: String) -> Request {
    if text.contains("://") || text.contains('@') || text.starts_with("localhost") {
        Request::Url(text)
    } else {
        Request::Builtin(text)
    }
}

impl FromArgMatches for Snakes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let kinds: [(_, Reader<_>); _] = [
            ("strategy", Request::Builtin),
            ("url", Request::Url),
            ("bot", Request::Bot),
            ("players", plain),
        ];
        let SnakeFlags { start_time, exit_time, .. } = SnakeFlags::from_arg_matches(matches)?;
        Ok(Self { requests: in_typed_order(matches, &kinds), start_time, exit_time })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|snakes| *self = snakes)
    }
}

impl Args for Snakes {
    fn augment_args(command: Command) -> Command {
        SnakeFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        SnakeFlags::augment_args_for_update(command)
    }
}
