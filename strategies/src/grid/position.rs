//! Everything that a player sees, and the one place that moves the snake.

use core::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{Bitboard, Capacity, Cell, Direction, Directions, Path, Rules, Size, Tail};

/// What a legal move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The head entered a cell without food.
    Moved,
    /// The head entered a cell with food.
    Ate,
}

/// Why a move is fatal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// It enters a wall or leaves the board.
    Wall,
    /// It enters the snake.
    Body,
}

/// A board with its snake and food.
///
/// Clone a position to play ahead. [`Self::from_drawing`] describes the notation used here.
///
/// ```
/// use snakelab_strategies::grid::*;
///
/// let mut position: Position<Small> = "
///     >@*#
///     ....
///     ...*
/// ".parse()?;
/// assert_eq!(position.play(Direction::Right), Ok(Step::Ate));
/// assert_eq!(position.play(Direction::Right), Err(Crash::Wall));
/// assert_eq!(position.play(Direction::Down), Ok(Step::Moved));
///
/// assert_eq!(position, "
///     .>v#
///     ..@.
///     ...*
/// ".parse()?);
/// assert_eq!(position.to_string(), ".oo#\n..@.\n...*\n");
/// # Ok::<(), ParsePositionError>(())
/// ```
pub struct Position<C: Capacity> {
    open: Bitboard<C>,
    vacant: Bitboard<C>,
    food: Bitboard<C>,
    body: Path<C>,
    moves: u32,
    limit: u32,
    /// The most moves in a row without food, or 0 for no such limit.
    hunger: u32,
    /// The value of `moves` at the last meal.
    last_meal: u32,
    /// The [`Tail`] rule, as the length from which the head may enter the tail's cell.
    tail_entry_length: u16,
    food_count: u16,
    size: Size,
    rules: Rules,
}

impl<C: Capacity> Position<C> {
    /// A placeholder with no board. The chip has no room for a second position, so it sets this one
    /// up in place: [`Self::clear`], then walls and food, then [`Self::start_at`].
    pub const BLANK: Self = Self {
        open: Bitboard::EMPTY,
        vacant: Bitboard::EMPTY,
        food: Bitboard::EMPTY,
        body: Path::EMPTY,
        moves: 0,
        limit: 0,
        hunger: 0,
        last_meal: 0,
        tail_entry_length: 0,
        food_count: 0,
        size: Size { width: 0, height: 0 },
        rules: Rules::Marathon,
    };

    /// A snake of length 1 at `head`, with no food and no move limit.
    ///
    /// `open` holds the cells that are not walls; they must lie within `size`.
    ///
    /// # Panics
    ///
    /// If the capacity does not hold `size`, or `head` is not open.
    pub fn new(rules: Rules, size: Size, open: Bitboard<C>, head: Cell) -> Self {
        assert!(C::holds(size), "the board is larger than the capacity");
        let mut position = Self { open, limit: u32::MAX, size, rules, ..Self::BLANK };
        position.set_tail_rule(rules.tail());
        assert!(position.start_at(head), "the head is not on an open cell");
        position
    }

    /// Resets the board to have no walls, food, move limit or option. [`Self::start_at`] must
    /// then place the snake.
    ///
    /// # Panics
    ///
    /// If the capacity does not hold `size`.
    pub fn clear(&mut self, rules: Rules, size: Size) {
        assert!(C::holds(size), "the board is larger than the capacity");
        self.open.fill(size);
        self.vacant.fill(size);
        self.food.clear();
        self.limit = u32::MAX;
        self.food_count = 0;
        self.size = size;
        self.rules = rules;
        self.hunger = 0;
        self.set_tail_rule(rules.tail());
    }

    /// The same position at another capacity.
    ///
    /// # Panics
    ///
    /// If that capacity does not hold the board.
    pub fn resized<D: Capacity>(&self) -> Position<D> {
        assert!(D::holds(self.size), "the board is larger than the capacity");
        let mut body = Path::at(self.tail());
        self.body.steps().for_each(|step| body.push_back(step));
        Position {
            open: self.open.resized(),
            vacant: self.vacant.resized(),
            food: self.food.resized(),
            body,
            moves: self.moves,
            limit: self.limit,
            hunger: self.hunger,
            last_meal: self.last_meal,
            tail_entry_length: self.tail_entry_length,
            food_count: self.food_count,
            size: self.size,
            rules: self.rules,
        }
    }

    /// Makes `cell` a wall if it is free, and says whether it was.
    pub fn add_wall(&mut self, cell: Cell) -> bool {
        let is_free = self.is_free(cell);
        if is_free {
            self.open.remove(cell);
            self.vacant.remove(cell);
        }
        is_free
    }

