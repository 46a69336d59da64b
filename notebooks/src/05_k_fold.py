# %% [markdown] lang="en"
# # 05 · K-fold cross-validation
#
# **You will be able to** run a K-fold cross-validation by hand and with scikit-learn, say what it estimates, choose $K$, and pick the model to keep.
#
# **You need** [lesson 01](01_empirical_risk.ipynb) and [lesson 02](02_test_error.ipynb): risk and test error. **Time:** 45 minutes.

# %% [markdown] lang="fr"
# # 05 · La validation croisée K-fold
#
# **Vous saurez** mener une validation croisée K-fold à la main et avec scikit-learn, dire ce qu’elle estime, choisir $K$ et décider quel modèle garder.
#
# **Prérequis :** les leçons [01](01_empirical_risk.ipynb) et [02](02_test_error.ipynb) (risque, erreur de test). **Durée :** 45 minutes.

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
# A precise test error takes thousands of examples. We have 30 noisy points of a sine, and they must serve for training too. Our algorithm, `learn`, fits a polynomial of degree 3 and returns it as a function.

# %% [markdown] lang="fr"
# ## Trente exemples, pas un de trop
#
# Une erreur de test précise demande des milliers d’exemples. Nous avons 30 points bruités d’un sinus, qui doivent aussi servir à l’apprentissage. Notre algorithme, `learn`, ajuste un polynôme de degré 3 et le renvoie sous forme de fonction.

# %%
problem = NoisySine(noise=0.3)
X, y = problem.sample(30, seed=1)

def learn(X, y):
    coefficients = np.polyfit(X[:, 0], y, deg=3)
    return lambda X_new: np.polyval(coefficients, X_new[:, 0])

# %% [markdown] lang="en"
# We can afford to hold out six examples. But which six? Cut the row numbers into five groups of six, called **folds**, and try each fold as the test set.

# %% [markdown] lang="fr"
# Nous pouvons mettre six exemples de côté. Mais lesquels ? Découpons les numéros de lignes en cinq groupes de six, appelés **paquets** (*folds* en anglais), et essayons chaque paquet comme base de test.

# %%
def hold_out(X, y, test):
    train = np.delete(np.arange(len(y)), test)  # all the other rows || toutes les autres lignes
    f = learn(X[train], y[train])
    return f, np.mean((y[test] - f(X[test])) ** 2)

# %% tags=["slide"]
folds = np.array_split(np.arange(30), 5)
models, errors = zip(*[hold_out(X, y, test) for test in folds], strict=True)
figures.verdicts(X, y, folds, models, errors)

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** The test error of model {{ np.argmax(errors) + 1 }} is {{ max(errors) / min(errors):.0f }} times that of model {{ np.argmin(errors) + 1 }}. Is its true risk about {{ max(errors) / min(errors):.0f }} times as large too, twice as large, or about the same? Write your guess down before you read on.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** L’erreur de test du modèle {{ np.argmax(errors) + 1 }} vaut {{ max(errors) / min(errors):.0f }} fois celle du modèle {{ np.argmin(errors) + 1 }}. Son vrai risque est-il lui aussi {{ max(errors) / min(errors):.0f }} fois plus grand, deux fois plus grand, ou à peu près le même ? Notez votre réponse avant de lire la suite.

# %%
risks = [problem.risk(f) for f in models]
print(tr("test errors:", "erreurs de test :"), np.round(errors, 3))
print(tr("true risks: ", "vrais risques :  "), np.round(risks, 3))

# %% tags=["claim"]
assert max(risks) < 1.3 * min(risks) and max(errors) > 5 * min(errors)
assert risks[np.argmax(errors)] < risks[np.argmin(errors)]

# %% [markdown] lang="en"
# The five models are about equally good, and the one that looked worst even beats the one that looked best. The differences came from the six test points. No single one of these errors deserves our trust, so we average them.
#
# ## The procedure

