//! The loop of one game.

use std::sync::atomic::{AtomicBool, Ordering};

use snakelab_bench::RunError;
use snakelab_common::Seed;
use snakelab_strategies::grid::Direction;

use crate::{
    GameId, Mode, Plan, Record, SeatRecord,
    api::{Endpoint, read_move, request_bodies},
    calls::Calls,
    explain::Kind,
    playback::start_of,
    player::Player,
    rules::{Chance, MAX_SEATS, Moves, Position, Seat, Start, TURN_LIMIT},
};

/// The moves and the foods that a record has room for at first.
const PATH_CAPACITY: usize = 256;
const FOOD_CAPACITY: usize = 48;

pub(crate) struct Game<'a> {
    plan: &'a Plan,
    players: &'a [Player],
    position: Position,
    chance: Chance,
    record: Record,
}

impl<'a> Game<'a> {
    /// A game at its start. `seating` has the index of each seat's player.
    pub fn new(plan: &'a Plan, players: &'a [Player], seed: Seed, seating: &[usize]) -> Self {
        let start = Start::new(&plan.contest, seed);
        let seats = seating.iter().zip(start.heads).map(|(&player, start)| SeatRecord {
            player,
            start,
            path: String::with_capacity(PATH_CAPACITY),
            ..SeatRecord::default()
        });
        let mut foods = Vec::with_capacity(FOOD_CAPACITY);
        foods.extend(start.food.iter().map(|cell| (0, cell.x, cell.y)));
        let record = Record { seed, seats: seats.collect(), foods, ..Record::default() };
        let position =
            start_of(&plan.contest, &record).expect("checked settings give a valid start");
        Self { plan, players, position, chance: Chance::new(&plan.contest, seed), record }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays to the end under this id, unless `stop` is set first. `calls` has the seats of servers.
    pub fn play(
        mut self,
        id: GameId,
        calls: Option<&mut Calls<'_>>,
        stop: &AtomicBool,
    ) -> Result<Record, RunError> {
        self.record.id = id;
        match calls {
            Some(calls) => self.play_with_servers(calls, stop)?,
            None => self.play_turns(stop, |_, _| {})?,
        }
        self.record.finish(&self.position);
        Ok(self.record)
    }

    fn play_with_servers(
        &mut self,
        calls: &mut Calls<'_>,
        stop: &AtomicBool,
    ) -> Result<(), RunError> {
        for callee in &calls.callees {
            for &seat in &callee.seats {
                let answers = self.record.seats[seat].answers.insert(Box::default());
                answers.customizations = callee.instance.customizations.clone();
            }
        }
        calls.post(Endpoint::Start, |_| true, self.request_bodies());
        let played = self.play_turns(stop, |game, moves| game.ask_servers(calls, moves));
        calls.post(Endpoint::End, |_| true, self.request_bodies());
        played
    }

    /// Built-in snakes move before `ask_servers` is called, so that they take no processor time from a server.
    pub fn play_turns(
        &mut self,
        stop: &AtomicBool,
        mut ask_servers: impl FnMut(&mut Self, &mut Moves),
    ) -> Result<(), RunError> {
        let mut moves = [Direction::Up; MAX_SEATS];
        while !self.position.is_over() && self.position.turn() < TURN_LIMIT {
            if stop.load(Ordering::Relaxed) {
                return Err(RunError::Interrupted);
            }
            for seat in self.position.living() {
                if let Player::Builtin(snake) = &self.players[self.record.seats[seat].player] {
                    moves[seat] = snake.choose(&self.position, seat, self.record.id.tag(), None);
                }
            }
            ask_servers(self, &mut moves);
            self.advance(&moves);
        }
        Ok(())
    }

    /// A snake without a valid answer keeps its last move, which `moves` still holds.
    fn ask_servers(&mut self, calls: &mut Calls<'_>, moves: &mut Moves) {
        let turn = self.position.turn();
        let is_alive = |seat| self.position.snake(seat).death.is_none();
        let replies = calls.post(Endpoint::Move, is_alive, self.request_bodies());
        for (seat, reply) in replies {
            let answers = self.record.seats[seat].answers.get_or_insert_default();
            answers.microseconds.push(reply.time.as_micros().try_into().unwrap_or(u32::MAX));
            match reply.answer.and_then(|answer| read_move(&answer)) {
                Ok((direction, shout)) => {
                    moves[seat] = direction;
                    answers.shouts.extend(shout.map(|shout| (turn, shout)));
                }
                Err(fault) => {
                    answers.misses.push((turn, fault.miss));
                    calls.note_miss(seat, turn, &fault);
                }
            }
        }
    }

    fn request_bodies(&self) -> impl Fn(Seat) -> Vec<u8> {
        request_bodies(self.plan, &self.record, &self.position)
    }

    #[inline(always)]
    fn advance(&mut self, moves: &Moves) {
        let Self { plan, position, chance, record, .. } = self;
        position.living().for_each(|seat| record.seats[seat].path.push(moves[seat].letter()));
        let (before, movers) = (position.checkpoint(), position.living());
        plan.contest.play(position, moves);
        // A checkpoint does not bring back the hazards of Snail Mode.
        if position.living() != movers && plan.contest.game != Mode::SnailMode {
            for (seat, death) in movers.filter_map(|it| Some((it, position.snake(it).death?))) {
                let mut last = position.clone();
                last.restore(&before);
                record.seats[seat].kind =
                    Some(Kind::at_last_turn(last, seat, moves[seat], death.cause));
            }
        }
        let turn = position.turn();
        chance.add_food(position, |cell| record.foods.push((turn, cell.x, cell.y)));
        if plan.contest.shrinks_at(turn) {
            record.shrinks.push(chance.next_shrink().letter());
            let hazards = plan.contest.hazards(&record.shrinks);
            position.set_hazards(hazards).expect("the hazards are cells of the board");
        }
    }
}
