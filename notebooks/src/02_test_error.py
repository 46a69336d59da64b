# %% [markdown] lang="en"
# # 02 · Test error
#
# **You will be able to** estimate a risk on a test set, say how far off the estimate may be, and tune a model without spoiling it.
#
# **You need** [lesson 01](01_empirical_risk.ipynb) (risk, bias) and [lesson 00](00_start_here.ipynb) (spread, standard error, binomial distribution). **Time:** {{ duration().total }} minutes, or {{ duration().short }} by the short path.

# %% [markdown] lang="fr"
# # 02 · L’erreur de test
#
# **Vous saurez** estimer un risque sur une base de test, dire de combien l’estimation peut se tromper, et régler un modèle sans la fausser.
#
# **Prérequis :** la [leçon 01](01_empirical_risk.ipynb) (risque, biais) et la [leçon 00](00_start_here.ipynb) (écart type, erreur type, loi binomiale). **Durée :** {{ duration().total }} minutes, ou {{ duration().short }} par le parcours court.

# %% tags=["setup"]
import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from coursekit import NoisyThreshold, Practice, TwoGaussians, empirical_risk, set_language, simulate
from coursekit.figures import held_out as figures

set_language(tr("en", "fr"))
exercises = Practice("02_test_error")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, drill, function, prediction, value
from coursekit.questions.attempt import plain

# %% [markdown] lang="en"
# ## Three teams, three results
#
# Lesson 01 ended on a 1-NN classifier whose training error was zero. To judge it, we need examples that it has never seen. We hand this classifier, already fitted, to three teams. Each collects 100 new examples and counts the mistakes.

# %% [markdown] lang="fr"
# ## Trois équipes, trois résultats
#
# La leçon 01 s’achevait sur un classifieur 1-NN dont l’erreur d’apprentissage était nulle. Pour le juger, il faut des exemples qu’il n’a jamais vus. Confions ce classifieur, déjà appris, à trois équipes. Chacune recueille 100 nouveaux exemples et compte les erreurs.

# %%
clouds = TwoGaussians()
points, classes = clouds.sample(200, seed=0)
f = KNeighborsClassifier(1).fit(points, classes)
test_sets = [clouds.sample(100, seed=team) for team in (1, 2, 3)]
figures.teams(f, test_sets)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

assert f.score(points, classes) == 1
counts = set()
for panel, (new_X, new_y) in zip(shown.panels, test_sets, strict=True):
    wrong = classes[np.linalg.norm(new_X[:, None] - points, axis=2).argmin(axis=1)] != new_y
    assert_plots(panel, new_X[~wrong].T, new_X[wrong].T)
    counts.add(wrong.sum())
assert len(counts) == 3

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** 2,000 teams test the same classifier, each on 100 new examples. Where will their error rates fall? (From 20% to 21% is one **point**.)
#
# - **a.** Under the true risk, on average.
# - **b.** Around the true risk, typically 1 point away.
# - **c.** Around it, typically 4 points away.
# - **d.** Around it, typically 15 points away.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** 2 000 équipes testent le même classifieur, chacune sur 100 nouveaux exemples. Où tomberont leurs taux d’erreur ? (De 20 % à 21 %, il y a un **point**.)
#
# - **a.** Sous le vrai risque, en moyenne.
# - **b.** Autour du vrai risque, à 1 point près en général.
# - **c.** Autour de lui, à 4 points près.
# - **d.** Autour de lui, à 15 points près.

# %% [markdown] lang="en" tags=["notes"]
# Two things are at stake: the centre and the width. After lesson 01, some will expect optimism everywhere.

# %% [markdown] lang="fr" tags=["notes"]
# Deux choses sont en jeu : le centre et la largeur. Après la leçon 01, certains verront de l’optimisme partout.

# %% tags=["answer"]
teams_guess = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.predict("teams_guess", teams_guess)

# %% tags=["key"]
teams_guess = prediction(
    "c",
    wrong={
        "a": tr("That is what a training error does. This classifier has never seen these examples.", "C’est le défaut d’une erreur d’apprentissage. Ici, le classifieur n’a jamais vu ces exemples."),
        "b": tr("The centre is right, but 100 examples are fewer than they seem.", "Le centre est le bon, mais 100 exemples, c’est moins qu’on ne croit."),
        "d": tr("The centre is right, but only the most extreme teams are that far off.", "Le centre est le bon, mais seules les équipes les plus extrêmes s’en écartent autant."),
    },
)

# %% [markdown] lang="en" tags=["statement"]
# > **Test error.** A *test set* $S_{\text{test}}$ holds $m_{\text{test}}$ examples $(\boldsymbol{x}'_i, y'_i)$ that played no part in making the model $f$. The *test error* is the mean loss on them:
# >
# > $$R_{\text{test}}(f) = \frac{1}{m_{\text{test}}} \sum_{i=1}^{m_{\text{test}}} \ell(f, \boldsymbol{x}'_i, y'_i)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Erreur de test.** Une *base de test* (ou *ensemble de test*) $S_{\text{test}}$ contient $m_{\text{test}}$ exemples $(\boldsymbol{x}'_i, y'_i)$ qui n’ont joué aucun rôle dans la fabrication du modèle $f$. L’*erreur de test* est la perte moyenne sur ces exemples :
# >
# > $$R_{\text{test}}(f) = \frac{1}{m_{\text{test}}} \sum_{i=1}^{m_{\text{test}}} \ell(f, \boldsymbol{x}'_i, y'_i)$$

# %% [markdown] lang="en" tags=["terms"]
# - **test set** (hold-out set): Examples that played no part in making a model, kept to measure it.
# - **test error**: A model's mean loss on a test set.
# - **point** (percentage point): A difference of 0.01 between two rates, as from 20% to 21%.

# %% [markdown] lang="fr" tags=["terms"]
# - **base de test** (ensemble de test ; échantillon de test) : Des exemples qui n’ont joué aucun rôle dans la fabrication d’un modèle, réservés pour l’évaluer.
# - **erreur de test** : La perte moyenne d’un modèle sur une base de test.
# - **point** (point de pourcentage) : Un écart de 0,01 entre deux taux, comme de 20 % à 21 %.

# %% [markdown] lang="en"
# This is the formula of the empirical risk. Only the examples have changed, so the code is the same. Here is the first team's test error: by hand, with `coursekit`, and with scikit-learn, whose `score` for a classifier is the share of *right* answers.

# %% [markdown] lang="fr"
# C’est la formule du risque empirique. Seuls les exemples ont changé, et le code reste le même. Voici l’erreur de test de la première équipe : à la main, avec `coursekit`, puis avec scikit-learn, dont le `score` est, pour un classifieur, la proportion de *bonnes* réponses.

# %%
X_new, y_new = test_sets[0]
by_hand = np.mean(f.predict(X_new) != y_new)
print(f"NumPy {by_hand:.2f}, coursekit {empirical_risk(f, X_new, y_new):.2f}, scikit-learn {1 - f.score(X_new, y_new):.2f}")

# %% tags=["claim"]
assert np.allclose([empirical_risk(f, X_new, y_new), 1 - f.score(X_new, y_new)], by_hand)

# %% [markdown] lang="en"
# ## Many test sets
#
# In real work you have one test set. Here we can draw as many as we like, and see what that one might have been. The function below draws one long sample, lays its losses out with one test set on each row, and returns the mean of each row.

# %% [markdown] lang="fr"
# ## Beaucoup de bases de test
#
# En pratique, on n’a qu’une base de test. Ici, nous pouvons en tirer autant que nous voulons, et voir ce qu’elle aurait pu donner. La fonction ci-dessous tire un long échantillon, range ses pertes dans un tableau, à raison d’une base de test par ligne, et renvoie la moyenne de chaque ligne.

# %%
def errors_on_new_sets(model, sets, size, seed):
    X, y = clouds.sample(sets * size, seed=seed)
    losses = model.predict(X) != y
    return losses.reshape(sets, size).mean(axis=1)

# %% tags=["reveal", "slide"]
errors = errors_on_new_sets(f, sets=2000, size=100, seed=4)
risk = clouds.risk(f)
figures.many_test_sets(errors, 100, risk)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

spread = np.sqrt(risk * (1 - risk) / 100)
# Two standard errors of a mean; four of a standard deviation.
assert abs(errors.mean() - risk) < 2 * spread / np.sqrt(2000)
assert abs(errors.std() - spread) < 4 * spread / np.sqrt(2 * 2000)
assert round(100 * errors.std()) == 4
shares = np.bincount(np.rint(100 * errors).astype(int), minlength=101) / 2000
assert_plots(shown.panels[0], (np.arange(101) / 100, shares), risk)