    /// Replaces the snake by one of length 1 that has made no move, if `head` is open and without
    /// food, and says whether it was.
    pub fn start_at(&mut self, head: Cell) -> bool {
        let has_room = self.open.contains(head) && !self.food.contains(head);
        if has_room {
            self.vacant.clone_from(&self.open);
            self.vacant.remove(head);
            self.body.restart(head);
            self.moves = 0;
            self.last_meal = 0;
        }
        has_room
    }

    /// Lengthens the snake by the cell from which `step` leads to its tail, if that is free, and
    /// says whether it was.
    pub fn extend_tail(&mut self, step: Direction) -> bool {
        let is_free = self.is_free(self.tail().step(step.opposite()));
        if is_free {
            self.body.push_front(step);
            self.vacant.remove(self.tail());
        }
        is_free
    }

    /// Says whether the head may enter the tail's cell. Where the tail does not move, it never may.
    pub fn set_tail_rule(&mut self, tail: Tail) {
        let tail = if self.rules.tail_moves() { tail } else { Tail::Fatal };
        self.tail_entry_length = tail.least_length();
    }

    /// Lets the snake starve after `hunger` moves in a row without food, of which it has made
    /// `fasted`. A `hunger` of 0 is no limit.
    pub fn limit_hunger(&mut self, hunger: u32, fasted: u32) {
        self.hunger = hunger;
        self.last_meal = self.moves.wrapping_sub(fasted);
    }

    /// Sets the moves made so far, for a position from the middle of a game. [`Self::limit_hunger`]
    /// counts from them, so it comes afterwards.
    pub fn set_moves(&mut self, moves: u32) {
        self.moves = moves;
    }

    /// Sets the move limit, which counts from the start of the game.
    pub fn limit_moves(&mut self, moves: u32) {
        self.limit = moves;
    }

    /// Puts food on `cell` if it is free, and says whether it was.
    #[inline]
    pub fn add_food(&mut self, cell: Cell) -> bool {
        let is_free = self.is_free(cell);
        if is_free {
            self.food.insert(cell);
            self.food_count += 1;
        }
        is_free
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.vacant.contains(cell) && !self.food.contains(cell)
    }

    /// Moves the snake. A fatal move changes nothing. No food is added.
    #[inline(always)]
    pub fn play(&mut self, direction: Direction) -> Result<Step, Crash> {
        // The move is made first and undone if it is fatal, which lets a loop of moves keep the
        // counter and the body's ends in registers.
        self.moves = self.moves.wrapping_add(1);
        self.body.push_back(direction);
        let cell = self.head();
        let tail = self.tail();
        if !self.vacant.contains(cell) {
            return self.resolve_collision();
        }
        self.vacant.remove(cell);
        if self.food.contains(cell) {
            self.food.remove(cell);
            self.food_count -= 1;
            self.last_meal = self.moves;
            return Ok(Step::Ate);
        }
        if self.rules.tail_moves() {
            self.body.shorten();
            self.vacant.insert(tail);
        }
        Ok(Step::Moved)
    }

    /// A move into a cell that is not vacant is fatal, unless the tail is just leaving it.
    #[inline(always)]
    fn resolve_collision(&mut self) -> Result<Step, Crash> {
        let cell = self.head();
        let length_before = self.body.len();
        if cell == self.tail() && length_before >= self.tail_entry_length {
            self.body.shorten();
            return Ok(Step::Moved);
        }
        self.moves = self.moves.wrapping_sub(1);
        self.body.pop_back();
        Err(if self.open.contains(cell) { Crash::Body } else { Crash::Wall })
    }

    /// Plays the steps of `path` up to the first fatal one.
    pub fn follow(&mut self, path: &Path<C>) -> Result<(), Crash> {
        for step in path.steps() {
            self.play(step)?;
        }
        Ok(())
    }

    /// Whether the head may move into `cell` now, were it beside it.
    #[inline]
    pub fn can_enter(&self, cell: Cell) -> bool {
        self.vacant.contains(cell) || self.enterable_tail() == Some(cell)
    }

    /// The tail's cell, where the rules let the head enter it.
    #[inline]
    pub fn enterable_tail(&self) -> Option<Cell> {
        (self.length() >= self.tail_entry_length).then_some(self.tail())
    }

    /// The cells for which [`Self::can_enter`] holds.
    #[inline]
    pub fn enterable(&self) -> Bitboard<C> {
        let mut cells = self.vacant.clone();
        if let Some(tail) = self.enterable_tail() {
            cells.insert(tail);
        }
        cells
    }

