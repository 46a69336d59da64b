# %% [markdown] lang="en"
# # 01 · Empirical risk
#
# **You will be able to** compute a loss and an empirical risk, say when the empirical risk estimates the risk, and recognise overfitting.
#
# **You need** [lesson 00](00_start_here.ipynb): expectation, variance, independence. **Time:** 35 minutes.

# %% [markdown] lang="fr"
# # 01 · Le risque empirique
#
# **Vous saurez** calculer une perte et un risque empirique, dire quand le risque empirique estime le risque, et reconnaître le surapprentissage.
#
# **Prérequis :** la [leçon 00](00_start_here.ipynb) (espérance, variance, indépendance). **Durée :** 35 minutes.

# %%
import numpy as np

from coursekit import NoisySine, Practice, TwoGaussians, empirical_risk, polynomial, set_language
from coursekit.figures import overfitting as figures

set_language(tr("en", "fr"))
exercises = Practice("01_empirical_risk")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## Which model is better?
#
# We measure a quantity $y$ at 20 positions $x$, and the measurements are noisy. These pairs are our **training set** $S$. In the code, `X` holds one row for each example.
#
# We fit two polynomials by least squares, which picks the coefficients that make the squared errors on $S$ smallest. Model A has degree 3 and model B has degree 9.

# %% [markdown] lang="fr"
# ## Quel est le meilleur modèle ?
#
# On mesure une grandeur $y$ en 20 positions $x$, et les mesures sont bruitées. Ces couples forment notre **base d’apprentissage** $S$. Dans le code, `X` contient une ligne par exemple.
#
# On ajuste deux polynômes par moindres carrés, c’est-à-dire en choisissant les coefficients qui minimisent les carrés des erreurs sur $S$. Le modèle A est de degré 3, le modèle B de degré 9.

# %% tags=["slide"]
problem = NoisySine(noise=0.3)
X, y = problem.sample(20, seed=1)
model_a = polynomial(3).fit(X, y)
model_b = polynomial(9).fit(X, y)
figures.two_models(X, y, model_a, model_b)

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Tomorrow we measure at new positions. Will the mean squared error of model B be about the same as today, twice as large, or more than ten times as large? Write your guess down before you read on.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Demain, on mesure en de nouvelles positions. L’erreur quadratique moyenne du modèle B sera-t-elle à peu près celle d’aujourd’hui, deux fois plus grande, ou plus de dix fois plus grande ? Notez votre réponse avant de lire la suite.

# %% [markdown] lang="en"
# ## Loss, risk, empirical risk
#
# To answer, we must put a price on a mistake. The **loss** $\ell(f, \boldsymbol{x}, y)$ is what a model $f$ pays on one example. We will mostly use two:
#
# | Task | Loss | $\ell(f, \boldsymbol{x}, y)$ |
# |---|---|---|
# | Regression: $y$ is a number | squared | $(y - f(\boldsymbol{x}))^2$ |
# | Classification: $y$ is a class | 0–1 | $\mathbf{1}(f(\boldsymbol{x}) \neq y)$: 1 for a mistake, else 0 |
#
# Tomorrow's example is a random pair $(\boldsymbol{X}, Y)$, so there are two averages to tell apart.

# %% [markdown] lang="fr"
# ## Perte, risque, risque empirique
#
# Pour répondre, il faut chiffrer le coût d’une erreur. La **perte** $\ell(f, \boldsymbol{x}, y)$ est ce que paie un modèle $f$ sur un exemple. Deux pertes nous serviront surtout :
#
# | Tâche | Perte | $\ell(f, \boldsymbol{x}, y)$ |
# |---|---|---|
# | Régression : $y$ est un nombre | quadratique | $(y - f(\boldsymbol{x}))^2$ |
# | Classification : $y$ est une classe | 0–1 | $\mathbf{1}(f(\boldsymbol{x}) \neq y)$ : 1 en cas d’erreur, 0 sinon |
#
# L’exemple de demain est un couple aléatoire $(\boldsymbol{X}, Y)$. Il y a donc deux moyennes à bien distinguer.

