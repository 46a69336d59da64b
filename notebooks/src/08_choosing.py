# %% [markdown] lang="en"
# # 08 · Choosing without cheating
#
# **You will be able to** give a guarantee for the best of many models, spot a leak, and estimate the risk of a procedure that tunes itself.
#
# **You need** [lesson 02](02_test_error.ipynb) (validation), [lesson 03](03_hoeffding.ipynb) (Hoeffding's bound) and [lesson 05](05_k_fold.ipynb) (K-fold). **Time:** 45 minutes.

# %% [markdown] lang="fr"
# # 08 · Choisir sans tricher
#
# **Vous saurez** donner une garantie pour le meilleur de plusieurs modèles, repérer une fuite, et estimer le risque d’une procédure qui se règle elle-même.
#
# **Prérequis :** la [leçon 02](02_test_error.ipynb) (validation), la [leçon 03](03_hoeffding.ipynb) (borne de Hoeffding) et la [leçon 05](05_k_fold.ipynb) (K-fold). **Durée :** 45 minutes.

# %%
import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from coursekit import (
    CoinFlips,
    NoisyThreshold,
    Practice,
    empirical_risk,
    hoeffding_epsilon,
    kfold_risk,
    set_language,
)
from coursekit.figures import choosing as figures

set_language(tr("en", "fr"))
exercises = Practice("08_choosing")

# %% tags=["key"]
import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from coursekit import CoinFlips, kfold_risk
from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## How good is the winner?
#
# A hundred classifiers enter a contest. All are decent, with true risks between 20% and 24%. They are ranked on 500 test examples. To simulate this, we draw each one's number of mistakes from its binomial distribution, independently of the others.

# %% [markdown] lang="fr"
# ## Que vaut le gagnant ?
#
# Cent classifieurs participent à un concours. Tous sont assez bons, avec de vrais risques compris entre 20 % et 24 %. On les départage sur 500 exemples de test. Pour le simuler, tirons le nombre d’erreurs de chacun selon sa loi binomiale, indépendamment des autres.

# %% tags=["slide"]
rng = np.random.default_rng(0)
risks = np.linspace(0.20, 0.24, 100)
errors = rng.binomial(500, risks) / 500
figures.contest(risks, errors)

# %% tags=["claim"]
assert errors.min() < risks.min() < risks[errors.argmin()]

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** A hundred decent classifiers are ranked on 500 test examples. We hold this contest 5,000 times, with new examples. How often will the winner's test error be below its true risk: half the time, three times in four, or nearly always? And how often will the winner really be the best classifier?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** On départage cent classifieurs assez bons sur 500 exemples de test. On refait ce concours 5 000 fois, avec de nouveaux exemples. L’erreur de test du gagnant sera-t-elle inférieure à son vrai risque une fois sur deux, trois fois sur quatre, ou presque toujours ? Et dans quelle proportion des concours le gagnant sera-t-il réellement le meilleur ?

# %%
contests = rng.binomial(500, risks, size=(5000, 100)) / 500
winners = contests.argmin(axis=1)
optimism = risks[winners] - contests.min(axis=1)
flattered, truly_best = np.mean(optimism > 0), np.mean(winners == 0)
print(tr(f"the winner looks better than it is in {flattered:.0%} of the contests", f"le gagnant paraît meilleur qu’il n’est dans {100 * flattered:.0f} % des concours"))
print(tr(f"the winner is the best classifier in {truly_best:.0%} of them", f"le gagnant est le meilleur classifieur dans {100 * truly_best:.0f} % des cas"))

# %% tags=["claim"]
from scipy.stats import binom

assert np.mean(optimism > 0) > 0.99 and np.mean(winners == 0) < 0.1
exact_minimum = binom.sf(np.arange(500)[:, None], 500, risks).prod(axis=1).sum() / 500
minima = contests.min(axis=1)
assert abs(minima.mean() - exact_minimum) < 4 * minima.std() / np.sqrt(5000)
assert risks[winners].mean() < risks.mean() - 0.01

# %% [markdown] lang="en"
# The winner nearly always looks better than it is, and is seldom the best. This is the **winner's curse**. To come first, a model must be good *and* lucky, and only the quality lasts. The winner is a fine choice: its risk averages {{ risks[winners].mean():.1% }}. But its test error is {{ 100 * optimism.mean():.1f }} points too low on average.
#
# ## Paying for the choice
#
# Hoeffding's bound (7.1) is for one model, fixed before the test set is seen. The winner is not such a model. But each candidate is, so we can give them all a guarantee at once.

# %% [markdown] lang="fr"
# Le gagnant paraît presque toujours meilleur qu’il n’est, et c’est rarement le meilleur. Voilà la **malédiction du gagnant**. Pour arriver premier, un modèle doit être bon *et* chanceux, et la chance ne dure pas. Le gagnant reste un bon choix : son risque vaut {{ risks[winners].mean():.1% }} en moyenne. Mais son erreur de test le sous-estime de {{ 100 * optimism.mean():.1f }} points en moyenne.
#
# ## Payer le prix du choix
#
# La borne de Hoeffding (7.1) vaut pour un seul modèle, fixé avant de voir la base de test. Ce n’est pas le cas du gagnant. Mais c’est le cas de chaque candidat : nous pouvons donc leur donner à tous une garantie.

# %% [markdown] lang="en" tags=["statement"]
# > **Hoeffding's bound for $N$ candidates.** Let $f_1, \dots, f_N$ be classifiers, all fixed before an i.i.d. test set is seen, and let $0 < \delta < 1$. With probability at least $1 - \delta$, for every $j$ at once,
# >
# > $$R(f_j) \leq R_{\text{test}}(f_j) + \sqrt{\frac{\ln(N/\delta)}{2\, m_{\text{test}}}}$$
# >
# > So this also holds for the one we choose, however we choose it.

# %% [markdown] lang="fr" tags=["statement"]
# > **La borne de Hoeffding pour $N$ candidats.** Soient $f_1, \dots, f_N$ des classifieurs, tous fixés avant de voir une base de test i.i.d., et $0 < \delta < 1$. Avec une probabilité d’au moins $1 - \delta$, pour tous les $j$ à la fois,
# >
# > $$R(f_j) \leq R_{\text{test}}(f_j) + \sqrt{\frac{\ln(N/\delta)}{2\, m_{\text{test}}}}$$
# >
# > C’est donc vrai aussi pour celui que l’on choisit, quelle que soit la façon de le choisir.

