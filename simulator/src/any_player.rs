//! A strategy that is chosen at run time, and asked for one move at a time.

use snakelab_strategies::{
    Arguments, Player, Strategy,
    grid::{Capacity, Direction, Large, Medium, Position, Small},
};

/// The [`Player`] of any listed strategy, for one game. It makes the moves that the strategy makes
/// in a run.
///
/// ```
/// use snakelab_simulator::{Arena, Catalog, Detail, Game, Settings, strategies::grid::Medium};
///
/// let board = Arena::seeded(Settings::default())?.board(7);
/// let prison = &Catalog::builtin().enter(&["prison"])?[0];
///
/// let mut game = Game::<Medium>::owned(board.clone(), Detail::Outcome);
/// let mut player = prison.player(game.position()).expect("prison is a listed strategy");
/// while game.end().is_none() {
///     game.play(player.choose(game.position()));
/// }
/// assert_eq!(game.record(), Some(prison.play(&board, Detail::Outcome)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnyPlayer<C: Capacity>(Box<Choose<C>>);

type Choose<C> = dyn FnMut(&Position<C>) -> Direction;
type Constructor<C> = fn(&Arguments, &Position<C>) -> AnyPlayer<C>;

impl<C: Capacity> AnyPlayer<C> {
    fn new<S: Strategy>(arguments: &Arguments, start: &Position<C>) -> Self {
        let mut player = Box::new(S::Player::<C>::IDLE);
        player.prepare(arguments, start);
        Self(Box::new(move |position| player.choose(position)))
    }

    /// The next move. A snake with no legal move still names a direction.
    pub fn choose(&mut self, position: &Position<C>) -> Direction {
        (self.0)(position)
    }
}

/// The functions that make one strategy's player, for each capacity.
#[derive(Clone, Copy, Debug)]
pub struct Constructors(Constructor<Small>, Constructor<Medium>, Constructor<Large>);

impl Constructors {
    pub(crate) fn of<S: Strategy>() -> Self {
        Self(AnyPlayer::new::<S>, AnyPlayer::new::<S>, AnyPlayer::new::<S>)
    }
}

/// The capacities at which an [`AnyPlayer`] can be made.
pub trait ListedCapacity: Capacity {
    /// Picks the function for this capacity.
    const CONSTRUCTOR: fn(&Constructors) -> Constructor<Self>;
}

impl ListedCapacity for Small {
    const CONSTRUCTOR: fn(&Constructors) -> Constructor<Self> = |all| all.0;
}

impl ListedCapacity for Medium {
    const CONSTRUCTOR: fn(&Constructors) -> Constructor<Self> = |all| all.1;
}

impl ListedCapacity for Large {
    const CONSTRUCTOR: fn(&Constructors) -> Constructor<Self> = |all| all.2;
}
