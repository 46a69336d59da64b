"""Cut the number line where a verdict changes, so that a page only has to look a number up."""

import math
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise

DIGITS = 9  # a number typed with no more digits falls on the right side of every cut
WHOLE_DIGITS = 15  # a float holds every whole number of this length
NEGLIGIBLE = 1e-18


def cuts(
    verdict: Callable[[float], Hashable], landmarks: Iterable[float], whole: bool
) -> list[float]:
    """The lowest number tried, then the least number of each further range.

    Whole numbers and the others are cut apart, as a check may ask for one kind. `landmarks` are
    the numbers that the key singles out: every range holds or borders one of their variations.
    """
    probes = {
        _of_kind(probe, whole) for landmark in landmarks for probe in _around(landmark, whole)
    }
    judged = [(probe, verdict(probe)) for probe in sorted(probes)]
    found = [judged[0][0]]

    def split(low: float, below: Hashable, high: float, above: Hashable) -> None:
        if below == above:
            return
        middle = _of_kind(_rounded((low + high) / 2, WHOLE_DIGITS if whole else DIGITS), whole)
        are_neighbours = not low < middle < high
        if are_neighbours or high - low < NEGLIGIBLE:
            found.append(high)
            return
        there = verdict(middle)
        split(low, below, middle, there)
        split(middle, there, high, above)

    for (low, below), (high, above) in pairwise(judged):
        split(low, below, high, above)
    return found


def _around(landmark: float, whole: bool) -> Iterable[float]:
    """The numbers to try for a landmark.

    They are the landmark, its percentage and its share, each also rounded, with their neighbours
    on both sides, and two numbers far away.
    """
    for scaled in (landmark, landmark * 100, landmark / 100):
        for exact in {scaled, *(_rounded(scaled, digits) for digits in (1, 2, 3))}:
            if whole:
                yield from (exact - 1, exact, exact + 1)
            else:
                yield from (
                    math.nextafter(exact, -math.inf),
                    exact,
                    math.nextafter(exact, math.inf),
                )
    yield from (-1000 * abs(landmark) - 2, 1000 * abs(landmark) + 2)


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def _of_kind(number: float, whole: bool) -> float:
    """A number next to this one that is whole, or that is not, as `whole` asks."""
    if whole:
        return math.floor(number)
    return math.nextafter(number, math.inf) if number % 1 == 0 else number
