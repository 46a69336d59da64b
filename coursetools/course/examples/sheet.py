# %% [markdown] lang="en"
# # Quiz ({{ max_points:g }} points)
#
# Run the cells in order. Replace each `...` with your answer, then run its check. Save the notebook with its outputs, and hand it in.

# %% [markdown] lang="fr"
# # Interrogation ({{ max_points:g }} points)
#
# Exécutez les cellules dans l’ordre. Remplacez chaque `...` par votre réponse, puis exécutez sa vérification. Enregistrez le notebook avec ses sorties, et rendez-le.

# %% tags=["given"]
import numpy as np

# %% [markdown] lang="en"
# ## 1. A function ({{ points:g }} pt)
#
# Return the largest gap, in absolute value, between a label and its prediction.

# %% [markdown] lang="fr"
# ## 1. Une fonction ({{ points:g }} pt)
#
# Renvoyez le plus grand écart, en valeur absolue, entre une étiquette et sa prédiction.

# %% tags=["answer"]
def largest_gap(y, predictions):
    return ...

# %% tags=["key"]
# Students never get a cell tagged "key". || Les étudiants ne reçoivent jamais une cellule marquée "key".
from coursekit.questions import choice, function, select_all, value, written


@function(
    points=2,
    examples=[(np.array([1.0, 2.0, 3.0]), np.array([1.5, 4.0, 3.0]))],  # public || publics
    cases=lambda rng: [(rng.normal(size=m), rng.normal(size=m)) for m in (5, 20, 50)],  # hidden || cachés
)
def largest_gap(y, predictions):
    return np.max(np.abs(y - predictions))


@largest_gap.mistake(tr("A gap may be negative.", "Un écart peut être négatif."), share=0.5)
def _(y, predictions):
    return np.max(y - predictions)

# %% [markdown] lang="en"
# ## 2. A number ({{ points:g }} pt)
#
# Of {{ m:d }} examples, {{ m_test:d }} are set aside for the test. What share is left for training?

# %% [markdown] lang="fr"
# ## 2. Un nombre ({{ points:g }} pt)
#
# Sur {{ m:d }} exemples, {{ m_test:d }} sont réservés au test. Quelle proportion reste pour l’apprentissage ?

# %% tags=["answer"]
training_share = ...

# %% tags=["key"]
# Each release draws its own givens, as does each student of a roster. || Chaque publication tire ses propres nombres, comme chaque étudiant d’une liste.
@value(givens=lambda rng: {"m": rng.integers(700, 999), "m_test": rng.integers(100, 300)})
def training_share(m, m_test):
    return 1 - m_test / m


@training_share.mistake(tr("This is the test set's share.", "C’est la part de la base de test."))
def _(m, m_test):
    return m_test / m

# %% [markdown] lang="en" tags=["shuffle"]
# ## 3. A choice ({{ points:g }} pt)
#
# The test set is made four times larger. The spread of the test error is:
#
# - **a.** halved.
# - **b.** divided by four.
# - **c.** unchanged.

# %% [markdown] lang="fr" tags=["shuffle"]
# ## 3. Un choix ({{ points:g }} pt)
#
# La base de test devient quatre fois plus grande. L’écart type de l’erreur de test est :
#
# - **a.** divisé par deux.
# - **b.** divisé par quatre.
# - **c.** inchangé.

# %% tags=["answer"]
new_spread = ...  # a letter, such as "a" || une lettre, comme "a"

# %% tags=["key"]
new_spread = choice(
    "a",
    wrong={
        "b": tr("That happens to the variance.", "C’est ce qui arrive à la variance."),
        "c": tr("A mean of more draws varies less.", "Une moyenne de plus de tirages varie moins."),
    },
)

# %% [markdown] lang="en" tags=["shuffle"]
# ## 4. Several choices ({{ points:g }} pt)
#
# Select all that change when the test set is drawn again.
#
# - **a.** The test error.
# - **b.** The risk.
# - **c.** The ends of the confidence interval.

# %% [markdown] lang="fr" tags=["shuffle"]
# ## 4. Plusieurs choix ({{ points:g }} pt)
#
# Cochez tout ce qui change quand on tire une autre base de test.
#
# - **a.** L’erreur de test.
# - **b.** Le risque.
# - **c.** Les bornes de l’intervalle de confiance.

# %% tags=["answer"]
what_changes = ...  # letters, such as ["a", "b"] || des lettres, comme ["a", "b"]

# %% tags=["key"]
what_changes = select_all(["a", "c"], wrong={"b": tr("The risk is a fixed number.", "Le risque est un nombre fixé.")})

# %% [markdown] lang="en"
# ## 5. A written answer ({{ points:g }} pt)
#
# A colleague reports the error of their model on its training set. What do you tell them?

# %% [markdown] lang="fr"
# ## 5. Une réponse rédigée ({{ points:g }} pt)
#
# Un collègue annonce l’erreur de son modèle sur sa base d’apprentissage. Que lui dites-vous ?

# %% tags=["answer"]
advice = r"""
...
"""

# %% tags=["key"]
advice = written(
    rubric=[
        (1, tr("Says in which direction this error misleads.", "Dit dans quel sens cette erreur trompe.")),
        (1, tr("Says what to measure instead.", "Dit ce qu’il faut mesurer à la place.")),
    ],
    model=tr("It tends to be too low. Measure it on new examples.", "Elle tend à être trop basse. Mesurez-la sur de nouveaux exemples."),
)
