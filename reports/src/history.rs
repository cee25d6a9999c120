//! The list of saved runs, as text and as data to serialise.

use std::collections::BTreeMap;

use serde::Serialize;
use snakelab_bench::{Contest, Mean, Metric, Origin, RunId, SavedRun};
use snakelab_simulator::names::{excerpt, printable};

use crate::{
    Described, Table,
    format::{self, Labels, MISSING, NAME_COLUMNS, counted, grouped},
};

/// One run in the machine-readable output of `snakelab history`.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    id: RunId,
    label: Option<String>,
    created: String,
    #[serde(flatten)]
    origin: Origin,
    rules: Vec<&'static str>,
    settings: BTreeMap<&'static str, String>,
    boards: Option<String>,
    strategies: Vec<String>,
    seeds: String,
    shard: Option<String>,
    metric: Metric,
    games: u64,
    played: u64,
    complete: bool,
    standings: Vec<Mean>,
    /// The user's own player, its mean, and its score relative to the lab's best on each seed.
    player: Option<String>,
    player_mean: Option<f64>,
    player_relative: Option<f64>,
    /// Whether it is a run of `snakelab versus`.
    versus: bool,
    note: Option<String>,
    /// Whom its players have faced, without which their scores say little.
    #[serde(skip)]
    rivals: Vec<String>,
}

impl Entry {
    /// The entry for a run, which follows one of its players if there is one to follow. `relative` is
    /// that player's score against the lab's best.
    pub fn new<C: Described>(
        run: &SavedRun<C>,
        player: Option<usize>,
        relative: Option<f64>,
    ) -> Self {
        let plan = &run.plan;
        let rivals = plan.rivals().filter(|&rival| player.is_some_and(|own| own != rival));
        Self {
            id: run.id,
            label: run.label.clone(),
            created: run.created.clone(),
            origin: run.origin.clone(),
            rules: plan.contest.rule_names(),
            settings: plan.contest.given_flags().into_iter().collect(),
            boards: plan.contest.file_name().map(str::to_owned),
            strategies: plan.players.iter().map(|player| player.name.clone()).collect(),
            seeds: plan.seeds.to_string(),
            shard: plan.shard.map(|shard| shard.to_string()),
            metric: plan.metric,
            games: plan.games(),
            played: run.played,
            complete: run.is_complete(),
            standings: run.standings.clone(),
            player: player.map(|index| plan.players[index].name.clone()),
            player_mean: player.and_then(|index| run.standing(index)).map(|standing| standing.mean),
            player_relative: relative,
            versus: C::KIND == snakelab_versus::Settings::KIND,
            note: run.note.clone(),
            rivals: rivals.map(|rival| plan.players[rival].name.clone()).collect(),
        }
    }

    /// Says what it was played on.
    fn boards(&self, labels: &Labels<'_>) -> String {
        let mut boards =
            vec![if self.versus { "versus " } else { "" }.to_owned() + &self.rules.join(" and ")];
        let flags = self.settings.iter().filter(|&(&name, _)| name != "rules");
        boards.extend(flags.map(|(name, value)| format!("{name} {value}").trim_end().to_owned()));
        boards.extend(self.boards.as_deref().map(printable));
        match &self.rivals[..] {
            [] => {}
            few @ ([_] | [_, _]) => boards.push(format!(
                "against {}",
                Vec::from_iter(few.iter().map(|it| labels.of(it))).join(" and ")
            )),
            many => boards.push(format!("against {} others", many.len())),
        }
        boards.join(", ")
    }

    /// Its label, its note and its time, and what it has played.
    pub(crate) fn description(&self) -> [String; 4] {
        let labels = Labels::new(self.strategies.iter().map(String::as_str), NAME_COLUMNS);
        let seeds = format::seeds(&excerpt(&self.seeds), self.shard.as_deref());
        let commit = format::commit(&self.origin).map(|it| format!(", commit {it}"));
        [
            self.label.clone().unwrap_or_default(),
            self.note.clone().unwrap_or_default(),
            format!("{} UTC{}", format::date_and_time(&self.created), commit.unwrap_or_default()),
            format!("{}; {seeds}", self.boards(&labels)),
        ]
    }

    fn row(&self, labels: &Labels<'_>) -> Vec<String> {
        let shard = self.shard.as_ref().map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let (best, mean) = match self.standings.first() {
            Some(best) => {
                let tie = match self.standings.iter().filter(|it| it.mean == best.mean).count() {
                    1 => String::new(),
                    count => format!(" (tied with {})", counted(count as u64 - 1, "other")),
                };
                (labels.of(&best.name) + &tie, format::number(self.metric, best.mean))
            }
            None => (
                format!("({} of {} games played)", grouped(self.played), grouped(self.games)),
                MISSING.into(),
            ),
        };
        vec![
            self.id.to_string(),
            self.label.as_deref().map_or(MISSING.to_owned(), |it| labels.of(it)),
            format::date_and_time(&self.created),
            format::commit(&self.origin).unwrap_or(MISSING.to_owned()),
            self.boards(labels),
            excerpt(&self.seeds) + &shard,
            best,
            mean,
            self.player.as_deref().map_or(MISSING.to_owned(), |it| labels.of(it)),
            self.player_mean.map_or(MISSING.to_owned(), |mean| format::number(self.metric, mean)),
            self.player_relative.map_or(MISSING.to_owned(), |relative| format!("{relative:.3}")),
            self.note.as_deref().map(printable).unwrap_or_default(),
        ]
    }
}

/// The table that `snakelab history` prints, with a row for each run.
pub fn text(entries: &[Entry]) -> String {
    if entries.is_empty() {
        return String::new();
    }
    let header = [
        "run",
        "label",
        "begun (UTC)",
        "commit",
        "boards",
        "seeds",
        "best",
        "mean",
        "yours",
        "its mean",
        "relative to lab",
        "note",
    ];
    let names = entries.iter().flat_map(|entry| entry.strategies.iter().chain(&entry.label));
    let labels = Labels::new(names.map(String::as_str), NAME_COLUMNS);
    let rows = Vec::from_iter(entries.iter().map(|entry| entry.row(&labels)));
    let is_empty = |column: &usize| rows.iter().all(|row| ["", MISSING].contains(&&*row[*column]));
    let empty = Vec::from_iter((0..header.len()).filter(is_empty).map(|column| header[column]));
    format!("{}\n", Table::new(&header, [0, 7, 9, 10], rows).without(&empty))
}
