//! From what a user asks for to a [`Plan`]. The command and the Python package both fill in a [`Request`].

mod bots;
mod param;
mod players;
mod saved;
mod selection;

use std::{cell::OnceCell, path::PathBuf};

use snakelab_common::names::excerpt;

use crate::{
    Bot, Contest, Lab, Metric, Plan, PlayerSpec, RunError, Seeds, Shard, Source, StoppingRule,
    Verdict, run::Copies, stats::Scale,
};
pub use bots::BotSettings;
pub use param::Param;
pub(crate) use param::substitute;
use players::Finder;
pub use players::Wanted;
pub use selection::{Selection, pair_in};

/// The most seeds of a run that stops at a verdict, where none are given.
const SEEDS_UNTIL_SURE: u64 = 10_000;

/// A kind of game whose players users ask for by name.
pub trait Requested: Contest {
    /// The seeds of a run that is given none.
    const DEFAULT_SEEDS: u64;
    /// The values that two players' difference can have.
    const SCALE: Scale;

    /// The name of each built-in player that `NAME[:key=value…]` asks for.
    fn variants(roster: &Self::Roster, request: &str) -> Result<Vec<String>, RunError>;

    /// The built-in players of a run that names none.
    fn default_players(&self, roster: &Self::Roster) -> Vec<String>;

    /// A bot with the usual settings, unless some that were given do not suit this game.
    fn usual_bot(given: &BotSettings) -> Result<Bot, RunError>;

    /// The verdict on the first two players of a plan, with the first as `a`.
    fn verdict(plan: &Plan<Self>, summary: &Self::Summary) -> Verdict;

    /// Whether a player without a flag is a server's address.
    fn is_url(_text: &str) -> bool {
        false
    }

    /// The number of different games, if the settings list them.
    fn listed_seeds(&self) -> Option<u64> {
        None
    }
}

/// The seeds that were asked for.
#[derive(Clone, Debug, Default)]
pub enum WantedSeeds {
    /// The usual number, or those of the saved players.
    #[default]
    Usual,
    /// The lowest so many. Saved players go on after their last.
    First(u64),
    /// These.
    Listed(Seeds),
}

/// A run as it was asked for, but for the settings of its game.
#[derive(Clone, Default)]
pub struct Request {
    /// The players that are compared.
    pub players: Vec<Wanted>,
    /// Those that fill the other seats of their games.
    pub opponents: Vec<Wanted>,
    /// How bots are run.
    pub bots: BotSettings,
    /// The seeds.
    pub seeds: WantedSeeds,
    /// The part of them that is played, if not all.
    pub shard: Option<Shard>,
    /// What is compared.
    pub metric: Metric,
    /// Whether two players stop at a verdict. `stopping` may have the details.
    pub is_comparison: bool,
    /// When they stop, as far as it was given.
    pub stopping: StoppingRule,
    /// The folder of the lab that has the saved players.
    pub lab: PathBuf,
    /// The label that the run is to get, which then no longer finds an earlier one.
    pub label: Option<String>,
}

impl Request {
    /// As the only opponent, this keeps saved players from bringing theirs.
    pub const NO_OPPONENTS: &str = "none";

    /// The plan, and the lab if a player needed it. `contest` makes the settings, from those of the
    /// first saved player if there is one.
    pub fn plan<C: Requested, E: From<RunError>>(
        &self,
        roster: &C::Roster,
        contest: impl FnOnce(Option<&C>) -> Result<C, E>,
    ) -> Result<(Plan<C>, Option<Lab>), E> {
        let opened = OnceCell::new();
        let lab = || match opened.get() {
            Some(lab) => Ok(Option::as_ref(lab)),
            None => {
                Ok(Lab::open_if_there(&self.lab).map(|lab| opened.get_or_init(|| lab).as_ref())?)
            }
        };
        let all = self.players.iter().chain(&self.opponents);
        let commands = all.filter(|it| !matches!(it, Wanted::Named(_))).map(Wanted::text);
        self.bots.check_params(&Vec::from_iter(commands))?;
        let finder =
            Finder::<C> { roster, bots: &self.bots, lab: &lab, new_label: self.label.as_deref() };
        let mut players = finder.find_all(&self.players)?;
        let wants_none = matches!(&self.opponents[..], [only] if only.text() == Self::NO_OPPONENTS);
        let mut opponents =
            if wants_none { Vec::new() } else { finder.find_all(&self.opponents)? };
        let lab = opened.into_inner().flatten();
        let is_new_bot = |player: &PlayerSpec| player.bot().is_some() && !player.is_saved();
        if !self.bots.keep.is_empty() && !players.iter().chain(&opponents).any(is_new_bot) {
            let cause = "--keep adds to the files of a new bot, and there is none";
            return Err(RunError::refused(cause).into());
        }
        if !self.is_comparison {
            saved::remove_repeats(&mut players);
        }

        let saved = lab.as_ref().map(|lab| saved::runs_of::<C>(lab, &players)).transpose();
        let saved = saved.map_err(RunError::Lab)?.unwrap_or_default();
        let contest = contest(saved.first().map(|(run, _)| &run.plan.contest))?;
        if players.is_empty() {
            let names = contest.default_players(roster);
            players.extend(names.iter().map(|name| PlayerSpec::new(name, Source::Builtin)));
        }
        if self.opponents.is_empty() {
            opponents = saved::opponents_of(&saved, players.len() == 1);
        }
        players.extend(opponents.into_iter().map(|it| PlayerSpec { is_opponent: true, ..it }));
        let seeds = self.seeds_for(&contest)?;
        let mut plan =
            Plan { shard: self.shard, metric: self.metric, ..Plan::new(contest, players, seeds)? };
        plan.stopping = self.stopping_rule(&plan)?;
        if let Some(lab) = &lab {
            self.seat_saved_players(lab, &mut plan, &saved)?;
        }
        plan.stopping.max_seeds = plan.stopping.min_seeds.map(|_| plan.seeds.count());
        self.bots.assign_logs(&mut plan.players);
        Ok((plan, lab))
    }

