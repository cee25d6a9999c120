//! `tune`.

use std::{num::NonZeroUsize, path, sync::Arc};

use pyo3::prelude::*;
use snakelab_bench::{
    Caption, Lab, Run, RunError, Threads,
    tune::{Domain, Search, SearchRequest, Tuner, Values},
};
use snakelab_cli::{progress::SearchProgress, saved};
use snakelab_simulator::{Catalog, names::excerpt};
use snakelab_solo::{Plan, Roster, SavedRun, Solo};

use crate::{
    driver::{Driver, Entrants, Order},
    keywords::Keywords,
    messages::{exception, invalid, with_warnings},
    policy::Policy,
    results::Results,
    run::{Player, play},
};

/// A parameter's values.
#[derive(FromPyObject)]
pub enum Given {
    /// As the command takes them.
    Text(String),
    List(Vec<String>),
}

/// For a Python player, `variant` gives the one that has some values, which it is given as JSON.
#[pyfunction]
pub fn tune(
    py: Python<'_>,
    player: Player,
    variant: &Bound<'_, PyAny>,
    params: Vec<(String, Given)>,
    start: Vec<(String, String)>,
    keywords: Keywords<'_>,
) -> PyResult<Results> {
    let domains = params.into_iter().map(domain).collect::<PyResult<_>>()?;
    let mut request = SearchRequest { domains, start, ..keywords.search_request()? };
    request.run.players.push(player.wanted());
    let (boards, caption) = (keywords.boards()?, keywords.caption_if_saved()?);
    let resumed = keywords.run("resume")?;
    if resumed.is_some() && caption.is_none() {
        return Err(invalid("resume cannot be used with save=False"));
    }
    let (driver, entrants) = Driver::new();
    // With one thread a Python player meets its games in their order.
    let count = player.into_policy().map(|_| NonZeroUsize::MIN).or(keywords.threads()?);
    let threads = driver.threads(count);
    let folder = path::absolute(&request.run.lab)?;

    with_warnings(py, || {
        let roster = Roster::from(Catalog::builtin());
        let planned = py.detach(|| request.plan(&roster, |saved| boards.or_saved(saved)));
        let (search, plan, _) = planned.map_err(exception)?;
        let arena = plan.contest.arena.clone();
        let work = || {
            let job = Job { search, entrants, threads };
            match (caption, resumed) {
                (None, _) => job.unsaved(plan),
                (Some(caption), None) => job.begin(plan, &folder, &caption),
                (_, Some(run)) => job.resume(&plan, &Lab::open(&folder)?, &run),
            }
        };
        driver.drive(py, work, |Order { who, seed, detail }, is_called_off| {
            let policy: Policy = variant.call1((&*who,))?.extract()?;
            policy.play_or_lose(py, &arena, (seed, detail), is_called_off)
        })
    })
}

fn domain((key, given): (String, Given)) -> PyResult<(String, Domain)> {
    let domain = match given {
        Given::Text(text) => Domain::parse(&text),
        Given::List(values) => Ok(Domain::Choice(values)),
    };
    let named = |cause| invalid(format!("params: `{}`: {cause}", excerpt(&key)));
    Ok((key.clone(), domain.map_err(named)?))
}

/// A search, and what plays its games.
struct Job {
    search: Search,
    entrants: Entrants<Arc<str>>,
    threads: Threads,
}

impl Job {
    fn unsaved(&self, plan: Plan) -> anyhow::Result<Results> {
        self.finish(self.start(plan)?, None)
    }

    fn begin(&self, plan: Plan, folder: &path::Path, caption: &Caption) -> anyhow::Result<Results> {
        let (run, lab) = (self.start(plan)?, Lab::open_or_create(folder)?);
        let begun = saved::begin(&lab, &run, caption)?;
        lab.begin_search(begun.id, &self.search)?;
        self.finish(run, Some((&lab, &begun)))
    }

    fn resume(&self, plan: &Plan, lab: &Lab, name: &str) -> anyhow::Result<Results> {
        let saved: SavedRun = lab.find(name)?;
        let is_alike = (&saved.plan.contest, saved.plan.metric) == (&plan.contest, plan.metric);
        let Some(stored) = lab.search(saved.id)?.filter(|it| is_alike && it.search == self.search)
        else {
            let id = saved.id;
            let cause = format!("run {id} is not this search; resume it with the same arguments");
            return Err(RunError::refused(cause).into());
        };
        let start = self.search.start_values();
        let best = stored.findings.map_or_else(|| start.clone(), |it| it.best);
        let roster = self.roster(&saved.plan, vec![best, start]);
        self.finish(
            Run::resume(&saved, &[], false, &roster, lab, self.threads)?,
            Some((lab, &saved)),
        )
    }

    fn start(&self, plan: Plan) -> Result<Run<Solo>, RunError> {
        let roster = self.roster(&plan, vec![self.search.start_values(); 2]);
        Run::start(plan, &roster, None, self.threads)
    }

    fn finish(
        &self,
        mut run: Run<Solo>,
        saved: Option<(&Lab, &SavedRun)>,
    ) -> anyhow::Result<Results> {
        let (search, roster) = (&self.search, &|plan: &_, values| self.roster(plan, values));
        let tuner = Tuner { search, saved: saved.map(|(lab, run)| (lab, run.id)), roster };
        let findings = Some(tuner.tune(&mut run, &mut SearchProgress::new(search))?);
        // The search has given the saved run its players.
        let renewed = saved.map(|(lab, run)| lab.run(run.id)).transpose()?;
        Ok(Results { findings, ..play(run, saved.map(|it| it.0).zip(renewed.as_ref()))? })
    }

    fn roster(&self, plan: &Plan, values: Vec<Values>) -> Roster {
        let json = |values| serde_json::Value::Object(values).to_string().into();
        let supplied =
            plan.players.iter().zip(values).map(|it| self.entrants.of(&it.0.name, json(it.1)));
        Roster { catalog: Catalog::builtin(), supplied: supplied.collect() }
    }
}
