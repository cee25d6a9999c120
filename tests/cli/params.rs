//! `--param`: sweeping a bot.

use crate::Lab;

const HOSTILE: [&str; 9] = [
    "a b",
    "$(touch run)",
    "`touch run`",
    "x; touch run",
    "'; touch run; '",
    "\"; touch run; \"",
    "* $HOME ~ \\",
    "{k} {other} #",
    "-n é>run",
];

/// The exit status, standard output and standard error of a sweep over `k`.
fn sweep(lab: &Lab, command: &str, values: &str) -> (Option<i32>, String, String) {
    let mut run = lab.process("run --no-save --games 1 --format jsonl --replays --param other=1");
    run.args(["--bot", &format!("b={command} {{other}}"), "--param", &format!("k={values}")]);
    let output = run.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_value_is_one_word_of_text_outside_quotes() {
    let lab = Lab::new();
    lab.write_script("bot", r##"printf '# %s|%s\n' $# "$1"; yes u"##);
    for place in ["x{k}y", "\"x\"{k}'y'"] {
        let (_, records, messages) = sweep(
            &lab,
            &format!(": $(pwd) ${{HOME}} $((1 + 1)) '`'; ./bot {place}"),
            &HOSTILE.join(","),
        );
        assert_eq!(records.lines().count(), HOSTILE.len(), "{messages}");
        for (line, value) in records.lines().zip(HOSTILE) {
            let record: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_eq!(record["strategy"], format!("b:other=1:k={value}"));
            assert_eq!(record["notes"][0][1], format!("2|x{value}y"), "{place}");
        }
    }
    assert!(!lab.path().join("run").exists());
}

#[test]
fn inside_quotes_only_plain_values_are_taken() {
    let lab = Lab::new();
    for command in [
        "sh -c 'echo {k} >&2; yes u'",
        "/bin/sh -ec \"echo {k} >&2; yes u\"",
        "sh -c -- 'echo {k} >&2; yes u'",
        "true flock lock -c 'echo {k}'; yes u; :",
        "echo 'x{k}' >&2; yes u; :",
        "echo \"$(echo {k})\" >&2; yes u; :",
        "echo \"${unset:-{k}}\" >&2; yes u; :",
    ] {
        let (status, _, messages) = sweep(&lab, command, "$(touch run)");
        assert!(status == Some(2) && messages.contains("could be run as code"), "{command}");
        assert!(sweep(&lab, command, "-15").1.contains("\"wall\""), "{command}");
    }
    assert!(!lab.path().join("run").exists());
}

#[test]
fn a_value_is_not_run_where_the_shell_has_other_rules_of_quoting() {
    let lab = Lab::new();
    for command in [": `echo {k}`; yes u; :", "cat >&2 <<END\n{k}\nEND\nyes u; :"] {
        assert_eq!(sweep(&lab, command, &HOSTILE.join(",")).1.lines().count(), HOSTILE.len());
    }
    assert!(!lab.path().join("run").exists());
}

#[test]
fn lists_and_ranges_give_every_combination_to_the_bots_that_have_their_keys() {
    let records = Lab::new().records(
        "--games 1 --bot 'a=: {n} ${m}; yes {m}' --bot 'b=yes u' -s bfs \
         --param 'n=0.5, 2-3,2026-01' --param m=u,d",
    );
    let names: Vec<_> = records.iter().map(|record| record["strategy"].as_str().unwrap()).collect();
    let expected = "a:n=0.5:m=u a:n=0.5:m=d a:n=2:m=u a:n=2:m=d a:n=3:m=u a:n=3:m=d \
                    a:n=2026-01:m=u a:n=2026-01:m=d b bfs";
    assert_eq!(names.join(" "), expected);
    assert!(
        records[0]["moves"] == records[8]["moves"] && records[0]["moves"] != records[1]["moves"]
    );
}

#[test]
fn a_sweep_is_charted_saved_and_compared() {
    let lab = Lab::new();
    let bot = "--bot 'b=: {n}; yes {way}' --param way=u,d";
    lab.output(&format!("run --games 3 {bot} --param n=10,0.5,9"));
    let labels = |key: &str, values: &[&str]| {
        let chart = lab.read(&format!("snakelab-results/reports/1/sweep-{key}.svg"));
        values.iter().map(|value| chart.rfind(&format!(">\n{value}\n</text>")).unwrap()).is_sorted()
    };
    assert!(labels("way", &["u", "d"]) && labels("n", &["0.5", "9", "10"]));
    assert_eq!(lab.json("play 1/b:way=d:n=9 --replays")["fatal"], "d");
    assert_eq!(lab.json(&format!("compare {bot} --param n=1 --games 2"))["b"], "b:way=d:n=1");
}

#[test]
fn a_wrong_parameter_is_named() {
    for (flags, phrase) in [
        ("--param k", "KEY=VALUE"),
        ("--param k=", "empty"),
        ("--param k=1,,2", "empty"),
        ("--param 'a b=1'", "a key is made of"),
        ("--param k=5-1", "backwards"),
        ("--param k=0.5-2.5", "a range is of whole numbers"),
        ("--param k=-3--1", "a range is of whole numbers"),
        ("--param k=1e-3-1e-2", "a range is of whole numbers"),
        ("--param k=1..5", "a range is of whole numbers"),
        ("--param k=1-9,999", "two readings"),
        ("--param k=10,000", "two readings"),
        ("--param k=1-99999999999", "at most 1000"),
        ("--param k=1-100 --param j=1-100", "at most 1000"),
        ("--param k=1 --param k=2", "given twice"),
        ("--param depth=1", "no bot's command has {depth}"),
    ] {
        Lab::new().assert_says(&format!("run --bot 'b=: {{k}} {{j}}' {flags}"), 2, phrase);
    }
}
