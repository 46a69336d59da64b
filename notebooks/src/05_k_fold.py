# %% [markdown] lang="en"
# # 05 · K-fold cross-validation
#
# **You will be able to** run a K-fold cross-validation by hand and with scikit-learn, say what it estimates, choose $K$, and pick the model to keep.
#
# **You need** [lesson 02](02_test_error.ipynb) (test error) and, for one remark, [lesson 03](03_hoeffding.ipynb) (Hoeffding's bound). **Time:** 50 minutes.

# %% [markdown] lang="fr"
# # 05 · La validation croisée K-fold
#
# **Vous saurez** mener une validation croisée K-fold à la main et avec scikit-learn, dire ce qu’elle estime, choisir $K$ et décider quel modèle garder.
#
# **Prérequis :** la [leçon 02](02_test_error.ipynb) (erreur de test) et, pour une remarque, la [leçon 03](03_hoeffding.ipynb) (borne de Hoeffding). **Durée :** 50 minutes.

# %%
import numpy as np

from coursekit import LinearGaussian, NoisySine, Practice, polynomial, set_language, simulate
from coursekit.figures import k_fold as figures

set_language(tr("en", "fr"))
exercises = Practice("05_k_fold")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## Thirty examples, none to spare
#
# A precise test error takes thousands of examples. We have 30 noisy points of a sine, and they must serve for training too. Our algorithm, `learn`, does what `polynomial(3).fit` does, in plain NumPy: it fits a polynomial of degree 3, and returns it as a function.

# %% [markdown] lang="fr"
# ## Trente exemples, pas un de trop
#
# Une erreur de test précise demande des milliers d’exemples. Nous avons 30 mesures bruitées d’une sinusoïde, qui doivent aussi servir à l’apprentissage. Notre algorithme, `learn`, fait en NumPy ce que fait `polynomial(3).fit` : il ajuste un polynôme de degré 3 et le renvoie sous forme de fonction.

# %%
problem = NoisySine(noise=0.3)
X, y = problem.sample(30, seed=1)

def learn(X, y):
    coefficients = np.polyfit(X[:, 0], y, deg=3)  # least squares || moindres carrés
    return lambda X_new: np.polyval(coefficients, X_new[:, 0])

# %% [markdown] lang="en"
# We can afford to hold out six examples. But which six? Cut the row numbers into five groups of six, called **folds**, and try each fold as the test set.

# %% [markdown] lang="fr"
# Nous pouvons mettre six exemples de côté. Mais lesquels ? Découpons les numéros de ligne en cinq groupes de six, appelés **paquets** (*folds* en anglais), et essayons chaque paquet comme base de test.

# %%
def fit_and_test(X, y, folds):
    models, errors = [], []
    for test in folds:
        train = np.delete(np.arange(len(y)), test)  # all the other rows || toutes les autres lignes
        f = learn(X[train], y[train])
        models.append(f)
        errors.append(np.mean((y[test] - f(X[test])) ** 2))
    return models, errors

# %% tags=["slide"]
folds = np.array_split(np.arange(30), 5)
models, errors = fit_and_test(X, y, folds)
figures.verdicts(X, y, folds, models, errors)

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Five polynomials were each tested on six examples. The test error of model {{ np.argmax(errors) + 1 }} is {{ max(errors) / min(errors):.0f }} times that of model {{ np.argmin(errors) + 1 }}. Is its true risk about {{ max(errors) / min(errors):.0f }} times as large too, twice as large, or about the same?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Cinq polynômes ont été testés sur six exemples chacun. L’erreur de test du modèle {{ np.argmax(errors) + 1 }} vaut {{ max(errors) / min(errors):.0f }} fois celle du modèle {{ np.argmin(errors) + 1 }}. Son vrai risque est-il lui aussi {{ max(errors) / min(errors):.0f }} fois plus grand, deux fois plus grand, ou à peu près le même ?

# %%
risks = [problem.risk(f) for f in models]
print(tr("test errors:", "erreurs de test :"), np.round(errors, 3))
print(tr("true risks: ", "vrais risques :  "), np.round(risks, 3))

# %% tags=["claim"]
assert max(risks) < 1.3 * min(risks) and max(errors) > 5 * min(errors)
assert np.argmax(errors) == np.argmin(risks)

# %% [markdown] lang="en"
# The five models are about equally good, and the one that looked worst is in fact the best. The differences came mostly from the six test points. No single one of these errors deserves our trust, so we average them.
#
# ## The procedure

# %% [markdown] lang="fr"
# Les cinq modèles se valent à peu près, et celui qui semblait le pire est en fait le meilleur. Les écarts venaient surtout des six points de test. Aucune de ces erreurs ne mérite à elle seule notre confiance : prenons leur moyenne.
#
# ## La procédure

# %% [markdown] lang="en" tags=["statement"]
# > **K-fold cross-validation.** Cut the $m$ examples of $S$ into $K$ folds that do not overlap and whose sizes differ by at most one. At iteration $k$, fit a new model on the other $K - 1$ folds, and let $R_k$ be its mean loss on fold $k$. The *K-fold error* is
# >
# > $$R_{\text{Kfold}} = \frac{1}{K} \sum_{k=1}^{K} R_k$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Validation croisée K-fold.** On découpe les $m$ exemples de $S$ en $K$ paquets disjoints, dont les tailles diffèrent d’au plus un exemple. À l’itération $k$, on entraîne un nouveau modèle sur les $K - 1$ autres paquets, et on note $R_k$ sa perte moyenne sur le paquet $k$. L’*erreur K-fold* est
# >
# > $$R_{\text{Kfold}} = \frac{1}{K} \sum_{k=1}^{K} R_k$$

# %% [markdown] lang="en"
# Each row of the picture below is one **iteration**, with its own **split** of the data set into a training set and a held-out fold. Read down a column: every example is tested once, by a model that never saw it, and helps to train the $K - 1$ other models. Try $K = 7$, which does not divide 30, and then $K = 30$.

# %% [markdown] lang="fr"
# Chaque ligne de la figure ci-dessous est une **itération**, avec son propre **découpage** du jeu de données (tous nos exemples) en une base d’apprentissage et un paquet de test. Parcourez une colonne : chaque exemple est testé une fois, par un modèle qui ne l’a jamais vu, et sert à apprendre les $K - 1$ autres modèles. Essayez $K = 7$, qui ne divise pas 30, puis $K = 30$.

