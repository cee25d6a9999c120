//! `snakelab explain`

use std::{
    io::{self, BufWriter, Write},
    slice,
};

use clap::Args;
use snakelab_bench::{Lab, export::Items, request::Selection};
use snakelab_cli::{
    exit::{note, usage},
    options::{LabOptions, ThreadOptions},
    progress::Progress,
    saved::warn_if_unfinished,
};
use snakelab_reports::{
    board, counted,
    explain::{Entry, causes_text, decisive_moment, game_text},
};
use snakelab_simulator::{Explanation, Record, Seed, numbers::within};
use snakelab_solo::{Causes, SavedRun, explain};

use super::play::{Format, position_file};
use crate::game::explain_command;

#[derive(Args)]
pub struct Options {
    /// The run's number or label, or one of its players as RUN/NAME
    #[arg(default_value = "latest")]
    run: String,
    /// Only the games on this seed. The table then draws the position before each losing move
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=Seed::MAX))]
    seed: Option<Seed>,
    /// Only this player's games; repeat it for more
    #[arg(short, long, value_name = "NAME")]
    strategy: Vec<String>,
    /// table sums up the causes, board writes the losing positions as a board file, and the others
    /// give each game
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let lab = options.lab.open()?;
    let Selection { run, mut players } =
        Selection::all(&lab, slice::from_ref(&options.run))?.remove(0);
    warn_if_unfinished(&lab, &run);
    if !options.strategy.is_empty() {
        let named = options.strategy.iter().map(|name| run.player_called(name));
        let named = named.collect::<Result<Vec<_>, _>>()?;
        if named.iter().any(|player| !players.contains(player)) {
            return Err(usage(
                "RUN/NAME names one player already; give the run alone to choose with -s",
            ));
        }
        players.retain(|player| named.contains(player));
    }

    let mut printer = Printer::new(options, &run);
    let games = run.played / run.plan.players.len() as u64 * players.len() as u64;
    let is_quiet = options.seed.is_some() || options.format != Format::Table;
    let progress = Progress::new(Some(games), is_quiet);
    explain(&lab, &run, &players, options.seed, options.threads.threads(), |game, explanation| {
        progress.advance();
        printer.game(game.player, &game.record, explanation)
    })?;
    drop(progress);
    if printer.causes.iter().all(|causes| causes.games == 0) {
        let place = options.seed.map(|seed| format!(" on seed {seed}")).unwrap_or_default();
        return Err(usage(format!("run {} has no saved game{place}", run.id)));
    }
    Ok(printer.finish(&lab)?)
}

/// Prints games as they come, and keeps what the table needs.
struct Printer<'a> {
    options: &'a Options,
    run: &'a SavedRun,
    output: BufWriter<io::Stdout>,
    items: Option<Items<BufWriter<io::Stdout>>>,
    /// For each player of the run.
    causes: Vec<Causes>,
    /// The game with a decisive moment that ended worst, of a new player if there is one: its merit, its
    /// player and its seed.
    worst: Option<((bool, f64), usize, Seed)>,
    positions: u64,
}

impl<'a> Printer<'a> {
    fn new(options: &'a Options, run: &'a SavedRun) -> Self {
        Self {
            options,
            run,
            output: BufWriter::new(io::stdout()),
            items: options.format.of_records().and_then(|format| format.items()),
            causes: vec![Causes::default(); run.plan.players.len()],
            worst: None,
            positions: 0,
        }
    }

    fn game(
        &mut self,
        player: usize,
        record: &Record,
        explanation: &Explanation,
    ) -> io::Result<()> {
        let name = &self.run.plan.players[player].name;
        let is_first = self.causes.iter().all(|causes| causes.games == 0);
        self.causes[player].add(record, explanation);
        let is_old = self.run.plan.players[player].is_saved();
        if decisive_moment(explanation).is_some() {
            let growth = if record.rules.has_food() { record.eaten.into() } else { record.moves };
            let merit = (is_old, f64::from(growth) / f64::from(record.open));
            if self.worst.is_none_or(|(least, ..)| merit < least) {
                self.worst = Some((merit, player, record.seed));
            }
        }
        match (&mut self.items, self.options.format) {
            (Some(items), _) => items.write(&Entry::new(name, record, explanation)),
            (None, Format::Board) => {
                let number = explanation.losing_move.as_ref().map(|it| it.number);
                let Some(number) = number.or(explanation.worst_cut.map(|it| it.number)) else {
                    return Ok(());
                };
                self.positions += 1;
                let file = position_file(&self.run.plan.contest.arena, name, record, number - 1);
                writeln!(self.output, "{file}")
            }
            (None, _) if self.options.seed.is_some() => {
                if is_first {
                    writeln!(self.output, "{}", board(record))?;
                }
                write!(self.output, "\n{}", game_text(name, record, explanation))
            }
            (None, _) => Ok(()),
        }
    }

    fn finish(mut self, lab: &Lab) -> io::Result<()> {
        if let Some(items) = self.items {
            items.finish()?;
        } else if self.options.format == Format::Board {
            note(format_args!("Wrote {}.", counted(self.positions, "losing position")));
        } else if self.options.seed.is_none() {
            let names = self.run.plan.players.iter().map(|player| player.name.as_str());
            let players = Vec::from_iter(names.zip(self.causes).filter(|(_, it)| it.games > 0));
            write!(
                self.output,
                "How the games of run {} ended\n\n{}",
                self.run.id,
                causes_text(&players)
            )?;
            if let Some((_, player, seed)) = self.worst {
                let name = &self.run.plan.players[player].name;
                let command = explain_command(lab, self.run, name, seed);
                writeln!(self.output, "\nSee the worst: {command}")?;
            }
        }
        self.output.flush()
    }
}