# %% [markdown] lang="en" tags=["reveal"]
# The mean is on the risk, up to the error of the simulation: the optimism of the training error is gone.
#
# But the histogram is wide: its spread is {{ 100 * errors.std():.1f }} points, and the formula below gives {{ 100 * np.sqrt(risk * (1 - risk) / 100):.1f }}. The luckiest team reports {{ errors.min():.0% }} and the unluckiest {{ errors.max():.0% }}, for the same classifier. Neither did anything wrong.

# %% [markdown] lang="fr" tags=["reveal"]
# La moyenne rejoint le risque, au hasard de la simulation près : l’optimisme de l’erreur d’apprentissage a disparu.
#
# Mais l’histogramme est large : son écart type vaut {{ 100 * errors.std():.1f }} points, et la formule ci-dessous donne {{ 100 * np.sqrt(risk * (1 - risk) / 100):.1f }}. L’équipe la plus chanceuse annonce {{ errors.min():.0% }} et la moins chanceuse {{ errors.max():.0% }}, pour le même classifieur. Aucune n’a mal travaillé.

# %% [markdown] lang="en" tags=["statement"]
# > **The test error is unbiased.** Suppose that the test examples are i.i.d. draws of $(\boldsymbol{X}, Y)$, and that they are independent of $f$. Then, over the draw of the test set,
# >
# > $$\mathbb{E}\, R_{\text{test}}(f) = R(f)$$
# >
# > With the 0–1 loss, the number of mistakes is binomial, with parameters $m_{\text{test}}$ and $R(f)$. The spread of the test error is
# >
# > $$\sqrt{\frac{R(f)\,(1 - R(f))}{m_{\text{test}}}}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **L’erreur de test est sans biais.** Supposons que les exemples de test soient des tirages i.i.d. de $(\boldsymbol{X}, Y)$, indépendants de $f$. Alors, en moyenne sur le tirage de la base de test,
# >
# > $$\mathbb{E}\, R_{\text{test}}(f) = R(f)$$
# >
# > Avec la perte 0–1, le nombre d’erreurs suit la loi binomiale de paramètres $m_{\text{test}}$ et $R(f)$. L’écart type de l’erreur de test vaut
# >
# > $$\sqrt{\frac{R(f)\,(1 - R(f))}{m_{\text{test}}}}$$

# %% [markdown] lang="en" tags=["proof"]
# **Proof.**
#
# 1. Freeze $f$, however it was made. The test examples are independent of $f$, so knowing $f$ tells us nothing about them: they are still i.i.d. draws of $(\boldsymbol{X}, Y)$.
# 2. To them, $f$ is a model fixed in advance. By lesson 01, its mean loss has expectation $R(f)$ and variance $v / m_{\text{test}}$, where $v$ is the variance of one loss.
# 3. A 0–1 loss equals 1 with probability $R(f)$, so $v = R(f)(1 - R(f))$. A sum of $m_{\text{test}}$ such independent losses is binomial. ∎

# %% [markdown] lang="fr" tags=["proof"]
# **Démonstration.**
#
# 1. Figeons $f$, quelle que soit la façon dont il a été obtenu. Les exemples de test sont indépendants de $f$ : connaître $f$ n’apprend rien sur eux, et ils restent des tirages i.i.d. de $(\boldsymbol{X}, Y)$.
# 2. Pour eux, $f$ est un modèle fixé d’avance. D’après la leçon 01, sa perte moyenne a pour espérance $R(f)$ et pour variance $v / m_{\text{test}}$, où $v$ est la variance d’une perte.
# 3. Une perte 0–1 vaut 1 avec probabilité $R(f)$, donc $v = R(f)(1 - R(f))$. Une somme de $m_{\text{test}}$ pertes indépendantes de ce type est binomiale. ∎

# %% [markdown] lang="en" tags=["notes"]
# Step 1 is the whole idea: to new examples, a fitted model is a fixed one. The rest is the previous lesson.

# %% [markdown] lang="fr" tags=["notes"]
# Toute l’idée est dans l’étape 1 : pour de nouveaux exemples, un modèle appris est un modèle fixé. Le reste vient de la leçon précédente.

# %% [markdown] lang="en"
# Notice what the formula leaves out: the algorithm, the number of features, the size of the training set. They matter only through $R(f)$.
#
# With the sliders, go from 100 test examples to 400, then to 1,600, and read the spread. Then set the risk to 1% with 25 examples. What is the likeliest test error?

# %% [markdown] lang="fr"
# Remarquez ce qui ne figure pas dans la formule : l’algorithme, le nombre de variables, la taille de la base d’apprentissage. Ils n’interviennent qu’à travers $R(f)$.
#
# Avec les curseurs, passez de 100 exemples de test à 400, puis à 1 600, et lisez l’écart type. Réglez ensuite le risque à 1 % avec 25 exemples. Quelle est l’erreur de test la plus probable ?

# %% tags=["slide"]
figures.spread_explorer()

# %% [markdown] lang="en" tags=["notes"]
# Before each move, ask how many examples would halve the spread. End on a risk of 1% with 25 examples: most teams see no mistake.

# %% [markdown] lang="fr" tags=["notes"]
# Avant chaque déplacement, demandez combien d’exemples diviseraient l’écart type par deux. Terminez par un risque de 1 % avec 25 exemples : la plupart des équipes ne voient aucune erreur.

# %% tags=["claim"]
from scipy.stats import binom

from coursetools.course.claims import assert_plots

sizes = np.array([10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400])
for m_test, chosen_risk in [(100, 0.2), (1600, 0.4), (25, 0.01)]:
    law, curve = shown.chart(m_test=m_test, risk=chosen_risk).panels
    mistakes = np.arange(m_test + 1)
    heights = binom.pmf(mistakes, m_test, chosen_risk) / binom.pmf(int((m_test + 1) * chosen_risk), m_test, chosen_risk)
    assert_plots(law, chosen_risk, (mistakes[heights > 1e-3] / m_test, heights[heights > 1e-3]))
    assert_plots(curve, m_test, (sizes, 100 * binom.std(sizes, chosen_risk) / sizes))
assert heights.argmax() == 0 and np.isclose(binom.pmf(0, 25, 0.01), 0.99**25)
assert np.allclose(binom.std([100, 400, 1600], 0.2) / [100, 400, 1600], [0.04, 0.02, 0.01])

# %% [markdown] lang="en"
# Four times as many examples halve the spread. And with a risk of 1%, 25 examples show no mistake at all {{ 0.99**25:.0% }} of the time.

# %% [markdown] lang="fr"
# Il faut quatre fois plus d’exemples pour diviser l’écart type par deux. Et avec un risque de 1 %, une base de 25 exemples ne montre aucune erreur dans {{ 0.99**25:.0% }} des cas.

# %% [markdown] lang="en" tags=["example"]
# In real work $R(f)$ is unknown, so we put the test error in its place, and get a standard error. The first team made {{ 100 * by_hand:.0f }} mistakes in 100:
#
# $$\sqrt{ {{ by_hand:.2f }} \times {{ 1 - by_hand:.2f }} / 100} \approx {{ np.sqrt(by_hand * (1 - by_hand) / 100):.3f }}$$
#
# It should report "{{ by_hand:.0% }}, with a standard error of {{ 100 * np.sqrt(by_hand * (1 - by_hand) / 100):.0f }} points". This is a rough guide, and a poor one when mistakes are few.
#
# The three teams would do better to **pool** their work: add up their mistakes and their examples, as one test set of 300.

# %% [markdown] lang="fr" tags=["example"]
# En pratique, $R(f)$ est inconnu : on le remplace par l’erreur de test, ce qui donne une erreur type. La première équipe a compté {{ 100 * by_hand:.0f }} erreurs sur 100 :
#
# $$\sqrt{ {{ by_hand:.2f }} \times {{ 1 - by_hand:.2f }} / 100} \approx {{ np.sqrt(by_hand * (1 - by_hand) / 100):.3f }}$$
#
# Elle devrait annoncer « {{ by_hand:.0% }}, avec une erreur type de {{ 100 * np.sqrt(by_hand * (1 - by_hand) / 100):.0f }} points ». Ce n’est qu’un ordre de grandeur, peu fiable quand les erreurs sont rares.
#
# Les trois équipes feraient mieux de **réunir** leurs bases : en additionnant leurs erreurs et leurs exemples, elles auraient une seule base de 300.

# %% [markdown] lang="en" tags=["stop"]
# ☕ **A good place to stop.** Next, we see what spoils a test set.

# %% [markdown] lang="fr" tags=["stop"]
# ☕ **Vous pouvez faire une pause ici.** Nous verrons ensuite ce qui gâche une base de test.

# %% [markdown] lang="en"
# ## Break it: choose on the test set
#
# Everything rested on step 1: the test set is independent of $f$. It is not enough to keep it away from `fit`.
#
# Take 100 "classifiers" that ignore $\boldsymbol{x}$ and answer by tossing a coin. Each has a risk of exactly 50%, and none is trained on anything. We test them all on the first team's examples, and keep the best.

