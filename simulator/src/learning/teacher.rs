//! A strategy that advises on a game which someone else plays.

use std::sync::Arc;

use snakelab_strategies::{
    Arguments,
    grid::{Capacity, Cell, Direction, Position},
};

use crate::{AnyPlayer, ListedCapacity, Listing};

/// Says which move a strategy would make. While its advice is followed, it plays the game that the
/// strategy plays in a run. After any other move it drops its plans, and starts from what it sees.
pub struct Teacher<C: ListedCapacity> {
    listing: Listing,
    arguments: Arguments,
    last: Option<Advice<C>>,
}

/// What a teacher has seen since it last dropped its plans. A player can be neither copied nor sent
/// to another thread, but one that is shown the same positions makes the same plans.
#[derive(Clone, Debug)]
pub struct History<C: Capacity> {
    /// The first position.
    pub start: Arc<Position<C>>,
    /// The foods that have landed since, in order, each with the game's moves by then.
    pub foods: Vec<(u32, Cell)>,
    /// The game's moves at the last position.
    pub moves: u32,
}

struct Advice<C: ListedCapacity> {
    player: AnyPlayer<C>,
    /// The start of the history that the player has seen.
    start: Arc<Position<C>>,
    position: Position<C>,
    direction: Direction,
}

impl<C: ListedCapacity> Teacher<C> {
    /// A teacher for boards that the strategy [can play](crate::Entrant::check).
    pub fn new(listing: &Listing, arguments: &Arguments) -> Self {
        Self { listing: *listing, arguments: *arguments, last: None }
    }

    /// The strategy's move. Asking again about the same position gives the same one. The caller keeps
    /// the history, so that another teacher of the same strategy can go on from it.
    pub fn advise_after(
        &mut self,
        history: &mut Option<History<C>>,
        position: &Position<C>,
    ) -> Direction {
        if let Some(history) = history
            && let Some(direction) = self.catch_up(history).go_on(history, position)
        {
            return direction;
        }
        let start = Arc::new(position.clone());
        let history = history.insert(History { start, foods: Vec::new(), moves: position.moves() });
        self.catch_up(history).direction
    }

    /// The advice on the last position of a history.
    fn catch_up(&mut self, History { start, foods, moves }: &History<C>) -> &mut Advice<C> {
        let is_behind =
            |last: &Advice<C>| Arc::ptr_eq(&last.start, start) && last.position.moves() <= *moves;
        if !self.last.as_ref().is_some_and(is_behind) {
            self.last = None;
        }
        let last = self.last.get_or_insert_with(|| {
            let mut player = self.listing.player(&self.arguments, start);
            let direction = player.choose(start);
            Advice { player, start: Arc::clone(start), position: (**start).clone(), direction }
        });
        while last.position.moves() < *moves && last.position.play(last.direction).is_ok() {
            let now = last.position.moves();
            let later = &foods[foods.partition_point(|food| food.0 < now)..];
            for &(_, cell) in later.iter().take_while(|food| food.0 == now) {
                last.position.add_food(cell);
            }
            last.direction = last.player.choose(&last.position);
        }
        last
    }
}

impl<C: ListedCapacity> Advice<C> {
    /// The advice on `now`, if that is the last position or follows from it by the advised move.
    fn go_on(&mut self, history: &mut History<C>, now: &Position<C>) -> Option<Direction> {
        let is_now = |it: &Position<C>| it.moves() == now.moves() && it == now;
        if is_now(&self.position) {
            return Some(self.direction);
        }
        self.position.play(self.direction).ok()?;
        let landed = now.food().iter().filter(|&cell| self.position.add_food(cell));
        history.foods.extend(landed.map(|cell| (now.moves(), cell)));
        history.moves = now.moves();
        self.direction = is_now(&self.position).then(|| self.player.choose(now))?;
        Some(self.direction)
    }
}
