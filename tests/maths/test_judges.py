"""The prediction-powered interval."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, norm

from coursekit import prediction_powered_interval

FEW, MANY = np.arange(200), np.arange(500)
MARKS = (
    FEW * 7 % 11 / 10,
    FEW * 7 % 11 / 20 + FEW * 3 % 7 / 10,
    MANY * 5 % 11 / 20 + MANY * 2 % 7 / 10,
)


def verdicts(caught, rejected):
    """A risk of 0.2, with exactly these shares of the wrong and of the right answers rejected."""
    losses = np.arange(300) < 60
    judged = np.r_[np.arange(60) < round(60 * caught), np.arange(240) < round(240 * rejected)]
    return losses, judged, np.arange(10_000) < round(10_000 * (0.2 * caught + 0.8 * rejected))


# From ppi-python 0.2.3's `ppi_mean_ci`, whose Gaussian interval covers too seldom on few labels.
@pytest.mark.parametrize(
    ("arguments", "gaussian"),
    [(verdicts(0.8, 0.02), (0.172605, 0.226283)), (MARKS, (0.461410, 0.536613))],
    ids=["0-1 losses", "marks"],
)
def test_with_many_labels_it_is_barely_wider_than_another_implementation(arguments, gaussian):
    low, high = prediction_powered_interval(*arguments, 0.05)
    assert low < gaussian[0] and gaussian[1] < high < low + 1.15 * np.ptp(gaussian)


def half_width(*arguments):
    return np.ptp(prediction_powered_interval(*arguments, 0.05)) / 2


def test_a_constant_judge_is_ignored_even_if_rounding_makes_it_vary():
    losses, judged, others = verdicts(0, 0)
    alone = binomtest(60, 300).proportion_ci()
    found = prediction_powered_interval(losses, judged, others, 0.05)
    assert found == pytest.approx(alone, abs=0.002)
    rounded = np.where(losses, 0.1 + 0.2, 0.3)
    assert prediction_powered_interval(losses, rounded, [0.1, 0.5] * 5000, 0.05) == pytest.approx(
        found
    )


JUDGES = {
    "graded": lambda losses, noise: norm.cdf(3 * (4 * losses + noise - 2)),
    "lenient": lambda losses, noise: 2.5 * losses + noise > 3,
    "noisy mark": lambda losses, noise: 0.2 + 0.6 * losses + 0.08 * noise,
    "flawless": lambda losses, noise: losses,
}


@pytest.mark.parametrize("judge", JUDGES)
@pytest.mark.parametrize(("labels", "risk"), [(30, 0.2), (100, 0.05)])
def test_it_covers_with_few_labels_and_stays_in_the_unit_interval(judge, labels, risk):
    rng, ends = np.random.default_rng(0), []
    for _ in range(300):
        losses = rng.random(1000) < risk
        said = JUDGES[judge](losses, rng.normal(size=1000))
        ends.append(prediction_powered_interval(losses[:labels], *np.split(said, [labels]), 0.05))
    low, high = np.transpose(ends)
    assert np.mean((low <= risk) & (risk <= high)) >= 0.92
    assert low.min() >= 0 and high.max() <= 1


def test_with_topics_it_covers_the_risk_on_new_topics_and_without_them_it_does_not():
    rng, topics, covered = np.random.default_rng(0), np.arange(3000) % 30, []
    groups = {"groups": topics[:300], "groups_others": topics[300:]}
    for _ in range(200):
        losses = rng.random(3000) < rng.beta(1, 3, 30)[topics]
        columns = losses[:300], *np.split(losses ^ (rng.random(3000) < 0.03), [300])
        both = (prediction_powered_interval(*columns, 0.05, **given) for given in (groups, {}))
        covered.append([low <= 0.25 <= high for low, high in both])
    by_topic, by_row = np.mean(covered, axis=0)
    assert by_topic >= 0.92 and by_row < 0.85


def test_a_poor_judge_harms_at_full_weight_and_still_helps_at_the_best():
    losses, judged, others = verdicts(0.6, 0.2)
    at_full_weight = 1.96 * np.sqrt(others.var() / 10_000 + np.var(1 * losses - judged) / 300)
    assert half_width(losses, judged, others) < half_width(*verdicts(0, 0)) < at_full_weight


@given(st.floats(-5, 5), st.floats(0.1, 10), st.sampled_from([-1, 1]))
def test_the_judges_scale_does_not_matter(offset, scale, sign):
    losses, judged, others = MARKS
    rescaled = (offset + sign * scale * values for values in (judged, others))
    expected = prediction_powered_interval(*MARKS, 0.1)
    assert prediction_powered_interval(losses, *rescaled, 0.1) == pytest.approx(expected)


L, J, OTHERS = verdicts(0.8, 0.02)
TOPICS = {"groups": np.arange(300) % 10, "groups_others": np.arange(10_000) % 10}


@pytest.mark.parametrize(
    ("columns", "groups", "cause"),
    [
        ((L, J, 2 * OTHERS - 1), {}, "judged_others from −1 to 1"),
        ((L, J, 100 * OTHERS), {}, "judged_others from 0 to 100"),
        ((L, 100 * J, OTHERS), {}, "judged runs from 0 to 100"),
        ((L, J, ~OTHERS), {}, "on one scale"),
        ((L[:10], J[:10], OTHERS), {}, "at least 20 rows"),
        ((L, J[1:], OTHERS), {}, "losses 300, judged 299"),
        ((L, J, 0.3), {}, "judged_others"),
        ((L, J, [0.3]), {}, "at least 8"),
        ((L, J, OTHERS), {"groups": TOPICS["groups"]}, "groups_others"),
        ((L, J, OTHERS), TOPICS | {"groups": np.arange(300) % 3}, "at least 8 groups"),
    ],
)
def test_what_gives_no_honest_interval_is_refused(columns, groups, cause):
    with pytest.raises(ValueError, match=cause):
        prediction_powered_interval(*columns, 0.05, **groups)
