//! `snakelab strategies`

use clap::Args;
use snakelab_reports::listing;
use snakelab_simulator::Catalog;
use snakelab_versus::Mode;

use crate::{game::mode, output::Format};

#[derive(Args)]
pub struct Options {
    /// List only the Battlesnakes, which play this mode
    #[arg(short, long, value_name = "MODE", value_parser = mode)]
    game: Option<Mode>,
    /// json gives one list, and jsonl and csv a line for each: of the solo game, or with --game the Battlesnakes
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let entries = match (options.game, options.format) {
        (Some(_), _) => listing::snakes(),
        (None, Format::Table) => [listing::strategies(catalog), listing::snakes()].concat(),
        (None, _) => listing::strategies(catalog),
    };
    Ok(options.format.print(&entries, || listing::text(&entries))?)
}