# %% [markdown] lang="en" tags=["statement"]
# > **Risk and empirical risk.** The *risk* of $f$ is its expected loss on a new example. Its *empirical risk* is its mean loss on the $m$ examples of $S$.
# >
# > $$R(f) = \mathbb{E}\,\ell(f, \boldsymbol{X}, Y) \qquad\qquad R_{\text{emp}}(f) = \frac{1}{m} \sum_{i=1}^{m} \ell(f, \boldsymbol{x}_i, y_i)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Risque et risque empirique.** Le *risque* de $f$ est l’espérance de sa perte sur un nouvel exemple. Son *risque empirique* est sa perte moyenne sur les $m$ exemples de $S$.
# >
# > $$R(f) = \mathbb{E}\,\ell(f, \boldsymbol{X}, Y) \qquad\qquad R_{\text{emp}}(f) = \frac{1}{m} \sum_{i=1}^{m} \ell(f, \boldsymbol{x}_i, y_i)$$

# %% [markdown] lang="en"
# The risk, also called the generalisation error, is the number we care about. With the 0–1 loss it is simply the probability of a mistake. The empirical risk is the number we can compute. Here it is for model A: by hand, with `coursekit`, and with scikit-learn.

# %% [markdown] lang="fr"
# Le risque, qu’on appelle aussi erreur de généralisation, est le nombre qui nous intéresse. Avec la perte 0–1, c’est tout simplement la probabilité de se tromper. Le risque empirique, lui, est le nombre que l’on sait calculer. Le voici pour le modèle A : à la main, avec `coursekit`, puis avec scikit-learn.

# %%
from sklearn.metrics import mean_squared_error

by_hand = np.mean((y - model_a.predict(X)) ** 2)
with_coursekit = empirical_risk(model_a, X, y)
with_sklearn = mean_squared_error(y, model_a.predict(X))
print(f"{by_hand:.4f}  {with_coursekit:.4f}  {with_sklearn:.4f}")

# %% tags=["claim"]
assert np.isclose(by_hand, with_coursekit) and np.isclose(by_hand, with_sklearn)

# %% [markdown] lang="en"
# In real work the risk is out of reach, because nobody gives you the distribution of $(\boldsymbol{X}, Y)$. Here we made the distribution ourselves: $X$ is uniform on $[-1, 1]$, and $Y = \sin(\pi X)$ plus Gaussian noise of standard deviation 0.3. So `problem.risk` can compute the expectation. We say **true risk** to set it apart from its estimates.

# %% [markdown] lang="fr"
# En pratique, le risque est hors d’atteinte, car personne ne vous donne la loi de $(\boldsymbol{X}, Y)$. Ici, nous avons fabriqué cette loi : $X$ est uniforme sur $[-1, 1]$, et $Y = \sin(\pi X)$ plus un bruit gaussien d’écart type 0,3. `problem.risk` peut donc calculer l’espérance. Nous dirons **vrai risque** pour le distinguer de ses estimations.

# %%
for name, model in [("A", model_a), ("B", model_b)]:
    empirical, risk = empirical_risk(model, X, y), problem.risk(model)
    print(tr(f"model {name}: empirical risk {empirical:.3f}, true risk {risk:.3f}", f"modèle {name} : risque empirique {empirical:.3f}, vrai risque {risk:.3f}"))

# %% tags=["claim"]
assert empirical_risk(model_b, X, y) < empirical_risk(model_a, X, y)
assert problem.risk(model_b) > problem.risk(model_a)
assert problem.risk(model_b) > 10 * empirical_risk(model_b, X, y)

# %% [markdown] lang="en"
# The empirical risk prefers B, and it is wrong: tomorrow B's mean squared error will be about {{ problem.risk(model_b) / empirical_risk(model_b, X, y):,.0f }} times today's. Is the empirical risk worthless, then? No. It works under one condition, which we have just broken.
#
# ## A model fixed in advance
#
# Take a model chosen before seeing any data, say the line $f(x) = x$. We draw 20 separate samples, and follow the empirical risk of this same $f$ as each sample grows to 5,000 examples.

# %% [markdown] lang="fr"
# Le risque empirique préfère B, et il a tort : demain, l’erreur quadratique moyenne de B vaudra environ {{ problem.risk(model_b) / empirical_risk(model_b, X, y):,.0f }} fois celle d’aujourd’hui. Le risque empirique ne vaut-il donc rien ? Si, mais à une condition, que nous venons d’enfreindre.
#
# ## Un modèle fixé d’avance
#
# Prenons un modèle choisi avant de voir la moindre donnée, par exemple la droite $f(x) = x$. Tirons 20 échantillons distincts, et suivons le risque empirique de ce même $f$ à mesure que chacun grandit, jusqu’à 5 000 exemples.

