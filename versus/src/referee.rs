//! Plays the games of a plan, and lets only fair results through.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    num::NonZeroUsize,
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use snakelab_bench::{Fault, GameKey, Metric, RunError, Threads};
use snakelab_common::{Seed, names::excerpt};

use crate::{
    GameId, Plan, Playback, Record,
    calls::{Callee, Calls},
    game::Game,
    player::Player,
    rules::Seat,
};

const MAX_PLAYERS: usize = 64;

/// What the threads of a tournament share.
pub struct Referee {
    plan: Plan,
    players: Vec<Player>,
    threads: Threads,
    ids: RandomState,
    /// A game that is played once more holds this alone, so that a server can only fail by that game.
    floor: RwLock<()>,
}

/// A finished game, with what there is to say about its servers.
struct Played {
    record: Record,
    /// The player and the description of each miss that may be shown.
    misses: Vec<(usize, String)>,
    /// Whether a server may have lost moves through no fault of its own.
    is_doubtful: bool,
}

impl Referee {
    /// Starts the bots, and makes sure that every server answers.
    ///
    /// snakelab cannot know how many games a server can think about at once. So where one plays,
    /// games are played one at a time unless `threads` has a count.
    pub(crate) fn start(plan: &Plan, threads: &mut Threads) -> Result<Self, RunError> {
        plan.contest.check().map_err(RunError::refused)?;
        if plan.players.len() > MAX_PLAYERS {
            let limit = format!("a tournament takes at most {MAX_PLAYERS} players; enter fewer");
            return Err(RunError::refused(limit));
        }
        if plan.metric != Metric::Score {
            return Err(RunError::refused(
                "--metric is for solo games; a match has only its score",
            ));
        }
        if plan.players.iter().any(|it| it.bot().is_some_and(|bot| bot.input_file.is_some())) {
            return Err(RunError::refused(
                "--save-input is for solo games; `snakelab replay --turn` prints a request",
            ));
        }
        let has_servers = plan.players.iter().any(|player| player.is_program());
        threads.count = threads.count.or(has_servers.then_some(NonZeroUsize::MIN));
        let players =
            plan.players.iter().map(|it| Player::start(it, plan.contest.timeout(), *threads));
        let (players, ids) = (players.collect::<Result<_, _>>()?, RandomState::new());
        Ok(Self { plan: plan.clone(), players, threads: *threads, ids, floor: RwLock::default() })
    }

    /// Plays a game, and once more if the result is doubtful.
    pub(crate) fn play(
        &self,
        (seed, rotation): GameKey,
        seating: &[usize],
        stop: &AtomicBool,
    ) -> Result<Record, RunError> {
        let id =
            |attempt: u8| GameId::new(seed, self.ids.hash_one((seed, rotation, attempt)) as u32);
        if seating.iter().all(|&player| self.players[player].remote().is_none()) {
            let record =
                Game::new(&self.plan, &self.players, seed, seating).play(id(0), None, stop)?;
            return Ok(self.with_absences(Record { rotation, ..record }));
        }
        let shared = self.floor.read().unwrap_or_else(PoisonError::into_inner);
        let mut played = self.play_with_servers(seed, seating, id(0), stop)?;
        drop(shared);
        if played.is_doubtful {
            let _alone = self.floor.write().unwrap_or_else(PoisonError::into_inner);
            played =
                self.play_with_servers(seed, seating, id(1), stop)?.with_exits_of(played.record);
        }
        for (player, description) in &played.misses {
            self.players[*player].remote().inspect(|remote| remote.show_miss(description));
        }
        Ok(self.with_absences(Record { rotation, ..played.record }))
    }

    fn with_absences(&self, mut record: Record) -> Record {
        for (player, kind) in self.players.iter().enumerate() {
            if let Player::Absent(complaint) = kind
                && record.seats.iter().any(|seat| seat.player == player)
            {
                let complaint = complaint.clone();
                record.faults.push(Fault {
                    player,
                    kind: "crash",
                    complaint,
                    has_never_moved: true,
                });
            }
        }
        record
    }