# %% [markdown] lang="fr"
# ## Mettons l’hypothèse en défaut : choisir sur la base de test
#
# Tout reposait sur l’étape 1 : la base de test est indépendante de $f$. Il ne suffit pas de la tenir à l’écart de `fit`.
#
# Prenons 100 « classifieurs » qui ignorent $\boldsymbol{x}$ et répondent à pile ou face. Chacun a un risque d’exactement 50 %, et aucun n’a été appris sur quoi que ce soit. Testons-les tous sur les exemples de la première équipe, et gardons le meilleur.

# %% tags=["slide"]
rng = np.random.default_rng(0)
guesses = rng.integers(0, 2, (100, len(y_new)))  # 0 or 1; one row for each coin-flipper || 0 ou 1 ; une ligne par classifieur
coin_errors = np.mean(guesses != y_new, axis=1)  # each row against y_new || chaque ligne est comparée à y_new
figures.coin_flippers(coin_errors)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

assert abs(coin_errors.mean() - 0.5) < 4 * 0.05 / np.sqrt(100)
assert coin_errors.min() < 0.5 - 0.05
counted = np.array([(number, np.count_nonzero(row - y_new) / 100) for number, row in enumerate(guesses, 1)])
best = counted[:, 1] == counted[:, 1].min()
assert_plots(shown.panels[0], 0.5, counted[~best].T, counted[best].T)

# %% [markdown] lang="en"
# Each of these test errors is unbiased. Their *minimum* is not: we picked the winner for its luck on these very examples, and luck does not carry over to new ones.
#
# You have met this before. Keeping the candidate with the smallest error on a set of examples *is* learning from that set. So the winner's test error is really a training error. Lesson 01's theorem on optimism applies, with the candidates as the family and the test set in the role of $S$.

# %% [markdown] lang="fr"
# Chacune de ces erreurs de test est sans biais. Leur *minimum* ne l’est pas : nous avons retenu le gagnant pour sa chance sur ces exemples-là, et la chance ne le suivra pas sur les suivants.
#
# Vous connaissez déjà ce phénomène. Garder le candidat qui a la plus petite erreur sur une base, *c’est* apprendre sur cette base. L’erreur de test du gagnant est donc en réalité une erreur d’apprentissage. Le théorème de la leçon 01 sur l’optimisme s’applique : les candidats forment la famille, et la base de test joue le rôle de $S$.

# %% [markdown] lang="en" tags=["statement"]
# > **Choosing spoils the test error.** Let the models $f_1, \dots, f_N$ be independent of an i.i.d. test set, and let $\hat f$ be the one with the smallest test error. Then
# >
# > $$\mathbb{E}\, R_{\text{test}}(\hat f) \;\leq\; \min_j R(f_j) \;\leq\; \mathbb{E}\, R(\hat f)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Après un choix, l’erreur de test est optimiste.** Soient $f_1, \dots, f_N$ des modèles indépendants d’une base de test i.i.d., et $\hat f$ celui qui a la plus petite erreur de test. Alors
# >
# > $$\mathbb{E}\, R_{\text{test}}(\hat f) \;\leq\; \min_j R(f_j) \;\leq\; \mathbb{E}\, R(\hat f)$$

# %% [markdown] lang="en"
# ## Train, validate, test
#
# Yet we must choose. The number of neighbours and the degree of a polynomial are **hyperparameters**: settings that `fit` does not learn. Tuning them on the test set is the same mistake as crowning a coin-flipper. The cure is a third set.

# %% [markdown] lang="fr"
# ## Apprendre, valider, tester
#
# Il faut pourtant bien choisir. Le nombre de voisins et le degré d’un polynôme sont des **hyperparamètres** : des réglages que `fit` n’apprend pas. Les régler sur la base de test, c’est commettre la même faute qu’avec nos classifieurs à pile ou face. Le remède : une troisième base.

# %% [markdown] lang="en" tags=["terms"]
# - **hyperparameter**: A setting of an algorithm that fitting does not learn, such as a degree.
# - **validation set** (development set): Examples kept to choose among fitted models.

# %% [markdown] lang="fr" tags=["terms"]
# - **hyperparamètre** : Un réglage de l’algorithme que l’apprentissage ne détermine pas, comme un degré.
# - **base de validation** (ensemble de validation) : Des exemples réservés au choix entre des modèles déjà appris.

# %% [markdown] lang="en" tags=["slide"]
# **Three sets, one job each.**
#
# | Set | Its job | Its error, for the final model |
# |---|---|---|
# | Training | Fit each candidate | Often too low |
# | Validation | Choose among the candidates | Optimistic |
# | Test | Measure the chosen one, once | Unbiased |

# %% [markdown] lang="fr" tags=["slide"]
# **Trois bases, chacune avec son rôle.**
#
# | Base | Son rôle | Son erreur, pour le modèle final |
# |---|---|---|
# | Apprentissage | Apprendre chaque candidat | Souvent trop basse |
# | Validation | Choisir parmi les candidats | Optimiste |
# | Test | Mesurer le modèle choisi, une seule fois | Sans biais |

# %% [markdown] lang="en"
# Usually all the examples come in one file, and we **hold out** some of them. Files are often sorted, so `train_test_split` shuffles the rows before it cuts. We cut 300 examples into 200, 50 and 50, and the test set goes aside first.

# %% [markdown] lang="fr"
# D’ordinaire, tous les exemples arrivent dans un même fichier, et l’on en **met de côté** une partie. Comme les fichiers sont souvent triés, `train_test_split` mélange les lignes avant de couper. Découpons 300 exemples en 200, 50 et 50, en écartant d’abord la base de test.

# %%
from sklearn.model_selection import train_test_split

X, y = clouds.sample(300, seed=5)
X_rest, X_test, y_rest, y_test = train_test_split(X, y, test_size=50, random_state=0)
X_train, X_val, y_train, y_val = train_test_split(X_rest, y_rest, test_size=50, random_state=0)

# %%
candidates = [KNeighborsClassifier(count).fit(X_train, y_train) for count in (1, 3, 5, 9, 15, 31)]
chosen = candidates[np.argmin([empirical_risk(model, X_val, y_val) for model in candidates])]
print(tr("neighbours:", "voisins :"), chosen.n_neighbors)
print(tr("validation error:", "erreur de validation :"), f"{empirical_risk(chosen, X_val, y_val):.2f}")
print(tr("test error:", "erreur de test :"), f"{empirical_risk(chosen, X_test, y_test):.2f}")
print(tr("true risk:", "vrai risque :"), f"{clouds.risk(chosen):.2f}")

# %% tags=["claim"]
assert all(abs(1 - chosen.score(*part) - clouds.risk(chosen)) > 0.03 for part in [(X_val, y_val), (X_test, y_test)])

# %% [markdown] lang="en"
# Both errors miss the risk by several points: one run cannot tell bad luck from a bias.

# %% [markdown] lang="fr"
# Les deux erreurs manquent le risque de plusieurs points : un seul essai ne permet pas de distinguer un biais de la malchance.

# %% [markdown] lang="en" tags=["detour"]
# ### Bad luck, or a bias?
#
# We keep the six fitted candidates, and repeat the choice 600 times, with new validation and test sets. In the two arrays, each row is a candidate and each column a repeat. Sharing a seed gives all six candidates the same sets.

# %% [markdown] lang="fr" tags=["detour"]
# ### Malchance ou biais ?
#
# Gardons les six candidats appris, et recommençons le choix 600 fois, sur de nouvelles bases de validation et de test. Les deux tableaux ont une ligne par candidat et une colonne par répétition. Grâce à la graine commune, les six candidats voient les mêmes bases.

# %%
on_validation = np.array([errors_on_new_sets(model, 600, 50, seed=6) for model in candidates])
on_test = np.array([errors_on_new_sets(model, 600, 50, seed=7) for model in candidates])
risks = np.array([clouds.risk(model) for model in candidates])

# %% tags=["slide"]
winners = on_validation.argmin(axis=0)  # the validation set alone decides || seule la base de validation décide
validation_errors = on_validation.min(axis=0)
test_errors = np.array([on_test[winners[repeat], repeat] for repeat in range(600)])
figures.after_choosing(validation_errors, test_errors, risks[winners])

# %% tags=["claim"]
from coursetools.course.claims import assert_plots


def in_standard_errors(gaps):
    return gaps.mean() / (gaps.std() / np.sqrt(len(gaps)))