# %% tags=["slide"]
figures.table_explorer(polynomial(3), X, y)

# %% tags=["claim"]
table = figures.table_explorer(polynomial(3), X, y)
for k in (2, 5, 7, 30):
    for shuffled in (False, True):
        left, right = table.chart(k=k, shuffled=shuffled).panels
        grid = left.marks[0].grid
        assert grid.shape == (k, 30) and grid.min() == 0 and (grid.sum(axis=0) == 1).all()
        assert np.ptp(grid.sum(axis=1)) == (k == 7)
        by_hand = fit_and_test(X, y, map(np.flatnonzero, grid))[1]
        assert np.allclose(right.marks[0].x, by_hand) and np.isclose(right.marks[1].x, np.mean(by_hand))

# %% [markdown] lang="en"
# When the folds have equal sizes, $R_{\text{Kfold}}$ is also the mean of all $m$ losses. Otherwise the two means differ a little, and we keep the mean of the $R_k$.
#
# We have already done the work by hand. Here it is again with `coursekit`'s `cv_risk` and with scikit-learn's `cross_val_score`. Both take as `cv` a **splitter**, an object such as `KFold` that lists the splits. For scikit-learn a higher score is always better, so it returns *minus* each error.

# %% [markdown] lang="fr"
# Quand les paquets ont tous la même taille, $R_{\text{Kfold}}$ est aussi la moyenne des $m$ pertes. Sinon, les deux moyennes diffèrent un peu, et nous gardons celle des $R_k$.
#
# Nous avons déjà fait le calcul à la main. Le revoici avec `cv_risk`, de `coursekit`, puis avec `cross_val_score`, de scikit-learn. Toutes deux reçoivent dans `cv` une **méthode de découpage** : un objet, comme `KFold`, qui énumère les découpages. Pour scikit-learn, un score élevé est toujours meilleur : il renvoie donc l’*opposé* de chaque erreur.

# %%
from sklearn.model_selection import KFold, cross_val_score

from coursekit import cv_risk

with_coursekit = cv_risk(polynomial(3), X, y, cv=KFold(5))
scores = cross_val_score(polynomial(3), X, y, cv=KFold(5), scoring="neg_mean_squared_error")
print(tr("by hand     ", "à la main   "), f"{np.mean(errors):.4f}")
print(f"coursekit    {with_coursekit.risk:.4f}")
print(f"scikit-learn {-scores.mean():.4f}")

# %% tags=["claim"]
assert np.allclose(errors, with_coursekit.fold_risks) and np.allclose(errors, -scores)
assert np.isclose(with_coursekit.risk, with_coursekit.losses.mean())
unequal = cv_risk(polynomial(3), X, y, cv=KFold(7))
assert 1e-6 < abs(unequal.risk / unequal.losses.mean() - 1) < 0.1

# %% [markdown] lang="en"
# ## What does it estimate?
#
# Five different models were tested, so the result cannot describe just one of them. It describes the *algorithm*. Write $\bar R(n)$ for the algorithm's **mean risk** with $n$ examples: the risk of the model that it fits, averaged over all training sets of size $n$.

# %% [markdown] lang="fr"
# ## Qu’estime-t-on ainsi ?
#
# Cinq modèles différents ont été testés : le résultat ne peut pas décrire un seul d’entre eux. Il décrit l’*algorithme*. Notons $\bar R(n)$ le **risque moyen** de l’algorithme avec $n$ exemples : le risque du modèle qu’il apprend, en moyenne sur toutes les bases d’apprentissage de taille $n$.

# %% [markdown] lang="en" tags=["statement"]
# > **What K-fold estimates.** Suppose that the $m$ examples of $S$ are i.i.d., that $K$ divides $m$, and that the folds are cut without looking at the examples. With $\bar R(n)$ the algorithm's mean risk for training sets of $n$ examples,
# >
# > $$\mathbb{E}_S\, R_{\text{Kfold}} = \bar R\Big(m\,\frac{K - 1}{K}\Big)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Ce qu’estime le K-fold.** Supposons que les $m$ exemples de $S$ soient i.i.d., que $K$ divise $m$, et que les paquets soient découpés sans regarder les exemples. Si $\bar R(n)$ désigne le risque moyen de l’algorithme pour des bases de $n$ exemples,
# >
# > $$\mathbb{E}_S\, R_{\text{Kfold}} = \bar R\Big(m\,\frac{K - 1}{K}\Big)$$

# %% [markdown] lang="en"
# **Proof.** Let $n = m(K - 1)/K$, and call $\hat f_k$ the model of iteration $k$.
#
# 1. Fold $k$ is independent of the other folds, so it is a true test set for $\hat f_k$. Averaging over fold $k$ alone turns $R_k$ into $R(\hat f_k)$.
# 2. The other folds are $n$ i.i.d. examples. Averaging over them turns $R(\hat f_k)$ into $\bar R(n)$.
# 3. So every $R_k$ has expectation $\bar R(n)$. By linearity, so has their mean. ∎
#
# Most algorithms do worse with fewer examples. As an estimate of $\bar R(m)$, the K-fold error then has a bias. It is *pessimistic*: too high on average.
#
# ## Choosing K
#
# In `LinearGaussian`, $Y$ is a linear function of $d$ Gaussian features, plus noise of standard deviation $\sigma$. There, the mean risk of least squares has a formula, which we take without proof (for $n > d + 2$):
#
# $$\bar R(n) = \sigma^2 \Big(1 + \frac{1}{n}\Big) \frac{n - 2}{n - d - 2}$$
#
# `simulate` draws 5,000 data sets $S$ of 40 examples, and cross-validates each. It calls the number of folds `k`, which has nothing to do with the $k$ of k-NN.

