# %% [markdown] lang="en"
# # 20 · A lucky test set
#
# How far can a test error land from the risk?
#
# **You need** [lesson 02](02_test_error.ipynb) (test error). **Time:** {{ duration().total }} minutes.

# %% [markdown] lang="fr"
# # 20 · Une base de test chanceuse
#
# À quelle distance du risque une erreur de test peut-elle tomber ?
#
# **Prérequis :** la [leçon 02](02_test_error.ipynb) (erreur de test). **Durée :** {{ duration().total }} minutes.

# %%
import matplotlib.pyplot as plt
import numpy as np

from coursekit import Practice, set_language

set_language(tr("en", "fr"))
exercises = Practice("20_example")

# %% [markdown] lang="en" tags=["predict"]
# ## 1. Ten thousand test sets
#
# **Predict.** A model has a risk of 20%. How often does it make at most 15 mistakes on 100 new examples?
#
# - **a.** Almost never.
# - **b.** About one time in eight.

# %% [markdown] lang="fr" tags=["predict"]
# ## 1. Dix mille bases de test
#
# **Votre pronostic.** Un modèle a un risque de 20 %. À quelle fréquence fait-il au plus 15 erreurs sur 100 nouveaux exemples ?
#
# - **a.** Presque jamais.
# - **b.** Environ une fois sur huit.

# %% tags=["answer"]
luck = ...  # "a" or "b" || "a" ou "b"
exercises.predict("luck", luck)

# %% tags=["key"]
# Key cells see one another, and none of the lesson's variables or imports. || Les cellules key se voient entre elles, mais ne voient ni les variables ni les imports de la leçon.
from coursekit.questions import drill, prediction, value

luck = prediction("b", wrong={"a": tr("A hundred examples are few.", "Cent exemples, c’est peu.")})

# %% tags=["reveal", "slide"]
mistakes = np.random.default_rng(0).binomial(100, 0.2, size=10_000)
plt.hist(mistakes, bins=range(41))
plt.xlabel(tr("mistakes on 100 examples", "erreurs sur 100 exemples"))
plt.show()

# %% [markdown] lang="en" tags=["reveal"]
# It happened on {{ np.mean(mistakes <= 15):.0% }} of the test sets.

# %% [markdown] lang="fr" tags=["reveal"]
# C’est arrivé sur {{ np.mean(mistakes <= 15):.0% }} des bases de test.

# %% tags=["claim"]
# Students do not see this cell. It checks what the text says. || Les étudiants ne voient pas cette cellule. Elle vérifie ce que dit le texte.
assert 1 / 9 < np.mean(mistakes <= 15) < 1 / 7

# %% [markdown] lang="en" tags=["terms"]
# - **lucky test set** (easy test set): One on which the test error falls well below the risk.

# %% [markdown] lang="fr" tags=["terms"]
# - **base de test chanceuse** (base facile) : Une base sur laquelle l’erreur de test tombe bien en dessous du risque.

# %% [markdown] lang="en"
# ## Exercise
#
# The spread of a test error is $\sqrt{R(1 - R) / m}$. Compute it for $R = 0.2$ and $m = 100$.

# %% [markdown] lang="fr"
# ## Exercice
#
# L’écart type d’une erreur de test vaut $\sqrt{R(1 - R) / m}$. Calculez-le pour $R = 0{,}2$ et $m = 100$.

# %% tags=["answer"]
spread = ...
exercises.check("spread", spread)

# %% tags=["key"]
@value(hints=[tr("The variance is 0.2 × 0.8 / 100.", "La variance vaut 0,2 × 0,8 / 100.")], recap=1)
def spread():
    return (0.2 * 0.8 / 100) ** 0.5


@spread.mistake(tr("This is the variance.", "C’est la variance."))
def _():
    return 0.2 * 0.8 / 100


# A drill is asked after the recap, in the revision and in the mock exam. || Un entraînement est posé après le résumé, dans les révisions et dans l’examen blanc.
@value(
    givens=lambda rng: {"m": 100 * rng.integers(2, 50)},
    statement=tr("The risk is 0.5. Give the spread of the test error on {{ m:, }} examples.", "Le risque vaut 0,5. Donnez l’écart type de l’erreur de test sur {{ m:, }} exemples."),
)
def spread_at_one_half(m):
    return (0.25 / m) ** 0.5


spread_again = drill(spread_at_one_half, recap=1, section=tr("Exercise", "Exercice"))

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - A test error is random. Its spread is $\sqrt{R(1 - R) / m}$.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Une erreur de test est aléatoire. Son écart type vaut $\sqrt{R(1 - R) / m}$.
