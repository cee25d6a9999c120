//! Board files that hold a body, and games that go on from them.

use snakelab_simulator::{
    BoardFile, Catalog, Detail, Game, Packed, Playback,
    strategies::grid::{Large, Tail},
};

use crate::{
    entrant,
    options::{arena, drawn},
};

#[test]
fn a_game_goes_on_alike_from_any_of_its_positions() {
    for (name, flags) in [
        ("pfs", "width=10-20 height=10-20"),
        ("multi", "width=8 height=7 start-length=3 tail=fatal hunger=8-30"),
        ("bfs", "width=9 height=9 food=5 no-refill="),
        ("prison", "width=4 height=4 walls=0 food=9"),
        ("cycle", "rules=classic width=5 height=5 tail=enter score=eaten"),
        ("area", "rules=trail"),
    ] {
        let arena = arena(flags);
        for board in (0..200).map(|seed| arena.board(seed)) {
            let whole = entrant(name).play(&board, Detail::Replay);
            let replay = whole.replay.as_ref().unwrap();
            let (before, rest) =
                replay.path.split_at(board.seed as usize * 7919 % (replay.path.len() + 1));
            let mut game = Game::<Large>::new(&board, Detail::Outcome);
            before.iter().for_each(|&step| _ = game.play(step));

            let text = game.to_board_file("kept");
            let kept = drawn(&text, "").unwrap().board(board.seed + 1);
            let mut resumed = Game::<Large>::new(&kept, Detail::Replay);
            assert_eq!(resumed.position(), game.position(), "{text}");
            assert_eq!(resumed.to_board_file("kept"), text);
            let eaten_before = game.eaten();
            for &step in rest.iter().chain(&replay.fatal) {
                assert_eq!(resumed.play(step), game.play(step), "{text}");
            }
            let record = resumed.record().unwrap();
            assert_eq!((record.end, record.moves), (whole.end, rest.len() as u32), "{text}");
            assert_eq!(record.eaten, whole.eaten - eaten_before);

            let replay = record.replay.as_ref().unwrap();
            let unpacked =
                Packed::new(replay).unpack(record.size, record.moves, record.end.is_crash());
            assert_eq!(unpacked.as_ref(), Some(replay));
        }
    }
}

#[test]
fn strategies_take_up_the_positions_of_others_without_a_needless_crash() {
    for flags in [
        "width=9 height=8",
        "rules=classic width=7 height=6",
        "rules=classic width=7 height=7",
        "rules=trail width=9 height=9 level=3",
    ] {
        let arena = arena(flags);
        for board in (0..12).map(|seed| arena.board(seed)) {
            let record = entrant("multi").play(&board, Detail::Replay);
            let mut game = Game::<Large>::new(&board, Detail::Outcome);
            let path = record.replay.unwrap().path;
            path[..path.len() * (board.seed as usize + 1) / 13]
                .iter()
                .for_each(|&step| _ = game.play(step));
            let kept = drawn(&game.to_board_file(""), "").unwrap();
            // `zigzag` keeps to its cycle whatever lies on it.
            for listing in
                Catalog::builtin().listings().iter().filter(|it| it.about.name != "zigzag")
            {
                let entrant = entrant(listing.about.name);
                if entrant.check(&arena).is_err() {
                    continue;
                }
                entrant.check(&kept).unwrap();
                let record = entrant.play(&kept.board(0), Detail::Replay);
                let mut playback = Playback::<Large>::new(&record).unwrap();
                playback.skip(record.moves);
                let is_needless =
                    record.end.is_crash() && !playback.position().legal_moves().is_empty();
                assert!(!is_needless, "{}: {record:?}", entrant.name());
            }
        }
    }
}

#[test]
fn a_wrong_body_is_refused_with_its_line_and_column() {
    for (grid, message) in [
        (">>.@\n....", ":3: column 2: the body is broken: this arrow points at a free cell"),
        (">#@.\n....", ":3: column 1: the body is broken: this arrow points at a wall"),
        ("..@*\n..>^", ":4: column 4: the body is broken: this arrow points at food"),
        ("..@.\n<<..", ":4: column 1: the body is broken: this arrow points off the board"),
        (">>@.\n.^..", ":3: column 2: the body branches"),
        ("..>@<\n.....", ":3: column 4: the body branches"),
        (">v.@\n; a comment\n^<..", ":5: column 1: the body loops"),
        ("><.@\n....", ":3: column 2: the body loops"),
        (">>>.\n....", ":3: this board has no head"),
    ] {
        let error = drawn(&format!("name = wrong\n\n{grid}"), "").unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn settings_are_read_as_people_type_them() {
    let clean = drawn("limit = 1000\nstart-length = 2\ntail = fatal\n.@.\n...", "").unwrap();
    for typed in [
        "Limit: 1,000\nStart_Length = 2 ; cells\nTAIL: Fatal\n.@.\n...",
        "start length: 2\nlimit=1k\ntail =fatal\n. @ .\n. . .",
    ] {
        assert!(drawn(typed, "").unwrap().is_same_as(&clean), "{typed}");
    }
    let board = clean.board(0);
    assert_eq!(
        (board.limit, board.options.tail, board.layout.body.len()),
        (Some(1000), Some(Tail::Fatal), 1)
    );
    assert!(drawn("V.\n@.", "").unwrap().is_same_as(&drawn("v.\n@.", "").unwrap()));
}

#[test]
fn a_title_that_a_saved_run_holds_stays_a_title() {
    let file = BoardFile::from_stored("old", "seed: 5\n@..\n...").unwrap();
    let arena = snakelab_simulator::Arena::from_file(file, Default::default()).unwrap();
    assert_eq!(arena.board(0).food_seed, None);
    assert_eq!(drawn("seed: 5\n@..\n...", "").unwrap().board(0).food_seed, Some(5));
}

#[test]
fn settings_that_contradict_the_board_or_the_flags_are_refused() {
    for (text, flags, cause) in [
        ("rules = trail\ntail = enter\n@.\n..", "", "boards.txt:3: `tail` has no use in trail"),
        ("limit = 5\n@.\n..", "rules=trail", "`limit` has no use in trail"),
        ("fasted = 3\n@.\n..", "", "`fasted` needs a `hunger`"),
        ("food = 2\n@*\n..", "", "`food` is not the number"),
        ("start-length = 3\n>@\n..", "", "`start-length` is not the length"),
        ("hunger = 0\n@.\n..", "", "the hunger must be from 1"),
        ("hungre = 5\n@.\n..", "", "did you mean `hunger`"),
        (".@.\n...", "start-length=3", "does not fit behind this board's `@`"),
        (">@.\n...", "start-length=2", "every board has its own snake"),
        ("limit = 5\n@.\n..", "limit=6", "--limit has no use here"),
        ("tail = enter\n@.\n..", "tail=fatal", "--tail has no use here"),
        ("rules = classic\n@.\n..\nrules = classic\nscore = eaten\n@.\n..", "", "mixes classic"),
    ] {
        let error = drawn(text, flags).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    drawn("limit = 5\ntail = enter\n>@\n..", "limit=5 tail=enter hunger=3").unwrap();
}

#[test]
fn a_position_with_its_own_seed_is_the_same_game_on_every_seed() {
    assert_eq!(drawn("seed = 7\n>@*\n...", "").unwrap().fixed_board(3), Some(0));
    assert_eq!(drawn(">@*\n...", "").unwrap().fixed_board(3), None);
    assert_eq!(drawn("seed = 7\n>@*\n...", "hunger=5-9").unwrap().fixed_board(3), None);
}
