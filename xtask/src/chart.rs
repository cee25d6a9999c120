//! Regenerates the pictures in `docs/` by running the commands that they illustrate.

use xshell::{Shell, cmd};

use crate::root;

pub fn draw(shell: &Shell) -> anyhow::Result<()> {
    let docs = root().join("docs");
    cmd!(shell, "snakelab run --lab .").run()?;
    shell.copy_file("reports/1/ranking.svg", &docs)?;
    cmd!(shell, "snakelab play -s ring --width 16 --height 16 --walls 4 --food 4% --seed 1 --gif {docs}/game.gif")
        .run()?;
    cmd!(shell, "snakelab run --rules trail -s planner -s area --games 6000 --lab .").run()?;
    shell.copy_file("reports/2/cleared.svg", &docs)?;
    let xtask = std::env::current_exe()?;
    cmd!(shell, "{xtask} profile bfs pfs multi prison area random --emulator --food 16 --lab .")
        .run()?;
    Ok(shell.copy_file("chip.svg", &docs)?)
}
