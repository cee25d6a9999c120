//! Showing a solo game, and playing one by hand.

use std::io::{self, Write};

use snakelab_bench::{PlayerSpec, Source};
use snakelab_reports::{ReportError, animation, game_page, outcome, scoreboard};
use snakelab_simulator::{
    Arena, Catalog, Detail, Game, Record, names::excerpt, strategies::grid::Large,
};
use snakelab_solo::{Plan, Played, Solo};

use super::{Games, Options, Shown};
use crate::{commands::single, terminal};

/// The moves a second of a game by hand, where none are given.
const HAND_SPEED: u32 = 7;

impl Shown for Solo {
    const USUAL_PLAYERS: &[&str] = &["multi"];
    const USUAL_SPEED: u32 = 40;
    const SIDE_BY_SIDE: usize = 2;

    fn moves(game: &Played) -> u32 {
        game.record.moves
    }

    fn animation(_: &Plan, game: &Played) -> Result<Vec<u8>, ReportError> {
        animation(&game.record)
    }

    fn page(Games { plan, records, .. }: &Games<Self>, moves: u32) -> Result<String, ReportError> {
        game_page(
            records.iter().map(|it| (name(plan, it).to_owned(), it.record.clone())).collect(),
            moves,
        )
    }

    fn outcome(plan: &Plan, game: &Played) -> String {
        outcome(name(plan, game), &game.record)
    }

    fn watch(plan: &Plan, game: &Played, speed: u32, at: Option<u32>) -> anyhow::Result<()> {
        terminal::watch(name(plan, game), &game.record, speed, at)
    }

    fn board_file(plan: &Plan, game: &Played, moves: u32) -> anyhow::Result<String> {
        Ok(position_file(&plan.contest.arena, name(plan, game), &game.record, moves))
    }
}

fn name<'a>(plan: &'a Plan, game: &Played) -> &'a str {
    &plan.players[game.player].name
}

/// The position after some moves of a game, as a board file.
pub fn position_file(arena: &Arena, player: &str, record: &Record, moves: u32) -> String {
    let mut game = Game::<Large>::owned(arena.board(record.seed), Detail::Outcome);
    for &step in record.replay.iter().flat_map(|replay| &replay.path).take(moves as usize) {
        game.play(step);
    }
    let board = record.name.as_deref().map_or(format!("seed {}", record.seed), excerpt);
    let name = format!("{}, {board}, move {moves}", excerpt(player));
    game.to_board_file(&name)
}

pub(super) fn play_by_hand(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let (roster, request) = (catalog.clone().into(), options.single.request(None));
    let (mut plan, lab) =
        request.plan(&roster, |saved| options.single.game.settings::<Solo>(saved))?;
    let specialist =
        catalog.specialist_for(&plan.contest.arena).filter(|_| request.players.is_empty());
    plan.players.extend(specialist.map(|it| PlayerSpec::new(it.about.name, Source::Builtin)));
    let run = options.single.start((plan.clone(), lab), &roster)?;
    let board = plan.contest.arena.board(plan.seeds().next().unwrap_or_default());
    let game = terminal::play_by_hand(&board, options.speed.unwrap_or(HAND_SPEED))?;
    let rivals = single::play(run, &Vec::from_iter(0..plan.players.len()))?;
    let rivals = Vec::from_iter(rivals.into_iter().map(|it| (name(&plan, &it), it.record)));
    Ok(writeln!(io::stdout(), "{}", scoreboard(&game.so_far(), game.end().is_none(), &rivals))?)
}
