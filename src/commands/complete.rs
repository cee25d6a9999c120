//! Playing a run to its end and printing it, which all commands that complete a run share.

use std::io::{self, Write};

use snakelab_bench::{GameKey, Lab, Plan, Run, SavedRun};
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
}

impl<G: Game> Printer<'_, G> {
    fn finish(self, plan: &Plan<G>, summary: &G::Summary) -> anyhow::Result<()> {
        let advice = G::advice(plan, self.roster).filter(|_| self.output.is_ranking());
        self.output.finish::<G>(Some(summary))?;
        Ok(advice.map_or(Ok(()), |advice| writeln!(io::stdout(), "\n{advice}"))?)
    }
}

pub fn unsaved<G: Game>(mut run: Run<G>, mut printer: Printer<'_, G>) -> anyhow::Result<()> {
    let plan = run.plan().clone();
    run.detail = printer.output.detail();
    let summary = run.play(on_game(&plan, &mut printer.output)?)?;
    printer.finish(&plan, &summary)
}

/// Plays the games that `saved` lacks, if there is a `run` for them. It then prints the whole and
/// writes its report, and does either of these if the other fails.
pub fn saved<G: Game>(
    lab: &Lab,
    saved: &SavedRun<G>,
    run: Option<Run<G>>,
    mut printer: Printer<'_, G>,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    let (plan, detail, roster) = (&saved.plan, printer.output.detail(), printer.roster);
    if plan.games() == 0 {
        note(format_args!("Run {} is a shard without a seed, so it has no games.", saved.id));
        return Ok(());
    }
    let summary = if let Some(mut run) = run {
        run.detail = detail;
        let on_game = on_game(plan, &mut printer.output)?;
        resumable(lab, saved, run.is_forced, || run.play_into(lab, saved, on_game))?
    } else {
        let summary = lab.summarise(saved, detail, printer.output.games(plan, None)?)?;
        lab.conclude(saved, &plan.seeds, &G::means(&summary))?;
        summary
    };
    let is_ranking = printer.output.is_ranking();
    let printed = printer.finish(plan, &summary).and_then(|()| {
        let regret = if is_ranking { G::regret_text(lab, &lab.run(saved.id)?)? } else { None };
        Ok(regret.map_or(Ok(()), |text| write!(io::stdout(), "\n{text}"))?)
    });
    announce::<G>(lab, saved.id, summary, roster, open).and(printed)
}

/// A function that prints each game and moves a progress bar, which goes when it is dropped.
fn on_game<G: Game>(
    plan: &Plan<G>,
    output: &mut Output,
) -> anyhow::Result<impl FnMut(GameKey, &G::Record) -> io::Result<()>> {
    let mut progress = Progress::of(plan, output.is_scrolling());
    let mut print = output.games(plan, None)?;
    Ok(move |key, record: &_| {
        progress.game(plan, key, record);
        print(record)
    })
}
