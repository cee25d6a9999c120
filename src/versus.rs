//! What the commands share for the runs of `snakelab versus`.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anyhow::Context;
use serde_json::{Map, Value};
use snakelab_bench::{Lab, RunError};
use snakelab_reports::versus::{missed_moves_warning, report, text};
use snakelab_simulator::login;
use snakelab_versus::{Plan, Record, SavedRun, Summary, Tournament, for_each_game, summarise};

use crate::{
    options::{Format, OpenOptions},
    output::{ItemPrinter, OutputOptions, print_json},
    progress::Progress,
    saved,
};

/// Standard output, in the format that was asked for.
pub struct Printer {
    plan: Plan,
    format: Format,
    has_replays: bool,
    pub has_timings: bool,
    records: Option<ItemPrinter>,
    output: BufWriter<Stdout>,
}

impl Printer {
    pub fn new(options: &OutputOptions, plan: &Plan) -> anyhow::Result<Self> {
        options.check()?;
        Ok(Self {
            plan: plan.clone(),
            format: options.format,
            has_replays: options.replays,
            has_timings: false,
            records: options.format.lines().map(|_| ItemPrinter::new(options.format)),
            output: BufWriter::new(io::stdout()),
        })
    }

    /// Prints a game's record, in a format that has records.
    fn game(&mut self, record: &Record) -> io::Result<()> {
        let Some(records) = &mut self.records else { return Ok(()) };
        let mut fields = record.fields(&self.plan, self.has_replays, self.has_timings);
        if self.format == Format::Csv {
            flatten_seats(&mut fields);
        }
        records.print(&mut self.output, &fields)?;
        // Games of servers are slow, so a reader must not wait for a buffer to fill.
        if record.seats.iter().any(|seat| seat.answers.is_some()) {
            self.output.flush()
        } else {
            Ok(())
        }
    }

    /// A function that prints each game and moves a progress bar, which goes when it is dropped.
    pub fn with_progress(&mut self) -> anyhow::Result<impl FnMut(&Record) -> io::Result<()>> {
        let games = self.plan.arena.until_sure.is_none().then(|| self.plan.games());
        let progress = Progress::new(games, self.records.is_some() && io::stdout().is_terminal())?;
        Ok(move |record: &Record| {
            progress.advance();
            self.game(record)
        })
    }

    pub fn finish(mut self, summary: &Summary) -> anyhow::Result<()> {
        let printed = match self.format {
            Format::Table => io::stdout().write_all(text(summary).as_bytes()),
            Format::Json => print_json(summary),
            Format::Jsonl | Format::Csv => self.output.flush(),
        };
        missed_moves_warning(summary).inspect(|warning| log::warn!("{warning}"));
        printed.context("cannot write the results")
    }
}

/// Gives each field of each seat a column of its own, such as `seat0_name`.
fn flatten_seats(fields: &mut Map<String, Value>) {
    let Some(Value::Array(seats)) = fields.shift_remove("seats") else { return };
    for (index, seat) in seats.iter().filter_map(Value::as_object).enumerate() {
        fields
            .extend(seat.iter().map(|(key, value)| (format!("seat{index}_{key}"), value.clone())));
    }
}

/// The run that `name` finds, if it is one of `snakelab versus`.
pub fn find(lab: &Lab, name: &str) -> anyhow::Result<Option<SavedRun>> {
    let id = lab.find_id(name)?;
    Ok(lab.is_versus(id)?.then(|| lab.run_of_kind(id)).transpose()?)
}

/// Prints a whole run and writes its report. A tournament first plays the games that the run lacks;
/// it comes with the flags that `resume` would need.
pub fn complete(
    lab: &Lab,
    run: &SavedRun,
    tournament: Option<(Tournament, &str)>,
    mut printer: Printer,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    if run.plan.games() == 0 {
        saved::note_empty_shard(run.id);
        return Ok(());
    }
    let on_game = printer.with_progress()?;
    let summary = match tournament {
        Some((tournament, flags)) => {
            let urls = run.plan.entries.iter().filter_map(|entry| entry.url.as_deref());
            let logins = urls.filter(|url| login::split(url).0 == Some(login::MASK));
            let logins = logins
                .map(|url| format!(" --url {}", url.replacen(login::MASK, "USER:PASSWORD", 1)));
            let flags = flags.to_owned() + &String::from_iter(logins);
            saved::resumable(lab, run, &flags, || tournament.play_into(lab, run, on_game))
        }
        None => summarise(lab, run, on_game),
    }?;
    lab.note_means(run.id, &summary.means())?;
    let printed = printer.finish(&summary);
    saved::announce_with(lab, run.id, open, || {
        Ok(report(lab, &lab.run_of_kind(run.id)?, &summary)?)
    })
    .and(printed)
}

/// Prints the games that a run has.
pub fn export(lab: &Lab, run: &SavedRun, mut printer: Printer) -> anyhow::Result<()> {
    saved::warn_if_unfinished(lab, run);
    if printer.records.is_none() {
        return printer.finish(&summarise(lab, run, |_| Ok(()))?);
    }
    for_each_game(lab, run, 0..run.played, |record| {
        printer.game(&record).map_err(RunError::Output)
    })?;
    Ok(printer.output.flush()?)
}
