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
    Arena, Board, Detail, Entrant, PlayError, Playback, Record, Seed,
    strategies::grid::{Capacity, Small},
};
use snakelab_solo::{
    Solo,
    profile::{Cycles, GameCycles, GameScore, Mismatch, Moment, Profile, Target},
    run_of,
};

use crate::{hotspots::Samples, image::Image, stack};

/// A program that plays on the chip: a strategy's firmware, or a sketch.
pub struct ChipPlayer {
    pub name: String,
    pub image: Arc<Image>,
    pub target: Target,
    pub play: Arc<Play>,
}

/// Plays a game. The result depends on no earlier game, so threads change no figure.
type Play = dyn Fn(&Board, Focus) -> anyhow::Result<ChipGame> + Send + Sync;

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
    pub image: Arc<Image>,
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
    pub fn profile(&self, player: &ChipPlayer) -> anyhow::Result<Profiled> {
        let finished = Arc::new(Mutex::default());
        let entrants = vec![entrant(player, Arc::clone(&finished))];
        let mut run = run_of(self.arena.clone(), entrants, self.seeds.clone(), self.threads)?;
        run.detail = Detail::Replay;
        let (plan, mut progress) = (run.plan().clone(), Progress::of(&mut run, false));
        run.play(move |key, game| {
            progress.game(&plan, key, game);
            Ok(())
        })?;
        let Finished { games, samples } =
            mem::take(&mut *finished.lock().unwrap_or_else(PoisonError::into_inner));

        let image = &player.image;
        let worst_move = worst_move(&games);
        let worst_move_samples = match worst_move.filter(|_| player.target == Target::Emulator) {
            Some((record, index)) => {
                (player.play)(&self.arena.board(record.seed), Focus::Move(index))?.samples
            }
            None => Samples::default(),
        };
        let bound = stack::bound(image);
        let profile = Profile {
            strategy: player.name.clone(),
            target: player.target,
            rules: self.arena.rules().iter().map(ToString::to_string).collect(),
            scored: self.arena.options(0).scored_name().map(str::to_owned),
            elf: image.path.display().to_string(),
            flash_bytes: image.flash.len() as u32,
            ram_bytes: image.ram_bytes(),
            mailbox_bytes: image.mailbox_bytes(),
            is_sketch: image.mailbox().is_err(),
            stack_bound_bytes: bound.bytes(),
            stack_bound: Some(bound),
            functions: samples.functions(&image.symbols),
            lines: samples.lines(&image.symbols),
            worst_move: worst_move.map(|(record, index)| moment(record, index)),
            worst_move_functions: worst_move_samples.functions(&image.symbols),
            worst_move_lines: worst_move_samples.lines(&image.symbols),
            ..sum_up(&games)
        };
        let records = games.into_iter().map(|(seed, game)| (seed, game.record)).collect();
        Ok(Profiled { profile, records, samples, worst_move_samples, image: Arc::clone(image) })
    }
}

/// The position of a game after this many moves.
pub fn moment(record: &Record, moves: u32) -> Moment {
    let mut game = Playback::<Small>::new(record).expect("a game on the chip has its replay");
    game.skip(moves);
    let board = game.position().to_string().lines().map(str::to_owned).collect();
    Moment { seed: record.seed, moves, board }
}

fn entrant(player: &ChipPlayer, finished: Arc<Mutex<Finished>>) -> Entrant {
    let play = Arc::clone(&player.play);
    Entrant::custom(&player.name, move |board, _, _| {
        let played = play(board, Focus::AllMoves);
        let mut game = played.map_err(|error| PlayError::Custom(format!("{error:#}").into()))?;
        let record = game.record.clone();
        let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
        finished.samples.add(mem::take(&mut game.samples.0));
        finished.games.insert(board.seed, game);
        Ok(record)
    })
}

fn sum_up(games: &BTreeMap<Seed, ChipGame>) -> Profile {
    let mut profile = Profile::default();
    for (&seed, game) in games {
        profile.games.push(GameScore { seed, score: game.record.score });
        let cycles = cycles_of(&game.moves);
        profile.game_cycles.push(GameCycles { seed, cycles, late: game.late });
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
    let (first, later): (Vec<_>, Vec<_>) = moves.into_iter().partition(|timed| timed.index == 0);
    let cycles = |moves: Vec<&TimedMove>| Vec::from_iter(moves.iter().map(|timed| timed.cycles));
    Cycles::of(&cycles(first), cycles(later))
}

/// The game and the index of the slowest move after a game's first. Of equals, the earliest counts.
fn worst_move(games: &BTreeMap<Seed, ChipGame>) -> Option<(&Record, u32)> {
    let moves = games.values().flat_map(|game| game.moves.iter().map(move |timed| (game, timed)));
    let later = moves.filter(|(_, timed)| timed.index > 0);
    let (game, worst) = later.min_by_key(|(_, timed)| Reverse(timed.cycles))?;
    Some((&game.record, worst.index))
}