# %% [markdown] lang="fr"
# **Démonstration.** Posons $n = m(K - 1)/K$, et appelons $\hat f_k$ le modèle de l’itération $k$.
#
# 1. Le paquet $k$ est indépendant des autres : c’est une vraie base de test pour $\hat f_k$. L’espérance de $R_k$ sur ce seul paquet vaut donc $R(\hat f_k)$.
# 2. Les autres paquets forment $n$ exemples i.i.d. L’espérance de $R(\hat f_k)$ sur ces exemples vaut $\bar R(n)$.
# 3. Chaque $R_k$ a donc pour espérance $\bar R(n)$. Par linéarité, leur moyenne aussi. ∎
#
# La plupart des algorithmes font moins bien avec moins d’exemples. Vue comme une estimation de $\bar R(m)$, l’erreur K-fold a alors un biais. Elle est *pessimiste* : trop haute en moyenne.
#
# ## Choisir K
#
# Dans `LinearGaussian`, $Y$ est une fonction linéaire de $d$ variables gaussiennes, plus un bruit d’écart type $\sigma$. Le risque moyen des moindres carrés y est donné par une formule, que nous admettons (pour $n > d + 2$) :
#
# $$\bar R(n) = \sigma^2 \Big(1 + \frac{1}{n}\Big) \frac{n - 2}{n - d - 2}$$
#
# `simulate` tire 5 000 jeux de données $S$ de 40 exemples et applique la validation croisée à chacun. Le nombre de paquets s’y appelle `k`, sans rapport avec le $k$ du k-NN.

# %% tags=["slide"]
from sklearn.linear_model import LinearRegression

linear, ks = LinearGaussian(d=5, noise=1), [2, 4, 5, 10, 20, 40]
runs = {K: simulate(linear, LinearRegression(), m=40, repeats=5000, k=K) for K in ks}
figures.bias_spread_cost(linear, 40, runs)

# %% tags=["claim"]
bias, spread, cost = figures.bias_spread_cost(linear, 40, runs).panels
n = np.array([20, 30, 32, 36, 38, 39])
formula = (1 + 1 / n) * (n - 2) / (n - 7)
means, spreads, one_fold = map(np.array, (bias.marks[2].y, spread.marks[0].y, spread.marks[1].y))
assert np.allclose(bias.marks[0].y, formula) and list(cost.marks[0].y) == list(runs)
assert (abs(means - formula) < 4 * spreads / np.sqrt(5000)).all() and spreads.max() / np.sqrt(5000) < 0.01
assert (np.diff(means) < 0).all() and (np.diff(spreads) < 0).all() and (spreads < one_fold).all()
assert means[3] < 1.03 * means[-1] and spreads[3] < 1.1 * spreads[-1]

# %% [markdown] lang="en"
# - **Bias.** The simulated means follow the formula, with standard errors under 0.01. With 2 folds, the K-fold error averages {{ linear.mean_risk(20) / linear.mean_risk(40):.2f }} times $\bar R(40)$; with 10 folds, only {{ linear.mean_risk(36) / linear.mean_risk(40):.2f }} times.
# - **Spread.** From one data set to another, the 5-fold error has a spread of {{ runs[5].kfold.std():.2f }}, against {{ runs[5].fold_risks[:, 0].std():.2f }} for a single held-out fold. Averaging pays.
# - **Cost.** Each fold takes one fit.
#
# So $K = 5$ or $10$ is the usual choice. Now look at the whole distribution, back on the sine. The title gives medians, because a few wild fits would swamp a mean. Set the degree to 6 and move $K$ down to 2: each model then has too few examples, and the estimate is far too pessimistic. Then raise $m$.

# %% [markdown] lang="fr"
# - **Le biais.** Les moyennes simulées suivent la formule, avec des erreurs types inférieures à 0,01. Avec 2 paquets, l’erreur K-fold vaut en moyenne {{ linear.mean_risk(20) / linear.mean_risk(40):.2f }} fois $\bar R(40)$ ; avec 10 paquets, {{ linear.mean_risk(36) / linear.mean_risk(40):.2f }} fois seulement.
# - **La dispersion.** D’un jeu de données à l’autre, celle de l’erreur 5-fold vaut {{ runs[5].kfold.std():.2f }}, contre {{ runs[5].fold_risks[:, 0].std():.2f }} pour un seul paquet mis de côté. Faire la moyenne est payant.
# - **Le coût.** Chaque paquet demande un apprentissage.
#
# D’où le choix habituel : $K = 5$ ou $10$. Revenons à la sinusoïde pour voir toute la loi de l’erreur K-fold. Le titre donne des médianes, car quelques polynômes aberrants fausseraient une moyenne. Réglez le degré sur 6 et descendez à $K = 2$ : chaque modèle manque alors d’exemples, et l’estimation est bien trop pessimiste. Augmentez ensuite $m$.

# %% tags=["slide"]
figures.distribution_explorer(problem)

# %% tags=["claim"]
def cloud(**values):
    dots = figures.distribution_explorer(problem).chart(**values).panels[1].marks[1]
    return dots.y, dots.x

def pessimism(**values):
    estimates, truths = cloud(**values)
    return np.median(estimates) / np.median(truths)

estimates, truths = cloud()
rng = np.random.default_rng(0)
for estimate, truth in zip(estimates[:5], truths[:5], strict=True):
    sample = problem.sample(30, rng)
    assert np.isclose(estimate, np.mean(fit_and_test(*sample, folds)[1]))
    assert np.isclose(truth, problem.risk(learn(*sample)))
assert pessimism(degree=6, k=2) > 2 > 1.3 > pessimism(degree=6, k=2, m=80) > 1
assert abs(np.corrcoef(np.log(estimates), np.log(truths))[0, 1]) < 0.25 and truths.std() < estimates.std()
assert abs(np.corrcoef(runs[10].kfold, runs[10].risk)[0, 1]) < 0.1

# %% [markdown] lang="en"
# The right panel holds a warning. If the K-fold error tracked the risk of *your* model $\hat f_S$, the cloud would tilt along the diagonal. At the starting settings it stands upright. Likewise for least squares above: the correlation between the 10-fold error and the risk of $\hat f_S$ is {{ np.corrcoef(runs[10].kfold, runs[10].risk)[0, 1]:z.2f }}, where 0 means no trend and 1 a perfect line. Cross-validation says how well the algorithm usually does, not whether your data set was a lucky one. That is still worth knowing: the cloud is narrow, so most models have about the usual risk.
#
# A second warning: **Hoeffding's bound (7.1), from [lesson 03](03_hoeffding.ipynb), does not apply.** It needs independent losses. Here each example helps to train the models that are tested on the others, so the losses depend on each other. For least squares, five independent fold errors would have had a mean with a spread of {{ runs[5].fold_risks.std() / np.sqrt(5):.2f }}, and we measured {{ runs[5].kfold.std():.2f }}. [Lesson 10](10_how_sure.ipynb) shows an algorithm that breaks the bound outright.
#
# ## Which model do you keep?
#
# It is tempting to keep the model whose fold had the smallest error. The alternative is to throw all five away, and **refit** on all 30 examples. Let us try both on 500 data sets.

