//! Playing a run to its end and printing it, which all commands that complete a run share.

use std::io::{self, Write};

use snakelab_bench::{GameKey, Lab, Plan, Run, SavedRun, Verdict, tune::Findings};
use snakelab_cli::{
    exit::note,
    options::OpenOptions,
    progress::Progress,
    saved::{announce, resumable},
};

use crate::{game::Game, output::Output};

/// The output, with the players that its advice may name.
pub struct Printer<'a, G: Game> {
    pub output: Output,
    pub roster: &'a G::Roster,
    /// The text that ends a table.
    pub costs: String,
    /// The search that the run confirms, which is printed in place of its summary.
    pub findings: Option<Findings>,
}

/// How a complete run came out, and whether that could be printed and reported.
pub struct Outcome {
    /// The verdict on its players, if they are two.
    pub verdict: Option<Verdict>,
    pub printed: anyhow::Result<()>,
}

impl<'a, G: Game> Printer<'a, G> {
    pub fn new(output: Output, roster: &'a G::Roster) -> Self {
        Self { output, roster, costs: String::new(), findings: None }
    }

    fn finish(self, plan: &Plan<G>, summary: &G::Summary) -> anyhow::Result<()> {
        if let Some(findings) = &self.findings {
            return self.output.finish_search::<G>(findings, summary, &plan.players[0].name);
        }
        let advice = G::advice(plan, self.roster).map(|advice| advice + "\n").unwrap_or_default();
        let rest = if self.output.is_table() { advice + &self.costs } else { String::new() };
        self.output.finish::<G>(Some(summary))?;
        Ok(write!(io::stdout(), "{rest}")?)
    }
}

pub fn unsaved<G: Game>(mut run: Run<G>, mut printer: Printer<'_, G>) -> anyhow::Result<Outcome> {
    let plan = run.plan().clone();
    let on_game = on_game(&mut run, &plan, &mut printer.output)?;
    let summary = run.play(on_game)?;
    Ok(Outcome { verdict: verdict(&plan, &summary), printed: printer.finish(&plan, &summary) })
}

/// Plays the games that `saved` lacks, if there is a `run` for them. It then prints the whole and
/// writes its report, and does either of these if the other fails.
pub fn saved<G: Game>(
    lab: &Lab,
    saved: &SavedRun<G>,
    run: Option<Run<G>>,
    mut printer: Printer<'_, G>,
    open: &OpenOptions,
) -> anyhow::Result<Outcome> {
    let plan = &saved.plan;
    if plan.games() == 0 {
        note(format_args!("Run {} is a shard without a seed, so it has no games.", saved.id));
        return Ok(Outcome { verdict: None, printed: Ok(()) });
    }
    let summary = if let Some(mut run) = run {
        let on_game = on_game(&mut run, plan, &mut printer.output)?;
        resumable(lab, saved, run.is_forced, || run.play_into(lab, saved, on_game))?
    } else {
        let detail = printer.output.detail();
        let summary = lab.summarise(saved, detail, printer.output.games(plan, None)?)?;
        lab.conclude(saved, &plan.seeds, &G::means(&summary))?;
        summary
    };
    let has_hints = printer.output.is_table() && printer.findings.is_none();
    let has_details = printer.output.details;
    let verdict = verdict(plan, &summary);
    let printed = printer.finish(plan, &summary).and_then(|()| {
        let hints =
            has_hints.then(|| G::hints(lab, &lab.run(saved.id)?, has_details)).transpose()?;
        Ok(write!(io::stdout(), "{}", hints.unwrap_or_default())?)
    });
    Ok(Outcome { verdict, printed: announce::<G>(lab, saved.id, summary, open).and(printed) })
}

fn verdict<G: Game>(plan: &Plan<G>, summary: &G::Summary) -> Option<Verdict> {
    plan.is_one_pair().then(|| G::verdict(plan, summary))
}

/// A function that prints each game of a run and moves a progress bar, which goes when it is dropped.
fn on_game<'a, G: Game>(
    run: &mut Run<G>,
    plan: &'a Plan<G>,
    output: &'a mut Output,
) -> anyhow::Result<impl FnMut(GameKey, &G::Record) -> io::Result<()> + use<'a, G>> {
    run.detail = output.detail();
    let mut progress = Progress::of(run, output.is_scrolling());
    let mut print = output.games(plan, None)?;
    Ok(move |key, record: &_| {
        progress.game(plan, key, record);
        print(record)
    })
}
