//! From what a user asks for to a [`Search`]. All that is wrong is refused here, before any game.

use std::path::Path;

use snakelab_bots::Leniency;
use snakelab_common::{
    names::{self, excerpt},
    parameters::{self, Parameter, format_value, name_in},
};

use super::{Dimension, Domain, Search, Tunable, domain::Range};
use crate::{
    Lab, Plan, PlayerSpec, RunError, Seeds, Source, StoppingRule,
    request::{BotSettings, Param, Request, WantedSeeds},
};

const MAX_PARAMETERS: usize = 50;
/// A budget must let each parameter have this many settings play a seed.
const TRIALS_PER_PARAMETER: u64 = 20;
/// The usual seeds of `run` and `compare` lie below this, and so stay fresh.
const FIRST_SEED: u64 = 1_000_000;

/// A search as it was asked for.
#[derive(Clone, Default)]
pub struct SearchRequest {
    /// The one player, its opponents, and the seeds of the search and then the confirmation.
    pub run: Request,
    /// The parameters by their keys. Without any, a strategy has its own.
    pub domains: Vec<(String, Domain)>,
    /// The values to start from, by their keys.
    pub start: Vec<(String, String)>,
    /// The most games of the search.
    pub budget: Option<u64>,
    /// The most seeds of the confirmation.
    pub confirm: Option<u64>,
}

impl SearchRequest {
    /// The budget where none is given, unless that is too small.
    pub const USUAL_BUDGET: u64 = 2000;

    /// The search, the plan of its confirmation with the start in the best's place, and the lab if an
    /// opponent needed it.
    pub fn plan<C: Tunable, E: From<RunError>>(
        &self,
        roster: &C::Roster,
        contest: impl FnOnce(Option<&C>) -> Result<C, E>,
    ) -> Result<(Search, Plan<C>, Option<Lab>), E> {
        let bots = BotSettings { params: Vec::new(), ..self.run.bots.clone() };
        let run = Request { bots, seeds: WantedSeeds::Usual, ..self.run.clone() };
        let (plan, lab) = run.plan(roster, contest)?;
        let (search, plan) = self.search(plan, roster)?;
        Ok((search, plan, lab))
    }

    fn search<C: Tunable>(
        &self,
        mut plan: Plan<C>,
        roster: &C::Roster,
    ) -> Result<(Search, Plan<C>), RunError> {
        plan.contest.check_seeds_matter()?;
        let mut player = self.only_player(&plan)?;
        let dimensions = self.dimensions(&player, C::parameters(roster, name_in(&player.name)))?;
        if let Source::Bot(bot) = &mut player.source {
            let values = dimensions.iter().flat_map(|it| it.places.iter().map(|&at| it.value(at)));
            bot.keep.extend(values.map(Path::new).filter(|it| it.is_file()).map(Path::to_owned));
        }
        // Without opponents a setting meets the start, which takes as many games as one opponent.
        let seats = plan.contest.seats() as u64;
        let games_per_seed = if plan.players.len() > 1 { plan.games_per_seed() } else { seats };
        let budget = self.budget(&dimensions, games_per_seed)?;
        let seeds = match &self.run.seeds {
            WantedSeeds::Listed(seeds) => seeds.clone(),
            _ => Seeds::starting_at(FIRST_SEED),
        };
        let search = Search::new(&player, dimensions, (budget, games_per_seed), &seeds);
        for (index, dimension) in search.dimensions.iter().enumerate() {
            let mut texts = search.start();
            for &place in dimension.places.iter().filter(|_| !dimension.is_range) {
                texts[index] = dimension.value(place);
                search.player(&player, &texts, Leniency::None)?;
            }
        }

        let start = search.player(&player, &search.start(), Leniency::Exit)?;
        plan.players.splice(..1, [start.clone(), start]);
        let mut plan =
            Plan { metric: plan.metric, ..Plan::new(plan.contest, plan.players, plan.seeds)? };
        let (usual, least) = C::SCALE.first_look();
        let wanted = self.confirm.unwrap_or((budget / plan.games_per_seed()).max(usual));
        if wanted < least {
            return Err(RunError::refused(format!(
                "--confirm must be at least {least} for this game"
            )));
        }
        let (used, needed) = (search.seeds.count(), wanted.min(usual));
        let left = seeds.after(used).filter(|it| it.count() >= needed).ok_or_else(|| {
            RunError::refused(format!(
                "--seeds has {}, but the search takes {used} and its confirmation at least {needed}",
                seeds.count()
            ))
        })?;
        plan.seeds = left.resized(wanted.min(left.count()));
        let max_seeds = Some(plan.seeds.count());
        plan.stopping = StoppingRule { min_seeds: Some(needed), margin: None, max_seeds };
        Ok((search, plan))
    }

