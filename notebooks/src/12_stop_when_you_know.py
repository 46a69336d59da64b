# %% [markdown] lang="en"
# # 12 · Stop when you know
#
# **You will be able to** check a bound after every example, stop as soon as it is good enough, and say what this freedom costs.
#
# **You need** [lesson 04](04_test_set_size.ipynb) (peeking) and [lesson 07](07_tighter_guarantees.ipynb) (binomial bound). **Time:** {{ duration().total }} minutes, or {{ duration().short }} by the short path.

# %% [markdown] lang="fr"
# # 12 · S’arrêter dès que l’on sait
#
# **Vous saurez** consulter une borne après chaque exemple, vous arrêter dès qu’elle suffit, et dire ce que coûte cette liberté.
#
# **Prérequis :** la [leçon 04](04_test_set_size.ipynb) (arrêt opportuniste) et la [leçon 07](07_tighter_guarantees.ipynb) (borne binomiale). **Durée :** {{ duration().total }} minutes, ou {{ duration().short }} par le parcours court.

# %% tags=["setup"]
import numpy as np
from scipy.stats import binom

from coursekit import Practice, anytime_upper_bound, hoeffding_epsilon, set_language
from coursekit.figures import betting as figures

set_language(tr("en", "fr"))
exercises = Practice("12_stop_when_you_know")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, drill, function, prediction, value

# %% [markdown] lang="en"
# ## Every label has a price
#
# A customer will take your classifier if you *certify* that its risk $R$ is under $r = 10\%$, with $\delta = 0.05$. An expert labels the test examples one by one, and charges for each. You would like to stop as soon as you know.
#
# Each loss is 1 with probability $R$, so we can draw the losses directly. Here is one team, whose model has a risk of 5%.

# %% [markdown] lang="fr"
# ## Chaque étiquette se paie
#
# Un client achètera votre classifieur si vous *certifiez* que son risque $R$ est inférieur à $r = 10\,\%$, avec $\delta = 0{,}05$. Une experte étiquette les exemples de test un par un, et facture chacun. Vous aimeriez vous arrêter dès que vous savez.
#
# Chaque perte vaut 1 avec probabilité $R$ : tirons donc directement les pertes. Voici une équipe dont le modèle a un risque de 5 %.

# %%
r, delta = 0.1, 0.05
losses = np.random.default_rng(0).random(300) < 0.05
figures.one_team(losses, risk=0.05, target=r)

# %% tags=["claim"]
bounds, errors, target, truth, crossing = shown.panels[0].marks
seen, sizes = np.cumsum(losses), np.arange(1, 301)
assert np.allclose(binom.cdf(seen, sizes, bounds.y), delta) and np.allclose(errors.y * sizes, seen)
assert (target.y, truth.y) == (0.1, 0.05) and crossing.x == sizes[binom.cdf(seen, sizes, r) < delta][0] and f" {crossing.x} " in shown.title

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Another model has a risk of exactly 10%, so its certificate would be false. You compute the exact binomial bound after every label, up to 5,000, and certify as soon as it is under 10%. How likely are you to certify?
#
# - **a.** At most 5%.
# - **b.** About 10%.
# - **c.** More than 30%.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Un autre modèle a un risque d’exactement 10 % : son certificat serait faux. Vous calculez la borne binomiale exacte après chaque étiquette, jusqu’à 5 000, et certifiez dès qu’elle passe sous 10 %. Quelle est la probabilité de certifier ?
#
# - **a.** Au plus 5 %.
# - **b.** Environ 10 %.
# - **c.** Plus de 30 %.

# %% [markdown] lang="en" tags=["notes"]
# The word “exact” draws votes to a. Ask what the theorem of lesson 07 required to be fixed in advance.

# %% [markdown] lang="fr" tags=["notes"]
# Le mot « exacte » attire les votes vers a. Demandez ce que le théorème de la leçon 07 exigeait de fixer d’avance.

# %% tags=["answer"]
peeking_guess = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.predict("peeking_guess", peeking_guess)

# %% tags=["key"]
peeking_guess = prediction(
    "c",
    wrong={
        "a": tr("Stopping when the exact bound looks good is not safe. It is exact for one look, at a size fixed in advance.", "S’arrêter quand la borne exacte paraît bonne n’est pas sans danger. Elle est exacte pour une seule consultation, à une taille fixée d’avance."),
        "b": tr("Nearby looks do share their luck, but 5,000 labels leave room for many fresh chances.", "Des consultations voisines partagent bien leur chance, mais 5 000 étiquettes offrent beaucoup d’occasions nouvelles."),
    },
)

# %% tags=["reveal", "slide"]
def binomial_rule(k, n):  # k mistakes in n: is the bound under r? || k erreurs sur n : la borne est-elle sous r ?
    return binom.cdf(k, n, r) < delta

wrongly = figures.chance_of_claim(binomial_rule, risk=0.1)  # exact, at each n || exacte, pour chaque n
figures.false_claims(wrongly)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

assert_plots(shown.panels[0], (np.arange(1, 5001), wrongly), 0.05)
assert abs(wrongly[-1] - 0.3648) < 5e-5 and wrongly[27] == 0 and np.isclose(wrongly[28], 0.9**29)
assert np.unique(wrongly)[1] < 0.05 < np.unique(wrongly)[2]
counts = np.cumsum(np.random.default_rng(9).random((2000, 500)) < 0.1, axis=1)
assert abs((counts < binom.ppf(0.05, np.arange(1, 501), 0.1)).any(axis=1).mean() - wrongly[499]) < 4 * 0.01

# %% [markdown] lang="en" tags=["reveal"]
# You certify wrongly {{ wrongly[-1]:.0% }} of the time. Each look is allowed its own 5% of bad luck, and one failure is enough. So our first team may not stop: we need a promise that covers **all the looks together**.

