//! Plays many games on the chip, and sums them up as a profile.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    iter, mem,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicBool},
    time::Duration,
};

use snakelab_bench::{Data, Plan, PlayerSpec, Pool, Run, RunError, Seeds, Source, Threads};
use snakelab_cli::{
    exit::{note, usage},
    progress::Progress,
};
use snakelab_simulator::{
    Arena, Entrant, Playback, Record, Seed,
    names::excerpt,
    strategies::grid::{Capacity, Small},
};
use snakelab_solo::{
    Played, Solo,
    profile::{Cycles, GameCycles, GameScore, Mismatch, Moment, Profile, Target},
    run_of,
};

use crate::{
    blocks::{Block, Course},
    hotspots::Samples,
    image::Image,
    sizes, stack,
};

/// The blocks that may have ended before the caller has looked.
const BACKLOG: usize = 1024;

/// A program that plays on the chip: a strategy's firmware, or a sketch.
#[derive(Clone)]
pub struct ChipPlayer {
    pub name: String,
    pub image: Arc<Image>,
    pub target: Target,
    /// The games of a block.
    pub block_games: usize,
    pub play: Arc<Play>,
}

pub type Play = dyn Fn(Block<'_>) -> anyhow::Result<()> + Send + Sync;
/// Plays a game once more, on the chip as it was before.
type Again = Box<dyn FnOnce(Focus) -> anyhow::Result<ChipGame> + Send>;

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
pub struct ChipGame {
    /// This has the replay.
    pub record: Record,
    pub measured: Measured,
    pub again: Option<Again>,
}

#[derive(Clone, Debug, Default)]
pub struct Measured {
    pub moves: Vec<TimedMove>,
    pub stack_bytes: u32,
    /// The most that a sketch has had from `malloc`.
    pub heap_bytes: u32,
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
    /// Whether a player climbs the levels instead, in as many attempts as there are seeds.
    pub is_climb: bool,
}

/// The games that have ended, and the sum of their call stacks.
#[derive(Default)]
struct Finished {
    games: BTreeMap<Seed, ChipGame>,
    samples: Samples,
    worst_move: Option<WorstMove>,
    /// The levels that were not cleared and those that were, on a fresh chip and on a used one.
    clearings: [[u64; 2]; 2],
}

/// The slowest move after a game's first. Of equals, the earliest counts.
struct WorstMove {
    rank: (Reverse<u32>, Seed, u32),
    again: Option<Again>,
}

impl Finished {
    fn add(&mut self, mut game: ChipGame, is_chip_used: bool) {
        self.samples.add(mem::take(&mut game.measured.samples.0));
        let (seed, again) = (game.record.seed, game.again.take());
        let later = game.measured.moves.iter().filter(|timed| timed.index > 0);
        let rank = later.map(|timed| (Reverse(timed.cycles), seed, timed.index)).min();
        let worst = rank.map(|rank| WorstMove { rank, again });
        self.worst_move = self.worst_move.take().into_iter().chain(worst).min_by_key(|it| it.rank);
        if let Some(is_cleared) = game.record.cleared() {
            self.clearings[usize::from(is_chip_used)][usize::from(is_cleared)] += 1;
        }
        self.games.insert(seed, game);
    }

    /// Whether only a fresh chip has cleared levels, although the others had many more attempts.
    fn needs_fresh_chip(&self) -> bool {
        let [[_, cleared_when_fresh], [failed_when_used, cleared_when_used]] = self.clearings;
        cleared_when_fresh > 0 && cleared_when_used == 0 && failed_when_used >= 4
    }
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
        Ok(Self { arena, seeds, threads, is_climb: false })
    }

    /// The run that holds the games which these players have played, so that it can be saved.
    pub fn as_run(&self, played: &[Profiled]) -> Result<Run<Solo>, RunError> {
        let entrants = played.iter().map(|Profiled { profile, records, .. }| {
            let records = records.clone();
            Entrant::custom_timed(&profile.strategy, move |board, _, _| {
                Ok((records[&board.seed].clone(), Duration::ZERO))
            })
        });
        let seeds = played.first().and_then(|it| Seeds::from_rising(it.records.keys().copied()));
        let seeds = seeds.ok_or(RunError::NoGames)?;
        run_of(self.arena.clone(), entrants.collect(), seeds, Threads::default())
    }

    /// Plays the games, and sums them up.
    pub fn profile(&self, player: &ChipPlayer) -> anyhow::Result<Profiled> {
        let finished = self.play(player)?;
        if finished.needs_fresh_chip() {
            note(format_args!(
                "{} has cleared levels only just after a power-on. Does it clear all its state at RESET?",
                excerpt(&player.name)
            ));
        }
        let Finished { games, samples, worst_move, .. } = finished;
        let (mut worst_moment, mut worst_move_samples) = (None, Samples::default());
        if let Some(WorstMove { rank: (_, seed, index), again }) = worst_move {
            worst_moment = Some(moment(&games[&seed].record, index));
            if let Some(again) = again.filter(|_| player.target == Target::Emulator) {
                worst_move_samples = again(Focus::Move(index))?.measured.samples;
            }
        }
        let cleared = games.values().filter(|game| game.record.cleared() == Some(true));
        let levels = cleared.filter_map(|game| Some(game.record.level?.number()));
        let image = &player.image;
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
            functions: samples.functions(image),
            lines: samples.lines(&image.symbols),
            sizes: sizes::of(image),
            highest_level: self.is_climb.then(|| levels.max().unwrap_or(0)),
            worst_move: worst_moment,
            worst_move_functions: worst_move_samples.functions(image),
            worst_move_lines: worst_move_samples.lines(&image.symbols),
            ..sum_up(&games)
        };
        let records = games.into_iter().map(|(seed, game)| (seed, game.record)).collect();
        Ok(Profiled { profile, records, samples, worst_move_samples, image: Arc::clone(image) })
    }

    fn play(&self, player: &ChipPlayer) -> anyhow::Result<Finished> {
        let spec = PlayerSpec::new(&player.name, Source::Supplied);
        let plan = Plan::new(Solo { arena: self.arena.clone() }, vec![spec], self.seeds.clone())?;
        let courses: Box<dyn Iterator<Item = Course> + Send> = match self.is_climb {
            true => Box::new(iter::once(Course::Climb(self.seeds.count()))),
            false => Box::new(Course::split(&self.seeds, player.block_games)),
        };
        let progress = Progress::new(Some(self.seeds.count()), false);
        let shared = Arc::new(Mutex::new(Some((Finished::default(), progress))));
        let (player, so_far) = (player.clone(), Arc::clone(&shared));
        let play_block = move |course, is_cancelled: &AtomicBool| {
            let on_game = &|game: ChipGame, earlier| {
                let mut so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some((finished, progress)) = &mut *so_far {
                    let (record, time) = (game.record.clone(), Duration::ZERO);
                    let played = Played { player: 0, record, time, data: Data::new() };
                    progress.game(&plan, (game.record.seed, 0), &played);
                    finished.add(game, earlier > 0);
                }
            };
            let arena = &plan.contest.arena;
            Ok((player.play)(Block { player: &player.name, arena, course, is_cancelled, on_game }))
        };
        // A block's error comes as its result, so that the first in their order is reported.
        let mut pool = Pool::start(self.threads, BACKLOG, courses, play_block)?;
        let played = iter::from_fn(|| pool.next().transpose()).try_for_each(|result| result?);
        let so_far = shared.lock().unwrap_or_else(PoisonError::into_inner).take();
        played.map(|()| so_far.map(|(finished, _)| finished).unwrap_or_default())
    }
}

