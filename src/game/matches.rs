//! Battlesnake in the commands.

use std::time::Duration;

use clap::Args;
use snakelab_bench::Lab;
use snakelab_cli::{exit::usage, program};
use snakelab_simulator::{
    Catalog, Span, names,
    numbers::{duration, within},
};
use snakelab_versus::{Mode, SavedRun, Settings, rules::MAX_SEATS};

use super::{Game, GameOptions};

/// The aliases are the flags of the official command.
#[derive(Args, Default, PartialEq)]
#[command(
    next_help_heading = "Matches of Battlesnake (--width and --height are from 3 to 25, and one alone gives a square)"
)]
pub struct MatchOptions {
    /// Play matches: standard, royale, constrictor, wrapped, wrapped_constrictor or snail_mode [default: standard]
    #[arg(short, long, alias = "gametype", value_name = "MODE", value_parser = mode)]
    game: Option<Mode>,
    /// standard, royale or snail_mode, as the official command has it; the same as that --game
    #[arg(short, long, value_name = "MAP", value_parser = mode, hide = true)]
    map: Option<Mode>,
    /// The seats in a game, up to 8; 1 is solo. More players meet in turn, and fewer take several seats each [default: 2]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = within(1..=MAX_SEATS as u8))]
    snakes: Option<u8>,
    /// The time for each answer of a server, with its round trip [default: 500]
    #[arg(short, long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(1))]
    timeout: Option<Duration>,
    /// One more than the percentage of turns that add a food, as in the official engine [default: 15]
    #[arg(long, alias = "foodSpawnChance", value_name = "N", allow_negative_numbers = true, value_parser = within(0..=100_u8))]
    food_spawn_chance: Option<u8>,
    /// Food is topped up to this [default: 1]
    #[arg(long, alias = "minimumFood", value_name = "N", allow_negative_numbers = true, value_parser = within(0..=625_u16))]
    minimum_food: Option<u16>,
    /// The health that a hazard takes on each turn [default: 14]
    #[arg(long, aliases = ["hazardDamagePerTurn", "hazard-damage-per-turn"], value_name = "N", allow_negative_numbers = true, value_parser = within(0..=100_u8))]
    hazard_damage: Option<u8>,
    /// The turns between two advances of the hazards in royale [default: 25]
    #[arg(long, aliases = ["shrinkEveryNTurns", "shrink-every-n-turns"], value_name = "N", allow_negative_numbers = true, value_parser = within(1..=5000_u32))]
    shrink_every: Option<u32>,
}

pub fn mode(text: &str) -> Result<Mode, String> {
    if text.trim().eq_ignore_ascii_case("solo") {
        return Err("for solo games, give --snakes 1".to_owned());
    }
    let name = text.trim().to_lowercase().replace(['-', ' '], "_");
    let name = if name == "snail" { Mode::SnailMode.name() } else { &name };
    names::find("mode", name, Mode::ALL, Mode::name).map_err(|error| error.to_string())
}

impl Game for Settings {
    fn roster(_: &Catalog) {}

    fn hints(lab: &Lab, run: &SavedRun, _: bool) -> anyhow::Result<String> {
        let flag = Lab::flag_for(lab.folder());
        let hint = |_| format!("Find the losing turns: {} explain {}{flag}\n", program(), run.id);
        Ok(run.own_player(None).map(hint).unwrap_or_default())
    }

    fn from_flags(GameOptions { boards, matches: given }: &GameOptions) -> anyhow::Result<Self> {
        let (boards, file) = boards.given();
        let mut flags =
            boards.flags().into_iter().map(|(name, _)| name).chain(file.map(|_| "boards"));
        if let Some(flag) = flags.find(|name| !["width", "height"].contains(name)) {
            return Err(usage(format!("--{flag} is for solo games, and this is a match")));
        }
        let usual = Self::default();
        let side = |span: Option<Span>| match span {
            Some(span) if span.min() < span.max() => {
                Err(usage("a match has one --width and --height, not a range"))
            }
            span => Ok(span.map_or(usual.width, |it| it.min().try_into().unwrap_or(u8::MAX))),
        };
        let game = match (given.game.unwrap_or(usual.game), given.map) {
            (game, None | Some(Mode::Standard)) => game,
            (game, Some(map)) if [Mode::Standard, map].contains(&game) => map,
            _ => return Err(usage("--map goes only with the standard rules")),
        };
        Ok(Self {
            game,
            width: side(boards.width.or(boards.height))?,
            height: side(boards.height.or(boards.width))?,
            snakes: given.snakes.unwrap_or(usual.snakes),
            food_spawn_chance: given.food_spawn_chance.unwrap_or(usual.food_spawn_chance),
            minimum_food: given.minimum_food.unwrap_or(usual.minimum_food),
            hazard_damage: given.hazard_damage.unwrap_or(usual.hazard_damage),
            shrink_every: given.shrink_every.unwrap_or(usual.shrink_every),
            timeout_ms: given
                .timeout
                .map_or(Ok(usual.timeout_ms), |it| it.as_millis().try_into())?,
        })
    }
}
