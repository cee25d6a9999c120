//! The rule options of one game.

use snakelab_strategies::grid::{Capacity, Position, RuleOption, Rules, Scoring, Tail};

use crate::names::{self, UnknownName};

/// The name of [`Scoring::FoodsEaten`], which is the only scoring that an option can choose.
pub(crate) const EATEN: &str = "eaten";

/// The rule options that were given for a game. Each that is `None` follows from the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleOptions {
    /// The length of the straight line as which the snake starts.
    pub start_length: Option<u16>,
    /// Whether the head may enter the tail's cell.
    pub tail: Option<Tail>,
    /// The moves in a row without food after which the snake starves.
    pub hunger: Option<u32>,
    /// How many of those it has made at the start.
    pub fasted: u32,
    /// What the score counts.
    pub scored: Option<Scoring>,
}

impl RuleOptions {
    /// The names of the options in a record.
    pub(crate) const FIELDS: [&str; 5] = ["start_length", "tail", "hunger", "fasted", "scored"];

    /// What the score counts under these options and `rules`.
    pub fn scoring(&self, rules: Rules) -> Scoring {
        self.scored.unwrap_or(rules.scoring())
    }

    /// The value of [`Self::scored`] in records.
    pub fn scored_name(&self) -> Option<&'static str> {
        self.scored.map(|_| EATEN)
    }

    /// The options that were given, each as the name and value of its field in a record.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let values = [
            self.start_length.map(|length| length.to_string()),
            self.tail.map(|tail| tail.to_string()),
            self.hunger.map(|moves| moves.to_string()),
            (self.fasted > 0).then(|| self.fasted.to_string()),
            self.scored_name().map(str::to_owned),
        ];
        Self::FIELDS
            .into_iter()
            .zip(values)
            .filter_map(|(name, value)| Some((name, value?)))
            .collect()
    }

    /// Whether an option makes the game another than that of `rules` alone.
    pub fn changes(&self, option: RuleOption, rules: Rules) -> bool {
        match option {
            RuleOption::StartLength => self.start_length > Some(1),
            RuleOption::Tail => self.tail.is_some_and(|tail| tail != rules.tail()),
            RuleOption::Hunger => self.hunger.is_some(),
            RuleOption::Score => self.scoring(rules) != rules.scoring(),
        }
    }

    /// Sets the options that a player sees in a position.
    pub(crate) fn apply_to<C: Capacity>(&self, position: &mut Position<C>) {
        position.set_tail_rule(self.tail.unwrap_or(position.rules().tail()));
        position.limit_hunger(self.hunger.unwrap_or(0), self.fasted);
    }

    /// Reads the value of `--tail`.
    pub fn parse_tail(typed: &str) -> Result<Tail, UnknownName> {
        names::find("tail rule", typed.trim(), Tail::ALL.iter().copied(), Tail::name)
    }

    /// Reads the value of `--score`.
    pub fn parse_score(typed: &str) -> Result<Scoring, UnknownName> {
        names::find("score", typed.trim(), [Scoring::FoodsEaten], |_| EATEN)
    }
}
