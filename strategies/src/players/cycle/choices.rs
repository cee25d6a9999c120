//! What is left to chance in one try of a path. The ranges were tuned on whole games.

use super::{layout::SquareKind, streets::Time};
use crate::search::Xorshift;

pub(super) struct Choices {
    /// Whether the try begins as the best path does.
    pub keeps_start: bool,
    /// It makes only such pockets as it could if it ate this many moves before the best path.
    pub lead: Time,
    /// The side on which it follows the body or the wall.
    pub side: SquareKind,
    /// It leaves that side after this many moves, or once it would eat this much later than the best path.
    pub side_moves: Time,
    pub side_delay: Time,
    /// What a free side of a cell then costs on the way to the food, in eighths of a move.
    pub free_side: Time,
    /// These bits break the ties of that way in turn.
    pub ties: u32,
}

impl Choices {
    /// Choices for a path of about this many moves. The first tries often go straight for the food.
    pub fn draw(random: &mut Xorshift, moves: Time, is_first: bool) -> Self {
        let ties = [0, u32::MAX, random.next_u32(), random.next_u32()];
        let mut below = |bound: Time| Time::from(random.below(bound as u16));
        let is_straight = is_first && below(10) < 6;
        Self {
            keeps_start: below(2) == 0,
            // On one-way streets, the lengths of all paths between two cells differ by multiples of four.
            lead: 4 + 4 * below(4),
            side: SquareKind::BOTH[below(2) as usize],
            side_moves: if is_straight { 0 } else { below(36 + moves / 3) },
            side_delay: 18 + below(56),
            free_side: 2 + below(14),
            ties: ties[below(4) as usize],
        }
    }
}
