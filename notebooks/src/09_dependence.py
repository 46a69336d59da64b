# %% [markdown] lang="en"
# # 09 · When examples are not independent
#
# **You will be able to** choose a splitter for rows that come in groups or in time order, evaluate a model on a rare class, and say what an estimate is worth when the population changes.
#
# **You need** [lesson 03](03_hoeffding.ipynb) (Hoeffding's bound), [lesson 05](05_k_fold.ipynb) (K-fold) and [lesson 08](08_choosing.ipynb) (leaks). **Time:** 60 minutes.

# %% [markdown] lang="fr"
# # 09 · Quand les exemples ne sont pas indépendants
#
# **Vous saurez** choisir une méthode de découpage pour des lignes groupées ou ordonnées dans le temps, évaluer un modèle sur une classe rare, et dire ce que vaut une estimation quand la population change.
#
# **Prérequis :** la [leçon 03](03_hoeffding.ipynb) (borne de Hoeffding), la [leçon 05](05_k_fold.ipynb) (K-fold) et la [leçon 08](08_choosing.ipynb) (fuites). **Durée :** 60 minutes.

# %%
import numpy as np
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier

from coursekit import Patients, Practice, Screening, cv_risk, empirical_risk, set_language
from coursekit.figures import dependence as figures

set_language(tr("en", "fr"))
exercises = Practice("09_dependence")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## A diagnosis too good to be true?
#
# A clinic follows 40 patients, and has seen each of them 5 times. Each visit gives one row: ten measurements, and the patient's diagnosis, which never changes. We want to diagnose **new patients** with 1-NN. We need a *splitter*, the rule that divides the rows into training rows and test rows. As in lesson 05, we take `KFold` and shuffle the 200 rows.

# %% [markdown] lang="fr"
# ## Un diagnostic trop beau pour être vrai ?
#
# Une clinique suit 40 patients, qu’elle a vus 5 fois chacun. Chaque visite donne une ligne : dix mesures, et le diagnostic du patient, le même à toutes ses visites. Nous voulons diagnostiquer de **nouveaux patients** avec le 1-NN. Il nous faut une *méthode de découpage* : la règle qui répartit les lignes entre apprentissage et test. Comme à la leçon 05, prenons `KFold` et mélangeons les 200 lignes.

# %%
clinic = Patients(40, seed=1)
X, y, patient = clinic.visits(5)
figures.visits(X, patient)

# %%
nearest = KNeighborsClassifier(1)
shuffled = KFold(5, shuffle=True, random_state=0)
by_row = cv_risk(nearest, X, y, cv=shuffled).risk
print(tr(f"K-fold error: {by_row:.1%}", f"erreur K-fold : {100 * by_row:.1f} %"))

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** With 5 rows for each patient, the shuffled K-fold error of 1-NN is {{ by_row:.0% }}. No row was ever tested by a model that had seen it. How high could the risk on a new patient be: 2%, 10% or 50%?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Avec 5 lignes par patient, l’erreur K-fold du 1-NN, lignes mélangées, vaut {{ by_row:.0% }}. Aucune ligne n’a été testée par un modèle qui l’avait vue. Jusqu’où le risque sur un nouveau patient peut-il monter : 2 %, 10 % ou 50 % ?

# %%
model = KNeighborsClassifier(1).fit(X, y)
print(tr(f"true risk on a new patient: {clinic.risk(model):.1%}", f"vrai risque sur un nouveau patient : {100 * clinic.risk(model):.1f} %"))

# %% tags=["claim"]
from sklearn.model_selection import cross_val_score

assert by_row < 0.03 and clinic.risk(model) == 0.5
assert np.isclose(by_row, 1 - cross_val_score(nearest, X, y, cv=shuffled).mean())
assert (y.reshape(40, 5) == y[::5, None]).all()

# %% [markdown] lang="en"
# We chose each patient's diagnosis by tossing a coin, so nothing can be learnt about a new patient: the risk is exactly 1/2. But the nearest neighbour of a test row is nearly always another visit of the same patient. The model has learnt to **recognise patients**, and our split rewarded it. This is a leak.
#
# ## Groups: keep each patient on one side
#
# The cure is to shuffle patients instead of rows. `GroupKFold` does so, given each row's group.

# %% [markdown] lang="fr"
# Nous avons tiré à pile ou face le diagnostic de chaque patient. Il n’y a donc rien à apprendre sur un nouveau patient : le risque vaut exactement 1/2. Mais le plus proche voisin d’une ligne de test est presque toujours une autre visite du même patient. Le modèle a appris à **reconnaître les patients**, et notre découpage l’en a récompensé. C’est une fuite.
#
# ## Des groupes : chaque patient d’un seul côté
#
# Le remède consiste à mélanger les patients plutôt que les lignes. C’est ce que fait `GroupKFold`, à qui l’on donne le groupe de chaque ligne.

# %% tags=["slide"]
grouped = GroupKFold(5, shuffle=True, random_state=0)
figures.patient_splits(patient, shuffled, grouped)

# %% tags=["claim"]
neighbour = model.kneighbors(n_neighbors=1, return_distance=False)[:, 0]
assert np.mean(patient[neighbour] == patient) > 0.95
few = patient[:40]
assert all(set(few[train]) & set(few[test]) for train, test in shuffled.split(few))
assert not any(set(few[train]) & set(few[test]) for train, test in grouped.split(few, groups=few))

# %% [markdown] lang="en"
# Here it is by hand, then with `coursekit` and scikit-learn. All three shuffle the patients in the same way, so they must agree.

# %% [markdown] lang="fr"
# Faisons-le à la main, puis avec `coursekit` et scikit-learn. Les trois mélangent les patients de la même façon : ils doivent donc s’accorder.

# %%
order = np.random.RandomState(0).permutation(40)  # the generator that scikit-learn uses || le générateur qu’utilise scikit-learn
errors = []
for held_out in np.array_split(order, 5):
    test = np.isin(patient, held_out)  # True on these patients' rows || vrai sur les lignes de ces patients
    f = KNeighborsClassifier(1).fit(X[~test], y[~test])  # ~ means "not" || ~ signifie « non »
    errors.append(np.mean(f.predict(X[test]) != y[test]))

# %%
from sklearn.model_selection import cross_val_score

