//! Plays many games on the chip, and sums them up as a profile.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    mem,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use snakelab_bench::{Run, RunError, Seeds, Threads};
use snakelab_cli::{exit::usage, progress::Progress};
use snakelab_simulator::{
    Arena, Board, Detail, Entrant, Game, PlayError, Record, Seed,
    strategies::grid::{Capacity, Small},
};
use snakelab_solo::{
    Solo,
    profile::{Cycles, GameCycles, GameScore, Mismatch, Moment, Profile, Target},
    run_of,
};

use crate::{hotspots::Samples, image::Image, stack, symbols::Symbols};

/// A program that plays on the chip: a strategy's firmware, or a sketch.
pub trait ChipPlayer: Send + Sync {
    fn name(&self) -> &str;

    fn image(&self) -> &Image;

    fn target(&self) -> Target;

    /// Plays a game. The result depends on no earlier game, so threads change no figure.
    fn play(&self, board: &Board, focus: Focus) -> anyhow::Result<ChipGame>;
}

/// The moves of a game whose call stacks are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    AllMoves,
    /// The one that follows this many others.
    Move(u32),
}

impl Focus {
    pub fn includes(self, index: u32) -> bool {
        self == Self::AllMoves || self == Self::Move(index)
    }
}

/// A game on the chip.
#[derive(Clone, Debug, Default)]
pub struct ChipGame {
    /// This has the replay.
    pub record: Record,
    pub moves: Vec<TimedMove>,
    pub stack_bytes: u32,
    /// The call stacks, on the emulator.
    pub samples: Samples,
    /// The decisions of a strategy that differ from the host's.
    pub mismatches: Vec<Mismatch>,
    /// The ticks at which a sketch had not answered.
    pub late: u32,
    /// The messages that were overwritten before a sketch had read them.
    pub lost: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedMove {
    /// The number of moves before it.
    pub index: u32,
    pub cycles: u32,
}

/// A player's profile, and the call stacks behind it.
pub struct Profiled {
    pub profile: Profile,
    pub records: BTreeMap<Seed, Record>,
    pub samples: Samples,
    pub worst_move_samples: Samples,
    pub symbols: Arc<Symbols>,
}

/// The games to play for a profile.
pub struct Games {
    pub arena: Arena,
    pub seeds: Seeds,
    pub threads: Threads,
}

/// The games that have ended, and the sum of their call stacks.
#[derive(Default)]
struct Finished {
    games: BTreeMap<Seed, ChipGame>,
    samples: Samples,
}

impl Games {
    /// Refuses boards that the chip cannot hold.
    pub fn new(arena: Arena, seeds: Seeds, threads: Threads) -> anyhow::Result<Self> {
        let size = arena.largest_size();
        if !Small::holds(size) {
            return Err(usage(format!(
                "the chip holds boards up to 16×16, but these reach {size}"
            )));
        }
        Ok(Self { arena, seeds, threads })
    }

    /// The run that holds the games which these players have played, so that it can be saved.
    pub fn as_run(&self, played: &[Profiled]) -> Result<Run<Solo>, RunError> {
        let entrants = played.iter().map(|Profiled { profile, records, .. }| {
            let records = records.clone();
            Entrant::custom_timed(&profile.strategy, move |board, _, _| {
                Ok((records[&board.seed].clone(), Duration::ZERO))
            })
        });
        run_of(self.arena.clone(), entrants.collect(), self.seeds.clone(), Threads::default())
    }

