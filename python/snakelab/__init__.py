"""Seeded snake games for Python: Gymnasium environments, strong baselines and paired statistics.

Importing this package registers the environment `snakelab/Snake-v0`.
"""

from importlib.metadata import version

import gymnasium
from _snakelab.native import Position, set_library

from ._arguments import Settings
from ._env import SnakeEnv
from ._players import Bot, Function, Model, Player
from ._results import Comparison, Figure, Replay, Result
from ._run import compare, play, remove, run
from ._teacher import Teacher
from ._tune import Tuning, tune
from ._vector import SnakeVectorEnv

__version__ = version("snakelab")
__all__ = [
    "Bot",
    "Comparison",
    "Figure",
    "Function",
    "Model",
    "Player",
    "Position",
    "Replay",
    "Result",
    "Settings",
    "SnakeEnv",
    "SnakeVectorEnv",
    "Teacher",
    "Tuning",
    "compare",
    "play",
    "remove",
    "run",
    "tune",
]

set_library()
gymnasium.register(
    "snakelab/Snake-v0",
    entry_point="snakelab:SnakeEnv",
    vector_entry_point="snakelab:SnakeVectorEnv",
)
