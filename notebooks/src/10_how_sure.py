# %% [markdown] lang="en"
# # 10 · How sure is cross-validation?
#
# **You will be able to** say what a K-fold error estimates, explain why it comes with no simple interval, and compare two models without raising false alarms.
#
# **You need** lessons [05](05_k_fold.ipynb) and [06](06_leave_one_out.ipynb) (cross-validation), [07](07_tighter_guarantees.ipynb) (coverage, bootstrap) and [09](09_dependence.ipynb) (correlation). **Time:** 45 minutes.

# %% [markdown] lang="fr"
# # 10 · Quelle confiance accorder à la validation croisée ?
#
# **Vous saurez** dire ce qu’estime une erreur K-fold, expliquer pourquoi aucun intervalle simple ne l’accompagne, et comparer deux modèles sans multiplier les fausses alertes.
#
# **Prérequis :** les leçons [05](05_k_fold.ipynb) et [06](06_leave_one_out.ipynb) (validation croisée), [07](07_tighter_guarantees.ipynb) (couverture, bootstrap) et [09](09_dependence.ipynb) (corrélation). **Durée :** 45 minutes.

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

# %% tags=["slide"]
problem = LinearGaussian(d=10, noise=1)
X, y = problem.sample(40, seed=0)
figures.fold_errors(cv_risk(LinearRegression(), X, y, cv=KFold(10)).fold_risks)

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** A friend draws 40 other examples from the same problem, fits the same algorithm, and gets a K-fold error much lower than ours. Is the friend's model the better one nine times out of ten, seven times, or five?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Une amie tire 40 autres exemples du même problème, applique le même algorithme, et obtient une erreur K-fold bien plus basse que la nôtre. Son modèle est-il le meilleur neuf fois sur dix, sept fois, ou cinq ?

# %% [markdown] lang="en"
# ## It estimates the algorithm, not this model
#
# We draw 2,000 data sets. For each, we set the K-fold error beside the true risk of the model fitted to all 40 examples.

# %% [markdown] lang="fr"
# ## Elle évalue l’algorithme, pas ce modèle-ci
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
gaps, true_gaps = (np.diff(values.reshape(-1, 2))[:, 0] for values in (runs.kfold, runs.risk))
wide = abs(gaps) > 0.5
assert abs(np.mean(gaps[wide] * true_gaps[wide] > 0) - 0.5) < 3 * 0.5 / np.sqrt(wide.sum())
# Noise that the fit absorbs changes the risk, and leaves the K-fold error as it was.
tilted = y + X[:, 0]
assert np.isclose(cv_risk(LinearRegression(), X, tilted, cv=KFold(10)).risk, runs.kfold[0])
assert problem.risk(LinearRegression().fit(X, tilted)) > runs.risk[0] + 0.1

# %% [markdown] lang="en"
# Five times out of ten: the cloud does not follow the diagonal at all. Our own K-fold error was {{ runs.kfold[0]:.2f }}, for a true risk of {{ runs.risk[0]:.2f }}. The risk depends on the noise that the fit mistook for signal. The K-fold error sees only the noise that is left over. With other algorithms the link may be stronger, but nothing guarantees it.
#
# The cloud is at the right height, though. The K-fold errors average {{ runs.kfold.mean():.2f }}, and the mean risk is {{ mean_risk:.2f }}.

# %% [markdown] lang="fr"
# Cinq fois sur dix : le nuage ne suit pas du tout la diagonale. Notre propre erreur K-fold valait {{ runs.kfold[0]:.2f }}, pour un vrai risque de {{ runs.risk[0]:.2f }}. Le risque dépend du bruit que l’ajustement a pris pour du signal ; l’erreur K-fold ne voit que le bruit qui reste. Avec d’autres algorithmes, le lien peut être plus fort, mais rien ne le garantit.
#
# Le nuage est pourtant à la bonne hauteur : les erreurs K-fold valent en moyenne {{ runs.kfold.mean():.2f }}, pour un risque moyen de {{ mean_risk:.2f }}.

# %% [markdown] lang="en" tags=["slide"]
# As lesson 05 proved, the K-fold error is unbiased for the **mean risk of the algorithm** on $m(K-1)/K$ examples. To measure the one model in hand, you need a test set.

# %% [markdown] lang="fr" tags=["slide"]
# La leçon 05 l’a démontré : l’erreur K-fold estime sans biais le **risque moyen de l’algorithme** pour $m(K-1)/K$ exemples. Pour évaluer le modèle que l’on a en main, il faut une base de test.

# %% [markdown] lang="en"
# ## The folds' spread is not an interval
#
# Let $s$ be the standard deviation of the $K$ fold errors, computed with `ddof=1`. If they were independent and Gaussian, $R_{\text{Kfold}} \pm t\, s/\sqrt{K}$ would hold the mean risk 90% of the time. The factor $t$ comes from **Student's distribution**, a Gaussian widened to allow for $s$ being estimated. Its parameter, the *degrees of freedom*, is $K - 1$. How often does this interval miss?