# %% [markdown] lang="en"
# **Proof.** Call $A_j$ the event that the inequality fails for $f_j$.
#
# 1. $f_j$ is fixed in advance. Apply (7.1) with $\delta/N$ in place of $\delta$: $P(A_j) \leq \delta/N$.
# 2. By the union bound of [lesson 03](03_hoeffding.ipynb), $P(A_1 \cup \dots \cup A_N) \leq P(A_1) + \dots + P(A_N) \leq \delta$.
# 3. So with probability at least $1 - \delta$, no $A_j$ happens. ∎
#
# The candidates need not be independent of each other. In code, just divide $\delta$ by $N$. The same trick works for the binomial bound of [lesson 07](07_tighter_guarantees.ipynb).

# %% [markdown] lang="fr"
# **Démonstration.** Notons $A_j$ l’événement « l’inégalité est fausse pour $f_j$ ».
#
# 1. $f_j$ est fixé d’avance. Appliquons (7.1) avec $\delta/N$ à la place de $\delta$ : $P(A_j) \leq \delta/N$.
# 2. D’après la borne de l’union de la [leçon 03](03_hoeffding.ipynb), $P(A_1 \cup \dots \cup A_N) \leq P(A_1) + \dots + P(A_N) \leq \delta$.
# 3. Avec une probabilité d’au moins $1 - \delta$, aucun $A_j$ ne se produit donc. ∎
#
# Les candidats n’ont pas besoin d’être indépendants entre eux. Dans le code, il suffit de diviser $\delta$ par $N$. La même astuce vaut pour la borne binomiale de la [leçon 07](07_tighter_guarantees.ipynb).

# %%
for N in (1, 100, 1_000_000):
    by_hand = np.sqrt(np.log(N / 0.05) / (2 * 1000))
    packaged = hoeffding_epsilon(1000, 0.05 / N)
    print(f"N = {N:<8}", tr("by hand", "à la main"), f"{by_hand:.4f}   coursekit {packaged:.4f}")

# %% tags=["claim"]
assert np.isclose(by_hand, hoeffding_epsilon(1000, 0.05 / N))

# %% [markdown] lang="en"
# These are the margins for 1,000 test examples. Choosing is cheap, because $N$ sits inside a logarithm: a million candidates multiply the margin by only {{ by_hand / hoeffding_epsilon(1000, 0.05):.1f }}.
#
# Back to the contest of lesson 03, among $N$ independent coin-flippers. The picture shows the exact distribution of the winner's test error. A bound fails when that error lies more than its margin below the risk: in the orange bars for (7.1), and left of the dashed line for the bound for $N$ candidates.
#
# Bring $N$ down to 1, then raise it. When does (7.1) begin to fail more than 5% of the time? Can you make the new bound fail that often?

# %% [markdown] lang="fr"
# Ce sont les marges pour 1 000 exemples de test. Choisir coûte peu, car $N$ est dans un logarithme : un million de candidats ne multiplient la marge que par {{ by_hand / hoeffding_epsilon(1000, 0.05):.1f }}.
#
# Reprenons le concours de la leçon 03, entre $N$ classifieurs indépendants qui répondent à pile ou face. La figure montre la loi exacte de l’erreur de test du gagnant. Une borne échoue quand cette erreur descend sous le risque diminué de la marge : dans les barres orange pour (7.1), et à gauche des tirets pour la borne à $N$ candidats.
#
# Ramenez $N$ à 1, puis augmentez-le. À partir de quand (7.1) échoue-t-elle dans plus de 5 % des cas ? Arrivez-vous à faire échouer la nouvelle borne aussi souvent ?

# %%
figures.winner_explorer()

# %% tags=["claim"]
explorer = figures.winner_explorer()

def failures(candidates, m_test):
    holds, fails, _, union = explorer.chart(candidates=candidates, m_test=m_test).panels[0].marks
    x, y = np.r_[fails.x, holds.x], np.r_[fails.y, holds.y]
    return fails.y.sum() / y.sum(), y[x < union.x].sum() / y.sum()

assert np.isclose(failures(1, 1000)[0], 0.007426, atol=1e-6)
assert np.isclose(failures(100, 1000)[0], 0.525454, atol=1e-6)
assert failures(5, 1000)[0] < 0.05 < failures(10, 1000)[0]
for size in explorer.controls["m_test"].values:
    assert all(failures(count, size)[1] <= 0.05 for count in explorer.controls["candidates"].values)

# %% [markdown] lang="en"
# On 1,000 examples, ten candidates are enough to break the promise of (7.1). The bound for $N$ candidates keeps its own everywhere.
#
# ## Break it: a leaderboard
#
# The proof needs all the candidates to be fixed *before* any test error is seen. An online contest works differently: you submit predictions, read your error on the **leaderboard**, and try again.
#
# Here is a way to climb it without looking at a single feature. Submit random guesses. Whenever a guess has an error above 50%, flip all its answers. Each guess is now right slightly more often than not, *on these examples*. At the end, hold a vote: for each example, submit the answer that most guesses give. The leaderboard uses 1,000 examples, and the organiser keeps 1,000 others secret.

# %% [markdown] lang="fr"
# Sur 1 000 exemples, dix candidats suffisent à rompre la promesse de (7.1). La borne à $N$ candidats, elle, tient partout la sienne.
#
# ## Cassons l’hypothèse : un classement en ligne
#
# La démonstration exige que tous les candidats soient fixés *avant* de voir la moindre erreur de test. Un concours en ligne fonctionne autrement : on soumet des prédictions, on lit son erreur au **classement**, et l’on recommence.
#
# Voici comment y grimper sans regarder une seule variable. Soumettez des réponses au hasard. Dès qu’un essai fait plus de 50 % d’erreurs, inversez toutes ses réponses. Chaque essai a désormais raison un peu plus d’une fois sur deux, *sur ces exemples-là*. À la fin, faites-les voter : pour chaque exemple, soumettez la réponse la plus fréquente. Le classement porte sur 1 000 exemples, et l’organisateur en garde 1 000 autres secrets.

