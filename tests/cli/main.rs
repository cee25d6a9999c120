//! The command as users run it.

#[cfg(unix)]
mod bots;
mod checking;
mod comparing;
#[cfg(unix)]
mod data;
mod errors;
#[cfg(unix)]
mod exiting;
mod explaining;
#[cfg(unix)]
mod fairness;
mod formats;
mod https;
mod integrity;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod long_runs;
mod losses;
mod matches;
mod mock_snake;
#[cfg(unix)]
mod notes;
#[cfg(unix)]
mod params;
mod parsers;
mod plots;
mod positions;
mod puzzles;
#[cfg(unix)]
mod removing;
mod reports;
#[cfg(target_os = "linux")]
mod reuse;
mod saved;
mod saved_players;
#[cfg(unix)]
mod screens;
mod serve;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod slurm;
mod statistics;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tuning;
mod typed_input;
#[cfg(unix)]
mod versions;
mod versus;
#[cfg(unix)]
mod versus_bots;
mod versus_servers;
mod view;

use std::{fs, path::Path, process};

use assert_cmd::{Command, cargo::cargo_bin};
use serde_json::Value;
use tempfile::TempDir;

/// An empty working folder.
struct Lab(TempDir);

impl Lab {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `boards.txt`.
    fn with_boards(text: &str) -> Self {
        let lab = Self::new();
        lab.write("boards.txt", text);
        lab
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// Arguments are split at spaces, except between single quotes.
    fn process(&self, arguments: &str) -> process::Command {
        let mut command = process::Command::new(cargo_bin!("snakelab"));
        for (index, part) in arguments.split('\'').enumerate() {
            command.args(if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            });
        }
        command.current_dir(self.path());
        command
    }

    /// The command, run by a shell that has first run `setup`.
    #[cfg(unix)]
    fn shell(&self, setup: &str, arguments: &str) -> process::Command {
        let mut shell = process::Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" {arguments}")]);
        shell.arg(cargo_bin!("snakelab")).current_dir(self.path());
        shell
    }

    /// The exit status and standard error of [`Self::shell`].
    #[cfg(unix)]
    fn in_shell(&self, setup: &str, arguments: &str) -> (i32, String) {
        let output = self.shell(setup, arguments).output().unwrap();
        (output.status.code().unwrap_or(-1), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// A child writes the script. A file that this process held open for writing could be inherited
    /// by another test's child, and would then be too busy to execute.
    #[cfg(unix)]
    fn write_script(&self, path: &str, commands: &str) {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0"; chmod +x "$0""#;
        Command::new("sh")
            .args(["-c", write, path, commands])
            .current_dir(self.path())
            .assert()
            .success();
    }

    fn command(&self, arguments: &str) -> Command {
        self.process(arguments).into()
    }

    /// The standard error of a command that ends with `status`.
    fn messages(&self, arguments: &str, status: i32) -> String {
        String::from_utf8(self.command(arguments).assert().code(status).get_output().stderr.clone())
            .unwrap()
    }

    #[track_caller]
    fn assert_says(&self, arguments: &str, status: i32, phrase: &str) {
        let messages = self.messages(arguments, status);
        assert!(messages.contains(phrase), "no `{phrase}` from `{arguments}`: {messages}");
    }

    /// The command must leave a file of its own alone once a byte of it is changed, and any other file too.
    #[track_caller]
    fn assert_keeps_edits(&self, arguments: &str, file: &str) {
        let path = self.path().join(file);
        let mut edited = fs::read(&path).unwrap();
        let middle = edited.len() / 2;
        edited[middle] ^= 1;
        for content in [&edited[..], b"seed,x,y\nmine"] {
            fs::write(&path, content).unwrap();
            self.assert_says(arguments, 2, &format!("{file} is in the way"));
            assert_eq!(fs::read(&path).unwrap(), content);
        }
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --format json"))).unwrap()
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path().join(path)).unwrap()
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path().join("snakelab-results/lab.sqlite")).unwrap()
    }

    /// The number that a query of the database gives.
    #[cfg(unix)]
    fn count(&self, query: &str) -> u32 {
        self.database().query_row(query, [], |row| row.get(0)).unwrap()
    }

    /// Everything that a run exports.
    fn exports(&self, run: &str) -> [String; 4] {
        ["jsonl --replays", "csv", "json", "table --details"]
            .map(|format| self.output(&format!("export {run} --format {format}")))
    }

    /// The standard output of a command that succeeds.
    fn output(&self, arguments: &str) -> String {
        String::from_utf8(self.command(arguments).assert().success().get_output().stdout.clone())
            .unwrap()
    }

    fn summary(&self, arguments: &str) -> Value {
        self.json(&format!("run {arguments}"))
    }

    fn records(&self, arguments: &str) -> Vec<Value> {
        self.json_lines(&format!("run {arguments}"))
    }

    fn json_lines(&self, arguments: &str) -> Vec<Value> {
        let lines = self.output(&format!("{arguments} --format jsonl"));
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn chart(&self) -> String {
        self.read("snakelab-results/reports/1/ranking.svg")
    }
}

/// Shell commands that limit the memory. Without a single arena, glibc reserves address space for
/// each thread that happens to allocate, which `ulimit -v` counts as memory.
#[cfg(target_os = "linux")]
fn memory_limit(megabytes: u32) -> String {
    format!("export MALLOC_ARENA_MAX=1; ulimit -v {megabytes}000")
}