# %% [markdown] lang="fr"
# ## La dispersion des paquets ne donne pas un intervalle
#
# Notons $s$ l’écart type des $K$ erreurs de paquet, calculé avec `ddof=1`. Si elles étaient indépendantes et gaussiennes, $R_{\text{Kfold}} \pm t\, s/\sqrt{K}$ contiendrait le risque moyen 90 % du temps. Le facteur $t$ vient de la **loi de Student**, une gaussienne élargie pour tenir compte du fait que $s$ est estimé. Son paramètre, le nombre de *degrés de liberté*, vaut $K - 1$. À quelle fréquence cet intervalle échoue-t-il ?

# %%
def half_width(fold_errors):  # one row a data set || une ligne par jeu de données
    K = fold_errors.shape[1]
    return stats.t.ppf(0.95, K - 1) * fold_errors.std(axis=1, ddof=1) / np.sqrt(K)

for name, target in [(tr("the mean risk", "le risque moyen"), mean_risk), (tr("the model's own risk", "le risque du modèle"), runs.risk)]:
    missed = np.abs(runs.kfold - target) > half_width(runs.fold_risks)
    print(tr(f"misses {name}: {missed.mean():.0%}", f"manque {name} : {missed.mean():.0%}"))

# %% [markdown] lang="en"
# It misses about twice as often as it promised, and mostly by being too optimistic.
#
# Lower the number of features, or raise $m$: the algorithm becomes more stable, and the rate comes closer to 10%. Does raising $K$ cure it?

# %% [markdown] lang="fr"
# Il échoue environ deux fois plus souvent que promis, et surtout par excès d’optimisme.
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
assert miss_rate(k=20) > 0.15 + noise
assert max(miss_rate(d=1), miss_rate(m=140)) < miss_rate() - noise
chart = figures.interval_explorer(half_width).chart()
assert f"risk {miss_rate(repeats=500):.0%} of the time" in chart.title
_, held, _, failed, _ = chart.panels[0].marks
assert ((held.low <= mean_risk) & (mean_risk <= held.high)).all()
assert ((failed.low > mean_risk) | (mean_risk > failed.high)).all() and len(held.x) + len(failed.x) == 60

# %% [markdown] lang="en"
# More folds do not cure it. Each example is tested in one fold and helps to train all the others, so the fold errors are correlated. Whatever they have in common moves them all together, and never shows in their spread.

# %% [markdown] lang="fr"
# Multiplier les paquets ne suffit pas. Chaque exemple est testé dans un paquet et sert à l’apprentissage pour tous les autres : les erreurs de paquet sont donc corrélées. Ce qu’elles ont en commun les déplace toutes ensemble, et n’apparaît jamais dans leur dispersion.

# %% [markdown] lang="en" tags=["statement"]
# > **The mean of correlated errors.** Let $R_1, \dots, R_J$ have the same expectation, the same variance $v$, and an average correlation $\rho$ between pairs. Let $R_{\text{cv}}$ be their mean, and $s^2 = \frac{1}{J-1} \sum_j (R_j - R_{\text{cv}})^2$. Then
# >
# > $$\operatorname{Var} R_{\text{cv}} = v \Big(\frac{1 - \rho}{J} + \rho\Big) \qquad\text{but}\qquad \mathbb{E}\,\frac{s^2}{J} = v\, \frac{1 - \rho}{J}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **La moyenne d’erreurs corrélées.** Soient $R_1, \dots, R_J$ de même espérance, de même variance $v$, et de corrélation moyenne $\rho$ deux à deux. Notons $R_{\text{cv}}$ leur moyenne, et $s^2 = \frac{1}{J-1} \sum_j (R_j - R_{\text{cv}})^2$. Alors
# >
# > $$\operatorname{Var} R_{\text{cv}} = v \Big(\frac{1 - \rho}{J} + \rho\Big) \qquad\text{mais}\qquad \mathbb{E}\,\frac{s^2}{J} = v\, \frac{1 - \rho}{J}$$

# %% [markdown] lang="en"
# **Proof.** Write $\mu$ for the common expectation.
#
# 1. The first equality is the formula of lesson 09, for a single group of $J$ rows.
# 2. Expanding the squares gives $\sum_j (R_j - R_{\text{cv}})^2 = \sum_j (R_j - \mu)^2 - J (R_{\text{cv}} - \mu)^2$.
# 3. Its expectation is $Jv - J \operatorname{Var} R_{\text{cv}} = (J - 1)\, v (1 - \rho)$. Divide by $J(J - 1)$. ∎
#
# The usual $s^2/J$ leaves out the term $v\rho$, and one data set cannot tell us $\rho$. With 2,000 we can measure it.

# %% [markdown] lang="fr"
# **Démonstration.** Notons $\mu$ l’espérance commune.
#
# 1. La première égalité est la formule de la leçon 09, pour un seul groupe de $J$ lignes.
# 2. En développant les carrés, $\sum_j (R_j - R_{\text{cv}})^2 = \sum_j (R_j - \mu)^2 - J (R_{\text{cv}} - \mu)^2$.
# 3. Son espérance vaut $Jv - J \operatorname{Var} R_{\text{cv}} = (J - 1)\, v (1 - \rho)$. Il reste à diviser par $J(J - 1)$. ∎
#
# L’habituel $s^2/J$ oublie le terme $v\rho$, et un seul jeu de données ne révèle pas $\rho$. Avec 2 000 jeux, on peut le mesurer.

