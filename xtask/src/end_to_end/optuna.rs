//! The Optuna study of `examples/tune.py`.

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::{python, root};

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let python = python::with_packages(shell, &["optuna"])?;
    let script = root().join("examples/tune.py");
    for (trials, done) in [("3", 0), ("5", 3), ("5", 5)] {
        let output = cmd!(shell, "{python} {script} --games 30 --trials {trials}").read()?;
        println!("{output}");
        ensure!(output.starts_with(&format!("{done} trials are done")), "the study did not resume");
        ensure!(output.contains("unseen seeds"), "the winner was not confirmed");
    }

    // This bot crashes at once unless its parameter is 2.
    shell.copy_file(root().join("examples/bots/bot.py"), ".")?;
    let bot = "[ {key} = 2 ] && python3 bot.py {unused} || yes u";
    let ranges = ["--range", "key=1:2", "--range", "unused=-0.5:0.5"];
    let flags =
        "--games 20 --trials 20 --against random -- --reuse --width 8 --height 8".split(' ');
    let output = cmd!(shell, "{python} {script} --bot {bot} {ranges...} {flags...}").read()?;
    println!("{output}");
    ensure!(output.contains("tuned:key=2") && output.contains(": better"), "the bot was not tuned");
    Ok(())
}
