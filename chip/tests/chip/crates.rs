//! Strategies in a user's own crate.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::commands::chip_with;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/own-strategy");

fn with_crate(folder: &TempDir, own: &str, arguments: &str) -> (i32, String, String) {
    chip_with(folder, arguments.split(' ').chain(["--crate", own]))
}

#[test]
fn the_example_is_profiled_with_its_parameters_beside_a_built_in_strategy() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("one.txt"), "@...\n.#*.\n....\n").unwrap();
    for boards in ["--games 2 --width 9", "--boards one.txt"] {
        let arguments = format!("profile hugger:pull=0,4 area {boards} --emulator --format json");
        let (status, output, error) = with_crate(&folder, EXAMPLE, &arguments);
        assert_eq!(status, 0, "{error}");
        let json: Value = serde_json::from_str(&output).unwrap();
        let names = [0, 1, 2].map(|index| &json[index]["strategy"]);
        assert_eq!(names, ["hugger:pull=0", "hugger:pull=4", "area"]);
        assert_ne!(json[0]["cycles"], json[1]["cycles"]);
        assert!(json[1]["lines"].to_string().contains("own-strategy/src/hugger.rs"));
    }
}

#[test]
fn the_example_is_flashed_and_made_into_a_sketch_and_the_users_files_stay() {
    let folder = TempDir::new().unwrap();
    assert!(with_crate(&folder, EXAMPLE, "flash hugger:pull=4 --emulator").1.contains("verified"));
    assert_eq!(with_crate(&folder, EXAMPLE, "sketch hugger --out .").0, 0);
    let assembly = fs::read_to_string(folder.path().join("snake_hugger/strategy.S")).unwrap();
    assert!(assembly.contains("snakelab_answer:"));

    assert_eq!(with_crate(&folder, EXAMPLE, "sketch hugger --out .").0, 0);
    let sketch = folder.path().join("snake_hugger/snake_hugger.ino");
    fs::write(&sketch, "edited").unwrap();
    assert_eq!(with_crate(&folder, EXAMPLE, "sketch hugger --out .").0, 2);
    assert_eq!(fs::read_to_string(sketch).unwrap(), "edited");

    let picture = folder.path().join("flame-worst-move.svg");
    fs::write(&picture, "mine").unwrap();
    let profile = "profile hugger --emulator --games 1 --no-save --flamegraph flame.svg";
    assert_eq!(with_crate(&folder, EXAMPLE, profile).0, 2);
    assert_eq!(fs::read_to_string(picture).unwrap(), "mine");
}

#[test]
fn wrong_requests_are_refused_as_for_built_in_strategies() {
    for (arguments, cause) in [
        ("profile huger --emulator", "did you mean `hugger`"),
        ("profile hugger:pull=5 --emulator", "from 0 to 4"),
        ("profile zigzag --emulator", "no walls"),
        ("profile --emulator", "name a strategy"),
    ] {
        let (status, _, error) = with_crate(&TempDir::new().unwrap(), EXAMPLE, arguments);
        assert!(status == 2 && error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_crate_that_the_chip_cannot_take_is_told_what_to_change() {
    let library = fs::read_to_string(format!("{EXAMPLE}/src/lib.rs")).unwrap();
    let hugger = fs::read_to_string(format!("{EXAMPLE}/src/hugger.rs")).unwrap();
    let dependency = format!("snakelab-strategies.path = {:?}", format!("{ROOT}/strategies"));
    let cases = [
        ("main.rs", "fn main() {}".to_owned(), &dependency[..], "has no library"),
        ("lib.rs", library.clone(), "", "does not depend on snakelab-strategies"),
        ("lib.rs", library.replace("visit_all", "list"), &dependency, "pub fn visit_all"),
        ("lib.rs", library.replace("#![no_std]", ""), &dependency, "must be `#![no_std]`"),
        ("lib.rs", library.replace("pub mod", "mod"), &dependency, "must be `pub`"),
        ("lib.rs", library.replace("Hugger", "Huger"), &dependency, "lib.rs:9"),
    ];
    for (file, source, dependency, advice) in cases {
        let folder = TempDir::new().unwrap();
        let own = folder.path().join("my \"crate\"");
        fs::create_dir_all(own.join("src")).unwrap();
        let manifest = "[package]\nname = \"mine\"\nedition = \"2024\"\n[dependencies]\n";
        fs::write(own.join("Cargo.toml"), format!("{manifest}{dependency}")).unwrap();
        fs::copy(format!("{ROOT}/Cargo.lock"), own.join("Cargo.lock")).unwrap();
        fs::write(own.join("src").join(file), source).unwrap();
        fs::write(own.join("src/hugger.rs"), &hugger).unwrap();
        let (status, _, error) = with_crate(&folder, own.to_str().unwrap(), "build hugger");
        assert!(status != 0 && error.contains(advice), "no `{advice}` in: {error}");
    }
    let (status, _, error) = with_crate(&TempDir::new().unwrap(), "nowhere", "build hugger");
    assert!(status == 2 && error.contains("nowhere is not the folder of a crate"), "{error}");
}
