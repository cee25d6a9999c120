//! The body of a request, and the official command's log, which consists of such bodies.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Mode, Plan, Playback, Record, Settings,
    rules::{Point, Position, Seat, Turn},
};

/// A game as one snake is told of it.
#[derive(Clone, Debug, Serialize)]
pub struct State<You = Snake> {
    game: Game,
    turn: Turn,
    board: Board,
    you: You,
}

#[derive(Clone, Debug, Serialize)]
struct Game {
    id: String,
    ruleset: Ruleset,
    map: String,
    timeout: u32,
    source: String,
}

#[derive(Clone, Debug, Serialize)]
struct Ruleset {
    name: String,
    version: String,
    settings: RulesetSettings,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct RulesetSettings {
    food_spawn_chance: i32,
    minimum_food: i32,
    hazard_damage_per_turn: i16,
    hazard_map: String,
    hazard_map_author: String,
    royale: Royale,
    squad: Squad,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Royale {
    shrink_every_n_turns: Turn,
}

/// No mode here has squads, but clients fail on a missing field.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Squad {
    allow_body_collisions: bool,
    shared_elimination: bool,
    shared_health: bool,
    shared_length: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Board {
    height: u8,
    width: u8,
    snakes: Vec<Snake>,
    food: Vec<Point>,
    hazards: Vec<Point>,
}

/// A snake in a [`State`].
#[derive(Clone, Debug, Serialize)]
pub struct Snake {
    id: String,
    name: String,
    latency: String,
    health: u8,
    body: Vec<Point>,
    head: Point,
    length: u16,
    shout: String,
    squad: String,
    customizations: Customizations,
}

/// How a snake wants to look. snakelab only passes this on to the other snakes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "these are the API's fields")]
pub struct Customizations {
    pub color: String,
    pub head: String,
    pub tail: String,
}

impl Game {
    fn new(settings: &Settings, id: String) -> Self {
        let (rules, map) = match settings.game {
            Mode::SnailMode => (Mode::Standard, Mode::SnailMode),
            Mode::Royale => (Mode::Royale, Mode::Royale),
            other => (other, Mode::Standard),
        };
        let ruleset = Ruleset {
            name: rules.name().to_owned(),
            version: "snakelab".to_owned(),
            settings: RulesetSettings {
                food_spawn_chance: settings.food_spawn_chance.into(),
                minimum_food: settings.minimum_food.into(),
                hazard_damage_per_turn: settings.hazard_damage.into(),
                royale: Royale { shrink_every_n_turns: settings.shrink_every },
                ..RulesetSettings::default()
            },
        };
        let (map, source) = (map.name().to_owned(), "custom".to_owned());
        Self { id, ruleset, map, timeout: settings.timeout_ms, source }
    }
}

impl Snake {
    fn new(plan: &Plan, record: &Record, position: &Position, seat: Seat) -> Self {
        let snake = position.snake(seat);
        let seat_record = &record.seats[seat];
        let answers = seat_record.answers.as_ref();
        let last_turn = position.turn().min(seat_record.turns()).checked_sub(1);
        let last_answer = answers.zip(last_turn);
        let microseconds = last_answer.and_then(|(it, turn)| it.microseconds.get(turn as usize));
        Self {
            id: record.id.of_snake(seat),
            name: plan.players[seat_record.player].name.clone(),
            latency: (microseconds.unwrap_or(&0) / 1000).to_string(),
            health: snake.health,
            body: position.body(seat).collect(),
            head: snake.head,
            length: snake.length,
            shout: last_answer.and_then(|(it, turn)| it.shout(turn)).unwrap_or_default().to_owned(),
            squad: String::new(),
            customizations: answers.map(|it| it.customizations.clone()).unwrap_or_default(),
        }
    }
}

impl<You> State<You> {
    fn with_you(plan: &Plan, record: &Record, position: &Position, you: You) -> Self {
        let board = Board {
            height: position.rules().height,
            width: position.rules().width,
            snakes: position
                .living()
                .map(|seat| Snake::new(plan, record, position, seat))
                .collect(),
            food: position.food().collect(),
            hazards: position.hazards().collect(),
        };
        let game = Game::new(&plan.contest, record.id.of_game());
        Self { game, turn: position.turn(), board, you }
    }
}

/// A function that gives each seat's [`State`] as JSON. They differ only in their last field, so all
/// before it is written once.
pub(crate) fn request_bodies(
    plan: &Plan,
    record: &Record,
    position: &Position,
) -> impl Fn(Seat) -> Vec<u8> {
    const PLAIN: &str = "plain data has a JSON form";
    const USUAL_BYTES: usize = 4096;
    let mut shared = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut shared, &State::with_you(plan, record, position, ())).expect(PLAIN);
    shared.truncate(shared.len() - "null}".len());
    move |you| {
        let mut body = Vec::with_capacity(2 * shared.len());
        body.extend_from_slice(&shared);
        serde_json::to_writer(&mut body, &Snake::new(plan, record, position, you)).expect(PLAIN);
        body.push(b'}');
        body
    }
}

impl State {
    /// What the snake in seat `you` is sent. `record` must reach at least as far as `position`.
    pub(crate) fn new(plan: &Plan, record: &Record, position: &Position, you: Seat) -> Self {
        Self::with_you(plan, record, position, Snake::new(plan, record, position, you))
    }
}

/// The lines that the official command's `--output` would hold for a game: its settings, each turn
/// as the snake in seat `you` sees it, and its result.
pub fn official_log<'a>(
    plan: &'a Plan,
    record: &'a Record,
    you: Seat,
) -> Option<impl Iterator<Item = Value> + 'a> {
    let mut playback = Playback::new(plan, record)?;
    let first = playback.request(you);
    let later =
        std::iter::from_fn(move || playback.advance().map(|()| json!(playback.request(you))));
    let winner = record.winner();
    let result = json!({
        "winnerId": winner.map(|seat| record.id.of_snake(seat)).unwrap_or_default(),
        "winnerName": winner.map_or("", |seat| &plan.players[record.seats[seat].player].name),
        "isDraw": winner.is_none() && record.seats.len() > 1,
    });
    Some([json!(first.game), json!(first)].into_iter().chain(later).chain([result]))
}
