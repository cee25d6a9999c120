//! What a chapter's first screen says: the verdict, why, and what to do next.

use itertools::Itertools;
use snakelab_bench::{Contest, Lab, Pair, RunGroup, Verdict};

use super::Purpose;
use crate::{
    format::{self, NAME_COLUMNS, counted, grouped, percent, reference},
    losses::{cure, meaning},
    tournament,
};

#[derive(Default)]
pub(super) struct Brief {
    pub verdict: String,
    pub why: Option<String>,
    /// What each step is for, and its command.
    pub steps: Vec<(String, String)>,
}

impl Brief {
    pub fn of_solo_games(
        group: &snakelab_solo::RunGroup<'_>,
        pair: Option<&Pair>,
        why: Option<&String>,
        purpose: Purpose,
    ) -> Self {
        let summary = &group.summary;
        let labels = format::labels(summary, NAME_COLUMNS);
        let mut brief =
            Self { verdict: format::answer(summary) + ".", why: why.cloned(), steps: Vec::new() };
        // The author of a new player has that one to mend, whether or not it is ahead.
        let is_new = |name: &str| summary.focus.as_ref().is_some_and(|[new, _]| new == name);
        let own = pair.map(|it| if is_new(&it.a) { &it.a } else { &it.b });
        let own = own.unwrap_or(&summary.ranking()[0].name);
        if let Some(Pair { a, b, verdict: Verdict::Undecided, games_to_decide: Some(_), .. }) = pair
        {
            brief.add_comparison(group, [a, b]);
        }
        let what = format!("See where {} goes wrong:", labels.of(own));
        brief.add(group, what, format!("explain {}", reference(group, own)));
        brief.with_view(group, purpose)
    }

    /// `own` is the player whose losses matter most.
    pub fn of_matches(group: &snakelab_versus::RunGroup<'_>, own: &str, purpose: Purpose) -> Self {
        let summary = &group.summary;
        let name = tournament::labels(summary, NAME_COLUMNS).of(own);
        let warning = tournament::missed_moves_warning(summary).map(|it| format!("Warning: {it}."));
        let verdict = tournament::evidence(summary).into_iter().chain(warning).join(" ");
        let mut brief = Self { verdict, ..Self::default() };
        let kinds = summary.players.iter().filter(|it| it.name == own).flat_map(|it| &it.kinds);
        let deaths: u64 = kinds.clone().map(|(_, count)| count).sum();
        if let Some((&kind, &count)) = kinds.max_by_key(|&(_, count)| count) {
            brief.why = Some(format!(
                "Of {} of {name}, {} are of the kind “{}”: {}. {}.",
                counted(deaths, "death"),
                percent(count as f64 / deaths as f64),
                kind.name(),
                meaning(kind),
                cure(kind)
            ));
            let what = format!("Find the losing turns of {name}:");
            brief.add(group, what, format!("explain {}", reference(group, own)));
        }
        brief.with_view(group, purpose)
    }

    fn add_comparison<C: Contest>(&mut self, group: &RunGroup<'_, C>, names: [&str; 2]) {
        let players = names.map(|name| reference(group, name)).join(" ");
        self.add(group, "Play on until it is decided:".into(), format!("compare {players}"));
    }

    fn with_view<C: Contest>(mut self, group: &RunGroup<'_, C>, purpose: Purpose) -> Self {
        if purpose == Purpose::Page {
            let runs = group.runs.iter().map(|run| run.id).join(" ");
            self.add(group, "Open any game in the browser:".into(), format!("view {runs}"));
        }
        self
    }

    fn add<C: Contest>(&mut self, group: &RunGroup<'_, C>, what: String, command: String) {
        self.steps.push((what, format!("snakelab {command}{}", Lab::flag_for(group.lab.folder()))));
    }
}

/// Says that a chapter does not rest on all the games of its runs, if it does not.
pub(super) fn notice<C: Contest>(group: &RunGroup<'_, C>) -> Option<String> {
    if group.runs.iter().any(|run| run.horizon.is_some()) {
        return Some("This is only from the first seeds, and changes once all are read.".into());
    }
    let run = group.runs.iter().find(|run| !run.is_complete())?;
    Some(format!(
        "Run {} is not finished: this is from {} of its {}.",
        run.id,
        grouped(run.played),
        counted(run.plan.games(), "game")
    ))
}
