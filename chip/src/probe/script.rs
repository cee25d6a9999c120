//! Converts a game played on the host into the requests that replay it on the chip.

use std::sync::atomic::AtomicBool;

use snakelab_protocol::Request;
use snakelab_simulator::{
    Board, Detail, Entrant, Game, PlayError, Record,
    strategies::grid::{Direction, Position, Rules, Size, Small},
};

/// The requests for one game. The chip is told the host's moves whatever it answers, so a whole
/// batch can be sent without waiting.
pub struct Script {
    pub record: Record,
    pub requests: Vec<Request>,
    /// The host's move for each request that asks for one.
    pub moves: Vec<Direction>,
}

impl Script {
    pub fn play(entrant: &Entrant, board: &Board) -> Result<Self, PlayError> {
        let (record, _) = entrant.try_play(&AtomicBool::new(false), board, Detail::Replay)?;
        let moves = record.replay.iter().flat_map(|replay| replay.path.iter().chain(&replay.fatal));
        let moves: Vec<_> = moves.copied().collect();
        let mut game = Game::<Small>::new(board, Detail::Outcome);
        let mut requests = set_up(board, &game);
        let mut question = place_snake(game.position(), &mut requests);
        for &step in &moves {
            requests.push(question);
            let food = game.play(step);
            let head = game.position().head();
            question = food.map_or(Request::Tick(head), |food| Request::Meal { head, food });
        }
        Ok(Self { record, requests, moves })
    }
}

/// The requests that set up a board. A board of the UIAPduino's Snake page is set up with `Reset`,
/// as the page itself does.
fn set_up(board: &Board, game: &Game<'_, Small>) -> Vec<Request> {
    let start = game.position();
    let rules = board.rules;
    let size = board.layout.size;
    let clear = match (rules, size) {
        (Rules::Trail, Size { width: 16, height: 16 }) => Request::Reset,
        _ => Request::Rules { rules, size, limit: start.moves_left() },
    };
    let rocks = size.cells().filter(|&cell| !start.open().contains(cell)).map(Request::Rock);
    let options =
        [board.options.tail.map(Request::Tail), board.options.hunger.map(Request::Hunger)];
    let food = start.food().iter().map(Request::Food);
    [clear].into_iter().chain(options.into_iter().flatten()).chain(rocks).chain(food).collect()
}

/// Adds the requests that place a snake with a past, and returns the one that asks for the first move.
fn place_snake(start: &Position<Small>, requests: &mut Vec<Request>) -> Request {
    if start.length() == 1 && start.fasted() == 0 {
        return Request::Start(start.head());
    }
    requests.push(Request::Head(start.head()));
    requests.extend(Vec::from_iter(start.body().steps()).into_iter().rev().map(Request::Body));
    Request::Go { fasted: start.fasted() }
}
