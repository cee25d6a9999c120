//! Reports, charts and animations as files. `cargo xtask browser` tries the pages in a browser.

use std::{collections::BTreeSet, fs, path::PathBuf};

use serde_json::{Value, json};

use crate::Lab;

/// The names of the charts in a folder, each of which must be sound as SVG and as PNG.
fn charts(lab: &Lab, folder: &str) -> BTreeSet<String> {
    let files = lab.path().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let names = files.filter(|file| file.extension().unwrap() == "svg").map(|file| {
        let svg = fs::read_to_string(&file).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        assert!(!svg.contains("NaN") && !svg.contains("inf\n"), "{file:?}");
        assert!(fs::read(file.with_extension("png")).unwrap().starts_with(b"\x89PNG"));
        file.file_stem().unwrap().to_str().unwrap().to_owned()
    });
    names.collect()
}

#[test]
fn a_report_has_the_charts_that_its_runs_allow() {
    let lab = Lab::new();
    lab.output("run -s bfs -s pfs:targets=1,2,8 --games 40");
    lab.output("run -s area --games 20");
    lab.output("run -s area -s random --games 40 --rules trail");
    let profile = r#"{"strategy":"area","target":"emulator","elf":"x","flash_bytes":2100,"ram_bytes":180,
        "stack_bytes":120,"mailbox_bytes":140,"moves":1500,"mismatches":0,
        "cycles":{"first_max":9000,"median":300,"p99":7000,"max":9100},"games":[{"seed":0,"score":150}]}"#;
    fs::write(lab.path().join("area.json"), profile).unwrap();
    lab.output("report 1 2 3 --profile area.json --pair 2/area 1/bfs --output all");
    let names = charts(&lab, "all");
    let expected = "ranking leads distributions differences seeds by-size by-walls by-food survival endings \
        speed sweep-targets chip ranking-2 by-level-2 cleared-2";
    assert!(expected.split(' ').all(|name| names.contains(name)), "{names:?}");
    let page = lab.read("all/report.html");
    for text in ["2/area against 1/bfs", "20 games a strategy", "modelled"] {
        assert!(page.contains(text), "{text}");
    }
    lab.assert_says("report 1 --pair bfs area", 2, "no pair here");
    lab.assert_says("report --profile all/report.html", 2, "all/report.html: it is not JSON");
}

#[test]
fn a_folder_holds_the_charts_of_one_report_and_keeps_other_files() {
    let lab = Lab::new();
    lab.output("run -s pfs:targets=1,2 --games 9");
    lab.output("run -s bfs -s area --games 9 --rules trail");
    lab.output("report 2 --output alone");
    lab.output("report 1 2 --output blog");
    let own_files = ["blog/post.md", "blog/sweep-mine.svg", "blog/chip.png"];
    own_files.iter().for_each(|file| lab.write(file, "mine"));
    lab.output("report 2 --output blog");
    own_files.iter().for_each(|file| fs::remove_file(lab.path().join(file)).unwrap());
    let files = |folder| {
        BTreeSet::from_iter(
            lab.path().join(folder).read_dir().unwrap().map(|it| it.unwrap().file_name()),
        )
    };
    assert_eq!(files("blog"), files("alone"));
}

/// The name and the content of each file in a folder.
fn contents(lab: &Lab, folder: &str) -> BTreeSet<(PathBuf, Vec<u8>)> {
    let files = lab.path().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.map(|file| (file.file_name().unwrap().into(), fs::read(file).unwrap())).collect()
}

#[test]
fn a_report_replaces_only_what_the_lab_wrote() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 1");
    lab.output("run -s area --games 1");
    lab.output("report 1 --output blog");
    for name in ["report.html", "ranking.svg", "ranking.png"] {
        let file = lab.path().join("blog").join(name);
        let original = fs::read(&file).unwrap();
        for own in
            [b"mine".to_vec(), [b" ", &original[..]].concat(), [&original[..], b"!"].concat()]
        {
            fs::write(&file, own).unwrap();
            let before = contents(&lab, "blog");
            lab.assert_says("report 2 --output blog", 2, &format!("{name} is in the way"));
            assert!(contents(&lab, "blog") == before);
        }
        fs::write(&file, original).unwrap();
    }
    fs::remove_file(lab.path().join("blog/report.html")).unwrap();
    lab.output("report 2 --output blog");
    assert!(lab.read("blog/ranking.svg").contains("area"));
}

