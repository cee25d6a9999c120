//! The boards of a run: settings, checked once, that give a board for every seed.

mod checks;
mod defaults;
mod equality;
mod variant;

use std::sync::Arc;

use snakelab_strategies::grid::{RuleOption, Rules, Scoring, Size};

use crate::{
    Board, BoardFile, Food, Layout, Level, RuleOptions, Seed, Settings, Span,
    board_file::Grid,
    generate::{
        EmptyLayouts, Purpose, RandomStream, draw_straight_body, rocky_layout, straight_body,
        walled_layout,
    },
    settings::applies,
};
pub use checks::ArenaError;
use defaults::Defaults;
use variant::Variant;

/// A source of boards: checked settings, or a board file, that give a board for every seed.
#[derive(Clone, Debug)]
pub struct Arena {
    settings: Settings,
    /// The rule sets that occur.
    rules: Vec<Rules>,
    file: Option<BoardFile>,
    /// One for each board of the file, or one for the seeded boards.
    variants: Arc<[Variant]>,
    empty_layouts: EmptyLayouts,
}

impl Arena {
    /// Boards drawn from each seed.
    pub fn seeded(settings: Settings) -> Result<Self, ArenaError> {
        let mut arena = Self::new(vec![settings.rules.unwrap_or_default()], settings);
        arena.check_flags()?;
        arena.variants = [Variant::new(arena.rules[0], &arena.settings, None)].into();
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
            if let Some(key) = grid.settings.keys().find(|key| !applies(key, rules)) {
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
        let variant = |grid| Variant::new(arena.rules_of(grid), &arena.settings, Some(grid));
        arena.variants = file.grids().iter().map(variant).collect();
        if arena.scoring().is_none() && arena.scorings().any(Scoring::is_lower_better) {
            return Err(ArenaError::MixedGoals { file: file.name().to_owned() });
        }
        arena.check_snakes_fit(&file)?;
        Ok(arena)
    }

    fn new(rules: Vec<Rules>, settings: Settings) -> Self {
        Self {
            settings,
            rules,
            file: None,
            variants: Arc::default(),
            empty_layouts: EmptyLayouts::default(),
        }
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

    /// The moves that the board of a seed lists as right, if it does.
    pub fn expected(&self, seed: Seed) -> Option<snakelab_strategies::grid::Directions> {
        self.grid(seed)?.settings.expect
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
        let own =
            self.file.iter().flat_map(BoardFile::grids).filter_map(|it| it.settings.flags.limit);
        own.chain(self.settings.limit.or(default.map(Span::only)))
            .map(Span::max)
            .fold(cells, u32::max)
    }

    /// The index of the file's board that `seed` plays, if the seed changes nothing about the game.
    pub fn fixed_board(&self, seed: Seed) -> Option<usize> {
        let (grid, variant) = (self.grid(seed)?, self.variant(seed));
        let Settings { food, limit, start_length, hunger, .. } = variant.settings;
        let (Food::Count(amount) | Food::Percent(amount)) = variant.food();
        let has_given_food = !grid.layout.food.is_empty();
        let no_food = amount.max() == 0 && food.is_some();
        let draws_places = if has_given_food { variant.refill } else { !no_food };
        let draws_food =
            draws_places && (grid.settings.seed.is_none() || !has_given_food && amount.varies());
        let draws = variant.rules.has_food() && draws_food
            || [limit, start_length, hunger].into_iter().flatten().any(Span::varies);
        (!draws).then_some(self.index(seed))
    }

    /// What the score counts, unless a file's boards differ in that.
    pub fn scoring(&self) -> Option<Scoring> {
        let first = self.scorings().next()?;
        self.scorings().all(|scoring| scoring == first).then_some(first)
    }

    /// Whether an option changes the game on any of its boards.
    pub fn has_option(&self, option: RuleOption) -> bool {
        self.variants.iter().any(|it| it.widest_options().changes(option, it.rules))
    }

    /// The names of the [fields](RuleOptions::fields) that the options of any of its boards have.
    pub fn option_fields(&self) -> Vec<&'static str> {
        let fields = || self.variants.iter().flat_map(|it| it.widest_options().fields());
        RuleOptions::FIELDS.into_iter().filter(|&name| fields().any(|it| it.0 == name)).collect()
    }

    /// The rule options of the board that a seed gives.
    pub fn options(&self, seed: Seed) -> RuleOptions {
        let spans = [self.settings.start_length, self.settings.hunger];
        let spans = spans.map(|span| span.unwrap_or(Span::only(0)));
        self.variant(seed).options(draw(
            spans,
            spans.into_iter().any(Span::varies),
            seed,
            Purpose::Options,
        ))
    }

    /// The board that a seed gives.
    pub fn board(&self, seed: Seed) -> Board {
        let (grid, variant) = (self.grid(seed), self.variant(seed));
        let own = grid.map(|grid| &grid.settings);
        let Variant { rules, refill, ref settings, .. } = *variant;
        let options = self.options(seed);
        let food = variant.food();
        let (Food::Count(amount) | Food::Percent(amount)) = food;
        let limit = settings.limit.unwrap_or(Span::only(0));
        let spans = [self.width(), self.height(), self.walls(), self.level(), amount, limit];
        let varies = rules.has_levels()
            || [self.width(), self.height(), self.walls(), amount, limit]
                .into_iter()
                .any(Span::varies);
        let [width, height, walls, drawn_level, amount, limit] =
            draw(spans, varies, seed, Purpose::Settings);

        let mut random = RandomStream::new(seed, Purpose::Layout, 0);
        let (mut layout, level) = match grid {
            Some(grid) => (grid.layout.clone(), settings.level.map(|span| level(span.min()))),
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
            Food::Percent(_) if settings.food.is_some() => open * amount / 100,
            Food::Percent(_) => (open * amount / 100).max(Defaults::of(rules).min_food),
        };
        Board {
            rules,
            options,
            seed,
            food_seed: own.and_then(|own| own.seed),
            foods_drawn: own.and_then(|own| own.drawn).unwrap_or(0),
            layout,
            food_count: food_count.min(open) as u16,
            refill,
            limit: if settings.limit.is_some() {
                Some(limit)
            } else {
                (Defaults::of(rules).limit)(open)
            },
            level,
            name: own.and_then(|own| own.name.clone()),
        }
    }

    fn index(&self, seed: Seed) -> usize {
        (seed % self.variants.len() as u64) as usize
    }

    fn grid(&self, seed: Seed) -> Option<&Grid> {
        Some(&self.file.as_ref()?.grids()[self.index(seed)])
    }

    fn variant(&self, seed: Seed) -> &Variant {
        &self.variants[self.index(seed)]
    }

    fn rules_of(&self, grid: &Grid) -> Rules {
        grid.settings.flags.rules.or(self.settings.rules).unwrap_or_default()
    }

    fn scorings(&self) -> impl Iterator<Item = Scoring> {
        self.variants.iter().map(|it| it.widest_options().scoring(it.rules))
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
}

/// A number of each span. If one that matters `varies`, all are drawn, so that fixing one
/// leaves the others alone.
fn draw<const N: usize>(spans: [Span; N], varies: bool, seed: Seed, purpose: Purpose) -> [u32; N] {
    if !varies {
        return spans.map(Span::min);
    }
    let mut random = RandomStream::new(seed, purpose, 0);
    spans.map(|span| random.within(span))
}

/// The size with sides that `check_flags` has allowed.
fn size(width: u32, height: u32) -> Size {
    Size { width: width as u8, height: height as u8 }
}

/// The level with a number that `check_flags` has allowed.
fn level(number: u32) -> Level {
    Level::new(number as u8).expect("the level was checked")
}