# %% tags=["slide"]
def line(X):
    return X[:, 0]

samples = [problem.sample(5000, seed=seed) for seed in range(20)]
losses = [(y_new - line(X_new)) ** 2 for X_new, y_new in samples]
figures.running_means(losses, problem.risk(line))

# %% tags=["claim"]
# The integral of (sin πx − x)² / 2 over [−1, 1] is 1/2 + 1/3 − 2/π.
assert np.isclose(problem.risk(line), 0.3**2 + 5 / 6 - 2 / np.pi)
assert np.allclose(np.mean(losses, axis=1), problem.risk(line), rtol=0.1)
early = np.array(losses)[:, :10].mean(axis=1)
assert early.min() < problem.risk(line) < early.max()
assert early.std() > 10 * np.mean(losses, axis=1).std()

# %% [markdown] lang="en"
# A small sample can be far off, in either direction. Large samples all agree with the risk.

# %% [markdown] lang="fr"
# Un petit échantillon peut tomber loin, dans un sens comme dans l’autre. Les grands échantillons, eux, s’accordent tous avec le risque.

# %% [markdown] lang="en" tags=["statement"]
# > **A fixed model.** Suppose that the examples of $S$ are i.i.d. copies of $(\boldsymbol{X}, Y)$, that $f$ does not depend on $S$, and that its loss has a finite variance $v$. Then
# >
# > $$\mathbb{E}_S\, R_{\text{emp}}(f) = R(f) \qquad\qquad \operatorname{Var} R_{\text{emp}}(f) = \frac{v}{m}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Un modèle fixé.** Supposons que les exemples de $S$ soient des copies i.i.d. de $(\boldsymbol{X}, Y)$, que $f$ ne dépende pas de $S$, et que sa perte ait une variance finie $v$. Alors
# >
# > $$\mathbb{E}_S\, R_{\text{emp}}(f) = R(f) \qquad\qquad \operatorname{Var} R_{\text{emp}}(f) = \frac{v}{m}$$

# %% [markdown] lang="en"
# Here $\mathbb{E}_S$ averages over all the training sets that we might have drawn. The first equality says that $R_{\text{emp}}(f)$ is **unbiased**: right on average. The second says that it closes in on $R(f)$ as $m$ grows.
#
# **Proof.** Write $L_i = \ell(f, \boldsymbol{X}_i, Y_i)$ for the loss on example $i$.
#
# 1. Since $f$ does not depend on $S$, example $i$ is as new to $f$ as any other. So $\mathbb{E} L_i = R(f)$ and $\operatorname{Var} L_i = v$.
# 2. Expectation is linear: $\mathbb{E}\big[\frac{1}{m} \sum_i L_i\big] = \frac{1}{m} \cdot m R(f) = R(f)$.
# 3. Each $L_i$ depends on its own example only, so the $L_i$ are independent and their variances add: $\operatorname{Var}\big[\frac{1}{m} \sum_i L_i\big] = \frac{1}{m^2} \cdot m v = \frac{v}{m}$. ∎
#
# ## Break it: let the model see the data
#
# Write $\hat f_S$ for the model that an algorithm fits to $S$. Its empirical risk on that same $S$ is called the **training error**. Step 1 now fails: $\hat f_S$ was bent towards example $i$, noise included.
#
# Try three things with the sliders. Raise the degree, and follow both curves on the right. Then, at degree 12, change the draw to get another training set. Last, raise $m$.