# %% [markdown] lang="fr"
# Le graphique de droite invite à la prudence. Si l’erreur K-fold suivait le risque de *votre* modèle $\hat f_S$, le nuage s’inclinerait le long de la diagonale. Avec les réglages de départ, il est vertical. De même pour les moindres carrés ci-dessus : la corrélation entre l’erreur 10-fold et le risque de $\hat f_S$ vaut {{ np.corrcoef(runs[10].kfold, runs[10].risk)[0, 1]:z.2f }} (0 : aucune tendance ; 1 : points alignés). La validation croisée dit ce que vaut l’algorithme d’ordinaire, et non si vous êtes bien tombé avec votre jeu de données. C’est déjà beaucoup : le nuage est étroit, donc la plupart des modèles ont à peu près le risque habituel.
#
# Autre mise en garde : **la borne de Hoeffding (7.1), vue à la [leçon 03](03_hoeffding.ipynb), ne s’applique pas.** Elle exige des pertes indépendantes. Or chaque exemple sert ici à apprendre les modèles testés sur les autres : les pertes sont liées entre elles. Pour les moindres carrés, la moyenne de cinq erreurs indépendantes aurait eu une dispersion de {{ runs[5].fold_risks.std() / np.sqrt(5):.2f }}, et nous avons mesuré {{ runs[5].kfold.std():.2f }}. La [leçon 10](10_how_sure.ipynb) montre un algorithme qui fait franchement échouer la borne.
#
# ## Quel modèle garder ?
#
# Il est tentant de garder le modèle dont le paquet a donné la plus petite erreur. L’autre solution est de jeter les cinq modèles et de **réapprendre** sur les 30 exemples. Comparons les deux sur 500 jeux de données.

# %%
def best_or_refit(X, y):
    models, errors = fit_and_test(X, y, folds)
    best_model = models[np.argmin(errors)]
    return min(errors), problem.risk(best_model), np.mean(errors), problem.risk(learn(X, y))

# %%
trials = [best_or_refit(*problem.sample(30, seed=seed)) for seed in range(500)]
best_error, best_risk, kfold_error, refit_risk = np.transpose(trials)
figures.best_fold(best_error, best_risk, kfold_error, refit_risk)

# %% tags=["claim"]
gain = best_risk - refit_risk
assert gain.mean() > 3 * gain.std() / np.sqrt(500) and gain.mean() < 0.1 * refit_risk.mean()
assert best_error.mean() < problem.bayes_risk < best_risk.mean()
assert np.mean(gain > 0) > 0.5 + 3 * 0.5 / np.sqrt(500)
assert 1 < kfold_error.mean() / refit_risk.mean() < 1.2

# %% [markdown] lang="en"
# The best fold announces {{ best_error.mean():.3f }} on average. That is below the lowest possible risk, {{ problem.bayes_risk:.2f }}: we picked the easiest test points, not the best model. Its model's risk averages {{ best_risk.mean():.3f }}, against {{ refit_risk.mean():.3f }} for the refit, which has six more examples and wins on {{ np.mean(refit_risk < best_risk):.0% }} of the data sets. The gap is small but real: {{ (best_risk - refit_risk).mean():.4f }}, with a standard error of {{ (best_risk - refit_risk).std() / np.sqrt(500):.4f }}. The K-fold error averages {{ kfold_error.mean():.3f }}: a little pessimistic, as expected.
#
# So **refit on all the data, and report the K-fold error,** as an estimate of the algorithm's mean risk. The $K$ models only served to measure.
#
# ## Break it: sorted rows
#
# Fisher's iris data describe 150 flowers, and list them by species: 50 of the first, 50 of the second, 50 of the third. 5-NN recognises the species well. We cut three folds, first in file order and then after shuffling. **Predict** the first error: about 5%, 33%, 67% or 100%?

# %% [markdown] lang="fr"
# Le meilleur paquet annonce {{ best_error.mean():.3f }} en moyenne. C’est moins que le plus petit risque possible, {{ problem.bayes_risk:.2f }} : nous avons choisi les points de test les plus faciles, pas le meilleur modèle. Le risque de ce modèle vaut {{ best_risk.mean():.3f }} en moyenne, contre {{ refit_risk.mean():.3f }} pour le modèle réappris, qui a vu six exemples de plus et l’emporte sur {{ np.mean(refit_risk < best_risk):.0% }} des jeux. L’écart est petit mais réel : {{ (best_risk - refit_risk).mean():.4f }}, avec une erreur type de {{ (best_risk - refit_risk).std() / np.sqrt(500):.4f }}. L’erreur K-fold, elle, vaut {{ kfold_error.mean():.3f }} en moyenne : un peu pessimiste, comme prévu.
#
# Il faut donc **réapprendre sur toutes les données, et annoncer l’erreur K-fold,** comme estimation du risque moyen de l’algorithme. Les $K$ modèles n’ont servi qu’à mesurer.
#
# ## Cassons l’hypothèse : des lignes triées
#
# Le fichier des iris de Fisher décrit 150 fleurs, rangées par espèce : 50 de la première, 50 de la deuxième, 50 de la troisième. Le 5-NN reconnaît bien l’espèce. Découpons trois paquets, dans l’ordre du fichier, puis après mélange. **Votre pronostic** pour la première erreur : environ 5 %, 33 %, 67 % ou 100 % ?

# %% tags=["slide"]
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier

flowers, species = load_iris(return_X_y=True)
in_order, shuffled = KFold(3), KFold(3, shuffle=True, random_state=0)
figures.sorted_labels(KNeighborsClassifier(5), flowers, species, in_order, shuffled)

# %% tags=["claim"]
from sklearn.model_selection import StratifiedKFold, check_cv

assert list(species) == [0] * 50 + [1] * 50 + [2] * 50
assert cv_risk(KNeighborsClassifier(5), flowers, species, cv=in_order).risk == 1
assert not cross_val_score(KNeighborsClassifier(5), flowers, species, cv=in_order).any()
assert cross_val_score(KNeighborsClassifier(5), flowers, species, cv=shuffled).mean() > 0.9
for classifier, kind in [(True, StratifiedKFold), (False, KFold)]:
    default = check_cv(10, species, classifier=classifier)
    assert type(default) is kind and not default.shuffle

