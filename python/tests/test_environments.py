import copy
import resource
import threading

import gymnasium
import numpy as np
import pytest
import snakelab
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

ID = "snakelab/Snake-v0"
SETTINGS = [
    {},
    {"rules": "classic", "width": 4, "height": 4},
    {
        "rules": "classic",
        "width": 12,
        "height": 12,
        "score": "eaten",
        "tail": "enter",
        "start_length": 3,
    },
    {"rules": "trail"},
    {"width": (3, 70), "height": 5, "hunger": 6, "limit": 12, "no_refill": True},
    {"width": 5, "height": 5, "food": 0},
]


def drawn(tmp_path, text, **settings):
    (tmp_path / "board.txt").write_text(text)
    env = gymnasium.make(ID, boards=tmp_path / "board.txt", **settings)
    env.reset(seed=0)
    return env


@pytest.mark.parametrize("settings", SETTINGS)
def test_gymnasium_finds_no_fault(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


@pytest.mark.parametrize("copies", [True, False])
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        *SETTINGS,
        {"max_episode_steps": 1},
        {"max_episode_steps": 4, "rules": "classic", "disable_env_checker": True},
        {"max_episode_steps": -1, "rules": "trail"},
    ],
)
def test_the_vector_equals_gymnasiums_over_single_environments(settings, mode, copies):
    settings = {**settings, "death_reward": -2, "step_reward": 0.25}
    ours = gymnasium.make_vec(ID, 7, autoreset_mode=mode, copy=copies, **settings)
    theirs = gymnasium.make_vec(ID, 7, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(ours, snakelab.SnakeVectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )

    def both(call):
        result = call(ours)
        assert data_equivalence(result, call(theirs), exact=True)
        assert result[0] in ours.observation_space
        return result

    random = np.random.default_rng(0)
    endings = 0
    for seed in [5, [9, None, 2**64 - 1, 0, 0, None, 3], None]:
        both(lambda envs, seed=seed: envs.reset(seed=seed))
        for actions in random.integers(4, size=(200, 7)):
            _, _, terminated, truncated, _ = both(
                lambda envs, actions=actions: envs.step(actions)
            )
            done = terminated | truncated
            endings += done.sum()
            if mode is AutoresetMode.DISABLED and done.any():
                both(lambda envs, done=done: envs.reset(options={"reset_mask": done}))
    assert endings > 50


def test_a_kept_array_follows_long_games_and_single_steps_and_cannot_be_spoilt():
    envs = gymnasium.make_vec(ID, 3, copy=False, width=(8, 20), height=9)
    first, _ = envs.reset(seed=0)
    teacher = snakelab.Teacher(envs, "prison")
    with pytest.raises(ValueError, match="read-only"):
        first[0] = 0
    for step in range(400):
        if step % 50 == 0:
            envs.envs[1].step(teacher()[1])
            twin = copy.deepcopy(envs)
            twin.step([0, 0, 0])
        observations, *_ = envs.step(teacher())
        expected = [position.observation() for position in envs.positions]
        assert np.array_equal(observations, expected)
    assert np.shares_memory(first, observations) and observations[:, 3].max() > 15


def test_the_vectors_single_environments_are_reached_as_gymnasiums_are():
    settings = {"max_episode_steps": 50, "render_mode": "ansi", "width": 7}
    ours = gymnasium.make_vec(ID, 3, **settings)
    theirs = gymnasium.make_vec(ID, 3, "sync", **settings)
    for call in [
        lambda envs: envs.get_attr("render_mode"),
        lambda envs: envs.reset(seed=4, options={"reset_mask": np.ones(3, bool)}),
        lambda envs: envs.np_random_seed,
        lambda envs: [it.random() for it in envs.np_random],
        lambda envs: envs.step([0, 1, 2]),
        lambda envs: envs.get_attr("position"),
        lambda envs: envs.get_attr("observation_space"),
        lambda envs: [
            (it.id, it.max_episode_steps, it.kwargs) for it in envs.get_attr("spec")
        ],
        lambda envs: envs.call("action_masks"),
        lambda envs: envs.call("distances"),
        lambda envs: envs.call("reset", seed=9),
        lambda envs: envs.call("step", 1),
        lambda envs: envs.call("record", "mine"),
        lambda envs: [snakelab.Teacher(env, "bfs")() for env in envs.envs],
        lambda envs: envs.set_attr("note", [7, 8, 9]),
        lambda envs: envs.get_attr("note"),
        lambda envs: envs.render(),
    ]:
        assert data_equivalence(call(ours), call(theirs), exact=True)
    with pytest.raises(AttributeError, match="positoin"):
        ours.get_attr("positoin")


@pytest.mark.parametrize(
    ("strategy", "settings"),
    [
        ("multi", {"rules": "marathon"}),
        ("cycle", {"rules": "classic", "width": 8, "height": 6}),
        ("area", {"rules": "trail"}),
        (
            "prison",
            {
                "rules": "classic",
                "width": 7,
                "height": 7,
                "hunger": 20,
                "start_length": 4,
            },
        ),
    ],
)
def test_a_strategys_moves_give_the_commands_records(command, strategy, settings):
    env = gymnasium.make(ID, **settings)
    teacher = snakelab.Teacher(env, strategy)
    records = command(
        "run", "-s", strategy, no_save=True, games=200, format="jsonl", **settings
    )
    assert len(records) == 200
    for record in records:
        env.reset(seed=record["seed"])
        total, terminated, truncated = 0, False, False
        while not (terminated or truncated):
            _, reward, terminated, truncated, info = env.step(teacher())
            total += reward
        assert env.unwrapped.record(strategy) == record
        assert total == record["moves" if settings["rules"] == "trail" else "eaten"]
        assert (info["score"], info["end"], info["seed"]) == (
            record["score"],
            record["end"],
            record["seed"],
        )
        assert truncated == (record["end"] in ("limit", "starved")) != terminated


def test_a_teacher_advises_each_game_of_a_vector(command):
    settings = {"width": 9, "height": 9}
    envs = gymnasium.make_vec(ID, 20, autoreset_mode="Disabled", **settings)
    teacher = snakelab.Teacher(envs, "multi:depth=2")
    envs.reset(seed=0)
    while None in envs.records():
        envs.step(teacher())
    expected = command(
        "run", "multi:depth=2", no_save=True, games=20, format="jsonl", **settings
    )
    assert envs.records("multi:depth=2") == expected

    envs.reset(seed=0)
    advice = []
    thread = threading.Thread(target=lambda: advice.append(teacher()))
    thread.start()
    thread.join()
    assert advice[0].tolist() == teacher().tolist()


def test_planes_searches_and_pictures_are_padded_to_the_largest_board(tmp_path):
    env = drawn(tmp_path, "v.#*\n>@..\n\n@.\n..\n..\n", render_mode="ansi")
    observation, info = env.reset(seed=0)
    assert observation.dtype == np.uint8
    assert observation.tolist() == [
        [[0, 0, 1, 0], [0, 0, 0, 0], [1, 1, 1, 1]],
        [[0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]],
        [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]],
        [[1, 0, 0, 0], [2, 3, 0, 0], [0, 0, 0, 0]],
    ]
    assert info["action_mask"].tolist() == [1, 0, 0, 1]
    assert env.action_space.sample(info["action_mask"]) in (0, 3)
    assert env.render() == "v.#*\n>@..\n"
    env = env.unwrapped
    assert env.action_masks().tolist() == [True, False, False, True]
    assert env.distances().tolist() == [[2, 1, -1, 3], [-1, 0, 1, 2], [-1, -1, -1, -1]]
    assert env.reachable().tolist() == [[1, 1, 0, 1], [0, 0, 1, 1], [0, 0, 0, 0]]
    assert env.prisons().tolist() == [[0, 0, 0, 1], [0, 0, 0, 2], [0, 0, 0, 0]]
    assert env.position.distances().tolist() == env.distances()[:2].tolist()
    assert env.position.observation().tolist() == observation.tolist()

    envs = gymnasium.make_vec(
        ID, 2, boards=tmp_path / "board.txt", render_mode="rgb_array"
    )
    envs.reset(seed=0)
    assert envs.distances()[0].tolist() == env.distances().tolist()
    assert envs.positions[0] == env.position
    frames = envs.render()
    assert [frame.shape for frame in frames] == [(96, 128, 3)] * 2
    assert frames[0][48, 48].tolist() == [0x11] * 3


