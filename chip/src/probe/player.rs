//! Plays a strategy's firmware through a probe, and checks each move against the host's.

use std::{sync::Arc, time::Duration};

use snakelab_simulator::{Board, Entrant};
use snakelab_solo::profile::Mismatch;

use super::{chips::Chips, link::Link, script::Script, target::Target};
use crate::{
    blocks::Block,
    games::{ChipGame, ChipPlayer, Focus, Measured, TimedMove, moment},
    hotspots::Samples,
    image::Image,
};

/// A strategy on some chips, with its version for the host. `timeout` is the longest wait for a
/// batch of moves. The chip is reset for each game.
pub fn player(
    chips: Arc<Chips>,
    image: Image,
    host: Entrant,
    timeout: Duration,
) -> anyhow::Result<ChipPlayer> {
    image.check_mailbox_version()?;
    let target = chips.prepare(&image)?;
    let (name, image) = (host.name().to_owned(), Arc::new(image));
    let firmware = Arc::clone(&image);
    let play_game = Arc::new(move |board: &Board, focus| {
        let script = Script::play(&host, board)?;
        chips.with(|chip| play_on(chip, &firmware, script, focus, timeout))
    });
    let play = move |block: Block<'_>| {
        block.play(|board| {
            let game = play_game(board, Focus::AllMoves)?;
            let (play_game, board) = (Arc::clone(&play_game), board.clone());
            Ok(ChipGame { again: Some(Box::new(move |focus| play_game(&board, focus))), ..game })
        })
    };
    Ok(ChipPlayer { name, image, target, block_games: 1, play: Arc::new(play) })
}

fn play_on(
    target: &mut Target,
    image: &Image,
    script: Script,
    focus: Focus,
    timeout: Duration,
) -> anyhow::Result<ChipGame> {
    target.flash(&image.flash)?;
    let emulator = target.emulator.clone();
    let mut link = Link::open(target, image, timeout)?;
    // The requests for the moves are the last of the script.
    let first_move = script.requests.len() - script.moves.len();
    let (before, profiled) = match focus {
        Focus::AllMoves => script.requests.split_at(0),
        Focus::Move(index) => {
            let place = first_move + index as usize;
            script.requests[..=place].split_at(place)
        }
    };
    let mut decisions = link.ask(before)?;
    emulator.iter().for_each(|emulator| emulator.chip().profiler().clear());
    decisions.extend(link.ask(profiled)?);

    let mut measured = Measured { stack_bytes: link.stack_bytes()?, ..Measured::default() };
    for ((index, decision), host) in (0..).zip(decisions).zip(&script.moves) {
        measured.moves.push(TimedMove { index, cycles: decision.cycles });
        if decision.direction != *host {
            let moment = moment(&script.record, index);
            let chip = decision.direction.letter();
            measured.mismatches.push(Mismatch { moment, host: host.letter(), chip });
        }
    }
    measured.samples = emulator.map(|it| Samples::of(it.chip().profiler())).unwrap_or_default();
    Ok(ChipGame { record: script.record, measured, again: None })
}