# %%
labels = rng.integers(0, 2, 2000)
guesses = rng.integers(0, 2, (2001, 2000))  # one row for each submission || une ligne par soumission
told = np.mean(guesses[:, :1000] != labels[:1000], axis=1)  # the errors on the leaderboard || les erreurs au classement
guesses[told > 0.5] = 1 - guesses[told > 0.5]

# %%
sizes = np.array([1, 3, 11, 31, 101, 301, 1001, 2001])  # odd, so that no vote is tied || impairs, pour éviter les égalités
votes = np.array([guesses[:N].mean(axis=0) > 0.5 for N in sizes])
public = np.mean(votes[:, :1000] != labels[:1000], axis=1)
private = np.mean(votes[:, 1000:] != labels[1000:], axis=1)
margins = hoeffding_epsilon(1000, 0.05 / (sizes + 1))  # N guesses and the vote || N essais et le vote
figures.leaderboard(sizes, public, private, margins)

# %% tags=["claim"]
from scipy.stats import norm

assert (abs(private - 0.5) < 4 * 0.5 / np.sqrt(1000)).all()
assert public[-1] + margins[-1] < 0.5 - 0.2
# Each guess gains √(1/(2π m)) on average; the normal approximation then gives the vote's error.
predicted = norm.cdf(-np.sqrt(2 * sizes / (np.pi * 1000)))
assert (abs(public - predicted) < 4 * np.sqrt(predicted * (1 - predicted) / 1000)).all()

# %% [markdown] lang="en"
# After {{ sizes[-1]:, }} guesses, the vote's error is {{ public[-1]:.0% }}. Even with every submission counted in $N$, the margin is {{ 100 * margins[-1]:.0f }} points, so we would promise a risk under {{ public[-1] + margins[-1]:.0% }}. The truth is 50%. Each error that we read gave away a little about the labels, and the vote was built from them. It was not fixed in advance.
#
# Nobody needs to mean harm. "Try an idea, keep it if the test error drops" is a slow version of the same loop. That is why contests ration submissions, and award the prize on examples that were kept secret.
#
# ## Choosing features: a leak
#
# A **leak** is any path by which the held-out examples shape the model. The next one is easy to miss. We have 50 patients and 5,000 measurements on each. We keep the 100 features that best separate the two classes, with `SelectKBest`, then cross-validate 1-NN on them, with 5 folds.

# %% [markdown] lang="fr"
# Après {{ sizes[-1]:, }} essais, le vote fait {{ public[-1]:.0% }} d’erreurs. Même en comptant toutes les soumissions dans $N$, la marge est de {{ 100 * margins[-1]:.0f }} points : nous promettrions un risque inférieur à {{ public[-1] + margins[-1]:.0% }}, alors qu’il est de 50 %. Chaque erreur lue a livré un peu d’information sur les étiquettes, et le vote en a profité. Il n’était pas fixé d’avance.
#
# Nul besoin de mauvaises intentions. « J’essaie une idée, je la garde si l’erreur de test baisse » est la même boucle, au ralenti. C’est pourquoi les concours limitent le nombre de soumissions, et décernent le prix sur des exemples restés secrets.
#
# ## Choisir des variables : une fuite
#
# On appelle **fuite** tout chemin par lequel les exemples mis de côté influencent le modèle. Celle qui suit passe facilement inaperçue. Nous avons 50 patients, et 5 000 mesures pour chacun. Nous gardons, avec `SelectKBest`, les 100 variables qui séparent le mieux les deux classes, puis nous évaluons le 1-NN sur ces variables par validation croisée à 5 paquets.

# %%
from sklearn.feature_selection import SelectKBest


def select_then_validate(X, y):
    X_best = SelectKBest(k=100).fit_transform(X, y)  # keeps 100 columns || garde 100 colonnes
    return kfold_risk(KNeighborsClassifier(1), X_best, y).risk

X, y = CoinFlips(d=5000).sample(50, seed=0)
print(tr("K-fold error:", "erreur K-fold :"), f"{select_then_validate(X, y):.2f}")

# %% tags=["claim"]
assert select_then_validate(X, y) < 0.1

# %% [markdown] lang="en"
# A medical breakthrough? These data come from `CoinFlips`: the class is a coin toss, and every classifier has a risk of 50%.
#
# Among 5,000 columns of noise, some match the 50 labels by luck. We picked them by looking at *all* the labels, including those of every fold that we would later hold out. Selecting is part of learning, so it must be redone in each iteration, on the training folds alone.

# %% [markdown] lang="fr"
# Une percée médicale ? Ces données viennent de `CoinFlips` : la classe est tirée à pile ou face, et tout classifieur a un risque de 50 %.
#
# Parmi 5 000 colonnes de bruit, certaines ressemblent par hasard aux 50 étiquettes. Nous les avons retenues en regardant *toutes* les étiquettes, y compris celles de chaque futur paquet de test. Sélectionner fait partie de l’apprentissage : il faut recommencer à chaque itération, sur les seuls paquets d’apprentissage.

# %%
from sklearn.model_selection import KFold

folds = KFold(5, shuffle=True, random_state=0)  # the folds of kfold_risk || les paquets de kfold_risk
fold_errors = []
for train, test in folds.split(X):
    kept = SelectKBest(k=100).fit(X[train], y[train]).get_support()  # which columns || quelles colonnes
    f = KNeighborsClassifier(1).fit(X[train][:, kept], y[train])
    fold_errors.append(empirical_risk(f, X[test][:, kept], y[test]))

# %% [markdown] lang="en"
# A **pipeline** does this for you. It chains several steps into one *estimator*, scikit-learn's word for an algorithm: an object with `fit` and `predict`. Cross-validate the pipeline, and no step ever learns from a held-out fold. We check that it agrees with our loop, then compare the wrong way and the right way on 20 data sets.

# %% [markdown] lang="fr"
# Un **pipeline** s’en charge pour vous. Il enchaîne plusieurs étapes en un seul *estimateur* : c’est ainsi que scikit-learn appelle un algorithme, c’est-à-dire un objet muni de `fit` et de `predict`. Si la validation croisée porte sur le pipeline, aucune étape n’apprend jamais sur un paquet de test. Vérifions qu’il s’accorde avec notre boucle, puis comparons la mauvaise méthode et la bonne sur 20 jeux de données.

# %%
from sklearn.pipeline import make_pipeline