# %% [markdown] lang="fr"
# Les cinq modèles se valent à peu près, et celui qui semblait le pire bat même celui qui semblait le meilleur. Les écarts venaient des six points de test. Aucune de ces erreurs ne mérite à elle seule notre confiance : prenons leur moyenne.
#
# ## La procédure

# %% [markdown] lang="en" tags=["statement"]
# > **K-fold cross-validation.** Cut $S$ into $K$ folds that do not overlap and whose sizes differ by at most one. For each $k$, fit a new model on the other $K - 1$ folds, and let $R_k$ be its mean loss on fold $k$. The *K-fold error* is
# >
# > $$R_{\text{Kfold}} = \frac{1}{K} \sum_{k=1}^{K} R_k$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Validation croisée K-fold.** On découpe $S$ en $K$ paquets disjoints, dont les tailles diffèrent d’au plus un. Pour chaque $k$, on apprend un nouveau modèle sur les $K - 1$ autres paquets, et on note $R_k$ sa perte moyenne sur le paquet $k$. L’*erreur K-fold* est
# >
# > $$R_{\text{Kfold}} = \frac{1}{K} \sum_{k=1}^{K} R_k$$

# %% [markdown] lang="en"
# Each line of the table below is one iteration. Read down a column: every example is tested once, by a model that never saw it, and helps to train the $K - 1$ other models. Try $K = 7$, which does not divide 30, and then $K = 30$.

# %% [markdown] lang="fr"
# Chaque ligne du tableau ci-dessous est une itération. Parcourez une colonne : chaque exemple est testé une fois, par un modèle qui ne l’a jamais vu, et sert à apprendre les $K - 1$ autres modèles. Essayez $K = 7$, qui ne divise pas 30, puis $K = 30$.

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
        by_hand = [hold_out(X, y, np.flatnonzero(line))[1] for line in grid]
        assert np.allclose(right.marks[0].x, by_hand) and np.isclose(right.marks[1].x, np.mean(by_hand))

# %% [markdown] lang="en"
# When the folds have equal sizes, $R_{\text{Kfold}}$ is also the mean of all $m$ losses. Otherwise the two means differ a little, and we keep the mean of the $R_k$.
#
# We have already done the work by hand. Here it is again with `coursekit` and with scikit-learn, where `KFold` cuts the folds. For scikit-learn a higher score is always better, so it returns *minus* each error.

# %% [markdown] lang="fr"
# Quand les paquets ont tous la même taille, $R_{\text{Kfold}}$ est aussi la moyenne des $m$ pertes. Sinon, les deux moyennes diffèrent un peu, et nous gardons celle des $R_k$.
#
# Nous avons déjà fait le calcul à la main. Le revoici avec `coursekit`, puis avec scikit-learn ; c’est `KFold` qui découpe les paquets. Pour scikit-learn, un score élevé est toujours meilleur : il renvoie donc l’*opposé* de chaque erreur.

# %%
from sklearn.model_selection import KFold, cross_val_score

from coursekit import cv_risk, kfold_risk

with_coursekit = cv_risk(polynomial(3), X, y, cv=KFold(5))
scores = cross_val_score(polynomial(3), X, y, cv=KFold(5), scoring="neg_mean_squared_error")
print(f"{np.mean(errors):.6f}  {with_coursekit.risk:.6f}  {-scores.mean():.6f}")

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
# Most algorithms do worse with fewer examples. As an estimate of $\bar R(m)$, the K-fold error is then **biased**: too high on average.
#
# ## Choosing K
#
# In `LinearGaussian`, $Y$ is a linear function of $d$ Gaussian features, plus noise of standard deviation $\sigma$. There, the mean risk of least squares has a formula, which we take without proof (for $n > d + 2$):
#
# $$\bar R(n) = \sigma^2 \Big(1 + \frac{1}{n}\Big) \frac{n - 2}{n - d - 2}$$
#
# We cross-validate 5,000 data sets of 40 examples, for several $K$.

