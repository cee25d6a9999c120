//! Works back from a crash to the last position from which the snake could have lived.

use snakelab_strategies::{
    grid::{Bitboard, Capacity, Direction, Directions, Path, Position},
    search::Waves,
};

use super::search::{Finding, Search};
use crate::{Playback, Record, playback::at_capacity};

/// How many steps the search for a losing move may take. A step is the visit of one cell, so the
/// result does not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u64);

impl Default for Effort {
    fn default() -> Self {
        Self(500_000)
    }
}

/// The last move before which an escape was found.
///
/// An escape is a series of legal moves that, if no new food lands, finishes the game or ends on a
/// loop: a path without food from head to tail, which the snake can follow for ever.
///
/// ```
/// use snakelab_simulator::{Arena, BoardFile, Detail, Effort, Game, LosingMove, Settings};
/// use snakelab_simulator::strategies::grid::{Direction::*, Small};
///
/// let file = BoardFile::from_text("corridor", "refill = off\n>>@..#*\n...####")?;
/// let mut game = Game::<Small>::owned(Arena::from_file(file, Settings::default())?.board(0), Detail::Replay);
/// for step in [Right, Right, Right] {
///     game.play(step);
/// }
/// let loss = LosingMove::find(&game.record().unwrap(), Effort::default()).unwrap();
/// assert_eq!((loss.number, loss.is_proved), (1, true));
/// assert_eq!(loss.loop_path, [Down, Left, Left, Up]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LosingMove {
    /// Its number, from 1.
    pub number: u32,
    /// The move that was made.
    pub played: Direction,
    /// An escape from the position before it. It is empty if the snake was on a loop already.
    pub escape: Vec<Direction>,
    /// The loop on which the escape ends, from the head into the tail's cell. It is empty if the
    /// escape finishes the game.
    pub loop_path: Vec<Direction>,
    /// Whether a complete search shows that there is no escape after it.
    pub is_proved: bool,
}

impl LosingMove {
    /// The losing move of a game that has a replay and ended in a crash, if an escape is found.
    /// Where the tail never moves there is none.
    pub fn find(record: &Record, effort: Effort) -> Option<Self> {
        at_capacity!(record.size, Self::find_at(record, effort))
    }

    fn find_at<C: Capacity>(record: &Record, effort: Effort) -> Option<Self> {
        /// On the way back a position gets this share of the effort, so that hard ones are passed.
        const QUICK_SHARE: u64 = 50;
        let replay = record.replay.as_ref().filter(|_| record.rules.tail_moves())?;
        let fatal = replay.fatal?;
        let positions = Positions::<C>::new(record)?;
        let refills = record.refill == Some(true);
        let mut search = Search::new(&positions.after(record.moves), refills);
        let mut is_proved = true;
        let mut backwards = (positions.first..=record.moves).rev();
        let (mut moves, mut escape) = loop {
            let moves = backwards.next()?;
            match search.run(&positions.after(moves), effort.0 / QUICK_SHARE) {
                Finding::Escape(escape) => break (moves, escape),
                finding => is_proved = finding == Finding::NoEscape,
            }
        };
        // The position after the losing move then gets all the effort, and may have an escape too.
        let last_step = search.steps + effort.0;
        while !is_proved && moves < record.moves {
            let position = positions.after(moves + 1);
            let follows_escape = escape.first() == replay.path.get(moves as usize);
            if follows_escape && Self::trimmed(&position, &escape[1..], refills).is_some() {
                escape.remove(0);
            } else {
                match search.run(&position, last_step.saturating_sub(search.steps)) {
                    Finding::Escape(later) => escape = later,
                    Finding::NoEscape => is_proved = true,
                    Finding::OutOfSteps => break,
                }
            }
            moves += u32::from(!is_proved);
        }
        let (escape, loop_path) = Self::trimmed(&positions.after(moves), &escape, refills)?;
        let played = replay.path.get(moves as usize).copied().unwrap_or(fatal);
        let is_proved = is_proved || moves == record.moves;
        Some(Self { number: moves + 1, played, escape, loop_path, is_proved })
    }