/// The position of a game after this many moves.
pub fn moment(record: &Record, moves: u32) -> Moment {
    let mut game = Playback::<Small>::new(record).expect("a game on the chip has its replay");
    game.skip(moves);
    let board = game.position().to_string().lines().map(str::to_owned).collect();
    Moment { seed: record.seed, moves, board }
}

fn sum_up(games: &BTreeMap<Seed, ChipGame>) -> Profile {
    let mut profile = Profile::default();
    for (&seed, game) in games {
        profile.games.push(GameScore::of(&game.record));
        let (cycles, timed_moves) =
            (cycles_of(&game.measured.moves), game.measured.moves.len() as u32);
        profile.game_cycles.push(GameCycles {
            seed,
            cycles,
            timed_moves,
            late: game.measured.late,
        });
        profile.moves += u64::from(game.record.moves);
        profile.mismatches += game.measured.mismatches.len() as u64;
        profile.late += u64::from(game.measured.late);
        profile.lost += u64::from(game.measured.lost);
        profile.heap_bytes = profile.heap_bytes.max(game.measured.heap_bytes);
        profile.stack_bytes = profile.stack_bytes.max(game.measured.stack_bytes);
    }
    profile.first_mismatch =
        games.values().find_map(|game| game.measured.mismatches.first().cloned());
    profile.cycles = cycles_of(games.values().flat_map(|game| &game.measured.moves));
    profile.cleared = games.values().map(|game| game.record.cleared().map(u64::from)).sum();
    profile
}

fn cycles_of<'a>(moves: impl IntoIterator<Item = &'a TimedMove>) -> Cycles {
    let (first, later): (Vec<_>, Vec<_>) = moves.into_iter().partition(|timed| timed.index == 0);
    let cycles = |moves: Vec<&TimedMove>| Vec::from_iter(moves.iter().map(|timed| timed.cycles));
    Cycles::of(&cycles(first), cycles(later))
}