with_coursekit = cv_risk(nearest, X, y, cv=grouped, groups=patient).risk
with_sklearn = 1 - cross_val_score(nearest, X, y, cv=grouped, groups=patient).mean()
print(tr("by hand", "à la main"), f"{np.mean(errors):.3f}   coursekit {with_coursekit:.3f}   scikit-learn {with_sklearn:.3f}")

# %% tags=["claim"]
assert np.allclose([with_coursekit, with_sklearn], np.mean(errors))

# %% [markdown] lang="en"
# The proof of lesson 05 needed the held-out examples to be independent of the training set. That is true again, with one patient in the role of one example.
#
# Try three things. Lower the number of visits to 1. Go back to 5, and lower the similarity. Last, change the draw and watch the right-hand bar.

# %% [markdown] lang="fr"
# La démonstration de la leçon 05 demandait que les exemples mis de côté soient indépendants de la base d’apprentissage. C’est de nouveau le cas, un patient jouant le rôle d’un exemple.
#
# Faites trois essais. Ramenez le nombre de visites à 1. Revenez à 5, et diminuez la ressemblance. Enfin, changez de tirage en surveillant la barre de droite.

# %%
figures.patients_explorer()

# %% tags=["claim"]
explorer = figures.patients_explorer()

def bars(**values):
    return np.array([explorer.chart(draw=draw, **values).panels[1].marks[0].y for draw in range(1, 21)])

def near_half(estimates):
    return abs(estimates.mean() - 0.5) < 4 * estimates.std(ddof=1) / np.sqrt(len(estimates))

rows, patients = bars().T
assert np.allclose([rows[0], patients[0]], [by_row, with_coursekit])
assert rows.mean() < 0.02 and near_half(patients) and patients.std() > np.sqrt(0.25 / 200)
assert near_half(bars(each=1)[:, 0]) and near_half(bars(similarity=0)[:, 0])

# %% [markdown] lang="en"
# The leak needs both: several rows for each patient, and rows that look alike. The estimate on whole patients is centred on 50%, but it moves a lot from draw to draw. Our 200 rows are worth less than 200 examples. How much less?
#
# Let $L_i$ and $L_j$ be the losses on two rows of one patient, each of expectation $R$ and variance $v$. Their **correlation** $\rho$ is defined by $\mathbb{E}[(L_i - R)(L_j - R)] = \rho v$. It is 0 if they are independent, and 1 if they are always equal.

# %% [markdown] lang="fr"
# Il faut deux conditions pour qu’il y ait fuite : plusieurs lignes par patient, et des lignes qui se ressemblent. L’estimation par patient est centrée sur 50 %, mais elle varie beaucoup d’un tirage à l’autre. Nos 200 lignes ne valent pas 200 exemples. Combien en valent-elles ?
#
# Notons $L_i$ et $L_j$ les pertes sur deux lignes d’un même patient, chacune d’espérance $R$ et de variance $v$. Leur **corrélation** $\rho$ est définie par $\mathbb{E}[(L_i - R)(L_j - R)] = \rho v$. Elle vaut 0 si elles sont indépendantes, et 1 si elles sont toujours égales.

# %% [markdown] lang="en" tags=["statement"]
# > **Count groups, not rows.** A fixed model is tested on $G$ i.i.d. groups of $r$ rows each. Each loss has variance $v$, and two losses of one group have correlation $\rho$. Then
# >
# > $$\operatorname{Var} R_{\text{test}}(f) = \frac{v}{G r}\,\big(1 + (r - 1)\rho\big)$$
# >
# > For a loss in $[0, 1]$, Hoeffding's bound (7.1) holds with $G$ in place of $m_{\text{test}}$.

# %% [markdown] lang="fr" tags=["statement"]
# > **Compter les groupes, pas les lignes.** On teste un modèle fixé sur $G$ groupes i.i.d. de $r$ lignes chacun. Chaque perte a pour variance $v$, et deux pertes d’un même groupe ont pour corrélation $\rho$. Alors
# >
# > $$\operatorname{Var} R_{\text{test}}(f) = \frac{v}{G r}\,\big(1 + (r - 1)\rho\big)$$
# >
# > Pour une perte dans $[0, 1]$, la borne de Hoeffding (7.1) est valable avec $G$ à la place de $m_{\text{test}}$.

# %% [markdown] lang="en"
# **Proof.**
#
# 1. Expand the square of $\sum_i (L_i - R)$ over one group. There are $r$ squares, each of expectation $v$, and $r(r - 1)$ products, each of expectation $\rho v$.
# 2. Divide by $r^2$: the mean loss of a group has variance $\frac{v}{r}(1 + (r - 1)\rho)$.
# 3. The test error is the mean of $G$ such means, which are i.i.d. So we divide the variance by $G$. They also lie in $[0, 1]$, so Hoeffding's inequality applies to them. ∎
#
# Let us check the formula on 400 test sets, each of 40 new patients.

# %% [markdown] lang="fr"
# **Démonstration.**
#
# 1. Développons le carré de $\sum_i (L_i - R)$ sur un groupe. On obtient $r$ carrés, d’espérance $v$ chacun, et $r(r - 1)$ produits, d’espérance $\rho v$ chacun.
# 2. Divisons par $r^2$ : la perte moyenne d’un groupe a pour variance $\frac{v}{r}(1 + (r - 1)\rho)$.
# 3. L’erreur de test est la moyenne de $G$ telles moyennes, qui sont i.i.d. On divise donc la variance par $G$. Elles sont aussi dans $[0, 1]$ : l’inégalité de Hoeffding s’y applique. ∎
#
# Vérifions la formule sur 400 bases de test, de 40 nouveaux patients chacune.

# %%
X_new, y_new, _ = Patients(400 * 40, seed=0).visits(5)
losses = (model.predict(X_new) != y_new).reshape(400, 40, 5)  # test set, patient, visit || base de test, patient, visite
rho = np.corrcoef(losses[:, :, 0].ravel(), losses[:, :, 1].ravel())[0, 1]
spread, formula = losses.mean(axis=(1, 2)).std(), np.sqrt(losses.var() / 200 * (1 + 4 * rho))
print(tr(f"ρ = {rho:.2f}; spread: measured {spread:.3f}, formula {formula:.3f}", f"ρ = {rho:.2f} ; dispersion : mesurée {spread:.3f}, formule {formula:.3f}"))

