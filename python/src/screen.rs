//! The observations of a vector environment: in a new array for each step, or in one that is kept,
//! where a step then draws only what has changed.

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use snakelab_simulator::{
    PlayError,
    learning::{Batch, Ends, PLANES, observe},
    strategies::grid::{Capacity, Size},
};

use crate::{
    batch::{Observations, array},
    messages::exception,
    snapshot::{Observed, Snapshot},
};

/// What a step has done in a slot.
#[derive(PartialEq)]
pub enum Change {
    AtMostAMove,
    NewGame,
}

pub struct Screen {
    canvas: Size,
    kept: Option<Py<PyAny>>,
    /// What the kept array shows in each slot, unless that is out of date.
    shown: Vec<Option<Ends>>,
}

/// A copy of an environment must not draw into the original's array.
impl Clone for Screen {
    fn clone(&self) -> Self {
        Self::new(self.canvas)
    }
}

impl Screen {
    pub fn new(canvas: Size) -> Self {
        Self { canvas, kept: None, shown: Vec::new() }
    }

    /// Notes that a slot's game has changed out of sight.
    pub fn forget(&mut self, slot: usize) {
        self.shown.get_mut(slot).map(Option::take);
    }

    /// Calls `step` for each slot, without the interpreter, and shows its game while that is in the cache.
    pub fn show<'py, C: Capacity>(
        &mut self,
        py: Python<'py>,
        batch: &mut Batch<C>,
        copy: bool,
        mut step: impl FnMut(&mut Batch<C>, usize) -> Result<Change, PlayError> + Send,
    ) -> PyResult<Observed<'py>>
    where
        Batch<C>: Send,
    {
        let count = batch.games().len();
        let mut snapshot = Snapshot::new(count);
        let step = |batch: &mut Batch<C>, slot| {
            step(batch, slot).inspect(|_| snapshot.push(&batch.games()[slot]))
        };
        let observations = match (copy, Observations::are_narrow(self.canvas)) {
            (true, _) => self.draw_anew(py, batch, step),
            (false, true) => self.redraw::<C, u8>(py, batch, step),
            (false, false) => self.redraw::<C, i16>(py, batch, step),
        };
        Ok((observations?, snapshot.into_python(py)?))
    }

    fn draw_anew<'py, C: Capacity>(
        &mut self,
        py: Python<'py>,
        batch: &mut Batch<C>,
        mut step: impl FnMut(&mut Batch<C>, usize) -> Result<Change, PlayError> + Send,
    ) -> PyResult<Bound<'py, PyAny>>
    where
        Batch<C>: Send,
    {
        let count = batch.games().len();
        let mut observations = Observations::new(count, self.canvas);
        self.shown.clear();
        let draw =
            |slot| step(batch, slot).map(|_| observations.push(batch.games()[slot].position()));
        py.detach(|| (0..count).try_for_each(draw)).map_err(exception)?;
        Ok(observations.into_array(py, count))
    }

    fn redraw<'py, C: Capacity, T: Element + Copy + From<bool> + TryFrom<u16>>(
        &mut self,
        py: Python<'py>,
        batch: &mut Batch<C>,
        mut step: impl FnMut(&mut Batch<C>, usize) -> Result<Change, PlayError> + Send,
    ) -> PyResult<Bound<'py, PyAny>>
    where
        Batch<C>: Send,
    {
        let Self { canvas, kept, shown } = self;
        let shape = [batch.games().len(), PLANES.len(), canvas.height.into(), canvas.width.into()];
        let zeros = || array(py, &shape, vec![T::from(false); shape.iter().product()]);
        let kept = kept.get_or_insert_with(|| zeros().into_any().unbind()).bind(py);
        let mut numbers = kept.cast::<PyArrayDyn<T>>()?.try_readwrite()?;
        shown.resize(shape[0], None);
        let slots = numbers.as_slice_mut()?.chunks_mut(shape[1..].iter().product()).zip(shown);
        let draw = |(slot, (planes, shown)): (usize, (&mut [T], &mut Option<Ends>))| {
            let is_same_game = step(batch, slot)? == Change::AtMostAMove;
            let position = batch.games()[slot].position();
            match shown.replace(Ends::of(position)).filter(|_| is_same_game) {
                Some(before) => before.update(position, *canvas, planes),
                None => {
                    planes.fill(false.into());
                    observe(position, *canvas, planes);
                }
            }
            Ok::<_, PlayError>(())
        };
        py.detach(|| slots.enumerate().try_for_each(draw)).map_err(exception)?;
        // The next step builds on this array, so a change to it would spoil every later observation.
        let view = kept.call_method0("view")?;
        view.call_method1("setflags", (false,))?;
        Ok(view)
    }
}
