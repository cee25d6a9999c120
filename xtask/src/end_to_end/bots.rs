//! Checks that the example bots in Python and C++, which implement the same strategy, play the same
//! games, with `--reuse` and without it.

use anyhow::ensure;
use snakelab_simulator::strategies::grid::Rules;
use xshell::{Shell, cmd};

use super::{json, json_lines};
use crate::root;

/// On the last two seeds, the head enters the cell that the tail is leaving.
const SEEDS: &str = "0-17, 121, 166";

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let examples = root().join("examples/bots");
    shell.copy_file(examples.join("bot.py"), ".")?;
    cmd!(shell, "c++ -O2 -Wall -Wextra -Werror -o bot {examples}/bot.cpp").run()?;
    let with_options = "marathon --start-length 5 --tail fatal --hunger 50";
    for rules in Rules::ALL.map(Rules::name).into_iter().chain([with_options]) {
        let play = |bot: &str, flags: &[&str]| {
            let rules = rules.split(' ');
            cmd!(shell, "snakelab run --no-save --seeds {SEEDS} --rules {rules...} --bot example={bot} {flags...} --format jsonl --replays").read()
        };
        let cpp = play("./bot", &[])?;
        ensure!(play("python3 bot.py", &[])? == cpp, "the two bots play {rules} differently");
        for bot in ["python3 bot.py", "./bot"] {
            let counted = format!("echo >> starts.log; {bot}");
            let reused = play(&counted, &["--reuse", "--threads", "2"])?;
            ensure!(reused == cpp, "`{bot}` plays {rules} differently with --reuse");
            let starts = shell.read_file("starts.log")?.matches('\n').count();
            ensure!(starts <= 2, "`{bot}` was started {starts} times on two threads");
            shell.remove_path("starts.log")?;
        }
        let flags = rules.split(' ');
        let game = json(cmd!(
            shell,
            "snakelab play --bot ./bot --rules {flags...} --save-input input.txt --format jsonl --replays"
        ))?;
        let moves =
            ["path", "fatal"].map(|field| game[field].as_str().unwrap_or_default()).concat();
        let again = cmd!(shell, "./bot").stdin(shell.read_file("input.txt")?).read()?;
        ensure!(again.replace('\n', "") == moves, "the saved input gives other moves in {rules}");
        for fault in ["timeout", "crash", "protocol"] {
            ensure!(!cpp.contains(fault), "a game of {rules} ended by {fault}");
        }
        let total: u64 = json_lines(&cpp)?.iter().filter_map(|it| it["score"].as_u64()).sum();
        ensure!(total > 200, "the bots scored only {total} in 20 games of {rules}");
        println!("{rules}: both bots play the same 20 games");
    }
    Ok(())
}
