import functools
import html
import json
import os
import random
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import numpy as np
import pytest
import snakelab

SMALL = {"width": 8, "height": 7}
BOT = f"{sys.executable} {Path(__file__).parents[2] / 'examples/bots/bot.py'}"


def first_legal(position):
    return (position.legal_moves or ["r"])[0]


def first_legal_in_batches(observations, action_masks):
    assert observations.shape[1:] == (4, 7, 8)
    return action_masks.argmax(axis=1)


def untimed(summary):
    return json.loads(re.sub(r'("ns_per_move"): [^,}]+', r"\1: 0", json.dumps(summary)))


def test_a_run_gives_what_the_command_gives(command):
    players = ["multi:depth=1,2", "bfs"]
    result = snakelab.run(
        [*players, snakelab.Bot(f"mine={BOT}")], seeds=[3, 100, 1], save=False, **SMALL
    )
    flags = {"bot": f"mine={BOT}", "seeds": "1, 3, 100", "no_save": True, **SMALL}
    assert result.records == command("run", *players, format="jsonl", **flags)
    assert untimed(result.summary) == untimed(
        command("run", *players, format="json", **flags)[0]
    )
    assert result.to_pandas()["score"].tolist() == [
        record["score"] for record in result.records
    ]
    assert result.to_pandas("strategies")["name"].tolist() == [
        "multi:depth=1",
        "multi:depth=2",
        "bfs",
        "mine",
    ]
    assert len(result.to_pandas("pairs")) == 6
    assert (result.run_id, os.listdir()) == (None, [])


def test_a_comparison_gives_what_the_command_gives(command):
    comparison = snakelab.compare("bfs", "prison", min_games=20, **SMALL)
    assert [comparison.outcome] == command(
        "compare", "bfs", "prison", min_games=20, no_save=True, format="json", **SMALL
    )
    assert (comparison.verdict, comparison.run_id) == ("b", 1)
    assert snakelab.compare("bfs", "prison", save=False, **SMALL).run_id is None
    assert len(comparison.records) == 2 * comparison.outcome["games"]
    assert snakelab.compare("prison", first_legal, **SMALL).verdict == "a"
    model = snakelab.Model(first_legal_in_batches)
    assert (
        snakelab.compare(model, first_legal, margin=0.5, **SMALL).verdict
        == "equivalent"
    )


def test_functions_and_models_are_saved_like_any_player(command):
    class Agent:
        def predict(self, observation, deterministic=False, action_masks=None):
            assert deterministic
            return first_legal_in_batches(observation, action_masks), None

    players = [
        first_legal,
        snakelab.Model(first_legal_in_batches, "model", 7),
        Agent(),
        lambda _: 3,
        "multi",
    ]
    result = snakelab.run(players, seeds=range(30), label="mine", replays=True, **SMALL)
    assert [it["strategy"] for it in result.records[:5]] == [
        "first_legal",
        "model",
        "Agent",
        "lambda",
        "multi",
    ]
    paths = [
        [record["path"] for record in result.records[index::5]] for index in range(3)
    ]
    assert paths[0] == paths[1] == paths[2]

    assert command("export", "mine", replays=True, format="jsonl") == result.records
    assert untimed(command("export", str(result.run_id), format="json")) == [
        untimed(result.summary)
    ]
    assert {
        it["cause"] for it in command("explain", "-s", "lambda", format="jsonl")
    } == {"blunder"}
    subprocess.run([sys.executable, "-m", "snakelab", "report"], check=True)
    assert "first_legal" in Path("snakelab-results/reports/1/report.html").read_text()
    assert snakelab.compare("mine/model", "mine/multi").verdict == "b"


def test_listed_seeds_are_not_read_as_one_number():
    result = snakelab.run("bfs", seeds=[1, 156, 170, 999], save=False, **SMALL)
    assert [record["seed"] for record in result.records] == [1, 156, 170, 999]


def test_numpys_numbers_and_unsorted_seeds_are_taken():
    sides = {"width": np.int64(8), "height": (np.uint8(7), 7)}
    result = snakelab.run("bfs", seeds=np.array([9, 2, 9, 3]), save=False, **sides)
    assert result.records == snakelab.run("bfs", seeds="2-3,9", **SMALL).records


def test_a_saved_player_brings_its_boards_and_is_entered_once():
    saved = snakelab.run("bfs", games=3, **SMALL)
    with pytest.warns(UserWarning, match="entered once"):
        again = snakelab.run(["1/bfs", "latest/bfs"], save=False)
    assert again.records == [it | {"strategy": "1/bfs"} for it in saved.records]