assert in_standard_errors(validation_errors - risks[winners]) < -4
assert abs(in_standard_errors(test_errors - risks[winners])) < 4
assert validation_errors.mean() < risks.min() < risks[winners].mean()
assert validation_errors.mean() < clouds.bayes_risk
assert in_standard_errors(risks[winners] - risks.mean()) < -4
panels = shown.panels
for panel, table in zip(panels, (on_validation, on_test), strict=True):
    mistakes = np.rint(50 * np.choose(winners, table)).astype(int)
    assert_plots(panel, (np.arange(20) / 50, np.bincount(mistakes, minlength=20) / 600), risks[winners].mean(), mistakes.mean() / 50)

# %% [markdown] lang="en"
# The left panel is what you would report if you used one set both to choose and to measure. With only six candidates it is {{ 100 * (risks[winners] - validation_errors).mean():.1f }} points too low on average. It even beats the lowest possible risk, {{ clouds.bayes_risk:.1% }}, which no classifier can truly do.
#
# Choosing was still useful: the winner's risk averages {{ risks[winners].mean():.1% }}, against {{ risks.mean():.1% }} for a candidate picked at random. The only fault would be to report the error that made it win. And if the test error disappoints you, and you go back to try another idea? Then your test set has become a validation set. [Lesson 08](08_choosing.ipynb) shows where that leads.

# %% [markdown] lang="fr"
# Le graphique de gauche montre ce que vous annonceriez si une même base servait à choisir et à mesurer. Avec seulement six candidats, cette erreur est trop basse de {{ 100 * (risks[winners] - validation_errors).mean():.1f }} points en moyenne. Elle passe même sous le plus petit risque possible, {{ clouds.bayes_risk:.1% }}, ce qu’aucun classifieur ne peut réellement faire.
#
# Le choix a tout de même été utile : le risque du gagnant vaut en moyenne {{ risks[winners].mean():.1% }}, contre {{ risks.mean():.1% }} pour un candidat pris au hasard. La seule faute serait d’annoncer l’erreur qui l’a fait gagner. Et si l’erreur de test vous déçoit, et que vous retournez essayer une autre idée ? Votre base de test devient alors une base de validation. La [leçon 08](08_choosing.ipynb) montre où cela mène.

# %% [markdown] lang="en" tags=["detour"]
# ## What holding out costs
#
# Every example that tests is an example that does not train. To see the price, we turn to `NoisyThreshold`: $X$ is uniform on $[0, 1]$, the class says whether $X > 1/2$, and each label is then flipped with probability 0.1.
#
# For each share held out, we fit 5-NN to 1,000 training sets and keep only their true risks. The function returns their average, the *mean risk*, and the spread of a test error around the risk, from the formula above.

# %% [markdown] lang="fr" tags=["detour"]
# ## Ce que coûte la mise de côté
#
# Tout exemple qui sert à tester manque à l’apprentissage. Pour en voir le prix, passons à `NoisyThreshold` : $X$ est uniforme sur $[0, 1]$, la classe indique si $X > 1/2$, puis chaque étiquette est inversée avec probabilité 0,1.
#
# Pour chaque proportion mise de côté, on apprend un 5-NN sur 1 000 bases d’apprentissage, et l’on ne garde que les vrais risques. La fonction renvoie leur moyenne, le *risque moyen*, et l’écart type d’une erreur de test autour du risque, d’après la formule vue plus haut.

# %%
def risk_and_spread(total, share):
    m_test = round(share * total)
    problem, model = NoisyThreshold(flip=0.1), KNeighborsClassifier(5)
    runs = simulate(problem, model, m=total - m_test, repeats=1000, only="risk")
    variances = runs.risk * (1 - runs.risk) / m_test  # one for each fitted model || une par modèle appris
    return runs.risk.mean(), np.sqrt(variances.mean())

# %% tags=["slide"]
shares = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
results = {}
for total in (40, 400):
    results[total] = [risk_and_spread(total, share) for share in shares]
figures.cost_of_holding_out(shares, results)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

(few_risks, few_spreads), (many_risks, many_spreads) = (np.transpose(results[n]) for n in (40, 400))
assert (np.diff(few_risks) > 0).all() and few_risks[-1] > 1.8 * few_risks[0]
assert few_spreads[0] > few_risks[0] and few_spreads.min() > 0.07
assert round(few_spreads[4] / few_risks[4], 1) == 0.5
assert np.ptp(many_risks) < 0.01 and (many_spreads < few_spreads / 3).all()
# Real splits, refitted: the test error misses the risk by that spread.
threshold, stream, misses, truths = NoisyThreshold(flip=0.1), np.random.default_rng(1), [], []
for _ in range(200):
    x, labels = threshold.sample(40, stream)
    model = KNeighborsClassifier(5).fit(x[:20], labels[:20])
    truths.append(threshold.risk(model))
    misses.append(np.mean(model.predict(x[20:]) != labels[20:]) - truths[-1])
assert abs(np.std(misses) / few_spreads[4] - 1) < 4 / np.sqrt(2 * 200)
assert abs(np.mean(truths) - few_risks[4]) < 4 * np.std(truths) / np.sqrt(200)
for panel, total in zip(shown.panels, (40, 400), strict=True):
    means, spreads = np.transpose(results[total])
    assert_plots(panel, (shares, means - spreads, means + spreads), (shares, means))

# %% [markdown] lang="en"
# With 400 examples there is enough for both jobs on this easy problem. With 40, no share is good. Hold out 10%, and the spread, {{ 100 * results[40][0][1]:.0f }} points, is larger than the risk being measured. Hold out 80%, and the mean risk climbs from {{ results[40][0][0]:.0% }} to {{ results[40][-1][0]:.0% }}. Halfway, the spread is still half the risk. [Lesson 05](05_k_fold.ipynb) offers a way out.
#
# So the usual "80% to train, 20% to test" is a habit, not a law. The spread depends on the *number* of test examples, not on their share.

# %% [markdown] lang="fr"
# Avec 400 exemples, il y en a assez pour les deux tâches, sur ce problème facile. Avec 40, aucun découpage ne convient. Mettez 10 % de côté : l’écart type, {{ 100 * results[40][0][1]:.0f }} points, dépasse le risque à mesurer. Mettez-en 80 % : le risque moyen grimpe de {{ results[40][0][0]:.0% }} à {{ results[40][-1][0]:.0% }}. À mi-chemin, l’écart type vaut encore la moitié du risque. La [leçon 05](05_k_fold.ipynb) propose une issue.
#
# Le fameux « 80 % pour apprendre, 20 % pour tester » est donc une habitude, pas une loi. L’écart type dépend du *nombre* d’exemples de test, et non de leur proportion.

# %% [markdown] lang="en"
# ## Exercises

# %% [markdown] lang="fr"
# ## Exercices

# %% [markdown] lang="en"
# **1. Compute a number.** A classifier was fitted to 3,600 examples, and its risk is 0.1. You test it on 400 new examples. What is the spread of its test error? Give a number between 0 and 1, not points.

# %% [markdown] lang="fr"
# **1. Calculer un nombre.** Un classifieur a été appris sur 3 600 exemples, et son risque vaut 0,1. Vous le testez sur 400 nouveaux exemples. Quel est l’écart type de son erreur de test ? Donnez un nombre entre 0 et 1, et non des points.

# %% tags=["answer"]
error_spread = ...
exercises.check("error_spread", error_spread)

# %% tags=["key"]
@value(
    recap=2,
    hints=[
        tr("One 0–1 loss has variance $R(1 - R)$.", "Une perte 0–1 a pour variance $R(1 - R)$."),
        tr("Divide by the number of losses that are averaged, then take the square root.", "Divisez par le nombre de pertes dont on fait la moyenne, puis prenez la racine carrée."),
    ],
    explanation=tr("The spread is 1.5 points. A test error of 9% or of 11% would be no surprise at all.", "L’écart type vaut 1,5 point. Une erreur de test de 9 % ou de 11 % n’aurait rien de surprenant."),
    form="probability",
)
def error_spread():
    return np.sqrt(0.1 * 0.9 / 400)

@error_spread.mistake(tr("This is the variance. The spread is its square root.", "C’est la variance. L’écart type en est la racine carrée."))
def variance():
    return 0.1 * 0.9 / 400

@error_spread.mistake(tr("You used the size of the training set. The test error is a mean over the test set.", "Vous avez pris la taille de la base d’apprentissage. L’erreur de test est une moyenne sur la base de test."))
def training_size():
    return np.sqrt(0.1 * 0.9 / 3600)

@error_spread.mistake(tr("This is the spread of the number of mistakes. The test error is that number divided by 400.", "C’est l’écart type du nombre d’erreurs. L’erreur de test est ce nombre divisé par 400."))
def of_the_count():
    return np.sqrt(400 * 0.1 * 0.9)

