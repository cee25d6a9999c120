//! Runs the puzzle tools on cases whose answers come from elsewhere.

use std::{
    path::{Path, PathBuf},
    process::Output,
};

use anyhow::{Context, bail, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

const IMPOSSIBLE: &str = "is impossible";
const NO_PUSH: &str = "capital letters mark pushes";

pub fn check(shell: &Shell, data: &Path) -> anyhow::Result<()> {
    for tool in ["abbott", "diagonal"] {
        for input in files(shell, data, tool, "in")? {
            let expected = shell.read_file(input.with_extension("out"))?;
            let output = run(shell, tool, shell.read_binary_file(&input)?)?;
            expect_output(output, &expected).with_context(|| input.display().to_string())?;
            println!("{}: agrees", input.display());
        }
    }
    for file in files(shell, data, "sokoban", "jsonl")? {
        let cases = shell.read_file(&file)?;
        ensure!(!cases.is_empty(), "{} holds no case", file.display());
        for (case, line) in cases.lines().zip(1..) {
            check_solution(shell, case).with_context(|| format!("{}:{line}", file.display()))?;
        }
        println!("{}: {} agree", file.display(), cases.lines().count());
    }
    Ok(())
}

/// The files that match `data/*/folder/*.extension`. It is an error if there are none.
fn files(
    shell: &Shell,
    data: &Path,
    folder: &str,
    extension: &str,
) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for source in shell.read_dir(data)?.iter().filter(|source| source.join(folder).is_dir()) {
        files.extend(shell.read_dir(source.join(folder))?);
    }
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    ensure!(!files.is_empty(), "there is no {}/*/{folder}/*.{extension}", data.display());
    Ok(files)
}

/// Checks one Sokoban case. Its field `lurd` has the moves, and the expected result is a level in
/// `rebuilt` or `xsb`, a verdict in `expect`, or agreement with the moves as saved in `raw_lurd`.
fn check_solution(shell: &Shell, case: &str) -> anyhow::Result<()> {
    let case: Value = serde_json::from_str(case)?;
    let field = |name: &str| case[name].as_str();
    let rebuild = |moves: &str| run(shell, "lurd2xsb", moves.into());
    let output = rebuild(field("lurd").context("the case has no `lurd`")?)?;
    match (field("raw_lurd"), field("expect"), field("rebuilt").or(field("xsb"))) {
        (Some(raw), ..) if raw == raw.to_lowercase() => expect_refusal(rebuild(raw)?, NO_PUSH),
        (Some(raw), ..) => expect_output(rebuild(raw)?, &printed(output)?),
        (_, Some("invalid"), _) => expect_refusal(output, IMPOSSIBLE),
        (_, Some("no-boxes"), _) => expect_refusal(output, NO_PUSH),
        (_, Some("ok") | None, Some(level)) => expect_output(output, &format!("{level}\n")),
        (_, Some("ok"), None) => printed(output).map(drop),
        _ => bail!("the case does not say what to expect"),
    }
}

fn run(shell: &Shell, tool: &str, input: Vec<u8>) -> anyhow::Result<Output> {
    Ok(cmd!(shell, "snakelab puzzle {tool}").stdin(input).ignore_status().output()?)
}

fn printed(output: Output) -> anyhow::Result<String> {
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn expect_output(output: Output, expected: &str) -> anyhow::Result<()> {
    let printed = printed(output)?;
    ensure!(printed == expected, "expected\n{expected}but got\n{printed}");
    Ok(())
}

fn expect_refusal(output: Output, cause: &str) -> anyhow::Result<()> {
    let message = String::from_utf8_lossy(&output.stderr);
    let is_refused = output.status.code() == Some(2) && message.contains(cause);
    ensure!(is_refused, "expected a refusal with `{cause}`, but got {output:?}");
    Ok(())
}