#[test]
fn a_report_without_signatures_is_replaced_but_for_a_chart_that_was_edited() {
    let lab = Lab::new();
    lab.output("run -s pfs:targets=1,2 --games 2");
    lab.output("run -s area --games 1");
    lab.output("report 1 --output blog");
    for (name, content) in contents(&lab, "blog") {
        let unsigned = str::from_utf8(&content).ok().and_then(|it| it.rsplit_once("\n<!-- "));
        unsigned.inspect(|(text, _)| lab.write(&format!("blog/{}", name.display()), text));
    }
    lab.write("blog/sweep-targets.svg", "mine");
    lab.output("report 2 --output blog");
    assert_eq!(lab.read("blog/sweep-targets.svg"), "mine");
    assert!(!lab.path().join("blog/leads.svg").exists());
}

#[test]
fn a_game_replaces_only_what_the_lab_wrote() {
    let lab = Lab::new();
    lab.output("versus random --snakes 1 --games 1");
    for command in ["play -s bfs --html", "play -s bfs --gif", "replay --html"] {
        lab.write("game", "");
        lab.output(&format!("{command} game"));
        lab.output(&format!("{command} game"));
        lab.assert_keeps_edits(&format!("{command} game"), "game");
    }
}

#[cfg(unix)]
#[test]
fn commands_that_write_one_report_take_turns() {
    let lab = Lab::new();
    lab.output("run -s pfs:targets=1,2 --games 2");
    lab.output("run -s area --games 2 --rules trail");
    let whole = [1, 2].map(|run| {
        lab.output(&format!("report {run} --output alone"));
        contents(&lab, "alone")
    });
    let writers = [1, 2, 1, 2].map(|run| {
        let mut command = lab.process(&format!("report {run} --output both"));
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    });
    assert_eq!(writers.map(|mut writer| writer.wait().unwrap().success()), [true; 4]);
    assert!(whole.contains(&contents(&lab, "both")));
}

#[test]
fn progress_is_over_runs_with_the_same_seeds() {
    let lab = Lab::new();
    for flags in ["-s bfs --seeds 0-2", "-s bfs --seeds 0-9", "-s area --seeds 0-2"] {
        lab.output(&format!("run {flags}"));
    }
    assert!(!lab.path().join("snakelab-results/reports/2/progress.svg").exists());
    let svg = lab.read("snakelab-results/reports/3/progress.svg");
    assert_eq!(svg.matches("<circle").count(), 2);
}

#[cfg(unix)]
#[test]
fn long_names_stay_apart_in_every_chart_and_table() {
    let names = [1, 2].map(|it| format!("{}{it}{}", "a".repeat(45), "z".repeat(45)));
    let lab = Lab::new();
    lab.output(&format!(
        "run --games 3 --bot '{}=yes r' --bot '{}=yes d' -s bfs",
        names[0], names[1]
    ));
    let are_apart = |text: &str| text.contains("z(1)") && text.contains("z(2)");
    for chart in ["ranking", "leads", "endings", "speed", "why", "survival"] {
        assert!(
            are_apart(&lab.read(&format!("snakelab-results/reports/1/{chart}.svg"))),
            "{chart}"
        );
    }
    let serve = format!("{} serve -s random", assert_cmd::cargo::cargo_bin!("snakelab").display());
    let bots = names.map(|name| format!("--bot '{name}={serve}'")).join(" ");
    let table = lab.output(&format!("versus {bots} --games 1 --timeout 60s"));
    assert!(table.split("\n\n").all(are_apart), "{table}");
}

