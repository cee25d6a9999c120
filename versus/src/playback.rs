//! Going through a recorded game. It draws nothing from the seed, so a replay outlives its generator.

use snakelab_strategies::grid::Direction;

use crate::{
    Plan, Record, Settings,
    api::State,
    rules::{MAX_HEALTH, MAX_SEATS, Point, Position, PositionError, Seat},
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
            let letter = record.seats[seat].path.as_bytes().get(position.turn() as usize)?;
            moves[seat] = Direction::from_letter(char::from(*letter))?;
        }
        (position.turn() < record.turns).then(|| position.play(&moves))?;
        add_recorded_food(position, record).ok()?;
        if plan.contest.shrinks_at(position.turn()) {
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
    add_recorded_food(&mut position, record).map(|()| position)
}

fn add_recorded_food(position: &mut Position, record: &Record) -> Result<(), PositionError> {
    let now = position.turn();
    let later = &record.foods[record.foods.partition_point(|&(turn, ..)| turn < now)..];
    let mut new = later.iter().take_while(|&&(turn, ..)| turn == now);
    new.try_for_each(|&(_, x, y)| position.add_food(Point { x, y }))
}
