"""Find the rows that a spreadsheet adds to sum up the others. They are no examples."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

FEWEST_SUMMED = 5  # with fewer rows, the last one may well equal their sum by chance
_SUBTOTAL = re.compile(r"(?i)(sub|sous)[ -]?total\b.*")
_SUMMARY = re.compile(
    r"(?i)((\S+ ){0,2}totals?|total( \S+){1,2}"  # "Grand Total", "Total général", "Paris Total"
    r"|totaux|sum|somme|mean|average|moyenne|count|std dev|[ée]cart[ -]type)\s*:?"
)


def labelled_totals(rows: Mapping[int, list[str]]) -> dict[int, str]:
    """By line, the labels such as "Total". A label is one of the first two cells of its row."""
    labels = {line: list(filter(None, row))[:2] for line, row in rows.items()}
    counts = Counter(label for of_row in labels.values() for label in of_row)
    totals = {
        label
        for label, count in counts.items()
        # "average" or "total loss" is a class if it recurs.
        if _SUBTOTAL.fullmatch(label) or (count == 1 and _SUMMARY.fullmatch(label))
    }
    return {line: label for line, of_row in labels.items() for label in of_row if label in totals}


def ends_with_a_total(column: NDArray[Any]) -> bool:
    """Whether the last number, which has no label, is the sum or the mean of the others."""
    above, last = column[:-1].astype(float), float(column[-1])
    if len(above) < FEWEST_SUMMED:
        return False
    is_the_only_fraction = not last.is_integer() and not np.any(above % 1)
    if is_the_only_fraction:
        return abs(last - above.mean()) <= 0.05  # it may be rounded to one decimal
    is_the_largest = abs(last) > np.abs(above).max()
    return is_the_largest and math.isclose(last, above.sum(), rel_tol=0.01)  # cells are rounded
