"""Keyword arguments as the command's flags. Types are checked here, and values by its parser."""

import contextlib
import difflib
import math
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Literal, TypedDict

MAX_SEED = 2**64 - 1
MAX_LISTED_SEEDS = 10_000_000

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


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type(name, "a number", value)
    with contextlib.suppress(OverflowError):
        if math.isfinite(value):
            return float(value)
    raise ValueError(f"{name} must be finite, not {reprlib.repr(value)}")


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    return os.fspath(value)


def number(name: str, value: object) -> str:
    """A whole number, or text such as `10k` or `1.5s` that the command reads."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise wrong_type(name, "an integer", value)
    return str(value)


def span(name: str, value: object) -> str:
    match value:
        case range(start=first, stop=stop, step=step):
            if step != 1 or first >= stop:
                raise ValueError(
                    f"{name} must rise in steps of 1, which {value} does not"
                )
            return f"{first}-{stop - 1}"
        case [first, last]:
            return f"{number(name, first)}-{number(name, last)}"
        case _:
            return number(name, value)


def seeds(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, range) and value and value.step == 1:
        return f"{integer(name, value[0])}-{integer(name, value[-1])}"
    if isinstance(value, bytes) or not isinstance(value, Iterable):
        raise wrong_type(name, "integers, such as range(100) or [7]", value)
    listed = list(zip(range(MAX_LISTED_SEEDS + 1), value, strict=False))
    if not 0 < len(listed) <= MAX_LISTED_SEEDS:
        raise ValueError(
            f"{name} must list from 1 to {MAX_LISTED_SEEDS} seeds; a range may have more"
        )
    # After a bare comma, three digits could be read as part of the number before them.
    return ", ".join(str(integer(name, seed)) for _, seed in listed)


CONVERTERS: dict[str, Callable[[str, object], object]] = {
    **dict.fromkeys(
        [
            "width",
            "height",
            "walls",
            "food",
            "limit",
            "level",
            "start_length",
            "hunger",
        ],
        span,
    ),
    **dict.fromkeys(
        ["games", "min_games", "threads", "time_limit", "start_time", "exit_time"],
        number,
    ),
    **dict.fromkeys(["rules", "tail", "score", "metric", "label"], text),
    **dict.fromkeys(["boards", "lab", "logs"], path),
    **dict.fromkeys(["no_refill", "reuse"], switch),
    "seeds": seeds,
    "margin": real,
}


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


def flags(given: Mapping[str, object], allowed: type, **named: object) -> list[str]:
    """The flags for keyword arguments, which must be keys of the `TypedDict` that is `allowed`."""
    known = [*allowed.__annotations__, *named]
    for name in given.keys() - known:
        near = difflib.get_close_matches(name, known, n=1)
        advice = (
            f"did you mean '{near[0]}'?" if near else f"choose from {', '.join(known)}"
        )
        raise TypeError(f"unexpected keyword argument '{name}'; {advice}")
    listed = []
    for name, value in {**given, **named}.items():
        converted = False if value is None else CONVERTERS[name](name, value)
        flag = "--" + name.replace("_", "-")
        if converted is not False:
            listed.append(flag if converted is True else f"{flag}={converted}")
    return listed
