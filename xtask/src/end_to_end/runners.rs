//! pahcer and psytester, with the configurations of `examples/runners`.

use anyhow::{Context, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::json_lines;
use crate::{python, root};

/// Checks that both runners report the same scores as `snakelab run`.
pub fn check(shell: &Shell) -> anyhow::Result<()> {
    for file in ["bots/bot.py", "runners/pahcer_config.toml", "runners/tester.cfg"] {
        shell.copy_file(root().join("examples").join(file), ".")?;
    }
    let run =
        cmd!(shell, "snakelab run --no-save --games 100 --bot 'python3 bot.py' --format jsonl");
    let expected = json_lines(&run.read()?)?;
    let scores = |games: &[Value]| Vec::from_iter(games.iter().map(|it| it["score"].clone()));
    let agree = |runner: &str, mut cases: Vec<Value>, seed: &str| {
        cases.sort_by_key(|case| case[seed].as_u64());
        ensure!(scores(&cases) == scores(&expected), "{runner} found other scores");
        println!("{runner} agrees on {} games", cases.len());
        Ok(())
    };

    let tools = root().join("target/tools");
    cmd!(shell, "cargo install --quiet --debug pahcer@0.4.0 --root {tools}").run()?;
    cmd!(shell, "{tools}/bin/pahcer run").ignore_stdout().run()?;
    let result = shell.read_dir("pahcer/json")?.pop().context("pahcer wrote no result")?;
    let mut result: Value = serde_json::from_str(&shell.read_file(result)?)?;
    agree("pahcer", serde_json::from_value(result["cases"].take())?, "seed")?;

    let psytester =
        python::with_packages(shell, &["psytester==0.5.2"])?.with_file_name("psytester");
    cmd!(shell, "{psytester} run -t 0-99 first").ignore_stderr().ignore_stdout().run()?;
    cmd!(shell, "{psytester} show --groups open@3").run()?;
    agree("psytester", json_lines(&shell.read_file("first.res")?)?, "id")
}
