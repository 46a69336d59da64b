"""Kinds of table for benchmarks/guarantees.py, under column names that mean nothing.

A kind takes a random generator, and returns a table, the target's name, and what shows the
dependence: a column, a level of the index, a pair of them, "order", "copies", or None. It may
add options for `prepare`. Sizes, widths and tasks are drawn anew for each table.
"""

from functools import partial

import numpy as np
import pandas as pd


def size(rng, least=90, most=3000):
    return int(np.exp(rng.uniform(np.log(least), np.log(most))))


def normal(rng, rows):
    return rng.normal(size=(rows, rng.integers(3, 9)))


def frame(rng, X, extra=0.0, noise=0.7, task=None, **columns):
    """A table whose target is a class or a number: a rule on X, plus `extra`, plus noise."""
    score = X[:, 0] + X[:, 1] / 2 + extra + noise * rng.normal(size=len(X))
    task = task or rng.choice(
        ["two classes", "three classes", "number", "price"], p=[0.5, 0.1, 0.3, 0.1]
    )
    y = {
        "two classes": np.where(score > np.median(score), "a", "b"),
        "three classes": np.digitize(score, np.quantile(score, [0.3, 0.7])),
        "rare class": (score > np.quantile(score, 0.93)).astype(int),
        "number": score.round(3),
        "price": np.exp(score / 2).round(3),
    }[task]
    measured = {f"c{j}": column.round(3) for j, column in enumerate(X.T)}
    return pd.DataFrame({**columns, **measured, "y": y})


def shuffled(rng, table):
    return table.iloc[rng.permutation(len(table))].reset_index(drop=True)


def dates(rng, rows):
    return pd.Timestamp("2021") + pd.to_timedelta(rng.integers(1000, size=rows), unit="D")


def wandering(rng, rows, memory):
    """A series of variance 1 in which each value keeps this share of the one before."""
    values = rng.normal(size=rows)
    for i in range(1, rows):
        values[i] = memory * values[i - 1] + np.sqrt(1 - memory**2) * values[i]
    return values


def members(rng, who, alike=None, task=None):
    """Rows of these groups. Each group shifts the target, and half the time the features too."""
    groups, X = who.max() + 1, normal(rng, len(who))
    if rng.random() < 0.5 if alike is None else alike:
        X = 0.9 * rng.normal(size=(groups, X.shape[1]))[who] + 0.4 * X
    return frame(rng, X, 1.3 * rng.normal(size=groups)[who], task=task)


