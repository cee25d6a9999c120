//! A bot's line of moves, which may come in any number of pieces.

use snakelab_strategies::grid::Direction;

use crate::{Bot, names::excerpt};

/// Adds to `moves` up to the end of a line that has any, and says whether it came to that end. The
/// error is a complaint about the bot.
pub(super) fn read_moves(
    bytes: &mut impl Iterator<Item = u8>,
    moves: &mut Vec<Direction>,
) -> Result<bool, String> {
    while let Some(byte) = bytes.next() {
        match (byte, Direction::from_letter(byte.to_ascii_lowercase().into())) {
            (b'\n', _) if !moves.is_empty() => return Ok(true),
            (b'\n' | b'\r' | b' ', _) => {}
            _ if moves.len() == Bot::MAX_LINE => {
                return Err(format!("wrote a line of more than {} moves", Bot::MAX_LINE));
            }
            (_, Some(step)) => moves.push(step),
            (_, None) => {
                let before = moves[moves.len().saturating_sub(8)..].iter();
                let mut text = Vec::from_iter(before.map(|step| step.letter() as u8).chain([byte]));
                text.extend(bytes.take_while(|&byte| byte != b'\n').take(200));
                let text = excerpt(&String::from_utf8_lossy(&text));
                return Err(format!("wrote `{text}`, but a line holds only r, d, l and u"));
            }
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_line_is_the_same_wherever_it_is_cut(text in "[rdluRDLU \r\n]{0,9}[\\PC\t]?[rd\n]{0,3}", cut: usize) {
            let (front, back) = text.as_bytes().split_at(cut % (text.len() + 1));
            let mut moves = Vec::new();
            let mut read = |piece: &[u8]| super::read_moves(&mut piece.iter().copied(), &mut moves);
            let outcome = read(front).and_then(|is_done| if is_done { Ok(true) } else { read(back) });

            let plain = text.replace([' ', '\r'], "").to_ascii_lowercase();
            let line = plain.lines().find(|line| !line.is_empty()).unwrap_or_default();
            let letters: String = moves.iter().map(|step| step.letter()).collect();
            let is_valid = line.chars().all(|mark| "rdlu".contains(mark));
            prop_assert_eq!(outcome.ok().map(|_| &letters[..]), is_valid.then_some(line));
        }
    }
}
