//! A strategy that advises on the games of an environment.

use std::any::Any;

use numpy::{IntoPyArray, PyArray1};
use pyo3::{prelude::*, types::PyTuple};
use snakelab_simulator::{
    Catalog, Entrant, EntrantError, Game, ListedCapacity,
    learning::{self, Batch, History},
};

use crate::{
    batch::with_batch,
    environment::{Environments, chosen},
    messages::{in_python_terms, invalid, with_warnings},
    state::{HistoryState, Reduced},
};

type Histories<C> = Vec<Option<History<C>>>;

/// Advises on the game in one slot, or on all.
#[pyclass(module = "_snakelab.native")]
pub struct Teacher {
    environments: Py<Environments>,
    strategy: String,
    slot: Option<usize>,
    entrant: Entrant,
    /// The [`Histories`] of the games, at the capacity of the environments.
    histories: Box<dyn Any + Send + Sync>,
}

/// A strategy's players cannot move between threads, so Python keeps one of these for each thread.
/// It holds a `Vec` with a [`learning::Teacher`] for each game.
#[pyclass(module = "_snakelab.native", unsendable)]
pub struct Players(Option<Box<dyn Any>>);

#[pymethods]
impl Players {
    #[new]
    fn new() -> Self {
        Self(None)
    }
}

#[pymethods]
impl Teacher {
    #[new]
    fn new(
        environments: Bound<'_, Environments>,
        strategy: String,
        slot: Option<usize>,
        histories: Vec<Option<HistoryState>>,
    ) -> PyResult<Self> {
        let wrong = |error: EntrantError| {
            invalid(format!("strategy: {}", in_python_terms(&error.to_string())))
        };
        let entrants = with_warnings(environments.py(), || {
            Catalog::builtin().enter(&[&strategy]).map_err(wrong)
        })?;
        let Ok([entrant]) = <[Entrant; 1]>::try_from(entrants) else {
            return Err(invalid("strategy must have one value for each parameter"));
        };
        let histories = with_batch!(&environments.try_borrow()?.batch, |batch| {
            entrant.check(batch.arena()).map_err(wrong)?;
            restored(batch, histories)?
        });
        Ok(Self { environments: environments.unbind(), strategy, slot, entrant, histories })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, Bound<'py, PyTuple>> {
        let environments = self.environments.bind(py).clone();
        let histories = with_batch!(&environments.try_borrow()?.batch, |batch| self.states(batch));
        let arguments = (environments, &self.strategy, self.slot, histories);
        Ok((py.get_type::<Self>().into_any(), arguments.into_pyobject(py)?))
    }

    /// The strategy's action in each game. That is 0 where the game is over.
    fn actions<'py>(
        &mut self,
        py: Python<'py>,
        players: &mut Players,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let environments = self.environments.bind(py).try_borrow()?;
        let actions = with_batch!(&environments.batch, |batch| {
            self.advise(py, chosen(batch.games(), self.slot), players)
        })?;
        Ok(actions.into_pyarray(py))
    }
}

impl Teacher {
    fn advise<C: ListedCapacity>(
        &mut self,
        py: Python<'_>,
        games: &[Game<'_, C>],
        Players(players): &mut Players,
    ) -> PyResult<Vec<i64>> {
        let (listing, arguments) =
            self.entrant.strategy().expect("the catalog has only strategies");
        let players = players.get_or_insert_with(|| Box::new(Vec::<learning::Teacher<C>>::new()));
        let players: &mut Vec<learning::Teacher<C>> =
            players.downcast_mut().expect("the capacity stays");
        players.resize_with(games.len(), || learning::Teacher::new(listing, arguments));
        let histories: &mut Histories<C> =
            self.histories.downcast_mut().expect("the capacity stays");
        histories.resize(games.len(), None);
        let mut actions = Vec::new();
        for ((game, player), history) in games.iter().zip(players).zip(histories) {
            py.check_signals()?;
            actions.push(match game.end() {
                Some(_) => 0,
                None => player.advise_after(history, game.position()) as i64,
            });
        }
        Ok(actions)
    }

    fn states<C: ListedCapacity>(&self, _: &Batch<C>) -> Vec<Option<HistoryState>> {
        let histories: &Histories<C> = self.histories.downcast_ref().expect("the capacity stays");
        histories.iter().map(|history| history.as_ref().map(HistoryState::of)).collect()
    }
}

fn restored<C: ListedCapacity>(
    _: &Batch<C>,
    states: Vec<Option<HistoryState>>,
) -> PyResult<Box<dyn Any + Send + Sync>>
where
    History<C>: Send + Sync,
{
    let histories = states.into_iter().map(|state| state.map(HistoryState::restore).transpose());
    Ok(Box::new(histories.collect::<PyResult<Histories<C>>>()?))
}
