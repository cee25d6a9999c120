//! Results fit a terminal, begin with the answer, and are about the new player.

use assert_cmd::cargo::cargo_bin;

use crate::{Lab, mock_snake::PATIENT};

const LONG: &str = "a-version-with-a-rather-long-name-that-goes-on";

/// The standard output of a command, which with its messages must fit.
#[track_caller]
fn screen(lab: &Lab, arguments: &str) -> String {
    let output = lab.command(arguments).assert().success().get_output().clone();
    let [results, messages] =
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let all = format!("{results}{messages}");
    assert!(all.lines().count() <= 24, "{all}");
    assert!(all.lines().all(|line| line.chars().count() <= 100), "{all}");
    results
}

#[test]
fn solo_games_of_up_to_six_players_fit() {
    let lab = Lab::new();
    lab.write(
        "b.sh",
        "for key in a b c d e f g h; do echo \"[DATA] figure_$key = 1\" >&2; done; yes r",
    );
    assert!(
        screen(&lab, "run --games 300 --label v1")
            .starts_with("multi ranks first, ahead of prison: +")
    );
    let sweep = format!("--bot '{LONG}=sh b.sh {{x}}' --param x=1-4");
    for flags in [
        "v1/multi bfs --games 9",
        "pfs area --rules classic --width 6 --games 7",
        "bfs area --rules trail --games 9 --metric share",
    ] {
        screen(&lab, &format!("run {sweep} {flags}"));
    }
    let compared = screen(&lab, &format!("compare --bot '{LONG}=sh b.sh' v1/bfs --min-games 50"));
    assert!(compared.starts_with("v1/bfs is better\n"), "{compared}");
    assert!(lab.output("export 2 --format table --details").contains("[figure_h]"));
}

#[test]
fn matches_of_up_to_six_players_fit() {
    let lab = Lab::new();
    lab.write("s.sh", &format!("exec '{}' serve -s flood", cargo_bin!("snakelab").display()));
    let bot = format!("--bot '{LONG}=sh s.sh' --width 7 {PATIENT}");
    assert!(
        screen(&lab, &format!("compare -g standard {bot} random"))
            .contains("is better than random\n")
    );
    for players in [
        "random:salt=1-4 minimax:nodes=10",
        "random flood",
        "random:salt=1-5 --against flood --snakes 4",
    ] {
        screen(&lab, &format!("versus {bot} {players} --games 3"));
    }
}

#[test]
fn a_sweep_says_which_values_are_clearly_worse() {
    let lab = Lab::new();
    for (command, worse) in [
        ("run multi:depth=1,2,3 random --games 30 --width 12", "random"),
        ("versus minimax:nodes=60,61 random --games 20 --width 7", "random"),
    ] {
        let table = screen(&lab, command);
        let row = |word| table.lines().find(|line| line.contains(word)).unwrap_or_default();
        assert!(
            table.lines().any(|it| it.contains(worse) && it.contains("clearly worse")),
            "{table}"
        );
        assert!(row(" best ").contains('=') && row("may be as good").contains('='), "{table}");
    }
}

#[test]
fn a_stronger_player_beside_a_sweep_makes_no_value_worse() {
    let table = screen(&Lab::new(), "run multi random:salt=1,2 --games 20 --width 8");
    assert!(table.contains(" best ") && !table.contains("clearly worse"), "{table}");
}

#[test]
fn the_answer_the_hints_and_the_reports_pair_are_about_the_new_player() {
    let lab = Lab::new();
    lab.write("b.sh", "yes r");
    lab.output("run multi prison --games 20 --label v1");
    let results = screen(&lab, "run v1/multi v1/prison --bot 'mine=sh b.sh' --label v2");
    assert!(results.starts_with("mine is worse than v1/multi: -"), "{results}");
    assert!(results.contains("See why: snakelab explain v2/mine --seed"), "{results}");
    assert!(lab.read("snakelab-results/reports/2/differences.svg").contains("mine"));
    assert!(lab.output("explain").contains("snakelab explain v2/mine --seed"));
}