def test_a_replay_is_shown_as_the_command_shows_it(command):
    snakelab.run(["bfs"], games=9, **SMALL).game(7).save("ours.gif")
    snakelab.play("bfs", seed=7, **SMALL).save("ours.html")
    files = {"gif": "theirs.gif", "html": "theirs.html"}
    command("play", "bfs", seed=7, format="jsonl", **files, **SMALL)
    # The command ends a file with a mark by which it knows its own.
    for suffix, theirs in files.items():
        assert Path(theirs).read_bytes().startswith(Path(f"ours.{suffix}").read_bytes())


def recurrent(observation, state=None, episode_start=None, deterministic=False):
    """Steers by the sum of its head's cells so far. Its state is laid out as sb3-contrib's."""
    if state is None:
        state = (np.zeros((1, len(observation), 1), int),) * 2
    heads = observation[:, 2].reshape(len(observation), -1).argmax(axis=1)
    sums = state[0] + heads[None, :, None]
    return sums.ravel() % 4, (sums, state[1])


class Remembering:
    def predict(self, observation, episode_start):
        assert episode_start.all() == episode_start.any()
        actions, self.state = recurrent(
            observation, None if episode_start[0] else self.state
        )
        return actions


@pytest.mark.parametrize("batch_size", [1, 7, 256])
@pytest.mark.parametrize(
    "predict",
    [recurrent, Remembering().predict, lambda it, **rest: recurrent(it, **rest)],
)
def test_each_game_of_a_recurrent_model_carries_its_state(predict, batch_size):
    env = snakelab.SnakeEnv(**SMALL)
    expected = []
    for seed in range(30):
        observation, state = env.reset(seed=seed)[0], None
        while not env.record():
            actions, state = recurrent(observation[None], state)
            observation = env.step(actions[0])[0]
        expected.append(env.record())
    assert len({record["moves"] for record in expected}) > 3
    model = snakelab.Model(predict, "agent", batch_size)
    assert snakelab.run(model, games=30, save=False, **SMALL).records == expected


def test_a_models_own_arguments_stay_its_own():
    def predict(state, deterministic):
        assert not deterministic
        return np.zeros(len(state), int)

    model = snakelab.Model(functools.partial(predict, deterministic=False))
    assert len(snakelab.run(model, games=3, save=False).records) == 3


def test_an_interrupted_run_of_a_python_player_has_no_resume_hint():
    def quitter(position):
        games.append(position.moves == 0)
        if sum(games) == 4:
            raise KeyboardInterrupt
        return first_legal(position)

    games = []
    with pytest.raises(KeyboardInterrupt):
        snakelab.run(quitter, games=9, threads=1, **SMALL)
    for name in ["export", "report"]:
        line = [sys.executable, "-m", "snakelab", name]
        error = subprocess.run(line, capture_output=True, text=True, check=True).stderr
        assert "only 3 of its 9 games" in error
        assert "resume" not in error


def test_a_command_in_an_error_keeps_its_flags():
    snakelab.run("bfs", games=1, lab="lab")
    with pytest.raises(ValueError, match="`snakelab history --lab lab`"):
        snakelab.run("7/bfs", lab="lab")


def test_policies_play_on_the_calling_thread_in_the_order_of_the_records():
    def games(threads):
        chance = random.Random(1)

        def wander(position):
            assert threading.current_thread() is threading.main_thread()
            return chance.choice(position.legal_moves or "r")

        return snakelab.run(
            [wander, "bfs", wander], games=50, threads=threads, save=False
        ).records

    assert games(1) == games(8)


def test_a_game_is_charged_only_its_own_players_time():
    def slow(position):
        clock = time.perf_counter_ns()
        time.sleep(0.001)
        spent.append(time.perf_counter_ns() - clock)
        return first_legal(position)

    spent = []
    start = time.perf_counter_ns()
    result = snakelab.run([slow], games=20, limit=5, threads=8, save=False)
    charged = result.summary["strategies"][0]["ns_per_move"] * sum(
        it["moves"] for it in result.records
    )
    assert sum(spent) <= charged <= time.perf_counter_ns() - start


def test_a_position_can_be_read_and_played_ahead():
    position = snakelab.Position("v.#*\n>@..")
    assert (position.width, position.height, position.rules) == (4, 2, "marathon")
    assert (position.head, position.tail, position.body) == (
        (1, 1),
        (0, 0),
        [(1, 1), (0, 1), (0, 0)],
    )
    assert (position.food, position.walls, position.legal_moves) == (
        [(3, 0)],
        [(2, 0)],
        ["r", "u"],
    )
    assert (position.moves, position.moves_left, position.moves_to_starve) == (
        0,
        None,
        None,
    )
    later = position.after("r").after(0).after("U")
    assert (str(later), later.moves) == ("..#@\n.>>^\n", 3)
    assert eval(repr(later), {"Position": snakelab.Position}) in {later}

    seen = []
    snakelab.play(
        lambda it: seen.append((it.moves_left, it.moves_to_starve)) or first_legal(it),
        limit=2,
        hunger=9,
        food=1,
    )
    assert seen == [(2, 9), (1, 8)]


