//! `snakelab versus`

use std::time::Duration;

use clap::Args;
use snakelab_bench::{Lab, Seeds};
use snakelab_simulator::names;
use snakelab_versus::{Mode, Plan, Settings, Tournament, UntilSure, rules::MAX_SEATS};

use super::compare::margin;
use crate::{
    exit::{note, usage},
    options::{SaveOptions, SeedOptions, ThreadOptions, duration, number},
    output::OutputOptions,
    players::snakes::Snakes,
    versus::{self, Printer},
};

const DEFAULT_SEEDS: u64 = 100;
const DEFAULT_SEEDS_UNTIL_SURE: u64 = 10_000;

#[derive(Args)]
#[command(
    mut_arg("games", |it| it.help("Play seeds 0 to N-1, each in every rotation of the seats [default: 100, or at most 10,000 with --until-sure]")),
    mut_arg("threads", |it| it.help("The games that are played at once [default: 1 if a server plays, and otherwise one for each core]")),
    mut_arg("details", |it| it.hide(true)),
)]
pub struct Options {
    #[command(flatten)]
    players: Snakes,
    #[command(flatten)]
    seeds: SeedOptions,
    /// Stop as soon as it is clear which of two players is better
    #[arg(long, conflicts_with = "shard")]
    until_sure: bool,
    /// The seeds before the first look of --until-sure
    #[arg(long, value_name = "N", requires = "until_sure", default_value_t = UntilSure::MIN_SEEDS,
          allow_negative_numbers = true, value_parser = number(10..=Seeds::MAX))]
    min_games: u64,
    /// Also stop once the score is shown to be within this many percentage points of 50 %
    #[arg(long, value_name = "X", requires = "until_sure", allow_negative_numbers = true, value_parser = margin)]
    margin: Option<f64>,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    save: SaveOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

/// The aliases are the flags of the official command.
#[derive(Args)]
#[command(next_help_heading = "The game")]
struct RuleOptions {
    /// standard, royale, constrictor or wrapped
    #[arg(short, long, alias = "gametype", value_name = "MODE", default_value = "standard", value_parser = mode)]
    game: Mode,
    /// The seats in a game, up to 8; 1 is solo. More players meet in turn, and fewer take several seats each
    #[arg(long, value_name = "K", default_value_t = Settings::default().snakes, allow_negative_numbers = true, value_parser = number(1..=MAX_SEATS as u8))]
    snakes: u8,
    /// The side of the square board: an odd number from 7 to 25 [default: 11]
    #[arg(short = 'W', long, value_name = "N", allow_negative_numbers = true, value_parser = number(Settings::SIDES))]
    width: Option<u8>,
    /// The same as --width
    #[arg(short = 'H', long, value_name = "N", allow_negative_numbers = true, value_parser = number(Settings::SIDES))]
    height: Option<u8>,
    /// The time for each answer of a server, with its round trip
    #[arg(short, long, value_name = "MS", default_value = "500", allow_negative_numbers = true, value_parser = duration(1))]
    timeout: Duration,
    /// One more than the percentage of turns that add a food, as in the official engine
    #[arg(long, alias = "foodSpawnChance", value_name = "N", default_value_t = Settings::default().food_spawn_chance, allow_negative_numbers = true, value_parser = number(0..=100_u8))]
    food_spawn_chance: u8,
    /// Food is topped up to this
    #[arg(long, alias = "minimumFood", value_name = "N", default_value_t = Settings::default().minimum_food, allow_negative_numbers = true, value_parser = number(0..=625_u16))]
    minimum_food: u16,
    /// The health that a hazard of royale takes on each turn
    #[arg(long, aliases = ["hazardDamagePerTurn", "hazard-damage-per-turn"], value_name = "N", default_value_t = Settings::default().hazard_damage, allow_negative_numbers = true, value_parser = number(0..=100_u8))]
    hazard_damage: u8,
    /// The turns between two advances of the hazards in royale
    #[arg(long, aliases = ["shrinkEveryNTurns", "shrink-every-n-turns"], value_name = "N", default_value_t = Settings::default().shrink_every, allow_negative_numbers = true, value_parser = number(1..=5000_u32))]
    shrink_every: u32,
}

fn mode(text: &str) -> Result<Mode, String> {
    if text.trim().eq_ignore_ascii_case("solo") {
        return Err("for solo games, give --snakes 1".to_owned());
    }
    names::find("mode", text.trim(), Mode::ALL, Mode::name).map_err(|error| error.to_string())
}

impl Options {
    fn plan(&self) -> anyhow::Result<Plan> {
        let rules = &self.rules;
        if rules.width.zip(rules.height).is_some_and(|(width, height)| width != height) {
            return Err(usage("a board is a square, so --width and --height must be equal"));
        }
        let settings = Settings {
            game: rules.game,
            side: rules.width.or(rules.height).unwrap_or(Settings::default().side),
            snakes: rules.snakes,
            food_spawn_chance: rules.food_spawn_chance,
            minimum_food: rules.minimum_food,
            hazard_damage: rules.hazard_damage,
            shrink_every: rules.shrink_every,
            timeout_ms: rules.timeout.as_millis().try_into()?,
            until_sure: self
                .until_sure
                .then_some(UntilSure { min_seeds: self.min_games, margin: self.margin }),
        };
        let seeds = self.seeds.or_first(if self.until_sure {
            DEFAULT_SEEDS_UNTIL_SURE
        } else {
            DEFAULT_SEEDS
        })?;
        let mut plan = snakelab_versus::plan(settings, &self.players.requests, seeds)?;
        plan.shard = self.save.shard;
        for bot in plan.entries.iter_mut().filter_map(|entry| entry.bot.as_mut()) {
            bot.start_time = self.players.start_time.unwrap_or(bot.start_time);
            bot.exit_time = self.players.exit_time.unwrap_or(bot.exit_time);
        }
        self.save.label.as_deref().map(Lab::check_label).transpose()?;
        Ok(plan)
    }
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let Options { save, .. } = options;
    let plan = options.plan()?;
    let mut printer = Printer::new(&options.output, &plan)?;
    let tournament = Tournament::start(&plan, options.threads.crew())?;
    if !save.no_save {
        let lab = Lab::open_or_create(&save.lab.lab)?;
        let run = lab.begin_versus(&plan, save.label.as_deref())?;
        return versus::complete(&lab, &run, Some((tournament, "")), printer, &save.open);
    }
    if plan.games() == 0 {
        note("This shard has no seed, so it has no games.");
        return Ok(());
    }
    let summary = tournament.play(printer.with_progress()?)?;
    printer.finish(&summary)
}