pipeline = make_pipeline(SelectKBest(k=100), KNeighborsClassifier(1))
print(tr("by hand", "à la main"), f"{np.mean(fold_errors):.2f}   pipeline {kfold_risk(pipeline, X, y).risk:.2f}")

# %% tags=["slide"]
data_sets = [CoinFlips(d=5000).sample(50, seed=seed) for seed in range(20)]
before = [select_then_validate(X, y) for X, y in data_sets]
inside = [kfold_risk(pipeline, X, y).risk for X, y in data_sets]
figures.leak(before, inside)

# %% tags=["claim"]
assert np.allclose(fold_errors, kfold_risk(pipeline, X, y).fold_risks)
assert np.mean(before) < 0.05 and max(before) < min(inside)
assert abs(np.mean(inside) - 0.5) < 2 * np.std(inside, ddof=1) / np.sqrt(20)

# %% [markdown] lang="en"
# The pipeline gives {{ np.mean(inside):.0% }} on average, with a standard error of {{ 100 * np.std(inside, ddof=1) / np.sqrt(20):.0f }} points, so it agrees with the true 50%. The leak is wrong on every data set, and always by about as much: repeating the experiment would never have warned us.

# %% [markdown] lang="fr"
# Le pipeline donne {{ np.mean(inside):.0% }} en moyenne, avec une erreur type de {{ 100 * np.std(inside, ddof=1) / np.sqrt(20):.0f }} points : il s’accorde donc avec les 50 % attendus. Avec la fuite, le résultat est faux sur chaque jeu de données, et toujours à peu près autant : répéter l’expérience ne nous aurait jamais alertés.

# %% [markdown] lang="en" tags=["statement"]
# > **Validate the whole procedure.** Every step that learns from the data belongs to the algorithm: selecting features, scaling, filling in missing values, tuning. For cross-validation to assess that algorithm, each iteration must redo all these steps without its held-out fold.

# %% [markdown] lang="fr" tags=["statement"]
# > **Valider toute la procédure.** Toute étape qui apprend à partir des données fait partie de l’algorithme : sélection de variables, mise à l’échelle, remplacement des valeurs manquantes, réglages. Pour que la validation croisée évalue cet algorithme, chaque itération doit refaire toutes ces étapes sans son paquet de test.

# %% [markdown] lang="en"
# Steps that look at the labels leak the most. The others usually leak little, but a pipeline covers them too, at no extra effort.
#
# ## Choosing a hyperparameter: nested cross-validation
#
# The usual way to choose the number of neighbours $k$ is a **grid search**: cross-validate each value, keep the best, and refit on all the data. That is a good way to choose. But the smallest K-fold error is a winner's error, and it is cursed like any other. Let us try twelve values.

# %% [markdown] lang="fr"
# Ce sont les étapes qui regardent les étiquettes qui faussent le plus l’estimation. Les autres la faussent peu en général, mais le pipeline les prend en charge sans effort de plus.
#
# ## Choisir un hyperparamètre : la validation croisée imbriquée
#
# Pour choisir le nombre de voisins $k$, on fait d’ordinaire une **recherche sur grille** : on évalue chaque valeur par validation croisée, on garde la meilleure, et l’on réapprend sur toutes les données. C’est une bonne façon de choisir. Mais la plus petite erreur K-fold est celle d’un gagnant, et la malédiction la frappe comme les autres. Essayons douze valeurs.

# %%
ks = list(range(1, 24, 2))

def search(X, y):
    errors = [kfold_risk(KNeighborsClassifier(k), X, y, 4).risk for k in ks]  # 4 inner folds || 4 paquets internes
    return KNeighborsClassifier(ks[np.argmin(errors)]).fit(X, y), min(errors)

# %% [markdown] lang="en"
# Look at `search` as one algorithm: data go in, and a fitted model comes out. We know how to assess an algorithm. Cross-validate it! This is **nested cross-validation**. The inner folds choose, as a validation set does. The outer folds measure, as a test set does.

# %% [markdown] lang="fr"
# Voyez `search` comme un seul algorithme : des données entrent, un modèle appris sort. Or nous savons évaluer un algorithme : par validation croisée ! C’est la **validation croisée imbriquée**. Les paquets internes servent à choisir, comme une base de validation. Les paquets externes servent à mesurer, comme une base de test.

# %%
def nested_error(X, y):
    errors = []
    for train, test in folds.split(X):  # 5 outer folds || 5 paquets externes
        f, _ = search(X[train], y[train])
        errors.append(empirical_risk(f, X[test], y[test]))
    return np.mean(errors)

# %% [markdown] lang="en"
# We draw 50 data sets of 40 examples, from pure noise and then from a problem where there is something to learn. On each, we compare both estimates with the true risk of the model that `search` returns.

# %% [markdown] lang="fr"
# Tirons 50 jeux de 40 exemples, d’abord de bruit pur, puis d’un problème où il y a quelque chose à apprendre. Sur chacun, comparons les deux estimations au vrai risque du modèle que renvoie `search`.

# %%
def one_data_set(problem, seed):
    X, y = problem.sample(40, seed=seed)
    f, best_error = search(X, y)
    return best_error, nested_error(X, y), problem.risk(f)

# %% tags=["slide"]
noise = np.array([one_data_set(CoinFlips(d=2), seed) for seed in range(50)])
signal = np.array([one_data_set(NoisyThreshold(flip=0.25), seed) for seed in range(50)])
figures.nesting({tr("pure noise", "bruit pur"): noise, tr("noisy threshold", "seuil bruité"): signal})

# %% tags=["claim"]
def in_standard_errors(gaps):
    return gaps.mean() / (gaps.std(ddof=1) / np.sqrt(len(gaps)))

assert len(ks) == 12
reshuffled = [kfold_risk(search(*data)[0], *data, 4, seed=1).risk for data in (CoinFlips(d=2).sample(40, seed=seed) for seed in range(50))]
assert in_standard_errors(np.array(reshuffled) - 0.5) < -2
for best, nested, true_risks in (noise.T, signal.T):
    assert in_standard_errors(best - true_risks) < -3
    assert abs(in_standard_errors(nested - true_risks)) < 3
    assert nested.std() > 0.07

