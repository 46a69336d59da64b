# %% [markdown] lang="en"
# # 13 · Scores that are not means
#
# **You will be able to** put an interval around a precision, a recall, an F1 or an AUC, tell which of these intervals are guaranteed, compare two models, and combine such scores over folds.
#
# **You need** [lesson 07](07_tighter_guarantees.ipynb) (coverage, Clopper–Pearson) and [lesson 05](05_k_fold.ipynb) (folds). **Time:** {{ duration().total }} minutes, or {{ duration().short }} by the short path.

# %% [markdown] lang="fr"
# # 13 · Des scores qui ne sont pas des moyennes
#
# **Vous saurez** entourer d’un intervalle une précision, un rappel, un F1 ou une AUC, dire lesquels de ces intervalles sont garantis, comparer deux modèles, et combiner ces scores entre paquets.
#
# **Prérequis :** la [leçon 07](07_tighter_guarantees.ipynb) (couverture, Clopper–Pearson) et la [leçon 05](05_k_fold.ipynb) (paquets). **Durée :** {{ duration().total }} minutes, ou {{ duration().short }} par le parcours court.

# %% tags=["setup"]
import numpy as np
from scipy.stats import norm
from sklearn.metrics import f1_score, roc_auc_score

from coursekit import Practice, auc_interval, compare, evaluate, risk_interval, set_language
from coursekit.figures import scores as figures

set_language(tr("en", "fr"))
exercises = Practice("13_scores_that_are_not_means")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, drill, function, prediction, value

# %% [markdown] lang="en"
# ## A thousand rows, fifty patients
#
# A screening model gives each person a score, and flags those above 2.5. One person in twenty is ill: these are the **positives**. Their scores are Gaussian around 3, and the others' around 0, with a spread of 1. We give each of 2,000 teams a test set of 1,000 people.

# %% [markdown] lang="fr"
# ## Mille lignes, cinquante malades
#
# Un modèle de dépistage donne un score à chaque personne, et signale celles qui dépassent 2,5. Une personne sur vingt est malade : ce sont les **positifs**. Leurs scores sont gaussiens autour de 3, et ceux des autres autour de 0, avec un écart type de 1. Donnons à chacune de 2 000 équipes une base de test de 1 000 personnes.

# %%
rng = np.random.default_rng(0)
ill = rng.random((2000, 1000)) < 0.05
scores = rng.normal(3 * ill)
flagged = scores > 2.5
figures.screening(scores[0], ill[0], threshold=2.5)

# %% tags=["claim"]
right, wrong, threshold, *_ = shown.panels[0].marks
assert threshold.x == 2.5 and len(right.x) + len(wrong.x) == 1000
assert np.array_equal(wrong.x > 2.5, wrong.y < 0.5) and np.array_equal(right.x > 2.5, right.y > 0.5)
correct = ill[0] == flagged[0]
for mark, rows in [(right, correct), (wrong, ~correct)]:
    assert np.array_equal(mark.x, scores[0][rows]) and (abs(mark.y - ill[0][rows]) <= 0.3).all()

# %% [markdown] lang="en"
# A model that flags nobody would be wrong only 5% of the time, so the risk says little here. Reports prefer three measures of the whole model, for which higher is better.

# %% [markdown] lang="fr"
# Un modèle qui ne signale personne ne se tromperait que dans 5 % des cas : le risque renseigne donc mal. On lui préfère trois autres mesures, que l’on veut cette fois élevées.

# %% [markdown] lang="en" tags=["statement"]
# > **Precision, recall and F1.** Count the positives that are flagged (TP), the negatives that are flagged (FP) and the positives that are missed (FN).
# >
# > $$\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}} \qquad \text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad F_1 = \frac{2\,\text{TP}}{2\,\text{TP} + \text{FP} + \text{FN}}$$
# >
# > Their *true* values have probabilities in place of the counts.

# %% [markdown] lang="fr" tags=["statement"]
# > **Précision, rappel et F1.** Comptons les positifs signalés (VP), les négatifs signalés (FP) et les positifs manqués (FN).
# >
# > $$\text{précision} = \frac{\text{VP}}{\text{VP} + \text{FP}} \qquad \text{rappel} = \frac{\text{VP}}{\text{VP} + \text{FN}} \qquad F_1 = \frac{2\,\text{VP}}{2\,\text{VP} + \text{FP} + \text{FN}}$$
# >
# > Leurs *vraies* valeurs s’obtiennent en remplaçant les effectifs par des probabilités.

# %% [markdown] lang="en" tags=["terms"]
# - **precision** (positive predictive value): The share of positives among the examples that a classifier flags.
# - **recall** (sensitivity): The share of the positives that a classifier flags.
# - **F1** (F-measure): The harmonic mean of precision and recall. It lies between the two.

# %% [markdown] lang="fr" tags=["terms"]
# - **précision** (valeur prédictive positive) : La part de positifs parmi les exemples que signale un classifieur.
# - **rappel** (sensibilité) : La part des positifs que signale un classifieur.
# - **F1** (F-mesure) : La moyenne harmonique de la précision et du rappel. Elle se situe entre les deux.

# %%
def count(ill, flagged):  # TP, FP and FN, along each row; & is "and", ~ is "not" || VP, FP et FN, sur chaque ligne ; & signifie « et », ~ « non »
    return (ill & flagged).sum(axis=-1), (~ill & flagged).sum(axis=-1), (ill & ~flagged).sum(axis=-1)

def f1(tp, fp, fn):
    return 2 * tp / np.maximum(2 * tp + fp + fn, 1e-12)  # 0/0 counts as 0 || 0/0 compte pour 0

# %%
tp, fp, fn = count(ill, flagged)
measured = f1(tp, fp, fn)
true_f1 = f1(0.05 * norm.sf(2.5 - 3), 0.95 * norm.sf(2.5), 0.05 * norm.cdf(2.5 - 3))  # the Gaussians' tails || les queues des gaussiennes
print(tr("first team:", "première équipe :"), f"{measured[0]:.4f} (NumPy) = {f1_score(ill[0], flagged[0]):.4f} (scikit-learn)")
print(tr("true F1:", "vrai F1 :"), f"{true_f1:.4f}")

# %% tags=["claim"]
assert abs(true_f1 - 0.7643) < 5e-5 and np.isclose(measured[0], f1_score(ill[0], flagged[0]))
assert abs(f1(tp.sum(), fp.sum(), fn.sum()) - true_f1) < 4 * measured.std() / 2000**0.5

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Each team treats its F1 like a test error, and reports the usual 95% error bar, $F_1 \pm 1.96 \sqrt{F_1 (1 - F_1) / 1000}$. How many of these bars contain the true F1?
#
# - **a.** Fewer than half.
# - **b.** About 80%.
# - **c.** About 95%.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Chaque équipe traite son F1 comme une erreur de test, et annonce la barre d’erreur usuelle à 95 %, $F_1 \pm 1{,}96 \sqrt{F_1 (1 - F_1) / 1000}$. Combien de ces barres contiennent le vrai F1 ?
#
# - **a.** Moins de la moitié.
# - **b.** Environ 80 %.
# - **c.** Environ 95 %.

