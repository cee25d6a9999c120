//! Files in the `.sok` format, where a board stands above the moves.

use proptest::{prelude::*, sample::select};
use snakelab_puzzles::sokoban::rebuild;

use crate::{
    as_saved_line_for_line, assert_refused, seeded,
    sokoban::{levels, possible_moves},
};

/// The level that `rRR` solves.
const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";

/// Replaces each `%` in `text` with the corridor's board.
fn with_boards(text: &str) -> String {
    text.replace('%', CORRIDOR)
}

#[track_caller]
fn assert_corridors(text: &str, count: usize) {
    for text in as_saved_line_for_line(&with_boards(text)) {
        assert_eq!(levels(&text), vec![CORRIDOR; count], "{text:?}");
    }
}

#[test]
fn files_are_read_as_programs_save_them() {
    assert_corridors(include_str!("../data/sokoban/title-of-move-letters.sok"), 2);
    assert_corridors(include_str!("../data/sokoban/unfinished-saved-game.sok"), 1);
    assert_corridors(include_str!("../data/sokoban/position-mark.sok"), 2);
    assert_corridors(include_str!("../data/sokoban/lower-case.sok"), 1);
}

#[test]
fn titles_made_of_move_letters_give_no_level() {
    for title in ["Dull", "DULL", "dull", "LuLu", "Dr Lulu", "3D", "12", "(3)", "#50", "Rudder"] {
        assert_corridors(&format!("%\nrRR\n\n{title}\n\n%\nrRR"), 2);
        assert_corridors(&format!("%Solution\nrRR\n\n{title}\n%Solution\nrRR"), 2);
        assert_corridors(&format!("Title: {title}\n%Title: {title}\n%\nrRR"), 1);
    }
    assert_corridors("1\n%Solution\nrRR\n2\n%Solution\nrRR\nsolution name: Lulu", 2);
}

#[test]
fn each_game_that_solves_the_board_gives_a_level() {
    for (text, count) in [
        ("%\nrRR\n\n%\nrrr\n\n%\nRRR\n\n%", 3),
        ("%\nrR\n\nrRR\n\nr\n\nr2R", 2),
        ("%rRR\n\nrR\nu", 1),
        ("Solution\nrRR\n\n%rRR", 2),
        ("%Solution: r\n2r\nSavegame:\nr*R", 1),
        ("%Snapshot\nrRR*", 1),
        ("%Lösung: rR\nR\nOld: rrrrrrrrrrrrR", 1),
        ("%Solution\n[rrr]LLl\nSaveGame\n[]r\nSaveGame\n[3r]L", 1),
        ("%[]rrrL*Ll", 1),
    ] {
        assert_corridors(text, count);
    }
}

#[test]
fn boards_are_read_in_every_spelling() {
    for board in [
        "7#|#@-$_.#|7#",
        "7#|\n#p b .#|\n2(3#)#|",
        "WWWWWWW\nWp-b-.W\nWWWWWWW",
        "  #\n-\n#######\n#@ $ .#\n######B\n###",
        "########\n\n#######\n#@ $ .# ; hall\n#######",
    ] {
        assert_corridors(&format!("{board}\nSolution\nrrr\n\nSaveGame\nrR"), 1);
    }
    let indented = " ####\n##P-##\n#-b--#\n#----#\n######\nrddlu";
    assert_eq!(levels(indented), levels("rddlU"));
}

