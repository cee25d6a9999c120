//! `snakelab-chip profile`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use snakelab_bench::{Caption, Lab, Run, Seeds, export::write_json_line};
use snakelab_cli::{
    exit::{note, usage},
    options::{BoardOptions, SaveOptions, SeedOptions, ThreadOptions},
    saved,
};
use snakelab_reports::{grouped, profile_chart, profile_text, write_svg};
use snakelab_simulator::{
    names::make_unique,
    numbers::within,
    strategies::grid::{Capacity, Rules, Small},
};
use snakelab_solo::{
    Solo,
    profile::{Profile, RAM_BYTES},
};

use super::strategies::Strategies;
use crate::{
    arduino, budget, cache,
    firmware::Versions,
    games::{Games, Profiled},
    hotspots::{Samples, flame_graph},
    probe::{self, chips::Chips, target::TargetOptions},
    stack,
};

const DEFAULT_GAMES: u64 = 20;
const DEFAULT_ATTEMPTS: u64 = 100;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Jsonl,
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub(super) strategies: Strategies,
    /// An Arduino folder that plays the UIAPduino's Snake page. It plays the page's levels on the
    /// emulator; repeat it for more
    #[arg(long, value_name = "DIR", conflicts_with = "budget")]
    sketch: Vec<PathBuf>,
    /// Flash each sketch through a probe, and play it there. With --emulator the probe is emulated
    #[arg(long, requires = "sketch")]
    hardware: bool,
    /// Play as the page does: from level 1 upward, each level until it is cleared, in --games
    /// attempts (100 by default)
    #[arg(long, conflicts_with_all = ["seeds", "level", "boards", "budget", "hunger", "limit"])]
    climb: bool,
    #[command(flatten)]
    seeds: SeedOptions,
    /// Write a flame graph as SVG, and beside it one of the worst move; this needs the emulator
    #[arg(long, value_name = "FILE")]
    flamegraph: Option<PathBuf>,
    /// Name the best strategy whose moves after a game's first take at most this many cycles
    #[arg(long, value_name = "CYCLES", value_parser = within(1..=u32::MAX))]
    budget: Option<u32>,
    /// The games on the host by which --budget judges each strategy
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "budget", value_parser = within(2..=Seeds::MAX))]
    host_games: u64,
    /// Fail if a move after a game's first takes more cycles
    #[arg(long, value_name = "N", value_parser = within(0..=u32::MAX))]
    max_cycles: Option<u32>,
    /// json gives an object, or for several strategies a list; jsonl a line for each
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// The longest wait for a batch of 16 moves; for a sketch, the time after which it hangs
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = within(1..=u64::MAX))]
    timeout: u64,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    save: SaveOptions,
    #[command(flatten)]
    target: TargetOptions,
    #[command(flatten)]
    boards: BoardOptions,
}

pub fn execute(mut options: Options) -> anyhow::Result<()> {
    let games = options.games()?;
    let strategies = match options.strategies.is_empty() && !options.sketch.is_empty() {
        true => Vec::new(),
        false => options.strategies.enter(Some(&games.arena))?,
    };
    let played = options.play(&games, &strategies)?;
    let mut profiles: Vec<Profile> = played.iter().map(|it| it.profile.clone()).collect();
    if let Some(cycles) = options.budget {
        note(format_args!("Playing {} games of each on the host", grouped(options.host_games)));
        let entrants = strategies.into_iter().map(|strategy| strategy.host).collect();
        budget::judge(&mut profiles, entrants, cycles, &games, options.host_games)?;
    }
    let saved =
        options.save(&games, &played, &mut profiles).context("the results are not all saved");
    let drawn =
        options.flamegraph.as_ref().map_or(Ok(()), |path| write_flame_graphs(path, &played));
    let printed = print(options.format, &profiles).context("cannot write the results");
    check(&profiles, options.max_cycles).and(saved).and(drawn).and(printed)
}

impl Options {
    /// Checks the flags, and says which games they ask for.
    fn games(&mut self) -> anyhow::Result<Games> {
        let has_sketches = !self.sketch.is_empty();
        let uses_probe = self.uses_probe();
        if self.hardware && self.flamegraph.is_some() {
            return Err(usage(
                "a probe sees no call stacks; leave out --hardware for --flamegraph",
            ));
        } else if uses_probe && self.flamegraph.is_some() {
            return Err(usage(
                "only the emulator sees call stacks; add --emulator to --flamegraph",
            ));
        } else if !uses_probe && self.target.names_probe() {
            return Err(usage("a sketch plays on the emulator; add --hardware to use a probe"));
        }
        self.boards.default_to_side(Small::SIDE);
        if has_sketches || self.climb {
            self.boards.default_to_rules(Rules::Trail);
        }
        let arena = self.boards.arena()?;
        if has_sketches || self.climb {
            arduino::page::check(&arena)?;
        }
        let usual = if self.climb { DEFAULT_ATTEMPTS } else { DEFAULT_GAMES };
        let seeds = self.seeds.wanted().or_first(arena.file_len().map_or(usual, |it| it as u64))?;
        let mut threads = self.threads.threads();
        if uses_probe {
            threads.count = Some(NonZeroUsize::MIN);
        }
        Ok(Games { is_climb: self.climb, ..Games::new(arena, seeds, threads)? })
    }

    fn uses_probe(&self) -> bool {
        let is_direct = !self.sketch.is_empty() && !self.hardware && self.strategies.is_empty();
        !self.target.emulator && !is_direct
    }