# %% [markdown] lang="en" tags=["notes"]
# Before the vote, ask what happens to F1 if you delete 900 healthy people who were not flagged.

# %% [markdown] lang="fr" tags=["notes"]
# Avant le vote, demandez ce que devient F1 si l’on retire 900 personnes saines non signalées.

# %% tags=["answer"]
coverage_guess = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.predict("coverage_guess", coverage_guess)

# %% tags=["key"]
coverage_guess = prediction(
    "a",
    wrong={
        "b": tr("It is worse than that: over nine rows in ten take no part in F1.", "C’est pire que cela : plus de neuf lignes sur dix n’entrent pas dans F1."),
        "c": tr("F1 does not have the error bar of a proportion. It lies between 0 and 1, but it is not a mean over the 1,000 rows.", "F1 n’a pas la barre d’erreur d’une proportion. Il est compris entre 0 et 1, mais ce n’est pas une moyenne sur les 1 000 lignes."),
    },
)

# %% tags=["reveal", "slide"]
usual = 1.96 * np.sqrt(measured * (1 - measured) / 1000)
figures.too_narrow((measured - usual, measured + usual), true_f1)

# %% tags=["claim"]
from coursetools.course.claims import assert_intervals

assert_intervals(shown.panels[0], (measured - usual, measured + usual), true_f1)
inside = abs(measured - true_f1) <= usual
assert abs(inside.mean() - 0.40) < 4 * 0.011 and inside[:50].mean() < 0.5 and np.mean(tp + fp + fn) < 100

# %% [markdown] lang="en" tags=["reveal"]
# Only {{ np.mean(abs(measured - true_f1) <= usual):.0% }}. That bar is for a mean of 1,000 independent terms. F1 is a ratio, and the healthy people who are not flagged appear nowhere in it. On average, it rests on {{ np.mean(tp + fp + fn):.0f }} rows.

# %% [markdown] lang="fr" tags=["reveal"]
# Seulement {{ np.mean(abs(measured - true_f1) <= usual):.0% }}. Cette barre vaut pour une moyenne de 1 000 termes indépendants. Or F1 est un quotient, où les personnes saines non signalées ne figurent nulle part. Il repose en moyenne sur {{ np.mean(tp + fp + fn):.0f }} lignes.

# %% [markdown] lang="en"
# ## Count the rows that count
#
# Recall is a proportion *among the positives*. Given their number, TP is binomial, so Clopper–Pearson applies with TP + FN as the size. For precision, the size is TP + FP. F1 needs one more step.

# %% [markdown] lang="fr"
# ## Compter les lignes qui comptent
#
# Le rappel est une proportion *parmi les positifs*. À nombre de positifs donné, VP suit une loi binomiale : Clopper–Pearson s’applique, avec VP + FN pour taille. Pour la précision, la taille est VP + FP. F1 demande une étape de plus.

# %% [markdown] lang="en" tags=["statement"]
# > **An exact interval for F1.** Fix a classifier, with its threshold, before drawing an i.i.d. test set. Let $[a, b]$ be the Clopper–Pearson interval, at confidence $1 - \delta$, for TP successes in TP + FP + FN trials. With probability at least $1 - \delta$,
# >
# > $$\frac{2a}{1 + a} \;\leq\; \text{true } F_1 \;\leq\; \frac{2b}{1 + b}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Un intervalle exact pour F1.** Fixons un classifieur, seuil compris, avant de tirer une base de test i.i.d. Soit $[a, b]$ l’intervalle de Clopper–Pearson, au niveau $1 - \delta$, pour VP succès en VP + FP + FN essais. Avec une probabilité d’au moins $1 - \delta$,
# >
# > $$\frac{2a}{1 + a} \;\leq\; \text{vrai } F_1 \;\leq\; \frac{2b}{1 + b}$$

# %% [markdown] lang="en" tags=["proof"]
# **Proof.** Keep only the rows that are positive or flagged. Let $j$ be the probability that such a row is both.
#
# 1. Given how many rows we kept, TP is binomial with parameter $j$. So $[a, b]$ contains $j$ with probability at least $1 - \delta$, whatever that number, and hence overall.
# 2. Divide the top and the bottom of the true F1 by the probability of being kept. This gives $2j/(1 + j)$.
# 3. That function increases, so it takes an interval for $j$ to an interval for F1. ∎

# %% [markdown] lang="fr" tags=["proof"]
# **Démonstration.** Ne gardons que les lignes positives ou signalées. Soit $j$ la probabilité qu’une telle ligne soit les deux à la fois.
#
# 1. À nombre de lignes gardées donné, VP suit une loi binomiale de paramètre $j$. Donc $[a, b]$ contient $j$ avec une probabilité d’au moins $1 - \delta$, quel que soit ce nombre, et par suite globalement.
# 2. Divisons le numérateur et le dénominateur du vrai F1 par la probabilité qu’une ligne soit gardée. Il vient $2j/(1 + j)$.
# 3. Cette fonction est croissante : elle transforme un intervalle pour $j$ en un intervalle pour F1. ∎

# %%
a, b = risk_interval(tp, tp + fp + fn, 0.05, method="binomial")  # it works for any binomial count || valable pour tout effectif binomial
low, high = 2 * a / (1 + a), 2 * b / (1 + b)
print(tr("coverage:", "couverture :"), f"{np.mean((low <= true_f1) & (true_f1 <= high)):.1%}")
print(tr("first team:", "première équipe :"), f"[{low[0]:.3f}, {high[0]:.3f}]")
print(evaluate(ill[0], flagged[0], metric="f1"))

# %% tags=["claim"]
from coursekit import f1_interval

first = evaluate(ill[0], flagged[0], metric="f1")
assert first.guaranteed and np.allclose([first.value, first.low, first.high], [measured[0], low[0], high[0]])
assert np.allclose([low, high], f1_interval(tp, fp, fn, 0.05))
assert abs(np.mean((low <= true_f1) & (true_f1 <= high)) - 0.96) < 4 * 0.0044

# %% [markdown] lang="en" tags=["example"]
# The first team has TP = {{ tp[0] }}, FP = {{ fp[0] }} and FN = {{ fn[0] }}.
#
# For {{ tp[0] }} successes in {{ tp[0] + fp[0] + fn[0] }}, Clopper–Pearson puts $j$ between {{ a[0]:.2f }} and {{ b[0]:.2f }}.
#
# So F1 lies between {{ low[0]:.2f }} and {{ high[0]:.2f }}: a thousand rows do not even fix its first digit.

# %% [markdown] lang="fr" tags=["example"]
# La première équipe a VP = {{ tp[0] }}, FP = {{ fp[0] }} et FN = {{ fn[0] }}.
#
# Pour {{ tp[0] }} succès sur {{ tp[0] + fp[0] + fn[0] }}, Clopper–Pearson situe $j$ entre {{ a[0]:.2f }} et {{ b[0]:.2f }}.
#
# F1 est donc entre {{ low[0]:.2f }} et {{ high[0]:.2f }} : mille lignes ne fixent même pas sa première décimale.

# %% [markdown] lang="en"
# Here are new teams. Which gives the shorter interval: 10,000 people of whom 1% are ill, or 500 of whom half are? Watch the true F1 too.

