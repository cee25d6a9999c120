"""The commands `run`, `compare` and `play` as functions."""

from collections.abc import Iterable
from typing import Unpack

from _snakelab import native

from . import _arguments
from ._arguments import Options, PlayOptions
from ._players import Player, all_entered, entered
from ._results import Comparison, Replay, Result


def run(
    players: Iterable[Player] | Player = (),
    *,
    save: bool = True,
    label: str | None = None,
    replays: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Plays every player on every seed, by default 0 to 999, and saves the run in the lab.

    With no players, the command's default strategies play. The other arguments are its flags.
    """
    flags = _arguments.flags(options, Options, label=label)
    if not _arguments.switch("save", save):
        flags.append("--no-save")
    replays = _arguments.switch("replays", replays)
    return Result(*native.run(all_entered(players), flags, replays))


def compare(
    a: Player,
    b: Player,
    *,
    min_games: int | None = None,
    margin: float | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Plays pairs of games until it is clear which player is better, by default 10,000 at most."""
    flags = _arguments.flags(options, Options, min_games=min_games, margin=margin)
    return Comparison(*native.compare([entered(a, "a"), entered(b, "b")], flags))


def play(
    player: Player = "multi",
    rival: Player | None = None,
    *,
    seed: int = 0,
    **options: Unpack[PlayOptions],
) -> Replay:
    """Plays the game of one seed, with a rival's beside it if there is one. Nothing is saved."""
    seed = _arguments.integer("seed", seed)
    flags = [*_arguments.flags(options, PlayOptions), f"--seeds={seed}", "--no-save"]
    players = [
        entered(player, "player"),
        *([] if rival is None else [entered(rival, "rival")]),
    ]
    result = Result(*native.run(players, flags, replays=True))
    return result.game(seed, *(record["strategy"] for record in result.records))
