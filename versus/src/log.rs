//! Games that were played elsewhere: the official command's log, and the site's frames.
//!
//! Both list positions and no moves. So each turn is played again with the moves that lead to the next
//! position, which makes a record like snakelab's own, and shows whether the rules were the expected ones.

use std::{array, collections::BTreeMap};

use serde::Deserialize;
use serde_json::Value;
use snakelab_bench::{PlayerSpec, Seeds, Source};
use snakelab_common::names::excerpt;
use snakelab_strategies::grid::Direction;

use crate::{
    Answers, Miss, Mode, Plan, Record, SeatRecord, Settings,
    api::{Cell, Customizations, Question, points},
    explain::joint_moves,
    playback::start_of,
    rules::{Cause, MAX_SEATS, Moves, Position, Seat, TURN_LIMIT, Turn},
};

/// A position, with the keys of the API or of the site.
#[derive(Deserialize)]
struct Frame {
    #[serde(alias = "Turn", default)]
    turn: Turn,
    #[serde(alias = "Snakes")]
    snakes: Vec<Snake>,
    #[serde(alias = "Food")]
    food: Option<Vec<Cell>>,
    #[serde(alias = "Hazards")]
    hazards: Option<Vec<Cell>>,
}

#[derive(Deserialize)]
struct Snake {
    #[serde(alias = "ID")]
    id: String,
    #[serde(alias = "Name")]
    name: Option<String>,
    #[serde(alias = "Body")]
    body: Option<Vec<Cell>>,
    #[serde(alias = "Health", default)]
    health: i32,
    #[serde(alias = "Latency", default)]
    latency: Value,
    #[serde(alias = "Shout")]
    shout: Option<String>,
    #[serde(rename = "Death")]
    death: Option<Value>,
    #[serde(default)]
    customizations: Value,
    #[serde(rename = "Color", default)]
    colour: Value,
}

impl Frame {
    fn snake(&self, id: &str) -> Option<&Snake> {
        self.snakes.iter().find(|snake| snake.id == id)
    }
}

/// A game from a file.
pub struct Log {
    /// Its settings, and a player for each snake.
    pub plan: Plan,
    /// The game.
    pub record: Record,
    /// Whether the file has the settings itself.
    pub has_settings: bool,
}

impl Log {
    /// Reads the JSON values of a file. The site's frames are taken to have the `given` settings.
    pub fn parse(values: Vec<Value>, given: Settings) -> Result<Self, String> {
        let has_settings = values.first().is_some_and(|it| it.get("ruleset").is_some());
        let (settings, frames) = match values.first() {
            _ if has_settings => of_command(values)?,
            Some(first) if first.get("frames").or(first.get("Frames")).is_some() => {
                (given, of_site(values)?)
            }
            _ => {
                return Err("it is neither a log of `battlesnake play --output`, whose first line has `ruleset`, \
                            nor the site's `frames`. Single requests are for `snakelab check`".into());
            }
        };
        let (plan, record) = replayed(settings, &frames).map_err(|cause| match has_settings {
            true => cause,
            false => format!("{cause}. The site's frames lack the settings, so check --game, --width and --height"),
        })?;
        Ok(Self { plan, record, has_settings })
    }
}

fn of_command(values: Vec<Value>) -> Result<(Settings, Vec<Frame>), String> {
    let requests =
        Vec::from_iter(values.into_iter().zip(1..).filter(|it| it.0.get("board").is_some()));
    let wrong = |line: usize| move |cause| format!("line {line} is no request: {cause}");
    let (first, line) = requests.first().ok_or("it is cut off before its first turn")?;
    let settings = Question::deserialize(first).map_err(wrong(*line))?.settings()?;
    let frames = requests.iter().map(|(request, line)| {
        let turn = Turn::deserialize(&request["turn"]).map_err(wrong(*line))?;
        Ok(Frame { turn, ..Frame::deserialize(&request["board"]).map_err(wrong(*line))? })
    });
    Ok((settings, frames.collect::<Result<_, String>>()?))
}