# %% [markdown] lang="fr"
# Voici de nouvelles équipes. Qu’est-ce qui donne l’intervalle le plus court : 10 000 personnes dont 1 % de malades, ou 500 dont la moitié ? Surveillez aussi le vrai F1.

# %% tags=["slide"]
figures.f1_explorer()

# %% tags=["claim"]
from coursekit import f1_interval
from coursetools.course.claims import assert_intervals

assert int(10 * low[0]) != int(10 * high[0])
rare, common = (shown.chart(m_test=size, ill=share).panels[1].marks for size, share in [(10_000, 0.01), (500, 0.5)])
assert np.mean(common[0].high - common[0].low) < 0.6 * np.mean(rare[0].high - rare[0].low) and rare[2].y < 0.65 < 0.8 < common[2].y
counts = np.random.default_rng(0).multinomial(1000, [0.05 * norm.cdf(0.5), 0.95 * norm.sf(2.5), 0.05 * norm.sf(0.5), 0], 2000).T[:3]
found = f1(*counts)
assert_intervals(shown.chart().panels[0], found + np.outer([-1.96, 1.96], np.sqrt(found * (1 - found) / 1000)), true_f1)
assert_intervals(shown.chart().panels[1], f1_interval(*counts, 0.05), true_f1)

# %% [markdown] lang="en"
# The 500 do, because they hold more positives. But the true F1 has moved: like precision, it depends on how common the positives are. A test set enriched with ill people, drawn at random, still measures the true recall, but the F1 of another population.

# %% [markdown] lang="fr"
# Ce sont les 500, car elles comptent plus de positifs. Mais le vrai F1 a bougé : comme la précision, il dépend de la fréquence des positifs. Une base enrichie de malades tirés au hasard mesure encore le vrai rappel, mais le F1 d’une autre population.

# %% [markdown] lang="en"
# ## The AUC is a mean over pairs
#
# The **AUC** judges the scores without a threshold. It is the probability that a random positive scores higher than a random negative, a tie counting as half: 1 is perfect, and a coin gets 0.5. We estimate it on all the pairs.
#
# But 50 positives and 950 negatives do not make 47,500 independent trials: one hard patient loses many pairs at once. So give each *person* one number.

# %% [markdown] lang="fr"
# ## L’AUC est une moyenne sur des paires
#
# L’**AUC** juge les scores sans fixer de seuil. C’est la probabilité qu’un positif pris au hasard ait un score plus haut qu’un négatif pris au hasard, une égalité comptant pour moitié : 1 est parfait, et pile ou face obtient 0,5. On l’estime sur toutes les paires.
#
# Mais 50 positifs et 950 négatifs ne font pas 47 500 essais indépendants : un seul malade difficile perd beaucoup de paires à la fois. Donnons donc un seul nombre à chaque *personne*.

# %% [markdown] lang="en" tags=["statement"]
# > **DeLong's interval.** A model, fixed in advance, scores $n_+$ positives and $n_-$ negatives, two independent i.i.d. samples. For each example, take the share of its pairs in which the positive scores higher, a tie counting as half. Let $s_+^2$ and $s_-^2$ be the sample variances of these shares in each class. As both classes grow, the coverage of
# >
# > $$\text{AUC} \pm 1.96 \sqrt{\frac{s_+^2}{n_+} + \frac{s_-^2}{n_-}}$$
# >
# > tends to 95%, provided that the shares do vary. It is an approximation, not a guarantee.

# %% [markdown] lang="fr" tags=["statement"]
# > **Intervalle de DeLong.** Un modèle fixé d’avance donne un score à $n_+$ positifs et $n_-$ négatifs, deux échantillons i.i.d. indépendants. Pour chaque exemple, prenons la part de ses paires où le positif l’emporte, une égalité comptant pour moitié. Soient $s_+^2$ et $s_-^2$ les variances empiriques de ces parts dans chaque classe. Quand les deux classes grandissent, la couverture de
# >
# > $$\text{AUC} \pm 1{,}96 \sqrt{\frac{s_+^2}{n_+} + \frac{s_-^2}{n_-}}$$
# >
# > tend vers 95 %, pourvu que ces parts varient. C’est une approximation, pas une garantie.

# %% [markdown] lang="en" tags=["terms"]
# - **AUC** (area under the ROC curve): The probability that a random positive gets a higher score than a random negative, a tie counting as half.
# - **DeLong's interval**: An approximate interval for the AUC, from the share of its pairs that each example gets in the right order.

# %% [markdown] lang="fr" tags=["terms"]
# - **AUC** (aire sous la courbe ROC) : La probabilité qu’un positif pris au hasard ait un score plus haut qu’un négatif pris au hasard, une égalité comptant pour moitié.
# - **intervalle de DeLong** : Un intervalle approché pour l’AUC, tiré de la part de ses paires que chaque exemple a dans le bon ordre.

# %%
def delong(positives, negatives):
    wins = np.greater.outer(positives, negatives)  # a table of all the pairs; ours have no ties || le tableau de toutes les paires, ici sans égalité
    by_positive, by_negative = wins.mean(axis=1), wins.mean(axis=0)
    variance = by_positive.var(ddof=1) / len(positives) + by_negative.var(ddof=1) / len(negatives)
    return by_positive.mean(), 1.96 * np.sqrt(variance)

# %%
auc, margin = delong(scores[0][ill[0]], scores[0][~ill[0]])
print(f"AUC = {auc:.4f} (NumPy) = {roc_auc_score(ill[0], scores[0]):.4f} (scikit-learn)")
print(tr("DeLong's margin:", "marge de DeLong :"), f"{margin:.4f}")

# %% tags=["claim"]
assert np.isclose(auc, roc_auc_score(ill[0], scores[0]))
# An example's share of pairs, from its rank among all the scores and its rank in its own class.
ranks = scores[0].argsort().argsort()
shares = [(ranks[rows] - ranks[rows].argsort().argsort()) / np.sum(~rows) for rows in (ill[0], ~ill[0])]
assert np.isclose(margin, 1.96 * np.sqrt(sum(share.var(ddof=1) / len(share) for share in shares)))

# %% [markdown] lang="en" tags=["stop"]
# ☕ **A good place to stop.** Next: where DeLong's interval fails, how to compare two models, and what to do with folds.

# %% [markdown] lang="fr" tags=["stop"]
# ☕ **Vous pouvez faire une pause ici.** Ensuite : les limites de l’intervalle de DeLong, la comparaison de deux modèles, et que faire des paquets.

# %% [markdown] lang="en"
# ## Break it: few positives
#
# "As both classes grow" hides a condition. We measure the coverage for our model, whose positives are shifted by 3, and for a weaker one. The gap between two scores is Gaussian, which gives the true AUC.

# %% [markdown] lang="fr"
# ## Mettons l’hypothèse en défaut : peu de positifs
#
# « Quand les deux classes grandissent » cache une condition. Mesurons la couverture pour notre modèle, dont les positifs sont décalés de 3, et pour un modèle plus faible. L’écart entre deux scores est gaussien, ce qui donne la vraie AUC.

