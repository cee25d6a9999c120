"""Who can play in `run`, `compare` and `play`."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, SupportsIndex, runtime_checkable

import numpy as np
from _snakelab import native
from numpy.typing import NDArray

from ._arguments import integer, text, wrong_type
from ._games import Observation

Choose = Callable[[native.Position], str | SupportsIndex]
MAX_BATCH_SIZE = 2**14


@dataclass(frozen=True)
class Bot:
    """A program that plays through the line protocol: `[LABEL=]COMMAND`, as for `--bot`."""

    command: str

    def __post_init__(self) -> None:
        text("command", self.command)


class Function:
    """A function of a `Position` that returns one of `"r" "d" "l" "u"`, or an action from 0 to 3.

    A bare function plays under its own name; this class gives it another.
    """

    batch_size = None

    def __init__(self, choose: Choose, name: str | None = None) -> None:
        self._choose = choose
        self.name = _name("choose", choose, name)

    def _start(self) -> Choose:
        return self._choose


class Model:
    """A function that takes up to `batch_size` observations, and returns an action for each.

    It may return `(actions, state)`, and take `state`, `episode_start`, `action_masks` and
    `deterministic` by those names. So the `predict` of Stable-Baselines3 and of sb3-contrib fits as
    it is, and each game of a recurrent model carries its state.
    """

    def __init__(
        self,
        predict: Callable[..., Any],
        name: str | None = None,
        batch_size: int = 256,
    ) -> None:
        self._predict = predict
        self.name = _name("predict", predict, name)
        self.batch_size = integer("batch_size", batch_size, 1, MAX_BATCH_SIZE)

    def _start(self) -> "_Batch":
        return _Batch(self._predict)


class _Batch:
    """A model as it plays one batch of games, from their start to their end."""

    def __init__(self, predict: Callable[..., Any]) -> None:
        self.predict = predict
        try:
            # The first parameter is for the observations, although it is often called `state`.
            parameters = list(inspect.signature(predict).parameters.values())[1:]
        except ValueError:
            # A function of an extension module need not have a signature.
            parameters = []
        self.takes_any = any(it.kind is it.VAR_KEYWORD for it in parameters)
        fixed = predict.keywords if isinstance(predict, partial) else {}
        self.wanted = {it.name for it in parameters if it.name not in fixed}
        defaults = {
            it.name: it.default for it in parameters if it.default is not it.empty
        }
        self.state = defaults.get("state")
        self.is_start = True

    def __call__(
        self, observations: Observation, masks: NDArray[np.int8]
    ) -> tuple[object, bool]:
        """The actions, and whether the model remembers its games."""
        offered = {
            "action_masks": masks.view(np.bool_),
            "deterministic": True,
            "state": self.state,
            "episode_start": np.full(len(observations), self.is_start),
        }
        arguments = {name: it for name, it in offered.items() if name in self.wanted}
        actions = self.predict(observations, **arguments)
        self.is_start = False
        if isinstance(actions, tuple) and actions and np.ndim(actions[0]):
            actions, self.state, *_ = *actions, None
            if self.takes_any and self.state is not None:
                self.wanted |= {"state", "episode_start"}
        if "state" in self.wanted:
            return actions, self.state is not None
        # An LSTM's state is a tuple, whereas an array may as well be a critic's values.
        if isinstance(self.state, tuple) and "episode_start" not in self.wanted:
            raise TypeError(
                "predict returns a state and has no parameter `state`, so it would play without "
                "its memory; add that parameter, or return only the actions"
            )
        # A model that asks only when its games start keeps their memory itself.
        return actions, "episode_start" in self.wanted


@runtime_checkable
class Predictor(Protocol):
    """An object whose `predict` can be a `Model`."""

    def predict(self, observation: Any, /) -> Any: ...


Player = str | Bot | Function | Model | Predictor | Choose
"""A string is what the command takes: a strategy, a bot's command, or `RUN/NAME` of a saved run."""


def all_entered(players: object) -> list[object]:
    """One player or several, in an order that does not change from run to run."""
    if isinstance(players, Mapping | set | frozenset):
        raise wrong_type("players", "a list", players)
    if isinstance(players, Iterable) and not isinstance(players, str | Predictor):
        return list(map(entered, players))
    return [entered(players)]


def entered(player: object, argument: str = "players") -> object:
    """A player as the native module takes it."""
    match player:
        case str() | Bot() | Function() | Model():
            return player
        case Predictor():
            return Model(player.predict, type(player).__name__)
        case _ if callable(player):
            return Function(player)
    raise wrong_type(
        argument, "a strategy's name, a function, a Model or a Bot", player
    )


def _name(argument: str, function: object, name: str | None) -> str:
    if not callable(function):
        raise wrong_type(argument, "callable", function)
    if name is None:
        return str(getattr(function, "__name__", type(function).__name__)).strip("<>")
    if not text("name", name).strip():
        raise ValueError("name must not be blank")
    return name.strip()
