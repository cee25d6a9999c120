//! `snakelab check`.

use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::{MockSnake, reply},
};

/// Going right is legal, and ends in the corridor.
const POCKET: &str = "refill = off\n>>@..#*\n...####\n";

fn answers(lab: &Lab, arguments: &str, status: i32) -> Vec<Value> {
    let mut command = lab.command(&format!("check {arguments} --format jsonl"));
    let output =
        String::from_utf8(command.assert().code(status).get_output().stdout.clone()).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_player_fails_the_positions_in_which_it_lost() {
    let lab = Lab::new();
    for (run, player) in [
        ("run -s bfs -W 8 -H 8 --games 9", "bfs"),
        ("versus flood minimax:nodes=100 -W 7 --games 5", "flood"),
    ] {
        lab.output(run);
        let positions = lab.output(&format!("explain -s {player} --format board"));
        lab.write(&format!("{player}/lost.txt"), &positions);
        lab.write(&format!("{player}/.hidden"), "no position");
        let all = answers(&lab, &format!("{player} -s latest/{player}"), 3);
        let failed = all.iter().filter(|it| it["passed"] == false).count();
        // New food, and not the move, loses a few solo games.
        assert!(all.len() > 5 && failed + usize::from(player == "bfs") * 2 >= all.len(), "{all:?}");
        assert!(all.iter().enumerate().all(|(index, it)| it["position"] == index));
    }
    lab.assert_says("check bfs flood -s random", 2, "check them apart");
}

#[cfg(unix)]
#[test]
fn a_solo_move_is_judged_by_its_list_or_else_by_the_search() {
    let lab = Lab::with_boards(&format!("{POCKET}\nExpect: Right, u\n{POCKET}"));
    let bots = "--bot 'right=echo \\# east; yes r' --bot 'down=yes d' --bot mute=true";
    let all = answers(&lab, &format!("boards.txt {bots}"), 3);
    let fields =
        Value::from_iter(all.iter().map(|it| json!([it["played"], it["expect"], it["passed"]])));
    let (found, listed) = (json!(["down"]), json!(["right", "up"]));
    let expected = json!([
        ["right", found, false],
        ["down", found, true],
        [null, found, false],
        ["right", listed, true],
        ["down", listed, false],
        [null, listed, false]
    ]);
    assert_eq!((fields, &all[0]["remarks"]), (expected, &json!(["# east"])));
    lab.output("run --boards boards.txt -s bfs");
    lab.write("boards.txt", POCKET);
    assert_eq!(lab.output("check boards.txt --bot 'down=yes d'"), "down passes 1 of 1 position\n");
    lab.assert_says("check boards.txt --bot ./nobody", 2, "its command cannot be run");
    lab.write("boards.txt", &format!("expect = north\n{POCKET}"));
    lab.assert_says("check boards.txt -s bfs", 2, "boards.txt:1: `expect` has `north`");
    lab.assert_says("check boards.txt", 2, "name the players");
}

/// The snake is in the bottom left corner, and can only go up.
fn request() -> Value {
    let you = json!({"id": "a", "name": "me", "health": 90, "body": [{"x": 0, "y": 0}, {"x": 1, "y": 0}, {"x": 2, "y": 0}]});
    json!({"game": {"timeout": 60_000}, "turn": 9, "board": {"width": 5, "height": 5, "snakes": [you]}, "you": you})
}

#[test]
fn a_server_gets_the_request_without_its_answer() {
    let snake = MockSnake::start(|request, stream| {
        assert!(request.get("expect").is_none());
        reply(stream, "200 OK", r#"{"move":"left","shout":"so \u001b[2J far"}"#)
    });
    let (lab, mut listed) = (Lab::new(), request());
    listed["expect"] = json!(["LEFT"]);
    lab.write("suite/empty.jsonl", "");
    lab.write("suite/a.json", &format!("{:#}", request()));
    lab.write("suite/b.jsonl", &format!("{listed}\n\n{listed}\n"));
    let all = answers(&lab, &format!("suite --url mine={}", snake.url), 3);
    assert_eq!(
        Value::from_iter(all.iter().map(|it| it["passed"].clone())),
        json!([false, true, true])
    );
    let mut command = lab.command(&format!("check suite --url mine={} -s flood", snake.url));
    let table = String::from_utf8(command.assert().code(3).get_output().stdout.clone()).unwrap();
    for phrase in [
        " 0 @ o o . .",
        "mine went left, where up passes",
        r#"It shouted "so \u{1b}[2J far""#,
        "flood passes 1 of 3",
    ] {
        assert!(table.contains(phrase), "{table}");
    }
    lab.write("suite/c.json", "{\"expected\": 1}");
    lab.assert_says("check suite -s flood", 2, "did you mean `expect`");
    lab.write("suite/c.json", "{\"turn\": 1}");
    lab.assert_says("check suite -s flood", 2, "position 0: it is no request");
}
