//! A turn: the one place where snakes move.

use std::cmp::Reverse;

use snakelab_strategies::grid::Direction;

use super::Position;
use crate::rules::{Bitboard, Cause, Death, MAX_HEALTH, Moves, Seat, Seats, Snake};

impl Position {
    /// Plays a turn, without adding food or hazards.
    #[inline]
    pub fn play(&mut self, moves: &Moves) {
        let movers = self.living();
        let mut is_eventful = false;
        // Two heads on one cell share a bit here. So may two others, which only costs a closer look.
        let mut heads = 0_u64;
        for seat in movers {
            is_eventful |= match self.advance(seat, moves[seat]) {
                Some(index) => {
                    let is_shared = heads >> (index % 64) & 1 != 0;
                    heads |= 1 << (index % 64);
                    is_shared | self.state.obstacles.contains(index)
                }
                None => true,
            };
        }
        self.state.turn = self.state.turn.wrapping_add(1);
        if is_eventful {
            self.resolve_events();
        }
        if self.rules.is_constrictor {
            self.constrict(movers);
        }
        for seat in self.living() {
            self.state.obstacles.insert(self.rules.index(self.snake(seat).head));
            self.free_tail(seat);
        }
    }

    #[inline(never)]
    fn resolve_events(&mut self) {
        self.remove_eaten_food();
        // Snakes that have starved or left the board are no obstacle to the others.
        self.remove_the_dead();
        self.living().for_each(|seat| self.state.snakes[seat].death = self.collision(seat));
        self.remove_the_dead();
    }

    /// Plays a turn of Snail Mode. Each stack of hazards then loses one, and each tail that has moved on
    /// leaves a stack as high as its snake was long, unless a head has taken its place.
    pub fn play_with_trails(&mut self, moves: &Moves) {
        let leaving = self.living().filter(|&seat| self.snake(seat).stacked == 0);
        let trails =
            Vec::from_iter(leaving.map(|seat| (self.cells(seat)[0], self.snake(seat).length)));
        self.play(moves);
        self.hazards.resize(self.rules.area(), 0);
        self.hazards.iter_mut().for_each(|stack| *stack = stack.saturating_sub(1));
        for (cell, height) in trails {
            if self.living().all(|seat| self.snake(seat).head != cell) {
                let stack = &mut self.hazards[self.rules.index(cell)];
                *stack = stack.saturating_add(height);
            }
        }
    }

    /// Moves and feeds a snake, and judges all but its collisions with snakes. Unless it eats or
    /// dies, this returns the index of its head.
    #[inline]
    fn advance(&mut self, seat: Seat, direction: Direction) -> Option<usize> {
        let snake = &mut self.state.snakes[seat];
        snake.head = self.rules.step(snake.head, direction);
        snake.last_move = direction;
        snake.health -= 1;
        self.trails[seat].push(snake.head);
        match snake.stacked {
            0 => snake.tail += 1,
            _ => snake.stacked -= 1,
        }
        let index = self.rules.contains(snake.head).then(|| self.rules.index(snake.head));
        if index.is_some_and(|index| self.state.food.contains(index)) {
            snake.health = MAX_HEALTH;
            snake.grow();
            return None;
        }
        let hazards = index.and_then(|index| self.hazards.get(index)).copied().unwrap_or(0);
        if hazards > 0 {
            let damage = i32::from(hazards) * i32::from(self.rules.hazard_damage);
            snake.health = (i32::from(snake.health) - damage).clamp(0, MAX_HEALTH.into()) as u8;
        }
        let cause = match (snake.health, index) {
            (0, _) if hazards > 0 => Cause::Hazard,
            (0, _) => Cause::OutOfHealth,
            (_, None) => Cause::WallCollision,
            _ => return index,
        };
        snake.death = Some(Death::new(cause, None));
        None
    }

    /// Several snakes can eat one food, so it goes only once all have moved.
    #[inline]
    fn remove_eaten_food(&mut self) {
        for seat in self.living() {
            if let Ok(index) = self.checked_index(self.snake(seat).head) {
                self.state.food_count -= u16::from(self.state.food.contains(index));
                self.state.food.remove(index);
            }
        }
    }

    /// What a snake dies of, if its head has met a body or a head that it does not beat.
    fn collision(&self, seat: Seat) -> Option<Death> {
        let Snake { head, length, .. } = *self.snake(seat);
        let is_on_a_body = self.state.obstacles.contains(self.rules.index(head));
        let has_body_there = |&other: &Seat| {
            is_on_a_body && self.cells(other).iter().rev().skip(1).any(|&cell| cell == head)
        };
        let wins_there =
            |&other: &Seat| self.snake(other).head == head && self.snake(other).length >= length;
        let longest = |test: &dyn Fn(&Seat) -> bool| {
            let others = self.living().without(seat).filter(test);
            others.min_by_key(|&other| Reverse(self.snake(other).length))
        };
        let (cause, by) = if has_body_there(&seat) {
            (Cause::SnakeSelfCollision, seat)
        } else if let Some(other) = longest(&has_body_there) {
            (Cause::SnakeCollision, other)
        } else {
            (Cause::HeadCollision, longest(&wins_there)?)
        };
        Some(Death::new(cause, Some(by)))
    }

    #[inline]
    fn remove_the_dead(&mut self) {
        for seat in self.living() {
            let snake = &self.state.snakes[seat];
            if snake.death.is_some() {
                // The new head is not among the obstacles, and may lie on another snake.
                for &cell in &self.trails[seat][snake.tail.into()..snake.trail_length() - 1] {
                    self.state.obstacles.remove(self.rules.index(cell));
                }
                self.state.living = self.state.living.without(seat);
            }
        }
    }

    fn constrict(&mut self, movers: Seats) {
        (self.state.food, self.state.food_count) = (Bitboard::EMPTY, 0);
        for seat in movers {
            let snake = &mut self.state.snakes[seat];
            snake.health = MAX_HEALTH;
            if snake.stacked == 0 {
                snake.grow();
            }
        }
    }

    #[inline]
    pub(super) fn free_tail(&mut self, seat: Seat) {
        if let Some(cell) = self.vacated(seat, 1) {
            self.state.obstacles.remove(self.rules.index(cell));
        }
    }
}
