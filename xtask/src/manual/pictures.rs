//! Draws the pictures of the manual, with the commands that they illustrate.

use xshell::{Shell, cmd};

use crate::root;

/// Each picture, and the commands that write it.
const PICTURES: [(&str, &str); 7] = [
    ("ranking.svg", "snakelab run; snakelab plot ranking --output ranking.svg"),
    ("game.gif", "snakelab play -s ring -W 16 -H 16 --walls 4 --food 4% --seed 1 --gif game.gif"),
    (
        "sweep.svg",
        "snakelab run -s multi:depth=1-5 --games 500; snakelab plot sweep-depth --output sweep.svg",
    ),
    (
        "eaten.svg",
        "snakelab run -s prison -s pfs -s bfs --games 500; snakelab plot eaten --output eaten.svg",
    ),
    (
        "cleared.svg",
        "snakelab run --rules trail -s planner -s area --games 6000
         snakelab plot cleared --output cleared.svg",
    ),
    (
        "chip.svg",
        "snakelab-chip profile bfs pfs multi prison area random --emulator --food 16 --lab .",
    ),
    (
        "flame.svg",
        "snakelab-chip profile --sketch $REPOSITORY/examples/sketch/WallHugger --flamegraph flame.svg",
    ),
];

pub fn draw(shell: &Shell) -> anyhow::Result<()> {
    for (picture, commands) in PICTURES {
        cmd!(shell, "sh -ec {commands}").env("REPOSITORY", root()).run()?;
        shell.copy_file(picture, root().join("docs/pictures"))?;
    }
    Ok(())
}
