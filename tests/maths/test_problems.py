import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import ncx2, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coursekit import (
    CoinFlips,
    LinearGaussian,
    NoisySine,
    NoisyThreshold,
    TwoGaussians,
    polynomial,
)


class Clipped(LinearRegression):
    def predict(self, X):
        return super().predict(X).clip(-0.3, 0.3)


class Cautious(LogisticRegression):
    def predict(self, X):
        return (self.predict_proba(X)[:, 1] > 0.9).astype(int)


@pytest.mark.parametrize(
    "problem, estimator",
    [
        (LinearGaussian(3, 0.5), LinearRegression()),
        (LinearGaussian(3, 0.5), Clipped()),
        (LinearGaussian(3, 0.5), make_pipeline(StandardScaler(), Clipped())),
        (LinearGaussian(2, 2), polynomial(2)),
        (LinearGaussian(2, 2), polynomial(0)),
        (LinearGaussian(12, 1), DecisionTreeRegressor(random_state=0)),
        (NoisySine(), polynomial(6)),
        (NoisySine(0.1), KNeighborsRegressor(3)),
        (TwoGaussians(), LogisticRegression()),
        (TwoGaussians(), Cautious()),
        (TwoGaussians(5, 1), make_pipeline(StandardScaler(), LinearDiscriminantAnalysis())),
        (TwoGaussians(1, 3), RidgeClassifier()),
        (TwoGaussians(), SVC(kernel="linear")),
        (TwoGaussians(), make_pipeline(PolynomialFeatures(3), LogisticRegression())),
        (TwoGaussians(6), DecisionTreeClassifier(random_state=0)),
        (NoisyThreshold(0.2), KNeighborsClassifier(4)),
        (NoisyThreshold(0.2), KNeighborsClassifier(5, weights="distance")),
        (NoisyThreshold(), LogisticRegression()),
        (CoinFlips(4), LogisticRegression()),
    ],
    ids=str,
)
def test_risk_is_the_mean_loss_on_a_large_sample(problem, estimator):
    model = estimator.fit(*problem.sample(40))
    X, y = problem.sample(100_000, seed=1)
    losses = (model.predict(X) - y) ** 2  # For labels 0 and 1, this is also the 0-1 loss.
    assert problem.risk(model) == pytest.approx(losses.mean(), abs=4 * losses.std() / len(y) ** 0.5)
    assert problem.risk(model) >= problem.bayes_risk


def test_the_best_rule_has_the_bayes_risk():
    assert LinearGaussian(4, 3).risk(lambda X: X.sum(axis=1) / 2) == pytest.approx(9)
    assert NoisySine().risk(lambda X: np.sin(np.pi * X)) == pytest.approx(0.09)
    assert TwoGaussians().risk(lambda X: X[:, 0] > 0) == pytest.approx(0.158655, abs=5e-7)
    assert NoisyThreshold(0.1).risk(lambda X: X > 0.5) == NoisyThreshold(0.1).bayes_risk == 0.1


def test_polynomial_risk_equals_adaptive_quadrature():
    sine, line = NoisySine(), LinearGaussian(1, 1)
    f, g = polynomial(9).fit(*sine.sample(15)), polynomial(5).fit(*line.sample(15))
    excess = quad(lambda x: (f.predict([[x]])[0] - np.sin(np.pi * x)) ** 2 / 2, -1, 1)[0]
    assert sine.risk(f) == pytest.approx(0.09 + excess, rel=1e-9)
    excess = quad(lambda x: (g.predict([[x]])[0] - x) ** 2 * norm.pdf(x), -12, 12)[0]
    assert line.risk(g) == pytest.approx(1 + excess, rel=1e-8)
    assert line.risk(g.predict) == pytest.approx(1 + excess, rel=1e-3)