# %% [markdown] lang="fr"
# **Démonstration.** Posons $n = m(K - 1)/K$, et appelons $\hat f_k$ le modèle de l’itération $k$.
#
# 1. Le paquet $k$ est indépendant des autres : c’est une vraie base de test pour $\hat f_k$. L’espérance de $R_k$ sur ce seul paquet vaut donc $R(\hat f_k)$.
# 2. Les autres paquets forment $n$ exemples i.i.d. L’espérance de $R(\hat f_k)$ sur ces exemples vaut $\bar R(n)$.
# 3. Chaque $R_k$ a donc pour espérance $\bar R(n)$. Par linéarité, leur moyenne aussi. ∎
#
# La plupart des algorithmes font moins bien avec moins d’exemples. Vue comme une estimation de $\bar R(m)$, l’erreur K-fold est alors **biaisée** : trop haute en moyenne.
#
# ## Choisir K
#
# Dans `LinearGaussian`, $Y$ est une fonction linéaire de $d$ variables gaussiennes, plus un bruit d’écart type $\sigma$. Le risque moyen des moindres carrés y est donné par une formule, que nous admettons (pour $n > d + 2$) :
#
# $$\bar R(n) = \sigma^2 \Big(1 + \frac{1}{n}\Big) \frac{n - 2}{n - d - 2}$$
#
# Appliquons la validation croisée à 5 000 jeux de 40 exemples, pour plusieurs valeurs de $K$.

# %% tags=["slide"]
from sklearn.linear_model import LinearRegression

linear = LinearGaussian(d=5, noise=1)
runs = {K: simulate(linear, LinearRegression(), m=40, repeats=5000, k=K) for K in (2, 4, 5, 10, 20, 40)}
figures.bias_spread_cost(linear, 40, runs)

# %% tags=["claim"]
bias, spread, cost = figures.bias_spread_cost(linear, 40, runs).panels
n = np.array([20, 30, 32, 36, 38, 39])
formula = (1 + 1 / n) * (n - 2) / (n - 7)
means, spreads, one_fold = map(np.array, (bias.marks[2].y, spread.marks[0].y, spread.marks[1].y))
assert np.allclose(bias.marks[0].y, formula) and list(cost.marks[0].y) == list(runs)
assert (abs(means - formula) < 4 * spreads / np.sqrt(5000)).all()
assert (np.diff(means) < 0).all() and (np.diff(spreads) < 0).all() and (spreads < one_fold).all()
assert means[3] < 1.03 * means[-1] and spreads[3] < 1.1 * spreads[-1]

# %% [markdown] lang="en"
# - **Bias.** The simulated means fall on the formula. With 2 folds, the K-fold error is {{ linear.mean_risk(20) / linear.mean_risk(40) - 1:.0% }} above $\bar R(40)$ on average; with 10 folds, only {{ linear.mean_risk(36) / linear.mean_risk(40) - 1:.0% }}.
# - **Spread.** This is the standard deviation from one data set to another. With 5 folds it is {{ runs[5].kfold.std():.2f }}, against {{ runs[5].fold_risks[:, 0].std():.2f }} for a single held-out fold. Averaging pays.
# - **Cost.** Each fold takes one fit.
#
# So $K = 5$ or $10$ is the usual choice. Now look at the whole distribution, back on the sine. Set the degree to 6 and move $K$ down to 2: each model then has too few examples, and the estimate is far too gloomy. Then raise $m$.

# %% [markdown] lang="fr"
# - **Le biais.** Les moyennes simulées tombent sur la formule. Avec 2 paquets, l’erreur K-fold dépasse $\bar R(40)$ de {{ linear.mean_risk(20) / linear.mean_risk(40) - 1:.0% }} en moyenne ; avec 10 paquets, de {{ linear.mean_risk(36) / linear.mean_risk(40) - 1:.0% }} seulement.
# - **La dispersion.** C’est l’écart type d’un jeu de données à l’autre. Avec 5 paquets, elle vaut {{ runs[5].kfold.std():.2f }}, contre {{ runs[5].fold_risks[:, 0].std():.2f }} pour un seul paquet mis de côté. Faire la moyenne est payant.
# - **Le coût.** Chaque paquet demande un apprentissage.
#
# D’où le choix habituel : $K = 5$ ou $10$. Revenons au sinus pour voir la distribution entière. Réglez le degré sur 6 et descendez à $K = 2$ : chaque modèle manque alors d’exemples, et l’estimation est bien trop pessimiste. Augmentez ensuite $m$.

