//! Snapshots of the tables and of three charts, from small seeded runs.
//!
//! After an intended change, renew them with `INSTA_UPDATE=always cargo test -p snakelab-reports`
//! and read the diff. The charts are plain SVG files in `snapshots/`, which a browser opens.

use insta::{assert_binary_snapshot, assert_snapshot};
use snakelab_bench::{Caption, Lab, PlayerSpec, Run, Seeds, Source, Threads};
use snakelab_reports::{Report, Reported, history, listing, strategy_advice};
use snakelab_simulator::{Arena, Catalog, Settings};
use snakelab_solo::{Plan, RunGroup, Solo, Summary};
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

fn run(flags: &[(&str, &str)], strategies: &[&str]) -> Plan {
    let players = strategies.iter().map(|name| PlayerSpec::new(name, Source::Builtin));
    Plan::new(Solo { arena: arena(flags) }, players.collect(), Seeds::first(GAMES).unwrap())
        .unwrap()
}

fn start(plan: Plan) -> Run<Solo> {
    Run::start(plan, &Catalog::builtin().into(), None, Threads::default()).unwrap()
}

fn marathon() -> Plan {
    run(MARATHON, &["bfs", "area", "multi"])
}

fn classic() -> Plan {
    run(CLASSIC, &["zigzag", "bfs"])
}

fn trail() -> Plan {
    run(TRAIL, &["area", "random"])
}

/// Clears the timings, which are the only figures that differ between two plays of a run.
fn without_timings(mut summary: Summary) -> Summary {
    for standing in &mut summary.strategies {
        standing.ns_per_move = None;
    }
    summary
}

fn play(plan: Plan) -> Summary {
    without_timings(start(plan).play(|_, _| Ok(())).unwrap())
}

#[test]
fn ranking_for_marathon() {
    assert_snapshot!(Solo::text(&play(marathon()), false));
}

#[test]
fn ranking_for_classic() {
    assert_snapshot!(Solo::text(&play(classic()), false));
}

#[test]
fn ranking_for_trail() {
    assert_snapshot!(Solo::text(&play(trail()), false));
}

#[test]
fn advice_is_given_where_the_default_strategies_are_not_made_for_the_rules() {
    let advice = |plan: Plan| strategy_advice(&plan, &Catalog::builtin());
    assert_eq!(advice(marathon()), None);
    assert!(advice(classic()).unwrap().starts_with("cycle is made"));
    assert!(advice(trail()).unwrap().starts_with("planner is made"));
}

#[test]
fn details() {
    assert_snapshot!(Solo::text(&play(marathon()), true));
}

#[test]
fn comparison() {
    let mut plan = run(MARATHON, &["multi", "bfs"]);
    plan.stopping.min_seeds = Some(GAMES);
    assert_snapshot!(Solo::comparison_text(&play(plan), false));
}

#[test]
fn history_of_a_finished_and_an_unfinished_run() {
    let folder = TempDir::new().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let finished = start(marathon())
        .begin(&lab, &Caption { label: Some("baseline".into()), note: Some("as released".into()) })
        .unwrap();
    start(marathon()).play_into(&lab, &finished, |_, _| Ok(())).unwrap();
    let unfinished = start(trail()).begin(&lab, &Caption::default()).unwrap();

    let entries = [finished.id, unfinished.id].map(|id| {
        let mut run = lab.run::<Solo>(id).unwrap();
        run.created = "2026-01-31T09:30:00Z".to_owned();
        (run.origin.commit, run.origin.dirty) = (Some("0123456789abcdef".to_owned()), Some(false));
        history::Entry::new(&run, None, None)
    });
    assert_snapshot!(history::text(&entries));
}

#[test]
fn strategy_listing() {
    assert_snapshot!(listing::text(
        &[listing::strategies(&Catalog::builtin()), listing::snakes()].concat()
    ));
}

#[test]
fn charts() {
    let folder = TempDir::new().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let run = start(marathon());
    let saved = run.begin(&lab, &Caption::default()).unwrap();
    let summary = run.play_into(&lab, &saved, |_, _| Ok(())).unwrap();
    let group = RunGroup::of_run(&lab, saved, without_timings(summary));
    let report = Report::new(&[group], None, &[]).unwrap();
    for name in ["ranking", "leads", "by-size"] {
        let chart = report.charts.iter().find(|chart| chart.name == name).expect(name);
        assert_binary_snapshot!(&format!("{name}.svg"), chart.svg.clone().into_bytes());
    }
}