# %% [markdown] lang="en"
# On pure noise, the smallest of just twelve errors is {{ 100 * (0.5 - noise[:, 0].mean()):.0f }} points too low on average; on the other problem, {{ 100 * np.mean(signal[:, 2] - signal[:, 0]):.0f }} points. Reshuffling the folds afterwards would not cure it, since these same examples made the choice. The nested error has no such optimism. It is still noisy, as any estimate from 40 examples must be.

# %% [markdown] lang="fr"
# Avec douze valeurs seulement, la plus petite erreur K-fold est déjà trop basse de {{ 100 * (0.5 - noise[:, 0].mean()):.0f }} points en moyenne sur du bruit pur, et de {{ 100 * np.mean(signal[:, 2] - signal[:, 0]):.0f }} points sur l’autre problème. Remélanger ensuite les paquets ne suffirait pas : ce sont ces mêmes exemples qui ont dicté le choix. L’erreur imbriquée n’a pas cet optimisme. Elle reste bruitée, comme toute estimation tirée de 40 exemples.

# %% [markdown] lang="en" tags=["statement"]
# > **Nested cross-validation.** Inner folds choose a setting, and outer folds assess that search. Suppose that the $m$ examples are i.i.d., that the $K$ outer folds have equal sizes and are cut at random, and that the whole search is redone without each of them. Then the mean error on the outer folds is unbiased for the mean risk of "search, then refit" on $m(K-1)/K$ examples.

# %% [markdown] lang="fr" tags=["statement"]
# > **Validation croisée imbriquée.** Des paquets internes choisissent un réglage, et des paquets externes évaluent cette recherche. Supposons que les $m$ exemples soient i.i.d., que les $K$ paquets externes soient de même taille et tirés au hasard, et que toute la recherche soit refaite sans chacun d’eux. Alors l’erreur moyenne sur les paquets externes estime sans biais le risque moyen de « chercher, puis réapprendre » sur $m(K-1)/K$ exemples.

# %% [markdown] lang="en"
# There is nothing new to prove: this is the result of [lesson 05](05_k_fold.ipynb), which holds for any algorithm.
#
# In scikit-learn, `search` is called `GridSearchCV`. It is an estimator, so nesting takes one line. Beware of its `best_score_`: that is 1 minus the cursed error. We check that both routes agree, on a larger data set.

# %% [markdown] lang="fr"
# Il n’y a rien de nouveau à démontrer : c’est le résultat de la [leçon 05](05_k_fold.ipynb), qui vaut pour tout algorithme.
#
# Dans scikit-learn, `search` s’appelle `GridSearchCV`. C’est un estimateur, si bien que l’imbrication tient en une ligne. Méfiez-vous de son attribut `best_score_` : il vaut 1 moins l’erreur du gagnant. Vérifions que les deux calculs s’accordent, sur un jeu plus grand.

# %%
from sklearn.model_selection import GridSearchCV

X, y = NoisyThreshold(flip=0.25).sample(160, seed=0)
inner = KFold(4, shuffle=True, random_state=0)
grid = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=inner)
smallest, nested = 1 - grid.fit(X, y).best_score_, kfold_risk(grid, X, y).risk

# %%
print(tr("smallest error: by hand", "plus petite erreur : à la main"), f"{search(X, y)[1]:.5f}   scikit-learn {smallest:.5f}")
print(tr("nested error:   by hand", "erreur imbriquée :   à la main"), f"{nested_error(X, y):.5f}   scikit-learn {nested:.5f}")

# %% tags=["claim"]
from sklearn.model_selection import cross_val_score

assert np.isclose(search(X, y)[1], 1 - grid.best_score_)
assert np.isclose(nested_error(X, y), 1 - cross_val_score(grid, X, y, cv=folds).mean())

# %% [markdown] lang="en"
# The five outer iterations need not agree on $k$. That is no problem, since their models are thrown away. **Deliver** the model from the search on all the data, and **report** the nested error. The price is time: five more searches, of $12 \times 4 + 1$ fits each.
#
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `size_for_many(N, epsilon, delta)` returns the least whole $m_{\text{test}}$ for which the margin for `N` candidates is at most `epsilon`. Use NumPy only.

# %% [markdown] lang="fr"
# Les cinq itérations externes ne choisissent pas forcément le même $k$. Peu importe, puisque leurs modèles sont jetés. **Livrez** le modèle issu de la recherche sur toutes les données, et **annoncez** l’erreur imbriquée. Le prix à payer est le temps : cinq recherches de plus, de $12 \times 4 + 1$ apprentissages chacune.
#
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `size_for_many(N, epsilon, delta)` renvoie le plus petit entier $m_{\text{test}}$ pour lequel la marge pour `N` candidats ne dépasse pas `epsilon`. N’utilisez que NumPy.

# %% tags=["answer"]
def size_for_many(N, epsilon, delta):
    return ...

exercises.check("size_for_many", size_for_many)

# %% tags=["claim"]
from coursekit import required_test_size

solution = exercises.questions["size_for_many"]
assert (solution(1, 0.01, 0.05), solution(100, 0.01, 0.05)) == (14979, 38005)
assert solution(100, 0.01, 0.05) == required_test_size(0.01, 0.05 / 100)

# %% tags=["key"]
@function(
    examples=[(100, 0.01, 0.05)],
    cases=lambda rng: [(1, 0.01, 0.05), (7, 0.03, 0.1), (5000, 0.02, 0.01)],
    forbidden=["coursekit.required_test_size"],
    hints=[
        tr("Set the margin equal to $\\varepsilon$, square both sides, and solve for $m_{\\text{test}}$.", "Écrivez que la marge vaut $\\varepsilon$, élevez au carré, puis isolez $m_{\\text{test}}$."),
        tr("`np.log` is the natural logarithm, and `np.ceil` rounds up.", "`np.log` est le logarithme népérien, et `np.ceil` arrondit à l’entier supérieur."),
    ],
    explanation=tr("At $\\varepsilon = 0.01$ and $\\delta = 0.05$, one classifier takes 14,979 examples and a hundred take 38,005: far from a hundred times more.", "Pour $\\varepsilon = 0{,}01$ et $\\delta = 0{,}05$, un classifieur demande 14 979 exemples, et cent en demandent 38 005 : bien moins de cent fois plus."),
)
def size_for_many(N, epsilon, delta):
    return int(np.ceil(np.log(N / delta) / (2 * epsilon**2)))

