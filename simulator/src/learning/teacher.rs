//! A strategy that advises on a game which someone else plays.

use snakelab_strategies::{
    Arguments,
    grid::{Direction, Position},
};

use crate::{AnyPlayer, ListedCapacity, Listing};

/// Says which move a strategy would make. While its advice is followed, it plays the game that the
/// strategy plays in a run. After any other move it drops its plans, and starts from what it sees.
#[doc(alias = "Expert", alias = "Oracle")]
#[derive(Debug)]
pub struct Teacher<C: ListedCapacity> {
    listing: Listing,
    arguments: Arguments,
    last: Option<Advice<C>>,
}

#[derive(Debug)]
struct Advice<C: ListedCapacity> {
    player: AnyPlayer<C>,
    position: Position<C>,
    direction: Direction,
}

impl<C: ListedCapacity> Teacher<C> {
    /// A teacher for boards that the strategy [can play](crate::Entrant::check).
    pub fn new(listing: &Listing, arguments: &Arguments) -> Self {
        Self { listing: *listing, arguments: *arguments, last: None }
    }

    /// The strategy's move. Asking again about the same position gives the same one.
    pub fn advise(&mut self, position: &Position<C>) -> Direction {
        if let Some(last) = &mut self.last {
            if last.position.moves() == position.moves() && last.position == *position {
                return last.direction;
            }
            if last.was_followed(position) {
                last.direction = last.player.choose(position);
                return last.direction;
            }
        }
        let mut player = self.listing.player(&self.arguments, position);
        let direction = player.choose(position);
        self.last = Some(Advice { player, position: position.clone(), direction });
        direction
    }
}

impl<C: ListedCapacity> Advice<C> {
    /// Makes the advised move, adds the food that has landed since, and says whether that gives `now`.
    fn was_followed(&mut self, now: &Position<C>) -> bool {
        let is_legal = self.position.play(self.direction).is_ok();
        now.food().iter().for_each(|cell| _ = self.position.add_food(cell));
        is_legal && self.position.moves() == now.moves() && self.position == *now
    }
}
