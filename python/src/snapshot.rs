//! What an environment shows of its games: observations and `info`.

use numpy::IntoPyArray;
use pyo3::{
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyString, PyType},
};
use snakelab_simulator::{
    End, Game, Seed,
    learning::action_mask,
    strategies::grid::{Capacity, Size},
};

use crate::batch::{Observations, array};

/// An observation or a batch of them, and the `info` that goes with it.
pub type Observed<'py> = (Bound<'py, PyAny>, Bound<'py, PyDict>);

pub fn observe_one<'py, C: Capacity>(
    py: Python<'py>,
    game: &Game<'_, C>,
    canvas: Size,
) -> PyResult<Observed<'py>> {
    static SEED_TYPE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    // Gymnasium would gather plain integers in an `int64` array, which does not hold every seed.
    let seed = SEED_TYPE.import(py, "numpy", "uint64")?.call1((game.board().seed,))?;
    let info = PyDict::new(py);
    info.set_item(
        intern!(py, "action_mask"),
        numpy::PyArray1::from_slice(py, &action_mask(game.position())),
    )?;
    info.set_item(intern!(py, "seed"), seed)?;
    info.set_item(intern!(py, "score"), game.score())?;
    info.set_item(intern!(py, "end"), game.end().map(End::name))?;
    Ok((Observations::single(py, game.position(), canvas), info))
}

/// The `info` of many games, gathered without the interpreter.
pub struct Snapshot {
    action_masks: Vec<[i8; 4]>,
    seeds: Vec<Seed>,
    scores: Vec<i64>,
    ends: Vec<Option<End>>,
}

impl Snapshot {
    pub fn new(count: usize) -> Self {
        Self {
            action_masks: Vec::with_capacity(count),
            seeds: Vec::with_capacity(count),
            scores: Vec::with_capacity(count),
            ends: Vec::with_capacity(count),
        }
    }

    #[inline]
    pub fn push<C: Capacity>(&mut self, game: &Game<'_, C>) {
        self.action_masks.push(action_mask(game.position()));
        self.seeds.push(game.board().seed);
        self.scores.push(game.score().into());
        self.ends.push(game.end());
    }

    /// In a vector's `info`, each key has an array, and `_key` says which games have that key.
    pub fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let count = self.seeds.len();
        let name = |end: &Option<End>| match end {
            Some(end) => PyString::new(py, end.name()).into_any().unbind(),
            None => py.None(),
        };
        let columns = [
            (
                "action_mask",
                "_action_mask",
                array(py, &[count, 4], self.action_masks.into_flattened()).into_any(),
            ),
            ("seed", "_seed", self.seeds.into_pyarray(py).into_any()),
            ("score", "_score", self.scores.into_pyarray(py).into_any()),
            ("end", "_end", Vec::from_iter(self.ends.iter().map(name)).into_pyarray(py).into_any()),
        ];
        let info = PyDict::new(py);
        for (key, mask_key, values) in columns {
            info.set_item(key, values)?;
            info.set_item(mask_key, vec![true; count].into_pyarray(py))?;
        }
        Ok(info)
    }
}
