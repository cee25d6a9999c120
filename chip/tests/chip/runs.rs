//! What `profile` leaves behind: saved runs, flame graphs, and the choice within a budget.

use std::fs;

use serde_json::Value;
use snakelab_bench::{Lab, Metric};
use snakelab_simulator::{Detail, strategies::grid::Rules};
use snakelab_solo::Solo;
use snakelab_solo::profile::Profile;
use tempfile::TempDir;

use crate::{builtin, commands::chip, games, support::flame_graph};

fn profiles(folder: &TempDir, arguments: &str) -> Vec<Profile> {
    let (status, output, error) =
        chip(folder, &format!("profile {arguments} --emulator --format jsonl"));
    assert_eq!(status, 0, "{error}");
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn games_are_saved_with_their_cycles_and_can_be_replayed() {
    let folder = TempDir::new().unwrap();
    let printed = profiles(&folder, "area bfs --rules trail --games 3 --label monday");
    let lab = Lab::open(&folder.path().join(Lab::DEFAULT_FOLDER)).unwrap();
    let run = lab.find::<Solo>("monday").unwrap();
    assert!(run.is_complete() && run.plan.metric == Metric::Score);
    assert_eq!(Profile::of_run(&lab, run.id).unwrap(), printed);
    let area = &printed[0];
    assert_eq!(area.game_cycles.iter().map(|it| it.cycles.total).sum::<u64>(), area.cycles.total);

    let arena = games(Rules::Trail, 3, |_| ()).arena;
    assert!(run.plan.contest.arena.is_same_as(&arena));
    let saved = lab.game(&run, (2, 1), Detail::Replay).unwrap().unwrap();
    assert_eq!(saved.record, builtin("bfs").host.play(&arena.board(2), Detail::Replay));
    let page = fs::read_to_string(lab.folder().join("reports/1/report.html")).unwrap();
    assert!(page.contains("On the CH32V003") && page.contains("modelled"));
}

#[test]
fn no_save_writes_nothing() {
    let folder = TempDir::new().unwrap();
    assert_eq!(profiles(&folder, "area bfs --games 1 --no-save")[0].run, None);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn threads_change_no_figure() {
    let folder = TempDir::new().unwrap();
    let with =
        |threads| profiles(&folder, &format!("bfs --games 12 --no-save --threads {threads}"));
    assert_eq!(with(1), with(3));
}

#[test]
fn a_flame_graph_has_every_timed_cycle_and_the_inlined_functions() {
    let folder = TempDir::new().unwrap();
    for (strategy, inner) in [("zigzag", "ZigzagPlayer"), ("area", "fill")] {
        let flags = "--rules trail --level 1 --games 2 --no-save --flamegraph out/all.svg";
        let profile = profiles(&folder, &format!("{strategy} {flags}")).remove(0);
        let all = flame_graph(&folder.path().join("out/all.svg"));
        assert_eq!(all["all"], profile.cycles.total);
        assert!(all.keys().any(|name| name.contains(inner)), "{all:?}");
        // This is inlined into its only caller.
        assert!(all.keys().any(|name| name.ends_with("Device::decide")), "{all:?}");

        let worst = flame_graph(&folder.path().join("out/all-worst-move.svg"));
        assert_eq!(worst["all"], u64::from(profile.cycles.max.unwrap()));
        for line in [&profile.lines[0], &profile.worst_move_lines[0]] {
            let file = format!("{}/../{}", env!("CARGO_MANIFEST_DIR"), line.file);
            let source = fs::read_to_string(file).unwrap();
            assert_eq!(source.lines().nth(line.line as usize - 1).unwrap().trim(), line.source);
        }
    }
}

#[test]
fn the_best_within_a_budget_is_judged_on_the_host() {
    let folder = TempDir::new().unwrap();
    let contenders = "random area multi --games 2 --host-games 60";
    let slowest = profiles(&folder, "multi --games 2")[0].cycles.max.unwrap();
    let standings = |cycles: u32| {
        let judged = profiles(&folder, &format!("{contenders} --budget {cycles}"));
        let budgets = judged.into_iter().map(|profile| profile.budget.unwrap());
        Vec::from_iter(budgets.map(|it| (it.host_games, it.is_within, it.is_best)))
    };
    assert_eq!(standings(slowest), [(60, true, false), (60, true, false), (60, true, true)]);
    assert_eq!(standings(slowest - 1), [(60, true, false), (60, true, true), (60, false, false)]);
    let chart = fs::read_to_string(folder.path().join("snakelab-results/chip.svg")).unwrap();
    assert!(chart.contains("budget: ") && chart.contains("60 games"));

    let (status, text, error) =
        chip(&folder, &format!("profile {contenders} --emulator --budget 9"));
    assert!(text.contains("None is within 9 cycles; the quickest is random"), "{text}");
    assert!(status == 1 && error.contains("no strategy is within the budget"), "{error}");
}

#[test]
fn games_that_the_chip_would_not_have_played_are_not_saved() {
    let folder = TempDir::new().unwrap();
    let own = ["--crate", crate::TEST_STRATEGIES];
    let arguments = "profile altered --emulator --games 3 --format json".split(' ').chain(own);
    let (status, output, error) = crate::commands::chip_with(&folder, arguments);
    assert!(status == 1 && error.contains("3 of the moves of altered differ"), "{error}");
    assert!(serde_json::from_str::<Value>(&output).unwrap()["run"].is_null());
    assert!(!error.contains("Saved as run"));
}
