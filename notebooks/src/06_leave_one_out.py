# %% [markdown] lang="en"
# # 06 · Leave-one-out
#
# **You will be able to** compute a leave-one-out error, prove that it is almost unbiased, explain why it can still be far off, and get it from a single fit for least squares.
#
# **You need** [lesson 05](05_k_fold.ipynb), and the standard error of a mean from [lesson 00](00_start_here.ipynb). **Time:** 45 minutes.

# %% [markdown] lang="fr"
# # 06 · Le leave-one-out
#
# **Vous saurez** calculer une erreur leave-one-out, démontrer qu’elle est presque sans biais, expliquer pourquoi elle peut tomber loin malgré tout, et l’obtenir en un seul apprentissage pour les moindres carrés.
#
# **Prérequis :** la [leçon 05](05_k_fold.ipynb), et l’erreur type d’une moyenne, vue à la [leçon 00](00_start_here.ipynb). **Durée :** 45 minutes.

# %%
import numpy as np

from coursekit import (
    CoinFlips,
    LinearGaussian,
    NoisyThreshold,
    Practice,
    loo_risk,
    set_language,
    simulate,
)
from coursekit.figures import leave_one_out as figures

set_language(tr("en", "fr"))
exercises = Practice("06_leave_one_out")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## How little can we hold out?
#
# With eight examples, even a fifth of the data is too much to lose. The least that we can hold out is one example. So take $K = m$: each example is a fold of its own.

# %% [markdown] lang="fr"
# ## Mettre le moins possible de côté
#
# Avec huit exemples, perdre un cinquième des données, c’est déjà trop. On ne peut pas mettre de côté moins d’un exemple. Prenons donc $K = m$ : chaque exemple forme un paquet à lui seul.

# %% tags=["slide"]
X, y = LinearGaussian(d=1, noise=1).sample(8, seed=0)
figures.each_left_out(X, y)

# %% [markdown] lang="en" tags=["statement"]
# > **Leave-one-out (LOO).** Write $S \setminus i$ for $S$ without its example $(\boldsymbol{x}_i, y_i)$. The *leave-one-out error* is the K-fold error for $K = m$:
# >
# > $$R_{\text{loo}} = \frac{1}{m} \sum_{i=1}^{m} \ell(\hat f_{S \setminus i}, \boldsymbol{x}_i, y_i)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Leave-one-out (LOO).** Notons $S \setminus i$ la base $S$ privée de son exemple $(\boldsymbol{x}_i, y_i)$. L’*erreur leave-one-out* (« en laisser un de côté ») est l’erreur K-fold pour $K = m$ :
# >
# > $$R_{\text{loo}} = \frac{1}{m} \sum_{i=1}^{m} \ell(\hat f_{S \setminus i}, \boldsymbol{x}_i, y_i)$$

# %% [markdown] lang="en"
# There is only one way to cut these folds, so there is nothing to shuffle. The price is $m$ fits. Here is the formula as a loop, then with `coursekit` and with scikit-learn.

# %% [markdown] lang="fr"
# Il n’y a qu’une façon de découper ces paquets : rien à mélanger. Le prix à payer est de $m$ apprentissages. Voici la formule écrite comme une boucle, puis avec `coursekit` et avec scikit-learn.

# %%
from sklearn.linear_model import LinearRegression

losses = []
for i in range(len(y)):
    others = np.arange(len(y)) != i
    f = LinearRegression().fit(X[others], y[others])
    losses.append((y[i] - f.predict(X[[i]])[0]) ** 2)

# %%
from sklearn.model_selection import LeaveOneOut, cross_val_score

