//! A bot's own figures.

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};

use crate::{Lab, mock_snake::PATIENT};

/// It tells the board's width before its move, and its score once it knows that.
const BOT: &str = r#"while read rules width height rest; do
    for row in $(seq $height); do read row; done
    echo "[DATA] width = 0" >&2; echo "[DATA] width = $width" >&2
    printf 'r%.0s' $(seq 50); echo
    read word end score || break
    echo "[DATA] score = $score" >&2
done; printf '[DATA] last = 1' >&2"#;

#[test]
fn the_last_values_are_in_records_and_their_means_in_the_summary_and_the_report() {
    let lab = Lab::new();
    lab.write("b.sh", BOT);
    let records = lab.records("--bot 'mine=sh b.sh' bfs --games 4");
    for pair in records.chunks(2) {
        assert_eq!(pair[0]["data"], json!({"last": 1.0, "width": pair[0]["width"].as_f64()}));
        assert_eq!(pair[1].get("data"), None);
    }
    assert_eq!(lab.json_lines("export"), records);
    let mean = records.iter().map(|it| it["width"].as_f64().unwrap()).sum::<f64>() / 8.0;
    assert_eq!(lab.summary("1/mine")["strategies"][0]["data"]["width"], mean);
    assert!(lab.output("export 1 --format table").contains("[width]"));
    assert!(lab.output("export 1 --format csv").lines().next().unwrap().ends_with(",end,data"));
    assert!(lab.read("snakelab-results/reports/1/report.html").contains("[width]"));
    lab.database().execute_batch("DELETE FROM game_data WHERE seed = 1").unwrap();
    lab.assert_says("export 1", 1, "does not match its digest");
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_reused_process_writes_after_a_game_belongs_to_that_game() {
    let lab = Lab::new();
    lab.write("b.sh", BOT);
    for record in lab.records("--bot 'mine=sh b.sh' --reuse --games 40 --threads 3") {
        let [score, width] = ["score", "width"].map(|field| record[field].as_f64());
        assert_eq!(record["data"], json!({"score": score, "width": width}));
    }
}

#[test]
fn a_battlesnake_has_its_figures_in_its_seat() {
    let lab = Lab::new();
    let serve = format!("exec '{}' serve -s random", cargo_bin!("snakelab").display());
    lab.write("snake.sh", &format!("echo '[DATA] table = 2.5' >&2; {serve}"));
    let versus = format!("versus --bot 'mine=sh snake.sh' flood --games 1 {PATIENT}");
    let data =
        Vec::from_iter(lab.json_lines(&versus).iter().map(|it| it["seats"][0]["data"].clone()));
    assert_eq!(data, [json!({"table": 2.5}), Value::Null]);
    assert_eq!(lab.json("export")["players"][1]["data"]["table"], 2.5);
    assert!(lab.output("export --format csv").contains(",rotation,seat0_data,seat1_data\n"));
    lab.assert_says(&format!("{versus} --threads 2"), 0, "only with --threads 1");
}
