//! Delta-encodes what the strategies' searches find in each position of a game, for `templates/game.js`.
//!
//! A frame has, for each layer, the runs of cells that toggle: the number of runs, then each run's gap
//! from the previous one and its length, all in LEB128. Applying a frame twice undoes it, so the
//! viewer can seek in both directions.

use base64::prelude::*;
use snakelab_simulator::{
    Playback, Record,
    strategies::{
        grid::{Bitboard, Capacity, Large, Medium, Position, Size},
        search::{Prisons, reachable},
    },
};

use super::cell_numbers;

/// The reachable area, prisons and their doors.
type Layers<C> = [Bitboard<C>; 3];

/// The cost of a game's overlays, in moves × open cells: each move needs a search of the board. A
/// core handles about a hundred million a second.
pub(super) fn cost(record: &Record) -> u64 {
    u64::from(record.moves) * u64::from(record.open)
}

/// The frames of a record's replay, compressed with zlib and then written in base64.
pub(super) fn encode(record: &Record) -> Option<String> {
    let bytes = frames::<Medium>(record).or_else(|| frames::<Large>(record))?;
    Some(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 3)))
}

fn frames<C: Capacity>(record: &Record) -> Option<Vec<u8>> {
    let mut playback = Playback::<C>::new(record)?;
    let mut bytes = Vec::new();
    let mut shown = [Bitboard::EMPTY; _];
    let mut prisons = Prisons::IDLE;
    loop {
        let layers = layers(playback.position(), &mut prisons);
        for (old, new) in shown.iter().zip(&layers) {
            write_flips(&mut bytes, old, new, record.size);
        }
        shown = layers;
        if playback.advance().is_none() {
            return Some(bytes);
        }
    }
}

fn layers<C: Capacity>(position: &Position<C>, prisons: &mut Prisons<C>) -> Layers<C> {
    prisons.find_for(position);
    // In a corridor every cell is a door, so only the doors of the outermost prisons are shown.
    let doors =
        prisons.iter().map(|prison| prison.door).filter(|&door| prisons.outside().contains(door));
    let area = reachable(position.head(), &position.enterable(), position.size());
    [area, prisons.inside().clone(), doors.collect()]
}

fn write_flips<C: Capacity>(bytes: &mut Vec<u8>, old: &Bitboard<C>, new: &Bitboard<C>, size: Size) {
    let mut flipped = new.clone();
    flipped.rows_mut().iter_mut().zip(old.rows()).for_each(|(row, &old)| *row = *row ^ old);
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for index in cell_numbers(flipped.iter(), size).into_iter().map(usize::from) {
        match runs.last_mut() {
            Some((_, end)) if *end == index => *end += 1,
            _ => runs.push((index, index + 1)),
        }
    }
    write_leb128(bytes, runs.len());
    let mut last_end = 0;
    for (start, end) in runs {
        write_leb128(bytes, start - last_end);
        write_leb128(bytes, end - start);
        last_end = end;
    }
}

fn write_leb128(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
