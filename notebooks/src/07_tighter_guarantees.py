# %% [markdown] lang="en"
# # 07 · Tighter guarantees
#
# **You will be able to** bound a small risk without wasting examples, say what a perfect test score proves, pick an interval that keeps its promise, and tighten the bound for regression.
#
# **You need** the binomial distribution ([lesson 00](00_start_here.ipynb)) and Hoeffding's bound (lessons [03](03_hoeffding.ipynb) and [04](04_test_set_size.ipynb)). **Time:** 45 minutes.

# %% [markdown] lang="fr"
# # 07 · Des garanties plus fines
#
# **Vous saurez** majorer un petit risque sans gaspiller d’exemples, dire ce que prouve un sans-faute, choisir un intervalle qui tient sa promesse, et affiner la borne en régression.
#
# **Prérequis :** la loi binomiale ([leçon 00](00_start_here.ipynb)) et la borne de Hoeffding (leçons [03](03_hoeffding.ipynb) et [04](04_test_set_size.ipynb)). **Durée :** 45 minutes.

# %%
import numpy as np
from scipy.stats import binom
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from coursekit import Practice, TwoGaussians, hoeffding_epsilon, set_language
from coursekit.figures import tighter as figures

set_language(tr("en", "fr"))
exercises = Practice("07_tighter_guarantees")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## Not one mistake. Is the model perfect?
#
# We fit a classifier that cuts the plane along a straight line. Then we test it on 100 new examples, and it gets every one right.

# %% [markdown] lang="fr"
# ## Pas une erreur. Le modèle est-il parfait ?
#
# On apprend un classifieur qui coupe le plan selon une droite. Puis on le teste sur 100 nouveaux exemples, et il fait un sans-faute.

# %% tags=["slide"]
problem = TwoGaussians(distance=4.7)
classifier = LinearDiscriminantAnalysis().fit(*problem.sample(200, seed=0))
X_test, y_test = problem.sample(100, seed=4)
figures.perfect_score(X_test, y_test, classifier)

# %% tags=["claim"]
assert classifier.score(X_test, y_test) == 1

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** After 0 mistakes in 100, what is the smallest bound on the risk that you can state with 95% confidence: 0, about 1%, about 3%, or about 12%?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Après 0 erreur sur 100, quelle est la plus petite borne sur le risque que vous puissiez annoncer avec une confiance de 95 % : 0, environ 1 %, environ 3 %, ou environ 12 % ?

# %% [markdown] lang="en"
# First the truth. We also draw 2,000 other test sets of the same size, to see how rare a perfect score is.

# %% [markdown] lang="fr"
# D’abord la vérité. Tirons aussi 2 000 autres bases de test de même taille, pour voir si un sans-faute est rare.

# %%
risk = problem.risk(classifier)
X_many, y_many = problem.sample(2000 * 100, seed=1)
counts = (classifier.predict(X_many) != y_many).reshape(2000, 100).sum(axis=1)
print(tr(f"true risk {risk:.2%}, perfect scores {np.mean(counts == 0):.0%}", f"vrai risque {risk:.2%}, sans-faute {np.mean(counts == 0):.0%}"))

# %% tags=["claim"]
assert 0.009 < risk < 0.011
assert abs(np.mean(counts == 0) - (1 - risk) ** 100) < 4 * 0.5 / np.sqrt(2000)
assert hoeffding_epsilon(100, 0.05) > 10 * risk

# %% [markdown] lang="en"
# The model is wrong about once in a hundred, and a perfect score is common: we simply showed you one. So 0 is no bound. Hoeffding's bound (7.1) is safe, but it only promises a risk under {{ hoeffding_epsilon(100, 0.05):.1% }}, more than ten times the truth.
#
# ## Why Hoeffding is loose
#
# A 0–1 loss has variance $R(1 - R)$, where $R$ is the risk. This peaks at $1/4$ for $R = 1/2$, and is 25 times smaller for $R = 0.01$. Hoeffding's inequality only knows that the loss lies in $[0, 1]$, so it must allow for the worst case.

# %% [markdown] lang="fr"
# Le modèle se trompe environ une fois sur cent, et le sans-faute est courant : nous vous en avons simplement montré un. Zéro n’est donc pas une borne. Celle de Hoeffding (7.1) est sûre, mais elle ne promet qu’un risque inférieur à {{ hoeffding_epsilon(100, 0.05):.1% }}, plus de dix fois la vérité.
#
# ## Pourquoi Hoeffding voit trop large
#
# Une perte 0–1 a pour variance $R(1 - R)$, où $R$ est le risque. Cette variance culmine à $1/4$ pour $R = 1/2$, et elle est 25 fois plus petite pour $R = 0{,}01$. L’inégalité de Hoeffding sait seulement que la perte est dans $[0, 1]$ : elle doit donc prévoir le pire.

# %% tags=["slide"]
figures.same_margin([0.5, 0.01], m_test=100)

# %% tags=["claim"]
assert round(binom.var(1, 0.5) / binom.var(1, 0.01)) == 25
for panel, R in zip(figures.same_margin([0.5, 0.01], 100).panels, [0.5, 0.01], strict=True):
    bars, margin = panel.marks
    assert np.isclose(bars.y @ bars.x**2, R * (1 - R) / 100) and np.isclose(margin.x, -0.122387)

# %% [markdown] lang="en"
# ## The binomial bound
#
# We know much more than a range: the number of mistakes is binomial. Suppose that the risk were $r$. The probability of $k$ mistakes or fewer would be
#
# $$F(k, r) = \sum_{j=0}^{k} \binom{m_{\text{test}}}{j}\, r^j\, (1 - r)^{m_{\text{test}} - j}$$
#
# If this is under $\delta$ for the $k$ that we saw, then our result is too good for such a poor model, and we rule $r$ out. Raise $r$ until that happens. Then try again with more mistakes.

# %% [markdown] lang="fr"
# ## La borne binomiale
#
# Nous connaissons bien plus qu’un encadrement : le nombre d’erreurs suit une loi binomiale. Supposons que le risque vaille $r$. La probabilité de faire au plus $k$ erreurs serait
#
# $$F(k, r) = \sum_{j=0}^{k} \binom{m_{\text{test}}}{j}\, r^j\, (1 - r)^{m_{\text{test}} - j}$$
#
# Si elle est inférieure à $\delta$ pour le $k$ observé, notre résultat est trop beau pour un modèle aussi mauvais, et l’on écarte $r$. Augmentez $r$ jusqu’à ce que cela se produise. Recommencez ensuite avec davantage d’erreurs.