# %% [markdown] lang="fr" tags=["reveal"]
# Vous certifiez à tort dans {{ wrongly[-1]:.0% }} des cas. Chaque consultation a droit à ses 5 % d’échecs, et un seul échec suffit. Notre première équipe ne peut donc pas s’arrêter : il nous faut une promesse qui couvre **toutes les consultations à la fois**.

# %% [markdown] lang="en"
# ## Bet against the sceptic
#
# A sceptic claims that the risk is at least $r$, and takes bets at the odds of a risk $r$. You believe in a smaller risk $q$, and start with 1 euro. Before each label, you put a share $q$ of your **fortune** on "mistake" and the rest on "right answer". The winning stake grows: it is divided by $r$ for a mistake, or by $1 - r$. The other is lost. So your fortune is multiplied by
#
# $$\frac{q}{r} \;\text{ after a mistake,} \qquad \frac{1 - q}{1 - r} \;\text{ after a right answer.}$$

# %% [markdown] lang="fr"
# ## Parier contre le sceptique
#
# Un sceptique soutient que le risque vaut au moins $r$, et prend les paris à la cote d’un risque $r$. Vous croyez à un risque $q$ plus petit, et partez avec 1 euro. Avant chaque étiquette, vous misez une part $q$ de votre **fortune** sur « erreur », et le reste sur « bonne réponse ». La mise gagnante grossit : elle est divisée par $r$ pour une erreur, par $1 - r$ sinon. L’autre est perdue. Votre fortune est donc multipliée par
#
# $$\frac{q}{r} \;\text{ après une erreur,} \qquad \frac{1 - q}{1 - r} \;\text{ après une bonne réponse.}$$

# %% [markdown] lang="en" tags=["example"]
# With $q = 5\%$ and $r = 10\%$, a mistake halves your fortune, and a right answer multiplies it by $0.95/0.90$.
#
# If $R = r$, the expected factor is $0.1 \times 0.5 + 0.9 \times 0.95/0.90 = 1$: the game is fair.
#
# If $R > r$, mistakes are more frequent, and the expected factor is under 1.
#
# Both facts hold for any $q < r$, and whatever the past, since the examples are independent.

# %% [markdown] lang="fr" tags=["example"]
# Avec $q = 5\,\%$ et $r = 10\,\%$, une erreur divise votre fortune par deux, et une bonne réponse la multiplie par $0{,}95/0{,}90$.
#
# Si $R = r$, ce facteur a pour espérance $0{,}1 \times 0{,}5 + 0{,}9 \times 0{,}95/0{,}90 = 1$ : le jeu est équitable.
#
# Si $R > r$, les erreurs sont plus fréquentes, et cette espérance est inférieure à 1.
#
# Cela vaut pour tout $q < r$, et quel que soit le passé, car les exemples sont indépendants.

# %%
def bet(losses, q, r):
    factors = np.where(losses, q / r, (1 - q) / (1 - r))
    return factors.cumprod(axis=-1)  # the running product, along each row || le produit cumulé, le long de chaque ligne

# %% tags=["slide"]
luck = np.random.default_rng(1).random((2000, 300))  # 2,000 teams, 300 labels each || 2 000 équipes, 300 étiquettes chacune
fair, favourable = bet(luck < 0.1, 0.05, r), bet(luck < 0.05, 0.05, r)
figures.fortunes({0.1: fair, 0.05: favourable})

# %% tags=["claim"]
for panel, risk, paths in zip(shown.panels, [0.1, 0.05], [fair, favourable], strict=True):
    counts = np.cumsum(luck < risk, axis=1)
    assert np.allclose(paths, 0.5**counts * (19 / 18) ** (np.arange(1, 301) - counts))
    assert np.array_equal(panel.marks[0].y.reshape(30, 301)[:, :300], paths[:30]) and panel.marks[1].y == 20
assert np.mean(fair.max(axis=1) >= 20) < 0.05 and np.mean(favourable.max(axis=1) >= 20) > 0.8

# %% [markdown] lang="en"
# When the sceptic is right, only {{ np.mean(fair.max(axis=1) >= 20):.1% }} of the bettors ever hold $1/\delta = 20$ euros. Playing for longer would not take that probability past one in twenty.

# %% [markdown] lang="fr"
# Quand le sceptique a raison, seuls {{ np.mean(fair.max(axis=1) >= 20):.1% }} des parieurs atteignent un jour $1/\delta = 20$ euros. Même en jouant plus longtemps, cette probabilité ne dépasserait pas un sur vingt.

# %% [markdown] lang="en" tags=["statement"]
# > **Ville's inequality.** A fortune $M_n$ starts at 1 and is never negative. Suppose that, whatever has happened so far, its expectation after the next round is at most its present value. Then
# >
# > $$P\big(M_n \geq 1/\delta \text{ for at least one } n\big) \leq \delta$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Inégalité de Ville.** Une fortune $M_n$ part de 1 et n’est jamais négative. Supposons que, quel que soit le passé, son espérance après le prochain tour soit au plus sa valeur actuelle. Alors
# >
# > $$P\big(M_n \geq 1/\delta \text{ pour au moins un } n\big) \leq \delta$$

# %% [markdown] lang="en" tags=["proof"]
# **Proof.** Let the bettor go home on reaching $1/\delta$, and call $W_n$ what she holds after round $n$.
#
# 1. Whether she still plays or has left, a round never raises her expectation. By expectation in two stages, $\mathbb{E}\, W_n \leq 1$.
# 2. Let $p_n$ be the probability that she has left by round $n$. She then holds at least $1/\delta$, and otherwise at least 0. So $\mathbb{E}\, W_n \geq p_n/\delta$.
# 3. Hence $p_n \leq \delta$ for every $n$. The probability that she ever leaves is the limit of the $p_n$. ∎

