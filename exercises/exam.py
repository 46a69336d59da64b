# %% [markdown] lang="en"
# # Exam · Estimating the risk
#
# **Lessons** 01 to 06. **Time:** one hour. **Points:** {{ max_points:g }}. Allow about three minutes a point.
#
# The questions are independent. Run the cells in order. Replace each `...`, then run the check under it. A function is checked here on a few examples, and graded on others. For a number or a choice, the check looks only at the form of your answer. Your numbers may differ from your neighbour's.
#
# Use plain Python or NumPy, without `coursekit` or scikit-learn. Give at least three significant digits, and write probabilities as proportions. Save the notebook before you hand it in.
#
# **Hoeffding's inequality.** For $n$ i.i.d. variables $L_i$ with values in $[a, b]$, and $\varepsilon > 0$,
#
# $$P\Big\{ \mathbb{E} L_1 - \frac{1}{n} \sum_{i=1}^{n} L_i \geq \varepsilon \Big\} \leq \exp\Big( \frac{-2 n \varepsilon^2}{(b - a)^2} \Big)$$

# %% [markdown] lang="fr"
# # Examen · Estimer le risque
#
# **Leçons** 01 à 06. **Durée :** une heure. **Barème :** {{ max_points:g }} points. Comptez environ trois minutes par point.
#
# Les questions sont indépendantes. Exécutez les cellules dans l’ordre. Remplacez chaque `...`, puis lancez la vérification qui suit. Une fonction est vérifiée ici sur quelques exemples, et notée sur d’autres. Pour un nombre ou un choix, la vérification ne regarde que la forme de la réponse. Vos nombres peuvent différer de ceux de votre voisin.
#
# Travaillez en Python pur ou avec NumPy, sans `coursekit` ni scikit-learn. Donnez au moins trois chiffres significatifs, et écrivez les probabilités sous forme de proportions. Enregistrez le notebook avant de le rendre.
#
# **Inégalité de Hoeffding.** Pour $n$ variables i.i.d. $L_i$ à valeurs dans $[a, b]$, et $\varepsilon > 0$,
#
# $$P\Big\{ \mathbb{E} L_1 - \frac{1}{n} \sum_{i=1}^{n} L_i \geq \varepsilon \Big\} \leq \exp\Big( \frac{-2 n \varepsilon^2}{(b - a)^2} \Big)$$

# %% tags=["given"]
import numpy as np

# %% tags=["key"]
from coursekit.questions import choice, function, value, written

# %% [markdown] lang="en"
# ## 1. Mistakes have prices ({{ points:g }} points)
#
# A machine sorts waste into classes numbered from 0. Its loss is read from a table: `costs[c, p]` is the cost of predicting `p` when the true class is `c`.
#
# Write `mean_cost(y, predicted, costs)`, the empirical risk for this loss. All three arguments are NumPy arrays.

# %% [markdown] lang="fr"
# ## 1. Les erreurs ont un prix ({{ points:g }} points)
#
# Une machine trie des déchets en classes numérotées à partir de 0. Sa perte se lit dans un tableau : `costs[c, p]` est le coût de la prédiction `p` quand la vraie classe est `c`.
#
# Écrivez `mean_cost(y, predicted, costs)`, le risque empirique pour cette perte. Les trois arguments sont des tableaux NumPy.

# %% tags=["answer"]
def mean_cost(y, predicted, costs):
    return ...

# %% tags=["key"]
def sorted_waste(rng):
    return [
        (*rng.integers(classes, size=(2, m)), rng.integers(1, 20, (classes, classes)) * (1 - np.eye(classes)))
        for classes, m in [(2, 15), (3, 28), (5, 41)]
    ]


@function(
    points=2,
    examples=[(np.array([0, 1, 1, 0, 1]), np.array([0, 0, 0, 1, 1]), np.array([[0, 1], [10, 0]]))],
    cases=sorted_waste,
    forbidden=["coursekit.empirical_risk", "sklearn.confusion_matrix"],
)
def mean_cost(y, predicted, costs):
    return np.mean(costs[y, predicted])


