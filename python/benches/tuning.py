"""Sets `snakelab.tune` beside Optuna's TPE sampler with its Wilcoxon pruner.

    pip install optuna scipy
    python python/benches/tuning.py [--tuner snakelab] [PROBLEM ...]

Each line has a tuner's result over ten repeats: for a synthetic bot the true mean of its
best setting less that of the top, and for a real player its gain over the start on seeds
that no search has played. The problem `idle` counts false claims.
"""

import argparse
import math
import random
import re
import statistics
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import optuna
import snakelab

REPEATS = 10
ROOT = Path(__file__).parents[2]
# Optuna plays this many games between two calls of its pruner.
CHUNK = 5
SIDE = 16

Setting = dict[str, Any]
Ranges = dict[str, Any]


@dataclass(eq=False)
class Synthetic:
    """A bot whose mean is 100 less a known loss. Boards scale that by 0.5 to 1.5."""

    ranges: Ranges
    loss: Callable[[Setting, Sequence[float]], float]
    """Its second argument places the top, which moves from one repeat to the next."""
    budget: int = 2000
    optuna_budget: int = 8000
    trial_sizes: Sequence[int] = (25, 100, 400)

    def mean(self, setting: Setting, repeat: int) -> float:
        place = random.Random(repeat)
        top = [place.uniform(0.15, 0.85) for _ in range(20)]
        return max(0.0, 100 - self.loss(setting, top))

    def score(self, setting: Setting, repeat: int, board: object) -> int:
        mean, size = self.mean(setting, repeat), random.Random(str(board)).random()
        noise = random.Random(f"{board}{setting}").gauss(0, 8) if mean else 0
        return max(0, round(mean * (0.5 + size) + noise))

    def scores(self, setting: Setting, repeat: int, seeds: list[int]) -> list[int]:
        return [self.score(setting, repeat, seed) for seed in seeds]

    def result(self, setting: Setting, repeat: int) -> float:
        return self.mean(setting, repeat) - 100

    def tune(self, repeat: int, **options: Any) -> snakelab.Tuning:
        """The bot goes round the board until it has eaten its score, and then crashes."""
        score = 0

        def bot(position: snakelab.Position, **setting: Any) -> str:
            nonlocal score
            if position.moves == 0:
                score = self.score(setting, repeat, position.food)
            if position.moves < score or len(position.body) <= score:
                return way_round(*position.head)
            # A snake that is too short to crash raises an exception here.
            return min(set("rdlu") - set(position.legal_moves))

        options |= {"width": SIDE, "height": SIDE, "walls": 0, "food": "80%"}
        return snakelab.tune(bot, self.ranges, **options)


def way_round(x: int, y: int) -> str:
    if x == 0:
        return "u" if y else "r"
    if y % 2 == 0:
        return "r" if x < SIDE - 1 else "d"
    return "l" if x > 1 or y == SIDE - 1 else "d"


@dataclass(eq=False)
class Real:
    """A player of snakelab, whose start is far from its best."""

    player: Callable[[Setting], str]
    ranges: Ranges
    start: Setting
    budget: int
    trial_sizes: Sequence[int]
    test_seeds: int
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def optuna_budget(self) -> int:
        return 2 * self.budget

    def scores(self, setting: Setting, repeat: int, seeds: list[int]) -> list[int]:
        run = snakelab.run(
            self.player(setting), seeds=seeds, save=False, **self.options
        )
        scores = {record["seed"]: record["score"] for record in run.records}
        return [scores[seed] for seed in seeds]

    def result(self, setting: Setting, repeat: int) -> float:
        seeds = list(range(repeat * self.test_seeds, (repeat + 1) * self.test_seeds))
        means = (
            statistics.mean(self.scores(it, repeat, seeds))
            for it in (setting, self.start)
        )
        return next(means) - next(means)

    def tune(self, repeat: int, **options: Any) -> snakelab.Tuning:
        player = self.player({key: f"{{{key}}}" for key in self.ranges})
        player = player if "/" in player else self.player({})
        return snakelab.tune(
            player, self.ranges, start=self.start, **self.options, **options
        )


def hill(setting: Setting, top: Sequence[float]) -> float:
    a, b, c, d, e = (float(setting[key]) - at for key, at in zip("abcde", top))
    return 60 * a * a + 30 * (a + b) ** 2 + 40 * c * c + 15 * (c - d) ** 2 + 8 * e * e


