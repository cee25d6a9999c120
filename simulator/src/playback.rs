//! Seeing a recorded game again, with neither its strategy nor its seed.

use std::slice;

use snakelab_strategies::grid::{Capacity, Cell, Direction, Position, Step};

use crate::{Marks, Note, Record};

/// The positions of a recorded game, one after another.
#[derive(Clone)]
pub struct Playback<'a, C: Capacity> {
    position: Position<C>,
    path: slice::Iter<'a, Direction>,
    foods: slice::Iter<'a, Cell>,
    notes: &'a [Note],
}

impl<'a, C: Capacity> Playback<'a, C> {
    /// The start of a game, if its record has a replay and the capacity holds its board.
    pub fn new(record: &'a Record) -> Option<Self> {
        let replay = record.replay.as_ref()?;
        let mut position = Position::from_drawing(record.rules, &replay.board.join("\n")).ok()?;
        position.limit_moves(record.limit.unwrap_or(u32::MAX));
        record.options.apply_to(&mut position);
        Some(Self {
            position,
            path: replay.path.iter(),
            foods: replay.foods.iter(),
            notes: &replay.notes,
        })
    }

    /// The position so far.
    pub fn position(&self) -> &Position<C> {
        &self.position
    }

    /// The notes of the latest move so far that has any.
    pub fn latest_notes(&self) -> &'a [Note] {
        let so_far = self.notes_before(self.position.moves() + 1);
        so_far.last().map_or(so_far, |last| &so_far[self.notes_before(last.moves).len()..])
    }

    /// What the notes of the present move draw on the board.
    pub fn marks(&self) -> Marks {
        let notes = &self.notes_before(self.position.moves() + 1)
            [self.notes_before(self.position.moves()).len()..];
        Marks::of(notes, self.position.head(), self.position.size())
    }

    fn notes_before(&self, moves: u32) -> &'a [Note] {
        &self.notes[..self.notes.partition_point(|note| note.moves < moves)]
    }

    /// Makes the next legal move, if there is one, and says what it was and did.
    #[inline]
    pub fn advance(&mut self) -> Option<(Direction, Step)> {
        let &direction = self.path.next()?;
        let step = self.position.play(direction).ok()?;
        // Foods are matched to meals in order. A meal adds none only when the board is too full, and
        // then no later meal adds one.
        if step == Step::Ate
            && let Some(&food) = self.foods.next()
        {
            self.position.add_food(food);
        }
        Some((direction, step))
    }

    /// Makes up to this many moves, and says whether it made any.
    pub fn skip(&mut self, moves: u32) -> bool {
        (0..moves).take_while(|_| self.advance().is_some()).count() > 0
    }
}

/// Calls a function that is generic over a [`Capacity`], at one that holds a size and is not far larger.
macro_rules! at_capacity {
    ($size:expr, $($path:ident)::+ ($($argument:expr),*)) => {{
        use snakelab_strategies::grid::{Large, Medium};
        match Medium::holds($size) {
            true => $($path)::+::<Medium>($($argument),*),
            false => $($path)::+::<Large>($($argument),*),
        }
    }};
}
pub(crate) use at_capacity;
