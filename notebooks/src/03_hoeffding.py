# %% [markdown] lang="en"
# # 03 · Hoeffding's bound
#
# **You will be able to** turn a test error into a guarantee on the risk, say exactly what "with 95 % confidence" means, and tell when the guarantee does not apply.
#
# **You need** [lesson 02](02_test_error.ipynb), and the binomial distribution from [lesson 00](00_start_here.ipynb). **Time:** 60 minutes, and 20 more for the optional proof.

# %% [markdown] lang="fr"
# # 03 · La borne de Hoeffding
#
# **Vous saurez** transformer une erreur de test en garantie sur le risque, dire ce que signifie au juste « avec une confiance de 95 % », et reconnaître les cas où la garantie ne s’applique pas.
#
# **Prérequis :** la [leçon 02](02_test_error.ipynb), et la loi binomiale de la [leçon 00](00_start_here.ipynb). **Durée :** 60 minutes, plus 20 pour la démonstration facultative.

# %%
import numpy as np
from scipy.stats import binom
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from coursekit import Practice, TwoGaussians, hoeffding_epsilon, set_language
from coursekit.figures import hoeffding as figures

set_language(tr("en", "fr"))
exercises = Practice("03_hoeffding")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## What can you promise?
#
# You have fitted a classifier $f$, and tested it on 200 new examples. A customer asks you to put in writing: "its risk is at most…". What number do you sign?
#
# Our $f$ separates the two clouds of lesson 01 by a straight line. We hand it to 10,000 teams, and each draws a test set of its own. Here are the first hundred results.

# %% [markdown] lang="fr"
# ## Que pouvez-vous promettre ?
#
# Vous avez appris un classifieur $f$ et l’avez testé sur 200 nouveaux exemples. Un client vous demande de vous engager par écrit : « son risque est au plus de… ». Quel nombre signez-vous ?
#
# Notre $f$ sépare les deux nuages de la leçon 01 par une droite. Confions-le à 10 000 équipes, qui tirent chacune leur propre base de test. Voici les cent premiers résultats.

# %%
clouds = TwoGaussians()
f = LinearDiscriminantAnalysis().fit(*clouds.sample(100, seed=0))
risk = clouds.risk(f)

# %% tags=["slide"]
def draw_test_errors(problem, model, m_test, repeats):
    X, y = problem.sample(repeats * m_test, seed=1)
    return (model.predict(X) != y).reshape(repeats, m_test).mean(axis=1)

test_errors = draw_test_errors(clouds, f, m_test=200, repeats=10_000)
figures.without_margin(test_errors[:100], risk)

# %% tags=["claim"]
assert abs(test_errors.mean() - risk) < 4 * test_errors.std() / 100
assert 0.4 < np.mean(test_errors < risk) < 0.6

# %% [markdown] lang="en"
# If each team signs its test error, about half of them make a false promise. They need a **margin** $\varepsilon$: promise that $R(f) \leq R_{\text{test}}(f) + \varepsilon$. The promise **fails** when the test set is so lucky that the risk exceeds even this.

# %% [markdown] lang="fr"
# Si chaque équipe signe son erreur de test, la moitié environ font une fausse promesse. Il leur faut une **marge** $\varepsilon$ : promettre que $R(f) \leq R_{\text{test}}(f) + \varepsilon$. Il y a **échec** quand la base de test est si favorable que le risque dépasse même cette valeur.

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** We want a margin that fails at most 5 % of the time with 200 test examples, *whatever* the problem and the classifier. Will it be near 1, 3 or 9 percentage points? Or can no margin work for them all?

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** On cherche une marge qui échoue au plus 5 % du temps avec 200 exemples de test, *quels que soient* le problème et le classifieur. Sera-t-elle proche de 1, de 3 ou de 9 points de pourcentage ? Ou bien aucune marge ne peut-elle convenir à tous ?

# %% tags=["slide"]
epsilons = np.linspace(0, 0.12, 25)
failures = [np.mean(risk > test_errors + epsilon) for epsilon in epsilons]
ceiling = np.exp(-2 * 200 * epsilons**2)
figures.margins(epsilons, failures, ceiling)

# %% tags=["claim"]
assert (failures <= ceiling).all()
assert 0.035 < epsilons[np.argmax(np.less(failures, 0.05))] < 0.05 and failures[8] > 0.05
assert np.isclose(np.exp(-2 * 200 * hoeffding_epsilon(200, 0.05) ** 2), 0.05)

# %% [markdown] lang="en"
# For this classifier, between 4 and 5 points would do. But we needed the true risk to draw the dots. The dashed curve needs only the size of the test set, and reaches 5 % at {{ 100 * hoeffding_epsilon(200, 0.05):.1f }} points. A theorem says that no classifier ever fails more often than this curve allows.
#
# ## From the inequality to the bound

# %% [markdown] lang="fr"
# Pour ce classifieur, 4 à 5 points suffiraient. Mais il nous a fallu le vrai risque pour compter les échecs. La courbe en tirets, elle, ne demande que la taille de la base de test, et atteint 5 % pour une marge de {{ 100 * hoeffding_epsilon(200, 0.05):.1f }} points. Un théorème affirme qu’aucun classifieur n’échoue plus souvent que ne le permet cette courbe.
#
# ## De l’inégalité à la borne

# %% [markdown] lang="en" tags=["statement"]
# > **Hoeffding's inequality.** Let $Z_1, \dots, Z_n$ be i.i.d. copies of a random variable $Z$, and let $h$ be a fixed function whose values lie in $[a, b]$. For every $\varepsilon > 0$,
# >
# > $$P\left\{ \mathbb{E}\,h(Z) - \frac{1}{n} \sum_{i=1}^{n} h(Z_i) \geq \varepsilon \right\} \leq \exp\left( \frac{-2 n \varepsilon^2}{(b - a)^2} \right)$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Inégalité de Hoeffding.** On se donne des copies i.i.d. $Z_1, \dots, Z_n$ d’une variable aléatoire $Z$, et une fonction $h$ fixée, à valeurs dans $[a, b]$. Quel que soit $\varepsilon > 0$,
# >
# > $$P\left\{ \mathbb{E}\,h(Z) - \frac{1}{n} \sum_{i=1}^{n} h(Z_i) \geq \varepsilon \right\} \leq \exp\left( \frac{-2 n \varepsilon^2}{(b - a)^2} \right)$$

# %% [markdown] lang="en"
# In words: a mean of independent, bounded terms is very unlikely to fall far short of its expectation. The proof is at the end of the lesson. Let us use it.
#
# **Step 1: name the parts.** $Z = (\boldsymbol{X}, Y)$ is an example, and the $Z_i$ are the $n = m_{\text{test}}$ test examples. The function $h$ is the loss of $f$, $h(Z) = \mathbf{1}(f(\boldsymbol{X}) \neq Y)$, so $a = 0$ and $b = 1$. It is fixed as long as $f$ owes nothing to the test set. Its expectation is the risk, and its mean is the test error:
#
# $$P\{ R(f) - R_{\text{test}}(f) \geq \varepsilon \} \leq \exp(-2 m_{\text{test}} \varepsilon^2)$$
#
# **Step 2: go from failure to success.**
#
# $$\begin{aligned} P\{ R(f) \leq R_{\text{test}}(f) + \varepsilon \} &= 1 - P\{ R(f) > R_{\text{test}}(f) + \varepsilon \} \\ &\geq 1 - P\{ R(f) \geq R_{\text{test}}(f) + \varepsilon \} \\ &\geq 1 - \exp(-2 m_{\text{test}} \varepsilon^2) \end{aligned}$$
#
# The first line takes the opposite event. The second allows equality, which can only raise the probability that we subtract. The third is step 1. Each time we subtract more, so each time we write $\geq$.
#
# **Step 3: choose how often to fail.** Call $\delta$ that exponential, and solve for $\varepsilon$:
#
# $$\delta = \exp(-2 m_{\text{test}} \varepsilon^2) \iff \ln\frac{1}{\delta} = 2 m_{\text{test}} \varepsilon^2 \iff \varepsilon = \sqrt{\frac{\ln(1/\delta)}{2 m_{\text{test}}}}$$