    fn only_player<C: Tunable>(&self, plan: &Plan<C>) -> Result<PlayerSpec, RunError> {
        let player = &plan.players[0];
        let name = excerpt(&player.name);
        Err(RunError::refused(match player.source {
            _ if self.run.players.is_empty() => {
                "name a player to tune, as in `tune beam` or `tune --bot './bot {depth}' --param depth=1..6`".into()
            }
            _ if plan.contenders() > 1 => format!(
                "tune takes one player, not {}; give the values to try with --param, and opponents with --against",
                plan.contenders()
            ),
            _ if player.is_saved() => {
                format!("`{name}` is a saved player, whose parameters are fixed; give a strategy or a --bot")
            }
            Source::Url(_) => format!(
                "the parameters of a running snake cannot be set; let snakelab start `{name}` with --bot"
            ),
            _ => return Ok(player.clone()),
        }))
    }

    fn dimensions(
        &self,
        player: &PlayerSpec,
        parameters: &'static [Parameter],
    ) -> Result<Vec<Dimension>, RunError> {
        if self.domains.len() > MAX_PARAMETERS {
            return Err(RunError::refused(format!(
                "a search has at most {MAX_PARAMETERS} parameters"
            )));
        }
        check_unique("--param", self.domains.iter().map(|it| &it.0))?;
        check_unique("--start", self.start.iter().map(|it| &it.0))?;
        let dimensions = match &player.source {
            Source::Builtin => self.of_strategy(&player.name, parameters)?,
            _ => self.domains.iter().map(|it| self.of_bot(player, it)).collect::<Result<_, _>>()?,
        };
        let keys = Vec::from_iter(dimensions.iter().map(|it| it.key.as_str()));
        if dimensions.iter().all(|it| it.places.len() == 1) {
            return Err(RunError::refused(format!(
                "`{}` has nothing to tune; give a parameter's values, as in --param depth=1..6",
                excerpt(&player.name)
            )));
        }
        match self.start.iter().find(|it| !keys.iter().any(|key| key.eq_ignore_ascii_case(&it.0))) {
            Some((key, _)) => Err(RunError::refused(format!(
                "--start has `{}`, which is not tuned; the parameters are {}",
                excerpt(key),
                keys.join(", ")
            ))),
            None => Ok(dimensions),
        }
    }

    fn of_bot(
        &self,
        player: &PlayerSpec,
        (key, domain): &(String, Domain),
    ) -> Result<Dimension, RunError> {
        player.bot().map_or(Ok(()), |bot| Param::check_place(key, &[&bot.command]))?;
        if matches!(domain, Domain::Range(Range { low: 0.0, high: 1.0, is_whole: true, .. })) {
            log::warn!(
                "`{}` takes only 0 and 1; for the numbers between, write 0..1.0",
                excerpt(key)
            );
        }
        let start = self.start_of(key);
        // A function's start is its default, which its list may leave out.
        if let (Domain::Choice(values), Some(start), Some(_)) = (domain, start, player.bot())
            && !values.iter().any(|it| it == start)
        {
            let (start, values) = (excerpt(start), excerpt(&values.join(", ")));
            return Err(wrong(key, format!("the start `{start}` is none of {values}")));
        }
        Dimension::new(key, domain, start).map_err(|cause| wrong(key, cause))
    }

