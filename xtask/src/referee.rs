//! Hands games to a referee that shares no code with snakelab.

use std::path::Path;

use xshell::{Shell, cmd};

const ANY_BOARD: &str =
    "-s bfs -s pfs -s multi -s prison -s area -s random -s bfs:rank=on -s pfs:rank=off";

const RUNS: [&str; 21] = [
    "--games 1000",
    "--games 40 -s beam:width=2 -s ring:effort=20",
    "--games 100 --rules classic --width 10 --height 8 -s cycle",
    "--games 1000 --rules trail -s planner:first=500:later=5",
    "--games 100 --rules classic --width 8 --height 7 -s zigzag",
    "--games 1000 --walls 0 --width 10 --height 5-15 -s zigzag",
    "--games 1000 --rules trail --level 1 -s zigzag",
    "--games 300 --width 2-9 --height 2-9 --walls 0-90 --food 0-100% -s beam",
    "--games 300 --width 2-9 --height 2-9 --walls 0-30 --food 1-16% -s ring:start=0",
    "--games 300 --no-refill --limit 1-300",
    "--games 200 --start-length 2-8 -s beam:width=2:depth=2",
    "--games 200 --start-length 1-4 --width 4-9 --height 2-9 --walls 0-90",
    "--games 200 --tail fatal",
    "--games 200 --hunger 1-60",
    "--games 200 --hunger 100 --rules trail -s planner:first=500:later=5",
    "--games 200 --start-length 4 --tail fatal --hunger 40",
    "--games 200 --rules classic --width 6-9 --height 5-8 --start-length 2-6 -s cycle",
    "--games 200 --rules classic --width 5-9 --height 6 --tail enter -s cycle -s zigzag",
    "--games 200 --rules classic --width 5-9 --height 6 --hunger 10-60 -s cycle -s zigzag",
    "--games 200 --rules classic --width 5-9 --height 6 --score eaten -s cycle -s zigzag",
    "--games 200 --rules classic --width 5-9 --height 5-8 --start-length 3 --tail enter --hunger 60 --score eaten -s cycle",
];

pub fn check(shell: &Shell, script: &Path) -> anyhow::Result<()> {
    for run in RUNS {
        eprintln!("snakelab run {run}");
        let flags = run.split(' ').chain(ANY_BOARD.split(' '));
        let records =
            cmd!(shell, "snakelab run --no-save --format jsonl --replays {flags...}").read()?;
        cmd!(shell, "python3 {script} --strict").quiet().stdin(records).run()?;
    }
    Ok(())
}
