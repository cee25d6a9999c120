//! The host's version of a user's strategies: `examples/host.rs`, built around their crate.

use std::{env, path::PathBuf};

use anyhow::{Context, anyhow, bail};
use serde_json::{Value, json};
use snakelab_cli::exit::{note, usage};
use snakelab_simulator::{
    Arena, Board, Detail, Entrant, Game, PlayError, Record,
    strategies::grid::{Direction, Large},
};
use xshell::{Shell, cmd};

use super::{Description, Library, toolchain};
use crate::cache;

const SOURCE: &str = include_str!("../../examples/host.rs");
/// Arithmetic wraps, as on the chip. The emulator is far slower than even this level of optimisation.
const MANIFEST: &str = r#"
[dependencies.serde_json]
version = "1"

[profile.release]
opt-level = 1
"#;
/// The status with which the program refuses a request.
const WRONG_INPUT: i32 = 2;

#[derive(Clone)]
pub(super) struct Program(PathBuf);

impl Program {
    pub fn build(library: &Library) -> anyhow::Result<Self> {
        let shell = toolchain::shell()?;
        let (parent, _lock) = cache::lock("host")?;
        let tables = [library.dependency(Some("user")), library.snakelab_dependency("simulator")];
        let folder = library.generate(&parent, "host", &(tables.join("\n") + MANIFEST))?;
        let name = library.file_stem("host");
        cache::update(&folder.join(format!("src/bin/{name}.rs")), SOURCE)?;
        let target = parent.join("target");
        if !target.exists() {
            note("The first build of a crate also compiles the simulator, for its host version.");
        }
        shell.change_dir(folder);
        let cargo = cmd!(shell, "cargo build --quiet --release --target-dir {target}");
        toolchain::output(cargo)?.map_err(|log| match log.contains("user::visit_all(") {
            true => usage(
                "the crate's library must list its strategies in `pub fn visit_all(visitor: &mut \
                 impl Visitor)`; docs/guides/strategy.md shows how",
            ),
            false => anyhow!("cannot build the crate:\n{log}"),
        })?;
        Ok(Self(target.join("release").join(name + env::consts::EXE_SUFFIX)))
    }

    /// Each strategy that `requests` ask for, and an entrant that plays it on `arena`.
    pub fn enter(
        &self,
        requests: &[impl AsRef<str>],
        arena: Option<&Arena>,
    ) -> anyhow::Result<Vec<(Description, Entrant)>> {
        let requests: Vec<&str> = requests.iter().map(AsRef::as_ref).collect();
        let arena = arena.map(|arena| {
            let file = arena.file().map(|file| [file.name(), file.text()]);
            json!({ "flags": arena.settings().flags(), "file": file })
        });
        let question = json!({ "requests": requests, "arena": arena });
        let strategies: Vec<Description> = serde_json::from_str(&self.ask(&question)?)?;
        let entrants = strategies.into_iter().enumerate().map(|(index, strategy)| {
            let (program, question) = (self.clone(), question.clone());
            let entrant = Entrant::custom(&strategy.name, move |board, detail, _| {
                let mut question = question.clone();
                question["play"] = json!([index, board.seed]);
                let played = program.ask(&question).and_then(|moves| replay(board, detail, &moves));
                played.map_err(|error| PlayError::Custom(error.into()))
            });
            (strategy, entrant)
        });
        Ok(entrants.collect())
    }

    /// The last line of the program's answer. Those before it are what the strategy has printed.
    fn ask(&self, question: &Value) -> anyhow::Result<String> {
        let shell = Shell::new()?;
        let output = shell.cmd(&self.0).stdin(question.to_string()).ignore_status().output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        match output.status.code() {
            Some(0) => {}
            Some(WRONG_INPUT) => return Err(usage(complaint.trim())),
            _ => bail!("its host version failed ({}): {}", output.status, complaint.trim()),
        }
        Ok(String::from_utf8_lossy(&output.stdout).lines().last().unwrap_or_default().to_owned())
    }
}

fn replay(board: &Board, detail: Detail, moves: &str) -> anyhow::Result<Record> {
    let mut game = Game::<Large>::new(board, detail);
    for direction in moves.chars().filter_map(Direction::from_letter) {
        game.play(direction);
    }
    game.record().context("the crate's snakelab plays by other rules; update it and this program")
}
