//! The games behind a Gymnasium environment, single or vector.

use numpy::{IntoPyArray, PyArray1, PyArrayDyn};
use pyo3::{prelude::*, types::PyTuple};
use snakelab::options::BoardOptions;
use snakelab_reports::Picture;
use snakelab_simulator::{
    Detail, End, PlayError, Seed,
    learning::{Batch, Rewards, next_seed},
    strategies::grid::{Capacity, Size},
};

use crate::{
    actions,
    batch::{AnyBatch, Observations, array, more_zeros, with_batch},
    flags,
    messages::{exception, with_warnings},
    position::{Position, search_named},
    results::json_lines,
    snapshot::{Observed, Snapshot, observe_one},
};

/// A game for each environment. The Python classes start them all before they ask for anything else.
#[pyclass(module = "_snakelab.native")]
#[derive(Clone)]
pub struct Environments {
    pub batch: AnyBatch,
    canvas: Size,
    /// Whether a step has said that each game is over. A game can be over before its first step.
    is_done: Vec<bool>,
}

#[pymethods]
impl Environments {
    #[new]
    fn new(
        py: Python<'_>,
        flags: Vec<String>,
        count: usize,
        rewards: [Option<f64>; 3],
    ) -> PyResult<Self> {
        let arena =
            with_warnings(py, || flags::parse::<BoardOptions>(&flags)?.arena().map_err(exception))?;
        let canvas = arena.largest_size();
        Observations::check_count("num_envs", count, canvas)?;
        let mut given = Rewards::default();
        [given.food, given.death, given.step] = rewards;
        let batch = AnyBatch::new(arena, given, Detail::Outcome);
        Ok(Self { batch, canvas, is_done: vec![false; count] })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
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

    /// Starts the game of a seed, or with none of the seed that follows the slot's last.
    fn reset(&mut self, slot: usize, seed: Option<Seed>) {
        self.is_done[slot] = false;
        with_batch!(&mut self.batch, |batch| match seed {
            Some(seed) if slot == batch.games().len() => batch.push(seed),
            Some(seed) => batch.restart(slot, seed),
            None => start_next(batch, slot),
        });
    }

    /// Gymnasium's `step` for a single environment.
    fn step_one<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        let py = action.py();
        let direction = actions::action(action, "action")?;
        let (reward, end) = with_batch!(&mut self.batch, |batch| {
            (batch.play(0, direction).map_err(exception)?, batch.games()[0].end())
        });
        let (observation, info) = self.observe_one(py)?;
        (observation, reward, is_terminated(end), is_truncated(end), info).into_pyobject(py)
    }

    /// The observation and the `info` of a single environment.
    fn observe_one<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        with_batch!(&self.batch, |batch| observe_one(py, &batch.games()[0], self.canvas))
    }

    /// Gymnasium's `step` for a vector environment. With `autoreset`, a game that ended at the last
    /// step is replaced, and its action is ignored.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        autoreset: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let py = actions.py();
        let directions = actions::actions(actions, self.is_done.len(), "actions")?;
        let mut snapshot = Snapshot::new(directions.len(), self.canvas);
        let mut rewards = vec![0.0; directions.len()];
        let step = || {
            with_batch!(&mut self.batch, |batch| for (slot, is_done) in
                self.is_done.iter_mut().enumerate()
            {
                if autoreset && *is_done {
                    start_next(batch, slot);
                    *is_done = false;
                } else {
                    rewards[slot] = batch.play(slot, directions[slot])?;
                    *is_done = batch.games()[slot].end().is_some();
                }
                snapshot.push(&batch.games()[slot]);
            });
            Ok::<_, PlayError>(())
        };
        py.detach(step).map_err(exception)?;
        let ends = || {
            snapshot.ends.iter().zip(&self.is_done).map(|(end, &is_done)| end.filter(|_| is_done))
        };
        let terminated = PyArray1::from_iter(py, ends().map(is_terminated));
        let truncated = PyArray1::from_iter(py, ends().map(is_truncated));
        let (observations, info) = snapshot.into_python(py)?;
        (observations, rewards.into_pyarray(py), terminated, truncated, info).into_pyobject(py)
    }

    /// The observations and the `info` of a vector environment.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let mut snapshot = Snapshot::new(self.started(), self.canvas);
        py.detach(|| {
            with_batch!(&self.batch, |batch| batch
                .games()
                .iter()
                .for_each(|game| snapshot.push(game)))
        });
        snapshot.into_python(py)
    }

    fn search<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArrayDyn<i16>>> {
        let search = search_named(name)?;
        let Self { canvas, .. } = *self;
        let mut planes = Vec::new();
        with_batch!(&self.batch, |batch| for game in batch.games() {
            py.check_signals()?;
            search.fill(game.position(), canvas, more_zeros(&mut planes, canvas.area().into()));
        });
        Ok(array(py, &[self.started(), canvas.height.into(), canvas.width.into()], planes))
    }

    fn position(&self, slot: usize) -> Position {
        with_batch!(&self.batch, |batch| Position::new(batch.games()[slot].position(), self.canvas))
    }

    fn picture<'py>(&self, py: Python<'py>, slot: usize) -> Bound<'py, PyArrayDyn<u8>> {
        let picture = with_batch!(&self.batch, |batch| Picture::of(
            batch.games()[slot].position(),
            self.canvas
        ));
        let [width, height] = picture.size();
        array(py, &[height, width, 3], picture.rgb())
    }

    /// The record of a game that has ended as a line of JSON, and otherwise no line.
    fn record(&self, slot: usize, name: &str) -> PyResult<String> {
        with_batch!(&self.batch, |batch| {
            json_lines(
                batch.arena(),
                batch.games()[slot].record().iter().map(|record| (name, record)),
            )
        })
    }
}

fn start_next<C: Capacity>(batch: &mut Batch<C>, slot: usize) {
    batch.restart(slot, next_seed(batch.games()[slot].board().seed));
}

fn is_truncated(end: Option<End>) -> bool {
    matches!(end, Some(End::Limit | End::Starved))
}

fn is_terminated(end: Option<End>) -> bool {
    end.is_some() && !is_truncated(end)
}