# %% tags=["slide"]
figures.distribution_explorer(problem)

# %% tags=["claim"]
def cloud(**values):
    dots = figures.distribution_explorer(problem).chart(**values).panels[1].marks[1]
    return dots.x, dots.y

def gloom(**values):
    estimates, truths = cloud(**values)
    return np.median(estimates) / np.median(truths)

estimates, truths = cloud()
rng = np.random.default_rng(0)
for estimate, truth in zip(estimates[:5], truths[:5], strict=True):
    sample = problem.sample(30, rng)
    assert np.isclose(estimate, np.mean([hold_out(*sample, test)[1] for test in folds]))
    assert np.isclose(truth, problem.risk(learn(*sample)))
assert gloom(degree=6, k=2) > 2 > 1.3 > gloom(degree=6, k=2, m=80) > 1
assert abs(np.corrcoef(runs[10].kfold, runs[10].risk)[0, 1]) < 0.1

# %% [markdown] lang="en"
# The right panel holds a warning. If the K-fold error measured the risk of *your* model $\hat f_S$, the dots would follow the diagonal. They do not. In the linear experiment above, the correlation between the 10-fold error and the risk of $\hat f_S$ is {{ np.corrcoef(runs[10].kfold, runs[10].risk)[0, 1]:z.2f }}. Cross-validation says how well the algorithm usually does. It may say nothing of whether this data set was a lucky one.
#
# A second warning: **the bound (7.1) of [lesson 03](03_hoeffding.ipynb) does not apply.** It needs independent losses. Here each example helps to train the models that are tested on the others, so the losses depend on each other. [Lesson 10](10_how_sure.ipynb) returns to both warnings.
#
# ## Which model do you keep?
#
# It is tempting to keep the model whose fold had the smallest error. The alternative is to throw all five away, and **refit** on all 30 examples. Let us try both on 500 data sets.

# %% [markdown] lang="fr"
# Le graphique de droite contient un avertissement. Si l’erreur K-fold mesurait le risque de *votre* modèle $\hat f_S$, les points suivraient la diagonale. Ce n’est pas le cas. Dans l’expérience linéaire ci-dessus, la corrélation entre l’erreur 10-fold et le risque de $\hat f_S$ vaut {{ np.corrcoef(runs[10].kfold, runs[10].risk)[0, 1]:z.2f }}. La validation croisée dit ce que vaut l’algorithme en général. Elle peut ne rien dire de la chance que vous avez eue avec ce jeu de données.
#
# Second avertissement : **la borne (7.1) de la [leçon 03](03_hoeffding.ipynb) ne s’applique pas.** Elle exige des pertes indépendantes. Or chaque exemple sert ici à apprendre les modèles testés sur les autres : les pertes sont liées entre elles. La [leçon 10](10_how_sure.ipynb) revient sur ces deux points.
#
# ## Quel modèle garder ?
#
# Il est tentant de garder le modèle dont le paquet a donné la plus petite erreur. L’autre solution est de jeter les cinq modèles et de **réapprendre** sur les 30 exemples. Comparons les deux sur 500 jeux de données.

# %%
def best_or_refit(X, y):
    models, errors = zip(*[hold_out(X, y, test) for test in folds], strict=True)
    best = np.argmin(errors)
    return errors[best], problem.risk(models[best]), problem.risk(learn(X, y))

