//! The games behind a Gymnasium environment, single or vector.

use std::slice;

use numpy::{IntoPyArray, PyArray1, PyArrayDyn};
use pyo3::{
    prelude::*,
    types::{PyTuple, PyType},
};
use snakelab_reports::Picture;
use snakelab_simulator::{
    Arena, Detail, End, Seed,
    learning::{Batch, Rewards, next_seed},
    strategies::grid::{Capacity, Size},
};
use snakelab_solo::exported;

use crate::{
    actions,
    batch::{AnyBatch, Observations, array, more_zeros, with_batch},
    keywords::Keywords,
    messages::{exception, with_warnings},
    position::{Position, search_named},
    screen::{Change, Screen},
    snapshot::{Observed, observe_one},
    state::{ArenaState, GameState, Reduced},
};

/// A game for each environment. The Python classes start them all before they ask for anything else.
#[pyclass(module = "_snakelab.native")]
#[derive(Clone)]
pub struct Environments {
    pub batch: AnyBatch,
    canvas: Size,
    rules: EpisodeRules,
    episodes: Vec<Episode>,
    screen: Screen,
}

#[derive(Clone, Copy, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct EpisodeRules {
    food: Option<f64>,
    death: Option<f64>,
    step: Option<f64>,
    max_episode_steps: Option<u64>,
}

#[derive(Clone, Copy, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Episode {
    steps: u64,
    /// What the last step has said. A game can be over before its first step.
    terminated: bool,
    truncated: bool,
}

impl Episode {
    /// As under Gymnasium's `TimeLimit`, a last step is truncated even if it also terminates.
    #[inline]
    fn count_step(&mut self, end: Option<End>, rules: &EpisodeRules) {
        let is_cut_short = matches!(end, Some(End::Limit | End::Starved));
        self.steps += 1;
        self.terminated = end.is_some() && !is_cut_short;
        self.truncated = is_cut_short || rules.max_episode_steps.is_some_and(|it| self.steps >= it);
    }
}

type State = (ArenaState, EpisodeRules, Vec<Episode>, Vec<GameState>);

impl Environments {
    fn without_games(arena: Arena, rules: EpisodeRules, episodes: Vec<Episode>) -> Self {
        let canvas = arena.largest_size();
        let rewards = Rewards { food: rules.food, death: rules.death, step: rules.step };
        Self {
            batch: AnyBatch::new(arena, rewards, Detail::Outcome),
            canvas,
            rules,
            episodes,
            screen: Screen::new(canvas),
        }
    }
}

#[pymethods]
impl Environments {
    /// A single environment.
    #[new]
    fn new(py: Python<'_>, keywords: Keywords<'_>) -> PyResult<Self> {
        let arena = with_warnings(py, || keywords.boards()?.arena().map_err(exception))?;
        let rules = EpisodeRules {
            food: keywords.real("food_reward")?,
            death: keywords.real("death_reward")?,
            step: keywords.real("step_reward")?,
            max_episode_steps: None,
        };
        Ok(Self::without_games(arena, rules, vec![Episode::default()]))
    }

