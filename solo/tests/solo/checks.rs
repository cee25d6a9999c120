//! The library itself refuses to mix games that do not belong together.

use snakelab_bench::{PlayerSpec, RunError, Source};
use snakelab_solo::{Plan, Solo};

use crate::{arena, begin, plan_of, start};

#[test]
fn a_saved_player_that_cannot_play_gives_no_games_of_other_boards() {
    let plan = plan_of(&["bfs"], arena(&[("width", "12")]), 3);
    let run = start(plan, None).unwrap();
    let (_folder, lab, saved) = begin(&run);
    run.play_into(&lab, &saved, |_, _| Ok(())).unwrap();
    let can_play = |width| {
        let mut plan = plan_of(&["area"], arena(&[("width", width)]), 3);
        plan.players.push(PlayerSpec { source: Source::Saved, ..saved.saved_player(0) });
        start(plan, Some(&lab)).unwrap().play(|_, _| Ok(())).is_ok()
    };
    assert_eq!([can_play("12"), can_play("13")], [true, false]);
}

#[test]
fn another_build_is_noticed() {
    let (_folder, _, mut saved) = begin(&start(plan_of(&["bfs"], arena(&[]), 3), None).unwrap());
    saved.check_build().unwrap();
    saved.origin.build = "another".to_owned();
    assert!(matches!(saved.check_build(), Err(RunError::OtherBuild { .. })));
}

#[test]
fn games_go_only_into_the_run_of_their_plan() {
    let plan = plan_of(&["bfs"], arena(&[]), 3);
    let (_folder, lab, saved) = begin(&start(plan.clone(), None).unwrap());
    for other in [
        plan_of(&["area"], arena(&[]), 3),
        plan_of(&["bfs"], arena(&[("walls", "3")]), 3),
        plan_of(&["bfs"], arena(&[]), 4),
        Plan { shard: "1/2".parse().ok(), ..plan },
    ] {
        let error = start(other, None).unwrap().play_into(&lab, &saved, |_, _| Ok(())).unwrap_err();
        assert!(error.to_string().contains("do not belong in run 1"), "{error}");
    }
    assert_eq!(lab.run::<Solo>(saved.id).unwrap().played, 0);
}

#[test]
fn players_of_one_name_are_kept_apart() {
    assert_eq!(plan_of(&["bfs", "bfs"], arena(&[]), 1).names(), ["bfs", "bfs#2"]);
}

#[test]
fn a_pair_is_found_by_its_names_in_either_order() {
    let run = start(plan_of(&["random:salt=1-5"], arena(&[]), 3), None).unwrap();
    let summary = run.play(|_, _| Ok(())).unwrap();
    assert_eq!(summary.pairs.len(), 10);
    for pair in &summary.pairs {
        assert_eq!(summary.pair(&pair.a, &pair.b).as_ref(), Some(pair));
        assert_eq!(summary.pair(&pair.b, &pair.a).unwrap().wins, pair.losses);
        assert_eq!(summary.pair(&pair.a, &pair.a), None);
    }
}
