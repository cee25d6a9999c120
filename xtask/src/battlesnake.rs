//! Checks `versus` against the output of the official engine, and against an independent referee.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::Path,
};

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::Value;
use snakelab_simulator::strategies::grid::Direction;
use snakelab_versus::{
    Mode, Settings,
    api::word,
    rules::{Cause, MAX_SEATS, Point, Position, Rules, Start},
};
use xshell::{Shell, cmd};

type Cell = (i8, i8);

/// A line of `steps.jsonl`.
#[derive(Deserialize)]
struct Step {
    ruleset: String,
    width: u8,
    height: u8,
    hazard_damage: i16,
    solo: bool,
    before: Board,
    moves: Vec<String>,
    after: Board,
    over: bool,
}

/// A line of `starts.jsonl`.
#[derive(Deserialize)]
struct OfficialStart {
    ruleset: String,
    width: u8,
    height: u8,
    #[serde(flatten)]
    board: Board,
}

#[derive(Deserialize)]
struct Board {
    snakes: Vec<Snake>,
    food: BTreeSet<Cell>,
    hazards: Vec<Cell>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Snake {
    id: String,
    health: u8,
    body: Vec<Cell>,
    cause: Option<Cause>,
    by: Option<String>,
}

pub fn check(shell: &Shell, cases: &Path, referee: &Path) -> anyhow::Result<()> {
    let steps = shell.read_file(cases.join("steps.jsonl"))?;
    for (text, line) in steps.lines().zip(1..) {
        check_step(&serde_json::from_str(text)?).with_context(|| format!("steps.jsonl:{line}"))?;
    }
    ensure!(!steps.is_empty(), "steps.jsonl holds no case");
    println!("all {} turns agree with the official engine", steps.lines().count());
    check_starts(&shell.read_file(cases.join("starts.jsonl"))?)?;

    cmd!(shell, "snakelab versus random --games 1").ignore_stdout().ignore_stderr().run()?;
    let logs =
        [cmd!(shell, "snakelab replay").read()?, shell.read_file(cases.join("cli-game.jsonl"))?];
    let [ours, theirs] = logs.map(|log| {
        let lines = Vec::from_iter(log.lines().flat_map(serde_json::from_str));
        [0, 1, lines.len() - 1].map(|index| shape(&lines[index]))
    });
    ensure!(ours == theirs, "the log's fields are {ours:?}, and not {theirs:?}");

    // The referee knows all modes but Snail Mode.
    for mode in Mode::ALL.into_iter().filter(|&it| it != Mode::SnailMode).map(Mode::name) {
        // Each of the first two gives over 1,000 games.
        for flags in [
            "--snakes 2 --games 170",
            "--snakes 4 --games 340",
            "--snakes 8 --games 20 --width 7 --minimum-food 40 --shrink-every 2 --hazard-damage 3",
            "--snakes 1 --games 5 --width 19 --minimum-food 0",
        ] {
            eprintln!("snakelab versus --game {mode} {flags}");
            let flags = flags.split(' ');
            let records = cmd!(shell, "snakelab versus random flood minimax:nodes=10 --game {mode} {flags...} --no-save --format jsonl --replays").read()?;
            cmd!(shell, "python3 {referee}").quiet().stdin(records).run()?;
        }
    }
    Ok(())
}

fn point(&(x, y): &Cell) -> Point {
    Point { x, y }
}

fn cell(Point { x, y }: Point) -> Cell {
    (x, y)
}

/// The hazards after a turn are not compared, since those of royale come from Go's generator.
fn check_step(step: &Step) -> anyhow::Result<()> {
    let Step { ruleset, width, height, hazard_damage, before, after, .. } = step;
    let rules = Rules {
        width: *width,
        height: *height,
        is_wrapped: ruleset.contains("wrapped"),
        is_constrictor: ruleset.contains("constrictor"),
        hazard_damage: *hazard_damage,
    };
    let mut position = Position::new(rules, 0)?;
    let mut moves = [Direction::Up; MAX_SEATS];
    for (seat, (snake, answer)) in before.snakes.iter().zip(&step.moves).enumerate() {
        position.add_snake(&Vec::from_iter(snake.body.iter().map(point)), snake.health)?;
        let answered = Direction::ALL.into_iter().find(|&it| word(it) == answer);
        moves[seat] = answered.unwrap_or(position.snake(seat).last_move);
    }
    before.food.iter().try_for_each(|food| position.add_food(point(food)))?;
    position.set_hazards(before.hazards.iter().map(point))?;
    position.play(&moves);

    let snakes = before.snakes.iter().enumerate().map(|(seat, Snake { id, .. })| {
        let death = position.snake(seat).death;
        Snake {
            id: id.clone(),
            health: position.snake(seat).health,
            body: position.body(seat).map(cell).collect(),
            cause: death.map(|death| death.cause),
            by: death.and_then(|death| death.by()).map(|by| before.snakes[by].id.clone()),
        }
    });
    let snakes = Vec::from_iter(snakes);
    ensure!(snakes == after.snakes, "the snakes are {snakes:?}");
    ensure!(BTreeSet::from_iter(position.food().map(cell)) == after.food, "the food differs");
    ensure!(step.solo == (snakes.len() == 1) && position.is_over() == step.over, "the end differs");
    Ok(())
}

/// Checks that all that is found in an official start also occurs in ours.
fn check_starts(starts: &str) -> anyhow::Result<()> {
    let mut known = HashMap::new();
    let mut checked = 0;
    for (text, line) in starts.lines().zip(1..) {
        let OfficialStart { ruleset, width: side, height, board } = serde_json::from_str(text)?;
        let is_offered = side == height && side % 2 == 1 && Settings::SIDES.contains(&side);
        if !is_offered || board.snakes.len() > MAX_SEATS {
            continue;
        }
        let game = Mode::ALL.into_iter().find(|it| it.name() == ruleset).unwrap_or(Mode::Standard);
        let snakes = board.snakes.len() as u8;
        let ours = known.entry((ruleset, side, snakes)).or_insert_with(|| {
            let settings =
                Settings { game, width: side, height: side, snakes, ..Settings::default() };
            BTreeSet::from_iter((0..1000).flat_map(|seed| features(&Start::new(&settings, seed))))
        });
        let heads = board.snakes.iter().map(|snake| point(&snake.body[0])).collect();
        let theirs = features(&Start { heads, food: board.food.iter().map(point).collect() });
        ensure!(
            theirs.is_subset(ours),
            "starts.jsonl:{line} has {:?}",
            Vec::from_iter(theirs.difference(ours))
        );
        checked += 1;
    }
    ensure!(checked > 0, "starts.jsonl holds no case");
    println!(
        "{checked} starts can occur; {} have other boards or more snakes",
        starts.lines().count() - checked
    );
    Ok(())
}

/// Each seat's cell beside the first seat's, each food with the heads that touch it, and the amount of food.
fn features(Start { heads, food }: &Start) -> BTreeSet<String> {
    let seats = heads
        .iter()
        .enumerate()
        .map(|(seat, head)| format!("seat {seat} {head:?} after {:?}", heads[0]));
    let foods = food.iter().map(|food| {
        let touching =
            heads.iter().filter(|it| it.x.abs_diff(food.x).max(it.y.abs_diff(food.y)) <= 1);
        format!("food {food:?} by {:?}", BTreeSet::from_iter(touching.copied().map(cell)))
    });
    seats.chain(foods).chain([format!("{} foods", food.len())]).collect()
}

/// The keys and the types of a value, with the first item for each list.
fn shape(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            format!("{:?}", BTreeMap::from_iter(fields.iter().map(|(key, it)| (key, shape(it)))))
        }
        Value::Array(items) => format!("[{}]", items.first().map(shape).unwrap_or_default()),
        Value::String(_) => "text".to_owned(),
        Value::Number(_) => "number".to_owned(),
        Value::Bool(_) => "boolean".to_owned(),
        Value::Null => "null".to_owned(),
    }
}