# %% [markdown] lang="en"
# **2. Compute a number.** Two teams test one classifier on separate i.i.d. examples. One finds 20% on 50 examples, the other 12% on 450. What is the test error once they pool their examples?

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Deux équipes testent un même classifieur, chacune sur ses propres exemples i.i.d. L’une trouve 20 % sur 50 exemples, l’autre 12 % sur 450. Que vaut l’erreur de test sur les deux bases réunies ?

# %% tags=["answer"]
pooled_error = ...  # between 0 and 1 || entre 0 et 1
exercises.check("pooled_error", pooled_error)

# %% tags=["key"]
@value(
    form="probability",
    recap=2,
    hints=[
        tr("How many mistakes did each team count?", "Combien d’erreurs chaque équipe a-t-elle comptées ?"),
        tr("Divide all the mistakes by all the examples.", "Divisez le total des erreurs par le total des exemples."),
    ],
    explanation=tr("That is 64 mistakes in 500. Its variance is $v/500$, where $v = R(1 - R)$. The plain mean of the two errors is unbiased too, but variances add, and it has $(v/50 + v/450)/4 = v/180$: it is worth only 180 examples.", "Cela fait 64 erreurs sur 500, pour une variance de $v/500$, où $v = R(1 - R)$. La simple moyenne des deux taux est sans biais elle aussi, mais les variances s’ajoutent, et la sienne vaut $(v/50 + v/450)/4 = v/180$ : c’est comme n’avoir que 180 exemples."),
)
def pooled_error():
    return (0.20 * 50 + 0.12 * 450) / (50 + 450)

@pooled_error.mistake(tr("You gave both teams the same weight, though one has nine times the examples. Each example should count once.", "Vous avez donné le même poids aux deux équipes, alors que l’une a neuf fois plus d’exemples. Chaque exemple doit compter une fois."))
def plain_mean():
    return (0.20 + 0.12) / 2

@pooled_error.mistake(tr("This throws away 50 good test examples.", "Vous jetez 50 exemples de test parfaitement valables."))
def larger_set():
    return 0.12

# %% [markdown] lang="en"
# **3. Choose.** A colleague fits 30 models to a training set, computes their 30 test errors, and keeps the model with the smallest, 12%. What should you tell them?
#
# - **a.** 12% is an unbiased estimate, since no model was ever fitted to the test set.
# - **b.** The mean of the 30 test errors is the right estimate for the model that was kept.
# - **c.** The model that was kept is worthless, and must be thrown away.
# - **d.** 12% is likely too low: measure this model again, on unused examples.

# %% [markdown] lang="fr"
# **3. Choisir.** Une collègue apprend 30 modèles sur une base d’apprentissage, calcule leurs 30 erreurs de test, et garde le modèle qui a la plus petite, 12 %. Que lui dites-vous ?
#
# - **a.** 12 % est une estimation sans biais, puisqu’aucun modèle n’a été appris sur la base de test.
# - **b.** La moyenne des 30 erreurs de test est la bonne estimation pour le modèle retenu.
# - **c.** Le modèle retenu ne vaut rien, il faut le jeter.
# - **d.** 12 % est sans doute trop bas : il faut réévaluer ce modèle sur des exemples neufs.

# %% tags=["answer"]
advice = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("advice", advice)

# %% tags=["key"]
advice = choice(
    "d",
    wrong={
        "a": tr("You assume that choosing on the test set is harmless. The coin-flippers were never fitted to it either.", "Vous supposez que choisir sur la base de test est sans conséquence. Les classifieurs à pile ou face n’avaient pas appris dessus non plus."),
        "b": tr("That mean describes a model picked at random among the 30. The one that was kept may really be better.", "Cette moyenne décrit un modèle pris au hasard parmi les 30. Celui qui a été retenu est peut-être réellement meilleur."),
        "c": tr("The choice was a sensible one. It is the estimate that is spoilt, not the model.", "Le choix était raisonnable. C’est l’estimation qui est faussée, pas le modèle."),
    },
    recap=3,
    hints=[
        tr("Which of the three jobs did this test set really do?", "Lequel des trois rôles cette base de test a-t-elle réellement joué ?"),
        tr("It served to choose. Look that job up in the table of the three sets.", "Elle a servi à choisir. Cherchez ce rôle dans le tableau des trois bases."),
    ],
    explanation=tr("Whatever its name, a set that serves to choose is a validation set. The test set is still to come.", "Quel que soit son nom, une base qui sert à choisir est une base de validation. La base de test reste à trouver."),
)

# %% [markdown] lang="en" tags=["detour"]
# ### Write it yourself

# %% [markdown] lang="fr" tags=["detour"]
# ### À vous d’écrire

# %% [markdown] lang="en"
# **4. Write a function.** `split(m, m_test, seed)` divides the row numbers $0, \dots, m - 1$ in two at random, without scikit-learn: `np.random.default_rng(seed).permutation(m)` shuffles them. Return two arrays: the training rows, then the `m_test` test rows. The seed, and nothing else, must decide the draw.

# %% [markdown] lang="fr"
# **4. Écrire une fonction.** `split(m, m_test, seed)` répartit au hasard les numéros de ligne $0, \dots, m - 1$, sans scikit-learn : `np.random.default_rng(seed).permutation(m)` les mélange. Renvoyez deux tableaux : les lignes d’apprentissage, puis les `m_test` lignes de test. Seule la graine doit décider du tirage.

# %% tags=["answer"]
def split(m, m_test, seed):
    return ...  # train, test

exercises.check("split", split)

# %% tags=["key"]
def trying_the_seed(answer, m, m_test, seed):
    """The result; or two of them, if they show that the seed does not decide the draw."""
    first, again, other = (plain(answer(m, m_test, seed + step)) for step in (0, 0, 1))
    if first != again:
        return {tr("once", "une fois"): first, tr("again", "une autre fois"): again}
    if first == other and isinstance(first, list):
        return {f"seed={seed}": first, f"seed={seed + 1}": other}
    return first

def first_fault(result, m, m_test, seed):
    """One word, so that every way of making the same mistake gets the same message."""
    first, second = result.values() if isinstance(result, dict) else (result, None)
    train, test = first
    faults = {
        "rows": sorted(train + test) != list(range(m)),
        "size": len(test) != m_test,
        "regular": len(set(np.diff(sorted(test)))) <= 1,
        "one seed": second == first,
        "unseeded": second is not None,
    }
    return next((name for name, found in faults.items() if found), "none")

@function(
    examples=[(60, 15, 0)],
    cases=lambda rng: [(101, 20, 1), (250, 200, 2), (77, 31, 3)],
    call=trying_the_seed,
    view=first_fault,
    forbidden=["sklearn.train_test_split", "sklearn.ShuffleSplit"],
    recap=3,
    hints=[
        tr("Each row must land in one set and one only. How many shuffles does that take?", "Chaque ligne doit tomber dans une base et une seule. Combien de mélanges faut-il pour cela ?"),
        tr("Shuffle once, then cut that one array in two with slices.", "Mélangez une seule fois, puis coupez ce même tableau en deux tranches."),
    ],
    explanation=tr("One shuffle and one cut put each row in exactly one set, whatever the order of the file.", "Un seul mélange et une seule coupe placent chaque ligne dans une base et une seule, quel que soit l’ordre du fichier."),
)
def split(m, m_test, seed):
    rows = np.random.default_rng(seed).permutation(m)
    return rows[m_test:], rows[:m_test]

@split.mistake(tr("You did not shuffle. If the file is sorted by class, the test set may hold a single class.", "Vous n’avez pas mélangé. Si le fichier est trié par classe, la base de test risque de n’en contenir qu’une."))
def in_file_order(m, m_test, seed):
    return np.arange(m - m_test), np.arange(m - m_test, m)

@split.mistake(tr("Each row must appear exactly once. This fails if you draw the two sets separately, or with replacement.", "Chaque ligne doit apparaître exactement une fois. Ce n’est plus le cas si vous tirez les deux bases séparément, ou avec remise."))
def overlapping(m, m_test, seed):
    rng = np.random.default_rng(seed)
    return rng.permutation(m)[m_test:], rng.permutation(m)[:m_test]

@split.mistake(tr("The sizes are swapped. Return the training rows first, then the `m_test` test rows.", "Les tailles sont inversées. Renvoyez d’abord les lignes d’apprentissage, puis les `m_test` lignes de test."))
def swapped(m, m_test, seed):
    rows = np.random.default_rng(seed).permutation(m)
    return rows[:m_test], rows[m_test:]

@split.mistake(tr("The same seed gave two different splits, so nobody could repeat your experiment. Pass `seed` to the generator.", "La même graine a donné deux découpages différents : personne ne pourrait refaire votre expérience. Passez `seed` au générateur."))
def unseeded(m, m_test, seed):
    rows = np.random.default_rng().permutation(m)
    return rows[m_test:], rows[:m_test]

