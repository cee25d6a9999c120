//! The sentences and the table about a search for the best parameters.

use serde_json::Value;
use snakelab_bench::{
    Interval, Metric, Verdict,
    tune::{End, Findings},
};
use snakelab_simulator::names::printable;

use crate::{
    Reported, Table,
    format::{self, counted},
    screen::wrapped,
};

/// How the best setting has fared against the start on fresh seeds.
pub struct Confirmation {
    /// The verdict, with the best as `a`.
    verdict: Verdict,
    /// The best's lead, where more is better.
    lead: f64,
    ci95: Option<Interval>,
    seeds: u64,
    metric: Metric,
    unit: String,
    /// The unit of the search's own scores.
    pub(crate) score_unit: String,
}

impl Confirmation {
    pub(crate) fn of_solo(summary: &snakelab_solo::Summary) -> Self {
        let (pair, unit) = (&summary.pairs[0], format::unit(summary));
        let is_lower_better = summary.better.oriented(1.0) < 0.0;
        Self {
            verdict: pair.verdict,
            lead: summary.better.oriented(pair.mean_diff),
            ci95: pair.ci95.map(|it| if is_lower_better { it.negated() } else { it }),
            seeds: pair.games,
            metric: summary.metric,
            score_unit: unit.clone(),
            unit,
        }
    }

    /// A pair of matches has its better player first, so this needs the name of the best setting.
    pub(crate) fn of_matches(summary: &snakelab_versus::Summary, best: &str) -> Self {
        let pair = summary.comparison().with_first(best);
        let (lead, even) = pair.mean_diff.map_or((pair.score, 0.5), |difference| (difference, 0.0));
        let points = |share: f64| 100.0 * (share - even);
        let unit = "percentage points";
        Self {
            verdict: pair.verdict,
            lead: points(lead),
            ci95: pair.ci95.map(|Interval(low, high)| Interval(points(low), points(high))),
            seeds: summary.samples,
            metric: Metric::Score,
            unit: unit.into(),
            score_unit: if summary.snakes == 1 { "turns" } else { unit }.into(),
        }
    }

    pub(crate) fn headline(&self) -> &'static str {
        match self.verdict {
            Verdict::A => "The search found a better setting than the start",
            _ => "The search found nothing better than the start",
        }
    }

    /// What the fresh seeds have shown.
    pub(crate) fn evidence(&self, findings: &Findings) -> String {
        if findings.best == findings.start {
            return "Its best setting is the start itself.".into();
        }
        let number = |value| format::signed(self.metric, value);
        format!(
            "On {} the lead of its best setting is {} {} (95 %: {}){}.",
            counted(self.seeds, "fresh seed"),
            number(self.lead),
            self.unit,
            format::interval(self.ci95, number),
            match self.verdict {
                Verdict::A => "",
                Verdict::B => ", so that is worse",
                _ => ", which shows no gain",
            }
        )
    }

    /// How to use the best setting, if it is better.
    pub(crate) fn advice(&self, findings: &Findings) -> Option<String> {
        let player = shlex::try_quote(findings.player.as_ref()?).unwrap_or_default();
        (self.verdict == Verdict::A).then(|| format!("Enter it as {}", printable(&player)))
    }
}

/// What `snakelab tune` prints. `best` is the name that the summary has for the best setting.
pub fn search_text<C: Reported>(findings: &Findings, summary: &C::Summary, best: &str) -> String {
    let confirmation = C::confirmation(summary, best);
    let answer = format!("{}\n{}", confirmation.headline(), confirmation.evidence(findings));
    let parts = [wrapped(answer), table(findings).to_string()].into_iter();
    let parts = parts.chain(ends(findings).map(wrapped)).chain(confirmation.advice(findings));
    Vec::from_iter(parts).join("\n\n") + "\n"
}

/// A value as users type it.
pub(crate) fn value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), printable)
}

pub(crate) fn importance(share: f64) -> String {
    if share > 0.0 { format::percent(share) } else { "none shown".into() }
}

pub(crate) fn table(findings: &Findings) -> Table {
    let rows = findings.effects().map(|(key, effect)| {
        let [start, best] = [&findings.start, &findings.best].map(|it| it.get(key).map(value));
        [Some(key.to_owned()), start, best, Some(importance(effect.importance))]
            .map(Option::unwrap_or_default)
            .into()
    });
    Table::new(&["parameter", "start", "best", "importance"], 1..4, rows)
}

/// Says which best values lie at the ends of their ranges, if any do.
pub(crate) fn ends(findings: &Findings) -> Option<String> {
    let ends = Vec::from_iter(findings.effects().filter_map(|(key, effect)| {
        Some(format!("{key} ({})", if effect.end? == End::Low { "low" } else { "high" }))
    }));
    let list = ends.join(", ");
    (!ends.is_empty()).then(|| {
        format!(
            "The best lies at or near the end of its range for {list}. Widen the range if you can."
        )
    })
}
