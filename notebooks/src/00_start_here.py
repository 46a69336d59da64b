# %% [markdown] lang="en"
# # 00 · Start here
#
# A model is a rule that predicts an answer, such as spam or not spam. You try yours on 100 examples whose answers you know, and it makes 12 mistakes. **How good is it, really?** Will it be wrong 12% of the time tomorrow? Could it be 20%? This course teaches you to answer, and to know when an answer cannot be trusted.
#
# We will mostly work on made-up problems, where the truth is known. So you will not have to take any theorem on trust: you will watch it hold, then break one of its assumptions and watch its conclusion fail.
#
# **You need** a little Python (lists, dictionaries, loops, functions) and a first course in probability. **Time:** {{ duration().total }} minutes. *Ce cours existe aussi [en français](../fr/00_start_here.ipynb).*

# %% [markdown] lang="fr"
# # 00 · Pour commencer
#
# Un modèle est une règle qui prédit une réponse : ce courriel est-il un spam ? Vous essayez le vôtre sur 100 exemples dont vous connaissez la réponse, et il fait 12 erreurs. **Que vaut-il vraiment ?** Se trompera-t-il demain dans 12 % des cas ? Pourquoi pas dans 20 % ? Ce cours vous apprend à répondre, et à reconnaître les réponses auxquelles on ne peut pas se fier.
#
# Nous travaillerons surtout sur des problèmes fabriqués, où la vérité est connue. Vous n’aurez donc à croire aucun théorème sur parole : vous le verrez se vérifier, puis vous mettrez l’une de ses hypothèses en défaut et verrez sa conclusion tomber.
#
# **Prérequis :** un peu de Python (listes, dictionnaires, boucles, fonctions) et un premier cours de probabilités. **Durée :** {{ duration().total }} minutes. *This course is also available [in English](../en/00_start_here.ipynb).*

# %% [markdown] lang="en" tags=["notebook"]
# ## Check that everything works
#
# Click the cell of code below and press **Shift + Enter**. Do the same with the next one.

# %% [markdown] lang="fr" tags=["notebook"]
# ## Vérifier que tout fonctionne
#
# Cliquez sur la cellule de code ci-dessous et appuyez sur **Maj + Entrée**. Faites de même avec la suivante.

# %% tags=["setup"]
import numpy as np

from coursekit import Practice, set_language
from coursekit.figures import start_here as figures

set_language(tr("en", "fr"))
exercises = Practice("00_start_here")
print(tr("The course is installed.", "Le cours est installé."))

# %%
figures.coin_explorer()

# %% tags=["claim"]
from scipy.stats import binom

from coursetools.course.claims import assert_plots