@mean_cost.mistake(tr("You swapped the true class and the prediction. The table is not symmetric.", "Vous avez échangé la vraie classe et la prédiction. Le tableau n’est pas symétrique."))
def _(y, predicted, costs):
    return np.mean(costs[predicted, y])


@mean_cost.mistake(tr("This is the total cost, which grows with the number of examples. A risk does not.", "C’est le coût total, qui grandit avec le nombre d’exemples. Ce n’est pas le cas d’un risque."))
def _(y, predicted, costs):
    return np.sum(costs[y, predicted])


@mean_cost.mistake(tr("This is the mean cost of a mistake. The examples that are sorted correctly count too.", "C’est le coût moyen d’une erreur. Les exemples bien triés comptent aussi."))
def _(y, predicted, costs):
    return np.mean(costs[y, predicted][y != predicted])

# %% [markdown] lang="en"
# ## 2. Two test sets ({{ points:g }} point)
#
# A classifier was fitted to 1,000 examples, with a training error of 2%. Two laboratories then test it on new i.i.d. examples from the same distribution. One finds 10% on 200 examples, and the other 15% on 800. Of the estimates below that are unbiased, which has the smallest spread?
#
# - **a.** 8%, the error on all 2,000 examples.
# - **b.** 12.5%, the mean of the two test errors.
# - **c.** 14%, the error on both test sets together.
# - **d.** 15%, the error on the larger of the two test sets.

# %% [markdown] lang="fr"
# ## 2. Deux bases de test ({{ points:g }} point)
#
# Un classifieur a été appris sur 1 000 exemples, avec une erreur d’apprentissage de 2 %. Deux laboratoires le testent ensuite sur de nouveaux exemples i.i.d. de même loi. L’un trouve 10 % sur 200 exemples, l’autre 15 % sur 800. Parmi celles des estimations suivantes qui sont sans biais, laquelle a la plus faible dispersion ?
#
# - **a.** 8 %, l’erreur sur l’ensemble des 2 000 exemples.
# - **b.** 12,5 %, la moyenne des deux erreurs de test.
# - **c.** 14 %, l’erreur sur les deux bases de test réunies.
# - **d.** 15 %, l’erreur sur la plus grande des deux bases de test.

# %% tags=["answer"]
best_estimate = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"

# %% tags=["key"]
best_estimate = choice(
    "c",
    wrong={
        "a": tr("Half of these examples served to fit the classifier, so this estimate is optimistic.", "La moitié de ces exemples a servi à apprendre le classifieur : cette estimation est optimiste."),
        "b": tr("This is unbiased, but it gives the noisier test error as much weight as the other.", "C’est sans biais, mais la plus bruitée des deux erreurs de test y pèse autant que l’autre."),
        "d": tr("This is unbiased, but it throws away 200 valid test examples.", "C’est sans biais, mais cela jette 200 exemples de test valables."),
    },
)

# %% [markdown] lang="en"
# ## 3. A guarantee in degrees ({{ points:g }} points)
#
# The temperature of a greenhouse always lies between `low` and `high`. A fixed model predicts it, and its predictions are clipped to that range before use. The loss is the **absolute** error, $|y - f(\boldsymbol{x})|$.
#
# Write `temperature_bound(y, predicted, low, high, delta)`. It receives the temperatures of an i.i.d. test set and the predictions **before** clipping. It returns Hoeffding's one-sided bound on the risk of the clipped model, at confidence $1 - \delta$.

# %% [markdown] lang="fr"
# ## 3. Une garantie en degrés ({{ points:g }} points)
#
# La température d’une serre est toujours comprise entre `low` et `high`. Un modèle fixé la prédit, et ses prédictions sont ramenées dans cet intervalle avant usage. La perte est l’erreur **absolue**, $|y - f(\boldsymbol{x})|$.
#
# Écrivez `temperature_bound(y, predicted, low, high, delta)`. Elle reçoit les températures d’une base de test i.i.d. et les prédictions **brutes**. Elle renvoie la borne unilatérale de Hoeffding sur le risque du modèle aux prédictions ainsi ramenées, au niveau de confiance $1 - \delta$.

