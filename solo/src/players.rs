//! From the players of a plan to their games.

use std::sync::atomic::AtomicBool;

use snakelab_bench::{Bot, Data, Detail, PlayerSpec, Run, RunError, Seed, Seeds, Source, Threads};
use snakelab_bots::BotPool;
use snakelab_simulator::{Arena, Catalog, Entrant, PlayError, names::excerpt};

use crate::{
    Plan, Played, Solo,
    bot::{BotError, LineBot},
};

/// The players that a plan can name.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The built-in ones.
    pub catalog: Catalog,
    /// Those that the caller supplies, in their order in the plan.
    pub supplied: Vec<Entrant>,
}

impl From<Catalog> for Roster {
    fn from(catalog: Catalog) -> Self {
        Self { catalog, supplied: Vec::new() }
    }
}

/// The run in which these entrants play all of `seeds`.
pub fn run_of(
    arena: Arena,
    supplied: Vec<Entrant>,
    seeds: Seeds,
    threads: Threads,
) -> Result<Run<Solo>, RunError> {
    let players = supplied.iter().map(|it| PlayerSpec::new(it.name(), Source::Supplied));
    let plan = Plan::new(Solo { arena }, players.collect(), seeds)?;
    Run::start(plan, &Roster { catalog: Catalog::builtin(), supplied }, None, threads)
}

/// The players of a plan, ready to play on any thread.
pub struct Players {
    pub(crate) arena: Arena,
    pub(crate) named: Vec<(String, Player)>,
    processes: BotPool,
    threads: Threads,
}

pub(crate) enum Player {
    Entrant(Box<Entrant>),
    Bot(Box<Bot>),
    Saved,
}

impl Players {
    /// Refuses a player that cannot play the plan's boards.
    pub(crate) fn new(plan: &Plan, roster: &Roster, threads: Threads) -> Result<Self, RunError> {
        let arena = plan.contest.arena.clone();
        let mut supplied = roster.supplied.iter().cloned();
        let mut player = |spec: &PlayerSpec| {
            let refused = |why| RunError::refused(format!("`{}` {why}", excerpt(&spec.name)));
            let entrant = match &spec.source {
                Source::Bot(bot) => return Ok(Player::Bot(bot.clone().into())),
                Source::Saved => return Ok(Player::Saved),
                Source::Url(_) => {
                    return Err(refused("is a Battlesnake, which plays only matches"));
                }
                Source::Builtin => {
                    roster.catalog.enter(&[spec.own_name()]).map_err(RunError::refused)?.remove(0)
                }
                Source::Supplied => supplied.next().ok_or_else(|| {
                    refused(
                        "was supplied by the program that began the run, so only that can play it",
                    )
                })?,
            };
            entrant.check(&arena).map_err(RunError::refused)?;
            Ok(Player::Entrant(entrant.into()))
        };
        let named = plan.players.iter().map(|spec| Ok((spec.name.clone(), player(spec)?)));
        let named = named.collect::<Result<_, RunError>>()?;
        Ok(Self { arena, named, processes: BotPool::default(), threads })
    }

    pub(crate) fn play(
        &self,
        player: usize,
        seed: Seed,
        detail: Detail,
        stop: &AtomicBool,
    ) -> Result<Played, RunError> {
        let ((name, kind), board) = (&self.named[player], self.arena.board(seed));
        let played = match kind {
            Player::Entrant(entrant) => {
                let played = entrant.try_play(stop, &board, detail).map_err(Into::into);
                played.map(|(record, time)| (record, time, Data::new()))
            }
            Player::Bot(bot) => self.line_bot(bot, stop).play(&board, detail),
            Player::Saved => unreachable!("snakelab copies a saved player's games"),
        };
        let (record, time, data) = played.map_err(|cause| {
            let is_wrong_input =
                matches!(cause, BotError::BadCommand(_) | BotError::Play(PlayError::TooLong));
            let error = RunError::Unplayed { name: name.clone(), seed, cause: cause.into() };
            if is_wrong_input { RunError::refused(error) } else { error }
        })?;
        Ok(Played { player, record, time, data })
    }

    pub(crate) fn line_bot<'a>(&'a self, bot: &'a Bot, stop: &'a AtomicBool) -> LineBot<'a> {
        LineBot { bot, pool: &self.processes, stop }
    }

    pub(crate) fn stop(&self) {
        self.processes.close(self.threads.exit_time_limit());
    }
}
