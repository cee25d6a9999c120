//! The games of several snakes that a page embeds, in the form that `templates/versus.js` reads.
//! Every figure comes with the data, so the page knows no rule.

use serde::Serialize;
use snakelab_bench::{Lab, LabError};
use snakelab_versus::{
    Plan, Playback, Record, SavedRun, SeatRecord, Summary, for_each_game,
    rules::{Cause, Point, Position, Seat, Turn},
};

use super::{MAX_EMBEDDED_BYTES, script_json};
use crate::{
    chart::Palette,
    format::{Labels, NAME_COLUMNS, counted, grouped},
    versus::outcome,
};

/// The most games in a page, and the most that are searched for them.
const MAX_GAMES: usize = 200;
const MAX_SEARCHED_GAMES: u64 = 20_000;

#[derive(Serialize)]
pub(crate) struct Viewer {
    side: u8,
    games: Vec<Game>,
}

#[derive(Serialize)]
struct Game {
    title: String,
    /// The command that prints it.
    command: String,
    turns: Turn,
    /// The seat whose requests are shown at first.
    you: Seat,
    snakes: Vec<Snake>,
    food: Vec<Stay>,
    hazards: Vec<Stay>,
}

/// A cell, with the first and the last turn on which it holds something.
#[derive(Serialize)]
struct Stay([i8; 2], Turn, Turn);

#[derive(Serialize)]
struct Snake {
    name: String,
    colour: String,
    /// On each turn: the x and the y of its head, the cells that it covers, its length and its health.
    frames: Vec<[i16; 5]>,
    death: Option<String>,
    /// What it said on each turn, or why it said nothing, and how long that took.
    shouts: Vec<(Turn, String)>,
    misses: Vec<(Turn, String)>,
    milliseconds: Vec<u32>,
}

impl Viewer {
    pub fn of_game(lab: &Lab, run: &SavedRun, record: &Record, palette: &Palette) -> Self {
        let servers = record.seats.iter().filter(|seat| seat.answers.is_some());
        let player = servers.map(|seat| seat.player).min().unwrap_or(record.seats[0].player);
        Self {
            side: run.plan.arena.side,
            games: Vec::from_iter(Game::new(lab, run, record, player, palette)),
        }
    }

    /// The first games that the user's snakes lost, or without any of those the best snake, and a
    /// sentence that says so. If there is no such game, it has the first games of all.
    pub fn of_lost_games(
        lab: &Lab,
        run: &SavedRun,
        summary: &Summary,
        palette: &Palette,
    ) -> Result<(Self, String), LabError> {
        let servers = summary.players.iter().filter(|player| player.mean_ms.is_some());
        let mut own = Vec::from_iter(servers.map(|player| player.name.as_str()));
        if own.is_empty() {
            own.push(&summary.players[0].name);
        }
        let entries = &run.plan.entries;
        let players = Vec::from_iter(
            (0..entries.len()).filter(|&it| own.contains(&entries[it].name.as_str())),
        );
        let loser = |record: &Record| players.iter().copied().find(|&it| record.is_lost_by(it));
        let mut viewer = Self::of_first(lab, run, palette, loser)?;
        let labels = labels(&run.plan);
        let mut which = format!(
            "that {} lost",
            Vec::from_iter(own.iter().map(|it| labels.of(it))).join(" or ")
        );
        if viewer.games.is_empty() {
            let any = |record: &Record| {
                let seated = record.seats.iter().map(|seat| seat.player);
                seated.min_by_key(|player| !players.contains(player))
            };
            viewer = Self::of_first(lab, run, palette, any)?;
            which = "of the run".to_owned();
        }
        let count = counted(viewer.games.len() as u64, "game");
        Ok((
            viewer,
            format!(
                "This page holds {count} {which}, in their order. `snakelab replay --html` shows any other game."
            ),
        ))
    }

    /// The first games for which `wanted_for` names a player.
    fn of_first(
        lab: &Lab,
        run: &SavedRun,
        palette: &Palette,
        wanted_for: impl Fn(&Record) -> Option<usize>,
    ) -> Result<Self, LabError> {
        let (mut games, mut bytes) = (Vec::new(), 0);
        for_each_game(lab, run, 0..MAX_SEARCHED_GAMES, |record| {
            if games.len() < MAX_GAMES
                && bytes < MAX_EMBEDDED_BYTES
                && let Some(player) = wanted_for(&record)
            {
                let game = Game::new(lab, run, &record, player, palette);
                bytes += script_json(&game).len();
                games.extend(game);
            }
            Ok::<_, LabError>(())
        })?;
        Ok(Self { side: run.plan.arena.side, games })
    }

