//! `snakelab plot`

use std::{collections::HashMap, fs};

use crate::Lab;

fn lab_with_a_run() -> Lab {
    let lab = Lab::new();
    lab.output("run -s bfs --games 30");
    lab.output("run -s bfs -s pfs:targets=1,2 -s area --games 30 --label mine");
    lab
}

fn rows(lab: &Lab, arguments: &str) -> Vec<HashMap<String, String>> {
    lab.output(&format!("plot {arguments} --output numbers.csv"));
    let mut reader = csv::Reader::from_path(lab.path().join("numbers.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// The text of a chart's SVG, with the x and the y of each.
fn texts(svg: &str) -> Vec<(String, [f64; 2])> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text")).map(|node| {
        let place = ["x", "y"].map(|it| node.attribute(it).unwrap().parse().unwrap());
        (node.text().unwrap_or_default().trim().to_owned(), place)
    });
    texts.collect()
}

#[test]
fn each_chart_that_is_listed_is_the_reports_and_has_numbers() {
    let lab = lab_with_a_run();
    lab.output("versus random flood --games 4 --label match");
    for (run, number, least) in [("mine", 2, 12), ("match", 3, 2)] {
        let list = lab.output(&format!("plot {run}"));
        let names =
            Vec::from_iter(list.lines().skip(1).flat_map(|it| it.split_whitespace().next()));
        assert!(names.len() >= least, "{list}");
        for name in names {
            lab.output(&format!("plot {name} {run} --output chart.svg"));
            let in_report = lab.read(&format!("snakelab-results/reports/{number}/{name}.svg"));
            // A report that is written as its run ends has finer times than the lab keeps.
            assert!(name == "speed" || lab.read("chart.svg") == in_report, "{name}");
            assert!(!rows(&lab, &format!("{name} {run}")).is_empty(), "{name}");
        }
    }
}

#[test]
fn the_numbers_are_those_of_the_summary_under_whole_names_that_stay_text() {
    let lab = lab_with_a_run();
    let long = "=a name that is far too long for any label of any chart, 蛇";
    let rows = rows(&lab, &format!("ranking --name 'pfs:targets=2={long}'"));
    for standing in lab.json("export")["strategies"].as_array().unwrap() {
        let name = standing["name"].as_str().unwrap().replace("pfs:targets=2", &format!("'{long}"));
        let row = rows.iter().find(|row| row["name"] == name).expect(&name);
        let [value, low, high] = ["value", "low", "high"].map(|it| row[it].parse::<f64>().unwrap());
        let wanted = [&standing["mean"], &standing["ci95"][0], &standing["ci95"][1]];
        let is_near = |(got, wanted): (f64, &serde_json::Value)| {
            (got - wanted.as_f64().unwrap()).abs() < 1e-9
        };
        assert!([value, low, high].into_iter().zip(wanted).all(is_near), "{row:?}");
    }
    let seeds = self::rows(&lab, "seeds --pair area bfs");
    let games = lab.json_lines("export");
    let score = |name: &str| {
        games.iter().find(|it| it["seed"] == 7 && it["strategy"] == name).unwrap()["score"].as_f64()
    };
    assert_eq!(["y", "x"].map(|it| seeds[7][it].parse().ok()), ["area", "bfs"].map(score));
}

#[test]
fn a_figure_has_the_size_title_names_and_colours_that_were_asked_for() {
    let lab = lab_with_a_run();
    let flags = "--title '<b> & me' --subtitle '' --dark --name bfs=Breadth --name area=Area";
    lab.output(&format!("plot ranking --size 1600x900 {flags} --output a/slide.svg"));
    let svg = lab.read("a/slide.svg");
    assert!(svg.starts_with(r#"<svg width="1600" height="900""#) && !svg.contains("#FFFFFF"));
    let shown = Vec::from_iter(texts(&svg).into_iter().map(|it| it.0));
    assert!(shown[0] == "<b> & me" && shown.contains(&"Breadth".to_owned()), "{shown:?}");
    assert!(!svg.contains("intervals") && !svg.contains("bfs"));
    assert_eq!(rows(&lab, "progress 1 mine --name 1/bfs=Old").len(), 2);

    for (size, dots) in [("640x360", [640_u32, 360]), ("4x3in", [1200, 900])] {
        lab.output(&format!("plot eaten --size {size} --output figure.PNG"));
        let png = fs::read(lab.path().join("figure.PNG")).unwrap();
        assert_eq!(png[16..24], dots.map(u32::to_be_bytes).concat());
    }
    lab.output("plot eaten --size 4x3in --output figure.pdf");
    let pdf = fs::read(lab.path().join("figure.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/MediaBox [0 0 288 216]"));
}

#[test]
fn rows_stay_apart_in_a_figure_that_is_too_low_for_them() {
    let lab = Lab::new();
    lab.output("run -s pfs:targets=1-20 --games 2");
    lab.assert_says("plot ranking --size 85x60mm --output low.svg", 0, "make the figure higher");
    let texts = texts(&lab.read("low.svg"));
    let rows =
        Vec::from_iter(texts.iter().filter(|it| it.0.starts_with("pfs:") && it.1[0] == 17.0));
    assert!(rows.len() == 20 && rows.windows(2).all(|two| two[1].1[1] - two[0].1[1] >= 37.0));
}

#[test]
fn a_figure_replaces_only_an_earlier_one() {
    let lab = lab_with_a_run();
    for file in ["a.svg", "a.png", "a.pdf", "a.csv"] {
        lab.output(&format!("plot ranking --output {file}"));
        lab.output(&format!("plot leads --output {file}"));
        lab.assert_keeps_edits(&format!("plot ranking --output {file}"), file);
    }
}

#[test]
fn a_wrong_request_is_refused_with_its_cause() {
    let lab = lab_with_a_run();
    for (arguments, cause) in [
        ("cleared --output a.svg", "no chart `cleared`; choose from ranking, leads"),
        ("ranking", "give --output"),
        ("ranking 9 --output a.svg", "no run"),
        ("ranking --output a.jpg", ".svg, .png, .pdf or .csv"),
        ("ranking --output a.svg --size 85x65", "from 100 to 8000 pixels"),
        ("ranking --output a.svg --name dfs=Depth", "the players are area, bfs"),
        ("seeds --output a.svg --pair bfs bfs", "no pair"),
    ] {
        lab.assert_says(&format!("plot {arguments}"), 2, cause);
    }
    // No font has this character, which is for private use.
    lab.assert_says("plot ranking --output a.png --title \u{10fffd}", 1, "no font here has");
    assert!(!lab.path().join("a.svg").exists() && !lab.path().join("a.png").exists());
}