/// The data of a page's first viewer.
fn viewer(page: &str) -> Value {
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

#[test]
fn a_player_with_several_seats_loses_the_games_that_its_records_say() {
    let lab = Lab::new();
    let records = lab.json_lines("versus flood flood:salt=1 --snakes 4 --games 6");
    let summary = lab.json("export");
    let second = &summary["players"][1];
    let is_lost = |game: &&Value| !game["winner"].is_null() && game["winner"] != second["name"];
    let lost = Vec::from_iter(records.iter().filter(is_lost));
    let wins = records.iter().filter(|game| game["winner"] == second["name"]).count();
    assert_eq!(
        json!([second["games"], second["seats"], second["wins"], second["losses"]]),
        json!([records.len(), 2 * records.len(), wins, lost.len()])
    );
    let viewer = viewer(&lab.read("snakelab-results/reports/1/report.html"));
    assert_eq!(viewer["games"].as_object().unwrap().len(), lost.len().min(8));
    for (address, game) in viewer["games"].as_object().unwrap() {
        let is_it = |it: &&&Value| *address == format!("1/{}/{}", it["rotation"], it["seed"]);
        let record = lost.iter().find(is_it).unwrap();
        assert_eq!(record["seats"][game["you"].as_u64().unwrap() as usize]["name"], second["name"]);
        let seats =
            record["seats"].as_array().unwrap().iter().filter(|it| it["name"] == second["name"]);
        let turn = seats.map(|seat| seat["turns"].as_u64().unwrap()).max().unwrap() - 1;
        let command = game["command"].as_str().unwrap().strip_prefix("snakelab").unwrap();
        let request = |you: &str| lab.output(&format!("{command} --you {you} --turn {turn}"));
        assert_eq!(request(second["name"].as_str().unwrap()), request(&game["you"].to_string()));
    }
}

#[test]
fn report_rebuilds_the_page_that_the_run_wrote() {
    let lab = Lab::new();
    lab.output("run -s bfs -s area --games 30");
    lab.output("report --output again");
    assert!(lab.read("again/report.html") == lab.read("snakelab-results/reports/1/report.html"));
}

#[test]
fn charts_draw_for_one_game_many_strategies_and_all_zeros() {
    let salts = Vec::from_iter((0..30).map(|salt| salt.to_string())).join(",");
    for flags in [
        "--games 1 -s bfs",
        "--games 1 -s bfs -s bfs --metric share",
        "--games 9 --food 0",
        &format!("--games 9 -s random:salt={salts}"),
    ] {
        let lab = Lab::new();
        lab.output(&format!("run {flags}"));
        lab.output("report --output out");
        assert!(charts(&lab, "out").is_superset(&["ranking", "endings"].map(String::from).into()));
    }
}

#[cfg(unix)]
#[test]
fn users_text_stays_text() {
    let lab = Lab::with_boards("name = </script><script>alert(1)\n@..\n.*.\n");
    let long = "蛇змея".repeat(30);
    lab.output(&format!("run --boards boards.txt --games 3 --label <script>&\" --bot '<script>=yes r' --bot '{long}:x=yes d'"));
    lab.output("report --output out");
    lab.output("play --run --html game.html");
    assert!(
        charts(&lab, "out").contains("ranking")
            && lab.read("out/ranking.svg").contains("&lt;script&gt;")
    );
    for page in ["out/report.html", "game.html"].map(|file| lab.read(file)) {
        assert_eq!(
            (page.matches("<script").count(), page.matches("</script").count()),
            (2, 2),
            "the code, and one viewer's data"
        );
    }
}

#[test]
fn a_saved_game_is_shown_as_a_fresh_one_is() {
    let lab = Lab::new();
    lab.output("run -s bfs -s area --seeds 4-6");
    assert_eq!(lab.output("play --run 1 --seed 5"), lab.output("play -s area --seed 5"));
    lab.output("play --run 1 --seed 5 --html saved.html");
    lab.output("play -s area -s bfs --seed 5 --html fresh.html");
    assert!(lab.read("saved.html") == lab.read("fresh.html"));
    lab.assert_says("play --run 1 --seed 9", 2, "no such game on seed 9");
    lab.assert_says("play -s area -s bfs --gif two.gif", 2, "one strategy");
}

#[test]
fn a_gif_ends_with_the_last_position() {
    let lab = Lab::with_boards("@.*#\n....\n");
    lab.output("play -s bfs --boards boards.txt --no-refill --gif game.gif");
    let mut decoder = gif::DecodeOptions::new()
        .read_info(fs::File::open(lab.path().join("game.gif")).unwrap())
        .unwrap();
    let (width, mut frames, mut cells) = (usize::from(decoder.width()), 0, [0; 4]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (x, cell) in cells.iter_mut().enumerate() {
            let centre = frame.buffer[width / 8 * (width + 2 * x + 1)];
            *cell = if Some(centre) == frame.transparent { *cell } else { centre };
        }
        frames += 1;
    }
    // Ground, body, head and wall.
    assert_eq!((frames, cells), (3, [0, 3, 4, 1]));
}
