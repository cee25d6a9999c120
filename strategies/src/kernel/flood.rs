//! Filling areas, in whatever order is quickest: the [`Whole`] board at once where a vector
//! holds it, and otherwise by [`rows`], which on larger boards is quicker than sweeping with vectors.

use super::{Block, Kernel, Whole, dispatch, rows};
use crate::grid::{Bitboard, Capacity, Cell, Directions, Ring};

/// Where a flood starts: some neighbours of a cell, all of them passable.
#[derive(Clone, Copy)]
pub(crate) struct Spring(pub Cell, pub Directions);

/// The `passable` cells that are connected to a spring.
#[inline]
pub(crate) fn flood<C: Capacity>(
    spring: Spring,
    passable: &Bitboard<C>,
    height: u8,
) -> Bitboard<C> {
    struct Flood<'a, C: Capacity>(Spring, &'a Bitboard<C>, u8);

    impl<C: Capacity> Kernel<C> for Flood<'_, C> {
        type Output = Bitboard<C>;

        #[inline(always)]
        fn run<B: Block<C::Row>>(self) -> Bitboard<C> {
            let Self(spring, passable, height) = self;
            match Whole::<C, B>::of(passable) {
                Some(board) => board.flood(spring),
                None => rows::flood(spring, passable, height),
            }
        }
    }

    dispatch(Flood(spring, passable, height))
}

/// Whether two springs are connected.
#[inline]
pub(crate) fn linked<C: Capacity>(
    springs: [Spring; 2],
    passable: &Bitboard<C>,
    height: u8,
) -> bool {
    struct Linked<'a, C: Capacity>([Spring; 2], &'a Bitboard<C>, u8);

    impl<C: Capacity> Kernel<C> for Linked<'_, C> {
        type Output = bool;

        #[inline(always)]
        fn run<B: Block<C::Row>>(self) -> bool {
            let Self(springs, passable, height) = self;
            match Whole::<C, B>::of(passable) {
                Some(board) => board.linked(springs),
                None => rows::linked(springs, passable, height),
            }
        }
    }

    dispatch(Linked(springs, passable, height))
}

/// The steps from the centre of a ring into the largest area, or areas.
#[inline]
pub(crate) fn roomiest<C: Capacity>(
    centre: Cell,
    ring: Ring,
    passable: &Bitboard<C>,
    height: u8,
) -> Directions {
    struct Roomiest<'a, C: Capacity>(Cell, Ring, &'a Bitboard<C>, u8);

    impl<C: Capacity> Kernel<C> for Roomiest<'_, C> {
        type Output = Directions;

        #[inline(always)]
        fn run<B: Block<C::Row>>(self) -> Directions {
            let Self(centre, ring, passable, height) = self;
            match Whole::<C, B>::of(passable) {
                Some(board) => board.roomiest(centre, ring),
                None => rows::roomiest(centre, ring.sides(), passable, height),
            }
        }
    }

    dispatch(Roomiest(centre, ring, passable, height))
}