# %% tags=["claim"]
assert abs(spread / formula - 1) < 4 / np.sqrt(2 * 400) and spread > 1.3 * np.sqrt(0.25 / 200)
assert abs(losses.mean() - 0.5) < 4 * spread / np.sqrt(400)

# %% [markdown] lang="en"
# These 200 rows are as precise as $200/(1 + 4\rho) \approx {{ 200 / (1 + 4 * rho):.0f }}$ independent ones. In real work $\rho$ is unknown, so the bound allows for the worst case, $\rho = 1$, and counts 40.
#
# Was the shuffled estimate simply wrong? No: it answered another question. Let the **same** 40 patients come back 250 times each.

# %% [markdown] lang="fr"
# Ces 200 lignes donnent la même précision que $200/(1 + 4\rho) \approx {{ 200 / (1 + 4 * rho):.0f }}$ lignes indépendantes. En pratique, on ignore $\rho$ : par prudence, la borne se place dans le pire cas, $\rho = 1$, et n’en compte que 40.
#
# L’estimation par lignes mélangées était-elle simplement fausse ? Non : elle répondait à une autre question. Faisons revenir les **mêmes** 40 patients, 250 fois chacun.

# %%
X_again, y_again, _ = clinic.visits(250, seed=1)
known = empirical_risk(model, X_again, y_again)
print(tr(f"risk on a known patient: {known:.1%}", f"risque sur un patient connu : {100 * known:.1f} %"))

# %% tags=["claim"]
assert abs(known - by_row) < 3 * np.sqrt(known * (1 - known) / 200)

# %% [markdown] lang="en"
# One model has two risks, because it has two uses. Hence the rule of this lesson: **a split must imitate the model's use.** The test rows must be new in the same way as tomorrow's examples: new patients, or later days.

# %% [markdown] lang="fr"
# Un même modèle a deux risques, parce qu’il a deux usages. D’où la règle de cette leçon : **un découpage doit imiter l’usage du modèle.** Les lignes de test doivent être nouvelles de la même façon que les exemples de demain : de nouveaux patients, ou des jours à venir.

# %% [markdown] lang="en"
# ## Time: never train on the future
#
# We have the level of a lake on 200 days, and must forecast the next 20. Each day the level moves by an independent Gaussian step of variance 1: this is a **random walk**.
#
# Our model joins the training points with straight lines. After the last one, it keeps predicting the last level. We write it as a Python class, since `cv_risk` accepts any object that has `fit` and `predict`.

# %% [markdown] lang="fr"
# ## Le temps : ne jamais apprendre sur le futur
#
# Nous connaissons le niveau d’un lac sur 200 jours, et devons prévoir les 20 suivants. Chaque jour, le niveau fait un pas gaussien indépendant, de variance 1 : c’est une **marche aléatoire**.
#
# Notre modèle relie les points d’apprentissage par des segments. Au-delà du dernier, il prédit toujours le même niveau. Nous l’écrivons sous forme de classe Python, car `cv_risk` accepte tout objet muni de `fit` et de `predict`.

# %%
class JoinTheDots:
    def fit(self, X, y):
        self.days, self.levels = X[:, 0], y
        return self

    def predict(self, X):
        return np.interp(X[:, 0], self.days, self.levels)

# %% [markdown] lang="en"
# `TimeSeriesSplit` cuts the series at several dates. Each time, it trains on the days before the cut and tests on those just after. We draw 200 lakes, and look at one iteration on the first.

# %% [markdown] lang="fr"
# `TimeSeriesSplit` coupe la série à plusieurs dates. À chaque fois, il apprend sur les jours qui précèdent la coupure et teste sur ceux qui la suivent. Tirons 200 lacs, et regardons une itération sur le premier.

# %% tags=["slide"]
days = np.arange(1, 201)[:, None]
lakes = np.random.default_rng(0).normal(size=(200, 200)).cumsum(axis=1)
shuffled_days, forward = KFold(10, shuffle=True, random_state=0), TimeSeriesSplit(8, test_size=20)
figures.filling_and_forecasting(JoinTheDots(), days, lakes[0], shuffled_days, forward)

# %% [markdown] lang="en"
# The true risk is easy to find. After $h$ days, the forecast is off by the sum of $h$ independent steps, so its expected squared error is $h$. The mean over $h = 1, \dots, 20$ is 10.5. Which splitter finds it? We also try K-fold without shuffling, which tests on blocks of 20 days.

# %% [markdown] lang="fr"
# Le vrai risque se calcule facilement. Au bout de $h$ jours, la prévision se trompe de la somme de $h$ pas indépendants : l’espérance de son erreur quadratique vaut $h$. La moyenne pour $h = 1, \dots, 20$ est 10,5. Quel découpage la retrouve ? Essayons aussi le K-fold sans mélange, qui teste sur des blocs de 20 jours.

# %%
splitters = {
    tr("shuffled KFold", "KFold avec mélange"): shuffled_days,
    tr("KFold in blocks", "KFold par blocs"): KFold(10),
    "TimeSeriesSplit": forward,
}
estimates = {}
for name, cv in splitters.items():
    results = [cv_risk(JoinTheDots(), days, lake, cv=cv, loss="squared") for lake in lakes]
    estimates[name] = [result.risk for result in results]
figures.forecast_errors(estimates, risk=np.mean(range(1, 21)))

# %% tags=["claim"]
def expected_loss(day, seen):
    # A random walk pinned a days before and b days after has variance ab / (a + b).
    gaps = [gap.min() for gap in (day - seen[seen < day], seen[seen > day] - day) if len(gap)]
    return 1 / sum(1 / gap for gap in gaps)

exact = [np.mean([expected_loss(day, train) for train, test in cv.split(days) for day in test]) for cv in splitters.values()]
for found, expected in zip(estimates.values(), exact, strict=True):
    assert abs(np.mean(found) - expected) < 4 * np.std(found) / np.sqrt(200)
assert exact[0] < 10.5 / 10 and 0.45 < exact[1] / 10.5 < 0.55 and np.isclose(exact[2], 10.5)