# %%
v = runs.fold_risks.var()
rho = np.corrcoef(runs.fold_risks.T)[np.triu_indices(10, 1)].mean()
seen = runs.fold_risks.var(axis=1, ddof=1).mean() / 10
print(tr(f"ρ = {rho:.2f}; variance {runs.kfold.var():.2f} = {seen:.2f} seen in the folds + {v * rho:.2f} unseen", f"ρ = {rho:.2f} ; variance {runs.kfold.var():.2f} = {seen:.2f} visible dans les paquets + {v * rho:.2f} invisible"))

# %% tags=["claim"]
assert np.isclose(runs.kfold.var(), seen + v * rho, rtol=0.01) and 0.03 < rho < 0.1
assert v * rho > 0.3 * runs.kfold.var()

# %% [markdown] lang="en"
# ## Break it: (7.1) on a cross-validation error
#
# A leave-one-out error is a mean of $m$ losses in $[0, 1]$. Can we add Hoeffding's margin to it? Take labels that are coin tosses, so that every model has risk 1/2. Then take a very unstable algorithm: it predicts 1 if its training set holds an odd number of 1s, and 0 otherwise.

# %% [markdown] lang="fr"
# ## Cassons l’hypothèse : (7.1) sur une erreur de validation croisée
#
# Une erreur leave-one-out est une moyenne de $m$ pertes dans $[0, 1]$. Peut-on lui ajouter la marge de Hoeffding ? Tirons les étiquettes à pile ou face : tout modèle a un risque de 1/2. Prenons ensuite un algorithme très instable, qui prédit 1 si sa base d’apprentissage contient un nombre impair de 1, et 0 sinon.

# %%
from coursekit import hoeffding_epsilon

labels = np.random.default_rng(0).integers(2, size=(2000, 1000))  # 2,000 data sets, m = 1,000 || 2 000 jeux, m = 1 000
predicted = (labels.sum(axis=1, keepdims=True) - labels) % 2  # each from the other labels || chacune d’après les autres étiquettes
loo = np.mean(predicted != labels, axis=1)
print(tr("leave-one-out errors:", "erreurs leave-one-out :"), loo[:10])
print(tr("the bound fails:", "la borne échoue :"), f"{np.mean(loo + hoeffding_epsilon(1000, 0.05) < 0.5):.0%}")

# %% tags=["claim"]
from coursekit import loo_risk


class Parity:
    def fit(self, X, y):
        self.label = y.sum() % 2

    def predict(self, X):
        return np.full(len(X), self.label)

assert [loo_risk(Parity(), np.zeros(1000), row, loss="zero_one").risk for row in labels[:4]] == list(loo[:4])
assert (loo == labels.sum(axis=1) % 2).all() and abs(loo.mean() - 0.5) < 4 * 0.5 / np.sqrt(2000)

# %% [markdown] lang="en"
# If the whole data set holds an even number of 1s, removing a 1 makes it odd and removing a 0 leaves it even. Every prediction is right! If the number is odd, every prediction is wrong. So $\rho = 1$: the estimate is unbiased, yet the bound fails half of the time instead of 5% at most, however large $m$ is.
#
# Nobody would use this algorithm. But (7.1) claimed to hold for any classifier, and one counter-example is enough: **for a guarantee, keep a test set.**
#
# ## Do more splits help?
#
# Two other estimates are common.
#
# - **Repeated K-fold** shuffles and cuts the data several times, and averages all the fold errors.
# - The **bootstrap** trains on $m$ examples drawn with replacement, and tests on those never drawn. The mean over many draws is the *out-of-bag* error. An example is drawn with probability $1 - (1 - 1/m)^m \approx 0.632$, so the model sees fewer distinct examples and this error is too high. The training error is too low. The **.632 estimate** mixes them: $0.632\, R_{\text{oob}} + 0.368\, R_{\text{emp}}$.
#
# On one data set, you would pass `RepeatedKFold` or a list of splits to `cv_risk`. To treat our 2,000 data sets at once, we write least squares in NumPy. You need not follow its algebra.

# %% [markdown] lang="fr"
# Si le jeu de données entier contient un nombre pair de 1, retirer un 1 le rend impair, et retirer un 0 le laisse pair. Toutes les prédictions sont justes ! Si ce nombre est impair, elles sont toutes fausses. Ici $\rho = 1$ : l’estimation est sans biais, mais la borne échoue une fois sur deux au lieu de 5 % du temps au plus, aussi grand que soit $m$.
#
# Personne n’utiliserait cet algorithme. Mais (7.1) prétend valoir pour tout classifieur, et un contre-exemple suffit : **pour avoir une garantie, gardez une base de test.**
#
# ## Gagne-t-on à multiplier les découpages ?
#
# Deux autres estimations sont courantes.
#
# - Le **K-fold répété** mélange et découpe les données plusieurs fois, puis fait la moyenne de toutes les erreurs de paquet.
# - Le **bootstrap** apprend sur $m$ exemples tirés avec remise, et teste sur ceux qui ne sont jamais sortis. La moyenne sur de nombreux tirages est l’erreur *hors sac* (*out-of-bag*). Un exemple sort avec probabilité $1 - (1 - 1/m)^m \approx 0{,}632$ : le modèle voit donc moins d’exemples distincts, et cette erreur est trop haute. L’erreur d’apprentissage, elle, est trop basse. L’**estimation .632** les combine : $0{,}632\, R_{\text{oob}} + 0{,}368\, R_{\text{emp}}$.
#
# Sur un seul jeu de données, on passerait `RepeatedKFold` ou une liste de découpages à `cv_risk`. Pour traiter nos 2 000 jeux d’un coup, nous écrivons les moindres carrés en NumPy. Il n’est pas nécessaire d’en suivre l’algèbre.

