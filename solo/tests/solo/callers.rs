//! Players that a caller supplies.

use snakelab_bench::{RunError, Seeds, Threads};
use snakelab_simulator::{Board, Catalog, Detail, Entrant, PlayError, Record};
use snakelab_solo::{Summary, run_of};

use crate::{arena, begin, plan_of, start};

fn play(strategy: &str, board: &Board, detail: Detail) -> Record {
    Catalog::builtin().enter(&[strategy]).unwrap()[0].play(board, detail)
}

fn untimed(mut summary: Summary) -> Summary {
    summary.strategies.iter_mut().for_each(|standing| standing.ns_per_move = None);
    summary
}

#[test]
fn a_custom_entrant_is_played_and_saved_like_a_strategy() {
    let mine = Entrant::custom("bfs", |board, detail, _| Ok(play("bfs", board, detail)));
    let run = run_of(arena(&[]), vec![mine], Seeds::first(9).unwrap(), Threads::default()).unwrap();
    let (_folder, lab, saved) = begin(&run);
    let summary = run.play_into(&lab, &saved, |_, _| Ok(())).unwrap();
    let expected =
        start(plan_of(&["bfs"], arena(&[]), 9), None).unwrap().play(|_, _| Ok(())).unwrap();
    assert_eq!(untimed(summary), untimed(expected));
    // The listed strategy of the same name must not take its place.
    let resumed = start(saved.plan, None);
    assert!(resumed.is_err_and(|error| error.to_string().contains("`bfs` was supplied")));
}

#[test]
fn a_custom_entrants_error_or_false_record_stops_the_run() {
    let entrants = [
        Entrant::custom("fails", |_, _, _| Err(PlayError::Custom("no model".into()))),
        Entrant::custom("other seed", |_, detail, _| Ok(play("bfs", &arena(&[]).board(9), detail))),
        Entrant::custom("no replay", |board, _, _| Ok(play("bfs", board, Detail::Outcome))),
        Entrant::custom("boasts", |board, detail, _| {
            let mut record = play("bfs", board, detail);
            record.score += 1;
            Ok(record)
        }),
    ];
    for entrant in entrants {
        let run = run_of(arena(&[]), vec![entrant], Seeds::first(1).unwrap(), Threads::default())
            .unwrap();
        let (_folder, lab, saved) = begin(&run);
        let played = run.play_into(&lab, &saved, |_, _| Ok(()));
        assert!(matches!(played, Err(RunError::Unplayed { .. })), "{:?}", saved.plan.players);
    }
}