# %% [markdown] lang="fr" tags=["proof"]
# **Démonstration.** Faisons partir le parieur dès qu’il atteint $1/\delta$, et notons $W_n$ ce qu’il possède après le tour $n$.
#
# 1. Qu’il joue encore ou soit parti, un tour ne l’enrichit jamais en espérance. L’espérance en deux temps donne $\mathbb{E}\, W_n \leq 1$.
# 2. Soit $p_n$ la probabilité qu’il soit parti au plus tard au tour $n$. Il possède alors au moins $1/\delta$, et sinon au moins 0. Donc $\mathbb{E}\, W_n \geq p_n/\delta$.
# 3. Ainsi $p_n \leq \delta$ pour tout $n$. La probabilité qu’il parte un jour est la limite des $p_n$. ∎

# %% [markdown] lang="en" tags=["terms"]
# - **Ville's inequality**: In a game that is fair or worse, a fortune that cannot go negative is ever multiplied by $1/\delta$ with probability at most $\delta$.

# %% [markdown] lang="fr" tags=["terms"]
# - **inégalité de Ville** : Dans un jeu équitable ou défavorable, une fortune qui reste positive ou nulle a une probabilité d’au plus $\delta$ d’être un jour multipliée par $1/\delta$.

# %% [markdown] lang="en"
# ## From the bet to a bound
#
# So certify when your fortune reaches $1/\delta$. But which $q$? You do not know the risk, and a bet placed after the race proves nothing. Instead, share your euro equally between all the $q$ from 0 to $r$. If the sceptic is right, no share can expect to gain, so neither can their total. After $k$ mistakes in $n$, it is
#
# $$M_n(r) = \frac{1}{r} \int_0^r \left(\frac{q}{r}\right)^{k} \left(\frac{1 - q}{1 - r}\right)^{n - k} dq$$

# %% [markdown] lang="fr"
# ## Du pari à la borne
#
# Certifiez donc quand votre fortune atteint $1/\delta$. Mais quel $q$ choisir ? Vous ignorez le risque, et parier après la course ne prouve rien. Répartissez plutôt votre euro également entre tous les $q$ de 0 à $r$. Si le sceptique a raison, aucune part ne gagne en espérance, et leur total non plus. Après $k$ erreurs sur $n$, ce total vaut
#
# $$M_n(r) = \frac{1}{r} \int_0^r \left(\frac{q}{r}\right)^{k} \left(\frac{1 - q}{1 - r}\right)^{n - k} dq$$

# %%
def fortune(losses, r):
    beliefs = r * np.linspace(0.005, 0.995, 100)  # one cent on each q || un centime sur chaque q
    return sum(bet(losses, q, r) / 100 for q in beliefs)

# %% [markdown] lang="en"
# Now imagine one sceptic for each $r$, with one euro bet against each. Rule out those whom you have beaten: the risks that remain give a bound.

# %% [markdown] lang="fr"
# Imaginez maintenant un sceptique pour chaque $r$, et un euro parié contre chacun. Écartez ceux que vous avez battus : les risques qui restent donnent une borne.

# %% [markdown] lang="en" tags=["statement"]
# > **The anytime bound.** Fix a classifier and $\delta$, then draw i.i.d. test examples one by one. Let $U_n$ be the smallest $r$ at which the fortune $M_n(r)$, won by betting on the 0–1 losses, reaches $1/\delta$, or 1 if there is none. With probability at least $1 - \delta$,
# >
# > $$R \leq U_n \quad \text{for all } n \text{ at once}$$

# %% [markdown] lang="fr" tags=["statement"]
# > **Borne séquentielle.** Fixons un classifieur et $\delta$, puis tirons un à un des exemples de test i.i.d. Soit $U_n$ le plus petit $r$ pour lequel la fortune $M_n(r)$, gagnée en pariant sur les pertes 0–1, atteint $1/\delta$, ou 1 s’il n’y en a pas. Avec une probabilité d’au moins $1 - \delta$,
# >
# > $$R \leq U_n \quad \text{pour tous les } n \text{ à la fois}$$

# %% [markdown] lang="en" tags=["proof"]
# **Proof.** Write $q = ur$, with $u$ from 0 to 1. Then $M_n(r)$ is a mean, over $u$, of products of the factors $u$ and $u + (1 - u)/(1 - r)$. So it grows with $r$.
#
# If ever $U_n < R$, then $M_n(R) \geq 1/\delta$: you have beaten the one sceptic who is exactly right. By Ville's inequality, this has probability at most $\delta$. ∎

# %% [markdown] lang="fr" tags=["proof"]
# **Démonstration.** Posons $q = ur$, avec $u$ entre 0 et 1. Alors $M_n(r)$ est une moyenne, sur $u$, de produits des facteurs $u$ et $u + (1 - u)/(1 - r)$ : elle croît donc avec $r$.
#
# Si un jour $U_n < R$, alors $M_n(R) \geq 1/\delta$ : vous avez battu le seul sceptique qui ait exactement raison. D’après l’inégalité de Ville, cela a une probabilité d’au plus $\delta$. ∎

# %% [markdown] lang="en" tags=["terms"]
# - **anytime bound** (confidence sequence): A bound that holds at every size of the test set at once, so that you may stop when you like.

# %% [markdown] lang="fr" tags=["terms"]
# - **borne séquentielle** (suite de confiance) : Une borne qui vaut pour toutes les tailles de la base de test à la fois, si bien que l’on s’arrête quand on veut.

# %%
candidates = np.arange(1, 300) / 1000
beaten = np.array([fortune(losses, candidate)[-1] >= 1 / delta for candidate in candidates])
bound = anytime_upper_bound(losses.sum(), 300, delta)
print(tr("our first team, after 300 labels:", "notre première équipe, après 300 étiquettes :"))
print(f"{candidates[beaten].min():.3f} (NumPy, ± 0.001), {bound:.4f} (coursekit)")

# %% tags=["claim"]
assert 0 <= candidates[beaten].min() - bound < 0.001 and np.array_equal(beaten, candidates > bound) and bound > 0.05

# %% [markdown] lang="en"
# Change the draw. How often does each bound dip under the true risk?