# %%
def split_errors(Xs, ys, splits):  # one row a data set, one column a split || une ligne par jeu, une colonne par découpage
    Z, errors = np.insert(Xs, 0, 1, axis=2), []
    for train, test in splits:
        A = Z[:, train]
        w = np.linalg.solve(A.mT @ A, A.mT @ ys[:, train, None])
        errors.append(np.mean((ys[:, test] - (Z[:, test] @ w)[:, :, 0]) ** 2, axis=1))
    return np.transpose(errors)

# %%
Xs, ys = problem.draw(np.random.default_rng(0), (2000, 40))  # the data sets of `runs` || les jeux de données de `runs`
repeated = list(RepeatedKFold(n_splits=10, n_repeats=10, random_state=0).split(X))
drawn = np.random.default_rng(1).integers(40, size=(50, 40))
bootstrap = [(rows, np.setdiff1d(range(40), rows)) for rows in drawn]

# %% tags=["slide"]
repeated_errors = split_errors(Xs, ys, repeated)
out_of_bag = split_errors(Xs, ys, bootstrap).mean(axis=1)
estimates = {"K-fold": runs.kfold, tr("repeated 10 times", "répété 10 fois"): repeated_errors.mean(axis=1)}
estimates |= {tr("out-of-bag", "hors sac"): out_of_bag, ".632": 0.632 * out_of_bag + 0.368 * runs.empirical}
figures.resampling(estimates, problem.mean_risk(40))

# %% tags=["claim"]
from sklearn.model_selection import cross_val_score

for splits, found in [(repeated[:20], repeated_errors[7, :20].mean()), (bootstrap, out_of_bag[7])]:
    assert np.isclose(found, -cross_val_score(LinearRegression(), Xs[7], ys[7], cv=splits, scoring="neg_mean_squared_error").mean())
assert np.allclose(split_errors(Xs, ys, KFold(10).split(X)), runs.fold_risks)
once, many, bag, mixed = estimates.values()
assert 0.9 * once.std() < many.std() < once.std() and 0.85 * once.std() < mixed.std() < once.std()
assert problem.mean_risk(40) < once.mean() < 1.1 * problem.mean_risk(40)
assert abs(many.mean() - mean_risk) < 4 * many.std() / np.sqrt(2000)
assert runs.empirical.mean() < problem.mean_risk(40) < 0.8 * bag.mean()
assert abs(mixed.mean() / problem.mean_risk(40) - 1) < 0.1
assert abs(np.mean([len(set(rows)) for rows in drawn]) / 40 - 0.632) < 0.03

# %% [markdown] lang="en"
# The line is now the mean risk on all 40 examples, so K-fold, which trains on 36, sits a little above it. Ten times the work removes most of the luck of the shuffle, but not the luck of the 40 examples: the term $v\rho$ stays, however large $J$ is. The .632 estimate does about as well here. It is a rule of thumb, and exercise 3 shows how badly it can fail.
#
# ## Comparing two models on a test set
#
# On one test set, classifier A makes 25 mistakes and B makes 15. Is B really better? The examples on which both are right, or both wrong, say nothing. Suppose that A alone is wrong on 11 examples, and B alone on 1.
#
# We start from the **null hypothesis** that the risks are equal. The **p-value** is the probability, under that hypothesis, of a result at least as uneven as ours. We announce a difference if $p < 0.05$. Announcing one where there is none is a **false alarm**.

# %% [markdown] lang="fr"
# La droite est cette fois le risque moyen pour les 40 exemples : le K-fold, qui apprend sur 36, est donc un peu au-dessus. Dix fois plus de calcul élimine l’essentiel du hasard du mélange, mais ne change rien à celui des 40 exemples : le terme $v\rho$ reste, aussi grand que soit $J$. L’estimation .632 fait ici à peu près aussi bien. Ce n’est qu’une recette, et l’exercice 3 montre à quel point elle peut échouer.
#
# ## Comparer deux modèles sur une base de test
#
# Sur une même base de test, le classifieur A fait 25 erreurs et B en fait 15. B est-il vraiment meilleur ? Les exemples où tous deux ont raison, ou tous deux tort, ne les départagent pas. Supposons que A soit seul à se tromper sur 11 exemples, et B sur 1.
#
# On part de l’**hypothèse nulle** : les risques sont égaux. La **p-valeur** est la probabilité, sous cette hypothèse, d’un résultat au moins aussi déséquilibré que le nôtre. On annonce une différence si $p < 0{,}05$. En annoncer une à tort est une **fausse alerte**.

# %% [markdown] lang="en" tags=["statement"]
# > **McNemar's exact test.** Two classifiers are fixed before an i.i.d. test set is drawn. A alone is wrong on $a$ examples, and B alone on $b$. With $Z$ binomial of parameters $a + b$ and $1/2$, let
# >
# > $$p = \min\big(1,\; 2\, P\{Z \leq \min(a, b)\}\big)$$
# >
# > If the two risks are equal, then $p < 0.05$ with probability at most 5%.

