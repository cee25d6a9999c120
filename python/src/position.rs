//! A position that Python code can read, search and play ahead on.

use numpy::PyArrayDyn;
use pyo3::{prelude::*, types::PyType};
use snakelab_simulator::{
    learning::Search,
    names,
    strategies::grid::{self, Capacity, Cell, Large, Size},
};

use crate::{
    actions,
    batch::{Observations, array},
    messages::invalid,
    state::{PositionState, Reduced},
};

type Coordinates = (u8, u8);

/// What a player sees at one move. A cell is `(x, y)` from the top left, and arrays are `[y, x]`.
#[pyclass(module = "snakelab", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Position {
    /// Python's allocator does not give the alignment that bitboards need, so this is boxed.
    position: Box<grid::Position<Large>>,
    /// The size of the largest board of its run, to which an observation is padded.
    canvas: Size,
}

impl Position {
    pub fn new<C: Capacity>(position: &grid::Position<C>, canvas: Size) -> Self {
        Self { position: Box::new(position.resized()), canvas }
    }

    fn search<'py>(&self, py: Python<'py>, search: Search) -> Bound<'py, PyArrayDyn<i16>> {
        let size = self.position.size();
        let mut plane = vec![0; size.area().into()];
        search.fill(&self.position, size, &mut plane);
        array(py, &[size.height.into(), size.width.into()], plane)
    }
}

#[pymethods]
impl Position {
    /// Reads rows of `. # @ *` (open, wall, head, food) and `> v < ^` (body).
    #[new]
    #[pyo3(signature = (drawing, rules = "marathon"))]
    fn from_drawing(drawing: &str, rules: &str) -> PyResult<Self> {
        let rules = names::rules(rules).map_err(invalid)?;
        let position = grid::Position::from_drawing(rules, drawing)
            .map_err(|error| invalid(format!("drawing: {error}")))?;
        if position.food_count() > 0 && !rules.has_food() {
            return Err(invalid(format!("drawing: {rules} has no food")));
        }
        Ok(Self { canvas: position.size(), position: Box::new(position) })
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> &'static str {
        self.position.rules().name()
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u8 {
        self.position.size().width
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u8 {
        self.position.size().height
    }

    /// The snake's first cell.
    #[getter]
    fn head(&self) -> Coordinates {
        coordinates(self.position.head())
    }

    /// The snake's last cell.
    #[getter]
    fn tail(&self) -> Coordinates {
        coordinates(self.position.tail())
    }

    /// The snake's cells, from its head to its tail.
    #[getter]
    fn body(&self) -> Vec<Coordinates> {
        let mut cells = Vec::from_iter(self.position.body().cells().map(coordinates));
        cells.reverse();
        cells
    }

    /// The cells with food, in row order.
    #[getter]
    fn food(&self) -> Vec<Coordinates> {
        self.position.food().iter().map(coordinates).collect()
    }

    /// The cells that are walls, in row order.
    #[getter]
    fn walls(&self) -> Vec<Coordinates> {
        let cells = self.position.size().cells();
        cells.filter(|&cell| !self.position.open().contains(cell)).map(coordinates).collect()
    }

    /// The moves that are not fatal, among `r d l u`.
    #[getter]
    fn legal_moves(&self) -> Vec<char> {
        self.position.legal_moves().iter().map(grid::Direction::letter).collect()
    }

    /// The moves made so far.
    #[getter]
    fn moves(&self) -> u32 {
        self.position.moves()
    }

    /// The moves until the limit, if there is one.
    #[getter]
    fn moves_left(&self) -> Option<u32> {
        let moves_left = self.position.moves_left();
        (moves_left + self.position.moves() != u32::MAX).then_some(moves_left)
    }

    /// The moves within which the snake must eat, if it can starve.
    #[getter]
    fn moves_to_starve(&self) -> Option<u32> {
        self.position.hunger().map(|_| self.position.moves_to_starve())
    }

    /// The position after a legal move. No new food lands.
    fn after(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let direction = actions::letter_or_action(r#move, "move")?;
        let mut position = self.position.clone();
        match position.play(direction) {
            Ok(_) => Ok(Self { position, canvas: self.canvas }),
            Err(_) => Err(invalid(format!("move '{}' is fatal", direction.letter()))),
        }
    }

    /// The planes that an environment with the same settings would show.
    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        Observations::single(py, &self.position, self.canvas)
    }

    /// 1 for each cell that the head can reach while the body stands still, and otherwise 0.
    fn reachable<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<i16>> {
        self.search(py, Search::Reachable)
    }

    /// The moves to each reachable cell, 0 at the head, and -1 elsewhere.
    fn distances<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<i16>> {
        self.search(py, Search::Distances)
    }

    /// For each cell in an area with only one way in, the size of the smallest such area, or else 0.
    fn prisons<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<i16>> {
        self.search(py, Search::Prisons)
    }

    fn __str__(&self) -> String {
        format!("{:#}", self.position)
    }

    fn __repr__(&self) -> String {
        format!("Position(\"\"\"\n{:#}\"\"\", rules={:?})", self.position, self.rules())
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (PositionState, u8, u8)> {
        let state = (PositionState::of(&self.position), self.canvas.width, self.canvas.height);
        Ok((py.get_type::<Self>().getattr("_restore")?, state))
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        state: PositionState,
        width: u8,
        height: u8,
    ) -> PyResult<Self> {
        Ok(Self { position: Box::new(state.restore()?), canvas: Size { width, height } })
    }
}

pub fn search_named(name: &str) -> PyResult<Search> {
    match name {
        "reachable" => Ok(Search::Reachable),
        "distances" => Ok(Search::Distances),
        "prisons" => Ok(Search::Prisons),
        _ => Err(invalid(format!("there is no search `{name}`"))),
    }
}

fn coordinates(cell: Cell) -> Coordinates {
    (cell.x(), cell.y())
}
