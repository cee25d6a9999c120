//! Explaining the deaths of matches.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

use serde_json::json;
use snakelab_bench::{
    GameKey, Lab,
    export::{Items, write_json_line},
    request::Selection,
};
use snakelab_cli::{
    exit::{note, usage},
    program,
    progress::Progress,
};
use snakelab_reports::{
    counted,
    losses::{Entry, Losses, loss_text, table_text},
    versus::outcome,
};
use snakelab_simulator::names::{excerpt, printable};
use snakelab_versus::{
    Log, Plan, Playback, Record, Settings,
    api::word,
    explain::{Kind, Loss, explain_run},
};

use super::{Format, Options};
use crate::game::{explain_command, quoted};

pub fn of_run(
    options: &Options,
    lab: &Lab,
    Selection { run, players }: Selection<Settings>,
) -> anyhow::Result<()> {
    if options.rival.is_some() {
        return Err(usage("--rival is for solo games"));
    }
    let flag = Lab::flag_for(lab.folder());
    let replay =
        |it: &Record| format!("{} --seed {} --rotation {}{flag}", run.id, it.seed, it.rotation);
    let mut printer = Printer::new(options, &run.plan, &replay, true);
    let progress =
        Progress::new(Some(run.played), options.seed.is_some() || options.format != Format::Table);
    let (rotation, mut games) = (options.rotation.map(|it| it as usize), 0);
    explain_run(lab, &run, &players, options.seed, options.threads.threads(), |record, losses| {
        progress.advance();
        if rotation.is_some_and(|it| it != record.rotation) {
            return Ok(());
        }
        games += 1;
        printer.game(record, losses)
    })?;
    drop(progress);
    if games == 0 {
        return Err(options.no_games(run.id));
    }
    if options.format == Format::Table && options.seed.is_none() && !printer.players.is_empty() {
        let name = |player: usize| run.plan.players[player].name.as_str();
        let rows =
            Vec::from_iter(printer.players.iter().map(|(&player, it)| (name(player), &it.0)));
        let own = run.own_player(None).filter(|it| printer.players.contains_key(it));
        let mut text = format!("How the snakes of run {} died\n\n{}", run.id, table_text(&rows));
        let mut players = printer.players.iter();
        if let Some((&player, (_, examples))) =
            players.find(|it| own.is_none_or(|own| own == *it.0))
        {
            text += "\nSee one of each kind:\n";
            for (kind, &(_, (seed, rotation))) in examples {
                let command = explain_command(lab, &run, name(player), seed);
                text += &format!("  {:7}  {command} --rotation {rotation}\n", kind.name());
            }
        }
        printer.output.write_all(text.as_bytes())?;
    }
    printer.finish()
}

pub fn of_log(options: &Options, Log { plan, record, .. }: &Log) -> anyhow::Result<()> {
    if options.seed.is_some() || options.rival.is_some() {
        return Err(usage("a file has one game, so --seed and --rival do not go with it"));
    }
    let names = plan.names();
    if let Some(name) = options.strategy.iter().find(|it| !names.contains(&it.as_str())) {
        return Err(usage(format!(
            "that game has no snake `{}`; it has {}",
            excerpt(name),
            names.join(", ")
        )));
    }
    let is_wanted = |&seat: &usize| {
        options.strategy.is_empty() || options.strategy.iter().any(|it| it == names[seat])
    };
    let losses = (0..names.len()).filter(is_wanted).filter_map(|seat| Loss::of(plan, record, seat));
    let replay = |_: &Record| quoted(&options.run) + &options.log.flags(&plan.contest);
    let mut printer = Printer::new(options, plan, &replay, false);
    printer.game(record, &Vec::from_iter(losses))?;
    printer.finish()
}

/// For each kind of loss, the game in which it is easiest to see, with the turns that it takes.
type Examples = BTreeMap<Kind, (u32, GameKey)>;

