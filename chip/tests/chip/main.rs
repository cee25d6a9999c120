//! End-to-end tests of strategies on the chip: real builds, flashed by probe-rs into the emulator.

mod commands;
mod crates;
mod faults;
mod limits;
mod probes;
mod runs;
#[path = "../support/mod.rs"]
mod support;

use std::{path::Path, sync::Arc, time::Duration};

use snakelab_bench::{Seeds, Threads};
use snakelab_chip::{
    firmware::{self, Versions, toolchain},
    games::Games,
    image::Image,
    probe::{chips::Chips, player::player, target::Target},
};
use snakelab_emulator::Emulator;
use snakelab_simulator::{Arena, Settings, Span, strategies::grid::Rules};
use snakelab_solo::profile::Profile;

const TEST_STRATEGIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/strategies");
const LONG_ENOUGH: Duration = Duration::from_secs(120);

fn enter(
    request: &str,
    own_crate: Option<&str>,
    arena: Option<&Arena>,
) -> anyhow::Result<Versions> {
    toolchain::install_rust_source()?;
    Ok(firmware::enter(&[request], own_crate.map(Path::new), arena)?.remove(0))
}

fn builtin(request: &str) -> Versions {
    enter(request, None, None).unwrap()
}

fn test_strategy(name: &str, games: &Games) -> Versions {
    enter(name, Some(TEST_STRATEGIES), Some(&games.arena)).unwrap()
}

fn image(request: &str) -> Image {
    builtin(request).chip.build().unwrap()
}

/// `count` games on 16×16 boards, with settings that `change` may adjust.
fn games(rules: Rules, count: u64, change: impl FnOnce(&mut Settings)) -> Games {
    let mut settings = Settings { rules: Some(rules), ..Settings::default() };
    (settings.width, settings.height) = (Some(Span::only(16)), Some(Span::only(16)));
    change(&mut settings);
    let arena = Arena::seeded(settings).unwrap();
    Games::new(arena, Seeds::first(count).unwrap(), Threads::default()).unwrap()
}

/// Profiles a strategy with an emulator for each core.
fn profile(games: &Games, strategy: &Versions) -> anyhow::Result<Profile> {
    profile_on(Chips::emulators(), games, strategy, LONG_ENOUGH)
}

fn profile_on(
    chips: Arc<Chips>,
    games: &Games,
    Versions { chip, host }: &Versions,
    timeout: Duration,
) -> anyhow::Result<Profile> {
    Ok(games.profile(&player(chips, chip.build()?, host.clone(), timeout)?)?.profile)
}

/// An emulated chip that is seen only through its probe, as hardware is.
fn opaque_chip(name: &str) -> Arc<Chips> {
    let board = Emulator::blank();
    Chips::one(Target::attach(|| Ok(board.probe()), name).unwrap())
}

#[track_caller]
fn assert_fails<T>(result: anyhow::Result<T>, phrases: &[&str]) {
    let message = format!("{:#}", result.err().expect("it should fail"));
    for phrase in phrases {
        assert!(message.contains(phrase), "no `{phrase}` in: {message}");
    }
}
