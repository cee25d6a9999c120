//! Two shortcuts for the search, each of which is sure where it gives an answer: a path that no rival
//! can disturb, and a snake that has too little room or no food in reach.

use std::mem;

use snakelab_strategies::grid::Direction;

use crate::rules::{MAX_HEALTH, Point, Position, Rules, Seat, Turn};

const NEVER: Turn = Turn::MAX;
/// The cells that the search for a clear path may visit, for each turn that the path is to last.
const VISITS_PER_TURN: u64 = 4;

/// Buffers with a value for each cell. Times count in turns from the position.
#[derive(Default)]
pub(super) struct Bounds {
    /// The first time at which the snake's own body allows a head here, if it eats nothing more.
    own: Vec<Turn>,
    /// The first time at which a rival may make the cell fatal.
    danger: Vec<Turn>,
    free_at: Vec<Turn>,
    arrival: Vec<Turn>,
    queue: Vec<Point>,
    steps: u64,
}

/// A snake on its way along a path.
#[derive(Clone, Copy)]
struct Walker {
    head: Point,
    time: Turn,
    health: i32,
    meals: Turn,
}

impl Bounds {
    /// The cells that have been visited since the last call.
    pub fn take_steps(&mut self) -> u64 {
        mem::take(&mut self.steps)
    }

    /// For each move, a number of turns up to `turns` that the snake surely lasts on a path that begins with it.
    pub fn clear_turns(&mut self, position: &Position, seat: Seat, turns: Turn) -> [Turn; 4] {
        for buffer in [&mut self.own, &mut self.danger, &mut self.free_at, &mut self.arrival] {
            buffer.resize(position.rules().area(), 0);
        }
        self.mark_dangers(position, seat, turns);
        self.own.fill(0);
        mark_body(&mut self.own, position, seat);
        let snake = position.snake(seat);
        let start = Walker { head: snake.head, time: 0, health: snake.health.into(), meals: 0 };
        let mut clear = [0; 4];
        for direction in Direction::ALL {
            let last_step = self.steps + VISITS_PER_TURN * u64::from(turns);
            clear[direction as usize] =
                self.walk(position, seat, start, direction, (turns, last_step));
            if clear[direction as usize] == turns {
                break;
            }
        }
        clear
    }

    /// Whether the snake surely dies within `turns` turns, and before some rival does. This follows [`Self::clear_turns`].
    pub fn is_doomed(&mut self, position: &Position, seat: Seat, turns: Turn) -> bool {
        let death = self.latest_death(position, seat, turns);
        // The bodies that shut it in must stay, and it would win by being the last.
        let mut rivals = position.living().without(seat);
        death <= turns
            && rivals.all(|rival| self.clear_turns(position, rival, death).contains(&death))
    }

    /// The time by which it has starved or filled its room, if no snake dies first.
    fn latest_death(&mut self, position: &Position, seat: Seat, turns: Turn) -> Turn {
        let (rules, snake) = (position.rules(), position.snake(seat));
        self.free_at.fill(0);
        position.living().for_each(|it| mark_body(&mut self.free_at, position, it));
        let is_fed = rules.is_constrictor || rules.hazard_damage < 0;
        let health = if is_fed { NEVER } else { snake.health.into() };
        let mut starves = health;
        if health <= turns {
            self.spread(rules, snake.head, health);
            if position.food().any(|food| self.arrival[rules.index(food)] <= health) {
                starves = NEVER;
            }
        }

        // It can make as many moves as its room has cells, unless a body beside that has left by then.
        self.arrival.fill(NEVER);
        self.queue.clear();
        self.queue.push(snake.head);
        let (mut next, mut opening) = (0, NEVER);
        while let Some(&cell) =
            self.queue.get(next).filter(|_| self.queue.len() as Turn <= turns.min(opening))
        {
            next += 1;
            for beside in neighbours(rules, cell) {
                let index = rules.index(beside);
                if self.free_at[index] > 1 {
                    opening = opening.min(self.free_at[index]);
                } else if mem::replace(&mut self.arrival[index], 0) == NEVER {
                    self.queue.push(beside);
                }
            }
        }
        self.steps += next as u64;
        // A cell that it has been on is free again once its whole body has passed.
        let filled = self.queue.len() as Turn;
        let returns = !rules.is_constrictor && filled > snake.length.into();
        let is_shut_in = next == self.queue.len() && filled < opening && !returns;
        starves.min(if is_shut_in { filled } else { NEVER })
    }

