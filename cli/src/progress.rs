//! The progress bar, and the messages about bots that lose games by their own fault.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakelab_bench::{
    Contest, GameKey, Lead, Plan, Run,
    tune::{Search, SearchObserver, Values},
};
use snakelab_reports::{figure, grouped};
use snakelab_simulator::{names::excerpt, parameters::name_in};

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
            Some(games) => (
                ProgressBar::new(games),
                "{wide_bar} {human_pos}/{human_len} games, {eta} left{msg}",
            ),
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
    pub fn game<C: Contest>(&mut self, plan: &Plan<C>, key: GameKey, record: &C::Record) {
        self.game_of(plan, key, record, |name| name);
    }

    /// The same, where the faults of players with the same `bot` count together.
    fn game_of<C: Contest>(
        &mut self,
        plan: &Plan<C>,
        (seed, _): GameKey,
        record: &C::Record,
        bot: fn(&str) -> &str,
    ) {
        for fault in C::faults(record) {
            let name = &plan.players[fault.player].name;
            let count = self.faults.entry(bot(name).to_owned()).or_default();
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

/// The progress of a search, with its best setting so far. Without a terminal it is a line now and then.
pub struct SearchProgress {
    progress: Progress,
    games: u64,
    last_line: Instant,
}

impl SearchProgress {
    const LINE_INTERVAL: Duration = Duration::from_secs(10);

    /// Counts the games of a search.
    pub fn new(search: &Search) -> Self {
        let games = search.games();
        Self { progress: Progress::new(Some(games), false), games, last_line: Instant::now() }
    }
}

impl<C: Contest> SearchObserver<C> for SearchProgress {
    fn game(&mut self, plan: &Plan<C>, key: GameKey, record: &C::Record) {
        self.progress.game_of(plan, key, record, name_in);
    }

    fn round(&mut self, games: u64, best: &Values) {
        let best =
            Vec::from_iter(best.iter().map(|(key, value)| format!("{key}={value}"))).join(" ");
        if let Some(bar) = &self.progress.bar {
            bar.set_position(games);
            bar.set_message(format!("; best so far {}", excerpt(&best)));
        } else if self.last_line.elapsed() >= Self::LINE_INTERVAL {
            note(format_args!(
                "{} of {} games; best so far {best}",
                grouped(games),
                grouped(self.games)
            ));
            self.last_line = Instant::now();
        }
    }
}