# %% [markdown] lang="fr"
# Autrement dit, une moyenne de termes indépendants et bornés a très peu de chances de tomber loin sous son espérance. La démonstration se trouve en fin de leçon. Pour l’instant, servons-nous du résultat.
#
# **Étape 1 : identifier les ingrédients.** $Z = (\boldsymbol{X}, Y)$ est un exemple, et les $Z_i$ sont les $n = m_{\text{test}}$ exemples de test. La fonction $h$ est la perte de $f$, $h(Z) = \mathbf{1}(f(\boldsymbol{X}) \neq Y)$, d’où $a = 0$ et $b = 1$. Elle est bien fixée tant que $f$ ne doit rien à la base de test. Son espérance est le risque, et sa moyenne l’erreur de test :
#
# $$P\{ R(f) - R_{\text{test}}(f) \geq \varepsilon \} \leq \exp(-2 m_{\text{test}} \varepsilon^2)$$
#
# **Étape 2 : passer de l’échec au succès.**
#
# $$\begin{aligned} P\{ R(f) \leq R_{\text{test}}(f) + \varepsilon \} &= 1 - P\{ R(f) > R_{\text{test}}(f) + \varepsilon \} \\ &\geq 1 - P\{ R(f) \geq R_{\text{test}}(f) + \varepsilon \} \\ &\geq 1 - \exp(-2 m_{\text{test}} \varepsilon^2) \end{aligned}$$
#
# La première ligne passe à l’événement contraire. La deuxième autorise l’égalité, ce qui ne peut qu’augmenter la probabilité retranchée. La troisième est l’étape 1. Chaque fois on retranche davantage, donc chaque fois on écrit $\geq$.
#
# **Étape 3 : choisir la probabilité d’échec.** Appelons $\delta$ cette exponentielle, et isolons $\varepsilon$ :
#
# $$\delta = \exp(-2 m_{\text{test}} \varepsilon^2) \iff \ln\frac{1}{\delta} = 2 m_{\text{test}} \varepsilon^2 \iff \varepsilon = \sqrt{\frac{\ln(1/\delta)}{2 m_{\text{test}}}}$$

# %% [markdown] lang="en" tags=["statement"]
# > **Hoeffding's bound.** Fix a classifier $f$ and a *failure probability* $\delta \in (0, 1)$ before seeing the test set, whose $m_{\text{test}}$ examples are i.i.d. copies of $(\boldsymbol{X}, Y)$. For the 0–1 loss, with probability at least $1 - \delta$ over the draw of the test set,
# >
# > $$R(f) \leq R_{\text{test}}(f) + \sqrt{\frac{\ln(1/\delta)}{2 m_{\text{test}}}} \tag{7.1}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Borne de Hoeffding.** Fixons un classifieur $f$ et une *probabilité d’échec* $\delta \in \left]0, 1\right[$ avant de voir la base de test, dont les $m_{\text{test}}$ exemples sont des copies i.i.d. de $(\boldsymbol{X}, Y)$. Pour la perte 0–1, le tirage de cette base donne, avec probabilité au moins $1 - \delta$,
# >
# > $$R(f) \leq R_{\text{test}}(f) + \sqrt{\frac{\ln(1/\delta)}{2 m_{\text{test}}}} \tag{7.1}$$

# %% [markdown] lang="en"
# The **confidence** is $1 - \delta$: for 95 % confidence, take $\delta = 0.05$. Here is the margin by hand and with `coursekit`, then the promise of the first team. `np.log` is the natural logarithm.

# %% [markdown] lang="fr"
# La **confiance** vaut $1 - \delta$ : pour une confiance de 95 %, prenez $\delta = 0{,}05$. Voici la marge, à la main et avec `coursekit`, puis la promesse de la première équipe. `np.log` est le logarithme népérien.

# %%
by_hand = np.sqrt(np.log(1 / 0.05) / (2 * 200))
margin = hoeffding_epsilon(m_test=200, delta=0.05)
print(f"ε = {by_hand:.4f} = {margin:.4f}")
print(f"R(f) ≤ {test_errors[0]:.3f} + {margin:.3f} = {test_errors[0] + margin:.3f}")

# %% tags=["claim"]
assert np.isclose(by_hand, margin) and risk <= test_errors[0] + margin

# %% [markdown] lang="en"
# The true risk is {{ risk:.3f }}, so this promise is kept. The margin depends on neither the problem nor the classifier, so one table serves for all of them.

# %% [markdown] lang="fr"
# Le vrai risque vaut {{ risk:.3f }} : cette promesse est tenue. La marge ne dépend ni du problème ni du classifieur, si bien qu’une même table sert pour tous.

# %%
print("m_test   δ = 0.05   δ = 0.01")
for size in [2, 100, 1000, 50_000]:
    print(f"{size:6}   {hoeffding_epsilon(size, 0.05):.6f}   {hoeffding_epsilon(size, 0.01):.6f}")

# %% tags=["claim"]
assert np.allclose(hoeffding_epsilon([100, 1000, 50_000], 0.05), [0.122387, 0.038702, 0.005473], atol=5e-7, rtol=0)
assert hoeffding_epsilon(2, 0.01) > 1

# %% [markdown] lang="en"
# With two examples and $\delta = 0.01$, the bound exceeds 1. This is no bug. An error rate is always at most 1, so the promise is true, and empty: two examples are too few to say anything with such confidence.
#
# ## What "95 %" means
#
# Each segment below is one team's promise. It rises from the test error to the bound, and fails if it stops short of the risk. Change the draw, and see what moves. Then raise $\delta$ until failures appear.

# %% [markdown] lang="fr"
# Avec deux exemples et $\delta = 0{,}01$, la borne dépasse 1. Ce n’est pas un bogue. Un taux d’erreur vaut toujours au plus 1 : la promesse est vraie, mais vide. Deux exemples ne permettent pas d’affirmer quoi que ce soit avec une telle confiance.
#
# ## Ce que veut dire « 95 % »
#
# Chaque segment ci-dessous est la promesse d’une équipe. Il monte de l’erreur de test à la borne, et il y a échec s’il n’atteint pas le risque. Changez de tirage et regardez ce qui bouge. Puis augmentez $\delta$ jusqu’à voir des échecs.

# %% tags=["slide"]
figures.promise_explorer(risk)

# %% tags=["claim"]
for draw in range(1, 21):
    _, kept, _, failed, line = figures.promise_explorer(risk).chart(delta=0.8, draw=draw).panels[0].marks
    assert line.y == risk and (kept.high >= risk).all() and (failed.high < risk).all()
    assert len(failed.x) > 0 and len(kept.x) + len(failed.x) == 100
    assert np.allclose(kept.high - kept.low, np.sqrt(np.log(1 / 0.8) / 400))

# %% [markdown] lang="en"
# The black line never moves. The risk is unknown, but it is not random: the test set is. Once your test set is drawn, your promise is simply true or false, and you cannot tell which. The 95 % describes the **method**: it gives a true promise on at least 95 % of the test sets that you might draw.
#
# ## How often does it really fail?
#
# At $\delta = 0.05$ you saw hardly any failure, not five in a hundred. We can compute the exact rate. Each test example is a mistake with probability $R(f)$, independently of the others, so the number of mistakes is binomial. We add up the probabilities of the counts that make the promise fail.

# %% [markdown] lang="fr"
# La droite noire ne bouge jamais. Le risque est inconnu, mais il n’est pas aléatoire : c’est la base de test qui l’est. Une fois votre base tirée, votre promesse est tout simplement vraie ou fausse, sans que vous puissiez le savoir. Les 95 % décrivent la **méthode** : elle donne une promesse vraie sur au moins 95 % des bases de test que vous pourriez tirer.
#
# ## À quelle fréquence échoue-t-elle vraiment ?
#
# Pour $\delta = 0{,}05$, vous n’avez presque pas vu d’échec : on est loin de cinq sur cent. Calculons la fréquence exacte. Chaque exemple de test est mal classé avec probabilité $R(f)$, indépendamment des autres : le nombre d’erreurs suit une loi binomiale. Il suffit d’additionner les probabilités des nombres d’erreurs qui mènent à un échec.

