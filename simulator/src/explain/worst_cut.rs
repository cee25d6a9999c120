//! The move of a game that walled off most cells.

use snakelab_strategies::{
    grid::{Large, Position},
    search::reachable,
};

use crate::{Playback, Record};

/// The move after which the snake's largest room was smallest against the one before. Where the
/// tail never moves, cells that are cut off are lost for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorstCut {
    /// Its number, from 1.
    pub number: u32,
    /// The cells that it cut off.
    pub cells: u16,
}

impl WorstCut {
    /// The earliest such move of a game that has a replay and a tail that never moves, if any move
    /// cut a cell off.
    pub fn find(record: &Record) -> Option<Self> {
        let mut game = Playback::<Large>::new(record).filter(|_| !record.rules.tail_moves())?;
        let mut worst: Option<Self> = None;
        let mut room = largest_room(game.position());
        while game.advance().is_some() {
            let left = largest_room(game.position());
            let cells = room - 1 - left;
            if cells > worst.map_or(0, |worst| worst.cells) {
                worst = Some(Self { number: game.position().moves(), cells });
            }
            room = left;
        }
        worst
    }
}

/// The cells of the largest area that the head can move into.
fn largest_room(position: &Position<Large>) -> u16 {
    let rooms = position.legal_moves().iter().map(|step| {
        let cell = position.head().step(step);
        reachable(cell, position.vacant(), position.size()).len().max(1)
    });
    rooms.max().unwrap_or(0)
}