# %% [markdown] lang="fr"
# Ici, $\mathbb{E}_S$ est la moyenne sur toutes les bases d’apprentissage que l’on aurait pu tirer. La première égalité dit que $R_{\text{emp}}(f)$ est **sans biais** : juste en moyenne. La seconde dit qu’il se resserre autour de $R(f)$ quand $m$ grandit.
#
# **Démonstration.** Notons $L_i = \ell(f, \boldsymbol{X}_i, Y_i)$ la perte sur l’exemple $i$.
#
# 1. Comme $f$ ne dépend pas de $S$, l’exemple $i$ est pour lui aussi nouveau que n’importe quel autre. Donc $\mathbb{E} L_i = R(f)$ et $\operatorname{Var} L_i = v$.
# 2. L’espérance est linéaire : $\mathbb{E}\big[\frac{1}{m} \sum_i L_i\big] = \frac{1}{m} \cdot m R(f) = R(f)$.
# 3. Chaque $L_i$ ne dépend que de son propre exemple. Les $L_i$ sont donc indépendantes et leurs variances s’ajoutent : $\operatorname{Var}\big[\frac{1}{m} \sum_i L_i\big] = \frac{1}{m^2} \cdot m v = \frac{v}{m}$. ∎
#
# ## Cassons l’hypothèse : le modèle voit les données
#
# Notons $\hat f_S$ le modèle qu’un algorithme apprend sur $S$. Son risque empirique sur cette même base s’appelle l’**erreur d’apprentissage**. Cette fois, l’étape 1 tombe : $\hat f_S$ a été tiré vers l’exemple $i$, bruit compris.
#
# Faites trois essais avec les curseurs. Augmentez le degré en suivant les deux courbes de droite. Puis, au degré 12, changez de tirage pour obtenir une autre base d’apprentissage. Enfin, augmentez $m$.

# %% tags=["slide"]
figures.degree_explorer(problem)

# %% tags=["claim"]
def curves(**values):
    _, training, risks = figures.degree_explorer(problem).chart(**values).panels[1].marks
    return np.array(training.y), np.array(risks.y)

training, risks = curves(m=20, draw=1)
refitted = [polynomial(degree).fit(X, y) for degree in range(13)]
assert np.allclose(training, [mean_squared_error(y, f.predict(X)) for f in refitted])
assert np.allclose(risks, [problem.risk(f) for f in refitted])
for draw in range(1, 21):
    training, risks = curves(m=20, draw=draw)
    assert (np.diff(training) <= 1e-12).all()
    assert 0 < risks.argmin() < 12 and (risks > 0.3**2).all()
    assert training[12] < 0.3**2 or training[12] < risks[12] / 2
training, risks = curves(m=1000, draw=1)
assert np.allclose(training, risks, rtol=0.2)

# %% [markdown] lang="en"
# The training error never rises with the degree, since a higher degree can draw every curve that a lower one can. The true risk first falls, as the polynomial takes the shape of the sine. Then it climbs, often out of the frame, as the polynomial starts to copy the noise. This is **overfitting**. More examples narrow the gap, but the training error alone never tells you how wide the gap is.
#
# No model can have a risk below the variance of the noise, $0.3^2 = 0.09$. This floor is the **lowest possible risk**, or Bayes risk. A training error far under it means that the model has learnt noise.
#
# Was our first sample just unlucky? No: the error has a direction.

# %% [markdown] lang="fr"
# L’erreur d’apprentissage ne remonte jamais avec le degré, puisqu’un degré plus élevé sait tracer toutes les courbes d’un degré plus bas. Le vrai risque commence par baisser : le polynôme prend la forme du sinus. Puis il remonte, souvent jusqu’à sortir du cadre : le polynôme se met à recopier le bruit. C’est le **surapprentissage**. Avec plus d’exemples, l’écart se réduit, mais l’erreur d’apprentissage ne dit jamais à elle seule ce qu’il vaut.
#
# Aucun modèle ne peut avoir un risque inférieur à la variance du bruit, $0{,}3^2 = 0{,}09$. Ce plancher est le **plus petit risque possible**, ou risque de Bayes. Une erreur d’apprentissage très en dessous signale que le modèle a appris du bruit.
#
# Notre premier échantillon était-il simplement malchanceux ? Non : l’erreur va toujours dans le même sens, en moyenne.

# %% [markdown] lang="en" tags=["statement"]
# > **The training error is optimistic.** Suppose that $S$ is i.i.d., and that $\hat f_S$ has the smallest empirical risk in a family of models fixed in advance. Let $f^*$ have the smallest risk in that family. Then
# >
# > $$\mathbb{E}_S\, R_{\text{emp}}(\hat f_S) \;\leq\; R(f^*) \;\leq\; \mathbb{E}_S\, R(\hat f_S)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **L’erreur d’apprentissage est optimiste.** Supposons que $S$ soit i.i.d. et que $\hat f_S$ minimise le risque empirique dans une famille de modèles fixée d’avance. Soit $f^*$ le modèle de plus petit risque de cette famille. Alors
# >
# > $$\mathbb{E}_S\, R_{\text{emp}}(\hat f_S) \;\leq\; R(f^*) \;\leq\; \mathbb{E}_S\, R(\hat f_S)$$