# %% tags=["answer"]
def temperature_bound(y, predicted, low, high, delta):
    return ...

# %% tags=["key"]
def greenhouses(rng):
    cases = []
    for m, delta in [(40, 0.1), (90, 0.01), (150, 0.03)]:
        low, high = rng.integers([-9, 25], [12, 45]).tolist()
        y = rng.uniform(low, high, m)
        cases.append((y, y + rng.normal(0, 6, m), low, high, delta))
    return cases


@function(
    points=3,
    examples=[(np.array([12.0, 18, 29, 21, 11, 25]), np.array([7.0, 20, 34, 21, 14, 24]), 10, 30, 0.05)],
    cases=greenhouses,
    forbidden=["coursekit.hoeffding_epsilon", "coursekit.empirical_risk", "sklearn.mean_absolute_error"],
)
def temperature_bound(y, predicted, low, high, delta):
    losses = np.abs(y - np.clip(predicted, low, high))
    return losses.mean() + (high - low) * np.sqrt(np.log(1 / delta) / (2 * len(y)))


@temperature_bound.mistake(tr("These are the losses of the raw predictions, which nothing keeps bounded.", "Ce sont les pertes des prédictions brutes, que rien ne borne."))
def _(y, predicted, low, high, delta):
    return np.abs(y - predicted).mean() + (high - low) * np.sqrt(np.log(1 / delta) / (2 * len(y)))


@temperature_bound.mistake(tr("Your margin is for a loss in $[0, 1]$. This loss is in degrees.", "Votre marge vaut pour une perte dans $[0, 1]$. Celle-ci est en degrés."))
def _(y, predicted, low, high, delta):
    return np.abs(y - np.clip(predicted, low, high)).mean() + np.sqrt(np.log(1 / delta) / (2 * len(y)))


@temperature_bound.mistake(tr("You used the range of the squared loss. This loss is not squared.", "Vous avez pris l’amplitude de la perte quadratique. Cette perte n’est pas au carré."))
def _(y, predicted, low, high, delta):
    losses = np.abs(y - np.clip(predicted, low, high))
    return losses.mean() + (high - low) ** 2 * np.sqrt(np.log(1 / delta) / (2 * len(y)))


@temperature_bound.mistake(tr("You read the range of the loss from the sample. It must be known beforehand.", "Vous avez lu l’amplitude de la perte dans l’échantillon. Elle doit être connue d’avance."))
def _(y, predicted, low, high, delta):
    losses = np.abs(y - np.clip(predicted, low, high))
    return losses.mean() + losses.max() * np.sqrt(np.log(1 / delta) / (2 * len(y)))


@temperature_bound.mistake(tr("You used the two-sided margin. Only an upper bound was asked for.", "Vous avez pris la marge bilatérale. On ne demandait qu’une borne supérieure."))
def _(y, predicted, low, high, delta):
    losses = np.abs(y - np.clip(predicted, low, high))
    return losses.mean() + (high - low) * np.sqrt(np.log(2 / delta) / (2 * len(y)))

# %% [markdown] lang="en"
# ## 4. Slipping through ({{ points:g }} points)
#
# A client accepts a classifier if it makes at most {{ allowed:d }} mistakes on {{ m_test:, }} new i.i.d. examples. A supplier sends one whose true risk is {{ risk:.0% }}.
#
# What upper bound does Hoeffding's inequality give on the probability that it is accepted?

# %% [markdown] lang="fr"
# ## 4. Passer entre les mailles ({{ points:g }} points)
#
# Un client accepte un classifieur s’il fait au plus {{ allowed:d }} erreurs sur {{ m_test:, }} nouveaux exemples i.i.d. Un fournisseur lui en envoie un dont le vrai risque est de {{ risk:.0% }}.
#
# Quel majorant l’inégalité de Hoeffding donne-t-elle de la probabilité qu’il soit accepté ?

