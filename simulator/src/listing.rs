//! A strategy with its type erased.

use snakelab_strategies::{
    About, Arguments, CHIP_STATE_BYTES, Strategy,
    grid::{Capacity, Compact, Large, Medium, Position, Small},
};

use crate::{
    AnyPlayer, Board, Detail, Game, ListedCapacity, PlayError, Record, any_player::Constructors,
};

/// A strategy as a [`Catalog`](crate::Catalog) lists it.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    /// Its name, parameters and needs.
    pub about: About,
    /// Its state and scratch space at the chip's capacity, in bytes, as laid out on this machine.
    pub state_bytes: usize,
    /// The path of its type, by which the firmware is built for it.
    pub type_path: &'static str,
    pub(crate) play: fn(&Board, &Arguments, Detail) -> Result<Record, PlayError>,
    constructors: Constructors,
}

impl Listing {
    pub(crate) fn of<S: Strategy>() -> Self {
        Self {
            about: S::ABOUT,
            state_bytes: size_of::<S::Player<Small>>(),
            type_path: std::any::type_name::<S>(),
            play: play::<S>,
            constructors: Constructors::of::<S>(),
        }
    }

    /// The strategy's player for the game that begins at `start`.
    pub fn player<C: ListedCapacity>(
        &self,
        arguments: &Arguments,
        start: &Position<C>,
    ) -> AnyPlayer<C> {
        C::CONSTRUCTOR(&self.constructors)(arguments, start)
    }

    /// Whether it is meant for the chip, and its state leaves room for the rest of the firmware on a CH32V003.
    pub fn fits_chip(&self) -> bool {
        !self.about.is_host_only && self.state_bytes < CHIP_STATE_BYTES
    }
}

/// Plays at the smallest capacity that holds the board, which is the quickest.
fn play<S: Strategy>(
    board: &Board,
    arguments: &Arguments,
    detail: Detail,
) -> Result<Record, PlayError> {
    // This is not inlined, so that a small game does not set aside the stack of a large one.
    #[inline(never)]
    fn at<C: Capacity, S: Strategy>(
        board: &Board,
        arguments: &Arguments,
        detail: Detail,
    ) -> Result<Record, PlayError> {
        Game::<C>::new(board, detail).try_finish_with::<S>(arguments)
    }
    match board.layout.size {
        size if Small::holds(size) => at::<Small, S>(board, arguments, detail),
        size if Compact::holds(size) => at::<Compact, S>(board, arguments, detail),
        size if Medium::holds(size) => at::<Medium, S>(board, arguments, detail),
        _ => at::<Large, S>(board, arguments, detail),
    }
}