@pytest.mark.parametrize("d, error", [(1, 0.001), (2, 0.001), (5, 0.003), (70, 0.003)])
def test_stated_error_on_two_gaussians(d, error):
    problem, centre = TwoGaussians(d), np.eye(1, d)
    model = LogisticRegression().fit(*problem.sample(30))
    assert problem.risk(model.predict) == pytest.approx(problem.risk(model), abs=error)
    # A squared distance to the centre of class 1 follows a chi-squared law.
    exact = (ncx2.sf(d + 2, d, 0) + ncx2.cdf(d + 2, d, 4)) / 2
    ball = problem.risk(lambda X: ((X - centre) ** 2).sum(axis=1) < d + 2)
    assert ball == pytest.approx(exact, abs=error)


@pytest.mark.parametrize("d, error", [(2, 0.001), (8, 0.01)])
def test_stated_error_on_linear_gaussian(d, error):
    # E (sign x₁ − x · weights)² = 2 − 2 E|x₁| / √d
    exact = 2 - 2 * (2 / np.pi / d) ** 0.5
    assert LinearGaussian(d, 0).risk(lambda X: np.sign(X[:, 0])) == pytest.approx(exact, rel=error)


def test_a_linear_classifier_is_not_a_linear_function():
    problem, model = LinearGaussian(2, 1), LogisticRegression().fit(*TwoGaussians().sample(30))
    assert problem.risk(model) == problem.risk(model.predict)


def test_knn_risk_by_hand():
    # 1-NN predicts 1 on (0.15, 0.3) and from 0.65 on: it is wrong over a length of 0.3.
    model = KNeighborsClassifier(1).fit([[0.9], [0.1], [0.2], [0.4]], [1, 0, 1, 0])
    assert NoisyThreshold(0.1).risk(model) == pytest.approx(0.1 + 0.8 * 0.3, abs=1e-15)


def test_known_mean_risks():
    assert LinearGaussian(3, 1).mean_risk([19, 20]) == pytest.approx([1.278195, 1.26], abs=5e-7)
    assert NoisyThreshold(0.1).mean_risk(1) == pytest.approx(0.5)
    assert NoisyThreshold(0.1).mean_risk(10**9) == pytest.approx(2 * 0.1 * 0.9)


@pytest.mark.parametrize("degree", range(16))
def test_polynomial_is_the_true_least_squares_fit(degree):
    for m in (degree + 5, 100):
        X, y = NoisySine().sample(m, seed=degree)
        model = polynomial(degree).fit(X, y)
        expected = np.polynomial.Legendre.fit(X[:, 0], y, degree)(X[:, 0])
        assert model[-1].rank_ == degree
        assert model.predict(X) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "problem", [LinearGaussian(3, 1), NoisySine(), TwoGaussians(), NoisyThreshold(), CoinFlips(2)]
)
def test_a_larger_sample_starts_with_the_smaller(problem):
    (X, y), (X_more, y_more) = problem.sample(5, 3), problem.sample(9, np.random.default_rng(3))
    assert (X.shape, y.shape) == ((5, problem.d), (5,))
    assert np.allclose(X, X_more[:5]) and np.allclose(y, y_more[:5])
    assert not np.allclose(X, problem.sample(5, 4)[0])


@pytest.mark.parametrize(
    "call, quoted",
    [
        (lambda: LinearGaussian(0, 1), "d must.*got 0"),
        (lambda: LinearGaussian(2, -1), "noise.*got -1"),
        (lambda: LinearGaussian(3, 1).mean_risk([9, 5]), "at least 6 examples; got n=5"),
        (lambda: NoisyThreshold(10), "got 10"),
        (lambda: NoisySine().sample(2.5), "got 2.5"),
        (lambda: NoisySine().sample(10**12), "got 1,000,000,000,000"),
        (lambda: NoisySine().sample(5, seed=-1), "seed.*got -1"),
        (lambda: CoinFlips(2).risk(lambda X: np.full(len(X), -1)), "predicted -1"),
        (lambda: polynomial(-1), "degree.*got -1"),
        (lambda: polynomial([1, 2]), r"got \[1, 2\]"),
    ],
)
def test_bad_input_is_quoted(call, quoted):
    with pytest.raises((ValueError, TypeError), match=quoted):
        call()


def test_an_unfitted_model_has_no_risk():
    with pytest.raises(NotFittedError):
        NoisySine().risk(polynomial(3))
