//! The game loop.

mod error;
mod position_file;

use std::borrow::Cow;

use snakelab_strategies::{
    Arguments, Player, Strategy,
    grid::{Capacity, Cell, Crash, Direction, Large, Position, Step},
};

use crate::{Board, Detail, End, Record, Replay, generate::FoodSupply};
pub use error::PlayError;

/// A game in progress: a position, with the food that is still to come and the rules that end it.
///
/// A clone is a game of its own, which gets the same food as long as it makes the same moves.
///
/// ```
/// use snakelab_simulator::{Arena, BoardFile, Detail, End, Game, Settings, strategies::grid::*};
///
/// let file = BoardFile::from_text("example", "@*\n#.")?;
/// let board = Arena::from_file(file, Settings::default())?.board(0);
/// let mut game = Game::<Small>::owned(board, Detail::Outcome);
/// game.play(Direction::Right);
///
/// let mut reckless = game.clone();
/// reckless.play(Direction::Right);
/// game.play(Direction::Down);
/// assert_eq!(reckless.record().map(|record| (record.end, record.score)), Some((End::Wall, 1)));
/// assert_eq!(game.record().map(|record| (record.end, record.score)), Some((End::Full, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game<'a, C: Capacity> {
    board: Cow<'a, Board>,
    position: Position<C>,
    food: FoodSupply,
    open: u16,
    eaten: u16,
    end: Option<End>,
    replay: Option<Replay>,
}

impl<C: Capacity> Game<'static, C> {
    /// Like [`Game::new`], for a game that owns its board and so can be kept anywhere.
    pub fn owned(board: Board, detail: Detail) -> Self {
        Self::start(Cow::Owned(board), detail)
    }
}

impl<'a, C: Capacity> Game<'a, C> {
    /// Sets up the board and its first foods.
    ///
    /// # Panics
    ///
    /// If the capacity does not hold the board.
    pub fn new(board: &'a Board, detail: Detail) -> Self {
        Self::start(Cow::Borrowed(board), detail)
    }

    fn start(board: Cow<'a, Board>, detail: Detail) -> Self {
        let layout = &board.layout;
        let mut position =
            Position::new(board.rules, layout.size, layout.open.resized(), layout.head);
        for &step in layout.body.iter().rev() {
            position.extend_tail(step);
        }
        position.limit_moves(board.limit.unwrap_or(u32::MAX));
        board.options.apply_to(&mut position);
        for &cell in &layout.food {
            position.add_food(cell);
        }
        let mut food = FoodSupply::new(&board, &position);
        while position.food_count() < board.food_count && food.add_to(&mut position).is_some() {}
        let replay = (detail == Detail::Replay)
            .then(|| Replay { board: rows(&position), ..Replay::default() });
        let open = position.open().len();
        let mut game = Self { board, position, food, open, eaten: 0, end: None, replay };
        game.end = game.end_without_crash();
        game
    }

    /// Takes a game from its start to a later state of the same game.
    pub(crate) fn skip_to(&mut self, position: Position<C>, eaten: u16, end: Option<End>) {
        // Each food that has landed since the start is eaten or still there.
        let landed = (eaten + position.food_count()) - self.position.food_count();
        self.food.drawn = self.food.drawn.wrapping_add(landed.into());
        (self.position, self.eaten, self.end, self.replay) = (position, eaten, end, None);
    }

    /// What a player sees.
    #[inline]
    pub fn position(&self) -> &Position<C> {
        &self.position
    }

    /// The board on which the game began.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The foods eaten so far.
    pub fn eaten(&self) -> u16 {
        self.eaten
    }

    /// The score, were the game to end here.
    #[inline]
    pub fn score(&self) -> u32 {
        let Board { rules, options, limit, .. } = *self.board;
        let is_full = self.end == Some(End::Full);
        let limit = limit.unwrap_or(u32::MAX);
        options.scoring(rules).score(self.eaten, self.position.moves(), is_full, limit)
    }

    /// The game's record, once it has ended.
    pub fn record(&self) -> Option<Record> {
        let outcome = self.outcome(self.end?);
        Some(Record { replay: self.replay.clone(), ..outcome })
    }

    /// The outcome so far: that of the game's ending, or else as if it stopped here at its limit.
    pub fn so_far(&self) -> Record {
        self.outcome(self.end.unwrap_or(End::Limit))
    }

    /// Ends the game by a failure of its player, which `complaint` describes. The score so far stands.
    ///
    /// # Panics
    ///
    /// If `end` is not a [failure](End::is_failure).
    pub fn forfeit(self, end: End, complaint: &str) -> Record {
        assert!(end.is_failure(), "a game is forfeited by a failure, not by {end:?}");
        match self.end {
            Some(end_without_crash) => self.into_record(end_without_crash),
            None => Record { complaint: Some(complaint.into()), ..self.into_record(end) },
        }
    }

    /// How the game ended, once it has.
    #[inline]
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Makes a move, unless the game is over, and says where new food has landed.
    pub fn play(&mut self, direction: Direction) -> Option<Cell> {
        if self.end.is_some() {
            return None;
        }
        let result = self.position.play(direction);
        self.after_move(direction, result)
    }