# %% [markdown] lang="fr" tags=["statement"]
# > **Le test exact de McNemar.** Deux classifieurs sont fixés avant le tirage d’une base de test i.i.d. A est seul à se tromper sur $a$ exemples, et B sur $b$. Pour $Z$ de loi binomiale de paramètres $a + b$ et $1/2$, posons
# >
# > $$p = \min\big(1,\; 2\, P\{Z \leq \min(a, b)\}\big)$$
# >
# > Si les deux risques sont égaux, alors $p < 0{,}05$ avec une probabilité d’au plus 5 %.

# %% [markdown] lang="en"
# **Proof.**
#
# 1. Each risk is $P\{\text{both wrong}\}$ plus $P\{\text{it alone is wrong}\}$. So with equal risks, A and B are equally likely to be wrong alone.
# 2. The examples are independent. Given that there are $a + b$ such cases, they fall to A or B like tosses of a fair coin.
# 3. An alarm needs $a$ or $b$ to lie in a lower tail of that binomial distribution, of probability under 2.5%. The two tails add up to at most 5%. ∎

# %% [markdown] lang="fr"
# **Démonstration.**
#
# 1. Chaque risque est la somme de $P\{\text{les deux se trompent}\}$ et de $P\{\text{lui seul se trompe}\}$. À risques égaux, A et B ont donc la même probabilité d’être seuls à se tromper.
# 2. Les exemples sont indépendants. Sachant qu’il y a $a + b$ cas de ce genre, ils se répartissent entre A et B comme à pile ou face.
# 3. Pour une alerte, il faut que $a$ ou $b$ tombe dans une queue inférieure de cette loi binomiale, de probabilité inférieure à 2,5 %. Les deux queues font au plus 5 %. ∎

# %%
def mcnemar(a, b):
    return np.minimum(1, 2 * stats.binom.cdf(np.minimum(a, b), a + b, 0.5))

print(f"{mcnemar(11, 1):.11f}  {stats.binomtest(11, 11 + 1).pvalue:.11f}")

# %% tags=["claim"]
assert np.allclose([mcnemar(11, 1), mcnemar(1, 11), 2 * (1 + 12) / 2**12], 0.00634765625, rtol=1e-12, atol=0)
for truth, first, second in exercises.questions["compare"].draw(np.random.default_rng(0)):
    alone = (first == truth) != (second == truth)
    assert np.isclose(exercises.questions["compare"](truth, first, second), stats.binomtest(np.sum(first[alone] == truth[alone]), alone.sum()).pvalue)
assert mcnemar(0, 0) == mcnemar(4, 4) == 1

# %% [markdown] lang="en"
# By hand and with SciPy, $p = {{ mcnemar(11, 1):.3f }}$: we conclude that B is better. Let us test the test. On two Gaussian clouds, the best boundary is vertical. Two boundaries tilted by opposite amounts are mirror images, so their risks are exactly equal.

# %% [markdown] lang="fr"
# À la main comme avec SciPy, $p = {{ mcnemar(11, 1):.3f }}$ : on conclut que B est meilleur. Mettons le test à l’épreuve. Entre deux nuages gaussiens, la meilleure frontière est verticale. Deux frontières inclinées en sens opposés sont symétriques l’une de l’autre : leurs risques sont exactement égaux.

# %%
points, classes = TwoGaussians().draw(np.random.default_rng(0), (4000, 200))  # 4,000 test sets || 4 000 bases de test

def wrong(tilt):
    return (points[:, :, 0] + tilt * points[:, :, 1] > 0) != classes

def risk(tilt):  # from the distance between each centre and the boundary || d’après la distance de chaque centre à la frontière
    return stats.norm.cdf(-1 / np.hypot(1, tilt))

# %%
alarms = {}
for tilt in (-0.5, 0):
    a, b = np.sum(wrong(0.5) & ~wrong(tilt), axis=1), np.sum(wrong(tilt) & ~wrong(0.5), axis=1)
    alarms[tilt] = np.mean(mcnemar(a, b) < 0.05)
    print(tr(f"true risks {risk(0.5):.1%} and {risk(tilt):.1%}: difference announced {alarms[tilt]:.1%} of the time", f"vrais risques {risk(0.5):.1%} et {risk(tilt):.1%} : différence annoncée {alarms[tilt]:.1%} du temps"))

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
# With no test set, we run both algorithms on the same $J$ splits, and take the $J$ differences of their errors. Write $\bar D$ for the mean of these differences and $s$ for their standard deviation. The **paired t-test** reads $\bar D / \sqrt{s^2/J}$ on Student's distribution. We already know what $s^2/J$ leaves out.
#
# To count false alarms, we need two algorithms that are exactly as good as each other. A is least squares on the first five features, and B on the last five. All ten features play the same role, so both have the mean risk {{ LinearGaussian(5, np.sqrt(1.5)).mean_risk(36):.2f }}. We try repeated 10-fold, and `ShuffleSplit`, which draws a new test set of 10% each time.