# %% tags=["slide"]
trials = [best_or_refit(*problem.sample(30, seed=seed)) for seed in range(500)]
best_error, best_risk, refit_risk = np.transpose(trials)
figures.best_fold(best_error, best_risk, refit_risk)

# %% tags=["claim"]
gain = best_risk - refit_risk
assert gain.mean() > 3 * gain.std() / np.sqrt(500) and gain.mean() < 0.1 * refit_risk.mean()
assert best_error.mean() < problem.bayes_risk < best_risk.mean()

# %% [markdown] lang="en"
# The best fold announces {{ best_error.mean():.3f }} on average. That is below the lowest possible risk, {{ problem.bayes_risk:.2f }}: we picked the easiest test points, not the best model. Its model has a mean risk of {{ best_risk.mean():.3f }}, a little worse than the refit, which learnt from six more examples.
#
# So **refit on all the data, and report the K-fold error.** The $K$ models only served to measure.
#
# ## Break it: sorted rows
#
# Fisher's iris data describe 150 flowers, 50 of each of three species. We recognise the species with 5-NN, and cut three folds in two ways.

# %% [markdown] lang="fr"
# Le meilleur paquet annonce {{ best_error.mean():.3f }} en moyenne. C’est moins que le plus petit risque possible, {{ problem.bayes_risk:.2f }} : nous avons choisi les points de test les plus faciles, pas le meilleur modèle. Ce modèle a un risque moyen de {{ best_risk.mean():.3f }}, un peu moins bon que le modèle réappris, qui a vu six exemples de plus.
#
# Il faut donc **réapprendre sur toutes les données, et annoncer l’erreur K-fold.** Les $K$ modèles n’ont servi qu’à mesurer.
#
# ## Cassons l’hypothèse : des lignes triées
#
# Les iris de Fisher décrivent 150 fleurs, soit 50 pour chacune de trois espèces. Reconnaissons l’espèce avec le 5-NN, en découpant trois paquets de deux façons.

# %% tags=["slide"]
from sklearn.datasets import load_diabetes, load_iris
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
# The file is sorted by species, so its folds are not i.i.d. samples, and step 1 of the proof fails. Our sine escaped only because its rows were drawn in random order. Real files are often sorted.
#
# Beware of scikit-learn's shorthand: **`cv=10` does not shuffle.** For a classifier it gives each fold the same share of each class (it *stratifies*), which would have saved the iris. For a regressor it simply cuts in file order. Ask for `shuffle=True`, or call `kfold_risk`, which always shuffles. Rows that are grouped or ordered in time need other folds: see [lesson 09](09_dependence.ipynb).
#
# ## On real data
#
# The diabetes data of Efron, Hastie, Johnstone and Tibshirani give ten measurements for each of 442 patients, and the progress of the disease a year later. Here nobody knows the true risk. We compare least squares with a baseline that always predicts the mean, then refit.

# %% [markdown] lang="fr"
# Le fichier est trié par espèce : ses paquets ne sont pas des échantillons i.i.d., et l’étape 1 de la démonstration tombe. Notre sinus n’y a échappé que parce que ses lignes étaient tirées dans un ordre aléatoire. Les vrais fichiers sont souvent triés.
#
# Méfiez-vous du raccourci de scikit-learn : **`cv=10` ne mélange pas.** Pour un classifieur, il donne à chaque paquet la même proportion de chaque classe (il *stratifie*), ce qui aurait sauvé les iris. En régression, il coupe simplement dans l’ordre du fichier. Demandez `shuffle=True`, ou appelez `kfold_risk`, qui mélange toujours. Des lignes groupées ou ordonnées dans le temps exigent d’autres paquets : voir la [leçon 09](09_dependence.ipynb).
#
# ## Sur de vraies données
#
# Les données sur le diabète d’Efron, Hastie, Johnstone et Tibshirani fournissent dix mesures pour chacun de 442 patients, et la progression de la maladie un an plus tard. Ici, personne ne connaît le vrai risque. Comparons les moindres carrés à un modèle de référence qui prédit toujours la moyenne, puis réapprenons.

