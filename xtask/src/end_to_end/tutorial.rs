//! Follows `docs/tutorial.md`: makes its edits, runs its commands, and checks the output that it shows.

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::root;

const EXAMPLE: &str = "examples/bots/bot.py";
/// The reader's copy of the example.
const BOT: &str = "mine.py";

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    shell.write_file(EXAMPLE, shell.read_file(root().join(EXAMPLE))?)?;
    let tutorial = shell.read_file(root().join("docs/tutorial.md"))?;
    let mut output = String::new();
    let mut checked_lines = 0;
    for block in tutorial.split("```").skip(1).step_by(2) {
        match block.split_once('\n').context("a block of the tutorial is empty")? {
            ("sh", commands) => {
                print!("{commands}");
                output = cmd!(shell, "sh -ec {commands}").read()?;
            }
            ("python", code) => {
                shell.write_file(BOT, replace_choose(&shell.read_file(BOT)?, code)?)?
            }
            (_, shown) => {
                for line in shown.lines() {
                    ensure!(has_line(&output, line), "the tutorial shows `{line}`, not\n{output}");
                    checked_lines += 1;
                }
            }
        }
    }
    ensure!(checked_lines > 0, "the tutorial shows no output");
    println!("the tutorial's {checked_lines} lines of output are as it shows them");
    Ok(())
}

fn replace_choose(bot: &str, code: &str) -> anyhow::Result<String> {
    let (before, rest) = bot.split_once("def choose(").context("the bot has no `choose`")?;
    let (_, main) = rest.split_once("def main(").context("the bot has no `main`")?;
    Ok(format!("{before}{code}\n\ndef main({main}"))
}

/// Whether the output has a line, whatever its spacing. The line may be cut short with `…`.
fn has_line(output: &str, shown: &str) -> bool {
    let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    output.lines().map(words).any(|line| match shown.strip_suffix('…') {
        Some(start) => line.starts_with(&words(start)),
        None => line == words(shown),
    })
}
