//! Board files, as people save them and as they mistype them.

use snakelab_simulator::{
    Board, BoardFile,
    strategies::grid::{Cell, Rules},
};

use crate::from_text;

const CLEAN: &str =
    "name = corridor\nrules = marathon\n..#..\n.@.*.\n..#..\n\nlevel = 3\n@..\n.#.\n";

fn boards(text: impl AsRef<[u8]>) -> Vec<Board> {
    let arena = from_text(text);
    (0..arena.file_len().unwrap() as u64).map(|seed| arena.board(seed)).collect()
}

fn error(text: &str) -> String {
    BoardFile::parse("boards.txt", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn settings_hold_for_the_one_grid_below_them() {
    let [first, second] = &boards(CLEAN)[..] else { panic!("two boards") };
    assert_eq!(
        (first.name.as_deref(), first.rules, first.level),
        (Some("corridor"), Rules::Marathon, None)
    );
    assert_eq!(
        (first.layout.head, &first.layout.food[..]),
        (Cell::new(1, 1), &[Cell::new(3, 1)][..])
    );
    assert_eq!((first.food_count, first.limit), (1, Some(52)));
    assert_eq!(
        (second.name.as_deref(), second.rules, second.level.unwrap().number()),
        (None, Rules::Trail, 3)
    );
}

#[test]
fn a_grid_is_played_as_drawn_and_gets_food_if_it_has_none() {
    let board = &boards("@.#.\n..#.")[0];
    assert_eq!((board.layout.open.len(), board.food_count), (6, 3));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_boards() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let spaced = "name = corridor\nrules = marathon\n. . # . .\n. @ . * .\n. . # . .\nlevel = 3\n@\t.\t.\n.\t#\t.";
    let variants: [Vec<u8>; _] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \t\n   ").into(),
        CLEAN.replace("\n\n", "\n\n\n").replace("marathon\n", "marathon\n\n").into(),
        CLEAN
            .replace("level = 3", "Level: 3 ; easy")
            .replace("rules = marathon", "RULES=Marathon")
            .into(),
        CLEAN.replace(".@.*.\n", "; a comment\n.@.*. ; and another\n").into(),
        CLEAN.trim_end().into(),
        format!("\u{feff}{CLEAN}").into(),
        format!("\nMy boards, v1.2\n{CLEAN}").into(),
        format!("# Boards: December\n\n{CLEAN}").into(),
        [b"; caf\xe9\n", CLEAN.as_bytes()].concat(),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        spaced.into(),
    ];
    for variant in variants {
        assert_eq!(boards(&variant), boards(CLEAN), "{}", String::from_utf8_lossy(&variant));
    }
    assert_eq!(boards("Mazes\n..#..\n.@.*."), boards("..#..\n.@.*."));
}

#[test]
fn a_name_is_read_in_the_encoding_that_it_was_saved_in() {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
    for (encoding, name) in [
        (SHIFT_JIS, "迷路のテスト"),
        (WINDOWS_1251, "Лабиринт"),
        (WINDOWS_1252, "Café à côté"),
        (WINDOWS_1252, "Château"),
        (WINDOWS_1252, "£5"),
        (GBK, "简单的迷宫"),
        (EUC_KR, "미로 테스트"),
        (UTF_8, "é迷🐍"),
    ] {
        let text = format!("name = {name}\r\n@.\r\n..\r\n");
        assert_eq!(boards(encoding.encode(&text).0)[0].name.as_deref(), Some(name));
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let cases = [
        ("", "boards.txt: holds no board"),
        ("..x..\n.@...\n.....", "boards.txt:1: cell 3 is `x`"),
        ("xooxo\n.@...\n.....", "boards.txt:1: cell 1 is `x`"),
        ("..x.\n.@...\n.....", "boards.txt:1: cell 3 is `x`"),
        ("...\n.@.\n.o.", "boards.txt:3: cell 2 is `o`"),
        ("...\n.@.\n....", "boards.txt:3: this row has 4 cells, but the one on line 1 has 3"),
        ("...\n.@.\n\n...\n...", "boards.txt:4: this board has no head"),
        ("...\n.@.\n..@", "boards.txt:3: a second `@`"),
        ("@..", "boards.txt:1: this board is 3×1"),
        ("nmae: x\n@.\n..", "boards.txt:1: unknown setting `nmae`; did you mean `name`?"),
        ("rules = trial\n@.\n..", "boards.txt:1: unknown rules `trial`; did you mean `trail`?"),
        ("level = 21\n@.\n..", "boards.txt:1: the level must be from 1 to 20, not `21`"),
        ("level = 2\nrules = classic\n@.\n..", "boards.txt:2: only trail has levels"),
        ("name = a\nname = b\n@.\n..", "boards.txt:2: `name` is set twice"),
        ("name = \u{1b}[2J\n@.\n..", "boards.txt:1: a name must have"),
        ("@.\n..\nname = a", "boards.txt:3: no board follows this setting"),
        (&format!("@{}", ".".repeat(128)), "boards.txt:1: a board may have at most 128 columns"),
        (
            &format!("@.{}", "\n..".repeat(128)),
            "boards.txt:129: a board may have at most 128 columns and 128 rows",
        ),
        (&"@.\n..\n\n".repeat(50_001), "boards.txt:150001: a file may hold at most 50000 boards"),
    ];
    for (text, expected) in cases {
        assert!(error(text).starts_with(expected), "{} is not {expected}", error(text));
    }
}
