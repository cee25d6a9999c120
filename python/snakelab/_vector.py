"""The vector environment, which steps all of its games in Rust."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Unpack

import gymnasium
import numpy as np
from _snakelab.native import Position
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _arguments
from ._env import SnakeEnv
from ._games import (
    METADATA,
    Frame,
    Games,
    Observation,
    checked_render_mode,
    checked_seed,
)

Info = dict[str, Any]
Flags = NDArray[np.bool_]
MAX_ENVS = 2**17
# `make_vec` notes these in a spec beside the arguments of a single environment.
VECTOR_ARGUMENTS = {
    "num_envs",
    "vectorization_mode",
    "autoreset_mode",
    "max_episode_steps",
    "disable_env_checker",
}


class SnakeVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` of `SnakeEnv`. It gives what `SyncVectorEnv` over them gives, step for step.

    `max_episode_steps` is that of `gymnasium.make`. So is `disable_env_checker`, which changes
    nothing, since no checker wraps these games.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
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
        # To `gymnasium.make`, -1 means no limit.
        self._max_episode_steps = (
            None
            if max_episode_steps in (None, -1)
            else _arguments.integer("max_episode_steps", max_episode_steps, 1)
        )
        if disable_env_checker is not None:
            _arguments.switch("disable_env_checker", disable_env_checker)
        self._new_seeds: dict[int, int] = {}
        self._games = Games(
            self.num_envs,
            settings,
            self._max_episode_steps,
            food_reward=food_reward,
            death_reward=death_reward,
            step_reward=step_reward,
        )
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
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
        mask = _arguments.reset_options(options, "reset_mask").get("reset_mask")
        mask = np.ones(self.num_envs, np.bool_) if mask is None else np.asarray(mask)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        games = self._games.native if mask.all() else self._games.started()
        entropy = super().np_random
        for slot in np.flatnonzero(mask).tolist():
            self._games.reset(slot, seeds[slot], entropy)
            if (own_seed := seeds[slot]) is not None:
                self._new_seeds[slot] = own_seed
        observations, info = games.observe()
        return observations, _only(info, mask)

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

    def render(self) -> tuple[Frame, ...]:
        """Each board as text or as RGB pixels, as `render_mode` says."""
        return self.call("render")

    @property
    def envs(self) -> list[SnakeEnv]:
        """Each game as a single environment. A step in one of them is a step in the vector's game."""
        # A generator takes longer to seed than a game to start, so it waits until it can be seen.
        while self._new_seeds:
            slot, seed = self._new_seeds.popitem()
            gymnasium.Env.reset(self._envs[slot], seed=seed)
        return self._envs

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """The generator of each single environment. No game draws from it."""
        return self.call("np_random")

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each of those generators."""
        return self.call("np_random_seed")

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """What a method of each single environment returns, or the value of another attribute."""
        found = (env.get_wrapper_attr(name) for env in self.envs)
        return tuple(it(*args, **kwargs) if callable(it) else it for it in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """`call` without arguments."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Sets an attribute of each single environment, to one value or from a list or a tuple."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"values must list {self.num_envs}, not {len(values)}")
        for env, value in zip(self.envs, values, strict=True):
            setattr(env, name, value)

    @property
    def positions(self) -> list[Position]:
        """Each game as a function that plays in a run would see it."""
        return list(map(self._games.started().position, range(self.num_envs)))

    def records(self, name: str = "agent") -> list[dict[str, Any] | None]:
        """The record of each game that has ended, and `None` for the others."""
        return [self._games.record(slot, name) for slot in range(self.num_envs)]

    def reachable(self) -> NDArray[np.int16]:
        """`SnakeEnv.reachable` for each game."""
        return self._games.started().search("reachable", None)

    def distances(self) -> NDArray[np.int16]:
        """`SnakeEnv.distances` for each game."""
        return self._games.started().search("distances", None)

    def prisons(self) -> NDArray[np.int16]:
        """`SnakeEnv.prisons` for each game."""
        return self._games.started().search("prisons", None)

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

    @cached_property
    def _envs(self) -> list[SnakeEnv]:
        spec = self.spec and dataclasses.replace(
            self.spec,
            max_episode_steps=self._max_episode_steps,
            kwargs={
                name: it
                for name, it in self.spec.kwargs.items()
                if name not in VECTOR_ARGUMENTS
            },
        )
        envs = [SnakeEnv.__new__(SnakeEnv) for _ in range(self.num_envs)]
        for slot, env in enumerate(envs):
            env._games, env._slot = self._games, slot
            env.spec, env.render_mode = spec, self.render_mode
            env.observation_space = self.single_observation_space
            env.action_space = gymnasium.spaces.Discrete(4)
        return envs


def _only(info: Info, mask: Flags) -> Info:
    """Blanks the `info` of the games outside a mask, as Gymnasium leaves it."""
    for values in info.values():
        values[~mask] = None if values.dtype == object else 0
    return info
