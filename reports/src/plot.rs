//! Finding one chart of a report, for `snakelab plot` and for Python.

use std::{cell::RefCell, collections::BTreeSet};

use itertools::Itertools;
use snakelab_bench::{
    Contest, Lab, PlayerSpec, RunError, RunGroup, Source, Tally,
    request::{Selection, pair_in},
};
use snakelab_simulator::names::{self, excerpt};
use snakelab_solo::{Plan, Played, Solo};

use crate::{Chart, FileKind, Purpose, ReportError, Reported, Style, page::charts_of_summary};

/// A figure as it was asked for.
#[derive(Clone, Debug)]
pub struct PlotRequest {
    /// Its file's kind.
    pub kind: FileKind,
    /// Its looks.
    pub style: Style,
    /// `OLD=NEW` for each player that is to have another name.
    pub names: Vec<String>,
    /// The two players of the charts that show a pair, by their old names or their new ones.
    pub pair: Option<[String; 2]>,
}

impl PlotRequest {
    /// The charts of saved runs.
    pub fn charts<C: Reported, E: From<ReportError> + From<RunError>>(
        &self,
        lab: &Lab,
        selections: Vec<Selection<C>>,
        roster: &C::Roster,
    ) -> Result<Vec<Chart>, E> {
        let renamed = Renamed::default();
        let rename = |players: &mut [PlayerSpec]| renamed.apply(&self.names, players);
        let groups = RunGroup::all_renamed(lab, selections, roster, &rename)?;
        let pair = renamed.check(self)?;
        let pair = pair.as_ref().map(|[a, b]| pair_in(&groups, [a, b])).transpose()?.flatten();
        let purpose = Purpose::Charts { label_room: self.style.label_room(self.kind) };
        Ok(C::report(&groups, pair, purpose)?.charts)
    }

    /// The charts of games that were not saved. Those that need replays or other runs are left out.
    pub fn charts_of_games(
        &self,
        plan: &Plan,
        games: &[Played],
    ) -> Result<Vec<Chart>, ReportError> {
        let (mut plan, renamed) = (plan.clone(), Renamed::default());
        renamed.apply(&self.names, &mut plan.players);
        let pair = renamed.check(self)?;
        let mut tally = <Solo as Contest>::Tally::new(&plan);
        for round in games.chunks_exact(plan.players.len()) {
            tally.add(round[0].record.seed, round);
        }
        let (summary, pair) = (tally.summary(&plan), pair.as_ref().map(|[a, b]| [&a[..], b]));
        if let Some([a, b]) = pair.filter(|[a, b]| summary.pair(a, b).is_none()) {
            let (a, b, names) = (excerpt(a), excerpt(b), plan.names().join(", "));
            let cause = format!("`{a}` and `{b}` are no pair here; choose two of {names}");
            return Err(ReportError::Refused(cause));
        }
        Ok(charts_of_summary(&summary, pair, self.style.label_room(self.kind)))
    }

    /// The content of the file for the chart of this name.
    pub fn draw(&self, charts: &[Chart], name: &str) -> Result<Vec<u8>, ReportError> {
        let chart = charts.iter().find(|chart| chart.name.eq_ignore_ascii_case(name.trim()));
        let names = || charts.iter().map(|chart| &chart.name).join(", ");
        let cause =
            || format!("these games have no chart `{}`; choose from {}", excerpt(name), names());
        chart.ok_or_else(|| ReportError::Refused(cause()))?.export(&self.style, self.kind)
    }
}

/// The old and the new name of each player.
#[derive(Default)]
struct Renamed(RefCell<Vec<[String; 2]>>);

impl Renamed {
    /// A name can hold `=` too, so a text is for the longest name that it begins with.
    fn apply(&self, texts: &[String], players: &mut [PlayerSpec]) {
        let old = Vec::from_iter(players.iter().map(|player| player.name.clone()));
        for text in texts {
            let matches = old
                .iter()
                .enumerate()
                .filter_map(|(index, name)| Some((index, new_name(text, name)?)));
            if let Some((index, new)) = matches.min_by_key(|(_, new)| new.len()) {
                players[index].name = PlayerSpec::new(new, Source::Builtin).name;
            }
        }
        names::make_unique(players.iter_mut().map(|player| &mut player.name));
        let both = old.into_iter().zip(players).map(|(old, player)| [old, player.name.clone()]);
        self.0.borrow_mut().extend(both);
    }

    /// Refuses a new name that is for no player, and gives the pair by the new names.
    fn check(self, request: &PlotRequest) -> Result<Option<[String; 2]>, ReportError> {
        let all = self.0.into_inner();
        let is_unused = |text: &&String| all.iter().all(|[old, _]| new_name(text, old).is_none());
        if let Some(text) = request.names.iter().find(is_unused) {
            let names = BTreeSet::from_iter(all.iter().map(|[old, _]| excerpt(old)));
            return Err(ReportError::Refused(format!(
                "`{}` is not OLD=NEW for a player; the players are {}",
                excerpt(text),
                names.iter().join(", ")
            )));
        }
        let new = |name: &String| {
            all.iter().find(|both| both.contains(name)).map_or(name, |it| &it[1]).clone()
        };
        Ok(request.pair.as_ref().map(|pair| pair.each_ref().map(new)))
    }
}

fn new_name<'a>(text: &'a str, old: &str) -> Option<&'a str> {
    let new = text.trim_start().strip_prefix(old)?.trim_start().strip_prefix('=')?.trim();
    Some(new).filter(|new| !new.is_empty())
}
