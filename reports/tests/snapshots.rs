//! Snapshots of the tables and of three charts, from small seeded runs.
//!
//! After an intended change, renew them with `INSTA_UPDATE=always cargo test -p snakelab-reports`
//! and read the diff. The charts are plain SVG files in `snapshots/`, which a browser opens.

use insta::{assert_binary_snapshot, assert_snapshot};
use snakelab_bench::{Comparison, Lab, Metric, Origin, Run, Seeds, Side, StoppingRule, Threads};
use snakelab_reports::{
    Report, comparison_text, details_text, history, listing, ranking_table, strategy_advice,
};
use snakelab_simulator::{Arena, Catalog, Settings};
use snakelab_solo::{RunGroup, SavedRun, Summary};
use tempfile::TempDir;

const GAMES: u64 = 30;

/// Boards of two size bands, so that the breakdown by size has something to show.
const MARATHON: &[(&str, &str)] = &[("width", "8-13"), ("height", "8-13"), ("walls", "5-9")];
const CLASSIC: &[(&str, &str)] = &[("rules", "classic"), ("width", "6"), ("height", "6")];
const TRAIL: &[(&str, &str)] = &[("rules", "trail"), ("level", "1-3")];

fn arena(flags: &[(&str, &str)]) -> Arena {
    let mut settings = Settings::default();
    for (name, value) in flags {
        settings.set(name, value).unwrap();
    }
    Arena::seeded(settings).unwrap()
}

fn run(flags: &[(&str, &str)], strategies: &[&str]) -> Run {
    let entrants = Catalog::builtin().enter(strategies).unwrap();
    Run::new(arena(flags), entrants, Seeds::first(GAMES).unwrap()).unwrap()
}

fn marathon() -> Run {
    run(MARATHON, &["bfs", "area", "multi"])
}

fn classic() -> Run {
    run(CLASSIC, &["zigzag", "bfs"])
}

fn trail() -> Run {
    run(TRAIL, &["area", "random"])
}

/// Clears the timings, which are the only figures that differ between two plays of a run.
fn without_timings(mut summary: Summary) -> Summary {
    for standing in &mut summary.strategies {
        standing.ns_per_move = None;
    }
    summary
}

fn play(run: &Run) -> Summary {
    without_timings(run.play(|_, _| Ok(())).unwrap())
}

/// Adds `run` to the lab, with a fixed commit and no games yet.
fn begin(lab: &Lab, run: &Run, label: Option<&str>) -> SavedRun {
    let mut origin = Origin::here(run.plan());
    origin.commit = Some("0123456789abcdef".to_owned());
    origin.dirty = Some(false);
    lab.begin(run.plan(), label, &origin).unwrap()
}

#[test]
fn ranking_for_marathon() {
    assert_snapshot!(ranking_table(&play(&marathon())));
}

#[test]
fn ranking_for_classic() {
    assert_snapshot!(ranking_table(&play(&classic())));
}

#[test]
fn ranking_for_trail() {
    assert_snapshot!(ranking_table(&play(&trail())));
}

#[test]
fn advice_is_given_where_the_default_strategies_are_not_made_for_the_rules() {
    let advice = |run: Run| strategy_advice(run.plan(), &Catalog::builtin());
    assert_eq!(advice(marathon()), None);
    assert!(advice(classic()).unwrap().contains("-s cycle"));
    assert!(advice(trail()).unwrap().contains("-s planner"));
}

#[test]
fn details() {
    assert_snapshot!(details_text(&play(&marathon())));
}

#[test]
fn comparison() {
    let side = |name| Side::Live(Catalog::builtin().enter(&[name]).unwrap().remove(0));
    let sides = [side("multi"), side("bfs")];
    let seeds = Seeds::first(GAMES).unwrap();
    let comparison = Comparison::new(arena(MARATHON), sides, seeds, Metric::Score).unwrap();
    let mut rule = StoppingRule::default();
    rule.min_games = GAMES;
    let summary = comparison.play(rule, Threads::default(), |_, _| Ok(())).unwrap();
    assert_snapshot!(comparison_text(&without_timings(summary)));
}

#[test]
fn history_of_a_finished_and_an_unfinished_run() {
    let folder = TempDir::new().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let finished = begin(&lab, &marathon(), Some("baseline"));
    marathon().play_into(&lab, &finished, |_, _| Ok(())).unwrap();
    let unfinished = begin(&lab, &trail(), None);

    let entries = [finished.id, unfinished.id].map(|id| {
        let mut run = lab.run(id).unwrap();
        run.created = "2026-01-31T09:30:00Z".to_owned();
        history::Entry::new(&run)
    });
    assert_snapshot!(history::text(&entries));
}

#[test]
fn strategy_listing() {
    assert_snapshot!(listing::text(&Catalog::builtin()));
}

#[test]
fn charts() {
    let folder = TempDir::new().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let run = marathon();
    let saved = begin(&lab, &run, None);
    let summary = run.play_into(&lab, &saved, |_, _| Ok(())).unwrap();
    let group = RunGroup::of_run(&lab, saved, without_timings(summary));
    let report = Report::new(&[group], None, &[]).unwrap();
    for name in ["ranking", "leads", "by-size"] {
        let chart = report.charts.iter().find(|chart| chart.name == name).expect(name);
        assert_binary_snapshot!(&format!("{name}.svg"), chart.svg.clone().into_bytes());
    }
}