# %% [markdown] lang="fr"
# La promesse est tenue à la première ligne, où l’erreur type est de {{ 100 * np.sqrt(alarms[-0.5] * (1 - alarms[-0.5]) / 4000):.1f }} point. À la seconde, la différence est réelle, mais 200 exemples de test la laissent le plus souvent passer. Une grande p-valeur signifie « on ne peut pas trancher », jamais « ils se valent ».
#
# ## Comparer deux algorithmes sur des paquets
#
# Faute de base de test, on applique les deux algorithmes aux mêmes $J$ découpages, et l’on calcule les $J$ différences de leurs erreurs. Notons $\bar D$ la moyenne de ces différences et $s$ leur écart type. Le **test t apparié** compare $\bar D / \sqrt{s^2/J}$ à la loi de Student. Or nous savons déjà ce que $s^2/J$ oublie.
#
# Pour compter les fausses alertes, il faut deux algorithmes qui se valent exactement. A applique les moindres carrés aux cinq premières variables, et B aux cinq dernières. Les dix variables jouent le même rôle : tous deux ont donc pour risque moyen {{ LinearGaussian(5, np.sqrt(1.5)).mean_risk(36):.2f }}. Essayons le K-fold répété, à dix paquets, et `ShuffleSplit`, qui tire à chaque fois une nouvelle base de test de 10 %.

# %%
resampled = list(ShuffleSplit(100, test_size=0.1, random_state=0).split(X))
errors = {}
for name, splits in [("RepeatedKFold", repeated), ("ShuffleSplit", resampled)]:
    errors[name] = split_errors(Xs[:, :, :5], ys, splits), split_errors(Xs[:, :, 5:], ys, splits)

# %%
errors_a, errors_b = errors["ShuffleSplit"]
plain = stats.ttest_rel(errors_a, errors_b, axis=1).pvalue
print(tr(f"false alarms with 100 splits: {np.mean(plain < 0.05):.0%}", f"fausses alertes avec 100 découpages : {np.mean(plain < 0.05):.0%}"))

# %% tags=["claim"]
# The five features left out act as noise of variance 1/2.
for table in (*errors["RepeatedKFold"], *errors["ShuffleSplit"]):
    means = table.mean(axis=1)
    assert abs(means.mean() - 1.5 * (1 + 1 / 36) * 34 / 29) < 4 * means.std() / np.sqrt(2000)
assert np.mean(plain < 0.05) > 0.55

# %% [markdown] lang="en"
# More than half of the time, the test finds a difference that does not exist. By chance, each data set favours one algorithm, and enough splits will detect that accident.
#
# Our formulas give $\operatorname{Var} \bar D = \mathbb{E}[s^2] \big(\frac{1}{J} + \frac{\rho}{1 - \rho}\big)$. We do not know $\rho$, so we guess: two random test sets have a share $q$ of their examples in common, where $q$ is the share that each one tests. We take $\rho = q$.

# %% [markdown] lang="fr"
# Plus d’une fois sur deux, le test trouve une différence qui n’existe pas. Chaque jeu de données favorise par hasard l’un des deux algorithmes, et avec assez de découpages, on finit par détecter cet accident.
#
# Nos formules donnent $\operatorname{Var} \bar D = \mathbb{E}[s^2] \big(\frac{1}{J} + \frac{\rho}{1 - \rho}\big)$. Faute de connaître $\rho$, on le devine : si chaque découpage teste une part $q$ des exemples, deux bases de test tirées au hasard ont en moyenne une part $q$ de leurs exemples en commun. On prend $\rho = q$.

# %% [markdown] lang="en" tags=["statement"]
# > **The corrected t-test (Nadeau–Bengio).** Two algorithms are run on the same $J$ splits of i.i.d. examples, each split testing a share $q$ of them. The differences of their errors have mean $\bar D$ and standard deviation $s$. Read
# >
# > $$t = \frac{\bar D}{\sqrt{s^2 \big(\frac{1}{J} + \frac{q}{1 - q}\big)}}$$
# >
# > on Student's distribution with $J - 1$ degrees of freedom. This is an approximation, not a guarantee.

# %% [markdown] lang="fr" tags=["statement"]
# > **Le test t corrigé (Nadeau–Bengio).** Deux algorithmes sont appliqués aux mêmes $J$ découpages d’exemples i.i.d., chaque découpage en testant une part $q$. Les différences de leurs erreurs ont pour moyenne $\bar D$ et pour écart type $s$. On compare
# >
# > $$t = \frac{\bar D}{\sqrt{s^2 \big(\frac{1}{J} + \frac{q}{1 - q}\big)}}$$
# >
# > à la loi de Student à $J - 1$ degrés de liberté. C’est une approximation, pas une garantie.

# %% [markdown] lang="en"
# Here is its p-value on our first data set, by hand and with `coursekit`. Then come the false alarms of both tests, over all the data sets.

# %% [markdown] lang="fr"
# Voici sa p-valeur sur notre premier jeu de données, à la main puis avec `coursekit`. Viennent ensuite les fausses alertes des deux tests, sur l’ensemble des jeux.

# %%
from coursekit import corrected_t_test

D = errors_a[0] - errors_b[0]
t = D.mean() / np.sqrt(D.var(ddof=1) * (1 / 100 + 0.1 / 0.9))
print(f"{2 * stats.t.sf(abs(t), 99):.4f}  {corrected_t_test(errors_a[0], errors_b[0], test_share=0.1):.4f}")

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
# Look at the first points of the left panel: a single 10-fold, whose test sets do not overlap. On this problem the plain test is near 5% there, and the corrected one is too cautious. The disaster comes from counting the same examples again and again as new evidence.
#
# ## Exercises
#
# **1. Write a function.** `compare(y, first, second)` receives three NumPy arrays: the true classes of a test set, and the predictions of two classifiers. Return McNemar's p-value. You may use `mcnemar` or SciPy.

