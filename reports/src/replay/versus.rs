//! The games of several snakes that a page embeds, in the form that `templates/versus.js` reads.
//! Every figure comes with the data, so the page knows no rule.

use itertools::Itertools;
use serde::Serialize;
use snakelab_bench::{Detail, Lab, LabError, RunId};
use snakelab_versus::{
    Plan, Playback, Record, RunGroup, SeatRecord, Settings, Standing,
    rules::{Point, Position, Seat, Turn},
};

use super::script_json;
use crate::{
    chart::Palette,
    format::{Labels, NAME_COLUMNS, counted},
    versus::{death, outcome, seat_names},
};

/// The most games in a page, and the most that are searched for them.
const MAX_GAMES: usize = 200;
const MAX_SEARCHED_GAMES: usize = 20_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Viewer {
    width: u8,
    height: u8,
    games: Vec<Game>,
    opens_at: Turn,
}

#[derive(Serialize)]
struct Game {
    title: String,
    /// The command that prints it, if it is saved.
    command: Option<String>,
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

/// The viewer's JSON for one game.
pub(crate) fn viewer_of_game(
    plan: &Plan,
    saved: Option<(&Lab, RunId)>,
    record: &Record,
    palette: &Palette,
    opens_at: Turn,
) -> String {
    let servers = record.seats.iter().filter(|seat| seat.answers.is_some());
    let player = servers.map(|seat| seat.player).min().unwrap_or(record.seats[0].player);
    let games = Vec::from_iter(Game::new(plan, saved, record, player, palette));
    let Settings { width, height, .. } = plan.contest;
    script_json(&Viewer { width, height, games, opens_at })
}

/// The viewer's JSON for the first games that some players lost, in at most about `room` bytes, and a
/// sentence that says so. The players are `pair`, or else the new one, or else the user's, or else the best.
/// If they lost none, any games do.
pub(crate) fn viewer_of_group(
    group: &RunGroup<'_>,
    pair: Option<[&str; 2]>,
    palette: &Palette,
    room: usize,
) -> Result<(String, String), LabError> {
    let players = &group.summary.players;
    let is_own = |it: &&Standing| match (pair, &group.summary.focus) {
        (Some(pair), _) => pair.contains(&it.name.as_str()),
        (None, Some([new, _])) => it.name == *new,
        (None, None) => it.mean_ms.is_some(),
    };
    let mut own = Vec::from_iter(players.iter().filter(is_own).map(|it| it.name.as_str()));
    if own.is_empty() {
        own.push(&players[0].name);
    }
    let labels = Labels::new(group.names(), NAME_COLUMNS);
    let names = own.iter().map(|it| labels.of(it)).join(" or ");
    let mut which = format!("that {names} lost");
    let mut games = first_games(group, &own, palette, room, Record::is_lost_by)?;
    if games.is_empty() {
        let is_seated = |record: &Record, player| record.seats.iter().any(|it| it.player == player);
        games = first_games(group, &own, palette, room, is_seated)?;
        which = format!("of {names}");
    }
    let contents = format!(
        "This page holds {} {which}, in their order. `snakelab replay --html` shows any other game.",
        counted(games.len() as u64, "game")
    );
    let Settings { width, height, .. } = group.runs[0].plan.contest;
    let viewer = Viewer { width, height, games, opens_at: 0 };
    Ok((script_json(&viewer), contents))
}

/// The first games of each run that are wanted for one of the players called `own`.
fn first_games(
    group: &RunGroup<'_>,
    own: &[&str],
    palette: &Palette,
    room: usize,
    is_wanted: impl Fn(&Record, usize) -> bool,
) -> Result<Vec<Game>, LabError> {
    let mut all = Vec::new();
    for run in &group.runs {
        // Its players get the names and the colours that they have in the chapter.
        let mut plan = run.plan.clone();
        for (index, player) in plan.players.iter_mut().enumerate() {
            player.name = group.name_of(run.id, index).unwrap_or(&player.name).to_owned();
        }
        let names = plan.names();
        let players = Vec::from_iter((0..names.len()).filter(|&it| own.contains(&names[it])));
        let (mut games, mut bytes) = (Vec::new(), 0);
        let keys = (0, 0)..=plan.keys().take(MAX_SEARCHED_GAMES).last().unwrap_or_default();
        // The error without a cause ends the reading once the page is full.
        let read = group.lab.for_each_game_in(run, keys, Detail::Replay, |_, record| {
            if let Some(&player) = players.iter().find(|&&it| is_wanted(&record, it)) {
                let game = Game::new(&plan, Some((group.lab, run.id)), &record, player, palette);
                bytes += script_json(&game).len();
                games.extend(game);
            }
            let runs = group.runs.len();
            if games.len() * runs < MAX_GAMES && bytes * runs < room { Ok(()) } else { Err(None) }
        });
        read.or_else(|error: Option<LabError>| error.map_or(Ok(()), Err))?;
        all.append(&mut games);
    }
    Ok(all)
}

impl Game {
    /// The game, with the requests for the snake of `player` that lasted longest.
    fn new(
        plan: &Plan,
        saved: Option<(&Lab, RunId)>,
        record: &Record,
        player: usize,
        palette: &Palette,
    ) -> Option<Self> {
        let Record { seed, rotation, turns, .. } = *record;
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
            Stay::extend(&mut hazards, position.hazards().dedup(), position.turn());
            if playback.advance().is_none() {
                break;
            }
        }
        let own = (0..names.len()).rev().filter(|&seat| record.seats[seat].player == player);
        Some(Self {
            title: format!("seed {seed}, rotation {rotation}: {}", outcome(plan, record)),
            command: saved.map(|(lab, run)| {
                let flag = Lab::flag_for(lab.folder());
                format!("snakelab replay {run} --seed {seed} --rotation {rotation}{flag}")
            }),
            turns,
            you: own.max_by_key(|&seat| record.seats[seat].survival())?,
            snakes,
            food,
            hazards,
        })
    }
}

fn frame(position: &Position, seat: Seat) -> [i16; 5] {
    let snake = position.snake(seat);
    let (Point { x, y }, cells) = (snake.head, position.body(seat).dedup().count());
    [x.into(), y.into(), cells as i16, snake.length.cast_signed(), snake.health.into()]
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
        let name = &plan.players[seat.player].name;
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