    /// Refuses a saved game in which a built-in snake of this plan moved otherwise than it does now,
    /// since the other players would face another opponent.
    pub(crate) fn check_builtin_moves(&self, record: &Record) -> Result<(), RunError> {
        for (seat, own) in record.seats.iter().enumerate() {
            let Player::Builtin(snake) = &self.players[own.player] else { continue };
            let moves_alike = |mut playback: Playback<'_>| {
                own.path.chars().all(|letter| {
                    let chosen = snake.choose(playback.position(), seat, record.id.tag(), None);
                    chosen.letter() == letter && playback.advance().is_some()
                })
            };
            if !Playback::new(&self.plan, record).is_some_and(moves_alike) {
                return Err(RunError::refused(format!(
                    "`{}` plays otherwise than in the saved game on seed {}; enter the saved player anew",
                    self.plan.players[own.player].name, record.seed
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn player(&self, player: usize) -> &Player {
        &self.players[player]
    }

    pub(crate) fn announced(&self, player: usize) -> Option<String> {
        self.players[player].remote()?.announced()
    }

    /// Ends the bots, all at once.
    pub(crate) fn stop(&self) {
        thread::scope(|scope| {
            for remote in self.players.iter().filter_map(Player::remote) {
                if thread::Builder::new().spawn_scoped(scope, || remote.stop()).is_err() {
                    remote.stop();
                }
            }
        });
    }

    fn play_with_servers(
        &self,
        seed: Seed,
        seating: &[usize],
        id: GameId,
        stop: &AtomicBool,
    ) -> Result<Played, RunError> {
        let servers = self.players.iter().enumerate().filter_map(|(index, player)| {
            let seats: Vec<Seat> =
                (0..seating.len()).filter(|&seat| seating[seat] == index).collect();
            let remote = player.remote().filter(|_| !seats.is_empty())?;
            Some((remote, remote.instance(), seats))
        });
        let servers = Vec::from_iter(servers);
        let callees = servers
            .iter()
            .map(|(remote, instance, seats)| Callee::new(remote, instance, seats.clone()));
        let name = self.plan.players[seating[servers[0].2[0]]].name.clone();
        let unplayed = |cause: io::Error| {
            let cause = format!("{cause}. Lower --threads, or raise the limits of `ulimit`").into();
            RunError::Unplayed { name: name.clone(), seed, cause }
        };
        for (remote, ..) in &servers {
            remote.begin_seed(seed)?;
        }
        let mut calls =
            Calls::new(callees.collect(), self.plan.contest.timeout()).map_err(unplayed)?;
        let game = Game::new(&self.plan, &self.players, seed, seating);
        let mut played = Played::new(game.play(id, Some(&mut calls), stop)?);
        for callee in calls.finish().map_err(unplayed)? {
            self.review(&callee, &mut played, stop)?;
        }
        Ok(played)
    }

    /// Adds to a game what has befallen one of its servers, which is started again if it has ended.
    fn review(
        &self,
        callee: &Callee<'_>,
        game: &mut Played,
        stop: &AtomicBool,
    ) -> Result<(), RunError> {
        let Record { seed, seats, .. } = &mut game.record;
        let player = seats[callee.seats[0]].player;
        let describe = |(turn, text): &_| (player, format!("seed {seed}, turn {turn}: {text}"));
        game.misses.extend(callee.misses.iter().map(describe));
        let is_stopped = || stop.load(Ordering::Relaxed) || self.threads.is_interrupted();
        let was_alone = self.threads.count.is_some_and(|threads| threads.get() == 1);
        callee.remote.check_version(*seed, &is_stopped)?;
        let answers = seats[callee.seats[0]].answers.get_or_insert_default();
        answers.data = callee.remote.take_data(callee.instance, was_alone);
        if !callee.has_failed {
            return Ok(());
        }
        let own_seats = || callee.seats.iter().map(|&seat| &seats[seat]);
        let has_missed = own_seats().any(|seat| seat.missed() > 0);
        let has_moved = own_seats().any(|seat| seat.missed() < seat.turns() as usize);
        let Some((ending, is_news)) = callee.remote.recover(callee.instance, *seed, &is_stopped)?
        else {
            // Something else has started the server again, as a reloader does.
            game.is_doubtful |= has_missed && callee.was_refused;
            return Ok(());
        };
        game.is_doubtful |= has_missed && (ending.was_killed || !has_moved || !was_alone);
        let words = format!("{}{}", ending.how, ending.quoted_output);
        if is_news {
            if callee.remote.is_first_exit() {
                let name = excerpt(&self.plan.players[player].name);
                log::warn!("bot `{name}` is started again after seed {seed}, since it {words}");
            }
            seats[callee.seats[0]].answers.get_or_insert_default().exits.push(ending.how);
        }
        let fault = Fault { player, kind: "crash", complaint: words.into(), has_never_moved: true };
        game.record.faults.extend((!has_moved).then_some(fault));
        Ok(())
    }
}

impl Played {
    fn new(record: Record) -> Self {
        Self { record, misses: Vec::new(), is_doubtful: false }
    }

    /// Keeps the exits of an attempt that does not count, since the summary tells of every exit.
    fn with_exits_of(mut self, dropped: Record) -> Self {
        for (seat, dropped) in self.record.seats.iter_mut().zip(dropped.seats) {
            if let Some((answers, dropped)) = seat.answers.as_mut().zip(dropped.answers) {
                answers.exits.splice(..0, dropped.exits);
            }
        }
        self
    }
}
