//! Runs `snakelab-chip` as users do. None of these tests opens a real probe.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use snakelab_chip::firmware::toolchain;
use tempfile::TempDir;

use crate::support;

/// The exit status, standard output and standard error of a command run in `folder`.
pub fn chip(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    chip_with(folder, arguments.split(' '))
}

pub fn chip_with<'a>(
    folder: &TempDir,
    arguments: impl Iterator<Item = &'a str>,
) -> (i32, String, String) {
    toolchain::install_rust_source().unwrap();
    support::run(folder.path(), arguments)
}

#[test]
fn a_profile_has_its_fields_and_max_cycles_is_a_gate() {
    let folder = TempDir::new().unwrap();
    let profile = "profile area --emulator --games 2 --format json";
    let json: Value = serde_json::from_str(&chip(&folder, profile).1).unwrap();
    assert_eq!([&json["strategy"], &json["target"]], ["area", "emulator"]);
    assert!(Path::new(json["elf"].as_str().unwrap()).exists());
    for field in ["flash_bytes", "ram_bytes", "stack_bytes", "mailbox_bytes", "moves"] {
        assert!(json[field].as_u64().unwrap() > 0, "{field}");
    }
    assert_eq!([&json["mismatches"], &json["games"][1]["seed"]], [0, 1]);
    let [median, p99, max] =
        ["median", "p99", "max"].map(|key| json["cycles"][key].as_u64().unwrap());
    assert!(0 < median && median <= p99 && p99 <= max);

    assert_eq!(chip(&folder, &format!("{profile} --max-cycles {max}")).0, 0);
    let (status, output, error) = chip(&folder, &format!("{profile} --max-cycles {}", max - 1));
    assert!(status == 1 && error.contains("--max-cycles") && output.contains("p99"), "{error}");
}

#[test]
fn one_strategy_is_shown_in_full_and_several_get_a_table_and_a_chart() {
    let folder = TempDir::new().unwrap();
    let (_, text, _) = chip(&folder, "profile area --emulator --games 1");
    for phrase in ["modelled", "of 16,384", "100 ms tick", "@", "kernel::rows::fill"] {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
    let (_, table, _) = chip(&folder, "profile area bfs --emulator --games 1");
    let chart = fs::read_to_string(folder.path().join("snakelab-results/chip.svg")).unwrap();
    assert!(
        [table, chart]
            .iter()
            .all(|text| ["area", "bfs", "modelled"].iter().all(|it| text.contains(it)))
    );
}

#[test]
fn build_and_flash_report_the_sizes() {
    let folder = TempDir::new().unwrap();
    assert!(chip(&folder, "build area").1.contains("of 16,384 bytes of flash"));
    assert!(chip(&folder, "flash area --emulator").1.contains("emulated chip, and verified"));
}

#[test]
fn a_stack_whose_bound_does_not_fit_fails_each_command() {
    let folder = TempDir::new().unwrap();
    for command in ["profile --emulator --games 1 --no-save", "build", "flash --emulator", "sketch"]
    {
        let arguments =
            command.split(' ').chain(["rarely_deep", "--crate", crate::TEST_STRATEGIES]);
        let (status, _, error) = chip_with(&folder, arguments);
        assert!(status == 1 && error.contains("does not fit the RAM"), "{command}: {error}");
    }
    // This fits the chip by itself, but not beside the USB code.
    let (status, _, error) = chip(&folder, "sketch multi");
    assert!(status == 1 && error.contains("does not fit the RAM"), "{error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_profile_that_cannot_be_saved_is_printed_and_fails() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let (status, output, error) = chip(&folder, "profile area --emulator --games 1 --lab file/lab");
    assert!(
        status != 0 && output.contains("modelled") && error.contains("not all saved"),
        "{error}"
    );
}

#[test]
fn a_sketch_that_its_owner_has_edited_is_not_replaced() {
    let folder = TempDir::new().unwrap();
    for _ in 0..2 {
        assert_eq!(chip(&folder, "sketch area --out .").0, 0);
    }
    let tab = folder.path().join("snake_area/snake_area.ino");
    fs::write(&tab, "// mine").unwrap();
    let (status, _, error) = chip(&folder, "sketch area --out .");
    assert!(status == 2 && error.contains("snake_area.ino"), "{error}");
    assert_eq!(fs::read_to_string(tab).unwrap(), "// mine");
}

#[test]
fn wrong_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("profile prisn --emulator", "did you mean `prison`"),
        ("profile area --emulator --width 10-17", "up to 16×16"),
        ("profile zigzag --emulator", "no walls"),
        ("profile area --flamegraph a.svg", "add --emulator"),
        ("profile --sketch . --rules classic", "`trail` on 16×16"),
        ("profile --sketch . --width 15-16", "`trail` on 16×16"),
        ("profile area --emulator --label 7", "label"),
        ("build", "name a strategy"),
        ("flash area bfs --emulator", "one strategy"),
        ("flash area --emulator --chip CH32V003", "CH32V003F4P6"),
    ] {
        let (status, _, error) = chip(&TempDir::new().unwrap(), arguments);
        assert!(status == 2 && error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_missing_tool_is_named_and_not_installed() {
    let folder = TempDir::new().unwrap();
    let mut command = cargo_bin_cmd!("snakelab-chip");
    let output = command.env("PATH", folder.path()).args(["build", "area"]).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains("https://rustup.rs"), "{error}");
}
