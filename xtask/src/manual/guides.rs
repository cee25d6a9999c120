//! Follows the guides as a reader would, each in an empty folder beside the repository.
//!
//! The words after a code block's opening fence say what to do with it.
//!
//! | Block | Is |
//! |---|---|
//! | `sh` | Run. `sh fails` must end with status 3, `sh slow` is left to the release check, and `sh board` needs hardware |
//! | `text` | Lines that the commands before it print, in this order. `…` stands for any text. In `text varies` the numbers depend on a compiler, and are not compared |
//! | `LANGUAGE FILE` | Written to that file |
//! | `python FILE choose` | Put in place of that file's function `choose` |

use anyhow::{Context, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use xshell::{Shell, cmd};

use crate::root;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    Quick,
    All,
}

pub fn follow_each(shell: &Shell, only: &[String], steps: Steps) -> anyhow::Result<()> {
    cmd!(shell, "ln -s").arg(root()).arg("snakelab").run()?;
    for guide in shell.read_dir(root().join("docs/guides"))? {
        let name = guide.file_stem().unwrap_or_default().to_string_lossy();
        if only.is_empty() || only.iter().any(|it| name.contains(it)) {
            let _in_folder = shell.push_dir(shell.create_dir(&*name)?);
            let lines =
                follow(shell, &shell.read_file(&guide)?, steps).context(name.to_string())?;
            ensure!(lines > 0 || steps == Steps::Quick, "{name} shows no output");
            println!("{name}: {lines} lines of output are as it shows them");
        }
    }
    Ok(())
}

/// Gives the number of lines of output that it has checked.
fn follow(shell: &Shell, guide: &str, steps: Steps) -> anyhow::Result<usize> {
    let (mut output, mut checked) = (None, 0);
    for (kind, code) in code_blocks(guide) {
        match Vec::from_iter(kind.split(' '))[..] {
            ["sh"] => output = Some(run(shell, &code, 0)?),
            ["sh", "fails"] => output = Some(run(shell, &code, 3)?),
            ["sh", "slow"] if steps == Steps::All => output = Some(run(shell, &code, 0)?),
            ["sh", "slow" | "board"] => output = None,
            ["text"] | ["text", "varies"] => {
                let counts = |it: &char| kind == "text" || !(it.is_ascii_digit() || *it == ',');
                let compared = |text: &str| String::from_iter(text.chars().filter(counts));
                if let Some(output) = &output {
                    check_output(&compared(output), &compared(&code))?;
                    checked += code.lines().count();
                }
            }
            ["python", file, "choose"] => {
                shell.write_file(file, replace_choose(&shell.read_file(file)?, &code)?)?;
            }
            [_, file] if file.contains('.') => shell.write_file(file, code)?,
            _ => bail!("a block of the kind `{kind}` cannot be followed"),
        }
    }
    Ok(checked)
}

/// The words after each opening fence, and the code.
pub fn code_blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))), _) => {
                open = Some((kind.into_string(), String::new()));
            }
            (Event::Text(text), Some((_, code))) => code.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// All that some commands print, which must end with this status.
fn run(shell: &Shell, commands: &str, status: i32) -> anyhow::Result<String> {
    print!("{commands}");
    let script = format!("exec 2>&1\n{commands}");
    let ended = cmd!(shell, "sh -ec {script}").ignore_status().output()?;
    let output = String::from_utf8(ended.stdout)?;
    ensure!(ended.status.code() == Some(status), "they ended with {}:\n{output}", ended.status);
    Ok(output)
}

fn replace_choose(bot: &str, code: &str) -> anyhow::Result<String> {
    let (before, rest) = bot.split_once("def choose(").context("the bot has no `choose`")?;
    let (_, main) = rest.split_once("def main(").context("the bot has no `main`")?;
    Ok(format!("{before}{code}\n\ndef main({main}"))
}

fn check_output(output: &str, shown: &str) -> anyhow::Result<()> {
    let mut lines = output.lines();
    for shown in shown.lines().filter(|it| !it.trim().is_empty()) {
        ensure!(lines.any(|line| fits(line, shown)), "it shows `{shown}`, not\n{output}");
    }
    Ok(())
}

/// Whether a line is as shown, whatever its spacing.
fn fits(line: &str, shown: &str) -> bool {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let [line, shown] = [line, shown].map(|it| format!("\n{}\n", words(it)));
    shown.split('…').try_fold(&*line, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

#[test]
fn output_must_have_the_lines_in_order() {
    let output = "1  multi  65.6  0.497\n2  mine  13.8  0.103\n";
    let passes = |shown| check_output(output, shown).is_ok();
    assert!(passes("1 multi 65.6 …\n2 mine … 0.103"));
    assert!(!passes("2 mine …\n1 multi …"));
    assert!(!passes("1 multi 65.6"));
    assert!(!passes("multi …"));
    assert!(!passes("2 mine 1 3.8 0.103"));
}

#[test]
fn the_guide_to_strategies_shows_the_example() {
    let read = |file| std::fs::read_to_string(root().join(file)).unwrap();
    let guide = read("docs/guides/strategy.md");
    assert!(guide.contains(&read("examples/own-strategy/src/hugger.rs")));
    assert!(guide.contains(&read("examples/own-strategy/src/lib.rs")));
}
