//! Watching and playing by hand, in a real pseudo-terminal of 80×24.

use std::{
    io::{Read, Write},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use assert_cmd::cargo::cargo_bin;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::Lab;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const LONG_ENOUGH: Duration = Duration::from_secs(60);

struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    settings_before: String,
    _lab: Lab,
}

impl Terminal {
    fn run(lab: Lab, arguments: &str, has_colours: bool) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(cargo_bin!("snakelab"));
        command.args(arguments.split(' '));
        command.cwd(lab.path());
        command.env_clear();
        command.env("TERM", if has_colours { "xterm-256color" } else { "dumb" });
        let child = pair.slave.spawn_command(command).unwrap();
        let (sender, output) = channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(24, 80, 0);
        Self { pty: pair.master, keys, output, parser, child, settings_before, _lab: lab }
    }

    /// Presses keys, and returns the screen once it shows `text`.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        while !self.parser.screen().contents().contains(text) {
            let bytes = self.output.recv_timeout(LONG_ENOUGH);
            let bytes = bytes
                .unwrap_or_else(|_| panic!("no `{text}` in\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
        self.parser.screen().contents()
    }

    /// Waits for the command's end, checks that the terminal is as it was, and returns its text.
    #[track_caller]
    fn assert_ends_with(mut self, status: u32) -> String {
        while let Ok(bytes) = self.output.recv_timeout(LONG_ENOUGH) {
            self.parser.process(&bytes);
        }
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(format!("{:?}", self.pty.get_termios().unwrap()), self.settings_before);
        screen.contents()
    }
}

fn by_hand(speed: u32) -> Terminal {
    let lab = Lab::with_boards("refill = off\n>@.*.\n.....\n...*.\n");
    let mut terminal =
        Terminal::run(lab, &format!("play --hand --boards boards.txt --speed {speed}"), true);
    terminal.press("", "an arrow starts");
    assert!(terminal.parser.screen().alternate_screen());
    assert_ne!(format!("{:?}", terminal.pty.get_termios().unwrap()), terminal.settings_before);
    terminal
}

fn row<'a>(screen: &'a str, player: &str) -> Vec<&'a str> {
    let mut rows = screen.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    rows.find(|words| words.first() == Some(&player)).unwrap_or_else(|| panic!("{screen}"))
}

#[test]
fn a_game_by_hand_ends_with_the_strategies_scores() {
    let mut terminal = by_hand(1);
    terminal.press(" ", "arrows step");
    // The first key would turn the snake into its neck.
    terminal.press(&[LEFT, RIGHT, RIGHT].concat(), "move 2, eaten 1");
    terminal.press(&[DOWN, DOWN].concat(), "prison");
    let screen = terminal.assert_ends_with(0);
    assert_eq!(row(&screen, "you"), ["you", "2", "4", "left", "no", "food"]);
    assert_eq!(row(&screen, "bfs")[1..3], ["2", "4"]);
}

#[test]
fn the_snake_goes_on_by_itself() {
    let mut terminal = by_hand(50);
    terminal.press(RIGHT, "prison");
    assert_eq!(row(&terminal.assert_ends_with(0), "you"), ["you", "1", "3", "hit", "a", "wall"]);
}

#[test]
fn quitting_ctrl_c_and_a_signal_leave_the_terminal_as_it_was() {
    let mut quit = by_hand(1);
    quit.press("q", "prison");
    assert_eq!(row(&quit.assert_ends_with(0), "you"), ["you", "0", "0", "quit"]);

    let mut interrupted = by_hand(1);
    interrupted.press("\x03", "interrupted");
    interrupted.assert_ends_with(130);

    let terminated = by_hand(1);
    let process = terminated.child.process_id().unwrap().to_string();
    assert_cmd::Command::new("sh").args(["-c", "kill $0", &process]).assert().success();
    terminated.assert_ends_with(130);
}

#[test]
fn watching_can_pause_step_and_quit() {
    let mut terminal = Terminal::run(Lab::new(), "play -s prison --seed 7 --at 20 --speed 1", true);
    terminal.press("", "move 20 of");
    terminal.press(&[RIGHT, RIGHT].concat(), "move 22 of");
    terminal.press(LEFT, "move 21 of");
    terminal.press(&[" ", UP].concat(), "space pause");
    terminal.press(" ", "space play");
    terminal.press("q", "score");
    terminal.assert_ends_with(0);
}

#[test]
fn the_largest_default_board_fits_whole_and_others_scroll() {
    for (flags, has_colours, is_whole) in [
        ("--width 40 --height 40", true, true),
        ("--rules classic", true, true),
        ("--rules trail", false, true),
        ("--width 40 --height 40", false, false),
        ("--width 128 --height 128", true, false),
    ] {
        let mut terminal =
            Terminal::run(Lab::new(), &format!("play -s bfs --at 0 {flags}"), has_colours);
        let screen = terminal.press("", "q quit");
        assert!(
            screen.lines().next().unwrap().contains("seed 0") && screen.contains('┘'),
            "{screen}"
        );
        assert_eq!(!screen.contains(['┄', '┆']), is_whole, "{screen}");
        terminal.press("\x03", "interrupted");
        terminal.assert_ends_with(130);
    }
}

#[test]
fn notes_are_shown_at_their_moves_with_their_marks() {
    let lab = Lab::with_boards("@.*.*\n.....\n");
    lab.write("said", "# to (2,0) by >drr\nrr\n# \x1b[2Jtwo\n# 2\n# 3\n# 4\nd\nd\n");
    lab.write_script("bot", "cat said");
    let mut terminal = Terminal::run(lab, "play --boards boards.txt --bot ./bot --at 0", true);
    let screen = terminal.press("", "n note");
    assert!(screen.contains("│@   *!  * │\n│· · ·     │"), "{screen}");
    let screen = terminal.press(RIGHT, "move 1 of");
    assert!(
        screen.contains("move 0: to (2,0) by >drr") && !screen.contains(['!', '·']),
        "{screen}"
    );
    let screen = terminal.press("n", "move 2 of");
    assert!(screen.contains("move 2: \\u{1b}[2Jtwo\nmove 2: 2\nmove 2: 3 | 4"), "{screen}");
    // A game that has been paused stays open at its end.
    terminal.press(" ", "move 3 of 3, length 3   space play");
    terminal.press(LEFT, "move 2 of");
    terminal.press("q", "hit a wall");
    terminal.assert_ends_with(0);
}

#[test]
fn a_comparison_shows_its_lead_while_it_plays() {
    let compare = "compare random:salt=1 random:salt=2 --games 1G --min-games 1G --no-save";
    let mut terminal = Terminal::run(Lab::new(), compare, true);
    assert!(terminal.press("", "(95 %: ").contains("random:salt=1 - random:salt=2: "));
    terminal.press("\x03", "interrupted");
}

#[test]
fn remove_asks() {
    for (answer, outcome) in [("\n", "Nothing was removed"), ("y\n", "Removed run 1")] {
        let lab = Lab::new();
        lab.output("run bfs --games 1 --label old");
        let mut terminal = Terminal::run(lab, "remove old", false);
        terminal.press("", "Delete run 1 for good?");
        terminal.press(answer, outcome);
    }
}
