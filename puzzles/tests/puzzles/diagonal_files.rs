//! The two formats of the diagonal puzzle.

use snakelab_puzzles::diagonal::{Budget, Puzzle};

use crate::{as_saved, assert_refused, fixtures};

#[test]
fn answers_are_the_same_however_the_file_was_saved() {
    let more = [
        ("3\n1 1\n1 3\n...\n...\n..#\n", "2"),
        ("; notes\npiece 1 1 2 2 ; first\n. #\n# .\nmove step\nmove step\n", "1"),
    ];
    let more = more.map(|(input, output)| (input.to_owned(), output.to_owned()));
    for (input, output) in fixtures("diagonal").into_iter().chain(more) {
        for text in as_saved(&input).chain([input.to_uppercase()]) {
            let plan = text.parse::<Puzzle>().unwrap().solve(Budget::default()).unwrap();
            let answer = plan.map_or(-1, |plan| i64::from(plan.turns()));
            assert_eq!(answer.to_string(), output.trim(), "{text:?}");
        }
    }
}

#[test]
fn wrong_puzzles_are_refused_with_line_and_cause() {
    for (text, message) in [
        ("; nothing", "there is no row"),
        ("My puzzle\n..", "line 1: expected a row, piece, move, turn, lock, goal or ; comment"),
        ("move jump", "line 1: `move` must be slide or step, not `jump`"),
        ("lock no\nLOCK yes", "line 2: `lock` already has another value"),
        ("..\n.x", "line 2: a row holds only . and #, not `x`"),
        ("..\n\n...", "line 3: this row is 3 wide, but the board is 2"),
        ("..\n..", "line 2: no piece has a target"),
        ("..\npiece 1 1\n..", "line 3: a row after the pieces"),
        ("..\npiece 1 1 1", "line 2: expected `piece ROW COL [TARGET_ROW TARGET_COL]`"),
        ("..\npiece 1 1 2 1", "line 2: the row must be from 1 to 1, not `2`"),
        ("..\npiece 1 0", "line 2: the column must be from 1 to 2, not `0`"),
        (".#\npiece 1 1 1 2", "line 2: (1,2) is an obstacle"),
        ("..\npiece 1 1\npiece 1 1 1 2", "line 3: (1,1) already holds the piece of line 2"),
        ("-3", "line 1: the size must be from 1 to 2000, not `-3`"),
        ("2\n1 1", "line 1: the size must be followed by the start"),
        ("2\n1 1\n..\n..", "line 3: expected `ROW COL`"),
        ("2\n1 1\n2 2\n..", "line 1: the size is 2, but the rows number 1"),
        ("2\n1 1\n2 2\n..\n..\n..", "line 6: expected nothing after row 2"),
        ("2\n1 1\n2 2\n#.\n..", "line 2: (1,1) is an obstacle"),
    ] {
        assert_refused(text.parse::<Puzzle>(), message);
    }
}

#[test]
fn puzzles_past_the_limits_are_refused() {
    let board = format!("{}\n", ".".repeat(1000)).repeat(1000);
    let pieces: String = (1..=41).map(|row| format!("piece {row} 1 {row} 3\n")).collect();
    for (text, message) in [
        ("2001".to_owned(), "line 1: the size must be from 1 to 2000"),
        (".".repeat(2001), "line 1: a board may have at most 2000 columns"),
        (".\n".repeat(2001), "line 2001: a board may have at most 2000 rows"),
        ("piece 1 1\n".repeat(257), "line 257: a board may have at most 256 pieces"),
        (board + &pieces, "line 1041: a board of this size may have at most 40 targets"),
    ] {
        assert_refused(text.parse::<Puzzle>(), message);
    }
}
