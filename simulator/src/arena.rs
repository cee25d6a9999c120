//! The boards of a run: settings, checked once, that give a board for every seed.

use std::ops::RangeInclusive;

use snakelab_strategies::grid::{Rules, Size};

use crate::{
    Board, BoardFile, Food, Level, Seed, Settings, Span,
    board_file::Grid,
    draw::{Luck, Purpose, rocky_layout, walled_layout},
};

const MARATHON_FOOD: Food = Food::Percent(Span::new(1, 4));
/// The least food under [`MARATHON_FOOD`]. An amount that was given has no minimum.
const MARATHON_MIN_FOOD: u32 = 3;
const MARATHON_MOVES_PER_CELL: u32 = 4;

/// A source of boards.
#[derive(Clone, Debug)]
pub struct Arena {
    settings: Settings,
    /// The rule sets that occur.
    rules: Vec<Rules>,
    file: Option<BoardFile>,
}

/// Settings that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ArenaError {
    #[error("{flag} must be from {} to {}, not {given}", allowed.start(), allowed.end())]
    OutOfRange { flag: &'static str, given: Span, allowed: RangeInclusive<u32> },
    #[error("{flag} has no use {reason}")]
    NoUse { flag: &'static str, reason: String },
    #[error(
        "level {level} has {rocks} rocks, which leave no room to play on {size}; lower --level or raise --width and --height"
    )]
    NoRoom { level: u8, rocks: u16, size: Size },
    #[error("{place}: trail has no food, but this board has a `*`")]
    FoodOnTrail { place: String },
    #[error(
        "{file} mixes classic, where a lower score is better, with other rules; play them in separate runs"
    )]
    MixedGoals { file: String },
}

impl Arena {
    /// Boards drawn from each seed.
    pub fn seeded(settings: Settings) -> Result<Self, ArenaError> {
        let arena = Self { rules: vec![settings.rules.unwrap_or_default()], settings, file: None };
        arena.check_flags()?;
        if arena.rules == [Rules::Trail] {
            let (size, level) =
                (size(arena.width().min(), arena.height().min()), level(arena.level().max()));
            if level.rocks() + 2 > size.area() {
                return Err(ArenaError::NoRoom {
                    level: level.number(),
                    rocks: level.rocks(),
                    size,
                });
            }
        }
        Ok(arena)
    }

    /// The boards of a file: seed i plays board i modulo their number.
    pub fn from_file(file: BoardFile, settings: Settings) -> Result<Self, ArenaError> {
        let mut arena = Self { settings, rules: Vec::new(), file: None };
        for grid in file.grids() {
            let rules = arena.rules_of(grid);
            if rules == Rules::Trail && !grid.layout.food.is_empty() {
                return Err(ArenaError::FoodOnTrail { place: file.place(grid) });
            }
            if !arena.rules.contains(&rules) {
                arena.rules.push(rules);
            }
        }
        if arena.rules.len() > 1 && arena.rules.contains(&Rules::Classic) {
            return Err(ArenaError::MixedGoals { file: file.name().to_owned() });
        }
        arena.check_flags_against(&file)?;
        arena.check_flags()?;
        Ok(Self { file: Some(file), ..arena })
    }

    /// The rule sets of its boards: one, unless a file has several.
    pub fn rules(&self) -> &[Rules] {
        &self.rules
    }

    /// The settings that were given.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its board file, if it has one.
    pub fn file(&self) -> Option<&BoardFile> {
        self.file.as_ref()
    }

