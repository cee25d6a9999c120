"""Wrong input is a `ValueError` or a `TypeError` that names Python's argument."""

import itertools

import gymnasium
import numpy as np
import pytest
import snakelab
from snakelab import Model, SnakeEnv, SnakeVectorEnv, Teacher, compare, play, run


def started(env):
    env.reset(seed=0)
    return env


def refuses(error, argument, call):
    with pytest.raises(error, match=rf"\b{argument}\b") as caught:
        call()
    assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    "make",
    [SnakeEnv, SnakeVectorEnv, run, play, lambda **it: compare("bfs", "pfs", **it)],
)
@pytest.mark.parametrize(
    ("error", "settings"),
    [
        (TypeError, {"widht": 12}),
        (TypeError, {"format": "json"}),
        *(
            (TypeError, {"width": it})
            for it in [12.5, True, [1, 2, 3], b"12", (4, None)]
        ),
        *(
            (ValueError, {"width": it})
            for it in [1, -3, 10**30, "wide", "", (9, 4), range(4, 9, 2)]
        ),
        (ValueError, {"start_length": 50}),
        (ValueError, {"level": 3}),
        (ValueError, {"no_refill": True, "rules": "trail"}),
        (TypeError, {"no_refill": "no"}),
        (ValueError, {"rules": "clasic"}),
        (TypeError, {"rules": 1}),
        (ValueError, {"tail": "--help"}),
        (ValueError, {"food": "200%"}),
        (ValueError, {"boards": "missing.txt"}),
        (ValueError, {"boards": ""}),
        (TypeError, {"boards": 3}),
    ],
)
def test_a_wrong_setting(make, error, settings):
    with pytest.raises(error, match=rf"\b{next(iter(settings))}\b") as caught:
        make(**settings)
    assert "--" not in str(caught.value).replace("--help", "")


@pytest.mark.parametrize(
    ("error", "action"),
    [
        *((ValueError, it) for it in [4, -1, 2**70]),
        *((TypeError, it) for it in [1.0, "u", None, True, [0], np.zeros(2, int)]),
    ],
)
def test_a_wrong_action(error, action):
    refuses(error, "action", lambda: started(SnakeEnv()).step(action))


@pytest.mark.parametrize(
    ("error", "actions"),
    [
        *(
            (ValueError, it)
            for it in [
                [0, 4],
                [-1, 0],
                [0],
                0,
                [[0, 1]],
                [[0], [0, 1]],
                np.full(2, 2**63, np.uint64),
            ]
        ),
        *(
            (TypeError, it)
            for it in [[0.0, 1.0], ["r", "d"], None, [True, False], [2**70, 0]]
        ),
    ],
)
def test_wrong_actions_move_nothing(error, actions):
    envs = started(SnakeVectorEnv(2))
    before = envs.positions
    refuses(error, "actions", lambda: envs.step(actions))
    assert envs.positions == before


@pytest.mark.parametrize(
    "actions", [(0, 1), np.array([0, 1], np.uint8), np.array([0, 9, 1], ">i4")[::2]]
)
def test_actions_of_any_integer_type_are_alike(actions):
    one, other = (started(SnakeVectorEnv(2)).step(it)[0] for it in (actions, [0, 1]))
    assert np.array_equal(one, other)