# %%
def failure_probability(risk, m_test, epsilon):
    mistakes = np.arange(m_test + 1)
    fails = risk > mistakes / m_test + epsilon
    return binom.pmf(mistakes[fails], m_test, risk).sum()

# %% [markdown] lang="en"
# The problem and the classifier enter only through the risk. Let us check this on three very different cases, with 2,000 test sets each.

# %% [markdown] lang="fr"
# Le problème et le classifieur n’interviennent que par le risque. Vérifions-le sur trois cas très différents, avec 2 000 bases de test chacun.

# %%
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier

from coursekit import CoinFlips, NoisyThreshold

noisy, coins = NoisyThreshold(flip=0.2), CoinFlips(d=1)
cases = {
    tr("line, two clouds", "droite, deux nuages"): (clouds, f),
    tr("1-NN, noisy labels", "1-NN, étiquettes bruitées"): (noisy, KNeighborsClassifier(1).fit(*noisy.sample(100))),
    tr("constant, coin tosses", "constante, pile ou face"): (coins, DummyClassifier().fit(*coins.sample(100))),
}

# %% tags=["slide"]
results = {
    name: (problem.risk(model), draw_test_errors(problem, model, m_test=100, repeats=2000))
    for name, (problem, model) in cases.items()
}
figures.failure_rates(100, results, failure_probability)

# %% tags=["claim"]
_, *marks = figures.failure_rates(100, results, failure_probability).panels[0].marks
for (true_risk, _), exact, simulated in zip(results.values(), marks[::2], marks[1::2], strict=True):
    assert (exact.y < exact.x / 2).all()
    expected = binom.cdf(100 * true_risk - np.sqrt(50 * np.log(1 / simulated.x)), 100, true_risk)
    assert (abs(simulated.y - expected) <= 4 * np.sqrt(expected * (1 - expected) / 2000) + 1 / 2000).all()
assert abs(failure_probability(0.5, 1000, hoeffding_epsilon(1000, 0.05)) - 0.007426) < 5e-7
assert failure_probability(risk, 200, margin) < 0.001
assert failure_probability(0.1, 1000, hoeffding_epsilon(1000, 0.05)) < 1e-4

# %% [markdown] lang="en"
# The lines are staircases because mistakes come in whole numbers. All stay far below $\delta$, which is a ceiling and not a forecast. Take $R(f) = 0.5$, where the test error varies most: with 1,000 examples and $\delta = 0.05$, the bound fails on only {{ failure_probability(0.5, 1000, hoeffding_epsilon(1000, 0.05)):.2% }} of test sets. For a small risk it is more cautious still, and [lesson 07](07_tighter_guarantees.ipynb) wins this slack back.
#
# ## One side or two?
#
# (7.1) says that the risk is not much *above* the test error. It does not say "within $\pm\,\varepsilon$". That stronger promise can fail in a second way, with a test error far too high. Hoeffding's inequality for $1 - h$ gives this failure the same ceiling.
#
# Now use the **union bound**: the probability that at least one of several events happens is at most the sum of their probabilities. The two failures add up to at most $2\delta$. To get back to $\delta$, allow $\delta/2$ for each.

# %% [markdown] lang="fr"
# Les courbes sont en escalier parce que les erreurs se comptent en nombres entiers. Toutes restent loin sous $\delta$, qui est un plafond et non une prévision. Prenons $R(f) = 0{,}5$, là où l’erreur de test varie le plus : avec 1 000 exemples et $\delta = 0{,}05$, la borne n’échoue que sur {{ failure_probability(0.5, 1000, hoeffding_epsilon(1000, 0.05)):.2% }} des bases. Pour un petit risque, elle est plus prudente encore ; la [leçon 07](07_tighter_guarantees.ipynb) montre comment la resserrer.
#
# ## Un côté ou deux ?
#
# La borne (7.1) est **unilatérale** : elle dit que le risque n’est pas très *au-dessus* de l’erreur de test. Elle ne dit pas « à $\pm\,\varepsilon$ près ». Cette promesse plus forte peut échouer d’une seconde façon, par une erreur de test beaucoup trop haute. L’inégalité de Hoeffding appliquée à $1 - h$ donne à cet échec le même plafond.
#
# Utilisons alors la **borne de l’union** : la probabilité qu’au moins un événement se produise parmi plusieurs ne dépasse pas la somme de leurs probabilités. Les deux échecs totalisent au plus $2\delta$. Pour revenir à $\delta$, accordons $\delta/2$ à chacun.

# %% [markdown] lang="en" tags=["statement"]
# > **The two-sided bound.** For a classifier $f$ fixed in advance and an i.i.d. test set, with probability at least $1 - \delta$,
# >
# > $$\left| R(f) - R_{\text{test}}(f) \right| \leq \sqrt{\frac{\ln(2/\delta)}{2 m_{\text{test}}}}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **La borne bilatérale.** Pour un classifieur $f$ fixé d’avance et une base de test i.i.d., avec probabilité au moins $1 - \delta$,
# >
# > $$\left| R(f) - R_{\text{test}}(f) \right| \leq \sqrt{\frac{\ln(2/\delta)}{2 m_{\text{test}}}}$$

# %% [markdown] lang="en"
# In `coursekit`, pass `two_sided=True`. The figure shows the exact distribution of the test error, on a log scale so that its tails can be seen. Try the three promises in the menu, then lower the risk.

# %% [markdown] lang="fr"
# Dans `coursekit`, passez `two_sided=True`. La figure montre la loi exacte de l’erreur de test, en échelle logarithmique pour qu’on en voie les queues. Essayez les trois promesses du menu, puis diminuez le risque.

# %% tags=["slide"]
figures.sides_explorer()

# %% tags=["claim"]
def shaded(**values):
    return figures.sides_explorer().chart(**values).panels[0].marks[1].y.sum()

assert abs(shaded() - 0.007426) < 1e-6 and np.isclose(shaded(promise="misread"), 2 * shaded())
assert abs(shaded(promise="two_sided") - 2 * binom.cdf(500 - np.sqrt(500 * np.log(40)), 1000, 0.5)) < 2e-6

# %% [markdown] lang="en"
# At $R(f) = 0.5$, reading (7.1) as "$\pm\,\varepsilon$" doubles the failures. The slack hides the damage here, but what we have *proved* for that reading is only 90 % confidence. The right margin is {{ hoeffding_epsilon(1000, 0.05, two_sided=True):.2% }} instead of {{ hoeffding_epsilon(1000, 0.05):.2% }}.
#
# ## Break it: two assumptions
#
# The bound asks nothing of the distribution or of the algorithm. It does ask for independent examples, and for a classifier fixed in advance. We break each in turn, with 1,000 test rows and $\delta = 0.05$.
#
# **Dependent examples.** Think of many near-identical photographs of each patient. We take the extreme case, exact copies. The test error is then that of the few distinct examples, but we compute the margin as if there were 1,000.

# %% [markdown] lang="fr"
# Pour $R(f) = 0{,}5$, lire (7.1) comme « $\pm\,\varepsilon$ » double les échecs. La prudence de la borne masque ici les dégâts, mais pour cette lecture nous n’avons *démontré* qu’une confiance de 90 %. La bonne marge est de {{ hoeffding_epsilon(1000, 0.05, two_sided=True):.2% }}, et non de {{ hoeffding_epsilon(1000, 0.05):.2% }}.
#
# ## Cassons les hypothèses
#
# La borne n’exige rien de la loi des données ni de l’algorithme. En revanche, il lui faut des exemples indépendants et un classifieur fixé d’avance. Cassons ces deux hypothèses tour à tour, avec 1 000 lignes de test et $\delta = 0{,}05$.
#
# **Des exemples dépendants.** Pensez à de nombreuses photos presque identiques de chaque patient. Prenons le cas extrême, celui de copies exactes. L’erreur de test est alors celle des quelques exemples distincts, mais nous calculons la marge comme s’il y en avait 1 000.

