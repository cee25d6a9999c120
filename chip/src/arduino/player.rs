//! A sketch as a player of many games.

use std::{path::Path, sync::Arc, time::Duration};

use snakelab_cli::exit::usage;
use snakelab_solo::profile::Target;

use super::{
    build::build,
    machine::{Emulated, Probed},
    page::{GET_NAME, Page},
};
use crate::{
    blocks::Block,
    games::{ChipGame, ChipPlayer, Focus, Play},
    probe::chips::Chips,
};

/// The games that follow one another on a running chip. More would leave cores without work.
const BLOCK_GAMES: usize = 5;

/// Builds a sketch, to be played through a probe on `chips`, or else directly on the emulator.
pub fn player(
    folder: &Path,
    chips: Option<Arc<Chips>>,
    timeout: Duration,
) -> anyhow::Result<ChipPlayer> {
    let (name, image) = build(folder)?;
    let image = Arc::new(image);
    let page = Page::connect(Emulated::new(Arc::clone(&image)), Arc::clone(&image), timeout);
    if page.as_ref().is_ok_and(|page| page.clone().gives_a_name()) {
        return Err(usage(format!(
            "{name} is a sketch for another page, such as Snake VS: it answers the message \
             {GET_NAME:#x}, which the Snake page never sends. snakelab-chip plays only the Snake page"
        )));
    }
    let sketch = Arc::clone(&image);
    let (target, play): (_, Arc<Play>) = match chips {
        Some(chips) => (
            chips.prepare(&image)?,
            Arc::new(move |block: Block<'_>| {
                chips.with(|target| {
                    let machine = Probed::new(target, &sketch)?;
                    let mut page = Page::connect(machine, Arc::clone(&sketch), timeout)?;
                    block.play(|level| page.play_level(level, Focus::AllMoves))
                })
            }),
        ),
        None => {
            let page = page?;
            (Target::Emulator, Arc::new(move |block: Block<'_>| play_directly(page.clone(), block)))
        }
    };
    Ok(ChipPlayer { name, image, target, block_games: BLOCK_GAMES, play })
}

fn play_directly(mut page: Page<Emulated>, block: Block<'_>) -> anyhow::Result<()> {
    block.play(|level| {
        let mut before = page.clone();
        let game = page.play_level(level, Focus::AllMoves)?;
        let level = level.clone();
        let again = move |focus| before.play_level(&level, focus);
        Ok(ChipGame { again: Some(Box::new(again)), ..game })
    })
}