# %% [markdown] lang="en"
# With shuffling, the estimate is {{ np.mean(list(estimates.values())[0]):.1f }} instead of 10.5. With blocks it is still only about half the true risk, since most blocks have training days on both sides. Only `TimeSeriesSplit` imitates a forecast.
#
# Set its `test_size` to the number of days that you must forecast. Real series also change their behaviour, and no splitter foresees that.
#
# ## A rare class: stratify, and report each class
#
# Even independent rows can mislead, in two more ways. In a town, 5% of people have some disease. A blood marker is Gaussian with variance 1, centred on 0 for the healthy and on 3 for the ill. `LinearDiscriminantAnalysis` learns a threshold on it from 200 people.
#
# Shuffling leaks nothing here. But it spreads the ill unevenly: some folds have none to test, and others take several away from training. `StratifiedKFold` deals out each class separately. This is a modest gain; what matters most is to measure each class on its own.

# %% [markdown] lang="fr"
# Avec le mélange, l’estimation vaut {{ np.mean(list(estimates.values())[0]):.1f }} au lieu de 10,5. Avec des blocs, elle reste environ deux fois trop petite, car la plupart des blocs ont des jours d’apprentissage des deux côtés. Seul `TimeSeriesSplit` met le modèle en situation de prévoir.
#
# Réglez son `test_size` sur le nombre de jours à prévoir. Les vraies séries changent aussi de comportement, et cela, aucun découpage ne le prévoit.
#
# ## Une classe rare : stratifier, et détailler par classe
#
# Même indépendantes, les lignes peuvent encore tromper de deux façons. Dans une ville, 5 % des habitants ont une certaine maladie. Un marqueur sanguin suit une loi gaussienne de variance 1, centrée sur 0 chez les personnes saines et sur 3 chez les malades. `LinearDiscriminantAnalysis` apprend un seuil sur ce marqueur à partir de 200 personnes.
#
# Ici, le mélange ne crée aucune fuite. Mais il répartit mal les malades : certains paquets n’en ont aucun à tester, d’autres en retirent plusieurs à l’apprentissage. `StratifiedKFold` distribue chaque classe séparément. Le gain est modeste ; l’essentiel est de mesurer l’erreur classe par classe.

# %%
town = Screening(prevalence=0.05)
marker, ill = town.sample(200, seed=3)
stratified = StratifiedKFold(10, shuffle=True, random_state=0)
figures.ill_in_each_fold(ill, KFold(10, shuffle=True, random_state=0), stratified)

# %% tags=["claim"]
plain, dealt = (panel.marks[0].y for panel in figures.ill_in_each_fold(ill, KFold(10, shuffle=True, random_state=0), stratified).panels)
assert plain.count(0) > 1 and min(dealt) >= 1 and np.ptp(dealt) <= 1 and sum(plain) == sum(dealt) == ill.sum()

# %%
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

screener = LinearDiscriminantAnalysis(solver="lsqr").fit(marker, ill)
losses = cv_risk(screener, marker, ill, cv=stratified).losses  # each row's loss when held out || la perte de chaque ligne mise de côté
on_healthy, on_ill = town.class_risks(screener)

# %%
rows = {
    tr("everyone", "ensemble"): (losses, town.risk(screener)),
    tr("healthy", "sains"): (losses[ill == 0], on_healthy),
    tr("ill", "malades"): (losses[ill == 1], on_ill),
}
for name, (found, risk) in rows.items():
    print(tr(f"{name:8}   K-fold {found.mean():5.1%}   true risk {risk:5.1%}", f"{name:8}   K-fold {100 * found.mean():4.1f} %   vrai risque {100 * risk:4.1f} %"))

# %% tags=["claim"]
from scipy.stats import norm

threshold = -screener.intercept_[0] / screener.coef_[0, 0]
assert np.allclose([on_healthy, on_ill], [norm.sf(threshold), norm.cdf(threshold, 3)], rtol=0, atol=2e-5)
assert town.risk(screener) < 0.03 and on_ill > 0.2
assert np.isclose(town.risk(lambda X: np.zeros(len(X))), 0.05)

# %% [markdown] lang="en"
# The overall error looks fine, but calling everyone healthy would already have an error of 5%. The last line is the one that matters: the model misses {{ on_ill:.0% }} of the ill.
#
# K-fold says {{ losses[ill == 1].mean():.0% }}, but from only {{ ill.sum():d }} people: a rate measured on so few has a standard error of about {{ 100 * np.sqrt(on_ill * (1 - on_ill) / ill.sum()):.0f }} points. Stratifying shares out the ill; it does not add any.
#
# ## A shift: tomorrow's examples come from elsewhere
#
# We refit on 2,000 people from the town. The model is then sent to a hospital, where 40% of those tested are ill. The distribution has **shifted**, and no split of the town's data looks like the hospital. One kind of shift is easy to repair.

# %% [markdown] lang="fr"
# L’erreur d’ensemble semble bonne, mais déclarer tout le monde sain donnerait déjà 5 %. C’est la dernière ligne qui compte : le modèle laisse passer {{ on_ill:.0% }} des malades.
#
# Le K-fold annonce {{ losses[ill == 1].mean():.0% }}, mais sur {{ ill.sum():d }} personnes seulement : un taux mesuré sur si peu de cas a une erreur type d’environ {{ 100 * np.sqrt(on_ill * (1 - on_ill) / ill.sum()):.0f }} points. La stratification répartit les malades ; elle n’en ajoute aucun.
#
# ## Un changement de loi : les exemples de demain viennent d’ailleurs
#
# Réapprenons le modèle, sur 2 000 habitants. Il part ensuite dans un hôpital, où 40 % des personnes testées sont malades. **La loi a changé**, et aucun découpage des données de la ville ne ressemble à l’hôpital. Il existe un cas où l’estimation se corrige facilement.

# %% [markdown] lang="en" tags=["statement"]
# > **When only the shares of the classes change.** Let $e_c$ be the probability that a fixed classifier $f$ is wrong on an example of class $c$. Suppose that in a new population class $c$ has the share $q_c$, and that within each class the distribution of $\boldsymbol{X}$ is unchanged. Then the risk there is
# >
# > $$R'(f) = \sum_c q_c\, e_c$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Quand seules les proportions des classes changent.** Soit $e_c$ la probabilité qu’un classifieur fixé $f$ se trompe sur un exemple de la classe $c$. Supposons que, dans une nouvelle population, la classe $c$ soit en proportion $q_c$, et que la loi de $\boldsymbol{X}$ dans chaque classe soit inchangée. Le risque y vaut alors
# >
# > $$R'(f) = \sum_c q_c\, e_c$$

# %% [markdown] lang="en"
# **Proof.** A new example is of class $c$ with probability $q_c$. The model's chance of a mistake then depends only on the distribution of $\boldsymbol{X}$ in that class, so it is still $e_c$. Add over the classes. ∎
#
# So we estimate each $e_c$ in town, and **reweight**.