# %%
from sklearn.dummy import DummyRegressor

patients, progress = load_diabetes(return_X_y=True)
baseline = kfold_risk(DummyRegressor(), patients, progress, k=10).risk
estimate = kfold_risk(LinearRegression(), patients, progress, k=10).risk
final_model = LinearRegression().fit(patients, progress)
print(tr(f"baseline {baseline:.0f}, least squares {estimate:.0f}", f"référence {baseline:.0f}, moindres carrés {estimate:.0f}"))

# %% [markdown] lang="en"
# Least squares removes about half of the baseline's error. We would deliver `final_model`, and report a mean squared error of about {{ round(estimate, -2):,.0f }}, by shuffled 10-fold cross-validation. More digits would mean little: another shuffle changes them. And had the file been sorted by progress, `cv=10` would have misled us without a word:

# %% [markdown] lang="fr"
# Les moindres carrés suppriment environ la moitié de l’erreur du modèle de référence. Nous livrerions `final_model`, en annonçant une erreur quadratique moyenne d’environ {{ round(estimate, -2):,.0f }}, par validation croisée 10-fold après mélange. Donner plus de chiffres n’aurait guère de sens : un autre mélange les change. Et si le fichier avait été trié par progression, `cv=10` nous aurait trompés sans prévenir :

# %%
reshuffled = [kfold_risk(LinearRegression(), patients, progress, k=10, seed=seed).risk for seed in (1, 2, 3)]
order = np.argsort(progress, kind="stable")
on_sorted_rows = cv_risk(LinearRegression(), patients[order], progress[order], cv=10).risk
print(tr("three other shuffles:", "trois autres mélanges :"), *(f"{error:.0f}" for error in reshuffled))
print(tr("sorted rows, cv=10:", "lignes triées, cv=10 :"), f"{on_sorted_rows:.0f}")

# %% tags=["claim"]
def by_sklearn(rows, cv):
    return -cross_val_score(LinearRegression(), patients[rows], progress[rows], cv=cv, scoring="neg_mean_squared_error").mean()

assert patients.shape == (442, 10) and 0.45 < estimate / baseline < 0.55
assert np.isclose(estimate, by_sklearn(np.arange(442), KFold(10, shuffle=True, random_state=0)))
assert np.isclose(on_sorted_rows, by_sklearn(order, 10)) and on_sorted_rows > 1.2 * max(reshuffled)
assert 10 < np.ptp([estimate, *reshuffled]) < 100

# %% [markdown] lang="en"
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `make_folds(m, k, seed)` shares out the row numbers $0, \dots, m - 1$ at random into `k` folds, whose sizes differ by at most one. Return a list of `k` arrays or lists. `np.random.default_rng(seed)` gives you a random generator. Do not use scikit-learn.

# %% [markdown] lang="fr"
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `make_folds(m, k, seed)` répartit au hasard les numéros de lignes $0, \dots, m - 1$ en `k` paquets, dont les tailles diffèrent d’au plus un. Renvoyez une liste de `k` tableaux ou listes. `np.random.default_rng(seed)` vous fournit un générateur aléatoire. N’utilisez pas scikit-learn.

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
        tr("Shuffle all the row numbers once, then cut the result into pieces.", "Mélangez une seule fois tous les numéros de lignes, puis coupez le résultat en morceaux."),
        tr("`rng.permutation(m)` shuffles. `np.array_split` cuts, even when `k` does not divide `m`.", "`rng.permutation(m)` mélange. `np.array_split` découpe, même quand `k` ne divise pas `m`."),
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

@make_folds.mistake(tr("The sizes differ by more than one. Share the remainder out, one row to a fold.", "Les tailles diffèrent de plus d’un. Répartissez le reste, à raison d’une ligne par paquet."))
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