def test_a_long_snake_keeps_its_order():
    env = gymnasium.make(ID, rules="trail", level=1, width=20, height=20)
    teacher = snakelab.Teacher(env, "zigzag")
    env.reset(seed=0)
    for _ in range(399):
        observation, *_, info = env.step(teacher())
    assert info["end"] == "full"
    assert sorted(observation[3].ravel()) == list(range(1, 401))


def test_rewards_can_be_set(tmp_path):
    env = drawn(
        tmp_path,
        "@.*.\n...*\n",
        food_reward=np.float32(10),
        death_reward=-5,
        step_reward=-0.5,
    )
    assert [env.step(action)[1:3] for action in (0, 0, 3, 0)] == [
        (-0.5, False),
        (9.5, False),
        (-5, True),
        (0, True),
    ]


def test_episodes_differ_between_environments_and_a_copy_goes_on_alike():
    envs = gymnasium.make_vec(ID, 50, rules="classic", width=3, height=3)
    seeds = [
        envs.reset(seed=0)[1]["seed"],
        *(envs.reset()[1]["seed"] for _ in range(19)),
    ]
    assert len(np.unique(seeds)) == 1000
    assert len({gymnasium.make(ID).reset()[1]["seed"] for _ in range(5)}) == 5

    clone = copy.deepcopy(envs)
    steps = np.random.default_rng(0).integers(4, size=(20, 50))
    assert data_equivalence(
        [envs.step(it) for it in steps], [clone.step(it) for it in steps]
    )


def test_the_vector_steps_without_the_interpreters_lock():
    envs = gymnasium.make_vec(ID, 8192, rules="classic", width=12, height=12)
    envs.reset(seed=0)
    actions = np.zeros(8192, int)
    errors = []
    # While it is stepped elsewhere, the environment refuses this thread, which shows that both run.
    thread = threading.Thread(target=lambda: [envs.step(actions) for _ in range(200)])
    thread.start()
    while thread.is_alive() and not errors:
        try:
            envs._started()
        except RuntimeError as error:
            errors.append(error)
    thread.join()
    assert errors


def test_memory_is_flat_over_100_million_steps():
    envs = gymnasium.make_vec(ID, 1024, rules="classic", width=12, height=12)
    envs.reset(seed=0)
    random = np.random.default_rng(0)

    def resident_pages(steps):
        for _ in range(steps // 1024):
            envs.step(random.integers(4, size=1024))
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[1])

    before = resident_pages(2_000_000)
    assert (resident_pages(100_000_000) - before) * resource.getpagesize() < 2_000_000
