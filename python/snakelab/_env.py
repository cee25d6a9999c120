"""The Gymnasium environment."""

from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from _snakelab.native import Position
from numpy.typing import NDArray

from ._arguments import Settings, reset_options
from ._games import (
    METADATA,
    Frame,
    Games,
    Observation,
    checked_render_mode,
    checked_seed,
)


class SnakeEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The lab's games, one after another. Actions 0 to 3 are right, down, left and up.

    An observation has the planes walls, food, head and body, padded with walls to the largest
    board. The body counts from 1 at the tail to the snake's length at the head.

    A move that is not a crash earns `step_reward`, and with a food `food_reward` too. A crash earns
    `death_reward`. The default `step_reward` is 1 in `trail`, and otherwise 0.
    """

    metadata = METADATA
    _slot = 0
    """Which of the games is this one's. A vector's environments share their `Games`."""

    def __init__(
        self,
        *,
        food_reward: float = 1.0,
        death_reward: float = 0.0,
        step_reward: float | None = None,
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self._games = Games(
            1,
            settings,
            food_reward=food_reward,
            death_reward=death_reward,
            step_reward=step_reward,
        )
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._games.observation_space()
        self.action_space = gymnasium.spaces.Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the lab's game of `seed`, or with none a game that follows from the last seed."""
        seed = checked_seed(seed)
        reset_options(options)
        super().reset(seed=seed)
        self._games.reset(self._slot, seed, self.np_random)
        return self._games.native.observe_one(self._slot)

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes a move. A game that is over stays as it is, and earns 0."""
        return self._games.started().step_one(self._slot, action)

    def render(self) -> Frame | None:
        """The board as text or as RGB pixels, as `render_mode` says."""
        return self._games.frame(self._slot, self.render_mode)

    @property
    def position(self) -> Position:
        """The game as a function that plays in a run would see it."""
        return self._games.started().position(self._slot)

    def record(self, name: str = "agent") -> dict[str, Any] | None:
        """The game's record as `--format jsonl` gives it for a player `name`, once it has ended."""
        return self._games.record(self._slot, name)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib's `MaskablePPO` asks for."""
        return np.asarray(
            self._games.started().observe_one(self._slot)[1]["action_mask"],
            dtype=np.bool_,
        )

    def reachable(self) -> NDArray[np.int16]:
        """`Position.reachable`, padded like an observation."""
        return self._games.started().search("reachable", self._slot).squeeze(0)

    def distances(self) -> NDArray[np.int16]:
        """`Position.distances`, padded like an observation."""
        return self._games.started().search("distances", self._slot).squeeze(0)

    def prisons(self) -> NDArray[np.int16]:
        """`Position.prisons`, padded like an observation."""
        return self._games.started().search("prisons", self._slot).squeeze(0)