@make_folds.mistake(tr("Row numbers go from 0 to `m - 1`.", "Les numéros de lignes vont de 0 à `m - 1`."))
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
# **2. Écrire une fonction.** L’algorithme de référence ignore $\boldsymbol{x}$ et prédit la moyenne des $y_i$ sur lesquels il a appris. `baseline_kfold(y, folds)` reçoit un tableau NumPy et une liste de tableaux de numéros de lignes. Renvoyez l’erreur K-fold de cet algorithme, pour la perte quadratique. Les paquets peuvent être de tailles différentes.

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
# **5. Choose.** Five folds give errors of 12 %, 4 %, 15 %, 9 % and 10 %. What do you deliver?
#
# - **a.** The model of fold 2, announcing 4 %, since it is the best of the five.
# - **b.** The model of fold 2, announcing 10 % to be on the safe side.
# - **c.** A model refitted on all the data, announcing its own error on those data.
# - **d.** A model refitted on all the data, announcing 10 %.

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
        "a": tr("Keeping the best fold's model is choosing on the test set. The 4 % mostly says that fold 2 held easy examples.", "Garder le modèle du meilleur paquet, c’est choisir sur la base de test. Les 4 % disent surtout que le paquet 2 contenait des exemples faciles."),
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
# **6. Find the faulty step.** This "proof" claims that $\operatorname{Var} R_{\text{Kfold}} = \operatorname{Var}(R_1) / K$, for i.i.d. examples and folds of equal size. Which step is false?
#
# - **a.** The folds share no example, so they are independent of each other.
# - **b.** Each $R_k$ is measured on its own fold, so the $R_k$ are independent.
# - **c.** All the folds play the same role, so every $R_k$ has the variance of $R_1$.
# - **d.** The mean of $K$ independent variables of variance $v$ has variance $v / K$.

# %% [markdown] lang="fr"
# **6. Trouver l’étape fausse.** Cette « démonstration » prétend que $\operatorname{Var} R_{\text{Kfold}} = \operatorname{Var}(R_1) / K$, pour des exemples i.i.d. et des paquets de même taille. Quelle étape est fausse ?
#
# - **a.** Les paquets n’ont aucun exemple en commun, donc ils sont indépendants entre eux.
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
    explanation=tr("Every $R_k$ depends on all the folds: one for testing, and the others through the model. This is also why (7.1) does not apply.", "Chaque $R_k$ dépend de tous les paquets : de l’un par le test, des autres par le modèle. C’est aussi pourquoi (7.1) ne s’applique pas."),
)

# %% tags=["claim"]
assert runs[5].kfold.var() > 1.15 * runs[5].fold_risks.var() / 5

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - **K-fold** tests every example once, with a model that did not learn from it, and averages the $K$ errors.
# - It is unbiased for the algorithm's **mean risk** with $m(K-1)/K$ examples. It does not measure one particular model, and (7.1) does not apply to it.
# - A small $K$ is pessimistic and a large $K$ is costly: 5 or 10 is usual.
# - **Shuffle** independent rows first; `cv=10` does not. At the end, **refit** on all the data.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Le **K-fold** teste chaque exemple une fois, avec un modèle qui n’a pas appris dessus, et fait la moyenne des $K$ erreurs.
# - Il estime sans biais le **risque moyen** de l’algorithme avec $m(K-1)/K$ exemples. Il ne mesure pas un modèle en particulier, et (7.1) ne s’y applique pas.
# - Un petit $K$ est pessimiste, un grand $K$ coûte cher : on prend d’ordinaire 5 ou 10.
# - **Mélangez** d’abord les lignes, si elles sont indépendantes ; `cv=10` ne le fait pas. À la fin, **réapprenez** sur toutes les données.

# %% [markdown] lang="en"
# **Next:** [06 · Leave-one-out](06_leave_one_out.ipynb). We push $K$ as far as it goes.

# %% [markdown] lang="fr"
# **Suite :** [06 · Le leave-one-out](06_leave_one_out.ipynb). Poussons $K$ aussi loin que possible.
