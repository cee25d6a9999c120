"""The command `tune` as a function."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from numbers import Integral, Real
from typing import Any, Unpack

from _snakelab import native

from ._arguments import Options, known, text, wrong_type
from ._players import Bot, Function
from ._results import Comparison, Fields

Domain = tuple[float, float] | range | list[Any] | str
"""The two ends of a range, a list to choose from, or text as for `--param`, such as `"0.01..1:log"`."""


class Tuning(Comparison):
    """What a search has found. Its games are those of the confirmation, with the best as `a`."""

    def __init__(self, results: native.Results, choices: "_Choices") -> None:
        super().__init__(results)
        self.findings: Fields = json.loads(results.findings())
        """All of it, as `snakelab tune --format json` gives it."""
        self.best = choices.arguments(self.findings["best"])
        """The best setting, as keyword arguments."""

    @property
    def player(self) -> str | None:
        """The text that enters the best setting of a strategy or a bot in `run`."""
        entry: str | None = self.findings["player"]
        return entry

    @property
    def effects(self) -> Fields:
        """Each parameter's `importance` and `curve`."""
        return dict(self.findings["effects"])

    @property
    def is_better(self) -> bool:
        """Whether fresh seeds have shown the best setting to be better than the start."""
        return self.verdict == "a"

    def __getstate__(self) -> Fields:
        return {**super().__getstate__(), "findings": self.findings, "best": self.best}


def tune(
    player: str | Bot | Function | Callable[..., Any],
    params: Mapping[str, Domain] | None = None,
    *,
    start: Mapping[str, Any] | None = None,
    budget: int | None = None,
    confirm: int | None = None,
    resume: int | str | None = None,
    **options: Unpack[Options],
) -> Tuning:
    """Searches for the best parameters, and compares them with the start on fresh seeds.

    A function gets its parameters as keyword arguments after the position, and starts from
    their defaults. `resume` goes on with a saved search that had the same arguments.
    """
    params, start = _mapping("params", params), _mapping("start", start)
    given = {"save": True} | known(options, Options)
    if given.get("games") is not None:
        raise TypeError("games cannot be used with tune; give budget, or confirm")
    given |= {"budget": budget, "confirm": confirm, "resume": resume}
    domains = {key: _domain(key, it) for key, it in params.items()}
    choices = _Choices(params)

    function = player if isinstance(player, Function) else None
    if callable(player):
        function = Function(player)
    elif not isinstance(player, str | Bot | Function):
        raise wrong_type("player", "a strategy's name, a function or a Bot", player)
    if function:
        start = _defaults(function, params) | start
        choices.admit(start)

    def variant(values: str) -> Function:
        assert function, "only a function's games are played here"
        arguments = choices.arguments(json.loads(values))
        return Function(partial(function._start(), **arguments), function.name)

    starts = [(key, _label(it)) for key, it in start.items()]
    results = native.tune(
        function or player, variant, [*domains.items()], starts, given
    )
    return Tuning(results, choices)


class _Choices:
    """The objects in lists of values, which snakelab knows only by their labels."""

    def __init__(self, params: Mapping[str, Domain]) -> None:
        self.objects = {
            key: {_label(it): it for it in values}
            for key, values in params.items()
            if isinstance(values, list)
        }

    def admit(self, start: Fields) -> None:
        """A function's start need not be in its list."""
        for key in self.objects.keys() & start.keys():
            self.objects[key].setdefault(_label(start[key]), start[key])

    def arguments(self, values: Fields) -> Fields:
        return {
            key: self.objects.get(key, {}).get(str(value), value)
            for key, value in values.items()
        }


def _label(value: object) -> str:
    return str(getattr(value, "__name__", value))


def _mapping(name: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        raise wrong_type(name, "a dict", given)
    return {text(f"a key of {name}", key): it for key, it in (given or {}).items()}


def _domain(key: str, values: object) -> str | list[str]:
    match values:
        case str():
            return values
        case range(step=1) if values:
            return f"{values[0]}..{values[-1]}"
        case list() | range():
            return [_label(it) for it in values[:1000]]
        case (Real() as low, Real() as high) if bool not in map(type, (low, high)):
            return "..".join(_ends([low, high]))
    raise wrong_type(f"params[{key!r}]", "(low, high), a list or a string", values)


def _ends(ends: Iterable[Any]) -> Iterable[str]:
    """A float is written with a point even where it is whole and large."""
    return (str(it) if isinstance(it, Integral) else f"{it:.15e}" for it in ends)


def _defaults(function: Function, params: Mapping[str, Domain]) -> Fields:
    """The defaults of the parameters. It refuses keys that the function lacks."""
    signature = inspect.signature(function._start())
    try:
        signature.bind("position", **params)
    except TypeError as error:
        raise TypeError(f"params do not fit {function.name}: {error}") from None
    return {
        key: it.default
        for key, it in signature.parameters.items()
        if key in params
        and it.default is not it.empty
        and (it.default is not None or isinstance(params[key], list))
    }
