//! `snakelab run`

use clap::Args;
use snakelab_bench::{Lab, Metric, Origin, Run, Side};
use snakelab_simulator::{Catalog, Record};

use crate::{
    exit::note,
    options::{self, BoardOptions, SaveOptions, SeedOptions, ThreadOptions},
    output::OutputOptions,
    players::{Players, sides},
    progress::Progress,
    saved,
};

const DEFAULT_GAMES: u64 = 1000;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    seeds: SeedOptions,
    /// What is compared: score, or share (score ÷ open cells)
    #[arg(long, default_value = "score", value_parser = options::metric)]
    metric: Metric,
    #[command(flatten)]
    pub threads: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    pub save: SaveOptions,
    #[command(flatten)]
    boards: BoardOptions,
}

impl Options {
    /// The run that the flags ask for.
    pub fn run(&self, catalog: &Catalog) -> anyhow::Result<Run> {
        let mut players = self.players.sides(&self.save.lab, catalog)?;
        let (arena, seeds) =
            sides::arena_and_seeds(&players, &self.boards, &self.seeds, DEFAULT_GAMES)?;
        if players.is_empty() {
            players.extend(catalog.defaults_for(&arena).into_iter().map(Side::Live));
        }
        let run = Run::of_sides(arena, players, seeds)?;
        self.save.label.as_deref().map(Lab::check_label).transpose()?;
        Ok(run.with_metric(self.metric).with_shard(self.save.shard))
    }
}

pub(super) fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let run = options.run(catalog)?;
    let output = options.output.open(run.plan())?;
    let run = run.with_detail(output.detail).with_crew(options.threads.crew());
    let plan = run.plan();
    let mut output = output.with_advice(plan, catalog);
    let mut progress = Progress::new(Some(plan.games()), output.is_scrolling())?;
    let printer = &mut output;
    let on_game = move |name: &str, record: &Record| {
        progress.game(name, record);
        printer.game(name, record, None)
    };
    if options.save.no_save {
        if plan.games() == 0 {
            note("This shard has no seed, so it has no games.");
            return Ok(());
        }
        let summary = run.play(on_game)?;
        return output.finish(Some(&summary));
    }
    let lab = Lab::open_or_create(&options.save.lab.lab)?;
    let begun = lab.begin(plan, options.save.label.as_deref(), &Origin::here(plan))?;
    if plan.games() == 0 {
        return saved::conclude(&lab, &begun, output, &options.save.open);
    }
    let summary = saved::resumable(&lab, &begun, "", || run.play_into(&lab, &begun, on_game))?;
    saved::publish(&lab, &begun, summary, output, &options.save.open)
}
