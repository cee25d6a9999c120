//! A run holds one version of each bot, and keeps it.

use std::fs;

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};

use crate::{Lab, mock_snake::PATIENT};

/// Counts its games in `games.log`, and runs `edit` in the user's folder during the fourth.
fn editing_bot(lab: &Lab, edit: &str, rest: &str) -> String {
    let folder = lab.path().display();
    format!("echo >> games.log; [ $(wc -l < games.log) -eq 4 ] && (cd {folder}; {edit}); {rest}")
}

fn forget_games(lab: &Lab) {
    let forget = "DELETE FROM games; DELETE FROM versus_games; UPDATE progress SET played = 0";
    lab.database().execute_batch(forget).unwrap();
}

/// The move by which each game ended, which is the only one that these bots make.
fn moves(lab: &Lab, command: &str) -> String {
    let records = lab.json_lines(&format!("{command} --replays"));
    records.iter().map(|it| it["fatal"].as_str().unwrap_or("-")).collect()
}

fn shell(lab: &Lab, commands: &str) {
    assert_eq!(lab.in_shell(&format!("set -e; {commands}"), "--version").0, 0);
}

fn kept_paths(lab: &Lab) -> String {
    let query = "SELECT group_concat(value ->> 'path', ' ' ORDER BY value ->> 'path')
        FROM versions JOIN files ON digest = list, json_each(CAST(content AS TEXT))
        WHERE value ->> 'kept' AND run = (SELECT max(id) FROM runs)";
    lab.database().query_row(query, [], |row| row.get(0)).unwrap()
}

#[test]
fn every_file_that_a_command_names_is_kept() {
    for (command, file) in [
        ("sh b.sh", "b.sh"),
        ("env D=3 sh -u b.sh", "b.sh"),
        ("sh $PWD/b.sh", "b.sh"),
        ("cd $PWD; sh b.sh", "b.sh"),
        ("sh -c \"exec sh ./b.sh;\"", "b.sh"),
        ("cd sub && sh c", "sub/c"),
        ("sh \"sub/my bot\"", "sub/my bot"),
        ("weights=sub/c; sh $weights", "sub/c"),
    ] {
        let lab = Lab::new();
        ["b.sh", "sub/c", "sub/my bot"].iter().for_each(|file| lab.write(file, "yes r"));
        let command = command.replace("$PWD", lab.path().canonicalize().unwrap().to_str().unwrap());
        let shard =
            |number| lab.output(&format!("run --bot 'b={command}' --games 2 --shard {number}/2"));
        shard(1);
        lab.write(file, "yes l");
        shard(2);
        lab.assert_says("merge", 2, &format!("the build of `b`: {file}"));
        forget_games(&lab);
        assert_eq!(moves(&lab, "resume 1") + &moves(&lab, "resume 2"), "rl", "{command}");
    }
}

#[test]
fn a_rebuilt_program_or_an_edited_module_changes_no_record() {
    for (edit, rest) in [
        ("mv second bot", "yes r"),
        ("echo way=l > lib/way.sh", ". lib/way.sh; yes $way"),
        ("rm -r lib", ". lib/way.sh; yes $way"),
        (
            "echo way=l > lib/way.sh; cat lib/way.sh > seen.log; echo way=r > lib/way.sh",
            "[ -e seen.log ] && . ./seen.log && rm seen.log || way=r; yes $way",
        ),
    ] {
        for flags in ["--threads 1", "--threads 3 --no-save"] {
            let lab = Lab::new();
            lab.write("lib/way.sh", "way=r\n");
            lab.write_script("second", "yes l");
            lab.write_script("bot", &editing_bot(&lab, edit, rest));
            let flags = if edit.contains("seen") { "--threads 1" } else { flags };
            let run = format!("run --bot ./bot --keep lib --games 9 {flags}");
            assert_eq!(moves(&lab, &run), "rrrrrrrrr", "{edit}");
            assert!(lab.read("games.log").len() >= 9);
        }
    }
}