    /// The moves of a position that are not shown to lose, if an escape is found after any. Otherwise
    /// they are its legal ones, or all if it has none.
    pub fn right_moves<C: Capacity>(
        position: &Position<C>,
        refills: bool,
        effort: Effort,
    ) -> Directions {
        let (legal, mut search) = (position.legal_moves(), Search::new(position, refills));
        let findings = Direction::ALL.map(|step| {
            let mut after = position.clone();
            if after.play(step).is_err() {
                Finding::NoEscape
            } else if !position.rules().tail_moves()
                || Self::trimmed(&after, &[], refills).is_some()
            {
                Finding::Escape(Vec::new())
            } else {
                search.run(&after, effort.0)
            }
        });
        match findings.iter().any(|it| matches!(it, Finding::Escape(_))) {
            true => Directions::matching(|step| findings[step as usize] != Finding::NoEscape),
            false => Directions::matching(|step| legal.is_empty() || legal.contains(step)),
        }
    }

    /// The move that the escape makes in place of the losing one. Where new food has closed the way,
    /// the two can be the same.
    pub fn better_move(&self) -> Option<Direction> {
        self.escape.first().or(self.loop_path.first()).copied()
    }

    /// The shortest start of `steps` that is an escape, and its loop.
    fn trimmed<C: Capacity>(
        start: &Position<C>,
        steps: &[Direction],
        refills: bool,
    ) -> Option<(Vec<Direction>, Vec<Direction>)> {
        let mut position = start.clone();
        for taken in 0.. {
            let is_finished = position.moves_left() == 0
                || position.vacant().is_empty()
                || !refills && position.food_count() == 0;
            if let Some(path) = if is_finished { Some(Vec::new()) } else { loop_of(&position) } {
                return Some((steps[..taken].to_vec(), path));
            }
            position.play(*steps.get(taken)?).ok()?;
        }
        None
    }
}

/// The shortest path without food from the head into the tail's cell, where the snake can follow it.
fn loop_of<C: Capacity>(position: &Position<C>) -> Option<Vec<Direction>> {
    let (head, tail, size) = (position.head(), position.tail(), position.size());
    if let Some(step) = head.step_to(tail).filter(|_| position.enterable_tail().is_some()) {
        return Some(vec![step]);
    }
    let mut free = position.vacant().clone();
    free -= position.food();
    let beside_tail: Bitboard<C> = free.beside(tail).iter().map(|step| tail.step(step)).collect();
    let (mut waves, mut path) = (Waves::IDLE, Path::EMPTY);
    let has_path = waves.shortest_path(head, &beside_tail, &free, size, &mut path);
    has_path.then(|| path.steps().chain(path.end().step_to(tail)).collect())
}

/// The positions near the end of a game, in any order.
struct Positions<'a, C: Capacity> {
    /// The moves before the earliest. A snake cannot stay trapped for more moves than there are cells.
    first: u32,
    checkpoints: Vec<Playback<'a, C>>,
}

impl<'a, C: Capacity> Positions<'a, C> {
    const MOVES_BETWEEN_CHECKPOINTS: u32 = 64;

    fn new(record: &'a Record) -> Option<Self> {
        let first = record.moves.saturating_sub(2 * u32::from(record.open));
        let mut game = Playback::new(record)?;
        game.skip(first);
        let mut checkpoints = vec![game.clone()];
        while game.skip(Self::MOVES_BETWEEN_CHECKPOINTS) {
            checkpoints.push(game.clone());
        }
        Some(Self { first, checkpoints })
    }

    fn after(&self, moves: u32) -> Position<C> {
        let offset = moves - self.first;
        let mut game =
            self.checkpoints[(offset / Self::MOVES_BETWEEN_CHECKPOINTS) as usize].clone();
        game.skip(offset % Self::MOVES_BETWEEN_CHECKPOINTS);
        game.position().clone()
    }
}