@size_for_many.mistake(tr("This is the size for one classifier. The winner of $N$ needs more.", "C’est la taille pour un seul classifieur. Le gagnant parmi $N$ en demande davantage."))
def for_one(N, epsilon, delta):
    return int(np.ceil(np.log(1 / delta) / (2 * epsilon**2)))

@size_for_many.mistake(tr("You multiplied the size by $N$. The candidates share one test set, and $N$ goes inside the logarithm.", "Vous avez multiplié la taille par $N$. Les candidats partagent la même base de test, et $N$ entre dans le logarithme."))
def one_set_each(N, epsilon, delta):
    return int(np.ceil(N * np.log(1 / delta) / (2 * epsilon**2)))

@size_for_many.mistake(tr("You rounded down, which leaves the margin just above $\\varepsilon$.", "Vous avez arrondi vers le bas, ce qui laisse la marge juste au-dessus de $\\varepsilon$."))
def rounded_down(N, epsilon, delta):
    return int(np.log(N / delta) / (2 * epsilon**2))

@size_for_many.mistake(tr("You used the base-10 logarithm. The bound uses the natural one.", "Vous avez pris le logarithme décimal. La borne utilise le logarithme népérien."))
def decimal_log(N, epsilon, delta):
    return int(np.ceil(np.log10(N / delta) / (2 * epsilon**2)))

@size_for_many.mistake(tr("This is the two-sided size. The bound of this lesson is one-sided.", "C’est la taille pour une borne bilatérale. Celle de cette leçon est unilatérale."))
def two_sided(N, epsilon, delta):
    return int(np.ceil(np.log(2 * N / delta) / (2 * epsilon**2)))

# %% [markdown] lang="en"
# **2. Compute a number.** Before seeing your 2,000 test examples, you fit one classifier for each combination of 10 values of $k$ and 8 sets of features. The best has a test error of 0.12. What upper bound on its risk does this lesson give, for $\delta = 0.05$? Give a number between 0 and 1, to three significant digits.

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Avant de voir vos 2 000 exemples de test, vous apprenez un classifieur pour chaque combinaison de 10 valeurs de $k$ et de 8 ensembles de variables. Le meilleur a une erreur de test de 0,12. Quel majorant de son risque cette leçon donne-t-elle, pour $\delta = 0{,}05$ ? Donnez un nombre entre 0 et 1, à trois chiffres significatifs.

# %% tags=["answer"]
winner_bound = ...
exercises.check("winner_bound", winner_bound)

# %% tags=["key"]
@value(
    hints=[
        tr("How many classifiers could have won?", "Combien de classifieurs auraient pu gagner ?"),
        tr("There are $N = 80$. Add the margin to the test error.", "Il y en a $N = 80$. Ajoutez la marge à l’erreur de test."),
    ],
    explanation=tr("$N$ counts every model that you tried, including those that you do not mention.", "$N$ compte tous les modèles essayés, y compris ceux dont vous ne parlez pas."),
)
def winner_bound():
    return 0.12 + np.sqrt(np.log(10 * 8 / 0.05) / (2 * 2000))

@winner_bound.mistake(tr("This is (7.1), for a single model. The winner was not fixed in advance.", "C’est (7.1), pour un seul modèle. Le gagnant n’était pas fixé d’avance."))
def single():
    return 0.12 + np.sqrt(np.log(1 / 0.05) / (2 * 2000))

@winner_bound.mistake(tr("You counted 10 + 8 candidates. Each combination is one.", "Vous avez compté 10 + 8 candidats. Chaque combinaison en est un."))
def added():
    return 0.12 + np.sqrt(np.log(18 / 0.05) / (2 * 2000))

@winner_bound.mistake(tr("This is the margin alone. Add the test error.", "C’est la marge seule. Ajoutez l’erreur de test."))
def margin_alone():
    return np.sqrt(np.log(80 / 0.05) / (2 * 2000))

# %% [markdown] lang="en"
# **3. Repair a function.** Here `selector` is an unfitted step such as `SelectKBest(k=100)`. This evaluation leaks:
#
# ```python
# def leaky_error(selector, classifier, X, y):
#     X_best = selector.fit_transform(X, y)
#     return kfold_risk(classifier, X_best, y).risk
# ```
#
# Write `honest_error(selector, classifier, X, y)` without the leak. Keep the default folds of `kfold_risk`.

# %% [markdown] lang="fr"
# **3. Réparer une fonction.** Ici, `selector` est une étape pas encore apprise, comme `SelectKBest(k=100)`. Cette évaluation contient une fuite :
#
# ```python
# def leaky_error(selector, classifier, X, y):
#     X_best = selector.fit_transform(X, y)
#     return kfold_risk(classifier, X_best, y).risk
# ```
#
# Écrivez `honest_error(selector, classifier, X, y)` sans la fuite. Gardez les paquets par défaut de `kfold_risk`.

# %% tags=["answer"]
def honest_error(selector, classifier, X, y):
    return ...

exercises.check("honest_error", honest_error)

# %% tags=["key"]
@function(
    cases=lambda rng: [(SelectKBest(k=kept), KNeighborsClassifier(k), *CoinFlips(300).sample(60, rng)) for kept, k in [(10, 1), (20, 3), (5, 5)]],
    hints=[
        tr("Which step sees the labels of the held-out folds?", "Quelle étape voit les étiquettes des paquets de test ?"),
        tr("Join both steps with `make_pipeline`, and hand `kfold_risk` the whole of `X`.", "Réunissez les deux étapes avec `make_pipeline`, et donnez `X` en entier à `kfold_risk`."),
    ],
    explanation=tr("Each iteration now selects its own features, without its held-out fold.", "Chaque itération sélectionne désormais ses propres variables, sans son paquet de test."),
)
def honest_error(selector, classifier, X, y):
    return kfold_risk(make_pipeline(selector, classifier), X, y).risk

@honest_error.mistake(tr("Selecting features before cross-validation is not harmless: the selector still sees every label.", "Sélectionner les variables avant la validation croisée n’est pas anodin : le sélecteur voit encore toutes les étiquettes."))
def still_leaking(selector, classifier, X, y):
    return kfold_risk(classifier, selector.fit_transform(X, y), y).risk

