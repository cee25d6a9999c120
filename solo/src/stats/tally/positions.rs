//! Who survives which position of a board file.

use std::collections::BTreeMap;

use snakelab_simulator::Arena;

use crate::{Played, PositionResult};

pub(super) struct Positions {
    /// The number of boards in the file, if it has positions.
    boards: Option<u64>,
    /// The results, by the board's index.
    results: BTreeMap<u64, PositionResult>,
}

impl Positions {
    pub fn new(arena: &Arena) -> Self {
        let has_positions = arena.file().is_some_and(|file| file.has_positions());
        let boards = arena.file_len().filter(|_| has_positions).map(|boards| boards as u64);
        Self { boards, results: BTreeMap::new() }
    }

    /// Adds every player's game on one seed.
    pub fn add(&mut self, games: &[Played]) {
        let Some(boards) = self.boards else { return };
        let first = &games[0].record;
        let ending = |game: &Played| (game.record.end.name(), game.record.moves);
        let result = self.results.entry(first.seed % boards).or_insert_with(|| PositionResult {
            seed: first.seed,
            name: first.name.as_deref().map(str::to_owned),
            games: 0,
            survived: vec![0; games.len()],
            endings: games.iter().map(ending).collect(),
        });
        for (player, game) in games.iter().enumerate() {
            if !game.record.end.is_loss() {
                result.survived[player] += 1;
            } else if result.survived[player] == result.games {
                result.endings[player] = ending(game);
            }
        }
        result.games += 1;
    }

    pub fn into_results(self) -> Vec<PositionResult> {
        self.results.into_values().collect()
    }
}
