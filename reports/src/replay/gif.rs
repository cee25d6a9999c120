//! One game as an animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use snakelab_simulator::{Playback, Record, strategies::grid::Large};

use super::{
    Scene,
    picture::{Paint, Picture, palette},
};
use crate::{ReportError, signature::GIF};

/// Longer games skip moves to stay within this many frames.
const MAX_FRAMES: u32 = 600;
/// Delays are in hundredths of a second, the unit of the GIF format.
const FRAME_DELAY: u16 = 4;
const LAST_DELAY: u16 = 250;
const UNCHANGED: u8 = Paint::Unchanged as u8;

/// Renders a record's replay as an animated GIF, and returns the file's bytes.
pub fn animation(record: &Record) -> Result<Vec<u8>, ReportError> {
    let mut playback =
        Playback::<Large>::new(record).ok_or(ReportError::drawing("the game has no replay"))?;
    encode(record.moves, FRAME_DELAY, |moves| {
        playback.skip(moves - playback.position().moves());
        Ok(Scene::of(playback.position(), record.size))
    })
}

/// The GIF of a game that ends after `last` moves. `scene_at` is asked for them in rising order.
pub(crate) fn encode(
    last: u32,
    delay: u16,
    mut scene_at: impl FnMut(u32) -> Result<Scene, ReportError>,
) -> Result<Vec<u8>, ReportError> {
    let [width, height] = Picture::of_scene(&scene_at(0)?).size().map(|side| side as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, palette().as_flattened())
        .map_err(ReportError::drawing)?;
    encoder.set_repeat(Repeat::Infinite).map_err(ReportError::drawing)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    let stride = last.div_ceil(MAX_FRAMES).max(1);
    for moves in (0..last).step_by(stride as usize).chain([last]) {
        let picture = Picture::of_scene(&scene_at(moves)?).pixels;
        let change = |(&new, &old)| if new == old { UNCHANGED } else { new };
        let changes = Vec::from_iter(picture.iter().zip(&shown).map(change));
        let mut frame = Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        frame.delay = if moves == last { LAST_DELAY } else { delay };
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame).map_err(ReportError::drawing)?;
        shown = picture;
    }
    Ok(GIF.sign(&encoder.into_inner().map_err(ReportError::drawing)?))
}