    /// `name` has the parameters that are fixed.
    fn of_strategy(
        &self,
        name: &str,
        parameters: &'static [Parameter],
    ) -> Result<Vec<Dimension>, RunError> {
        let (strategy, mut wanted) = (name_in(name), Vec::new());
        let is_fixed = |parameter: &Parameter| name.contains(&format!(":{}=", parameter.name));
        for (key, domain) in &self.domains {
            let kind = format!("parameter of {strategy}");
            let parameter =
                names::find(&kind, key, parameters, |it| it.name).map_err(RunError::refused)?;
            if is_fixed(parameter) {
                let cause =
                    format!("it is fixed in `{name}`; to start from that value, use --start");
                return Err(wrong(key, cause));
            }
            wanted.push((parameter, domain.clone()));
        }
        if wanted.is_empty() {
            let free = parameters.iter().filter(|it| it.is_tuned && !is_fixed(it));
            wanted.extend(free.map(|parameter| (parameter, own_domain(parameter))));
        }
        let dimension = |(parameter, domain): (&Parameter, Domain)| {
            let checked = |value: &str| checked_value(strategy, parameter, value);
            let domain = match domain {
                Domain::Choice(all) => {
                    Domain::Choice(all.iter().map(|it| checked(it)).collect::<Result<_, _>>()?)
                }
                Domain::Range(range) => {
                    [range.low, range.high]
                        .iter()
                        .try_for_each(|&end| checked(&range.write(end)).map(drop))?;
                    if parameter.values == parameters::Values::Switch {
                        own_domain(parameter)
                    } else {
                        domain
                    }
                }
            };
            let usual = || Ok(format_value(parameter, parameter.default));
            let start = self.start_of(parameter.name).map_or_else(usual, checked)?;
            Dimension::new(parameter.name, &domain, Some(&start))
                .map_err(|it| wrong(parameter.name, it))
        };
        wanted.into_iter().map(dimension).collect()
    }

    fn start_of(&self, key: &str) -> Option<&str> {
        self.start.iter().find(|it| it.0.eq_ignore_ascii_case(key)).map(|it| it.1.trim())
    }

    fn budget(&self, dimensions: &[Dimension], games_per_seed: u64) -> Result<u64, RunError> {
        let count = dimensions.iter().filter(|it| it.places.len() > 1).count() as u64;
        let least = count * TRIALS_PER_PARAMETER * games_per_seed;
        match self.budget {
            None => Ok(least.max(Self::USUAL_BUDGET)),
            Some(budget) if budget >= least => Ok(budget),
            Some(budget) => Err(RunError::refused(format!(
                "a budget of {budget} games is too small: each parameter needs {}, so give --budget {least} or more",
                least / count
            ))),
        }
    }
}

/// All values of a parameter. Its limits are often far from its default, around which the scale is finest.
fn own_domain(parameter: &Parameter) -> Domain {
    match parameter.values {
        parameters::Values::Switch => Domain::Choice(vec!["off".into(), "on".into()]),
        parameters::Values::Number { min, max } if min == max => {
            Domain::Choice(vec![min.to_string()])
        }
        parameters::Values::Number { min, max } => Domain::Range(Range {
            low: min.into(),
            high: max.into(),
            is_whole: true,
            log_offset: Some(parameter.default.max(1).into()),
        }),
    }
}

/// One value of a strategy's parameter, as snakelab writes it.
fn checked_value(strategy: &str, parameter: &Parameter, text: &str) -> Result<String, RunError> {
    match parameters::parse_values(strategy, parameter, text).map_err(RunError::refused)?[..] {
        [value] => Ok(format_value(parameter, value)),
        _ => Err(wrong(parameter.name, format!("`{}` is not one value", excerpt(text)))),
    }
}

fn check_unique<'a>(flag: &str, keys: impl Iterator<Item = &'a String>) -> Result<(), RunError> {
    let keys = Vec::from_iter(keys);
    match (0..keys.len())
        .find(|&it| keys[..it].iter().any(|key| key.eq_ignore_ascii_case(keys[it])))
    {
        Some(index) => {
            Err(RunError::refused(format!("{flag} {} is given twice", excerpt(keys[index]))))
        }
        None => Ok(()),
    }
}

fn wrong(key: &str, cause: String) -> RunError {
    RunError::refused(format!("parameter `{}`: {cause}", excerpt(key)))
}
