//! Explaining solo games.

use std::io::{self, BufWriter, Write};

use snakelab_bench::{Lab, export::Items, request::Selection};
use snakelab_cli::{
    exit::{note, usage},
    progress::Progress,
};
use snakelab_reports::{
    board, counted,
    explain::{Entry, causes_text, decisive_moment, game_text},
    pace::{gap_text, pace_text},
};
use snakelab_simulator::{Seed, names::excerpt};
use snakelab_solo::{Causes, Explained, PaceGap, PaceTotals, Rival, SavedRun, Solo, explain};

use super::{Format, Options};
use crate::{
    commands::play::position_file,
    game::{explain_command, game_command},
};

pub fn execute(
    options: &Options,
    lab: &Lab,
    Selection { run, players }: Selection<Solo>,
) -> anyhow::Result<()> {
    if options.rotation.is_some() {
        return Err(usage("--rotation is for matches"));
    }
    let rival = rival(options, lab, &run, &players)?;
    let mut printer = Printer::new(options, &run);
    printer.rival = rival.as_ref().map(|(name, rival)| (rival.of, name.clone()));
    let games = run.played / run.plan.players.len() as u64 * players.len() as u64;
    let is_quiet = options.seed.is_some() || options.format != Format::Table;
    let progress = Progress::new(Some(games), is_quiet);
    explain(
        lab,
        &run,
        (&players, rival.map(|it| it.1)),
        options.seed,
        options.threads.threads(),
        |explained| {
            progress.advance();
            printer.game(explained)
        },
    )?;
    drop(progress);
    if printer.causes.iter().all(|causes| causes.games == 0) {
        return Err(options.no_games(run.id));
    }
    if let Some(name) = options.rival.as_ref().filter(|_| printer.gap.seeds() == 0) {
        log::warn!("`{}` has no game with food on these seeds", excerpt(name));
    }
    Ok(printer.finish(lab)?)
}

/// The run's best new bot, or else its first saved one.
fn own_player(run: &SavedRun) -> Option<usize> {
    run.own_player(None).or_else(|| run.plan.players.iter().position(|it| it.is_program()))
}

/// The rival, with its name, of the one player that is asked for, or else of the user's own.
fn rival(
    options: &Options,
    lab: &Lab,
    run: &SavedRun,
    players: &[usize],
) -> anyhow::Result<Option<(String, Rival)>> {
    let Some(text) = &options.rival else {
        let only = players.first().copied().filter(|_| players.len() == 1);
        let own = only
            .or(own_player(run))
            .filter(|it| players.contains(it) && options.format == Format::Table);
        return Ok(own
            .map(|own| Rival::best(lab, run, own))
            .transpose()?
            .map(|it| ("the lab's best".into(), it)));
    };
    let (other, player) = match (run.player_called(text), Selection::<Solo>::find(lab, text)) {
        (Ok(player), _) => (run.clone(), player),
        (_, Ok(Some(selection))) => (selection.run.clone(), selection.only_player()?),
        (Err(error), Ok(None)) => {
            return Err(usage(format!("{error}. Give a player of another run as RUN/NAME")));
        }
        (_, Err(error)) => return Err(error.into()),
    };
    let others =
        Vec::from_iter(players.iter().copied().filter(|&it| (other.id, player) != (run.id, it)));
    let own = others.first().copied().filter(|_| others.len() == 1).or(own_player(run));
    let own = own.filter(|it| others.contains(it)).ok_or_else(|| {
        usage("--rival needs one other player to set beside it; name that as RUN/NAME")
    })?;
    if other.plan.contest != run.plan.contest {
        return Err(usage(format!(
            "`{}` has played other boards than run {}",
            excerpt(text),
            run.id
        )));
    }
    Ok(Some((excerpt(text), Rival::named(lab, own, other, player)?)))
}

/// Prints games as they come, and keeps what the table needs.
struct Printer<'a> {
    options: &'a Options,
    run: &'a SavedRun,
    output: BufWriter<io::Stdout>,
    items: Option<Items<BufWriter<io::Stdout>>>,
    /// For each player of the run.
    causes: Vec<Causes>,
    paces: Vec<PaceTotals>,
    /// The player that has a rival, and the rival's name.
    rival: Option<(usize, String)>,
    gap: PaceGap,
    /// The game with a decisive moment that ended worst, of the user's own player if there is one: its merit, its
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
            paces: vec![PaceTotals::default(); run.plan.players.len()],
            rival: None,
            gap: PaceGap::default(),
            worst: None,
            positions: 0,
        }
    }

    fn game(&mut self, Explained { game, explanation, pace, rival }: &Explained) -> io::Result<()> {
        let (player, record) = (game.player, &game.record);
        if let Some(pace) = pace {
            self.paces[player].add(pace);
            rival.iter().for_each(|rival| self.gap.add(record.seed, pace, rival));
        }
        let name = &self.run.plan.players[player].name;
        let is_first = self.causes.iter().all(|causes| causes.games == 0);
        self.causes[player].add(record, explanation);
        let is_other = own_player(self.run)
            .map_or(self.run.plan.players[player].is_saved(), |it| it != player);
        if decisive_moment(explanation).is_some() {
            let growth = if record.rules.has_food() { record.eaten.into() } else { record.moves };
            let merit = (is_other, f64::from(growth) / f64::from(record.open));
            if self.worst.is_none_or(|(least, ..)| merit < least) {
                self.worst = Some((merit, player, record.seed));
            }
        }
        match (&mut self.items, self.options.format) {
            (Some(items), _) => items.write(&Entry::new(name, record, explanation, pace.as_ref())),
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
        if let Some(items) = self.items.take() {
            items.finish()?;
        } else if self.options.format == Format::Board {
            note(format_args!("Wrote {}.", counted(self.positions, "losing position")));
        } else if self.options.seed.is_none() {
            let names = self.run.plan.players.iter().map(|player| player.name.as_str());
            let players =
                Vec::from_iter(names.zip(self.causes.clone()).filter(|(_, it)| it.games > 0));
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
        if self.options.format == Format::Table {
            self.print_paces(lab)?;
        }
        self.output.flush()
    }

    fn print_paces(&mut self, lab: &Lab) -> io::Result<()> {
        let names = self.run.plan.names();
        let paces =
            Vec::from_iter(names.iter().copied().zip(&self.paces).filter(|it| it.1.meals > 0));
        if !paces.is_empty() {
            write!(self.output, "\nWhere the moves went\n\n{}", pace_text(&paces))?;
        }
        let Some((own, rival)) = self.rival.as_ref().filter(|_| self.gap.meals > 0) else {
            return Ok(());
        };
        let command = |seed, moves| {
            format!("{} --at {moves}", game_command("play", lab, self.run, names[*own], seed))
        };
        write!(self.output, "\n{}", gap_text(&self.gap, [&excerpt(names[*own]), rival], command))
    }
}
