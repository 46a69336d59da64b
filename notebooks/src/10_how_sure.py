# %% [markdown] lang="en"
# # 10 · How sure is cross-validation?
#
# **You will be able to** say what a K-fold error estimates, explain why it comes with no simple interval, and compare two models without raising too many false alarms.
#
# **You need** [lesson 05](05_k_fold.ipynb) (K-fold), [lesson 06](06_leave_one_out.ipynb) (stability), [lesson 07](07_tighter_guarantees.ipynb) (intervals) and [lesson 09](09_dependence.ipynb) (correlation). **Time:** 60 minutes, and 10 for the optional part.

# %% [markdown] lang="fr"
# # 10 · Quelle confiance accorder à la validation croisée ?
#
# **Vous saurez** dire ce qu’estime une erreur K-fold, expliquer pourquoi aucun intervalle simple ne l’accompagne, et comparer deux modèles sans multiplier les fausses alertes.
#
# **Prérequis :** la [leçon 05](05_k_fold.ipynb) (K-fold), la [leçon 06](06_leave_one_out.ipynb) (stabilité), la [leçon 07](07_tighter_guarantees.ipynb) (intervalles) et la [leçon 09](09_dependence.ipynb) (corrélation). **Durée :** 60 minutes, plus 10 pour la partie facultative.

# %%
import numpy as np
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, RepeatedKFold, ShuffleSplit

from coursekit import LinearGaussian, Practice, TwoGaussians, cv_risk, set_language, simulate
from coursekit.figures import how_sure as figures

set_language(tr("en", "fr"))
exercises = Practice("10_how_sure")

# %% tags=["key"]
import numpy as np
from scipy import stats

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## Ten folds, one number
#
# We have 40 i.i.d. examples with 10 features, and we fit least squares. Ten-fold cross-validation gives ten errors.

# %% [markdown] lang="fr"
# ## Dix paquets, un seul nombre
#
# Nous disposons de 40 exemples i.i.d. décrits par 10 variables, et nous appliquons les moindres carrés. La validation croisée à dix paquets donne dix erreurs.

# %%
problem = LinearGaussian(d=10, noise=1)
X, y = problem.sample(40, seed=0)
figures.fold_errors(cv_risk(LinearRegression(), X, y, cv=KFold(10)).fold_risks)

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** You and a friend each draw 40 examples from the same problem, and fit least squares. Your friend's K-fold error is much lower than yours. What is the chance that your friend's model is the better one: 90%, 70% or 50%?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Une amie et vous tirez chacun 40 exemples du même problème, et appliquez les moindres carrés. Son erreur K-fold est bien plus basse que la vôtre. Quelle chance son modèle a-t-il d’être meilleur que le vôtre : 90 %, 70 % ou 50 % ?

# %% [markdown] lang="en"
# ## Cross-validation assesses the algorithm, not the model
#
# We draw 2,000 data sets. For each, we set the K-fold error beside the true risk of the model fitted to all 40 examples.

# %% [markdown] lang="fr"
# ## La validation croisée évalue l’algorithme, pas le modèle
#
# Tirons 2 000 jeux de données. Pour chacun, comparons l’erreur K-fold au vrai risque du modèle appris sur les 40 exemples.

# %% tags=["slide"]
runs = simulate(problem, LinearRegression(), m=40, repeats=2000, k=10, seed=0)
mean_risk = problem.mean_risk(36)  # a fold trains on 36 examples || chaque itération apprend sur 36 exemples
figures.estimate_against_risk(runs.kfold, runs.risk, mean_risk)

# %% tags=["claim"]
assert np.isclose(mean_risk, (1 + 1 / 36) * 34 / 24)
assert abs(runs.kfold.mean() - mean_risk) < 4 * runs.kfold.std() / np.sqrt(2000)
assert abs(np.corrcoef(runs.kfold, runs.risk)[0, 1]) < 4 / np.sqrt(2000)
# Noise that the fit absorbs changes the risk, and leaves the K-fold error as it was.
tilted = y + X[:, 0]
assert np.isclose(cv_risk(LinearRegression(), X, tilted, cv=KFold(10)).risk, runs.kfold[0])
assert problem.risk(LinearRegression().fit(X, tilted)) > runs.risk[0] + 0.1

# %%
ours, theirs = runs.kfold[:1000], runs.kfold[1000:]  # 1,000 pairs of friends || 1 000 paires d’amis
much_lower = theirs < ours - 0.3
better = np.mean((runs.risk[1000:] < runs.risk[:1000])[much_lower])
print(tr(f"in {much_lower.sum()} such pairs, the friend's model is better {better:.0%} of the time", f"sur {much_lower.sum()} paires de ce genre, le modèle de l’amie est meilleur dans {100 * better:.0f} % des cas"))

# %% tags=["claim"]
assert abs(better - 0.5) < 2 * 0.5 / np.sqrt(much_lower.sum())

# %% [markdown] lang="en"
# About half the time: the cloud does not follow the dotted line at all. A model is poor when the noise in its data happens to look like a trend. Every fold shares that false trend, so no fold can expose it. With other algorithms the link may be stronger, but nothing guarantees it.
#
# The cloud is at the right height, though. The K-fold errors average {{ runs.kfold.mean():.2f }}, for a mean risk of {{ mean_risk:.2f }}. This is what lesson 05 proved: K-fold is unbiased for the algorithm's mean risk on $m(K-1)/K$ examples. To measure the one model in hand, you need a test set.

# %% [markdown] lang="fr"
# Environ une fois sur deux : le nuage ne suit pas du tout la droite en pointillé. Un modèle est mauvais quand, par hasard, le bruit de ses données ressemble à une tendance. Tous les paquets partagent cette fausse tendance, si bien qu’aucun ne peut la démasquer. Avec d’autres algorithmes, le lien peut être plus fort, mais rien ne le garantit.
#
# Le nuage est pourtant à la bonne hauteur : les erreurs K-fold valent en moyenne {{ runs.kfold.mean():.2f }}, pour un risque moyen de {{ mean_risk:.2f }}. C’est ce qu’a démontré la leçon 05 : le K-fold estime sans biais le risque moyen de l’algorithme pour $m(K-1)/K$ exemples. Pour évaluer le modèle que l’on a en main, il faut une base de test.

# %% [markdown] lang="en"
# ## The folds' spread is not an interval
#
# Let $s$ be the standard deviation of the $K$ fold errors, computed with `ddof=1`. If they were independent and Gaussian, the interval $R_{\text{Kfold}} \pm t^* s/\sqrt{K}$ would hold the mean risk 90% of the time. (We take 90% so that misses are easy to see.) The factor $t^*$ comes from **Student's distribution**, a Gaussian widened to allow for $s$ being estimated. Its parameter, the *degrees of freedom*, is $K - 1$. How often does this interval miss?

# %% [markdown] lang="fr"
# ## La dispersion des paquets ne donne pas un intervalle
#
# Notons $s$ l’écart type des $K$ erreurs de paquet, calculé avec `ddof=1`. Si elles étaient indépendantes et gaussiennes, l’intervalle $R_{\text{Kfold}} \pm t^* s/\sqrt{K}$ contiendrait le risque moyen dans 90 % des cas. (Nous prenons 90 % pour que les échecs se voient bien.) Le facteur $t^*$ vient de la **loi de Student**, une gaussienne élargie pour tenir compte du fait que $s$ est estimé. Son paramètre, le nombre de *degrés de liberté*, vaut $K - 1$. À quelle fréquence cet intervalle échoue-t-il ?

# %%
def half_width(fold_errors):  # one row a data set || une ligne par jeu de données
    K = fold_errors.shape[1]
    t_star = stats.t.ppf(0.95, K - 1)  # leaves 5% on each side || laisse 5 % de chaque côté
    return t_star * fold_errors.std(axis=1, ddof=1) / np.sqrt(K)

