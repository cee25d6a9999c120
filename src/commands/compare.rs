//! `snakelab compare`

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use snakelab_bench::{Comparison, Metric, Pair, Seeds, StoppingRule, Summary, Verdict};
use snakelab_reports::{comparison_text, counted};
use snakelab_simulator::Catalog;

use crate::{
    exit::{note, usage},
    options::{self, BoardOptions, Format, LabOptions, SeedOptions, ThreadOptions},
    output::print_items,
    players::{Players, sides},
    progress::Progress,
};

const DEFAULT_GAMES: u64 = 10_000;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    seeds: SeedOptions,
    /// The games before the first look. A rare disaster goes unseen in fewer
    #[arg(long, value_name = "N", default_value_t = StoppingRule::default().min_games,
          allow_negative_numbers = true, value_parser = options::number(2..=Seeds::MAX))]
    min_games: u64,
    /// Also stop once the difference is shown to be within this, in the metric's units
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = margin)]
    margin: Option<f64>,
    /// What is compared: score, or share (score ÷ open cells)
    #[arg(long, default_value = "score", value_parser = options::metric)]
    metric: Metric,
    #[command(flatten)]
    pub threads: ThreadOptions,
    /// table is for people; json, jsonl and csv give the same figures to programs
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    lab: LabOptions,
    /// A comparison is never saved
    #[arg(long, hide = true)]
    no_save: bool,
    #[command(flatten)]
    boards: BoardOptions,
}

/// What a comparison prints for programs.
#[derive(Serialize)]
pub struct Outcome<'a> {
    #[serde(flatten)]
    pair: &'a Pair,
    /// The games that `a` lost by a timeout, an early exit or a broken protocol.
    a_failed: u64,
    b_failed: u64,
    test: &'static str,
    /// Why no test was made.
    reason: Option<&'static str>,
}

impl<'a> Outcome<'a> {
    pub fn of(summary: &'a Summary) -> Self {
        let reason = summary.has_too_few_games().then_some("too few games");
        let test = if summary.first_look.is_some() { "sequential" } else { "fixed" };
        let [a_failed, b_failed] = [0, 1].map(|side| summary.strategies[side].failures());
        Self { pair: &summary.pairs[0], a_failed, b_failed, test, reason }
    }
}

pub(super) fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin| (0.0..f64::INFINITY).contains(margin))
        .ok_or("give a number from 0 up")
}

impl Options {
    /// The comparison that the flags ask for, and when it stops.
    pub fn comparison(&self, catalog: &Catalog) -> anyhow::Result<(Comparison<'_>, StoppingRule)> {
        let players = self.players.sides(&self.lab, catalog)?;
        let players: [_; 2] = players.try_into().map_err(|players: Vec<_>| {
            let count = players.len();
            usage(format!(
                "compare takes two players, as in `snakelab compare multi prison`, not {count}"
            ))
        })?;
        let (arena, seeds) =
            sides::arena_and_seeds(&players, &self.boards, &self.seeds, DEFAULT_GAMES)?;
        let mut rule = StoppingRule::default();
        rule.min_games = self.min_games;
        rule.margin = self.margin;
        Ok((Comparison::new(arena, players, seeds, self.metric)?, rule))
    }
}

pub(super) fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let (comparison, rule) = options.comparison(catalog)?;
    let plan = comparison.plan();
    let saved_sides = plan.entries.iter().filter(|entry| entry.is_copy()).count();
    let mut progress = Progress::new(None, false)?;
    let summary = comparison.play(rule, options.threads.crew(), move |name, record| {
        progress.game(name, record);
        Ok(())
    })?;
    let outcome @ Outcome { pair, reason, .. } = Outcome::of(&summary);
    if reason.is_some() && options.format != Format::Table {
        note(format_args!(
            "No verdict: the seeds ran out at {}, and the first look is at --min-games {}.",
            counted(pair.games, "game"),
            rule.min_games
        ));
    }
    let has_run_out = pair.verdict == Verdict::Undecided && pair.games == plan.seeds.count();
    if saved_sides == 1 && has_run_out && reason.is_none() {
        note(
            "The saved player's seeds ran out. For a number of games that is fixed like this, `snakelab \
             run` with the same players has the more sensitive test.",
        );
    }
    match options.format {
        Format::Table => Ok(io::stdout().write_all(comparison_text(&summary).as_bytes())?),
        Format::Json => print_items(Format::Jsonl, &[outcome]),
        format => print_items(format, &[outcome]),
    }
}
