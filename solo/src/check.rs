//! Asking a player for one move in a position.

use std::sync::atomic::AtomicBool;

use snakelab_bench::{RunError, Said};
use snakelab_simulator::{Detail, Game, Seed, names::printable, strategies::grid::Large};

use crate::players::{Player, Players};

impl Players {
    /// The first move of a player of its plan on the board of a seed.
    pub fn ask(&self, player: usize, seed: Seed, stop: &AtomicBool) -> Result<Said, RunError> {
        let ((name, kind), board) = (&self.named[player], self.arena.board(seed));
        match kind {
            Player::Bot(bot) => self.line_bot(bot, stop).ask(&board).map_err(|cause| {
                RunError::refused(format!("`{}` cannot be asked: {cause}", printable(name)))
            }),
            Player::Entrant(entrant) => {
                let game = Game::<Large>::new(&board, Detail::Outcome);
                let played =
                    entrant.player(game.position()).map(|mut it| it.choose(game.position()));
                Ok(Said { played, ..Said::default() })
            }
            Player::Saved => Ok(Said::default()),
        }
    }
}