# %%
epsilon = hoeffding_epsilon(1000, 0.05)
copies = np.array([1, 2, 5, 10, 20, 50])
distinct = 1000 // copies
simulated_copies = [np.mean(risk > draw_test_errors(clouds, f, n, 2000) + epsilon) for n in distinct]
exact_copies = [failure_probability(risk, n, epsilon) for n in distinct]

# %% [markdown] lang="en"
# **A chosen classifier.** Call back the coin-flippers of lesson 02: $N$ of them, each with a risk of 0.5. We keep the one with the lowest test error. Its bound fails as soon as *any* of the $N$ bounds fails. If each fails with probability $p$, independently, this happens with probability $1 - (1 - p)^N$.

# %% [markdown] lang="fr"
# **Un classifieur choisi.** Rappelons les classifieurs de la leçon 02 qui répondent à pile ou face : ils sont $N$, chacun de risque 0,5. On garde celui dont l’erreur de test est la plus basse. Sa borne échoue dès que *l’une* des $N$ bornes échoue. Si chacune échoue avec probabilité $p$, indépendamment des autres, cela arrive avec probabilité $1 - (1 - p)^N$.

# %% tags=["slide"]
candidates = np.array([1, 2, 5, 10, 20, 50, 100])
coin_errors = np.random.default_rng(0).binomial(1000, 0.5, size=(2000, 100)) / 1000
simulated_best = [np.mean(coin_errors[:, :N].min(axis=1) + epsilon < 0.5) for N in candidates]
exact_best = 1 - (1 - failure_probability(0.5, 1000, epsilon)) ** candidates
figures.broken((copies, simulated_copies, exact_copies), (candidates, simulated_best, exact_best), 0.05)

# %% tags=["claim"]
for simulated, exact in [(simulated_copies, np.array(exact_copies)), (simulated_best, exact_best)]:
    assert (abs(simulated - exact) <= 4 * np.sqrt(exact * (1 - exact) / 2000) + 1 / 2000).all()
    assert exact[0] < 0.05 and exact[-1] > 0.25
assert abs(exact_best[-1] - 0.525454) < 5e-7
assert 1 - (1 - failure_probability(0.5, 1000, hoeffding_epsilon(1000, 0.05 / 100))) ** 100 < 0.05
assert failure_probability(risk, 20, hoeffding_epsilon(20, 0.05)) < 0.05

# %% [markdown] lang="en"
# With 50 copies, the bound fails {{ exact_copies[-1]:.0% }} of the time. For the best of 100 coin-flippers it fails {{ exact_best[-1]:.1% }} of the time, and so "proves" that a coin beats chance.
#
# Both can be mended. Count the independent examples, not the rows ([lesson 09](09_dependence.ipynb)). Give each of the $N$ candidates $\delta/N$: by the union bound, $\ln(N/\delta)$ then covers them all at once ([lesson 08](08_choosing.ipynb)).
#
# ## Regression
#
# We used only one fact about the 0–1 loss: it lies in $[0, 1]$. For a loss in $[a, b]$, the same three steps multiply the margin by $b - a$. If $Y$ and $f(\boldsymbol{X})$ both lie in $[-M, M]$, they differ by at most $2M$, so the squared loss lies in $[0, 4M^2]$.

# %% [markdown] lang="fr"
# Avec 50 copies, la borne échoue dans {{ exact_copies[-1]:.0% }} des cas. Pour le meilleur de 100 classifieurs à pile ou face, elle échoue dans {{ exact_best[-1]:.1% }} des cas, et « prouve » alors qu’une pièce fait mieux que le hasard.
#
# Les deux se réparent. Comptez les exemples indépendants, et non les lignes ([leçon 09](09_dependence.ipynb)). Accordez $\delta/N$ à chacun des $N$ candidats : par la borne de l’union, $\ln(N/\delta)$ les couvre alors tous à la fois ([leçon 08](08_choosing.ipynb)).
#
# ## La régression
#
# De la perte 0–1, nous n’avons utilisé qu’une propriété : elle reste dans $[0, 1]$. Pour une perte dans $[a, b]$, les trois mêmes étapes multiplient la marge par l’amplitude $b - a$. Si $Y$ et $f(\boldsymbol{X})$ sont tous deux dans $[-M, M]$, leur écart est d’au plus $2M$, et la perte quadratique reste dans $[0, 4M^2]$.

# %% [markdown] lang="en" tags=["statement"]
# > **The bound for regression.** Suppose that $Y$ and $f(\boldsymbol{X})$ always lie in $[-M, M]$, that $f$ and $M$ are fixed before the test set is seen, and that its examples are i.i.d. For the squared loss, with probability at least $1 - \delta$,
# >
# > $$R(f) \leq R_{\text{test}}(f) + 4 M^2 \sqrt{\frac{\ln(1/\delta)}{2 m_{\text{test}}}} \tag{7.2}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **La borne en régression.** Supposons que $Y$ et $f(\boldsymbol{X})$ restent toujours dans $[-M, M]$, que $f$ et $M$ soient fixés avant de voir la base de test, et que ses exemples soient i.i.d. Pour la perte quadratique, avec probabilité au moins $1 - \delta$,
# >
# > $$R(f) \leq R_{\text{test}}(f) + 4 M^2 \sqrt{\frac{\ln(1/\delta)}{2 m_{\text{test}}}} \tag{7.2}$$

# %% [markdown] lang="en"
# A sensor reads $\sin(\pi X)$ plus noise that is uniform on $[-0.5, 0.5]$, so we know that $M = 1.5$ will do. A fitted polynomial knows nothing of $M$, and we must **clip** it: a prediction outside $[-M, M]$ is replaced by the nearer end. This can only bring it closer to $Y$.

# %% [markdown] lang="fr"
# Un capteur mesure $\sin(\pi X)$ avec un bruit uniforme sur $[-0{,}5 \,;\, 0{,}5]$ : nous savons donc que $M = 1{,}5$ convient. Un polynôme appris, lui, ignore tout de $M$, et il faut l’**écrêter** : une prédiction qui sort de $[-M, M]$ est ramenée au bord le plus proche. Cela ne peut que la rapprocher de $Y$.

# %%
from coursekit import NoisySine, empirical_risk, polynomial

sine, M, rng = NoisySine(noise=0), 1.5, np.random.default_rng(1)

def measure(m):
    X, y = sine.sample(m, rng)
    return X, y + rng.uniform(-0.5, 0.5, m)

# %% tags=["slide"]
X, y = measure(20)
fitted = polynomial(9).fit(X, y)

def clipped(X):
    return np.clip(fitted.predict(X), -M, M)

figures.clipping(X, y, fitted, M)

# %%
sensor_risk = sine.risk(clipped) + 1 / 12  # the noise has variance 1/12 || le bruit a pour variance 1/12
sensor_error = empirical_risk(clipped, *measure(1000), loss="squared")
sensor_margin = hoeffding_epsilon(1000, 0.05, loss_range=4 * M**2)
print(f"R(f) = {sensor_risk:.3f} ≤ {sensor_error:.3f} + {sensor_margin:.3f}")

# %% tags=["claim"]
own = np.random.default_rng(7)
x = own.uniform(-1, 1, (200_000, 1))
targets = np.sin(np.pi * x[:, 0]) + own.uniform(-0.5, 0.5, len(x))
paid = (targets - clipped(x)) ** 2
assert abs(paid.mean() - sensor_risk) < 4 * paid.std() / np.sqrt(len(x))
assert paid.max() <= 9 and (paid <= (targets - fitted.predict(x)) ** 2).all()
assert abs(fitted.predict(x)).max() > 2 * M
assert np.isclose(sensor_margin, 9 * 0.038702, rtol=1e-4) and round(sensor_margin / sensor_risk) == 1
assert sensor_risk <= sensor_error + sensor_margin and sensor_margin > 4 / 12