@split.mistake(tr("Every seed gives the same split. Pass `seed` to the generator, not a fixed number.", "Toutes les graines donnent le même découpage. Passez `seed` au générateur, et non un nombre fixe."))
def one_seed(m, m_test, seed):
    rows = np.random.default_rng(0).permutation(m)
    return rows[m_test:], rows[:m_test]

# %% [markdown] lang="en"
# **5. Write a function.** `held_out_error(classifier, X, y, train, test)` receives a classifier that has `fit` and `predict` but is not fitted yet, the data, and two arrays of row numbers. Fit the classifier and return its test error, for the 0–1 loss.

# %% [markdown] lang="fr"
# **5. Écrire une fonction.** `held_out_error(classifier, X, y, train, test)` reçoit un classifieur muni de `fit` et de `predict`, qui n’a encore rien appris, les données, et deux tableaux de numéros de ligne. Appelez `fit`, puis renvoyez l’erreur de test, pour la perte 0–1.

# %% tags=["answer"]
def held_out_error(classifier, X, y, train, test):
    return ...

exercises.check("held_out_error", held_out_error)

# %% tags=["key"]
from types import SimpleNamespace


class ThreeNeighbours:
    """3-NN with scikit-learn's methods, in NumPy, so that the exercise runs in a browser."""

    def __repr__(self):
        return "ThreeNeighbours()"

    def fit(self, X, y):
        self.X, self.y = np.asarray(X), np.asarray(y)
        return self

    def predict(self, X):
        closest = np.linalg.norm(np.asarray(X)[:, None] - self.X, axis=2).argsort(axis=1)[:, :3]
        return self.y[closest].sum(axis=1) // 2

    def score(self, X, y):
        return np.mean(self.predict(X) == y)

    def get_params(self, deep=True):  # for scikit-learn's `clone`
        return {}

    def __sklearn_tags__(self):  # for `empirical_risk`
        return SimpleNamespace(estimator_type="classifier")

def splits_of_clouds(rng):
    cases = []
    for m in (80, 100, 150):
        y = rng.integers(0, 2, m)
        X = rng.normal(size=(m, 2)) + y[:, None]
        cases.append((ThreeNeighbours(), X, y, *np.split(rng.permutation(m), [m - 30])))
    return cases

@function(
    cases=splits_of_clouds,
    recap=1,
    hints=[
        tr("`X[train]` and `y[train]` are the training set.", "`X[train]` et `y[train]` forment la base d’apprentissage."),
        tr("`fit` must see only the rows in `train`, and `predict` only those in `test`.", "`fit` ne doit voir que les lignes de `train`, et `predict` que celles de `test`."),
    ],
    explanation=tr("The test rows reach the classifier only after it is fitted, so they are independent of it.", "Les lignes de test n’atteignent le classifieur qu’une fois l’apprentissage terminé : elles en sont donc indépendantes."),
)
def held_out_error(classifier, X, y, train, test):
    classifier.fit(X[train], y[train])
    return np.mean(classifier.predict(X[test]) != y[test])

@held_out_error.mistake(tr("You scored on the training data: this is the training error. Score on the rows in `test`.", "Vous avez évalué sur les données d’apprentissage : c’est l’erreur d’apprentissage. Évaluez sur les lignes de `test`."))
def on_training_rows(classifier, X, y, train, test):
    classifier.fit(X[train], y[train])
    return np.mean(classifier.predict(X[train]) != y[train])

@held_out_error.mistake(tr("You fitted on all the rows, so the classifier has already seen the test set.", "Vous avez appris sur toutes les lignes : le classifieur a donc déjà vu la base de test."))
def fitted_on_everything(classifier, X, y, train, test):
    classifier.fit(X, y)
    return np.mean(classifier.predict(X[test]) != y[test])

@held_out_error.mistake(tr("You scored on all the rows, and most of them are training data.", "Vous avez évalué sur toutes les lignes, dont la plupart ont servi à l’apprentissage."))
def scored_on_everything(classifier, X, y, train, test):
    classifier.fit(X[train], y[train])
    return np.mean(classifier.predict(X) != y)

@held_out_error.mistake(tr("This is the share of right answers, as `score` gives it. The error is the share of wrong ones.", "C’est la proportion de bonnes réponses, celle que donne `score`. L’erreur est la proportion de mauvaises."))
def accuracy(classifier, X, y, train, test):
    return classifier.fit(X[train], y[train]).score(X[test], y[test])

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - The **test error** is the mean loss on examples that are independent of the model. It is unbiased.
# - It is still random. With the 0–1 loss its spread is $\sqrt{R(f)(1 - R(f))/m_{\text{test}}}$.
# - Choosing is learning. Fit on the **training set**, choose on the **validation set**, and use the **test set** once.
# - Held-out examples are lost to training. With little data, that hurts.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - L’**erreur de test** est la perte moyenne sur des exemples indépendants du modèle. Elle est sans biais.
# - Elle reste aléatoire. Avec la perte 0–1, son écart type vaut $\sqrt{R(f)(1 - R(f))/m_{\text{test}}}$.
# - Choisir, c’est apprendre. On apprend sur la **base d’apprentissage**, on choisit sur la **base de validation**, et la **base de test** ne sert qu’une fois.
# - Les exemples mis de côté sont perdus pour l’apprentissage. Avec peu de données, cela coûte cher.

# %% tags=["key"]
@value(
    givens=lambda rng: {"training": rng.integers(1, 6) / 100, "risk": rng.integers(8, 30) / 100, "m_test": 50 * int(rng.integers(3, 20))},
    statement=tr("A classifier has a training error of {{ training:.0% }} and a risk of {{ risk:.0% }}. Many teams each test it on {{ m_test }} new i.i.d. examples. How many mistakes does a team count, on average?", "Un classifieur a une erreur d’apprentissage de {{ training:.0% }} et un risque de {{ risk:.0% }}. De nombreuses équipes le testent, chacune sur {{ m_test }} nouveaux exemples i.i.d. Combien d’erreurs une équipe compte-t-elle en moyenne ?"),
    hints=[tr("What is the expectation of a test error?", "Quelle est l’espérance d’une erreur de test ?")],
    explanation=tr(r"The test error is unbiased, so the count averages ${{ m_test }} \times {{ risk:g }} = {{ answer:g }}$. The training error plays no part.", r"L’erreur de test est sans biais : on compte en moyenne ${{ m_test }} \times {{ risk:g }} = {{ answer:g }}$ erreurs. L’erreur d’apprentissage n’intervient pas."),
)
def expected_mistakes(training, risk, m_test):
    return m_test * risk

@expected_mistakes.mistake(tr("You used the training error. On new examples, mistakes come at the rate of the risk.", "Vous avez pris l’erreur d’apprentissage. Sur de nouveaux exemples, c’est le risque qui donne la fréquence des erreurs."))
def _(training, risk, m_test):
    return m_test * training

@expected_mistakes.mistake(tr("That is the mean test error. We ask for a number of mistakes.", "C’est l’erreur de test moyenne. On demande un nombre d’erreurs."))
def _(training, risk, m_test):
    return risk

unbiased_count = drill(expected_mistakes, recap=1, section=tr("Many test sets", "Beaucoup de bases de test"))

# %% tags=["key"]
@value(
    givens=lambda rng: {"rows": 100 * int(rng.integers(4, 10)), "seen": 50 * int(rng.integers(2, 6)), "error": rng.integers(6, 19) / 100},
    statement=tr("A 1-NN classifier has an error of {{ error:.0% }} on a file of {{ rows }} rows. You then learn that {{ seen }} of them are its own training examples, which it always gets right. The others are new and i.i.d. What is its test error, as a number between 0 and 1?", "Un classifieur 1-NN fait {{ error:.0% }} d’erreurs sur un fichier de {{ rows }} lignes. Vous découvrez que {{ seen }} d’entre elles sont ses propres exemples d’apprentissage, sur lesquels il ne se trompe jamais. Les autres sont des exemples neufs et i.i.d. Que vaut son erreur de test ? Donnez un nombre entre 0 et 1."),
    form="probability",
    hints=[tr("Turn the rate into a number of mistakes. On which rows were they made?", "Passez du taux au nombre d’erreurs. Sur quelles lignes ont-elles été commises ?")],
    explanation=tr("Only new examples give an unbiased estimate, so take the training examples out of both counts. Of the {{ error * rows:.0f }} mistakes they account for none, and of the rows for {{ seen }}. That leaves ${{ error * rows:.0f }} / {{ rows - seen }} = {{ answer:.3g }}$.", "Seuls les exemples neufs donnent une estimation sans biais : retirons les exemples d’apprentissage des deux décomptes. Ils représentent {{ seen }} lignes, et aucune des {{ error * rows:.0f }} erreurs. Il reste ${{ error * rows:.0f }} / {{ rows - seen }} = {{ answer:.3g }}$."),
)
def error_on_new_rows(rows, seen, error):
    return error * rows / (rows - seen)

