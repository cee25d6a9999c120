//! The solo game in the commands.

use snakelab_bench::{Lab, LabError};
use snakelab_cli::exit::usage;
use snakelab_reports::{paired_cycles_text, regret_line, regret_text, strategy_advice};
use snakelab_simulator::Catalog;
use snakelab_solo::{Plan, Regret, Roster, SavedRun, Solo, Summary, profile::Profile};

use super::{Game, GameOptions, MatchOptions, explain_command};

/// Regret needs the games read twice more, so larger runs get it only from `snakelab regret`.
const MAX_GAMES_FOR_REGRET: u64 = 100_000;

impl Game for Solo {
    fn roster(catalog: &Catalog) -> Roster {
        catalog.clone().into()
    }

    fn from_flags(flags: &GameOptions) -> anyhow::Result<Self> {
        if flags.matches != MatchOptions::default() {
            return Err(usage("the flags of a match do not go with a solo game"));
        }
        Ok(Self { arena: flags.boards.arena()? })
    }

    fn remove_timings(summary: &mut Summary) {
        summary.strategies.iter_mut().for_each(|standing| standing.ns_per_move = None);
    }

    fn advice(plan: &Plan, roster: &Roster) -> Option<String> {
        strategy_advice(plan, &roster.catalog)
    }

    fn costs(lab: &Lab, plan: &Plan) -> anyhow::Result<String> {
        let [a, b] = &plan.players[..] else { return Ok(String::new()) };
        let profiles = Profile::of_saved(lab, a)?.into_iter().chain(Profile::of_saved(lab, b)?);
        Ok(paired_cycles_text(&Vec::from_iter(profiles)))
    }

    fn hints(lab: &Lab, run: &SavedRun, has_details: bool) -> anyhow::Result<String> {
        let players = &run.plan.players;
        let new = Vec::from_iter((0..players.len()).filter(|&it| !players[it].is_saved()));
        let own = new.iter().filter(|&&it| new.len() == 1 || players[it].is_program());
        let own = own.filter(|_| run.plan.games() <= MAX_GAMES_FOR_REGRET).map(|&it| (run, it));
        let regrets = Vec::from_iter(Regret::all(lab, &Vec::from_iter(own))?.into_iter().flatten());
        Ok(match regrets.iter().rev().max_by(|a, b| a.relative.total_cmp(&b.relative)) {
            Some(best) if has_details => format!("\n{}", regret_table(lab, run, &regrets, best)),
            Some(best) => {
                regret_line(best, |game| explain_command(lab, run, &best.name, game.seed))
            }
            None => String::new(),
        })
    }

    fn relative_scores(
        lab: &Lab,
        players: &[(&SavedRun, usize)],
    ) -> anyhow::Result<Vec<Option<f64>>> {
        match Regret::all(lab, players) {
            Err(error @ LabError::UnreadableRun { .. }) => {
                log::warn!("{error}; so no player is set against the lab's best");
                Ok(vec![None; players.len()])
            }
            regrets => Ok(regrets?.iter().map(|it| Some(it.as_ref()?.relative)).collect()),
        }
    }
}

/// The players' regret, with the command that shows the worst game of `focus`, which is of `run`.
pub fn regret_table(lab: &Lab, run: &SavedRun, players: &[Regret], focus: &Regret) -> String {
    regret_text(players, focus, |game| explain_command(lab, run, &focus.name, game.seed))
}