    /// Makes it a vector of `count`.
    fn widen(&mut self, count: usize, max_episode_steps: Option<u64>) -> PyResult<()> {
        Observations::check_count("num_envs", count, self.canvas)?;
        self.episodes.resize(count, Episode::default());
        self.rules.max_episode_steps = max_episode_steps;
        Ok(())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (State,)> {
        let state = with_batch!(&self.batch, |batch| {
            let games = batch.games().iter().map(GameState::of).collect();
            (ArenaState::of(batch.arena()), self.rules, self.episodes.clone(), games)
        });
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[classmethod]
    fn _restore(_: &Bound<'_, PyType>, state: State) -> PyResult<Self> {
        let (arena, rules, episodes, games) = state;
        let mut this = Self::without_games(arena.restore()?, rules, episodes);
        for game in games {
            with_batch!(&mut this.batch, |batch| game.restore_into(batch))?;
        }
        Ok(this)
    }

    #[getter]
    fn shape(&self) -> (u8, u8) {
        (self.canvas.height, self.canvas.width)
    }

    /// How many games have been started, each in the first slot that had none.
    #[getter]
    fn started(&self) -> usize {
        with_batch!(&self.batch, |batch| batch.games().len())
    }

    #[getter]
    fn have_all_started(&self) -> bool {
        self.started() == self.episodes.len()
    }

    /// Starts the game of a seed, or with none of the seed that follows the slot's last.
    fn reset(&mut self, slot: usize, seed: Option<Seed>) {
        self.episodes[slot] = Episode::default();
        self.screen.forget(slot);
        with_batch!(&mut self.batch, |batch| match seed {
            Some(seed) if slot == batch.games().len() => batch.push(seed),
            Some(seed) => batch.restart(slot, seed),
            None => start_next(batch, slot),
        });
    }

    /// Gymnasium's `step` for a single environment.
    fn step_one<'py>(
        &mut self,
        slot: usize,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let py = action.py();
        let direction = actions::action(action)?;
        let (reward, end) = with_batch!(&mut self.batch, |batch| {
            (batch.play(slot, direction).map_err(exception)?, batch.games()[slot].end())
        });
        self.screen.forget(slot);
        self.episodes[slot].count_step(end, &self.rules);
        let Episode { terminated, truncated, .. } = self.episodes[slot];
        let (observation, info) = self.observe_one(py, slot)?;
        (observation, reward, terminated, truncated, info).into_pyobject(py)
    }

    /// The observation and the `info` of a single environment.
    fn observe_one<'py>(&self, py: Python<'py>, slot: usize) -> PyResult<Observed<'py>> {
        with_batch!(&self.batch, |batch| observe_one(py, &batch.games()[slot], self.canvas))
    }

    /// Gymnasium's `step` for a vector environment. With `autoreset`, a game that ended at the last
    /// step is replaced, and its action is ignored.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        autoreset: bool,
        copy: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let py = actions.py();
        let directions = actions::actions(actions, self.episodes.len(), "actions")?;
        let mut rewards = vec![0.0; directions.len()];
        let Self { batch, episodes, rules, screen, .. } = self;
        let (observations, info) =
            with_batch!(batch, |batch| screen.show(py, batch, copy, |batch, slot| {
                let episode = &mut episodes[slot];
                if autoreset && (episode.terminated || episode.truncated) {
                    start_next(batch, slot);
                    *episode = Episode::default();
                    return Ok(Change::NewGame);
                }
                rewards[slot] = batch.play(slot, directions[slot])?;
                episode.count_step(batch.games()[slot].end(), rules);
                Ok(Change::AtMostAMove)
            }))?;
        let terminated = PyArray1::from_iter(py, self.episodes.iter().map(|it| it.terminated));
        let truncated = PyArray1::from_iter(py, self.episodes.iter().map(|it| it.truncated));
        (observations, rewards.into_pyarray(py), terminated, truncated, info).into_pyobject(py)
    }

    /// The observations and the `info` of a vector environment.
    fn observe<'py>(&mut self, py: Python<'py>, copy: bool) -> PyResult<Observed<'py>> {
        with_batch!(&mut self.batch, |batch| self
            .screen
            .show(py, batch, copy, |_, _| Ok(Change::AtMostAMove)))
    }

    /// A plane for the game in one slot, or for each.
    fn search<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        slot: Option<usize>,
    ) -> PyResult<Bound<'py, PyArrayDyn<i16>>> {
        let search = search_named(name)?;
        let Self { canvas, .. } = *self;
        let mut planes = Vec::new();
        with_batch!(&self.batch, |batch| for game in chosen(batch.games(), slot) {
            py.check_signals()?;
            search.fill(game.position(), canvas, more_zeros(&mut planes, canvas.area().into()));
        });
        let count = planes.len() / usize::from(canvas.area());
        let shape = [count, canvas.height.into(), canvas.width.into()];
        Ok(array(py, if slot.is_some() { &shape[1..] } else { &shape }, planes))
    }

    fn position(&self, slot: usize) -> Position {
        with_batch!(&self.batch, |batch| Position::new(batch.games()[slot].position(), self.canvas))
    }

    fn picture<'py>(&self, py: Python<'py>, slot: usize) -> Bound<'py, PyArrayDyn<u8>> {
        let picture = with_batch!(&self.batch, |batch| {
            Picture::of(batch.games()[slot].position(), self.canvas)
        });
        let [width, height] = picture.size();
        array(py, &[height, width, 3], picture.rgb())
    }

    /// The record of a game as JSON, which is `null` until it has ended.
    fn record(&self, slot: usize, name: &str) -> PyResult<String> {
        let record = with_batch!(&self.batch, |batch| batch.games()[slot].record());
        let data = Default::default();
        serde_json::to_string(&record.as_ref().map(|it| exported(name, it, &data)))
            .map_err(exception)
    }
}

fn start_next<C: Capacity>(batch: &mut Batch<C>, slot: usize) {
    batch.restart(slot, next_seed(batch.games()[slot].board().seed));
}

/// The game in one slot, or all.
pub fn chosen<T>(games: &[T], slot: Option<usize>) -> &[T] {
    slot.map_or(games, |slot| slice::from_ref(&games[slot]))
}