# %% [markdown] lang="en"
# **Proof.**
#
# 1. On every $S$, $R_{\text{emp}}(\hat f_S) \leq R_{\text{emp}}(f^*)$, because $\hat f_S$ is the best on $S$.
# 2. $f^*$ does not depend on $S$, so $\mathbb{E}_S\, R_{\text{emp}}(f^*) = R(f^*)$. Averaging step 1 over $S$ gives the left inequality.
# 3. On every $S$, $R(f^*) \leq R(\hat f_S)$, because $f^*$ is the best in truth. Averaging gives the right one. ∎
#
# Let us check it at degree 3. `simulate` draws 2,000 training sets, fits a model to each, and records its training error and its true risk. A fit to 100,000 examples stands in for $f^*$.

# %% [markdown] lang="fr"
# **Démonstration.**
#
# 1. Pour toute base $S$, $R_{\text{emp}}(\hat f_S) \leq R_{\text{emp}}(f^*)$, car $\hat f_S$ est le meilleur sur $S$.
# 2. $f^*$ ne dépend pas de $S$, donc $\mathbb{E}_S\, R_{\text{emp}}(f^*) = R(f^*)$. En prenant l’espérance de l’étape 1, on obtient l’inégalité de gauche.
# 3. Pour toute base $S$, $R(f^*) \leq R(\hat f_S)$, car $f^*$ est le meilleur au sens du vrai risque. L’espérance donne l’inégalité de droite. ∎
#
# Vérifions-le au degré 3. `simulate` tire 2 000 bases d’apprentissage, apprend un modèle sur chacune, et note son erreur d’apprentissage et son vrai risque. Un modèle appris sur 100 000 exemples tient lieu de $f^*$.

# %%
from coursekit import simulate

runs = simulate(problem, polynomial(3), m=20, repeats=2000, only=("empirical", "risk"))
best = polynomial(3).fit(*problem.sample(100_000, seed=0))
print(f"{runs.empirical.mean():.3f} ≤ {problem.risk(best):.3f} ≤ {runs.risk.mean():.3f}")

# %% tags=["claim"]
assert runs.empirical.mean() < problem.risk(best) < runs.risk.mean()

# %% [markdown] lang="en"
# ## The same trap in classification
#
# The $k$-nearest-neighbours classifier, $k$-NN, gives a point the class that is commonest among the $k$ closest training examples. We try it on two clouds of points that overlap.

# %% [markdown] lang="fr"
# ## Le même piège en classification
#
# Le classifieur des $k$ plus proches voisins, ou $k$-NN, attribue à un point la classe la plus fréquente parmi les $k$ exemples d’apprentissage les plus proches. Essayons-le sur deux nuages de points qui se chevauchent.

# %%
from sklearn.neighbors import KNeighborsClassifier

clouds = TwoGaussians()
points, classes = clouds.sample(200, seed=0)
ks = [1, 3, 5, 9, 15, 31]
classifiers = [KNeighborsClassifier(k).fit(points, classes) for k in ks]

# %% tags=["slide"]
training_errors = [empirical_risk(f, points, classes) for f in classifiers]
risks = [clouds.risk(f) for f in classifiers]
figures.neighbours(points, classes, classifiers[0], ks, training_errors, risks)

# %% tags=["claim"]
assert training_errors[0] == 0 and np.argmax(risks) == 0

# %% [markdown] lang="en"
# With $k = 1$, the nearest neighbour of a training example is itself, so the training error is zero. Yet this classifier is the worst of those we tried: it is wrong on {{ risks[0]:.0% }} of new points, where the lowest possible risk is {{ clouds.bayes_risk:.0% }}.
#
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `error_rate(y, predicted)` receives two NumPy arrays: the true classes and a model's predictions. Return the empirical risk for the 0–1 loss. There may be more than two classes.

# %% [markdown] lang="fr"
# Avec $k = 1$, le plus proche voisin d’un exemple d’apprentissage est lui-même : l’erreur d’apprentissage est nulle. Ce classifieur est pourtant le pire de ceux que nous avons essayés. Il se trompe sur {{ risks[0]:.0% }} des nouveaux points, alors que le plus petit risque possible est de {{ clouds.bayes_risk:.0% }}.
#
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `error_rate(y, predicted)` reçoit deux tableaux NumPy : les vraies classes et les prédictions d’un modèle. Renvoyez le risque empirique pour la perte 0–1. Il peut y avoir plus de deux classes.

