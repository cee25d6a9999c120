"""Times the environments beside two others, in turns and in processor time, with random actions.

pip install jumanji dm-tree gymnasium-snake-game
taskset -c 0 python python/benches/speed.py
"""

import importlib
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import snakelab

SIDE = 12
BOARDS = 1024
ROUNDS = 15
SETTINGS: snakelab.Settings = {"rules": "classic", "width": SIDE, "height": SIDE}

Steps = Callable[[], int]
"""Plays for a while, and says how many steps it made."""


def ours_vector() -> Steps:
    envs = gymnasium.make_vec("snakelab/Snake-v0", num_envs=BOARDS, **SETTINGS)
    envs.reset(seed=0)
    random = np.random.default_rng(0)

    def steps() -> int:
        for _ in range(2000):
            envs.step(random.integers(4, size=BOARDS))
        return 2000 * BOARDS

    return steps


def jumanji_vector() -> Steps:
    jax, jumanji = importlib.import_module("jax"), importlib.import_module("jumanji")
    wrappers = importlib.import_module("jumanji.wrappers")
    env = wrappers.AutoResetWrapper(
        jumanji.make("Snake-v1", num_rows=SIDE, num_cols=SIDE)
    )
    state, _ = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), BOARDS))
    step = jax.jit(jax.vmap(env.step))
    random = np.random.default_rng(0)

    def steps() -> int:
        nonlocal state
        for _ in range(100):
            state, timestep = step(
                state, random.integers(4, size=BOARDS, dtype=np.int32)
            )
            timestep.observation.grid.block_until_ready()
        return 100 * BOARDS

    return steps


def single(env: gymnasium.Env[Any, Any]) -> Steps:
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(4, size=20_000).tolist()

    def steps() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return steps


def rate(steps: Steps) -> float:
    start = time.process_time()
    return steps() / (time.process_time() - start)


def race(peer: str, ours: Steps, theirs: Steps) -> None:
    # The first round is left out, since JAX compiles in it.
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS + 1)][1:]
    ratios = sorted(one / other for one, other in rounds)
    one, other = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{one:,.0f} steps a second against {other:,.0f} of {peer}: "
        f"{statistics.median(ratios):.1f} times ({ratios[0]:.1f} to {ratios[-1]:.1f})"
    )


if __name__ == "__main__":
    race("jumanji", ours_vector(), jumanji_vector())
    peer = gymnasium.make("gymnasium_snake_game:Snake-v1", width=SIDE, height=SIDE)
    ours = gymnasium.make("snakelab/Snake-v0", **SETTINGS)
    race("gymnasium-snake-game", single(ours), single(peer))