# %% [markdown] lang="en"
# The promise is kept, but the margin is as wide as the risk itself. The best possible model, whose risk is $1/12$, would get the same margin: over four times its risk. This is common with (7.2), which allows for the worst possible loss, however rare that is.
#
# ## Break it: a loss with no limit
#
# Now the sensor has a glitch. Once in 2,000 readings it adds a Gaussian error of standard deviation 100. Such rare, huge values are called a **heavy tail**, and they add $100^2 / 2000 = 5$ to the risk. No $M$ holds every $Y$ any more. It is tempting to read $M$ from the test set, so we try it.

# %% [markdown] lang="fr"
# La promesse est tenue, mais la marge est aussi large que le risque lui-même. Le meilleur modèle possible, de risque $1/12$, recevrait la même marge : plus de quatre fois son risque. C’est courant avec (7.2), qui se prémunit contre la pire perte possible, si rare soit-elle.
#
# ## Cassons l’hypothèse : une perte sans limite
#
# Le capteur a maintenant des ratés. Une fois sur 2 000, il ajoute une erreur gaussienne d’écart type 100. Quand des valeurs sont ainsi rares et énormes, on parle de **queue lourde** ; ici, elles ajoutent $100^2 / 2000 = 5$ au risque. Plus aucun $M$ ne borne $Y$. Il est tentant de lire $M$ sur la base de test : essayons.

# %%
X, y = measure(500 * 1000)  # 500 test sets of 1,000 examples || 500 bases de test de 1 000 exemples
glitch = rng.random(len(y)) < 1 / 2000
y = y + glitch * rng.normal(0, 100, len(y))
glitch_errors = ((y - clipped(X)) ** 2).reshape(500, 1000).mean(axis=1)

# %% tags=["slide"]
M_seen = np.abs(y).reshape(500, 1000).max(axis=1).clip(min=M)
bounds = glitch_errors + hoeffding_epsilon(1000, 0.05, loss_range=4 * M_seen**2)
figures.heavy_tail(glitch_errors, bounds, sensor_risk + 5)

# %% tags=["claim"]
spared = ~glitch.reshape(500, 1000).any(axis=1)
assert abs(spared.mean() - np.exp(-0.5)) < 4 * np.sqrt(0.25 / 500)
assert (bounds[spared] < (sensor_risk + 5) / 5).all() and spared.mean() > 0.5
assert abs(glitch_errors.mean() - sensor_risk - 5) < 4 * glitch_errors.std() / np.sqrt(500)

# %% [markdown] lang="en"
# A test set misses every glitch with probability {{ (1 - 1 / 2000) ** 1000:.0% }}. It then looks just like one from the sound sensor, and no formula could tell them apart. $M$ must come from what you know about the problem, never from the sample.
#
# ## Exercises
#
# Replace each `...` and run the cell.
#
# **1. Write a function.** `upper_bound(losses, delta, b)` receives a NumPy array of test losses, which are known to lie in $[0, b]$. Return Hoeffding's one-sided bound on the risk, even if it exceeds $b$. Use NumPy only.

# %% [markdown] lang="fr"
# Une base de test échappe à tous les ratés avec probabilité {{ (1 - 1 / 2000) ** 1000:.0% }}. Elle ressemble alors en tout point à celle d’un capteur sain, et aucune formule ne saurait les distinguer. $M$ doit venir de ce que vous savez du problème, jamais de l’échantillon.
#
# ## Exercices
#
# Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `upper_bound(losses, delta, b)` reçoit un tableau NumPy de pertes de test, dont on sait qu’elles restent dans $[0, b]$. Renvoyez la borne de Hoeffding unilatérale sur le risque, même si elle dépasse $b$. N’utilisez que NumPy.

# %% tags=["answer"]
def upper_bound(losses, delta, b):
    return ...

exercises.check("upper_bound", upper_bound)

# %% tags=["key"]
@function(
    examples=[(np.array([0.0, 1.0, 0.5, 2.0, 0.5, 0.0, 1.5, 0.5]), 0.05, 4)],
    cases=lambda rng: [(b * rng.beta(1, 4, m), delta, b) for m, delta, b in [(12, 0.1, 1), (20, 0.01, 9), (30, 0.2, 0.5)]],
    forbidden=["coursekit.hoeffding_epsilon", "coursekit.risk_upper_bound"],
    hints=[
        tr("The test error is the mean of the losses, and $m_{\\text{test}}$ is their number.", "L’erreur de test est la moyenne des pertes, et $m_{\\text{test}}$ est leur nombre."),
        tr("Add the margin of (7.1), multiplied by the width of $[0, b]$.", "Ajoutez la marge de (7.1), multipliée par l’amplitude de $[0, b]$."),
    ],
    explanation=tr("With $b = 1$ this is (7.1), and with $b = 4M^2$ it is (7.2).", "Avec $b = 1$ on retrouve (7.1), et avec $b = 4M^2$ on retrouve (7.2)."),
)
def upper_bound(losses, delta, b):
    return np.mean(losses) + b * np.sqrt(np.log(1 / delta) / (2 * len(losses)))

@upper_bound.mistake(tr("You used log₁₀. The bound has the natural logarithm, `np.log`.", "Vous avez pris log₁₀. La borne utilise le logarithme népérien, `np.log`."))
def base_ten(losses, delta, b):
    return np.mean(losses) + b * np.sqrt(np.log10(1 / delta) / (2 * len(losses)))

@upper_bound.mistake(tr("This is the two-sided formula, with ln(2/δ). An upper bound can fail on one side only.", "C’est la formule bilatérale, avec ln(2/δ). Une majoration ne peut échouer que d’un côté."))
def two_sided(losses, delta, b):
    return np.mean(losses) + b * np.sqrt(np.log(2 / delta) / (2 * len(losses)))

@upper_bound.mistake(tr("You put 1 − δ in place of δ. The logarithm takes the failure probability, not the confidence.", "Vous avez mis 1 − δ à la place de δ. Le logarithme porte sur la probabilité d’échec, pas sur la confiance."))
def confidence(losses, delta, b):
    return np.mean(losses) + b * np.sqrt(np.log(1 / (1 - delta)) / (2 * len(losses)))

@upper_bound.mistake(tr("This margin is for a loss in [0, 1]. You have not used `b`.", "Cette marge vaut pour une perte dans [0, 1]. Vous n’avez pas utilisé `b`."))
def no_range(losses, delta, b):
    return np.mean(losses) + np.sqrt(np.log(1 / delta) / (2 * len(losses)))

@upper_bound.mistake(tr("You read the range from the sample. Use `b`, which is known beforehand.", "Vous avez lu l’amplitude sur l’échantillon. Utilisez `b`, qui est connu d’avance."))
def range_seen(losses, delta, b):
    return np.mean(losses) + np.max(losses) * np.sqrt(np.log(1 / delta) / (2 * len(losses)))

@upper_bound.mistake(tr("You used 4b². Here `b` already bounds the loss: it plays the part of 4M², not of M.", "Vous avez pris 4b². Ici, `b` borne déjà la perte : il joue le rôle de 4M², pas celui de M."))
def range_squared(losses, delta, b):
    return np.mean(losses) + 4 * b**2 * np.sqrt(np.log(1 / delta) / (2 * len(losses)))

@upper_bound.mistake(tr("This is the margin alone. Add the test error.", "C’est la marge seule. Ajoutez l’erreur de test."))
def margin_alone(losses, delta, b):
    return b * np.sqrt(np.log(1 / delta) / (2 * len(losses)))

# %% [markdown] lang="en"
# **2. Compute a number.** A classifier is tested on 2,500 examples. You want to write "the risk is within $\pm\,\varepsilon$ of the test error, with 99 % confidence". What $\varepsilon$ does Hoeffding give?

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Un classifieur est testé sur 2 500 exemples. Vous voulez écrire : « le risque est égal à l’erreur de test à $\pm\,\varepsilon$ près, avec une confiance de 99 % ». Quel $\varepsilon$ donne Hoeffding ?

# %% tags=["answer"]
half_width = ...  # between 0 and 1, to three significant digits || entre 0 et 1, avec trois chiffres significatifs
exercises.check("half_width", half_width)