# %% tags=["answer"]
def error_rate(y, predicted):
    return ...

exercises.check("error_rate", error_rate)

# %% tags=["key"]
@function(
    examples=[(np.array([0, 1, 2, 2, 1]), np.array([0, 1, 0, 2, 0]))],
    cases=lambda rng: [tuple(rng.integers(0, 4, (2, m))) for m in (7, 20, 53)],
    forbidden=["coursekit.empirical_risk", "sklearn.zero_one_loss", "sklearn.accuracy_score"],
    hints=[
        tr("`y != predicted` is an array that holds `True` at each mistake.", "`y != predicted` est un tableau qui vaut `True` à chaque erreur."),
        tr("`np.mean` counts `True` as 1 and `False` as 0.", "`np.mean` compte `True` pour 1 et `False` pour 0."),
    ],
    explanation=tr("The mean of the 0–1 losses is the share of mistakes.", "La moyenne des pertes 0–1 est la proportion d’erreurs."),
)
def error_rate(y, predicted):
    return np.mean(y != predicted)

@error_rate.mistake(tr("This is the accuracy, the share of right answers. The loss counts the wrong ones.", "C’est la proportion de bonnes réponses. La perte compte les mauvaises."))
def accuracy(y, predicted):
    return np.mean(y == predicted)

@error_rate.mistake(tr("This is the number of mistakes. The empirical risk is a mean: divide by $m$.", "C’est le nombre d’erreurs. Le risque empirique est une moyenne : divisez par $m$."))
def total(y, predicted):
    return np.sum(y != predicted)

@error_rate.mistake(tr("This is the squared loss. Classes are only names: every mistake costs 1.", "C’est la perte quadratique. Les classes ne sont que des noms : toute erreur coûte 1."))
def squared(y, predicted):
    return np.mean((y - predicted) ** 2)

@error_rate.mistake(tr("This is the distance between class numbers. Classes are only names: every mistake costs 1.", "C’est la distance entre les numéros des classes. Les classes ne sont que des noms : toute erreur coûte 1."))
def absolute(y, predicted):
    return np.mean(np.abs(y - predicted))

# %% [markdown] lang="en"
# **2. Compute a number.** In some population, $Y = 0$ with probability 0.8 and $Y = 10$ with probability 0.2. A model always predicts 1. What is its risk for the squared loss?

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Dans une population, $Y = 0$ avec probabilité 0,8 et $Y = 10$ avec probabilité 0,2. Un modèle prédit toujours 1. Quel est son risque pour la perte quadratique ?

# %% tags=["answer"]
constant_risk = ...
exercises.check("constant_risk", constant_risk)

# %% tags=["key"]
@value(
    hints=[
        tr("Work out the loss for each of the two values of $Y$.", "Calculez la perte pour chacune des deux valeurs de $Y$."),
        tr("An expectation weighs each loss by its probability.", "Une espérance pondère chaque perte par sa probabilité."),
    ],
    explanation=tr("The loss is 1 with probability 0.8 and 81 with probability 0.2. Rare large errors make up most of this risk.", "La perte vaut 1 avec probabilité 0,8 et 81 avec probabilité 0,2. Les grosses erreurs, pourtant rares, font l’essentiel de ce risque."),
)
def constant_risk():
    return 0.8 * (0 - 1) ** 2 + 0.2 * (10 - 1) ** 2

@constant_risk.mistake(tr("You gave both values of $Y$ the same weight. Use their probabilities.", "Vous avez donné le même poids aux deux valeurs de $Y$. Utilisez leurs probabilités."))
def unweighted():
    return (1 + 81) / 2

@constant_risk.mistake(tr("This is the mean absolute error. Square each error first.", "C’est l’erreur absolue moyenne. Élevez d’abord chaque erreur au carré."))
def not_squared():
    return 0.8 * 1 + 0.2 * 9

@constant_risk.mistake(tr("You averaged $Y$ and then took the loss. Take the loss first, then average.", "Vous avez pris la moyenne de $Y$, puis la perte. Prenez d’abord la perte, puis la moyenne."))
def loss_of_the_mean():
    return (0.2 * 10 - 1) ** 2

