//! Why settings cannot be played, at all or by some strategy.

use std::ops::RangeInclusive;

use snakelab_strategies::{
    Boards,
    grid::{Rules, Size},
};

use super::{Arena, level, size};
use crate::{
    BoardFile, Food, Settings, Span,
    board_file::Grid,
    generate::straight_body,
    settings::{allowed, applies},
};

/// Settings that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ArenaError {
    #[error("--{flag} must be from {} to {}, not {given}", allowed.start(), allowed.end())]
    OutOfRange { flag: &'static str, given: Span, allowed: RangeInclusive<u32> },
    #[error("--{flag} has no use {reason}")]
    NoUse { flag: &'static str, reason: String },
    #[error(
        "level {level} has {rocks} rocks, which leave no room to play on {size}; lower --level or raise --width and --height"
    )]
    NoRoom { level: u8, rocks: u16, size: Size },
    #[error("{place}: trail has no food, but this board has a `*`")]
    FoodOnTrail { place: String },
    #[error(
        "{file} mixes classic, where a lower score is better, with other rules or with `score = eaten`; play them in separate runs"
    )]
    MixedGoals { file: String },
    #[error("{place}: `{key}` has no use in {rules}")]
    SettingOfOtherRules { place: String, key: &'static str, rules: Rules },
    #[error(
        "a straight snake of {length} cells does not fit on {size}; lower --start-length or raise --width or --height"
    )]
    SnakeTooLong { length: u32, size: Size },
    #[error("{place}: a straight snake of {length} cells does not fit behind this board's `@`")]
    NoRoomBehindHead { place: String, length: u16 },
}

impl Arena {
    /// Refuses values out of range, and flags that none of the rules has a use for.
    pub(super) fn check_flags(&self) -> Result<(), ArenaError> {
        for (flag, _) in self.settings.flags() {
            if !self.rules.iter().any(|&rules| applies(flag, rules)) {
                let users = Rules::ALL.into_iter().filter(|&rules| applies(flag, rules));
                let users = Vec::from_iter(users.map(Rules::name)).join(" or ");
                let reason = format!("in {}; it is for --rules {users}", self.rules[0]);
                return Err(ArenaError::NoUse { flag, reason });
            }
        }
        let Settings { width, height, walls, limit, level, start_length, hunger, .. } =
            self.settings;
        let percent = match self.settings.food {
            Some(Food::Percent(percent)) => Some(percent),
            _ => None,
        };
        for (flag, given) in [
            ("width", width),
            ("height", height),
            ("walls", walls),
            ("food in %", percent),
            ("limit", limit),
            ("level", level),
            ("start-length", start_length),
            ("hunger", hunger),
        ] {
            if let Some(given) = given.filter(|given| !given.is_within(&allowed(flag))) {
                return Err(ArenaError::OutOfRange { flag, given, allowed: allowed(flag) });
            }
        }
        Ok(())
    }

    /// Refuses flags that the file overrules on every board. A flag may repeat what the boards say.
    pub(super) fn check_flags_against(&self, file: &BoardFile) -> Result<(), ArenaError> {
        for (flag, value) in self.settings.flags() {
            let overrules = |Grid { layout, settings, .. }: &Grid| match flag {
                "food" if !layout.food.is_empty() => true,
                "start-length" if !layout.body.is_empty() => true,
                "no-refill" => settings.refill == Some(true),
                _ => settings.flags.flags().iter().any(|own| own.0 == flag && own.1 != value),
            };
            let reason = match flag {
                "width" | "height" | "walls" => "with --boards: a board is played as drawn",
                "level" => "with --boards: write `level = N` above a board",
                _ if !file.grids().iter().all(overrules) => continue,
                "food" => "here: every board has its own `*`",
                "start-length" => "here: every board has its own snake",
                "rules" => "here: every board names other rules",
                _ => "here: every board sets another",
            };
            return Err(ArenaError::NoUse { flag, reason: reason.to_owned() });
        }
        Ok(())
    }

    /// Refuses a level whose rocks would leave no move on the smallest board.
    pub(super) fn check_rocks_fit(&self) -> Result<(), ArenaError> {
        let size = size(self.width().min(), self.height().min());
        let level = level(self.level().max());
        if self.rules[0].has_levels() && level.rocks() + 2 > size.area() {
            return Err(ArenaError::NoRoom { level: level.number(), rocks: level.rocks(), size });
        }
        Ok(())
    }

    /// Refuses a starting length that is more than either side of the smallest board.
    pub(super) fn check_snake_fits(&self) -> Result<(), ArenaError> {
        let size = size(self.width().min(), self.height().min());
        match self.settings.start_length.map(Span::max) {
            Some(length) if length > size.width.max(size.height).into() => {
                Err(ArenaError::SnakeTooLong { length, size })
            }
            _ => Ok(()),
        }
    }

    /// Refuses a starting length for which a drawn board has no room.
    pub(super) fn check_snakes_fit(&self, file: &BoardFile) -> Result<(), ArenaError> {
        for (grid, variant) in file.grids().iter().zip(&*self.variants) {
            if let Some(length) = variant.widest_options().start_length
                && straight_body(&grid.layout, length).is_none()
            {
                return Err(ArenaError::NoRoomBehindHead { place: file.place(grid), length });
            }
        }
        Ok(())
    }

    /// Says why a Hamiltonian cycle may not exist: a board can have walls, or no even side.
    pub(crate) fn obstacle_to_a_cycle(&self, boards: Boards) -> Option<String> {
        let needs_even_side = match boards {
            Boards::Any => return None,
            Boards::Empty => false,
            Boards::EmptyWithEvenSide => true,
        };
        if let Some(file) = &self.file {
            return file.grids().iter().find_map(|grid| {
                let (size, place) = (grid.layout.size, || file.place(grid));
                if grid.layout.open.len() < size.area() {
                    return Some(format!("the board at {} has walls", place()));
                }
                (needs_even_side && size.area() % 2 == 1)
                    .then(|| format!("the board at {} is {size}", place()))
            });
        }
        let [odd_width, odd_height] =
            [self.width(), self.height()].map(|side| side.varies() || side.min() % 2 == 1);
        let obstacle = if self.walls().max() > 0 {
            "these can have walls; try --rules classic, or --walls 0 with an even --width"
        } else if self.rules[0].has_levels() && self.level().max() > 1 {
            "these can have rocks; try --level 1"
        } else if needs_even_side && odd_width && odd_height {
            "both sides can be odd; give an even --width or --height"
        } else {
            return None;
        };
        Some(obstacle.to_owned())
    }
}