with_coursekit = loo_risk(LinearRegression(), X, y).risk
scores = cross_val_score(LinearRegression(), X, y, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
print(f"{np.mean(losses):.6f}  {with_coursekit:.6f}  {-scores.mean():.6f}")

# %% tags=["claim"]
from coursekit import kfold_risk

assert np.allclose(losses, -scores) and np.isclose(with_coursekit, np.mean(losses))
assert all(np.isclose(kfold_risk(LinearRegression(), X, y, k=8, seed=seed).risk, with_coursekit) for seed in (0, 1))
segments = figures.each_left_out(X, y).panels[1].marks[-2]
assert np.allclose((segments.high - segments.low) ** 2, losses)

# %% [markdown] lang="en"
# ## Where is it centred?
#
# Recall that $\bar R(n)$ is the algorithm's mean risk with $n$ examples. We know it exactly in two cases.
#
# | Problem | Algorithm | $\bar R(n)$ |
# |---|---|---|
# | `LinearGaussian`, with $d = 3$ and $\sigma = 1$ | least squares | $\big(1 + \frac{1}{n}\big) \frac{n - 2}{n - 5}$ |
# | `NoisyThreshold`, without noise: $X$ is uniform on $[0, 1]$, and the class says whether $X > 1/2$ | 1-NN | $\frac{1}{2(n + 1)} + \frac{1}{2^{n + 1}}$ |

# %% [markdown] lang="fr"
# ## Où est-il centré ?
#
# Rappelons que $\bar R(n)$ est le risque moyen de l’algorithme avec $n$ exemples. Nous le connaissons exactement dans deux cas.
#
# | Problème | Algorithme | $\bar R(n)$ |
# |---|---|---|
# | `LinearGaussian`, avec $d = 3$ et $\sigma = 1$ | moindres carrés | $\big(1 + \frac{1}{n}\big) \frac{n - 2}{n - 5}$ |
# | `NoisyThreshold`, sans bruit : $X$ est uniforme sur $[0, 1]$, et la classe dit si $X > 1/2$ | 1-NN | $\frac{1}{2(n + 1)} + \frac{1}{2^{n + 1}}$ |

# %%
linear, threshold = LinearGaussian(d=3, noise=1), NoisyThreshold(flip=0)
print(tr("least squares, n = 19 and 20:", "moindres carrés, n = 19 et 20 :"), linear.mean_risk([19, 20]).round(6))
print(tr("1-NN, n = 9 and 10:", "1-NN, n = 9 et 10 :"), threshold.mean_risk([9, 10]).round(6))

# %% tags=["claim"]
assert np.allclose(linear.mean_risk([19, 20]), [1.278195, 1.26], rtol=0, atol=5e-7)
n = np.arange(6, 30)
assert np.allclose(linear.mean_risk(n), (1 + 1 / n) * (n - 2) / (n - 5))
assert np.allclose(threshold.mean_risk(n), 1 / (2 * (n + 1)) + 1 / 2 ** (n + 1))

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** We draw 50,000 data sets of 20 examples, and compute the LOO error of least squares on each. Will their mean be $\bar R(20) = {{ linear.mean_risk(20):.3f }}$, or $\bar R(19) = {{ linear.mean_risk(19):.3f }}$, or in between? And will a typical data set be within 2 % of that mean, within 10 %, or further?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Nous tirons 50 000 jeux de 20 exemples, et calculons sur chacun l’erreur LOO des moindres carrés. Leur moyenne vaudra-t-elle $\bar R(20) = {{ linear.mean_risk(20):.3f }}$, $\bar R(19) = {{ linear.mean_risk(19):.3f }}$, ou un nombre entre les deux ? Et un jeu de données ordinaire sera-t-il à moins de 2 % de cette moyenne, à moins de 10 %, ou plus loin ?

# %% tags=["slide"]
from sklearn.neighbors import KNeighborsClassifier

regression = simulate(linear, LinearRegression(), m=20, repeats=50_000)
classification = simulate(threshold, KNeighborsClassifier(1), m=10, repeats=50_000, k=10)
figures.landing((linear, 20, regression.loo), (threshold, 10, classification.loo))

# %%
def standard_error(values):
    return values.std() / np.sqrt(len(values))

for name, runs in [(tr("least squares", "moindres carrés"), regression), ("1-NN", classification)]:
    print(f"{name:16} {runs.loo.mean():.4f} ± {2 * standard_error(runs.loo):.4f}")

# %% tags=["claim"]
chart = figures.landing((linear, 20, regression.loo), (threshold, 10, classification.loo))
for panel, problem, m, runs in zip(chart.panels, (linear, threshold), (20, 10), (regression, classification), strict=True):
    smaller, full, bars, dots = panel.marks
    assert (smaller.y, full.y) == (problem.mean_risk(m - 1), problem.mean_risk(m))
    assert dots.y[-1] == runs.loo.mean() and np.isclose(bars.high[-1] - dots.y[-1], 2 * standard_error(runs.loo))
    assert bars.low[-1] < smaller.y < bars.high[-1]
    assert runs.loo.mean() - full.y > 6 * standard_error(runs.loo)
    assert abs(runs.risk.mean() - full.y) < 4 * standard_error(runs.risk)
    assert bars.high[0] - bars.low[0] > smaller.y - full.y

# %% [markdown] lang="en"
# With a few hundred data sets, the error bar is wider than the gap between the two lines. With 50,000 there is no doubt: the mean is {{ (regression.loo.mean() - linear.mean_risk(20)) / standard_error(regression.loo):.0f }} standard errors away from $\bar R(20)$, and agrees with $\bar R(19)$. The classifier does the same.
#
# ## The theorem

# %% [markdown] lang="fr"
# Avec quelques centaines de jeux de données, la barre d’erreur est plus large que l’écart entre les deux droites. Avec 50 000, le doute n’est plus permis : la moyenne est à {{ (regression.loo.mean() - linear.mean_risk(20)) / standard_error(regression.loo):.0f }} erreurs types de $\bar R(20)$, et s’accorde avec $\bar R(19)$. Le classifieur fait de même.
#
# ## Le théorème

# %% [markdown] lang="en" tags=["statement"]
# > **Leave-one-out is almost unbiased.** Let $S$ hold $m$ i.i.d. examples, and let $S'$ hold $m - 1$ i.i.d. examples from the same distribution. For any algorithm and any non-negative loss,
# >
# > $$\mathbb{E}_S\, R_{\text{loo}} = \mathbb{E}_{S'}\, R(\hat f_{S'}) = \bar R(m - 1)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Le leave-one-out est presque sans biais.** Soit $S$ une base de $m$ exemples i.i.d., et $S'$ une base de $m - 1$ exemples i.i.d. de même loi. Pour tout algorithme et toute perte positive,
# >
# > $$\mathbb{E}_S\, R_{\text{loo}} = \mathbb{E}_{S'}\, R(\hat f_{S'}) = \bar R(m - 1)$$

# %% [markdown] lang="en"
# "Almost" refers to the one missing example. **Proof.** Write $L_i = \ell(\hat f_{S \setminus i}, \boldsymbol{X}_i, Y_i)$, and start from line (0), $\mathbb{E}_S\, R_{\text{loo}}$.
#
# | Line | It equals | Because |
# |---|---|---|
# | (1) | $\frac{1}{m} \sum_i \mathbb{E}_S\, L_i$ | Expectation is linear. This needs no independence. |
# | (2) | $\frac{1}{m} \sum_i \mathbb{E}_S\, L_1$ | For every $i$, we fit on $m - 1$ i.i.d. examples and test on one more. So the $L_i$ all have the same distribution. |
# | (3) | $\mathbb{E}_S\, L_1$ | The $m$ terms are equal. |
# | (4) | $\mathbb{E}_{S', (\boldsymbol{X}, Y)}\, \ell(\hat f_{S'}, \boldsymbol{X}, Y)$ | We only rename: $S'$ is $S \setminus 1$, and $(\boldsymbol{X}, Y)$ is example 1. |
# | (5) | $\mathbb{E}_{S'} \big[ \mathbb{E}_{(\boldsymbol{X}, Y)}\, \ell(\hat f_{S'}, \boldsymbol{X}, Y) \big]$ | The example is independent of $S'$, so we may hold $S'$ fixed and average over the example first. |
# | (6) | $\mathbb{E}_{S'}\, R(\hat f_{S'})$ | The inner expectation is the definition of the risk. ∎ |
#
# The algorithm may even depend on the order of its examples: in any case, $S \setminus i$ is an i.i.d. sample of size $m - 1$.
#
# Let us measure each line for 1-NN with $m = 10$. Lines (0) to (3) come from the table of the $L_i$, which has one row for each data set. For lines (4) and (5), we draw new sets $S'$ and test each on new examples. For line (6), `simulate` computes true risks.

# %% [markdown] lang="fr"
# « Presque », à cause de l’exemple qui manque. **Démonstration.** Notons $L_i = \ell(\hat f_{S \setminus i}, \boldsymbol{X}_i, Y_i)$, et partons de la ligne (0), $\mathbb{E}_S\, R_{\text{loo}}$.
#
# | Ligne | Cela vaut | Parce que |
# |---|---|---|
# | (1) | $\frac{1}{m} \sum_i \mathbb{E}_S\, L_i$ | L’espérance est linéaire. Nul besoin d’indépendance ici. |
# | (2) | $\frac{1}{m} \sum_i \mathbb{E}_S\, L_1$ | Pour tout $i$, on apprend sur $m - 1$ exemples i.i.d. et on teste sur un de plus. Les $L_i$ ont donc toutes la même loi. |
# | (3) | $\mathbb{E}_S\, L_1$ | Les $m$ termes sont égaux. |
# | (4) | $\mathbb{E}_{S', (\boldsymbol{X}, Y)}\, \ell(\hat f_{S'}, \boldsymbol{X}, Y)$ | On ne fait que renommer : $S'$ est $S \setminus 1$, et $(\boldsymbol{X}, Y)$ est l’exemple 1. |
# | (5) | $\mathbb{E}_{S'} \big[ \mathbb{E}_{(\boldsymbol{X}, Y)}\, \ell(\hat f_{S'}, \boldsymbol{X}, Y) \big]$ | L’exemple est indépendant de $S'$ : on peut fixer $S'$ et prendre d’abord l’espérance sur l’exemple. |
# | (6) | $\mathbb{E}_{S'}\, R(\hat f_{S'})$ | L’espérance intérieure est la définition du risque. ∎ |
#
# L’algorithme peut même dépendre de l’ordre de ses exemples : $S \setminus i$ reste un échantillon i.i.d. de taille $m - 1$.
#
# Mesurons chaque ligne pour le 1-NN, avec $m = 10$. Les lignes (0) à (3) se lisent dans le tableau des $L_i$, qui a une rangée par jeu de données. Pour les lignes (4) et (5), nous tirons de nouvelles bases $S'$ et testons chacune sur de nouveaux exemples. Pour la ligne (6), `simulate` calcule de vrais risques.

# %%
def fresh_errors(new_examples, seed):
    # one row for each S′: its 9 points, then the new ones || une rangée par S′ : ses 9 points, puis les nouveaux
    points = np.random.default_rng(seed).random((50_000, 9 + new_examples))
    train, new = points[:, :9], points[:, 9:]
    nearest = np.abs(new[:, :, None] - train[:, None, :]).argmin(axis=2)
    predicted = np.take_along_axis(train, nearest, axis=1) > 0.5
    return np.mean(predicted != (new > 0.5), axis=1)

# %% tags=["slide"]
L = classification.fold_risks  # with K = m, the error of fold i is Lᵢ || avec K = m, l’erreur du paquet i est Lᵢ
lines = [
    classification.loo,  # (0)
    sum(L[:, i] for i in range(10)) / 10,  # (1)
    sum(L[:, 0] for i in range(10)) / 10,  # (2)
    L[:, 0],  # (3)
    fresh_errors(new_examples=1, seed=1),  # (4)
    fresh_errors(new_examples=10, seed=2),  # (5)
    simulate(threshold, KNeighborsClassifier(1), m=9, repeats=50_000, seed=3).risk,  # (6)
]
figures.proof_check(threshold, L, lines)

# %% tags=["claim"]
for draws in [*lines, *L.T]:
    assert abs(draws.mean() - threshold.mean_risk(9)) < 3.5 * standard_error(draws)
    assert draws.mean() - threshold.mean_risk(10) > 2 * standard_error(draws)
left, right = figures.proof_check(threshold, L, lines).panels
assert np.allclose(left.marks[3].y, np.mean(lines, axis=1)) and np.allclose(right.marks[3].y, L.mean(axis=0))
assert np.allclose(lines[0], lines[1]) and np.allclose(lines[2], lines[3])
rng = np.random.default_rng(0)
for row in L[:5]:
    assert np.array_equal(row, 1 - cross_val_score(KNeighborsClassifier(1), *threshold.sample(10, rng), cv=LeaveOneOut()))

# %% [markdown] lang="en"
# Steps (1) and (3) are pure arithmetic, so they change nothing at all. The others agree up to the error of the simulation. Expect about one bar in twenty to miss the line by chance.
#
# ## Unbiased is not accurate
#
# The theorem is about the mean of all possible data sets, and you have only one. For least squares above, the spread of the LOO error is {{ regression.loo.std():.2f }}, which is {{ regression.loo.std() / (linear.mean_risk(19) - linear.mean_risk(20)):.0f }} times its bias. Only {{ np.mean(abs(regression.loo / linear.mean_risk(19) - 1) < 0.1):.0% }} of the data sets come within 10 % of the mean.
#
# Compare the two histograms below with the grey band of true risks. Then set $K = 2$ and raise the complexity: this is where LOO earns its cost. Last, raise $m$, and see it lose its advantage.

# %% [markdown] lang="fr"
# Les étapes (1) et (3) sont de purs calculs : elles ne changent strictement rien. Les autres s’accordent, à l’erreur de simulation près. Attendez-vous à ce qu’environ une barre sur vingt manque la droite par hasard.
#
# ## Sans biais ne veut pas dire précis
#
# Le théorème porte sur la moyenne de tous les jeux de données possibles, et vous n’en avez qu’un. Pour les moindres carrés ci-dessus, la dispersion de l’erreur LOO vaut {{ regression.loo.std():.2f }}, soit {{ regression.loo.std() / (linear.mean_risk(19) - linear.mean_risk(20)):.0f }} fois son biais. Seuls {{ np.mean(abs(regression.loo / linear.mean_risk(19) - 1) < 0.1):.0% }} des jeux de données tombent à moins de 10 % de la moyenne.
#
# Comparez les deux histogrammes ci-dessous à la bande grise des vrais risques. Réglez ensuite $K = 2$ et augmentez la complexité : c’est là que le LOO vaut son prix. Enfin, augmentez $m$ et regardez-le perdre son avantage.

# %% tags=["slide"]
figures.distribution_explorer()

# %% tags=["claim"]
def excess(**values):
    """How far the K-fold histogram lies to the right of the leave-one-out one, by their medians."""
    bars = [panel.marks[1] for panel in figures.distribution_explorer().chart(**values).panels]
    loo, kfold = (bar.x[np.searchsorted(np.cumsum(bar.y), 0.5)] for bar in bars)
    return kfold - loo

assert excess(k=2, complexity=5) > 3 * max(excess(k=2, complexity=1), excess(k=2, complexity=5, m=80)) >= 0
assert np.mean(abs(regression.loo / linear.mean_risk(19) - 1) < 0.1) < 0.5
for panel, errors in zip(figures.distribution_explorer().chart().panels, (regression.loo, regression.kfold), strict=True):
    band, bars = panel.marks
    assert np.allclose(bars.y, np.histogram(errors[:1000], 32, (0, 4))[0] / 1000)
    assert np.ptp(band.x) < np.ptp(np.quantile(errors, [0.05, 0.95]))

# %% [markdown] lang="en"
# One data set can be far worse than that. The **majority vote** ignores $\boldsymbol{x}$ and predicts the commonest class of its training set. Among three equally likely species of iris, its true risk is $2/3$, whichever it picks.

# %% [markdown] lang="fr"
# Un jeu de données peut faire bien pire. Le **vote majoritaire** ignore $\boldsymbol{x}$ et prédit la classe la plus fréquente de sa base d’apprentissage. Avec trois espèces d’iris équiprobables, son vrai risque est de $2/3$, quelle que soit l’espèce choisie.

# %%
from sklearn.datasets import load_diabetes, load_iris
from sklearn.dummy import DummyClassifier

majority = DummyClassifier(strategy="most_frequent")
flowers, species = load_iris(return_X_y=True)
print(tr("LOO error:", "erreur LOO :"), loo_risk(majority, flowers, species).risk)

# %% tags=["claim"]
assert loo_risk(majority, flowers, species).risk == 1
assert not cross_val_score(majority, flowers, species, cv=LeaveOneOut()).any()
assert np.isclose(1 - DummyClassifier(strategy="most_frequent").fit(flowers, species).score(flowers, species), 2 / 3)

# %% [markdown] lang="en"
# Wrong every time! Each species has exactly 50 flowers. Take one away, and its species has 49: the only one that cannot win the vote. The theorem is safe: it promises nothing about a single data set, least of all one that was balanced on purpose.
#
# The vote is **unstable** here: removing one example can change all its predictions. Least squares is **stable**: in the first picture, most of the lines barely moved. You may read that LOO always has the largest variance of all the $K$. Let us test that on both, with 20 examples. The vote gets two classes, drawn by tossing a coin.

# %% [markdown] lang="fr"
# Faux à tous les coups ! Chaque espèce compte exactement 50 fleurs. Retirez-en une : son espèce n’en a plus que 49, et c’est la seule qui ne peut pas gagner le vote. Le théorème est sauf : il ne promet rien sur un jeu de données en particulier, surtout équilibré à dessein.
#
# Le vote est ici **instable** : retirer un seul exemple peut changer toutes ses prédictions. Les moindres carrés sont **stables** : sur la première figure, la plupart des droites bougeaient à peine. On lit parfois que, de tous les $K$, le LOO a toujours la plus grande variance. Vérifions sur ces deux algorithmes, avec 20 exemples. Le vote reçoit deux classes, tirées à pile ou face.

# %% tags=["slide"]
ks = [2, 4, 5, 10, 20]
stable = {K: simulate(linear, LinearRegression(), m=20, repeats=10_000, k=K) for K in ks}
unstable = {K: simulate(CoinFlips(d=1), majority, m=20, repeats=10_000, k=K) for K in ks}
figures.spreads(stable, unstable)

# %%
for name, runs in [(tr("least squares", "moindres carrés"), stable), (tr("majority vote", "vote majoritaire"), unstable)]:
    print(f"{name:17} 2-fold {runs[2].kfold.std():.3f}   5-fold {runs[5].kfold.std():.3f}   LOO {runs[20].loo.std():.3f}")

# %% tags=["claim"]
from scipy.stats import binom

falling, rising = (panel.marks[0].y for panel in figures.spreads(stable, unstable).panels)
assert (np.diff(falling) < 0).all() and (np.diff(rising) > 0).all()
# With j ones among 20, the vote errs on the minority; on a tie, it errs on every example.
j = np.arange(21)
chances, errors = binom.pmf(j, 20, 0.5), np.where(j == 10, 1, np.minimum(j, 20 - j) / 20)
squares = (unstable[20].loo - 0.5) ** 2
assert np.isclose(chances @ errors, 0.5)
assert abs(squares.mean() - chances @ (errors - 0.5) ** 2) < 4 * standard_error(squares)

# %% [markdown] lang="en"
# There is no general rule. For a stable algorithm, LOO is often the steadiest choice; for an unstable one, it can be the worst.
#
# ## One fit instead of m
#
# Least squares has an exact shortcut. Let $Z$ be the matrix whose rows are the examples, with a column of ones for the intercept. The fitted values are $\hat{\boldsymbol{y}} = H \boldsymbol{y}$, where $H = Z (Z^\top Z)^{-1} Z^\top$ does not depend on $\boldsymbol{y}$. Its diagonal entry $h_i$, the **leverage** of example $i$, is the weight of $y_i$ in its own prediction.

# %% [markdown] lang="fr"
# Il n’y a pas de règle générale. Pour un algorithme stable, le LOO est souvent le choix le plus régulier ; pour un algorithme instable, ce peut être le pire.
#
# ## Un apprentissage au lieu de m
#
# Les moindres carrés ont un raccourci exact. Soit $Z$ la matrice dont les lignes sont les exemples, avec une colonne de 1 pour la constante. Les valeurs ajustées sont $\hat{\boldsymbol{y}} = H \boldsymbol{y}$, où $H = Z (Z^\top Z)^{-1} Z^\top$ ne dépend pas de $\boldsymbol{y}$. Son terme diagonal $h_i$, le **levier** de l’exemple $i$, est le poids de $y_i$ dans sa propre prédiction.

# %% [markdown] lang="en" tags=["statement"]
# > **The least-squares shortcut.** Fit least squares once, on all of $S$. Let $\hat y_i$ be the fitted values and $h_i$ the leverages. If every $h_i < 1$, then for the squared loss
# >
# > $$R_{\text{loo}} = \frac{1}{m} \sum_{i=1}^{m} \Big( \frac{y_i - \hat y_i}{1 - h_i} \Big)^2$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Le raccourci des moindres carrés.** On ajuste les moindres carrés une seule fois, sur toute la base $S$. Soit $\hat y_i$ les valeurs ajustées et $h_i$ les leviers. Si tous les $h_i < 1$, alors, pour la perte quadratique,
# >
# > $$R_{\text{loo}} = \frac{1}{m} \sum_{i=1}^{m} \Big( \frac{y_i - \hat y_i}{1 - h_i} \Big)^2$$

# %% [markdown] lang="en"
# **Proof.** Let $p = \hat f_{S \setminus i}(\boldsymbol{x}_i)$ be the prediction made without example $i$.
#
# 1. In $S$, replace $y_i$ by $p$. The model $\hat f_{S \setminus i}$ is the best on the other examples, and now makes no error on this one. So it is the least-squares fit of the changed set, and its fitted value at $i$ is $p$.
# 2. Changing $y_i$ by $p - y_i$ changes that fitted value by $h_i (p - y_i)$. So $p = \hat y_i + h_i (p - y_i)$.
# 3. Subtract both sides from $y_i$ and rearrange: $(1 - h_i)(y_i - p) = y_i - \hat y_i$. ∎
#
# Here it is on the 442 diabetes patients.

# %% [markdown] lang="fr"
# **Démonstration.** Soit $p = \hat f_{S \setminus i}(\boldsymbol{x}_i)$ la prédiction faite sans l’exemple $i$.
#
# 1. Dans $S$, remplaçons $y_i$ par $p$. Le modèle $\hat f_{S \setminus i}$ est le meilleur sur les autres exemples, et ne fait plus aucune erreur sur celui-ci. C’est donc la solution des moindres carrés pour la base modifiée, et sa valeur ajustée en $i$ est $p$.
# 2. Ajouter $p - y_i$ à $y_i$ ajoute $h_i (p - y_i)$ à cette valeur ajustée. Donc $p = \hat y_i + h_i (p - y_i)$.
# 3. Retranchons les deux membres de $y_i$ et regroupons : $(1 - h_i)(y_i - p) = y_i - \hat y_i$. ∎
#
# Le voici sur les 442 patients diabétiques.

# %%
patients, progress = load_diabetes(return_X_y=True)
Z = np.column_stack([np.ones(len(progress)), patients])
H = Z @ np.linalg.solve(Z.T @ Z, Z.T)
shortcut = np.mean(((progress - H @ progress) / (1 - np.diag(H))) ** 2)
print(f"{shortcut:.6f}")

# %% [markdown] lang="en"
# `loo_risk` and `simulate` take such shortcuts by themselves, which is how we could afford 50,000 data sets. Their `route` says what they did. They never assume that a class of your own is least squares, so an empty subclass makes them really refit. We compare both routes, on the patients and on five simulated data sets.

# %% [markdown] lang="fr"
# `loo_risk` et `simulate` prennent d’eux-mêmes ce genre de raccourci : voilà comment nous avons pu traiter 50 000 jeux de données. Leur attribut `route` dit ce qu’ils ont fait. Ils ne supposent jamais qu’une classe écrite par vous calcule des moindres carrés : une sous-classe vide les oblige donc à tout réapprendre (*refit*). Comparons les deux voies, sur les patients et sur cinq jeux simulés.

# %%
class NoShortcut(LinearRegression):
    pass

for estimator in (LinearRegression(), NoShortcut()):
    real = loo_risk(estimator, patients, progress)
    runs = simulate(linear, estimator, m=20, repeats=5, only="loo")
    print(f"loo_risk {real.route:6} {real.risk:.6f}   simulate {runs.route:6}", runs.loo.round(4))

# %% tags=["claim"]
fast = loo_risk(LinearRegression(), patients, progress)
assert (fast.route, regression.route, real.route, runs.route) == ("linear", "linear", "refit", "refit")
assert np.allclose([shortcut, fast.risk, real.risk], 3001.752847, rtol=0, atol=5e-7)
assert np.allclose(runs.loo, regression.loo[:5])
lonely = loo_risk(LinearRegression(), [[0], [0], [0], [1]], [1, 2, 3, 10])
assert np.isclose(lonely.risk, 17.125) and "refit" in lonely.route

# %% [markdown] lang="en"
# A leverage of 1 means that the fit passes through the example whatever its $y_i$, and the formula gives $0/0$. For such an example, `loo_risk` refits.
#
# ## Break it: twins
#
# Line (5) needs the example left out to be independent of the others. Suppose that a careless copy entered every row twice. We try 1-NN on classes that are coin tosses, where every model has a risk of 50 %.

# %% [markdown] lang="fr"
# Un levier de 1 signifie que le modèle passe par l’exemple quel que soit $y_i$, et la formule donne $0/0$. Pour un tel exemple, `loo_risk` réapprend.
#
# ## Cassons l’hypothèse : des jumeaux
#
# La ligne (5) exige que l’exemple écarté soit indépendant des autres. Supposons qu’une copie maladroite ait saisi chaque ligne deux fois. Essayons le 1-NN sur des classes tirées à pile ou face, où tout modèle a un risque de 50 %.

# %%
points, coins = CoinFlips(d=2).sample(500, seed=0)
once = loo_risk(KNeighborsClassifier(1), points, coins).risk
twice = loo_risk(KNeighborsClassifier(1), points.repeat(2, axis=0), coins.repeat(2)).risk
print(tr(f"each row once: {once:.3f}, each row twice: {twice:.3f}", f"chaque ligne une fois : {once:.3f}, deux fois : {twice:.3f}"))

# %% tags=["claim"]
distances = np.linalg.norm(points[:, None] - points, axis=2) + np.diag(np.full(500, np.inf))
assert np.isclose(once, np.mean(coins[distances.argmin(axis=1)] != coins)) and twice == 0
# Mutual neighbours err together, which at most doubles the binomial variance.
assert abs(once - 0.5) < 3 * np.sqrt(2 * 0.25 / 500)

# %% [markdown] lang="en"
# The example leaves, but its twin stays and gives the answer away. Several visits by one patient do the same, more quietly: see [lesson 09](09_dependence.ipynb).
#
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `nearest_loo(x, y)` receives two flat NumPy arrays: positions on a line, and classes. Return the LOO error of 1-NN, with NumPy alone. Two examples may share a position, but no example has a tie for its nearest neighbour.

# %% [markdown] lang="fr"
# L’exemple s’en va, mais son jumeau reste et souffle la réponse. Plusieurs visites d’un même patient font pareil, plus discrètement : voir la [leçon 09](09_dependence.ipynb).
#
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `nearest_loo(x, y)` reçoit deux tableaux NumPy à une dimension : des positions sur une droite, et des classes. Renvoyez l’erreur LOO du 1-NN, avec NumPy seulement. Deux exemples peuvent avoir la même position, mais chacun a un unique plus proche voisin.

# %% tags=["answer"]
def nearest_loo(x, y):
    return ...

exercises.check("nearest_loo", nearest_loo)

# %% tags=["key"]
@function(
    examples=[
        (np.array([0.0, 1.0, 3.0, 7.0, 8.0]), np.array([0, 0, 1, 1, 1])),
        (np.array([0.0, 0.0, 5.0, 6.0]), np.array([0, 1, 1, 1])),
    ],
    cases=lambda rng: [(rng.random(m), rng.integers(0, 3, m)) for m in (9, 25, 41)],
    forbidden=["coursekit.loo_risk", "coursekit.cv_risk", "sklearn.cross_val_score", "sklearn.KNeighborsClassifier"],
    hints=[
        tr("For each `i`, `np.abs(x - x[i])` gives the distances to example `i`, and `argmin` finds the smallest.", "Pour chaque `i`, `np.abs(x - x[i])` donne les distances à l’exemple `i`, et `argmin` trouve la plus petite."),
        tr("To leave example `i` out, set its own distance to `np.inf`.", "Pour écarter l’exemple `i`, remplacez sa propre distance par `np.inf`."),
    ],
    explanation=tr("Leave the example out by its number. Its distance, 0, does not identify it: another example may be at the same place.", "Écartez l’exemple par son numéro. Sa distance, 0, ne l’identifie pas : un autre exemple peut être au même endroit."),
)
def nearest_loo(x, y):
    mistakes = []
    for i in range(len(y)):
        distances = np.abs(x - x[i])
        distances[i] = np.inf
        mistakes.append(y[distances.argmin()] != y[i])
    return np.mean(mistakes)

@nearest_loo.mistake(tr("You are scoring on the training data: each example finds itself as its nearest neighbour. Leave it out.", "Vous évaluez sur les données d’apprentissage : chaque exemple se trouve lui-même comme plus proche voisin. Écartez-le."))
def not_left_out(x, y):
    return np.mean(y[np.abs(x[:, None] - x).argmin(axis=1)] != y)

@nearest_loo.mistake(tr("You drop the nearest point, taking it for the example itself. When two share a position, it may be the other one.", "Vous retirez le point le plus proche en le prenant pour l’exemple lui-même. Quand deux exemples ont la même position, ce peut être l’autre."))
def second_nearest(x, y):
    return np.mean(y[np.abs(x[:, None] - x).argsort(axis=1, kind="stable")[:, 1]] != y)

@nearest_loo.mistake(tr("You drop every point at distance 0. Only example `i` leaves; another at the same place stays.", "Vous retirez tous les points à distance nulle. Seul l’exemple `i` s’en va ; un autre au même endroit doit rester."))
def no_zero_distance(x, y):
    distances = np.abs(x[:, None] - x)
    return np.mean(y[np.where(distances == 0, np.inf, distances).argmin(axis=1)] != y)

@nearest_loo.mistake(tr("You removed example `i` from `x` but not from `y`, so the numbers no longer match.", "Vous avez retiré l’exemple `i` de `x`, mais pas de `y` : les numéros ne se correspondent plus."))
def shifted(x, y):
    return np.mean([y[np.abs(np.delete(x, i) - x[i]).argmin()] != y[i] for i in range(len(y))])

@nearest_loo.mistake(tr("This is the share of right answers. The error counts the wrong ones.", "C’est la proportion de bonnes réponses. L’erreur compte les mauvaises."))
def accuracy(x, y):
    return np.mean([np.delete(y, i)[np.abs(np.delete(x, i) - x[i]).argmin()] == y[i] for i in range(len(y))])

# %% tags=["claim"]
question = exercises.questions["nearest_loo"]
assert question(*question.examples[1]) == 0.5
for positions, classes in question.draw(np.random.default_rng(0)):
    assert np.isclose(question(positions, classes), loo_risk(KNeighborsClassifier(1), positions[:, None], classes).risk)

# %% [markdown] lang="en"
# **2. Compute a number.** In a least-squares fit, one example has $y_i = 5$, a fitted value of 4.4 and a leverage of 0.75. What is its squared loss when it is left out?

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Dans un ajustement par moindres carrés, un exemple a $y_i = 5$, une valeur ajustée de 4,4 et un levier de 0,75. Quelle est sa perte quadratique quand on l’écarte ?

# %% tags=["answer"]
left_out_loss = ...
exercises.check("left_out_loss", left_out_loss)

# %% tags=["key"]
@value(
    hints=[
        tr("Start from the residual, $y_i - \\hat y_i$.", "Partez du résidu, $y_i - \\hat y_i$."),
        tr("Divide it by $1 - h_i$, and only then square.", "Divisez-le par $1 - h_i$, et seulement ensuite élevez au carré."),
    ],
    explanation=tr("The residual grows from 0.6 to 2.4. An example of high leverage pulls the fit towards itself, so its training loss hides the most.", "Le résidu passe de 0,6 à 2,4. Un exemple de fort levier attire le modèle à lui : c’est sa perte d’apprentissage qui trompe le plus."),
)
def left_out_loss():
    return ((5 - 4.4) / (1 - 0.75)) ** 2

@left_out_loss.mistake(tr("This is its loss while it is still in the training set. Use the leverage.", "C’est sa perte quand il est encore dans la base d’apprentissage. Servez-vous du levier."))
def training_loss():
    return (5 - 4.4) ** 2

@left_out_loss.mistake(tr("The square applies to $1 - h_i$ too.", "Le carré porte aussi sur $1 - h_i$."))
def half_squared():
    return (5 - 4.4) ** 2 / (1 - 0.75)

@left_out_loss.mistake(tr("Divide by $1 - h_i$, not by $h_i$.", "Divisez par $1 - h_i$, et non par $h_i$."))
def by_the_leverage():
    return ((5 - 4.4) / 0.75) ** 2

@left_out_loss.mistake(tr("This is the residual without the example. The loss is its square.", "C’est le résidu sans l’exemple. La perte en est le carré."))
def not_squared():
    return (5 - 4.4) / (1 - 0.75)

# %% [markdown] lang="en"
# **3. Predict, then run.** A data set has 51 examples of class 0 and 49 of class 1. What is the LOO error of the majority vote? Answer first, then run the second cell.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Un jeu de données compte 51 exemples de la classe 0 et 49 de la classe 1. Quelle est l’erreur LOO du vote majoritaire ? Répondez d’abord, puis exécutez la seconde cellule.

# %% tags=["answer"]
vote_error = ...  # between 0 and 1 || entre 0 et 1
exercises.check("vote_error", vote_error)

# %%
if vote_error is not ...:
    for counts in [(51, 49), (50, 50)]:
        print(counts, loo_risk(majority, np.zeros((100, 1)), np.repeat([0, 1], counts)).risk)

# %% tags=["claim"]
for counts, error in [((51, 49), exercises.questions["vote_error"]()), ((50, 50), 1)]:
    assert np.isclose(1 - cross_val_score(majority, np.zeros((100, 1)), np.repeat([0, 1], counts), cv=LeaveOneOut()).mean(), error)

# %% tags=["key"]
@value(
    hints=[
        tr("Take away an example of class 0, and count the votes. Then one of class 1.", "Retirez un exemple de la classe 0 et comptez les voix. Puis un de la classe 1."),
        tr("The votes are 50 to 49, then 51 to 48. Which examples are predicted wrongly?", "Les voix sont de 50 contre 49, puis de 51 contre 48. Quels exemples sont mal prédits ?"),
    ],
    explanation=tr("Class 0 wins every vote, so only the 49 others are wrong. Change a single label, to 50 and 50, and the error jumps to 1. That is instability.", "La classe 0 gagne tous les votes : seuls les 49 autres sont mal prédits. Changez une seule étiquette, pour avoir 50 et 50, et l’erreur saute à 1. Voilà l’instabilité."),
)
def vote_error():
    return 49 / 100

@vote_error.mistake(tr("That happens when the classes are exactly tied, as for the iris. Here, does removing one example change the winner?", "C’est ce qui arrive quand les classes sont à égalité, comme pour les iris. Ici, retirer un exemple change-t-il le gagnant ?"))
def like_the_iris():
    return 1

@vote_error.mistake(tr("That would be the true risk with fair coins. The LOO error depends on this very data set: count its mistakes.", "Ce serait le vrai risque à pile ou face. L’erreur LOO dépend de ce jeu de données précis : comptez ses erreurs."))
def the_risk():
    return 0.5

@vote_error.mistake(tr("That is the share of right answers.", "C’est la proportion de bonnes réponses."))
def right_answers():
    return 0.51

# %% [markdown] lang="en"
# **4. Choose.** On your 25 i.i.d. examples, the LOO error is 8 %. What does the theorem tell you?
#
# - **a.** Averaged over all data sets of 25, this number is the mean risk with 24.
# - **b.** The estimate is almost unbiased, so the risk of your model is very close to 8 %.
# - **c.** The algorithm's mean risk with 24 examples is exactly 8 %.

# %% [markdown] lang="fr"
# **4. Choisir.** Sur vos 25 exemples i.i.d., l’erreur LOO est de 8 %. Que vous dit le théorème ?
#
# - **a.** En moyenne sur tous les jeux de 25 exemples, ce nombre vaut le risque moyen avec 24.
# - **b.** L’estimation est presque sans biais, donc le risque de votre modèle est très proche de 8 %.
# - **c.** Le risque moyen de l’algorithme avec 24 exemples est exactement de 8 %.

# %% tags=["answer"]
what_it_says = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("what_it_says", what_it_says)

# %% tags=["key"]
what_it_says = choice(
    "a",
    wrong={
        "b": tr("Unbiased does not mean accurate. The theorem places the centre of the histogram, and says nothing of its width.", "Sans biais ne veut pas dire précis. Le théorème situe le centre de l’histogramme, et ne dit rien de sa largeur."),
        "c": tr("Your 8 % is one draw of $R_{\\text{loo}}$, not its expectation. Another data set would give another number.", "Vos 8 % sont un tirage de $R_{\\text{loo}}$, pas son espérance. Un autre jeu de données donnerait un autre nombre."),
    },
    hints=[
        tr("Look at the left side of the theorem. What does $\\mathbb{E}_S$ average over?", "Regardez le membre de gauche du théorème. Sur quoi porte $\\mathbb{E}_S$ ?"),
        tr("8 % is two mistakes in 25. Could another sample have given five?", "8 %, ce sont deux erreurs sur 25. Un autre échantillon aurait-il pu en donner cinq ?"),
    ],
    explanation=tr("The theorem is about a mean over data sets. One data set can be far from it.", "Le théorème porte sur une moyenne sur les jeux de données. Un jeu particulier peut en être loin."),
)

# %% [markdown] lang="en"
# **5. Choose.** Which has the larger variance, the LOO error or the 5-fold error?
#
# - **a.** Always the LOO error, because its $m$ models are almost the same.
# - **b.** Always the 5-fold error, because it averages only five numbers.
# - **c.** Either, depending on the algorithm and the problem.

# %% [markdown] lang="fr"
# **5. Choisir.** Laquelle a la plus grande variance, l’erreur LOO ou l’erreur 5-fold ?
#
# - **a.** Toujours l’erreur LOO, car ses $m$ modèles sont presque identiques.
# - **b.** Toujours l’erreur 5-fold, car elle ne fait la moyenne que de cinq nombres.
# - **c.** L’une ou l’autre, selon l’algorithme et le problème.

# %% tags=["answer"]
larger_variance = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("larger_variance", larger_variance)

# %% tags=["key"]
larger_variance = choice(
    "c",
    wrong={
        "a": tr("It is often said that LOO always has the highest variance. For least squares above, it had the lowest.", "On dit souvent que le LOO a toujours la plus grande variance. Pour les moindres carrés ci-dessus, il avait la plus petite."),
        "b": tr("Both use the same $m$ test examples in the end. And for the majority vote, the 5-fold error varied less.", "Les deux utilisent au total les mêmes $m$ exemples de test. Et pour le vote majoritaire, l’erreur 5-fold variait moins."),
    },
    hints=[
        tr("Go back to the figure of the spread against $K$.", "Revenez à la figure de la dispersion en fonction de $K$."),
        tr("Do its two curves go the same way?", "Ses deux courbes vont-elles dans le même sens ?"),
    ],
    explanation=tr("It depends on stability: on how much one example can change the model.", "Tout dépend de la stabilité, c’est-à-dire de ce qu’un seul exemple peut changer au modèle."),
)

# %% [markdown] lang="en"
# **6. Find the faulty step.** This "proof" drops the word "almost": it claims that $\mathbb{E}_S\, R_{\text{loo}} = \mathbb{E}_S\, R(\hat f_S)$, for $S$ i.i.d. Which step is false?
#
# - **a.** By linearity, $\mathbb{E}_S\, R_{\text{loo}}$ is the mean of the $\mathbb{E}_S\, L_i$, although the $L_i$ depend on each other.
# - **b.** Example $i$ is independent of $S \setminus i$, so $\mathbb{E}_S\, L_i = \mathbb{E}_S\, R(\hat f_{S \setminus i})$.
# - **c.** The examples of $S \setminus i$ have the same distribution as those of $S$.
# - **d.** So $\mathbb{E}_S\, R(\hat f_{S \setminus i}) = \mathbb{E}_S\, R(\hat f_S)$.

# %% [markdown] lang="fr"
# **6. Trouver l’étape fausse.** Cette « démonstration » oublie le mot « presque » : elle prétend que $\mathbb{E}_S\, R_{\text{loo}} = \mathbb{E}_S\, R(\hat f_S)$, pour $S$ i.i.d. Quelle étape est fausse ?
#
# - **a.** Par linéarité, $\mathbb{E}_S\, R_{\text{loo}}$ est la moyenne des $\mathbb{E}_S\, L_i$, bien que les $L_i$ soient liées entre elles.
# - **b.** L’exemple $i$ est indépendant de $S \setminus i$, donc $\mathbb{E}_S\, L_i = \mathbb{E}_S\, R(\hat f_{S \setminus i})$.
# - **c.** Les exemples de $S \setminus i$ ont la même loi que ceux de $S$.
# - **d.** Donc $\mathbb{E}_S\, R(\hat f_{S \setminus i}) = \mathbb{E}_S\, R(\hat f_S)$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "d",
    wrong={
        "a": tr("Linearity holds for dependent variables too.", "La linéarité vaut aussi pour des variables dépendantes."),
        "b": tr("This holds: it is lines (4) to (6) of the real proof.", "C’est vrai : ce sont les lignes (4) à (6) de la vraie démonstration."),
        "c": tr("This holds for each example. Is that enough for the next step?", "C’est vrai de chaque exemple. Cela suffit-il pour l’étape suivante ?"),
    },
    hints=[
        tr("Write each expectation with the notation $\\bar R(n)$.", "Écrivez chaque espérance avec la notation $\\bar R(n)$."),
        tr("Count the examples that each model learns from.", "Comptez les exemples sur lesquels chaque modèle apprend."),
    ],
    explanation=tr("The examples have the same distribution, but there is one fewer: the left side is $\\bar R(m - 1)$ and the right side $\\bar R(m)$.", "Les exemples ont la même loi, mais il y en a un de moins : le membre de gauche vaut $\\bar R(m - 1)$, celui de droite $\\bar R(m)$."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - **Leave-one-out** is K-fold with $K = m$. It costs $m$ fits, or a single one for least squares.
# - For i.i.d. examples and any algorithm, its expectation is exactly the **mean risk with $m - 1$ examples**.
# - **Unbiased is not accurate.** Its spread can dwarf its bias, and an unstable algorithm makes it worse.
# - Use it when examples are very few, or when a shortcut makes it free. Otherwise 5 or 10 folds do about as well.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Le **leave-one-out** est le K-fold avec $K = m$. Il coûte $m$ apprentissages, ou un seul pour les moindres carrés.
# - Pour des exemples i.i.d. et tout algorithme, son espérance est exactement le **risque moyen avec $m - 1$ exemples**.
# - **Sans biais ne veut pas dire précis.** Sa dispersion peut écraser son biais, et un algorithme instable l’aggrave.
# - Utilisez-le quand les exemples sont très rares, ou quand un raccourci le rend gratuit. Sinon, 5 ou 10 paquets font à peu près aussi bien.

# %% [markdown] lang="en"
# This ends the core of the course. **Next:** [07 · Tighter guarantees](07_tighter_guarantees.ipynb), the first of the lessons that lead to real work.

# %% [markdown] lang="fr"
# Ici s’achève le cœur du cours. **Suite :** [07 · Des garanties plus fines](07_tighter_guarantees.ipynb), la première des leçons qui mènent à la pratique.
