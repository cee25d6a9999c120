//! The four moves, and sets of them.

/// A move. Between equally good moves, the earlier variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards greater x.
    Right,
    /// Towards greater y.
    Down,
    /// Towards smaller x.
    Left,
    /// Towards smaller y.
    Up,
}

impl Direction {
    /// All four, in tie-breaking order.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// The direction that the two lowest bits number.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Right,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Up,
        }
    }

    /// The move that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as u8 ^ 2)
    }

    /// A quarter turn to the right.
    #[inline]
    pub const fn clockwise(self) -> Self {
        Self::from_bits(self as u8 + 1)
    }

    /// A quarter turn to the left.
    #[inline]
    pub const fn anticlockwise(self) -> Self {
        Self::from_bits(self as u8 + 3)
    }

    /// One of `r d l u`.
    pub const fn letter(self) -> char {
        b"rdlu"[self as usize] as char
    }

    /// The direction that one of `r d l u` names.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }
}

/// A set of directions. It iterates in tie-breaking order: right, down, left, up.
///
/// ```
/// use snakelab_strategies::grid::*;
///
/// let position: Position<Small> = "
///     ..#.
///     >>@.
///     ..*.
/// ".parse()?;
/// let legal = position.legal_moves();
/// assert!(legal.iter().eq([Direction::Right, Direction::Down]));
///
/// let eating = legal.filter(|step| position.food().contains(position.head().step(step)));
/// assert_eq!(eating.first(), Some(Direction::Down));
/// # Ok::<(), ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    /// The set in which bit `n` stands for [`Direction::from_bits`] of `n`.
    #[inline]
    pub(crate) const fn from_mask(mask: u8) -> Self {
        Self(mask & 0b1111)
    }

    /// The set that holds only `direction`.
    #[inline]
    pub const fn of(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// The directions in which the centre of a 3×3 window of a bitboard has a member beside it.
    #[inline]
    pub(crate) const fn in_window([above, level, below]: [u8; 3]) -> Self {
        Self(level >> 2 | below & 2 | (level & 1) << 2 | (above & 2) << 2)
    }

    /// Each member turned a quarter to the left.
    #[inline]
    pub const fn anticlockwise(self) -> Self {
        Self(self.0 >> 1 | (self.0 & 1) << 3)
    }

    /// The directions that pass a test.
    #[inline]
    pub fn matching(mut test: impl FnMut(Direction) -> bool) -> Self {
        Self(
            Direction::ALL.into_iter().fold(0, |mask, way| mask | u8::from(test(way)) << way as u8),
        )
    }

    /// The members that pass a test.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(Direction) -> bool) -> Self {
        Self::matching(|way| self.contains(way) && test(way))
    }

    /// Whether `direction` is a member.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    /// The members of either set.
    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The members that are also in `other`.
    #[inline]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The difference: the members that are not in `other`.
    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The number of members.
    #[inline]
    pub const fn len(self) -> u8 {
        // Neither the chip nor baseline x86-64 has a popcount instruction, so this uses a table.
        const COUNTS: &[u8; 16] = &[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        COUNTS[self.0 as usize % 16]
    }

    /// Whether there is more than one member.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether there is no member.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The first member in tie-breaking order.
    #[inline]
    pub fn first(self) -> Option<Direction> {
        (self.0 != 0).then(|| Direction::from_bits(self.0.trailing_zeros() as u8))
    }

    /// The first member, or `Right` if there is none: a snake with no legal move must still name a
    /// direction.
    #[inline]
    pub fn first_or_right(self) -> Direction {
        self.first().unwrap_or(Direction::Right)
    }

    /// The members.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let mut rest = self;
        core::iter::from_fn(move || rest.first().inspect(|_| rest.0 &= rest.0 - 1))
    }
}
