//! A bot gets the time to save what it has, and one that never exits does not hold up every game.

use crate::{
    Lab,
    signals::{await_that, signal, start},
};

const BOARD: &str = "@**\n...\n";
const FLAGS: &str = "--boards boards.txt --no-refill --no-save";

#[test]
fn a_bot_may_print_and_save_for_a_while_after_its_input_ends() {
    let lab = Lab::with_boards(BOARD);
    let bot =
        "echo rr; cat > /dev/null; echo some statistics; sleep 1; echo more; echo >> saved.log";
    for (flags, saved) in [("--games 2", 2), ("--games 1 --reuse", 3)] {
        assert_eq!(lab.messages(&format!("run {FLAGS} --bot '{bot}' {flags}"), 0), "");
        assert_eq!(lab.read("saved.log").len(), saved);
    }
}

#[test]
fn a_bot_that_never_exits_is_named_once_and_waited_for_once() {
    let lab = Lab::with_boards(BOARD);
    let bot = "echo rr; sleep 1.5; echo >> waited.log; exec sleep 600";
    let run = format!("run {FLAGS} --bot '{bot}' --games 6 --threads 1 --exit-time 4s");
    assert_eq!(lab.messages(&run, 0).matches("did not exit within 4s").count(), 1);
    assert_eq!(lab.read("waited.log").len(), 1);
}

#[test]
fn an_interrupt_lets_a_reused_bot_save_its_earlier_games() {
    let lab = Lab::with_boards(BOARD);
    let bot = "echo rr; until [ \"$word\" = end ]; do read word rest; done; read next; touch second
        cat > /dev/null; sleep 0.5; touch saved";
    let mut run = start(
        &lab,
        &format!("run {FLAGS} --bot '{bot}' --games 2 --threads 1 --reuse --time-limit none"),
    );
    await_that(|| lab.path().join("second").exists());
    signal(run.id(), "INT");
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(lab.path().join("saved").exists());
}
