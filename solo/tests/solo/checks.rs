//! The library itself refuses to mix games that do not belong together.

use snakelab_bench::{Comparison, Metric, Origin, Run, RunError, Seeds, Side};
use snakelab_simulator::{Catalog, EntrantError};

use crate::{arena, begin, run_of};

#[test]
fn a_saved_side_must_have_played_the_boards_of_its_comparison() {
    let run = run_of(&["bfs"], arena(&[("width", "12")]), 3);
    let (_folder, lab, saved) = begin(&run);
    let compare = |width, entry| {
        let live = Side::Live(Catalog::builtin().enter(&["area"]).unwrap().remove(0));
        let sides = [live, Side::Saved { lab: &lab, run: Box::new(saved.clone()), entry }];
        Comparison::new(arena(&[("width", width)]), sides, Seeds::first(3).unwrap(), Metric::Score)
            .err()
    };
    assert_eq!(compare("12", 0), None);
    assert_eq!(compare("13", 0), Some(EntrantError::OtherBoards("1/bfs".to_owned())));
    assert_eq!(compare("12", 1), Some(EntrantError::NoSuchEntry { run: 1, entry: 1 }));
}

#[test]
fn another_build_completes_a_run_only_on_request() {
    let run = run_of(&["bfs"], arena(&[]), 3);
    let (_folder, lab, _) = begin(&run);
    let mut origin = Origin::here(run.plan());
    origin.build = "another".to_owned();
    let saved = lab.begin(run.plan(), None, &origin).unwrap();
    assert!(matches!(run.complete(&lab, &saved, |_, _| Ok(())), Err(RunError::OtherBuild { .. })));
    run.with_any_build(true).complete(&lab, &saved, |_, _| Ok(())).unwrap();
    assert!(lab.run(saved.id).unwrap().is_complete());
}

#[test]
fn games_go_only_into_the_run_of_their_plan() {
    let run = run_of(&["bfs"], arena(&[]), 3);
    let (_folder, lab, saved) = begin(&run);
    for other in [
        run_of(&["area"], arena(&[]), 3),
        run_of(&["bfs"], arena(&[("walls", "3")]), 3),
        run_of(&["bfs"], arena(&[]), 4),
        run.with_shard("1/2".parse().ok()),
    ] {
        let errors = [
            other.play_into(&lab, &saved, |_, _| Ok(())).err(),
            other.complete(&lab, &saved, |_, _| Ok(())).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(RunError::OtherPlan { .. }))));
    }
    assert_eq!(lab.run(saved.id).unwrap().played, 0);
}

#[test]
fn entrants_of_one_name_are_kept_apart() {
    let bfs = Catalog::builtin().enter(&["bfs"]).unwrap().remove(0);
    let run = Run::new(arena(&[]), vec![bfs.clone(), bfs], Seeds::first(1).unwrap()).unwrap();
    assert_eq!(run.plan().entries[1].name, "bfs#2");
}

#[test]
fn a_pair_is_found_by_its_names_in_either_order() {
    let mut summary = run_of(&["random:salt=1-5"], arena(&[]), 3).play(|_, _| Ok(())).unwrap();
    for _ in 0..2 {
        for pair in &summary.pairs {
            assert_eq!(summary.pair(&pair.a, &pair.b).as_ref(), Some(pair));
            assert_eq!(summary.pair(&pair.b, &pair.a).unwrap().wins, pair.losses);
            assert_eq!(summary.pair(&pair.a, &pair.a), None);
        }
        summary.strategies.rotate_left(2);
    }
}