for n, p in [(25, 0.3), (100, 0.2), (400, 0.8), (10, 0.2)]:
    exact = np.bincount((100 * np.arange(n + 1) + n) // (2 * n), binom.pmf(range(n + 1), n, p), 51)
    panel = shown.chart(n=n, p=p).panels[0]
    assert_plots(panel, (np.arange(51) / 50, ...), p)
    assert (abs(panel.marks[0].y - exact) <= 4 * np.sqrt(exact * (1 - exact) / 2000) + 1 / 2000).all()
    assert np.isclose(panel.marks[0].y.sum(), 1)
assert 0.01 < binom.cdf(12, 100, 0.2) < 0.05

# %% [markdown] lang="en"
# Move the two sliders: the picture should follow. We call such a figure an **explorer**.
#
# We toss a coin $n$ times, and it lands heads with probability $p$. That is one series, and the histogram shows the share of heads in many series.
#
# Now read "heads" as "my model makes a mistake". Then $p$ is the model's true error rate, and the share of heads is the rate that you measure on $n$ examples. You only ever see one series, and it can land anywhere under the histogram. Set $n$ to 100 and $p$ to 20%: measuring 12% is rare, but it happens.

# %% [markdown] lang="fr"
# Déplacez les deux curseurs : l’image doit suivre. Nous appellerons une telle figure un **explorateur**.
#
# On lance $n$ fois une pièce qui donne pile avec probabilité $p$ : c’est une série. L’histogramme montre la proportion de piles dans un grand nombre de séries.
#
# Remplacez maintenant « pile » par « mon modèle se trompe ». Alors $p$ est le vrai taux d’erreur du modèle, et la proportion de piles est le taux que vous mesurez sur $n$ exemples. Vous ne verrez jamais qu’une seule série, et elle peut tomber n’importe où sous l’histogramme. Réglez $n$ sur 100 et $p$ sur 20 % : il est rare de mesurer 12 %, mais cela arrive.

# %% [markdown] lang="en" tags=["map"]
# ## The map
#
# A long lesson has a place to stop, and a **short path** that skips the sections marked ⏩. Take the full path before a lab or an exam.

# %% [markdown] lang="fr" tags=["map"]
# ## Le plan du cours
#
# Une longue leçon propose une pause, et un **parcours court** qui saute les sections marquées ⏩. Avant un TP ou un examen, préférez le parcours complet.

# %% [markdown] lang="en" tags=["notebook"]
# The times include the exercises. Afterwards, the [revision](revision.ipynb) asks you again what you missed, and the [glossary](glossary.ipynb) explains each term. Without a teacher, you can also do the labs: if you cloned the course, they are beside the lessons, under names such as `lab1_practice.ipynb`. The cell below shows where you stand.

# %% [markdown] lang="fr" tags=["notebook"]
# Ces durées comprennent les exercices. Ensuite, les [révisions](revision.ipynb) reviennent sur ce que vous avez manqué, et le [glossaire](glossary.ipynb) explique chaque terme. Sans enseignant, vous pouvez aussi faire les TP : si vous avez cloné le cours, ils sont à côté des leçons, sous des noms comme `lab1_practice.ipynb`. La cellule ci-dessous montre où vous en êtes.

# %% tags=["notebook"]
exercises.progress()

# %% [markdown] lang="en" tags=["notebook"]
# ## How to use a notebook
#
# - Run the cells in order, from the top. A cell can use whatever the cells before it defined.
# - Change anything you like and run it again. **Ctrl + S** (⌘ S on a Mac) saves your work.
# - Lost? Choose **Kernel → Restart Kernel and Run All Cells**.
# - For a clean copy of a lesson, rename your file, then run again the command that opened the course (`python start.py` or `coursekit lab`). Your changes are never overwritten.
# - When a lesson says **Predict**, type your guess, such as `"a"`, and run on: the result waits for it. A wrong guess teaches more than no guess.

# %% [markdown] lang="fr" tags=["notebook"]
# ## Se servir d’un notebook
#
# - Exécutez les cellules dans l’ordre, depuis le haut. Une cellule peut utiliser tout ce que les précédentes ont défini.
# - Modifiez ce que vous voulez, puis exécutez de nouveau. **Ctrl + S** (⌘ S sur Mac) enregistre votre travail.
# - En cas de doute, choisissez **Noyau → Redémarrer le noyau et exécuter toutes les cellules** (en anglais, *Kernel → Restart Kernel and Run All Cells*).
# - Pour obtenir une leçon vierge, renommez votre fichier, puis relancez la commande qui a ouvert le cours (`python start.py` ou `coursekit lab`). Vos modifications ne sont jamais écrasées.
# - Quand une leçon demande **votre pronostic**, tapez votre réponse, par exemple `"a"`, puis continuez : le résultat l’attend pour s’afficher. On retient mieux après s’être trompé.

# %% [markdown] lang="en"
# Exercises are checked at once. Try this one: a model makes 12 mistakes on 100 examples. Give its error rate, as a number between 0 and 1 (in a notebook, replace `...` and run the cell). Try a wrong answer too, such as `12`.

# %% [markdown] lang="fr"
# Les exercices sont corrigés sur-le-champ. Essayez celui-ci : un modèle fait 12 erreurs sur 100 exemples. Donnez son taux d’erreur, un nombre entre 0 et 1. Dans un notebook, remplacez `...` puis exécutez la cellule ; 0,5 s’y écrit `0.5`. Essayez aussi une réponse fausse, comme `12`.

# %% tags=["answer"]
rate = ...
exercises.check("rate", rate)

# %% tags=["key"]
from coursekit.questions import value


@value(
    hints=[
        tr("A rate is a share: mistakes over examples.", "Un taux est une proportion : les erreurs divisées par les exemples."),
        tr("You may type a calculation, such as `3 / 4`.", "Vous pouvez taper un calcul, par exemple `3 / 4`."),
    ],
    explanation=tr("In code, a percentage is always written as a fraction of 1.", "Dans le code, un pourcentage s’écrit toujours comme une fraction de 1."),
    form="probability",
)
def rate():
    return 12 / 100

@rate.mistake(tr("That is the share of right answers.", "C’est la proportion de bonnes réponses."))
def accuracy():
    return 0.88

# %% [markdown] lang="en" tags=["notebook"]
# To get help, add a cell with the **+** button and run `exercises.hint("rate")`: each run gives one more hint. `exercises.solution("rate")` shows the worked solution.

# %% [markdown] lang="fr" tags=["notebook"]
# Pour obtenir de l’aide, ajoutez une cellule avec le bouton **+** et exécutez `exercises.hint("rate")` : chaque exécution donne un indice de plus. `exercises.solution("rate")` affiche la solution détaillée.

# %% [markdown] lang="en"
# ## The little NumPy that you need
#
# NumPy, imported as `np`, computes on whole arrays of numbers. Take `a = np.array([3, 1, 4, 1])`.
#
# | Code | Result | Meaning |
# |---|---|---|
# | `a**2`, `np.abs(a - 4)` | `[9, 1, 16, 1]`, `[1, 3, 0, 3]` | acts on each item |
# | `a > 2` | `[True, False, True, False]` | a **mask** |
# | `(a > 2) & ~(a > 3)` | `[True, False, False, False]` | and, not: the parentheses are needed |
# | `np.where(a > 2, 5, 0)`, `np.minimum(a, 2)` | `[5, 0, 5, 0]`, `[2, 1, 2, 1]` | chooses by a mask; caps |
# | `np.mean(a > 2)` | `0.5` | a share: `True` counts as 1 |
# | `a[a > 2]`, `a[[0, 2]]` | `[3, 4]`, `[3, 4]` | picks by a mask, or by positions |
# | `a.sum()`, `a.max()`, `a.argmin()` | `9`, `4`, `1` | total; largest; position of the smallest |
# | `t = a.reshape(2, 2)` | `[[3, 1], [4, 1]]` | a table, filled row by row |
# | `t[:, 0]` | `[3, 4]` | its first column |
# | `t[[1]]` | `[[4, 1]]` | chosen rows |
# | `t.mean(axis=1)` | `[2, 2.5]` | one mean for each row (`axis=0`: each column) |
# | `np.arange(3)`, `np.linspace(0, 1, 3)` | `[0, 1, 2]`, `[0, 0.5, 1]` | evenly spaced numbers |
# | `[2 * i for i in range(3)]` | `[0, 2, 4]` | a list made by a loop |

# %% [markdown] lang="fr"
# ## Rappels de NumPy
#
# NumPy, importé sous le nom `np`, calcule sur tout un tableau de nombres à la fois. Prenons `a = np.array([3, 1, 4, 1])`.
#
# | Code | Résultat | Sens |
# |---|---|---|
# | `a**2`, `np.abs(a - 4)` | `[9, 1, 16, 1]`, `[1, 3, 0, 3]` | agit sur chaque élément |
# | `a > 2` | `[True, False, True, False]` | un **masque** |
# | `(a > 2) & ~(a > 3)` | `[True, False, False, False]` | et, non : parenthèses obligatoires |
# | `np.where(a > 2, 5, 0)`, `np.minimum(a, 2)` | `[5, 0, 5, 0]`, `[2, 1, 2, 1]` | choisit selon un masque ; plafonne |
# | `np.mean(a > 2)` | `0.5` | une proportion : `True` compte pour 1 |
# | `a[a > 2]`, `a[[0, 2]]` | `[3, 4]`, `[3, 4]` | choisit par un masque, ou par des positions |
# | `a.sum()`, `a.max()`, `a.argmin()` | `9`, `4`, `1` | somme ; maximum ; position du minimum |
# | `t = a.reshape(2, 2)` | `[[3, 1], [4, 1]]` | un tableau, rempli ligne par ligne |
# | `t[:, 0]` | `[3, 4]` | sa première colonne |
# | `t[[1]]` | `[[4, 1]]` | des lignes choisies |
# | `t.mean(axis=1)` | `[2, 2.5]` | une moyenne par ligne (`axis=0` : par colonne) |
# | `np.arange(3)`, `np.linspace(0, 1, 3)` | `[0, 1, 2]`, `[0, 0.5, 1]` | des nombres régulièrement espacés |
# | `[2 * i for i in range(3)]` | `[0, 2, 4]` | une liste construite par une boucle |

# %% tags=["claim"]
import re

from coursekit.common.outline import lesson_sources
from coursekit.common.sources import read_cells

prose = "\n".join(cell.source for cell in read_cells(lesson_sources()["00_start_here"], "en"))
rows = re.findall(r"(?m)^\| `(.+?)` \| `(.+?)` \|", prose)
names = {"np": np, "a": np.array([3, 1, 4, 1]), "t": np.array([[3, 1], [4, 1]])}
assert len(rows) == 13
for written, result in rows:
    found = eval(written.replace("`", "").removeprefix("t = "), names)
    assert np.array_equal(found, eval(result.replace("`", ""))), written

# %% [markdown] lang="en" tags=["terms"]
# - **mask**: An array of `True` and `False` that picks items of another array.

# %% [markdown] lang="fr" tags=["terms"]
# - **masque** : Un tableau de `True` et de `False`, qui sélectionne des éléments d’un autre tableau.

# %% [markdown] lang="en"
# ## The little probability that you need
#
# A **random variable** $Z$ is a number that depends on chance. Our main example is an **indicator**: $\mathbf{1}(A)$ is 1 if the event $A$ happens, and 0 if not.
#
# - The **expectation** $\mathbb{E} Z$, or $\mathbb{E}[Z]$, is the mean of $Z$ over infinitely many draws. For an indicator, $\mathbb{E}\,\mathbf{1}(A) = P(A)$.
# - The **variance** is $\operatorname{Var} Z = \mathbb{E}\big[(Z - \mathbb{E} Z)^2\big]$. Its square root is the standard deviation, or **spread**. An indicator of probability $p$ has variance $p(1 - p)$.
# - Variables are **independent** when knowing some of them tells you nothing about the others. They are **i.i.d.** (independent and identically distributed) when they also share one distribution, like tosses of one coin.
#
# Expectation is **linear**, always: $\mathbb{E}(aZ + bZ') = a\,\mathbb{E} Z + b\,\mathbb{E} Z'$. It keeps order: $Z \leq Z'$ gives $\mathbb{E} Z \leq \mathbb{E} Z'$. Also, $\operatorname{Var}(aZ) = a^2 \operatorname{Var} Z$. If $Z$ and $Z'$ are independent, then $\operatorname{Var}(Z + Z') = \operatorname{Var} Z + \operatorname{Var} Z'$; otherwise this may fail. Together these rules give the fact that we will use most.

# %% [markdown] lang="fr"
# ## Rappels de probabilités
#
# Une **variable aléatoire** $Z$ est un nombre qui dépend du hasard. Notre exemple principal est l’**indicatrice** : $\mathbf{1}(A)$ vaut 1 si l’événement $A$ se produit, et 0 sinon.
#
# - L’**espérance** $\mathbb{E} Z$, ou $\mathbb{E}[Z]$, est la moyenne de $Z$ sur une infinité de tirages. Pour une indicatrice, $\mathbb{E}\,\mathbf{1}(A) = P(A)$.
# - La **variance** est $\operatorname{Var} Z = \mathbb{E}\big[(Z - \mathbb{E} Z)^2\big]$. Sa racine carrée est l’**écart type**. Une indicatrice de probabilité $p$ a pour variance $p(1 - p)$.
# - Des variables sont **indépendantes** quand en connaître certaines n’apprend rien sur les autres. Elles sont **i.i.d.** (indépendantes et identiquement distribuées) quand elles ont en plus la même loi, comme les lancers d’une même pièce.
#
# L’espérance est toujours **linéaire** : $\mathbb{E}(aZ + bZ') = a\,\mathbb{E} Z + b\,\mathbb{E} Z'$. Elle est croissante : $Z \leq Z'$ entraîne $\mathbb{E} Z \leq \mathbb{E} Z'$. Par ailleurs, $\operatorname{Var}(aZ) = a^2 \operatorname{Var} Z$. Si $Z$ et $Z'$ sont indépendantes, alors $\operatorname{Var}(Z + Z') = \operatorname{Var} Z + \operatorname{Var} Z'$ ; sinon, rien ne le garantit. Ces règles donnent le résultat qui nous servira le plus.

# %% [markdown] lang="en" tags=["statement"]
# > **The mean of $n$ draws.** If $Z_1, \dots, Z_n$ are i.i.d., with expectation $\mu$ and spread (standard deviation) $\sigma$, their mean has expectation $\mu$ and spread $\sigma / \sqrt{n}$.

# %% [markdown] lang="fr" tags=["statement"]
# > **La moyenne de $n$ tirages.** Si $Z_1, \dots, Z_n$ sont i.i.d., d’espérance $\mu$ et d’écart type $\sigma$, leur moyenne a pour espérance $\mu$ et pour écart type $\sigma / \sqrt{n}$.

# %% [markdown] lang="en"
# So the mean closes in on $\mu$ as $n$ grows: this is the **law of large numbers**.
#
# A toss is an indicator, so $\mu = p$ and $\sigma = \sqrt{p(1 - p)}$. Let us check the result by **simulation**: we have the computer play 10,000 series of 20 tosses. The *seed* of the generator fixes its draws, so you get the same numbers as everyone else.

# %% [markdown] lang="fr"
# La moyenne se resserre donc autour de $\mu$ quand $n$ grandit : c’est la **loi des grands nombres**.
#
# Un lancer est une indicatrice, donc $\mu = p$ et $\sigma = \sqrt{p(1 - p)}$. Vérifions le résultat par **simulation** : faisons jouer à l’ordinateur 10 000 séries de 20 lancers. La *graine* (`seed`) du générateur fixe ses tirages, si bien que vous obtenez les mêmes nombres que tout le monde.

# %%
rng = np.random.default_rng(seed=0)
n, p = 20, 0.3
uniform = rng.random((10_000, n))  # a table of draws between 0 and 1 || un tableau de tirages entre 0 et 1
tosses = uniform < p  # True (heads) with probability p || True (pile) avec probabilité p
shares = tosses.mean(axis=1)  # one share for each series || une proportion par série

# %%
print(tr(f"mean:   simulated {shares.mean():.4f}, theory {p:.4f}", f"moyenne :    simulation {shares.mean():.4f}, théorie {p:.4f}"))
print(tr(f"spread: simulated {shares.std():.4f}, theory {np.sqrt(p * (1 - p) / n):.4f}", f"écart type : simulation {shares.std():.4f}, théorie {np.sqrt(p * (1 - p) / n):.4f}"))

# %% tags=["claim"]
assert abs(shares.mean() - p) < 2 * shares.std() / 100
assert np.isclose(shares.std(), np.sqrt(p * (1 - p) / n), rtol=4 / np.sqrt(2 * 10_000))
heads = np.random.default_rng(1).binomial(n, p, (400, 10_000)) / n
within = np.mean(abs(heads.mean(axis=1) - p) < 2 * heads.std(axis=1) / 100)
assert abs(within - 19 / 20) < 4 * np.sqrt(0.95 * 0.05 / 400)

# %% [markdown] lang="en"
# The two means differ by {{ abs(shares.mean() - p):.4f }}. Is that too much? The simulated one is itself a mean, of 10,000 draws, so its spread is about ${{ shares.std():.4f }} / \sqrt{10{,}000} = {{ shares.std() / 100:.4f }}$. The spread of a mean, estimated in this way from the data, is its **standard error**.
#
# A mean of many i.i.d. draws of finite variance nearly follows a bell curve, called **Gaussian** or normal: this is the **central limit theorem**. On that curve, about 19 values in 20 lie within two spreads of the centre. So a gap of up to two standard errors, like ours, may be chance. A gap of many is real.
#
# For tosses we even know the whole distribution. The number of heads $B$ in $n$ tosses is **binomial**:
#
# $$P(B = j) = \binom{n}{j}\, p^j (1 - p)^{n - j}$$
#
# where $\binom{n}{j}$ counts the ways to place $j$ heads among $n$ tosses. Below, the dots are this formula and the bars are our simulation.

# %% [markdown] lang="fr"
# Les deux moyennes diffèrent de {{ abs(shares.mean() - p):.4f }}. Est-ce trop ? La valeur simulée est elle-même une moyenne de 10 000 tirages : son écart type vaut donc environ ${{ shares.std():.4f }} / \sqrt{10\,000} = {{ shares.std() / 100:.4f }}$. L’écart type d’une moyenne, ainsi estimé sur les données, s’appelle son **erreur type**.
#
# La moyenne de nombreux tirages i.i.d. de variance finie suit presque une courbe en cloche, dite **gaussienne** ou normale : c’est le **théorème central limite**. Sur cette courbe, environ 19 valeurs sur 20 sont à moins de deux écarts types du centre. Jusqu’à deux erreurs types, comme ici, un écart peut donc s’expliquer par le hasard ; bien au-delà, il est réel.
#
# Pour des lancers, on connaît même toute la loi. Le nombre de piles $B$ en $n$ lancers suit la **loi binomiale** :
#
# $$P(B = j) = \binom{n}{j}\, p^j (1 - p)^{n - j}$$
#
# où $\binom{n}{j}$ compte les façons de placer $j$ piles parmi $n$ lancers. Ci-dessous, les points viennent de cette formule, et les barres de notre simulation.

# %% [markdown] lang="en" tags=["terms"]
# - **expectation** (expected value): The mean of a random number over infinitely many draws.
# - **indicator**: The number that is 1 if an event happens, and 0 if not.
# - **variance**: The expected squared distance between a random number and its expectation.
# - **spread** (standard deviation): The square root of the variance.
# - **i.i.d.** (independent and identically distributed): Said of draws that share one distribution and tell nothing about each other.
# - **law of large numbers**: The mean of many i.i.d. draws closes in on their expectation.
# - **central limit theorem**: The mean of many i.i.d. draws of finite variance is nearly Gaussian.
# - **Gaussian** (normal): The bell-shaped distribution, with about 95% of its values within two spreads of its centre.
# - **standard error**: The spread of an estimate, as estimated from the data.
# - **binomial distribution**: The distribution of the number of heads in independent tosses of one coin.
# - **seed**: The number that fixes a random generator's draws.

# %% [markdown] lang="fr" tags=["terms"]
# - **espérance** : La moyenne d’une variable aléatoire sur une infinité de tirages.
# - **indicatrice** : La variable qui vaut 1 si un événement se produit, et 0 sinon.
# - **variance** : L’espérance du carré de l’écart entre une variable aléatoire et son espérance.
# - **écart type** : La racine carrée de la variance.
# - **i.i.d.** (indépendants et identiquement distribués) : Se dit de tirages de même loi, qui n’apprennent rien les uns sur les autres.
# - **loi des grands nombres** : La moyenne de nombreux tirages i.i.d. se rapproche de leur espérance.
# - **théorème central limite** (théorème de la limite centrée) : La moyenne de nombreux tirages i.i.d. de variance finie suit à peu près une loi gaussienne.
# - **gaussienne** (loi normale) : La loi en cloche, dont environ 95 % des valeurs sont à moins de deux écarts types du centre.
# - **erreur type** (erreur standard) : L’écart type d’une estimation, lui-même estimé sur les données.
# - **loi binomiale** : La loi du nombre de piles dans des lancers indépendants d’une même pièce.
# - **graine** : Le nombre qui fixe les tirages d’un générateur aléatoire.

# %%
figures.binomial_law(tosses.sum(axis=1), n, p)

# %% tags=["claim"]
from math import comb

bars, dots = shown.panels[0].marks
assert list(bars.x) == list(dots.x) == list(range(n + 1)) and np.isclose(bars.y.sum(), 1)
assert np.allclose(dots.y, [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])
assert np.allclose(bars.y, dots.y, atol=4 * np.sqrt(0.2 * 0.8 / 10_000))

# %% [markdown] lang="en" tags=["next"]
# **Next:** [01 · Empirical risk](01_empirical_risk.ipynb).

# %% [markdown] lang="fr" tags=["next"]
# **Suite :** [01 · Le risque empirique](01_empirical_risk.ipynb).

# %% [markdown] lang="en"
# ## Optional: the notation, to come back to
#
# Each symbol is explained in the lesson that first needs it.
#
# | Symbol | Meaning | Lesson |
# |---|---|---|
# | $(\boldsymbol{x}, y)$ | an example: its features, and the label to predict | 01 |
# | $(\boldsymbol{X}, Y)$ | a random example | 01 |
# | $S$, $m$ | the training set, and its size | 01 |
# | $f$, $\hat f_S$ | a model; the model that an algorithm fits to $S$ | 01 |
# | $\ell(f, \boldsymbol{x}, y)$ | the loss: the cost of the prediction $f(\boldsymbol{x})$ | 01 |
# | $R(f)$, $R_{\text{emp}}(f)$ | the risk; the empirical risk | 01 |
# | $\mathbb{E}_S$ | the expectation over the draw of $S$ | 01 |
# | $R_{\text{test}}(f)$, $m_{\text{test}}$ | the test error; the size of the test set | 02 |
# | $N$ | the number of candidate models | 02 |
# | $\varepsilon$, $\delta$ | the margin of a guarantee; the failure probability that it allows | 03 |
# | $M$ | in regression, a known limit on the size of labels and predictions | 03 |
# | $K$, $R_{\text{Kfold}}$ | the number of folds; the K-fold error | 05 |
# | $\bar R(n)$ | the mean risk of an algorithm, over training sets of size $n$ | 05 |
# | $R_{\text{loo}}$ | the leave-one-out error | 06 |
# | $S \setminus i$ | the training set without its example $i$ | 06 |
# | $h_i$ | the leverage of example $i$ | 06 |
# | $\rho$ | a correlation | 09 |
#
# In code, `X` is a table with one row for each example, and `y` holds their labels. A scikit-learn model learns with `model.fit(X, y)` and predicts with `model.predict(X)`. $\ln$ is the natural logarithm, `np.log`.

# %% [markdown] lang="fr"
# ## Facultatif : aide-mémoire des notations
#
# Chaque symbole est expliqué dans la première leçon qui s’en sert.
#
# | Symbole | Sens | Leçon |
# |---|---|---|
# | $(\boldsymbol{x}, y)$ | un exemple : ses variables d’entrée, et l’étiquette à prédire | 01 |
# | $(\boldsymbol{X}, Y)$ | un exemple aléatoire | 01 |
# | $S$, $m$ | la base d’apprentissage, et sa taille | 01 |
# | $f$, $\hat f_S$ | un modèle ; le modèle qu’un algorithme apprend sur $S$ | 01 |
# | $\ell(f, \boldsymbol{x}, y)$ | la perte : le coût de la prédiction $f(\boldsymbol{x})$ | 01 |
# | $R(f)$, $R_{\text{emp}}(f)$ | le risque ; le risque empirique | 01 |
# | $\mathbb{E}_S$ | l’espérance sur le tirage de $S$ | 01 |
# | $R_{\text{test}}(f)$, $m_{\text{test}}$ | l’erreur de test ; la taille de la base de test | 02 |
# | $N$ | le nombre de modèles candidats | 02 |
# | $\varepsilon$, $\delta$ | la marge d’une garantie ; la probabilité d’échec qu’elle tolère | 03 |
# | $M$ | en régression, un majorant connu des étiquettes et des prédictions, en valeur absolue | 03 |
# | $K$, $R_{\text{Kfold}}$ | le nombre de paquets ; l’erreur K-fold | 05 |
# | $\bar R(n)$ | le risque moyen d’un algorithme, sur les bases d’apprentissage de taille $n$ | 05 |
# | $R_{\text{loo}}$ | l’erreur leave-one-out | 06 |
# | $S \setminus i$ | la base d’apprentissage privée de son exemple $i$ | 06 |
# | $h_i$ | le levier de l’exemple $i$ | 06 |
# | $\rho$ | une corrélation | 09 |
#
# Dans le code, `X` est un tableau qui a une ligne par exemple, et `y` contient leurs étiquettes. Un modèle scikit-learn apprend avec `model.fit(X, y)` et prédit avec `model.predict(X)`. $\ln$ est le logarithme népérien, `np.log`.

# %% [markdown] lang="en" tags=["reading"]
# ## To read more
#
# [NumPy: the absolute basics for beginners](https://numpy.org/doc/stable/user/absolute_beginners.html) goes through arrays, masks and axes at a slower pace.

# %% [markdown] lang="fr" tags=["reading"]
# ## Pour aller plus loin
#
# [NumPy: the absolute basics for beginners](https://numpy.org/doc/stable/user/absolute_beginners.html) (en anglais) reprend plus lentement les tableaux, les masques et les axes.