# %% tags=["answer"]
acceptance_bound = ...

# %% tags=["key"]
def acceptance_test(rng):
    hundreds, threshold, gap = rng.integers([4, 4, 4], [10, 16, 7])
    return {"allowed": hundreds * threshold, "m_test": 100 * hundreds, "risk": (threshold + gap) / 100}


@value(points=2, givens=acceptance_test)
def acceptance_bound(allowed, m_test, risk):
    return np.exp(-2 * m_test * (risk - allowed / m_test) ** 2)


@acceptance_bound.mistake(tr("This is the two-sided bound. Only a test error that is too low gets the classifier accepted.", "C’est la borne bilatérale. Seule une erreur de test trop basse fait accepter le classifieur."))
def _(allowed, m_test, risk):
    return 2 * np.exp(-2 * m_test * (risk - allowed / m_test) ** 2)


@acceptance_bound.mistake(tr("This is a lower bound on the probability that it is refused.", "C’est un minorant de la probabilité qu’il soit refusé."))
def _(allowed, m_test, risk):
    return 1 - np.exp(-2 * m_test * (risk - allowed / m_test) ** 2)


@acceptance_bound.mistake(tr(r"You took the accepted error rate for $\varepsilon$. In the inequality, $\varepsilon$ is a gap.", r"Vous avez pris le taux d’erreur toléré pour $\varepsilon$. Dans l’inégalité, $\varepsilon$ est un écart."))
def _(allowed, m_test, risk):
    return np.exp(-2 * m_test * (allowed / m_test) ** 2)

# %% [markdown] lang="en"
# ## 5. A stricter auditor ({{ points:g }} points)
#
# Your {{ m_test:, }} test examples give a one-sided Hoeffding margin at 95% confidence. An auditor wants a one-sided margin {{ factor:d }} times smaller, at {{ confidence:.1% }} confidence.
#
# What is the least test size, **in total**, for which Hoeffding's formula gives it? Answer with a whole number, and round nothing on the way.

# %% [markdown] lang="fr"
# ## 5. Un auditeur plus exigeant ({{ points:g }} points)
#
# Vos {{ m_test:, }} exemples de test donnent une marge unilatérale de Hoeffding à 95 % de confiance. Un auditeur veut une marge unilatérale {{ factor:d }} fois plus petite, à {{ confidence:.1% }} de confiance.
#
# Combien d’exemples de test faut-il au minimum, **en tout**, pour que la formule de Hoeffding donne cette marge ? Répondez par un entier, sans arrondir les calculs intermédiaires.

# %% tags=["answer"]
audited_size = ...

# %% tags=["key"]
@value(
    points=2,
    givens=lambda rng: {"m_test": 50 * rng.integers(6, 60), "factor": rng.integers(2, 6), "confidence": rng.choice([0.99, 0.995, 0.999])},
)
def audited_size(m_test, factor, confidence):
    return int(np.ceil(m_test * factor**2 * np.log(1 - confidence) / np.log(0.05)))


@audited_size.mistake(tr("You rounded down, so the margin is just too large.", "Vous avez arrondi par défaut : la marge reste un peu trop grande."))
def _(m_test, factor, confidence):
    return int(m_test * factor**2 * np.log(1 - confidence) / np.log(0.05))


@audited_size.mistake(tr("The margin does not fall in proportion to the size: twice the data does not halve it.", "La marge n’est pas inversement proportionnelle à la taille : doubler les données ne la divise pas par deux."))
def _(m_test, factor, confidence):
    return int(np.ceil(m_test * factor * np.log(1 - confidence) / np.log(0.05)))


@audited_size.mistake(tr("This size gives the smaller margin, but still at 95% confidence.", "Cette taille donne la marge voulue, mais toujours à 95 % de confiance."))
def _(m_test, factor, confidence):
    return m_test * factor**2