# %% [markdown] lang="fr"
# Avec 100 découpages aléatoires, la correction ramène les fausses alertes de {{ np.mean(plain < 0.05):.0% }} à {{ np.mean(corrected < 0.05):.0% }}. L’erreur type de chaque taux est d’environ un point, ou moins.
#
# Regardez les premiers points du graphique de gauche : un seul K-fold, dont les bases de test ne se recouvrent pas. Sur ce problème, le test ordinaire y reste proche de 5 %, et le test corrigé est trop prudent. Le désastre commence quand on recompte les mêmes exemples comme s’ils étaient nouveaux.
#
# ## Exercices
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
# **2. Compute a number.** Five-fold cross-validation is repeated 4 times. The 20 differences between the errors of two algorithms have mean 0.02 and standard deviation 0.03. What is the corrected $t$?

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** On répète 4 fois une validation croisée à cinq paquets. Les 20 différences entre les erreurs de deux algorithmes ont pour moyenne 0,02 et pour écart type 0,03. Que vaut le $t$ corrigé ?

# %% tags=["answer"]
corrected_t = ...
exercises.check("corrected_t", corrected_t)

# %% tags=["claim"]
assert round(stats.t.ppf(0.975, 19), 2) == 2.09 and round(0.02 / (0.03 / np.sqrt(20)), 2) == 2.98
assert exercises.questions["corrected_t"]() < 2.09