#[test]
fn a_version_has_the_scripts_beside_it_and_what_git_tracks_but_nothing_hidden_or_ignored() {
    let lab = Lab::new();
    let files = "bot/main.sh bot/lib/a.sh bot/.hidden.sh bot/.cache/b.sh bot/secret.sh bot/notes.txt \
        other.sh table.bin .env forced.key built/c.o data/d data/e.key data/.f run.log";
    files.split(' ').for_each(|file| lab.write(file, &format!("yes r # {file}")));
    lab.write(".gitignore", "secret.sh\n*.key\n*.o\nbuilt/\n!.hidden.sh\n");
    lab.assert_says("run --bot 'sh bot/main.sh' --games 1", 0, "Kept main.sh and a.sh (");
    assert_eq!(kept_paths(&lab), "bot/lib/a.sh bot/main.sh");

    shell(&lab, "ln -s .env link.txt; git init -q");
    assert_eq!(lab.read("snakelab-results/.gitignore"), "*\n");
    shell(&lab, "git add -f link.txt table.bin .env forced.key run.log snakelab-results");
    lab.output("run --bot 'sh bot/main.sh' --games 1");
    assert_eq!(kept_paths(&lab), "bot/lib/a.sh bot/main.sh table.bin");
    let leaks =
        "SELECT count(*) FROM files WHERE instr(content, 'secret') OR instr(content, '.env')";
    assert_eq!(lab.count(leaks), 0);

    ["built/a.sh", "built/b.sh"].iter().for_each(|file| lab.write(file, "yes r"));
    lab.output("run --bot 'sh built/a.sh' --games 1");
    assert_eq!(kept_paths(&lab), "built/a.sh table.bin");

    lab.output("run --bot 'sh .env' --keep built --keep data --keep forced.key --games 1");
    assert_eq!(
        kept_paths(&lab),
        ".env built/a.sh built/b.sh built/c.o data/d forced.key table.bin"
    );
    lab.assert_says("run --bot 'sh .env' --keep typo", 2, "--keep typo: there is no such file");
    lab.assert_says("run bfs --keep data", 2, "there is none");
}

#[test]
fn a_file_is_stored_once_and_a_damaged_one_is_noticed() {
    let lab = Lab::new();
    ["a.sh", "b.sh"].iter().for_each(|file| lab.write(file, &format!("yes r # {file}")));
    for _ in 0..2 {
        lab.output("run --bot 'mine=sh a.sh {x}' --param x=1,2 --games 1");
        assert_eq!(lab.count("SELECT count(*) FROM files"), 3, "two files and their list");
    }
    lab.write("b.sh", "edited");
    lab.output("run --bot 'mine=sh a.sh' --games 1");
    assert_eq!(lab.count("SELECT count(*) FROM files"), 5);
    let damage = "UPDATE files SET content = CAST('yes l' AS BLOB) WHERE length(content) = 12";
    lab.database().execute_batch(damage).unwrap();
    lab.assert_says("run 3/mine --seeds 7", 1, "a kept file is lost or altered");
}

#[test]
fn a_file_outside_or_too_large_is_only_watched() {
    for file in ["../weights", "large"] {
        let lab = Lab::new();
        lab.write("weights", "r");
        lab.write("work/b.sh", &editing_bot(&lab, &format!("echo >> work/{file}"), "yes r"));
        fs::File::create(lab.path().join("work/large")).unwrap().set_len(100_000_001).unwrap();
        let in_work = |arguments: &str| lab.in_shell("cd work", arguments);
        let (status, messages) =
            in_work(&format!("run --bot 'b=sh b.sh {file}' --games 9 --threads 1"));
        assert!(status == 1 && messages.contains("Only watched: "), "{messages}");
        assert!(messages.contains(&format!("{file} has changed, and the lab has no copy")));
        assert!(messages.contains("3 of 9 games are saved"), "{messages}");
        assert!(in_work("resume").1.contains(&format!("{file}, which may play differently")));
        assert!(in_work("run 1/b --seeds 50").1.contains("has changed since, and was not kept"));
        assert_eq!(in_work("resume --force").0, 0);
    }
}

#[test]
fn what_a_bot_writes_arrives_also_from_a_copy() {
    let lab = Lab::new();
    lab.write("shared.txt", "r");
    let writes = "echo >> $1; echo >> new.txt; mkdir -p out; echo >> out/deep; echo 1 > swap; mv swap swapped";
    lab.write("work/b.sh", &format!("{writes}; yes $(cat ../shared.txt)"));
    let in_work = |arguments: &str| assert_eq!(lab.in_shell("cd work", arguments).0, 0);
    in_work("run --bot 'b=sh b.sh trace.txt 2>> errors' --games 2 --threads 1");
    shell(&lab, "cd work; rm -r trace.txt errors new.txt out; echo 0 > swapped; echo exit > b.sh");
    in_work("run 1/b --seeds 5-7 --threads 1");
    let written = ["trace.txt", "new.txt", "out/deep", "swapped", "errors", "b.sh"];
    let written = written.map(|file| lab.read(&format!("work/{file}")));
    assert_eq!(written, ["\n\n\n", "\n\n\n", "\n\n\n", "1\n", "", "exit\n"]);
    assert_eq!(moves(&lab, "export --lab work/snakelab-results"), "rrr");
}