    /// Whether both have the same rules, settings and boards. Naming the default rules changes nothing.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let settings = |arena: &Self| Settings {
            rules: Some(arena.settings.rules.unwrap_or_default()),
            ..arena.settings
        };
        settings(self) == settings(other)
            && match (&self.file, &other.file) {
                (Some(ours), Some(theirs)) => ours.has_boards_of(theirs),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            }
    }

    /// The number of boards in its file, if it has one.
    pub fn file_len(&self) -> Option<usize> {
        self.file.as_ref().map(|file| file.grids().len())
    }

    /// The greatest width and the greatest height of its boards.
    pub fn largest_size(&self) -> Size {
        let Some(file) = &self.file else { return size(self.width().max(), self.height().max()) };
        let sizes = file.grids().iter().map(|grid| grid.layout.size);
        sizes.fold(size(0, 0), |most, Size { width, height }| Size {
            width: most.width.max(width),
            height: most.height.max(height),
        })
    }

    /// The index of the file's board that `seed` plays, if the seed changes nothing about the game.
    pub fn fixed_board(&self, seed: Seed) -> Option<usize> {
        let (index, grid) = self.grid(seed)?;
        let no_food =
            matches!(self.settings.food, Some(Food::Count(n) | Food::Percent(n)) if n.max() == 0);
        let draws_food =
            if grid.layout.food.is_empty() { !no_food } else { !self.settings.no_refill };
        let draws_limit = self.settings.limit.is_some_and(Span::varies);
        (self.rules_of(grid) == Rules::Trail || !(draws_food || draws_limit)).then_some(index)
    }

    /// The board that a seed gives.
    pub fn board(&self, seed: Seed) -> Board {
        // Every number is drawn, needed or not, so that fixing one setting leaves the others alone.
        let mut luck = Luck::new(seed, Purpose::Settings, 0);
        let grid = self.grid(seed).map(|(_, grid)| grid);
        let rules = grid.map_or(self.rules[0], |grid| self.rules_of(grid));
        let food = self.food(rules);
        let (Food::Count(amount) | Food::Percent(amount)) = food;
        let limit = self.settings.limit.unwrap_or(Span::only(0));
        let [width, height, walls, drawn_level, amount, limit] =
            [self.width(), self.height(), self.walls(), self.level(), amount, limit]
                .map(|span| luck.within(span));

        let mut luck = Luck::new(seed, Purpose::Layout, 0);
        let (layout, level) = match (grid, rules) {
            (Some(grid), _) => (grid.layout.clone(), grid.level),
            (None, Rules::Trail) => {
                let level = level(drawn_level);
                (rocky_layout(size(width, height), level.rocks(), &mut luck).into(), Some(level))
            }
            (None, _) => (walled_layout(size(width, height), walls, &mut luck).into(), None),
        };

        let open = u32::from(layout.open.len());
        let food_count = match food {
            _ if !layout.food.is_empty() => layout.food.len() as u32,
            Food::Count(_) => amount,
            Food::Percent(_) if self.settings.food.is_some() => open * amount / 100,
            Food::Percent(_) => (open * amount / 100).max(MARATHON_MIN_FOOD),
        };
        let limit = match rules {
            Rules::Trail => None,
            _ if self.settings.limit.is_some() => Some(limit),
            Rules::Marathon => Some(MARATHON_MOVES_PER_CELL * open),
            Rules::Classic => Some(open * open),
        };
        let (refill, name) = (!self.settings.no_refill, grid.and_then(|grid| grid.name.clone()));
        Board {
            rules,
            seed,
            layout,
            food_count: food_count.min(open) as u16,
            refill,
            limit,
            level,
            name,
        }
    }

    /// Why some board may have walls, or fewer even sides than this.
    pub(crate) fn obstacle_to_a_cycle(&self, even_sides: u8) -> Option<String> {
        if let Some(file) = &self.file {
            return file.grids().iter().find_map(|grid| {
                let (size, place) = (grid.layout.size, || file.place(grid));
                if grid.layout.open.len() < size.area() {
                    return Some(format!("the board at {} has walls", place()));
                }
                (size.width % 2 + size.height % 2 + even_sides > 2)
                    .then(|| format!("the board at {} is {size}", place()))
            });
        }
        let [odd_width, odd_height] =
            [self.width(), self.height()].map(|side| side.varies() || side.min() % 2 == 1);
        let obstacle = if self.walls().max() > 0 {
            "these can have walls; try --rules classic, or --walls 0 with an even --width"
        } else if self.rules == [Rules::Trail] && self.level().max() > 1 {
            "these can have rocks; try --level 1"
        } else if even_sides == 2 && (odd_width || odd_height) {
            "a side can be odd; give one even --width and one even --height"
        } else if odd_width && odd_height {
            "both sides can be odd; give an even --width or --height"
        } else {
            return None;
        };
        Some(obstacle.to_owned())
    }

    fn grid(&self, seed: Seed) -> Option<(usize, &Grid)> {
        let grids = self.file.as_ref()?.grids();
        let index = (seed % grids.len() as u64) as usize;
        Some((index, &grids[index]))
    }

    fn rules_of(&self, grid: &Grid) -> Rules {
        grid.rules.or(self.settings.rules).unwrap_or_default()
    }

    fn default_side(&self) -> Span {
        match self.rules[0] {
            Rules::Marathon => Span::new(10, 40),
            Rules::Classic => Span::only(30),
            Rules::Trail => Span::only(16),
        }
    }

    fn width(&self) -> Span {
        self.settings.width.unwrap_or(self.default_side())
    }

    fn height(&self) -> Span {
        self.settings.height.unwrap_or(self.default_side())
    }

    fn walls(&self) -> Span {
        let default =
            if self.rules[0] == Rules::Marathon { Span::new(0, 20) } else { Span::only(0) };
        self.settings.walls.unwrap_or(default)
    }

    fn level(&self) -> Span {
        self.settings.level.unwrap_or(Span::new(1, Level::MAX.into()))
    }

    fn food(&self, rules: Rules) -> Food {
        match rules {
            Rules::Marathon => self.settings.food.unwrap_or(MARATHON_FOOD),
            Rules::Classic => self.settings.food.unwrap_or(Food::Count(Span::only(1))),
            Rules::Trail => Food::Count(Span::only(0)),
        }
    }

    /// Refuses values out of range, and flags that none of the rules has a use for.
    fn check_flags(&self) -> Result<(), ArenaError> {
        use Rules::{Classic, Marathon, Trail};
        let Settings { width, height, walls, food, limit, level, no_refill, .. } = self.settings;
        let sides = Size::MIN_SIDE.into()..=Size::MAX_SIDE.into();
        let (count, percent) = match food {
            Some(Food::Count(count)) => (Some(count), None),
            Some(Food::Percent(percent)) => (None, Some(percent)),
            None => (None, None),
        };
        let flags: [(_, _, _, &[Rules]); _] = [
            ("--width", width, sides.clone(), &Rules::ALL),
            ("--height", height, sides, &Rules::ALL),
            ("--walls", walls, 0..=90, &[Marathon]),
            ("--food", count, 0..=u32::MAX, &[Marathon, Classic]),
            ("--food in %", percent, 0..=100, &[Marathon, Classic]),
            ("--limit", limit, 1..=u32::MAX, &[Marathon, Classic]),
            ("--level", level, 1..=Level::MAX.into(), &[Trail]),
            ("--no-refill", no_refill.then_some(Span::only(1)), 1..=1, &[Marathon]),
        ];
        for (flag, given, allowed, users) in flags {
            let Some(given) = given else { continue };
            if !self.rules.iter().any(|rules| users.contains(rules)) {
                let users: Vec<_> = users.iter().map(|rules| rules.name()).collect();
                let reason =
                    format!("in {}; it is for --rules {}", self.rules[0], users.join(" or "));
                return Err(ArenaError::NoUse { flag, reason });
            }
            if !given.is_within(&allowed) {
                return Err(ArenaError::OutOfRange { flag, given, allowed });
            }
        }
        Ok(())
    }

    /// Refuses flags that the file overrules on every board.
    fn check_flags_against(&self, file: &BoardFile) -> Result<(), ArenaError> {
        let Settings { rules, width, height, walls, food, level, .. } = self.settings;
        let as_drawn = "with --boards: a board is played as drawn";
        let has_food = file.grids().iter().all(|grid| !grid.layout.food.is_empty());
        let overruled = [
            ("--width", width.is_some(), as_drawn),
            ("--height", height.is_some(), as_drawn),
            ("--walls", walls.is_some(), as_drawn),
            ("--level", level.is_some(), "with --boards: write `level = N` above a board"),
            ("--food", food.is_some() && has_food, "here: every board has its own `*`"),
            (
                "--rules",
                rules.is_some_and(|rules| !self.rules.contains(&rules)),
                "here: every board names other rules",
            ),
        ];
        match overruled.into_iter().find(|&(_, is_overruled, _)| is_overruled) {
            Some((flag, _, reason)) => Err(ArenaError::NoUse { flag, reason: reason.to_owned() }),
            None => Ok(()),
        }
    }
}

/// The size with sides that `check_flags` has allowed.
fn size(width: u32, height: u32) -> Size {
    Size { width: width as u8, height: height as u8 }
}

/// The level with a number that `check_flags` has allowed.
fn level(number: u32) -> Level {
    Level::new(number as u8).expect("the level was checked")
}
