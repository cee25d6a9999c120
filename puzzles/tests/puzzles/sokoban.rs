//! Rebuilding Sokoban levels from bare solutions.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use snakelab_puzzles::sokoban::rebuild;

use crate::{as_saved_line_for_line, assert_refused, seeded};

pub fn levels(text: &str) -> Vec<String> {
    rebuild(text).expect(text).iter().map(|level| level.to_string()).collect()
}

#[test]
fn touched_cells_are_floor_and_their_neighbours_wall() {
    let mut level = rebuild("rrDurrdL").unwrap().remove(0);
    assert_eq!(level.to_string(), "#######\n#@    #\n###*$ #\n  #.###\n  ###\n");
    level.fill();
    assert_eq!(level.to_string(), "#######\n#@    #\n###*$ #\n###.###\n#######\n");
}

#[test]
fn solutions_are_found_among_titles_notes_and_comments() {
    let file = ":: Saved games\n1\n\nAuthor: José\nSolution\n2(3(d\nr)R)\n\
                ; dull\nr1\n2r U ; best\n3\n#####\nNote: rrrR\n";
    let expected = [levels("drdrdrRdrdrdrR"), levels("rrrrrrrrrrrrrU")].concat();
    for text in as_saved_line_for_line(file) {
        assert_eq!(levels(&text), expected, "{text:?}");
    }
}

#[test]
fn moves_may_start_after_a_key_and_hold_the_current_position() {
    for text in [
        "Solution: rrDu\nrrdL\n",
        "solution (8 moves):rrDurrdL",
        "Best Solution 00:01: rrDu\nrrdL\nMoves: 8",
        "Moves: 2rDu\n2rdL",
        "LURD: rrDurrdL",
        "Title: Dull\nrrDurrdL\nSolution name: Lulu",
        "1\nrrDurrdL",
        "[1]\nrrDurrdL\n* * *",
        "rrDu\nrr*dL",
        "*rrDurrdL",
    ] {
        assert_eq!(levels(text), levels("rrDurrdL"), "{text:?}");
    }
    assert_eq!(levels("Solution 1: rR\nSolution 2: R"), levels("rR\nNext\nR"));
    assert_eq!(levels("Solution: Dull"), levels("Du2l"));
}

#[test]
fn doubtful_moves_without_a_board_are_refused() {
    for (text, message) in [
        ("Dull\nllU", "line 1: `Dull` may be a title or moves"),
        ("Dull\n\nSolution\nrRR", "line 1: `Dull` may be a title or moves"),
        ("Solution\nrRR\n\nSaveGame 2/1\nrR", "line 5: this may not be a solution"),
        ("Snapshot: rR", "line 1: this may not be a solution"),
        ("Lösung: rrDu\nrrdL", "line 1: this may not be a solution"),
        ("Solution: R\nBest: rrDu", "line 2: this may not be a solution"),
        ("Solution rrDu\nrrdL", "line 1: `S` is not one of"),
        ("Solution: rrDx\nrrdL", "line 1: `x` is not one of"),
        ("R\nNext\nrrDurrdL (8 moves)", "line 3: `m` is not one of"),
        ("[rrr]LLl", "line 1: only its board shows where a reverse game must end"),
        ("rR*\nR*", "line 1: a game has only one current position"),
    ] {
        assert_refused(rebuild(text), message);
    }
}

#[test]
fn any_line_that_is_not_moves_ends_a_solution() {
    let expected = [levels("rR"), levels("R")].concat();
    for text in ["rR\n\nR", "rR\n; next\nR", "rR\nWorld 2\nR", "1\nrR\n2\nR"] {
        assert_eq!(levels(text), expected, "{text:?}");
    }
    assert_eq!(levels("rR\nR"), levels("rRR"));
}

#[test]
fn wrong_solutions_are_refused_with_line_and_cause() {
    for (text, message) in [
        ("drrulL", "line 1: move 1 (`d`) is impossible: undoing it steps back onto a box"),
        ("LURD", "line 1: move 1 (`L`) is impossible: the push is undone onto a box"),
        ("Title\n3d\nRr\nr", "line 2: move 4 (`R`) is impossible: there is no box to pull"),
        ("R\nNext\nlurd", "line 3: this solution pushes no box: capital letters mark pushes"),
        ("", "there is no solution"),
        ("Title\nuRx", "line 2: `x` is not one of"),
        ("RR\nuurrddrrx3uRR\nRR", "line 2: `x` is not one of"),
        ("RR\nrrrDxD\nRR", "line 2: `x` is not one of"),
        ("rrDu\nrr dL.", "line 2: `.` is not one of"),
        ("R\n2(R", "line 1: a `(` is never closed"),
        ("R)", "line 1: a `)` closes nothing"),
        ("R3\nTitle", "line 1: a run length has no move after it"),
        ("(R3)", "line 1: a run length has no move after it"),
        ("0R", "line 1: a run length must be at least 1"),
    ] {
        assert_refused(rebuild(text), message);
    }
}

