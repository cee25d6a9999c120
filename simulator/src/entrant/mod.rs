//! What plays a game within this process: a strategy with its parameters set, or a caller's own function.

mod error;

use std::{
    fmt,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use snakelab_common::parameters::{ParameterError, parse_arguments};
use snakelab_strategies::{
    Arguments,
    grid::{Position, RuleOption},
};

use crate::{AnyPlayer, Arena, Board, Detail, ListedCapacity, Listing, PlayError, Record};
pub use error::EntrantError;

/// A game, and the wall time that its player took.
type Timed = Result<(Record, Duration), PlayError>;
type PlayFn = dyn Fn(&Board, Detail, &AtomicBool) -> Timed + Send + Sync;

/// A named player of whole games.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Strategy(Listing, Arguments),
    Custom(Arc<PlayFn>),
}

impl Entrant {
    /// A strategy with its default parameters.
    pub fn new(listing: &Listing) -> Self {
        let arguments = Arguments::defaults(listing.about.parameters);
        Self { name: listing.about.name.to_owned(), kind: Kind::Strategy(*listing, arguments) }
    }

    /// An entrant for each combination of the values in `NAME[:key=value…]`.
    pub(crate) fn variants(listing: &Listing, request: &str) -> Result<Vec<Self>, ParameterError> {
        let variants = parse_arguments(listing.about.name, listing.about.parameters, request)?;
        let enter = |(name, arguments)| Self { name, kind: Kind::Strategy(*listing, arguments) };
        Ok(variants.into_iter().map(enter).collect())
    }

    /// An entrant whose games `play` supplies, usually by stepping a [`Game`](crate::Game). Several threads may
    /// call it at once, and it should return soon after its flag is set. A record that is not of
    /// its board, or lacks the detail that was asked for, is an error.
    ///
    /// ```
    /// use snakelab_simulator::{Arena, Detail, Entrant, Game, Settings, strategies::grid::Large};
    ///
    /// let timid = Entrant::custom("timid", |board, detail, _stop| {
    ///     let mut game = Game::<Large>::new(board, detail);
    ///     while game.end().is_none() {
    ///         game.play(game.position().legal_moves().first_or_right());
    ///     }
    ///     Ok(game.record().expect("the game has ended"))
    /// });
    /// let board = Arena::seeded(Settings::default())?.board(7);
    /// assert!(timid.play(&board, Detail::Outcome).moves > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(
        name: &str,
        play: impl Fn(&Board, Detail, &AtomicBool) -> Result<Record, PlayError> + Send + Sync + 'static,
    ) -> Self {
        Self::custom_timed(name, move |board, detail, stop| timed(|| play(board, detail, stop)))
    }

    /// Like [`Self::custom`], for a function that says how long each game took, as one must that
    /// waits for its turn or plays many games at once.
    pub fn custom_timed(
        name: &str,
        play: impl Fn(&Board, Detail, &AtomicBool) -> Timed + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), kind: Kind::Custom(Arc::new(play)) }
    }

    /// The strategy's name with the parameters that were given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The strategy and the values of its parameters, if it is a listed strategy.
    pub fn strategy(&self) -> Option<(&Listing, &Arguments)> {
        match &self.kind {
            Kind::Strategy(listing, arguments) => Some((listing, arguments)),
            Kind::Custom(_) => None,
        }
    }

    /// If it is a listed strategy, its player for the game that begins at `start`.
    pub fn player<C: ListedCapacity>(&self, start: &Position<C>) -> Option<AnyPlayer<C>> {
        self.strategy().map(|(listing, arguments)| listing.player(arguments, start))
    }

    /// Refuses an arena that can give a board which the strategy cannot play.
    pub fn check(&self, arena: &Arena) -> Result<(), EntrantError> {
        let Some((&Listing { about, .. }, _)) = self.strategy() else { return Ok(()) };
        if let Some(&rules) = arena.rules().iter().find(|rules| !about.rules.contains(rules)) {
            let plays = about.rules.iter().map(|rules| rules.name()).collect::<Vec<_>>().join(", ");
            return Err(EntrantError::WrongRules { strategy: about.name, rules, plays });
        }
        let is_refused =
            |option: &&RuleOption| !about.options.contains(option) && arena.has_option(**option);
        if let Some(&option) = RuleOption::ALL.iter().find(is_refused) {
            return Err(EntrantError::WrongOption { strategy: about.name, option });
        }
        let Some(obstacle) = arena.obstacle_to_a_cycle(about.boards) else { return Ok(()) };
        Err(EntrantError::WrongBoards { strategy: about.name, boards: about.boards, obstacle })
    }

    /// Plays one game, and gives its wall time. A caller's function breaks off once `stop` is set.
    pub fn try_play(&self, stop: &AtomicBool, board: &Board, detail: Detail) -> Timed {
        match &self.kind {
            Kind::Strategy(listing, arguments) => {
                timed(|| (listing.play)(board, arguments, detail))
            }
            Kind::Custom(custom) => {
                let (record, time) = custom(board, detail, stop)?;
                let fault = if detail == Detail::Replay && record.replay.is_none() {
                    "its record lacks the replay that was asked for"
                } else if !record.is_game_on(board) {
                    "its record is not a game on this board"
                } else {
                    return Ok((record, time));
                };
                Err(PlayError::Custom(fault.into()))
            }
        }
    }

    /// Plays one game.
    ///
    /// # Panics
    ///
    /// If [`Self::try_play`] would fail.
    pub fn play(&self, board: &Board, detail: Detail) -> Record {
        let played = self.try_play(&AtomicBool::new(false), board, detail);
        played.unwrap_or_else(|error| panic!("{error}")).0
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Entrant").field(&self.name).finish()
    }
}

fn timed(play: impl FnOnce() -> Result<Record, PlayError>) -> Timed {
    let start = Instant::now();
    play().map(|record| (record, start.elapsed()))
}
