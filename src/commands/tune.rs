//! `snakelab tune`

use clap::{Arg, Args};
use snakelab_bench::{
    Lab, Metric, Run, SavedRun, Seeds,
    request::{Param, Request, WantedSeeds},
    tune::{Domain, Findings, Search, SearchRequest, Tuner},
};
use snakelab_cli::{
    options::{SaveOptions, ThreadOptions},
    progress::SearchProgress,
    saved::{begin, resumable},
};
use snakelab_simulator::{Catalog, numbers::within};

use super::complete::{self, Printer};
use crate::{
    game::{Game, GameOptions, for_kind},
    output::OutputOptions,
    players::Players,
};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    players: Players,
    /// A value that the result is measured against [default: a strategy's own, the middle of a range, or the first of a list]
    #[arg(long, value_name = "KEY=VALUE")]
    start: Vec<Param>,
    /// The games of the search. The confirmation comes on top [default: 2,000]
    #[arg(long, value_name = "GAMES", allow_negative_numbers = true, value_parser = within(1..=Seeds::MAX))]
    budget: Option<u64>,
    /// The most seeds of the confirmation, which stops once it is sure [default: as many as the budget would pay for, and at least 200, or for matches 20]
    #[arg(long, value_name = "SEEDS", allow_negative_numbers = true, value_parser = within(2..=Seeds::MAX))]
    confirm: Option<u64>,
    /// The search plays the first of these seeds, and the confirmation the next [default: from 1,000,000]
    #[arg(long, allow_negative_numbers = true)]
    seeds: Option<Seeds>,
    /// What solo games compare: score, or share (score ÷ open cells)
    #[arg(long, default_value = "score", value_parser = Metric::parse)]
    metric: Metric,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    save: SaveOptions,
    #[command(flatten)]
    game: GameOptions,
}

pub fn help(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "players" => flag.help("A strategy, with any parameters that are to stay fixed, or a bot's command"),
        "strategy" => flag.help("One of `snakelab strategies`"),
        "param" => flag.value_name("KEY=LOW..HIGH").help_heading(None).help(
            "A parameter of the strategy, or {KEY} in the bot's command. Its values are whole unless an end \
             has a point; add :log for that scale, or give a list such as safe,greedy \
             [default: all of a strategy's, but those that only buy effort]",
        ),
        "against" => flag.help("An opponent in matches; repeat it for more [default: the start]"),
        "format" => flag.help("table is for people; json, jsonl and csv give the one result to programs"),
        "details" => flag.help("Also print the confirmation as `compare --details` does"),
        "url" | "replays" => flag.hide(true),
        _ => flag,
    }
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let kind = options.players.kind(&options.game, &options.save.lab, catalog);
    for_kind!(kind, tune(options, catalog))
}

fn tune<G: Game>(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let (Options { save, .. }, roster) = (options, &G::roster(catalog));
    let (search, plan, lab) =
        options.request()?.plan(roster, |it| options.game.settings::<G>(it))?;
    let mut printer = Printer::new(options.output.open(true)?, roster);
    let mut run = Run::start(plan, roster, lab.as_ref(), options.threads.threads())?;
    if save.no_save {
        printer.findings = Some(find(&search, None, &mut run, roster)?);
        return complete::unsaved(run, printer)?.printed;
    }
    let lab = Lab::open_or_create(&save.lab.lab)?;
    let begun = begin(&lab, &run, &save.caption())?;
    lab.begin_search(begun.id, &search)?;
    printer.findings = Some(find(&search, Some((&lab, &begun)), &mut run, roster)?);
    complete::saved(&lab, &lab.run(begun.id)?, Some(run), printer, &save.open)?.printed
}

/// Plays the rounds that a search lacks, and leaves `run` ready to confirm its findings.
pub fn find<G: Game>(
    search: &Search,
    saved: Option<(&Lab, &SavedRun<G>)>,
    run: &mut Run<G>,
    roster: &G::Roster,
) -> anyhow::Result<Findings> {
    let roster = &|_: &_, _| roster.clone();
    let tuner = Tuner { search, saved: saved.map(|(lab, run)| (lab, run.id)), roster };
    let is_forced = run.is_forced;
    let mut tune = || tuner.tune(run, &mut SearchProgress::new(search));
    Ok(match saved {
        Some((lab, saved)) => resumable(lab, saved, is_forced, tune),
        None => tune(),
    }?)
}

impl Options {
    fn request(&self) -> anyhow::Result<SearchRequest> {
        let run = Request {
            seeds: self.seeds.clone().map_or(WantedSeeds::Usual, WantedSeeds::Listed),
            metric: self.metric,
            label: self.save.label.clone(),
            ..self.players.request(&self.save.lab)
        };
        let domains =
            run.bots.params.iter().map(|it| Ok((it.key.clone(), it.read(Domain::parse)?)));
        Ok(SearchRequest {
            domains: domains.collect::<anyhow::Result<_>>()?,
            start: self.start.iter().map(|it| (it.key.clone(), it.text.clone())).collect(),
            budget: self.budget,
            confirm: self.confirm,
            run,
        })
    }
}
