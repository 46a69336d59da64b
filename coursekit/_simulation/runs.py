"""The work of `simulate`: data sets in blocks if a shortcut applies, else one by one."""

from collections.abc import Generator
from contextlib import closing
from copy import deepcopy
from typing import Any

import numpy as np

from coursekit._engine.folds import Folds, k_folds, leave_one_out, require_few_fits
from coursekit._engine.inputs import Array, count, examples, fold_count, one_of
from coursekit._engine.parallel import run_all
from coursekit._engine.predictions import kind_of, predict
from coursekit._engine.refit import blank_copy, fitted, refit_folds, route_name
from coursekit._engine.shortcuts import single
from coursekit._simulation import batches
from coursekit.common.language import text
from coursekit.crossval import over_folds
from coursekit.losses import LOSSES, row_losses
from coursekit.problems import MOST_VALUES, Problem

QUANTITIES = ("empirical", "kfold", "loo", "risk")
MOST_EXAMPLES = 1_000_000
MOST_REPEATS = 10_000_000
MOST_DRAWS = 10_000_000_000
# How many numbers a block of data sets holds, so as to stay in the processor's cache.
BLOCK = 2**17

Found = tuple[dict[str, Array], set[str]]


def many_runs(
    problem: Any,
    estimator: Any,
    m: int,
    repeats: int,
    k: int,
    rng: np.random.Generator,
    only: set[str],
    n_jobs: int | None,
) -> tuple[dict[str, Array], str]:
    """An array for each name in `only`, and the route. "kfold" has a column for each fold."""
    for name in only or [()]:  # asking for nothing is refused too
        one_of("only", name, QUANTITIES)
    _require_match(problem, estimator)
    d = getattr(problem, "d", 1)
    m = count("m", m, most=min(MOST_EXAMPLES, MOST_VALUES // d))
    repeats = count("repeats", repeats, most=min(MOST_REPEATS, MOST_DRAWS // (m * (d + 1))))
    folds = {}
    if "kfold" in only:
        folds["kfold"] = k_folds(m, fold_count(k, m))
        count("repeats", repeats, most=MOST_VALUES // int(k))
    if "loo" in only:
        folds["loo"] = leave_one_out(m)

    fewest = min((cut.fewest for cut in folds.values()), default=m)
    if shortcut := batches.choose(problem, estimator, m, fewest):
        count("m", m, most=MOST_VALUES // shortcut.width)
        size = max(BLOCK // (m * shortcut.width), 1)
        shapes = [(min(size, repeats - done), m) for done in range(0, repeats, size)]
        blocks = (
            (shortcut, problem, estimator, *problem.draw(rng, s), folds, only) for s in shapes
        )
        return _gathered(run_all(_block, blocks, len(shapes), n_jobs), repeats, only)
    refitted = [len(f.sizes) for f in folds.values() if not single.covers(estimator, f)]
    require_few_fits(repeats * (1 + sum(refitted)))
    blanks = _seeded_copies(estimator, rng.spawn(1)[0])
    sets = ((problem, next(blanks), *problem.sample(m, rng), folds, only) for _ in range(repeats))
    return _gathered(run_all(_one_set, sets, repeats, n_jobs), repeats, only)


def _one_set(
    problem: Any, blank: Any, X: Any, y: Any, folds: dict[str, Folds], only: set[str]
) -> Found:
    """The definition: everything about one data set."""
    X, y = examples(X, y)
    found, routes = {}, set()
    if only & {"empirical", "risk"}:
        model = fitted(blank, X.copy(), y.copy())
        routes.add("refit")
        if "empirical" in only:
            found["empirical"] = row_losses(problem.loss, y, predict(model, X.copy())).mean()
        if "risk" in only:
            found["risk"] = problem.risk(model)
    for name in folds:
        result = over_folds(blank, X, y, folds[name], problem.loss, n_jobs=1)
        found[name] = result.fold_risks if name == "kfold" else result.risk
        routes.update(result.route.split("+"))
    return {name: np.array([value]) for name, value in found.items()}, routes


@np.errstate(all="ignore")
def _block(
    shortcut: batches.Batched,
    problem: Problem,
    estimator: Any,
    X: Array,
    y: Array,
    folds: dict[str, Folds],
    only: set[str],
) -> Found:
    """The same for a block of data sets, by a shortcut. What it is unsure of is refitted."""
    routes, loss = {shortcut.route}, LOSSES[problem.loss]
    whole = bool(only & {"empirical", "risk"})  # whether a fit on all the rows is needed
    found = shortcut.run(X, y, folds, whole)
    if whole:
        predicted = found["empirical"]
        found["empirical"] = loss(y, predicted).mean(axis=1)
        for i in np.flatnonzero(np.isnan(predicted.sum(axis=1) + found["risk"])):
            again, _ = _one_set(problem, blank_copy(estimator), X[i], y[i], {}, set(QUANTITIES))
            found["empirical"][i], found["risk"][i] = again["empirical"][0], again["risk"][0]
            routes.add("refit")
    for name, cut in folds.items():
        predicted = found[name]
        for i in np.flatnonzero(np.isnan(predicted.sum(axis=1))):
            todo = np.unique(cut.numbers[np.isnan(predicted[i])])
            predicted[i, np.isin(cut.numbers, todo)] = refit_folds(
                estimator, X[i], y[i], cut, todo, 1
            )
            routes.add("refit")
        losses = loss(y, predicted)
        found[name] = cut.means(losses) if name == "kfold" else losses.mean(axis=1)
    return found, routes


def _gathered(
    results: Generator[Found], repeats: int, only: set[str]
) -> tuple[dict[str, Array], str]:
    """The results of all the runs, joined into one array for each name, and their route."""
    arrays: dict[str, Array] = {}
    routes, done = set(), 0
    with closing(results):
        for found, used in results:
            routes |= used
            for name in only:
                if name not in arrays:
                    arrays[name] = np.empty((repeats, *found[name].shape[1:]))
                arrays[name][done : done + len(found[name])] = found[name]
            done += len(found[name])
    return arrays, route_name(routes)


def _seeded_copies(estimator: Any, rng: np.random.Generator) -> Generator[Any]:
    """Unfitted copies without end. A `random_state` left at None is drawn anew for each."""
    blank = blank_copy(estimator)
    params = blank.get_params() if hasattr(blank, "get_params") else {}
    unset = [name for name in params if name.endswith("random_state") and params[name] is None]
    while True:
        states = {name: int(rng.integers(2**32)) for name in unset}
        yield deepcopy(blank).set_params(**states) if unset else blank


def _require_match(problem: Any, estimator: Any) -> None:
    has_the_methods = all(hasattr(problem, name) for name in ("sample", "risk", "loss"))
    if isinstance(problem, type) or not has_the_methods:
        raise TypeError(text("errors.not_a_problem", value=problem))
    kind = kind_of(estimator)
    mismatches = [("zero_one", "regressor"), ("squared", "classifier")]
    if isinstance(problem, Problem) and (problem.loss, kind) in mismatches:
        names = {"problem": type(problem).__name__, "estimator": type(estimator).__name__}
        raise ValueError(text(f"errors.unwanted_{kind}", **names))