@audited_size.mistake(tr(r"You put the confidence in place of $\delta$, which is the probability of failure.", r"Vous avez mis la confiance à la place de $\delta$, qui est la probabilité d’échec."))
def _(m_test, factor, confidence):
    return int(np.ceil(m_test * factor**2 * np.log(confidence) / np.log(0.95)))

# %% [markdown] lang="en"
# ## 6. Cross-validate a classifier ({{ points:g }} points)
#
# Each example has one feature `x` and a class `y`, 0 or 1. An algorithm learns the mean of `x` in each class, then gives a point the class whose mean is closer.
#
# Write `closest_mean_kfold(x, y, fold)`, the K-fold error $R_{\text{Kfold}}$ of this algorithm for the 0–1 loss. The array `fold` gives each example's fold, from 0 to $K - 1$. The folds may differ in size, and each counts the same in the mean. Both classes are present in every training set, and there are no ties.

# %% [markdown] lang="fr"
# ## 6. Valider un classifieur ({{ points:g }} points)
#
# Chaque exemple a une seule variable `x` et une classe `y`, 0 ou 1. Un algorithme apprend la moyenne de `x` dans chaque classe, puis attribue à un point la classe dont la moyenne est la plus proche.
#
# Écrivez `closest_mean_kfold(x, y, fold)`, l’erreur K-fold $R_{\text{Kfold}}$ de cet algorithme pour la perte 0–1. Le tableau `fold` donne le paquet de chaque exemple, de 0 à $K - 1$. Les paquets peuvent être de tailles différentes, mais tous ont le même poids dans la moyenne. Les deux classes figurent dans chaque base d’apprentissage, et il n’y a pas d’ex æquo.

# %% tags=["answer"]
def closest_mean_kfold(x, y, fold):
    return ...

# %% tags=["key"]
def two_classes(m, k, shift, rng):
    # Each class outnumbers a fold, so no training set lacks one. || Chaque classe est plus grande qu’un paquet : aucune base d’apprentissage n’en manque.
    y = rng.permutation(m) % 2
    return rng.normal(shift * y), y, rng.permutation(m) % k


@function(
    points=4,
    examples=[(np.array([0.0, 1, 9, 4, 6, 7, 2]), np.array([0, 0, 0, 1, 1, 1, 1]), np.array([0, 1, 2, 0, 1, 2, 0]))],
    cases=lambda rng: [two_classes(m, k, shift, rng) for m, k, shift in [(14, 3, 1), (23, 4, -1), (32, 5, 0.5), (19, 6, -0.3)]],
    forbidden=["coursekit.cv_risk", "sklearn.cross_val_score", "sklearn.cross_validate", "sklearn.NearestCentroid"],
)
def closest_mean_kfold(x, y, fold):
    errors = []
    for k in np.unique(fold):
        test = fold == k
        means = [x[~test & (y == c)].mean() for c in (0, 1)]
        predicted = np.abs(x[test, None] - means).argmin(axis=1)
        errors.append(np.mean(predicted != y[test]))
    return np.mean(errors)


@closest_mean_kfold.mistake(tr("Your class means are learnt from all the examples, the tested ones included.", "Vos moyennes de classe sont apprises sur tous les exemples, y compris ceux qui sont testés."))
def _(x, y, fold):
    wrong = np.abs(x[:, None] - [x[y == c].mean() for c in (0, 1)]).argmin(axis=1) != y
    return np.mean([wrong[fold == k].mean() for k in np.unique(fold)])


@closest_mean_kfold.mistake(tr("You score each model on its own training examples.", "Vous évaluez chaque modèle sur ses propres exemples d’apprentissage."))
def _(x, y, fold):
    errors = []
    for k in np.unique(fold):
        train = fold != k
        means = [x[train & (y == c)].mean() for c in (0, 1)]
        errors.append(np.mean(np.abs(x[train, None] - means).argmin(axis=1) != y[train]))
    return np.mean(errors)


