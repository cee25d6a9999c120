//! Connectivity within the 3×3 square around a cell. If a cell's neighbours are all joined there,
//! blocking the cell cannot split an area, so most moves need no flood fill.

use super::{Bitboard, Capacity, Cell, Directions};

/// The passable neighbours of a cell, and which of them are joined within its 3×3 square.
#[derive(Clone, Copy)]
pub(crate) struct Neighbourhood {
    sides: Directions,
    /// The sides that a passable corner joins to the next one clockwise.
    joined: Directions,
}

impl Neighbourhood {
    #[inline]
    pub fn around<C: Capacity>(cell: Cell, passable: &Bitboard<C>) -> Self {
        let window @ [above, _, below] = passable.window(cell);
        // Bits in the order r, d, l, u; each corner follows its side clockwise.
        let corners = below >> 2 | (below & 1) << 1 | (above & 1) << 2 | (above & 4) << 1;
        let sides = Directions::in_window(window);
        let joined =
            sides.intersection(Directions::from_mask(corners)).intersection(sides.anticlockwise());
        Self { sides, joined }
    }

    /// The passable neighbours.
    #[inline]
    pub fn sides(self) -> Directions {
        self.sides
    }

    /// The last neighbour of each group, going clockwise. There is none if all eight cells are
    /// passable.
    #[inline]
    pub fn group_ends(self) -> Directions {
        self.sides.without(self.joined)
    }

    /// The number of groups.
    #[inline]
    pub fn group_count(self) -> u8 {
        // Eight passable cells form one group, although it has no end.
        self.group_ends().len().max(u8::from(!self.sides.is_empty()))
    }

    /// The groups of joined neighbours. There is none if all eight cells are passable.
    #[inline]
    pub fn groups(self) -> impl Iterator<Item = Directions> {
        let extend = move |group: Directions, _| {
            group.union(group.anticlockwise().intersection(self.joined))
        };
        self.group_ends().iter().map(move |end| (0..3).fold(Directions::of(end), extend))
    }
}
