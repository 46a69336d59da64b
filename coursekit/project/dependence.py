"""Look for rows that depend on one another: copies, groups, and an order in time.

Only the training rows' targets are used, so a doubt says nothing of the test error.
"""

from functools import lru_cache

import numpy as np

from coursekit._engine.inputs import Array
from coursekit.common.language import text
from coursekit.project.groups import in_clusters, in_columns, in_copies
from coursekit.project.order import along_dates, along_other_orders
from coursekit.project.search import Doubt, Search
from coursekit.project.study import Study


def doubts(training: Study, test: Study, *, checked: bool = False) -> list[str]:
    """Evidence that a guarantee's assumptions fail, each with the question that settles it.

    Finding none does not prove that they hold. `checked` dismisses the doubts on dependence.
    """
    found = () if checked else dependence(training, test)
    asked = [f"{doubt.finding(training)} {doubt.question()}" for doubt in found]
    return asked + range_doubts(training, test)


def range_doubts(training: Study, test: Study) -> list[str]:
    """A doubt for each end of the range that seems to have been read off the data.

    Marks out of 20 may well reach 0 and 20; no one knows beforehand that 6,325 is the top.
    """
    if test.target_range is None or test.rows_are == "ordered":
        return []
    y = np.concatenate([training.y, test.y])
    low, high = test.target_range
    return [
        text("project.doubt_range", value=end)
        for end, extreme in ((low, y.min()), (high, y.max()))
        if end == extreme and not _is_a_natural_limit(end, y)
    ]


def _is_a_natural_limit(end: float, y: Array) -> bool:
    """Whether it is a round number, or a value at which the targets pile up."""
    is_round = float(f"{end:.0e}") == end  # it has one significant digit
    is_common = np.mean(y == end) >= 0.01 + 1 / len(y)  # 1 % of the rows, besides the extreme one
    return bool(is_round or is_common)


@lru_cache(maxsize=1)  # `doubts` and then `conclude` ask for the same
def dependence(training: Study, test: Study) -> tuple[Doubt, ...]:
    if training.rows_are == "ordered":
        return ()
    search = Search(training, test)
    # The order of the searches matters: each holds out what the earlier ones found.
    dated = along_dates(search)
    copies = list(in_copies(search))
    groups = list(in_columns(search))
    if groups:  # rows of one person look alike: naming the person settles both
        copies = [doubt for doubt in copies if doubt.kind == "group"]
    found = [dated, *copies, *groups, *in_clusters(search)]
    if not dated:
        found.append(along_other_orders(search))
    return tuple(doubt for doubt in found if doubt)
