//! The arguments that name strategies.

use std::path::PathBuf;

use clap::Args;
use snakelab_cli::exit::usage;
use snakelab_simulator::Arena;

use crate::firmware::{self, Choice, Versions};

#[derive(Args)]
pub struct Strategies {
    /// Strategies, as `snakelab run -s` takes them
    #[arg(value_name = "NAME[:KEY=VALUE]")]
    names: Vec<String>,
    #[arg(short, long, hide = true)]
    strategy: Vec<String>,
    /// The folder of a crate of your own, whose strategies can then be named too
    #[arg(long = "crate", value_name = "DIR")]
    own_crate: Option<PathBuf>,
}

impl Strategies {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.strategy.is_empty() && self.own_crate.is_none()
    }

    /// Resolves the names. A host-only strategy is refused here, before anything is flashed.
    pub fn enter(&self, arena: Option<&Arena>) -> anyhow::Result<Vec<Versions>> {
        let requests = [&self.names[..], &self.strategy].concat();
        if requests.is_empty() {
            return Err(usage("name a strategy, as in `prison` or `--crate DIR NAME`"));
        }
        firmware::enter(&requests, self.own_crate.as_deref(), arena)
    }

    /// The only strategy, for a `holder` that has room for no more.
    pub fn only(&self, arena: Option<&Arena>, holder: &str) -> anyhow::Result<Choice> {
        match <[Versions; 1]>::try_from(self.enter(arena)?) {
            Ok([strategy]) => Ok(strategy.chip),
            Err(_) => Err(usage(format_args!("{holder} holds one strategy at a time"))),
        }
    }
}
