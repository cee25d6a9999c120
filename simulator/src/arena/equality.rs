//! Whether two arenas give the same boards.

use snakelab_strategies::grid::RuleOption;

use super::{Arena, Defaults};
use crate::{BoardFile, Layout, Settings, Span, board_file::GridSettings};

impl Arena {
    /// Whether both give the same boards, however their settings and files were typed. Naming a
    /// default changes nothing.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.effective_settings() == other.effective_settings()
            && self.effective_grids().eq(other.effective_grids())
    }

    /// The settings with each default written out, where a flag can express it.
    fn effective_settings(&self) -> Settings {
        let defaults = Defaults::of(self.rules[0]);
        let mut settings = Settings { rules: None, ..self.settings };
        settings.tail.take_if(|_| !self.has_option(RuleOption::Tail));
        settings.start_length.take_if(|_| !self.has_option(RuleOption::StartLength));
        if self.rules.len() == 1 && defaults.min_food == 0 {
            settings.food.get_or_insert(defaults.food);
        }
        if self.file.is_some() {
            return settings;
        }
        let has_one_area =
            !self.width().varies() && !self.height().varies() && self.walls().max() == 0;
        let limit = (defaults.limit)(self.width().max() * self.height().max());
        Settings {
            rules: Some(self.rules[0]),
            width: Some(self.width()),
            height: Some(self.height()),
            walls: Some(self.walls()),
            level: Some(self.level()),
            limit: settings.limit.or(limit.filter(|_| has_one_area).map(Span::only)),
            ..settings
        }
    }

    /// What decides the games on each board of the file.
    fn effective_grids(&self) -> impl Iterator<Item = (GridSettings, &Layout)> {
        self.file.iter().flat_map(BoardFile::grids).map(|grid| {
            let flags = Settings { rules: Some(self.rules_of(grid)), ..grid.settings.flags };
            (GridSettings { flags, ..grid.settings.clone() }, &*grid.layout)
        })
    }
}
