//! The rules, the draws of a seed and the built-in snakes, through the library.

mod chance;
mod explain;
mod rules;
mod seating;
mod snakes;

use snakelab_bench::{PlayerSpec, Run, Seeds, Source, Threads};
use snakelab_versus::{Plan, Record, Settings, Summary};

fn plan_of(settings: Settings, players: &[&str], seeds: u64) -> Plan {
    let players = players.iter().map(|name| PlayerSpec::new(name, Source::Builtin));
    Plan::new(settings, players.collect(), Seeds::first(seeds).unwrap()).unwrap()
}

fn play(settings: Settings, players: &[&str], seeds: u64) -> (Plan, Vec<Record>, Summary) {
    play_plan(plan_of(settings, players, seeds))
}

fn play_plan(plan: Plan) -> (Plan, Vec<Record>, Summary) {
    let mut records = Vec::new();
    let run = Run::start(plan.clone(), &(), None, Threads::default()).unwrap();
    let summary = run.play(|_, record| {
        records.push(record.clone());
        Ok(())
    });
    (plan, records, summary.unwrap())
}
