//! Flood fills on a board that fits into one block, and so stays in registers.

use core::{cmp::Ordering, marker::PhantomData};

use super::{Block, FloodSeed};
use crate::grid::{Bitboard, Capacity, Cell, Directions, Neighbourhood};

/// The passable cells of a board.
#[derive(Clone, Copy)]
pub(super) struct WholeBoard<C, B>(B, PhantomData<C>);

impl<C: Capacity, B: Block<C::Row>> WholeBoard<C, B> {
    /// The board, if one block holds it.
    #[inline(always)]
    pub fn of(passable: &Bitboard<C>) -> Option<Self> {
        B::IS_WHOLE.then(|| Self(B::load(passable.rows(), 0), PhantomData))
    }

    #[inline(always)]
    pub fn flood(self, seed: FloodSeed) -> Bitboard<C> {
        let mut area = Self::seed_cells(seed);
        let mut cells = Bitboard::EMPTY;
        while self.spread(&mut area) {}
        area.store(cells.rows_mut(), 0);
        cells
    }

    #[inline(always)]
    pub fn linked(self, [one, other]: [FloodSeed; 2]) -> bool {
        self.flood_both(Self::seed_cells(one), Self::seed_cells(other)).is_none()
    }

    #[inline(always)]
    pub fn roomiest(self, centre: Cell, neighbourhood: Neighbourhood) -> Directions {
        let mut groups = neighbourhood.groups();
        let mut best = groups.next().unwrap_or_default();
        for rival in groups {
            // One cell of a group is enough to seed it. Groups that have tied so far have areas of
            // equal size, so one of them is enough to compare with.
            let [one, other] = [best, rival].map(|steps| centre.step(steps.first_or_right()));
            let ordering = match self.flood_both(B::only(one), B::only(other)) {
                None => Ordering::Equal,
                Some((one, other)) => self.compare_sizes(one, other),
            };
            match ordering {
                Ordering::Equal => best = best.union(rival),
                Ordering::Less => best = rival,
                Ordering::Greater => {}
            }
        }
        best
    }

    #[inline(always)]
    fn seed_cells(FloodSeed(centre, steps): FloodSeed) -> B {
        let mut area = B::empty();
        for step in steps.iter() {
            area = area.or(B::only(centre.step(step)));
        }
        area
    }

    /// Takes a step up and down and runs along the rows, and says whether the area grew.
    #[inline(always)]
    fn spread(self, area: &mut B) -> bool {
        let before = *area;
        let passable = self.0;
        let entered = before.down(B::empty()).or(before.up(B::empty())).and(passable);
        *area = before.or(entered).run_along(passable);
        !area.without(before).is_empty()
    }

    /// Floods two areas in turn until one is complete, and returns both, or `None` if they meet.
    #[inline(always)]
    fn flood_both(self, mut one: B, mut other: B) -> Option<(B, B)> {
        loop {
            let both_grew = self.spread(&mut one) & self.spread(&mut other);
            if !one.and(other).is_empty() {
                return None;
            } else if !both_grew {
                return Some((one, other));
            }
        }
    }

    /// Compares the final sizes of two areas. Only the smaller one is grown, so the larger need not
    /// be filled completely.
    #[inline(always)]
    fn compare_sizes(self, mut one: B, mut other: B) -> Ordering {
        loop {
            let ordering = one.count().cmp(&other.count());
            let has_grown = ordering.is_le() && self.spread(&mut one)
                || ordering.is_ge() && self.spread(&mut other);
            if !has_grown {
                return ordering;
            }
        }
    }
}