@pytest.mark.parametrize(
    ("error", "argument", "call"),
    [
        (ValueError, "seed", lambda: SnakeEnv().reset(seed=-1)),
        (ValueError, "seed", lambda: SnakeEnv().reset(seed=2**64)),
        (TypeError, "seed", lambda: SnakeEnv().reset(seed="7")),
        (ValueError, "seed", lambda: SnakeVectorEnv(2).reset(seed=[1])),
        (ValueError, "seed", lambda: SnakeVectorEnv(2).reset(seed=2**64 - 1)),
        (
            ValueError,
            "reset_mask",
            lambda: started(SnakeVectorEnv(2)).reset(options={"reset_mask": [1]}),
        ),
        (ValueError, "widht", lambda: SnakeEnv().reset(options={"widht": 5})),
        (ValueError, "width", lambda: SnakeEnv().reset(options={"width": 5})),
        (ValueError, "widht", lambda: SnakeVectorEnv(2).reset(options={"widht": 5})),
        (TypeError, "options", lambda: SnakeEnv().reset(options=[])),
        (ValueError, "max_episode_steps", lambda: SnakeVectorEnv(max_episode_steps=0)),
        (TypeError, "max_episode_steps", lambda: SnakeVectorEnv(max_episode_steps=2.5)),
        (ValueError, "values", lambda: SnakeVectorEnv(2).set_attr("note", [1])),
        (TypeError, "seeds", lambda: play("bfs", seeds=[5])),
        (ValueError, "path", lambda: play("bfs").save("game.mp4")),
        (TypeError, "players", lambda: run(frozenset(["bfs", "pfs"]))),
        (ValueError, "num_envs", lambda: SnakeVectorEnv(0)),
        (ValueError, "num_envs", lambda: SnakeVectorEnv(10**12)),
        (ValueError, "num_envs", lambda: SnakeVectorEnv(10**5, width=128, height=128)),
        (ValueError, "autoreset_mode", lambda: SnakeVectorEnv(autoreset_mode="later")),
        (ValueError, "render_mode", lambda: SnakeEnv(render_mode="3d")),
        (TypeError, "food_reward", lambda: SnakeEnv(food_reward="1")),
        (ValueError, "death_reward", lambda: SnakeEnv(death_reward=float("nan"))),
        (ValueError, "step_reward", lambda: SnakeEnv(step_reward=10**400)),
        (ValueError, "strategy", lambda: Teacher(SnakeEnv(), "mutli")),
        (ValueError, "strategy", lambda: Teacher(SnakeEnv(), "cycle")),
        (ValueError, "strategy", lambda: Teacher(SnakeEnv(), "multi:depth=1,2")),
        (TypeError, "env", lambda: Teacher("multi", SnakeEnv())),
        (ValueError, "players", lambda: run(["mutli"])),
        (ValueError, "players", lambda: run(["cycle"])),
        (
            ValueError,
            "players",
            lambda: run([snakelab.Bot("no-such-program")], save=False),
        ),
        (TypeError, "players", lambda: run([7])),
        (TypeError, "players", lambda: run({"mine": "bfs"})),
        (TypeError, "b", lambda: compare("bfs", None)),
        (ValueError, "players", lambda: compare("bfs", "multi:depth=1,2")),
        (ValueError, "margin", lambda: compare("bfs", "pfs", margin=-1)),
        (ValueError, "min_games", lambda: compare("bfs", "pfs", min_games=1)),
        (TypeError, "seeds", lambda: run(seeds=100)),
        (TypeError, "seeds", lambda: run(seeds=[0.5])),
        (TypeError, "seeds", lambda: run(seeds=[True])),
        (ValueError, "seeds", lambda: run(seeds=[])),
        (ValueError, "seeds", lambda: run(seeds=[-1])),
        (ValueError, "seeds", lambda: run(seeds=itertools.count())),
        (ValueError, "time_limit", lambda: run(time_limit="soon")),
        (ValueError, "seeds", lambda: run(seeds=range(-1, 5))),
        (ValueError, "seeds", lambda: run(seeds=range(10**12))),
        (ValueError, "seeds", lambda: run(seeds=[1], games=1)),
        (ValueError, "threads", lambda: run(threads=0)),
        (ValueError, "label", lambda: run(label="mine", save=False)),
        (ValueError, "label", lambda: run(label="12")),
        (TypeError, "save", lambda: run(save="no")),
        (ValueError, "batch_size", lambda: Model(len, batch_size=0)),
        (TypeError, "state", lambda: run(Model(lambda it: ([0] * len(it), (it, it))))),
        (TypeError, "predict", lambda: Model("model.zip")),
        (ValueError, "move", lambda: run(lambda _: "up")),
        (ValueError, "move", lambda: run(lambda _: 4)),
        (TypeError, "move", lambda: run(lambda _: None)),
        (ValueError, "actions", lambda: run(Model(lambda _: [0]))),
        (TypeError, "actions", lambda: run(Model(lambda it: np.zeros(len(it))))),
        (ValueError, "drawing", lambda: snakelab.Position("..")),
        (ValueError, "move", lambda: snakelab.Position("@.\n..").after("u")),
        (ValueError, "seed", lambda: run("bfs", games=1).game(1)),
        (ValueError, "players", lambda: run("bfs", games=1).game(0, "pfs")),
        (ValueError, "replays", lambda: run("bfs", games=1, save=False).game(0)),
        (ValueError, "table", lambda: run("bfs", games=1).to_pandas("games")),
    ],
)
def test_another_wrong_argument(error, argument, call):
    refuses(error, argument, call)


@pytest.mark.parametrize(
    "call",
    [
        lambda: SnakeEnv().step(0),
        lambda: SnakeEnv().position,
        lambda: SnakeVectorEnv(2).step([0, 0]),
        lambda: SnakeVectorEnv(2).reset(options={"reset_mask": [False, True]}),
        lambda: SnakeVectorEnv(2).envs[1].reset(),
        lambda: Teacher(SnakeEnv(), "bfs")(),
    ],
)
def test_an_environment_must_be_reset_first(call):
    with pytest.raises(gymnasium.error.ResetNeeded):
        call()