@closest_mean_kfold.mistake(tr(r"You averaged over the examples. With folds of different sizes, that is not quite $R_{\text{Kfold}}$.", r"Vous avez fait la moyenne sur les exemples. Avec des paquets de tailles différentes, ce n’est pas tout à fait $R_{\text{Kfold}}$."))
def _(x, y, fold):
    mistakes = 0
    for k in np.unique(fold):
        test = fold == k
        means = [x[~test & (y == c)].mean() for c in (0, 1)]
        mistakes += np.sum(np.abs(x[test, None] - means).argmin(axis=1) != y[test])
    return mistakes / len(y)


@closest_mean_kfold.mistake(tr("You assume that class 1 has the larger mean. It may have the smaller one.", "Vous supposez que la classe 1 a la plus grande moyenne. Elle peut avoir la plus petite."))
def _(x, y, fold):
    errors = []
    for k in np.unique(fold):
        test = fold == k
        middle = np.mean([x[~test & (y == c)].mean() for c in (0, 1)])
        errors.append(np.mean((x[test] > middle) != y[test]))
    return np.mean(errors)

# %% [markdown] lang="en"
# ## 7. Plan for the worst ({{ points:g }} point)
#
# A cautious algorithm ignores $\boldsymbol{x}$, and always predicts the **largest** $y$ of its training set. What is its leave-one-out error, for the squared loss, on the five values `flood_levels` below?

# %% [markdown] lang="fr"
# ## 7. Prévoir le pire ({{ points:g }} point)
#
# Un algorithme prudent ignore $\boldsymbol{x}$, et prédit toujours le **plus grand** $y$ de sa base d’apprentissage. Quelle est son erreur leave-one-out, pour la perte quadratique, sur les cinq valeurs `flood_levels` ci-dessous ?

# %% tags=["answer"]
cautious_loo = ...

# %% tags=["key"]
@value(points=1, givens=lambda rng: {"flood_levels": rng.permutation([*rng.choice(9, 4, replace=False) + 1, rng.integers(12, 17)])})
def cautious_loo(flood_levels):
    y = np.array(flood_levels)
    return np.mean([(y[i] - np.delete(y, i).max()) ** 2 for i in range(len(y))])


@cautious_loo.mistake(tr("This is the training error. What does the model predict when the largest value is the one left out?", "C’est l’erreur d’apprentissage. Que prédit le modèle quand c’est la plus grande valeur qui est mise de côté ?"))
def _(flood_levels):
    return np.mean((np.array(flood_levels) - max(flood_levels)) ** 2)


@cautious_loo.mistake(tr("You divided by the size of a training set. How many losses are there?", "Vous avez divisé par la taille d’une base d’apprentissage. Combien y a-t-il de pertes ?"))
def _(flood_levels):
    y = np.array(flood_levels)
    return np.sum([(y[i] - np.delete(y, i).max()) ** 2 for i in range(len(y))]) / (len(y) - 1)

# %% [markdown] lang="en"
# ## 8. The same target ({{ points:g }} point)
#
# All examples are i.i.d., from one distribution. Which of these has the same expectation as the leave-one-out error on 41 examples, whatever the algorithm?
#
# - **a.** The 5-fold error on 50 examples.
# - **b.** The 5-fold error on 40 examples.
# - **c.** The test error of a model fitted to 41 examples.
# - **d.** The training error of a model fitted to 40 examples.

# %% [markdown] lang="fr"
# ## 8. La même cible ({{ points:g }} point)
#
# Tous les exemples sont i.i.d., de même loi. Laquelle de ces quantités a la même espérance que l’erreur leave-one-out sur 41 exemples, quel que soit l’algorithme ?
#
# - **a.** L’erreur K-fold à 5 paquets sur 50 exemples.
# - **b.** L’erreur K-fold à 5 paquets sur 40 exemples.
# - **c.** L’erreur de test d’un modèle appris sur 41 exemples.
# - **d.** L’erreur d’apprentissage d’un modèle appris sur 40 exemples.

# %% tags=["answer"]
same_expectation = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"

