"""The vector environment, which steps all of its games in Rust."""

import dataclasses
from collections.abc import Sequence
from copy import copy as shallow_copy
from functools import cached_property
from typing import Any, Unpack

import gymnasium
import numpy as np
from _snakelab.native import Position
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arguments import MAX_SEED, EnvOptions, integer, reset_options
from ._env import SnakeEnv
from ._games import Games, Observation, checked_seed

Info = dict[str, Any]
Flags = NDArray[np.bool_]
MAX_ENVS = 2**17
# `make_vec` notes these in a spec beside the arguments of a single environment.
VECTOR_ARGUMENTS = {
    "num_envs",
    "vectorization_mode",
    "autoreset_mode",
    "copy",
    "max_episode_steps",
    "disable_env_checker",
}


# Its base gives `call`, `render` and all else that goes through `envs`.
class SnakeVectorEnv(Games, SyncVectorEnv):
    """`num_envs` of `SnakeEnv`. It gives what `SyncVectorEnv` over them gives, step for step.

    With `copy=False` every step gives the same array of observations, which is read-only. That is
    quicker on large boards. `max_episode_steps` is that of `gymnasium.make`. So is `disable_env_checker`, which changes
    nothing, since no checker wraps these games.
    """

    metadata = SnakeEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    copy = True

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
        render_mode: str | None = None,
        **options: Unpack[EnvOptions],
    ) -> None:
        self.num_envs = integer("num_envs", num_envs, 1, MAX_ENVS)
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError as error:
            raise ValueError(f"autoreset_mode: {error}") from None
        # To `gymnasium.make`, -1 means no limit.
        self._max_episode_steps = (
            None
            if max_episode_steps in (None, -1)
            else integer("max_episode_steps", max_episode_steps, 1)
        )
        self.copy = bool(copy)
        self._new_seeds: dict[int, int] = {}
        self._single = SnakeEnv(render_mode=render_mode, **options)
        self._native = self._single._native
        self._native.widen(self.num_envs, self._max_episode_steps)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space = self._single.observation_space
        self.single_action_space = self._single.action_space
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
        mask = reset_options(options, "reset_mask").get("reset_mask")
        mask = np.ones(self.num_envs, np.bool_) if mask is None else np.asarray(mask)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        games = self._native if mask.all() else self._started()
        entropy = super(SyncVectorEnv, self).np_random
        for slot in np.flatnonzero(mask).tolist():
            self._start(slot, seeds[slot], entropy)
            if (own_seed := seeds[slot]) is not None:
                self._new_seeds[slot] = own_seed
        observations, info = games.observe(self.copy)
        return observations, _only(info, mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Makes a move in each game. If any action is wrong, none is made."""
        games = self._started()
        autoreset = self.autoreset_mode is AutoresetMode.NEXT_STEP
        result = games.step(actions, autoreset, self.copy)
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
        observations, info = games.observe(self.copy)
        info |= {"final_obs": final, "_final_obs": done}
        info |= {"final_info": _only(last_info, done), "_final_info": done.copy()}
        return observations, rewards, terminated, truncated, info

    def close_extras(self, **_: Any) -> None:
        """The games hold nothing that needs closing."""

    @property
    def envs(self) -> list[SnakeEnv]:  # type: ignore[override]
        """Each game as a single environment. A step in one of them is a step in the vector's game."""
        # A generator takes longer to seed than a game to start, so it waits until it can be seen.
        while self._new_seeds:
            slot, seed = self._new_seeds.popitem()
            gymnasium.Env.reset(self._envs[slot], seed=seed)
        return self._envs

    @property
    def positions(self) -> list[Position]:
        """Each game as a function that plays in a run would see it."""
        return list(map(self._started().position, range(self.num_envs)))

    def records(self, name: str = "agent") -> list[dict[str, Any] | None]:
        """The record of each game that has ended, and `None` for the others."""
        return [self._record(slot, name) for slot in range(self.num_envs)]

    def _seeds(self, seed: object) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple | range | np.ndarray):
            first = integer("seed", seed, most=MAX_SEED - self.num_envs + 1)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise ValueError(f"seed must list {self.num_envs} seeds, not {len(seed)}")
        return list(map(checked_seed, seed))

    @cached_property
    def _envs(self) -> list[SnakeEnv]:
        if self.spec:
            given = self.spec.kwargs.items()
            kwargs = {name: it for name, it in given if name not in VECTOR_ARGUMENTS}
            self._single.spec = dataclasses.replace(
                self.spec, max_episode_steps=self._max_episode_steps, kwargs=kwargs
            )
        envs = [shallow_copy(self._single) for _ in range(self.num_envs)]
        for slot, env in enumerate(envs):
            env._slot, env.action_space = slot, gymnasium.spaces.Discrete(4)
        return envs


def _only(info: Info, mask: Flags) -> Info:
    """Blanks the `info` of the games outside a mask, as Gymnasium leaves it."""
    for values in info.values():
        values[~mask] = None if values.dtype == object else 0
    return info
