//! Checks that a strategy keeps the promises on which snakelab relies.

use snakelab_strategies::{
    Arguments, Strategy,
    grid::{Capacity, Compact, Large, Medium, Portable, RuleOption, Rules, Small, Tail},
};

use crate::{
    Arena, Board, Detail, Entrant, Game, Listing, Playback, Record, Seed, Settings, Span,
    settings::applies,
};

/// Sizes for each capacity, with the narrowest board and one that fills the chip's rows.
const SIZES: [(u32, u32); 6] = [(2, 2), (5, 7), (8, 6), (16, 16), (22, 10), (66, 4)];
const SEEDS_FOR_EACH_SIZE: Seed = 3;
/// A game of `classic` could otherwise last for the square of its cells.
const MOVE_LIMIT: u32 = 1500;

/// A game in which a strategy broke a promise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{strategy} {fault} on {} seed {} of {}, which starts as\n{start}", board.rules, board.seed, board.layout.size)]
pub struct StrategyError {
    /// The strategy's name.
    pub strategy: &'static str,
    /// What it did.
    pub fault: StrategyFault,
    /// The board, for [`check_game`] or a [`Game`].
    pub board: Box<Board>,
    start: String,
}

/// A promise that a strategy can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrategyFault {
    /// It played another game when it was asked again.
    #[error("does not play the same game each time")]
    NotRepeatable,
    /// It played another game at another capacity, or with other kernels.
    #[error("does not play the same game at every capacity")]
    DependsOnCapacity,
    /// It made a fatal move while it had a legal one.
    #[error("crashes although it has a legal move")]
    NeedlessCrash,
}

/// Plays a strategy with its default parameters on boards of every capacity, under each of its
/// rules with and without its options, and applies [`check_game`] to each. Call it from a test of your own.
///
/// ```
/// use snakelab_simulator::{check_strategy, strategies::players::bfs::Bfs};
///
/// check_strategy::<Bfs>().unwrap();
/// ```
pub fn check_strategy<S: Strategy>() -> Result<(), StrategyError> {
    let entrant = Entrant::new(&Listing::of::<S>());
    let arguments = Arguments::defaults(S::ABOUT.parameters);
    let arenas = S::ABOUT.rules.iter().flat_map(|&rules| sample_arenas(rules));
    let arenas =
        arenas.flat_map(|arena| [with_options(&arena, S::ABOUT.options), Some(arena)]).flatten();
    for arena in arenas.filter(|arena| entrant.check(arena).is_ok()) {
        for seed in 0..SEEDS_FOR_EACH_SIZE {
            check_game::<S>(&arena.board(seed), &arguments)?;
        }
    }
    Ok(())
}

/// Checks that a strategy plays the same game on a board each time, at every capacity that holds it
/// and with every kernel, and that it crashes only when it has no legal move.
pub fn check_game<S: Strategy>(board: &Board, arguments: &Arguments) -> Result<(), StrategyError> {
    fn at<C: Capacity, S: Strategy>(board: &Board, arguments: &Arguments) -> Option<Record> {
        let play = || Game::<C>::new(board, Detail::Replay).try_finish_with::<S>(arguments);
        C::holds(board.layout.size).then(play)?.ok()
    }
    let first = at::<Large, S>(board, arguments);
    let other_capacities = [
        at::<Small, S>,
        at::<Compact, S>,
        at::<Medium, S>,
        at::<Portable<Small>, S>,
        at::<Portable<Compact>, S>,
        at::<Portable<Medium>, S>,
        at::<Portable<Large>, S>,
    ];
    let mut others = other_capacities.iter().filter_map(|play| play(board, arguments));
    let fault = if at::<Large, S>(board, arguments) != first {
        StrategyFault::NotRepeatable
    } else if others.any(|record| Some(record) != first) {
        StrategyFault::DependsOnCapacity
    } else if first.as_ref().is_some_and(is_needless_crash) {
        StrategyFault::NeedlessCrash
    } else {
        return Ok(());
    };
    let start = Game::<Large>::new(board, Detail::Outcome).position().clone();
    let start = format!("{start:#}");
    Err(StrategyError { strategy: S::ABOUT.name, fault, board: Box::new(board.clone()), start })
}

fn is_needless_crash(record: &Record) -> bool {
    let Some(mut playback) = Playback::<Large>::new(record) else { return false };
    playback.skip(record.moves);
    record.end.is_crash() && !playback.position().legal_moves().is_empty()
}

/// Each size, once empty and once with obstacles, where the rules and the size allow that.
fn sample_arenas(rules: Rules) -> impl Iterator<Item = Arena> {
    let arena = move |(width, height), (walls, level)| {
        let settings = Settings {
            rules: Some(rules),
            width: Some(Span::only(width)),
            height: Some(Span::only(height)),
            walls: rules.has_random_walls().then_some(Span::only(walls)),
            level: rules.has_levels().then_some(Span::only(level)),
            limit: rules.has_limit().then_some(Span::only(MOVE_LIMIT)),
            ..Settings::default()
        };
        Arena::seeded(settings).ok()
    };
    let kinds = if rules.has_random_walls() || rules.has_levels() { 2 } else { 1 };
    SIZES.into_iter().flat_map(move |size| {
        [(0, 1), (20, 5)].into_iter().take(kinds).filter_map(move |kind| arena(size, kind))
    })
}

/// An arena with those of `options` that its rules have a use for, unless that leaves none.
fn with_options(arena: &Arena, options: &[RuleOption]) -> Option<Arena> {
    let rules = arena.rules()[0];
    let mut settings = arena.settings().clone();
    for &option in options.iter().filter(|&&option| applies(option.name(), rules)) {
        let value = match option {
            RuleOption::StartLength => "2",
            RuleOption::Tail if rules.tail() == Tail::Enter => "fatal",
            RuleOption::Tail => "enter",
            RuleOption::Hunger => "60",
            _ => "eaten",
        };
        settings.set(option.name(), value).ok()?;
    }
    Arena::seeded(settings).ok().filter(|it| it.settings() != arena.settings())
}
