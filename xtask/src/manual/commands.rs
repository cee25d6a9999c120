//! The page of commands and flags, which is made from the programs' own help.

use std::{collections::HashMap, fmt::Write};

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::root;

const PAGE: &str = "docs/reference/commands.md";
const TOP: &str = "# Commands

This is what `-h` prints for each command; `cargo xtask docs` writes the page.
[Output](output.md) has the exit statuses, and the ways to type a number.
";

pub fn write(shell: &Shell) -> anyhow::Result<()> {
    Ok(shell.write_file(root().join(PAGE), page(shell)?)?)
}

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let is_current = shell.read_file(root().join(PAGE))? == page(shell)?;
    ensure!(is_current, "{PAGE} is out of date; `cargo xtask docs` writes it");
    Ok(())
}

fn page(shell: &Shell) -> anyhow::Result<String> {
    let mut page = TOP.to_owned();
    let mut first_shown: HashMap<String, String> = HashMap::new();
    let mut waiting = vec!["snakelab-chip".to_owned(), "snakelab".to_owned()];
    while let Some(command) = waiting.pop() {
        let words = command.split(' ');
        let help = cmd!(shell, "env {words...} -h").read()?;
        let sections = help.split("\n\n").map(|section| {
            let first = first_shown.entry(section.to_owned()).or_insert_with(|| command.clone());
            match section.split_once('\n') {
                Some((heading, flags)) if *first != command && flags.lines().count() > 3 => {
                    format!("{heading}\n  As for `{first}`")
                }
                _ => section.to_owned(),
            }
        });
        let text = Vec::from_iter(sections).join("\n\n");
        write!(page, "\n## {command}\n\n```text\n{text}\n```\n")?;
        waiting.extend(subcommands(&help).rev().map(|name| format!("{command} {name}")));
    }
    Ok(page)
}

/// The names that a help lists. Its other indented lines are flags, examples, or go on a line before.
fn subcommands(help: &str) -> impl DoubleEndedIterator<Item = &str> {
    let names = help.lines().filter_map(|line| Some(line.strip_prefix("  ")?.split_once("  ")?.0));
    names.filter(|name| name.starts_with(char::is_lowercase) && *name != "help")
}
