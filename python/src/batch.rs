//! A [`Batch`] whose capacity is chosen at run time, and its games as NumPy arrays.

use numpy::{Element, IntoPyArray, PyArrayDyn, ndarray::ArrayD};
use pyo3::prelude::*;
use snakelab_simulator::{
    Arena, Detail,
    learning::{Batch, PLANES, Rewards, observe},
    strategies::grid::{Capacity, Large, Medium, Position, Size, Small},
};

use crate::messages::invalid;

/// A batch at the smallest capacity that holds its boards, which is the quickest.
#[derive(Clone)]
pub enum AnyBatch {
    Small(Batch<Small>),
    Medium(Batch<Medium>),
    Large(Batch<Large>),
}

/// Evaluates an expression on the [`Batch`] in an [`AnyBatch`], whatever its capacity.
macro_rules! with_batch {
    ($any:expr, |$batch:ident| $body:expr) => {
        match $any {
            $crate::batch::AnyBatch::Small($batch) => $body,
            $crate::batch::AnyBatch::Medium($batch) => $body,
            $crate::batch::AnyBatch::Large($batch) => $body,
        }
    };
}
pub(crate) use with_batch;

impl AnyBatch {
    pub fn new(arena: Arena, rewards: Rewards, detail: Detail) -> Self {
        match arena.largest_size() {
            size if Small::holds(size) => Self::Small(Batch::new(arena, rewards, detail)),
            size if Medium::holds(size) => Self::Medium(Batch::new(arena, rewards, detail)),
            _ => Self::Large(Batch::new(arena, rewards, detail)),
        }
    }
}

/// The observations of some positions, all padded to one canvas.
pub struct Observations {
    canvas: Size,
    numbers: Numbers,
}

/// Numbers in the narrowest type that holds the length of any snake on their canvas.
enum Numbers {
    Narrow(Vec<u8>),
    Wide(Vec<i16>),
}

impl Observations {
    /// The most numbers in one batch. An allocation that failed would abort the interpreter.
    const MAX_LEN: usize = 1 << 30;

    /// Refuses a batch whose observations are too large. `argument` is what set their `count`.
    pub fn check_count(argument: &str, count: usize, canvas: Size) -> PyResult<()> {
        let most = Self::MAX_LEN / Self::len(canvas);
        if count > most {
            return Err(invalid(format!(
                "{argument} must be at most {most} on {canvas}, not {count}"
            )));
        }
        Ok(())
    }

    /// Whether a byte holds each number on this canvas.
    pub fn are_narrow(canvas: Size) -> bool {
        u8::try_from(canvas.area()).is_ok()
    }

    /// No observations yet, with room for `count`.
    pub fn new(count: usize, canvas: Size) -> Self {
        let room = count * Self::len(canvas);
        let numbers = match Self::are_narrow(canvas) {
            true => Numbers::Narrow(Vec::with_capacity(room)),
            false => Numbers::Wide(Vec::with_capacity(room)),
        };
        Self { canvas, numbers }
    }

    /// The array `(planes, height, width)` of one position.
    pub fn single<'py, C: Capacity>(
        py: Python<'py>,
        position: &Position<C>,
        canvas: Size,
    ) -> Bound<'py, PyAny> {
        let mut observations = Self::new(1, canvas);
        observations.push(position);
        observations.into_shape(py, &[PLANES.len(), canvas.height.into(), canvas.width.into()])
    }

    #[inline]
    pub fn push<C: Capacity>(&mut self, position: &Position<C>) {
        let len = Self::len(self.canvas);
        match &mut self.numbers {
            Numbers::Narrow(numbers) => observe(position, self.canvas, more_zeros(numbers, len)),
            Numbers::Wide(numbers) => observe(position, self.canvas, more_zeros(numbers, len)),
        }
    }

    /// The array `(count, planes, height, width)` of all that were pushed.
    pub fn into_array(self, py: Python<'_>, count: usize) -> Bound<'_, PyAny> {
        let Size { width, height } = self.canvas;
        self.into_shape(py, &[count, PLANES.len(), height.into(), width.into()])
    }

    fn into_shape<'py>(self, py: Python<'py>, shape: &[usize]) -> Bound<'py, PyAny> {
        match self.numbers {
            Numbers::Narrow(numbers) => array(py, shape, numbers).into_any(),
            Numbers::Wide(numbers) => array(py, shape, numbers).into_any(),
        }
    }

    fn len(canvas: Size) -> usize {
        PLANES.len() * usize::from(canvas.area())
    }
}

/// Appends zeros, and gives them. Clearing a plane just before it is drawn keeps it in the cache.
pub fn more_zeros<T: Copy + Default>(numbers: &mut Vec<T>, count: usize) -> &mut [T] {
    let start = numbers.len();
    numbers.resize(start + count, T::default());
    &mut numbers[start..]
}

/// An array that takes over `numbers`, which must fill its shape.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    numbers: Vec<T>,
) -> Bound<'py, PyArrayDyn<T>> {
    ArrayD::from_shape_vec(shape, numbers).expect("the numbers fill the shape").into_pyarray(py)
}