# %% [markdown] lang="fr"
# Changez de tirage. Chaque borne passe-t-elle souvent sous le vrai risque ?

# %% tags=["slide"]
figures.bound_explorer()

# %% tags=["claim"]
dips = []
for draw in range(1, 11):
    anytime, fixed, truth = shown.chart(draw=draw).panels[0].marks
    drawn = np.random.default_rng(draw).random(400) < truth.y
    assert np.isclose(fortune(drawn, anytime.y[-1])[-1], 20, rtol=1e-3)
    assert np.isclose(binom.cdf(drawn.sum(), 400, fixed.y[-1]), 0.05)
    dips.append([fixed.y.min() < 0.1, anytime.y.min() < 0.1])
assert np.sum(dips, axis=0).tolist() == [4, 1] and dips[-1][1]

# %% [markdown] lang="en"
# At a risk of 10%, the binomial bound dips in four of the ten draws, and the anytime bound in the last one only: rare is not never. The latter's exact probability of a false certificate within 5,000 labels is {{ figures.chance_of_claim(figures.bettor(r), 0.1)[-1]:.1% }}.

# %% [markdown] lang="fr"
# Pour un risque de 10 %, la borne binomiale échoue dans quatre des dix tirages, et la borne séquentielle dans le dernier seulement : rare ne veut pas dire impossible. Avec celle-ci, la probabilité exacte d’un faux certificat en 5 000 étiquettes est de {{ figures.chance_of_claim(figures.bettor(r), 0.1)[-1]:.1% }}.

# %% tags=["claim"]
assert abs(figures.chance_of_claim(figures.bettor(r), 0.1)[-1] - 0.0432) < 5e-5

# %% [markdown] lang="en" tags=["stop"]
# ☕ **A good place to stop.** Next: the bill, and a way to break the bound.

# %% [markdown] lang="fr" tags=["stop"]
# ☕ **Vous pouvez faire une pause ici.** Ensuite : la facture, et une façon de mettre la borne en défaut.

# %% [markdown] lang="en" tags=["detour"]
# ## What it saves, and what it costs
#
# The union bound offers another cure: allow look $n$ a failure probability of $\delta/(n(n + 1))$, since these add up to $\delta$. Let each rule certify our good model.

# %% [markdown] lang="fr" tags=["detour"]
# ## Ce que l’on gagne, ce que l’on paie
#
# La borne de l’union offre un autre remède : accorder à la consultation $n$ une probabilité d’échec $\delta/(n(n + 1))$, car leur somme vaut $\delta$. Faisons certifier notre bon modèle par chaque règle.

# %%
def union_binomial(k, n):
    return binom.cdf(k, n, r) < delta / (n * (n + 1))

def union_hoeffding(k, n):
    return k / n + hoeffding_epsilon(n, delta / (n * (n + 1))) < r

# %%
from coursekit import risk_upper_bound

at_fixed_size = risk_upper_bound(50, 1000, delta, method="binomial")
at_any_time = anytime_upper_bound(50, 1000, delta)
print(tr("50 mistakes in 1,000:", "50 erreurs sur 1 000 :"), f"{at_fixed_size:.3f}", tr("(binomial),", "(binomiale),"), f"{at_any_time:.3f}", tr("(anytime)", "(séquentielle)"))

# %% tags=["slide"]
by_betting = figures.chance_of_claim(figures.bettor(r), risk=0.05)
by_binomial = figures.chance_of_claim(union_binomial, risk=0.05)
by_hoeffding = figures.chance_of_claim(union_hoeffding, risk=0.05)
chances = {tr("bettor", "parieur"): by_betting, tr("union, binomial", "union, binomiale"): by_binomial, "union, Hoeffding": by_hoeffding}
figures.labels_needed(chances, risk=0.05, target=r)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

sizes = np.arange(1, 5001)
one_look = binom.cdf(binom.ppf(0.05, sizes, 0.1) - 1, sizes, 0.05)
assert_plots(shown.panels[0], (sizes, one_look), (sizes, by_betting), (sizes, by_binomial), (sizes, by_hoeffding))
assert [figures.median_labels(chance) for chance in (by_betting, by_hoeffding)] == [168, 3861]
assert abs(np.mean(fortune(luck[:500, :168] < 0.05, r).max(axis=1) >= 20) - by_betting[167]) < 4 * 0.5 / 500**0.5
assert one_look[199] > by_betting[199] and at_fixed_size < at_any_time
# Four looks, at 100, 200, 400 and 800 labels: the second alone certifies over half of the teams.
assert binom.cdf(binom.ppf(delta / 4, 200, r) - 1, 200, 0.05) > 0.5

# %% [markdown] lang="en"
# Half of the bettors are done after {{ figures.median_labels(by_betting):, }} labels. The union bound takes {{ figures.median_labels(by_hoeffding):, }} with Hoeffding's margin, and still {{ figures.median_labels(by_binomial):, }} with the binomial bound: it pays for every look, though neighbouring looks see almost the same data. A few looks, planned in advance, would cost far less.
#
# Looking is not free, however. With 200 labels fixed in advance, the binomial bound certifies this model {{ binom.pmf(np.arange(201), 200, 0.05) @ binomial_rule(np.arange(201), 200):.0% }} of the time, and the bettor only {{ by_betting[199]:.0% }}. After 50 mistakes in 1,000, their bounds are {{ at_fixed_size:.1% }} and {{ at_any_time:.1% }}.
#
# In return, you need not guess the size. Half of the bettors are done within {{ figures.median_labels(figures.chance_of_claim(figures.bettor(r), 0.01)):, }} labels for a risk of 1%, and {{ figures.median_labels(figures.chance_of_claim(figures.bettor(r), 0.08)):, }} for 8%. If the test set is already labelled, use all of it and the binomial bound.

