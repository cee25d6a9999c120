"""What `run`, `compare` and `play` give back."""

import html
import json
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from _snakelab import native

from . import _arguments

if TYPE_CHECKING:
    import pandas

Fields = dict[str, Any]


class Replay:
    """One game, or two on the same board. A notebook shows them in the viewer."""

    def __init__(self, games: native.Games) -> None:
        self._games = games

    @cached_property
    def records(self) -> list[Fields]:
        """The games, as `--format jsonl --replays` gives them."""
        return _parse_lines(self._games.records())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the viewer as a page, or for a name that ends in `.gif` the first game."""
        file = Path(_arguments.path("path", path))
        if file.suffix.lower() not in ("", ".html", ".htm", ".gif"):
            raise ValueError(f"path must end in .html or .gif, not {file.suffix}")
        is_gif = file.suffix.lower() == ".gif"
        file.write_bytes(self._games.gif() if is_gif else self._games.page().encode())

    def __repr__(self) -> str:
        line = "{strategy} on seed {seed}: score {score}, {end} after {moves} moves"
        return "\n".join(line.format_map(record) for record in self.records)

    def _repr_html_(self) -> str:
        page = html.escape(self._games.page())
        style = "width: 100%; height: 760px; border: 0"
        return f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


class Result:
    """The games of a run and their statistics. A notebook shows tables and charts."""

    def __init__(self, games: native.Games, statistics: native.Statistics) -> None:
        self._games = games
        self._statistics = statistics

    def __getstate__(self) -> Fields:
        """The statistics cannot be read back, so a copy holds all that is made from them."""
        made = {"summary": self.summary, "_text": self._text, "_html": self._html}
        return {"_games": self._games, **made}

    @cached_property
    def records(self) -> list[Fields]:
        """Each game, as `--format jsonl` gives it."""
        return _parse_lines(self._games.records())

    @cached_property
    def summary(self) -> Fields:
        """The statistics, as `snakelab run --format json` gives them."""
        return dict(json.loads(self._statistics.summary()))

    @property
    def run_id(self) -> int | None:
        """The number by which the command knows the run, if it was saved."""
        saved = self._games.saved
        return saved[1] if saved else None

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
        ranking = sorted(
            self.summary["strategies"], key=lambda standing: standing["rank"]
        )
        names = [_arguments.text("players", name) for name in players]
        if len(names) > 2:
            raise ValueError(f"players must be one or two, not {len(names)}")
        names = names or [standing["name"] for standing in ranking[:2]]
        return Replay(self._games.replays(_arguments.integer("seed", seed), names))

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html

    @cached_property
    def _text(self) -> str:
        return self._statistics.ranking_text()

    @cached_property
    def _html(self) -> str:
        return self._statistics.html()


class Comparison(Result):
    """The games that a comparison needed, and its verdict."""

    @cached_property
    def outcome(self) -> Fields:
        """The difference and its test, as `snakelab compare --format json` gives them."""
        return dict(json.loads(self._statistics.outcome()))

    @property
    def verdict(self) -> str:
        """`"a"` or `"b"` for the better player, or else `"equivalent"` or `"undecided"`."""
        return str(self.outcome["verdict"])

    def __getstate__(self) -> Fields:
        return {**super().__getstate__(), "outcome": self.outcome}

    @cached_property
    def _text(self) -> str:
        return self._statistics.comparison_text()


def _parse_lines(lines: str) -> list[Fields]:
    # A name may hold characters at which `splitlines` would also split.
    return [json.loads(line) for line in lines.split("\n") if line]
