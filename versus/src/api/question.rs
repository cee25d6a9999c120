//! Reading a request for a move, from any engine. Only what the move depends on is read, and of that
//! only the board and the snake that is asked must be there.

use std::{cmp::Reverse, time::Duration};

use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    GameId, Mode, Settings,
    rules::{MAX_HEALTH, MAX_SEATS, Point, Position, PositionError, Rules, Seat, Turn},
};

#[derive(Deserialize)]
pub(crate) struct Question {
    game: Option<Game>,
    turn: Option<Turn>,
    board: Board,
    you: Snake,
}

#[derive(Deserialize)]
struct Game {
    id: Option<String>,
    ruleset: Option<Ruleset>,
    map: Option<String>,
    timeout: Option<u32>,
}

#[derive(Deserialize)]
struct Ruleset {
    name: Option<String>,
    settings: Option<RulesetSettings>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RulesetSettings {
    hazard_damage_per_turn: Option<i16>,
    food_spawn_chance: Option<serde_json::Value>,
    minimum_food: Option<serde_json::Value>,
    royale: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct Board {
    height: u8,
    width: u8,
    snakes: Vec<Snake>,
    food: Option<Vec<Cell>>,
    hazards: Option<Vec<Cell>>,
}

#[derive(Deserialize)]
struct Snake {
    id: Option<String>,
    health: Option<i32>,
    body: Option<Vec<Cell>>,
}

/// A place that may lie far off the board, as the bookkeeping of Snail Mode does.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(crate) struct Cell {
    #[serde(alias = "X")]
    x: i32,
    #[serde(alias = "Y")]
    y: i32,
}

/// A request for a move that cannot be answered.
#[derive(Debug, thiserror::Error)]
pub(crate) enum QuestionError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("no snake on the board has the id and the body of `you`")]
    You,
}

impl Question {
    pub fn tag(&self) -> u32 {
        GameId::tag_of(self.game.as_ref().and_then(|game| game.id.as_deref()).unwrap_or_default())
    }

    pub fn timeout(&self) -> Duration {
        let given = self.game.as_ref().and_then(|game| game.timeout);
        Duration::from_millis(given.unwrap_or(Settings::default().timeout_ms).into())
    }

    /// The position, and the seat of the snake that is asked.
    pub fn position(&self) -> Result<(Position, Seat), QuestionError> {
        let Board { snakes, food, hazards, .. } = &self.board;
        let rules = self.rules();
        let mut position = Position::new(rules, self.turn.unwrap_or(0))?;
        let you = snakes.iter().position(|it| it.id == self.you.id && it.body == self.you.body);
        let you = you.ok_or(QuestionError::You)?;
        let living = self.living(you, position.clone())?;
        living.iter().try_for_each(|&index| snakes[index].add_to(&mut position))?;
        let on_board = |cells| points(cells).filter(|&cell| rules.contains(cell));
        on_board(food).try_for_each(|cell| position.add_food(cell))?;
        position.set_hazards(on_board(hazards))?;
        Ok((position, living.partition_point(|&index| index < you)))
    }

    /// The settings of its game, but for the number of seats.
    pub fn settings(&self) -> Result<Settings, String> {
        fn or<T: DeserializeOwned>(given: Option<&serde_json::Value>, usual: T) -> T {
            given.and_then(|it| T::deserialize(it).ok()).unwrap_or(usual)
        }
        let (game, usual) = (self.game.as_ref(), Settings::default());
        let ruleset = game.and_then(|game| game.ruleset.as_ref());
        let given = ruleset.and_then(|it| it.settings.as_ref());
        let name = ruleset.and_then(|it| it.name.as_deref()).unwrap_or_default();
        let damage = self.rules().hazard_damage;
        let shrink_every = given.and_then(|it| it.royale.as_ref()?.get("shrinkEveryNTurns"));
        Ok(Settings {
            game: Mode::of_api(name, game.and_then(|it| it.map.as_deref()).unwrap_or_default())?,
            width: self.board.width,
            height: self.board.height,
            food_spawn_chance: or(
                given.and_then(|it| it.food_spawn_chance.as_ref()),
                usual.food_spawn_chance,
            ),
            minimum_food: or(given.and_then(|it| it.minimum_food.as_ref()), usual.minimum_food),
            hazard_damage: damage
                .try_into()
                .map_err(|_| format!("a hazard damage of {damage} is not from 0 to 255"))?,
            shrink_every: or(shrink_every, usual.shrink_every).max(1),
            timeout_ms: self.timeout().as_millis() as u32,
            ..usual
        })
    }

    /// An unknown ruleset counts as standard.
    fn rules(&self) -> Rules {
        let ruleset = self.game.as_ref().and_then(|game| game.ruleset.as_ref());
        let name = ruleset.and_then(|it| it.name.as_deref()).unwrap_or_default();
        let damage = ruleset.and_then(|it| it.settings.as_ref()?.hazard_damage_per_turn);
        Rules {
            width: self.board.width,
            height: self.board.height,
            is_wrapped: name.contains(Mode::Wrapped.name()),
            is_constrictor: name.contains(Mode::Constrictor.name()),
            hazard_damage: damage.unwrap_or(Settings::default().hazard_damage.into()),
        }
    }

    /// The indices of the snakes that count, in rising order. The site lists dead snakes without
    /// saying so, and so a snake is left out if it cannot be on the board with `you` and those that
    /// are longer, since the dead stop growing. Of more snakes than there are seats, the nearest count.
    fn living(&self, you: usize, mut board: Position) -> Result<Vec<usize>, PositionError> {
        let snakes = &self.board.snakes;
        snakes[you].add_to(&mut board)?;
        let (rules, head) = (*board.rules(), board.snake(0).head);
        let mut others = Vec::from_iter((0..snakes.len()).filter(|&index| index != you));
        others.sort_by_key(|&index| {
            let other = points(&snakes[index].body).next().filter(|&it| rules.contains(it));
            let distance = other.map(|other| rules.distance(head, other));
            let length = snakes[index].body.as_ref().map(Vec::len);
            (distance.filter(|_| snakes.len() > MAX_SEATS), Reverse(length))
        });
        others.retain(|&index| snakes[index].add_to(&mut board).is_ok());
        others.push(you);
        others.sort_unstable();
        Ok(others)
    }
}

impl Snake {
    fn add_to(&self, position: &mut Position) -> Result<(), PositionError> {
        let health = self.health.map_or(MAX_HEALTH, |it| it.clamp(0, MAX_HEALTH.into()) as u8);
        position.add_snake(&Vec::from_iter(points(&self.body)), health)
    }
}

pub(crate) fn points(cells: &Option<Vec<Cell>>) -> impl Iterator<Item = Point> {
    let narrow = |value: i32| value.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
    cells.iter().flatten().map(move |cell| Point { x: narrow(cell.x), y: narrow(cell.y) })
}
