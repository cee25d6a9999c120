"""Trains an agent on 6×6 with Stable-Baselines3, and ranks it against snakelab's strategies.

pip install ./python stable-baselines3 sb3-contrib
python examples/train.py
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
import snakelab
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

SIDE = 6
# Hunger ends the game of an agent that goes round in circles.
SETTINGS: snakelab.Settings = {
    "rules": "classic",
    "width": SIDE,
    "height": SIDE,
    "score": "eaten",
    "hunger": 2 * SIDE * SIDE,
}
VIEW = (3, 2 * SIDE - 1, 2 * SIDE - 1)


def around_head(observation: NDArray[Any]) -> NDArray[np.float32]:
    """The free cells, the food and the body's order with the head in the middle.

    A small network learns far sooner from this, since what it learns holds on every cell.
    """
    walls, food, head, body = observation
    y, x = divmod(int(head.argmax()), SIDE)
    view = np.zeros(VIEW, np.float32)
    board = view[:, SIDE - 1 - y :, SIDE - 1 - x :][:, :SIDE, :SIDE]
    board[:] = walls + body == 0, food, body / body[y, x]
    return view


def make_env() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("snakelab/Snake-v0", death_reward=-1, **SETTINGS)
    space = gymnasium.spaces.Box(0, 1, VIEW, np.float32)
    return gymnasium.wrappers.TransformObservation(env, around_head, space)


def train(steps: int) -> MaskablePPO:
    # These environments begin at seed 1,000,000, and go on with seeds that are spread over 64 bits.
    envs = make_vec_env(make_env, n_envs=64)
    agent = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=lambda remaining: 2e-3 * remaining,
        gamma=0.98,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128]},
        seed=1_000_000,
    )
    return agent.learn(steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--steps", type=int, default=2_000_000, help="how long to train"
    )
    agent = train(parser.parse_args().steps)

    def predict(observations: NDArray[Any], action_masks: NDArray[np.bool_]) -> object:
        views = np.stack([around_head(observation) for observation in observations])
        return agent.predict(views, action_masks=action_masks, deterministic=True)

    players: list[snakelab.Player] = [
        snakelab.Model(predict, "agent"),
        "bfs",
        "multi",
        "cycle",
    ]
    result = snakelab.run(players, seeds=range(1000), **SETTINGS)
    print(result)
    print(f"`snakelab report {result.run_id}` says where the agent loses.")


if __name__ == "__main__":
    main()