# %% tags=["key"]
@value(
    hints=[
        tr("What is δ? On how many sides can this promise fail?", "Que vaut δ ? De combien de côtés cette promesse peut-elle échouer ?"),
        tr("δ = 0.01, and each side gets half of it.", "δ = 0,01, et chaque côté en reçoit la moitié."),
    ],
    explanation=tr("Each side may fail with probability 0.005, and the union bound adds them up to 0.01.", "Chaque côté peut échouer avec probabilité 0,005, et la borne de l’union donne 0,01 en tout."),
)
def half_width():
    return np.sqrt(np.log(2 / 0.01) / (2 * 2500))

@half_width.mistake(tr("You read (7.1) as ± ε, but it guards one side only. Two sides must share δ.", "Vous avez lu (7.1) comme ± ε, mais elle ne protège que d’un côté. Deux côtés doivent se partager δ."))
def one_sided():
    return np.sqrt(np.log(1 / 0.01) / (2 * 2500))

@half_width.mistake(tr("You used log₁₀. The bound has the natural logarithm, `np.log`.", "Vous avez pris log₁₀. La borne utilise le logarithme népérien, `np.log`."))
def in_base_ten():
    return np.sqrt(np.log10(2 / 0.01) / (2 * 2500))

@half_width.mistake(tr("You put 1 − δ in place of δ. 99 % is the confidence, not the failure probability.", "Vous avez mis 1 − δ à la place de δ. 99 % est la confiance, pas la probabilité d’échec."))
def with_confidence():
    return np.sqrt(np.log(2 / 0.99) / (2 * 2500))

@half_width.mistake(tr("This is in percentage points. Give a number between 0 and 1.", "Ce sont des points de pourcentage. Donnez un nombre entre 0 et 1."))
def in_points():
    return 100 * np.sqrt(np.log(2 / 0.01) / (2 * 2500))

# %% [markdown] lang="en"
# **3. Predict, then run.** A classifier has a risk of 0.4. Each of 10,000 teams tests it on 500 examples, and states (7.1) with $\delta = 0.1$. How many promises will fail? Answer first, then run the second cell.
#
# - **a.** About 1,000.
# - **b.** Far fewer than 1,000, but some.
# - **c.** None at all, since the bound is a theorem.
# - **d.** About 9,000.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Un classifieur a un risque de 0,4. Chacune de 10 000 équipes le teste sur 500 exemples, et annonce (7.1) avec $\delta = 0{,}1$. Combien de promesses seront fausses ? Répondez d’abord, puis exécutez la seconde cellule.
#
# - **a.** Environ 1 000.
# - **b.** Bien moins de 1 000, mais pas zéro.
# - **c.** Aucune, puisque la borne est un théorème.
# - **d.** Environ 9 000.

# %% tags=["answer"]
how_many_fail = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("how_many_fail", how_many_fail)

# %%
team_errors = np.random.default_rng(0).binomial(500, 0.4, size=10_000) / 500
false_promises = np.sum(team_errors + hoeffding_epsilon(500, 0.1) < 0.4)
if how_many_fail is not ...:
    print(tr("false promises:", "promesses fausses :"), false_promises)

# %% tags=["claim"]
assert 0 < false_promises < 250

# %% tags=["key"]
how_many_fail = choice(
    "b",
    wrong={
        "a": tr("You expect the bound to fail with probability δ. It fails with probability *at most* δ.", "Vous attendez un échec avec probabilité δ. La borne échoue avec probabilité *au plus* δ."),
        "c": tr("The theorem limits failures but does not rule them out. Among so many teams, some draw a very lucky test set.", "Le théorème limite les échecs, il ne les exclut pas. Parmi tant d’équipes, certaines tirent une base très favorable."),
        "d": tr("You put 1 − δ in place of δ. Here 90 % is the confidence.", "Vous avez mis 1 − δ à la place de δ. Ici, 90 % est la confiance."),
    },
    hints=[
        tr("Look again at the figure of the failure rate against δ.", "Revoyez la figure de la fréquence d’échec selon δ."),
        tr("`failure_probability` gives the exact rate.", "`failure_probability` donne la fréquence exacte."),
    ],
    explanation=tr("δ is a ceiling that holds for every classifier. The real failure rate is several times lower.", "δ est un plafond valable pour tout classifieur. La fréquence d’échec réelle est plusieurs fois plus basse."),
)

# %% [markdown] lang="en"
# **4. Choose.** With $\delta = 0.05$, your test set gives the bound $R(f) \leq 0.12$. What does the 95 % describe?
#
# - **a.** The method: at least 95 % of test sets give a true bound.
# - **b.** This result: the risk of $f$ has a 95 % chance of being at most 0.12.
# - **c.** The future: 95 % of new test sets will show an error of at most 0.12.

# %% [markdown] lang="fr"
# **4. Choisir.** Avec $\delta = 0{,}05$, votre base de test donne la borne $R(f) \leq 0{,}12$. Que décrivent les 95 % ?
#
# - **a.** La méthode : au moins 95 % des bases de test donnent une borne vraie.
# - **b.** Ce résultat-ci : le risque de $f$ a 95 % de chances de valoir au plus 0,12.
# - **c.** L’avenir : 95 % des nouvelles bases de test donneront une erreur d’au plus 0,12.

# %% tags=["answer"]
meaning = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("meaning", meaning)

# %% tags=["key"]
meaning = choice(
    "a",
    wrong={
        "b": tr("You took 95 % for a chance about this one result. The risk and 0.12 are two fixed numbers: nothing random is left.", "Vous avez pris les 95 % pour une probabilité portant sur ce seul résultat. Le risque et 0,12 sont deux nombres fixes : il ne reste rien d’aléatoire."),
        "c": tr("The bound is about the risk, not about the next test error, which has noise of its own.", "La borne porte sur le risque, pas sur la prochaine erreur de test, qui a son propre aléa."),
    },
    hints=[
        tr("In (7.1), which side of the inequality is random?", "Dans (7.1), quel membre de l’inégalité est aléatoire ?"),
        tr("In the first explorer, what moved when you changed the draw?", "Dans la première figure à curseurs, qu’est-ce qui bougeait d’un tirage à l’autre ?"),
    ],
    explanation=tr("The probability is over the draw of the test set. You trust your result because the method is seldom wrong.", "La probabilité porte sur le tirage de la base de test. Vous vous fiez à votre résultat parce que la méthode se trompe rarement."),
)

# %% [markdown] lang="en"
# **5. Choose.** A classifier gets 6 of 10 test examples wrong. With $\delta = 0.01$, your program prints $R(f) \leq 1.08$. What do you conclude?
#
# - **a.** The program has a bug, since a risk cannot exceed 1.
# - **b.** The classifier is almost always wrong.
# - **c.** The bound is true, and tells you nothing.

# %% [markdown] lang="fr"
# **5. Choisir.** Un classifieur se trompe sur 6 exemples de test sur 10. Avec $\delta = 0{,}01$, votre programme affiche $R(f) \leq 1{,}08$. Qu’en concluez-vous ?
#
# - **a.** Le programme a un bogue, car un risque ne peut pas dépasser 1.
# - **b.** Le classifieur se trompe presque toujours.
# - **c.** La borne est vraie, et ne vous apprend rien.

# %% tags=["answer"]
above_one = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("above_one", above_one)

# %% tags=["claim"]
assert round(0.6 + hoeffding_epsilon(10, 0.01), 2) == 1.08

