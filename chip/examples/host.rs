//! The program that `snakelab-chip --crate` builds around a user's crate, to run it on the host.
//!
//! It reads one JSON object. With `play`, it prints the moves of that entrant on that seed, and
//! otherwise it describes the entrants that `requests` ask for.

use std::{error::Error, io, process::ExitCode};

use serde_json::{Value, from_value, json};
use snakelab_simulator::{Arena, BoardFile, Catalog, Detail, Entrant, Seed, Settings};

fn main() -> ExitCode {
    match answer() {
        Ok(answer) => {
            println!("\n{answer}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn answer() -> Result<String, Box<dyn Error>> {
    let mut question: Value = serde_json::from_reader(io::stdin().lock())?;
    let mut catalog = Catalog::builtin();
    user::visit_all(&mut catalog);
    let entrants = catalog.enter(&from_value::<Vec<String>>(question["requests"].take())?)?;
    if !question["arena"].is_null() {
        let arena = arena(question["arena"].take())?;
        if let Some((index, seed)) = from_value::<Option<(usize, Seed)>>(question["play"].take())? {
            let record = entrants[index].play(&arena.board(seed), Detail::Replay);
            let replay = record.replay.unwrap_or_default();
            return Ok(replay.path.iter().chain(&replay.fatal).map(|step| step.letter()).collect());
        }
        entrants.iter().try_for_each(|entrant| entrant.check(&arena))?;
    }
    Ok(Value::from_iter(entrants.iter().filter_map(describe)).to_string())
}

fn arena(mut arena: Value) -> Result<Arena, Box<dyn Error>> {
    let mut settings = Settings::default();
    for (name, value) in from_value::<Vec<(String, String)>>(arena["flags"].take())? {
        settings.set(&name, &value)?;
    }
    Ok(match from_value::<Option<[String; 2]>>(arena["file"].take())? {
        Some([name, text]) => Arena::from_file(BoardFile::from_stored(&name, &text)?, settings)?,
        None => Arena::seeded(settings)?,
    })
}

fn describe(entrant: &Entrant) -> Option<Value> {
    let (listing, arguments) = entrant.strategy()?;
    Some(json!({
        "name": entrant.name(),
        "type_path": listing.type_path,
        "values": arguments.values(),
        "is_host_only": listing.about.is_host_only || arguments.are_host_only(),
        "state_bytes": listing.state_bytes,
    }))
}