@honest_error.mistake(tr("You dropped the selection. There is no leak, but you are assessing another algorithm.", "Vous avez supprimé la sélection. Il n’y a plus de fuite, mais vous évaluez un autre algorithme."))
def no_selection(selector, classifier, X, y):
    return kfold_risk(classifier, X, y).risk

@honest_error.mistake(tr("This is the pipeline's training error. Cross-validate it.", "C’est l’erreur d’apprentissage du pipeline. Évaluez-le par validation croisée."))
def on_training_data(selector, classifier, X, y):
    return 1 - make_pipeline(selector, classifier).fit(X, y).score(X, y)

# %% [markdown] lang="en"
# **4. Predict, then run.** We go back to the 20 data sets of pure noise, and again keep 100 features *before* cross-validating. This time we keep those with the largest variance, without looking at `y`. What will the mean K-fold error be? Answer first, then run the second cell.
#
# - **a.** About 50%.
# - **b.** About 25%.
# - **c.** Close to 0%, as before.

# %% [markdown] lang="fr"
# **4. Prédire, puis exécuter.** Reprenons les 20 jeux de bruit pur, et gardons de nouveau 100 variables *avant* la validation croisée. Cette fois, ce sont celles de plus grande variance, choisies sans regarder `y`. Que vaudra l’erreur K-fold moyenne ? Répondez d’abord, puis exécutez la seconde cellule.
#
# - **a.** Environ 50 %.
# - **b.** Environ 25 %.
# - **c.** Presque 0 %, comme avant.

# %% tags=["answer"]
without_labels = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("without_labels", without_labels)

# %%
widest = [(X[:, np.argsort(X.var(axis=0))[-100:]], y) for X, y in data_sets]
blind = [kfold_risk(KNeighborsClassifier(1), X, y).risk for X, y in widest]
if without_labels is not ...:
    print(tr("mean K-fold error:", "erreur K-fold moyenne :"), f"{np.mean(blind):.2f}")

# %% tags=["claim"]
assert abs(np.mean(blind) - 0.5) < 4 * np.std(blind, ddof=1) / np.sqrt(20)

# %% tags=["key"]
without_labels = choice(
    "a",
    wrong={
        "b": tr("Even a partial gain would need some information about the test labels. Where would it come from?", "Même un gain partiel demanderait de l’information sur les étiquettes de test. D’où viendrait-elle ?"),
        "c": tr("The first leak went through the labels. Does this selection ever see them?", "La première fuite passait par les étiquettes. Cette sélection les voit-elle ?"),
    },
    hints=[
        tr("Take one test example. What does its prediction depend on?", "Prenez un exemple de test. De quoi sa prédiction dépend-elle ?"),
        tr("On `X` and on the training labels. Its own label is a coin toss, independent of both.", "De `X` et des étiquettes d’apprentissage. Sa propre étiquette est un tirage à pile ou face, indépendant des deux."),
    ],
    explanation=tr("No test label reaches the model, so it cannot beat a coin. On real data, a step that sees only `X` can still shift the estimate, usually far less. A pipeline spares you the doubt.", "Aucune étiquette de test n’atteint le modèle, qui ne peut donc pas battre le hasard. Sur de vraies données, une étape qui ne voit que `X` peut tout de même décaler l’estimation, en général bien moins. Un pipeline vous évite d’en douter."),
)

# %% [markdown] lang="en"
# **5. Choose.** A study has 50 patients and 5,000 genes. It keeps the 100 genes most linked to the diagnosis over all its patients, then cross-validates a classifier on them. The K-fold error is 4%. What can you conclude?
#
# - **a.** The risk is about 4%: selecting genes fits no classifier, and each patient was held out in turn.
# - **b.** The risk is about 4%, provided that other shuffles of the folds give the same error.
# - **c.** Nothing: genes with no link to the diagnosis could give this error.

# %% [markdown] lang="fr"
# **5. Choisir.** Une étude porte sur 50 patients et 5 000 gènes. Elle retient les 100 gènes les plus liés au diagnostic chez l’ensemble des patients, puis évalue un classifieur sur ces gènes par validation croisée. L’erreur K-fold vaut 4 %. Qu’en concluez-vous ?
#
# - **a.** Le risque est d’environ 4 % : choisir des gènes n’est pas apprendre un classifieur, et chaque patient a été mis de côté à son tour.
# - **b.** Le risque est d’environ 4 %, pourvu que d’autres mélanges des paquets donnent la même erreur.
# - **c.** Rien : des gènes sans rapport avec le diagnostic pourraient donner cette erreur.

# %% tags=["answer"]
gene_study = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("gene_study", gene_study)

# %% tags=["key"]
gene_study = choice(
    "c",
    wrong={
        "a": tr("You took selecting features before cross-validation to be harmless. Each patient was held out of the classifier's fit, but had already helped to pick the genes.", "Vous croyez anodin de sélectionner les variables avant la validation croisée. Chaque patient a été écarté de l’apprentissage du classifieur, mais il avait déjà servi à choisir les gènes."),
        "b": tr("A leak is no accident of the shuffle. Whatever the folds, the genes were picked with the held-out labels.", "Une fuite ne doit rien au hasard du mélange. Quels que soient les paquets, les gènes ont été choisis à l’aide des étiquettes de test."),
    },
    hints=[
        tr("Follow the diagnosis of one held-out patient. Where was it used?", "Suivez le diagnostic d’un patient mis de côté. Où a-t-il servi ?"),
        tr("What did this procedure report on coin tosses?", "Qu’a donné cette procédure sur des tirages à pile ou face ?"),
    ],
    explanation=tr("The genes may be useful or not: this evaluation cannot tell. Redo it with the selection inside a pipeline.", "Ces gènes sont peut-être utiles, mais cette évaluation ne permet pas de le savoir. Refaites-la en plaçant la sélection dans un pipeline."),
)

# %% [markdown] lang="en"
# **6. Choose.** A search over 200 settings gives K-fold errors from 0.18 to 0.35. Nested cross-validation of that search gives 0.24, and its best outer fold has 0.15. What do you deliver, and what do you report?
#
# - **a.** The best setting, refitted on all the data; 0.18, since it comes from cross-validation.
# - **b.** The model of the best outer fold; 0.15, since that fold was never used to choose a setting.
# - **c.** The best setting, refitted on all the data; 0.24.
# - **d.** The best setting, refitted on all the data; its K-fold error with the same data reshuffled.