#[test]
fn a_file_that_the_bot_writes_is_no_part_of_its_version() {
    for (command, script) in [
        ("sh b.sh log", "echo x >> $1"),
        ("sh b.sh /dev/stderr 2>> log", "echo x >> $1"),
        ("echo x | tee -i -a log > /dev/null; yes r", ""),
        ("sh b.sh log", "echo >> games; [ $(wc -l < games) -gt 2 ] && echo x >> $1"),
        ("sh b.sh log", "echo x $$ > $1"),
    ] {
        let lab = Lab::new();
        lab.write("b.sh", &format!("{script}\nyes r"));
        lab.write("log", "from yesterday\n");
        assert_eq!(moves(&lab, &format!("run --bot '{command}' --games 5 --threads 1")), "rrrrr");
        let before = lab.read("log");
        assert!(before.contains('x'), "{script}");
        assert!(
            script != "echo x >> $1" || before.matches('x').count() == 5,
            "no game is repeated"
        );
        forget_games(&lab);
        lab.output("resume");
        assert_ne!(lab.read("log"), before, "{script}");
        assert!(!lab.path().join("log.2").exists());
    }
}

#[test]
fn code_that_was_not_kept_and_is_newer_never_plays_for_an_old_version() {
    let lab = Lab::new();
    lab.write("start.sh", "exec build/bot");
    lab.write("build/.keep", "");
    lab.write_script("build/bot", "yes r");
    lab.output("run --bot 'mine=sh start.sh' --games 1");
    lab.write("start.sh", "exit");
    assert_eq!(moves(&lab, "run 1/mine --seeds 7"), "r");
    shell(&lab, "sleep 0.1");
    lab.write_script("build/bot", "yes l");
    lab.assert_says("run 1/mine --seeds 8", 2, "such as build/bot");
}

#[test]
fn a_version_outlives_its_folder_and_its_first_run() {
    let lab = Lab::new();
    lab.write("old/b.sh", ". ./way.sh; yes $way");
    lab.write("old/way.sh", "way=r");
    let first = "run --bot 'mine=sh b.sh' --games 3 --width 9 --label v1 --lab ../snakelab-results";
    assert_eq!(lab.in_shell("cd old", first).0, 0);
    fs::remove_dir_all(lab.path().join("old")).unwrap();
    forget_games(&lab);
    assert_eq!(moves(&lab, "resume"), "rrr");

    lab.write("b.sh", "yes l");
    assert_eq!(moves(&lab, "run v1/mine --bot 'mine=sh b.sh' --games 4"), "rlrlrlrl");
    let times = |run| {
        Vec::from_iter(
            lab.json_lines(&format!("export {run} --timings"))
                .iter()
                .map(|it| it["nanoseconds"].clone()),
        )
    };
    assert_eq!(times("2/v1/mine")[..3], times("1"), "saved games are copied");
    assert_eq!(lab.json("play v1/mine --width 20 --seed 70 --replays")["width"], 20);
    lab.output("remove v1 --yes");
    lab.assert_says("run v1/mine", 2, "`2/v1/mine` is that player");
    assert_eq!(moves(&lab, "run 2/v1/mine --seeds 2-5"), "rrrr");
}

#[test]
fn shards_of_other_folders_merge_with_their_version() {
    let lab = Lab::new();
    for (number, node) in [(1, "one"), (2, "two")] {
        lab.write(&format!("{node}/b.sh"), "yes r");
        lab.write(&format!("{node}/{node}.sh"), "what only this machine has");
        let shard = format!(
            "run --bot 'mine=sh b.sh' --games 2 --shard {number}/2 --note tuesday --lab ../{node}-lab"
        );
        assert_eq!(lab.in_shell(&format!("cd {node}"), &shard).0, 0);
        fs::remove_dir_all(lab.path().join(node)).unwrap();
    }
    lab.output("merge one-lab two-lab");
    assert_eq!(lab.json("history")[0]["note"], "tuesday");
    assert_eq!(moves(&lab, "run 1/mine --games 3"), "rrr");
}

#[test]
fn a_command_that_names_no_file_gets_a_warning() {
    let lab = Lab::new();
    lab.write("b.sh", "yes r");
    lab.assert_says("run --bot 'yes r' --games 1", 0, "names no file");
    assert!(!lab.messages("run --bot 'sh b.sh' --games 1", 0).contains("warning"));
}

