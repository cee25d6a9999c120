"""Drives snakelab from Optuna, for a search that `snakelab tune` cannot do.

This one has two aims: the score of `multi`, and its time for a move.

    pip install optuna ./python
    python3 examples/optuna_study.py
"""

import optuna
import snakelab

# Every trial meets the same boards, so that their scores differ by skill.
SEEDS = range(1_000_000, 1_000_100)


def objective(trial: optuna.Trial) -> tuple[float, float]:
    foods, depth = trial.suggest_int("foods", 1, 8), trial.suggest_int("depth", 1, 5)
    run = snakelab.run(f"multi:foods={foods}:depth={depth}", seeds=SEEDS, save=False)
    [standing] = run.summary["strategies"]
    return standing["mean"], standing["ns_per_move"]


study = optuna.create_study(directions=["maximize", "minimize"])
study.optimize(objective, n_trials=20)
for best in sorted(study.best_trials, key=lambda it: it.values):
    print(f"{best.params}: {best.values[0]:.1f} foods, {best.values[1]:.0f} ns a move")
