//! Sokoban levels, rebuilt from their solutions in LURD notation.
//!
//! ```
//! let levels = snakelab_puzzles::sokoban::rebuild("Solution\n2R")?;
//! assert_eq!(levels[0].to_string(), "######\n#@$ .#\n######\n");
//! # Ok::<(), snakelab_puzzles::InputError>(())
//! ```

mod board;
mod level;
mod limits;
mod moves;
mod run_length;
mod sections;

use std::iter;

use board::Board;
pub use level::Level;
use limits::Limits;
use moves::{Game, Move};
use sections::{Paragraph, Section, Title};

use crate::{InputError, input::excerpt};

/// Rebuilds a level from each solution in `text`, which holds bare moves or the `.sok` format. A
/// text without a solution is an error. The rules are in `docs/reference/puzzles.md`.
pub fn rebuild(text: &str) -> Result<Vec<Level>, InputError> {
    let mut collection = Collection { levels: Vec::new(), limits: Limits::FULL };
    let mut sections = sections::read(text).peekable();
    let is_board = |next: &Result<Section, _>| matches!(next, Ok(Section::Board(_)));
    let mut first_untitled = None;
    while let Some(section) = sections.next() {
        match (section?, &first_untitled) {
            (Section::Board(_), Some(game)) => return Err(title_or_moves(game)),
            (Section::Board(rows), None) => {
                let games = iter::from_fn(|| sections.next_if(|next| !is_board(next)));
                collection.read_puzzle(&rows, games)?;
            }
            (Section::Game(game, title), _) => {
                collection.read_without_board(&game, title)?;
                first_untitled = first_untitled.or((title == Title::None).then_some(game));
            }
        }
    }
    if collection.levels.is_empty() {
        return Err(InputError::missing("there is no solution: no line is made wholly of moves"));
    }
    Ok(collection.levels)
}

/// The levels so far, and what is left of the limits.
struct Collection {
    levels: Vec<Level>,
    limits: Limits,
}

impl Collection {
    /// Adds a level for each of the `games` that solves the board in `rows`.
    fn read_puzzle<'a>(
        &mut self,
        rows: &Paragraph,
        games: impl Iterator<Item = Result<Section<'a>, InputError>>,
    ) -> Result<(), InputError> {
        let mut games = games.peekable();
        // A board without games is not parsed, so that a fault in it refuses no file.
        if games.peek().is_none() {
            return Ok(());
        }
        let board = Board::parse(rows, &mut self.limits.board_cells)?;
        let levels_before = self.levels.len();
        let mut first_failure = None;
        while let Some(Section::Game(lines, title)) = games.next().transpose()? {
            let game = Game::parse(&lines, &mut self.limits.moves)?;
            match board.solution(game) {
                Ok(moves) => self.add(&moves, &lines)?,
                Err(cause) if title == Title::Solution => return Err(lines.error(cause)),
                Err(cause) => first_failure = first_failure.or(Some(lines.error(cause))),
            }
        }
        // If no game solves the board, its level would be missing without a word.
        first_failure.filter(|_| self.levels.len() == levels_before).map_or(Ok(()), Err)
    }

    /// Adds the level of a game that no board can confirm to be a solution.
    fn read_without_board(&mut self, lines: &Paragraph, title: Title) -> Result<(), InputError> {
        let game = Game::parse(lines, &mut self.limits.moves)?;
        if game.is_reverse {
            return Err(lines.error("only its board shows where a reverse game must end; add it"));
        } else if title == Title::Other {
            let cause =
                "this may not be a solution; put its board above it, or title it `Solution`";
            return Err(lines.error(cause));
        }
        self.add(&game.moves, lines)?;
        if title == Title::None && sections::is_name(lines.first.text) {
            return Err(title_or_moves(lines));
        }
        Ok(())
    }

    fn add(&mut self, moves: &[Move], lines: &Paragraph) -> Result<(), InputError> {
        let Limits { solutions, level_cells, .. } = &mut self.limits;
        let level = solutions.spend(1).and_then(|()| Level::from_solution(moves, level_cells));
        self.levels.push(level.map_err(|cause| lines.error(cause))?);
        Ok(())
    }
}

fn title_or_moves(game: &Paragraph) -> InputError {
    game.error(format!(
        "`{}` may be a title or moves; write `Title:` or `Solution:` before it",
        excerpt(game.first.text)
    ))
}
