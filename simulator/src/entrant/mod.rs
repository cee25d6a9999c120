//! Whoever takes part in a run: a strategy with its parameters set, a bot, or a caller's own function.

mod custom;
mod error;
mod request;

use std::{
    collections::HashSet,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use snakelab_strategies::{
    Arguments,
    grid::{Large, Position, RuleOption},
};

use crate::{
    AnyPlayer, Arena, Board, Bot, BotPool, Detail, End, Game, ListedCapacity, Listing, PlayError,
    Record, bot::command,
};
use custom::{Custom, Timed};
pub use error::EntrantError;
pub(crate) use request::parse_all;
pub use request::{format_value, parse_arguments};

/// A named participant of a run, which can play whole games.
#[doc(alias = "Participant", alias = "Agent")]
#[derive(Clone, Debug)]
pub struct Entrant {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Strategy(Listing, Arguments),
    Bot(Bot),
    Custom(Custom),
}

impl Entrant {
    /// The most entrants in one run.
    pub const MAX: usize = 1000;

    /// A strategy with its default parameters.
    pub fn new(listing: &Listing) -> Self {
        let arguments = Arguments::defaults(listing.about.parameters);
        Self { name: listing.about.name.to_owned(), kind: Kind::Strategy(*listing, arguments) }
    }

    /// A bot under a name.
    pub fn from_bot(name: &str, bot: Bot) -> Self {
        Self { name: name.to_owned(), kind: Kind::Bot(bot) }
    }

    /// An entrant whose games `play` supplies, usually by stepping a [`Game`]. Several threads may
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
        play: impl Fn(&Board, Detail, &AtomicBool) -> Result<(Record, Duration), PlayError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { name: name.to_owned(), kind: Kind::Custom(Custom::new(Box::new(play))) }
    }

    /// The name and the bot that `[LABEL=]COMMAND` asks for. Without a label, the command is the name.
    pub fn parse_bot(request: &str) -> Result<(String, Bot), EntrantError> {
        let (name, command) = command::split_label(request)?;
        if command.trim().is_empty() {
            return Err(EntrantError::NoCommand);
        }
        Ok((name.trim().replace(char::is_control, " "), Bot::new(command)))
    }

    /// This entrant under another name.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Makes names unique by adding `#2`, `#3` and so on, and refuses more than [`Self::MAX`] entrants.
    #[doc(alias = "deduplicate")]
    pub fn line_up(mut entrants: Vec<Self>) -> Result<Vec<Self>, EntrantError> {
        Self::make_names_unique(entrants.iter_mut().map(|entrant| &mut entrant.name))?;
        Ok(entrants)
    }

    /// Does to names what [`Self::line_up`] does to entrants.
    #[doc(hidden)]
    pub fn make_names_unique<'a>(
        names: impl ExactSizeIterator<Item = &'a mut String>,
    ) -> Result<(), EntrantError> {
        if names.len() > Self::MAX {
            return Err(EntrantError::TooMany);
        }
        let mut taken = HashSet::new();
        for name in names {
            let (given, mut count) = (name.clone(), 1);
            while !taken.insert(name.clone()) {
                count += 1;
                *name = format!("{given}#{count}");
            }
        }
        Ok(())
    }

    /// The strategy's name with the parameters that were given, unique within its run.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The strategy and the values of its parameters, if it is a listed strategy.
    pub fn strategy(&self) -> Option<(&Listing, &Arguments)> {
        match &self.kind {
            Kind::Strategy(listing, arguments) => Some((listing, arguments)),
            Kind::Bot(_) | Kind::Custom(_) => None,
        }
    }

    /// If it is a listed strategy, its player for the game that begins at `start`.
    pub fn player<C: ListedCapacity>(&self, start: &Position<C>) -> Option<AnyPlayer<C>> {
        self.strategy().map(|(listing, arguments)| listing.player(arguments, start))
    }

    /// The bot, if it is one.
    pub fn bot(&self) -> Option<&Bot> {
        match &self.kind {
            Kind::Strategy(..) | Kind::Custom(_) => None,
            Kind::Bot(bot) => Some(bot),
        }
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

    /// Plays one game, which a bot breaks off once `stop` is set. A game has a record only if the
    /// player had a fair chance.
    pub fn try_play(
        &self,
        stop: &AtomicBool,
        board: &Board,
        detail: Detail,
    ) -> Result<Record, PlayError> {
        self.try_play_in(&BotPool::default(), stop, board, detail)
    }

    /// Like [`Self::try_play`], but a bot that can be [reused](Bot::reuse) takes its process from
    /// `pool` and leaves it there.
    pub fn try_play_in(
        &self,
        pool: &BotPool,
        stop: &AtomicBool,
        board: &Board,
        detail: Detail,
    ) -> Result<Record, PlayError> {
        self.try_play_timed(pool, stop, board, detail).map(|(record, _)| record)
    }

    /// Like [`Self::try_play_in`], and also gives the wall time of the game.
    pub fn try_play_timed(
        &self,
        pool: &BotPool,
        stop: &AtomicBool,
        board: &Board,
        detail: Detail,
    ) -> Result<(Record, Duration), PlayError> {
        match &self.kind {
            Kind::Strategy(listing, arguments) => {
                timed(|| (listing.play)(board, arguments, detail))
            }
            Kind::Bot(bot) => bot.play(board, detail, pool, stop),
            Kind::Custom(custom) => custom.play(board, detail, stop),
        }
    }

    /// Plays one game. A bot that cannot be started gets a record that ends by [`End::Crash`], so
    /// prefer [`Self::try_play`] for bots.
    ///
    /// # Panics
    ///
    /// If the replay would grow beyond [`Replay::MAX_MOVES`](crate::Replay::MAX_MOVES) or the memory,
    /// or if a custom entrant fails.
    pub fn play(&self, board: &Board, detail: Detail) -> Record {
        self.play_unless(&AtomicBool::new(false), board, detail)
    }

    /// Like [`Self::play`], but a bot breaks off once `stop` is set. Its record is then worthless.
    pub fn play_unless(&self, stop: &AtomicBool, board: &Board, detail: Detail) -> Record {
        self.try_play(stop, board, detail).unwrap_or_else(|error| {
            let end = match error {
                PlayError::Stopped => End::Timeout,
                PlayError::BadCommand(_) | PlayError::Start(_) | PlayError::Log { .. } => {
                    End::Crash
                }
                PlayError::TooLong | PlayError::OutOfMemory(_) | PlayError::Custom(_) => {
                    panic!("{error}")
                }
            };
            Game::<Large>::new(board, detail).forfeit(end, &format!("did not play: {error}"))
        })
    }
}

fn timed(play: impl FnOnce() -> Result<Record, PlayError>) -> Timed {
    let start = Instant::now();
    play().map(|record| (record, start.elapsed()))
}
