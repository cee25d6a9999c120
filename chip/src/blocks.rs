//! Which games follow one another on a chip. The blocks are fixed, so threads change no figure.

use std::{
    iter,
    sync::atomic::{AtomicBool, Ordering},
};

use snakelab_bench::{RunError, Seeds};
use snakelab_reports::counted;
use snakelab_simulator::{Arena, Board, Level, Record, Seed};

use crate::games::ChipGame;

/// The boards of a block.
pub enum Course {
    Seeds(Vec<Seed>),
    /// This many attempts from level 1 upward. A level is tried until it is cleared.
    Climb(u64),
}

impl Course {
    /// The seeds in their order, `games` to a block.
    pub fn split(seeds: &Seeds, games: usize) -> impl Iterator<Item = Self> + Send + use<> {
        let mut seeds = seeds.iter();
        let blocks = iter::repeat_with(move || Vec::from_iter(seeds.by_ref().take(games)));
        blocks.take_while(|seeds| !seeds.is_empty()).map(Self::Seeds)
    }

    /// The board that follows `played` games, of which `last` was the last. A climb takes the next
    /// seed that has its level, so that its games are those of an ordinary run.
    fn next_board(&self, arena: &Arena, played: u64, last: Option<&Record>) -> Option<Board> {
        match *self {
            Self::Seeds(ref seeds) => Some(arena.board(*seeds.get(played as usize)?)),
            Self::Climb(attempts) if played == attempts => None,
            Self::Climb(_) => {
                let (first, number) = match last {
                    Some(it) => (it.seed + 1, it.level?.number() + u8::from(it.cleared()?)),
                    None => (0, 1),
                };
                let level = Level::new(number)?;
                (first..).map(|seed| arena.board(seed)).find(|board| board.level == Some(level))
            }
        }
    }
}

/// Games that are played in turn on a chip that has just been powered on.
pub struct Block<'a> {
    pub player: &'a str,
    pub arena: &'a Arena,
    pub course: Course,
    pub is_cancelled: &'a AtomicBool,
    /// This gets each game, with the number of those before it.
    pub on_game: &'a dyn Fn(ChipGame, u64),
}

impl Block<'_> {
    pub fn play(
        self,
        mut play: impl FnMut(&Board) -> anyhow::Result<ChipGame>,
    ) -> anyhow::Result<()> {
        let (mut played, mut last) = (0, None);
        while let Some(board) = self.course.next_board(self.arena, played, last.as_ref())
            && !self.is_cancelled.load(Ordering::Relaxed)
        {
            let game = play(&board).map_err(|error| {
                let level = board.level.map(|it| format!("at level {}, ", it.number()));
                let level = level.filter(|_| matches!(self.course, Course::Climb(_)));
                let games = counted(played, "game");
                let earlier =
                    format!("{}after {games} on the same chip, ", level.unwrap_or_default());
                let cause = format!("{}{error:#}", if played > 0 { &earlier } else { "" });
                let name = self.player.to_owned();
                RunError::Unplayed { name, seed: board.seed, cause: cause.into() }
            })?;
            last = Some(game.record.clone());
            (self.on_game)(game, played);
            played += 1;
        }
        Ok(())
    }
}
