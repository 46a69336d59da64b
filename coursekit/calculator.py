"""Hoeffding's bound as a calculator: two of m_test, ε and δ give the third."""

import math
import sys
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context

from coursekit._engine.inputs import count, non_negative, positive
from coursekit.bounds import hoeffding_epsilon, required_test_size
from coursekit.common.language import text


@dataclass(frozen=True, repr=False)
class Guarantee:
    """Three values that Hoeffding's bound backs. It is displayed as a sentence."""

    m_test: int
    epsilon: float
    delta: float
    loss_range: float
    two_sided: bool

    def __repr__(self) -> str:
        sentence = text(
            "sizes.guarantee_two_sided" if self.two_sided else "sizes.guarantee",
            m_test=self.m_test,
            epsilon=_rounded_up(self.epsilon),
            delta=_rounded_up(self.delta),
        )
        is_empty = self.delta >= 1 or self.epsilon >= self.loss_range
        return f"{sentence}\n{text('sizes.empty')}" if is_empty else sentence


def solve_bound(
    *,
    m_test: int | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    loss_range: float = 1,
    two_sided: bool = False,
) -> Guarantee:
    """Give two of `m_test`, `epsilon` and `delta`, and get the least value of the third.

    `loss_range` and `two_sided` are those of `hoeffding_epsilon`. If the test set is too small to
    guarantee `epsilon` at any confidence, `delta` comes out as 1.

    >>> solve_bound(epsilon=0.01, delta=0.05).m_test
    14979
    """
    width = _positive("loss_range", loss_range)
    if m_test is not None:
        m_test = count("m_test", m_test)
    if delta is not None:
        delta = non_negative("delta", delta)
    if epsilon is not None and _positive("epsilon", epsilon) >= width:
        raise ValueError(text("sizes.margin_too_wide", value=epsilon, width=width))

    if m_test is None and epsilon is not None and delta is not None:
        m_test = required_test_size(epsilon, delta, loss_range=width, two_sided=two_sided)
    elif epsilon is None and m_test is not None and delta is not None:
        epsilon = hoeffding_epsilon(m_test, delta, loss_range=width, two_sided=two_sided)
    elif delta is None and m_test is not None and epsilon is not None:
        tails = (2 if two_sided else 1) * math.exp(-2 * m_test * (epsilon / width) ** 2)
        delta = min(max(tails, sys.float_info.min), 1)  # an underflow to 0 would claim certainty
    else:
        raise ValueError(text("sizes.give_two", m_test=m_test, epsilon=epsilon, delta=delta))
    return Guarantee(m_test, float(epsilon), float(delta), width, two_sided)


def _positive(name: str, value: float) -> float:
    return float(positive(name, non_negative(name, value)))


def _rounded_up(value: float) -> float:
    """Four significant digits. Rounding down would promise more than is proved."""
    return float(Context(prec=4, rounding=ROUND_CEILING).create_decimal(repr(value)))
