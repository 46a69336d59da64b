"""What the buttons "Example" put in each form, in the current language."""

import csv
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from coursekit.common.language import number, text
from coursekit.common.outline import NOTEBOOKS
from coursetools.site.own_numbers.columns import INDEPENDENT

Fields = dict[str, str]


def examples() -> dict[str, dict[str, Fields]]:
    """For each form, the fields of each example, under the catalogue's key for its button."""
    typed = {
        "right_answers": {"right": 188, "rows": 200},
        "confusion_matrix": {"tp": 35, "fn": 15, "fp": 6, "tn": 944},
        "disagreements": {"both_right": 850, "only_old": 20, "only_new": 45, "both_wrong": 85},
        "threshold_plan": {"risk": 2, "under": 3},
        "gain_plan": {"gain": 1, "disagreement": 5},
        "margin": {"epsilon": 1},
    }
    return {
        "columns": {
            "example_customers": _two_classifiers(),
            "example_regression": _regression(),
            "example_topics": _language_models(),
        },
        **{
            form: {"example": {name: str(value) for name, value in fields.items()}}
            for form, fields in typed.items()
        },
    }


def _two_classifiers() -> Fields:
    """Made-up orders of 80 customers, some of whom are harder to predict than others."""
    rng = np.random.default_rng(0)
    customer = np.sort(rng.integers(80, size=1200))
    difficulty = rng.beta(1, 5, 80)[customer]
    returned = rng.random(1200) < 0.4
    old = returned ^ (rng.random(1200) < difficulty)
    new = returned ^ (rng.random(1200) < 0.7 * difficulty)
    columns = {
        "group": ("customer", [f"C{one + 1:02}" for one in customer]),
        "truth": ("returned", returned.astype(int).tolist()),
        "prediction": ("old", old.astype(int).tolist()),
        "second_prediction": ("new", new.astype(int).tolist()),
    }
    return _pasted(columns) | {"metric": "accuracy"}


def _regression() -> Fields:
    """Made-up prices of 300 houses."""
    rng = np.random.default_rng(0)
    price = rng.normal(300, 60, 300)
    columns = {
        "truth": ("price", [number(one, ".1f") for one in price]),
        "prediction": ("estimate", [number(one, ".1f") for one in rng.normal(price, 24)]),
    }
    return _pasted(columns) | {"metric": "rmse", "group": INDEPENDENT}


def _language_models() -> Fields:
    """The real answers of lesson 14, scored 1 if right."""
    with (NOTEBOOKS / "data/model_answers.csv").open(encoding="utf-8", newline="") as file:
        answers = list(csv.DictReader(file))
    columns: dict[str, tuple[str, Sequence[Any]]] = {
        "group": ("topic", [row["topic"] for row in answers]),
        "score": ("small", [1 - int(row["small_loss"]) for row in answers]),
        "second_score": ("base", [1 - int(row["base_loss"]) for row in answers]),
    }
    return _pasted(columns) | {"holds": "scores"}


def _pasted(columns: Mapping[str, tuple[str, Sequence[Any]]]) -> Fields:
    """The text and the menus' choices. For each menu, `columns` has a name's key and the cells."""
    names = {menu: text(f"own_numbers.column_{key}") for menu, (key, _) in columns.items()}
    rows = [names.values(), *zip(*(cells for _, cells in columns.values()), strict=True)]
    return names | {"pasted": "\n".join("\t".join(map(str, row)) for row in rows)}
