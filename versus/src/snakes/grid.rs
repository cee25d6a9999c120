//! A step of a breadth-first search, for all cells at once.

use crate::rules::{Bitboard, Point, Rules, Word};

/// The masks of a board.
pub(super) struct Grid<const WORDS: usize> {
    pub rules: Rules,
    pub all: Bitboard<WORDS>,
    left_column: Bitboard<WORDS>,
    right_column: Bitboard<WORDS>,
}

impl<const WORDS: usize> Grid<WORDS> {
    pub fn new(rules: &Rules) -> Self {
        let width = usize::from(rules.width);
        let column = |x| (x..rules.area()).step_by(width).collect();
        let all = (0..rules.area()).collect();
        Self { rules: *rules, all, left_column: column(0), right_column: column(width - 1) }
    }

    /// Calls `search` with this grid. For the usual board it is compiled once more, with constants for its shifts.
    #[inline(always)]
    pub fn specialised<T>(&self, search: impl Fn(&Self) -> T) -> T {
        let usual = |is_wrapped| Self {
            rules: Rules { width: 11, height: 11, is_wrapped, ..self.rules },
            ..*self
        };
        match self.rules {
            Rules { width: 11, height: 11, is_wrapped: false, .. } if WORDS == 2 => {
                search(&usual(false))
            }
            Rules { width: 11, height: 11, is_wrapped: true, .. } if WORDS == 2 => {
                search(&usual(true))
            }
            _ => search(self),
        }
    }

    #[inline]
    pub fn cell(&self, cell: Point) -> Bitboard<WORDS> {
        Bitboard::of(self.rules.index(cell))
    }

    /// The cells one move from any of `cells`. Bits beyond the board may be set too.
    #[inline(always)]
    pub fn neighbours<W: Word>(&self, cells: Bitboard<WORDS, W>) -> Bitboard<WORDS, W> {
        let width = u32::from(self.rules.width);
        let beside = (cells & (!self.right_column).splat()).raised(1)
            | (cells & (!self.left_column).splat()).lowered(1);
        let inside = beside | cells.raised(width) | cells.lowered(width);
        if self.rules.is_wrapped { inside | self.across_the_edges(cells) } else { inside }
    }

    /// Those of `cells` that complete a square of four, with the cells to their left and below.
    #[inline(always)]
    pub fn squares<W: Word>(&self, cells: Bitboard<WORDS, W>) -> Bitboard<WORDS, W> {
        let pairs = cells & (cells & (!self.right_column).splat()).raised(1);
        pairs & pairs.raised(self.rules.width.into())
    }

    #[inline(always)]
    fn across_the_edges<W: Word>(&self, cells: Bitboard<WORDS, W>) -> Bitboard<WORDS, W> {
        let width = u32::from(self.rules.width);
        let (mut from_bottom, mut from_top) = (cells, cells);
        let mut bits = self.rules.area() as u32 - width;
        while bits > 0 {
            let step = bits.min(63);
            (from_bottom, from_top) = (from_bottom.raised(step), from_top.lowered(step));
            bits -= step;
        }
        let from_left = (cells & self.left_column.splat()).raised(width - 1);
        from_bottom | from_top | from_left | (cells & self.right_column.splat()).lowered(width - 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
    use snakelab_strategies::grid::Direction;

    use super::*;
    use crate::rules::{FULL_WORDS, Pair};

    fn assert_matches_single_steps<const WORDS: usize>(rules: &Rules, cells: &[Point]) {
        let grid = Grid::<WORDS>::new(rules);
        let steps = cells.iter().flat_map(|&cell| Direction::ALL.map(|it| rules.step(cell, it)));
        let expected = steps.filter(|&it| rules.contains(it)).map(|it| rules.index(it)).collect();
        let set = cells.iter().fold(Bitboard::EMPTY, |set, &cell| set | grid.cell(cell));
        assert_eq!(grid.neighbours(set) & grid.all, expected);

        let has = |cell: Point, (dx, dy)| cells.contains(&Point { x: cell.x - dx, y: cell.y - dy });
        let is_square =
            |&cell: &Point| [(0, 0), (0, 1), (1, 0), (1, 1)].iter().all(|&it| has(cell, it));
        assert_eq!(
            grid.squares(set),
            rules.cells().filter(is_square).map(|it| rules.index(it)).collect()
        );
        assert_eq!(
            Pair::new([set, grid.all]).lens(),
            [set.len(), grid.all.len()].map(u32::cast_signed)
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn neighbours_are_where_moves_lead(
            width in 2..=25_u8, height in 2..=25_u8, is_wrapped: bool, picks in vec(0..625_usize, 0..20),
        ) {
            let rules = Rules { width, height, is_wrapped, is_constrictor: false, hazard_damage: 0 };
            let cells = Vec::from_iter(picks.iter().filter_map(|it| rules.cells().nth(it % rules.area())));
            assert_matches_single_steps::<FULL_WORDS>(&rules, &cells);
            if rules.area() <= 128 {
                assert_matches_single_steps::<2>(&rules, &cells);
            }
        }
    }
}
