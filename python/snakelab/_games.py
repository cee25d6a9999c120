"""What the single and the vector environment share."""

import json
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from _snakelab import native
from numpy.typing import NDArray

from . import _arguments

Observation = NDArray[np.integer[Any]]
Frame = str | NDArray[np.uint8]
METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}


class Games:
    """A game for each of `count` environments, with checked arguments."""

    def __init__(
        self,
        count: int,
        settings: Mapping[str, object],
        max_episode_steps: int | None = None,
        **rewards: float | None,
    ) -> None:
        rules = {
            name: None if it is None else _arguments.real(name, it)
            for name, it in rewards.items()
        }
        flags = _arguments.flags(settings, _arguments.Settings)
        self.native = native.Environments(
            flags, count, {**rules, "max_episode_steps": max_episode_steps}
        )
        self.count = count

    def started(self) -> native.Environments:
        """The games, which must all have begun."""
        if self.native.started < self.count:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self.native

    def observation_space(self) -> gymnasium.Space[Any]:
        height, width = self.native.shape
        dtype = np.uint8 if height * width <= np.iinfo(np.uint8).max else np.int16
        high = np.ones((4, height, width), dtype)
        high[-1] = height * width
        return gymnasium.spaces.Box(np.zeros_like(high), high, dtype=dtype)

    def reset(self, slot: int, seed: int | None, entropy: np.random.Generator) -> None:
        """Starts a game. Without a seed, a slot's first is random and the others follow from it."""
        started = self.native.started
        if slot > started:
            raise gymnasium.error.ResetNeeded("call reset() on the vector first")
        if seed is None and slot == started:
            seed = int(entropy.integers(_arguments.MAX_SEED, dtype=np.uint64))
        self.native.reset(slot, seed)

    def frame(self, slot: int, render_mode: str | None) -> Frame | None:
        match checked_render_mode(render_mode):
            case None:
                return None
            case "ansi":
                return str(self.started().position(slot))
            case _:
                return self.started().picture(slot)

    def record(self, slot: int, name: str) -> dict[str, Any] | None:
        line = self.started().record(slot, _arguments.text("name", name))
        return dict(json.loads(line)) if line else None


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "rgb_array"):
        raise ValueError(
            f"render_mode must be 'ansi', 'rgb_array' or None, not {mode!r}"
        )
    return mode


def checked_seed(seed: object) -> int | None:
    return None if seed is None else _arguments.integer("seed", seed)
