//! The strategies that can be asked for by name.

use snakelab_common::parameters::{ParameterError, name_in};
use snakelab_strategies::{
    About, Arguments, Boards, CHIP_STATE_BYTES, Strategy, Visitor,
    grid::{Capacity, Compact, Large, Medium, Small},
    visit_all,
};

use crate::{
    Arena, Board, Detail, Entrant, EntrantError, Game, PlayError, Record, any_player::Constructors,
    names,
};

/// A strategy as a [`Catalog`] lists it, with its type erased.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    /// Its name, parameters and needs.
    pub about: About,
    /// Its state and scratch space at the chip's capacity, in bytes, as laid out on this machine.
    pub state_bytes: usize,
    /// The path of its type, by which the firmware is built for it.
    pub type_path: &'static str,
    pub(crate) play: fn(&Board, &Arguments, Detail) -> Result<Record, PlayError>,
    pub(crate) constructors: Constructors,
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

/// The strategies that can be asked for by name.
#[derive(Clone, Debug)]
pub struct Catalog(Vec<Listing>);

impl Catalog {
    /// The strategies that come with snakelab.
    pub fn builtin() -> Self {
        let mut catalog = Self(Vec::new());
        visit_all(&mut catalog);
        catalog
    }

    /// Adds a strategy of your own. It takes the place of one with the same name.
    pub fn with<S: Strategy>(mut self) -> Self {
        self.visit::<S>();
        self
    }

    /// Every strategy.
    pub fn listings(&self) -> &[Listing] {
        &self.0
    }

    /// The entrants that texts of the form `NAME[:key=value…]` ask for. A list of values, as in
    /// `depth=2,3`, enters one each.
    pub fn enter(&self, requests: &[impl AsRef<str>]) -> Result<Vec<Entrant>, EntrantError> {
        let mut entrants = Vec::new();
        for request in requests.iter().map(AsRef::as_ref) {
            let listing = names::find("strategy", name_in(request), &self.0, |it| it.about.name);
            entrants.extend(Entrant::variants(listing.map_err(ParameterError::from)?, request)?);
        }
        Ok(entrants)
    }

    /// The entrants of a run that names none.
    pub fn defaults_for(&self, arena: &Arena) -> Vec<Entrant> {
        let defaults = self.0.iter().filter(|listing| listing.about.by_default).map(Entrant::new);
        defaults.filter(|entrant| entrant.check(arena).is_ok()).collect()
    }

    /// The first strategy that is made for such boards or rules alone, and can play all of an arena.
    pub fn specialist_for(&self, arena: &Arena) -> Option<&Listing> {
        self.0.iter().find(|listing| {
            let is_specialist =
                listing.about.rules.len() == 1 || listing.about.boards != Boards::Any;
            is_specialist && Entrant::new(listing).check(arena).is_ok()
        })
    }
}

impl Visitor for Catalog {
    fn visit<S: Strategy>(&mut self) {
        self.0.retain(|listing| listing.about.name != S::ABOUT.name);
        self.0.push(Listing::of::<S>());
    }
}