# %% tags=["key"]
same_expectation = choice(
    "a",
    wrong={
        "b": tr("What counts is the number of examples that each model learns from. How many is that here?", "Ce qui compte est le nombre d’exemples sur lesquels chaque modèle apprend. Combien y en a-t-il ici ?"),
        "c": tr("Leave-one-out is only almost unbiased for this: none of its models sees all 41 examples.", "Le leave-one-out n’est que presque sans biais pour cette quantité : aucun de ses modèles ne voit les 41 exemples."),
        "d": tr("A training error is measured on examples that the model has seen.", "Une erreur d’apprentissage est mesurée sur des exemples que le modèle a vus."),
    },
)

# %% [markdown] lang="en"
# ## 9. A guarantee from K folds ({{ points:g }} points)
#
# We cut $m$ i.i.d. examples into $K$ folds of equal size, without looking at them. The classifier $f_k$ is fitted without fold $k$, and $R_k$ is its error on that fold, for the 0–1 loss.
#
# 1. Why does Hoeffding's one-sided bound apply to $f_k$ and $R_k$? Write the bound that it gives, for a failure probability $\delta'$.
# 2. Deduce that, with probability at least $1 - \delta$,
#
# $$\frac{1}{K} \sum_{k=1}^{K} R(f_k) \;\leq\; R_{\text{Kfold}} + \sqrt{\frac{K \ln(K/\delta)}{2m}}$$
#
# 3. Does this bound the risk of the model refitted on all the data? Answer in a sentence.
#
# Write between the triple quotes. Formulas may be plain text or LaTeX.

# %% [markdown] lang="fr"
# ## 9. Une garantie tirée de K paquets ({{ points:g }} points)
#
# On découpe $m$ exemples i.i.d. en $K$ paquets de même taille, sans les regarder. Le classifieur $f_k$ est appris sans le paquet $k$, et $R_k$ est son erreur sur ce paquet, pour la perte 0–1.
#
# 1. Pourquoi la borne unilatérale de Hoeffding s’applique-t-elle à $f_k$ et $R_k$ ? Écrivez la borne obtenue, pour une probabilité d’échec $\delta'$.
# 2. Déduisez-en qu’avec une probabilité d’au moins $1 - \delta$,
#
# $$\frac{1}{K} \sum_{k=1}^{K} R(f_k) \;\leq\; R_{\text{Kfold}} + \sqrt{\frac{K \ln(K/\delta)}{2m}}$$
#
# 3. Cela majore-t-il le risque du modèle réappris sur toutes les données ? Répondez en une phrase.
#
# Rédigez entre les triples guillemets. Les formules peuvent être en texte simple ou en LaTeX.

# %% tags=["answer"]
folds_proof = r"""
...
"""

# %% tags=["key"]
folds_proof = written(
    points=4,
    rubric=tr(
        r"""- 1: fold $k$ is i.i.d. and independent of $f_k$, so $R(f_k) \leq R_k + \sqrt{K \ln(1/\delta') / (2m)}$, with $m/K$ test examples.
- 1: with $\delta' = \delta/K$, the union bound makes all $K$ bounds hold together (no point if they are called independent).
- 1: averaging the $K$ inequalities gives the result.
- 1: no, the refitted model is none of the $f_k$, and no example is independent of it. Part 2 may use part 1 without proof.""",
        r"""- 1 : le paquet $k$ est i.i.d. et indépendant de $f_k$, donc $R(f_k) \leq R_k + \sqrt{K \ln(1/\delta') / (2m)}$, avec $m/K$ exemples de test.
- 1 : avec $\delta' = \delta/K$, la borne de l’union fait tenir les $K$ bornes à la fois (pas de point si elles sont dites indépendantes).
- 1 : la moyenne des $K$ inégalités donne le résultat.
- 1 : non, le modèle réappris n’est aucun des $f_k$, et aucun exemple n’est indépendant de lui. La partie 2 peut admettre la partie 1.""",
    ),
)