    /// Builds and plays the sketches and then the strategies.
    fn play(&self, games: &Games, strategies: &[Versions]) -> anyhow::Result<Vec<Profiled>> {
        let timeout = Duration::from_secs(self.timeout);
        let chips = match self.uses_probe() {
            true => Chips::one(self.target.open()?),
            false => Chips::emulators(),
        };
        let sketches = self.sketch.iter().map(|folder| {
            note(format_args!("Building and playing {}", folder.display()));
            arduino::player::player(folder, self.hardware.then(|| Arc::clone(&chips)), timeout)
        });
        let firmwares = strategies.iter().map(|Versions { chip, host }| {
            note(format_args!("Building, flashing and playing {}", chip.name()));
            probe::player::player(Arc::clone(&chips), chip.build()?, host.clone(), timeout)
        });
        let played = sketches.chain(firmwares).map(|player| games.profile(&player?));
        let mut played: Vec<Profiled> = played.collect::<Result<_, _>>()?;
        make_unique(played.iter_mut().map(|it| &mut it.profile.strategy));
        Ok(played)
    }

    /// Saves the games as a run with its report, and for several players writes their chart.
    fn save(
        &self,
        games: &Games,
        played: &[Profiled],
        profiles: &mut [Profile],
    ) -> anyhow::Result<()> {
        if self.save.no_save {
            return Ok(());
        }
        let lab = Lab::open_or_create(&self.save.lab.lab)?;
        if profiles.len() > 1 {
            let path = lab.folder().join("chip.svg");
            cache::update(&path, profile_chart(profiles).svg)?;
            note(format_args!("Chart: {}", path.display()));
        }
        if profiles.iter().any(|profile| profile.mismatches > 0) {
            note(
                "No run is saved: the games are the host's, and the chip would have played others.",
            );
            return Ok(());
        }
        // Each climb has boards of its own, and so is a run of its own.
        let players = if games.is_climb { 1 } else { played.len() };
        let mut runs = played.chunks(players).zip(profiles.chunks_mut(players));
        let has_several = runs.len() > 1;
        runs.try_for_each(|(played, profiles)| {
            let mut caption = self.save.caption();
            if let Some(label) = caption.label.as_mut().filter(|_| has_several) {
                *label = format!("{label}-{}", profiles[0].strategy.replace('/', "-"));
            }
            self.save_run(&lab, games.as_run(played)?, &caption, profiles)
        })
    }

    fn save_run(
        &self,
        lab: &Lab,
        run: Run<Solo>,
        caption: &Caption,
        profiles: &mut [Profile],
    ) -> anyhow::Result<()> {
        let begun = run.begin(lab, caption)?;
        for (player, profile) in profiles.iter_mut().enumerate() {
            profile.save(lab, begun.id, player)?;
            profile.run = Some(begun.id);
        }
        let summary = run.play_into(lab, &begun, |_, _| Ok(()))?;
        saved::announce::<Solo>(lab, begun.id, summary, &self.save.open)
    }
}

fn write_flame_graphs(path: &Path, played: &[Profiled]) -> anyhow::Result<()> {
    let draw = |path: &Path, what: &str, samples: fn(&Profiled) -> &Samples| {
        let folded = played.iter().flat_map(|player| {
            let root = (played.len() > 1).then_some(player.profile.strategy.as_str());
            samples(player).folded(&player.image.symbols, root)
        });
        let folded: Vec<String> = folded.collect();
        if folded.is_empty() {
            return Ok(());
        }
        let names = Vec::from_iter(played.iter().map(|it| it.profile.strategy.as_str()));
        let title = format!("Modelled cycles of {what}: {}", names.join(", "));
        write_svg(path, &flame_graph(&title, &folded)?)?;
        note(format_args!("Flame graph of {what}: {}", path.display()));
        anyhow::Ok(())
    };
    draw(path, "all moves", |player| &player.samples)?;
    let mut beside = path.with_extension("").into_os_string();
    beside.push("-worst-move.svg");
    draw(beside.as_ref(), "the worst move", |player| &player.worst_move_samples)
}

fn print(format: Format, profiles: &[Profile]) -> io::Result<()> {
    let output = &mut io::stdout();
    match (format, profiles) {
        (Format::Table, _) => output.write_all(profile_text(profiles).as_bytes()),
        (Format::Json, [_, _, ..]) => write_json_line(output, &profiles),
        _ => profiles.iter().try_for_each(|profile| write_json_line(output, profile)),
    }
}

/// Fails if the chip chose another move than the host, if the stack passed its bound or does not fit,
/// if a move took more than `max_cycles`, or if nothing is within the budget.
fn check(profiles: &[Profile], max_cycles: Option<u32>) -> anyhow::Result<()> {
    for profile in profiles {
        let Profile { strategy: name, mismatches, cycles, stack_bytes, stack_bound_bytes, .. } =
            profile;
        ensure!(
            *mismatches == 0,
            "{mismatches} of the moves of {name} differ between chip and host"
        );
        ensure!(
            stack_bound_bytes.is_none_or(|bound| *stack_bytes <= bound),
            "{name} wrote to RAM below the bound on its stack; does it write outside an array?"
        );
        if let Some(bound) = &profile.stack_bound {
            let room = RAM_BYTES - profile.ram_bytes - profile.heap_bytes - profile.mailbox_bytes;
            let need = stack_bound_bytes.unwrap_or(*stack_bytes);
            stack::check_fit(name, need, bound.addition(profile.is_sketch), room)?;
        }
        if let Some((worst, allowed)) = cycles.max.zip(max_cycles) {
            let [shown, limit] = [worst, allowed].map(|cycles| grouped(cycles.into()));
            ensure!(
                worst <= allowed,
                "a move of {name} took {shown} cycles; --max-cycles is {limit}"
            );
        }
    }
    let is_over = |profile: &Profile| profile.budget.as_ref().is_some_and(|it| !it.is_within);
    ensure!(!profiles.iter().all(is_over), "no strategy is within the budget");
    Ok(())
}
