//! Tests each of the three tools against a reference implementation, and on input that is wrong or
//! oddly saved.

mod abbott;
mod diagonal;
mod diagonal_files;
mod diagonal_reference;
mod sokoban;
mod sokoban_files;

use std::{fmt::Debug, fs, path::Path};

use proptest::test_runner::{Config, RngSeed};
use snakelab_puzzles::InputError;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

/// The texts of the `.in` and `.out` files in a folder of `tests/data`.
fn fixtures(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(folder);
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |file: &Path, kind| fs::read_to_string(file.with_extension(kind)).unwrap();
    let inputs = files.filter(|file| file.extension().unwrap() == "in");
    let cases: Vec<_> = inputs.map(|file| (read(&file, "in"), read(&file, "out"))).collect();
    assert!(!cases.is_empty());
    cases
}

/// Returns `text` as various editors would save it, and with a blank line after each line.
fn as_saved(text: &str) -> impl Iterator<Item = String> {
    as_saved_line_for_line(text).into_iter().chain([format!("\n{}", text.replace('\n', "\n \n"))])
}

/// Returns `text` unchanged and as various editors would save it.
fn as_saved_line_for_line(text: &str) -> [String; 8] {
    [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', " \t\n\t"),
        format!("\u{feff}{text}\u{1a}"),
        text.replace(' ', "\t"),
        text.trim_end().to_owned(),
    ]
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, InputError>, start: &str) {
    let message = result.expect_err(start).to_string();
    assert!(message.starts_with(start), "expected `{start}`, but it said: {message}");
}
