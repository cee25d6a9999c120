"""Recomputes a summary from its records with SciPy, and fails if a figure differs.

Reads a JSON object with `summary` and `records` from standard input.
"""

import itertools
import json
import sys
import warnings
from typing import Any

import numpy as np
from scipy import optimize, special, stats


def check(what: str, ours: Any, theirs: Any) -> None:
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-12, err_msg=what)


def holm(p_values: list[float]) -> Any:
    order = np.argsort(p_values)
    scaled = np.array(p_values)[order] * np.arange(len(p_values), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)]


def capped(leads: Any) -> Any:
    """The leads, whose mean is positive, with the cap that makes t greatest."""
    if leads.sum() ** 2 > 48 * np.square(leads).sum():
        return leads

    def weakness(cap: float) -> Any:
        values = np.minimum(leads, cap)
        return -values.sum() / np.linalg.norm(values)

    wins = np.unique(leads[leads > 0])
    between = (
        optimize.minimize_scalar(weakness, bounds=ends, options={"xatol": 1e-12}).x
        for ends in itertools.pairwise(wins)
    )
    return np.minimum(leads, min([*wins, *between], key=weakness))


def paired_test(differences: Any) -> tuple[Any, Any]:
    """The p-value and the interval of docs/reference/statistics.md."""
    sign = 1 if differences.mean() >= 0 else -1
    leads = sign * differences
    test = stats.ttest_1samp(capped(leads), 0)
    p = min(max(test.pvalue, 0.5 ** (sum(leads > 0) - 1.0)), 1)
    if len(leads) <= 12:
        flips = stats.permutation_test(
            (leads,), np.mean, permutation_type="samples", n_resamples=2**12
        )
        p = max(p, flips.pvalue)
    low, high = stats.ttest_1samp(leads, 0).confidence_interval()
    if p >= 0.05:
        low = min(low, 0)
    elif low <= 0:
        low = test.confidence_interval().low
    return p, np.sort([sign * low, sign * high])


def points_by_seed(names: list[str], records: list[Any]) -> Any:
    """The points that each snake took from each other one, on each seed from 0."""
    points = np.zeros((records[-1]["seed"] + 1, len(names), len(names)))
    for record in records:
        for seats in itertools.permutations(record["seats"], 2):
            one, other = (names.index(seat["name"]) for seat in seats)
            ours, theirs = ((seat["turns"], not seat["cause"]) for seat in seats)
            if one != other:
                lead = (ours > theirs) - (ours < theirs)
                points[record["seed"], one, other] += (lead + 1) / 2
    return points


def check_elo(summary: Any, points: Any) -> None:
    """Fits by root finding. The errors are the infinitesimal jackknife's, over seeds."""
    players, seeds = summary["players"], len(points)

    def fit(weights: Any) -> Any:
        total = np.tensordot(weights, points, 1)

        def gradient(free: Any) -> Any:
            strengths = np.append(0, free)
            chances = special.expit(strengths[:, None] - strengths)
            return (total - (total + total.T) * chances).sum(1)[1:]

        start = np.zeros(len(players) - 1)
        return optimize.root(gradient, start, tol=1e-13).x * 400 / np.log(10)

    elo, step = fit(np.ones(seeds)), 1e-3
    slopes = [(fit(1 + it) - fit(1 - it)) / (2 * step) for it in step * np.eye(seeds)]
    error = np.sqrt(np.square(slopes).sum(0) * seeds / (seeds - 1))
    margin = stats.t.ppf(0.975, seeds - 1) * error
    ours = [[player["elo"], *player["elo_ci95"]] for player in players[1:]]
    pairs_of_best = summary["pairs"][: len(players) - 1]
    is_undecided = [pair["verdict"] == "undecided" for pair in pairs_of_best]
    high = np.where(is_undecided, np.maximum(elo + margin, 0), elo + margin)
    theirs = np.transpose([elo, elo - margin, high])
    np.testing.assert_allclose(ours, theirs, atol=0.01)


def check_tournament(summary: Any, records: list[Any]) -> None:
    names = [player["name"] for player in summary["players"]]
    points = points_by_seed(names, records)

    def check_score(ours: Any, taken: Any, conceded: Any) -> Any:
        scores = taken / (taken + conceded)
        score, seeds = scores.mean(), len(scores)
        p, (low, high) = paired_test(scores - 0.5)
        seen = stats.binomtest(seeds, seeds).proportion_ci().low
        low = np.clip(low + 0.5, 0, seen * score)
        high = np.clip(high + 0.5, 1 - seen * (1 - score), 1)
        check(str(ours), [ours["score"], *ours["ci95"]], [score, low, high])
        return min(max(p, 2 * (2 * max(score, 1 - score)) ** -seeds), 1)

    for index, player in enumerate(summary["players"]):
        check_score(player, points[:, index].sum(1), points[:, :, index].sum(1))
    p_values = []
    for pair in summary["pairs"]:
        a, b = names.index(pair["a"]), names.index(pair["b"])
        p_values.append(check_score(pair, points[:, a, b], points[:, b, a]))
    check("Holm", [pair["p_adjusted"] for pair in summary["pairs"]], holm(p_values))
    check_elo(summary, points)
    print(f"{len(names)} ratings over {len(records)} games agree with SciPy")


def check_run(summary: Any, records: list[Any]) -> None:
    sign = 1 if summary["better"] == "higher" else -1

    def values(name: str) -> Any:
        own = [record for record in records if record["strategy"] == name]
        scores = np.array([record["score"] for record in own])
        cells = np.array([record["open"] for record in own])
        return scores / cells if summary["metric"] == "share" else scores

    for standing in summary["strategies"]:
        name, own = standing["name"], values(standing["name"])
        interval = stats.ttest_1samp(own, 0).confidence_interval()
        check(name, [standing["mean"], *standing["ci95"]], [own.mean(), *interval])
        quantiles = [standing["median"], *standing["quantiles"].values()]
        check(name, quantiles, np.percentile(own, [50, 0, 5, 25, 75, 95, 100]))

    p_values = []
    for pair in summary["pairs"]:
        what, a, b = f"{pair['a']} - {pair['b']}", values(pair["a"]), values(pair["b"])
        (p, interval), lead = paired_test(a - b), sign * (a - b)
        check(what, pair["ci95"], interval)
        np.testing.assert_allclose(pair["p"], p, rtol=1e-8, atol=1e-300)
        counts = [sum(lead > 0), sum(lead == 0), sum(lead < 0)]
        check(what, [pair["wins"], pair["ties"], pair["losses"]], counts)
        p_values.append(p)
    check("Holm", [pair["p_adjusted"] for pair in summary["pairs"]], holm(p_values))
    print(f"{len(p_values)} pairs over {len(records)} games agree with SciPy")


def main() -> None:
    # Capping can make all leads alike. SciPy then warns, and the sign test gives p.
    warnings.filterwarnings("ignore", "Precision loss")
    given = json.load(sys.stdin)
    checker = check_tournament if "game" in given["summary"] else check_run
    checker(given["summary"], given["records"])


if __name__ == "__main__":
    main()