# %% tags=["key"]
above_one = choice(
    "c",
    wrong={
        "a": tr("A bound above 1 is not a bug. The risk cannot exceed 1, but a number that lies above the risk can.", "Une borne qui dépasse 1 n’est pas un bogue. Le risque ne peut pas dépasser 1, mais un nombre qui le majore le peut."),
        "b": tr("An upper bound never says that the risk is large. The risk could lie anywhere below it.", "Une majoration ne dit jamais que le risque est grand. Il peut se trouver n’importe où en dessous."),
    },
    hints=[
        tr("Compute the margin yourself.", "Calculez la marge vous-même."),
        tr("Is there a classifier for which $R(f) \\leq 1.08$ is false?", "Existe-t-il un classifieur pour lequel $R(f) \\leq 1{,}08$ est faux ?"),
    ],
    explanation=tr("You may replace 1.08 by 1, as `coursekit.risk_upper_bound` does. To learn something, you need more examples.", "Vous pouvez remplacer 1,08 par 1, comme le fait `coursekit.risk_upper_bound`. Pour apprendre quelque chose, il faut plus d’exemples."),
)

# %% [markdown] lang="en"
# **6. Choose.** Each model below is fixed, has a large i.i.d. test set, and is judged by the squared loss. To which does (7.2) apply?
#
# - **a.** A model of insurance claims, which have no ceiling, since the test set is large.
# - **b.** A model of exam marks, which lie between 0 and 20, with its predictions clipped to that range.
# - **c.** A model of insurance claims, with $M$ set to the largest claim or prediction found in the test set.
# - **d.** A model of exam marks, which lie between 0 and 20, with unbounded predictions.

# %% [markdown] lang="fr"
# **6. Choisir.** Chacun des modèles suivants est fixé, dispose d’une grande base de test i.i.d., et est jugé par la perte quadratique. Auquel (7.2) s’applique-t-elle ?
#
# - **a.** Un modèle du coût des sinistres, qui n’a pas de plafond, puisque la base de test est grande.
# - **b.** Un modèle de notes d’examen, comprises entre 0 et 20, aux prédictions écrêtées à cet intervalle.
# - **c.** Un modèle du coût des sinistres, avec pour $M$ le plus grand coût observé ou prédit sur la base de test.
# - **d.** Un modèle de notes d’examen, comprises entre 0 et 20, aux prédictions non bornées.

# %% tags=["answer"]
which_loss = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("which_loss", which_loss)

# %% tags=["key"]
which_loss = choice(
    "b",
    wrong={
        "a": tr("Hoeffding does not hold for any loss: the loss must be bounded. However large the test set, a rarer and larger claim can escape it.", "Hoeffding ne vaut pas pour n’importe quelle perte : il faut qu’elle soit bornée. Si grande que soit la base, un sinistre plus rare et plus coûteux peut lui échapper."),
        "c": tr("You read M from the sample. The test sets that miss the rare huge claims get both a low error and a small M.", "Vous avez lu M sur l’échantillon. Les bases qui manquent les rares sinistres énormes obtiennent à la fois une erreur basse et un petit M."),
        "d": tr("The marks are bounded, but the loss is not: one wild prediction can cost any amount.", "Les notes sont bornées, mais pas la perte : une seule prédiction aberrante peut coûter aussi cher qu’on veut."),
    },
    hints=[
        tr("In each case, can you name the largest possible loss before seeing the test set?", "Dans chaque cas, pouvez-vous donner la plus grande perte possible avant de voir la base de test ?"),
        tr("The loss depends on both the target and the prediction.", "La perte dépend à la fois de la cible et de la prédiction."),
    ],
    explanation=tr("Marks and predictions differ by at most 20, so the loss lies in [0, 400]. Subtract 10 from both, and this is (7.2) with M = 10.", "Notes et prédictions diffèrent d’au plus 20 : la perte reste dans [0, 400]. En retranchant 10 aux unes et aux autres, on retrouve (7.2) avec M = 10."),
)

# %% [markdown] lang="en"
# **7. Find the faulty step.** A classmate derives (7.1) from memory, writing $G$ for the gap $R(f) - R_{\text{test}}(f)$. Which is the **first** false step?
#
# - **a.** Choose $\varepsilon$ so that $\exp(-2 m_{\text{test}} \varepsilon^2) = \delta$. Then $P\{G \geq \varepsilon\} \leq \delta$.
# - **b.** $P\{G > \varepsilon\} \leq P\{G \geq \varepsilon\}$.
# - **c.** $P\{G \leq \varepsilon\} = 1 - P\{G > \varepsilon\}$.
# - **d.** $1 - P\{G > \varepsilon\} \leq 1 - P\{G \geq \varepsilon\}$.
# - **e.** $1 - P\{G \geq \varepsilon\} \leq 1 - \delta$.