/// The pages may come in any order, and overlap.
fn of_site(pages: Vec<Value>) -> Result<Vec<Frame>, String> {
    let mut by_turn = BTreeMap::new();
    for page in &pages {
        let frames = page.get("frames").or(page.get("Frames")).ok_or("a page has no `frames`")?;
        let frames = Option::<Vec<Frame>>::deserialize(frames)
            .map_err(|it| format!("a frame is wrong: {it}"))?;
        by_turn.extend(frames.into_iter().flatten().map(|frame| (frame.turn, frame)));
    }
    Ok(by_turn.into_values().collect())
}

fn replayed(settings: Settings, frames: &[Frame]) -> Result<(Plan, Record), String> {
    if let Some(turn) = (0..).zip(frames).find(|(turn, it)| it.turn != *turn).map(|it| it.0) {
        return Err(format!(
            "it lacks turn {turn}; the pages of a game go into one file, one after another"
        ));
    }
    let first = frames.first().ok_or("it has no turn")?;
    if frames.len() > TURN_LIMIT as usize + 1 {
        return Err(format!("a game has at most {TURN_LIMIT} turns"));
    }
    let settings = Settings { snakes: first.snakes.len().min(MAX_SEATS + 1) as u8, ..settings };
    settings.check()?;
    let name =
        |it: &Snake| it.name.clone().filter(|it| !it.trim().is_empty()).unwrap_or(it.id.clone());
    let players = first.snakes.iter().map(|it| PlayerSpec::new(&name(it), Source::Saved));
    let seeds = Seeds::first(1).map_err(|it| it.to_string())?;
    let plan = Plan::new(settings, players.collect(), seeds).map_err(|it| it.to_string())?;

    let ids = Vec::from_iter(first.snakes.iter().map(|it| it.id.as_str()));
    let seats = first.snakes.iter().enumerate().map(|(player, snake)| SeatRecord {
        player,
        start: points(&snake.body).next().unwrap_or_default(),
        answers: Some(Box::new(Answers { customizations: snake.looks(), ..Answers::default() })),
        ..SeatRecord::default()
    });
    let mut record =
        Record { seats: seats.collect(), hazards: Some(Vec::new()), ..Record::default() };
    let mut position = start_of(&settings, &record).map_err(|it| format!("at the start {it}"))?;
    let rules = format!("{}, {}×{}", settings.game.name(), settings.width, settings.height);
    if !fits(&position, first, &ids) || !has_usual_food(&settings, first) {
        return Err(format!("its start is not one of {rules}"));
    }
    add_chance(&mut position, first, &mut record)?;
    for frame in &frames[1..] {
        let foreign = || {
            format!(
                "turn {} does not follow from the one before under the rules of {rules}",
                frame.turn
            )
        };
        let fitting = moves_to(&mut position, frame, &ids);
        let &(moves, causes) = fitting.first().ok_or_else(foreign)?;
        for seat in position.living() {
            let own = &mut record.seats[seat];
            own.path.push(moves[seat].letter());
            own.is_last_move_guessed = fitting.iter().any(|it| it.0[seat] != moves[seat]);
            own.is_cause_guessed = fitting.iter().any(|it| it.1[seat] != causes[seat]);
            let answer = frame.snake(ids[seat]).zip(own.answers.as_mut());
            answer
                .into_iter()
                .for_each(|(snake, answers)| snake.answer(answers, position.turn(), &settings));
        }
        position.play(&moves);
        add_chance(&mut position, frame, &mut record)?;
    }
    if !position.is_over() && position.turn() < TURN_LIMIT {
        return Err(format!("it is cut off at turn {}, before the game's end", position.turn()));
    }
    record.finish(&position);
    Ok((plan, record))
}

/// A square board begins with food at its centre, which shows a wrong size where no wall does.
fn has_usual_food(settings: &Settings, start: &Frame) -> bool {
    let mut food = points(&start.food).peekable();
    let is_exempt =
        !settings.has_fixed_starts() || food.peek().is_none() || points(&start.hazards).count() > 0;
    is_exempt || food.any(|it| it == settings.centre())
}

