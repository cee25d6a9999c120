"""The keyword arguments, and checks for those that the native module does not convert."""

import difflib
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Literal, TypedDict

MAX_SEED = 2**64 - 1

Span = int | tuple[int, int] | range | str
"""A number, or numbers from which each seed draws one: `(10, 40)`, `range(10, 41)` or `"10-40"`."""


class Settings(TypedDict, total=False):
    """The board flags of the command. One that is left out or `None` follows from the rules."""

    rules: Literal["marathon", "classic", "trail"] | None
    width: Span | None
    height: Span | None
    walls: Span | None
    food: Span | None
    limit: Span | None
    level: Span | None
    no_refill: bool
    start_length: Span | None
    tail: Literal["enter", "fatal"] | None
    hunger: Span | None
    score: Literal["eaten"] | None
    boards: str | os.PathLike[str] | None


class EnvOptions(Settings, total=False):
    """The settings, and the rewards."""

    food_reward: float | None
    death_reward: float | None
    step_reward: float | None


class PlayOptions(Settings, total=False):
    """The settings, where saved players are found, and how bots are run."""

    lab: str | os.PathLike[str] | None
    time_limit: int | str | None
    start_time: int | str | None
    exit_time: int | str | None
    reuse: bool
    logs: str | os.PathLike[str] | None


class Options(PlayOptions, total=False):
    """Those, and what a run and a comparison have in common."""

    games: int | None
    seeds: Iterable[int] | str | None
    metric: Literal["score", "share"] | None
    threads: int | None
    save: bool
    label: str | None
    note: str | None
    keep: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {reprlib.repr(value)}")


def integer(name: str, value: object, least: int = 0, most: int = MAX_SEED) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise wrong_type(name, "an integer", value)
    if not least <= int(value) <= most:
        raise ValueError(
            f"{name} must be from {least} to {most}, not {reprlib.repr(value)}"
        )
    return int(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value


def reset_options(given: object, *known: str) -> Mapping[str, object]:
    """The `options` of a `reset`, which must have only `known` keys."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise wrong_type("options", "a dict", given)
    for name in given.keys() - set(known):
        raise ValueError(
            f"options has the unknown key {name!r}: reset takes {' or '.join(known) or 'none'}, "
            "and settings are given when the environment is made"
        )
    return given


def known(given: Mapping[str, object], allowed: type) -> dict[str, object]:
    """Keyword arguments, which must be keys of the `TypedDict` that is `allowed`."""
    keys = list(allowed.__annotations__)
    for name in given.keys() - keys:
        near = difflib.get_close_matches(name, keys, n=1)
        advice = (
            f"did you mean '{near[0]}'?" if near else f"choose from {', '.join(keys)}"
        )
        raise TypeError(f"unexpected keyword argument '{name}'; {advice}")
    return dict(given)
