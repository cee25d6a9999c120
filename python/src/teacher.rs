//! A strategy that advises on the games of an environment.

use std::any::Any;

use numpy::{IntoPyArray, PyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use snakelab_simulator::{
    Catalog, Entrant, EntrantError, ListedCapacity,
    learning::{self, Batch},
};

use crate::{
    batch::with_batch,
    environment::Environments,
    messages::{in_python_terms, with_warnings},
};

/// A strategy's players cannot move between threads, so Python keeps one of these for each thread.
#[pyclass(module = "_snakelab.native", unsendable)]
pub struct Teacher {
    environments: Py<Environments>,
    entrant: Entrant,
    /// A `Vec` with a [`learning::Teacher`] for each game, at the capacity of the environments.
    teachers: Option<Box<dyn Any>>,
}

#[pymethods]
impl Teacher {
    #[new]
    fn new(environments: Bound<'_, Environments>, strategy: &str) -> PyResult<Self> {
        let wrong = |error: EntrantError| {
            PyValueError::new_err(format!("strategy: {}", in_python_terms(&error.to_string())))
        };
        let entrants = with_warnings(environments.py(), || {
            Catalog::builtin().enter(&[strategy]).map_err(wrong)
        })?;
        let Ok([entrant]) = <[Entrant; 1]>::try_from(entrants) else {
            return Err(PyValueError::new_err("strategy must have one value for each parameter"));
        };
        with_batch!(&environments.try_borrow()?.batch, |batch| entrant.check(batch.arena()))
            .map_err(wrong)?;
        Ok(Self { environments: environments.unbind(), entrant, teachers: None })
    }

    /// The strategy's action in each game. That is 0 where the game is over.
    fn actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let environments = self.environments.bind(py).try_borrow()?;
        let actions = with_batch!(&environments.batch, |batch| self.advise(py, batch))?;
        Ok(actions.into_pyarray(py))
    }
}

impl Teacher {
    fn advise<C: ListedCapacity>(
        &mut self,
        py: Python<'_>,
        batch: &Batch<C>,
    ) -> PyResult<Vec<i64>> {
        let (listing, arguments) =
            self.entrant.strategy().expect("the catalog has only strategies");
        let teachers =
            self.teachers.get_or_insert_with(|| Box::new(Vec::<learning::Teacher<C>>::new()));
        let teachers: &mut Vec<learning::Teacher<C>> =
            teachers.downcast_mut().expect("the capacity stays");
        teachers.resize_with(batch.games().len(), || learning::Teacher::new(listing, arguments));
        let mut actions = Vec::new();
        for (game, teacher) in batch.games().iter().zip(teachers) {
            py.check_signals()?;
            actions.push(if game.end().is_some() {
                0
            } else {
                teacher.advise(game.position()) as i64
            });
        }
        Ok(actions)
    }
}
