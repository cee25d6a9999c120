"""The vector environment, which steps all of its games in Rust."""

from collections.abc import Sequence
from typing import Any, Unpack

import gymnasium
import numpy as np
from _snakelab.native import Position
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _arguments
from ._games import METADATA, Frame, Games, Observation, checked_seed

Info = dict[str, Any]
Flags = NDArray[np.bool_]
MAX_ENVS = 2**17


class SnakeVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` of `SnakeEnv`. It gives what `SyncVectorEnv` over them gives, step for step."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        food_reward: float = 1.0,
        death_reward: float = 0.0,
        step_reward: float | None = None,
        render_mode: str | None = None,
        **settings: Unpack[_arguments.Settings],
    ) -> None:
        self.num_envs = _arguments.integer("num_envs", num_envs, 1, MAX_ENVS)
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError as error:
            raise ValueError(f"autoreset_mode: {error}") from None
        self._games = Games(
            self.num_envs,
            render_mode,
            settings,
            food_reward=food_reward,
            death_reward=death_reward,
            step_reward=step_reward,
        )
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = batch_space(
            self.single_observation_space, self.num_envs
        )
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Starts the games of `seed`, `seed + 1` and so on, or of a list of seeds.

        `options={"reset_mask": mask}` starts only those where the mask is true.
        """
        seeds = self._seeds(seed)
        super().reset(seed=seeds[0])
        mask = (options or {}).get("reset_mask")
        if mask is not None:
            mask = np.asarray(mask)
            if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
                raise ValueError(f"reset_mask must be {self.num_envs} booleans")
            return self._reset_some(mask, seeds)
        for slot, own_seed in enumerate(seeds):
            self._games.reset(slot, own_seed, self.np_random)
        return self._games.native.observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Makes a move in each game. If any action is wrong, none is made."""
        games = self._games.started()
        result = games.step(actions, self.autoreset_mode is AutoresetMode.NEXT_STEP)
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return result
        last, rewards, terminated, truncated, last_info = result
        done = terminated | truncated
        if not done.any():
            return result
        final = np.full(self.num_envs, None)
        for slot in np.flatnonzero(done).tolist():
            final[slot] = last[slot].copy()
            games.reset(slot, None)
        observations, info = games.observe()
        info |= {"final_obs": final, "_final_obs": done}
        info |= {"final_info": _only(last_info, done), "_final_info": done.copy()}
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Frame, ...] | None:
        """Each board as text or as RGB pixels, as `render_mode` says."""
        return (
            tuple(map(self._games.frame, range(self.num_envs)))
            if self.render_mode
            else None
        )

    @property
    def positions(self) -> list[Position]:
        """Each game as a function that plays in a run would see it."""
        return list(map(self._games.started().position, range(self.num_envs)))

    def records(self, name: str = "agent") -> list[dict[str, Any] | None]:
        """The record of each game that has ended, and `None` for the others."""
        return [self._games.record(slot, name) for slot in range(self.num_envs)]

    def reachable(self) -> NDArray[np.int16]:
        """`SnakeEnv.reachable` for each game."""
        return self._games.started().search("reachable")

    def distances(self) -> NDArray[np.int16]:
        """`SnakeEnv.distances` for each game."""
        return self._games.started().search("distances")

    def prisons(self) -> NDArray[np.int16]:
        """`SnakeEnv.prisons` for each game."""
        return self._games.started().search("prisons")

    def _seeds(self, seed: object) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple | range | np.ndarray):
            first = _arguments.integer(
                "seed", seed, most=_arguments.MAX_SEED - self.num_envs + 1
            )
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise ValueError(f"seed must list {self.num_envs} seeds, not {len(seed)}")
        return list(map(checked_seed, seed))

    def _reset_some(
        self, mask: Flags, seeds: list[int | None]
    ) -> tuple[Observation, Info]:
        games = self._games.started()
        for slot in np.flatnonzero(mask).tolist():
            games.reset(slot, seeds[slot])
        observations, info = games.observe()
        return observations, _only(info, mask)


def _only(info: Info, mask: Flags) -> Info:
    """Blanks the `info` of the games outside a mask, as Gymnasium leaves it."""
    for values in info.values():
        values[~mask] = None if values.dtype == object else 0
    return info