/// Prints deaths as they come, and keeps what the table needs.
struct Printer<'a> {
    options: &'a Options,
    plan: &'a Plan,
    /// The arguments with which `replay` finds a game.
    replay: &'a dyn Fn(&Record) -> String,
    is_saved: bool,
    output: BufWriter<io::Stdout>,
    items: Option<Items<BufWriter<io::Stdout>>>,
    players: BTreeMap<usize, (Losses, Examples)>,
    positions: u64,
}

impl<'a> Printer<'a> {
    fn new(
        options: &'a Options,
        plan: &'a Plan,
        replay: &'a dyn Fn(&Record) -> String,
        is_saved: bool,
    ) -> Self {
        let (output, items) =
            (BufWriter::new(io::stdout()), options.format.of_records().and_then(|it| it.items()));
        Self {
            options,
            plan,
            replay,
            is_saved,
            output,
            items,
            players: BTreeMap::new(),
            positions: 0,
        }
    }

    fn game(&mut self, record: &Record, losses: &[Loss]) -> io::Result<()> {
        let is_drawn =
            self.options.format == Format::Table && (self.options.seed.is_some() || !self.is_saved);
        if is_drawn && !(losses.is_empty() && self.is_saved) {
            let Settings { game, width, height, .. } = self.plan.contest;
            let place = self
                .is_saved
                .then(|| format!(", seed {}, rotation {}", record.seed, record.rotation));
            let (mode, place) = (game.name(), place.unwrap_or_default());
            writeln!(
                self.output,
                "{mode}, {width}×{height}{place}: {}\n",
                outcome(self.plan, record)
            )?;
        }
        for loss in losses {
            self.add(record, loss);
            if let Some(items) = &mut self.items {
                items.write(&Entry::new(self.plan, record, loss, self.is_saved))?;
            } else if is_drawn {
                self.draw(record, loss)?;
            } else if self.options.format == Format::Board {
                self.write_request(record, loss)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, record: &Record, loss: &Loss) {
        let own = &record.seats[loss.seat];
        let (losses, examples) = self.players.entry(own.player).or_default();
        losses.add(record, loss);
        // A trap of about four turns shows its cause, and can still be followed by eye.
        let awkwardness = loss.losing_turn.map_or(u32::MAX, |it| (own.turns() - it.0).abs_diff(4));
        let example = (awkwardness, (record.seed, record.rotation));
        examples.entry(loss.kind).and_modify(|it| *it = example.min(*it)).or_insert(example);
    }

    fn draw(&mut self, record: &Record, loss: &Loss) -> io::Result<()> {
        writeln!(self.output, "{}", loss_text(self.plan, record, loss))?;
        let Some((turn, _)) = loss.losing_turn else { return Ok(()) };
        let command = format!(
            "{} replay {} --you {} --turn {turn}",
            program(),
            (self.replay)(record),
            loss.seat
        );
        let post = "curl localhost:8000/move --header 'Content-Type: application/json' --data @-";
        writeln!(self.output, "To send it that request:\n  {} | {post}\n", printable(&command))
    }

    /// The request expects each move that is not shown to lose. One that was played and still is teaches nothing.
    fn write_request(&mut self, record: &Record, loss: &Loss) -> io::Result<()> {
        let Some((turn, options)) = loss.losing_turn else { return Ok(()) };
        let is_lesson =
            record.seats[loss.seat].played(turn).is_some_and(|it| !options.unrefuted.contains(it));
        let Some(playback) = Playback::at(self.plan, record, turn).filter(|_| is_lesson) else {
            return Ok(());
        };
        let mut request = json!(playback.request(loss.seat));
        request["expect"] = options.unrefuted.iter().map(word).collect();
        let game = (self.replay)(record);
        request["source"] =
            format!("{}; see {} explain {game}", loss.kind.name(), program()).into();
        self.positions += 1;
        write_json_line(&mut self.output, &request)
    }

    fn finish(mut self) -> anyhow::Result<()> {
        if let Some(items) = self.items {
            items.finish()?;
        } else if self.options.format == Format::Board {
            note(format_args!("Wrote {}.", counted(self.positions, "losing position")));
        } else if self.players.is_empty() {
            writeln!(self.output, "None of these snakes died.")?;
        }
        Ok(self.output.flush()?)
    }
}
