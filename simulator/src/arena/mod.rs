//! The boards of a run: settings, checked once, that give a board for every seed.

mod checks;
mod defaults;
mod equality;
mod options;

use std::sync::Arc;

use snakelab_strategies::grid::{Rules, Size};

use crate::{
    Board, BoardFile, Food, Layout, Level, RuleOptions, Seed, Settings, Span,
    board_file::Grid,
    generate::{
        EmptyLayouts, Purpose, RandomStream, draw_straight_body, rocky_layout, straight_body,
        walled_layout,
    },
};
pub use checks::ArenaError;
use defaults::Defaults;

/// A source of boards: checked settings, or a board file, that give a board for every seed.
#[derive(Clone, Debug)]
pub struct Arena {
    settings: Settings,
    /// The rule sets that occur.
    rules: Vec<Rules>,
    file: Option<BoardFile>,
    empty_layouts: EmptyLayouts,
}

impl Arena {
    /// Boards drawn from each seed.
    pub fn seeded(settings: Settings) -> Result<Self, ArenaError> {
        let mut arena = Self::new(vec![settings.rules.unwrap_or_default()], settings);
        arena.check_flags()?;
        arena.empty_layouts = EmptyLayouts::of_size(arena.largest_size());
        arena.check_rocks_fit()?;
        arena.check_snake_fits()?;
        Ok(arena)
    }

    /// The boards of a file: seed i plays board i modulo their number.
    pub fn from_file(file: BoardFile, settings: Settings) -> Result<Self, ArenaError> {
        let mut arena = Self::new(Vec::new(), settings);
        for grid in file.grids() {
            let rules = arena.rules_of(grid);
            if !rules.has_food() && !grid.layout.food.is_empty() {
                return Err(ArenaError::FoodOnTrail { place: file.place(grid) });
            }
            if let Some(key) = grid.settings.unused_in(rules) {
                return Err(ArenaError::SettingOfOtherRules {
                    place: file.place(grid),
                    key,
                    rules,
                });
            }
            if !arena.rules.contains(&rules) {
                arena.rules.push(rules);
            }
        }
        arena.check_flags_against(&file)?;
        arena.check_flags()?;
        arena.file = Some(file.clone());
        let is_lower_better =
            |(rules, options): (_, RuleOptions)| options.scoring(rules).is_lower_better();
        if arena.scoring().is_none() && arena.variants().any(is_lower_better) {
            return Err(ArenaError::MixedGoals { file: file.name().to_owned() });
        }
        arena.check_snakes_fit(&file)?;
        Ok(arena)
    }

