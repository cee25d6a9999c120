//! Turns results into tables, charts, pages and animations. It computes no statistics.

mod chart;
mod chip;
mod details;
mod endings;
pub mod explain;
mod format;
pub mod history;
pub mod listing;
pub mod losses;
mod own_files;
pub mod pace;
mod page;
mod plot;
mod positions;
mod ranking;
mod regret;
mod replay;
mod reported;
mod scoreboard;
mod screen;
mod search;
mod signature;
mod summary;
mod table;
mod tournament;
pub mod versus;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use chart::{Chart, FileKind, Size, Style};
pub use chip::{chart::profile_chart, pair::paired_cycles_text, profile_text};
pub use format::{Described, board, counted, figure, grouped, outcome};
pub use own_files::{write_animation, write_page, write_svg};
pub use page::{
    Purpose, Report, game_page, remove_report, search_html,
    served::{ListedRun, Revision, list_page, log_page, message_page},
    summary_html,
    versus::match_page,
};
pub use plot::PlotRequest;
pub use ranking::strategy_advice;
pub use regret::{regret_line, regret_text};
pub use replay::{
    Content, Picture, Replayed, SEAT_COLOURS, Scene, Tile, animation, game_json, list_json,
};
pub use reported::Reported;
pub use scoreboard::scoreboard;
pub use search::{Confirmation, search_text};
pub use table::Table;

/// Why a picture or a page could not be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ReportError {
    #[error("{0}")]
    Refused(String),
    #[error("cannot draw: {0}")]
    Drawing(String),
    #[error("a game of {} moves is too long to show; the limit is {}", grouped((*.0).into()), grouped(replay::MAX_MOVES.into()))]
    TooLong(u32),
    #[error("the game cannot be played back, so its run is damaged")]
    NoReplay,
    #[error(transparent)]
    Page(#[from] askama::Error),
    #[error(transparent)]
    Lab(#[from] snakelab_bench::LabError),
    #[error("{} is in the way, and is not as snakelab wrote it; move it, or write elsewhere", .0.display())]
    NotOwn(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl ReportError {
    fn write(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause }
    }

    fn drawing(cause: impl ToString) -> Self {
        Self::Drawing(cause.to_string())
    }
}