def cliffs(setting: Setting, top: Sequence[float]) -> float:
    """The mean rises with `a` up to an edge, and the bot fails beyond that or where `e` is small."""
    a, b, c, d, e = (float(setting[key]) - at for key, at in zip("abcde", top))
    if a > 0 or e < -0.1:
        return 100
    return -10 * a + 40 * b * b + 20 * (b + c) ** 2 + (6 if d < 0 else 0)


def mixed(setting: Setting, top: Sequence[float]) -> float:
    """The best `room` depends on the `style`, one style fails, and `unused` does nothing."""
    styles = ["safe", "greedy", "wild", "broken"]
    style = (styles.index(setting["style"]) + int(top[0] * 100)) % len(styles)
    room = float(setting["room"]) - top[1] - 0.15 * style
    depth = int(setting["depth"]) - round(1 + 7 * top[2])
    rate = math.log10(setting["rate"]) + 4 * top[3]
    return (
        [0, 1.5, 4, 100][style] + 40 * room**2 + abs(depth) + 6 * math.tanh(rate**2 / 3)
    )


def many(setting: Setting, top: Sequence[float]) -> float:
    """Each of 15 parameters matters less than the one before."""
    return sum(50 * 0.7**n * (setting[f"p{n}"] - top[n]) ** 2 for n in range(15))


def strategy(name: str) -> Callable[[Setting], str]:
    return lambda setting: name + "".join(f":{key}={it}" for key, it in setting.items())


@cache
def guide_bot() -> Path:
    """The example bot with the edits of its guide."""
    edits = re.findall(
        "```python mine.py choose\n(.*?)```",
        (ROOT / "docs/guides/contest-bot.md").read_text(),
        re.DOTALL,
    )
    source = (ROOT / "examples/bots/bot.py").read_text()
    file = Path(tempfile.mkdtemp()) / "mine.py"
    file.write_text(source.replace("if __name__", "\n".join([*edits, "if __name__"])))
    return file


UNIT = (0.0, 1.0)
SWITCH = ["on", "off"]
PROBLEMS: dict[str, Synthetic | Real] = {
    "hill": Synthetic(dict.fromkeys("abcde", UNIT), hill),
    "cliffs": Synthetic(dict.fromkeys("abcde", UNIT), cliffs),
    "mixed": Synthetic(
        {
            "style": ["safe", "greedy", "wild", "broken"],
            "room": UNIT,
            "depth": (1, 8),
            "rate": "0.0001..1.0:log",
            "unused": (0, 100),
        },
        mixed,
    ),
    "many": Synthetic({f"p{n}": UNIT for n in range(15)}, many),
    "prison": Real(
        strategy("prison"),
        {
            "foods": (1, 16),
            "detours": SWITCH,
            "doors": SWITCH,
            "finale": (0, 255),
            "away": (0, 1000),
        },
        {"foods": 1, "detours": "off", "doors": "off", "finale": 0, "away": 400},
        budget=2000,
        trial_sizes=(25, 100, 400),
        test_seeds=4000,
        options={"width": 16, "height": 16},
    ),
    "beam": Real(
        strategy("beam"),
        dict.fromkeys(["route", "access", "gap", "shape", "finale"], (0, 500)),
        {"route": 400, "access": 400, "gap": 0, "shape": 400, "finale": 200},
        budget=1000,
        trial_sizes=(10, 40, 160),
        test_seeds=800,
        options={"width": 16, "height": 16},
    ),
    "guide": Real(
        lambda setting: f"mine=python3 {guide_bot()} {setting['room']}",
        {"room": (0.0, 1.5)},
        {"room": 0.2},
        budget=60,
        trial_sizes=(5, 15),
        test_seeds=40,
        options={"width": 12, "height": 12, "reuse": True},
    ),
}


def suggest(trial: optuna.Trial, key: str, values: Any) -> Any:
    match values:
        case list():
            return trial.suggest_categorical(key, values)
        case (int(low), int(high)):
            return trial.suggest_int(key, low, high)
        case (low, high):
            return trial.suggest_float(key, low, high)
    low, high = map(float, values.removesuffix(":log").split(".."))
    return trial.suggest_float(key, low, high, log=True)