# %%
for name, target in [(tr("the mean risk", "le risque moyen"), mean_risk), (tr("the model's own risk", "le risque du modèle"), runs.risk)]:
    missed = np.abs(runs.kfold - target) > half_width(runs.fold_risks)
    print(tr(f"the interval misses {name}: {missed.mean():.0%}", f"l’intervalle rate {name} : {100 * missed.mean():.0f} %"))

# %% [markdown] lang="en"
# It misses about twice as often as it promised, and mostly by falling too low. The explorer repeats this on 500 data sets.
#
# Lower the number of features, or raise $m$: the algorithm becomes more stable, and the rate comes closer to 10%. Does raising $K$ cure it?

# %% [markdown] lang="fr"
# Il échoue environ deux fois plus souvent que promis, surtout parce qu’il tombe trop bas. La figure suivante refait l’expérience sur 500 jeux de données.
#
# Diminuez le nombre de variables, ou augmentez $m$ : l’algorithme devient plus stable, et le taux se rapproche de 10 %. Suffit-il d’augmenter $K$ ?

# %% tags=["slide"]
figures.interval_explorer(half_width)

# %% tags=["claim"]
def miss_rate(d=10, m=40, k=10, repeats=2000):
    other = LinearGaussian(d, 1)
    errors = simulate(other, LinearRegression(), m, repeats, k=k, only="kfold").fold_risks
    low, high = stats.t.interval(0.9, k - 1, errors.mean(axis=1), stats.sem(errors, axis=1))
    return np.mean((other.mean_risk(m - m // k) < low) | (other.mean_risk(m - m // k) > high))

noise = 3 * np.sqrt(0.2 * 0.8 / 2000)
assert abs(miss_rate() - 0.2) < noise and 0.2 - noise < missed.mean() < 0.25
upper = runs.kfold + half_width(runs.fold_risks)
assert np.mean(upper < mean_risk) > 0.7 * miss_rate()
assert stats.skew(runs.fold_risks.ravel()) > 1
assert miss_rate(k=20) > 0.15 + noise
assert max(miss_rate(d=1), miss_rate(m=140)) < miss_rate() - noise
chart = figures.interval_explorer(half_width).chart()
assert f"risk {miss_rate(repeats=500):.0%} of the time" in chart.title
_, held, _, failed, _ = chart.panels[0].marks
assert ((held.low <= mean_risk) & (mean_risk <= held.high)).all()
assert ((failed.low > mean_risk) | (mean_risk > failed.high)).all() and len(held.x) + len(failed.x) == 60

# %% [markdown] lang="en"
# More folds do not cure it, because both assumptions fail. The fold errors are not Gaussian: a few are very large. Nor are they independent: each example is tested in one fold and helps to train all the others. Whatever they have in common moves them all together, and never shows in their spread.
#
# As in lesson 05, a *split* is one pair of a training set and a test set, and $J$ counts the splits. One K-fold gives $J = K$.

# %% [markdown] lang="fr"
# Multiplier les paquets ne suffit pas, car les deux hypothèses sont fausses. Les erreurs de paquet ne sont pas gaussiennes : quelques-unes sont très grandes. Elles ne sont pas non plus indépendantes : chaque exemple est testé dans un paquet et sert à l’apprentissage pour tous les autres. Ce qu’elles ont en commun les déplace toutes ensemble, et n’apparaît jamais dans leur dispersion.
#
# Comme à la leçon 05, un *découpage* est un couple apprentissage–test. Notons $J$ le nombre de découpages. Un K-fold en fournit $J = K$.

# %% [markdown] lang="en" tags=["statement"]
# > **The mean of correlated errors.** Let the errors $R_1, \dots, R_J$ of $J$ splits have the same expectation, the same variance $v$, and an average correlation $\rho$ between pairs. Let $R_{\text{cv}}$ be their mean, and $s^2 = \frac{1}{J-1} \sum_j (R_j - R_{\text{cv}})^2$. Then
# >
# > $$\operatorname{Var} R_{\text{cv}} = v \Big(\frac{1 - \rho}{J} + \rho\Big)$$
# >
# > $$\mathbb{E}\,\frac{s^2}{J} = v\, \frac{1 - \rho}{J}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **La moyenne d’erreurs corrélées.** Soient $R_1, \dots, R_J$ les erreurs de $J$ découpages, de même espérance, de même variance $v$, et de corrélation moyenne $\rho$ deux à deux. Notons $R_{\text{cv}}$ leur moyenne, et $s^2 = \frac{1}{J-1} \sum_j (R_j - R_{\text{cv}})^2$. Alors
# >
# > $$\operatorname{Var} R_{\text{cv}} = v \Big(\frac{1 - \rho}{J} + \rho\Big)$$
# >
# > $$\mathbb{E}\,\frac{s^2}{J} = v\, \frac{1 - \rho}{J}$$

# %% [markdown] lang="en"
# **Proof.** Write $\mu$ for the common expectation.
#
# 1. The first equality is the formula of [lesson 09](09_dependence.ipynb), for a single group of $J$ rows.
# 2. Expanding the squares gives $\sum_j (R_j - R_{\text{cv}})^2 = \sum_j (R_j - \mu)^2 - J (R_{\text{cv}} - \mu)^2$.
# 3. Its expectation is $Jv - J \operatorname{Var} R_{\text{cv}} = (J - 1)\, v (1 - \rho)$. Divide by $J(J - 1)$. ∎
#
# The usual $s^2/J$ leaves out the term $v\rho$, and one data set cannot tell us $\rho$. With 2,000 we can measure it.

# %% [markdown] lang="fr"
# **Démonstration.** Notons $\mu$ l’espérance commune.
#
# 1. La première égalité est la formule de la [leçon 09](09_dependence.ipynb), pour un seul groupe de $J$ lignes.
# 2. En développant les carrés, $\sum_j (R_j - R_{\text{cv}})^2 = \sum_j (R_j - \mu)^2 - J (R_{\text{cv}} - \mu)^2$.
# 3. Son espérance vaut $Jv - J \operatorname{Var} R_{\text{cv}} = (J - 1)\, v (1 - \rho)$. Il reste à diviser par $J(J - 1)$. ∎
#
# L’habituel $s^2/J$ oublie le terme $v\rho$, et un seul jeu de données ne révèle pas $\rho$. Avec 2 000 jeux, on peut le mesurer.

# %%
v = runs.fold_risks.var()
rho = (np.corrcoef(runs.fold_risks.T).sum() - 10) / 90  # over the 90 pairs of folds || sur les 90 couples de paquets
seen = runs.fold_risks.var(axis=1, ddof=1).mean() / 10
print(tr(f"ρ = {rho:.2f}; variance {runs.kfold.var():.2f} = {seen:.2f} seen in the folds + {v * rho:.2f} unseen", f"ρ = {rho:.2f} ; variance {runs.kfold.var():.2f} = {seen:.2f} visible dans les paquets + {v * rho:.2f} invisible"))

# %% tags=["claim"]
assert np.isclose(runs.kfold.var(), seen + v * rho, rtol=0.01) and 0.03 < rho < 0.1
assert v * rho > 0.3 * runs.kfold.var()

# %% [markdown] lang="en"
# This $\rho$ looks small, but its term is not divided by $J$: it makes up {{ v * rho / runs.kfold.var():.0% }} of the variance. **Repeated K-fold**, which reshuffles several times and averages all the fold errors, raises $J$ and leaves that term in place.
#
# ## Break it: losses that are not independent
#
# In classification, a leave-one-out error is a mean of $m$ losses in $[0, 1]$. Can we add Hoeffding's margin to it? Take labels that are coin tosses, so that every model has risk 1/2. Then take a very unstable algorithm: it predicts 1 if its training set holds an odd number of 1s, and 0 otherwise.

# %% [markdown] lang="fr"
# Ce $\rho$ semble petit, mais son terme n’est pas divisé par $J$ : il fait {{ v * rho / runs.kfold.var():.0% }} de la variance. Le **K-fold répété**, qui remélange plusieurs fois puis fait la moyenne de toutes les erreurs de paquet, augmente $J$ sans supprimer ce terme.
#
# ## Cassons l’hypothèse : des pertes qui ne sont pas indépendantes
#
# En classification, une erreur leave-one-out est une moyenne de $m$ pertes dans $[0, 1]$. Peut-on lui ajouter la marge de Hoeffding ? Tirons les étiquettes à pile ou face : tout modèle a un risque de 1/2. Prenons ensuite un algorithme très instable, qui prédit 1 si sa base d’apprentissage contient un nombre impair de 1, et 0 sinon.

# %%
from coursekit import hoeffding_epsilon

labels = np.random.default_rng(0).integers(2, size=(2000, 1000))  # 2,000 data sets, m = 1,000 || 2 000 jeux, m = 1 000
predicted = (labels.sum(axis=1, keepdims=True) - labels) % 2  # each from the other labels || chacune d’après les autres étiquettes
loo = np.mean(predicted != labels, axis=1)
print(tr("leave-one-out errors:", "erreurs leave-one-out :"), loo[:10])
fails = np.mean(loo + hoeffding_epsilon(1000, 0.05) < 0.5)
print(tr(f"the bound fails {fails:.0%} of the time", f"la borne échoue dans {100 * fails:.0f} % des cas"))

# %% tags=["claim"]
from coursekit import loo_risk


class Parity:
    def fit(self, X, y):
        self.label = y.sum() % 2

    def predict(self, X):
        return np.full(len(X), self.label)

assert [loo_risk(Parity(), np.zeros(1000), row, loss="zero_one").risk for row in labels[:4]] == list(loo[:4])
assert fails == np.mean(loo == 0) and (loo == labels.sum(axis=1) % 2).all() and abs(loo.mean() - 0.5) < 4 * 0.5 / np.sqrt(2000)

# %% [markdown] lang="en"
# If the whole data set holds an even number of 1s, removing a 1 makes that number odd and removing a 0 leaves it even. Every prediction is right! If the number is odd, every prediction is wrong. So $\rho = 1$: the estimate is unbiased, yet the bound fails half of the time instead of 5% at most, however large $m$ is.
#
# Nobody would use this algorithm. But Hoeffding's bound (7.1) assumes nothing about the algorithm, so this one counter-example rules it out for a cross-validation error. **For a guarantee, keep a test set.**

# %% [markdown] lang="fr"
# Si le jeu de données entier contient un nombre pair de 1, retirer un 1 rend ce nombre impair, et retirer un 0 le laisse pair. Toutes les prédictions sont justes ! Si ce nombre est impair, elles sont toutes fausses. Ici $\rho = 1$ : l’estimation est sans biais, mais la borne échoue une fois sur deux au lieu d’une fois sur vingt au plus, aussi grand que soit $m$.
#
# Personne n’utiliserait cet algorithme. Mais la borne de Hoeffding (7.1) ne suppose rien de l’algorithme : ce seul contre-exemple interdit de l’appliquer à une erreur de validation croisée. **Pour avoir une garantie, gardez une base de test.**

# %% [markdown] lang="en"
# ## Comparing two models on a test set
#
# On one test set of 200 examples, classifier A makes 25 mistakes and B makes 15. Is B really better?
#
# | | B right | B wrong |
# |---|---|---|
# | **A right** | 174 | 1 |
# | **A wrong** | 11 | 14 |
#
# Only the 12 examples on which exactly one is wrong can tell them apart.
#
# A *statistical test* starts from the **null hypothesis** that the risks are equal. The **p-value** is the probability, under that hypothesis, of a result at least as uneven as ours. We announce a difference if $p < 0.05$. Announcing one where there is none is a **false alarm**.

# %% [markdown] lang="fr"
# ## Comparer deux modèles sur une base de test
#
# Sur une même base de test de 200 exemples, le classifieur A fait 25 erreurs et B en fait 15. B est-il vraiment meilleur ?
#
# | | B a raison | B a tort |
# |---|---|---|
# | **A a raison** | 174 | 1 |
# | **A a tort** | 11 | 14 |
#
# Seuls les 12 exemples où un seul des deux se trompe peuvent les départager.
#
# Un *test statistique* part de l’**hypothèse nulle** : les risques sont égaux. La **p-valeur** est la probabilité, sous cette hypothèse, d’un résultat au moins aussi déséquilibré que le nôtre. On annonce une différence si $p < 0{,}05$. En annoncer une à tort est une **fausse alerte**.

# %% [markdown] lang="en" tags=["statement"]
# > **McNemar's exact test.** Two classifiers are fixed before an i.i.d. test set is drawn. A alone is wrong on $n_A$ examples, and B alone on $n_B$. With $W$ binomial of parameters $n_A + n_B$ and $1/2$, let
# >
# > $$p = \min\big(1,\; 2\, P(W \leq \min(n_A, n_B))\big)$$
# >
# > If the two risks are equal, the probability of a false alarm ($p < 0.05$) is at most 5%.

# %% [markdown] lang="fr" tags=["statement"]
# > **Le test exact de McNemar.** Deux classifieurs sont fixés avant le tirage d’une base de test i.i.d. A est seul à se tromper sur $n_A$ exemples, et B sur $n_B$. Pour $W$ de loi binomiale de paramètres $n_A + n_B$ et $1/2$, posons
# >
# > $$p = \min\big(1,\; 2\, P(W \leq \min(n_A, n_B))\big)$$
# >
# > Si les deux risques sont égaux, la probabilité d’une fausse alerte ($p < 0{,}05$) est d’au plus 5 %.

# %% [markdown] lang="en"
# **Proof.**
#
# 1. Each risk is $P(\text{both wrong})$ plus $P(\text{it alone is wrong})$. So with equal risks, A and B are equally likely to be wrong alone.
# 2. The examples are independent. Given that there are $n_A + n_B$ such cases, they fall to A or B like tosses of a fair coin.
# 3. An alarm needs $n_A$ to be so small that this happens with probability under 2.5%, or else $n_B$. These two cases add up to at most 5%. ∎

# %% [markdown] lang="fr"
# **Démonstration.**
#
# 1. Chaque risque est la somme de $P(\text{les deux se trompent})$ et de $P(\text{lui seul se trompe})$. À risques égaux, A et B ont donc la même probabilité d’être seuls à se tromper.
# 2. Les exemples sont indépendants. Sachant qu’il y a $n_A + n_B$ cas de ce genre, ils se répartissent entre A et B comme à pile ou face.
# 3. Une alerte exige que $n_A$ soit si petit que cela arrive dans moins de 2,5 % des cas, ou bien que $n_B$ le soit. Ces deux possibilités font au plus 5 %. ∎

# %%
def mcnemar(n_A, n_B):
    return np.minimum(1, 2 * stats.binom.cdf(np.minimum(n_A, n_B), n_A + n_B, 0.5))

print(tr("by hand", "à la main"), f"{mcnemar(11, 1):.4f}   SciPy {stats.binomtest(11, 11 + 1).pvalue:.4f}")

# %% tags=["claim"]
assert np.allclose([mcnemar(11, 1), mcnemar(1, 11), 2 * (1 + 12) / 2**12], 0.00634765625, rtol=1e-12, atol=0)
for truth, first, second in exercises.questions["compare"].draw(np.random.default_rng(0)):
    alone = (first == truth) != (second == truth)
    assert np.isclose(exercises.questions["compare"](truth, first, second), stats.binomtest(np.sum(first[alone] == truth[alone]), alone.sum()).pvalue)
assert mcnemar(0, 0) == mcnemar(4, 4) == 1

# %% [markdown] lang="en"
# By hand and with SciPy, $p = {{ mcnemar(11, 1):.3f }}$: we conclude that B is better. Is the promise kept? On two Gaussian clouds, the best boundary is vertical. Two boundaries tilted by opposite amounts are mirror images, so their risks are exactly equal.

# %% [markdown] lang="fr"
# À la main comme avec SciPy, $p = {{ mcnemar(11, 1):.3f }}$ : on conclut que B est meilleur. La promesse est-elle tenue ? Entre deux nuages gaussiens, la meilleure frontière est verticale. Deux frontières inclinées en sens opposés sont symétriques l’une de l’autre : leurs risques sont exactement égaux.

# %%
points, classes = TwoGaussians().draw(np.random.default_rng(0), (4000, 200))  # 4,000 test sets || 4 000 bases de test

def wrong(tilt):
    return (points[:, :, 0] + tilt * points[:, :, 1] > 0) != classes

def risk(tilt):
    distance = 1 / np.sqrt(1 + tilt**2)  # from a cloud's centre to the boundary || du centre d’un nuage à la frontière
    return stats.norm.cdf(-distance)

# %%
alarms = {}
for tilt in (-0.5, 0):
    n_A, n_B = np.sum(wrong(0.5) & ~wrong(tilt), axis=1), np.sum(wrong(tilt) & ~wrong(0.5), axis=1)
    alarms[tilt] = np.mean(mcnemar(n_A, n_B) < 0.05)
    print(tr(f"true risks {risk(0.5):.1%} and {risk(tilt):.1%}: difference announced {alarms[tilt]:.1%} of the time", f"vrais risques {100 * risk(0.5):.1f} % et {100 * risk(tilt):.1f} % : différence annoncée dans {100 * alarms[tilt]:.1f} % des cas"))

# %% tags=["claim"]
for tilt in (-0.5, 0, 0.5):
    assert abs(wrong(tilt).mean() - risk(tilt)) < 4 * 0.5 / np.sqrt(classes.size)
# The exact rate: the number of disagreements is binomial, and so is its split between A and B.
margins = stats.multivariate_normal([1, 1], [[1.25, 0.75], [0.75, 1.25]], seed=0)
disagree = 2 * (risk(0.5) - margins.cdf([0, 0]))
n, k = np.ogrid[:201, :201]
tails = stats.binom.pmf(k, n, 0.5) * (stats.binom.cdf(k, n, 0.5) < 0.025)
exact = 2 * np.sum(stats.binom.pmf(n, 200, disagree) * tails)
assert exact < 0.05 and abs(alarms[-0.5] - exact) < 4 * np.sqrt(exact / 4000)
assert alarms[-0.5] < 0.05 < alarms[0] < 0.5

# %% [markdown] lang="en"
# The promise is kept on the first line, where the standard error is {{ 100 * np.sqrt(alarms[-0.5] * (1 - alarms[-0.5]) / 4000):.1f }} points. On the second line the difference is real, yet 200 test examples usually miss it. A large p-value means "we cannot tell", never "they are equal".
#
# ## Comparing two algorithms on folds
#
# With no test set, we run both algorithms on the same $J$ splits, and take the $J$ differences of their errors. Write $\bar D$ for the mean of these differences and $s$ for their standard deviation. The **plain t-test** (or *paired* t-test) computes $t = \bar D / \sqrt{s^2/J}$. Its p-value is the probability that a Student variable with $J - 1$ degrees of freedom is further from 0 than $t$: roughly, $|t| > 2$ raises an alarm. But we know what $s^2/J$ leaves out.
#
# To count false alarms, we need two algorithms that are exactly as good as each other. A is least squares on the first five features, and B on the last five. All ten features play the same role, so both have the mean risk {{ LinearGaussian(5, np.sqrt(1.5)).mean_risk(36):.2f }}. We try repeated 10-fold, and `ShuffleSplit`, which draws a new test set of 10% each time. `least_squares_errors` cross-validates our 2,000 data sets at once: it returns one row for each data set, and one column for each split.

# %% [markdown] lang="fr"
# La promesse est tenue à la première ligne, où l’erreur type est de {{ 100 * np.sqrt(alarms[-0.5] * (1 - alarms[-0.5]) / 4000):.1f }} point. À la seconde, la différence est réelle, mais 200 exemples de test la laissent le plus souvent passer. Une grande p-valeur signifie « on ne peut pas trancher », jamais « ils se valent ».
#
# ## Comparer deux algorithmes sur des paquets
#
# Faute de base de test, on applique les deux algorithmes aux mêmes $J$ découpages, et l’on calcule les $J$ différences de leurs erreurs. Notons $\bar D$ la moyenne de ces différences et $s$ leur écart type. Le **test t ordinaire** (ou test t *apparié*) calcule $t = \bar D / \sqrt{s^2/J}$. Sa p-valeur est la probabilité qu’une variable de Student à $J - 1$ degrés de liberté soit plus loin de 0 que $t$ : en gros, $|t| > 2$ déclenche l’alerte. Or nous savons ce que $s^2/J$ oublie.
#
# Pour compter les fausses alertes, il faut deux algorithmes qui se valent exactement. A applique les moindres carrés aux cinq premières variables, et B aux cinq dernières. Les dix variables jouent le même rôle : tous deux ont donc pour risque moyen {{ LinearGaussian(5, np.sqrt(1.5)).mean_risk(36):.2f }}. Essayons le K-fold répété, à dix paquets, et `ShuffleSplit`, qui tire à chaque fois une nouvelle base de test de 10 %. `least_squares_errors` traite nos 2 000 jeux d’un coup, et renvoie une ligne par jeu et une colonne par découpage.

# %%
from coursekit.comparison import least_squares_errors

Xs, ys = problem.draw(np.random.default_rng(0), (2000, 40))  # the 2,000 data sets of `runs` || les 2 000 jeux de données de `runs`
repeated = list(RepeatedKFold(n_splits=10, n_repeats=10, random_state=0).split(X))
resampled = list(ShuffleSplit(100, test_size=0.1, random_state=0).split(X))

# %%
errors = {}
for name, splits in [("RepeatedKFold", repeated), ("ShuffleSplit", resampled)]:
    errors[name] = [least_squares_errors(five, ys, splits) for five in (Xs[:, :, :5], Xs[:, :, 5:])]

# %%
errors_a, errors_b = errors["ShuffleSplit"]
plain = stats.ttest_rel(errors_a, errors_b, axis=1).pvalue
print(tr(f"false alarms with 100 splits: {np.mean(plain < 0.05):.0%}", f"fausses alertes avec 100 découpages : {100 * np.mean(plain < 0.05):.0f} %"))

# %% tags=["claim"]
# The five features left out act as noise of variance 1/2.
for table in (*errors["RepeatedKFold"], *errors["ShuffleSplit"]):
    means = table.mean(axis=1)
    assert abs(means.mean() - 1.5 * (1 + 1 / 36) * 34 / 29) < 4 * means.std() / np.sqrt(2000)
assert np.mean(plain < 0.05) > 0.55

# %% [markdown] lang="en"
# More than half of the time, the test finds a difference that does not exist. By chance, each data set favours one algorithm, and enough splits will detect that accident.
#
# To repair the test, take our two formulas for correlated errors. The second gives $v = \mathbb{E}[s^2]/(1 - \rho)$. Put this in the first: $\operatorname{Var} \bar D = \mathbb{E}[s^2] \big(\frac{1}{J} + \frac{\rho}{1 - \rho}\big)$. We do not know $\rho$, so we make a rough guess. If each split tests 10% of the examples, two random test sets have about 10% of theirs in common. So we take $\rho = q$, the share tested.

# %% [markdown] lang="fr"
# Plus d’une fois sur deux, le test trouve une différence qui n’existe pas. Chaque jeu de données favorise par hasard l’un des deux algorithmes, et avec assez de découpages, on finit par détecter cet accident.
#
# Pour corriger le test, reprenons nos deux formules sur les erreurs corrélées. La seconde donne $v = \mathbb{E}[s^2]/(1 - \rho)$. Reportons dans la première : $\operatorname{Var} \bar D = \mathbb{E}[s^2] \big(\frac{1}{J} + \frac{\rho}{1 - \rho}\big)$. Faute de connaître $\rho$, on l’estime grossièrement. Si chaque découpage teste 10 % des exemples, deux bases de test tirées au hasard ont environ 10 % de leurs exemples en commun. On prend donc $\rho = q$, la proportion testée.

# %% [markdown] lang="en" tags=["statement"]
# > **The corrected t-test (Nadeau–Bengio).** Two algorithms are run on the same $J$ splits of i.i.d. examples, each split testing a share $q$ of them ($q = 1/K$ for K-fold, repeated or not). The differences of their errors have mean $\bar D$ and standard deviation $s$. Let
# >
# > $$t = \frac{\bar D}{\sqrt{s^2 \big(\frac{1}{J} + \frac{q}{1 - q}\big)}}$$
# >
# > Its p-value comes from Student's distribution with $J - 1$ degrees of freedom. This is an approximation, not a guarantee.

# %% [markdown] lang="fr" tags=["statement"]
# > **Le test t corrigé (Nadeau–Bengio).** Deux algorithmes sont appliqués aux mêmes $J$ découpages d’exemples i.i.d., chaque découpage en testant une proportion $q$ ($q = 1/K$ pour un K-fold, répété ou non). Les différences de leurs erreurs ont pour moyenne $\bar D$ et pour écart type $s$. Posons
# >
# > $$t = \frac{\bar D}{\sqrt{s^2 \big(\frac{1}{J} + \frac{q}{1 - q}\big)}}$$
# >
# > Sa p-valeur vient de la loi de Student à $J - 1$ degrés de liberté. C’est une approximation, pas une garantie.

# %% [markdown] lang="en"
# Here is its p-value on our first data set, by hand and with `coursekit`. Then come the false alarms of both tests, over all the data sets.

# %% [markdown] lang="fr"
# Voici sa p-valeur sur notre premier jeu de données, à la main puis avec `coursekit`. Viennent ensuite les fausses alertes des deux tests, sur l’ensemble des jeux.

# %%
from coursekit import corrected_t_test

D = errors_a[0] - errors_b[0]
t = D.mean() / np.sqrt(D.var(ddof=1) * (1 / 100 + 0.1 / 0.9))
packaged = corrected_t_test(errors_a[0], errors_b[0], test_share=0.1)
print(tr("by hand", "à la main"), f"{2 * stats.t.sf(abs(t), 99):.4f}   coursekit {packaged:.4f}")

# %% tags=["slide"]
corrected = corrected_t_test(errors_a, errors_b, test_share=0.1)
figures.false_alarms(errors, test_share=0.1)

# %% tags=["claim"]
assert np.isclose(2 * stats.t.sf(abs(t), 99), corrected[0])
noise = 3 * np.sqrt(0.05 * 0.95 / 2000)
panels = figures.false_alarms(errors, test_share=0.1).panels
for panel in panels:
    usual, mended, _ = panel.marks
    assert usual.y[0] < usual.y[2] < usual.y[5] < usual.y[-1] and usual.y[-1] > 0.5
    assert max(mended.y) < 0.09 and mended.y[-1] > 0.05 - noise
assert (usual.y[-1], mended.y[-1]) == (np.mean(plain < 0.05), np.mean(corrected < 0.05))
usual, mended, _ = panels[0].marks
assert abs(usual.y[0] - 0.05) < noise and mended.y[0] < 0.05 - noise

# %% [markdown] lang="en"
# With 100 random splits, the correction brings false alarms down from {{ np.mean(plain < 0.05):.0% }} to {{ np.mean(corrected < 0.05):.0% }}. Each rate has a standard error of about one point or less.
#
# In the left panel, $J = 10$ is a single 10-fold. The plain test is near 5% there, and the corrected one is too cautious. This is no guarantee either, as the folds' interval showed. The disaster comes from counting the same examples again and again as new evidence.

# %% [markdown] lang="fr"
# Avec 100 découpages aléatoires, la correction ramène les fausses alertes de {{ np.mean(plain < 0.05):.0% }} à {{ np.mean(corrected < 0.05):.0% }}. L’erreur type de chaque taux est d’environ un point, ou moins.
#
# Sur le graphique de gauche, $J = 10$ correspond à un seul K-fold. Le test ordinaire y reste proche de 5 %, et le test corrigé est trop prudent. Ce n’est pas pour autant une garantie, comme l’a montré l’intervalle tiré des paquets. Le désastre commence quand on recompte les mêmes exemples comme s’ils étaient nouveaux.

# %% [markdown] lang="en"
# ## Optional: repeats and the bootstrap
#
# Can more splits at least give a better estimate? We compare K-fold with its repeated form, and with a bootstrap. Unlike the bootstrap of lesson 07, which resampled test losses, this one resamples the training examples and refits.
#
# It trains on $m$ examples drawn with replacement, and tests on those never drawn. The mean over many draws is the **out-of-bag error** $R_{\text{oob}}$. An example is drawn at least once with probability $1 - (1 - 1/m)^m \approx 0.632$, so the model sees fewer distinct examples and this error is too high. The training error $R_{\text{emp}}$ of the model fitted to all the data is too low. The **.632 estimate** mixes them: $0.632\, R_{\text{oob}} + 0.368\, R_{\text{emp}}$.

# %% [markdown] lang="fr"
# ## Facultatif : répétitions et bootstrap
#
# Multiplier les découpages donne-t-il au moins une meilleure estimation ? Comparons le K-fold à sa version répétée, et à un bootstrap. Celui de la leçon 07 rééchantillonnait des pertes de test ; celui-ci rééchantillonne les exemples d’apprentissage, puis réapprend.
#
# Il apprend sur $m$ exemples tirés avec remise, et teste sur ceux qui n’ont jamais été tirés. La moyenne sur de nombreux tirages est l’**erreur hors sac** $R_{\text{oob}}$ (*out-of-bag*). Un exemple est tiré au moins une fois avec probabilité $1 - (1 - 1/m)^m \approx 0{,}632$ : le modèle voit donc moins d’exemples distincts, et cette erreur est trop haute. L’erreur d’apprentissage $R_{\text{emp}}$ du modèle appris sur toutes les données, elle, est trop basse. L’**estimation .632** (pour 0,632) les combine : $0{,}632\, R_{\text{oob}} + 0{,}368\, R_{\text{emp}}$.

# %%
drawn = np.random.default_rng(1).integers(40, size=(50, 40))  # 50 draws of 40 row numbers || 50 tirages de 40 numéros de ligne
bootstrap = [(rows, np.setdiff1d(range(40), rows)) for rows in drawn]  # drawn, never drawn || tirés, jamais tirés
out_of_bag = least_squares_errors(Xs, ys, bootstrap).mean(axis=1)
repeated_errors = least_squares_errors(Xs, ys, repeated)

# %%
estimates = {
    "K-fold": runs.kfold,
    tr("repeated 10 times", "répété 10 fois"): repeated_errors.mean(axis=1),
    tr("out-of-bag", "hors sac"): out_of_bag,
    ".632": 0.632 * out_of_bag + 0.368 * runs.empirical,
}
figures.resampling(estimates, problem.mean_risk(40))

# %% tags=["claim"]
from sklearn.model_selection import cross_val_score

for splits, found in [(repeated[:20], repeated_errors[7, :20].mean()), (bootstrap, out_of_bag[7])]:
    assert np.isclose(found, -cross_val_score(LinearRegression(), Xs[7], ys[7], cv=splits, scoring="neg_mean_squared_error").mean())
assert np.allclose(least_squares_errors(Xs, ys, KFold(10).split(X)), runs.fold_risks)
once, many, bag, mixed = estimates.values()
assert 0.9 * once.std() < many.std() < once.std() and 0.85 * once.std() < mixed.std() < once.std()
assert problem.mean_risk(40) < once.mean() < 1.1 * problem.mean_risk(40)
assert abs(many.mean() - mean_risk) < 4 * many.std() / np.sqrt(2000)
assert runs.empirical.mean() < problem.mean_risk(40) < 0.8 * bag.mean()
assert abs(mixed.mean() / problem.mean_risk(40) - 1) < 0.1
assert abs(np.mean([len(set(rows)) for rows in drawn]) / 40 - 0.632) < 0.03

# %% [markdown] lang="en"
# The line is now the mean risk on all 40 examples, so K-fold, which trains on 36, sits a little above it. Ten repeats remove most of the luck of the shuffle, but not the luck of drawing these 40 examples. The .632 estimate does about as well here. It is a rule of thumb, and exercise 3 shows how badly it can fail.

# %% [markdown] lang="fr"
# La droite est cette fois le risque moyen pour 40 exemples : le K-fold, qui apprend sur 36, est donc un peu au-dessus. Répéter dix fois élimine l’essentiel du hasard du mélange, pas celui du tirage des 40 exemples. L’estimation .632 fait ici à peu près aussi bien. Ce n’est qu’une recette, et l’exercice 3 montre à quel point elle peut échouer.

# %% [markdown] lang="en"
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `compare(y, first, second)` receives three NumPy arrays: the true classes of a test set, and the predictions of two classifiers. Return McNemar's p-value. You may use `mcnemar` or SciPy.

# %% [markdown] lang="fr"
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `compare(y, first, second)` reçoit trois tableaux NumPy : les vraies classes d’une base de test, et les prédictions de deux classifieurs. Renvoyez la p-valeur de McNemar. Vous pouvez utiliser `mcnemar` ou SciPy.

# %% tags=["answer"]
def compare(y, first, second):
    return ...

exercises.check("compare", compare)

# %% tags=["key"]
def predictions(rng):
    for m, errors in ((30, (0.6, 0.2)), (80, (0.3, 0.5)), (50, (0.4, 0.4))):
        y = rng.integers(3, size=m)
        yield y, *((y + rng.integers(1, 3, m) * (rng.random(m) < error)) % 3 for error in errors)

@function(
    examples=[(np.array([0, 1, 2, 2, 1, 0]), np.array([1, 0, 0, 1, 2, 0]), np.array([0, 1, 2, 2, 0, 0]))],
    cases=predictions,
    hints=[
        tr("`first != y` marks the mistakes of the first classifier. Combine conditions with `&`.", "`first != y` repère les erreurs du premier classifieur. Combinez les conditions avec `&`."),
        tr("Count the examples on which the first is wrong and the second right, then the reverse.", "Comptez les exemples où le premier a tort et le second raison, puis l’inverse."),
    ],
    explanation=tr("Only the examples on which exactly one classifier is wrong can tell them apart. Two error rates are not enough: you need both predictions on each example.", "Seuls les exemples où exactement un classifieur se trompe peuvent les départager. Deux taux d’erreur ne suffisent pas : il faut les deux prédictions sur chaque exemple."),
)
def compare(y, first, second):
    a = np.sum((first != y) & (second == y))
    b = np.sum((first == y) & (second != y))
    return min(1, 2 * stats.binom.cdf(min(a, b), a + b, 0.5))

@compare.mistake(tr("You counted all the mistakes of each classifier. Those that they share are not coin tosses: leave them out.", "Vous avez compté toutes les erreurs de chaque classifieur. Celles qu’ils ont en commun ne se jouent pas à pile ou face : écartez-les."))
def all_mistakes(y, first, second):
    a, b = np.sum(first != y), np.sum(second != y)
    return min(1, 2 * stats.binom.cdf(min(a, b), a + b, 0.5))

@compare.mistake(tr("This is one tail only. Either classifier could have come out ahead, so double it.", "Vous n’avez pris qu’une queue. Chacun des deux classifieurs aurait pu l’emporter : doublez-la."))
def one_tail(y, first, second):
    a, b = np.sum((first != y) & (second == y)), np.sum((first == y) & (second != y))
    return stats.binom.cdf(min(a, b), a + b, 0.5)

@compare.mistake(tr("With three classes, two predictions can differ and both be wrong. Compare each with `y`.", "Avec trois classes, deux prédictions peuvent différer et être toutes deux fausses. Comparez chacune à `y`."))
def disagreements(y, first, second):
    a, b = np.sum((first != y) & (first != second)), np.sum((second != y) & (first != second))
    return min(1, 2 * stats.binom.cdf(min(a, b), a + b, 0.5))

# %% [markdown] lang="en"
# **2. Compute a number.** Five-fold cross-validation is repeated 4 times. The 20 differences between the errors of two algorithms have mean 0.02 and standard deviation 0.03. What is the corrected $t$? Give three significant digits.

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** On répète 4 fois une validation croisée à cinq paquets. Les 20 différences entre les erreurs de deux algorithmes ont pour moyenne 0,02 et pour écart type 0,03. Que vaut le $t$ corrigé ? Donnez trois chiffres significatifs.

# %% tags=["answer"]
corrected_t = ...
exercises.check("corrected_t", corrected_t)

# %% tags=["claim"]
assert round(stats.t.ppf(0.975, 19), 2) == 2.09 and round(0.02 / (0.03 / np.sqrt(20)), 2) == 2.98
assert exercises.questions["corrected_t"]() < 2.09

# %% tags=["key"]
@value(
    hints=[
        tr("$J$ counts all the splits. What share $q$ of the examples does one fold test?", "$J$ compte tous les découpages. Quelle proportion $q$ des exemples un paquet contient-il ?"),
        tr("$J = 20$ and $q = 1/5$, so $q/(1 - q) = 1/4$.", "$J = 20$ et $q = 1/5$, donc $q/(1 - q) = 1/4$."),
    ],
    explanation=tr("It takes $t > 2.09$ to announce a difference. The plain test gives 2.98 and would announce one; the corrected test cannot tell.", "Il faut $t > 2{,}09$ pour annoncer une différence. Le test ordinaire donne 2,98 et l’annoncerait ; le test corrigé ne permet pas de trancher."),
)
def corrected_t():
    return 0.02 / np.sqrt(0.03**2 * (1 / 20 + 0.2 / 0.8))

@corrected_t.mistake(tr("This is the plain t-test, which takes the 20 splits to be independent.", "C’est le test t ordinaire, qui suppose les 20 découpages indépendants."))
def uncorrected():
    return 0.02 / np.sqrt(0.03**2 / 20)

@corrected_t.mistake(tr("You added $q$. The correction is $q/(1 - q)$: the test size over the training size.", "Vous avez ajouté $q$. La correction est $q/(1 - q)$ : la taille du test divisée par celle de l’apprentissage."))
def share_alone():
    return 0.02 / np.sqrt(0.03**2 * (1 / 20 + 0.2))

@corrected_t.mistake(tr("You took $J = 5$. It counts the splits of all the repeats.", "Vous avez pris $J = 5$. Or $J$ compte les découpages de toutes les répétitions."))
def one_repeat():
    return 0.02 / np.sqrt(0.03**2 * (1 / 5 + 0.2 / 0.8))

@corrected_t.mistake(tr("You took $q = 1/20$. Each split tests one fold out of five, however many repeats there are.", "Vous avez pris $q = 1/20$. Chaque découpage teste un paquet sur cinq, quel que soit le nombre de répétitions."))
def twenty_folds():
    return 0.02 / np.sqrt(0.03**2 * (1 / 20 + 1 / 19))

# %% [markdown] lang="en"
# **3. Predict, then run** (on the optional part). The classes are coin tosses, and the algorithm is 1-NN. What will the .632 estimate be, on average? Give a number between 0 and 1, to two decimals. Answer first, then run the second cell.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter** (sur la partie facultative). Les classes sont tirées à pile ou face, et l’algorithme est le 1-NN. Que vaudra l’estimation .632, en moyenne ? Donnez un nombre entre 0 et 1, à deux décimales. Répondez d’abord, puis exécutez la seconde cellule.

# %% tags=["answer"]
estimate_632 = ...  # between 0 and 1 || entre 0 et 1
exercises.check("estimate_632", estimate_632)

# %%
from sklearn.neighbors import KNeighborsClassifier

from coursekit import CoinFlips, empirical_risk

coins = CoinFlips(d=2)
X_coins, y_coins = coins.sample(2000, seed=0)
memoriser = KNeighborsClassifier(1).fit(X_coins, y_coins)
draws = np.random.default_rng(1).integers(2000, size=(20, 2000))
bags = [(rows, np.setdiff1d(range(2000), rows)) for rows in draws]
bag_error = cv_risk(memoriser, X_coins, y_coins, cv=bags).risk
mixture = 0.632 * bag_error + 0.368 * empirical_risk(memoriser, X_coins, y_coins)
if estimate_632 is not ...:
    print(tr(f".632 estimate {mixture:.2f}, true risk {coins.risk(memoriser):.2f}", f"estimation .632 : {mixture:.2f} ; vrai risque : {coins.risk(memoriser):.2f}"))

# %% tags=["claim"]
assert abs(mixture - exercises.questions["estimate_632"]()) < 4 * 0.632 * 0.5 / np.sqrt(2000)

# %% tags=["key"]
@value(
    tolerance=0.02,
    hints=[
        tr("Work out the two ingredients separately: the training error, and the error on examples that were not drawn.", "Calculez séparément les deux ingrédients : l’erreur d’apprentissage, et l’erreur sur les exemples qui ne sont pas sortis."),
        tr("1-NN never errs on its training set, and can only guess on a new coin toss.", "Le 1-NN ne se trompe jamais sur sa base d’apprentissage, et ne peut que deviner un nouveau tirage."),
    ],
    explanation=tr("The true risk is 0.5. The recipe trusts the training error, which is worthless for an algorithm that memorises.", "Le vrai risque vaut 0,5. La recette se fie à l’erreur d’apprentissage, qui ne vaut rien pour un algorithme qui apprend par cœur."),
)
def estimate_632():
    return 0.632 * 0.5 + 0.368 * 0

@estimate_632.mistake(tr("That is the true risk, and the out-of-bag error. But the .632 estimate also mixes in the training error.", "C’est le vrai risque, et aussi l’erreur hors sac. Mais l’estimation .632 y mêle l’erreur d’apprentissage."))
def the_risk():
    return 0.5

@estimate_632.mistake(tr("You swapped the weights: 0.632 goes to the out-of-bag error.", "Vous avez échangé les poids : 0,632 va à l’erreur hors sac."))
def swapped():
    return 0.368 * 0.5

# %% [markdown] lang="en"
# **4. Choose.** Ten folds have a mean error of 12% and a standard deviation of 3 points. Which sentence can you defend?
#
# - **a.** The algorithm's mean risk is estimated at 12%.
# - **b.** The mean risk is within $1.83 \times 3 / \sqrt{10}$ points of 12%, with 90% confidence.
# - **c.** The model that we refitted has a risk close to 12%, since the folds agree.
# - **d.** Repeating K-fold often enough would give the mean risk exactly.

# %% [markdown] lang="fr"
# **4. Choisir.** Dix paquets ont une erreur moyenne de 12 % et un écart type de 3 points. Quelle phrase pouvez-vous défendre ?
#
# - **a.** Le risque moyen de l’algorithme est estimé à 12 %.
# - **b.** Le risque moyen est à moins de $1{,}83 \times 3 / \sqrt{10}$ points de 12 %, avec une confiance de 90 %.
# - **c.** Le modèle réappris a un risque proche de 12 %, puisque les paquets s’accordent.
# - **d.** En répétant assez le K-fold, on obtiendrait exactement le risque moyen.

# %% tags=["answer"]
what_to_say = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("what_to_say", what_to_say)

# %% tags=["key"]
what_to_say = choice(
    "a",
    wrong={
        "b": tr("You took the folds' spread for a confidence interval. That needs independent fold errors; our interval missed twice as often as promised.", "Vous avez tiré un intervalle de confiance de la dispersion des paquets. Il faudrait des erreurs indépendantes ; le nôtre échouait deux fois plus souvent que promis."),
        "c": tr("K-fold assesses the algorithm, not this model. Look again at the cloud: lucky and unlucky models get the same K-fold errors.", "Le K-fold évalue l’algorithme, pas ce modèle-ci. Revoyez le nuage : modèles chanceux et malchanceux ont les mêmes erreurs K-fold."),
        "d": tr("Repeats reuse the same examples. They remove the luck of the shuffle, and leave the luck of the data set.", "Les répétitions réutilisent les mêmes exemples. Elles éliminent le hasard du mélange, pas celui du jeu de données."),
    },
    hints=[
        tr("Which sentences need the fold errors to be independent?", "Quelles phrases supposent les erreurs de paquet indépendantes ?"),
        tr("Was the refitted model ever tested?", "Le modèle réappris a-t-il jamais été testé ?"),
    ],
    explanation=tr("You may give the folds' spread too, as a description. Just do not call it a confidence interval.", "Vous pouvez aussi donner la dispersion des paquets, à titre descriptif. Ne l’appelez simplement pas intervalle de confiance."),
)

# %% [markdown] lang="en"
# **5. Choose.** A plain t-test on 10 random splits gives $p = 0.3$. A colleague runs 1,000 splits of the same data, and gets $p = 0.00001$. What follows?
#
# - **a.** One algorithm is better: more splits made the test more precise.
# - **b.** The first test had already shown that the algorithms are equally good.
# - **c.** Nothing yet: equally good algorithms would often give this too.

# %% [markdown] lang="fr"
# **5. Choisir.** Un test t ordinaire sur 10 découpages aléatoires donne $p = 0{,}3$. Un collègue fait 1 000 découpages des mêmes données, et obtient $p = 0{,}00001$. Qu’en déduire ?
#
# - **a.** Un algorithme est meilleur : avec plus de découpages, le test est plus précis.
# - **b.** Le premier test avait déjà montré que les deux algorithmes se valent.
# - **c.** Rien encore : deux algorithmes de même valeur donneraient souvent ce résultat.

# %% tags=["answer"]
many_splits = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("many_splits", many_splits)

# %% tags=["key"]
many_splits = choice(
    "c",
    wrong={
        "a": tr("You trusted a plain t-test on splits to compare two algorithms. It counts each split as new data, so $s^2/J$ shrinks to 0 while the true variance does not.", "Vous vous êtes fié à un test t ordinaire sur des découpages pour comparer deux algorithmes. Il compte chaque découpage comme de nouvelles données : $s^2/J$ tend vers 0, mais pas la vraie variance."),
        "b": tr("A large p-value does not show equality. McNemar's test usually missed a real difference.", "Une grande p-valeur ne prouve pas l’égalité. Le test de McNemar laissait le plus souvent passer une vraie différence."),
    },
    hints=[
        tr("Did the colleague collect a single new example?", "Le collègue a-t-il recueilli un seul nouvel exemple ?"),
        tr("Follow the plain test's false alarms as $J$ grows.", "Suivez les fausses alertes du test ordinaire quand $J$ augmente."),
    ],
    explanation=tr("With enough splits, the plain test finds any accident of the data set. Use the corrected test, or get new examples.", "Avec assez de découpages, le test ordinaire détecte le moindre accident du jeu de données. Prenez le test corrigé, ou procurez-vous de nouveaux exemples."),
)

# %% [markdown] lang="en"
# **6. Choose.** On 5,000 i.i.d. examples, a colleague's algorithm has a 10-fold error of 8%. For 5,000 examples and $\delta = 0.05$, Hoeffding's margin is 1.7 points. Knowing nothing of the algorithm, what can you guarantee?
#
# - **a.** A mean risk of at most 9.7%, with 95% confidence.
# - **b.** The same, provided that leave-one-out also gives 8%.
# - **c.** Nothing with this margin.

# %% [markdown] lang="fr"
# **6. Choisir.** Sur 5 000 exemples i.i.d., l’algorithme d’un collègue a une erreur de 8 % en validation croisée à dix paquets. Pour 5 000 exemples et $\delta = 0{,}05$, la marge de Hoeffding est de 1,7 point. Sans rien savoir de l’algorithme, que pouvez-vous garantir ?
#
# - **a.** Un risque moyen d’au plus 9,7 %, avec une confiance de 95 %.
# - **b.** La même chose, pourvu que le leave-one-out donne aussi 8 %.
# - **c.** Rien avec cette marge.

# %% tags=["answer"]
cv_guarantee = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("cv_guarantee", cv_guarantee)

# %% tags=["claim"]
assert round(100 * hoeffding_epsilon(5000, 0.05), 1) == 1.7

# %% tags=["key"]
cv_guarantee = choice(
    "c",
    wrong={
        "a": tr("You believe that Hoeffding's bound holds for a cross-validation error. It needs 5,000 independent losses, and these come from models that share their training examples.", "Vous pensez que la borne de Hoeffding vaut pour une erreur de validation croisée. Il lui faudrait 5 000 pertes indépendantes ; celles-ci viennent de modèles qui partagent leurs exemples d’apprentissage."),
        "b": tr("Leave-one-out losses are no more independent. It was on them that we saw the bound fail half of the time.", "Les pertes du leave-one-out ne sont pas plus indépendantes. C’est sur elles que nous avons vu la borne échouer une fois sur deux."),
    },
    hints=[
        tr("Does the guarantee have to hold for every algorithm?", "La garantie doit-elle valoir pour tout algorithme ?"),
        tr("Think of the algorithm that counts the 1s.", "Pensez à l’algorithme qui compte les 1."),
    ],
    explanation=tr("8% is a fair estimate of the mean risk. For a guarantee, fix a model and test it on new examples.", "8 % est une estimation honnête du risque moyen. Pour une garantie, fixez un modèle et testez-le sur de nouveaux exemples."),
)

# %% [markdown] lang="en"
# **7. Find the faulty step.** This "proof" bounds the mean risk by the K-fold error plus $\sqrt{\ln(1/\delta) / (2m)}$. The $m$ examples are i.i.d., the folds are equal, and $L_i$ is the 0–1 loss on example $i$ when it is held out. Which is the **first** false step?
#
# - **a.** The K-fold error is the mean of the $m$ losses $L_i$, which lie in $[0, 1]$.
# - **b.** Example $i$ is independent of the model that it tests, so $\mathbb{E} L_i$ is the mean risk on $m(K-1)/K$ examples.
# - **c.** All the $L_i$ have the same distribution.
# - **d.** The examples are independent, so the $L_i$ are too, and Hoeffding's inequality applies.

# %% [markdown] lang="fr"
# **7. Trouver l’étape fausse.** Cette « démonstration » majore le risque moyen par l’erreur K-fold plus $\sqrt{\ln(1/\delta) / (2m)}$. Les $m$ exemples sont i.i.d., les paquets sont égaux, et $L_i$ est la perte 0–1 sur l’exemple $i$ quand il est mis de côté. Quelle est la **première** étape fausse ?
#
# - **a.** L’erreur K-fold est la moyenne des $m$ pertes $L_i$, qui sont dans $[0, 1]$.
# - **b.** L’exemple $i$ est indépendant du modèle qu’il teste, donc $\mathbb{E} L_i$ est le risque moyen pour $m(K-1)/K$ exemples.
# - **c.** Toutes les $L_i$ ont la même loi.
# - **d.** Les exemples sont indépendants, donc les $L_i$ aussi, et l’inégalité de Hoeffding s’applique.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "d",
    wrong={
        "a": tr("This holds, since the folds have equal sizes.", "C’est vrai, puisque les paquets ont la même taille."),
        "b": tr("This holds: it is why K-fold is unbiased.", "C’est vrai : voilà pourquoi le K-fold est sans biais."),
        "c": tr("This holds, since every example plays the same role. It is only half of “i.i.d.”.", "C’est vrai, car tous les exemples jouent le même rôle. Ce n’est que la moitié de « i.i.d. »."),
    },
    hints=[
        tr("Try each step on the algorithm that counts the 1s.", "Essayez chaque étape sur l’algorithme qui compte les 1."),
        tr("On which examples does $L_1$ depend?", "De quels exemples $L_1$ dépend-il ?"),
    ],
    explanation=tr("Through its model, each $L_i$ depends on most of the other examples. So (7.1) does not apply to a cross-validation error.", "Par l’intermédiaire de son modèle, chaque $L_i$ dépend de la plupart des autres exemples. La borne (7.1) ne s’applique donc pas à une erreur de validation croisée."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - Cross-validation estimates the **mean risk of the algorithm**. It may say little about the one model in hand.
# - Fold errors are correlated: their spread gives **no confidence interval**, and Hoeffding's bound does not apply.
# - Repeats and the bootstrap bring no new examples. The .632 estimate fails for algorithms that memorise.
# - To compare two **models**, use McNemar's test on a test set: it is guaranteed. To compare two **algorithms**, use the corrected t-test on the same splits: it is approximate.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - La validation croisée estime le **risque moyen de l’algorithme**. Elle peut en dire très peu sur le modèle que l’on a en main.
# - Les erreurs de paquet sont corrélées : leur dispersion ne donne **pas d’intervalle de confiance**, et la borne de Hoeffding ne s’applique pas.
# - Les répétitions et le bootstrap n’apportent aucun nouvel exemple. L’estimation .632 échoue pour les algorithmes qui apprennent par cœur.
# - Pour comparer deux **modèles**, prenez le test de McNemar sur une base de test : il est garanti. Pour comparer deux **algorithmes**, prenez le test t corrigé sur les mêmes découpages : il est approché.

# %% [markdown] lang="en"
# **Next:** [11 · Your own data](11_own_data.ipynb). Choose by cross-validation, test once, and write down what you can claim.

# %% [markdown] lang="fr"
# **Suite :** [11 · Vos propres données](11_own_data.ipynb). Choisir par validation croisée, tester une seule fois, et écrire ce que l’on peut affirmer.