# %% [markdown] lang="en"
# In file order, each model is tested on the one species that it never saw. Its error is {{ cv_risk(KNeighborsClassifier(5), flowers, species, cv=in_order).risk:.0% }}, against {{ cv_risk(KNeighborsClassifier(5), flowers, species, cv=shuffled).risk:.0% }} after shuffling. Sorted rows are not i.i.d., so the proof fails at step 1. Our sine escaped only because its rows were drawn in random order. Real files are often sorted.
#
# scikit-learn also accepts a plain number of folds, but **`cross_val_score(..., cv=10)` does not shuffle.** For a classifier it gives each fold the same share of each class (it *stratifies*), which would have saved the iris. For regression it simply cuts in file order. Use `KFold(10, shuffle=True)`, or `coursekit`'s `kfold_risk(..., k=10)`, which shuffles and cuts its own folds. Rows that are grouped or ordered in time need other folds: see [lesson 09](09_dependence.ipynb).
#
# ## On real data
#
# The diabetes data of Efron, Hastie, Johnstone and Tibshirani give ten measurements for each of 442 patients, and the progress of the disease a year later. Here nobody knows the true risk. We compare least squares with a **baseline**, a trivial algorithm that any useful one must beat. Ours always predicts the mean of its $y_i$.

# %% [markdown] lang="fr"
# Dans l’ordre du fichier, chaque modèle est testé sur la seule espèce qu’il n’a jamais vue : {{ cv_risk(KNeighborsClassifier(5), flowers, species, cv=in_order).risk:.0% }} d’erreur, contre {{ cv_risk(KNeighborsClassifier(5), flowers, species, cv=shuffled).risk:.0% }} après mélange. Des lignes triées ne sont pas i.i.d., et l’étape 1 de la démonstration ne tient plus. Nos 30 mesures ont échappé à ce piège parce qu’elles étaient tirées dans un ordre aléatoire. Les vrais fichiers sont souvent triés.
#
# scikit-learn accepte aussi un simple nombre de paquets, mais **`cross_val_score(..., cv=10)` ne mélange pas.** Pour un classifieur, cette fonction donne à chaque paquet la même proportion de chaque classe (elle *stratifie*), ce qui aurait sauvé les iris. En régression, elle coupe simplement dans l’ordre du fichier. Utilisez `KFold(10, shuffle=True)`, ou bien `kfold_risk(..., k=10)`, de `coursekit`, qui mélange et découpe lui-même. Des lignes groupées ou ordonnées dans le temps exigent d’autres paquets : voir la [leçon 09](09_dependence.ipynb).
#
# ## Sur des données réelles
#
# Les données sur le diabète d’Efron, Hastie, Johnstone et Tibshirani fournissent dix mesures pour chacun de 442 patients, et la progression de la maladie un an plus tard. Ici, personne ne connaît le vrai risque. Comparons les moindres carrés à un **modèle de référence**, si simple que tout modèle utile doit le battre. Le nôtre prédit toujours la moyenne de ses $y_i$.

# %%
from sklearn.datasets import load_diabetes
from sklearn.dummy import DummyRegressor

from coursekit import kfold_risk

patients, progress = load_diabetes(return_X_y=True)

# %%
for seed in range(3):  # three different shuffles || trois mélanges différents
    baseline = kfold_risk(DummyRegressor(), patients, progress, k=10, seed=seed).risk
    estimate = kfold_risk(LinearRegression(), patients, progress, k=10, seed=seed).risk
    print(tr(f"baseline {baseline:.0f}, least squares {estimate:.0f}", f"référence {baseline:.0f}, moindres carrés {estimate:.0f}"))
final_model = LinearRegression().fit(patients, progress)

# %% tags=["claim"]
shuffles = [KFold(10, shuffle=True, random_state=seed) for seed in range(3)]
found = [-cross_val_score(LinearRegression(), patients, progress, cv=cv, scoring="neg_mean_squared_error").mean() for cv in shuffles]
assert patients.shape == (442, 10) and 0.45 < estimate / baseline < 0.55
assert np.isclose(estimate, found[-1]) and np.ptp(found) > 10 and np.ptp(np.round(found, -2)) == 0

# %% [markdown] lang="en"
# Least squares removes about half of the baseline's error. We would deliver `final_model`, refitted on every patient, and report a mean squared error of about {{ round(estimate, -2):,.0f }}, by shuffled 10-fold cross-validation. More digits would mean little: another shuffle changes them.

# %% [markdown] lang="fr"
# Les moindres carrés divisent à peu près par deux l’erreur du modèle de référence. Nous livrerions `final_model`, réappris sur tous les patients, en annonçant une erreur quadratique moyenne d’environ {{ round(estimate, -2):,.0f }}, par validation croisée 10-fold après mélange. Donner plus de chiffres n’aurait guère de sens : un autre mélange les change.

# %% [markdown] lang="en"
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `make_folds(m, k, seed)` shares out the row numbers $0, \dots, m - 1$ at random into `k` folds, whose sizes differ by at most one. Return a list of `k` arrays or lists. `np.random.default_rng(seed).permutation(m)` gives the row numbers in random order. Do not use scikit-learn.

# %% [markdown] lang="fr"
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `make_folds(m, k, seed)` répartit au hasard les numéros de ligne $0, \dots, m - 1$ en `k` paquets, dont les tailles diffèrent d’au plus un exemple. Renvoyez une liste de `k` tableaux ou listes. `np.random.default_rng(seed).permutation(m)` donne les numéros de ligne dans un ordre aléatoire. N’utilisez pas scikit-learn.

# %% tags=["answer"]
def make_folds(m, k, seed):
    return ...

exercises.check("make_folds", make_folds)

# %% tags=["key"]
def first_fault(folds, m, k, seed):
    """One word, so that every way of making the same mistake gets the same message."""
    rows, sizes = [row for fold in folds for row in fold], [len(fold) for fold in folds]
    faults = {
        "outside": not set(rows) <= set(range(m)),
        "overlap": len(set(rows)) < len(rows),
        "count": len(folds) != k,
        "missing": len(rows) < m,
        "unequal": max(sizes) - min(sizes) > 1,
        "regular": all(len(set(np.diff(sorted(fold)))) <= 1 for fold in folds),
    }
    return next((name for name, found in faults.items() if found), "none")

