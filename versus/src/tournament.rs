//! Playing the games of a plan on the lab's pool, and reading those of a saved run.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    num::NonZeroUsize,
    ops::Range,
    sync::Arc,
};

use snakelab_bench::{
    Crew, Lab, LabError, RunError,
    internal::{PlanSettings, Pool, VersusSaver},
};
use snakelab_simulator::{BotServer, Orphanage, Seed, names::excerpt};

use crate::{
    GameId, Plan, Record, SavedRun, SetupError, Summary, game::Game, player::Player, stats::Tally,
};

/// How many games may wait for a caller that is held up. Those of servers may hold long shouts.
const BACKLOG: usize = 8192;
const SERVER_BACKLOG: usize = 64;

/// The players of a plan, ready to play. Dropping this ends its bots.
pub struct Tournament {
    shared: Arc<Shared>,
    crew: Crew,
    // The fields are dropped in this order, so that the bots end before their strays are killed.
    bots: Vec<(String, BotServer)>,
    _orphanage: Option<Orphanage>,
}

/// What the threads share.
struct Shared {
    plan: Plan,
    players: Vec<Player>,
    seatings: Vec<Vec<usize>>,
}

impl Tournament {
    /// Starts the bots, and makes sure that every server answers.
    ///
    /// The lab cannot know how many games a server can think about at once. So where one plays,
    /// games are played one at a time unless `crew` has a number of threads.
    pub fn start(plan: &Plan, mut crew: Crew) -> Result<Self, SetupError> {
        let has_bots = plan.entries.iter().any(|entry| entry.bot.is_some());
        let _orphanage = (has_bots && crew.kills_strays).then(Orphanage::open);
        let (mut players, mut bots) = (Vec::new(), Vec::new());
        for entry in &plan.entries {
            let (player, server) = Player::start(entry, plan.arena.timeout(), crew)?;
            players.push(player);
            bots.extend(server.map(|server| (entry.name.clone(), server)));
        }
        let seatings = plan.arena.seatings(players.len());
        let shared = Shared { plan: plan.clone(), players, seatings };
        crew.threads = crew.threads.or(shared.has_servers().then_some(NonZeroUsize::MIN));
        Ok(Self { shared: Arc::new(shared), crew, bots, _orphanage })
    }

    /// Plays the games. `on_game` gets each as soon as all before it are done.
    pub fn play(
        mut self,
        mut on_game: impl FnMut(&Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        let mut tally = Tally::new(&self.shared.plan);
        self.play_rest(&mut tally, |record| Ok(on_game(record)?))?;
        tally.summary().ok_or(RunError::NoGames)
    }

    /// Like [`Self::play`], and saves the games in `run`. Those that it has are read and not played.
    pub fn play_into(
        mut self,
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
        saver.finish().map_err(RunError::Lab).and(played)?;
        let summary = tally.summary().ok_or(RunError::NoGames)?;
        if let Some(seeds) = tally.seeds_if_stopped() {
            lab.end_early(run.id, &seeds)?;
        }
        Ok(summary)
    }

    /// Plays the games that `tally` lacks, until it has a verdict if the plan waits for one.
    fn play_rest(
        &mut self,
        tally: &mut Tally,
        mut on_game: impl FnMut(&Record) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let (shared, crew) = (Arc::clone(&self.shared), self.crew);
        let rotations = shared.seatings.len();
        let games =
            shared.plan.seeds().flat_map(move |seed| (0..rotations).map(move |it| (seed, it)));
        let games = games.skip(tally.games() as usize);
        let backlog = if shared.has_servers() { SERVER_BACKLOG } else { BACKLOG };
        let ids = RandomState::new();
        let mut pool = Pool::start(crew, backlog, games, move |(seed, rotation), stop| {
            let game = Game::new(&shared.plan, &shared.players, seed, &shared.seatings[rotation]);
            let record =
                game.play(GameId::new(seed, ids.hash_one((seed, rotation)) as u32), stop)?;
            // The signal that interrupts the lab may have ended a server too.
            if crew.is_interrupted() {
                Err(RunError::Interrupted)
            } else {
                Ok(Record { rotation, ..record })
            }
        })?;
        while !tally.has_stopped()
            && let Some(record) = pool.next()?
        {
            on_game(&record)?;
            if record.seats.iter().any(|seat| seat.missed() > 0) {
                self.warn_of_ended_bots();
            }
            tally.add(record);
        }
        Ok(())
    }

    fn warn_of_ended_bots(&mut self) {
        self.bots.retain_mut(|(name, server)| {
            let Some(report) = server.exit_report() else { return true };
            log::warn!("bot `{}` misses all further moves, since it {report}", excerpt(name));
            false
        });
    }
}

impl Shared {
    fn has_servers(&self) -> bool {
        self.players.iter().any(|player| player.client().is_some())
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
