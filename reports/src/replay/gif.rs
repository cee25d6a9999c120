//! One game as an animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use snakelab_simulator::{Playback, Record, strategies::grid::Large};

use super::picture::{COLOURS, Paint, Picture};
use crate::ReportError;

/// Longer games skip moves to stay within this many frames.
const MAX_FRAMES: u32 = 600;
/// Delays are in hundredths of a second, the unit of the GIF format.
const FRAME_DELAY: u16 = 4;
const LAST_DELAY: u16 = 250;

/// Whether a file is a GIF with the palette of [`animation`], which follows a header of 13 bytes.
pub(crate) fn is_own_gif(file: &[u8]) -> bool {
    file.starts_with(b"GIF89a")
        && file.get(13..).is_some_and(|it| it.starts_with(COLOURS.as_flattened()))
}

/// Renders a record's replay as an animated GIF, and returns the file's bytes.
pub fn animation(record: &Record) -> Result<Vec<u8>, ReportError> {
    let mut playback =
        Playback::new(record).ok_or(ReportError::drawing("the game has no replay"))?;
    let picture = |playback: &Playback<'_, Large>| Picture::of(playback.position(), record.size);
    let [width, height] = picture(&playback).size().map(|side| side as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, COLOURS.as_flattened())
        .map_err(ReportError::drawing)?;
    encoder.set_repeat(Repeat::Infinite).map_err(ReportError::drawing)?;
    let mut shown = vec![Paint::Unchanged as u8; usize::from(width) * usize::from(height)];
    let mut is_last = false;
    while !is_last {
        let picture = picture(&playback).pixels;
        let changes = picture
            .iter()
            .zip(&shown)
            .map(|(&new, &old)| if new == old { Paint::Unchanged as u8 } else { new });
        let mut frame = Frame::from_indexed_pixels(
            width,
            height,
            Vec::from_iter(changes),
            Some(Paint::Unchanged as u8),
        );
        is_last = !playback.skip(record.moves.div_ceil(MAX_FRAMES));
        (frame.delay, frame.dispose) =
            (if is_last { LAST_DELAY } else { FRAME_DELAY }, DisposalMethod::Keep);
        encoder.write_frame(&frame).map_err(ReportError::drawing)?;
        shown = picture;
    }
    encoder.into_inner().map_err(ReportError::drawing)
}