# %%
def coverages(shift, n):  # n positives in 1,000 rows: the usual bar, then DeLong || n positifs sur 1 000 lignes : la barre usuelle, puis DeLong
    noise = np.random.default_rng(1).normal(size=(1000, 1000))
    aucs, margins = np.transpose([delong(row[:n] + shift, row[n:]) for row in noise])
    gaps = abs(aucs - norm.cdf(shift / np.sqrt(2)))
    return np.mean(gaps <= 1.96 * np.sqrt(aucs * (1 - aucs) / 1000)), np.mean(gaps <= margins)

# %% tags=["slide"]
sizes = [10, 20, 50, 100]
weak, strong = [coverages(1.5, n) for n in sizes], [coverages(3, n) for n in sizes]
figures.auc_coverage(sizes, {norm.cdf(1.5 / np.sqrt(2)): weak, norm.cdf(3 / np.sqrt(2)): strong})

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

for panel, found, truth in zip(shown.panels, np.array([weak, strong]), ["0856", "0983"], strict=True):
    assert_plots(panel, (sizes, found[:, 0]), (sizes, found[:, 1]), 0.95)
    assert "".join(filter(str.isdigit, panel.title)) == truth and (found[:, 0] < found[:, 1]).all()
for found, known in zip([*weak[3], *strong[1]], [0.74, 0.94, 0.51, 0.77], strict=True):
    assert abs(found - known) < 4 * np.sqrt(known * (1 - known) / 1000)

# %% [markdown] lang="en"
# For the weaker model and 100 positives, DeLong covers {{ weak[3][1]:.0% }} and the usual bar {{ weak[3][0]:.0% }}. For ours and 20 positives, DeLong covers only {{ strong[1][1]:.0% }}. The pairs that a strong model loses come mostly from a few hard patients. A test set that has none shows a high AUC *and* a small variance, as Wald's interval did after no mistakes.
#
# There are two remedies. `evaluate` is approximate too, but it widens its interval in case the test set has missed such a patient. For a guarantee, one can show that Hoeffding's bound holds for the AUC, with the size of the *smaller* class. So does the KL bound of [lesson 03](03_hoeffding.ipynb), which is never looser, and much tighter near 1. We try all three on 200 test sets with 20 positives.

# %% [markdown] lang="fr"
# Pour le modèle faible et 100 positifs, DeLong couvre {{ weak[3][1]:.0% }} des cas, et la barre usuelle {{ weak[3][0]:.0% }}. Pour le nôtre et 20 positifs, DeLong ne couvre que {{ strong[1][1]:.0% }}. Les paires que perd un bon modèle viennent surtout de quelques malades difficiles. Une base qui n’en contient aucun affiche une AUC haute *et* une petite variance, comme l’intervalle de Wald après un sans-faute.
#
# Il y a deux remèdes. L’intervalle d’`evaluate` est approché lui aussi, mais il est élargi au cas où un tel malade manquerait à la base. Si l’on veut une garantie, on démontre que la borne de Hoeffding vaut pour l’AUC, en prenant la taille de la *plus petite* classe. Il en va de même de la borne KL de la [leçon 03](03_hoeffding.ipynb), toujours au moins aussi fine, et bien meilleure près de 1. Essayons les trois sur 200 bases de test à 20 positifs.

# %%
few = np.arange(1000) < 20
few_scores = np.random.default_rng(2).normal(3 * few, size=(200, 1000))
true_auc = norm.cdf(3 / np.sqrt(2))
estimates = [evaluate(few, row, metric="auc") for row in few_scores]
print(estimates[0])

# %%
intervals = {"evaluate": [(estimate.low, estimate.high) for estimate in estimates]}
for method in ["kl", "hoeffding"]:
    intervals[method] = [auc_interval(few, row, 0.05, method=method) for row in few_scores]

# %%
for name, ends in intervals.items():
    lows, highs = np.transpose(ends)
    covered = np.mean((lows <= true_auc) & (true_auc <= highs))
    print(tr(f"{name:<10} coverage {covered:.2f}   mean low end {lows.mean():.2f}", f"{name:<10} couverture {covered:.2f}   extrémité basse moyenne {lows.mean():.2f}"))

# %% tags=["claim"]
from scipy.stats import entropy

approximate, kl, hoeffding = (np.transpose(ends) for ends in intervals.values())
assert all(np.mean((ends[0] <= true_auc) & (true_auc <= ends[1])) > 0.95 for ends in (approximate, kl, hoeffding))
assert (hoeffding[0] < kl[0]).all() and kl[0].mean() < approximate[0].mean() and not estimates[0].guaranteed
seen = roc_auc_score(few, few_scores[0])
assert np.isclose(seen - hoeffding[0, 0], np.sqrt(np.log(40) / 40))
assert np.isclose(20 * entropy([seen, 1 - seen], [kl[0, 0], 1 - kl[0, 0]]), np.log(40))

# %% [markdown] lang="en"
# All three cover. For a guarantee, take the KL bound.
#
# ## Any score: the jackknife
#
# The **jackknife** works for nearly any score. It is leave-one-out, applied to the score and with no refitting. Leave out each of the $n$ rows in turn, and compute the score again. The more these $n$ values differ, the more the score depends on the luck of the draw. The score's standard error is about $\sqrt{n - 1}$ times the spread of these values. For a mean, that is exactly the usual $s/\sqrt{n}$.

# %% [markdown] lang="fr"
# Les trois couvrent. Pour une garantie, prenez la borne KL.
#
# ## Pour tout score : le jackknife
#
# Le **jackknife** convient à presque tous les scores : c’est le leave-one-out, appliqué au score et sans rien réapprendre. On retire tour à tour chacune des $n$ lignes, et l’on recalcule le score. Plus ces $n$ valeurs diffèrent, plus le score dépend du hasard du tirage. L’erreur type du score vaut environ $\sqrt{n - 1}$ fois l’écart type de ces valeurs. Pour une moyenne, on retrouve exactement l’habituel $s/\sqrt{n}$.

# %% [markdown] lang="en" tags=["terms"]
# - **jackknife**: An estimate of a score's standard error, from how far the score moves when each row, or each group, is left out in turn.

# %% [markdown] lang="fr" tags=["terms"]
# - **jackknife** : Une estimation de l’erreur type d’un score, d’après ses variations quand on retire tour à tour chaque ligne, ou chaque groupe.

# %%
def jackknife(score, n):  # score(kept) is the score on the rows that are kept || score(kept) est le score sur les lignes gardées
    left_out = [score(np.arange(n) != i) for i in range(n)]
    return np.sqrt(n - 1) * np.std(left_out)

# %% [markdown] lang="en"
# It serves for a difference too. A new model measures each person twice, and averages the two scores. How sure is the first team of its gain in F1? We check against the spread of that gain over all the teams.

# %% [markdown] lang="fr"
# Il s’applique aussi à une différence. Un nouveau modèle mesure chaque personne deux fois, et fait la moyenne des deux scores. Avec quelle précision la première équipe connaît-elle son gain de F1 ? Comparons à l’écart type de ce gain sur toutes les équipes.