@error_on_new_rows.mistake(tr("This rate counts the training examples, so it is optimistic.", "Ce taux compte les exemples d’apprentissage : il est donc optimiste."))
def _(rows, seen, error):
    return error

@error_on_new_rows.mistake(tr("The same mistakes fall on fewer rows, so the rate must go up.", "Les mêmes erreurs se répartissent sur moins de lignes : le taux doit monter."))
def _(rows, seen, error):
    return error * (rows - seen) / rows

only_new_rows = drill(error_on_new_rows, recap=1, section=tr("Many test sets", "Beaucoup de bases de test"))

# %% tags=["key"]
@value(
    givens=lambda rng: {"mistakes": int(rng.integers(15, 80)), "m_test": 100 * int(rng.integers(2, 7))},
    statement=tr("A classifier makes {{ mistakes }} mistakes on {{ m_test }} i.i.d. test examples. What is the standard error of its test error, as a number between 0 and 1?", "Un classifieur fait {{ mistakes }} erreurs sur {{ m_test }} exemples de test i.i.d. Quelle est l’erreur type de son erreur de test ? Donnez un nombre entre 0 et 1."),
    form="probability",
    hints=[tr("In the formula for the spread, put the test error in place of the risk.", "Dans la formule de l’écart type, remplacez le risque par l’erreur de test.")],
    explanation=tr(r"The test error is $e = {{ mistakes / m_test:.4g }}$, and $\sqrt{e(1 - e)/{{ m_test }} } = {{ answer:.3g }}$.", r"L’erreur de test vaut $e = {{ mistakes / m_test:.4g }}$, et $\sqrt{e(1 - e)/{{ m_test }} } = {{ answer:.3g }}$."),
)
def standard_error_of_a_count(mistakes, m_test):
    return np.sqrt(mistakes / m_test * (1 - mistakes / m_test) / m_test)

@standard_error_of_a_count.mistake(tr("This is the variance. Take its square root.", "C’est la variance. Prenez sa racine carrée."))
def _(mistakes, m_test):
    return mistakes / m_test * (1 - mistakes / m_test) / m_test

@standard_error_of_a_count.mistake(tr("This is the spread of one loss. The test error is a mean of many.", "C’est l’écart type d’une seule perte. L’erreur de test est une moyenne de nombreuses pertes."))
def _(mistakes, m_test):
    return np.sqrt(mistakes / m_test * (1 - mistakes / m_test))

@standard_error_of_a_count.mistake(tr("You left out the factor $1 - R$.", "Vous avez oublié le facteur $1 - R$."))
def _(mistakes, m_test):
    return np.sqrt(mistakes) / m_test

error_bar = drill(standard_error_of_a_count, recap=2, section=tr("Many test sets", "Beaucoup de bases de test"))

# %% tags=["key"]
@value(
    givens=lambda rng: {"gap": int(rng.integers(2, 13)), "first": rng.integers(11, 20) / 10, "second": rng.integers(21, 40) / 10},
    statement=tr("Two classifiers are tested on independent test sets. Their test errors are {{ gap }} points apart, with standard errors of {{ first:.1f }} and {{ second:.1f }} points. For a difference as for a sum, independent variances add. How many times its own standard error is the gap?", "Deux classifieurs sont testés sur des bases indépendantes. Leurs erreurs de test diffèrent de {{ gap }} points, avec des erreurs types de {{ first:.1f }} et {{ second:.1f }} points. Pour une différence comme pour une somme, les variances de termes indépendants s’ajoutent. Combien de fois cet écart vaut-il sa propre erreur type ?"),
    hints=[tr("Square each standard error to get a variance. Add, then take the square root.", "Élevez chaque erreur type au carré pour obtenir une variance. Additionnez, puis prenez la racine carrée.")],
    explanation=tr(r"Changing a sign leaves a variance as it is. So the gap has a standard error of $\sqrt{ {{ first:.1f }}^2 + {{ second:.1f }}^2} = {{ gap / answer:.3g }}$ points, and is {{ answer:.3g }} times that. Up to about twice, chance alone can explain it.", r"Changer de signe ne change pas une variance. L’écart a donc une erreur type de $\sqrt{ {{ first:.1f }}^2 + {{ second:.1f }}^2} = {{ gap / answer:.3g }}$ points, et vaut {{ answer:.3g }} fois celle-ci. Jusqu’à deux fois environ, le hasard suffit à l’expliquer."),
)
def gap_in_standard_errors(gap, first, second):
    return gap / np.sqrt(first**2 + second**2)

@gap_in_standard_errors.mistake(tr("You added the standard errors. It is their squares that add.", "Vous avez additionné les erreurs types. Ce sont leurs carrés qui s’ajoutent."))
def _(gap, first, second):
    return gap / (first + second)

@gap_in_standard_errors.mistake(tr("You divided by the variance. Take its square root first.", "Vous avez divisé par la variance. Prenez d’abord sa racine carrée."))
def _(gap, first, second):
    return gap / (first**2 + second**2)

@gap_in_standard_errors.mistake(tr("You subtracted the variances. Each test set adds its own chance to the gap.", "Vous avez soustrait les variances. Chaque base de test ajoute sa part de hasard à l’écart."))
def _(gap, first, second):
    return gap / np.sqrt(second**2 - first**2)

real_gap = drill(gap_in_standard_errors, recap=2, section=tr("Many test sets", "Beaucoup de bases de test"))

# %% tags=["key"]
which_set = drill(
    choice(
        "a",
        statement=tr(
            "You have fitted polynomials of degrees 1 to 10. On which set do you compare them, to pick one?\n"
            "\n- **a.** The validation set."
            "\n- **b.** The training set."
            "\n- **c.** The test set.",
            "Vous avez appris des polynômes de degrés 1 à 10. Sur quelle base les comparez-vous pour en retenir un ?\n"
            "\n- **a.** La base de validation."
            "\n- **b.** La base d’apprentissage."
            "\n- **c.** La base de test.",
        ),
        wrong={
            "b": tr("There, the highest degree always wins.", "Le degré le plus élevé y gagne toujours."),
            "c": tr("The choice would be sound, but nothing would be left to measure the winner.", "Le choix serait bon, mais il ne resterait rien pour évaluer le gagnant."),
        },
        explanation=tr("Choosing needs examples that the candidates have not seen, and uses them up. That is the validation set's job.", "Pour choisir, il faut des exemples que les candidats n’ont pas vus, et ce choix les use. C’est le rôle de la base de validation."),
    ),
    choice(
        "a",
        statement=tr(
            "The best of 40 candidates has a validation error of 9%. What do you expect of its test error?\n"
            "\n- **a.** More than 9%, on average."
            "\n- **b.** 9%, on average."
            "\n- **c.** Less than 9%, on average.",
            "Le meilleur de 40 candidats a une erreur de validation de 9 %. À quelle erreur de test vous attendez-vous ?\n"
            "\n- **a.** Plus de 9 %, en moyenne."
            "\n- **b.** 9 %, en moyenne."
            "\n- **c.** Moins de 9 %, en moyenne.",
        ),
        wrong={
            "b": tr("Each validation error is unbiased, but the smallest of 40 is not.", "Chaque erreur de validation est sans biais, mais pas la plus petite de 40."),
            "c": tr("The luck was on the validation set. There is no reason for more on the test set.", "La chance était du côté de la base de validation. Rien ne permet d’en attendre davantage au test."),
        },
        explanation=tr("The winner was partly picked for its luck on the validation set, and that luck does not carry over.", "Le gagnant doit en partie sa place à sa chance sur la base de validation, et cette chance ne le suivra pas."),
    ),
    choice(
        "a",
        statement=tr(
            "Your test error disappoints you. You change a setting and test again on the same examples, until it improves. What is the last test error worth?\n"
            "\n- **a.** It is optimistic."
            "\n- **b.** It is unbiased, since `fit` never saw these examples."
            "\n- **c.** It is more precise, since you tested several times.",
            "Votre erreur de test vous déçoit. Vous changez un réglage et testez de nouveau sur les mêmes exemples, jusqu’à ce qu’elle baisse. Que vaut la dernière erreur de test ?\n"
            "\n- **a.** Elle est optimiste."
            "\n- **b.** Elle est sans biais, puisque `fit` n’a jamais vu ces exemples."
            "\n- **c.** Elle est plus précise, puisque vous avez testé plusieurs fois.",
        ),
        wrong={
            "b": tr("You saw them, and chose with them. Choosing is learning.", "Mais vous les avez vus, et ils ont guidé votre choix. Choisir, c’est apprendre."),
            "c": tr("The same examples, used again, bring no new information.", "Réutiliser les mêmes exemples n’apporte aucune information nouvelle."),
        },
        explanation=tr("The test set has served to choose, so it has become a validation set. New examples are needed.", "La base de test a servi à choisir : elle est devenue une base de validation. Il faut des exemples neufs."),
    ),
    hints=[tr("One set fits, one chooses, one measures.", "Une base sert à apprendre, une à choisir, une à mesurer.")],
    recap=3,
    section=tr("Train, validate, test", "Apprendre, valider, tester"),
)