    fn new(rules: Vec<Rules>, settings: Settings) -> Self {
        Self { settings, rules, file: None, empty_layouts: EmptyLayouts::default() }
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

    /// A bound on the moves of a game on any of its boards.
    pub fn longest_game(&self) -> u32 {
        let cells = self.largest_size().area().into();
        let default =
            self.rules.iter().filter_map(|&rules| (Defaults::of(rules).limit)(cells)).max();
        let own = self.file.iter().flat_map(BoardFile::grids).filter_map(|it| it.settings.limit);
        own.chain(self.settings.limit.map(Span::max).or(default)).fold(cells, u32::max)
    }

    /// The index of the file's board that `seed` plays, if the seed changes nothing about the game.
    pub fn fixed_board(&self, seed: Seed) -> Option<usize> {
        let (index, grid) = self.grid(seed)?;
        let own = &grid.settings;
        let rules = self.rules_of(grid);
        let (Food::Count(amount) | Food::Percent(amount)) = self.food_on(Some(grid));
        let has_given_food = !grid.layout.food.is_empty();
        let no_food = amount.max() == 0 && (own.food.is_some() || self.settings.food.is_some());
        let draws_places = if has_given_food { self.refills(Some(grid)) } else { !no_food };
        let draws_food = draws_places && (own.seed.is_none() || !has_given_food && amount.varies());
        let varies = |flag: Option<Span>, is_overruled: bool| {
            !is_overruled && flag.is_some_and(Span::varies)
        };
        let has_length = own.options.start_length.is_some() || !grid.layout.body.is_empty();
        let draws = rules.has_food() && draws_food
            || varies(self.settings.limit, own.limit.is_some() || !rules.has_limit())
            || varies(self.settings.hunger, own.options.hunger.is_some())
            || varies(self.settings.start_length, has_length || !rules.tail_moves());
        (!draws).then_some(index)
    }

    /// The board that a seed gives.
    pub fn board(&self, seed: Seed) -> Board {
        let grid = self.grid(seed).map(|(_, grid)| grid);
        let own = grid.map(|grid| &grid.settings);
        let rules = self.rules_on(grid);
        let options = self.options(seed);
        let food = self.food_on(grid);
        let (Food::Count(amount) | Food::Percent(amount)) = food;
        let limit = self.settings.limit.unwrap_or(Span::only(0));
        let [width, height, walls, drawn_level, amount, limit] =
            self.numbers(seed, rules, amount, limit);

        let mut random = RandomStream::new(seed, Purpose::Layout, 0);
        let (mut layout, level) = match grid {
            Some(grid) => (grid.layout.clone(), grid.settings.level),
            None if rules.has_levels() => {
                let level = level(drawn_level);
                (rocky_layout(size(width, height), level.rocks(), &mut random).into(), Some(level))
            }
            None if walls == 0 => (self.empty_layouts.draw(size(width, height), &mut random), None),
            None => (walled_layout(size(width, height), walls, &mut random).into(), None),
        };

        if let Some(length @ 2..) = options.start_length {
            let layout: &mut Layout = Arc::make_mut(&mut layout);
            match grid {
                Some(_) => {
                    layout.body = straight_body(layout, length).expect("it was checked to fit")
                }
                None => draw_straight_body(
                    layout,
                    length,
                    &mut RandomStream::new(seed, Purpose::Body, 0),
                ),
            }
        }

        let is_empty = grid.is_none() && level.is_none() && walls == 0;
        let open = u32::from(if is_empty { layout.size.area() } else { layout.open.len() });
        let food_count = match food {
            _ if !layout.food.is_empty() => layout.food.len() as u32,
            Food::Count(_) => amount,
            Food::Percent(_) if self.settings.food.is_some() => open * amount / 100,
            Food::Percent(_) => (open * amount / 100).max(Defaults::of(rules).min_food),
        };
        let limit = (Defaults::of(rules).limit)(open)
            .map(|default| if self.settings.limit.is_some() { limit } else { default });
        Board {
            rules,
            options,
            seed,
            food_seed: own.and_then(|own| own.seed),
            foods_drawn: own.and_then(|own| own.drawn).unwrap_or(0),
            layout,
            food_count: food_count.min(open) as u16,
            refill: self.refills(grid),
            limit: own.and_then(|own| own.limit).or(limit),
            level,
            name: own.and_then(|own| own.name.clone()),
        }
    }

    /// The width, height, walls, level, amount of food and limit that a seed gives.
    fn numbers(&self, seed: Seed, rules: Rules, amount: Span, limit: Span) -> [u32; 6] {
        let [width, height, walls] = [self.width(), self.height(), self.walls()];
        let spans = [width, height, walls, self.level(), amount, limit];
        if !rules.has_levels()
            && ![width, height, walls, amount, limit].into_iter().any(Span::varies)
        {
            return spans.map(Span::min);
        }
        // Every number is drawn, needed or not, so that fixing one setting leaves the others alone.
        let mut random = RandomStream::new(seed, Purpose::Settings, 0);
        spans.map(|span| random.within(span))
    }

    fn grid(&self, seed: Seed) -> Option<(usize, &Grid)> {
        let grids = self.file.as_ref()?.grids();
        let index = (seed % grids.len() as u64) as usize;
        Some((index, &grids[index]))
    }

    fn rules_of(&self, grid: &Grid) -> Rules {
        grid.settings.rules.or(self.settings.rules).unwrap_or_default()
    }

    /// The rules on a grid, or with none on the seeded boards.
    fn rules_on(&self, grid: Option<&Grid>) -> Rules {
        grid.map_or(self.rules[0], |grid| self.rules_of(grid))
    }

    fn food_on(&self, grid: Option<&Grid>) -> Food {
        let own = grid.and_then(|grid| grid.settings.food);
        own.map_or(self.food(self.rules_on(grid)), |count| Food::Count(Span::only(count.into())))
    }

    fn refills(&self, grid: Option<&Grid>) -> bool {
        grid.and_then(|grid| grid.settings.refill).unwrap_or(!self.settings.no_refill)
    }

    fn width(&self) -> Span {
        self.settings.width.unwrap_or(Defaults::of(self.rules[0]).side)
    }

    fn height(&self) -> Span {
        self.settings.height.unwrap_or(Defaults::of(self.rules[0]).side)
    }

    fn walls(&self) -> Span {
        self.settings.walls.unwrap_or(Defaults::of(self.rules[0]).wall_percent)
    }

    fn level(&self) -> Span {
        self.settings.level.unwrap_or(Span::new(1, Level::MAX.into()))
    }

    fn food(&self, rules: Rules) -> Food {
        self.settings.food.filter(|_| rules.has_food()).unwrap_or(Defaults::of(rules).food)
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
