//! Flood fills. Where one block holds the board, [`WholeBoard`] fills it in registers. On larger
//! boards, filling by [`rows`] is faster than sweeping with vectors.

use super::{Block, WholeBoard, kernel, rows};
use crate::grid::{Bitboard, Capacity, Cell, Directions, Neighbourhood};

/// Where a flood starts: some neighbours of a cell, all of them passable.
#[derive(Clone, Copy)]
pub(crate) struct FloodSeed(pub Cell, pub Directions);

/// The `passable` cells that are connected to `seed`.
#[inline]
pub(crate) fn flood<C: Capacity>(
    seed: FloodSeed,
    passable: &Bitboard<C>,
    height: u8,
) -> Bitboard<C> {
    kernel!(height, |seed: FloodSeed, passable: &Bitboard<C>, height: u8| -> Bitboard<C> {
        match WholeBoard::<C, B>::of(passable) {
            Some(board) => board.flood(seed),
            None => rows::flood(seed, passable, height),
        }
    })
}

/// Whether the two seeds lie in one connected area.
#[inline]
pub(crate) fn linked<C: Capacity>(
    seeds: [FloodSeed; 2],
    passable: &Bitboard<C>,
    height: u8,
) -> bool {
    kernel!(height, |seeds: [FloodSeed; 2], passable: &Bitboard<C>, height: u8| -> bool {
        match WholeBoard::<C, B>::of(passable) {
            Some(board) => board.linked(seeds),
            None => rows::linked(seeds, passable, height),
        }
    })
}

/// The steps from `from` into the largest area, or into all that tie for largest.
#[inline]
pub(crate) fn roomiest<C: Capacity>(
    from: Cell,
    around: Neighbourhood,
    passable: &Bitboard<C>,
    height: u8,
) -> Directions {
    kernel!(height, |from: Cell,
                     around: Neighbourhood,
                     passable: &Bitboard<C>,
                     height: u8|
     -> Directions {
        match WholeBoard::<C, B>::of(passable) {
            Some(board) => board.roomiest(from, around),
            None => rows::roomiest(from, around.sides(), passable, height),
        }
    })
}
