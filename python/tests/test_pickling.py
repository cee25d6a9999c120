"""A pickled or copied object goes on as its original does."""

import copy
import multiprocessing
import pickle
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import snakelab
from gymnasium.utils.env_checker import data_equivalence
from test_environments import ID, SETTINGS
from test_runs import SMALL, first_legal, first_legal_in_batches


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def facts(position):
    names = [
        "rules",
        "body",
        "food",
        "walls",
        "legal_moves",
        "moves",
        "moves_left",
        "moves_to_starve",
    ]
    return [getattr(position, name) for name in names], position.observation().tolist()


def legal_actions(info, random):
    """Mostly legal, so that games grow long and still end."""
    return (
        info["action_mask"] + 1.1 * random.random(info["action_mask"].shape)
    ).argmax(axis=-1)


@pytest.mark.parametrize("settings", [*SETTINGS, {"width": 3, "height": 2, "walls": 0}])
def test_a_vector_that_is_pickled_at_every_step(settings):
    envs = gymnasium.make_vec(ID, 5, max_episode_steps=40, step_reward=0.5, **settings)
    clone = pickled(envs)
    _, info = envs.reset(seed=3)
    clone.reset(seed=3)
    random = np.random.default_rng(0)
    for _ in range(150):
        clone = pickled(clone)
        assert clone.records() == envs.records()
        assert list(map(facts, clone.positions)) == list(map(facts, envs.positions))
        actions = legal_actions(info, random)
        *_, info = step = envs.step(actions)
        assert data_equivalence(clone.step(actions), step, exact=True)


@pytest.mark.parametrize("clone", [pickled, copy.deepcopy])
@pytest.mark.parametrize(
    ("strategy", "settings"),
    [
        ("multi", {"width": 9, "height": 9, "food": 4}),
        ("random", {"rules": "trail"}),
        ("cycle", {"rules": "classic", "width": 6, "height": 4}),
    ],
)
def test_an_environment_with_its_teacher_plays_the_strategys_game(
    clone, strategy, settings
):
    env = gymnasium.make(ID, **settings)
    env.reset(seed=7)
    teacher = snakelab.Teacher(env, strategy)
    while not env.unwrapped.record():
        env.step(teacher())
        if env.unwrapped.position.moves % 5 == 0:
            env, teacher = clone((env, teacher))
    result = snakelab.run(strategy, seeds=[7], save=False, **settings)
    assert [env.unwrapped.record(strategy)] == result.records


def test_a_teacher_keeps_its_plans_from_thread_to_thread():
    env = gymnasium.make(ID, rules="trail")
    env.reset(seed=7)
    teacher = snakelab.Teacher(env, "random")
    with ThreadPoolExecutor(1) as other:
        while not env.unwrapped.record():
            is_odd = env.unwrapped.position.moves % 2
            env.step(other.submit(teacher).result() if is_odd else teacher())
    result = snakelab.run("random", seeds=[7], save=False, rules="trail")
    assert [env.unwrapped.record("random")] == result.records


def test_a_pickle_needs_no_board_file():
    board = Path("board.txt")
    board.write_text("hunger = 9\nfasted = 4\n#*##\n#.##\nv<..\n>>@.\n....\n")
    env = gymnasium.make(ID, boards=board)
    env.reset(seed=0)
    env.step(3)
    result = snakelab.run("bfs", boards=board, replays=True, save=False)
    data = pickle.dumps((env, result))
    board.unlink()
    clone, result_clone = pickle.loads(data)
    assert facts(clone.unwrapped.position) == facts(env.unwrapped.position)
    assert data_equivalence(clone.reset(seed=0), env.reset(seed=0))
    assert result_clone.records == result.records


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_position(protocol):
    position = snakelab.Position("v.#*\n>@..").after("r")
    clone = pickle.loads(pickle.dumps(position, protocol))
    assert (clone, hash(clone), facts(clone)) == (
        position,
        hash(position),
        facts(position),
    )
    assert copy.copy(position) == position


@pytest.mark.parametrize("clone", [pickled, copy.deepcopy])
@pytest.mark.parametrize(
    "options", [{"games": 1}, {"games": 9, "replays": True, "save": False}]
)
def test_a_result_and_a_replay(clone, options):
    quitter = snakelab.Bot(
        f"quitter={sys.executable} -c \"print('# why'); print('r'); print('?')\""
    )
    result = snakelab.run(["bfs", first_legal, quitter], **options, **SMALL)
    other = clone(clone(result))
    for read in [
        repr,
        lambda it: (it.records, it.summary, it.run_id, it._repr_html_()),
        lambda it: clone(it.game(0, "bfs", "quitter")).records,
        lambda it: clone(it.game(0))._repr_html_(),
    ]:
        assert read(other) == read(result)


def test_a_comparison():
    comparison = snakelab.compare("bfs", "prison", **SMALL)
    clone = pickled(comparison)
    assert (clone.verdict, clone.outcome, repr(clone), clone.records) == (
        "b",
        comparison.outcome,
        repr(comparison),
        comparison.records,
    )


def test_a_result_takes_no_replay_from_another_run_of_its_number():
    result = snakelab.run("bfs", games=1, **SMALL)
    shutil.rmtree("snakelab-results")
    snakelab.run("prison", games=1, **SMALL)
    with pytest.raises(ValueError, match="not kept"):
        result.game(0)


def test_players_and_results_pass_between_processes():
    players = [
        snakelab.Function(first_legal, "one"),
        snakelab.Model(first_legal_in_batches),
    ]
    options = {"games": 5, "save": False, **SMALL}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        result = pool.submit(snakelab.run, players, **options).result()
    assert result.records == snakelab.run(players, **options).records
