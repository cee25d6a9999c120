//! `trail`: its boards and `area` against the UIAPduino sketch, and `planner` against the optimum.

use snakelab_simulator::{
    Detail, Game, Span,
    strategies::{
        Arguments, Player, Strategy,
        grid::{Position, Rules, Small},
        players::planner::{Planner, PlannerPlayer},
        search::roomiest_steps,
    },
};

use crate::{entrant, from_text, seeded};

#[test]
fn area_repeats_the_sketch_move_for_move() {
    let (arena, area) = (from_text(include_str!("../data/boards.txt")), entrant("area"));
    let answers =
        csv::Reader::from_reader(&include_bytes!("../data/answers.csv")[..]).into_records();
    let answers: Vec<_> = answers.map(Result::unwrap).collect();
    assert_eq!((answers.len(), arena.file_len()), (250, Some(250)));
    for (seed, answer) in (0..).zip(answers) {
        let record = area.play(&arena.board(seed), Detail::Replay);
        let path: String = record.replay.unwrap().path.iter().map(|step| step.letter()).collect();
        assert_eq!((record.name.as_deref(), &path[..]), (Some(&answer[0]), &answer[4]));
    }
}

#[test]
fn area_clears_fresh_boards_at_the_sketchs_rates() {
    let area = entrant("area");
    for (level, percent) in
        [(1, 98.5), (10, 91.0), (12, 71.0), (13, 47.0), (14, 22.0), (15, 6.0), (17, 0.03)]
    {
        let arena = seeded(Rules::Trail, |settings| settings.level = Some(Span::only(level)));
        let cleared = (0..10_000)
            .filter(|&seed| area.play(&arena.board(seed), Detail::Outcome).cleared().unwrap());
        let measured = cleared.count() as f64 / 100.0;
        assert!(
            (measured - percent).abs() <= 2.0,
            "level {level}: {measured} % against {percent} %"
        );
    }
}

#[test]
fn planner_clears_what_can_be_cleared_and_comes_close_to_the_longest_games() {
    let (arena, planner) = (from_text(include_str!("../data/boards.txt")), entrant("planner"));
    let answers = csv::Reader::from_reader(&include_bytes!("../data/answers.csv")[..]);
    let (mut moves, mut most_moves, mut clearable, mut missed) = (0, 0, 0, 0);
    for (seed, answer) in (0..).zip(answers.into_records().map(Result::unwrap)) {
        let record = planner.play(&arena.board(seed), Detail::Outcome);
        let (level, is_cleared) = (answer[1].parse::<u32>().unwrap(), record.cleared().unwrap());
        assert!(
            record.moves as usize >= answer[4].len(),
            "{} is worse than the sketch's",
            &answer[0]
        );
        let Ok(best) = answer[2].parse::<u32>() else {
            assert!(is_cleared || level == 20, "{}", &answer[0]);
            continue;
        };
        assert!(record.moves <= answer[3].parse().unwrap());
        (moves, most_moves) = (moves + record.moves, most_moves + best);
        match level {
            _ if best < 159 + level => {}
            ..=16 => assert!(is_cleared, "{}", &answer[0]),
            17 | 18 => (clearable, missed) = (clearable + 1, missed + u32::from(!is_cleared)),
            _ => {}
        }
    }
    println!("{missed} of {clearable} missed; {moves} of {most_moves} moves");
    assert!(clearable == 45 && missed <= 2 && moves * 1000 >= most_moves * 993);
}

fn longest_game(position: &Position<Small>) -> u32 {
    let after = |step| {
        let mut next = position.clone();
        next.play(step).unwrap();
        longest_game(&next)
    };
    position.legal_moves().iter().map(after).max().unwrap_or(position.moves())
}

#[test]
fn planner_finds_the_longest_game_on_small_boards() {
    let arena = seeded(Rules::Trail, |settings| {
        (settings.width, settings.height) = (Some(Span::new(4, 6)), Some(Span::only(5)));
        settings.level = Some(Span::new(1, 3));
    });
    for board in (0..100).map(|seed| arena.board(seed)) {
        let longest = longest_game(Game::new(&board, Detail::Outcome).position());
        assert_eq!(
            entrant("planner").play(&board, Detail::Outcome).moves,
            longest,
            "{}",
            board.seed
        );
    }
}

#[test]
fn planner_goes_on_from_wherever_the_head_turns_up() {
    let arena = seeded(Rules::Trail, |settings| settings.level = Some(Span::only(8)));
    let mut surprises = 0;
    for board in (0..20).map(|seed| arena.board(seed)) {
        let (mut game, mut player) =
            (Game::<Small>::new(&board, Detail::Outcome), PlannerPlayer::IDLE);
        player.prepare(&Arguments::defaults(Planner::ABOUT.parameters), game.position());
        while game.end().is_none() {
            let (chosen, legal) = (player.choose(game.position()), game.position().legal_moves());
            assert!(legal.is_empty() || legal.contains(chosen));
            let is_late = [3, 40, 41].contains(&game.position().moves());
            let position = game.position();
            let roomy = roomiest_steps(position.head(), position.vacant(), position.size());
            let other = roomy.iter().find(|&step| is_late && step != chosen);
            surprises += u32::from(other.is_some());
            game.play(other.unwrap_or(chosen));
        }
        assert!(game.position().moves() >= 167, "{:?}", game.position());
    }
    assert!(surprises >= 20);
}

#[test]
fn planner_covers_a_larger_board() {
    let arena = seeded(Rules::Trail, |settings| {
        (settings.width, settings.height) = (Some(Span::only(40)), Some(Span::only(20)));
        settings.level = Some(Span::only(20));
    });
    let record = entrant("planner").play(&arena.board(0), Detail::Outcome);
    assert!(record.moves * 100 >= u32::from(record.open) * 96, "{record:?}");
}