    pub fn json(&self) -> String {
        script_json(self)
    }
}

impl Game {
    /// The game, with the requests for the snake of `player` that lasted longest.
    fn new(
        lab: &Lab,
        run: &SavedRun,
        record: &Record,
        player: usize,
        palette: &Palette,
    ) -> Option<Self> {
        let Record { seed, rotation, turns, .. } = *record;
        let plan = &run.plan;
        let names = seat_names(plan, record);
        let snake = |seat| Snake::new(plan, seat, &names, palette);
        let mut snakes = Vec::from_iter(record.seats.iter().map(snake));
        let (mut food, mut hazards) = (Vec::new(), Vec::new());
        let mut playback = Playback::new(plan, record)?;
        loop {
            let position = playback.position();
            for (seat, snake) in snakes.iter_mut().enumerate() {
                snake.frames.extend(
                    (position.turn() <= record.seats[seat].turns()).then(|| frame(position, seat)),
                );
            }
            Stay::extend(&mut food, position.food(), position.turn());
            Stay::extend(&mut hazards, position.hazards(), position.turn());
            if playback.advance().is_none() {
                break;
            }
        }
        let own = (0..names.len()).rev().filter(|&seat| record.seats[seat].player == player);
        Some(Self {
            title: format!("seed {seed}, rotation {rotation}: {}", outcome(plan, record)),
            command: format!(
                "snakelab replay {} --seed {seed} --rotation {rotation}{}",
                run.id,
                Lab::flag_for(lab.folder())
            ),
            turns,
            you: own.max_by_key(|&seat| record.seats[seat].survival())?,
            snakes,
            food,
            hazards,
        })
    }
}

fn labels(plan: &Plan) -> Labels<'_> {
    Labels::new(plan.entries.iter().map(|entry| entry.name.as_str()), NAME_COLUMNS)
}

/// The label of each seat.
pub(crate) fn seat_names(plan: &Plan, record: &Record) -> Vec<String> {
    let labels = labels(plan);
    record.seats.iter().map(|seat| labels.of(&plan.entries[seat.player].name)).collect()
}

/// A sentence on how a snake died, if it did. `names` has the label of each seat.
pub(crate) fn death(seat: &SeatRecord, names: &[String]) -> Option<String> {
    seat.death.map(|death| {
        let killer = death.by().and_then(|by| Some(format!("{by} · {}", names.get(by)?)));
        let killer = killer.unwrap_or_default();
        let how = match death.cause {
            Cause::HeadCollision => format!("Died head to head with {killer}"),
            Cause::SnakeCollision => format!("Ran into the body of {killer}"),
            Cause::SnakeSelfCollision => "Ran into itself".to_owned(),
            Cause::WallCollision => "Ran into the wall".to_owned(),
            Cause::OutOfHealth => "Starved".to_owned(),
            Cause::Hazard => "Died in a hazard".to_owned(),
        };
        format!("{how} on turn {}.", grouped(seat.turns().into()))
    })
}

fn frame(position: &Position, seat: Seat) -> [i16; 5] {
    let snake = position.snake(seat);
    let mut cells = Vec::from_iter(position.body(seat));
    cells.dedup();
    [
        snake.head.x.into(),
        snake.head.y.into(),
        cells.len() as i16,
        snake.length.cast_signed(),
        snake.health.into(),
    ]
}

impl Stay {
    /// Notes the cells of a turn, each as part of its stay if it was there the turn before.
    fn extend(stays: &mut Vec<Self>, cells: impl Iterator<Item = Point>, turn: Turn) {
        for Point { x, y } in cells {
            match stays.iter_mut().rfind(|stay| stay.0 == [x, y] && stay.2 + 1 == turn) {
                Some(stay) => stay.2 = turn,
                None => stays.push(Self([x, y], turn, turn)),
            }
        }
    }
}

impl Snake {
    /// `names` has the label of each seat.
    fn new(plan: &Plan, seat: &SeatRecord, names: &[String], palette: &Palette) -> Self {
        let name = &plan.entries[seat.player].name;
        let answers = seat.answers.clone().unwrap_or_default();
        Self {
            name: name.clone(),
            colour: palette.hex(name),
            frames: Vec::new(),
            death: death(seat, names),
            shouts: answers.shouts,
            misses: answers.misses.iter().map(|(turn, miss)| (*turn, miss.to_string())).collect(),
            milliseconds: answers.microseconds.iter().map(|time| time / 1000).collect(),
        }
    }
}
