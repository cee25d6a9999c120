"""Who can play in `run`, `compare` and `play`."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, SupportsIndex, runtime_checkable

import numpy as np
from _snakelab import native
from numpy.typing import NDArray

from . import _arguments
from ._games import Observation

Choose = Callable[[native.Position], str | SupportsIndex]
MAX_BATCH_SIZE = 2**14


@dataclass(frozen=True)
class Bot:
    """A program that plays through the line protocol: `[LABEL=]COMMAND`, as for `--bot`."""

    command: str

    def __post_init__(self) -> None:
        _arguments.text("command", self.command)


class Function:
    """A function of a `Position` that returns one of `"r" "d" "l" "u"`, or an action from 0 to 3.

    A bare function plays under its own name; this class gives it another.
    """

    def __init__(self, choose: Choose, name: str | None = None) -> None:
        self._policy = native.Policy(_name("choose", choose, name), choose, None)


class Model:
    """A function that takes up to `batch_size` observations, and returns an action for each.

    If it has a parameter `action_masks`, that gets the legal actions as booleans, and one called
    `deterministic` gets `True`. Of a tuple that it returns, the first item counts. So the `predict`
    of Stable-Baselines3 fits as it is.
    """

    def __init__(
        self,
        predict: Callable[..., Any],
        name: str | None = None,
        batch_size: int = 256,
    ) -> None:
        name = _name("predict", predict, name)
        batch_size = _arguments.integer("batch_size", batch_size, 1, MAX_BATCH_SIZE)
        parameters = inspect.signature(predict).parameters

        def actions(observations: Observation, masks: NDArray[np.int8]) -> object:
            offered = {"action_masks": masks.view(np.bool_), "deterministic": True}
            wanted = {key: value for key, value in offered.items() if key in parameters}
            result = predict(observations, **wanted)
            return (
                result[0]
                if isinstance(result, tuple) and np.ndim(result[0])
                else result
            )

        self._policy = native.Policy(name, actions, batch_size)


@runtime_checkable
class Predictor(Protocol):
    """An object whose `predict` can be a `Model`."""

    def predict(self, observation: Any, /) -> Any: ...


Player = str | Bot | Function | Model | Predictor | Choose
"""A string is what the command takes: a strategy, a bot's command, or `RUN/NAME` of a saved run."""


def all_entered(players: object) -> list[object]:
    """One player or several, in an order that does not change from run to run."""
    if isinstance(players, dict | set):
        raise _arguments.wrong_type("players", "a list", players)
    if isinstance(players, Iterable) and not isinstance(players, str):
        return list(map(entered, players))
    return [entered(players)]


def entered(player: object, argument: str = "players") -> object:
    """A player as the native module takes it."""
    match player:
        case str() | Bot():
            return player
        case Function() | Model():
            return player._policy
        case Predictor():
            return Model(player.predict, type(player).__name__)._policy
        case _ if callable(player):
            return Function(player)._policy
    raise _arguments.wrong_type(
        argument, "a strategy's name, a function, a Model or a Bot", player
    )


def _name(argument: str, function: object, name: str | None) -> str:
    if not callable(function):
        raise _arguments.wrong_type(argument, "callable", function)
    if name is None:
        return str(getattr(function, "__name__", type(function).__name__)).strip("<>")
    if not _arguments.text("name", name).strip():
        raise ValueError("name must not be blank")
    return name
