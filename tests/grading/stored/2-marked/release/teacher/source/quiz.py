# %% [markdown] lang="en"
# # Quiz: error rates ({{ max_points:g }} points)

# %% [markdown] lang="fr"
# # Interrogation : taux d’erreur ({{ max_points:g }} points)

# %% tags=["given"]
import numpy as np


def draw_labels(m, seed):
    return np.random.default_rng(seed).integers(0, 2, m)

# %% [markdown]
# ## 1. Error rate ({{ points:g }} pt)
# Return the share of wrong predictions, without scikit-learn.

# %% tags=["answer"]
def error_rate(y, predictions):
    return ...  # a number in [0, 1] || un nombre dans [0, 1]

# %% tags=["key"]
from coursekit.questions import choice, function, value, written


def two_labellings(rng):
    return [(draw_labels(m, rng), draw_labels(m, rng)) for m in rng.integers(5, 50, size=6)]


@function(
    points=2,
    examples=[(np.array([0, 1, 1, 0]), np.array([0, 1, 0, 0]))],
    cases=two_labellings,
    forbidden=["sklearn.zero_one_loss", "sklearn.accuracy_score"],
)
def error_rate(y, predictions):
    return np.mean(y != predictions)


@error_rate.mistake(tr("This is the accuracy.", "C’est le taux de bonnes réponses."))
def _(y, predictions):
    return np.mean(y == predictions)

# %% [markdown]
# ## 2. Counting ({{ points:g }} pt)
# A classifier gets {{ rate:.0% }} of {{ m:, }} examples wrong. How many does it get right?

# %% tags=["answer"]
right_count = ...

# %% tags=["key"]
@value(givens=lambda rng: {"m": 100 * rng.integers(10, 90), "rate": rng.integers(5, 60) / 100})
def right_count(m, rate):
    return round(m * (1 - rate))


@right_count.mistake(tr("You counted the errors.", "Vous avez compté les erreurs."))
def _(m, rate):
    return round(m * rate)

# %% [markdown]
# ## 3. Which error estimates the risk? ({{ points:g }} pt)
# **a.** The training error. **b.** The test error.

# %% tags=["answer"]
honest_error = ...  # "a" or "b" || "a" ou "b"

# %% tags=["key"]
honest_error = choice("b", wrong={"a": tr("The model has seen these examples.", "Le modèle a vu ces exemples.")})

# %% [markdown]
# ## 4. Proof ({{ points:g }} pt)
# Show that the test error of a fixed classifier is unbiased.

# %% tags=["answer"]
unbiased_proof = r"""
...
"""

# %% tags=["key"]
unbiased_proof = written(points=2, rubric="1: linearity of expectation. 1: each loss has mean $R$.")

# %% [markdown]
# # Optional part
# ## 5. A random half ({{ points:g }} pt)
# Return `m // 2` different indices below `m`, drawn with the generator `rng`.

# %% tags=["answer"]
def random_half(m, rng):
    return ...

# %% tags=["support"]
def with_two_generators(answer, m, seed):
    return [answer(m, np.random.default_rng(seed + shift)) for shift in (0, 1)]


def as_halves(halves, m, seed):
    first, second = map(set, halves)
    return {"sizes": [len(halves[0]), len(first & set(range(m)))], "random": first != second}

# %% tags=["key"]
@function(
    examples=[(40, 0)],
    cases=lambda rng: [(m, rng.integers(10**6)) for m in rng.integers(60, 200, size=4).tolist()],
    call=with_two_generators,
    view=as_halves,
)
def random_half(m, rng):
    return rng.permutation(m)[: m // 2]


@random_half.mistake(tr("An index comes up twice.", "Un indice sort deux fois."))
def _(m, rng):
    return rng.integers(m, size=m // 2)
