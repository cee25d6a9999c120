//! `snakelab run`, `compare` and `versus`, which take the same flags.

use anyhow::anyhow;
use clap::{Arg, Args, ValueEnum};
use snakelab_bench::{
    Contest, Lab, Metric, Run, Seeds, Shard, StoppingRule, Verdict, request::Request,
};
use snakelab_cli::{
    exit::{Unmet, is_closed_pipe, note, usage},
    options::{SaveOptions, SeedOptions, ThreadOptions},
    saved::begin,
};
use snakelab_simulator::{Catalog, names::excerpt, numbers::within};

use super::complete::{self, Outcome, Printer};
use crate::{
    game::{Game, GameOptions, for_kind},
    output::OutputOptions,
    players::Players,
};

/// What the three commands assume without a flag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Run,
    /// It plays until it is sure, and prints only the verdict.
    Compare,
    /// It plays matches.
    Versus,
}

/// The verdict that lets a command succeed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Requirement {
    /// The first player is shown to be better
    Better,
    /// The second player is not shown to be better
    NotWorse,
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    seeds: SeedOptions,
    /// Play only every N-th seed, from the K-th; `snakelab merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Stop as soon as it is clear which of two players is better (10,000 seeds at most by default)
    #[arg(long)]
    until_sure: bool,
    /// The seeds before the first look for a verdict. A rare disaster goes unseen in fewer [default: 200, and for matches 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(2..=Seeds::MAX))]
    min_games: Option<u64>,
    /// Also stop once the difference is shown to be within this: in the metric's units, and for matches in percentage points
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = StoppingRule::parse_margin)]
    margin: Option<f64>,
    /// End with status 3 unless the first of two players is so
    #[arg(long, value_name = "VERDICT", ignore_case = true, conflicts_with = "shard")]
    require: Option<Requirement>,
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

pub fn help_for_compare(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "until_sure" | "shard" | "replays" => flag.hide(true),
        "format" => {
            flag.help("table is for people; json, jsonl and csv give the one pair to programs")
        }
        _ => flag,
    }
}

pub fn help_for_versus(flag: Arg) -> Arg {
    let is_for_boards = flag.get_help_heading().is_some_and(|it| it.starts_with("Boards"));
    match flag.get_id().as_str() {
        "games" => flag.help("Play seeds 0 to N-1, each in every rotation of the seats"),
        "width" => flag.help("Columns, 3 to 25 [default: as --height, or 11]").help_heading(None),
        "height" => flag.help("Rows, 3 to 25 [default: as --width]").help_heading(None),
        "reuse" | "time_limit" | "metric" => flag.hide(true),
        _ => flag.hide(is_for_boards),
    }
}

pub fn execute(options: &Options, flavour: Flavour, catalog: &Catalog) -> anyhow::Result<()> {
    let kind = match flavour {
        Flavour::Versus => snakelab_versus::Settings::KIND.into(),
        _ => options.players.kind(&options.game, &options.save.lab, catalog),
    };
    for_kind!(kind, run(options, flavour, catalog))
}

fn run<G: Game>(options: &Options, flavour: Flavour, catalog: &Catalog) -> anyhow::Result<()> {
    let Options { save, .. } = options;
    let roster = G::roster(catalog);
    let (plan, lab) =
        options.request(flavour)?.plan(&roster, |it| options.game.settings::<G>(it))?;
    let costs = lab.as_ref().map(|lab| G::costs(lab, &plan)).transpose()?.unwrap_or_default();
    let printer = Printer {
        costs,
        ..Printer::new(options.output.open(flavour == Flavour::Compare)?, &roster)
    };
    if options.require.is_some() && !plan.is_one_pair() {
        return Err(usage(format!("--require is about two players, not {}", plan.contenders())));
    }
    let first = excerpt(&plan.players[0].name);
    let run = Run::start(plan, &roster, lab.as_ref(), options.threads.threads())?;
    let outcome = if !save.no_save {
        let lab = Lab::open_or_create(&save.lab.lab)?;
        let begun = begin(&lab, &run, &save.caption())?;
        complete::saved(&lab, &begun, Some(run), printer, &save.open)
    } else if run.plan().games() == 0 {
        note("This shard has no seed, so it has no games.");
        return Ok(());
    } else {
        complete::unsaved(run, printer)
    };
    match options.require {
        Some(requirement) => requirement.check(outcome, &first),
        None => outcome?.printed,
    }
}

impl Requirement {
    /// A closed output is otherwise a success, but must not let a run pass that has not earned it.
    fn check(self, outcome: anyhow::Result<Outcome>, first: &str) -> anyhow::Result<()> {
        let Outcome { verdict, printed } =
            outcome.map_err(|error| match is_closed_pipe(&error) {
                true => anyhow!("the output was closed before there was a verdict"),
                false => error,
            })?;
        let (is_met, finding) = match verdict {
            Some(Verdict::A) => (true, "is better"),
            Some(Verdict::B) => (false, "is worse"),
            _ => (self == Self::NotWorse, "is shown to be neither better nor worse"),
        };
        if is_met {
            note(format_args!("--require is met: {first} {finding}"));
        }
        match printed {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ if is_met => Ok(()),
            _ => Err(Unmet(format!("--require is not met: {first} {finding}")).into()),
        }
    }
}

impl Options {
    fn request(&self, flavour: Flavour) -> anyhow::Result<Request> {
        let is_comparison = self.until_sure || flavour == Flavour::Compare;
        let stopping =
            StoppingRule { min_seeds: self.min_games, margin: self.margin, max_seeds: None };
        if is_comparison && self.shard.is_some() {
            return Err(usage(
                "--shard needs a fixed number of seeds, so it cannot stop at a verdict",
            ));
        }
        if !is_comparison && stopping != StoppingRule::default() {
            return Err(usage("--min-games and --margin are for `compare` and --until-sure"));
        }
        let (seeds, shard, metric) = (self.seeds.wanted(), self.shard, self.metric);
        Ok(Request {
            seeds,
            shard,
            metric,
            is_comparison,
            stopping,
            label: self.save.label.clone(),
            ..self.players.request(&self.save.lab)
        })
    }
}