    /// The moves that are not fatal.
    #[inline]
    pub fn legal_moves(&self) -> Directions {
        Directions::matching(|way| self.can_enter(self.head().step(way)))
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rule for the tail's cell that is in force.
    pub fn tail_rule(&self) -> Tail {
        if self.tail_entry_length == Tail::Enter.least_length() { Tail::Enter } else { Tail::Fatal }
    }

    /// The sides of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells that are not walls.
    #[inline]
    pub fn open(&self) -> &Bitboard<C> {
        &self.open
    }

    /// The open cells that the snake does not cover, with or without food.
    #[inline]
    pub fn vacant(&self) -> &Bitboard<C> {
        &self.vacant
    }

    /// The cells with food.
    #[inline]
    pub fn food(&self) -> &Bitboard<C> {
        &self.food
    }

    /// The number of cells with food.
    #[inline]
    pub fn food_count(&self) -> u16 {
        self.food_count
    }

    /// The snake, from its tail to its head.
    #[inline]
    pub fn body(&self) -> &Path<C> {
        &self.body
    }

    /// The snake's first cell.
    #[inline]
    pub fn head(&self) -> Cell {
        self.body.end()
    }

    /// The snake's last cell.
    #[inline]
    pub fn tail(&self) -> Cell {
        self.body.start()
    }

    /// The number of cells that the snake covers.
    #[inline]
    pub fn length(&self) -> u16 {
        self.body.len() + 1
    }

    /// The legal moves made so far.
    #[inline]
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// The moves until the limit. A game without a limit starts with `u32::MAX`.
    #[inline]
    pub fn moves_left(&self) -> u32 {
        self.limit.saturating_sub(self.moves)
    }

    /// The moves in a row without food after which the snake starves, if it can.
    #[inline]
    pub fn hunger(&self) -> Option<u32> {
        Some(self.hunger).filter(|&moves| moves > 0)
    }

    /// The moves since the last meal.
    #[inline]
    pub fn fasted(&self) -> u32 {
        self.moves.wrapping_sub(self.last_meal)
    }

    /// The moves within which the snake must eat, or `u32::MAX` if it cannot starve.
    #[inline]
    pub fn moves_to_starve(&self) -> u32 {
        self.hunger().map_or(u32::MAX, |hunger| hunger.saturating_sub(self.fasted()))
    }

    /// The character that shows a cell: `#` wall, `@` head, `o` body, `*` food, `.` free.
    pub fn mark(&self, cell: Cell) -> char {
        match cell {
            _ if cell == self.head() => '@',
            _ if self.food.contains(cell) => '*',
            _ if self.vacant.contains(cell) => '.',
            _ if self.open.contains(cell) => 'o',
            _ => '#',
        }
    }

    /// What equality and hashing look at. The other fields follow from these, or are history.
    fn identity(&self) -> impl Eq + Hash {
        let moves_left = (self.limit != u32::MAX).then(|| self.moves_left());
        let options = (self.tail_entry_length, self.hunger, self.moves_to_starve());
        (self.rules, options, self.size, moves_left, &self.body, [&self.food, &self.open])
    }
}

impl<C: Capacity> Clone for Position<C> {
    fn clone(&self) -> Self {
        let open = self.open.clone();
        let vacant = self.vacant.clone();
        let food = self.food.clone();
        Self { open, vacant, food, body: self.body.clone(), ..*self }
    }

    /// Look-ahead copies a position for every path that it tries, so this copies in place.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let Self {
            open,
            vacant,
            food,
            body,
            moves,
            limit,
            hunger,
            last_meal,
            tail_entry_length,
            food_count,
            size,
            rules,
        } = source;
        let height = self.size.height.max(size.height);
        self.open.copy_top(open, height);
        self.vacant.copy_top(vacant, height);
        self.food.copy_top(food, height);
        self.body.clone_from(body);
        self.moves = *moves;
        self.limit = *limit;
        self.hunger = *hunger;
        self.last_meal = *last_meal;
        self.tail_entry_length = *tail_entry_length;
        self.food_count = *food_count;
        self.size = *size;
        self.rules = *rules;
    }
}

/// Two positions are equal if every sequence of moves goes alike in both: they have the same rules,
/// options, board, food and snake, and the same moves left until any limit or starvation. The moves
/// already made do not count, so a position that was played can equal one that was drawn.
impl<C: Capacity> PartialEq for Position<C> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<C: Capacity> Eq for Position<C> {}

impl<C: Capacity> Hash for Position<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl<C: Capacity> fmt::Debug for Position<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, body {:?}\n{self}", self.rules, self.body)
    }
}
