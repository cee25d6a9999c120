"""The commands `run`, `compare`, `play` and `remove` as functions."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from _snakelab import native

from ._arguments import Options, PlayOptions, integer, known
from ._players import Player, all_entered, entered
from ._results import Comparison, Replay, Result


def run(
    players: Iterable[Player] | Player = (),
    *,
    replays: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Plays every player on every seed, by default 0 to 999, and saves the run in the lab.

    With no players, the command's default strategies play. The other arguments are its flags.
    """
    given = _saving(options) | {"replays": replays}
    return Result(native.run(all_entered(players), given, is_comparison=False))


def compare(
    a: Player,
    b: Player,
    *,
    min_games: int | None = None,
    margin: float | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Plays pairs of games until it is clear which player is better, and saves them.

    By default it plays 10,000 at most.
    """
    given = _saving(options) | {"min_games": min_games, "margin": margin}
    players = [entered(a, "a"), entered(b, "b")]
    return Comparison(native.run(players, given, is_comparison=True))


def play(
    player: Player = "multi",
    rival: Player | None = None,
    *,
    seed: int = 0,
    **options: Unpack[PlayOptions],
) -> Replay:
    """Plays the game of one seed, with a rival's beside it if there is one. Nothing is saved."""
    given = known(options, PlayOptions) | {
        "seeds": [integer("seed", seed)],
        "replays": True,
    }
    rivals = [] if rival is None else [entered(rival, "rival")]
    players = [entered(player, "player"), *rivals]
    result = Result(native.run(players, given, is_comparison=False))
    return result.game(seed, *(record["strategy"] for record in result.records))


def remove(*runs: int | str, lab: str | os.PathLike[str] = "snakelab-results") -> None:
    """Deletes saved runs with their reports, and the versions of bots that no other run needs."""
    names = [it if isinstance(it, str) else str(integer("runs", it)) for it in runs]
    native.remove(Path(lab), names)


def _saving(options: Options) -> dict[str, object]:
    return {"save": True} | known(options, Options)
