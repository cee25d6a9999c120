"""The Gymnasium environment."""

from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from _snakelab import native
from numpy.typing import NDArray

from ._arguments import EnvOptions, known, reset_options
from ._games import Games, Observation, checked_seed


class SnakeEnv(Games, gymnasium.Env[Observation, SupportsIndex]):
    """snakelab's games, one after another. Actions 0 to 3 are right, down, left and up.

    An observation has the planes walls, food, head and body, padded with walls to the largest
    board. The body counts from 1 at the tail to the snake's length at the head.

    A move that is not a crash earns `step_reward`, and with a food `food_reward` too. A crash earns
    `death_reward`. By default a food earns 1, and in `trail` a step does; all else earns 0.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012
    _slot: int = 0

    def __init__(
        self, *, render_mode: str | None = None, **options: Unpack[EnvOptions]
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(
                f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}"
            )
        self.render_mode = render_mode
        self._native = native.Environments(known(options, EnvOptions))
        height, width = self._native.shape
        dtype = np.uint8 if height * width <= np.iinfo(np.uint8).max else np.int16
        high = np.ones((4, height, width), dtype)
        high[-1] = height * width
        self.observation_space = gymnasium.spaces.Box(
            np.zeros_like(high), high, dtype=dtype
        )
        self.action_space = gymnasium.spaces.Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts snakelab's game of `seed`, or with none a game that follows from the last seed."""
        seed = checked_seed(seed)
        reset_options(options)
        super().reset(seed=seed)
        self._start(self._slot, seed, self.np_random)
        return self._native.observe_one(self._slot)

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes a move. A game that is over stays as it is, and earns 0."""
        return self._started().step_one(self._slot, action)

    def render(self) -> str | NDArray[np.uint8] | None:
        """The board as text or as RGB pixels, as `render_mode` says."""
        if self.render_mode == "rgb_array":
            return self._started().picture(self._slot)
        return str(self.position) if self.render_mode == "ansi" else None

    @property
    def position(self) -> native.Position:
        """The game as a function that plays in a run would see it."""
        return self._started().position(self._slot)

    def record(self, name: str = "agent") -> dict[str, Any] | None:
        """The game's record as `--format jsonl` gives it for a player `name`, once it has ended."""
        return self._record(self._slot, name)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib's `MaskablePPO` asks for."""
        _, info = self._started().observe_one(self._slot)
        return np.asarray(info["action_mask"], dtype=np.bool_)
