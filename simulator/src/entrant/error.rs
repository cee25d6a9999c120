//! Why a player cannot take part in a run.

use snakelab_common::parameters::ParameterError;
use snakelab_strategies::{
    Boards,
    grid::{RuleOption, Rules},
};

/// Why a player cannot take part in a run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EntrantError {
    #[error(transparent)]
    Parameter(#[from] ParameterError),
    #[error("{strategy} does not play {rules}; it plays {plays}")]
    WrongRules { strategy: &'static str, rules: Rules, plays: String },
    #[error("{strategy} needs boards with {boards}, but {obstacle}")]
    WrongBoards { strategy: &'static str, boards: Boards, obstacle: String },
    #[error("{strategy} does not play with the option --{}; `snakelab strategies` says which do", option.name())]
    WrongOption { strategy: &'static str, option: RuleOption },
}
