//! Why settings cannot be played, at all or by some strategy.

use std::ops::RangeInclusive;

use snakelab_strategies::{
    Boards,
    grid::{RuleOption, Rules, Scoring, Size},
};

use super::{Arena, level, size};
use crate::{
    BoardFile, Food, Level, Settings, Span,
    board_file::{Grid, GridSettings},
    generate::straight_body,
    options::applies,
};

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
    #[error("the score can be set only to the foods eaten")]
    OtherScore,
}

impl Arena {
    /// Refuses values out of range, and flags that none of the rules has a use for.
    pub(super) fn check_flags(&self) -> Result<(), ArenaError> {
        type AppliesTo = fn(Rules) -> bool;
        let Settings { width, height, walls, food, limit, level, no_refill, .. } = self.settings;
        let Settings { start_length, tail, hunger, score, .. } = self.settings;
        if score.is_some_and(|score| score != Scoring::FoodsEaten) {
            return Err(ArenaError::OtherScore);
        }
        let switch = |is_given: bool| is_given.then_some(Span::only(1));
        let sides = Size::MIN_SIDE.into()..=Size::MAX_SIDE.into();
        let (count, percent) = match food {
            Some(Food::Count(count)) => (Some(count), None),
            Some(Food::Percent(percent)) => (None, Some(percent)),
            None => (None, None),
        };
        let flags: [(_, _, _, AppliesTo); _] = [
            ("--width", width, sides.clone(), |_| true),
            ("--height", height, sides, |_| true),
            ("--walls", walls, 0..=90, Rules::has_random_walls),
            ("--food", count, 0..=u32::MAX, Rules::has_food),
            ("--food in %", percent, 0..=100, Rules::has_food),
            ("--limit", limit, 1..=u32::MAX, Rules::has_limit),
            ("--level", level, 1..=Level::MAX.into(), Rules::has_levels),
            ("--no-refill", switch(no_refill), 1..=1, Rules::has_optional_refill),
            ("--start-length", start_length, 1..=Size::MAX_SIDE.into(), |it| {
                applies(RuleOption::StartLength, it)
            }),
            ("--tail", switch(tail.is_some()), 1..=1, |it| applies(RuleOption::Tail, it)),
            ("--hunger", hunger, 1..=u32::MAX, |it| applies(RuleOption::Hunger, it)),
            ("--score", switch(score.is_some()), 1..=1, |it| applies(RuleOption::Score, it)),
        ];
        for (flag, given, allowed, applies_to) in flags {
            let Some(given) = given else { continue };
            if !self.rules.iter().any(|&rules| applies_to(rules)) {
                let users: Vec<_> =
                    Rules::ALL.into_iter().filter(|&it| applies_to(it)).map(Rules::name).collect();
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
    pub(super) fn check_flags_against(&self, file: &BoardFile) -> Result<(), ArenaError> {
        let Settings { rules, width, height, walls, food, level, .. } = self.settings;
        let as_drawn = "with --boards: a board is played as drawn";
        let Settings { limit, no_refill, start_length, tail, hunger, .. } = self.settings;
        let on_all = |test: &dyn Fn(&Grid) -> bool| file.grids().iter().all(test);
        let has_food = on_all(&|grid| !grid.layout.food.is_empty() || grid.settings.food.is_some());
        let has_length = on_all(&|grid| {
            let own = grid.settings.options.start_length.map(|it| Span::only(it.into()));
            !grid.layout.body.is_empty() || own.is_some() && own != start_length
        });
        // A flag may repeat what the boards say.
        let has_other = |flag: Option<Span>, own: fn(&GridSettings) -> Option<u32>| {
            flag.is_some()
                && on_all(&|grid| {
                    own(&grid.settings).is_some_and(|own| Some(Span::only(own)) != flag)
                })
        };
        let has_other_tail =
            on_all(&|grid| grid.settings.options.tail.is_some_and(|own| Some(own) != tail));
        let own_setting = "here: every board sets another";
        let overruled = [
            ("--width", width.is_some(), as_drawn),
            ("--height", height.is_some(), as_drawn),
            ("--walls", walls.is_some(), as_drawn),
            ("--level", level.is_some(), "with --boards: write `level = N` above a board"),
            ("--food", food.is_some() && has_food, "here: every board has its own `*`"),
            ("--limit", has_other(limit, |own| own.limit), own_setting),
            (
                "--no-refill",
                no_refill && on_all(&|grid| grid.settings.refill == Some(true)),
                own_setting,
            ),
            (
                "--start-length",
                start_length.is_some() && has_length,
                "here: every board has its own snake",
            ),
            ("--tail", tail.is_some() && has_other_tail, own_setting),
            ("--hunger", has_other(hunger, |own| own.options.hunger), own_setting),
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
        for (grid, (_, options)) in file.grids().iter().zip(self.variants()) {
            if let Some(length) = options.start_length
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