# %% tags=["slide"]
figures.candidate_explorer()

# %% tags=["claim"]
left, right = figures.candidate_explorer().chart(risk=0.03, errors=0).panels
assert np.isclose(left.marks[0].y.sum(), 0.97**100) and np.isclose(right.marks[3].y[0], 0.97**100)
assert np.isclose(right.marks[0].x[0], 0.029513, atol=1e-6)

# %% [markdown] lang="en" tags=["statement"]
# > **The binomial bound.** Fix a classifier $f$, the size $m_{\text{test}}$ and $\delta$ in $(0, 1)$ before drawing an i.i.d. test set. Let $k$ be the number of mistakes, and $F(k, r)$ the probability of at most $k$ mistakes when the risk is $r$. With probability at least $1 - \delta$,
# >
# > $$R(f) \;\leq\; U(k) = \text{the largest } r \text{ such that } F(k, r) \geq \delta$$

# %% [markdown] lang="fr" tags=["statement"]
# > **La borne binomiale.** Fixons un classifieur $f$, la taille $m_{\text{test}}$ et $\delta$ dans $]0, 1[$ avant de tirer une base de test i.i.d. Soit $k$ le nombre d’erreurs, et $F(k, r)$ la probabilité d’en faire au plus $k$ quand le risque vaut $r$. Avec une probabilité d’au moins $1 - \delta$,
# >
# > $$R(f) \;\leq\; U(k) = \text{le plus grand } r \text{ tel que } F(k, r) \geq \delta$$

# %% [markdown] lang="en"
# **Proof.** Write $R = R(f)$. Call a count $k$ *misleading* if $F(k, R) < \delta$.
#
# 1. If the bound fails, $R$ is above every $r$ with $F(k, r) \geq \delta$. So the count that we saw is misleading. With no misleading count, the bound never fails.
# 2. $F(k, R)$ grows with $k$, so the misleading counts are $0, 1, \dots$ up to some $k^*$.
# 3. The probability of seeing one of them is $F(k^*, R)$. This is under $\delta$, because $k^*$ is itself misleading. ∎
#
# No step approximates the distribution, so this bound is also called *exact*. To compute it, solve $F(k, r) = \delta$. Here it is for 3 mistakes in 100: with the root finder `brentq`, with `coursekit`, and with SciPy's binomial test.

# %% [markdown] lang="fr"
# **Démonstration.** Notons $R = R(f)$, et disons qu’un nombre d’erreurs $k$ est *trompeur* si $F(k, R) < \delta$.
#
# 1. Si la borne échoue, $R$ dépasse tous les $r$ tels que $F(k, r) \geq \delta$. Le nombre observé est donc trompeur. Si aucun ne l’est, la borne n’échoue jamais.
# 2. $F(k, R)$ croît avec $k$ : les nombres trompeurs sont donc $0, 1, \dots$ jusqu’à un certain $k^*$.
# 3. La probabilité d’observer l’un d’eux est $F(k^*, R)$. Elle est inférieure à $\delta$, puisque $k^*$ est lui-même trompeur. ∎
#
# Aucune étape n’approche la loi : on dit aussi que cette borne est *exacte*. Pour la calculer, on résout $F(k, r) = \delta$. La voici pour 3 erreurs sur 100 : avec `brentq`, qui cherche un zéro, avec `coursekit`, puis avec le test binomial de SciPy.

# %%
from scipy.optimize import brentq
from scipy.stats import binomtest

from coursekit import risk_upper_bound

by_hand = brentq(lambda r: binom.cdf(3, 100, r) - 0.05, 0, 1)
with_coursekit = risk_upper_bound(3, 100, 0.05, method="binomial")
with_scipy = binomtest(3, 100, alternative="less").proportion_ci(0.95).high
print(f"{by_hand:.4f}  {with_coursekit:.4f}  {with_scipy:.4f}")

# %% tags=["claim"]
assert np.isclose(by_hand, with_coursekit) and np.isclose(by_hand, with_scipy)
every_bound = risk_upper_bound(np.arange(101), 100, 0.05, method="binomial")
failures = [binom.pmf(np.arange(101), 100, R)[every_bound < R].sum() for R in np.linspace(0, 1, 201)]
assert 0.049 < max(failures) <= 0.05

# %% [markdown] lang="en"
# With no mistakes, a pencil is enough: $F(0, r) = (1 - r)^{m_{\text{test}}}$. Set it equal to $\delta$, take logarithms, and use $r \leq -\ln(1 - r)$.

# %% [markdown] lang="fr"
# Sans aucune erreur, un crayon suffit : $F(0, r) = (1 - r)^{m_{\text{test}}}$. On l’égale à $\delta$, on passe au logarithme, et l’on utilise $r \leq -\ln(1 - r)$.

# %% [markdown] lang="en" tags=["statement"]
# > **The rule of three.** After no mistakes on an i.i.d. test set, the binomial bound is
# >
# > $$U(0) = 1 - \delta^{1/m_{\text{test}}} \;\leq\; \frac{\ln(1/\delta)}{m_{\text{test}}}$$
# >
# > As $\ln 20$ is just under 3, the bound at 95% confidence is about $3/m_{\text{test}}$.

# %% [markdown] lang="fr" tags=["statement"]
# > **La règle des trois.** Après un sans-faute sur une base de test i.i.d., la borne binomiale vaut
# >
# > $$U(0) = 1 - \delta^{1/m_{\text{test}}} \;\leq\; \frac{\ln(1/\delta)}{m_{\text{test}}}$$
# >
# > Comme $\ln 20$ vaut à peine moins de 3, la borne à 95 % de confiance est d’environ $3/m_{\text{test}}$.

# %%
for m_test in [100, 1000, 10_000]:
    exact = risk_upper_bound(0, m_test, 0.05, method="binomial")
    print(f"{m_test:>6}:  U(0) = {exact:.6f}   3/m = {3 / m_test:.6f}   Hoeffding = {hoeffding_epsilon(m_test, 0.05):.6f}")

