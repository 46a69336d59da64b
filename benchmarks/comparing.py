"""Time `compare` beside its peers, and on a million rows.

    pip install -e ".[bench]"
    python benchmarks/comparing.py

The bootstrap is SciPy's quickest kind, percentiles of 999 resamples: first of scikit-learn's
metric, then of one written for arrays. No package has a formula for a paired difference of F1, so
its peer is two separate intervals, which is less than `compare` gives.
"""

import time
import tracemalloc
from functools import partial

import confidenceinterval
import numpy as np
import pandas as pd
from MLstatkit import Delong_test
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score

from coursekit import compare


def best_time(job, seconds=1.0):
    times, end = [], time.perf_counter() + seconds
    while not times or time.perf_counter() < end:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def predictions(rows, metric):
    rng = np.random.default_rng(rows)
    y = 1 * (rng.random(rows) < 0.3)
    old = 1.5 * y + rng.normal(size=rows)
    new = old + 0.2 * y + 0.3 * rng.normal(size=rows)
    return (y, old, new) if metric == "auc" else (y, 1 * (old > 0.7), 1 * (new > 0.8))


def auc_of_arrays(y, scores, axis):
    positives = y.sum(axis)
    wins = (stats.rankdata(scores, axis=axis) * y).sum(axis) - positives * (positives + 1) / 2
    return wins / (positives * (y.shape[axis] - positives))


def f1_of_arrays(y, predicted, axis):
    return 2 * (y * predicted).sum(axis) / (y + predicted).sum(axis)


def bootstrap(score, vectorized, *columns):
    def difference(y, old, new, **axis):
        return score(y, new, **axis) - score(y, old, **axis)

    options = {"n_resamples": 999, "method": "percentile", "paired": True, "vectorized": vectorized}
    return stats.bootstrap(columns, difference, **options).confidence_interval


def two_f1_intervals(y, *models):
    return [confidenceinterval.f1_score(y, predicted, average="binary") for predicted in models]


PEERS = {
    "auc": (roc_auc_score, auc_of_arrays, partial(Delong_test, return_ci=False)),
    "f1": (f1_score, f1_of_arrays, two_f1_intervals),
}


def against_the_peers():
    print("| Metric | Rows | `compare` | Bootstrap | Vectorised | Fastest package |")
    for metric, (plain, for_arrays, package) in PEERS.items():
        for rows in (300, 3_000, 30_000):
            columns = predictions(rows, metric)
            found, theirs = compare(*columns, metric=metric), bootstrap(for_arrays, True, *columns)
            assert np.allclose((found.low, found.high), theirs, atol=0.2 * np.ptp(theirs))
            ours = best_time(partial(compare, *columns, metric=metric))
            peers = partial(bootstrap, plain, False), partial(bootstrap, for_arrays, True), package
            ratios = [f"{best_time(partial(peer, *columns)) / ours:,.1f}×" for peer in peers]
            print(f"| {metric} | {rows:,} | {1000 * ours:.2f} ms | {' | '.join(ratios)} |")


def on_a_million_rows():
    numbers = pd.Series(np.random.default_rng(0).integers(200_000, size=10**6))
    for metric in PEERS:
        for kind, groups in {"numbers": numbers, "text": numbers.map("customer {}".format)}.items():
            job = partial(compare, *predictions(10**6, metric), metric=metric, groups=groups)
            seconds = best_time(job)
            tracemalloc.start()
            job()
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            print(f"{metric}, 200,000 groups as {kind}: {seconds:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    against_the_peers()
    on_a_million_rows()
