//! Asking a snake for one move in a position, and judging that move.

use serde::Deserialize;
use serde_json::Value;
use snakelab_bench::RunError;
use snakelab_common::{
    names::{excerpt, nearest, printable},
    said::{self, Said},
};
use snakelab_strategies::grid::Directions;

use crate::{
    api::Question,
    explain::Options,
    player::Player,
    referee::Referee,
    rules::{Position, Seat},
};

/// A request that tests a snake.
pub struct Case {
    /// Its position.
    pub position: Position,
    /// The seat of the snake that is asked.
    pub you: Seat,
    /// The name in each seat, if the request has them all.
    pub names: Vec<String>,
    /// What it says of where it comes from.
    pub source: Option<String>,
    expect: Option<Directions>,
    question: Question,
    /// What a server is sent, which does not tell it the answer.
    body: Vec<u8>,
}

impl Case {
    /// Reads a request, which may list the right moves as `expect`.
    pub fn new(mut request: Value) -> Result<Self, String> {
        let mut take = |key| request.as_object_mut().and_then(|it| it.shift_remove(key));
        let (expect, source) = (take("expect"), take("source"));
        let source = source.and_then(|it| it.as_str().map(printable));
        let mut keys = request.as_object().into_iter().flat_map(|it| it.keys());
        if let Some(key) = keys.find(|key| nearest(key, &["expect"]).is_some()) {
            return Err(format!("it has the key `{}`; did you mean `expect`?", excerpt(key)));
        }
        let question = Question::deserialize(&request).map_err(|it| {
            format!(
                "it is no request: {it}. `explain --format board` makes requests of a run or a log"
            )
        })?;
        let (position, you) = question.position().map_err(|it| it.to_string())?;
        let expect = expect.filter(|it| !it.is_null()).map(expected).transpose()?;
        let listed = request["board"]["snakes"]
            .as_array()
            .filter(|it| it.len() == position.living().count());
        let names = listed.into_iter().flatten().map(|snake| snake["name"].as_str().map(excerpt));
        let names = names.collect::<Option<_>>().unwrap_or_default();
        Ok(Self {
            position,
            you,
            names,
            source,
            expect,
            question,
            body: request.to_string().into_bytes(),
        })
    }

    /// The moves that pass: those that it lists, or else all but those that the search shows to lose
    /// where another does not.
    pub fn right_moves(&self) -> Directions {
        let found = || Some(Options::ahead(&self.position, self.you)?.0.unrefuted);
        self.expect.or_else(found).unwrap_or(Directions::matching(|_| true))
    }
}

fn expected(given: Value) -> Result<Directions, String> {
    let words =
        if let Value::Array(words) = &given { &words[..] } else { std::slice::from_ref(&given) };
    let words = Vec::from_iter(
        words.iter().map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned)),
    );
    said::expected(words.iter().flat_map(|it| it.split([' ', ','])))
}

impl Referee {
    /// Asks a player of its plan. A server is sent the request for `/start` and `/end` too, as a game of one turn.
    pub fn ask(&self, player: usize, case: &Case) -> Result<Said, RunError> {
        match self.player(player) {
            Player::Builtin(snake) => {
                let played = snake.choose(&case.position, case.you, case.question.tag(), None);
                Ok(Said { played: Some(played), ..Said::default() })
            }
            Player::Remote(remote) => remote.ask_once(&case.body, case.question.timeout()),
            Player::Saved | Player::Absent(_) => Ok(Said::default()),
        }
    }
}
