//! The rules, the draws of a seed and the built-in snakes, through the library.

mod chance;
mod rules;
mod snakes;

use snakelab_bench::{Crew, Seeds};
use snakelab_versus::{Plan, Record, Request, Settings, Summary, Tournament, plan};

fn play(settings: Settings, players: &[&str], seeds: u64) -> (Plan, Vec<Record>, Summary) {
    let requests = Vec::from_iter(players.iter().map(|&name| Request::Builtin(name.into())));
    let plan = plan(settings, &requests, Seeds::first(seeds).unwrap()).unwrap();
    let mut records = Vec::new();
    let tournament = Tournament::start(&plan, Crew::default()).unwrap();
    let summary = tournament.play(|record| {
        records.push(record.clone());
        Ok(())
    });
    (plan, records, summary.unwrap())
}
