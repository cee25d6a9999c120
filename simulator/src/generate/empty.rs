//! Layouts without walls. An environment starts a game every few moves, so these are made quickly.

use std::sync::{Arc, OnceLock};

use snakelab_strategies::grid::{Bitboard, Size};

use super::{RandomStream, nth_cell};
use crate::Layout;

/// The empty layouts of one size, by the index of their start. Each is made once, and then shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct EmptyLayouts {
    size: Size,
    by_start: Arc<[OnceLock<Arc<Layout>>]>,
}

impl EmptyLayouts {
    /// The most layouts that are kept. Each takes 2 KiB.
    const MAX_KEPT: u16 = 1024;

    pub fn of_size(size: Size) -> Self {
        let kept = 0..size.area().min(Self::MAX_KEPT);
        Self { size, by_start: kept.map(|_| OnceLock::new()).collect() }
    }

    /// What [`walled_layout`](super::walled_layout) gives where no cell can be a wall, for any size.
    pub fn draw(&self, size: Size, random: &mut RandomStream) -> Arc<Layout> {
        random.skip_below::<100>(size.area().into());
        let start = random.below(size.area().into());
        let make = || {
            let mut open = Bitboard::EMPTY;
            open.fill(size);
            Arc::new(Layout {
                size,
                open,
                head: nth_cell(size, start),
                body: Vec::new(),
                food: Vec::new(),
            })
        };
        match self.by_start.get(start).filter(|_| size == self.size) {
            Some(kept) => Arc::clone(kept.get_or_init(make)),
            None => make(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Purpose, walled_layout};

    #[test]
    fn an_empty_layout_is_the_one_that_drawing_no_walls_gives() {
        let sizes = [(2, 2), (12, 12), (8, 8), (5, 31), (128, 9)]
            .map(|(width, height)| Size { width, height });
        for layouts in sizes.map(EmptyLayouts::of_size) {
            for (size, seed) in sizes.into_iter().cycle().zip(0..500) {
                let random = || RandomStream::new(seed, Purpose::Layout, 0);
                assert_eq!(
                    *layouts.draw(size, &mut random()),
                    walled_layout(size, 0, &mut random())
                );
            }
        }
    }
}
