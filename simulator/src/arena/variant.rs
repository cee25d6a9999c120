//! The settings that hold on one board of a file, or on all seeded boards.

use snakelab_strategies::grid::Rules;

use super::Defaults;
use crate::{Food, RuleOptions, Settings, board_file::Grid, settings::applies};

/// A board's own settings, and for the others the flags that its rules have a use for.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub rules: Rules,
    pub settings: Settings,
    pub refill: bool,
    fasted: u32,
}

impl Variant {
    pub fn new(rules: Rules, flags: &Settings, grid: Option<&Grid>) -> Self {
        let own = grid.map(|grid| grid.settings.clone()).unwrap_or_default();
        let usable = flags.flags().into_iter().filter(|(name, _)| applies(name, rules));
        let mut settings = Settings::default();
        for (name, value) in usable.chain(own.flags.flags()) {
            settings.set(name, &value).expect("a setting is read as it is written");
        }
        settings.start_length.take_if(|_| grid.is_some_and(|grid| !grid.layout.body.is_empty()));
        Self { rules, settings, refill: own.refill.unwrap_or(!flags.no_refill), fasted: own.fasted }
    }

    pub fn food(&self) -> Food {
        self.settings.food.unwrap_or(Defaults::of(self.rules).food)
    }

    /// The rule options, where a seed has drawn these numbers from the flags. A board's own number
    /// is a span of one, and so takes the place of the drawn one.
    pub fn options(&self, [length, hunger]: [u32; 2]) -> RuleOptions {
        RuleOptions {
            start_length: self.settings.start_length.map(|span| span.clamp(length) as u16),
            tail: self.settings.tail,
            hunger: self.settings.hunger.map(|span| span.clamp(hunger)),
            fasted: self.fasted,
            scored: self.settings.score,
        }
    }

    /// The rule options with the greatest number of any range.
    pub fn widest_options(&self) -> RuleOptions {
        self.options([u32::MAX; 2])
    }
}
