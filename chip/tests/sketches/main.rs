//! Arduino sketches, built with GCC and played on the emulator by the program itself.

mod building;
mod core;
mod ide;
mod playing;
mod probe;
mod running;
mod stack;
#[path = "../support/mod.rs"]
mod support;

use std::{fs, path::Path};

use snakelab_solo::profile::Profile;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// A folder's name as people choose them.
const NAME: &str = "my solver é";

const ONE_GAME: &str = "--boards board.txt --timeout 1 --no-save --format json";
/// Makes a sketch trap if a condition does not hold.
const CHECK: &str = "#define CHECK(it) if (!(it)) __builtin_trap()\n";

/// The part of a sketch that talks to the page. It goes round a ring of 12 cells, and so makes 11
/// moves. Before each answer it calls `think` with the number of moves so far.
const RING: &str = r#"
#include <WebHID.h>
void setup() { WebHID.begin(); }
void loop() {
  static int moves;
  byte message[8];
  if (!WebHID.recv(message, 8) || message[0] > 2) return;
  moves = message[0] == 1 ? 0 : moves + 1;
  think(moves);
  const int8_t dx[] = {1, 0, -1, 0};
  WebHID.send(0x10, dx[moves / 3 % 4], dx[(moves / 3 + 3) % 4]);
}
"#;

/// A temporary folder with a sketch in it, and a board on which [`RING`] fits.
struct Sketch(TempDir);

impl Sketch {
    /// [`RING`] as the main tab, and `think` in a tab of its own.
    fn thinking(think: &str) -> Self {
        Self::new(RING).with("think.ino", think)
    }

    fn new(main: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let rows = format!("@{}\n{}", ".".repeat(15), "................\n".repeat(15));
        fs::write(folder.path().join("board.txt"), rows).unwrap();
        Self(folder).with(&format!("{NAME}.ino"), main)
    }

    fn with(self, file: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(NAME).join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn run(&self) -> (i32, String, String) {
        self.run_with(ONE_GAME)
    }

    fn run_with(&self, flags: &str) -> (i32, String, String) {
        support::run(
            self.0.path(),
            ["profile", "--sketch", NAME].into_iter().chain(flags.split(' ')),
        )
    }

    #[track_caller]
    fn profile(&self) -> Profile {
        parse(self.run())
    }

    #[track_caller]
    fn assert_fails(&self, phrases: &[&str]) {
        let (status, _, error) = self.run();
        assert_ne!(status, 0, "{error}");
        for phrase in phrases {
            assert!(error.contains(phrase), "no `{phrase}` in: {error}");
        }
    }
}

#[track_caller]
fn parse((status, output, error): (i32, String, String)) -> Profile {
    assert_eq!(status, 0, "{error}");
    serde_json::from_str(&output).unwrap()
}

/// The example, with each of some parts of its main tab replaced.
fn wall_hugger(changes: &[(&str, &str)]) -> Sketch {
    let read =
        |file| fs::read_to_string(format!("{ROOT}/examples/sketch/WallHugger/{file}")).unwrap();
    let main = changes.iter().fold(read("WallHugger.ino"), |main, (old, new)| {
        assert!(main.contains(old), "{old}");
        main.replacen(old, new, 1)
    });
    let files = ["Cells.cpp", "Cells.h", "Strategy.ino"].into_iter();
    files.fold(Sketch::new(&main), |sketch, file| sketch.with(file, read(file)))
}

/// Profiles a folder of the repository, with `folder` as the current one.
fn profile_in(folder: &Path, sketch: &str, flags: &str) -> Profile {
    let sketch = format!("{ROOT}/{sketch}");
    let arguments = ["profile", "--format=json", "--sketch", &sketch];
    parse(support::run(folder, arguments.into_iter().chain(flags.split(' '))))
}