# %%
new_scores = (scores + np.random.default_rng(3).normal(3 * ill)) / 2
new_flagged = new_scores > 2.5
gains = f1(*count(ill, new_flagged)) - measured

def first_gain(kept):
    return f1(*count(ill[0, kept], new_flagged[0, kept])) - f1(*count(ill[0, kept], flagged[0, kept]))

# %%
print(tr(f"one team's jackknife {jackknife(first_gain, 1000):.3f}, spread over all the teams {gains.std():.3f}", f"jackknife d’une équipe {jackknife(first_gain, 1000):.3f} ; écart type sur toutes les équipes {gains.std():.3f}"))

# %% [markdown] lang="en"
# `evaluate` and `compare` build their approximate intervals on this standard error. The jackknife cannot see a kind of mistake that the test set lacks. So they widen the interval, as if one more row might have gone wrong. If a patient has several rows, pass `groups`, and they leave out one patient at a time.

# %% [markdown] lang="fr"
# C’est sur cette erreur type que `evaluate` et `compare` construisent leurs intervalles approchés. Le jackknife ne peut pas voir un type d’erreur absent de la base. Ces fonctions élargissent donc l’intervalle, comme si une ligne de plus avait pu être mal classée. Si un patient a plusieurs lignes, passez `groups` : elles retirent alors un patient à la fois.

# %%
f1_gain = compare(ill[0], flagged[0], new_flagged[0], metric="f1")
auc_gain = compare(ill[0], scores[0], new_scores[0], metric="auc")
print(f1_gain, auc_gain, sep="\n")

# %% tags=["claim"]
assert np.isclose(jackknife(lambda kept: scores[0, kept].mean(), 1000), scores[0].std(ddof=1) / np.sqrt(1000))
assert abs(jackknife(first_gain, 1000) / gains.std() - 1) < 0.25
assert np.isclose(f1_gain.value, f1_score(ill[0], new_flagged[0]) - f1_score(ill[0], flagged[0]))
assert np.isclose(auc_gain.value, roc_auc_score(ill[0], new_scores[0]) - auc)
assert 1 < (f1_gain.high - f1_gain.low) / (2 * 1.96 * jackknife(first_gain, 1000)) < 1.5
# The mean of two scores has a spread of 1/√2.
averaged_score = norm(scale=0.5**0.5)
new_f1 = f1(0.05 * averaged_score.sf(-0.5), 0.95 * averaged_score.sf(2.5), 0.05 * averaged_score.cdf(-0.5))
assert new_f1 > true_f1 and norm.cdf(3) > true_auc
assert f1_gain.low > 0 and auc_gain.low < 0 < auc_gain.high
f1_gains = [compare(ill[team], flagged[team], new_flagged[team], metric="f1") for team in range(300)]
assert np.mean([gain.low <= new_f1 - true_f1 <= gain.high for gain in f1_gains]) > 0.92

# %% [markdown] lang="en"
# Because this is a simulation, we know that the new model is better on both scores. The first team, with only {{ ill[0].sum() }} ill people, can show it for F1 but not for the AUC.

# %% [markdown] lang="fr"
# Comme il s’agit d’une simulation, nous savons que le nouveau modèle est meilleur selon les deux scores. Avec seulement {{ ill[0].sum() }} malades, la première équipe peut le montrer pour F1, mais pas pour l’AUC.

# %% [markdown] lang="en" tags=["detour"]
# ## Folds: average or pool?
#
# For a mean loss on equal folds, averaging the folds' errors is the same as **pooling** their rows. For a ratio it is not. We cut each team's rows into $K$ folds, and keep the same classifier throughout, so that only the arithmetic differs.

# %% [markdown] lang="fr" tags=["detour"]
# ## Paquets : moyenner ou regrouper ?
#
# Pour une perte moyenne et des paquets égaux, faire la moyenne des erreurs des paquets revient à **regrouper** leurs lignes. Pour un quotient, non. Coupons les lignes de chaque équipe en $K$ paquets, en gardant partout le même classifieur : seul le calcul change.

# %% tags=["slide"]
folds, averaged, pooled = [2, 5, 10, 20, 50], [], []
for K in folds:
    tps, fps, fns = count(ill.reshape(2000, K, -1), flagged.reshape(2000, K, -1))
    averaged.append(f1(tps, fps, fns).mean())
    pooled.append(f1(tps.sum(axis=1), fps.sum(axis=1), fns.sum(axis=1)).mean())
figures.folds(folds, averaged, pooled, true_f1)

# %% tags=["claim"]
from scipy.stats import binom
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from coursetools.course.claims import assert_plots