# %% [markdown] lang="en"
# **3. Predict, then run.** In `CoinFlips`, the class is a fair coin toss that has nothing to do with $\boldsymbol{X}$. What will the training error of 1-NN be? Answer first, then run the second cell, which shows the experiment once you have answered.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Dans `CoinFlips`, la classe est tirée à pile ou face, sans aucun rapport avec $\boldsymbol{X}$. Quelle sera l’erreur d’apprentissage du 1-NN ? Répondez d’abord, puis exécutez la seconde cellule, qui montre l’expérience une fois la réponse donnée.

# %% tags=["answer"]
error_on_noise = ...  # between 0 and 1 || entre 0 et 1
exercises.check("error_on_noise", error_on_noise)

# %%
from coursekit import CoinFlips

coins = CoinFlips(d=2)
X_coins, y_coins = coins.sample(200, seed=0)
memoriser = KNeighborsClassifier(1).fit(X_coins, y_coins)
if error_on_noise is not ...:
    print(tr("training error:", "erreur d’apprentissage :"), empirical_risk(memoriser, X_coins, y_coins))
    print(tr("true risk:", "vrai risque :"), coins.risk(memoriser))

# %% tags=["claim"]
assert 1 - memoriser.score(X_coins, y_coins) == exercises.questions["error_on_noise"]()

# %% tags=["key"]
@value(
    hints=[
        tr("Which training example is closest to a training example?", "Quel exemple d’apprentissage est le plus proche d’un exemple d’apprentissage ?"),
        tr("It is the example itself, with its own class.", "C’est l’exemple lui-même, avec sa propre classe."),
    ],
    explanation=tr("1-NN remembers every label, even a coin toss. A perfect training error is no sign that there was anything to learn.", "Le 1-NN retient chaque étiquette, même tirée à pile ou face. Une erreur d’apprentissage nulle ne prouve pas qu’il y avait quelque chose à apprendre."),
)
def error_on_noise():
    return 0

@error_on_noise.mistake(tr("That is the true risk. The training error does not estimate it: the model has already seen these examples.", "C’est le vrai risque. L’erreur d’apprentissage ne l’estime pas : le modèle a déjà vu ces exemples."))
def the_risk():
    return 0.5

# %% [markdown] lang="en"
# **4. Choose.** On the same 50 examples, a polynomial of degree 9 has a training error of 0.05 and one of degree 2 has 0.20. What follows about their risks?
#
# - **a.** Degree 9 has the smaller risk.
# - **b.** Degree 9 overfits, so degree 2 has the smaller risk.
# - **c.** These two numbers cannot tell which risk is smaller.

# %% [markdown] lang="fr"
# **4. Choisir.** Sur les mêmes 50 exemples, un polynôme de degré 9 a une erreur d’apprentissage de 0,05 et un polynôme de degré 2 de 0,20. Que peut-on en déduire sur leurs risques ?
#
# - **a.** Le degré 9 a le plus petit risque.
# - **b.** Le degré 9 surapprend, donc le degré 2 a le plus petit risque.
# - **c.** Ces deux nombres ne disent pas quel risque est le plus petit.

# %% tags=["answer"]
smaller_risk = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("smaller_risk", smaller_risk)

# %% tags=["key"]
smaller_risk = choice(
    "c",
    wrong={
        "a": tr("You took the training error for an estimate of the risk. Degree 9 wins on the training set whatever the truth is.", "Vous avez pris l’erreur d’apprentissage pour une estimation du risque. Le degré 9 gagne sur la base d’apprentissage quelle que soit la vérité."),
        "b": tr("It may overfit, but degree 2 may also be too simple. Compare them in the explorer with $m = 200$.", "Il surapprend peut-être, mais le degré 2 peut aussi être trop simple. Comparez-les avec les curseurs, pour $m = 200$."),
    },
    hints=[
        tr("Could degree 9 ever have the larger training error?", "Le degré 9 pourrait-il avoir la plus grande erreur d’apprentissage ?"),
        tr("In the explorer, compare degrees 2 and 9 over several draws, with $m = 20$ and then $m = 200$.", "Avec les curseurs, comparez les degrés 2 et 9 sur plusieurs tirages, pour $m = 20$ puis $m = 200$."),
    ],
    explanation=tr("The higher degree always wins on the training set, so this win says nothing. We need examples that neither model has seen.", "Le degré le plus élevé gagne toujours sur la base d’apprentissage : cette victoire n’apprend rien. Il faut des exemples qu’aucun des deux modèles n’a vus."),
)

