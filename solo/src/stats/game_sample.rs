//! The games of some players on a group's first seeds, and what their courses say.

use rayon::prelude::*;
use snakelab_bench::{LabError, Metric, Seeds, stats::Scores};
use snakelab_simulator::{Arena, Course, Detail, Effort, Explanation, Note, Pace, Record, Seed};

use super::{Causes, Curves, Split, split::Game};
use crate::{PaceGap, RunGroup};

/// The games of some players on the first seeds of a group. Its limits keep a report quick, however
/// large the runs are.
#[derive(Clone, Debug)]
pub struct GameSample {
    /// The players, by their names in the group's summary.
    pub names: Vec<String>,
    /// For each seed, the game of each player. The first [`Self::replayed`] have their replays.
    pub rounds: Vec<Vec<Record>>,
    /// The course of each game that has its replay.
    courses: Vec<Vec<Course>>,
    arena: Arena,
    metric: Metric,
}

impl GameSample {
    /// The most games in a sample.
    pub const MAX_GAMES: usize = 10_000;
    /// The most moves in its replays. A byte of notes counts as a move.
    pub const MAX_MOVES: usize = 25_000_000;

    /// Reads the games of these players.
    pub fn new(group: &RunGroup<'_>, names: &[&str]) -> Result<Self, LabError> {
        let rounds = group.lab.snapshot(|| read_rounds(group, names))?;
        let courses: Vec<Option<Vec<Course>>> =
            rounds.par_iter().map(|games| games.iter().map(Course::of).collect()).collect();
        Ok(Self {
            names: names.iter().map(|&name| name.to_owned()).collect(),
            rounds,
            courses: courses.into_iter().map_while(|courses| courses).collect(),
            arena: group.runs[0].plan.contest.arena.clone(),
            metric: group.summary.metric,
        })
    }

    /// The number of rounds that have their replays. The statistics are of those.
    pub fn replayed(&self) -> usize {
        self.courses.len()
    }

    /// The course of a player's game in a round, if that has its replay.
    pub fn course(&self, round: usize, player: usize) -> Option<&Course> {
        self.courses.get(round)?.get(player)
    }

    /// The lead of player `a` over player `b`, and its parts.
    pub fn split(&self, a: usize, b: usize) -> Option<Split> {
        Split::of(self.games(a).zip(self.games(b)).map(<[_; 2]>::from), &self.arena, self.metric)
    }

    /// The pace of player `a` beside that of `b`, on the first seeds. There is none without food.
    pub fn pace_gap(&self, a: usize, b: usize) -> Option<PaceGap> {
        const SEEDS: usize = 100;
        const MOVES: u32 = 1_000_000;
        let mut moves = 0;
        let are_few = |games: &&Vec<Record>| {
            let before = moves;
            moves += games[a].moves + games[b].moves;
            before < MOVES
        };
        let seeds = self.rounds[..self.replayed().min(SEEDS)].iter().take_while(are_few).count();
        let rounds = self.rounds[..seeds].par_iter();
        let paces: Vec<_> = rounds
            .filter_map(|it| Some((it[a].seed, Pace::of(&it[a])?, Pace::of(&it[b])?)))
            .collect();
        let mut gap = PaceGap::default();
        paces.iter().for_each(|(seed, own, rival)| gap.add(*seed, own, rival));
        (gap.meals > 0).then_some(gap)
    }

    /// How a player's games ended. Where the tail never moves, the first games also give their cuts.
    pub fn causes(&self, player: usize) -> Causes {
        const GAMES_WITH_CUTS: usize = 100;
        let mut causes = Causes::default();
        for (index, (record, course)) in self.games(player).enumerate() {
            let has_cuts = index < GAMES_WITH_CUTS && !record.rules.tail_moves();
            match has_cuts.then(|| Explanation::of(record, Effort::default())).flatten() {
                Some(explanation) => causes.add(record, &explanation),
                None => causes.add_course(course),
            }
        }
        causes
    }

    /// A player's games over their course, up to the end of the sample's longest.
    pub fn curves(&self, player: usize) -> Curves {
        let games = self.rounds[..self.replayed()].iter().flatten();
        let lengths = games.map(|game| {
            f64::from(game.moves + 1).min(game.limit.map_or(f64::MAX, f64::from))
                / f64::from(game.open)
        });
        Curves::of(self.games(player), lengths.fold(0.0, f64::max))
    }

    fn games(&self, player: usize) -> impl Iterator<Item = Game<'_>> {
        self.rounds.iter().zip(&self.courses).map(move |(games, it)| (&games[player], &it[player]))
    }
}

fn read_rounds(group: &RunGroup<'_>, names: &[&str]) -> Result<Vec<Vec<Record>>, LabError> {
    let played = group.summary.strategies.first().map_or(0, |first| first.played as usize);
    let wanted = (GameSample::MAX_GAMES / names.len().max(1)).min(Scores::SAMPLE_SEEDS).min(played);
    let arena = &group.runs[0].plan.contest.arena;
    let longest_round =
        names.len().saturating_mul(arena.longest_game() as usize).min(GameSample::MAX_MOVES + 1);
    let mut rounds = Vec::new();
    let mut moves = 0;
    // An unfinished run may lack a few games among its first seeds.
    for seed in seeds_of(group).take(2 * GameSample::MAX_GAMES) {
        let read = |detail| -> Result<Option<Vec<Record>>, LabError> {
            names
                .iter()
                .map(|name| Ok(group.game(name, seed, detail)?.map(|it| it.record)))
                .collect()
        };
        if rounds.len() == wanted {
            break;
        }
        // Replays can be huge, so their lengths are read first unless they are sure to fit.
        let fits = moves + longest_round <= GameSample::MAX_MOVES;
        let Some(mut games) = read(if fits { Detail::Replay } else { Detail::Outcome })? else {
            continue;
        };
        moves += games.iter().map(|game| game.moves as usize).sum::<usize>();
        if !fits && moves <= GameSample::MAX_MOVES {
            games = read(Detail::Replay)?.unwrap_or(games);
        }
        moves += games.iter().map(|game| Note::size_of(game.notes())).sum::<usize>();
        rounds.push(games);
    }
    Ok(rounds)
}

fn seeds_of(group: &RunGroup<'_>) -> Box<dyn Iterator<Item = Seed>> {
    match group.summary.seeds.parse::<Seeds>() {
        Ok(seeds) if group.summary.shard.is_none() => Box::new(seeds.iter()),
        _ => Box::new(group.runs[0].plan.seeds()),
    }
}
