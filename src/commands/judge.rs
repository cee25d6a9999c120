//! `snakelab judge`

use std::io::{self, Write};

use snakelab_cli::exit::usage;
use snakelab_simulator::Catalog;
use snakelab_solo::Solo;

use super::single::{self, SingleOptions};
use crate::game::Game;

/// A bot that loses by its own fault has still been judged, so the status is 0.
pub fn execute(options: &SingleOptions, catalog: &Catalog) -> anyhow::Result<()> {
    let (roster, request) = (Solo::roster(catalog), options.request(Some(0)));
    let planned = request.plan(&roster, |saved| options.game.settings::<Solo>(saved))?;
    if request.players.is_empty() || planned.0.players.len() > 1 {
        return Err(usage("judge takes one player: --bot COMMAND, or -s STRATEGY"));
    }
    let record = single::play(options.start(planned, &roster)?, &[0])?.remove(0).record;
    let numbers = [
        ("width", Some(record.size.width.into())),
        ("height", Some(record.size.height.into())),
        ("open", Some(record.open.into())),
        ("walls", Some((record.size.area() - record.open).into())),
        ("food", Some(record.food.into())),
        ("limit", record.limit),
        ("level", record.level.map(|level| level.number().into())),
        ("cleared", record.cleared().map(u32::from)),
        ("start_length", record.options.start_length.map(u32::from)),
        ("hunger", record.options.hunger),
        ("eaten", Some(record.eaten.into())),
        ("moves", Some(record.moves)),
    ];
    let mut text = format!("Score = {}\n", record.score);
    text.extend(
        numbers.iter().filter_map(|&(key, value)| Some(format!("[DATA] {key} = {}\n", value?))),
    );
    Ok(writeln!(io::stdout(), "{text}[DATA] end = {}", record.end.name())?)
}
