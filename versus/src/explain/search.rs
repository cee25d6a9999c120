//! Whether a snake can stay alive for some turns, whatever the others reply.
//!
//! The search is depth-first and exact. It adds no food and no hazard, and counts its steps, so that
//! its results are the same on every machine.

use snakelab_strategies::grid::{Direction, Directions};

use super::bounds::Bounds;
use crate::rules::{MAX_SEATS, Moves, Position, Seat, Turn};

/// The search has used up its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutOfSteps;

pub(super) struct Search {
    position: Position,
    seat: Seat,
    has_rivals: bool,
    greatest_drain: u32,
    bounds: Bounds,
    /// A step is a turn that is played, or a cell that a bound visits.
    pub steps_left: u64,
}

impl Search {
    pub fn new(position: Position, seat: Seat) -> Self {
        let (has_rivals, greatest_drain) =
            (position.living().has_several(), position.greatest_drain());
        Self {
            position,
            seat,
            has_rivals,
            greatest_drain,
            bounds: Bounds::default(),
            steps_left: 0,
        }
    }

    /// Whether the snake can be sure, after this move, to be alive in `turns` turns or to be the last.
    pub fn is_safe(&mut self, own: Direction, turns: Turn) -> Result<bool, OutOfSteps> {
        let before = self.position.checkpoint();
        for moves in self.replies(own) {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(OutOfSteps)?;
            self.position.play(&moves);
            let lives = self.lives(turns - 1);
            self.position.restore(&before);
            if !lives? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a move kills the snake at once, whatever the others do.
    pub fn is_fatal(&mut self, own: Direction) -> bool {
        let before = self.position.checkpoint();
        let rivals = self.position.living().without(self.seat);
        let all = rivals.map(|seat| (seat, Direction::ALL.into()));
        joint_moves(self.seat, own, all.collect()).all(|moves| {
            self.position.play(&moves);
            let is_dead = self.position.snake(self.seat).death.is_some();
            self.position.restore(&before);
            is_dead
        })
    }

    /// The moves that may not be fatal. A body is no obstacle on the turn on which its snake starves.
    pub fn own_moves(&self) -> Directions {
        let Self { position, seat, greatest_drain, .. } = self;
        let may_starve = |it| u32::from(position.snake(it).health) <= *greatest_drain;
        if position.living().any(may_starve) {
            Directions::matching(|_| true)
        } else {
            position.open_moves(*seat)
        }
    }

    fn lives(&mut self, turns: Turn) -> Result<bool, OutOfSteps> {
        let Self { position, seat, .. } = self;
        if position.snake(*seat).death.is_some() {
            return Ok(false);
        } else if turns == 0 || self.has_rivals && !position.living().has_several() {
            return Ok(true);
        }
        let clear = self.bounds.clear_turns(position, *seat, turns);
        let is_clear = clear.contains(&turns);
        let is_doomed = !is_clear && self.bounds.is_doomed(position, *seat, turns);
        self.steps_left =
            self.steps_left.checked_sub(self.bounds.take_steps()).ok_or(OutOfSteps)?;
        if is_clear || is_doomed {
            return Ok(is_clear);
        }
        let mut moves = Direction::ALL;
        moves.sort_by_key(|&it| Turn::MAX - clear[it as usize]);
        let possible = self.own_moves();
        for own in moves.into_iter().filter(|&it| possible.contains(it)) {
            if self.is_safe(own, turns)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The others' moves beside this one, with those that come closest first.
    fn replies(&self, own: Direction) -> impl Iterator<Item = Moves> + use<> {
        let Self { position, seat, .. } = self;
        let (rules, rivals) = (position.rules(), position.living().without(*seat));
        let target = rules.step(position.snake(*seat).head, own);
        let choices = rivals.map(|rival| {
            let open = position.open_moves(rival);
            // A lone rival gains nothing by dying, but one of several may make way for another.
            let tries_all = open.is_empty() || rivals.has_several();
            let mut moves = Vec::from_iter(
                Direction::ALL.into_iter().filter(|&it| tries_all || open.contains(it)),
            );
            moves.sort_by_key(|&it| {
                let cell = rules.step(position.snake(rival).head, it);
                let is_near = rules.contains(cell) && rules.contains(target);
                (!open.contains(it), is_near.then(|| rules.distance(cell, target)))
            });
            (rival, moves)
        });
        let mut choices = Vec::from_iter(choices);
        // The first rival's move changes most often, and the nearest one's matters most.
        let head = position.snake(*seat).head;
        choices.sort_by_key(|&(rival, _)| rules.distance(position.snake(rival).head, head));
        joint_moves(*seat, own, choices)
    }
}

/// Each combination of some seats' choices, beside one move of another seat.
pub(crate) fn joint_moves(
    seat: Seat,
    own: Direction,
    choices: Vec<(Seat, Vec<Direction>)>,
) -> impl Iterator<Item = Moves> {
    let count: usize = choices.iter().map(|(_, moves)| moves.len()).product();
    (0..count).map(move |mut number| {
        let mut moves = [Direction::Up; MAX_SEATS];
        moves[seat] = own;
        for (other, choice) in &choices {
            moves[*other] = choice[number % choice.len()];
            number /= choice.len();
        }
        moves
    })
}