# %% [markdown] lang="fr"
# **7. Trouver l’étape fausse.** Un camarade redémontre (7.1) de mémoire, en notant $G$ l’écart $R(f) - R_{\text{test}}(f)$. Quelle est la **première** étape fausse ?
#
# - **a.** Choisissons $\varepsilon$ tel que $\exp(-2 m_{\text{test}} \varepsilon^2) = \delta$. Alors $P\{G \geq \varepsilon\} \leq \delta$.
# - **b.** $P\{G > \varepsilon\} \leq P\{G \geq \varepsilon\}$.
# - **c.** $P\{G \leq \varepsilon\} = 1 - P\{G > \varepsilon\}$.
# - **d.** $1 - P\{G > \varepsilon\} \leq 1 - P\{G \geq \varepsilon\}$.
# - **e.** $1 - P\{G \geq \varepsilon\} \leq 1 - \delta$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c", "d" or "e" || "a", "b", "c", "d" ou "e"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "d",
    wrong={
        "a": tr("This is Hoeffding's inequality for the 0–1 loss. It holds.", "C’est l’inégalité de Hoeffding pour la perte 0–1. Elle est juste."),
        "b": tr("This holds: whenever G > ε, we also have G ≥ ε.", "C’est vrai : dès que G > ε, on a aussi G ≥ ε."),
        "c": tr("This holds: exactly one of the two events happens.", "C’est vrai : un et un seul des deux événements se produit."),
        "e": tr("This step is false, but it is not the first. The same slip occurs earlier.", "Cette étape est fausse, mais ce n’est pas la première. La même faute apparaît plus haut."),
    },
    hints=[
        tr("Try numbers: let the probabilities in step b be 0.01 and 0.02.", "Essayez avec des nombres : prenez 0,01 et 0,02 pour les probabilités de l’étape b."),
        tr("If p ≤ q, how does 1 − p compare with 1 − q?", "Si p ≤ q, comment 1 − p se compare-t-il à 1 − q ?"),
    ],
    explanation=tr("Subtracting from 1 reverses an inequality, so d and e both need ≥. With ≤, the promise would hold with probability *at most* 1 − δ, perhaps never: no guarantee at all.", "Retrancher de 1 renverse une inégalité : il faut ≥ en d comme en e. Avec ≤, la promesse serait tenue avec probabilité *au plus* 1 − δ, donc peut-être jamais : ce n’est plus une garantie."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - With probability at least $1 - \delta$, $R(f) \leq R_{\text{test}}(f) + \varepsilon$, where $\varepsilon = \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$. For $\pm\,\varepsilon$, use $\ln(2/\delta)$.
# - The probability is over the draw of the test set. $\delta$ is a ceiling: failures are usually much rarer.
# - It holds for any distribution and any **one** classifier, fixed in advance and tested on **i.i.d.** examples.
# - The loss must be **bounded**, by limits known beforehand. Their width multiplies the margin: $4M^2$ for the squared loss.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Avec probabilité au moins $1 - \delta$, $R(f) \leq R_{\text{test}}(f) + \varepsilon$, où $\varepsilon = \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$. Pour $\pm\,\varepsilon$, prenez $\ln(2/\delta)$.
# - La probabilité porte sur le tirage de la base de test. $\delta$ est un plafond : les échecs sont en général bien plus rares.
# - La borne vaut pour toute loi et pour **un** classifieur quelconque, fixé d’avance et testé sur des exemples **i.i.d.**
# - La perte doit être **bornée**, par des limites connues d’avance. Son amplitude multiplie la marge : $4M^2$ pour la perte quadratique.

# %% [markdown] lang="en"
# ## Optional: the proof of the inequality
#
# No later lesson needs this part. It uses only derivatives and a few rules about expectations.
#
# Write $V_i = (h(Z_i) - a)/(b - a)$. These variables are i.i.d. and lie in $[0, 1]$. Call their expectation $\mu$, and let $D = \sum_i (\mu - V_i)$ be their total shortfall. With $t = \varepsilon/(b - a)$, we must show that $P\{D \geq nt\} \leq e^{-2nt^2}$.
#
# **Step 1: trade the probability for an expectation.** Take any $s > 0$. The number $e^{s(D - nt)}$ is always positive, and is at least 1 when $D \geq nt$. So it is at least the indicator $\mathbf{1}(D \geq nt)$, whose expectation is the probability that we want. This is Markov's inequality:
#
# $$P\{D \geq nt\} \leq e^{-snt}\, \mathbb{E}\, e^{sD}$$
#
# **Step 2: use independence.** The exponential turns the sum into a product. For independent factors, the expectation of the product is the product of the expectations:
#
# $$P\{D \geq nt\} \leq e^{-snt} \left( \mathbb{E}\, e^{s(\mu - V_1)} \right)^n$$
#
# **Step 3: use the limits.** The function $v \mapsto e^{-sv}$ is convex, so on $[0, 1]$ it lies under its chord: $e^{-sv} \leq 1 - v + v e^{-s}$. Put $v = V_1$, take expectations, and multiply by $e^{s\mu}$:
#
# $$\mathbb{E}\, e^{s(\mu - V_1)} \leq e^{\varphi(s)} \qquad \text{where} \quad \varphi(s) = s\mu + \ln(1 - \mu + \mu e^{-s})$$
#
# **Step 4: get rid of the unknown $\mu$.** Let $q = \mu e^{-s} / (1 - \mu + \mu e^{-s})$. Differentiating gives $\varphi'(s) = \mu - q$ and $\varphi''(s) = q(1 - q)$, which never exceeds $1/4$. Also $\varphi(0) = \varphi'(0) = 0$. Integrating twice from 0 gives $\varphi'(s) \leq s/4$, then $\varphi(s) \leq s^2/8$. This is Hoeffding's lemma, and step 2 becomes
#
# $$P\{D \geq nt\} \leq \exp\left( -snt + \frac{n s^2}{8} \right)$$
#
# **Step 5: choose $s$.** The exponent is a parabola in $s$. It is lowest at $s = 4t$, where it equals $-2nt^2$. ∎
#
# Let us see what the steps give away, for a classifier of risk $\mu = 0.2$, with $n = 100$ and $t = 0.1$.

# %% [markdown] lang="fr"
# ## Facultatif : la démonstration de l’inégalité
#
# Aucune des leçons suivantes n’a besoin de cette partie. Elle n’utilise que des dérivées et les règles de calcul de l’espérance.
#
# Posons $V_i = (h(Z_i) - a)/(b - a)$. Ces variables sont i.i.d. et à valeurs dans $[0, 1]$. Notons $\mu$ leur espérance, et $D = \sum_i (\mu - V_i)$ leur déficit total. Avec $t = \varepsilon/(b - a)$, il s’agit de montrer que $P\{D \geq nt\} \leq e^{-2nt^2}$.
#
# **Étape 1 : échanger la probabilité contre une espérance.** Soit $s > 0$ quelconque. Le nombre $e^{s(D - nt)}$ est toujours positif, et vaut au moins 1 quand $D \geq nt$. Il majore donc l’indicatrice $\mathbf{1}(D \geq nt)$, dont l’espérance est la probabilité cherchée. C’est l’inégalité de Markov :
#
# $$P\{D \geq nt\} \leq e^{-snt}\, \mathbb{E}\, e^{sD}$$
#
# **Étape 2 : utiliser l’indépendance.** L’exponentielle transforme la somme en produit. Pour des facteurs indépendants, l’espérance du produit est le produit des espérances :
#
# $$P\{D \geq nt\} \leq e^{-snt} \left( \mathbb{E}\, e^{s(\mu - V_1)} \right)^n$$
#
# **Étape 3 : utiliser les bornes.** La fonction $v \mapsto e^{-sv}$ est convexe, donc sous sa corde sur $[0, 1]$ : $e^{-sv} \leq 1 - v + v e^{-s}$. Prenons $v = V_1$, passons à l’espérance, et multiplions par $e^{s\mu}$ :
#
# $$\mathbb{E}\, e^{s(\mu - V_1)} \leq e^{\varphi(s)} \qquad \text{avec} \quad \varphi(s) = s\mu + \ln(1 - \mu + \mu e^{-s})$$
#
# **Étape 4 : éliminer l’inconnue $\mu$.** Posons $q = \mu e^{-s} / (1 - \mu + \mu e^{-s})$. En dérivant, on trouve $\varphi'(s) = \mu - q$ et $\varphi''(s) = q(1 - q)$, qui ne dépasse jamais $1/4$. De plus, $\varphi(0) = \varphi'(0) = 0$. Deux intégrations à partir de 0 donnent $\varphi'(s) \leq s/4$, puis $\varphi(s) \leq s^2/8$. C’est le lemme de Hoeffding, et l’étape 2 devient
#
# $$P\{D \geq nt\} \leq \exp\left( -snt + \frac{n s^2}{8} \right)$$
#
# **Étape 5 : choisir $s$.** L’exposant est un trinôme en $s$. Il est minimal en $s = 4t$, où il vaut $-2nt^2$. ∎
#
# Voyons ce que chaque étape fait perdre, pour un classifieur de risque $\mu = 0{,}2$, avec $n = 100$ et $t = 0{,}1$.

# %%
mu, n, t, s = 0.2, 100, 0.1, np.linspace(0, 1.2, 121)
probability = binom.cdf(10, n, mu)  # D ≥ nt: at most 10 mistakes || D ≥ nt : au plus 10 erreurs
after_step_2 = np.exp(-s * n * t) * (np.exp(s * mu) * (1 - mu + mu * np.exp(-s))) ** n
after_step_4 = np.exp(-s * n * t + n * s**2 / 8)
figures.proof_steps(s, probability, after_step_2, after_step_4)

# %% tags=["claim"]
counts = np.arange(n + 1)
assert np.allclose(after_step_2, np.exp(np.outer(s, n * mu - counts - n * t)) @ binom.pmf(counts, n, mu))
assert (probability < after_step_2).all() and (after_step_2 <= after_step_4 + 1e-12).all()
assert np.isclose(s[after_step_4.argmin()], 4 * t) and np.isclose(after_step_4.min(), np.exp(-2 * n * t**2))
fine = np.linspace(0, 5, 5001)
for mean in [0.01, 0.2, 0.5, 0.9]:
    phi = fine * mean + np.log(1 - mean + mean * np.exp(-fine))
    q = mean * np.exp(-fine) / (1 - mean + mean * np.exp(-fine))
    assert np.allclose(np.gradient(phi, fine)[1:-1], (mean - q)[1:-1], atol=1e-6)
    assert np.allclose(np.diff(phi, 2) / 1e-6, (q * (1 - q))[1:-1], atol=1e-6)
    assert (phi <= fine**2 / 8 + 1e-12).all()

# %% [markdown] lang="en"
# The exact probability is {{ probability:.1% }}. At its best, step 2 gives {{ after_step_2.min():.1% }}. Step 4 then treats every loss as if it had the variance of a fair coin, $1/4$, and we end at {{ after_step_4.min():.1% }}. That is the price of a bound that needs no knowledge of $\mu$.
#
# **Next:** [04 · Test-set size](04_test_set_size.ipynb). Choose the margin first, and ask how many examples it takes.

# %% [markdown] lang="fr"
# La probabilité exacte est de {{ probability:.1% }}. Au mieux, l’étape 2 donne {{ after_step_2.min():.1% }}. L’étape 4 traite ensuite toute perte comme si elle avait la variance d’un pile ou face, $1/4$, et l’on arrive à {{ after_step_4.min():.1% }}. C’est le prix d’une borne qui se passe de connaître $\mu$.
#
# **Suite :** [04 · La taille de la base de test](04_test_set_size.ipynb). On choisit d’abord la marge, et l’on cherche combien d’exemples il faut.
