import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

from coursekit import Patients, Screening


def above(threshold):
    return lambda X: (X[:, 0] > threshold).astype(int)


@pytest.mark.parametrize("similarity", [0, 0.3, 0.9])
def test_similarity_is_the_correlation_between_two_visits(similarity):
    X, _, _ = Patients(4000, similarity).visits(2)
    first, second = X[::2].ravel(), X[1::2].ravel()
    assert np.corrcoef(first, second)[0, 1] == pytest.approx(similarity, abs=4 / len(first) ** 0.5)
    assert first.var() == pytest.approx(1, abs=4 * (2 / len(first)) ** 0.5)


@given(st.integers(1, 30), st.integers(1, 6), st.integers(0, 5), st.integers(0, 5))
def test_new_visits_are_of_the_same_patients(n, each, clinic, seed):
    patients = Patients(n, similarity=1, seed=clinic)
    profiles, diagnoses, _ = patients.visits(1, seed=seed + 1)
    X, y, patient = patients.visits(each, seed=seed)
    assert np.bincount(patient).tolist() == [each] * n
    assert (profiles[patient] == X).all() and (diagnoses[patient] == y).all()


@given(st.integers(0, 3), st.integers(0, 3))
def test_the_noise_never_repeats_the_profiles_or_another_seed(clinic, seed):
    profiles = Patients(5, similarity=1, seed=clinic).visits(1)[0]
    noise, other = (Patients(5, 0, clinic).visits(1, s)[0] for s in (seed, seed + 1))
    assert not np.isin(noise, [profiles, other]).any()


def test_a_model_recognises_its_patients_and_guesses_on_new_ones():
    clinic = Patients()
    model = KNeighborsClassifier(1).fit(*clinic.visits(5)[:2])
    assert model.score(*clinic.visits(20, seed=1)[:2]) > 0.95
    error = 1 - model.score(*Patients(4000, seed=1).visits(1)[:2])
    assert error == pytest.approx(clinic.risk(model), abs=4 * 0.5 / 4000**0.5)


@given(st.floats(0, 1), st.floats(-2, 2), st.floats(-3, 6))
def test_screening_risks_equal_the_closed_form_of_a_threshold(prevalence, drift, threshold):
    problem = Screening(prevalence, drift)
    alarm, miss = norm.sf(threshold, drift), norm.cdf(threshold, drift + 3)
    assert problem.class_risks(above(threshold)) == pytest.approx((alarm, miss), abs=2e-5)
    risk = (1 - prevalence) * alarm + prevalence * miss
    assert problem.risk(above(threshold)) == pytest.approx(risk, abs=2e-5)
    assert problem.bayes_risk <= risk + 1e-12


def test_the_lowest_risk_is_that_of_the_best_threshold():
    best = minimize_scalar(lambda t: 0.9 * norm.sf(t) + 0.1 * norm.cdf(t, 3), bounds=(0, 5))
    assert Screening(0.1).bayes_risk == pytest.approx(best.fun)


def test_screening_samples_follow_the_stated_distribution():
    X, y = Screening(0.2, drift=-1).sample(40_000)
    assert y.mean() == pytest.approx(0.2, abs=4 * 0.4 / 200)
    for label, centre in enumerate([-1, 2]):
        marker = X[y == label]
        assert (marker.mean(), marker.std()) == pytest.approx(
            (centre, 1), abs=4 / len(marker) ** 0.5
        )


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Screening(5), "prevalence .* got 5"),
        (lambda: Screening(drift=np.nan), "drift .* got nan"),
        (lambda: Patients(similarity=90), "similarity .* got 90"),
        (lambda: Patients(0), "n .* got 0"),
        (lambda: Patients().visits(2.5), "each .* got 2.5"),
        (lambda: Patients().visits(10**9), "each can be at most"),
    ],
)
def test_bad_input_is_quoted(build, message):
    with pytest.raises(ValueError, match=message):
        build()