# %% tags=["claim"]
assert round(risk_upper_bound(0, 100, 0.05, method="binomial"), 6) == 0.029513
assert round(risk_upper_bound(0, 100, 0.05, method="hoeffding"), 6) == 0.122387
for m in [100, 1000, 10_000]:
    bound = risk_upper_bound(0, m, 0.05, method="binomial")
    assert np.isclose(bound, 1 - 0.05 ** (1 / m)) and 2.95 / m < bound < 3 / m

# %% [markdown] lang="en"
# That settles your prediction: 0 in 100 still allows a risk of {{ 1 - 0.05 ** (1 / 100):.2% }}. Note too that this bound falls as $1/m_{\text{test}}$, and Hoeffding's only as $1/\sqrt{m_{\text{test}}}$.
#
# ## How many examples does it need?
#
# In lesson 04, a margin of 1% at 95% confidence took 14,979 examples. The binomial margin, $U(k)$ minus the test error, depends on the result. For each test error we look for the first size that is enough, in steps of 100.

# %% [markdown] lang="fr"
# Voilà la réponse à votre pronostic : 0 sur 100 autorise encore un risque de {{ 1 - 0.05 ** (1 / 100):.2% }}. Remarquez aussi que cette borne décroît en $1/m_{\text{test}}$, et celle de Hoeffding seulement en $1/\sqrt{m_{\text{test}}}$.
#
# ## Combien d’exemples lui faut-il ?
#
# À la leçon 04, une marge de 1 % à 95 % de confiance demandait 14 979 exemples. La marge binomiale, $U(k)$ moins l’erreur de test, dépend du résultat. Pour chaque erreur de test, cherchons la première taille qui suffit, de 100 en 100.

# %% tags=["slide"]
def size_needed(test_error):
    sizes = np.arange(100, 15_000, 100)
    margins = risk_upper_bound(test_error * sizes, sizes, 0.05, method="binomial") - test_error
    return sizes[margins <= 0.01][0]

rates = np.arange(51) / 100
figures.sizes_needed(rates, [size_needed(rate) for rate in rates], epsilon=0.01)

