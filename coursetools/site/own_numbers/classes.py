"""Checks that pasted columns hold classes. The messages name the reader's columns and menus."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursekit import evaluate
from coursekit.common.language import text
from coursetools.site.own_numbers.cells import MOST_QUOTED, ColumnReader
from coursetools.site.own_numbers.menus import ColumnMenus

MOST_CLASSES = 100
FEW_CLASSES = 20  # up to this many, even a short table may hold each class only once
MOST_LISTED = 6  # classes, in a message


def check_classes(reader: ColumnReader, columns: dict[str, NDArray[Any]]) -> None:
    """`columns` holds, by name, the true classes and then each model's predicted classes."""
    (truth, y), *models = columns.items()
    _require_no_fraction(reader, truth, y, "quantity_as_class")
    _require_few_classes(truth, y)
    for name, predicted in models:
        _require_no_fraction(reader, name, predicted, "score_as_class")
        try:
            evaluate(y, predicted)
        except ValueError as error:  # all that it can still refuse is, say, yes/no against 1/0
            lists = {"true": _listed(y), "predicted": _listed(predicted)}
            message = text("own_numbers.other_coding", truth=truth, column=name, **lists)
            raise ValueError(message) from error
        never_true = predicted[~np.isin(predicted, np.unique(y))]
        if never_true.size:
            found = {"rows": never_true.size, "labels": _listed(never_true)}
            caution = text("own_numbers.never_true", truth=truth, column=name, **found)
            reader.menus.reply.cautions.append(caution)


def positive_class(y: NDArray[Any], menus: ColumnMenus) -> Any:
    """The class that the reader calls positive. Between 0 and 1 there is no need to ask."""
    classes = np.unique(y).tolist()
    if set(classes) <= {0, 1}:
        return 1
    by_name = {_name(one): one for one in classes}
    positive = menus.offer("positive", {name: name for name in by_name})
    menus.require(positive=positive)
    return by_name[positive]


def _require_no_fraction(reader: ColumnReader, name: str, values: NDArray[Any], key: str) -> None:
    if values.dtype.kind == "f" and (rows := np.flatnonzero(values % 1)).size:
        raise ValueError(reader.about_cell(key, name, reader.table.columns[name][rows[0]]))


def _require_few_classes(name: str, y: NDArray[Any]) -> None:
    """Refuse quantities that happen to be whole numbers, such as prices."""
    count = len(np.unique(y))
    numbers_seldom_repeat = y.dtype.kind == "f" and count > max(FEW_CLASSES, len(y) / 2)
    if count > MOST_CLASSES or numbers_seldom_repeat:
        raise ValueError(text("own_numbers.not_classes", column=name, count=count))


def _listed(values: NDArray[Any]) -> str:
    classes = np.unique(values).tolist()
    names = [repr(_name(one)[:MOST_QUOTED]) for one in classes[:MOST_LISTED]]
    if len(classes) > MOST_LISTED:
        names.append("…")
    return ", ".join(names)


def _name(label: str | float) -> str:
    return label if isinstance(label, str) else f"{label:.15g}"
