//! Players and records that a caller supplies.

use std::time::Duration;

use snakelab_bench::{Metric, RecordSet, RecordSetError, Run, RunError, Seeds, Summary};
use snakelab_simulator::{Board, Catalog, Detail, Entrant, EntrantError, PlayError, Record};

use crate::{arena, begin, run_of};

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
    let run = Run::new(arena(&[]), vec![mine], Seeds::first(9).unwrap()).unwrap();
    let (_folder, lab, saved) = begin(&run);
    let summary = run.play_into(&lab, &saved, |_, _| Ok(())).unwrap();
    let expected = run_of(&["bfs"], arena(&[]), 9).play(|_, _| Ok(())).unwrap();
    assert_eq!(untimed(summary), untimed(expected));
    // The listed strategy of the same name must not take its place.
    let resumed = Run::of_plan(&saved.plan, &Catalog::builtin());
    assert_eq!(resumed.err(), Some(EntrantError::Custom("bfs".to_owned())));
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
        let run = Run::new(arena(&[]), vec![entrant], Seeds::first(1).unwrap()).unwrap();
        let (_folder, lab, saved) = begin(&run);
        let played = run.play_into(&lab, &saved, |_, _| Ok(()));
        assert!(matches!(played, Err(RunError::Unplayed { .. })), "{:?}", run.plan().entries);
    }
}

#[test]
fn records_in_any_order_give_the_summary_and_the_saved_run_of_a_run() {
    let run = run_of(&["bfs", "area"], arena(&[]), 9).with_metric(Metric::Share);
    let mut records = RecordSet::new(arena(&[]));
    for name in ["bfs", "area"] {
        for seed in (0..9).rev() {
            let record = play(name, &arena(&[]).board(seed), Detail::Replay);
            records.add(name, record, Duration::ZERO).unwrap();
        }
    }
    let expected = untimed(run.play(|_, _| Ok(())).unwrap());
    assert_eq!(records.summary(Metric::Share).unwrap(), expected);
    let (_folder, lab, _) = begin(&run);
    let saved = records.save(&lab, Some("mine"), Metric::Share).unwrap();
    assert!(saved.is_complete() && saved.standings[0].name == "area");
    assert_eq!(lab.summarise(&saved, Detail::Replay, |_, _| Ok(())).unwrap(), expected);
}

#[test]
fn records_that_do_not_make_a_run_are_refused() {
    use RecordSetError::*;
    let record = |seed| play("bfs", &arena(&[]).board(seed), Detail::Outcome);
    let mut records = RecordSet::new(arena(&[]));
    assert!(matches!(records.summary(Metric::Score), Err(Empty)));
    records.add("a", record(0), Duration::ZERO).unwrap();
    assert!(matches!(records.add("a", record(0), Duration::ZERO), Err(Repeated { .. })));
    let mut moved = record(1);
    moved.seed = 2;
    assert!(matches!(records.add("a", moved, Duration::ZERO), Err(WrongRecord { .. })));
    let (_folder, lab, _) = begin(&run_of(&["bfs"], arena(&[]), 1));
    assert!(matches!(records.save(&lab, None, Metric::Score), Err(NoReplay { .. })));
    records.add("b", record(1), Duration::ZERO).unwrap();
    assert!(matches!(records.summary(Metric::Score), Err(Missing { seed: 0, .. })));
}
