//! The strategies that can be asked for by name.

use snakelab_common::parameters::{ParameterError, name_in};
use snakelab_strategies::{Boards, Strategy, Visitor, visit_all};

use crate::{Arena, Entrant, EntrantError, Listing, names};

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