assert_plots(shown.panels[0], (folds, averaged), (folds, measured.mean()), true_f1)
j, kept = true_f1 / (2 - true_f1), 0.05 + 0.95 * norm.sf(2.5)
rows, hits = np.ogrid[1:40, 0:40]
for K, found in zip(folds[2:], averaged[2:], strict=True):
    assert abs(found - np.sum(binom.pmf(rows, 1000 // K, kept) * binom.pmf(hits, rows, j) * 2 * hits / (rows + hits))) < 0.006
assert (np.diff(averaged) < 0).all() and abs(pooled[0] - true_f1) < 0.006
labels = np.arange(20) < 5
shares = cross_val_predict(DummyClassifier(), np.zeros((20, 1)), labels, cv=LeaveOneOut(), method="predict_proba")[:, 1]
assert roc_auc_score(labels, shares) == 0

# %% [markdown] lang="en"
# With 10 folds the average is {{ averaged[2]:.3f }}, for a true F1 of {{ true_f1:.3f }}. On small counts F1 is biased, and a fold with no positive scores 0. Hence the rule: **for F1, pool the counts**.
#
# **For the AUC, average the folds**, each with both classes. Pooling would compare scores from different fitted models. Take a model whose score is just the share of positives in its training set: its true AUC is 0.5. Under leave-one-out, holding out a positive lowers that share, so every positive scores under every negative. The pooled AUC is 0.
#
# Either way, this lesson's intervals are for one model on a test set, not for cross-validation ([lesson 10](10_how_sure.ipynb)).

# %% [markdown] lang="fr"
# Avec 10 paquets, la moyenne vaut {{ averaged[2]:.3f }}, pour un vrai F1 de {{ true_f1:.3f }}. Sur de petits effectifs, F1 est biaisé, et un paquet sans positif obtient 0. D’où la règle : **pour F1, regroupez les effectifs**.
#
# **Pour l’AUC, faites la moyenne des paquets**, chacun contenant les deux classes. Regrouper comparerait des scores issus de modèles différents. Prenons un modèle dont le score est simplement la part de positifs dans sa base d’apprentissage : sa vraie AUC est de 0,5. En leave-one-out, mettre un positif de côté fait baisser cette part, si bien que tout positif est noté sous tout négatif. L’AUC regroupée vaut 0.
#
# Dans les deux cas, les intervalles de cette leçon valent pour un modèle sur une base de test, pas pour la validation croisée ([leçon 10](10_how_sure.ipynb)).

# %% [markdown] lang="en"
# ## Exercises
#
# **1. Compute a number.** A test set gives TP = 60, FP = 15 and FN = 25. For 60 successes in 100, the Clopper–Pearson interval is $[0.497, 0.697]$. What is the low end of the interval for F1?

# %% [markdown] lang="fr"
# ## Exercices
#
# **1. Calculer un nombre.** Une base de test donne VP = 60, FP = 15 et FN = 25. Pour 60 succès sur 100, l’intervalle de Clopper–Pearson est $[0{,}497 \,;\, 0{,}697]$. Quelle est l’extrémité basse de l’intervalle pour F1 ?

# %% tags=["answer"]
lowest_f1 = ...  # between 0 and 1, to three significant digits || entre 0 et 1, avec trois chiffres significatifs
exercises.check("lowest_f1", lowest_f1)

# %% tags=["claim"]
assert np.allclose(risk_interval(60, 100, 0.05, method="binomial"), [0.497, 0.697], atol=5e-4)

# %% tags=["key"]
@value(
    form="probability",
    recap=2,
    hints=[
        tr("The interval that you are given is for j, not for F1.", "L’intervalle fourni porte sur j, pas sur F1."),
        tr("Apply 2j/(1 + j) to its low end.", "Appliquez 2j/(1 + j) à son extrémité basse."),
    ],
    explanation=tr("2 × 0.497 / 1.497, for a measured F1 of 0.75. The number of true negatives plays no part.", "2 × 0,497 / 1,497, pour un F1 mesuré de 0,75. Le nombre de vrais négatifs ne joue aucun rôle."),
)
def lowest_f1():
    return 2 * 0.497 / (1 + 0.497)

@lowest_f1.mistake(tr("This is the low end for j. Turn it into an F1.", "C’est l’extrémité basse pour j. Convertissez-la en F1."))
def for_j():
    return 0.497

@lowest_f1.mistake(tr("This is the measured F1, not the end of its interval.", "C’est le F1 mesuré, pas l’extrémité de son intervalle."))
def the_estimate():
    return 2 * 60 / (2 * 60 + 15 + 25)

@lowest_f1.mistake(tr("You moved the interval without changing its width. Transform each end.", "Vous avez déplacé l’intervalle sans changer sa largeur. Transformez chaque extrémité."))
def moved():
    return 0.75 - (0.6 - 0.497)

# %% [markdown] lang="en"
# **2. Write a function.** `pairs_won(positives, negatives)` receives two NumPy arrays of scores, which may be tied. Return the AUC, using NumPy only.

# %% [markdown] lang="fr"
# **2. Écrire une fonction.** `pairs_won(positives, negatives)` reçoit deux tableaux NumPy de scores, avec peut-être des égalités. Renvoyez l’AUC, en n’utilisant que NumPy.

# %% tags=["answer"]
def pairs_won(positives, negatives):
    return ...

exercises.check("pairs_won", pairs_won)

# %% tags=["key"]
@function(
    examples=[(np.array([3, 5]), np.array([1, 3, 4]))],
    cases=lambda rng: [(rng.integers(2, 7, n), rng.integers(0, 5, m)) for n, m in [(5, 12), (9, 9), (20, 7)]],
    forbidden=["sklearn.metrics.roc_auc_score"],
    recap=3,
    hints=[
        tr("`np.greater.outer` compares every positive with every negative.", "`np.greater.outer` compare chaque positif à chaque négatif."),
        tr("`np.equal.outer` finds the ties. Each is worth half a win.", "`np.equal.outer` trouve les égalités. Chacune vaut une demi-victoire."),
    ],
    explanation=tr("With ties as halves, a model that gives everyone the same score gets 0.5, like a coin.", "En comptant les égalités pour moitié, un modèle qui donne le même score à tous obtient 0,5, comme pile ou face."),
)
def pairs_won(positives, negatives):
    wins, ties = np.greater.outer(positives, negatives), np.equal.outer(positives, negatives)
    return wins.mean() + ties.mean() / 2

@pairs_won.mistake(tr("You counted a tie as a defeat. It is worth half a win.", "Vous avez compté une égalité comme une défaite. Elle vaut une demi-victoire."))
def ties_lose(positives, negatives):
    return np.greater.outer(positives, negatives).mean()

@pairs_won.mistake(tr("You counted a tie as a win. It is worth half of one.", "Vous avez compté une égalité comme une victoire. Elle n’en vaut que la moitié."))
def ties_win(positives, negatives):
    return np.greater_equal.outer(positives, negatives).mean()

@pairs_won.mistake(tr("This is 1 − AUC: the positive must have the higher score.", "C’est 1 − AUC : c’est le positif qui doit avoir le score le plus haut."))
def upside_down(positives, negatives):
    return np.less.outer(positives, negatives).mean() + np.equal.outer(positives, negatives).mean() / 2

# %% [markdown] lang="en"
# **3. Choose.** A fraud detector was tested on 100,000 payments, and caught 32 of the 40 frauds. What would roughly halve the interval for its recall?
#
# - **a.** 300,000 more honest payments.
# - **b.** 40 more frauds.
# - **c.** 120 more frauds.
# - **d.** Nothing: with 100,000 rows, it is already tiny.

# %% [markdown] lang="fr"
# **3. Choisir.** Testé sur 100 000 paiements, un détecteur a repéré 32 des 40 fraudes. Qu’est-ce qui diviserait à peu près par deux l’intervalle de son rappel ?
#
# - **a.** 300 000 paiements honnêtes de plus.
# - **b.** 40 fraudes de plus.
# - **c.** 120 fraudes de plus.
# - **d.** Rien : avec 100 000 lignes, il est déjà minuscule.

# %% tags=["answer"]
more_data = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("more_data", more_data)

# %% tags=["claim"]
before, after = (risk_interval(32 * times, 40 * times, 0.05, method="binomial") for times in (1, 4))
assert np.allclose(before, [0.64, 0.91], atol=0.005) and abs(np.ptp(after) / np.ptp(before) - 0.5) < 0.02

# %% tags=["key"]
more_data = choice(
    "c",
    wrong={
        "a": tr("Honest payments appear nowhere in the recall.", "Les paiements honnêtes n’entrent pas dans le rappel."),
        "b": tr("Twice the positives divide the width by about √2. Halving takes four times.", "Deux fois plus de positifs divisent la largeur par environ √2. Pour la diviser par deux, il en faut quatre fois plus."),
        "d": tr("Recall does not have the error bar of a proportion over all the rows. It rests on 40 of them.", "Le rappel n’a pas la barre d’erreur d’une proportion sur toutes les lignes. Il repose sur 40 d’entre elles."),
    },
    recap=1,
    hints=[
        tr("Which rows appear in the formula of the recall?", "Quelles lignes figurent dans la formule du rappel ?"),
        tr("A margin falls as one over the square root of the size.", "Une marge décroît comme l’inverse de la racine carrée de la taille."),
    ],
    explanation=tr("The size is 40, and the interval runs from 64% to 91%. Four times the frauds make it about half as wide.", "La taille est de 40, et l’intervalle va de 64 % à 91 %. Avec quatre fois plus de fraudes, il est environ deux fois moins large."),
)

# %% [markdown] lang="en"
# **4. Choose.** All 8 positives of a test set score above all its 5,000 negatives. DeLong's formula gives AUC = 1 ± 0. What do you conclude?
#
# - **a.** The true AUC is 1, with 95% confidence.
# - **b.** With 40,000 pairs won, the true AUC exceeds 0.999.
# - **c.** The formula has failed: the true AUC could well be 0.9.

# %% [markdown] lang="fr"
# **4. Choisir.** Les 8 positifs d’une base de test sont tous notés au-dessus de ses 5 000 négatifs. La formule de DeLong donne AUC = 1 ± 0. Qu’en concluez-vous ?
#
# - **a.** La vraie AUC vaut 1, avec une confiance de 95 %.
# - **b.** Avec 40 000 paires gagnées, la vraie AUC dépasse 0,999.
# - **c.** La formule est en défaut : la vraie AUC pourrait bien valoir 0,9.

# %% tags=["answer"]
perfect_auc = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("perfect_auc", perfect_auc)

# %% tags=["claim"]
assert round(auc_interval(np.arange(5008) < 8, -np.arange(5008), 0.05, method="kl")[0], 2) == 0.63 == round(0.025 ** (1 / 8), 2)

# %% tags=["key"]
perfect_auc = choice(
    "c",
    wrong={
        "a": tr("A variance of 0 only says that no hard positive was drawn. The interval is approximate, and here it is worthless.", "Une variance nulle dit seulement qu’aucun positif difficile n’a été tiré. L’intervalle est approché, et ici il ne vaut rien."),
        "b": tr("The pairs are not independent: they all rest on the same 8 positives.", "Les paires ne sont pas indépendantes : elles reposent toutes sur les mêmes 8 positifs."),
    },
    recap=3,
    hints=[
        tr("Suppose that one positive in ten scores under every negative, and the rest above. What is the AUC?", "Supposez qu’un positif sur dix soit noté sous tous les négatifs, et les autres au-dessus. Que vaut l’AUC ?"),
        tr("How likely is it that 8 positives include none of those?", "Quelle est la probabilité de n’en avoir aucun parmi 8 positifs ?"),
    ],
    explanation=tr("If one positive in ten loses all its pairs, the AUC is 0.9, and 0.9⁸ = 43% of such test sets look perfect. The guaranteed KL interval goes down to 0.63.", "Si un positif sur dix perd toutes ses paires, l’AUC vaut 0,9, et 0,9⁸ = 43 % de ces bases paraissent parfaites. L’intervalle KL, qui est garanti, descend jusqu’à 0,63."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - Precision, recall, F1 and AUC are not means over the rows. When positives are rare, it is mostly their number that sets the margin.
# - Clopper–Pearson gives exact intervals for precision, recall and, through $2j/(1 + j)$, F1.
# - The AUC is a mean over pairs. **DeLong's interval** is approximate, and too short with few positives, above all near an AUC of 1. The KL bound on the smaller class is guaranteed.
# - Over folds, pool the counts for F1, and average the AUCs.
# - The **jackknife** leaves out each row in turn, and gives an approximate standard error for a score or a difference of scores.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - La précision, le rappel, F1 et l’AUC ne sont pas des moyennes sur les lignes. Quand les positifs sont rares, c’est surtout leur nombre qui fixe la marge.
# - Clopper–Pearson donne des intervalles exacts pour la précision, le rappel et, par $2j/(1 + j)$, pour F1.
# - L’AUC est une moyenne sur des paires. L’**intervalle de DeLong** est approché, et trop court avec peu de positifs, surtout si l’AUC est proche de 1. La borne KL, à la taille de la plus petite classe, est garantie.
# - Entre paquets, regroupez les effectifs pour F1, et faites la moyenne des AUC.
# - Le **jackknife** retire chaque ligne tour à tour, et donne une erreur type approchée pour un score ou une différence de scores.

# %% tags=["key"]
@value(
    givens=lambda rng: {"rows": 1000 * int(rng.integers(2, 20)), "tp": int(rng.integers(40, 90)), "fp": int(rng.integers(45, 70)), "fn": int(rng.integers(15, 35))},
    statement=tr("On {{ rows:, }} i.i.d. rows, TP = {{ tp }}, FP = {{ fp }} and FN = {{ fn }}. What is the standard error of the recall, as a number between 0 and 1?", "Sur {{ rows:, }} lignes i.i.d., VP = {{ tp }}, FP = {{ fp }} et FN = {{ fn }}. Quelle est l’erreur type du rappel, sous la forme d’un nombre entre 0 et 1 ?"),
    form="probability",
    hints=[tr("A proportion p among n rows has a standard error of √(p(1 − p)/n). Which rows?", "Une proportion p sur n lignes a pour erreur type √(p(1 − p)/n). De quelles lignes s’agit-il ?")],
    explanation=tr("The recall is p = {{ tp }}/{{ tp + fn }}, among {{ tp + fn }} positives. So √(p(1 − p)/{{ tp + fn }}) = {{ answer:.4f }}.", "Le rappel vaut p = {{ tp }}/{{ tp + fn }}, sur {{ tp + fn }} positifs. D’où √(p(1 − p)/{{ tp + fn }}) = {{ answer:.4f }}."),
)
def recall_error(rows, tp, fp, fn):
    return np.sqrt(tp * fn / (tp + fn) ** 3)

@recall_error.mistake(tr("You divided by all the rows. Only the positives count.", "Vous avez divisé par toutes les lignes. Seuls les positifs comptent."))
def _(rows, tp, fp, fn):
    return np.sqrt(tp * fn / (tp + fn) ** 2 / rows)

@recall_error.mistake(tr("This is for the precision. Recall is among the positives, TP + FN.", "C’est celle de la précision. Le rappel se mesure parmi les positifs, VP + FN."))
def _(rows, tp, fp, fn):
    return np.sqrt(tp * fp / (tp + fp) ** 3)

rows_that_count = drill(recall_error, recap=1, section=tr("Count the rows that count", "Compter les lignes qui comptent"))

@value(
    givens=lambda rng: {"target": rng.integers(55, 93) / 100},
    statement=tr("You want the exact interval for F1 to lie above {{ target:.2f }}. Above what number must the Clopper–Pearson interval for j lie?", "Vous voulez que l’intervalle exact pour F1 soit au-dessus de {{ target:.2f }}. Au-dessus de quel nombre doit se trouver l’intervalle de Clopper–Pearson pour j ?"),
    form="probability",
    hints=[tr("Solve F1 = 2j/(1 + j) for j.", "Isolez j dans F1 = 2j/(1 + j).")],
    explanation=tr("j = F1/(2 − F1) = {{ target:.2f }}/{{ 2 - target:.2f }} = {{ answer:.4f }}.", "j = F1/(2 − F1) = {{ target:.2f }}/{{ 2 - target:.2f }} = {{ answer:.4f }}."),
)
def j_needed(target):
    return target / (2 - target)

@j_needed.mistake(tr("You went from j to F1. Here F1 is given.", "Vous êtes passé de j à F1. Ici, c’est F1 qui est donné."))
def _(target):
    return 2 * target / (1 + target)

@j_needed.mistake(tr("F1 is not the proportion j: it counts TP twice.", "F1 n’est pas la proportion j : il compte VP deux fois."))
def _(target):
    return target

from_j_to_f1 = drill(j_needed, recap=2, section=tr("Count the rows that count", "Compter les lignes qui comptent"))

@value(
    givens=lambda rng: {"n_plus": 10 * int(rng.integers(6, 20)), "n_minus": 100 * int(rng.integers(4, 12)), "s_plus": rng.integers(15, 28) / 100, "s_minus": rng.integers(15, 28) / 100},
    statement=tr("The shares of pairs in the right order have a spread of {{ s_plus:.2f }} among {{ n_plus }} positives, and of {{ s_minus:.2f }} among {{ n_minus:, }} negatives. What is DeLong's margin at 95%?", "Les parts de paires bien ordonnées ont un écart type de {{ s_plus:.2f }} parmi {{ n_plus }} positifs, et de {{ s_minus:.2f }} parmi {{ n_minus:, }} négatifs. Quelle est la marge de DeLong à 95 % ?"),
    form="probability",
    hints=[tr("Each class brings its variance, divided by its own size.", "Chaque classe apporte sa variance, divisée par sa propre taille.")],
    explanation=tr("1.96 √({{ s_plus:.2f }}²/{{ n_plus }} + {{ s_minus:.2f }}²/{{ n_minus:, }}) = {{ answer:.4f }}.", "1,96 √({{ s_plus:.2f }}²/{{ n_plus }} + {{ s_minus:.2f }}²/{{ n_minus:, }}) = {{ answer:.4f }}."),
)
def delong_margin(n_plus, n_minus, s_plus, s_minus):
    return 1.96 * np.sqrt(s_plus**2 / n_plus + s_minus**2 / n_minus)

@delong_margin.mistake(tr("You divided by all the rows. Each class has its own size.", "Vous avez divisé par toutes les lignes. Chaque classe a sa propre taille."))
def _(n_plus, n_minus, s_plus, s_minus):
    return 1.96 * np.sqrt((s_plus**2 + s_minus**2) / (n_plus + n_minus))

@delong_margin.mistake(tr("This is the standard error. Multiply it by 1.96.", "C’est l’erreur type. Multipliez-la par 1,96."))
def _(n_plus, n_minus, s_plus, s_minus):
    return np.sqrt(s_plus**2 / n_plus + s_minus**2 / n_minus)

margin_of_an_auc = drill(delong_margin, recap=3, section=tr("The AUC is a mean over pairs", "L’AUC est une moyenne sur des paires"))

@value(
    givens=lambda rng: {"first": int(rng.integers(6, 12)), "first_wrong": int(rng.integers(1, 4)), "second": int(rng.integers(1, 3)), "second_wrong": int(rng.integers(3, 7))},
    statement=tr("One fold has TP = {{ first }} and FP + FN = {{ first_wrong }}. The other has TP = {{ second }} and FP + FN = {{ second_wrong }}. What F1 do you report?", "Un paquet a VP = {{ first }} et FP + FN = {{ first_wrong }}. L’autre a VP = {{ second }} et FP + FN = {{ second_wrong }}. Quel F1 annoncez-vous ?"),
    form="probability",
    hints=[tr("Add up the counts before you divide.", "Additionnez les effectifs avant de diviser.")],
    explanation=tr("Pooled, TP = {{ first + second }} and FP + FN = {{ first_wrong + second_wrong }}, so F1 = {{ answer:.4f }}.", "En regroupant, VP = {{ first + second }} et FP + FN = {{ first_wrong + second_wrong }}, d’où F1 = {{ answer:.4f }}."),
)
def pooled_f1(first, first_wrong, second, second_wrong):
    return 2 * (first + second) / (2 * (first + second) + first_wrong + second_wrong)

@pooled_f1.mistake(tr("You averaged the folds' F1, which is biased when the counts are small. Pool the counts.", "Vous avez fait la moyenne des F1 des paquets, biaisée quand les effectifs sont petits. Regroupez les effectifs."))
def _(first, first_wrong, second, second_wrong):
    return first / (2 * first + first_wrong) + second / (2 * second + second_wrong)

@pooled_f1.mistake(tr("This is j. F1 counts TP twice.", "C’est j. F1 compte VP deux fois."))
def _(first, first_wrong, second, second_wrong):
    return (first + second) / (first + second + first_wrong + second_wrong)

pool_the_counts = drill(pooled_f1, recap=4, section=tr("Folds: average or pool?", "Paquets : moyenner ou regrouper ?"))

@value(
    givens=lambda rng: {"n": 10 * int(rng.integers(2, 9)), "spread": rng.integers(3, 13) / 1000},
    statement=tr("You leave out each of {{ n }} independent patients in turn, and compute F1 on the others. These values have a spread of {{ spread:.3f }}. What is the jackknife's standard error? Give three significant digits.", "Vous retirez tour à tour chacun de {{ n }} patients indépendants, et calculez F1 sur les autres. Ces valeurs ont un écart type de {{ spread:.3f }}. Quelle erreur type le jackknife donne-t-il ? Donnez trois chiffres significatifs."),
    form="probability",
    hints=[tr("These values share nearly all their patients. Do they vary more than new test sets would, or less?", "Ces valeurs ont presque tous leurs patients en commun. Varient-elles plus, ou moins, que sur de nouvelles bases de test ?")],
    explanation=tr("√{{ n - 1 }} × {{ spread:.3f }} = {{ answer:.4f }}.", "√{{ n - 1 }} × {{ spread:.3f }} = {{ answer:.4f }}."),
)
def jackknife_error(n, spread):
    return np.sqrt(n - 1) * spread

@jackknife_error.mistake(tr("You divided, as for a mean of independent values. These share nearly all their patients: multiply.", "Vous avez divisé, comme pour une moyenne de valeurs indépendantes. Celles-ci ont presque tous leurs patients en commun : multipliez."))
def _(n, spread):
    return spread / np.sqrt(n)

@jackknife_error.mistake(tr("That is how far one patient moves the score. A new test set would change all of them.", "C’est l’effet d’un seul patient sur le score. Une nouvelle base de test les changerait tous."))
def _(n, spread):
    return spread

one_patient_out = drill(jackknife_error, recap=5, section=tr("Any score: the jackknife", "Pour tout score : le jackknife"))

# %% [markdown] lang="en" tags=["reading"]
# ## To read more
#
# G. Forman and M. Scholz, *Apples-to-apples in cross-validation studies* (SIGKDD Explorations, 2010), compare the ways of computing F1 over folds, and find all but one biased.

# %% [markdown] lang="fr" tags=["reading"]
# ## Pour aller plus loin
#
# G. Forman et M. Scholz, *Apples-to-apples in cross-validation studies* (SIGKDD Explorations, 2010, en anglais), comparent les façons de calculer F1 sur des paquets, et les trouvent toutes biaisées sauf une.

# %% [markdown] lang="en" tags=["next"]
# **Next:** [14 · Benchmarks and judges](14_benchmarks_and_judges.ipynb). What is a language model's score worth?

# %% [markdown] lang="fr" tags=["next"]
# **Suite :** [14 · Bancs d’essai et juges](14_benchmarks_and_judges.ipynb). Que vaut le score d’un modèle de langue ?