@pytest.mark.parametrize("wrap", [snakelab.Function, snakelab.Model])
@pytest.mark.parametrize(
    "call",
    [
        lambda it: snakelab.run(["bfs", it], seeds=[41]),
        lambda it: snakelab.compare(it, "bfs", seeds=[41]),
    ],
)
def test_an_exception_arrives_with_its_traceback_and_seed(command, wrap, call):
    def broken(_):
        raise ZeroDivisionError("mine")

    with pytest.raises(ZeroDivisionError, match="mine") as caught:
        call(wrap(broken))
    text = "".join(traceback.format_exception(caught.value))
    assert "in broken" in text
    assert "while `broken` chose move 1 on seed 41" in text
    if Path("snakelab-results").exists():
        assert command("history", format="jsonl") == []


@pytest.mark.parametrize(
    "call",
    [
        "snakelab.run('multi', games=10**9)",
        "snakelab.run('beam', width=128, height=128, save=False)",
        "snakelab.run(lambda _: time.sleep(1000))",
        "snakelab.run(snakelab.Bot('sleep 1000'), time_limit='none')",
        "snakelab.compare('multi', 'multi', min_games=10**8, games=10**9)",
    ],
)
def test_ctrl_c_stops_a_call_that_would_take_hours(call):
    script = f"""if True:
        import os, signal, threading, time, snakelab
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(len(snakelab.run("bfs", games=3).records))
    """
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60) == b"3\n"


def test_results_show_in_a_notebook_and_names_stay_text():
    name = "<b>\u2028'&"
    result = snakelab.run(
        [snakelab.Function(first_legal, name), "bfs"], games=20, **SMALL
    )
    assert result.records[0]["strategy"] == name
    assert "95 % interval" in repr(result)
    for shown in (
        result,
        snakelab.compare(snakelab.Function(first_legal, name), "bfs", **SMALL),
    ):
        page = shown._repr_html_()
        assert "<table>" in page
        assert "data:image/svg+xml" in page
        assert "<b>" not in page

    replay = result.game(7)
    assert [record["strategy"] for record in replay.records] == ["bfs", name]
    assert replay.records[:1] == snakelab.play("bfs", seed=7, **SMALL).records
    replay.save("game.html")
    replay.save("game.gif")
    assert html.escape(Path("game.html").read_text()) in replay._repr_html_()
    assert Path("game.gif").read_bytes().startswith(b"GIF89a")


def test_the_labs_warnings_are_pythons():
    with pytest.warns(UserWarning, match="^logs keeps what bots write"):
        snakelab.run("bfs", games=1, logs="logs", save=False)


def test_the_command_is_installed_and_needs_no_numpy():
    program = Path(sys.executable).with_name("snakelab")
    failed = subprocess.run(
        [program, "rnu"],
        capture_output=True,
        text=True,
        check=False,
        env={"PYTHONPROFILEIMPORTTIME": "1"},
    )
    assert failed.returncode == 2
    assert "Usage: snakelab <COMMAND>" in failed.stderr
    assert "_snakelab.native" in failed.stderr
    assert "numpy" not in failed.stderr

    arguments = [program, "run", "--games=1000000", "--format=jsonl"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert b"`snakelab resume 1`" in running.communicate()[1]
        assert running.returncode == 130


def test_a_kept_version_plays_new_seeds_until_it_is_removed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b.sh").write_text('echo "[DATA] depth = 3" >&2; yes $(cat way)')
    (tmp_path / "way").write_text("r")
    bot = snakelab.Bot("mine=sh b.sh")
    first = snakelab.run(bot, games=2, label="v1", note="rightwards", keep="way")
    assert first.records[0]["data"] == first.summary["strategies"][0]["data"]
    (tmp_path / "way").write_text("l")
    second = snakelab.compare(bot, "v1/mine", games=4, min_games=4, keep=["way"])
    assert (second.run_id, second.outcome["b"]) == (2, "v1/mine")
    assert [it["fatal"] for it in second.game(3, "mine", "v1/mine").records] == [*"lr"]
    snakelab.remove("v1", 2)
    with pytest.raises(ValueError, match="v1"):
        snakelab.run("v1/mine")
