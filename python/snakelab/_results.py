"""What `run`, `compare` and `play` give back."""

import html
import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from _snakelab import native

from ._arguments import integer, text

if TYPE_CHECKING:
    import pandas

Fields = dict[str, Any]


class Replay:
    """One game, or two on the same board. A notebook shows them in the viewer."""

    def __init__(self, arena: object, records: list[Fields]) -> None:
        self._arena = arena
        self.records = records
        """The games, as `--format jsonl --replays` gives them."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the viewer as a page, or for a name that ends in `.gif` the first game."""
        file = Path(path)
        if file.suffix.lower() == ".gif":
            file.write_bytes(native.gif(self._arena, json.dumps(self.records)))
        elif file.suffix.lower() in ("", ".html", ".htm"):
            file.write_bytes(self._page().encode())
        else:
            raise ValueError(f"path must end in .html or .gif, not {file.suffix}")

    def _page(self) -> str:
        return native.page(self._arena, json.dumps(self.records))

    def __repr__(self) -> str:
        line = "{strategy} on seed {seed}: score {score}, {end} after {moves} moves"
        return "\n".join(line.format_map(record) for record in self.records)

    def _repr_html_(self) -> str:
        page = html.escape(self._page())
        style = "width: 100%; height: 760px; border: 0"
        return f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


class Figure:
    """One chart of a run. A notebook shows it."""

    def __init__(
        self, games: native.Results | tuple[Path, int], chart: str, keywords: Fields
    ) -> None:
        self._games, self._chart, self._keywords = games, chart, keywords
        self.svg = native.plot(games, chart, None, keywords).decode()
        """The picture."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as `.svg`, `.png` or `.pdf`, or its numbers as `.csv`."""
        native.plot(self._games, self._chart, Path(path), self._keywords)

    def __repr__(self) -> str:
        return f"<snakelab.Figure {self._chart}>"

    def _repr_svg_(self) -> str:
        return self.svg


class Result:
    """The games of a run and their statistics. A notebook shows tables and charts."""

    def __init__(self, results: native.Results) -> None:
        self._native = results
        self._arena, self._saved = results.arena(), results.saved

    def __getstate__(self) -> Fields:
        """The native results cannot be read back, so a copy holds all that is made from them."""
        names = ["_arena", "_saved", "records", "summary", "_text", "_html"]
        return {name: getattr(self, name) for name in names}

    @cached_property
    def records(self) -> list[Fields]:
        """Each game, as `--format jsonl` gives it."""
        return list(json.loads(self._native.records()))

    @cached_property
    def summary(self) -> Fields:
        """The statistics, as `snakelab run --format json` gives them."""
        return dict(json.loads(self._native.summary()))

    @property
    def run_id(self) -> int | None:
        """The number by which the command knows the run, if it was saved."""
        return self._saved[1] if self._saved else None

    def to_pandas(
        self, table: Literal["records", "strategies", "pairs"] = "records"
    ) -> "pandas.DataFrame":
        """The records, or the strategies or pairs of the summary, as a table."""
        import pandas

        if table not in ("records", "strategies", "pairs"):
            raise ValueError(
                f"table must be 'records', 'strategies' or 'pairs', not {table!r}"
            )
        return pandas.DataFrame(
            self.records if table == "records" else self.summary[table]
        )

    def game(self, seed: int, *players: str) -> Replay:
        """The games that one or two players, by default the best two, played on a seed."""
        if len(players) > 2:
            raise ValueError(f"players must be one or two, not {len(players)}")
        ranking = sorted(self.summary["strategies"], key=lambda it: it["rank"])
        names = players or [standing["name"] for standing in ranking[:2]]
        seed = integer("seed", seed)
        played = {it["strategy"]: it for it in self.records if it["seed"] == seed}
        if not played:
            raise ValueError(f"seed {seed} was not played")
        for name in names:
            if text("players", name) not in played:
                raise ValueError(f"players: {name!r} is none of {', '.join(played)}")
        return Replay(self._arena, [self._with_moves(played[name]) for name in names])

    def plot(
        self,
        chart: str = "ranking",
        output: str | os.PathLike[str] | None = None,
        *,
        title: str | None = None,
        subtitle: str | None = None,
        size: str | tuple[float, float] | None = None,
        dark: bool = False,
        names: Mapping[str, str] | None = None,
        pair: tuple[str, str] | None = None,
    ) -> Figure:
        """A chart of the report, as `snakelab plot` draws it. `output` is a file to save it in."""
        games = self._saved if self._in_lab(self.records[0]) else None
        if not games and not hasattr(self, "_native"):
            raise ValueError("a copy of a result can be plotted only from its lab")
        keywords = {
            "title": title,
            "subtitle": subtitle,
            "size": "x".join(map(str, size)) if isinstance(size, tuple) else size,
            "dark": dark,
            "names": [f"{old}={new}" for old, new in (names or {}).items()],
            "pair": pair,
        }
        figure = Figure(games or self._native, text("chart", chart), keywords)
        if output is not None:
            figure.save(output)
        return figure

    def _with_moves(self, record: Fields) -> Fields:
        whole = dict(record) if "path" in record else self._in_lab(record)
        if not whole:
            raise ValueError(
                "the moves were not kept; use snakelab.play, or run with save=True or replays=True"
            )
        return whole

    def _in_lab(self, record: Fields) -> Fields | None:
        """A record as the lab has it. A pickle can outlive its lab, whose number another run may then have."""
        saved = (
            native.saved_records(*self._saved, record["seed"]) if self._saved else "[]"
        )
        return next(
            (it for it in json.loads(saved) if record.items() <= it.items()), None
        )

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html

    @cached_property
    def _text(self) -> str:
        return self._native.text(isinstance(self, Comparison))

    @cached_property
    def _html(self) -> str:
        return self._native.html()


class Comparison(Result):
    """The games that a comparison needed, and its verdict."""

    @cached_property
    def outcome(self) -> Fields:
        """The difference and its test, as `snakelab compare --format json` gives them."""
        return dict(json.loads(self._native.outcome()))

    @property
    def verdict(self) -> str:
        """`"a"` or `"b"` for the better player, or else `"equivalent"` or `"undecided"`."""
        return str(self.outcome["verdict"])

    def __getstate__(self) -> Fields:
        return {**super().__getstate__(), "outcome": self.outcome}