# %% [markdown] lang="en"
# **5. Find the faulty step.** This "proof" claims that the training error is unbiased, with $S$ i.i.d. Which step is false?
#
# - **a.** $\mathbb{E}_S\, R_{\text{emp}}(\hat f_S) = \frac{1}{m} \sum_i \mathbb{E}_S\, \ell(\hat f_S, \boldsymbol{X}_i, Y_i)$, by linearity.
# - **b.** $(\boldsymbol{X}_i, Y_i)$ has the same distribution as a new example $(\boldsymbol{X}, Y)$.
# - **c.** So $\mathbb{E}_S\, \ell(\hat f_S, \boldsymbol{X}_i, Y_i) = \mathbb{E}_S\, R(\hat f_S)$ for each $i$.
# - **d.** The mean of $m$ terms that all equal $\mathbb{E}_S\, R(\hat f_S)$ is $\mathbb{E}_S\, R(\hat f_S)$.

# %% [markdown] lang="fr"
# **5. Trouver l’étape fausse.** Cette « démonstration » prétend que l’erreur d’apprentissage est sans biais, pour $S$ i.i.d. Quelle étape est fausse ?
#
# - **a.** $\mathbb{E}_S\, R_{\text{emp}}(\hat f_S) = \frac{1}{m} \sum_i \mathbb{E}_S\, \ell(\hat f_S, \boldsymbol{X}_i, Y_i)$, par linéarité.
# - **b.** $(\boldsymbol{X}_i, Y_i)$ a la même loi qu’un nouvel exemple $(\boldsymbol{X}, Y)$.
# - **c.** Donc $\mathbb{E}_S\, \ell(\hat f_S, \boldsymbol{X}_i, Y_i) = \mathbb{E}_S\, R(\hat f_S)$ pour tout $i$.
# - **d.** La moyenne de $m$ termes tous égaux à $\mathbb{E}_S\, R(\hat f_S)$ vaut $\mathbb{E}_S\, R(\hat f_S)$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "c",
    wrong={
        "a": tr("Linearity needs no independence, so this step holds.", "La linéarité ne demande aucune indépendance : cette étape est juste."),
        "b": tr("This holds: all examples come from one distribution. Is that enough for the next step?", "C’est vrai : tous les exemples suivent la même loi. Cela suffit-il pour l’étape suivante ?"),
        "d": tr("This step is plain arithmetic. The damage is done earlier.", "Cette étape n’est qu’un calcul de moyenne. Le mal est fait plus haut."),
    },
    hints=[
        tr("Try each step on 1-NN, whose training error is zero.", "Essayez chaque étape sur le 1-NN, dont l’erreur d’apprentissage est nulle."),
        tr("A new example is independent of the model. Is example $i$?", "Un nouvel exemple est indépendant du modèle. Et l’exemple $i$ ?"),
    ],
    explanation=tr("Having the right distribution is not enough. The example must also be independent of the model, and example $i$ helped to fit it.", "Avoir la bonne loi ne suffit pas. Il faut aussi que l’exemple soit indépendant du modèle ; or l’exemple $i$ a servi à l’apprendre."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - The **risk** is the expected loss on a new example. The **empirical risk** is the mean loss on the examples we have.
# - For a model fixed in advance, the empirical risk is unbiased, and its variance falls as $1/m$.
# - For a model fitted to the same examples, it is the **training error**: too low on average, sometimes by a huge factor.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Le **risque** est l’espérance de la perte sur un nouvel exemple. Le **risque empirique** est la perte moyenne sur les exemples dont on dispose.
# - Pour un modèle fixé d’avance, le risque empirique est sans biais, et sa variance décroît en $1/m$.
# - Pour un modèle appris sur ces mêmes exemples, c’est l’**erreur d’apprentissage** : trop basse en moyenne, parfois de très loin.

# %% [markdown] lang="en"
# **Next:** [02 · Test error](02_test_error.ipynb). To a fresh set of examples, a fitted model is a fixed model.

# %% [markdown] lang="fr"
# **Suite :** [02 · L’erreur de test](02_test_error.ipynb). Pour des exemples tout neufs, un modèle appris est un modèle fixé.
