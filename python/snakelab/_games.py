"""What the single and the vector environment share."""

import json
from typing import Any

import numpy as np
from _snakelab import native
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._arguments import MAX_SEED, integer, text

Observation = NDArray[np.integer[Any]]


class Games:
    """An environment's games. A vector shares them with its single environments."""

    _native: native.Environments
    _slot: int | None = None
    """Which of the games is a single environment's."""

    def reachable(self) -> NDArray[np.int16]:
        """`Position.reachable`, padded and stacked like the observations."""
        return self._started().search("reachable", self._slot)

    def distances(self) -> NDArray[np.int16]:
        """`Position.distances`, padded and stacked like the observations."""
        return self._started().search("distances", self._slot)

    def prisons(self) -> NDArray[np.int16]:
        """`Position.prisons`, padded and stacked like the observations."""
        return self._started().search("prisons", self._slot)

    def _started(self) -> native.Environments:
        """The games, which must all have begun."""
        if not self._native.have_all_started:
            raise ResetNeeded("call reset() first")
        return self._native

    def _start(self, slot: int, seed: int | None, entropy: np.random.Generator) -> None:
        """Starts a game. Without a seed, a slot's first is random and the others follow from it."""
        started = self._native.started
        if slot > started:
            raise ResetNeeded("call reset() on the vector first")
        if seed is None and slot == started:
            seed = int(entropy.integers(MAX_SEED, dtype=np.uint64))
        self._native.reset(slot, seed)

    def _record(self, slot: int, name: str) -> dict[str, Any] | None:
        record: dict[str, Any] | None = json.loads(
            self._started().record(slot, text("name", name))
        )
        return record


def checked_seed(seed: object) -> int | None:
    return None if seed is None else integer("seed", seed)
