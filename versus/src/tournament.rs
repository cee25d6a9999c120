//! Playing the games of a plan on the lab's pool, and reading those of a saved run.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    num::NonZeroUsize,
    ops::Range,
    sync::Arc,
    thread,
};

use snakelab_bench::{
    Crew, Lab, LabError, RunError,
    internal::{PlanSettings, Pool, Probation, Strictness, VersusSaver},
};
use snakelab_simulator::{Orphanage, Seed};

use crate::{
    GameId, Plan, Record, SavedRun, SetupError, Summary, player::Player, referee::Referee,
    stats::Tally,
};

/// How many games may wait for a caller that is held up. Those of servers may hold long shouts.
const BACKLOG: usize = 8192;
const SERVER_BACKLOG: usize = 64;

/// The players of a plan, ready to play. Dropping this ends its bots.
pub struct Tournament {
    referee: Arc<Referee>,
    crew: Crew,
    backlog: usize,
    is_resumed: bool,
    is_forced: bool,
    _orphanage: Option<Orphanage>,
}

impl Tournament {
    /// Starts the bots, and makes sure that every server answers.
    ///
    /// The lab cannot know how many games a server can think about at once. So where one plays,
    /// games are played one at a time unless `crew` has a number of threads.
    pub fn start(plan: &Plan, mut crew: Crew) -> Result<Self, SetupError> {
        let has_bots = plan.entries.iter().any(|entry| entry.bot.is_some());
        let _orphanage = (has_bots && crew.kills_strays).then(Orphanage::open);
        let players =
            plan.entries.iter().map(|entry| Player::start(entry, plan.arena.timeout(), crew));
        let players: Vec<_> = players.collect::<Result<_, _>>()?;
        let has_servers = players.iter().any(|player| player.remote().is_some());
        crew.threads = crew.threads.or(has_servers.then_some(NonZeroUsize::MIN));
        let backlog = if has_servers { SERVER_BACKLOG } else { BACKLOG };
        let referee = Arc::new(Referee::new(plan, players, crew));
        Ok(Self { referee, crew, backlog, is_resumed: false, is_forced: false, _orphanage })
    }

    /// Marks its run as begun earlier. With `is_forced`, play goes on although a bot makes no move.
    pub fn resumed(mut self, is_forced: bool) -> Self {
        (self.is_resumed, self.is_forced) = (true, is_forced);
        self
    }

    /// Plays the games. `on_game` gets each as soon as all before it are done.
    pub fn play(
        self,
        mut on_game: impl FnMut(&Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        let mut tally = Tally::new(&self.referee.plan);
        self.play_rest(&mut tally, |record| Ok(on_game(record)?))?;
        tally.summary().ok_or(RunError::NoGames)
    }

    /// Like [`Self::play`], and saves the games in `run`. Those that it has are read and not played.
    /// A new run is removed from the lab if a bot never makes a move.
    pub fn play_into(
        self,
        lab: &Lab,
        run: &SavedRun,
        mut on_game: impl FnMut(&Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        let mut tally = tally_of(lab, run, &mut on_game)?;
        let mut saver = VersusSaver::start(lab, run)?;
        let played = self.play_rest(&mut tally, |record| {
            saver.push(serde_json::to_string(record).map_err(io::Error::from)?)?;
            Ok(on_game(record)?)
        });
        // However play has ended, the games that did finish are kept.
        saver.finish()?;
        if !self.is_resumed && matches!(played, Err(RunError::NeverMoved { .. })) {
            lab.remove(run.id)?;
        }
        played?;
        let summary = tally.summary().ok_or(RunError::NoGames)?;
        if let Some(seeds) = tally.seeds_if_stopped() {
            lab.end_early(run.id, &seeds)?;
        }
        Ok(summary)
    }

    /// Plays the games that `tally` lacks, until it has a verdict if the plan waits for one.
    fn play_rest(
        &self,
        tally: &mut Tally,
        mut on_game: impl FnMut(&Record) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let referee = Arc::clone(&self.referee);
        let rotations = referee.seatings.len();
        let games =
            referee.plan.seeds().flat_map(move |seed| (0..rotations).map(move |it| (seed, it)));
        let games = games.skip(tally.games() as usize);
        let bots = referee.plan.entries.iter().map(|it| Some((it.name.as_str(), it.bot.as_ref()?)));
        let mut probation = Probation::new(bots, Strictness::after(tally.games(), self.is_forced));
        let ids = RandomState::new();
        let mut pool =
            Pool::start(self.crew, self.backlog, games, move |game: (Seed, usize), stop| {
                let id = |attempt| GameId::new(game.0, ids.hash_one((game, attempt)) as u32);
                referee.play(game, id, stop)
            })?;
        while !tally.has_stopped()
            && let Some(game) = probation.next(&mut pool)?
        {
            self.referee.show_misses(&game);
            on_game(&game.record)?;
            tally.add(game.record);
        }
        Ok(())
    }
}

impl Drop for Tournament {
    /// The bots end together, and before their strays are killed.
    fn drop(&mut self) {
        thread::scope(|scope| {
            for remote in self.referee.players.iter().filter_map(Player::remote) {
                if thread::Builder::new().spawn_scoped(scope, || remote.stop()).is_err() {
                    remote.stop();
                }
            }
        });
    }
}

/// The statistics of a saved run, over the seeds that it has finished. `on_game` gets every saved game.
pub fn summarise(
    lab: &Lab,
    run: &SavedRun,
    on_game: impl FnMut(&Record) -> io::Result<()>,
) -> Result<Summary, RunError> {
    tally_of(lab, run, on_game)?.summary().ok_or(RunError::NoGames)
}

fn tally_of(
    lab: &Lab,
    run: &SavedRun,
    mut on_game: impl FnMut(&Record) -> io::Result<()>,
) -> Result<Tally, RunError> {
    let mut tally = Tally::new(&run.plan);
    for_each_game(lab, run, 0..run.played, |record| {
        on_game(&record).map(|()| tally.add(record)).map_err(RunError::Output)
    })?;
    Ok(tally)
}

/// Goes through the saved games that have these places in their run.
pub fn for_each_game<E: From<LabError>>(
    lab: &Lab,
    run: &SavedRun,
    numbers: Range<u64>,
    visit: impl FnMut(Record) -> Result<(), E>,
) -> Result<(), E> {
    let plan = &run.plan;
    let rotations = plan.arena.games_per_seed(plan.entries.len());
    let decode = |number: u64, text: &str| {
        let record: Record = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let belongs = record.rotation as u64 == number % rotations
            && record.seats.len() == plan.arena.seats()
            && record.seats.iter().all(|seat| seat.player < plan.entries.len());
        belongs.then_some(record).ok_or_else(|| format!("game {number} does not belong in it"))
    };
    lab.for_each_versus_game(run, numbers, decode, visit)
}

/// One game of a saved run, if it has been played.
pub fn saved_game(
    lab: &Lab,
    run: &SavedRun,
    seed: Seed,
    rotation: u64,
) -> Result<Option<Record>, LabError> {
    let rotations = run.plan.arena.games_per_seed(run.plan.entries.len());
    let index = run.plan.seeds().take(run.played as usize).position(|it| it == seed);
    let mut found = None;
    if let Some(index) = index.filter(|_| rotation < rotations) {
        let number = index as u64 * rotations + rotation;
        for_each_game(lab, run, number..number + 1, |record| {
            found = Some(record);
            Ok::<_, LabError>(())
        })?;
    }
    Ok(found)
}