    /// A rival may be wherever it could get to, and its body may stay for good.
    fn mark_dangers(&mut self, position: &Position, seat: Seat, turns: Turn) {
        let rules = position.rules();
        self.danger.fill(NEVER);
        for rival in position.living().without(seat) {
            // A third snake may die and so make way.
            self.free_at.fill(0);
            [seat, rival].into_iter().for_each(|it| mark_body(&mut self.free_at, position, it));
            self.spread(rules, position.snake(rival).head, turns);
            let meals =
                position.food().filter(|&it| self.arrival[rules.index(it)] <= turns).count();
            let greatest = usize::from(position.snake(rival).length) + meals;
            let wins_ties =
                !rules.is_constrictor && usize::from(position.snake(seat).length) > greatest;
            for &cell in &self.queue {
                let index = rules.index(cell);
                self.danger[index] =
                    self.danger[index].min(self.arrival[index] + Turn::from(wins_ties));
            }
            position.cells(rival).iter().for_each(|&cell| self.danger[rules.index(cell)] = 0);
        }
    }

    /// Sets the earliest `arrival` of a head at each cell up to a time, and leaves those cells in the queue.
    fn spread(&mut self, rules: &Rules, head: Point, turns: Turn) {
        self.arrival.fill(NEVER);
        self.queue.clear();
        self.queue.push(head);
        self.arrival[rules.index(head)] = 0;
        // Waiting for a body to leave can put arrivals out of order, so a cell may come again.
        let mut next = 0;
        while let Some(&cell) = self.queue.get(next) {
            next += 1;
            let soonest = self.arrival[rules.index(cell)] + 1;
            for beside in neighbours(rules, cell) {
                let index = rules.index(beside);
                let time = soonest.max(self.free_at[index]);
                if time <= turns && time < self.arrival[index] {
                    self.arrival[index] = time;
                    self.queue.push(beside);
                }
            }
        }
        self.steps += next as u64;
    }

    /// The latest time that the snake reaches on a clear path which goes on in this direction.
    fn walk(
        &mut self,
        position: &Position,
        seat: Seat,
        from: Walker,
        direction: Direction,
        limits @ (turns, last_step): (Turn, u64),
    ) -> Turn {
        let (rules, time) = (position.rules(), from.time + 1);
        let head = rules.step(from.head, direction);
        if !rules.contains(head) || self.steps >= last_step {
            return from.time;
        }
        let index = rules.index(head);
        // Each meal is taken to hold up every cell of the body, and no food to be left where the path has been.
        let own = self.own[index];
        if time >= self.danger[index] || own > 0 && time < own.saturating_add(from.meals) {
            return from.time;
        }
        let eats = own == 0 && !rules.is_constrictor && position.food_cells().contains(index);
        let damage = i32::from(position.hazards_at(head)) * i32::from(rules.hazard_damage.max(0));
        let health = if eats { MAX_HEALTH.into() } else { from.health - 1 - damage };
        if health <= 0 {
            return from.time;
        } else if time == turns {
            return time;
        }
        self.steps += 1;
        let health = if rules.is_constrictor { MAX_HEALTH.into() } else { health };
        let walker = Walker { head, time, health, meals: from.meals + Turn::from(eats) };
        self.own[index] = if rules.is_constrictor {
            NEVER
        } else {
            time + Turn::from(position.snake(seat).length)
        };
        let mut latest = time;
        for direction in Direction::ALL {
            if latest < turns {
                latest = latest.max(self.walk(position, seat, walker, direction, limits));
            }
        }
        self.own[index] = own;
        latest
    }
}

/// Sets the first time at which each cell of a snake can be entered, if it eats nothing.
fn mark_body(free_at: &mut [Turn], position: &Position, seat: Seat) {
    let (rules, cells) = (position.rules(), position.cells(seat));
    let waiting = Turn::from(position.snake(seat).length) - cells.len() as Turn;
    for (&cell, time) in cells.iter().zip(waiting + 1..) {
        // In constrictor a tail stays once it is doubled.
        let stays = rules.is_constrictor && time > 1;
        free_at[rules.index(cell)] = if stays { NEVER } else { time };
    }
}

fn neighbours(rules: &Rules, cell: Point) -> impl Iterator<Item = Point> {
    let cells = Direction::ALL.map(|direction| rules.step(cell, direction));
    cells.into_iter().filter(|&it| rules.contains(it))
}
