//! The path from the head back to the body, and how a change is made to it.

use alloc::{vec, vec::Vec};
use core::{mem, ops::Range};

use crate::{
    grid::{Bitboard, Capacity, Cell, Path},
    tactics::padded_grid::PaddedGrid,
};

/// The number of moves from the head to a cell of the route.
pub(super) type Place = u16;
/// The place of a passable cell that the route leaves out.
pub(super) const OFF_ROUTE: Place = Place::MAX - 1;
/// The place of a cell that is not passable.
pub(super) const BLOCKED: Place = Place::MAX;

/// A path over passable cells, as an array and its inverse.
pub(super) struct Route {
    pub grid: PaddedGrid,
    /// The cells by their places. While a change is tried, the cells of its walk follow the last.
    cells: Vec<u16>,
    places: Vec<Place>,
    last: Place,
    /// For each cell, the least place that it may have. That is 0 unless the body covers it.
    earliest: Vec<Place>,
    /// The greatest of those.
    all_open: Place,
    spare: Vec<u16>,
}

/// A new route, as stretches of the old one and of a walk, by their places.
pub(super) struct Change {
    pub stretches: [Range<Place>; 6],
    /// The places of the old route that lie between the ends of the walk.
    pub bypassed: Range<Place>,
}

impl Route {
    pub const EMPTY: Self = Self {
        grid: PaddedGrid::EMPTY,
        cells: Vec::new(),
        places: Vec::new(),
        last: 0,
        earliest: Vec::new(),
        all_open: 0,
        spare: Vec::new(),
    };

    pub fn new(grid: PaddedGrid) -> Self {
        let [cells, places, earliest, spare] = [(); 4].map(|()| vec![0; grid.len()]);
        Self { grid, cells, places, earliest, spare, ..Self::EMPTY }
    }

    /// Makes only the `free` cells passable. [`Self::load`] must follow.
    pub fn reset<C: Capacity>(&mut self, free: &Bitboard<C>) {
        self.places.fill(BLOCKED);
        self.earliest.fill(0);
        self.all_open = 0;
        free.iter().for_each(|cell| self.places[self.grid.index(cell)] = OFF_ROUTE);
    }

    /// Makes one more cell passable, from the place `earliest` on.
    pub fn open(&mut self, cell: Cell, earliest: Place) {
        self.places[self.grid.index(cell)] = OFF_ROUTE;
        self.earliest[self.grid.index(cell)] = earliest;
        self.all_open = self.all_open.max(earliest);
    }

    /// Takes `path` as the route, and says whether it enters only passable cells.
    pub fn load<C: Capacity>(&mut self, path: &Path<C>) -> bool {
        self.cells.clear();
        self.cells.extend(path.cells().map(|cell| self.grid.index(cell) as u16));
        let is_passable = self.cells[1..].iter().all(|&cell| self.place(cell.into()) == OFF_ROUTE);
        self.last = path.len();
        self.number(0..self.last + 1);
        is_passable
    }

    pub fn store<C: Capacity>(&self, path: &mut Path<C>) {
        path.restart(path.start());
        for &cell in &self.cells[1..] {
            let step = path.end().step_to(self.grid.cell(cell.into()));
            path.push_back(step.expect("a change leaves no gap"));
        }
    }

    /// The place of the last cell, which is the number of steps.
    #[inline]
    pub fn last(&self) -> Place {
        self.last
    }

    #[inline]
    pub fn place(&self, cell: usize) -> Place {
        self.places[cell]
    }

    #[inline]
    pub fn cell(&self, place: Place) -> usize {
        self.cells[usize::from(place)].into()
    }

    #[inline]
    pub fn cells(&self, places: &Range<Place>) -> &[u16] {
        &self.cells[places.start.into()..places.end.into()]
    }

    /// The places of the walk.
    #[inline]
    pub fn walk(&self) -> Range<Place> {
        self.last + 1..self.cells.len() as Place
    }

    #[inline]
    pub fn extend_walk(&mut self, cell: usize) {
        self.places[cell] = self.cells.len() as Place;
        self.cells.push(cell as u16);
    }

    #[inline]
    pub fn reverse_walk(&mut self) {
        self.cells[usize::from(self.last) + 1..].reverse();
        self.number(self.walk());
    }

    #[inline]
    pub fn drop_walk(&mut self) {
        for cell in self.cells.drain(usize::from(self.last) + 1..) {
            self.places[usize::from(cell)] = OFF_ROUTE;
        }
    }

    /// Whether `change` brings no cell forward to a place at which the body may still cover it.
    #[inline]
    pub fn is_in_time(&self, change: &Change) -> bool {
        let mut start = 0;
        change.stretches.iter().all(|stretch| {
            let places = start..self.all_open;
            start += stretch.end - stretch.start;
            let is_open = |(&cell, place)| place >= self.earliest[usize::from(cell)];
            places.start >= stretch.start || self.cells(stretch).iter().zip(places).all(is_open)
        })
    }

    #[inline]
    pub fn apply(&mut self, change: &Change) {
        for &cell in &self.cells[change.bypassed.start.into()..change.bypassed.end.into()] {
            self.places[usize::from(cell)] = OFF_ROUTE;
        }
        let mut cells = mem::take(&mut self.spare);
        cells.clear();
        change.stretches.iter().for_each(|stretch| cells.extend_from_slice(self.cells(stretch)));
        self.spare = mem::replace(&mut self.cells, cells);
        let mut start = 0;
        for stretch in &change.stretches {
            let end = start + stretch.end - stretch.start;
            if start != stretch.start || change.bypassed.contains(&start) {
                self.number(start..end);
            }
            start = end;
        }
        self.last = start - 1;
    }

    #[inline]
    fn number(&mut self, places: Range<Place>) {
        let cells = &self.cells[places.start.into()..places.end.into()];
        for (offset, &cell) in cells.iter().enumerate() {
            self.places[usize::from(cell)] = places.start + offset as Place;
        }
    }
}

impl Change {
    /// The change that leaves `route` as it is.
    pub fn none(route: &Route) -> Self {
        Self { stretches: [0..route.last + 1, 0..0, 0..0, 0..0, 0..0, 0..0], bypassed: 0..0 }
    }

    /// The number of cells of the new route.
    #[inline]
    pub fn len(&self) -> u16 {
        self.stretches.iter().map(|stretch| stretch.end - stretch.start).sum()
    }

    /// The new places of the cells at `places`, with `off_route` for those that are left out. It has
    /// no branch, so that it becomes vector code.
    #[inline(always)]
    pub fn moved<const N: usize>(&self, places: &[Place; N], off_route: i16) -> [i16; N] {
        let mut moved = [off_route; N];
        let mut new_start = 0;
        for stretch in &self.stretches {
            let (start, end) = (stretch.start as i16, stretch.end as i16);
            for lane in 0..N {
                let place = places[lane] as i16;
                let mask = -i16::from((place >= start) & (place < end));
                moved[lane] = moved[lane] & !mask | place.wrapping_add(new_start - start) & mask;
            }
            new_start += end - start;
        }
        moved
    }
}