def groups(rng, count=None, each=None, code="p{}".format, place="column", task=None):
    each = each or size(rng, 2, 100)
    count = count or max(size(rng, 200) // each, 10)
    who = (
        np.repeat(np.arange(count), each)
        if rng.random() < 0.5
        else rng.integers(count, size=count * each)
    )
    table = members(rng, who, task=task).assign(k=[code(one) for one in who])
    if rng.random() < 0.7:
        table = shuffled(rng, table)
    if place == "index":
        return table.set_index("k"), "y", "k"
    return table, "y", "k", {"ignore": "k"} if place == "ignored" else {}


def hospitals(rng, code="h{}".format, name="k", alike=True):
    who = rng.choice(6, size(rng, 300), p=rng.dirichlet(np.full(6, 5)))
    return members(rng, who, alike).assign(**{name: [code(one) for one in who]}), "y", name


def two_columns(rng):
    who = np.repeat(np.arange(size(rng, 60, 400)), rng.integers(3, 8))
    table = members(rng, who).assign(k=[f"s{one % 5}" for one in who], l=who // 5)
    return shuffled(rng, table), "y", ("k", "l")


def groups_with_own_rules(rng):
    who = rng.integers(12, size=size(rng, 300))
    X = normal(rng, len(who))
    extra = (rng.normal(size=(12, 2))[who] * X[:, 1:3]).sum(axis=1)
    return frame(rng, X, extra, k=[f"m{one}" for one in who]), "y", "k"


def blocks(rng):
    return members(rng, np.arange(size(rng, 200)) // size(rng, 4, 30)), "y", "order"


def drift(rng, how, clock=None):
    rows = size(rng, 200)
    X, time = normal(rng, rows), np.linspace(0, 1, rows)
    if how == "sensors":
        X = np.column_stack([wandering(rng, rows, 0.95) for _ in X.T])
    extra = {
        "level": 3 * time,
        "step": 1.5 * (time > 0.6),
        "rule": 2 * time * (X[:, 2] - X[:, 0]),
        "neighbours": 1.2 * wandering(rng, rows, 0.8),
        "sensors": wandering(rng, rows, 0.95),
    }[how]
    table = frame(rng, X, extra)
    if clock is None:
        return table.assign(n=np.arange(rows)) if rng.random() < 0.5 else table, "y", "order"
    when = dates(rng, rows).sort_values()
    table["k"] = {"text": when.strftime("%Y-%m-%d"), "counter": np.arange(rows)}.get(clock, when)
    if clock == "counter" or rng.random() < 0.5:
        table = shuffled(rng, table)
    return table.set_index("k") if clock == "index" else table, "y", "k"


def copies(rng, how):
    rows = size(rng)
    table = frame(rng, normal(rng, rows), task="rare class" if how == "oversampled" else None)
    table.insert(0, "k", rng.integers(18, 80, rows))
    pool = table[table["y"] == 1] if how == "oversampled" else table
    again = pool.sample(int(rows * rng.uniform(0.3, 1)), replace=True, random_state=rng)
    measured = [name for name in table if name.startswith("c")]
    if how == "jittered":
        again[measured] += rng.uniform(0.01, 0.08) * rng.normal(size=again[measured].shape)
    if how == "one cell":
        again["c2"] = rng.normal(size=len(again)).round(3)
    return shuffled(rng, pd.concat([table, again])), "y", "copies"


def plain(rng, by=None, task=None):
    table = frame(rng, normal(rng, size(rng)), noise=rng.choice([0.1, 0.5, 1.5]), task=task)
    return table.sort_values(by).assign(n=np.arange(len(table))) if by else table, "y", None


def categories(rng, by=None, most=5):
    rows = size(rng)
    X, extra, columns = normal(rng, rows), 0, {}
    for name in "klm":
        kind = rng.integers(rng.integers(2, most + 1), size=rows)
        extra += rng.normal(size=most)[kind]
        X[:, 2] += rng.normal(size=most)[kind]
        columns[name] = [f"{name}{one}" for one in kind]
    table = frame(rng, X, extra, **columns)
    return table.sort_values(by) if by else table, "y", None


def whole_numbers(rng, by=None):
    rows = size(rng)
    age, visits = rng.integers(18, 80, rows), rng.poisson(2.5, rows)
    rating, income = rng.integers(1, 8, rows), rng.lognormal(8, 0.5, rows).round(-2)
    extra = ((age - 45) / 20) ** 2 + visits / 2 + rating / 3 + np.log(income + 1)
    columns = {"k": age, "l": visits, "m": rating, "n": income}
    table = frame(rng, normal(rng, rows).round(1), extra, rng.choice([0.2, 1]), **columns)
    return table.sort_values(by) if by else table, "y", None


def mostly_zeros(rng):
    rows = size(rng)
    spent = np.where(rng.random(rows) < rng.uniform(0.3, 0.8), 0, rng.exponential(30, rows).round())
    unrelated = np.where(rng.random(rows) < 0.75, 0, rng.exponential(size=rows).round(2))
    gaps = np.where(rng.random(rows) < 0.3, np.nan, rng.integers(10, size=rows))
    extra = np.log1p(spent) / 2 + np.isnan(gaps)
    return frame(rng, normal(rng, rows), extra, k=spent, l=unrelated, m=gaps), "y", None


def unrelated_labels(rng):
    rows = size(rng)
    columns = {
        "k": dates(rng, rows),
        "l": dates(rng, rows).sort_values(),
        "m": rng.permutation(rows),
        "n": [f"t{one}" for one in rng.integers(40, size=rows)],
        "o": [f"r{one}" for one in range(rows)],
    }
    return frame(rng, normal(rng, rows), **columns), "y", None


def coarse(rng):
    X = normal(rng, size(rng))
    X = np.digitize(X + rng.normal(size=(len(X), 1)), np.linspace(-1, 1, rng.integers(1, 6)))
    return frame(rng, X.astype(float), X[:, 2], noise=rng.choice([0.3, 1])), "y", None


def clumps(rng):
    rows = size(rng)
    centres = 3 * rng.normal(size=(4, 3))
    hidden = centres[rng.integers(4, size=rows)] + rng.normal(size=(rows, 3))
    X = np.column_stack(
        [hidden, hidden @ rng.normal(size=(3, 4)) + 0.1 * rng.normal(size=(rows, 4))]
    )
    return frame(rng, X, 3 * np.sin(X[:, 2]), noise=rng.choice([0.3, 1])), "y", None


KINDS = {
    "groups, named": groups,
    "groups, numbered": partial(groups, code=lambda one: 1000 + 7919 * one % 9001),
    "groups, ignored": partial(groups, code=int, place="ignored"),
    "groups, in the index": partial(groups, place="index"),
    "groups, rare class": partial(groups, count=100, each=8, task="rare class"),
    "pairs": partial(groups, each=2, code=int),
    "30 people, 3 rows each": partial(groups, count=30, each=3),
    "6 hospitals, named": hospitals,
    "6 hospitals, alike but for the target": partial(hospitals, name="Hospital", alike=False),
    "6 hospitals, numbered": partial(hospitals, code=int),
    "groups in two columns": two_columns,
    "groups with their own rules": groups_with_own_rules,
    "blocks with no identifier": blocks,
    "level drifts, by order": partial(drift, how="level"),
    "rule drifts, by order": partial(drift, how="rule"),
    "neighbours alike": partial(drift, how="neighbours"),
    "sensors wander": partial(drift, how="sensors"),
    "level drifts, by date": partial(drift, how="level", clock="date"),
    "rule drifts, by date as text": partial(drift, how="rule", clock="text"),
    "a step, dates in the index": partial(drift, how="step", clock="index"),
    "level drifts, by counter": partial(drift, how="level", clock="counter"),
    "exact copies": partial(copies, how="exact"),
    "oversampled class": partial(copies, how="oversampled"),
    "jittered copies": partial(copies, how="jittered"),
    "copies but for one cell": partial(copies, how="one cell"),
    "numbers": plain,
    "rare class": partial(plain, task="rare class"),
    "sorted by target": partial(plain, by="y"),
    "sorted by a feature": partial(plain, by="c0"),
    "categories that matter": categories,
    "sorted by category": partial(categories, by=["k", "c0"]),
    "sorted by category and target": partial(categories, by=["k", "y"]),
    "categories of up to 8 values": partial(categories, most=8),
    "ages and counts": whole_numbers,
    "sorted by age": partial(whole_numbers, by="k"),
    "mostly zeros": mostly_zeros,
    "unrelated dates and labels": unrelated_labels,
    "coarse features": coarse,
    "clumps of correlated features": clumps,
}