# %% [markdown] lang="fr"
# La moitié des parieurs ont fini après {{ figures.median_labels(by_betting):, }} étiquettes. La borne de l’union en demande {{ figures.median_labels(by_hoeffding):, }} avec la marge de Hoeffding, et encore {{ figures.median_labels(by_binomial):, }} avec la borne binomiale : elle paie chaque consultation, alors que deux consultations voisines voient presque les mêmes données. Quelques consultations prévues d’avance coûteraient bien moins.
#
# Consulter n’est pourtant pas gratuit. Avec 200 étiquettes fixées d’avance, la borne binomiale certifie ce modèle dans {{ binom.pmf(np.arange(201), 200, 0.05) @ binomial_rule(np.arange(201), 200):.0% }} des cas, et le parieur dans {{ by_betting[199]:.0% }} seulement. Après 50 erreurs sur 1 000, les deux bornes valent {{ at_fixed_size:.1% }} et {{ at_any_time:.1% }}.
#
# En échange, vous n’avez pas à deviner la taille. En médiane, il vous faut {{ figures.median_labels(figures.chance_of_claim(figures.bettor(r), 0.01)):, }} étiquettes pour un risque de 1 %, et {{ figures.median_labels(figures.chance_of_claim(figures.bettor(r), 0.08)):, }} pour 8 %. Si la base de test est déjà étiquetée, prenez-la entière, avec la borne binomiale.

# %% [markdown] lang="en"
# ## Break it: the easy examples first
#
# You may choose when to stop, but not what comes next. This model errs on 2% of the easy examples and on 22% of the others. Half are easy, so its risk is 12%. The expert starts with the easy ones.

# %% [markdown] lang="fr"
# ## Mettons l’hypothèse en défaut : les exemples faciles d’abord
#
# Vous choisissez quand vous arrêter, mais pas l’exemple suivant. Ce modèle se trompe sur 2 % des exemples faciles et sur 22 % des autres. La moitié sont faciles : son risque est de 12 %. L’experte commence par les faciles.

# %%
difficulty = np.random.default_rng(2).choice([0.02, 0.22], size=luck.shape)
as_drawn = fortune(luck < difficulty, r).max(axis=1) >= 1 / delta
easy_first = fortune(luck < np.sort(difficulty), r).max(axis=1) >= 1 / delta
print(tr(f"false certificates: {as_drawn.mean():.1%} as drawn, {easy_first.mean():.1%} with the easy ones first", f"faux certificats : {as_drawn.mean():.1%} dans l’ordre du tirage, {easy_first.mean():.1%} avec les faciles d’abord"))

# %% tags=["claim"]
exact = figures.chance_of_claim(figures.bettor(r), 0.12)[299]
assert abs(as_drawn.mean() - exact) < 4 * np.sqrt(exact / 2000) and exact < 0.05 and easy_first.mean() > 0.9

# %% [markdown] lang="en"
# The bettor gets rich before the hard examples arrive. Shuffle before you label. And if you change the model on the way, give each version new examples and its own share of $\delta$: trying many models is still [choosing](08_choosing.ipynb).

# %% [markdown] lang="fr"
# Le parieur fait fortune avant l’arrivée des exemples difficiles. Mélangez avant d’étiqueter. Et si vous modifiez le modèle en route, donnez à chaque version de nouveaux exemples et sa part de $\delta$ : essayer plusieurs modèles, c’est encore [choisir](08_choosing.ipynb).

# %% [markdown] lang="en"
# ## Exercises
#
# **1. Compute a number.** You bet on $q = 10\%$ against $r = 20\%$, starting with 1 euro. What is your fortune after 3 mistakes in 40 examples?

# %% [markdown] lang="fr"
# ## Exercices
#
# **1. Calculer un nombre.** Vous pariez sur $q = 10\,\%$ contre $r = 20\,\%$, en partant de 1 euro. Quelle est votre fortune après 3 erreurs sur 40 exemples ?

# %% tags=["answer"]
euros = ...  # to three significant digits || avec trois chiffres significatifs
exercises.check("euros", euros)

# %% tags=["key"]
@value(
    recap=2,
    hints=[
        tr("Find the factor for a mistake, and the factor for a right answer.", "Cherchez le facteur d’une erreur, puis celui d’une bonne réponse."),
        tr("Multiply 40 factors. Their order does not matter.", "Multipliez 40 facteurs. Leur ordre ne compte pas."),
    ],
    explanation=tr("Three factors of 0.5 and 37 of 1.125. That is short of 20, so you cannot certify yet.", "Trois facteurs 0,5 et 37 facteurs 1,125. On n’atteint pas 20 : il est trop tôt pour certifier."),
)
def euros():
    return (0.1 / 0.2) ** 3 * (0.9 / 0.8) ** 37

@euros.mistake(tr("You counted 40 right answers. There are 37.", "Vous avez compté 40 bonnes réponses. Il y en a 37."))
def forty_right():
    return (0.1 / 0.2) ** 3 * (0.9 / 0.8) ** 40

@euros.mistake(tr("You swapped q and r. Your own belief goes on top.", "Vous avez échangé q et r. Votre conviction va au numérateur."))
def swapped():
    return (0.2 / 0.1) ** 3 * (0.8 / 0.9) ** 37

@euros.mistake(tr("You left out the mistakes. Each one halves your fortune.", "Vous avez oublié les erreurs. Chacune divise votre fortune par deux."))
def only_wins():
    return (0.9 / 0.8) ** 37

# %% [markdown] lang="en"
# **2. Write a function.** `stop_at(losses, q, r, delta)` bets on one $q$, along a NumPy array of 0–1 losses. Return the number of labels after which the fortune first reaches $1/\delta$, or 0 if it never does.

# %% [markdown] lang="fr"
# **2. Écrire une fonction.** `stop_at(losses, q, r, delta)` parie sur un seul $q$, au fil d’un tableau NumPy de pertes 0–1. Renvoyez le nombre d’étiquettes après lequel la fortune atteint $1/\delta$ pour la première fois, ou 0 si cela n’arrive jamais.

# %% tags=["answer"]
def stop_at(losses, q, r, delta):
    return ...