#[test]
fn games_that_cannot_give_their_level_are_refused() {
    for (text, message) in [
        ("%\nSaveGame\nrR\n\n%rRR", "line 6: this game does not solve the board of line 1"),
        ("%rRR\n\n%\nrr\n\n%rRR", "line 10: this game does not solve the board of line 6"),
        ("%rRR\nSolution 2\nrR", "line 6: this game does not solve the board of line 1"),
        ("%\nDull\n\n%rRR", "line 5: this game does not solve the board of line 1"),
        ("%rRR\n\n%\nrRxR", "line 10: `x` is not one of"),
        ("%rRR\n\n%Solution\nrRx", "line 10: `x` is not one of"),
        ("%{r}rRR", "line 4: `{…}` changes the player"),
        ("%r[r]R", "line 4: only a reverse game has jumps"),
        ("%Solution\n[rrr]L[l]L", "line 5: each jump `[…]` must be closed, and come before"),
        ("#####\n#@$.#\n#@$.#\n#####\nR", "line 1: this board must have exactly one player"),
        ("#####\n# $.#\n#####\nR", "line 1: this board must have exactly one player"),
        ("#####\n#@$o#\n#####\nR", "line 2: a board holds only # @ + $ * . and floor, not `o`"),
        ("rRR\n\n%rRR", "line 1: `rRR` may be a title or moves"),
        ("3D\nAuthor: José\n%rRR", "line 1: `3D` may be a title or moves"),
    ] {
        assert_refused(rebuild(&with_boards(text)), message);
    }
}

#[test]
fn a_game_that_does_not_solve_its_board_is_told_why() {
    for (moves, problem) in [
        ("rR", "it is unfinished"),
        ("[rrr]LL", "it does not bring the boxes and the player back"),
        ("rR\nu", "move 3 (`u`) runs into a wall"),
        ("rRRR", "move 4 (`R`) pushes a box that is blocked"),
        ("rrR", "move 2 (`r`) steps into a box"),
        ("Rrr", "move 1 (`R`) has no box to push"),
    ] {
        let message = format!("line 4: this game does not solve the board of line 1: {problem}");
        assert_refused(rebuild(&format!("{CORRIDOR}{moves}")), &message);
    }
}

#[test]
fn skipped_games_count_towards_the_limits() {
    let saved_games = format!("%rRR{}", "\nSaveGame\n4000000(rl)".repeat(1000));
    assert_refused(
        rebuild(&with_boards(&saved_games)),
        "line 10: a file may hold at most 20000000",
    );
    let solutions = format!("%{}", "rRR\n\n".repeat(100_001));
    assert_refused(
        rebuild(&with_boards(&solutions)),
        "line 200004: a file may hold at most 100000",
    );
}

/// Generates a puzzle as some program might save it, together with its level.
fn saved_puzzle() -> impl Strategy<Value = (String, String)> {
    let solution = "[lurd][LURD][lurdLURD]{0,200}".prop_filter_map("no push", |letters| {
        let moves = possible_moves(&letters);
        Some(moves[..=moves.rfind(char::is_uppercase)?].to_owned())
    });
    let title = select(vec!["", "Hall\n", "Title: Dull\n", "#7\n\n", "7\n", "; 7\n"]);
    let heading = select(vec!["Solution\n", "\nSolution 9/2\n", "Solution: ", "\nMine\n"]);
    (solution, title, heading, any::<[bool; 3]>(), 20..80_usize).prop_map(
        |(
            moves,
            title,
            heading,
            [is_lower_case, has_position, has_saved_line_for_line_game],
            width,
        )| {
            let level = levels(&format!("Solution: {moves}")).remove(0);
            let mut saved = if is_lower_case { moves.to_lowercase() } else { moves.clone() };
            if has_position {
                saved.insert(width % saved.len(), '*');
            }
            let lines: Vec<_> =
                saved.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
            let mut text = format!("{title}{level}{heading}{}\n\n", lines.join("\n"));
            if has_saved_line_for_line_game {
                text += &format!("SaveGame\n{}\n\n", &moves[..1]);
            }
            (text, level)
        },
    )
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_collection_gives_its_levels(puzzles in prop::collection::vec(saved_puzzle(), 1..5)) {
        let (file, expected): (String, Vec<String>) = puzzles.into_iter().unzip();
        prop_assert_eq!(levels(&file), expected);
    }
}