# %% [markdown] lang="fr"
# **6. Choisir.** Une recherche parmi 200 réglages donne des erreurs K-fold allant de 0,18 à 0,35. La validation croisée imbriquée de cette recherche donne 0,24, et son meilleur paquet externe 0,15. Que livrez-vous, et qu’annoncez-vous ?
#
# - **a.** Le meilleur réglage, réappris sur toutes les données ; 0,18, puisque ce nombre vient d’une validation croisée.
# - **b.** Le modèle du meilleur paquet externe ; 0,15, puisque ce paquet n’a pas servi à choisir un réglage.
# - **c.** Le meilleur réglage, réappris sur toutes les données ; 0,24.
# - **d.** Le meilleur réglage, réappris sur toutes les données ; son erreur K-fold après un nouveau mélange des mêmes données.

# %% tags=["answer"]
to_report = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("to_report", to_report)

# %% tags=["key"]
to_report = choice(
    "c",
    wrong={
        "a": tr("You took the smallest error of a search for its risk. It is the smallest of 200 noisy numbers, so it is too low on average.", "Vous avez pris la plus petite erreur d’une recherche pour son risque. C’est le plus petit de 200 nombres bruités : il est trop bas en moyenne."),
        "b": tr("Picking the best outer fold is one more choice, with its own winner's curse.", "Retenir le meilleur paquet externe est un choix de plus, avec sa propre malédiction du gagnant."),
        "d": tr("New folds are not new examples. The setting was chosen for suiting these very rows, and it still suits them.", "De nouveaux paquets ne sont pas de nouveaux exemples. Le réglage a été choisi parce qu’il convenait à ces lignes-là, et il leur convient toujours."),
    },
    hints=[
        tr("Which of these numbers is not the minimum of anything?", "Lequel de ces nombres n’est le minimum de rien ?"),
        tr("Look for errors measured on examples that took no part in any choice.", "Cherchez des erreurs mesurées sur des exemples qui n’ont pris part à aucun choix."),
    ],
    explanation=tr("The search makes the model, and the outer folds assess the search.", "La recherche fabrique le modèle, et les paquets externes évaluent la recherche."),
)

# %% [markdown] lang="en"
# **7. Find the faulty step.** A team submits 50 classifiers to a leaderboard. It designs each one after reading the test errors of the earlier ones. This "proof" claims to cover them all, with $\varepsilon = \sqrt{\ln(50/\delta) / (2\, m_{\text{test}})}$. Which is the **first** false step?
#
# - **a.** Let $A_j$ be the event $R(f_j) > R_{\text{test}}(f_j) + \varepsilon$. If none happens, the bound holds for the winner.
# - **b.** By (7.1), $P(A_j) \leq \delta/50$ for each $j$.
# - **c.** $P(A_1 \cup \dots \cup A_{50}) \leq P(A_1) + \dots + P(A_{50})$, although these events are dependent.
# - **d.** Fifty terms, each at most $\delta/50$, add up to at most $\delta$.

# %% [markdown] lang="fr"
# **7. Trouver l’étape fausse.** Une équipe soumet 50 classifieurs à un classement. Elle conçoit chacun après avoir lu les erreurs de test des précédents. Cette « démonstration » prétend les couvrir tous, avec $\varepsilon = \sqrt{\ln(50/\delta) / (2\, m_{\text{test}})}$. Quelle est la **première** étape fausse ?
#
# - **a.** Soit $A_j$ l’événement $R(f_j) > R_{\text{test}}(f_j) + \varepsilon$. Si aucun ne se produit, la borne vaut pour le gagnant.
# - **b.** D’après (7.1), $P(A_j) \leq \delta/50$ pour tout $j$.
# - **c.** $P(A_1 \cup \dots \cup A_{50}) \leq P(A_1) + \dots + P(A_{50})$, bien que ces événements soient dépendants.
# - **d.** Cinquante termes valant chacun au plus $\delta/50$ ont une somme d’au plus $\delta$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "b",
    wrong={
        "a": tr("This holds: the winner is one of the 50.", "C’est vrai : le gagnant est l’un des 50."),
        "c": tr("This inequality holds for any events, independent or not.", "Cette inégalité vaut pour des événements quelconques, indépendants ou non."),
        "d": tr("This step is plain arithmetic. The damage is done earlier.", "Cette étape n’est qu’une addition. Le mal est fait plus haut."),
    },
    hints=[
        tr("Only one step uses an assumption about the classifiers.", "Une seule étape utilise une hypothèse sur les classifieurs."),
        tr("Is $f_2$ independent of the test set?", "$f_2$ est-il indépendant de la base de test ?"),
    ],
    explanation=tr("(7.1) covers $f_1$ only. From $f_2$ on, each classifier depends on the test set, through the errors that the team has read.", "(7.1) ne couvre que $f_1$. À partir de $f_2$, chaque classifieur dépend de la base de test, à travers les erreurs que l’équipe a lues."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - The **winner's curse**: the smallest of several errors is optimistic, whether they come from a test set or from cross-validation.
# - For **$N$ candidates** fixed in advance, use Hoeffding's bound with $\delta/N$. It does not cover candidates built from earlier test errors.
# - Every step that learns from the data goes inside the cross-validation. A **pipeline** sees to it.
# - Tuning is such a step. Deliver the model from the search, and report the **nested** error.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - La **malédiction du gagnant** : la plus petite de plusieurs erreurs est optimiste, qu’elles viennent d’une base de test ou d’une validation croisée.
# - Pour **$N$ candidats** fixés d’avance, appliquez la borne de Hoeffding avec $\delta/N$. Elle ne couvre pas les candidats construits d’après les erreurs de test précédentes.
# - Toute étape qui apprend à partir des données se place à l’intérieur de la validation croisée. Un **pipeline** y veille.
# - Le réglage est l’une de ces étapes. Livrez le modèle issu de la recherche, et annoncez l’erreur **imbriquée**.

# %% [markdown] lang="en"
# **Next:** [09 · When examples are not independent](09_dependence.ipynb). A leak can also hide in the data themselves.

# %% [markdown] lang="fr"
# **Suite :** [09 · Quand les exemples ne sont pas indépendants](09_dependence.ipynb). Une fuite peut aussi se cacher dans les données elles-mêmes.