    /// Lets a strategy play to the end.
    pub(crate) fn try_finish_with<S: Strategy>(
        mut self,
        arguments: &Arguments,
    ) -> Result<Record, PlayError> {
        let mut player = S::Player::<C>::IDLE;
        player.prepare(arguments, &self.position);
        loop {
            if let Some(end) = self.end {
                return Ok(self.into_record(end));
            }
            self.reserve_move()?;
            let stride = self.stride();
            let (position, player) = (&mut self.position, &mut player);
            let (direction, result) = match &mut self.replay {
                Some(replay) => play_stride(position, player, stride, |it| replay.path.push(it)),
                None => play_stride(position, player, stride, |_| ()),
            };
            self.after_move(direction, result);
        }
    }

    /// Refuses a further move of a game whose replay is full.
    #[inline]
    pub fn reserve_move(&self) -> Result<(), PlayError> {
        let is_full = self.replay.as_ref().is_some_and(|it| it.path.len() == Replay::MAX_MOVES);
        if is_full && self.end.is_none() { Err(PlayError::TooLong) } else { Ok(()) }
    }

    /// How many moves the hot loop may make without a check for the end, if none eats or crashes.
    fn stride(&self) -> u32 {
        let moves = self.position.moves_left().min(self.position.moves_to_starve());
        let recorded = self.replay.as_ref().map(|it| (Replay::MAX_MOVES - it.path.len()) as u32);
        let moves = moves.min(recorded.unwrap_or(u32::MAX));
        match self.board.rules.tail_moves() {
            true => moves,
            false => moves.min((self.open - self.position.length()).into()),
        }
    }

    /// Records a move, replaces eaten food and checks for the end. Says where new food has landed.
    fn after_move(&mut self, direction: Direction, result: Result<Step, Crash>) -> Option<Cell> {
        match (&mut self.replay, result) {
            (Some(replay), Ok(_)) => replay.path.push(direction),
            (Some(replay), Err(_)) => replay.fatal = Some(direction),
            (None, _) => {}
        }
        let food = if result == Ok(Step::Ate) { self.replace_food() } else { None };
        self.end = result.err().map(End::from).or_else(|| self.end_without_crash());
        food
    }

    /// Food is added only after a meal, since any other move frees as many cells as it takes.
    fn replace_food(&mut self) -> Option<Cell> {
        self.eaten += 1;
        let cell = self.board.refill.then(|| self.food.add_to(&mut self.position))??;
        if let Some(replay) = &mut self.replay {
            replay.foods.push(cell);
        }
        Some(cell)
    }

    fn end_without_crash(&self) -> Option<End> {
        let position = &self.position;
        if position.length() == self.open {
            Some(End::Full)
        } else if position.food_count() == 0 && position.rules().has_food() {
            Some(End::Eaten)
        } else if position.moves_left() == 0 {
            Some(End::Limit)
        } else {
            (position.moves_to_starve() == 0).then_some(End::Starved)
        }
    }

    /// The record of a game that has ended in this way.
    pub fn into_record(self, end: End) -> Record {
        let outcome = self.outcome(end);
        Record { replay: self.replay, ..outcome }
    }

    fn outcome(&self, end: End) -> Record {
        let board = self.board();
        Record {
            rules: board.rules,
            options: board.options,
            seed: board.seed,
            name: board.name.clone(),
            size: board.layout.size,
            open: self.open,
            limit: board.limit,
            refill: board.rules.has_food().then_some(board.refill),
            food: board.food_count,
            level: board.level,
            score: self.score(),
            eaten: self.eaten,
            moves: self.position.moves(),
            end,
            complaint: None,
            replay: None,
        }
    }
}

impl Record {
    /// Whether this can be a game on `board`. A replay, if there is one, is played through, and
    /// must give this very record.
    pub fn is_game_on(&self, board: &Board) -> bool {
        let mut game = Game::<Large>::new(board, Detail::Replay);
        let Some(replay) = &self.replay else {
            let facts = |it: &Self| {
                (
                    it.rules, it.options, it.seed, it.size, it.open, it.limit, it.refill, it.food,
                    it.level,
                )
            };
            return facts(self) == facts(&game.outcome(self.end));
        };
        for &step in replay.path.iter().chain(&replay.fatal) {
            game.play(step);
        }
        if let Some(played) = &mut game.replay {
            played.notes.clone_from(&replay.notes);
        }
        let are_notes_in_order = replay.notes.is_sorted_by_key(|note| note.moves)
            && replay.notes.last().is_none_or(|note| note.moves <= self.moves);
        let end = game.end.or(Some(self.end).filter(|end| end.is_failure()));
        end.filter(|_| are_notes_in_order).is_some_and(|end| {
            *self == Self { complaint: self.complaint.clone(), ..game.into_record(end) }
        })
    }
}

fn rows<C: Capacity>(position: &Position<C>) -> Vec<String> {
    format!("{position:#}").lines().map(str::to_owned).collect()
}

/// The hot loop: makes up to `moves` moves, stops at one that eats or crashes, and returns the last.
/// It hands the others to `record`.
/// As a function of its own, with nothing else in reach, it can keep the position in registers.
#[inline(never)]
fn play_stride<C: Capacity>(
    position: &mut Position<C>,
    player: &mut impl Player<C>,
    mut moves: u32,
    mut record: impl FnMut(Direction),
) -> (Direction, Result<Step, Crash>) {
    loop {
        let direction = player.choose(position);
        let result = position.play(direction);
        moves -= 1;
        if result != Ok(Step::Moved) || moves == 0 {
            return (direction, result);
        }
        record(direction);
    }
}
