//! Plays the games of a plan, and lets only fair results through.

use std::{
    collections::BTreeSet,
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicBool, Ordering},
    },
};

use snakelab_bench::{Crew, RunError, internal::Conduct};
use snakelab_simulator::{PlayError, Seed, names::excerpt};

use crate::{
    GameId, Plan, Record,
    calls::{Callee, Calls},
    game::Game,
    player::Player,
    rules::Seat,
};

/// What the threads of a tournament share.
pub(crate) struct Referee {
    pub plan: Plan,
    pub players: Vec<Player>,
    pub seatings: Vec<Vec<usize>>,
    crew: Crew,
    /// A game that is played once more holds this alone, so that a server can only fail by that game.
    floor: RwLock<()>,
}

/// A finished game, with what there is to say about its servers.
pub(crate) struct Played {
    pub record: Record,
    /// The entry of each server that exited without a move, with its last words.
    mute_exits: Vec<(usize, String)>,
    /// The entry and the description of each miss that may be shown.
    misses: Vec<(usize, String)>,
    /// Whether a server may have lost moves through no fault of its own.
    is_doubtful: bool,
}

impl Referee {
    pub fn new(plan: &Plan, players: Vec<Player>, crew: Crew) -> Self {
        let seatings = plan.arena.seatings(players.len());
        Self { plan: plan.clone(), players, seatings, crew, floor: RwLock::default() }
    }

    /// Plays a game, and once more if the result is doubtful. `id` has an id for each attempt.
    pub fn play(
        &self,
        (seed, rotation): (Seed, usize),
        id: impl Fn(u8) -> GameId,
        stop: &AtomicBool,
    ) -> Result<Played, RunError> {
        let seating = &self.seatings[rotation];
        let mut played = if seating.iter().all(|&player| self.players[player].remote().is_none()) {
            Played::new(Game::new(&self.plan, &self.players, seed, seating).play(
                id(0),
                None,
                stop,
            )?)
        } else {
            let shared = self.floor.read().unwrap_or_else(PoisonError::into_inner);
            let first = self.play_with_servers(seed, seating, id(0), stop)?;
            drop(shared);
            if first.is_doubtful {
                let _alone = self.floor.write().unwrap_or_else(PoisonError::into_inner);
                self.play_with_servers(seed, seating, id(1), stop)?.with_exits_of(first.record)
            } else {
                first
            }
        };
        played.record.rotation = rotation;
        // The signal that interrupts the lab may have ended a server too.
        if self.crew.is_interrupted() { Err(RunError::Interrupted) } else { Ok(played) }
    }

    /// Logs the first misses of each snake.
    pub fn show_misses(&self, game: &Played) {
        for (player, description) in &game.misses {
            self.players[*player].remote().inspect(|remote| remote.show_miss(description));
        }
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
        let name = self.plan.entries[seating[servers[0].2[0]]].name.clone();
        let unplayed =
            |cause| RunError::Unplayed { name: name.clone(), seed, cause: PlayError::Start(cause) };
        let mut calls =
            Calls::new(callees.collect(), self.plan.arena.timeout()).map_err(unplayed)?;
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
        if !callee.has_failed {
            return Ok(());
        }
        let own_seats = || callee.seats.iter().map(|&seat| &seats[seat]);
        let has_missed = own_seats().any(|seat| seat.missed() > 0);
        let has_moved = own_seats().any(|seat| seat.missed() < seat.turns() as usize);
        let is_stopped = || stop.load(Ordering::Relaxed) || self.crew.is_interrupted();
        let Some((ending, is_news)) = callee.remote.recover(callee.instance, *seed, &is_stopped)?
        else {
            // Something else has started the server again, as a reloader does.
            game.is_doubtful |= has_missed && callee.was_refused;
            return Ok(());
        };
        let was_alone = self.crew.threads.is_some_and(|threads| threads.get() == 1);
        game.is_doubtful |= has_missed && (ending.was_killed || !has_moved || !was_alone);
        let words = format!("{}{}", ending.how, ending.quoted_output);
        if is_news {
            if callee.remote.is_first_exit() {
                let name = excerpt(&self.plan.entries[player].name);
                log::warn!("bot `{name}` is started again after seed {seed}, since it {words}");
            }
            seats[callee.seats[0]].answers.get_or_insert_default().exits.push(ending.how);
        }
        game.mute_exits.extend((!has_moved).then_some((player, words)));
        Ok(())
    }
}

impl Played {
    fn new(record: Record) -> Self {
        Self { record, mute_exits: Vec::new(), misses: Vec::new(), is_doubtful: false }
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

impl Conduct for Played {
    fn conduct(&self) -> impl Iterator<Item = (usize, Option<&str>)> {
        let players = BTreeSet::from_iter(self.record.seats.iter().map(|seat| seat.player));
        players.into_iter().map(|player| {
            let exit = self.mute_exits.iter().find(|exit| exit.0 == player);
            (player, exit.map(|(_, words)| words.as_str()))
        })
    }
}
