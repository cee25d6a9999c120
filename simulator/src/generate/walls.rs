//! The layouts of `marathon`, and of `classic`, which has no walls.

use num_traits::{ConstOne, ConstZero};
use snakelab_strategies::{
    grid::{Bitboard, Capacity, Size, Small},
    search::{dead_ends, reachable},
};

use super::RandomStream;
use crate::{Layout, playback::at_capacity};

/// Makes each cell a wall with a chance of `percent`, keeps the largest area, and starts the snake
/// outside the dead ends.
pub(crate) fn walled_layout(size: Size, percent: u32, random: &mut RandomStream) -> Layout {
    match size {
        size if Small::holds(size) => layout_at::<Small>(size, percent, random),
        size => at_capacity!(size, layout_at(size, percent, random)),
    }
}

fn layout_at<C: Capacity>(size: Size, percent: u32, random: &mut RandomStream) -> Layout {
    let open = loop {
        let open = largest_area(unwalled::<C>(size, percent, random), size);
        if open.len() >= 2 {
            break open;
        }
    };
    let mut starts = open.clone();
    starts -= &dead_ends(&open);
    let starts = if starts.is_empty() { &open } else { &starts };
    let head = starts.nth(random.below(starts.len().into()) as u32).expect("it is below the count");
    Layout { size, open: open.resized(), head, body: Vec::new(), food: Vec::new() }
}

fn unwalled<C: Capacity>(size: Size, percent: u32, random: &mut RandomStream) -> Bitboard<C> {
    let (mut cells, mut draws) = (Bitboard::<C>::EMPTY, vec![0; size.area().into()]);
    random.fill_below::<100>(&mut draws);
    for (row, draws) in cells.rows_mut().iter_mut().zip(draws.chunks(size.width.into())) {
        let bit = |draw: u32| if draw >= percent { C::Row::ONE } else { C::Row::ZERO };
        *row = draws.iter().rfold(C::Row::ZERO, |later, &draw| later << 1 | bit(draw));
    }
    cells
}

/// The largest connected part of `cells`, the first in row order among equals.
fn largest_area<C: Capacity>(mut cells: Bitboard<C>, size: Size) -> Bitboard<C> {
    let mut largest = Bitboard::EMPTY;
    while let Some(first) = cells.first()
        && cells.len() > largest.len()
    {
        let mut area = reachable(first, &cells, size);
        area.insert(first);
        cells -= &area;
        if area.len() > largest.len() {
            largest = area;
        }
    }
    largest
}

#[cfg(test)]
mod tests {
    use snakelab_strategies::grid::Cell;

    use super::*;

    #[test]
    fn of_two_largest_areas_the_first_in_row_order_is_kept() {
        let cells = |list: &[(u8, u8)]| list.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        let all = cells(&[(0, 0), (3, 0), (3, 1), (0, 2), (1, 2)]);
        assert_eq!(
            largest_area::<Small>(all, Size { width: 4, height: 3 }),
            cells(&[(3, 0), (3, 1)])
        );
    }
}