/// Whether the snakes are as a frame has them, and no food is left that it lacks.
fn fits(position: &Position, frame: &Frame, ids: &[&str]) -> bool {
    let has_snake = |(seat, id): (Seat, &&str)| {
        let own = position.snake(seat);
        match frame.snake(id).filter(|it| it.death.is_none()) {
            Some(snake) => {
                own.death.is_none()
                    && snake.health == i32::from(own.health)
                    && points(&snake.body).eq(position.body(seat))
            }
            None => own.death.is_some(),
        }
    };
    ids.iter().enumerate().all(has_snake)
        && position.food().all(|food| points(&frame.food).any(|it| it == food))
}

/// All moves that lead to a frame, each with the deaths that they cause. Those come first in which a
/// snake that has gone from it hits neither a wall nor a body.
fn moves_to(
    position: &mut Position,
    frame: &Frame,
    ids: &[&str],
) -> Vec<(Moves, [Option<Cause>; MAX_SEATS])> {
    let choices = Vec::from_iter(position.living().map(|seat| {
        let (head, open) = (position.snake(seat).head, position.open_moves(seat));
        let next = frame.snake(ids[seat]).and_then(|it| points(&it.body).next());
        let leads_there =
            |it: &Direction| next.is_none_or(|next| position.rules().step(head, *it) == next);
        let mut moves = Vec::from_iter(Direction::ALL.into_iter().filter(leads_there));
        moves.sort_by_key(|&it| (!open.contains(it), it != position.snake(seat).last_move));
        (seat, moves)
    }));
    let (before, seats) = (position.checkpoint(), position.living());
    Vec::from_iter(joint_moves(0, Direction::Up, choices).filter_map(|moves| {
        position.play(&moves);
        let causes = array::from_fn(|seat| Some(position.snake(seat).death?.cause));
        let is_fit = !seats.is_empty() && fits(position, frame, ids);
        position.restore(&before);
        is_fit.then_some((moves, causes))
    }))
}

/// Gives a position the new food and the hazards of its frame, and records them.
fn add_chance(position: &mut Position, frame: &Frame, record: &mut Record) -> Result<(), String> {
    let (rules, turn) = (*position.rules(), position.turn());
    let wrong = |cause| format!("on turn {turn} {cause}");
    for food in points(&frame.food).filter(|_| !rules.is_constrictor) {
        if position.food().all(|it| it != food) {
            position.add_food(food).map_err(wrong)?;
            record.foods.push((turn, food.x, food.y));
        }
    }
    // The command keeps the notes of Snail Mode as hazards off the board.
    let hazards = Vec::from_iter(points(&frame.hazards).filter(|&it| rules.contains(it)));
    position.set_hazards(hazards.iter().copied()).map_err(wrong)?;
    record.hazards.get_or_insert_default().push(hazards);
    Ok(())
}

impl Snake {
    fn looks(&self) -> Customizations {
        let colour = self.colour.as_str().or(self.customizations["color"].as_str());
        Customizations { color: colour.unwrap_or_default().to_owned(), ..Customizations::default() }
    }

    /// Notes how it answered the request of the turn before its frame.
    fn answer(&self, answers: &mut Answers, turn: Turn, settings: &Settings) {
        let milliseconds = self.latency.as_f64().or_else(|| self.latency.as_str()?.parse().ok());
        let timeout = f64::from(settings.timeout_ms);
        let milliseconds =
            if self.latency == "timeout" { timeout } else { milliseconds.unwrap_or(0.0) };
        answers.microseconds.push((1000.0 * milliseconds) as u32);
        answers.misses.extend((milliseconds >= timeout).then_some((turn, Miss::Late)));
        answers.shouts.extend(self.shout.clone().filter(|it| !it.is_empty()).map(|it| (turn, it)));
    }
}

impl Mode {
    /// The mode of a ruleset and a map, as the API names them.
    pub(crate) fn of_api(ruleset: &str, map: &str) -> Result<Self, String> {
        match Self::ALL.into_iter().find(|it| it.name() == ruleset) {
            Some(Self::Standard) if map == Self::SnailMode.name() => Ok(Self::SnailMode),
            None if ruleset == "solo" => Ok(Self::Standard),
            mode => mode.ok_or_else(|| {
                format!("snakelab does not know the ruleset `{}`", excerpt(ruleset))
            }),
        }
    }
}
