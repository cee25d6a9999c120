//! `snakelab regret`

use clap::Args;
use snakelab_bench::{RunError, request::Selection};
use snakelab_cli::{options::LabOptions, saved::warn_if_unfinished};
use snakelab_solo::Regret;

use crate::{game::regret_table, output::Format};

#[derive(Args)]
pub struct Options {
    /// Runs by number or label, or single players as RUN/NAME. The worst seeds are those of the
    /// last one's best bot, or else of its best player [default: latest]
    #[arg(value_name = "RUN[/NAME]")]
    players: Vec<String>,
    /// json gives one list; jsonl and csv a line for each player
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let lab = options.lab.open()?;
    let mut selections = Selection::all(&lab, &options.players)?;
    for Selection { run, players } in &mut selections {
        warn_if_unfinished(&lab, run);
        let is_own = |&player: &usize| !run.plan.players[player].is_saved();
        if players.iter().any(is_own) {
            players.retain(is_own);
        }
    }
    let players =
        selections.iter().flat_map(|it| it.players.iter().map(|&player| (&it.run, player)));
    let regrets =
        Vec::from_iter(Regret::all(&lab, &Vec::from_iter(players))?.into_iter().flatten());
    let run = &selections[selections.len() - 1].run;
    let is_bot = |it: &Regret| {
        run.plan.players.iter().any(|own| own.name == it.name && own.is_new_program())
    };
    let of_run = regrets.iter().filter(|it| it.run == run.id);
    let focus =
        of_run.max_by(|a, b| is_bot(a).cmp(&is_bot(b)).then(a.relative.total_cmp(&b.relative)));
    let focus = focus.ok_or(RunError::NoGames)?;
    Ok(options.format.print(&regrets, || regret_table(&lab, run, &regrets, focus))?)
}
