//! Going through a recorded game. It draws nothing from the seed, so a replay outlives its generator.

use snakelab_strategies::grid::Direction;

use crate::{
    Plan, Record, Settings,
    api::State,
    rules::{MAX_HEALTH, MAX_SEATS, Point, Position, PositionError, Seat, Turn},
};

/// The segments of a snake at the start.
const START_LENGTH: usize = 3;

/// A recorded game at one of its turns.
pub struct Playback<'a> {
    plan: &'a Plan,
    record: &'a Record,
    position: Position,
}

impl<'a> Playback<'a> {
    /// The game at its start, unless the record is one that no game can have.
    pub fn new(plan: &'a Plan, record: &'a Record) -> Option<Self> {
        Some(Self { plan, record, position: start_of(&plan.contest, record).ok()? })
    }

    /// The game after some turns, if it has that many.
    pub fn at(plan: &'a Plan, record: &'a Record, turn: Turn) -> Option<Self> {
        let mut playback = Self::new(plan, record)?;
        (0..turn).try_for_each(|_| playback.advance()).map(|()| playback)
    }

    pub(crate) fn into_position(self) -> Position {
        self.position
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the API sends to the snake in a seat at this turn.
    pub fn request(&self, you: Seat) -> State {
        State::new(self.plan, self.record, &self.position, you)
    }

    /// Plays the next turn, if the record has one.
    pub fn advance(&mut self) -> Option<()> {
        let Self { plan, record, position } = self;
        let mut moves = [Direction::Up; MAX_SEATS];
        for seat in position.living() {
            moves[seat] = record.seats[seat].played(position.turn())?;
        }
        (position.turn() < record.turns).then(|| plan.contest.play(position, &moves))?;
        add_recorded(position, record).ok()?;
        if record.hazards.is_none() && plan.contest.shrinks_at(position.turn()) {
            let shrinks =
                record.shrinks.get(..(position.turn() / plan.contest.shrink_every) as usize)?;
            position.set_hazards(plan.contest.hazards(shrinks)).ok()?;
        }
        Some(())
    }
}

/// The position at the start of a record.
pub(crate) fn start_of(settings: &Settings, record: &Record) -> Result<Position, PositionError> {
    let mut position = Position::new(settings.rules(), 0)?;
    for seat in &record.seats {
        position.add_snake(&[seat.start; START_LENGTH], MAX_HEALTH)?;
    }
    add_recorded(&mut position, record).map(|()| position)
}

/// Adds the food of a turn, and the hazards if the record lists them.
fn add_recorded(position: &mut Position, record: &Record) -> Result<(), PositionError> {
    let now = position.turn();
    if let Some(hazards) = record.hazards.as_ref().and_then(|all| all.get(now as usize)) {
        position.set_hazards(hazards.iter().copied())?;
    }
    let later = &record.foods[record.foods.partition_point(|&(turn, ..)| turn < now)..];
    let mut new = later.iter().take_while(|&&(turn, ..)| turn == now);
    new.try_for_each(|&(_, x, y)| position.add_food(Point { x, y }))
}