    fn seeds_for<C: Requested>(&self, contest: &C) -> Result<Seeds, RunError> {
        let usual = if self.is_comparison { SEEDS_UNTIL_SURE } else { C::DEFAULT_SEEDS };
        self.seeds.or_first(contest.listed_seeds().unwrap_or(usual))
    }

    fn stopping_rule<C: Requested>(&self, plan: &Plan<C>) -> Result<StoppingRule, RunError> {
        let (usual, least) = C::SCALE.first_look();
        let min_seeds = self.stopping.min_seeds.unwrap_or(usual);
        let count = plan.contenders();
        if count < plan.players.len() && plan.contest.seats() == 1 {
            Err(RunError::refused("--against fills the other seats, and this game has only one"))
        } else if !self.is_comparison {
            Ok(StoppingRule::default())
        } else if count != 2 {
            Err(RunError::refused(format!("a comparison takes two players, not {count}")))
        } else if min_seeds < least {
            Err(RunError::refused(format!("--min-games must be at least {least} for this game")))
        } else {
            Ok(StoppingRule { min_seeds: Some(min_seeds), ..self.stopping })
        }
    }

    /// Saved players bring their seeds and their games, and play those that they lack.
    fn seat_saved_players<C: Requested>(
        &self,
        lab: &Lab,
        plan: &mut Plan<C>,
        saved: &[saved::SavedPlayer<C>],
    ) -> Result<(), RunError> {
        let copies = Copies::find(Some(lab), plan)?;
        let contenders = 0..plan.contenders();
        let is_listed = plan.contest.listed_seeds().is_some();
        let has_other_list = is_listed && saved.iter().all(|it| it.0.plan.contest != plan.contest);
        if let Some(played) = saved::seeds_of(lab, saved)?.filter(|_| !has_other_list) {
            let is_all_saved = contenders.clone().all(|it| copies.covers(it, &played));
            plan.seeds = match &self.seeds {
                WantedSeeds::Listed(seeds) => seeds.clone(),
                WantedSeeds::First(count) => played.resized(*count),
                WantedSeeds::Usual if !self.is_comparison || is_all_saved || is_listed => played,
                WantedSeeds::Usual => played.resized(played.count().max(SEEDS_UNTIL_SURE)),
            };
        }
        saved::drop_unplayable_seeds(lab, plan, &copies, &self.seeds)?;
        for (index, opponent) in plan.players.iter().enumerate().skip(contenders.end) {
            if matches!(opponent.source, Source::Url(_))
                && !opponent.is_saved()
                && copies.has_games_of(index)
            {
                let name = excerpt(&opponent.name);
                log::warn!("`{name}` is taken to be the same opponent as in the saved games");
            }
        }
        // Saved games alone are a fixed sample, of which all seeds count.
        if contenders.clone().all(|it| copies.covers(it, &plan.seeds)) {
            plan.stopping.min_seeds = None;
        }
        Ok(())
    }
}

impl WantedSeeds {
    /// The seeds that were asked for, or else this many from 0.
    pub fn or_first(&self, usual: u64) -> Result<Seeds, RunError> {
        match self {
            Self::Usual => Seeds::first(usual).map_err(RunError::refused),
            Self::First(count) => Seeds::first(*count).map_err(RunError::refused),
            Self::Listed(seeds) => Ok(seeds.clone()),
        }
    }
}
