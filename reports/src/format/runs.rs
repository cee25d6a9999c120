//! The words for runs of either game: their settings, their origin, and how they belong together.

use snakelab_bench::{Contest, RunGroup, SavedRun};
use snakelab_solo::Solo;

use super::{commit, date_and_time};

/// A kind of game whose settings can be named.
pub trait Described: Contest {
    /// Its rule sets or modes.
    fn rule_names(&self) -> Vec<&'static str>;

    /// The flags that ask for it, without their dashes, but for a file's.
    fn given_flags(&self) -> Vec<(&'static str, String)>;

    /// The name of its file of boards.
    fn file_name(&self) -> Option<&str> {
        None
    }
}

impl Described for Solo {
    fn rule_names(&self) -> Vec<&'static str> {
        self.arena.rules().iter().map(|rules| rules.name()).collect()
    }

    fn given_flags(&self) -> Vec<(&'static str, String)> {
        self.arena.settings().flags()
    }

    fn file_name(&self) -> Option<&str> {
        self.arena.file().map(|file| file.name())
    }
}

impl Described for snakelab_versus::Settings {
    fn rule_names(&self) -> Vec<&'static str> {
        vec![self.game.name()]
    }

    fn given_flags(&self) -> Vec<(&'static str, String)> {
        self.flags()
    }
}

/// A player of a group as commands take it: `RUN/NAME`, quoted for a shell.
pub(crate) fn reference<C: Contest>(group: &RunGroup<'_, C>, name: &str) -> String {
    let saved =
        group.player(name).map(|(run, it)| format!("{}/{}", run.id, run.plan.players[it].name));
    shlex::try_quote(saved.as_deref().unwrap_or(name)).unwrap_or_default().into_owned()
}

/// Says which runs a group has, why they are not compared with the page's first group, which of their
/// seeds count, and which of their players are one.
pub(crate) fn runs_of<C: Described>(
    group: &RunGroup<'_, C>,
    first: &RunGroup<'_, C>,
) -> Vec<String> {
    let mut lines = Vec::from_iter(group.runs.iter().map(provenance));
    let (run, other) = (&group.runs[0], &first.runs[0]);
    if run.id != other.id {
        let reason = why_apart(run, other);
        lines.push(format!(
            "Run {} is not compared with run {}, because {reason}.",
            run.id, other.id
        ));
    }
    if group.runs.iter().any(|it| it.plan.seeds != run.plan.seeds) {
        lines.push(
            "These runs played different seeds. Only those that all of them share count here."
                .to_owned(),
        );
    }
    lines.extend(group.repeated_players().map(|(name, others)| {
        format!(
            "{name} also stands for {}, with the same result on every seed.",
            others.join(" and ")
        )
    }));
    lines
}

fn why_apart<C: Contest>(run: &SavedRun<C>, other: &SavedRun<C>) -> &'static str {
    let (plan, other) = (&run.plan, &other.plan);
    let reasons = [
        (plan.contest != other.contest, "it was played on other boards or under other rules"),
        (plan.metric != other.metric, "it has another metric"),
        (plan.shard != other.shard, "it is another shard"),
        (
            plan.stopping.is_sequential() || other.stopping.is_sequential(),
            "a run that stops at a verdict is no fair sample for other pairs",
        ),
        (plan.seeds.intersection(&other.seeds).is_none(), "they have no seed in common"),
        (plan.contest.seats() > 1, "their players have not faced the same opponents"),
    ];
    let found = reasons.into_iter().find(|reason| reason.0);
    found.map_or("the first chapter has none of its seeds, or no room for its players", |it| it.1)
}

/// Says which run this is, and which version, commit and flags produced it.
fn provenance<C: Described>(run: &SavedRun<C>) -> String {
    let SavedRun { id, label, note, created, origin, plan, .. } = run;
    let mut text = format!("Run {id}");
    text.extend(label.as_ref().map(|label| format!(" “{label}”")));
    text += &format!(", begun {} UTC with snakelab {}", date_and_time(created), origin.version);
    text.extend(commit(origin).map(|commit| format!(" at commit {commit}")));
    for (name, value) in plan.contest.given_flags() {
        text += format!(", --{name} {value}").trim_end();
    }
    text.extend(plan.contest.file_name().map(|name| format!(", --boards {name}")));
    text += if run.is_complete() { "" } else { "; not finished" };
    text.extend(note.as_ref().map(|note| format!(". Note: {note}")));
    text
}