exercises.check("stop_at", stop_at)

# %% tags=["key"]
@function(
    examples=[(np.array([0, 1, 0, 0, 0, 0, 0, 0, 1, 1]), 0.2, 0.5, 0.2), (np.array([1, 0, 1]), 0.2, 0.5, 0.2)],
    cases=lambda rng: [(1 * (rng.random(60) < risk), q, r, delta) for risk, q, r, delta in [(0.1, 0.1, 0.4, 0.05), (0.2, 0.15, 0.5, 0.01), (0.6, 0.1, 0.3, 0.05), (0.05, 0.1, 0.3, 0.1)]] + [(np.array([0] * 7 + [1] * 5), 0.2, 0.5, 0.1)],
    recap=2,
    hints=[
        tr("Loop over the losses, and keep the fortune and the number of labels in two variables.", "Parcourez les pertes, en gardant la fortune et le nombre d’étiquettes dans deux variables."),
        tr("Test the fortune after each label. `return` leaves the loop.", "Testez la fortune après chaque étiquette. `return` sort de la boucle."),
    ],
    explanation=tr("Ville's inequality is about ever reaching 1/δ: what would have happened afterwards does not matter.", "L’inégalité de Ville porte sur le fait d’atteindre un jour 1/δ : peu importe ce qui serait arrivé ensuite."),
)
def stop_at(losses, q, r, delta):
    rich = np.where(losses, q / r, (1 - q) / (1 - r)).cumprod() >= 1 / delta
    return rich.argmax() + 1 if rich.any() else 0

@stop_at.mistake(tr("This is an index, which starts at 0. The number of labels is one more.", "C’est un indice, qui part de 0. Le nombre d’étiquettes vaut un de plus."))
def an_index(losses, q, r, delta):
    return np.argmax(np.where(losses, q / r, (1 - q) / (1 - r)).cumprod() >= 1 / delta)

@stop_at.mistake(tr("When the fortune never reaches 1/δ, return 0. `argmax` gives the first place even if all are false.", "Si la fortune n’atteint jamais 1/δ, renvoyez 0. `argmax` donne la première position même quand tout est faux."))
def never_rich(losses, q, r, delta):
    return np.argmax(np.where(losses, q / r, (1 - q) / (1 - r)).cumprod() >= 1 / delta) + 1

@stop_at.mistake(tr("You used 20. The goal is 1/δ.", "Vous avez pris 20. Le but est 1/δ."))
def always_twenty(losses, q, r, delta):
    rich = np.where(losses, q / r, (1 - q) / (1 - r)).cumprod() >= 20
    return rich.argmax() + 1 if rich.any() else 0

# %% [markdown] lang="en"
# **3. Choose.** After 100 labels, your fortune is down to 0.2 euros. Which plan keeps the guarantee?
#
# - **a.** Start again with 1 euro, on new examples.
# - **b.** Go on from 0.2 euros, for as long as you like.
# - **c.** Switch to the binomial bound, and stop when it is under $r$.

# %% [markdown] lang="fr"
# **3. Choisir.** Après 100 étiquettes, votre fortune est tombée à 0,2 euro. Quel plan préserve la garantie ?
#
# - **a.** Repartir de 1 euro, sur de nouveaux exemples.
# - **b.** Continuer avec 0,2 euro, aussi longtemps que vous voulez.
# - **c.** Passer à la borne binomiale, et vous arrêter quand elle est sous $r$.

# %% tags=["answer"]
bad_start = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("bad_start", bad_start)

# %% tags=["key"]
bad_start = choice(
    "b",
    wrong={
        "a": tr("Each fresh euro is a fresh chance of a false certificate. Restart often enough, and one will reach 20.", "Chaque nouvel euro est une nouvelle occasion de certifier à tort. À force de recommencer, l’un d’eux atteindra 20."),
        "c": tr("Stopping when the exact bound looks good is not safe: it holds at one size, fixed in advance.", "S’arrêter quand la borne exacte paraît bonne n’est pas sans danger : elle vaut pour une seule taille, fixée d’avance."),
    },
    recap=1,
    hints=[
        tr("How much money does Ville's inequality let you bring?", "Avec combien d’argent l’inégalité de Ville vous laisse-t-elle entrer ?"),
        tr("Does it limit the number of rounds?", "Limite-t-elle le nombre de tours ?"),
    ],
    explanation=tr("The guarantee covers one euro, for any number of rounds. Shared between all the q, and if the risk is under r, it will recover in the end.", "La garantie couvre un seul euro, pour autant de tours que l’on veut. Réparti entre tous les q, et si le risque est inférieur à r, il finira par remonter."),
)

# %% [markdown] lang="en"
# **4. Find the faulty step.** A classmate wants to get rich sooner. Suppose that $R = r$. Which is the **first** false step?
#
# - **a.** For each fixed $q$, the fortune ever reaches 20 with probability at most 5%.
# - **b.** After $k$ mistakes in $n$, with $k/n < r$, the richest bettor is the one with $q = k/n$.
# - **c.** By a, the richest bettor's fortune ever reaches 20 with probability at most 5%.
# - **d.** So we may certify as soon as it does.

# %% [markdown] lang="fr"
# **4. Trouver l’étape fausse.** Un camarade veut s’enrichir plus vite. On suppose $R = r$. Quelle est la **première** étape fausse ?
#
# - **a.** Pour chaque $q$ fixé, la fortune atteint un jour 20 avec une probabilité d’au plus 5 %.
# - **b.** Après $k$ erreurs sur $n$, avec $k/n < r$, le parieur le plus riche est celui de $q = k/n$.
# - **c.** D’après a, la fortune du plus riche atteint un jour 20 avec une probabilité d’au plus 5 %.
# - **d.** On peut donc certifier dès qu’elle y arrive.

# %% tags=["answer"]
richest = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("richest", richest)