@function(
    examples=[(23, 3, 0)],
    cases=lambda rng: [(m, k, int(rng.integers(1000))) for m, k in [(103, 5), (58, 4), (207, 10)]],
    view=first_fault,
    forbidden=["sklearn.KFold"],
    hints=[
        tr("Shuffle all the row numbers once, then cut the result into pieces.", "Mélangez une seule fois tous les numéros de ligne, puis coupez le résultat en morceaux."),
        tr("`np.array_split` cuts, even when `k` does not divide `m`.", "`np.array_split` découpe, même quand `k` ne divise pas `m`."),
    ],
    explanation=tr("One shuffle, then one cut: every row lands in exactly one fold.", "Un seul mélange, puis un découpage : chaque ligne tombe dans un paquet et un seul."),
)
def make_folds(m, k, seed):
    rows = np.random.default_rng(seed).permutation(m)
    return np.array_split(rows, k)

@make_folds.mistake(tr("Your folds overlap: some rows would be tested twice. Draw one shuffle for all the folds, and check the ends of your slices.", "Vos paquets se chevauchent : certaines lignes seraient testées deux fois. Tirez un seul mélange pour tous les paquets, et vérifiez les bornes de vos tranches."))
def overlapping(m, k, seed):
    rng = np.random.default_rng(seed)
    return [rng.choice(m, m // k, replace=False) for _ in range(k)]

@make_folds.mistake(tr("Some rows are in no fold. When `k` does not divide `m`, the remainder must not be dropped.", "Certaines lignes ne sont dans aucun paquet. Quand `k` ne divise pas `m`, il ne faut pas abandonner le reste."))
def dropped_remainder(m, k, seed):
    rows, size = np.random.default_rng(seed).permutation(m), m // k
    return [rows[i * size : (i + 1) * size] for i in range(k)]

@make_folds.mistake(tr("The sizes differ by more than one. Share the remainder out, one row to a fold.", "Les tailles diffèrent de plus d’un exemple. Répartissez le reste, à raison d’une ligne par paquet."))
def remainder_in_the_last(m, k, seed):
    rows = np.random.default_rng(seed).permutation(m)
    return np.split(rows, m // k * np.arange(1, k))

@make_folds.mistake(tr("You do not return `k` folds. `k` is their number, not their size, and the remainder makes no extra fold.", "Vous ne renvoyez pas `k` paquets. `k` est leur nombre, pas leur taille, et le reste ne forme pas un paquet de plus."))
def extra_fold(m, k, seed):
    rows, size = np.random.default_rng(seed).permutation(m), m // k
    return [rows[start : start + size] for start in range(0, m, size)]

@make_folds.mistake(tr("Your folds follow the order of the rows. Remember the iris: shuffle before you cut.", "Vos paquets suivent l’ordre des lignes. Souvenez-vous des iris : mélangez avant de découper."))
def not_shuffled(m, k, seed):
    return np.array_split(np.arange(m), k)

@make_folds.mistake(tr("Row numbers go from 0 to `m - 1`.", "Les numéros de ligne vont de 0 à `m - 1`."))
def counted_from_one(m, k, seed):
    return np.array_split(np.random.default_rng(seed).permutation(m) + 1, k)

# %% tags=["claim"]
from coursekit.questions.practice import assess


def dealt_like_cards(m, k, seed):
    fold_of = np.random.RandomState(seed).permutation(np.arange(m) % k)
    return [np.flatnonzero(fold_of == fold).tolist() for fold in range(k)]

assert assess(exercises.questions["make_folds"], dealt_like_cards)[0].status == "right"

# %% [markdown] lang="en"
# **2. Write a function.** The baseline algorithm ignores $\boldsymbol{x}$, and predicts the mean of the $y_i$ that it was trained on. `baseline_kfold(y, folds)` receives a NumPy array and a list of arrays of row numbers. Return the K-fold error of this algorithm, for the squared loss. The folds may differ in size.

# %% [markdown] lang="fr"
# **2. Écrire une fonction.** L’algorithme de référence ignore $\boldsymbol{x}$ et prédit la moyenne des $y_i$ sur lesquels il a appris. `baseline_kfold(y, folds)` reçoit un tableau NumPy et une liste de tableaux de numéros de ligne. Renvoyez l’erreur K-fold de cet algorithme, pour la perte quadratique. Les paquets peuvent être de tailles différentes.

# %% tags=["answer"]
def baseline_kfold(y, folds):
    return ...

exercises.check("baseline_kfold", baseline_kfold)

# %% tags=["key"]
@function(
    examples=[(np.array([1.0, 3.0, 2.0, 6.0, 8.0]), [np.array([0, 3]), np.array([1, 2]), np.array([4])])],
    cases=lambda rng: [(rng.normal(5, 2, m), np.array_split(rng.permutation(m), k)) for m, k in [(11, 3), (23, 5)]],
    forbidden=["coursekit.cv_risk", "coursekit.kfold_risk", "sklearn.cross_val_score", "sklearn.cross_validate"],
    hints=[
        tr("For each fold `test`, the training values are `np.delete(y, test)`.", "Pour chaque paquet `test`, les valeurs d’apprentissage sont `np.delete(y, test)`."),
        tr("Compare `y[test]` with the mean of those values to get $R_k$. Then average the $R_k$.", "Comparez `y[test]` à la moyenne de ces valeurs pour obtenir $R_k$. Faites ensuite la moyenne des $R_k$."),
    ],
    explanation=tr("Even a mean is a fitted model: it must be computed again without each fold.", "Même une moyenne est un modèle appris : il faut la recalculer sans chaque paquet."),
)
def baseline_kfold(y, folds):
    errors = []
    for test in folds:
        prediction = np.delete(y, test).mean()
        errors.append(np.mean((y[test] - prediction) ** 2))
    return np.mean(errors)

@baseline_kfold.mistake(tr("You are scoring on training data: the mean of all of `y` has seen the test fold.", "Vous évaluez sur des données d’apprentissage : la moyenne de tout `y` a vu le paquet de test."))
def fitted_once(y, folds):
    return np.mean([np.mean((y[test] - y.mean()) ** 2) for test in folds])

@baseline_kfold.mistake(tr("You fit and score on the same fold. Fit on the other folds.", "Vous apprenez et évaluez sur le même paquet. Apprenez sur les autres paquets."))
def fitted_on_the_fold(y, folds):
    return np.mean([np.var(y[test]) for test in folds])

@baseline_kfold.mistake(tr("You are scoring on the training rows. Score on the fold that was held out.", "Vous évaluez sur les lignes d’apprentissage. Évaluez sur le paquet mis de côté."))
def training_error(y, folds):
    return np.mean([np.var(np.delete(y, test)) for test in folds])

@baseline_kfold.mistake(tr("You swapped the roles: one fold tests, and all the others train.", "Vous avez inversé les rôles : un paquet sert au test, et tous les autres à l’apprentissage."))
def swapped(y, folds):
    return np.mean([np.mean((np.delete(y, test) - y[test].mean()) ** 2) for test in folds])

@baseline_kfold.mistake(tr("This is the mean over all the examples: a sensible estimate too, but the K-fold error is the mean of the $K$ fold errors. They differ when the folds differ in size.", "C’est la moyenne sur tous les exemples : une estimation raisonnable elle aussi, mais l’erreur K-fold est la moyenne des $K$ erreurs des paquets. Les deux diffèrent quand les tailles diffèrent."))
def pooled(y, folds):
    return sum(np.sum((y[test] - np.delete(y, test).mean()) ** 2) for test in folds) / len(y)

# %% [markdown] lang="en"
# **3. Compute a number.** You cross-validate least squares on `LinearGaussian` with $d = 4$, $\sigma = 1$, $m = 24$ and $K = 3$. What is the expectation of the K-fold error? Give three significant digits.

# %% [markdown] lang="fr"
# **3. Calculer un nombre.** Vous évaluez les moindres carrés par validation croisée sur `LinearGaussian`, avec $d = 4$, $\sigma = 1$, $m = 24$ et $K = 3$. Quelle est l’espérance de l’erreur K-fold ? Donnez trois chiffres significatifs.

# %% tags=["answer"]
expected_error = ...
exercises.check("expected_error", expected_error)

# %% tags=["key"]
@value(
    hints=[
        tr("How many examples does each of the three models learn from?", "Sur combien d’exemples chacun des trois modèles apprend-il ?"),
        tr("Put that number in the formula for $\\bar R(n)$.", "Reportez ce nombre dans la formule de $\\bar R(n)$."),
    ],
    explanation=tr("Each model learns from two folds of 8 examples, so the expectation is $\\bar R(16)$.", "Chaque modèle apprend sur deux paquets de 8 exemples : l’espérance vaut $\\bar R(16)$."),
)
def expected_error():
    n = 24 * (3 - 1) / 3
    return (1 + 1 / n) * (n - 2) / (n - 4 - 2)

@expected_error.mistake(tr("This is the mean risk with all 24 examples. No model of the cross-validation sees that many.", "C’est le risque moyen avec les 24 exemples. Aucun modèle de la validation croisée n’en voit autant."))
def all_the_examples():
    return (1 + 1 / 24) * 22 / 18

@expected_error.mistake(tr("You used the size of the test fold. The mean risk depends on the size of the training set.", "Vous avez pris la taille du paquet de test. Le risque moyen dépend de la taille de la base d’apprentissage."))
def size_of_the_fold():
    return (1 + 1 / 8) * 6 / 2

# %% tags=["claim"]
simulated = simulate(LinearGaussian(4, 1), LinearRegression(), 24, 10_000, k=3, only="kfold").kfold
assert abs(simulated.mean() - exercises.questions["expected_error"]()) < 4 * simulated.std() / 100

# %% [markdown] lang="en"
# **4. Predict, then run.** A file has 100 rows: the first 50 have $y = 0$ and the last 50 have $y = 10$. You cross-validate the baseline, which predicts the mean, with `cross_val_score(..., cv=2)`. What mean squared error do you get? Answer first, then run the second cell.

# %% [markdown] lang="fr"
# **4. Prédire, puis exécuter.** Un fichier compte 100 lignes : $y = 0$ pour les 50 premières, $y = 10$ pour les 50 dernières. Vous évaluez le modèle de référence, qui prédit la moyenne, avec `cross_val_score(..., cv=2)`. Quelle erreur quadratique moyenne obtenez-vous ? Répondez d’abord, puis exécutez la seconde cellule.

# %% tags=["answer"]
two_fold_error = ...
exercises.check("two_fold_error", two_fold_error)

# %%
steps = np.repeat([0.0, 10.0], 50)
step_scores = cross_val_score(DummyRegressor(), np.zeros((100, 1)), steps, cv=2, scoring="neg_mean_squared_error")
if two_fold_error is not ...:
    print(tr("errors of the two folds:", "erreurs des deux paquets :"), -step_scores)

# %% tags=["claim"]
assert -step_scores.mean() == exercises.questions["two_fold_error"]()

# %% tags=["key"]
@value(
    hints=[
        tr("Which rows are in the first fold?", "Quelles lignes forment le premier paquet ?"),
        tr("The model tested on the zeros has seen only tens. What does it predict?", "Le modèle testé sur les zéros n’a vu que des 10. Que prédit-il ?"),
    ],
    explanation=tr("Each model sees one value and is tested on the other, so every prediction is off by 10. Shuffled folds would give about 25.", "Chaque modèle voit une valeur et est testé sur l’autre : toutes les prédictions se trompent de 10. Des paquets mélangés donneraient environ 25."),
)
def two_fold_error():
    return (10 - 0) ** 2

@two_fold_error.mistake(tr("You assumed that the rows are shuffled. A plain number, as in `cv=2` or `cv=10`, never shuffles.", "Vous avez supposé les lignes mélangées. Un simple nombre, comme dans `cv=2` ou `cv=10`, ne mélange jamais."))
def assumed_shuffled():
    return 25

@two_fold_error.mistake(tr("That is each model's training error. It is tested on the other fold.", "C’est l’erreur d’apprentissage de chaque modèle. Il est testé sur l’autre paquet."))
def on_its_own_fold():
    return 0

@two_fold_error.mistake(tr("That is the distance between prediction and truth. The loss is its square.", "C’est l’écart entre la prédiction et la vérité. La perte en est le carré."))
def not_squared():
    return 10

# %% [markdown] lang="en"
# **5. Choose.** Five folds give errors of 12%, 4%, 15%, 9% and 10%. What do you deliver?
#
# - **a.** The model of fold 2, announcing 4%, since it is the best of the five.
# - **b.** The model of fold 2, announcing 10% to be on the safe side.
# - **c.** A model refitted on all the data, announcing its own error on those data.
# - **d.** A model refitted on all the data, announcing 10%.

# %% [markdown] lang="fr"
# **5. Choisir.** Cinq paquets donnent des erreurs de 12 %, 4 %, 15 %, 9 % et 10 %. Que livrez-vous ?
#
# - **a.** Le modèle du paquet 2, en annonçant 4 %, puisque c’est le meilleur des cinq.
# - **b.** Le modèle du paquet 2, en annonçant 10 % par prudence.
# - **c.** Un modèle réappris sur toutes les données, en annonçant son erreur sur ces données.
# - **d.** Un modèle réappris sur toutes les données, en annonçant 10 %.

# %% tags=["answer"]
delivered = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("delivered", delivered)

# %% tags=["key"]
delivered = choice(
    "d",
    wrong={
        "a": tr("Keeping the best fold's model is choosing on the test set. The 4% mostly says that fold 2 held easy examples.", "Garder le modèle du meilleur paquet, c’est choisir sur la base de test. Les 4 % disent surtout que le paquet 2 contenait des exemples faciles."),
        "b": tr("The number is fair, but the best fold's model is not the best model, and it has missed a fifth of the data.", "Le chiffre est honnête, mais le modèle du meilleur paquet n’est pas le meilleur modèle, et il lui manque un cinquième des données."),
        "c": tr("The model is the right one, but that number is a training error: it is too low.", "C’est le bon modèle, mais ce chiffre est une erreur d’apprentissage : il est trop bas."),
    },
    hints=[
        tr("Why did the five errors differ at the start of the lesson?", "Pourquoi les cinq erreurs différaient-elles au début de la leçon ?"),
        tr("Which model learns from the most examples? Which number comes from all the held-out examples?", "Quel modèle apprend sur le plus d’exemples ? Quel chiffre vient de tous les exemples mis de côté ?"),
    ],
    explanation=tr("Cross-validation measures the algorithm. Run that algorithm once more on everything, and report the mean of the folds.", "La validation croisée mesure l’algorithme. Relancez-le une dernière fois sur toutes les données, et annoncez la moyenne des paquets."),
)

# %% [markdown] lang="en"
# **6. Find the faulty step.** This "proof" claims that $\operatorname{Var} R_{\text{Kfold}} = \operatorname{Var}(R_1) / K$, for i.i.d. examples and folds of equal size. Which is the **first** false step?
#
# - **a.** The examples are independent and no two folds share one, so the folds are independent.
# - **b.** Each $R_k$ is measured on its own fold, so the $R_k$ are independent.
# - **c.** All the folds play the same role, so every $R_k$ has the variance of $R_1$.
# - **d.** The mean of $K$ independent variables of variance $v$ has variance $v / K$.

# %% [markdown] lang="fr"
# **6. Trouver l’étape fausse.** Cette « démonstration » prétend que $\operatorname{Var} R_{\text{Kfold}} = \operatorname{Var}(R_1) / K$, pour des exemples i.i.d. et des paquets de même taille. Quelle est la **première** étape fausse ?
#
# - **a.** Les exemples sont indépendants et les paquets disjoints, donc les paquets sont indépendants.
# - **b.** Chaque $R_k$ est mesurée sur son propre paquet, donc les $R_k$ sont indépendantes.
# - **c.** Tous les paquets jouent le même rôle, donc chaque $R_k$ a la variance de $R_1$.
# - **d.** La moyenne de $K$ variables indépendantes de variance $v$ a pour variance $v / K$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "b",
    wrong={
        "a": tr("This holds: separate groups of independent examples are independent.", "C’est vrai : des groupes disjoints d’exemples indépendants sont indépendants."),
        "c": tr("This holds: each $R_k$ comes from i.i.d. training and test sets of the same sizes.", "C’est vrai : chaque $R_k$ vient de bases d’apprentissage et de test i.i.d. de mêmes tailles."),
        "d": tr("This is a true fact about independent variables. Were they shown to be independent?", "C’est vrai pour des variables indépendantes. A-t-on bien montré qu’elles le sont ?"),
    },
    hints=[
        tr("List the folds that are needed to compute $R_1$.", "Faites la liste des paquets nécessaires au calcul de $R_1$."),
        tr("Put one wild example in fold 1. Which of the $R_k$ change?", "Placez un exemple aberrant dans le paquet 1. Quelles $R_k$ changent ?"),
    ],
    explanation=tr("Every $R_k$ depends on all the folds: one for testing, and the others through the model. This is also why Hoeffding's bound does not apply.", "Chaque $R_k$ dépend de tous les paquets : de l’un par le test, des autres par le modèle. C’est aussi pourquoi la borne de Hoeffding ne s’applique pas."),
)

# %% tags=["claim"]
assert runs[5].kfold.var() > 1.15 * runs[5].fold_risks.var() / 5

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - **K-fold** tests every example once, with a model that did not learn from it, and averages the $K$ errors.
# - Its expectation is the algorithm's **mean risk** with $m(K-1)/K$ examples. It does not measure one particular model, and Hoeffding's bound does not apply to it.
# - A small $K$ is pessimistic and a large $K$ is costly: 5 or 10 is usual.
# - **Shuffle** independent rows first; `cv=10` does not. At the end, **refit** on all the data.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Le **K-fold** teste chaque exemple une fois, avec un modèle qui n’a pas appris dessus, et fait la moyenne des $K$ erreurs.
# - Son espérance est le **risque moyen** de l’algorithme avec $m(K-1)/K$ exemples. Il ne mesure pas un modèle en particulier, et la borne de Hoeffding ne s’y applique pas.
# - Un petit $K$ est pessimiste, un grand $K$ coûte cher : on prend d’ordinaire 5 ou 10.
# - **Mélangez** d’abord les lignes, si elles sont indépendantes ; `cv=10` ne le fait pas. À la fin, **réapprenez** sur toutes les données.

# %% [markdown] lang="en"
# **Next:** [06 · Leave-one-out](06_leave_one_out.ipynb). We push $K$ as far as it goes.

# %% [markdown] lang="fr"
# **Suite :** [06 · Le leave-one-out](06_leave_one_out.ipynb). Poussons $K$ aussi loin que possible.
