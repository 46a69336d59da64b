"""Made-up problems, for which the true risk of a fitted model is known.

Each has `sample(m, seed)`, `risk(model)`, `bayes_risk` (the lowest risk that any model can have)
and `loss`. `risk` takes anything with a `predict` method, or a plain function of X.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, ndtr, ndtri
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.validation import check_is_fitted

from coursekit._engine.inputs import (
    Array,
    Seed,
    count,
    counts,
    generator,
    non_negative,
    numbers,
    require,
    require_share,
)
from coursekit._engine.models import degree_of, is_plain_knn, neighbour_edges, slopes_and_intercept
from coursekit._engine.predictions import flat_predictions
from coursekit._engine.quadrature import Rule, gaussian_rule, hermite_rule, uniform_rule

MOST_FEATURES = 20_000
MOST_VALUES = 200_000_000
QUANTILES = 2**15


class Problem:
    """What the problems share. Each says how to `draw` examples, and what a model's `risk` is."""

    loss: ClassVar[str]
    d: int

    def sample(self, m: int, seed: Seed = 0) -> tuple[Array, Array]:
        """Draw m independent examples: X of shape (m, d) and y of shape (m,).

        `seed` is a whole number, or a NumPy generator, which then moves on. With the same seed, a
        larger sample starts with the smaller one.
        """
        X, y = self.draw(generator(seed), (count("m", m, most=MOST_VALUES // self.d),))
        return np.ascontiguousarray(X), y

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        """An array of examples. One call to `rng` makes a batch equal to samples drawn in turn."""
        raise NotImplementedError

    def _predict(self, model: Any, X: Array) -> Array:
        return flat_predictions(model, X, zero_or_one=self.loss == "zero_one")


@dataclass(frozen=True)
class LinearGaussian(Problem):
    """Regression: d standard Gaussian features, y = x · weights + Gaussian noise.

    `noise` is the standard deviation σ of the noise. Every weight is 1/√d, so the signal has
    variance 1. The loss is the squared error.
    """

    d: int
    noise: float
    loss: ClassVar[str] = "squared"

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", count("d", self.d, most=MOST_FEATURES))
        non_negative("noise", self.noise)

    @property
    def weights(self) -> Array:
        return np.full(self.d, self.d**-0.5)

    @property
    def bayes_risk(self) -> float:
        return float(self.noise) ** 2

    def target(self, X: ArrayLike) -> Array:
        """The best prediction for each row of X."""
        return np.asarray(X) @ self.weights

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        z = rng.standard_normal((*shape, self.d + 1))
        return z[..., :-1], z @ np.append(self.weights, self.noise)

    def risk(self, model: Any) -> float:
        """σ² + E (f(X) − target(X))².

        Exact for a linear model, and for a polynomial if (degree + 1)^d ≤ 65,536. Otherwise a sum
        over 65,536 Sobol points, within about 1 % of the second term, and 0.1 % if d ≤ 2.
        """
        degree = degree_of(model, self.loss)
        if degree == 1:
            slopes, intercept = slopes_and_intercept(lambda X: self._predict(model, X), self.d)
            return float(self.linear_risk(slopes, intercept))
        exact = None if degree is None else self.exact_rule(degree)
        rules = [exact] if exact else gaussian_rule(self.d, 2**16)
        excess = total = 0.0
        for X, weights in rules:
            excess += weights @ (self._predict(model, X) - self.target(X)) ** 2
            total += weights.sum()
        return self.bayes_risk + float(excess / total)

    def exact_rule(self, degree: int) -> Rule | None:
        """Points and weights that give the risk of a polynomial of this degree, if few enough."""
        degree = max(degree, 1)
        return hermite_rule(self.d, degree) if (degree + 1) ** self.d <= 2**16 else None

    def linear_risk(self, slopes: Array, intercept: Array) -> Array:
        """The risk of x ↦ slopes · x + intercept: σ² + ‖slopes − weights‖² + intercept²."""
        return self.bayes_risk + ((slopes - self.weights) ** 2).sum(axis=-1) + intercept**2

    def mean_risk(self, n: ArrayLike) -> Any:
        """The mean risk of least squares with an intercept, over training sets of n examples.

        It is σ² (1 + 1/n) (n − 2) / (n − d − 2), for n > d + 2. `n` may be an array.
        """
        n = counts("n", n)
        require(n > self.d + 2, "mean_risk_undefined", n, least=self.d + 3)
        risk = self.bayes_risk * (1 + 1 / n) * (n - 2) / (n - self.d - 2)
        return risk if n.ndim else float(risk)


@dataclass(frozen=True)
class NoisySine(Problem):
    """Regression: x uniform on [−1, 1], y = sin(πx) + Gaussian noise.

    `noise` is the standard deviation σ of the noise. The loss is the squared error.
    """

    noise: float = 0.3
    d: ClassVar[int] = 1  # type: ignore[misc]
    loss: ClassVar[str] = "squared"

    def __post_init__(self) -> None:
        non_negative("noise", self.noise)

    @property
    def bayes_risk(self) -> float:
        return float(self.noise) ** 2

    def target(self, x: ArrayLike) -> Array:
        """The best prediction, sin(πx). A table X of one column gives a flat array, like y."""
        x = np.asarray(x)
        return np.sin(np.pi * (x[:, 0] if x.shape[1:] == (1,) else x))

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        z = rng.standard_normal((*shape, 2))
        x = 2 * ndtr(z[..., 0]) - 1
        return x[..., None], np.sin(np.pi * x) + self.noise * z[..., 1]

    def risk(self, model: Any) -> float:
        """σ² + E (f(X) − sin(πX))², by Gauss–Legendre quadrature.

        Exact to rounding for a polynomial. Otherwise a sum over 16,384 points, within about 0.0001
        for a model with steps, such as k-NN or a tree.
        """
        degree = degree_of(model, self.loss)
        X, weights = uniform_rule(4096, 4) if degree is None else self.exact_rule(degree)
        return self.bayes_risk + float(weights @ (self._predict(model, X) - self.target(X)) ** 2)

    def exact_rule(self, degree: int) -> Rule:
        """Points and weights that give the risk of a polynomial of this degree."""
        return uniform_rule(1, degree + 16)


@dataclass(frozen=True)
class TwoGaussians(Problem):
    """Classification: two equally likely classes, 0 and 1, each a Gaussian of unit covariance.

    Their centres are at −distance/2 and +distance/2 on the first of the d axes.
    """

    d: int = 2
    distance: float = 2.0
    loss: ClassVar[str] = "zero_one"

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", count("d", self.d, most=MOST_FEATURES))
        non_negative("distance", self.distance)

    @property
    def bayes_risk(self) -> float:
        return float(ndtr(-self.distance / 2))

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        X, y = _gaussians_and_coin(rng, shape, self.d)
        X[..., 0] += self.distance * (y - 0.5)
        return X, y

    def risk(self, model: Any) -> float:
        """The probability of a mistake.

        Exact for scikit-learn's linear classifiers. Otherwise a sum over Sobol points: 32,768 if
        d ≤ 2, within about 0.001; else 65,536, within about 0.003.
        """
        if degree_of(model, self.loss) == 1 and list(getattr(model, "classes_", ())) == [0, 1]:
            slopes, intercept = slopes_and_intercept(model.decision_function, self.d)
            if not slopes.any():
                return 0.5
            margins = slopes[0] * self.distance / 2 + np.array([intercept, -intercept])
            return float(ndtr(-margins / np.linalg.norm(slopes)).mean())
        excess = total = 0.0
        centre = np.eye(1, self.d) * self.distance / 2
        for z, weights in gaussian_rule(self.d, 2**14 if self.d <= 2 else 2**15):
            for X in (centre + z, -centre - z):
                # Where the model departs from the best rule, it pays |P(1 | x) − P(0 | x)| more.
                cost = np.abs(2 * expit(self.distance * X[:, 0]) - 1)
                departs = self._predict(model, X) != (X[:, 0] > 0)
                excess += weights @ np.where(departs, cost, 0)
                total += weights.sum()
        return self.bayes_risk + float(excess / total)


@dataclass(frozen=True)
class NoisyThreshold(Problem):
    """Classification: x uniform on [0, 1], y = 1 if x > 1/2, flipped with probability `flip`."""

    flip: float = 0.0
    d: ClassVar[int] = 1  # type: ignore[misc]
    loss: ClassVar[str] = "zero_one"

    def __post_init__(self) -> None:
        require(non_negative("flip", self.flip) <= 0.5, "bad_flip", self.flip)

    @property
    def bayes_risk(self) -> float:
        return float(self.flip)

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        u = rng.random((*shape, 2))
        return u[..., :1], ((u[..., 0] > 0.5) != (u[..., 1] < self.flip)).astype(np.int64)

    def risk(self, model: Any) -> float:
        """The probability of a mistake.

        Exact for k-NN with equal weights. Otherwise the model is read on 32,768 equal intervals,
        within 0.00002 for each change of its prediction.
        """
        if is_plain_knn(model, KNeighborsClassifier):
            check_is_fitted(model)
            edges = neighbour_edges(model.n_neighbors, np.sort(model._fit_X[:, 0]))
        else:
            edges = np.linspace(0, 1, 2**15 + 1)
        centres = (edges[:-1] + edges[1:]) / 2
        return float(self.step_risk(edges, self._predict(model, centres[:, None])))

    def step_risk(self, edges: Array, labels: Array) -> Array:
        """The risk of predicting labels[i] between edges[i] and edges[i + 1], from 0 to 1."""
        below, above = np.diff(np.minimum(edges, 0.5)), np.diff(np.maximum(edges, 0.5))
        return self.flip + (1 - 2 * self.flip) * np.where(labels, below, above).sum(axis=-1)

    def mean_risk(self, n: ArrayLike) -> Any:
        """The mean risk of 1-NN over training sets of n examples. `n` may be an array.

        With p = `flip` it is 2p(1 − p) + (1 − 2p)² q, where q = 1/(2(n + 1)) + 1/2^(n + 1) is the
        probability that the nearest neighbour lies on the other side of 1/2.
        """
        n, p = counts("n", n), self.flip
        risk = 2 * p * (1 - p) + (1 - 2 * p) ** 2 * (0.5 / (n + 1) + 0.5 ** (n + 1))
        return risk if n.ndim else float(risk)


@dataclass(frozen=True)
class CoinFlips(Problem):
    """Classification with nothing to learn: d standard Gaussian features, and a fair coin for y."""

    d: int
    loss: ClassVar[str] = "zero_one"
    bayes_risk: ClassVar[float] = 0.5

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", count("d", self.d, most=MOST_FEATURES))

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        return _gaussians_and_coin(rng, shape, self.d)

    def risk(self, model: Any) -> float:
        """Exactly 1/2, for any model that predicts 0 or 1."""
        self._predict(model, self.sample(8)[0])
        return 0.5


@dataclass(frozen=True)
class Patients:
    """The n patients of one clinic, who can be examined many times. `seed` picks the clinic.

    Each patient has a profile of 10 Gaussian measurements, and a fair coin for a diagnosis. A visit
    gives the profile plus noise; `similarity` is the correlation between two visits of one patient.
    So a model can recognise a patient, but can learn nothing about a new one.
    """

    n: int = 40
    similarity: float = 0.9
    seed: int = 0
    d: ClassVar[int] = 10

    def __post_init__(self) -> None:
        object.__setattr__(self, "n", count("n", self.n, most=MOST_VALUES // self.d))
        object.__setattr__(self, "seed", count("seed", self.seed, least=0))
        require_share("similarity", self.similarity)

    def visits(self, each: int, seed: Seed = 0) -> tuple[Array, Array, Array]:
        """X, y and each row's patient number. Another `seed` gives new visits of these patients."""
        each = count("each", each, most=MOST_VALUES // (self.n * self.d))
        profiles, diagnoses = CoinFlips(self.d).sample(self.n, self.seed)
        # A stream of its own: with equal seeds, the noise would otherwise repeat the profiles.
        rng = np.random.default_rng([self.seed, int(generator(seed).integers(1, 2**62))])
        patient = np.arange(self.n).repeat(each)
        noise = rng.standard_normal((len(patient), self.d))
        X = np.sqrt(self.similarity) * profiles[patient] + np.sqrt(1 - self.similarity) * noise
        return X, diagnoses[patient], patient

    def risk(self, model: Any) -> float:
        """The probability of a mistake on a new patient: exactly 1/2."""
        return CoinFlips(self.d).risk(model)


@dataclass(frozen=True)
class Screening(Problem):
    """Classification: a person is ill (y = 1) with probability `prevalence`.

    The one feature is a Gaussian marker of variance 1, centred on 0 for the healthy and on 3 for
    the ill. The instrument adds `drift` to every reading.
    """

    prevalence: float = 0.05
    drift: float = 0.0
    distance: ClassVar[float] = 3.0
    d: ClassVar[int] = 1  # type: ignore[misc]
    loss: ClassVar[str] = "zero_one"

    def __post_init__(self) -> None:
        require_share("prevalence", self.prevalence)
        object.__setattr__(self, "drift", numbers("drift", self.drift).item())

    @property
    def bayes_risk(self) -> float:
        p = self.prevalence
        if p in (0, 1):
            return 0.0
        threshold = self.distance / 2 + np.log((1 - p) / p) / self.distance
        return float((1 - p) * ndtr(-threshold) + p * ndtr(threshold - self.distance))

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Array, Array]:
        z = rng.standard_normal((*shape, 2))
        y = (ndtr(z[..., 1]) < self.prevalence).astype(np.int64)
        return (z[..., 0] + self.distance * y + self.drift)[..., None], y

    def class_risks(self, model: Any) -> tuple[float, float]:
        """The probability of a mistake on a healthy person, and on an ill one.

        The model is read at 32,768 quantiles of each class, so each result is within 0.00002 for
        each change of its prediction.
        """
        healthy = ndtri((np.arange(QUANTILES) + 0.5) / QUANTILES)[:, None] + self.drift
        alarms = self._predict(model, healthy) != 0
        misses = self._predict(model, healthy + self.distance) != 1
        return float(alarms.mean()), float(misses.mean())

    def risk(self, model: Any) -> float:
        """The probability of a mistake: the `class_risks`, weighted by the classes' shares."""
        healthy, ill = self.class_risks(model)
        return (1 - self.prevalence) * healthy + self.prevalence * ill


def _gaussians_and_coin(
    rng: np.random.Generator, shape: tuple[int, ...], d: int
) -> tuple[Array, Array]:
    z = rng.standard_normal((*shape, d + 1))
    return z[..., :-1], (z[..., -1] > 0).astype(np.int64)