# %% tags=["claim"]
def richest_bettor(k, n):
    return (k < n * r) & (binom.logpmf(k, n, k / n) - binom.logpmf(k, n, r) >= np.log(20))

assert figures.chance_of_claim(richest_bettor, 0.1)[-1] > 0.1

# %% tags=["key"]
richest = choice(
    "c",
    wrong={
        "a": tr("This is Ville's inequality. It holds.", "C’est l’inégalité de Ville. Elle est juste."),
        "b": tr("This holds: $q^k (1 - q)^{n - k}$ is largest at $q = k/n$.", "C’est vrai : $q^k (1 - q)^{n - k}$ est maximal en $q = k/n$."),
        "d": tr("This is false, but it would follow from c. The slip comes earlier.", "C’est faux, mais cela découlerait de c. La faute est plus haut."),
    },
    recap=3,
    hints=[
        tr("When do you learn which bettor is the richest?", "Quand apprenez-vous quel parieur est le plus riche ?"),
        tr("Remember the best of 100 coin-flippers.", "Souvenez-vous du meilleur de 100 joueurs de pile ou face."),
    ],
    explanation=tr("The richest bettor is chosen after seeing the losses, so q is not fixed. The mean of the fortunes is a fair game; their maximum is not.", "Le plus riche est choisi au vu des pertes : q n’est pas fixé. La moyenne des fortunes est un jeu équitable, mais pas leur maximum."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - A bound for one fixed size loses its guarantee if you stop when it looks good. To look often, all the looks must share one $\delta$.
# - If the sceptic is right, a bettor's fortune ever reaches $1/\delta$ with probability at most $\delta$.
# - The **anytime bound** holds at every look, for one fixed model and i.i.d. examples. You pay with a wider margin than at a size fixed in advance.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Une borne à taille fixée perd sa garantie si l’on s’arrête quand elle paraît bonne. Pour consulter souvent, il faut un seul $\delta$ pour toutes les consultations.
# - Si le sceptique a raison, la fortune du parieur atteint un jour $1/\delta$ avec une probabilité d’au plus $\delta$.
# - La **borne séquentielle** vaut à chaque consultation, pour un modèle fixé et des exemples i.i.d. Son prix : une marge plus large qu’à taille fixée d’avance.

# %% tags=["key"]
@value(
    givens=lambda rng: {"looks": int(rng.integers(3, 13)), "size": 100 * int(rng.integers(2, 10)), "delta": rng.choice([0.1, 0.05, 0.01])},
    statement=tr("You plan {{ looks }} looks at Hoeffding's bound, and share δ = {{ delta:g }} equally between them. What is the one-sided margin at the look that has {{ size }} examples?", "Vous prévoyez {{ looks }} consultations de la borne de Hoeffding, et partagez δ = {{ delta:g }} également entre elles. Quelle est la marge unilatérale à la consultation qui porte sur {{ size }} exemples ?"),
    form="probability",
    hints=[tr("What failure probability is left for one look?", "Quelle probabilité d’échec reste-t-il pour une consultation ?")],
    explanation=tr(r"Each look gets δ/{{ looks }}, so the margin is $\sqrt{\ln({{ looks }}/{{ delta:g }}) / {{ 2 * size:, }} } = {{ answer:.4f }}$.", r"Chaque consultation reçoit δ/{{ looks }}, d’où la marge $\sqrt{\ln({{ looks }}/{{ delta:g }}) / {{ 2 * size:, }} } = {{ answer:.4f }}$."),
)
def margin_of_a_look(looks, size, delta):
    return np.sqrt(np.log(looks / delta) / (2 * size))

@margin_of_a_look.mistake(tr("You gave the whole of δ to this look. The others can fail too.", "Vous avez donné tout δ à cette consultation. Les autres aussi peuvent être fausses."))
def _(looks, size, delta):
    return np.sqrt(np.log(1 / delta) / (2 * size))

@margin_of_a_look.mistake(tr("Divide δ by the number of looks, not the examples.", "C’est δ qu’il faut diviser par le nombre de consultations, pas les exemples."))
def _(looks, size, delta):
    return np.sqrt(looks * np.log(1 / delta) / (2 * size))

share_the_looks = drill(margin_of_a_look, recap=1, section=tr("What it saves, and what it costs", "Ce que l’on gagne, ce que l’on paie"))

@value(
    givens=lambda rng: {"q": rng.integers(1, 6) / 100, "r": rng.integers(8, 21) / 100, "delta": rng.choice([0.1, 0.05, 0.01])},
    statement=tr("You bet 1 euro on q = {{ q:.0% }} against r = {{ r:.0% }}, with δ = {{ delta:g }}. If the model makes no mistake, after how many labels can you certify?", "Vous pariez 1 euro sur q = {{ q:.0% }} contre r = {{ r:.0% }}, avec δ = {{ delta:g }}. Si le modèle ne fait aucune erreur, après combien d’étiquettes pouvez-vous certifier ?"),
    tolerance=1e-9,
    hints=[tr("The fortune is a power of one factor. Take logarithms.", "La fortune est une puissance d’un seul facteur. Passez au logarithme.")],
    explanation=tr("Each right answer multiplies the fortune by {{ 1 - q:.2f }}/{{ 1 - r:.2f }}. To reach {{ 1 / delta:.0f }} takes ln({{ 1 / delta:.0f }}) / ln({{ 1 - q:.2f }}/{{ 1 - r:.2f }}) labels, which rounds up to {{ answer }}.", "Chaque bonne réponse multiplie la fortune par {{ 1 - q:.2f }}/{{ 1 - r:.2f }}. Pour atteindre {{ 1 / delta:.0f }}, il faut ln({{ 1 / delta:.0f }}) / ln({{ 1 - q:.2f }}/{{ 1 - r:.2f }}) étiquettes, soit {{ answer }} en arrondissant au-dessus."),
)
def perfect_run(q, r, delta):
    return int(np.ceil(np.log(1 / delta) / np.log((1 - q) / (1 - r))))

@perfect_run.mistake(tr("You rounded down: the fortune is still just short of 1/δ.", "Vous avez arrondi au-dessous : la fortune n’atteint pas encore 1/δ."))
def _(q, r, delta):
    return int(np.log(1 / delta) / np.log((1 - q) / (1 - r)))

@perfect_run.mistake(tr("You staked everything on right answers. The share q goes on a mistake, and is lost.", "Vous avez tout misé sur la bonne réponse. La part q est misée sur l’erreur, et perdue."))
def _(q, r, delta):
    return int(np.ceil(np.log(1 / delta) / np.log(1 / (1 - r))))

reach_the_goal = drill(perfect_run, recap=2, section=tr("Bet against the sceptic", "Parier contre le sceptique"))

# %% tags=["key"]
what_is_free = drill(
    choice(
        "a",
        statement=tr(
            "You planned 500 labels. The anytime bound is just too high, so you buy 200 more. Does it still hold?\n"
            "\n- **a.** Yes, with the same δ."
            "\n- **b.** Only with δ/2, for the two looks."
            "\n- **c.** No: the size must be fixed in advance.",
            "Vous aviez prévu 500 étiquettes. La borne séquentielle est un peu trop haute, et vous en achetez 200 de plus. Vaut-elle encore ?\n"
            "\n- **a.** Oui, avec le même δ."
            "\n- **b.** Seulement avec δ/2, pour les deux consultations."
            "\n- **c.** Non : la taille doit être fixée d’avance.",
        ),
        wrong={
            "b": tr("Its δ already covers every look.", "Son δ couvre déjà toutes les consultations."),
            "c": tr("That is true of the binomial bound. The anytime bound holds at all sizes at once.", "C’est vrai de la borne binomiale. La borne séquentielle vaut pour toutes les tailles à la fois."),
        },
        explanation=tr("You may go on, as you may stop, for any reason.", "Vous pouvez continuer, comme vous arrêter, pour n’importe quelle raison."),
    ),
    choice(
        "a",
        statement=tr(
            "You have 2,000 labelled i.i.d. examples, and will get no more. Which bound do you choose, before looking at them?\n"
            "\n- **a.** The binomial bound, on all of them."
            "\n- **b.** The anytime bound, which is tighter."
            "\n- **c.** The lowest binomial bound over the first 1, 2, …, 2,000 examples.",
            "Vous avez 2 000 exemples i.i.d. étiquetés, et n’en aurez pas d’autres. Quelle borne choisissez-vous, avant de les regarder ?\n"
            "\n- **a.** La borne binomiale, sur tous les exemples."
            "\n- **b.** La borne séquentielle, qui est plus fine."
            "\n- **c.** La plus basse des bornes binomiales sur les 1, 2, …, 2 000 premiers exemples.",
        ),
        wrong={
            "b": tr("It is wider: it pays for looks that you do not need.", "Elle est plus large : elle paie des consultations dont vous n’avez pas besoin."),
            "c": tr("That is peeking after the event, and fails far more often than δ.", "C’est un arrêt opportuniste après coup, faux bien plus souvent que δ."),
        },
        explanation=tr("The size is fixed and the labels are paid for, so stopping early saves nothing.", "La taille est fixée et les étiquettes sont payées : s’arrêter tôt n’économise rien."),
    ),
    choice(
        "a",
        statement=tr(
            "You follow the anytime bound. Which of these makes it lose its guarantee?\n"
            "\n- **a.** Labelling first the examples on which the model is most confident."
            "\n- **b.** Stopping just after a long run of right answers."
            "\n- **c.** Reporting the lowest value that it has reached so far.",
            "Vous suivez la borne séquentielle. Qu’est-ce qui lui fait perdre sa garantie ?\n"
            "\n- **a.** Étiqueter d’abord les exemples où le modèle est le plus sûr de lui."
            "\n- **b.** S’arrêter juste après une longue série de bonnes réponses."
            "\n- **c.** Annoncer la plus basse valeur qu’elle ait atteinte jusqu’ici.",
        ),
        wrong={
            "b": tr("Any rule for stopping is allowed.", "Toute règle d’arrêt est permise."),
            "c": tr("If all the bounds hold at once, the lowest does too.", "Si toutes les bornes sont vraies à la fois, la plus basse l’est aussi."),
        },
        explanation=tr("Sorted examples are not i.i.d.: the first ones have a smaller risk than the model's.", "Des exemples triés ne sont plus i.i.d. : sur les premiers, le risque est plus petit que celui du modèle."),
    ),
    recap=3,
    section=tr("From the bet to a bound", "Du pari à la borne"),
)

# %% [markdown] lang="en" tags=["reading"]
# ## To read more
#
# Wikipedia states [Ville's inequality](https://en.wikipedia.org/wiki/Ville%27s_inequality) in the usual words: such a fortune is a *non-negative supermartingale*. The [confseq](https://github.com/gostevehoward/confseq) library computes anytime bounds, or *confidence sequences*, for any bounded loss, and lists the papers behind them.

# %% [markdown] lang="fr" tags=["reading"]
# ## Pour aller plus loin
#
# Wikipédia énonce l’[inégalité de Ville](https://en.wikipedia.org/wiki/Ville%27s_inequality) (en anglais) dans les termes habituels : une telle fortune est une *surmartingale positive*. La bibliothèque [confseq](https://github.com/gostevehoward/confseq) calcule des bornes séquentielles (*confidence sequences*) pour toute perte bornée, et cite les articles dont elles viennent.

# %% [markdown] lang="en" tags=["next"]
# **Next:** [13 · Scores that are not means](13_scores_that_are_not_means.ipynb). What is the error bar of an F1, or of an AUC?

# %% [markdown] lang="fr" tags=["next"]
# **Suite :** [13 · Des scores qui ne sont pas des moyennes](13_scores_that_are_not_means.ipynb). Quelle est la barre d’erreur d’un F1, ou d’une AUC ?