# %% [markdown] lang="fr"
# **Démonstration.** Un nouvel exemple est de la classe $c$ avec probabilité $q_c$. La probabilité que le modèle se trompe ne dépend alors que de la loi de $\boldsymbol{X}$ dans cette classe : elle vaut toujours $e_c$. Il reste à sommer sur les classes. ∎
#
# On estime donc chaque $e_c$ en ville, puis on **repondère**.

# %%
marker, ill = town.sample(2000, seed=3)
screener = LinearDiscriminantAnalysis(solver="lsqr").fit(marker, ill)
losses = cv_risk(screener, marker, ill, cv=stratified).losses
reweighted = 0.6 * losses[ill == 0].mean() + 0.4 * losses[ill == 1].mean()
hospital = Screening(prevalence=0.4)
print(tr(f"K-fold {losses.mean():.1%}, reweighted {reweighted:.1%}, true risk {hospital.risk(screener):.1%}", f"K-fold {100 * losses.mean():.1f} %, repondérée {100 * reweighted:.1f} %, vrai risque {100 * hospital.risk(screener):.1f} %"))

# %% [markdown] lang="en"
# The plain K-fold error is far too low. The reweighted one is right, up to the noise of measuring on {{ ill.sum():d }} ill people.
#
# ## Break it: the instrument drifts
#
# Change the share of ill people. Then make the hospital's instrument read too low, which we call a *drift*: the marker's distribution now changes within each class.

# %% [markdown] lang="fr"
# L’erreur K-fold brute est bien trop basse. L’erreur repondérée est juste, au bruit près d’une mesure faite sur {{ ill.sum():d }} malades.
#
# ## Cassons l’hypothèse : l’appareil dérive
#
# Faites varier la proportion de malades. Puis faites en sorte que l’appareil de l’hôpital donne des valeurs trop basses : c’est une *dérive*, qui change la loi du marqueur à l’intérieur de chaque classe.

# %%
figures.shift_explorer(screener, ill, losses)

# %% tags=["claim"]
from scipy.stats import norm

threshold = -screener.intercept_[0] / screener.coef_[0, 0]
explorer = figures.shift_explorer(screener, ill, losses)
drawn = {}
for drift in (0, -1):
    band, _, kfold, mixed, risk = explorer.chart(drift=drift).panels[1].marks
    drawn[drift] = np.interp(0.4, risk.x, risk.y)
    assert abs(drawn[drift] - 0.6 * norm.sf(threshold, drift) - 0.4 * norm.cdf(threshold, 3 + drift)) < 2e-5
    assert (band.low[5:] <= risk.y[5:]).all() and (risk.y[5:] <= band.high[5:]).all() == (drift == 0)
    assert kfold.y == losses.mean() and np.isclose(np.interp(0.4, mixed.x, mixed.y), reweighted)
assert abs(reweighted - drawn[0]) < 3 * 0.4 * np.sqrt(0.25 / ill.sum())
assert drawn[0] > 4 * losses.mean() and drawn[-1] > 1.5 * reweighted

# %% [markdown] lang="en"
# With no drift, the reweighted error follows the true risk. (Its band of ± 2 standard errors is only a rough guide: lesson 10 says why.) With a drift, the true risk moves and neither estimate does: nothing in the town's data can reveal it. The remedy is a test set from the hospital.

# %% [markdown] lang="fr"
# Sans dérive, l’erreur repondérée suit le vrai risque. (Sa bande de ± 2 erreurs types n’est qu’indicative : la leçon 10 dira pourquoi.) Avec une dérive, le vrai risque bouge et aucune des deux estimations ne le suit : rien, dans les données de la ville, ne peut la révéler. Le remède est une base de test recueillie à l’hôpital.

# %% [markdown] lang="en" tags=["slide"]
# ## Which splitter answers which question
#
# | How good is the model on… | Split with |
# |---|---|
# | a new example from the same i.i.d. source? | `KFold(shuffle=True)` |
# | the same, when a class is rare? | `StratifiedKFold(shuffle=True)` |
# | a new patient, customer or speaker? | `GroupKFold`; `StratifiedGroupKFold` if a class is rare |
# | a new hospital, when you have data from several? | `LeaveOneGroupOut`, with hospitals as groups |
# | the days to come? | `TimeSeriesSplit`, on rows sorted by date |
# | a population that is not in your data? | No splitter: collect a test set there. |
#
# The same rule applies when you set a test set aside: take whole groups, or the latest dates.

# %% [markdown] lang="fr" tags=["slide"]
# ## À chaque question son découpage
#
# | Que vaut le modèle sur… | Découper avec |
# |---|---|
# | un nouvel exemple de la même source i.i.d. ? | `KFold(shuffle=True)` |
# | la même chose, quand une classe est rare ? | `StratifiedKFold(shuffle=True)` |
# | un nouveau patient, client ou locuteur ? | `GroupKFold` ; `StratifiedGroupKFold` si une classe est rare |
# | un nouvel hôpital, quand on a les données de plusieurs ? | `LeaveOneGroupOut`, un groupe par hôpital |
# | les jours à venir ? | `TimeSeriesSplit`, sur des lignes triées par date |
# | une population absente de vos données ? | Aucun découpage : recueillez-y une base de test. |
#
# La même règle vaut pour mettre de côté une base de test : prenez des groupes entiers, ou les dates les plus récentes.

# %% [markdown] lang="en"
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `leaked_share(patient, train, test)` checks a split. It receives three NumPy arrays: each row's patient, the numbers of the training rows, and the numbers of the test rows. Return the share of the **test rows** whose patient also has a training row.

# %% [markdown] lang="fr"
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `leaked_share(patient, train, test)` contrôle un découpage. Elle reçoit trois tableaux NumPy : le patient de chaque ligne, les numéros des lignes d’apprentissage et ceux des lignes de test. Renvoyez la proportion des **lignes de test** dont le patient a aussi une ligne d’apprentissage.

# %% tags=["answer"]
def leaked_share(patient, train, test):
    return ...

exercises.check("leaked_share", leaked_share)

