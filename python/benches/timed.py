"""The cases of `cargo xtask speed` that need Python. Each prints its seconds."""

import os
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import snakelab

SMALL = {"width": 12, "height": 12}
VECTORS: dict[str, dict[str, Any]] = {
    "classic": {"rules": "classic", **SMALL},
    "marathon": SMALL,
    "default": {},
    "kept": {"copy": False},
}
Work = Callable[[], object]


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def vector(kind: str, count: str) -> float:
    """A thousand steps of random actions in each game."""
    envs = gymnasium.make_vec("snakelab/Snake-v0", int(count), **VECTORS[kind])
    envs.reset(seed=0)
    steps = np.random.default_rng(0).integers(4, size=(1000, int(count)))
    return seconds(lambda: all(map(envs.step, steps)))


def single(count: str) -> float:
    env = gymnasium.make("snakelab/Snake-v0", **VECTORS["classic"])
    env.reset(seed=0)

    def play() -> None:
        for action in np.random.default_rng(0).integers(4, size=int(count)).tolist():
            if any(env.step(action)[2:4]):
                env.reset()

    return seconds(play)


def function(kind: str, games: str) -> float:
    """The games of a function that walks round in circles, with or without a search at each move."""

    def choose(position: snakelab.Position) -> str:
        if kind == "distances":
            position.distances()
        return (position.legal_moves or "r")[0]

    return seconds(lambda: snakelab.run([choose], games=int(games), save=False))


def view(path: str) -> float:
    """From the start of the server to the end of its answer."""
    command = [os.environ["SNAKELAB"], "view", "--no-open"]
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            urllib.request.urlopen(server.stdout.readline().strip() + path[1:]).read()
            return time.perf_counter() - start
        finally:
            server.kill()


def positions(count: str) -> float:
    """Writes a file of small boards, each with its food elsewhere."""
    rows = ["@" + "." * 11, *["." * 12] * 11]
    boards = []
    for number in range(int(count)):
        cells = list("".join(rows))
        cells[1 + number % 143] = "*"
        lines = ["".join(cells[start : start + 12]) for start in range(0, 144, 12)]
        boards.append("\n".join(lines))
    return seconds(lambda: Path("positions.txt").write_text("\n\n".join(boards) + "\n"))


def bot() -> float:
    """Builds the example bot."""
    source = Path(__file__).parents[2] / "examples/bots/bot.cpp"
    return seconds(lambda: subprocess.check_call(["c++", "-O2", source, "-o", "bot"]))


CASES: list[Callable[..., float]] = [vector, single, function, view, positions, bot]

if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    print(next(case for case in CASES if case.__name__ == name)(*arguments))
