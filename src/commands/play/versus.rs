//! Showing a match.

use snakelab_cli::exit::usage;
use snakelab_reports::{ReportError, match_page, versus};
use snakelab_versus::{Plan, Record, Settings};

use super::{Games, Shown};
use crate::terminal;

impl Shown for Settings {
    const USUAL_PLAYERS: &[&str] = &["minimax", "flood"];
    const USUAL_SPEED: u32 = 8;
    const SIDE_BY_SIDE: usize = 1;

    fn moves(record: &Record) -> u32 {
        record.turns
    }

    fn animation(plan: &Plan, record: &Record) -> Result<Vec<u8>, ReportError> {
        versus::animation(plan, record)
    }

    fn page(
        Games { plan, records, saved }: &Games<Self>,
        turn: u32,
    ) -> Result<String, ReportError> {
        match_page(plan, saved.as_ref().map(|(lab, run)| (lab, *run)), &records[0], turn)
    }

    fn outcome(plan: &Plan, record: &Record) -> String {
        versus::outcome(plan, record)
    }

    fn watch(plan: &Plan, record: &Record, speed: u32, at: Option<u32>) -> anyhow::Result<()> {
        terminal::watch_match(plan, record, speed, at)
    }

    fn board_file(_: &Plan, _: &Record, _: u32) -> anyhow::Result<String> {
        Err(usage(
            "a board file holds one snake; `snakelab replay --turn` prints a position of a match",
        ))
    }
}