#[test]
fn a_battlesnake_meets_its_successor() {
    let lab = Lab::new();
    let serve = |snake| format!("exec '{}' serve -s {snake}", cargo_bin!("snakelab").display());
    let flags = format!("--games 4 --width 7 {PATIENT}");
    lab.write("snake.sh", &serve("random"));
    lab.output(&format!("versus --bot 'mine=sh snake.sh' flood:salt=1 --label v1 {flags}"));
    lab.write("snake.sh", &serve("flood"));
    let paths = |command: &str| -> Value {
        let records = lab.json_lines(&format!("versus {command} --replays"));
        records.iter().map(|it| json!([it["seats"][0]["path"], it["seats"][1]["path"]])).collect()
    };
    assert_eq!(paths("--bot 'mine=sh snake.sh' v1/mine"), paths(&format!("flood random {flags}")));
    assert_eq!(lab.json("export 2")["pairs"][0]["b"], "v1/mine");
}

#[test]
fn neither_a_link_nor_a_variable_leads_a_copy_back_to_new_code() {
    for source in [". link/way.sh", ". $MODULES/way.sh"] {
        let lab = Lab::new();
        lab.write("b.sh", &format!("{source}; yes $way"));
        lab.write("real/way.sh", "way=r");
        let setup = "ln -sfn real link; export MODULES=$(pwd -P)/real";
        assert_eq!(lab.in_shell(setup, "run --bot 'mine=sh b.sh' --games 1").0, 0);
        lab.write("real/way.sh", "way=l");
        assert_eq!(lab.in_shell(setup, "run 1/mine --seeds 5").0, 0);
        assert_eq!(moves(&lab, "export"), "r", "{source}");
    }
}

#[test]
fn an_old_version_builds_nothing_into_the_users_folder() {
    let lab = Lab::new();
    lab.write(
        "make.sh",
        "[ -e build/bot ] || { cp bot.sh build/bot; chmod +x build/bot; }; . build/bot",
    );
    lab.write("bot.sh", "yes r");
    shell(&lab, "mkdir build");
    lab.output("run --bot 'mine=sh make.sh' --games 1");
    shell(&lab, "echo yes l > bot.sh; rm build/bot");
    assert_eq!(moves(&lab, "run 1/mine --seeds 5"), "r");
    assert!(!lab.path().join("build/bot").exists());
}

#[test]
fn a_newer_file_of_the_users_is_never_replaced_and_is_named_if_the_bot_may_read_it() {
    let lab = Lab::new();
    let folder = lab.path().display();
    lab.write(
        "b.sh",
        &format!(
            "echo bot > new; mv new state.txt; sleep 0.1; echo user > {folder}/state.txt; yes r"
        ),
    );
    lab.output("run --bot 'mine=sh b.sh' --games 1");
    lab.write("b.sh", "exit");
    lab.assert_says("run 1/mine --seeds 5", 0, "state.txt was not kept and has changed");
    assert_eq!([lab.read("state.txt"), lab.read("state.txt.2")], ["user\n", "bot\n"]);
}

#[test]
fn battlesnakes_that_share_a_file_all_move_to_copies() {
    let lab = Lab::new();
    let serve = format!("'{}' serve -s random", cargo_bin!("snakelab").display());
    lab.write("shared.sh", &format!("exec {serve}"));
    lab.write("a.sh", ". ./shared.sh");
    lab.write("b.sh", &format!("echo exit 1 > {}/shared.sh; exec {serve}", lab.path().display()));
    lab.write("c.sh", ". ./shared.sh");
    let bots = "--bot 'a=sh a.sh' --bot 'c=sh c.sh' --bot 'b=sh b.sh'";
    let summary = lab.json(&format!("versus {bots} --games 1 --width 7 {PATIENT}"));
    assert!(summary["players"].as_array().unwrap().iter().all(|it| it["missed"] == 0));
}

#[test]
fn a_battlesnake_that_builds_itself_keeps_what_it_has_built() {
    let lab = Lab::new();
    lab.write_script("snake", "exit");
    lab.write("source", &format!("exec '{}' serve -s random", cargo_bin!("snakelab").display()));
    let versus = format!(
        "versus --bot 'mine=cat source > \"$(echo snak)e\"; ./snake' flood --games 1 {PATIENT}"
    );
    assert!(!lab.messages(&versus, 0).contains("warning"));
    assert_eq!(lab.count("SELECT count(*) FROM files WHERE instr(content, 'exit')"), 0);
}
