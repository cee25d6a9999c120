//! Builds sketches with GCC, and plays whole levels with them on the emulator.

use std::{fs, path::Path, sync::Arc, time::Duration};

use anyhow::ensure;
use snakelab_chip::{
    arduino::{
        board::MS,
        build::build,
        export,
        machine::Emulated,
        page::{Page, levels},
    },
    games::{Focus, Measured},
};
use snakelab_reports::grouped;
use snakelab_simulator::{Detail, Entrant, Span};
use xshell::cmd;

use crate::{lock_work_dir, root, shell, strategy};

/// The folder that the repository keeps, ready to upload.
const READY_MADE: &str = "uiapduino/snake_planner";

/// Checks that the ready-made sketch still plays as `planner` does, and runs the tests that need GCC.
pub fn check() -> anyhow::Result<()> {
    play_levels(&root().join(READY_MADE), &strategy("planner")?.host, [1, 17, 18])?;
    let shell = shell()?;
    Ok(cmd!(shell, "cargo test --workspace --locked --test sketches").run()?)
}

/// Builds sketches afresh, plays every level, and runs the tests that are too slow or need too much for CI.
pub fn rebuilt() -> anyhow::Result<()> {
    let (parent, _lock) = lock_work_dir("sketch-check")?;
    for request in ["planner", "area", "random:salt=7"] {
        let strategy = strategy(request)?;
        play_levels(&export::write(&strategy.chip, &parent)?, &strategy.host, 1..=20)?;
    }
    let [fresh, kept] = [parent.join("snake_planner"), root().join(READY_MADE)];
    for file in ["snake_planner.ino", "sketch.yaml"] {
        ensure!(fs::read(fresh.join(file))? == fs::read(kept.join(file))?, "{file} is out of date");
    }
    play_levels(&kept, &strategy("planner")?.host, 15..=20)?;
    let shell = shell()?;
    Ok(cmd!(shell, "cargo test --workspace --locked --test sketches -- --ignored").run()?)
}

/// Plays the levels one after another on one board, as the page does.
fn play_levels(
    folder: &Path,
    host: &Entrant,
    numbers: impl IntoIterator<Item = u8>,
) -> anyhow::Result<()> {
    let (name, image) = build(folder)?;
    let (flash_bytes, data_bytes) = (image.flash.len() as u32, image.ram_bytes());
    let image = Arc::new(image);
    let mut page =
        Page::connect(Emulated::new(Arc::clone(&image)), image, Duration::from_secs(20))?;
    let mut games = Vec::new();
    for number in numbers {
        let level = levels(Span::only(number.into()))?.board(number.into());
        let game = page.play_level(&level, Focus::AllMoves)?;
        ensure!(
            game.record == host.play(&level, Detail::Replay),
            "level {number} goes differently on the host; `cargo xtask sketch {}` writes {} anew",
            host.name(),
            folder.display()
        );
        games.push(game);
    }
    let cleared = games.iter().filter(|game| game.record.cleared() == Some(true)).count();
    println!("{name} plays as on the host, and clears {cleared} of {} levels", games.len());
    within_limits(flash_bytes, data_bytes, &Vec::from_iter(games.into_iter().map(|it| it.measured)))
}

fn within_limits(flash_bytes: u32, data_bytes: u32, games: &[Measured]) -> anyhow::Result<()> {
    let most = |figure: fn(&Measured) -> u32| games.iter().map(figure).max().unwrap_or(0);
    let slowest = |is_first: bool| {
        let moves = games.iter().flat_map(|game| &game.moves);
        moves.filter(|it| (it.index == 0) == is_first).map(|it| it.cycles).max().unwrap_or(0)
    };
    let figures = [
        ("bytes of flash", flash_bytes, 13 << 10),
        ("bytes of RAM with the stack", data_bytes + most(|game| game.stack_bytes), 1550),
        ("modelled cycles for a first move", slowest(true), 2000 * MS),
        // The page waits this long after RESET, which can follow a TICK at once.
        ("modelled cycles for a later move", slowest(false), 30 * MS),
        ("messages lost", most(|game| game.lost), 0),
    ];
    for (what, figure, limit) in figures {
        println!("  {} {what}", grouped(figure.into()));
        ensure!(u64::from(figure) <= limit, "that is more than {}", grouped(limit));
    }
    Ok(())
}
