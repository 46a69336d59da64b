"""The forms in which numbers are typed: counts, a plan or a margin."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from coursekit import compare, evaluate, labels_needed, risk_upper_bound, solve_bound
from coursekit.common.language import text
from coursetools.site.own_numbers.numerals import readings
from coursetools.site.own_numbers.reply import NotFilledIn, PageReply

MOST_COUNTED = 1_000_000  # rows, since the formulas take the counts back as rows


@dataclass(frozen=True)
class TypedFields:
    """A form's fields, by name. An error calls a field by its label on the page."""

    typed: Mapping[str, str]

    def has(self, name: str) -> bool:
        return bool(self.typed[name].strip())

    def count(self, name: str) -> int:
        """A count is whole, so 9,000 and 9.000 are both nine thousand: the larger reading."""
        value = max(self._readings(name, self.typed[name]))
        if value < 0 or not value.is_integer():
            raise self._error("not_a_count", name)
        return int(value)

    def share(self, name: str) -> float:
        """From 0 to 1, for a field in percent: "2" and "2%" both give 0.02."""
        # No percentage reaches a thousand, so 2,500 is two and a half: the smaller reading.
        percent = min(self._readings(name, self.typed[name].replace("%", "")))
        if not 0 <= percent <= 100:
            raise self._error("not_a_percentage", name)
        if 0 < percent < 1 and "%" not in self.typed[name]:  # 0.03 may well mean 3%
            raise self._error("share_or_percentage", name, percent=100 * percent)
        return _rounded(percent / 100)

    def delta(self) -> float:
        confidence = self.share("confidence")
        if not 0.5 <= confidence < 1:
            raise self._error("not_a_confidence", "confidence")
        return _rounded(1 - confidence)

    def power(self) -> float:
        power = self.share("power")
        if not 0.5 <= power < 1:
            raise self._error("not_a_confidence", "power")
        return power

    def _readings(self, name: str, written: str) -> list[float]:
        if not self.has(name):
            raise NotFilledIn(text("own_numbers.fill_in", field=text(f"own_numbers.{name}")))
        values = list(readings(written.strip()).values())
        if not values:
            raise self._error("type_a_number", name)
        return values

    def _error(self, key: str, name: str, **fields: float) -> ValueError:
        label, value = text(f"own_numbers.{name}"), self.typed[name].strip()
        return ValueError(text(f"own_numbers.{key}", field=label, value=value, **fields))


def right_answers(fields: TypedFields, reply: PageReply) -> None:
    right, rows, delta = fields.count("right"), fields.count("rows"), fields.delta()
    if right > rows:
        raise ValueError(text("own_numbers.more_right_than_rows", right=right, rows=rows))
    y, predicted = _as_rows({(1, 1): right, (1, 0): rows - right})
    reply.say("accuracy", evaluate(y, predicted, delta=delta))

    bound = risk_upper_bound(rows - right, rows, delta, method="binomial")
    rounded_up = np.ceil(bound * 10_000) / 10_000  # rounding down would promise too much
    sentence = text("own_numbers.at_most", bound=rounded_up, confidence=100 * (1 - delta))
    reply.say("upper_bound", sentence)


def confusion_matrix(fields: TypedFields, reply: PageReply) -> None:
    kinds = {(1, 1): "tp", (1, 0): "fn", (0, 1): "fp", (0, 0): "tn"}
    y, predicted = _as_rows({row: fields.count(name) for row, name in kinds.items()})
    for metric in ("accuracy", "precision", "recall", "f1"):
        reply.say(metric, evaluate(y, predicted, metric=metric, delta=fields.delta()))


def disagreements(fields: TypedFields, reply: PageReply) -> None:
    kinds = {(1, 1): "both_right", (1, 0): "only_old", (0, 1): "only_new", (0, 0): "both_wrong"}
    old, new = _as_rows({row: fields.count(name) for row, name in kinds.items()})
    reply.say("difference", compare(np.ones_like(old), old, new, delta=fields.delta()))


def threshold_plan(fields: TypedFields, reply: PageReply) -> None:
    risk, under = fields.share("risk"), fields.share("under")
    if risk >= under:
        raise ValueError(text("own_numbers.risk_not_under"))
    delta, power = fields.delta(), fields.power()
    size = labels_needed(risk=risk, under=under, delta=delta, power=power)
    percents = _percents(risk=risk, under=under, confidence=1 - delta, power=power)
    reply.say("labels", text("own_numbers.labels_for_threshold", size=size, **percents))


def gain_plan(fields: TypedFields, reply: PageReply) -> None:
    gain, disagreement = fields.share("gain"), fields.share("disagreement")
    if not 0 < gain <= disagreement:
        raise ValueError(text("own_numbers.gain_above_disagreement"))
    delta, power = fields.delta(), fields.power()
    size = labels_needed(gain=gain, disagreement=disagreement, delta=delta, power=power)
    percents = _percents(gain=gain, disagreement=disagreement, confidence=1 - delta, power=power)
    reply.say("labels", text("own_numbers.labels_for_gain", size=size, **percents))


def margin(fields: TypedFields, reply: PageReply) -> None:
    if sum(map(fields.has, ("rows", "epsilon", "confidence"))) != 2:
        raise NotFilledIn(text("own_numbers.give_two"))
    guarantee = solve_bound(
        m_test=fields.count("rows") if fields.has("rows") else None,
        epsilon=fields.share("epsilon") if fields.has("epsilon") else None,
        delta=fields.delta() if fields.has("confidence") else None,
        two_sided=fields.typed["sides"] == "two",
    )
    reply.say("hoeffding", guarantee)


def _as_rows(counts: Mapping[tuple[int, int], int]) -> np.ndarray:
    """Two columns, in which each pair of values stands as many times as it was counted."""
    rows = sum(counts.values())
    if not 0 < rows <= MOST_COUNTED:
        raise ValueError(text("own_numbers.counts_out_of_range", rows=rows, most=MOST_COUNTED))
    return np.repeat(np.transpose(list(counts)), list(counts.values()), axis=1)


def _percents(**shares: float) -> dict[str, float]:
    return {name: 100 * share for name, share in shares.items()}


def _rounded(share: float) -> float:
    """The number that one would type in Python: 1 − 0.95 is not quite 0.05."""
    return round(share, 14)