# %% tags=["claim"]
for percent in [0, 1, 10, 50]:
    m, r = size_needed(percent / 100), percent / 100 + 0.01
    assert binom.cdf(percent * m // 100, m, r) <= 0.05 < binom.cdf(percent * (m // 100 - 1), m - 100, r)
# Whatever the count, 7,400 examples are enough.
assert np.all(binom.cdf(np.arange(7326), 7400, np.arange(7326) / 7400 + 0.01) <= 0.05)

# %% [markdown] lang="en"
# Even the worst case takes under half of Hoeffding's size, and a test error of 1% takes {{ size_needed(0.01):, }} examples. To plan a test, guess the test error on the high side. A wrong guess changes the margin that you get, but the bound stays valid.
#
# ## Break it: no slack left
#
# Hoeffding's waste is also a cushion, and we have just removed it. Suppose that our 1,000 test rows are really 250 independent examples, each saved four times. Every mistake then counts four times. We test the same classifier in this way 4,000 times, and count how often each bound falls under its true risk.

# %% [markdown] lang="fr"
# Même le pire cas demande moins de la moitié de la taille de Hoeffding, et une erreur de test de 1 % se contente de {{ size_needed(0.01):, }} exemples. Pour préparer un test, estimez l’erreur de test plutôt par excès. Si vous vous trompez, la marge obtenue change, mais la borne reste valable.
#
# ## Cassons l’hypothèse : plus aucune réserve
#
# Le gaspillage de Hoeffding sert aussi d’amortisseur, et nous venons de le retirer. Supposons que nos 1 000 lignes de test soient en réalité 250 exemples indépendants, enregistrés quatre fois chacun. Chaque erreur compte alors quatre fois. Testons ainsi le même classifieur 4 000 fois, et comptons combien de fois chaque borne passe sous son vrai risque.

# %%
mistakes = np.random.default_rng(0).binomial(250, risk, size=4000)
attempts = {
    tr("Hoeffding, 1,000 rows", "Hoeffding, 1 000 lignes"): risk_upper_bound(4 * mistakes, 1000, 0.05, method="hoeffding"),
    tr("binomial, 1,000 rows", "binomiale, 1 000 lignes"): risk_upper_bound(4 * mistakes, 1000, 0.05, method="binomial"),
    tr("binomial, 250 examples", "binomiale, 250 exemples"): risk_upper_bound(mistakes, 250, 0.05, method="binomial"),
}

# %%
for name, bounds in attempts.items():
    print(tr(f"{name:<24} failures {np.mean(bounds < risk):.0%}", f"{name:<24} échecs {np.mean(bounds < risk):.0%}"))

# %% tags=["claim"]
cushioned, broken, repaired = (np.mean(bounds < risk) for bounds in attempts.values())
k = np.arange(251)
exactly = binom.pmf(k, 250, risk)[binom.cdf(4 * k, 1000, risk) < 0.05].sum()
assert abs(broken - exactly) < 4 * 0.5 / np.sqrt(4000) and exactly > 5 * 0.05
assert cushioned == 0 and hoeffding_epsilon(1000, 0.05) > risk and repaired <= 0.05

# %% [markdown] lang="en"
# The binomial bound now fails far more often than 5%. Hoeffding's has lost its guarantee too, and only survives because its margin is larger than this risk. The tighter the bound, the more its assumptions matter. Counting each example once repairs it.
#
# ## Four intervals
#
# Reports usually give two ends: a **confidence interval**. These four recipes all claim 95%.
#
# | Interval | Recipe |
# |---|---|
# | **Wald** | Treat the test error as Gaussian: $R_{\text{test}} \pm 1.96 \sqrt{R_{\text{test}}(1 - R_{\text{test}})/m_{\text{test}}}$. A Gaussian falls within 1.96 standard deviations of its mean 95% of the time. |
# | **Wilson** | The same, without estimating the variance: keep each $r$ that is within $1.96 \sqrt{r(1 - r)/m_{\text{test}}}$ of $R_{\text{test}}$. |
# | **Clopper–Pearson** | The binomial bound on each side, with $\delta/2$ for each. |
# | **Bootstrap** | Draw $m_{\text{test}}$ of the test losses with replacement, and take their mean. Repeat many times, and keep the central 95% of these means. |
#
# The bootstrap needs no simulation here. Each loss drawn is 1 with probability $R_{\text{test}}$, so their sum is binomial.

# %% [markdown] lang="fr"
# La borne binomiale échoue maintenant bien plus de 5 % du temps. Celle de Hoeffding a elle aussi perdu sa garantie, et ne survit que parce que sa marge dépasse ce risque. Plus une borne est fine, plus ses hypothèses comptent. Il suffit ici de compter chaque exemple une seule fois.
#
# ## Quatre intervalles
#
# Un rapport donne d’ordinaire deux extrémités : un **intervalle de confiance**. Ces quatre recettes annoncent toutes 95 %.
#
# | Intervalle | Recette |
# |---|---|
# | **Wald** | Faire comme si l’erreur de test était gaussienne : $R_{\text{test}} \pm 1{,}96 \sqrt{R_{\text{test}}(1 - R_{\text{test}})/m_{\text{test}}}$. Une gaussienne tombe à moins de 1,96 écart type de sa moyenne 95 % du temps. |
# | **Wilson** | De même, sans estimer la variance : garder chaque $r$ situé à moins de $1{,}96 \sqrt{r(1 - r)/m_{\text{test}}}$ de $R_{\text{test}}$. |
# | **Clopper–Pearson** | La borne binomiale de chaque côté, avec $\delta/2$ pour chacun. |
# | **Bootstrap** | Tirer avec remise $m_{\text{test}}$ pertes parmi celles du test, et en faire la moyenne. Recommencer un grand nombre de fois, et garder les 95 % centraux de ces moyennes. |
#
# Ici, le bootstrap se passe de simulation : chaque perte tirée vaut 1 avec probabilité $R_{\text{test}}$, donc leur somme est binomiale.

# %%
def wald(k, m):
    half_width = 1.96 * np.sqrt(k / m * (1 - k / m) / m)
    return np.maximum(k / m - half_width, 0), np.minimum(k / m + half_width, 1)

def bootstrap(k, m):
    return binom.ppf(0.025, m, k / m) / m, binom.ppf(0.975, m, k / m) / m  # ppf: a quantile || ppf : un quantile

# %%
from coursekit import risk_interval

methods = {
    "Wald": wald,
    "Wilson": lambda k, m: risk_interval(k, m, 0.05, method="wilson"),
    "Clopper–Pearson": lambda k, m: risk_interval(k, m, 0.05, method="clopper_pearson"),
    "Bootstrap": bootstrap,
}

# %% tags=["claim"]
from scipy.stats import bootstrap as resample

resampled = resample([1.0 * (np.arange(100) < 3)], np.mean, method="percentile", rng=0)
assert np.allclose(resampled.confidence_interval, bootstrap(3, 100))
for end in methods["Wilson"](3, 100):
    assert np.isclose(abs(end - 0.03), 1.96 * np.sqrt(end * (1 - end) / 100), rtol=1e-4)
assert np.allclose(methods["Clopper–Pearson"](3, 100), binomtest(3, 100).proportion_ci(0.95))

# %% [markdown] lang="en"
# The **coverage** of a recipe is the probability that its interval contains the true risk. We can compute it exactly: list the possible counts, and add up the probabilities of those whose interval contains $R$. Take $R = 1\%$ and 100 examples, much like our classifier.

# %% [markdown] lang="fr"
# La **couverture** d’une recette est la probabilité que son intervalle contienne le vrai risque. On peut la calculer exactement : on énumère les nombres d’erreurs possibles, et l’on additionne les probabilités de ceux dont l’intervalle contient $R$. Prenons $R = 1\,\%$ et 100 exemples, à peu près comme pour notre classifieur.

# %%
def coverage_and_width(method, R, m):
    k = np.arange(m + 1)
    low, high = method(k, m)
    chances = binom.pmf(k, m, R)
    return chances[(low <= R) & (high >= R)].sum(), np.sum(chances * (high - low))

# %%
for name, method in methods.items():
    coverage, width = coverage_and_width(method, 0.01, 100)
    print(tr(f"{name:<16} coverage {coverage:.2%}   mean width {width:.1%}", f"{name:<16} couverture {coverage:.2%}   largeur moyenne {width:.1%}"))

# %% tags=["claim"]
coverages, widths = np.transpose([coverage_and_width(recipe, 0.01, 100) for recipe in methods.values()])
assert coverages[:3].round(4).tolist() == [0.6334, 0.9206, 0.9816] and coverages[3] < 2 / 3
assert max(widths[[0, 3]]) < widths[1] < widths[2]
assert wald(0, 100) == (0, 0) and np.allclose(1 - coverages[[0, 3]], 0.99**100, atol=0.001)

# %% [markdown] lang="en"
# The two narrowest intervals miss the risk more than one time in three. After a perfect score, Wald estimates a variance of zero and announces $[0, 0]$. Narrow is only good if the coverage holds.
#
# Look at each interval in turn. Where does its curve fall under the line? Then raise $m_{\text{test}}$: does the trouble vanish, or only move?

# %% [markdown] lang="fr"
# Les deux intervalles les plus étroits manquent le risque plus d’une fois sur trois. Après un sans-faute, Wald estime une variance nulle et annonce $[0, 0]$. Être étroit n’est une qualité que si la couverture est au rendez-vous.
#
# Regardez chaque intervalle tour à tour. Où sa courbe passe-t-elle sous la droite ? Augmentez ensuite $m_{\text{test}}$ : le défaut disparaît-il, ou se déplace-t-il seulement ?

# %% tags=["slide"]
figures.coverage_explorer(methods)

# %% tags=["claim"]
explorer = figures.coverage_explorer(methods)
for m in explorer.controls["m_test"].values:
    for name, recipe in methods.items():
        left, right = explorer.chart(method=name, m_test=m, risk=0.02).panels
        drawn = left.marks[2].y[0], right.marks[-1].y[0]
        assert np.allclose(drawn, coverage_and_width(recipe, 0.02, m))
        expected_mistakes, curve = m * left.marks[1].x, left.marks[1].y
        if name == "Clopper–Pearson":
            assert curve.min() >= 0.95
            assert np.all((right.marks[2].y > right.marks[1].y)[expected_mistakes > 1])
        elif name == "Wilson":
            assert 0.83 < curve.min() < 0.95 and abs(curve.mean() - 0.95) < 0.015
        else:
            assert curve[expected_mistakes < 5].min() < 0.87
            assert np.all(curve[expected_mistakes > 30] > 0.92)

# %% [markdown] lang="en"
# The curves are jagged because a count is a whole number. Wald and the bootstrap need a few dozen *mistakes*, however many examples there are. Wilson wavers around 95%, with some dips. Clopper–Pearson never falls under the line, and is usually a little wider. Use it when you need a guarantee, and Wilson when close to 95% will do.
#
# ## Regression: the empirical Bernstein bound
#
# A squared loss is not binomial. But the cause of the waste is the same: (7.2) allows for losses that jump between 0 and their maximum $B = 4M^2$. The cure is to measure how much they really vary.

# %% [markdown] lang="fr"
# Les courbes sont en dents de scie parce qu’un nombre d’erreurs est entier. Il faut à Wald et au bootstrap quelques dizaines d’*erreurs*, quel que soit le nombre d’exemples. Wilson oscille autour de 95 %, avec quelques creux. Clopper–Pearson ne passe jamais sous la droite, et il est en général un peu plus large. Prenez-le s’il vous faut une garantie, et prenez Wilson si « environ 95 % » vous suffit.
#
# ## En régression : la borne de Bernstein empirique
#
# Une perte quadratique n’est pas binomiale. Mais le gaspillage a la même cause : (7.2) prévoit des pertes qui sautent de 0 à leur maximum $B = 4M^2$. Le remède est de mesurer de combien elles varient vraiment.

# %% [markdown] lang="en" tags=["statement"]
# > **The empirical Bernstein bound.** Fix $f$, $m_{\text{test}} \geq 2$ and $\delta$ in $(0, 1)$ before drawing an i.i.d. test set. Suppose that the loss lies in $[0, B]$, with $B$ known beforehand. Let $s$ be the standard deviation of the test losses, with the divisor $m_{\text{test}} - 1$. With probability at least $1 - \delta$,
# >
# > $$R(f) \;\leq\; R_{\text{test}}(f) + s \sqrt{\frac{2 \ln(2/\delta)}{m_{\text{test}}}} + \frac{7 B \ln(2/\delta)}{3 (m_{\text{test}} - 1)}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **La borne de Bernstein empirique.** Fixons $f$, $m_{\text{test}} \geq 2$ et $\delta$ dans $]0, 1[$ avant de tirer une base de test i.i.d. Supposons la perte dans $[0, B]$, avec $B$ connu d’avance. Soit $s$ l’écart type des pertes de test, calculé avec le diviseur $m_{\text{test}} - 1$. Avec une probabilité d’au moins $1 - \delta$,
# >
# > $$R(f) \;\leq\; R_{\text{test}}(f) + s \sqrt{\frac{2 \ln(2/\delta)}{m_{\text{test}}}} + \frac{7 B \ln(2/\delta)}{3 (m_{\text{test}} - 1)}$$

# %% [markdown] lang="en"
# We do not prove it, but each part has a job. The term in $s$ is the usual wobble of a mean. The term in $B$ insures against large losses too rare to have shown up, like the rule of three. The bound is one-sided: $2/\delta$ is there because two things can go wrong, the mean and $s$.
#
# To try it we need bounded outputs: $Y = \sin(\pi X)$ plus noise that is uniform on $[-0.5, 0.5]$. So $M = 1.5$ and $B = 9$, once predictions are clipped.

# %% [markdown] lang="fr"
# Nous l’admettons, mais chaque morceau a son rôle. Le terme en $s$ est la fluctuation ordinaire d’une moyenne. Le terme en $B$ nous assure contre de grosses pertes trop rares pour s’être montrées, comme la règle des trois. La borne est unilatérale : si $2/\delta$ apparaît, c’est que deux choses peuvent mal tourner, la moyenne et $s$.
#
# Pour l’essayer, il nous faut des sorties bornées : $Y = \sin(\pi X)$ plus un bruit uniforme sur $[-0{,}5\,;\,0{,}5]$. On a donc $M = 1{,}5$ et $B = 9$, une fois les prédictions ramenées dans $[-M, M]$.

# %%
from coursekit import NoisySine, polynomial

sine, rng = NoisySine(noise=0), np.random.default_rng(0)

def sample(m):
    X, y = sine.sample(m, rng)
    return X, y + rng.uniform(-0.5, 0.5, m)

# %%
model = polynomial(3).fit(*sample(100))

def f(X):
    return np.clip(model.predict(X), -1.5, 1.5)

true_risk = sine.risk(f) + 1 / 12  # 1/12 is the variance of the noise || 1/12 est la variance du bruit

# %% [markdown] lang="en"
# We compute both bounds on 500 test sets of 1,000 examples each.

# %% [markdown] lang="fr"
# Calculons les deux bornes sur 500 bases de test de 1 000 exemples chacune.

# %%
def bernstein_margin(s, m_test, delta, B):
    log = np.log(2 / delta)
    return s * np.sqrt(2 * log / m_test) + 7 * B * log / (3 * (m_test - 1))

X_new, y_new = sample(500 * 1000)
losses = ((y_new - f(X_new)) ** 2).reshape(500, 1000)  # one row for each test set || une ligne par base de test

# %%
spreads = losses.std(axis=1, ddof=1)  # ddof=1: divide by m_test − 1 || ddof=1 : on divise par m_test − 1
margins = {"Hoeffding": hoeffding_epsilon(1000, 0.05, loss_range=9), "Bernstein": bernstein_margin(spreads, 1000, 0.05, B=9)}
print(tr(f"true risk {true_risk:.3f}", f"vrai risque {true_risk:.3f}"))
for name, margin in margins.items():
    bounds = losses.mean(axis=1) + margin
    print(tr(f"{name}: mean bound {bounds.mean():.3f}, failures {np.sum(bounds < true_risk)}", f"{name} : borne moyenne {bounds.mean():.3f}, échecs {np.sum(bounds < true_risk)}"))

# %% tags=["claim"]
assert abs(losses.mean() - true_risk) < 4 * losses.std() / np.sqrt(losses.size)
assert all(np.all(losses.mean(axis=1) + margin >= true_risk) for margin in margins.values())
# Losses that sit at 0 or B vary most. For them the failure probability is a binomial sum.
for m in [2, 20, 100, 1000]:
    k, R = np.arange(m + 1), np.geomspace(0.001, 0.999, 100)[:, None]
    s, chances = np.sqrt(k * (m - k) / (m * (m - 1))), binom.pmf(k, m, R)
    for delta in [0.5, 0.05, 0.001]:
        assert (chances * (k / m + bernstein_margin(s, m, delta, 1) < R)).sum(axis=1).max() <= delta
    assert (chances * (k / m + bernstein_margin(s, m, 0.05, 0) < R)).sum(axis=1).max() > 0.3
# An independent form of the theorem, on [0, 1], with the variance as a mean over pairs.
z = losses[0] / 9
pairs = np.sum((z[:, None] - z) ** 2) / 2 / (1000 * 999)
assert np.isclose(margins["Bernstein"][0] / 9, np.sqrt(2 * pairs * np.log(40) / 1000) + 7 * np.log(40) / 2997)

# %% [markdown] lang="en"
# Neither bound failed, and Bernstein's margin is {{ margins["Hoeffding"] / margins["Bernstein"].mean():.0f }} times smaller. Does it always win?

# %% [markdown] lang="fr"
# Aucune des deux bornes n’a échoué, et la marge de Bernstein est {{ margins["Hoeffding"] / margins["Bernstein"].mean():.0f }} fois plus petite. Gagne-t-elle toujours ?

# %% tags=["slide"]
figures.two_margins(bernstein_margin, spreads.mean(), loss_range=9)

# %% tags=["claim"]
ms = np.arange(2, 200)
assert ms[bernstein_margin(0, ms, 0.05, 1) > hoeffding_epsilon(ms, 0.05)].tolist() == list(range(2, 52))
assert round(np.sqrt(np.log(20) / np.log(40)) / 2, 2) == 0.45
frontier = figures.two_margins(bernstein_margin, spreads.mean(), 9).panels[1].marks[1]
ms, tie = frontier.x[frontier.high > 0], frontier.high[frontier.high > 0]
assert np.allclose(bernstein_margin(tie, ms, 0.05, 1), hoeffding_epsilon(ms, 0.05)) and tie.max() < 0.45

# %% [markdown] lang="en"
# No. At 95% confidence, Hoeffding wins on up to about 50 examples, where the term in $B$ alone exceeds its margin. It also wins at any size when $s$ is above about $0.45\,B$: the worst case is then nearly the real one, and measuring $s$ gains nothing. Choose your bound before you see the test set.
#
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** You hope for a perfect score. `perfect_size(target, delta)` returns the least test size for which no mistakes gives a binomial bound of at most `target`.

# %% [markdown] lang="fr"
# Non. À 95 % de confiance, Hoeffding l’emporte jusqu’à une cinquantaine d’exemples : le terme en $B$ dépasse à lui seul sa marge. Il l’emporte aussi, à toute taille, quand $s$ dépasse environ $0{,}45\,B$ : le pire cas est alors presque le cas réel, et mesurer $s$ ne rapporte rien. Choisissez votre borne avant de voir la base de test.
#
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** Vous espérez un sans-faute. `perfect_size(target, delta)` renvoie la plus petite taille de test pour laquelle un sans-faute donne une borne binomiale d’au plus `target`.

# %% tags=["answer"]
def perfect_size(target, delta):
    return ...

exercises.check("perfect_size", perfect_size)

# %% tags=["key"]
@function(
    examples=[(0.01, 0.05), (0.1, 0.01)],
    cases=lambda rng: [(round(rng.uniform(0.005, 0.2), 4), delta) for delta in (0.1, 0.05, 0.02, 0.001)],
    hints=[
        tr(r"You need $(1 - \text{target})^m \leq \delta$.", r"Il faut $(1 - \text{target})^m \leq \delta$."),
        tr("Take logarithms. Dividing by a negative number reverses the inequality. Then round up.", "Passez au logarithme. Diviser par un nombre négatif renverse l’inégalité. Arrondissez ensuite par excès."),
    ],
    explanation=tr("A perfect score on 299 examples certifies 1% at 95% confidence. Hoeffding asks for 14,979.", "Un sans-faute sur 299 exemples certifie 1 % avec une confiance de 95 %. Hoeffding en demande 14 979."),
)
def perfect_size(target, delta):
    return int(np.ceil(np.log(delta) / np.log(1 - target)))

@perfect_size.mistake(tr("You rounded down, and that size leaves the bound just above the target.", "Vous avez arrondi par défaut : avec cette taille, la borne reste juste au-dessus de la cible."))
def rounded_down(target, delta):
    return int(np.log(delta) / np.log(1 - target))

@perfect_size.mistake(tr("A size is a whole number. Which way should you round?", "Une taille est un nombre entier. Dans quel sens faut-il arrondir ?"))
def not_rounded(target, delta):
    return np.log(delta) / np.log(1 - target)

@perfect_size.mistake(tr(r"The 3 of the rule of three is only for $\delta = 0.05$, and it is rounded. Use the exact $U(0)$.", r"Le 3 de la règle des trois ne vaut que pour $\delta = 0{,}05$, et il est arrondi. Utilisez la valeur exacte de $U(0)$."))
def three(target, delta):
    return int(np.ceil(3 / target))

@perfect_size.mistake(tr(r"This size is enough, but not the least: $\ln(1/\delta)/m$ is a little above $U(0)$.", r"Cette taille suffit, mais ce n’est pas la plus petite : $\ln(1/\delta)/m$ dépasse un peu $U(0)$."))
def approximate(target, delta):
    return int(np.ceil(np.log(1 / delta) / target))

@perfect_size.mistake(tr("This is Hoeffding's size, which gains nothing from a perfect score.", "C’est la taille de Hoeffding, qui ne tire aucun parti d’un sans-faute."))
def hoeffding(target, delta):
    return int(np.ceil(np.log(1 / delta) / (2 * target**2)))

# %% tags=["claim"]
assert exercises.questions["perfect_size"](0.01, 0.05) == 299
assert risk_upper_bound(0, 299, 0.05, method="binomial") <= 0.01 < risk_upper_bound(0, 298, 0.05, method="binomial")

# %% [markdown] lang="en"
# **2. Compute a number.** Outputs and predictions lie in $[-1, 1]$. On 400 test examples, the squared losses have mean 0.20 and variance $s^2 = 0.09$. What is the empirical Bernstein bound on the risk, at 95% confidence? Give three significant digits.

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Les sorties et les prédictions sont dans $[-1, 1]$. Sur 400 exemples de test, les pertes quadratiques ont pour moyenne 0,20 et pour variance $s^2 = 0{,}09$. Que vaut la borne de Bernstein empirique sur le risque, à 95 % de confiance ? Donnez trois chiffres significatifs.

# %% tags=["answer"]
bernstein_bound = ...
exercises.check("bernstein_bound", bernstein_bound)

# %% tags=["key"]
@value(
    hints=[
        tr("How large can a squared loss be here? That is $B$.", "Jusqu’où peut monter ici une perte quadratique ? C’est $B$."),
        tr("Add three terms: the test error, the term in $s = 0.3$, and the term in $B = 4$.", "Additionnez trois termes : l’erreur de test, le terme en $s = 0{,}3$ et le terme en $B = 4$."),
    ],
    explanation=tr("The insurance against unseen losses costs about twice the term in $s$. The bound still beats (7.2), which gives 0.445.", "L’assurance contre les pertes jamais vues coûte environ le double du terme en $s$. La borne bat tout de même (7.2), qui donne 0,445."),
)
def bernstein_bound():
    return 0.2 + 0.3 * np.sqrt(2 * np.log(40) / 400) + 7 * 4 * np.log(40) / (3 * 399)

@bernstein_bound.mistake(tr("This is the margin. The bound adds it to the test error.", "C’est la marge. La borne l’ajoute à l’erreur de test."))
def margin_only():
    return 0.3 * np.sqrt(2 * np.log(40) / 400) + 7 * 4 * np.log(40) / (3 * 399)

@bernstein_bound.mistake(tr("You took $B = 1$. What is the loss when $y = 1$ and the model predicts $-1$?", "Vous avez pris $B = 1$. Que vaut la perte si $y = 1$ et que le modèle prédit $-1$ ?"))
def unit_range():
    return 0.2 + 0.3 * np.sqrt(2 * np.log(40) / 400) + 7 * np.log(40) / (3 * 399)

@bernstein_bound.mistake(tr("You took $B = 2$, the largest error. The loss is its square.", "Vous avez pris $B = 2$, le plus grand écart. La perte est son carré."))
def range_not_squared():
    return 0.2 + 0.3 * np.sqrt(2 * np.log(40) / 400) + 7 * 2 * np.log(40) / (3 * 399)

@bernstein_bound.mistake(tr("You used the variance where the formula has the standard deviation.", "Vous avez mis la variance là où la formule demande l’écart type."))
def variance_for_spread():
    return 0.2 + 0.09 * np.sqrt(2 * np.log(40) / 400) + 7 * 4 * np.log(40) / (3 * 399)

@bernstein_bound.mistake(tr(r"You used $\ln(1/\delta)$. This bound has $\ln(2/\delta)$, although it is one-sided.", r"Vous avez utilisé $\ln(1/\delta)$. Cette borne contient $\ln(2/\delta)$, bien qu’elle soit unilatérale."))
def one_over_delta():
    return 0.2 + 0.3 * np.sqrt(2 * np.log(20) / 400) + 7 * 4 * np.log(20) / (3 * 399)

# %% tags=["claim"]
assert np.isclose(exercises.questions["bernstein_bound"](), 0.2 + bernstein_margin(0.3, 400, 0.05, 4))
assert round(bernstein_margin(0, 400, 0.05, 4) / bernstein_margin(0.3, 400, 0.05, 0)) == 2
assert round(0.2 + hoeffding_epsilon(400, 0.05, loss_range=4), 3) == 0.445

# %% [markdown] lang="en"
# **3. Predict, then run.** Go back to our perfect score on 100 examples, and bootstrap it for real, with 10,000 resamples. What will the upper end of the 95% interval be? Answer first, then run the second cell.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Reprenons notre sans-faute sur 100 exemples, et appliquons-lui le bootstrap pour de bon, avec 10 000 rééchantillonnages. Quelle sera l’extrémité supérieure de l’intervalle à 95 % ? Répondez d’abord, puis exécutez la seconde cellule.

# %% tags=["answer"]
bootstrap_high = ...  # between 0 and 1 || entre 0 et 1
exercises.check("bootstrap_high", bootstrap_high)

# %%
test_losses = classifier.predict(X_test) != y_test
means = np.random.default_rng(0).choice(test_losses, size=(10_000, 100)).mean(axis=1)
if bootstrap_high is not ...:
    print(tr("interval:", "intervalle :"), np.quantile(means, [0.025, 0.975]), tr(f"  true risk: {risk:.4f}", f"  vrai risque : {risk:.4f}"))

# %% tags=["claim"]
assert np.quantile(means, 0.975) == exercises.questions["bootstrap_high"]()

# %% tags=["key"]
@value(
    hints=[
        tr("Write down the 100 losses that the bootstrap draws from.", "Écrivez les 100 pertes parmi lesquelles le bootstrap tire."),
        tr("Can a resample contain a mistake?", "Un rééchantillon peut-il contenir une erreur ?"),
    ],
    explanation=tr("The bootstrap only replays what it has seen. More resamples do not help: it cannot imagine a mistake.", "Le bootstrap ne fait que rejouer ce qu’il a vu. Multiplier les tirages n’y change rien : il ne peut pas imaginer une erreur."),
)
def bootstrap_high():
    return 0

@bootstrap_high.mistake(tr("That is the rule of three, a sound answer. Does the bootstrap have any way of finding it?", "C’est la règle des trois, une réponse sensée. Le bootstrap a-t-il le moyen de la trouver ?"))
def rule_of_three():
    return 0.03

@bootstrap_high.mistake(tr("That is about the true risk. The bootstrap sees only the test losses.", "C’est à peu près le vrai risque. Le bootstrap ne voit que les pertes de test."))
def about_the_risk():
    return 0.01

# %% [markdown] lang="en"
# **4. Choose.** A classifier, fixed in advance, makes no mistakes on 600 i.i.d. test examples. It will now be used on a million cases. What is the strongest claim that holds at 95% confidence?
#
# - **a.** Its risk is zero, so expect no mistakes.
# - **b.** Its risk is under 1/600, so expect fewer than 1,700 mistakes.
# - **c.** Its risk is under 5%, so expect fewer than 50,000 mistakes.
# - **d.** Its risk is under 0.5%, so expect fewer than 5,000 mistakes.

# %% [markdown] lang="fr"
# **4. Choisir.** Un classifieur fixé d’avance ne fait aucune erreur sur 600 exemples de test i.i.d. Il va maintenant traiter un million de cas. Quelle est l’affirmation la plus forte qui tienne à 95 % de confiance ?
#
# - **a.** Son risque est nul : on n’attend aucune erreur.
# - **b.** Son risque est inférieur à 1/600 : on attend moins de 1 700 erreurs.
# - **c.** Son risque est inférieur à 5 % : on attend moins de 50 000 erreurs.
# - **d.** Son risque est inférieur à 0,5 % : on attend moins de 5 000 erreurs.

# %% tags=["answer"]
after_no_mistakes = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("after_no_mistakes", after_no_mistakes)

# %% tags=["key"]
after_no_mistakes = choice(
    "d",
    wrong={
        "a": tr("No errors on the test set does not mean no risk. Our own classifier had a perfect score, and a risk of about 1%.", "Aucune erreur de test ne veut pas dire aucun risque. Notre classifieur avait fait un sans-faute, avec un risque d’environ 1 %."),
        "b": tr("A model whose risk is 1/600 gets this perfect score 37% of the time. You cannot rule it out.", "Un modèle de risque 1/600 réussit ce sans-faute 37 % du temps. Vous ne pouvez pas l’écarter."),
        "c": tr("True, and it is what Hoeffding gives. But a perfect score proves much more.", "C’est vrai, et c’est ce que donne Hoeffding. Mais un sans-faute prouve bien davantage."),
    },
    hints=[
        tr("Which risks would make a perfect score less likely than 5%?", "Quels risques rendraient un sans-faute moins probable que 5 % ?"),
        tr("Use the rule of three.", "Utilisez la règle des trois."),
    ],
    explanation=tr("The bound is about 3/600. A flawless test leaves room for thousands of mistakes in use.", "La borne vaut environ 3/600. Un test impeccable laisse la place à des milliers d’erreurs à l’usage."),
)

# %% tags=["claim"]
assert round(binom.pmf(0, 600, 1 / 600), 2) == 0.37 and 0.0499 < hoeffding_epsilon(600, 0.05) < 0.05
assert 0.0049 < risk_upper_bound(0, 600, 0.05, method="binomial") < 0.005

# %% [markdown] lang="en"
# **5. Find the faulty step.** Why choose a bound beforehand? This "proof" claims that you may compute two, $U_1$ and $U_2$, on the same test set and report the smaller. Which step is the first that does not follow?
#
# - **a.** Each is a valid bound, so $P(R > U_1) \leq \delta$ and $P(R > U_2) \leq \delta$.
# - **b.** $R > \min(U_1, U_2)$ happens exactly when both bounds fail.
# - **c.** The probability that both fail is at most the probability that the first fails.
# - **d.** So $R \leq \min(U_1, U_2)$ with probability at least $1 - \delta$.

# %% [markdown] lang="fr"
# **5. Trouver l’étape fausse.** Pourquoi choisir sa borne d’avance ? Cette « démonstration » prétend que l’on peut en calculer deux, $U_1$ et $U_2$, sur la même base de test, et annoncer la plus petite. Quelle est la première étape injustifiée ?
#
# - **a.** Chacune est une borne valable, donc $P(R > U_1) \leq \delta$ et $P(R > U_2) \leq \delta$.
# - **b.** On a $R > \min(U_1, U_2)$ si et seulement si les deux bornes échouent.
# - **c.** La probabilité que les deux échouent est au plus celle que la première échoue.
# - **d.** Donc $R \leq \min(U_1, U_2)$ avec une probabilité d’au moins $1 - \delta$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "b",
    wrong={
        "a": tr("This is just what it means to be a valid bound.", "C’est la définition même d’une borne valable."),
        "c": tr("This holds: if both fail, the first fails. But is that the event we care about?", "C’est vrai : si les deux échouent, la première échoue. Mais est-ce l’événement qui nous intéresse ?"),
        "d": tr("The conclusion is not justified, but it follows from the lines above. Look earlier.", "La conclusion est injustifiée, mais elle découle des lignes précédentes. Cherchez plus haut."),
    },
    hints=[
        tr("Try $U_1 = 0.1$, $U_2 = 0.3$ and $R = 0.2$.", "Essayez $U_1 = 0{,}1$, $U_2 = 0{,}3$ et $R = 0{,}2$."),
        tr("How many of the two bounds must fail for the smaller one to fail?", "Combien des deux bornes doivent échouer pour que la plus petite échoue ?"),
    ],
    explanation=tr(r"The smaller bound fails as soon as *either* fails, so all we know is a failure probability of at most $2\delta$. Give each bound $\delta/2$, and you may then keep the smaller.", r"La plus petite borne échoue dès que *l’une* des deux échoue : on sait seulement que la probabilité d’échec est d’au plus $2\delta$. Donnez $\delta/2$ à chaque borne, et vous pourrez garder la plus petite."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - Hoeffding allows for the largest possible variance. For a classifier, the **binomial bound** is just as safe, and far tighter when the risk is small.
# - No mistakes is not no risk: at 95% confidence, the bound is about $3/m_{\text{test}}$.
# - Judge an interval by its **coverage** first. Clopper–Pearson guarantees it and Wilson comes close. Wald and the bootstrap fail when mistakes are few.
# - For a bounded loss, **empirical Bernstein** beats Hoeffding if the test set is large and the losses vary little.
# - A tight bound has no slack: the examples must be independent, and the model, the size and the bound fixed before you look.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Hoeffding prévoit la plus grande variance possible. Pour un classifieur, la **borne binomiale** est tout aussi sûre, et bien plus fine quand le risque est petit.
# - Zéro erreur n’est pas zéro risque : à 95 % de confiance, la borne vaut environ $3/m_{\text{test}}$.
# - Un intervalle se juge d’abord à sa **couverture**. Clopper–Pearson la garantit, Wilson s’en approche. Wald et le bootstrap échouent quand les erreurs sont peu nombreuses.
# - Pour une perte bornée, **Bernstein empirique** bat Hoeffding si la base de test est grande et les pertes peu dispersées.
# - Une borne fine ne pardonne rien : il faut des exemples indépendants, et fixer le modèle, la taille et la borne avant de regarder.

# %% [markdown] lang="en"
# **Next:** [08 · Choosing without cheating](08_choosing.ipynb). All these bounds are for one model. What if you tried a hundred?

# %% [markdown] lang="fr"
# **Suite :** [08 · Choisir sans tricher](08_choosing.ipynb). Toutes ces bornes portent sur un seul modèle. Et si vous en aviez essayé cent ?