def by_optuna(problem: Synthetic | Real, repeat: int, trial_size: int) -> Setting:
    """All trials share their seeds, as the pruner's manual advises."""
    order, games = random.Random(repeat), 0
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=repeat),
        pruner=optuna.pruners.WilcoxonPruner(p_threshold=0.1),
    )
    if isinstance(problem, Real):
        study.enqueue_trial(problem.start)

    def objective(trial: optuna.Trial) -> float:
        nonlocal games
        setting = {key: suggest(trial, key, it) for key, it in problem.ranges.items()}
        seeds = order.sample(first_seeds(repeat)[:trial_size], trial_size)
        scores: dict[int, float] = {}
        for chunk in (seeds[at : at + CHUNK] for at in range(0, trial_size, CHUNK)):
            games += len(chunk)
            for seed, score in zip(chunk, problem.scores(setting, repeat, chunk)):
                # SciPy takes far longer over a test with ties than the games take.
                scores[seed] = score + 1e-6 * order.random()
                trial.report(scores[seed], seed)
            if len(scores) < trial_size and trial.should_prune():
                # The mean of a few boards would mislead the sampler, so it gets the paired one.
                best = study.best_trial.intermediate_values
                leads = (it - best[seed] for seed, it in scores.items())
                return study.best_value + min(statistics.mean(leads), -1e-9)
        return statistics.mean(scores.values())

    while games < problem.optuna_budget:
        study.optimize(objective, n_trials=1)
    return study.best_params


def first_seeds(repeat: int) -> range:
    return range(10**6 * (repeat + 1), 10**6 * (repeat + 2))


@cache
def search(problem: Synthetic | Real, repeat: int) -> snakelab.Tuning:
    return problem.tune(
        repeat, budget=problem.budget, seeds=first_seeds(repeat), confirm=2, save=False
    )


def coverage(problem: Synthetic) -> str:
    """How often the intervals of the effects hold the true gain."""
    held = []
    for repeat in range(REPEATS):
        found = search(problem, repeat)
        for key, effect in found.effects.items():
            start = problem.mean(
                found.best | {key: found.findings["start"][key]}, repeat
            )
            for point in effect["curve"]:
                gain = problem.mean(found.best | {key: point["value"]}, repeat) - start
                low, high = point["ci95"]
                held += [low <= gain <= high] if low < high else []
    return f"{statistics.mean(held):.0%} of {len(held)} intervals hold the true gain"


def false_claims(searches: int = 200) -> str:
    """The bot's parameters change its luck, and not its mean."""
    idle = Synthetic(dict.fromkeys("abc", UNIT), lambda setting, top: 0)
    results = (
        idle.tune(it, budget=400, seeds=first_seeds(it), save=False)
        for it in range(searches)
    )
    claims = [
        (it.is_better, any(effect["importance"] for effect in it.effects.values()))
        for it in results
    ]
    gains, effects = map(sum, zip(*claims))
    return f"idle: of {searches} searches {gains} claim a gain, and {effects} show an effect"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", default=[*PROBLEMS, "idle"])
    parser.add_argument("--tuner", choices=["snakelab", "optuna"])
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    for name in options.problems:
        if name == "idle":
            print(false_claims())
            continue
        problem, repeats = PROBLEMS[name], range(REPEATS)
        # Size 0 stands for snakelab, which has no trials.
        sizes = {"snakelab": [0], "optuna": problem.trial_sizes}
        for size in sizes.get(options.tuner, [0, *problem.trial_sizes]):
            found = (
                by_optuna(problem, it, size) if size else search(problem, it).best
                for it in repeats
            )
            results = list(map(problem.result, found, repeats))
            tuner = f"Optuna, trials of {size}" if size else "snakelab"
            games = problem.optuna_budget if size else problem.budget
            error = statistics.stdev(results) / math.sqrt(REPEATS)
            each = " ".join(f"{it:.2f}" for it in results)
            print(
                f"{name}: {tuner}, {games} games: {statistics.mean(results):+.2f} ± {error:.2f} ({each})",
                flush=True,
            )
            if not size and isinstance(problem, Synthetic):
                print(f"{name}: {coverage(problem)}")


if __name__ == "__main__":
    main()
