//! Checks the statistics against SciPy's on the same records.

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use super::json;
use crate::{python, root};

const RUNS: [&str; 4] = [
    "--games 300",
    "--games 3 -s area -s pfs -s bfs --metric share",
    "--games 5000 --rules trail -s random:salt=1,2,3 -s bfs",
    "--games 40 --rules classic --width 4 --height 4 -s zigzag -s area -s prison",
];

const TOURNAMENTS: [&str; 3] = [
    "random:salt=1-3 flood --games 300",
    "random:salt=1-4 flood --games 40 --snakes 3 --game wrapped",
    "random:salt=1-4 --games 100 --snakes 6 --game constrictor",
];

/// Commands that compare two equal players, and where each has its verdict.
const EQUAL_COMPARISONS: [(&str, &str); 3] = [
    ("compare --games 2000", "/verdict"),
    ("versus --games 2000 --until-sure", "/pairs/0/verdict"),
    ("versus --games 100", "/pairs/0/verdict"),
];

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let python = python::with_packages(shell, &["scipy"])?;
    let script = root().join("xtask/scripts/check_statistics.py");
    for (command, run) in
        RUNS.map(|it| ("run", it)).into_iter().chain(TOURNAMENTS.map(|it| ("versus", it)))
    {
        let flags = run.split(' ');
        let summary =
            cmd!(shell, "snakelab {command} {flags...} --format json").ignore_stderr().read()?;
        let records = cmd!(shell, "snakelab export").read()?.replace('\n', ",");
        cmd!(shell, "{python} {script}")
            .stdin(format!(r#"{{"summary": {summary}, "records": [{records}]}}"#))
            .run()?;
    }

    for (command, pointer) in EQUAL_COMPARISONS {
        let mut winners = 0;
        for salt in (0..800).step_by(2) {
            let players = [salt, salt + 1].map(|salt| format!("random:salt={salt}"));
            let words = command.split(' ');
            let output =
                json(cmd!(shell, "snakelab {words...} {players...} --no-save --format json"))?;
            winners += u32::from(output.pointer(pointer).context("no verdict")? != "undecided");
        }
        println!("`{command}` named {winners} winners in 400 comparisons of random with itself");
        ensure!(winners <= 28, "that is too many");
    }
    Ok(())
}