# %% tags=["key"]
@value(
    hints=[
        tr("$J$ counts all the splits. What share $q$ of the examples does one fold test?", "$J$ compte tous les découpages. Quelle part $q$ des exemples un paquet contient-il ?"),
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
# **3. Predict, then run.** The classes are coin tosses, and the algorithm is 1-NN. What will the .632 estimate be, on average? Give two decimals. The second cell shows the experiment once you have answered.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Les classes sont tirées à pile ou face, et l’algorithme est le 1-NN. Que vaudra l’estimation .632, en moyenne ? Donnez deux décimales. La seconde cellule montre l’expérience une fois la réponse donnée.

# %% tags=["answer"]
estimate_632 = ...  # between 0 and 1 || entre 0 et 1
exercises.check("estimate_632", estimate_632)

# %%
from sklearn.neighbors import KNeighborsClassifier

from coursekit import CoinFlips, empirical_risk

coins = CoinFlips(d=2)
X_coins, y_coins = coins.sample(2000, seed=0)
memoriser = KNeighborsClassifier(1).fit(X_coins, y_coins)
bags = [(rows, np.setdiff1d(range(2000), rows)) for rows in np.random.default_rng(1).integers(2000, size=(20, 2000))]
mixture = 0.632 * cv_risk(memoriser, X_coins, y_coins, cv=bags).risk + 0.368 * empirical_risk(memoriser, X_coins, y_coins)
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
# **4. Choose.** Ten folds have a mean error of 12% and a standard deviation of 3%. Which sentence can you defend?
#
# - **a.** The algorithm's mean risk is estimated at 12%.
# - **b.** The mean risk is within $1.83 \times 3\% / \sqrt{10}$ of 12%, with 90% confidence.
# - **c.** 12% is an unbiased estimate of the risk of the very model that we refitted.
# - **d.** Repeating K-fold often enough would give the mean risk exactly.

# %% [markdown] lang="fr"
# **4. Choisir.** Dix paquets ont une erreur moyenne de 12 % et un écart type de 3 %. Quelle phrase pouvez-vous défendre ?
#
# - **a.** Le risque moyen de l’algorithme est estimé à 12 %.
# - **b.** Le risque moyen est à moins de $1{,}83 \times 3\,\% / \sqrt{10}$ de 12 %, avec une confiance de 90 %.
# - **c.** 12 % estime sans biais le risque du modèle précis que nous avons réappris.
# - **d.** En répétant assez le K-fold, on obtiendrait exactement le risque moyen.

# %% tags=["answer"]
what_to_say = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("what_to_say", what_to_say)

# %% tags=["key"]
what_to_say = choice(
    "a",
    wrong={
        "b": tr("You took the folds' spread for a confidence interval. That needs independent fold errors; ours missed twice as often as promised.", "Vous avez tiré un intervalle de confiance de la dispersion des paquets. Il faudrait des erreurs indépendantes ; le nôtre échouait deux fois plus souvent que promis."),
        "c": tr("K-fold estimates the algorithm, not this model. Look again at the cloud: lucky and unlucky models get the same K-fold errors.", "Le K-fold évalue l’algorithme, pas ce modèle-ci. Revoyez le nuage : modèles chanceux et malchanceux ont les mêmes erreurs K-fold."),
        "d": tr("Repeats reuse the same examples. They remove the luck of the shuffle, and leave the luck of the data set.", "Les répétitions réutilisent les mêmes exemples. Elles éliminent le hasard du mélange, pas celui du jeu de données."),
    },
    hints=[
        tr("Which sentences need the fold errors to be independent?", "Quelles phrases supposent les erreurs de paquet indépendantes ?"),
        tr("Was the refitted model ever tested?", "Le modèle réappris a-t-il jamais été testé ?"),
    ],
    explanation=tr("You may give the folds' spread too, as a description. Just do not call it a confidence interval.", "Vous pouvez aussi donner la dispersion des paquets, à titre descriptif. Ne l’appelez simplement pas intervalle de confiance."),
)

# %% [markdown] lang="en"
# **5. Choose.** A paired t-test on 10 random splits gives $p = 0.3$. A colleague runs 1,000 splits of the same data, and gets $p = 0.00001$. What follows?
#
# - **a.** One algorithm is better: more splits made the test more precise.
# - **b.** The first test had already shown that the algorithms are equally good.
# - **c.** Nothing yet: equally good algorithms would often give this too.

# %% [markdown] lang="fr"
# **5. Choisir.** Un test t apparié sur 10 découpages aléatoires donne $p = 0{,}3$. Un collègue fait 1 000 découpages des mêmes données, et obtient $p = 0{,}00001$. Qu’en déduire ?
#
# - **a.** Un algorithme est meilleur : avec plus de découpages, le test est plus précis.
# - **b.** Le premier test avait déjà montré que les deux algorithmes se valent.
# - **c.** Rien encore : deux algorithmes de même valeur donneraient souvent cela.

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
# **6. Find the faulty step.** This "proof" bounds the mean risk by the K-fold error plus $\sqrt{\ln(1/\delta) / (2m)}$. The $m$ examples are i.i.d., the folds are equal, and $L_i$ is the 0–1 loss on example $i$ when it is held out. Which step is the first to be false?
#
# - **a.** The K-fold error is the mean of the $m$ losses $L_i$, which lie in $[0, 1]$.
# - **b.** Example $i$ is independent of the model that it tests, so $\mathbb{E} L_i$ is the mean risk on $m(K-1)/K$ examples.
# - **c.** All the $L_i$ have the same distribution.
# - **d.** The examples are independent, so the $L_i$ are too, and Hoeffding's inequality applies.
# - **e.** None: the bound holds.

# %% [markdown] lang="fr"
# **6. Trouver l’étape fausse.** Cette « démonstration » majore le risque moyen par l’erreur K-fold plus $\sqrt{\ln(1/\delta) / (2m)}$. Les $m$ exemples sont i.i.d., les paquets sont égaux, et $L_i$ est la perte 0–1 sur l’exemple $i$ quand il est mis de côté. Quelle est la première étape fausse ?
#
# - **a.** L’erreur K-fold est la moyenne des $m$ pertes $L_i$, qui sont dans $[0, 1]$.
# - **b.** L’exemple $i$ est indépendant du modèle qu’il teste, donc $\mathbb{E} L_i$ est le risque moyen pour $m(K-1)/K$ exemples.
# - **c.** Tous les $L_i$ ont la même loi.
# - **d.** Les exemples sont indépendants, donc les $L_i$ aussi, et l’inégalité de Hoeffding s’applique.
# - **e.** Aucune : la borne est valable.

# %% tags=["answer"]
faulty_step = ...  # from "a" to "e" || de "a" à "e"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "d",
    wrong={
        "a": tr("This holds, since the folds have equal sizes.", "C’est vrai, puisque les paquets ont la même taille."),
        "b": tr("This holds: it is why K-fold is unbiased.", "C’est vrai : voilà pourquoi le K-fold est sans biais."),
        "c": tr("This holds, since every example plays the same role. It is only half of “i.i.d.”.", "C’est vrai, car tous les exemples jouent le même rôle. Ce n’est que la moitié de « i.i.d. »."),
        "e": tr("You believe that Hoeffding holds for a cross-validation error. We saw this very bound fail half of the time, so one step must be false.", "Vous pensez que Hoeffding vaut pour une erreur de validation croisée. Nous avons vu cette borne échouer une fois sur deux : une étape est forcément fausse."),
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
# - Fold errors are correlated: their spread gives **no confidence interval**, and (7.1) does not apply.
# - Repeats and the bootstrap bring no new examples. The .632 estimate fails for algorithms that memorise.
# - To compare two **models**, use McNemar's test on a test set: it is guaranteed. To compare two **algorithms**, use the corrected t-test on the same splits: it is approximate.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - La validation croisée estime le **risque moyen de l’algorithme**. Elle peut en dire très peu sur le modèle que l’on a en main.
# - Les erreurs de paquet sont corrélées : leur dispersion ne donne **pas d’intervalle de confiance**, et (7.1) ne s’applique pas.
# - Les répétitions et le bootstrap n’apportent aucun nouvel exemple. L’estimation .632 échoue pour les algorithmes qui apprennent par cœur.
# - Pour comparer deux **modèles**, prenez le test de McNemar sur une base de test : il est garanti. Pour comparer deux **algorithmes**, prenez le test t corrigé sur les mêmes découpages : il est approché.

# %% [markdown] lang="en"
# **Next:** [11 · Your own data](11_own_data.ipynb). Choose by cross-validation, test once, and write down what you can claim.

# %% [markdown] lang="fr"
# **Suite :** [11 · Vos propres données](11_own_data.ipynb). Choisir par validation croisée, tester une seule fois, et écrire ce que l’on peut affirmer.