#[test]
fn solutions_past_the_limits_are_refused_before_they_take_memory() {
    for (text, message) in [
        ("99999999999999999999999R", "line 1: a file may hold at most 20000000 moves"),
        ("9999(9999(9999(9999(lr))))R", "line 1: a file may hold at most 20000000 moves"),
        (&("(".repeat(101) + "R"), "line 1: brackets may nest at most 100 deep"),
        ("#@$.9999(9999#)\nR", "line 1: a file may hold at most 50000000 cells of boards"),
        ("#@$.50000#50000|#\nR", "line 1: a file may hold at most 50000000 cells of boards"),
        ("#@$.#\nSolution\n9999(9999(9999(lr)))R", "line 3: a file may hold at most 20000000"),
        ("50000r50000D", "line 1: this level is 50003×50004"),
    ] {
        let memory = allocation_counter::measure(|| assert_refused(rebuild(text), message));
        assert!(memory.bytes_max < 1 << 20, "{text}: {memory:?}");
    }
    assert_refused(rebuild(&"R\n;\n".repeat(100_001)), "line 200001: a file may hold");
}

#[test]
fn a_million_pushes_make_a_corridor() {
    let wall = "#".repeat(1_000_004);
    let floor = " ".repeat(999_999);
    assert_eq!(levels("1000(1000R)"), [format!("{wall}\n#@${floor}.#\n{wall}\n")]);
}

type Place = (i32, i32);

fn beyond((x, y): Place, letter: char) -> Place {
    let index = "lurd".find(letter.to_ascii_lowercase()).unwrap();
    [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)][index]
}

/// The reference implementation: plays forward from the start, and keeps only the moves that are
/// consistent with what earlier moves have revealed.
pub fn possible_moves(letters: &str) -> String {
    let mut player = (0, 0);
    let mut has_box = BTreeMap::from([((0, 0), false)]);
    let fits = |&letter: &char| {
        let to = beyond(player, letter);
        let is_push = letter.is_uppercase();
        let is_jammed = is_push && has_box.get(&beyond(to, letter)) == Some(&true);
        if is_jammed || has_box.get(&to) == Some(&!is_push) {
            return false;
        }
        has_box
            .extend([(to, false)].into_iter().chain(is_push.then_some((beyond(to, letter), true))));
        player = to;
        true
    };
    letters.chars().filter(fits).collect()
}

/// Plays by the rules of Sokoban, and checks that the moves need every cell of the floor.
fn assert_solves(moves: &str, level: &str) {
    let cells_with = |symbols: &str| -> BTreeSet<Place> {
        let rows = level.lines().zip(0..);
        let cells =
            rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (symbol, (x, y))));
        cells.filter(|&(symbol, _)| symbols.contains(symbol)).map(|(_, place)| place).collect()
    };
    let walls = cells_with("#");
    let mut boxes = cells_with("$*");
    let mut touched = cells_with("@+");
    let [mut player] = Vec::from_iter(touched.clone())[..] else { panic!("{level}") };
    for letter in moves.chars() {
        player = beyond(player, letter);
        touched.insert(player);
        assert_eq!(boxes.remove(&player), letter.is_uppercase(), "{level}");
        if letter.is_uppercase() {
            assert!(boxes.insert(beyond(player, letter)), "{level}");
            touched.insert(beyond(player, letter));
        }
    }
    assert_eq!(boxes, cells_with(".*+"), "{level}");
    let around = |&(x, y): &Place| (0..9).map(move |index| (x + index % 3 - 1, y + index / 3 - 1));
    let near: BTreeSet<Place> = touched.iter().flat_map(around).collect();
    assert_eq!(walls, &near - &touched, "{level}");
}

/// Generates moves with run lengths and brackets, together with their expanded form.
fn abbreviated() -> impl Strategy<Value = (String, String)> {
    "[rdu]".prop_map(|letter| (letter.clone(), letter)).prop_recursive(3, 12, 3, |inner| {
        (1..13_usize, prop::collection::vec(inner, 1..4)).prop_map(|(count, parts)| {
            let (short, long): (String, String) = parts.into_iter().unzip();
            let short = if short.len() == 1 { short } else { format!("({short})") };
            (format!("{count}{short}"), long.repeat(count))
        })
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_random_solution_solves_the_level_that_it_gives(letters in "[lurd]{0,1}[LURD][lurdLURD]{0,300}") {
        let moves = possible_moves(&letters);
        prop_assume!(moves.contains(char::is_uppercase));
        assert_solves(&moves, &levels(&format!("Solution: {moves}"))[0]);
    }

    #[test]
    fn moves_are_refused_exactly_if_they_cannot_be_played(moves in "[lurd]{0,6}[LURD][lurdLURD]{0,6}") {
        prop_assert_eq!(rebuild(&format!("Solution: {moves}")).is_ok(), possible_moves(&moves) == moves);
    }

    #[test]
    fn run_lengths_and_line_breaks_change_nothing((short, long) in abbreviated(), width in 1..9_usize) {
        let mut lines = vec![String::new()];
        for symbol in short.chars().chain(['R']) {
            let line = lines.last().unwrap();
            if line.len() >= width && line.contains(char::is_alphabetic) {
                lines.push(String::new());
            }
            lines.last_mut().unwrap().push(symbol);
        }
        let wrapped = lines.join("\n");
        prop_assert_eq!(levels(&wrapped), levels(&(long + "R")));
    }
}
