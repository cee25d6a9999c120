"""Tunes `multi` or a bot with Optuna, and confirms the winner on seeds that it has not seen.

    pip install optuna
    python3 examples/tune.py --trials 100
    python3 examples/tune.py --bot './bot {depth} {room}' --range depth=1:5 \\
        --range room=0.5:3.0 --against yesterday/mine -- --reuse

Flags after `--` go to snakelab. Stop whenever you like: the same command goes on
where it was.
"""

import argparse
import json
import re
import subprocess
from typing import Any

import optuna
from optuna.trial import TrialState

STRATEGY = "multi"
RANGES = ["foods=1:16", "depth=1:5", "routes=1:6", "away=0:100"]
FIRST_TUNING_SEED = 1_000_000


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--bot", help="a command with {KEY} for each parameter")
    parser.add_argument(
        "--range",
        action="append",
        metavar="KEY=LOW:HIGH",
        help="a parameter; it is a whole number unless an end has a point",
    )
    parser.add_argument("--against", default=STRATEGY, help="the player to beat")
    parser.add_argument("--trials", type=int, default=100, help="trials in all")
    parser.add_argument("--games", type=int, default=300, help="games for each trial")
    parser.add_argument("--storage", default="sqlite:///tune.sqlite")
    parser.add_argument("flags", nargs="*", help="flags for snakelab, such as --reuse")
    options = parser.parse_args()
    if options.bot and not options.range:
        parser.error("--bot needs a --range for each of its parameters")
    options.range = options.range or RANGES
    for text in options.range:
        if not re.fullmatch(r"[\w-]+=-?[\d.]+:-?[\d.]+", text):
            parser.error(f"write a range as KEY=LOW:HIGH, not {text}")
    return options


def suggest(trial: optuna.Trial, text: str) -> None:
    key, low, high = re.split("[=:]", text)
    if "." in low + high:
        trial.suggest_float(key, float(low), float(high))
    else:
        trial.suggest_int(key, int(low), int(high))


def main() -> None:
    options = parse_options()
    # Every trial meets the same boards, so that their scores differ by skill.
    seeds = f"{FIRST_TUNING_SEED}-{FIRST_TUNING_SEED + options.games - 1}"

    def snakelab(*arguments: str) -> Any:
        flags = [*options.flags, "--metric", "share", "--format", "json", "--no-save"]
        return json.loads(subprocess.check_output(["snakelab", *arguments, *flags]))

    def player(parameters: dict[str, float]) -> list[str]:
        values = [f"{key}={value}" for key, value in parameters.items()]
        if options.bot:
            return [f"--bot=tuned={options.bot}", *(f"--param={it}" for it in values)]
        return ["-s", ":".join([STRATEGY, *values])]

    def score(trial: optuna.Trial) -> float:
        for text in options.range:
            suggest(trial, text)
        summary = snakelab("run", "--seeds", seeds, *player(trial.params))
        mean = float(summary["strategies"][0]["mean"])
        return mean if summary["better"] == "higher" else -mean

    study = optuna.create_study(
        study_name=" ".join([options.bot or STRATEGY, *options.flags, "on", seeds]),
        storage=options.storage,
        direction="maximize",
        load_if_exists=True,
    )
    done = len(study.get_trials(states=[TrialState.COMPLETE]))
    print(f"{done} trials are done")
    study.optimize(score, n_trials=max(0, options.trials - done))

    # The best of many trials owes part of its score to the tuning seeds.
    winner, unseen = player(study.best_params), f"0-{10 * options.games - 1}"
    pair = snakelab("compare", *winner, options.against, "--seeds", unseen)
    verdict = {"a": "better", "b": "worse"}.get(pair["verdict"], pair["verdict"])
    print(
        f"{pair['a']} against {pair['b']}, on {pair['games']} unseen seeds: {verdict}"
    )
    print(f"difference in share {pair['mean_diff']:+.4f}, 95 % interval {pair['ci95']}")


if __name__ == "__main__":
    main()
