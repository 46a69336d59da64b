"""The form in which columns are pasted. It asks what each column is, and guesses none."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit import compare, evaluate, mean_interval
from coursekit.common.language import text
from coursetools.site.own_numbers.cells import MOST_QUOTED, ColumnReader
from coursetools.site.own_numbers.pasted import PastedTable, read_table
from coursetools.site.own_numbers.reply import NotFilledIn, PageReply
from coursetools.site.own_numbers.typed import TypedFields

METRICS = ("accuracy", "precision", "recall", "f1", "auc", "mae", "rmse")
ABOUT_ONE_CLASS = ("precision", "recall", "f1", "auc")
INDEPENDENT = " independent"  # a value of the menu of groups; no column's name starts with a space
PREVIEWED_ROWS = 3
MOST_CLASSES = 100  # in the menu of the positive class


@dataclass(frozen=True)
class ColumnMenus:
    """Offers the form's menus, and reads what was chosen in them."""

    chosen: Mapping[str, str]
    reply: PageReply

    def offer(self, menu: str, options: Mapping[str, str], *, blank: str = "choose") -> str:
        """The chosen value. It is empty if the choice is not among the options, or no longer."""
        self.reply.menus[menu] = [("", text(f"own_numbers.{blank}")), *options.items()]
        return self.chosen[menu] if self.chosen[menu] in options else ""

    def require(self, **choices: str) -> None:
        for menu, choice in choices.items():
            if not choice:
                raise NotFilledIn(text("own_numbers.pick", field=text(f"own_numbers.{menu}")))


def pasted_columns(fields: TypedFields, reply: PageReply) -> None:
    if not fields.has("pasted"):
        raise NotFilledIn(text("own_numbers.paste_first"))
    holds_scores = fields.typed["holds"] == "scores"
    has_header = {"yes": True, "no": False}.get(fields.typed["header"])
    table = read_table(
        fields.typed["pasted"], has_header=has_header, one_column_will_do=holds_scores
    )
    _describe(table, reply)
    judge = _judge_scores if holds_scores else _judge_predictions
    judge(ColumnReader(table, reply.notes), ColumnMenus(fields.typed, reply), fields)


def _describe(table: PastedTable, reply: PageReply) -> None:
    key = "read_with_header" if table.has_header else "read_without_header"
    first, last = table.lines[0], table.lines[-1]
    reply.notes.append(text(f"own_numbers.{key}", rows=len(table.lines), first=first, last=last))
    reply.notes += [text("own_numbers.title_left_out", line=line) for line in table.titles]
    columns = [[name, *cells[:PREVIEWED_ROWS]] for name, cells in table.columns.items()]
    reply.preview = [[cell[:MOST_QUOTED] for cell in row] for row in zip(*columns, strict=True)]


def _judge_predictions(reader: ColumnReader, menus: ColumnMenus, fields: TypedFields) -> None:
    names = {name: name for name in reader.table.columns}
    if len(names) < 2:
        raise ValueError(text("own_numbers.one_column"))
    truth, first = menus.offer("truth", names), menus.offer("prediction", names)
    second = menus.offer("second_prediction", names, blank="no_second")
    metric = menus.offer("metric", {name: text(f"own_numbers.{name}") for name in METRICS})
    group = menus.offer("group", {INDEPENDENT: text("own_numbers.independent"), **names})
    menus.require(truth=truth, prediction=first, metric=metric, group=group)
    models = [first, second] if second else [first]
    _require_distinct(truth, *models, group)

    if metric in ("mae", "rmse"):
        y, *predictions = map(reader.numbers, [truth, *models])
    elif metric == "auc":
        (y,) = reader.classes(truth)
        predictions = [reader.numbers(name) for name in models]
    else:
        y, *predictions = reader.classes(truth, *models)
    options: dict[str, Any] = {
        "metric": metric,
        "positive": _positive_class(y, menus) if metric in ABOUT_ONE_CLASS else None,
        "groups": None if group == INDEPENDENT else reader.groups(group),
        "delta": fields.delta(),
    }
    if second:
        difference = compare(y, predictions[0], predictions[1], **options)
        _say_difference(menus.reply, first, second, difference)
    for name, predicted in zip(models, predictions, strict=True):
        menus.reply.sentences.append((name, str(evaluate(y, predicted, **options))))


def _judge_scores(reader: ColumnReader, menus: ColumnMenus, fields: TypedFields) -> None:
    names = {name: name for name in reader.table.columns}
    first = menus.offer("score", names)
    second = menus.offer("second_score", names, blank="no_second")
    group = menus.offer("group", {INDEPENDENT: text("own_numbers.independent"), **names})
    menus.require(score=first, group=group)
    models = [first, second] if second else [first]
    _require_distinct(*models, group)

    scores = [reader.numbers(name) for name in models]
    groups = None if group == INDEPENDENT else reader.groups(group)
    if second:
        gains = scores[1].astype(float) - scores[0]
        difference = mean_interval(gains, groups=groups, delta=fields.delta())
        _say_difference(menus.reply, first, second, difference)
    for name, values in zip(models, scores, strict=True):
        estimate = mean_interval(values, groups=groups, delta=fields.delta())
        menus.reply.sentences.append((name, str(estimate)))


def _say_difference(reply: PageReply, first: str, second: str, estimate: object) -> None:
    reply.sentences.append((text("own_numbers.minus", first=first, second=second), str(estimate)))


def _require_distinct(*names: str) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(text("own_numbers.chosen_twice", column=name))


def _positive_class(y: np.ndarray, menus: ColumnMenus) -> Any:
    """The class that the reader calls positive. Between 0 and 1 there is no need to ask."""
    classes = np.unique(y).tolist()
    if set(classes) <= {0, 1}:
        return None
    if len(classes) > MOST_CLASSES:
        raise ValueError(text("own_numbers.not_classes", count=len(classes)))
    by_name = {one if isinstance(one, str) else f"{one:.15g}": one for one in classes}
    positive = menus.offer("positive", {name: name for name in by_name})
    menus.require(positive=positive)
    return by_name[positive]
