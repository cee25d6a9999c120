//! The progress bar, and the messages about bots that lose games by their own fault.

use std::{collections::BTreeMap, sync::Arc};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakelab_bench::{Contest, GameKey, Lead, Plan, Run};
use snakelab_reports::figure;
use snakelab_simulator::names::excerpt;

use crate::exit::note;

/// The faults of each bot that are described.
const SHOWN_FAULTS: u64 = 3;

/// A bar on standard error, drawn only if that is a terminal, and the failures of bots.
pub struct Progress {
    bar: Option<ProgressBar>,
    /// How many games each bot has lost by its own fault.
    faults: BTreeMap<String, u64>,
}

impl Progress {
    /// Counts to `games`, or with none, as far as it gets.
    pub fn new(games: Option<u64>, is_hidden: bool) -> Self {
        let (bar, template) = match games {
            Some(games) => {
                (ProgressBar::new(games), "{wide_bar} {human_pos}/{human_len} games, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} games{wide_msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        Self {
            bar: Some(bar).filter(|bar| !is_hidden && !bar.is_hidden()),
            faults: BTreeMap::new(),
        }
    }

    /// Counts the games of a run. One that stops at a verdict also shows its lead so far.
    pub fn of<C: Contest>(run: &mut Run<C>, is_hidden: bool) -> Self {
        let plan = run.plan();
        let progress = Self::new((!plan.stopping.is_sequential()).then(|| plan.games()), is_hidden);
        if let Some(bar) = progress.bar.as_ref().filter(|_| plan.stopping.is_sequential()) {
            let (bar, [a, b]) = (bar.downgrade(), [0, 1].map(|it| excerpt(&plan.players[it].name)));
            run.on_lead = Some(Arc::new(move |Lead { mean, ci95 }| {
                let sign = |value: f64| if value > 0.0 { "+" } else { "" };
                let [mean, low, high] =
                    [mean, ci95.0, ci95.1].map(|it| format!("{}{}", sign(it), figure(&it)));
                let message = format!("; {a} - {b}: {mean} (95 %: {low} to {high})");
                bar.upgrade().into_iter().for_each(|bar| bar.set_message(message.clone()));
            }));
        }
        progress
    }

    /// Counts a game of a plan, and describes what its bots have done wrong.
    pub fn game<C: Contest>(&mut self, plan: &Plan<C>, (seed, _): GameKey, record: &C::Record) {
        for fault in C::faults(record) {
            let name = &plan.players[fault.player].name;
            let count = self.faults.entry(name.clone()).or_default();
            *count += 1;
            let show = || {
                note(format_args!(
                    "seed {seed}, {}: bot {} {}",
                    fault.kind,
                    excerpt(name),
                    fault.complaint
                ))
            };
            if *count <= SHOWN_FAULTS {
                self.bar.as_ref().map_or_else(show, |bar| bar.suspend(show));
            }
        }
        self.advance();
    }

    /// Counts a game.
    pub fn advance(&self) {
        self.bar.iter().for_each(|bar| bar.inc(1));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar = None;
        for (name, count) in self.faults.iter().filter(|&(_, &count)| count > SHOWN_FAULTS) {
            note(format_args!("bot {} lost {count} games by its own fault in all", excerpt(name)));
        }
    }
}