# %% tags=["key"]
@value(
    givens=lambda rng: {"total": 50 * int(rng.integers(9, 20)), "held": 10 * int(rng.integers(3, 10))},
    statement=tr("You hold out {{ held }} of your {{ total }} examples. You now want a test error with half that spread; suppose that the risk stays the same. How many examples will be left for training?", "Vous mettez de côté {{ held }} de vos {{ total }} exemples. Vous voulez maintenant diviser par deux l’écart type de l’erreur de test, en supposant le risque inchangé. Combien d’exemples restera-t-il pour apprendre ?"),
    hints=[tr("The size of the test set is under a square root.", "La taille de la base de test est sous une racine carrée.")],
    explanation=tr("Half the spread takes four times the test examples, {{ 4 * held }}. That leaves {{ answer }}, so the model will probably be worse.", "Il faut quatre fois plus d’exemples de test, soit {{ 4 * held }}. Il en reste {{ answer }} : le modèle sera sans doute moins bon."),
)
def left_to_train(total, held):
    return total - 4 * held

@left_to_train.mistake(tr("Twice the test examples divide the spread by only √2.", "Doubler la base de test ne divise l’écart type que par √2."))
def _(total, held):
    return total - 2 * held

@left_to_train.mistake(tr("That is the new size of the test set. How many examples remain?", "C’est la nouvelle taille de la base de test. Combien d’exemples reste-t-il ?"))
def _(total, held):
    return 4 * held

price_of_holding_out = drill(left_to_train, recap=4, section=tr("What holding out costs", "Ce que coûte la mise de côté"))

# %% [markdown] lang="en" tags=["next"]
# **Next:** [03 · Hoeffding's bound](03_hoeffding.ipynb). You have one test error, not 2,000. What can you promise about the risk?

# %% [markdown] lang="fr" tags=["next"]
# **Suite :** [03 · La borne de Hoeffding](03_hoeffding.ipynb). Vous avez une seule erreur de test, et non 2 000. Que pouvez-vous garantir sur le risque ?

# %% [markdown] lang="en"
# ## Optional: more exercises

# %% [markdown] lang="fr"
# ## Facultatif : d’autres exercices

# %% [markdown] lang="en"
# **6. Predict, then see.** This time 5,000 coin-flippers compete, on a test set of only 8 examples. What will the winner's test error be? Answer first, then see the experiment below.

# %% [markdown] lang="fr"
# **6. Prédire, puis vérifier.** Cette fois, 5 000 classifieurs à pile ou face s’affrontent, sur une base de test de 8 exemples seulement. Quelle sera l’erreur de test du gagnant ? Répondez d’abord, puis voyez l’expérience ci-dessous.

# %% tags=["answer"]
winning_error = ...  # between 0 and 1 || entre 0 et 1
exercises.check("winning_error", winning_error)

# %% tags=["reveal"]
crowd = np.random.default_rng(1).integers(0, 2, (5000, 8))
crowd_errors = np.mean(crowd != y_new[:8], axis=1)
print(tr("smallest test error:", "plus petite erreur de test :"), crowd_errors.min())
print(tr("coin-flippers who reach it:", "classifieurs qui l’atteignent :"), np.sum(crowd_errors == crowd_errors.min()))

# %% tags=["claim"]
assert crowd_errors.min() == exercises.questions["winning_error"]()
assert round(5000 / 2**8) == 20

# %% tags=["key"]
@value(
    recap=3,
    hints=[
        tr("What is the probability that one coin-flipper gets all 8 right?", "Quelle est la probabilité qu’un classifieur à pile ou face ait 8 bonnes réponses sur 8 ?"),
        tr("It is 1 in 256. How many of the 5,000 should manage it?", "Une chance sur 256. Combien, parmi les 5 000, devraient y parvenir ?"),
    ],
    explanation=tr("About 20 of them should get a perfect score. With enough candidates, the winner's test error says nothing about its risk.", "Une vingtaine d’entre eux devraient faire un sans-faute. Avec assez de candidats, l’erreur de test du gagnant ne dit plus rien de son risque."),
    form="probability",
)
def winning_error():
    return 0

@winning_error.mistake(tr("That is the winner's true risk. Its test error would match it only if choosing on the test set were harmless.", "C’est le vrai risque du gagnant. Son erreur de test ne s’en approcherait que si choisir sur la base de test était sans conséquence."))
def the_risk():
    return 0.5

@winning_error.mistake(tr("One mistake in 8 is not the best that luck can do with so many tries.", "Une erreur sur 8 : avec autant d’essais, la chance peut faire mieux."))
def one_mistake():
    return 1 / 8

# %% [markdown] lang="en"
# **7. Find the faulty step.** Two classifiers $f_1$ and $f_2$, fixed in advance, have the same risk $R$. We keep $\hat f$, the one with the smaller test error. This "proof" claims that its test error is unbiased. Which is the **first** false step?
#
# - **a.** $R_{\text{test}}(\hat f) = \min\big(R_{\text{test}}(f_1), R_{\text{test}}(f_2)\big)$.
# - **b.** So $\mathbb{E}\, R_{\text{test}}(\hat f) = \min\big(\mathbb{E}\, R_{\text{test}}(f_1), \mathbb{E}\, R_{\text{test}}(f_2)\big)$.
# - **c.** $\mathbb{E}\, R_{\text{test}}(f_1) = \mathbb{E}\, R_{\text{test}}(f_2) = R$, so the smaller of these two expectations is $R$.
# - **d.** Whichever classifier is kept, $R(\hat f) = R$.

# %% [markdown] lang="fr"
# **7. Trouver l’étape fausse.** Deux classifieurs $f_1$ et $f_2$, fixés d’avance, ont le même risque $R$. On garde $\hat f$, celui dont l’erreur de test est la plus petite. Cette « démonstration » prétend que son erreur de test est sans biais. Quelle est la **première** étape fausse ?
#
# - **a.** $R_{\text{test}}(\hat f) = \min\big(R_{\text{test}}(f_1), R_{\text{test}}(f_2)\big)$.
# - **b.** Donc $\mathbb{E}\, R_{\text{test}}(\hat f) = \min\big(\mathbb{E}\, R_{\text{test}}(f_1), \mathbb{E}\, R_{\text{test}}(f_2)\big)$.
# - **c.** $\mathbb{E}\, R_{\text{test}}(f_1) = \mathbb{E}\, R_{\text{test}}(f_2) = R$, donc la plus petite de ces deux espérances vaut $R$.
# - **d.** Quel que soit le classifieur retenu, $R(\hat f) = R$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "b",
    wrong={
        "a": tr("This is just how the classifier was chosen.", "C’est simplement la façon dont le classifieur a été choisi."),
        "c": tr("This holds: each classifier, taken alone, is independent of the test set.", "C’est vrai : chaque classifieur, pris seul, est indépendant de la base de test."),
        "d": tr("This holds: both have the same risk, so choosing cannot change it.", "C’est vrai : les deux ont le même risque, le choix ne peut donc pas le changer."),
    },
    recap=3,
    hints=[
        tr("Expectation passes through sums. Does it pass through everything?", "L’espérance traverse les sommes. Traverse-t-elle tout le reste ?"),
        tr("Toss two fair coins marked 0 and 1. What is the expectation of the smaller result?", "Lancez deux pièces équilibrées marquées 0 et 1. Quelle est l’espérance du plus petit résultat ?"),
    ],
    explanation=tr("The expectation of a minimum is at most the minimum of the expectations, and usually less. For two coins marked 0 and 1, it is 1/4 against 1/2.", "L’espérance d’un minimum est au plus égale au minimum des espérances, et en général plus petite. Pour deux pièces marquées 0 et 1, elle vaut 1/4, contre 1/2."),
)

# %% [markdown] lang="en" tags=["reading"]
# ## To read more
#
# In [Generalization in Classification](https://d2l.ai/chapter_linear-classification/generalization-classification.html), from the free book *Dive into Deep Learning*, the part “Test Set Reuse” tells how a test set wears out.

# %% [markdown] lang="fr" tags=["reading"]
# ## Pour aller plus loin
#
# Dans le livre en accès libre *Dive into Deep Learning*, la partie « Test Set Reuse » de [Generalization in Classification](https://d2l.ai/chapter_linear-classification/generalization-classification.html) (en anglais) raconte comment une base de test s’use.