    /// Plays the games as a run of the lab.
    pub fn profile(&self, player: &Arc<dyn ChipPlayer>) -> anyhow::Result<Profiled> {
        let finished = Arc::new(Mutex::default());
        let entrants = vec![entrant(Arc::clone(player), Arc::clone(&finished))];
        let mut run = run_of(self.arena.clone(), entrants, self.seeds.clone(), self.threads)?;
        run.detail = Detail::Replay;
        let (plan, mut progress) = (run.plan().clone(), Progress::of(run.plan(), false));
        run.play(move |key, game| {
            progress.game(&plan, key, game);
            Ok(())
        })?;
        let Finished { games, samples } =
            mem::take(&mut *finished.lock().unwrap_or_else(PoisonError::into_inner));

        let image = player.image();
        let mut profile = sum_up(&games);
        profile.strategy = player.name().to_owned();
        profile.target = player.target();
        profile.rules = self.arena.rules().iter().map(ToString::to_string).collect();
        profile.scored = self.arena.options(0).scored_name().map(str::to_owned);
        profile.elf = image.path.display().to_string();
        profile.flash_bytes = image.flash.len() as u32;
        profile.ram_bytes = image.ram_bytes();
        profile.mailbox_bytes = image.mailbox_bytes();
        profile.is_sketch = image.mailbox().is_err();
        let bound = stack::bound(image);
        profile.stack_bound_bytes = bound.bytes();
        profile.stack_bound = Some(bound);
        profile.functions = samples.functions(&image.symbols);
        profile.lines = samples.lines(&image.symbols);

        let mut worst_move_samples = Samples::default();
        if let Some((game, index)) = worst_move(&games) {
            let board = self.arena.board(game.record.seed);
            profile.worst_move = Some(moment(&board, &game.record, index));
            if player.target() == Target::Emulator {
                worst_move_samples = player.play(&board, Focus::Move(index))?.samples;
            }
        }
        profile.worst_move_functions = worst_move_samples.functions(&image.symbols);
        profile.worst_move_lines = worst_move_samples.lines(&image.symbols);
        let records = games.into_iter().map(|(seed, game)| (seed, game.record)).collect();
        Ok(Profiled {
            profile,
            records,
            samples,
            worst_move_samples,
            symbols: Arc::clone(&image.symbols),
        })
    }
}

/// The position of a game after this many moves.
pub fn moment(board: &Board, record: &Record, moves: u32) -> Moment {
    let mut game = Game::<Small>::new(board, Detail::Outcome);
    for &step in record.replay.iter().flat_map(|replay| &replay.path).take(moves as usize) {
        game.play(step);
    }
    let rows = game.position().to_string().lines().map(str::to_owned).collect();
    Moment { seed: board.seed, moves, board: rows }
}

fn entrant(player: Arc<dyn ChipPlayer>, finished: Arc<Mutex<Finished>>) -> Entrant {
    let name = player.name().to_owned();
    Entrant::custom(&name, move |board, _, _| {
        let played = player.play(board, Focus::AllMoves);
        let mut game = played.map_err(|error| PlayError::Custom(format!("{error:#}").into()))?;
        let record = game.record.clone();
        let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
        finished.samples.add(mem::take(&mut game.samples));
        finished.games.insert(board.seed, game);
        Ok(record)
    })
}

fn sum_up(games: &BTreeMap<Seed, ChipGame>) -> Profile {
    let mut profile = Profile::default();
    for (&seed, game) in games {
        profile.games.push(GameScore { seed, score: game.record.score });
        profile.game_cycles.push(GameCycles {
            seed,
            cycles: cycles_of(&game.moves),
            late: game.late,
        });
        profile.moves += u64::from(game.record.moves);
        profile.mismatches += game.mismatches.len() as u64;
        profile.late += u64::from(game.late);
        profile.lost += u64::from(game.lost);
        profile.stack_bytes = profile.stack_bytes.max(game.stack_bytes);
    }
    profile.first_mismatch = games.values().find_map(|game| game.mismatches.first().cloned());
    profile.cycles = cycles_of(games.values().flat_map(|game| &game.moves));
    profile.cleared = games.values().map(|game| game.record.cleared().map(u64::from)).sum();
    profile
}

fn cycles_of<'a>(moves: impl IntoIterator<Item = &'a TimedMove>) -> Cycles {
    let mut first = Vec::new();
    let mut later = Vec::new();
    for timed in moves {
        if timed.index == 0 { &mut first } else { &mut later }.push(timed.cycles);
    }
    Cycles::of(&first, later)
}

/// The game and the index of the slowest move after a game's first. Of equals, the earliest counts.
fn worst_move(games: &BTreeMap<Seed, ChipGame>) -> Option<(&ChipGame, u32)> {
    let moves = games.values().flat_map(|game| game.moves.iter().map(move |timed| (game, timed)));
    let later = moves.filter(|(_, timed)| timed.index > 0);
    later.min_by_key(|(_, timed)| Reverse(timed.cycles)).map(|(game, timed)| (game, timed.index))
}
