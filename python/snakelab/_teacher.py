"""The built-in strategies as teachers."""

import threading
from typing import Any, Generic, TypeVar, cast, overload

import gymnasium
import numpy as np
from _snakelab import native
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

from ._arguments import text, wrong_type
from ._games import Games

Action = TypeVar("Action")


class _PerThread(threading.local):
    """Players cannot leave their thread. New ones catch up from the history that the teacher keeps."""

    def __init__(self) -> None:
        self.players = native.Players()

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _PerThread, ()


class Teacher(Generic[Action]):
    """Gives the action that a strategy, such as `"multi:depth=2"`, would take in an environment.

    While its advice is followed, it plays the strategy's game of that seed. After any other action
    it drops its plans, and starts from what it sees.
    """

    @overload
    def __init__(
        self: "Teacher[int]", env: gymnasium.Env[Any, Any], strategy: str
    ) -> None: ...

    @overload
    def __init__(
        self: "Teacher[NDArray[np.int64]]", env: VectorEnv[Any, Any, Any], strategy: str
    ) -> None: ...

    def __init__(self, env: object, strategy: str) -> None:
        games = getattr(env, "unwrapped", None)
        if not isinstance(games, Games):
            raise wrong_type("env", "a SnakeEnv or a SnakeVectorEnv", env)
        self._games = games
        self._native = native.Teacher(
            games._native, text("strategy", strategy), games._slot, []
        )
        self._thread = _PerThread()

    def __call__(self) -> Action:
        """The action, or for a vector environment an array of them. It is 0 once a game is over."""
        self._games._started()
        actions = self._native.actions(self._thread.players)
        return cast(Action, actions if self._games._slot is None else int(actions[0]))