# %% tags=["key"]
@function(
    examples=[(np.array([7, 7, 7, 8, 9, 9, 4, 4]), np.array([0, 3, 6, 7]), np.array([1, 2, 4]))],
    cases=lambda rng: [(rng.integers(100, 100 + m // 2, m), *np.split(rng.permutation(m), [m // 2])) for m in (14, 31, 60)],
    hints=[
        tr("`patient[train]` gives the patients of the training rows.", "`patient[train]` donne les patients des lignes d’apprentissage."),
        tr("`np.isin(a, b)` says, for each element of `a`, whether it is in `b`.", "`np.isin(a, b)` indique, pour chaque élément de `a`, s’il figure dans `b`."),
    ],
    explanation=tr("If the model is meant for new patients, this share must be 0 for every split.", "Si le modèle est destiné à de nouveaux patients, cette proportion doit être nulle pour chaque découpage."),
)
def leaked_share(patient, train, test):
    return np.mean(np.isin(patient[test], patient[train]))

@leaked_share.mistake(tr("You compared row numbers, which never overlap. The leak goes through the patients of those rows.", "Vous avez comparé les numéros de ligne, qui ne se recouvrent jamais. La fuite passe par les patients de ces lignes."))
def shared_rows(patient, train, test):
    return np.mean(np.isin(test, train))

@leaked_share.mistake(tr("This is the share of the training rows. Swap the two sides.", "C’est la proportion des lignes d’apprentissage. Échangez les deux côtés."))
def swapped(patient, train, test):
    return np.mean(np.isin(patient[train], patient[test]))

@leaked_share.mistake(tr("This is the share of the tested patients. A patient with two test rows must count twice.", "C’est la proportion des patients testés. Un patient qui a deux lignes de test doit compter deux fois."))
def each_patient_once(patient, train, test):
    return np.mean(np.isin(np.unique(patient[test]), patient[train]))

@leaked_share.mistake(tr("This is a number of rows. Divide it by the number of test rows.", "C’est un nombre de lignes. Divisez-le par le nombre de lignes de test."))
def counted(patient, train, test):
    return np.sum(np.isin(patient[test], patient[train]))

# %% [markdown] lang="en"
# **2. Compute a number.** Where 2% of people are ill, a classifier is wrong on 1% of the healthy and on 40% of the ill. It moves to a ward where 25% are ill; nothing else changes. What is its risk there? Give a number between 0 and 1, to three significant digits.

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Là où 2 % des gens sont malades, un classifieur se trompe sur 1 % des personnes saines et sur 40 % des malades. On l’installe dans un service qui compte 25 % de malades ; rien d’autre ne change. Quel y est son risque ? Donnez un nombre entre 0 et 1, à trois chiffres significatifs.

# %% tags=["answer"]
ward_risk = ...  # between 0 and 1 || entre 0 et 1
exercises.check("ward_risk", ward_risk)

# %% tags=["key"]
@value(
    hints=[
        tr("The error rate within each class stays the same.", "Le taux d’erreur dans chaque classe reste le même."),
        tr("Weigh each class's error rate by its share in the ward.", "Pondérez le taux d’erreur de chaque classe par sa proportion dans le service."),
    ],
    explanation=tr("The risk is six times what it was, with the same model. A risk belongs to a model and a population together.", "Le risque est multiplié par six, à modèle inchangé. Un risque se rapporte à la fois à un modèle et à une population."),
)
def ward_risk():
    return 0.75 * 0.01 + 0.25 * 0.40

@ward_risk.mistake(tr("That is the risk in the old population. A risk does not travel with the model: use the ward's shares.", "C’est le risque dans l’ancienne population. Le risque ne voyage pas avec le modèle : prenez les proportions du service."))
def at_home():
    return 0.98 * 0.01 + 0.02 * 0.40

@ward_risk.mistake(tr("You gave both classes the same weight. Only a quarter of the ward is ill.", "Vous avez donné le même poids aux deux classes. Le service ne compte qu’un quart de malades."))
def balanced():
    return (0.01 + 0.40) / 2

@ward_risk.mistake(tr("This counts only the ill who are missed. Add the mistakes on the healthy.", "Vous ne comptez que les malades non détectés. Ajoutez les erreurs sur les personnes saines."))
def only_the_ill():
    return 0.25 * 0.40

# %% [markdown] lang="en"
# **3. Predict, then run.** By accident, half of the rows of a large table were saved a second time. The classes are coin tosses, and the original rows are i.i.d. What is the mean leave-one-out error of 1-NN on this table? Give a number between 0 and 1, to three significant digits. Answer first, then run the second cell.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Par accident, la moitié des lignes d’un grand tableau ont été enregistrées une seconde fois. Les classes sont tirées à pile ou face, et les lignes d’origine sont i.i.d. Que vaut en moyenne l’erreur leave-one-out du 1-NN sur ce tableau ? Donnez un nombre entre 0 et 1, à trois chiffres significatifs. Répondez d’abord, puis exécutez la seconde cellule.

# %% tags=["answer"]
loo_with_copies = ...  # between 0 and 1 || entre 0 et 1
exercises.check("loo_with_copies", loo_with_copies)

# %%
from coursekit import CoinFlips, loo_risk

X_once, y_once = CoinFlips(d=2).sample(10_000, seed=0)
X_saved, y_saved = np.concatenate([X_once, X_once[:5000]]), np.concatenate([y_once, y_once[:5000]])
if loo_with_copies is not ...:
    print(tr("leave-one-out error:", "erreur leave-one-out :"), f"{loo_risk(nearest, X_saved, y_saved).risk:.2f}")

# %% tags=["claim"]
held_out = loo_risk(nearest, X_saved, y_saved)
assert not held_out.losses[:5000].any() and not held_out.losses[10_000:].any()
# Two rows that are each other's nearest neighbour share a loss, which at most doubles the variance.
assert abs(held_out.risk - exercises.questions["loo_with_copies"]()) < 3 * np.sqrt(2 * 0.25 * 5000) / 15_000

# %% tags=["key"]
@value(
    hints=[
        tr("Leave out a row that has a copy. Which remaining row is closest to it? And if it has none?", "Mettez de côté une ligne qui a une copie. Quelle ligne restante en est la plus proche ? Et si elle n’en a pas ?"),
        tr("Start from 100 original rows. How many rows does the table hold, and how many of them have no copy?", "Partez de 100 lignes d’origine. Combien le tableau en compte-t-il, et combien n’ont pas de copie ?"),
    ],
    explanation=tr("Only one row in three has no copy, and half of those are misclassified. The true risk is still 1/2. Copies are groups whose rows are perfectly alike: look for them before you split.", "Une ligne sur trois seulement n’a pas de copie, et la moitié de celles-là sont mal classées. Le vrai risque reste de 1/2. Des copies forment des groupes de lignes parfaitement semblables : cherchez-les avant de découper."),
)
def loo_with_copies():
    return (2 / 3) * 0 + (1 / 3) * 0.5

@loo_with_copies.mistake(tr("That is the true risk. Leave-one-out is nearly unbiased only if the rows are independent, and a row is not independent of its copy.", "C’est le vrai risque. Le leave-one-out n’est presque sans biais que si les lignes sont indépendantes ; or une ligne n’est pas indépendante de sa copie."))
def the_risk():
    return 0.5

@loo_with_copies.mistake(tr("That would be so if every row had a copy. On the others, 1-NN can only guess.", "Ce serait le cas si chaque ligne avait une copie. Sur les autres, le 1-NN ne peut que deviner."))
def all_copied():
    return 0.0

@loo_with_copies.mistake(tr("You counted the original rows. The copies are held out too, so each copied row counts twice.", "Vous avez compté les lignes d’origine. Les copies sont mises de côté elles aussi : chaque ligne copiée compte deux fois."))
def originals_only():
    return 0.25

# %% [markdown] lang="en"
# **4. Choose.** Thirty speakers have each recorded 200 spoken commands, saved in random order. Your model must understand customers whom it has never heard. How do you cross-validate it?
#
# - **a.** With shuffled `KFold`, so that no fold depends on the order of the rows.
# - **b.** With `GroupKFold`, one group for each speaker.
# - **c.** With `StratifiedKFold` on the speakers, so that every fold holds every voice.
# - **d.** With leave-one-out, which has almost no bias.

# %% [markdown] lang="fr"
# **4. Choisir.** Trente locuteurs ont enregistré chacun 200 commandes vocales, rangées au hasard. Votre modèle devra comprendre des clients qu’il n’a jamais entendus. Quelle validation croisée faites-vous ?
#
# - **a.** Un `KFold` avec mélange, pour qu’aucun paquet ne dépende de l’ordre des lignes.
# - **b.** Un `GroupKFold`, avec un groupe par locuteur.
# - **c.** Un `StratifiedKFold` sur les locuteurs, pour que chaque paquet contienne toutes les voix.
# - **d.** Un leave-one-out, qui n’a presque pas de biais.

# %% tags=["answer"]
new_voices = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("new_voices", new_voices)

# %% tags=["key"]
new_voices = choice(
    "b",
    wrong={
        "a": tr("Shuffling is not always right. It puts each speaker on both sides, so it measures the risk on voices that the model already knows.", "Mélanger n’est pas toujours la bonne solution. Chaque locuteur se retrouve des deux côtés : vous mesurez le risque sur des voix que le modèle connaît déjà."),
        "c": tr("Stratifying does the opposite of grouping: it makes sure that every tested voice was heard in training.", "Stratifier fait le contraire de grouper : chaque voix testée aura été entendue à l’apprentissage."),
        "d": tr("That holds for independent rows. Here 199 recordings of the held-out voice stay in the training set.", "C’est vrai pour des lignes indépendantes. Ici, 199 enregistrements de la voix testée restent dans la base d’apprentissage."),
    },
    hints=[
        tr("What will be new about tomorrow's examples?", "Qu’auront de nouveau les exemples de demain ?"),
        tr("Which splitter tests on voices that are absent from training?", "Quel découpage teste sur des voix absentes de l’apprentissage ?"),
    ],
    explanation=tr("The customers are new speakers, so the test rows must come from new speakers too.", "Les clients sont de nouveaux locuteurs : les lignes de test doivent donc venir, elles aussi, de nouveaux locuteurs."),
)

# %% [markdown] lang="en"
# **5. Choose.** You have three years of daily sales, and must forecast next month's. Shuffled K-fold gives an error of 4, and `TimeSeriesSplit` with one-month test sets gives 19. What do you report?
#
# - **a.** 4, since shuffling removes the effect of the order of the rows.
# - **b.** 19, since it imitates a forecast.
# - **c.** 11.5, since one estimate is optimistic and the other pessimistic.
# - **d.** The error of `KFold` without shuffling, which respects the dates.

# %% [markdown] lang="fr"
# **5. Choisir.** Vous disposez de trois ans de ventes quotidiennes, et devez prévoir celles du mois prochain. Le K-fold avec mélange donne une erreur de 4 ; `TimeSeriesSplit`, avec des bases de test d’un mois, donne 19. Qu’annoncez-vous ?
#
# - **a.** 4, car le mélange supprime l’effet de l’ordre des lignes.
# - **b.** 19, car c’est l’erreur en situation de prévision.
# - **c.** 11,5, car une estimation est optimiste et l’autre pessimiste.
# - **d.** L’erreur de `KFold` sans mélange, qui respecte les dates.

# %% tags=["answer"]
sales_error = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("sales_error", sales_error)

# %% tags=["key"]
sales_error = choice(
    "b",
    wrong={
        "a": tr("Shuffling is not always right. It does not make rows independent: here it lets the model see the day before and the day after each test day.", "Mélanger n’est pas toujours la bonne solution. Cela ne rend pas les lignes indépendantes : ici, le modèle voit la veille et le lendemain de chaque jour de test."),
        "c": tr("These are not two noisy readings of one risk. They answer two questions, and only one of them is yours.", "Ce ne sont pas deux mesures bruitées d’un même risque. Elles répondent à deux questions, dont une seule est la vôtre."),
        "d": tr("Every block but the last is then predicted with the help of later days. On the lakes, this halved the error.", "Tous les blocs, sauf le dernier, sont alors prédits à l’aide de jours postérieurs. Sur les lacs, cela divisait l’erreur par deux."),
    },
    hints=[
        tr("Which days will you know when you make the real forecast?", "Quels jours connaîtrez-vous au moment de la vraie prévision ?"),
        tr("Which splitter never trains on a day that comes after a test day?", "Quel découpage n’apprend jamais sur un jour postérieur à un jour de test ?"),
    ],
    explanation=tr("Choose the splitter from the use of the model, before you see which number is nicer.", "Choisissez le découpage d’après l’usage du modèle, avant de voir quel nombre vous arrange."),
)

# %% [markdown] lang="en"
# **6. Choose.** 1,000 independent people were tested, and 10 of them are ill. A classifier has a stratified K-fold error of 1%. What do you know?
#
# - **a.** It finds about 99% of the ill.
# - **b.** It is good on both classes, since the folds were stratified.
# - **c.** Nothing, since a rare class makes the K-fold error leak.
# - **d.** It may be missing every ill person.

# %% [markdown] lang="fr"
# **6. Choisir.** On a testé 1 000 personnes indépendantes, dont 10 sont malades. Un classifieur a une erreur K-fold stratifiée de 1 %. Que savez-vous ?
#
# - **a.** Il détecte environ 99 % des malades.
# - **b.** Il est bon sur les deux classes, puisque les paquets sont stratifiés.
# - **c.** Rien, car une classe rare crée une fuite dans l’erreur K-fold.
# - **d.** Il se peut qu’il ne détecte aucun malade.

# %% tags=["answer"]
rare_class = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("rare_class", rare_class)

# %% tags=["key"]
rare_class = choice(
    "d",
    wrong={
        "a": tr("You read the overall error as the error on the ill. They carry only 1% of its weight.", "Vous avez pris l’erreur d’ensemble pour l’erreur sur les malades. Ils n’y pèsent que pour 1 %."),
        "b": tr("Stratifying keeps the classes' shares in each fold. It does not give the rare class more weight.", "La stratification conserve les proportions des classes dans chaque paquet. Elle ne donne pas plus de poids à la classe rare."),
        "c": tr("Nothing leaks between independent people. The estimate is sound, but is it the number that you need?", "Rien ne fuit entre des personnes indépendantes. L’estimation est saine, mais est-ce le nombre dont vous avez besoin ?"),
    },
    hints=[
        tr("How many mistakes is 1% of 1,000?", "Combien d’erreurs font 1 % de 1 000 ?"),
        tr("What is the error of a model that calls everyone healthy?", "Quelle est l’erreur d’un modèle qui déclare tout le monde sain ?"),
    ],
    explanation=tr("Calling everyone healthy also has an error of 1%. Report the error on each class, with the number of examples behind it.", "Déclarer tout le monde sain donne aussi 1 %. Annoncez l’erreur sur chaque classe, avec le nombre d’exemples sur lequel elle repose."),
)

# %% [markdown] lang="en"
# **7. Find the faulty step.** A fixed classifier is tested on 20 new, independent patients, with 100 scans each. Which is the **first** false step?
#
# - **a.** No test patient was used in training, so each scan's loss has expectation $R(f)$.
# - **b.** By linearity, the test error is unbiased.
# - **c.** There are 2,000 losses in $[0, 1]$, so (7.1) holds with $m_{\text{test}} = 2000$.
# - **d.** For $m_{\text{test}} = 2000$ and $\delta = 0.05$, the margin is under 3 points.

# %% [markdown] lang="fr"
# **7. Trouver l’étape fausse.** On teste un classifieur fixé sur 20 nouveaux patients indépendants, à raison de 100 images par patient. Quelle est la **première** étape fausse ?
#
# - **a.** Aucun patient de test n’a servi à l’apprentissage, donc la perte sur chaque image a pour espérance $R(f)$.
# - **b.** Par linéarité, l’erreur de test est sans biais.
# - **c.** Il y a 2 000 pertes dans $[0, 1]$, donc (7.1) s’applique avec $m_{\text{test}} = 2000$.
# - **d.** Pour $m_{\text{test}} = 2000$ et $\delta = 0{,}05$, la marge est inférieure à 3 points.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["claim"]
assert round(np.sqrt(np.log(20) / 4000), 3) == 0.027 and round(np.sqrt(np.log(20) / 40), 2) == 0.27
assert round(exercises.questions["ward_risk"]() / (0.98 * 0.01 + 0.02 * 0.4)) == 6

# %% tags=["key"]
faulty_step = choice(
    "c",
    wrong={
        "a": tr("This holds: each scan comes from a patient who is new to the model.", "C’est vrai : chaque image vient d’un patient que le modèle ne connaît pas."),
        "b": tr("Linearity needs no independence. Groups change the variance, not the expectation.", "La linéarité ne demande aucune indépendance. Les groupes changent la variance, pas l’espérance."),
        "d": tr("The arithmetic is right: it gives 2.7 points. But was 2,000 the number to use?", "Le calcul est juste : il donne 2,7 points. Mais fallait-il prendre 2 000 ?"),
    },
    hints=[
        tr("List the assumptions of Hoeffding's inequality.", "Énumérez les hypothèses de l’inégalité de Hoeffding."),
        tr("Suppose that the 100 scans of a patient are identical. How many examples are there really?", "Supposez que les 100 images d’un patient soient identiques. Combien y a-t-il vraiment d’exemples ?"),
    ],
    explanation=tr("The losses must also be independent. Only the 20 patients are, so the margin that we can guarantee is ten times wider: 27 points.", "Il faut aussi que les pertes soient indépendantes. Seuls les 20 patients le sont : la marge que l’on peut garantir est dix fois plus large, soit 27 points."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - **A split must imitate the model's use.** Shuffling the rows does not always do so.
# - For new **groups**, hold out whole groups, and count groups in Hoeffding's bound. For the **future**, train on the past only.
# - With a **rare class**, stratify and report the error on each class.
# - An estimate holds for the population that it was measured on. Reweighting the classes repairs a change in their shares, but not a change within a class.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - **Un découpage doit imiter l’usage du modèle.** Mélanger les lignes ne convient pas toujours.
# - Pour de nouveaux **groupes**, mettez de côté des groupes entiers, et comptez les groupes dans la borne de Hoeffding. Pour le **futur**, n’apprenez que sur le passé.
# - Avec une **classe rare**, stratifiez et annoncez l’erreur sur chaque classe.
# - Une estimation vaut pour la population où elle a été mesurée. Repondérer les classes corrige un changement de leurs proportions, mais pas un changement à l’intérieur d’une classe.

# %% [markdown] lang="en"
# **Next:** [10 · How sure is cross-validation?](10_how_sure.ipynb) Even when the examples are independent, the fold errors are not.

# %% [markdown] lang="fr"
# **Suite :** [10 · Quelle confiance accorder à la validation croisée ?](10_how_sure.ipynb) Même quand les exemples sont indépendants, les erreurs des paquets ne le sont pas.
