# %% [markdown] lang="en"
# # 14 · Benchmarks and judges
#
# **You will be able to** put an error bar on a language model's score, compare two models, and correct a model that acts as judge.
#
# **You need** lessons [07](07_tighter_guarantees.ipynb) (coverage), [09](09_dependence.ipynb) (groups) and [10](10_how_sure.ipynb) (Student's distribution). **Time:** {{ duration().total }} minutes, or {{ duration().short }} by the short path.

# %% [markdown] lang="fr"
# # 14 · Bancs d’essai et juges
#
# **Vous saurez** donner une barre d’erreur au score d’un modèle de langue, comparer deux modèles, et corriger un modèle qui sert de juge.
#
# **Prérequis :** les leçons [07](07_tighter_guarantees.ipynb) (couverture), [09](09_dependence.ipynb) (groupes) et [10](10_how_sure.ipynb) (loi de Student). **Durée :** {{ duration().total }} minutes, ou {{ duration().short }} par le parcours court.

# %% tags=["setup"]
import numpy as np
import pandas as pd
from scipy import stats

from coursekit import Practice, mean_interval, prediction_powered_interval, set_language
from coursekit.figures import benchmarks as figures

set_language(tr("en", "fr"))
exercises = Practice("14_benchmarks_and_judges")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, drill, function, prediction, value

# %% [markdown] lang="en"
# ## Four thousand answers
#
# A **benchmark** is a test set of questions. Ours has 50 topics of 10 questions. A language model answers with some randomness, so we ask each question 8 times. We want its risk on a question from a *new* topic, drawn at random.
#
# We simulate first. Models A and B have risks of 30% and 27%, and some topics and questions are hard for both. Each of 1,000 teams draws its own benchmark.

# %% [markdown] lang="fr"
# ## Quatre mille réponses
#
# Un **banc d’essai** (*benchmark*) est une base de test faite de questions. Le nôtre compte 50 thèmes de 10 questions. Un modèle de langue répond avec une part de hasard : nous posons donc chaque question 8 fois. Nous cherchons son risque sur une question d’un *nouveau* thème, tiré au hasard.
#
# Simulons d’abord. Les modèles A et B ont des risques de 30 % et 27 %, et certains thèmes et questions sont difficiles pour les deux. Chacune de 1 000 équipes tire son banc d’essai.

# %%
A, B = figures.draw_benchmarks(teams=1000, seed=0)  # A[team, topic, question, answer] is a 0–1 loss || A[équipe, thème, question, réponse] est une perte 0–1
figures.one_benchmark(A[0])

# %% tags=["claim"]
assert np.array_equal(shown.panels[0].marks[0].grid.T.reshape(50, 10, 8) == 0, A[0])
for drawn, truth in [(A, 0.30), (B, 0.27)]:
    assert abs(drawn.mean() - truth) < 4 * drawn.mean(axis=(1, 2, 3)).std() / 1000**0.5

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Each team computes the usual 95% error bar from A's 4,000 losses: their mean, give or take about two standard errors. How many of these bars contain the true risk?
#
# - **a.** About a third.
# - **b.** About two thirds.
# - **c.** About 95%.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Chaque équipe calcule la barre d’erreur usuelle à 95 % sur les 4 000 pertes de A : leur moyenne, à environ deux erreurs types près. Combien de ces barres contiennent le vrai risque ?
#
# - **a.** Environ un tiers.
# - **b.** Environ deux tiers.
# - **c.** Environ 95 %.

# %% [markdown] lang="en" tags=["notes"]
# Point at one column of the grid: knowing seven answers to a question, who would bet on the eighth?

# %% [markdown] lang="fr" tags=["notes"]
# Montrez une colonne de la grille : connaissant sept réponses à une question, qui parierait sur la huitième ?

# %% tags=["answer"]
answers_guess = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.predict("answers_guess", answers_guess)

# %% tags=["key"]
answers_guess = prediction(
    "a",
    wrong={
        "b": tr("That is what counting the 500 questions gives. Counting the answers is worse.", "C’est ce qu’on obtient en comptant les 500 questions. Compter les réponses est pire."),
        "c": tr("More answers to the same questions shrink the computed bar, but hardly the real error.", "Des réponses de plus aux mêmes questions raccourcissent la barre calculée, mais à peine l’erreur réelle."),
    },
)

# %% [markdown] lang="en"
# We try three ways of counting: the 4,000 answers, the mean losses of the 500 questions, and those of the 50 topics. All three give the same estimate. Only the bar changes.

# %% [markdown] lang="fr"
# Essayons trois façons de compter : les 4 000 réponses, les pertes moyennes des 500 questions, et celles des 50 thèmes. Toutes trois donnent la même estimation ; seule la barre change.

# %%
def error_bar(values):  # for the mean of each row || pour la moyenne de chaque ligne
    n, mean = values.shape[-1], values.mean(axis=-1)
    margin = stats.t.ppf(0.975, n - 1) * values.std(axis=-1, ddof=1) / np.sqrt(n)
    return np.array([mean - margin, mean + margin])

def coverage(ends, truth):
    return np.mean((ends[0] <= truth) & (truth <= ends[1]))

# %% tags=["reveal", "slide"]
topics_A, topics_B = A.mean(axis=(2, 3)), B.mean(axis=(2, 3))
by_answer = error_bar(A.reshape(1000, 4000))
by_question = error_bar(A.mean(axis=3).reshape(1000, 500))
by_topic = error_bar(topics_A)
figures.units({tr("answers", "réponses"): by_answer, "questions": by_question, tr("topics", "thèmes"): by_topic}, risk=0.30)

# %% tags=["claim"]
from coursetools.course.claims import assert_intervals

for panel, ends, known in zip(shown.panels, [by_answer, by_question, by_topic], [0.33, 0.66, 0.95], strict=True):
    assert_intervals(panel, ends, 0.3)
    assert abs(coverage(ends, 0.3) - known) < 4 * np.sqrt(known * (1 - known) / 1000)
assert np.allclose(by_topic, stats.ttest_1samp(topics_A, 0, axis=1).confidence_interval())

# %% [markdown] lang="en" tags=["reveal"]
# Counting answers covers {{ coverage(by_answer, 0.3):.0% }}, and counting questions {{ coverage(by_question, 0.3):.0% }}. Like the rows of one patient, the answers to a question share their luck, and so do the questions of a topic. Only the topics were drawn independently.

# %% [markdown] lang="fr" tags=["reveal"]
# La couverture est de {{ coverage(by_answer, 0.3):.0% }} en comptant les réponses, et de {{ coverage(by_question, 0.3):.0% }} en comptant les questions. Comme les lignes d’un même patient, les réponses à une question se ressemblent, et les questions d’un thème aussi. Seuls les thèmes ont été tirés indépendamment.

# %% [markdown] lang="en" tags=["statement"]
# > **An error bar by topics.** Draw $T$ topics i.i.d., and take a fixed model's mean loss in each. If these means have a spread $s$, an approximate 95% interval for the risk, averaged over all possible topics, is
# >
# > $$\text{their mean} \pm t\, \frac{s}{\sqrt{T}}$$
# >
# > Student's factor $t$ is about 2 from 30 topics on. Each topic weighs the same, whatever its size. The interval covers too seldom when only a few topics hold the mistakes.

# %% [markdown] lang="fr" tags=["statement"]
# > **Une barre d’erreur par thèmes.** Tirons $T$ thèmes i.i.d., et prenons dans chacun la perte moyenne d’un modèle fixé. Si ces moyennes ont un écart type $s$, un intervalle approché à 95 % pour le risque, en moyenne sur tous les thèmes possibles, est
# >
# > $$\text{leur moyenne} \pm t\, \frac{s}{\sqrt{T}}$$
# >
# > Le facteur de Student $t$ vaut environ 2 dès 30 thèmes. Tous les thèmes ont le même poids, quelle que soit leur taille. L’intervalle couvre trop rarement quand les erreurs se concentrent dans quelques thèmes.

# %% [markdown] lang="en"
# This is the central limit theorem, applied to topics. A real benchmark's topics are picked by its authors, so the bar speaks, at best, of topics like theirs. If you care only about new questions on *these* topics, counting the questions is enough, and even cautious.
#
# You can afford four times as many answers. Where do you spend them?

# %% [markdown] lang="fr"
# C’est le théorème central limite, appliqué aux thèmes. Les thèmes d’un vrai banc d’essai sont choisis par ses auteurs : la barre ne renseigne, au mieux, que sur des thèmes du même genre. Si vous ne visez que de nouvelles questions sur *ces* thèmes, compter les questions suffit, et c’est même prudent.
#
# Vous pouvez vous offrir quatre fois plus de réponses. Comment les répartir ?

# %% tags=["slide"]
figures.budget_explorer()

# %% tags=["claim"]
for questions, answers in [(10, 8), (10, 1), (1, 8), (2, 2)]:
    real, hoped = shown.chart(questions=questions).panels[0].marks
    simulated = 1.96 * A[:, :, :questions, :answers].mean(axis=(2, 3)).std() / np.sqrt(50)
    assert np.isclose(real.y[real.x == answers], simulated, rtol=0.015)
    assert np.allclose(hoped.y, 1.96 * np.sqrt(0.21 / (50 * questions * hoped.x)))
start, more_questions, more_topics = (shown.chart(**more).panels[0].marks[0].y for more in [{}, {"questions": 40}, {"topics": 200}])
assert start[5] > 0.99 * start[3] and more_questions[3] > 0.9 * start[3] and np.allclose(more_topics, start / 2)

# %% [markdown] lang="en"
# From our 50 × 10 × 8, asking again gains almost nothing, and new questions little: neither averages out the luck of having drawn easy topics. Four times the topics halve the margin.

# %% [markdown] lang="fr"
# En partant de nos 50 × 10 × 8, reposer les questions ou en ajouter rapporte très peu : les thèmes tirés restent les mêmes, faciles ou non. Quatre fois plus de thèmes divisent la marge par deux.

# %% [markdown] lang="en"
# ## Break it: few topics, rare mistakes
#
# Take 10 topics, and a model whose risk is 3%. Its mistakes come mostly from a few hard topics. A benchmark that has none shows a low error *and* a small spread.
#
# `mean_interval` takes one value for each row, and the groups. It leaves out each topic in turn, and sees how far the mean moves: this is the *jackknife*. It then widens the interval, in case a hard topic was missed. Each row weighs the same.

# %% [markdown] lang="fr"
# ## Mettons l’hypothèse en défaut : peu de thèmes, des erreurs rares
#
# Prenons 10 thèmes, et un modèle de risque 3 %. Ses erreurs viennent surtout de quelques thèmes difficiles. Un banc d’essai qui n’en contient aucun affiche une erreur basse *et* un petit écart type.
#
# La fonction `mean_interval` reçoit une valeur par ligne, et les groupes. Elle retire chaque thème tour à tour, et regarde de combien la moyenne bouge : c’est le *jackknife*. Puis elle élargit l’intervalle, au cas où un thème difficile manquerait. Chaque ligne a le même poids.

# %%
(rare,) = figures.draw_benchmarks(teams=500, seed=1, topics=10, risks=[0.03])
estimates = [mean_interval(losses.ravel(), groups=np.arange(10).repeat(80)) for losses in rare]
print(estimates[0])
plain_bar = error_bar(rare.mean(axis=(2, 3)))
as_a_share = np.transpose([(estimate.low, estimate.high) for estimate in estimates])

# %% tags=["claim"]
assert abs(rare.mean() - 0.03) < 4 * rare.mean(axis=(1, 2, 3)).std() / 500**0.5
assert abs(coverage(plain_bar, 0.03) - 0.8) < 4 * 0.018 and np.mean(plain_bar[1] < 0.03) > 0.9 * (1 - coverage(plain_bar, 0.03))
assert np.sort(rare.sum(axis=(2, 3)))[:, -3:].sum() > 0.7 * rare.sum()
assert coverage(as_a_share, 0.03) > 0.92 and np.isclose(estimates[0].value, rare[0].mean())

# %% [markdown] lang="en"
# Our bar by topics covers only {{ coverage(plain_bar, 0.03):.0% }}, and `mean_interval` covers {{ coverage(as_a_share, 0.03):.0% }}. Use `mean_interval` for your reports.

# %% [markdown] lang="fr"
# Notre barre par thèmes ne couvre que {{ coverage(plain_bar, 0.03):.0% }} des cas, et `mean_interval` {{ coverage(as_a_share, 0.03):.0% }}. Pour un rapport, prenez donc `mean_interval`.

# %% [markdown] lang="en"
# ## Compare in pairs
#
# Back to A and B. A hard topic is hard for both models. So subtract their losses topic by topic, and put the error bar on the differences: this is **pairing**. To see what it gains, we also give B another team's benchmark.

# %% [markdown] lang="fr"
# ## Comparer par paires
#
# Revenons à A et B. Un thème difficile l’est pour les deux modèles. Soustrayons donc leurs pertes thème par thème, et calculons la barre d’erreur des différences : c’est l’**appariement**. Pour en mesurer le gain, donnons aussi à B le banc d’une autre équipe.

# %% tags=["slide"]
apart, paired = error_bar(topics_A - topics_B[::-1]), error_bar(topics_A - topics_B)
figures.pairing({tr("two benchmarks", "deux bancs"): apart, tr("the same", "le même"): paired}, gap=0.03)

# %% tags=["claim"]
from dataclasses import replace

from coursetools.course.claims import assert_intervals

for panel, ends, known in zip(shown.panels, [apart, paired], [0.091, 0.038], strict=True):
    assert_intervals(replace(panel, marks=panel.marks[:-1]), ends, 0.03)
    assert panel.marks[-1].y == 0
    assert np.isclose(np.mean(ends[1] - ends[0]) / 2, known, rtol=0.04) and abs(coverage(ends, 0.03) - 0.95) < 0.04
assert np.mean(by_topic[0] < error_bar(topics_B)[1]) > 0.99 and 0.25 < np.mean(paired[0] > 0) < 0.5

# %% [markdown] lang="en"
# The margin falls from {{ 50 * np.mean(apart[1] - apart[0]):.1f }} points to {{ 50 * np.mean(paired[1] - paired[0]):.1f }}. Separate bars for A and B would overlap for nearly every team. Yet for {{ np.mean(paired[0] > 0):.0% }} of them the paired bar lies above 0, which shows B to be better. A gap of 3 points is still hard to see. Here is the first team's sentence, for A's loss minus B's:

# %% [markdown] lang="fr"
# La marge tombe de {{ 50 * np.mean(apart[1] - apart[0]):.1f }} à {{ 50 * np.mean(paired[1] - paired[0]):.1f }} points. Les barres de A et de B se chevaucheraient pour presque toutes les équipes. Pourtant, pour {{ np.mean(paired[0] > 0):.0% }} d’entre elles, la barre appariée est au-dessus de 0 : B est meilleur. Un écart de 3 points se voit encore mal. Voici la phrase de la première équipe, pour la perte de A moins celle de B :

# %%
differences = A[0].astype(int) - B[0]
gap = mean_interval(differences.ravel(), groups=np.arange(50).repeat(80))
print(gap)

# %% tags=["claim"]
assert np.isclose(gap.value, paired[:, 0].mean()) and 1 <= (gap.high - gap.low) / np.ptp(paired[:, 0]) < 1.25

# %% [markdown] lang="en" tags=["terms"]
# - **benchmark**: A test set of questions or tasks, often public, on which models are compared.
# - **pairing** (paired comparison): Testing two models on the same examples, and putting the error bar on the differences of their losses.

# %% [markdown] lang="fr" tags=["terms"]
# - **banc d’essai** (benchmark) : Une base de test faite de questions ou de tâches, souvent publique, sur laquelle on compare des modèles.
# - **appariement** (comparaison appariée) : Tester deux modèles sur les mêmes exemples, et calculer la barre d’erreur des différences de leurs pertes.

# %% [markdown] lang="en" tags=["detour"]
# ## How many questions?
#
# Take $n$ independent questions, on which the differences of the losses have a spread $s$. We detect a gap when the measured one exceeds 1.96 standard errors. It is nearly Gaussian, so four times in five it exceeds the true gap $g$ minus 0.84 standard errors. To succeed that often, we need $g = (1.96 + 0.84)\, s/\sqrt{n}$, that is
#
# $$n = \left(\frac{2.8\, s}{g}\right)^2$$

# %% [markdown] lang="fr" tags=["detour"]
# ## Combien de questions ?
#
# Prenons $n$ questions indépendantes, où les différences des pertes ont un écart type $s$. On détecte un écart quand sa mesure dépasse 1,96 erreur type. Presque gaussienne, cette mesure dépasse quatre fois sur cinq le vrai écart $g$ moins 0,84 erreur type. Pour réussir aussi souvent, il faut $g = (1{,}96 + 0{,}84)\, s/\sqrt{n}$, soit
#
# $$n = \left(\frac{2{,}8\, s}{g}\right)^2$$

# %% [markdown] lang="en" tags=["example"]
# Two models are 2 points apart. On 20% of the questions, one is right and the other wrong.
#
# The difference is then ±1 on those questions and 0 elsewhere, so $s^2 \approx 0.2$.
#
# Seeing the gap takes about {{ round(2.8**2 * 0.2 / 0.02**2, -2):,.0f }} *independent* questions. In `coursekit`, this is `labels_needed(gain=0.02, disagreement=0.2)`.

# %% [markdown] lang="fr" tags=["example"]
# Deux modèles sont à 2 points l’un de l’autre. Sur 20 % des questions, l’un a raison et l’autre tort.
#
# La différence vaut alors ±1 sur ces questions et 0 ailleurs, d’où $s^2 \approx 0{,}2$.
#
# Pour voir cet écart, il faut environ {{ round(2.8**2 * 0.2 / 0.02**2, -2):,.0f }} questions *indépendantes*. Avec `coursekit`, c’est `labels_needed(gain=0.02, disagreement=0.2)`.

# %% tags=["claim"]
from coursekit import labels_needed

assert abs(labels_needed(gain=0.02, disagreement=0.2) / 3900 - 1) < 0.05
only_a, only_b, _ = np.random.default_rng(5).multinomial(3900, [0.11, 0.09, 0.8], 10_000).T
assert abs(np.mean(only_a - only_b > 1.96 * np.sqrt(only_a + only_b)) - 0.8) < 4 * 0.004

# %% [markdown] lang="en"
# ## Break it: a leaked benchmark
#
# Benchmarks are published, and models are trained on the web. Suppose that A has memorised 3 questions in each topic.

# %% [markdown] lang="fr"
# ## Mettons l’hypothèse en défaut : une fuite
#
# Les bancs d’essai sont publiés, et les modèles apprennent sur le web. Supposons que A connaisse par cœur 3 questions de chaque thème.

# %%
leaked = (A & (np.arange(10) >= 3).reshape(10, 1)).mean(axis=(2, 3))  # no loss on questions 0 to 2 || aucune perte sur les questions 0 à 2
print(tr("test error of A:", "erreur de test de A :"), f"{leaked.mean():.1%}")
print(tr("coverage:", "couverture :"), f"{coverage(error_bar(leaked), 0.30):.0%}")

# %% tags=["claim"]
assert abs(leaked.mean() - 0.7 * 0.3) < 0.004 and coverage(error_bar(leaked), 0.30) < 0.2
assert np.mean(error_bar(leaked - topics_B)[1] < 0) > 0.75

# %% [markdown] lang="en"
# Pairing now declares A, the worse model, the winner for {{ np.mean(error_bar(leaked - topics_B)[1] < 0):.0% }} of the teams. An error bar measures luck, not leaks. Use questions that the model cannot have seen.

# %% [markdown] lang="fr"
# L’appariement déclare maintenant vainqueur A, le moins bon, pour {{ np.mean(error_bar(leaked - topics_B)[1] < 0):.0% }} des équipes. Une barre d’erreur mesure le hasard, pas les fuites. Prenez des questions que le modèle n’a pas pu voir.

# %% [markdown] lang="en" tags=["stop"]
# ☕ **A good place to stop.** Next: judges, then real answers.

# %% [markdown] lang="fr" tags=["stop"]
# ☕ **Vous pouvez faire une pause ici.** Ensuite : les juges, puis de vraies réponses.

# %% [markdown] lang="en"
# ## A model as judge
#
# Marking free text is slow, so another model often does it: a **judge**. Take independent questions now, and a risk of 20%. Our judge catches 80% of the wrong answers, and rejects 2% of the right ones.

# %% [markdown] lang="fr"
# ## Un modèle pour juge
#
# Corriger du texte libre est long ; on en charge souvent un autre modèle, le **juge**. Prenons désormais des questions indépendantes, et un risque de 20 %. Notre juge repère 80 % des réponses fausses, et rejette 2 % des bonnes.

# %%
rng = np.random.default_rng(1)
wrong = rng.random((1000, 10_300)) < 0.2
verdicts = rng.random(wrong.shape) < np.where(wrong, 0.8, 0.02)
L, J, others = wrong[:, :300], verdicts[:, :300], verdicts[:, 300:]  # only 300 true losses are known || seules 300 vraies pertes sont connues

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Whose 95% error bar contains the true risk more often?
#
# - **a.** That of 10,000 verdicts of this judge.
# - **b.** That of 300 true labels.
# - **c.** Both do about 95% of the time.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Quelle barre d’erreur à 95 % contient le plus souvent le vrai risque ?
#
# - **a.** Celle de 10 000 verdicts de ce juge.
# - **b.** Celle de 300 vraies étiquettes.
# - **c.** Les deux, dans environ 95 % des cas.

# %% tags=["answer"]
judge_guess = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.predict("judge_guess", judge_guess)

# %% tags=["key"]
judge_guess = prediction(
    "b",
    wrong={
        "a": tr("Ten thousand labels from a good judge need not beat 300 true ones: numbers reduce the noise, not the bias.", "Dix mille verdicts d’un bon juge ne valent pas toujours 300 vraies étiquettes : le nombre réduit le bruit, pas le biais."),
        "c": tr("The judge's bar does cover 95% of the time, but what it covers is the judge's own rate of rejection.", "La barre du juge couvre bien 95 % des cas, mais ce qu’elle couvre, c’est son propre taux de rejet."),
    },
)

# %% tags=["reveal"]
judge_alone, labels_alone = error_bar(others), error_bar(L)
print(tr("coverage, judge:", "couverture, juge :"), f"{coverage(judge_alone, 0.2):.0%}")
print(tr("coverage, true labels:", "couverture, vraies étiquettes :"), f"{coverage(labels_alone, 0.2):.0%}")

# %% [markdown] lang="en" tags=["reveal"]
# The judge measures $0.2 \times 0.8 + 0.8 \times 0.02 = 17.6\%$, very precisely. But where we have both labels, we can measure its bias, and remove it.

# %% [markdown] lang="fr" tags=["reveal"]
# Le juge mesure, très précisément, $0{,}2 \times 0{,}8 + 0{,}8 \times 0{,}02 = 17{,}6\,\%$. Mais là où nous avons les deux étiquettes, nous pouvons estimer son biais, et le retirer.

# %% [markdown] lang="en"
# The **covariance** $\operatorname{cov}(L, J) = \mathbb{E}[LJ] - \mathbb{E} L\, \mathbb{E} J$ says how much two numbers move together: it is their correlation times both spreads.

# %% [markdown] lang="fr"
# La **covariance** $\operatorname{cov}(L, J) = \mathbb{E}[LJ] - \mathbb{E} L\, \mathbb{E} J$ dit à quel point deux nombres varient ensemble : c’est leur corrélation multipliée par leurs deux écarts types.

# %% [markdown] lang="en" tags=["statement"]
# > **The prediction-powered estimate.** On $n$ examples we know the true loss $L$ and a fixed judge's guess of it, $J$: 1 if it rejects the answer. On $N$ others we know only the guess, $J'$. All are i.i.d. For any fixed weight $\lambda$,
# >
# > $$\lambda\, \text{mean}(J') + \text{mean}(L - \lambda J)$$
# >
# > is unbiased for the risk. Its variance, $\lambda^2 \operatorname{var}(J')/N + \operatorname{var}(L - \lambda J)/n$, is least for $\lambda = \operatorname{cov}(L, J) / \big((1 + n/N) \operatorname{var}(J)\big)$.

# %% [markdown] lang="fr" tags=["statement"]
# > **L’estimation assistée par prédictions.** Sur $n$ exemples, on connaît la vraie perte $L$ et le verdict $J$ d’un juge fixé : 1 s’il rejette la réponse. Sur $N$ autres, seulement le verdict, $J'$. Tous sont i.i.d. Pour tout poids $\lambda$ fixé,
# >
# > $$\lambda\, \text{moyenne}(J') + \text{moyenne}(L - \lambda J)$$
# >
# > estime le risque sans biais. Sa variance, $\lambda^2 \operatorname{var}(J')/N + \operatorname{var}(L - \lambda J)/n$, est minimale pour $\lambda = \operatorname{cov}(L, J) / \big((1 + n/N) \operatorname{var}(J)\big)$.

# %% [markdown] lang="en" tags=["proof"]
# **Proof.** $J$ and $J'$ have the same expectation, so the terms in $\lambda$ cancel, however bad the judge. What remains is the expectation of $L$: the risk.
#
# The two means are independent, so their variances add. Since $\operatorname{var}(L - \lambda J) = \operatorname{var}(L) - 2\lambda \operatorname{cov}(L, J) + \lambda^2 \operatorname{var}(J)$, the sum is a parabola in $\lambda$: take its lowest point. ∎

# %% [markdown] lang="fr" tags=["proof"]
# **Démonstration.** $J$ et $J'$ ont la même espérance : les termes en $\lambda$ se compensent, si mauvais que soit le juge. Reste l’espérance de $L$, c’est-à-dire le risque.
#
# Les deux moyennes sont indépendantes : leurs variances s’ajoutent. Comme $\operatorname{var}(L - \lambda J) = \operatorname{var}(L) - 2\lambda \operatorname{cov}(L, J) + \lambda^2 \operatorname{var}(J)$, la somme est un trinôme en $\lambda$, dont on prend le minimum. ∎

# %% [markdown] lang="en" tags=["terms"]
# - **judge** (LLM as a judge): A model that marks another model's answers, in place of true labels.
# - **covariance**: How much two random numbers move together: their correlation times both spreads.
# - **prediction-powered estimate** (PPI): A judge's estimate of the risk on many examples, corrected by its bias on a few whose true loss is known.

# %% [markdown] lang="fr" tags=["terms"]
# - **juge** (modèle juge) : Un modèle qui corrige les réponses d’un autre, à la place des vraies étiquettes.
# - **covariance** : La tendance de deux nombres aléatoires à varier ensemble : leur corrélation multipliée par leurs deux écarts types.
# - **estimation assistée par prédictions** (PPI) : La perte moyenne selon un juge sur beaucoup d’exemples, corrigée de son biais sur quelques-uns dont on connaît la vraie perte.

# %% [markdown] lang="en"
# With $\lambda = 1$, this is the judge's score minus its measured bias. With $\lambda = 0$, it ignores the judge. The best weight follows the covariance of $L$ and $J$: the less the judge agrees with the truth, the less it counts.

# %% [markdown] lang="fr"
# Avec $\lambda = 1$, c’est le score du juge, moins son biais mesuré. Avec $\lambda = 0$, on ignore le juge. Le meilleur poids suit la covariance de $L$ et $J$ : moins le juge s’accorde avec la vérité, moins on l’écoute.

# %%
def powered(L, J, others):
    weight = np.cov(L, J, ddof=0)[0, 1] / ((1 + len(L) / len(others)) * J.var())
    estimate = weight * others.mean() + np.mean(L - weight * J)
    margin = 1.96 * np.sqrt(weight**2 * others.var() / len(others) + np.var(L - weight * J) / len(L))
    return estimate - margin, estimate + margin

# %% tags=["slide"]
together = np.transpose([powered(L[team], J[team], others[team]) for team in range(1000)])
figures.judging({tr("judge", "juge"): judge_alone, tr("labels", "étiquettes"): labels_alone, tr("both", "les deux"): together}, risk=0.2)

# %% tags=["claim"]
from coursetools.course.claims import assert_intervals

for panel, ends in zip(shown.panels, [judge_alone, labels_alone, together], strict=True):
    assert_intervals(panel, ends, 0.2)
assert coverage(judge_alone, 0.2) < 0.005 and abs(others.mean() - 0.176) < 0.001
for ends, known in [(labels_alone, 0.045), (together, 0.027)]:
    assert abs(coverage(ends, 0.2) - 0.94) < 4 * 0.0075 and abs(np.mean(ends[1] - ends[0]) / 2 - known) < 0.001

# %% [markdown] lang="en"
# The mean margin falls from {{ 50 * np.mean(labels_alone[1] - labels_alone[0]):.1f }} points, with the labels alone, to {{ 50 * np.mean(together[1] - together[0]):.1f }}. We estimated $\lambda$ and the variances, so the interval is approximate. We try it with only 50 true labels, beside `prediction_powered_interval`.

# %% [markdown] lang="fr"
# La marge moyenne tombe de {{ 50 * np.mean(labels_alone[1] - labels_alone[0]):.1f }}, avec les étiquettes seules, à {{ 50 * np.mean(together[1] - together[0]):.1f }} points. Comme nous avons estimé $\lambda$ et les variances, l’intervalle est approché. Comparons-le à `prediction_powered_interval`, avec seulement 50 vraies étiquettes.

# %%
few_labels = [(L[team, :50], J[team, :50], others[team]) for team in range(500)]
by_hand = np.transpose([powered(*labels) for labels in few_labels])
packaged = np.transpose([prediction_powered_interval(*labels, 0.05) for labels in few_labels])
for name, ends in [(tr("by hand", "à la main"), by_hand), ("coursekit", packaged)]:
    covered, points = coverage(ends, 0.2), 50 * np.mean(ends[1] - ends[0])
    print(tr(f"{name}: coverage {covered:.2f}, mean margin {points:.1f} points", f"{name} : couverture {covered:.2f}, marge moyenne {points:.1f} points"))

# %% tags=["claim"]
assert abs(coverage(by_hand, 0.2) - 0.85) < 4 * 0.016 and coverage(packaged, 0.2) > 0.97
assert coverage(by_hand, 0.2) < 0.92 and np.ptp(packaged, axis=0).mean() > np.ptp(by_hand, axis=0).mean()
assert np.allclose(together[:, 0], prediction_powered_interval(L[0], J[0], others[0], 0.05), atol=0.01)

# %% [markdown] lang="en"
# With so few labels we may see none of the judge's mistakes, so our formula covers too seldom. `coursekit` widens its interval to allow for this. Here it is more cautious than 95% requires.

# %% [markdown] lang="fr"
# Avec si peu d’étiquettes, il arrive qu’on ne voie aucune erreur du juge : notre formule couvre trop rarement. `coursekit` élargit son intervalle pour en tenir compte. Il est ici plus prudent que ne l’exigent les 95 %.

# %% [markdown] lang="en" tags=["detour"]
# ## Real answers
#
# A program wrote 3,000 questions, in 30 topics, and knows their answers. Two small open models by Google, flan-t5-small and flan-t5-base, answered them all, and the larger judged both. The judge's columns are thus model-labelled.
#
# Our "true" losses come from a word match: an answer is right if it holds the expected word or number, and no other possible answer. This rule is itself a simple judge, and it accepts the doubtful answer printed below. We take this table as the whole population, so the risks are known, *as that rule counts them*.

# %% [markdown] lang="fr" tags=["detour"]
# ## De vraies réponses
#
# Un programme a écrit 3 000 questions en anglais, sur 30 thèmes, et en connaît les réponses. Deux petits modèles ouverts de Google, flan-t5-small et flan-t5-base, ont répondu à toutes, et le plus grand a jugé les deux. Les colonnes du juge sont donc étiquetées par un modèle.
#
# Nos « vraies » pertes viennent d’une simple recherche de mots : une réponse est juste si elle contient le mot ou le nombre attendu, et aucune autre réponse possible. Cette règle est elle-même un juge rudimentaire, qui accepte la réponse douteuse affichée ci-dessous. Prenons ce tableau pour population : les risques sont alors connus, *au sens de cette règle*.

# %%
table = pd.read_csv("../data/model_answers.csv", keep_default_na=False)
small, base = table["small_loss"].to_numpy().reshape(30, 100), table["base_loss"].to_numpy().reshape(30, 100)
print(*table.loc[308, ["question", "base_answer"]], sep="\n")
figures.real_topics(small, base)

# %% tags=["claim"]
from coursetools.course.claims import assert_plots

assert table.loc[308, "base_loss"] == 0 and "lamp?" in table.loc[308, "question"] and "hammer" in table.loc[308, "base_answer"]
means = table.groupby("topic", sort=False)[["small_loss", "base_loss"]].mean()
assert_plots(shown.panels[0], ([0, 1], [0, 1]), means.to_numpy().T, means.mean().to_numpy())
assert means.std().min() > 2 * (small.mean() - base.mean()) > 0 and np.sum(means["base_loss"] > means["small_loss"] + 0.2) == 1

# %% [markdown] lang="en"
# The risk is {{ small.mean():.1% }} for the small model and {{ base.mean():.1% }} for the larger: these are weak models. Yet the small one wins one topic by far, so the choice of topics can decide a ranking.
#
# We repeat two experiments on the larger model: what to count, and the judge. Each of 500 teams draws 30 topics, with replacement. In each topic it gets 10 true labels, and the judge's verdicts on 100 other questions. It wants the risk over all topics.

# %% [markdown] lang="fr"
# Le risque est de {{ small.mean():.1% }} pour le petit modèle et de {{ base.mean():.1% }} pour le grand : ce sont des modèles faibles. Le petit l’emporte pourtant de loin sur un thème : le choix des thèmes peut décider d’un classement.
#
# Refaisons deux expériences sur le grand modèle : celle des thèmes, et celle du juge. Chacune de 500 équipes tire 30 thèmes, avec remise. Dans chaque thème, elle obtient 10 vraies étiquettes, et les verdicts du juge sur 100 autres questions. Elle cherche le risque sur l’ensemble des thèmes.

# %%
rng = np.random.default_rng(2)
rows = 100 * rng.integers(30, size=(500, 30, 1)) + rng.integers(100, size=(500, 30, 110))  # team, topic, question || équipe, thème, question
labelled, unlabelled = rows[:, :, :10].reshape(500, 300), rows[:, :, 10:].reshape(500, 3000)
truths, judged = base.ravel(), table["base_judged"].to_numpy()

# %%
def mean_intervals(teams, groups=None):
    found = [mean_interval(values, groups=groups) for values in teams]
    return np.transpose([(estimate.low, estimate.high) for estimate in found])

real_questions, real_judge = mean_intervals(truths[labelled]), mean_intervals(judged[unlabelled])

# %%
by_topics = {"groups": np.arange(30).repeat(10), "groups_others": np.arange(30).repeat(100)}
real_topics = mean_intervals(truths[labelled], by_topics["groups"])
samples = list(zip(truths[labelled], judged[labelled], judged[unlabelled], strict=True))
both_questions = np.transpose([prediction_powered_interval(*sample, 0.05) for sample in samples])
both_topics = np.transpose([prediction_powered_interval(*sample, 0.05, **by_topics) for sample in samples])

# %% tags=["claim"]
assert max(coverage(ends, base.mean()) for ends in (real_questions, both_questions)) < 0.7 and coverage(real_judge, base.mean()) < 0.2
assert all(coverage(ends, base.mean()) > 0.92 for ends in (real_topics, both_topics))
assert 0.95 < np.ptp(both_topics, axis=0).mean() / np.ptp(real_topics, axis=0).mean() < 1
# A perfect judge would give each team the true losses on all its questions.
assert truths[rows].mean(axis=(1, 2)).std() > 0.9 * truths[labelled].mean(axis=1).std()

# %% [markdown] lang="en"
# | For flan-t5-base | Coverage | Margin, in points |
# |---|---|---|
# | True labels, counting questions | {{ coverage(real_questions, base.mean()):.0% }} | {{ 50 * np.mean(real_questions[1] - real_questions[0]):.1f }} |
# | True labels, counting topics | {{ coverage(real_topics, base.mean()):.0% }} | {{ 50 * np.mean(real_topics[1] - real_topics[0]):.1f }} |
# | The judge alone, counting questions | {{ coverage(real_judge, base.mean()):.0% }} | {{ 50 * np.mean(real_judge[1] - real_judge[0]):.1f }} |
# | Both, counting questions | {{ coverage(both_questions, base.mean()):.0% }} | {{ 50 * np.mean(both_questions[1] - both_questions[0]):.1f }} |
# | Both, counting topics | {{ coverage(both_topics, base.mean()):.0% }} | {{ 50 * np.mean(both_topics[1] - both_topics[0]):.1f }} |
#
# Only counting topics is honest. The judge hardly narrows that margin, and even a perfect one would gain little: verdicts on the same 30 topics say nothing of the others. Besides, this judge is poor. It rejects {{ judged[truths == 1].mean():.0% }} of its own wrong answers and {{ judged[truths == 0].mean():.0% }} of its right ones, and reports a risk of {{ judged.mean():.1% }}. The correction removes that bias.

# %% [markdown] lang="fr"
# | Pour flan-t5-base | Couverture | Marge, en points |
# |---|---|---|
# | Vraies étiquettes, par questions | {{ coverage(real_questions, base.mean()):.0% }} | {{ 50 * np.mean(real_questions[1] - real_questions[0]):.1f }} |
# | Vraies étiquettes, par thèmes | {{ coverage(real_topics, base.mean()):.0% }} | {{ 50 * np.mean(real_topics[1] - real_topics[0]):.1f }} |
# | Juge seul, par questions | {{ coverage(real_judge, base.mean()):.0% }} | {{ 50 * np.mean(real_judge[1] - real_judge[0]):.1f }} |
# | Les deux, par questions | {{ coverage(both_questions, base.mean()):.0% }} | {{ 50 * np.mean(both_questions[1] - both_questions[0]):.1f }} |
# | Les deux, par thèmes | {{ coverage(both_topics, base.mean()):.0% }} | {{ 50 * np.mean(both_topics[1] - both_topics[0]):.1f }} |
#
# Seul le compte par thèmes est honnête. Le juge réduit à peine cette marge, et même un juge parfait apporterait peu : des verdicts sur les 30 mêmes thèmes n’apprennent rien des autres. De plus, ce juge est médiocre. Il rejette {{ judged[truths == 1].mean():.0% }} de ses propres réponses fausses et {{ judged[truths == 0].mean():.0% }} de ses bonnes réponses, et annonce un risque de {{ judged.mean():.1% }}. La correction ôte ce biais.

# %% [markdown] lang="en"
# ## Exercises
#
# **1. Write a function.** `topic_error(losses)` receives a NumPy array indexed by topic, question and answer. Return the standard error $s/\sqrt{T}$, with `ddof=1`.

# %% [markdown] lang="fr"
# ## Exercices
#
# **1. Écrire une fonction.** `topic_error(losses)` reçoit un tableau NumPy indexé par thème, question et réponse. Renvoyez l’erreur type $s/\sqrt{T}$, avec `ddof=1`.

# %% tags=["answer"]
def topic_error(losses):
    return ...

exercises.check("topic_error", topic_error)

# %% tags=["key"]
@function(
    examples=[(np.array([[[1, 1], [1, 0]], [[0, 0], [0, 1]], [[0, 0], [0, 0]]]),)],
    cases=lambda rng: [(1 * (rng.random(shape) < rng.random((shape[0], 1, 1))),) for shape in [(6, 4, 3), (9, 2, 5), (4, 7, 2)]],
    recap=1,
    hints=[
        tr("First get one number for each topic: `mean` accepts `axis=(1, 2)`.", "Obtenez d’abord un nombre par thème : `mean` accepte `axis=(1, 2)`."),
        tr("Divide their spread by the square root of their number.", "Divisez leur écart type par la racine carrée de leur nombre."),
    ],
    explanation=tr("Whatever goes on within a topic is already in the spread of the topics' means.", "Tout ce qui se passe à l’intérieur d’un thème se retrouve dans l’écart type des moyennes."),
)
def topic_error(losses):
    means = losses.mean(axis=(1, 2))
    return means.std(ddof=1) / np.sqrt(len(means))

@topic_error.mistake(tr("You counted the answers. More answers to the same questions are not more independent examples.", "Vous avez compté les réponses. Des réponses de plus aux mêmes questions ne sont pas de nouveaux exemples indépendants."))
def by_answers(losses):
    return losses.std(ddof=1) / np.sqrt(losses.size)

@topic_error.mistake(tr("You counted the questions, but those of one topic share their luck.", "Vous avez compté les questions, mais celles d’un même thème ne sont pas indépendantes."))
def by_questions(losses):
    means = losses.mean(axis=2)
    return means.std(ddof=1) / np.sqrt(means.size)

@topic_error.mistake(tr("Pass `ddof=1` to `std`.", "Passez `ddof=1` à `std`."))
def no_ddof(losses):
    return losses.mean(axis=(1, 2)).std() / np.sqrt(len(losses))

# %% [markdown] lang="en"
# **2. Choose.** On one benchmark, two models get 30% ± 6 and 26% ± 6. Do their risks differ?
#
# - **a.** No, since the bars overlap.
# - **b.** Yes, by 4 points.
# - **c.** We need the bar of the paired differences.

# %% [markdown] lang="fr"
# **2. Choisir.** Sur un même banc d’essai, deux modèles obtiennent 30 % ± 6 et 26 % ± 6. Leurs risques diffèrent-ils ?
#
# - **a.** Non, puisque les barres se chevauchent.
# - **b.** Oui, de 4 points.
# - **c.** Il faudrait la barre des différences appariées.

# %% tags=["answer"]
overlap = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("overlap", overlap)

# %% tags=["key"]
overlap = choice(
    "c",
    wrong={
        "a": tr("Overlapping error bars do not mean no difference. Much of each bar may be luck that both models share.", "Des barres qui se chevauchent ne prouvent pas l’absence de différence. Une bonne part de chaque barre peut venir d’un hasard commun aux deux modèles."),
        "b": tr("Those 4 points are a difference of test errors. It has an error bar too.", "Ces 4 points séparent des erreurs de test. Cette différence a elle aussi sa barre d’erreur."),
    },
    recap=2,
    hints=[
        tr("What does a hard topic do to both scores?", "Que fait un thème difficile aux deux scores ?"),
        tr("Can you tell from the two bars whether the models fail on the same topics?", "Les deux barres disent-elles si les modèles échouent sur les mêmes thèmes ?"),
    ],
    explanation=tr("The paired margin could be anything from nearly 0 to 12 points, depending on whether the models fail together.", "La marge appariée peut aller de presque 0 à 12 points, selon que les modèles échouent ensemble ou non."),
)

# %% [markdown] lang="en"
# **3. Compute a number.** A judge rejects 15% of 20,000 answers. On 400 others, drawn at random, it rejects 14%, and 19% are really wrong. What is the prediction-powered estimate, with $\lambda = 0.8$?

# %% [markdown] lang="fr"
# **3. Calculer un nombre.** Un juge rejette 15 % de 20 000 réponses. Sur 400 autres, tirées au hasard, il en rejette 14 %, et 19 % sont vraiment fausses. Que vaut l’estimation assistée, avec $\lambda = 0{,}8$ ?

# %% tags=["answer"]
corrected = ...  # between 0 and 1 || entre 0 et 1
exercises.check("corrected", corrected)

# %% tags=["key"]
@value(
    form="probability",
    recap=3,
    hints=[
        tr("Which of the three rates is mean(J′), which mean(J), and which mean(L)?", "Lequel des trois taux est moyenne(J′), lequel moyenne(J), lequel moyenne(L) ?"),
        tr("The mean of L − λJ is mean(L) − λ mean(J).", "La moyenne de L − λJ vaut moyenne(L) − λ moyenne(J)."),
    ],
    explanation=tr("0.8 × 0.15 + 0.19 − 0.8 × 0.14. The judge found the 400 a little easier than the rest, so we raise their 19% a little.", "0,8 × 0,15 + 0,19 − 0,8 × 0,14. Le juge a trouvé les 400 un peu plus faciles que les autres : on relève donc un peu leurs 19 %."),
)
def corrected():
    return 0.8 * 0.15 + 0.19 - 0.8 * 0.14

@corrected.mistake(tr("You used λ = 1.", "Vous avez pris λ = 1."))
def full_weight():
    return 0.15 + 0.19 - 0.14

@corrected.mistake(tr("You swapped the judge's two rates. Subtract the one measured beside the true labels.", "Vous avez échangé les deux taux du juge. Retranchez celui qui accompagne les vraies étiquettes."))
def swapped():
    return 0.8 * 0.14 + 0.19 - 0.8 * 0.15

@corrected.mistake(tr("λ weights both of the judge's rates, or the bias does not cancel.", "λ pondère les deux taux du juge, sans quoi le biais ne se compense pas."))
def one_weight():
    return 0.8 * 0.15 + 0.19 - 0.14

# %% [markdown] lang="en"
# **4. Choose.** You can pay for 300 true labels. Which answers do you have labelled?
#
# - **a.** Those on which the judge hesitates.
# - **b.** A random sample.
# - **c.** Those that the judge rejects.

# %% [markdown] lang="fr"
# **4. Choisir.** Vous pouvez payer 300 vraies étiquettes. Quelles réponses faites-vous étiqueter ?
#
# - **a.** Celles où le juge hésite.
# - **b.** Un échantillon tiré au hasard.
# - **c.** Celles que le juge rejette.

# %% tags=["answer"]
to_label = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("to_label", to_label)

# %% tags=["key"]
to_label = choice(
    "b",
    wrong={
        "a": tr("The judge's bias there is not its bias overall. Such a choice needs weights that our formula lacks.", "Le biais du juge n’y est pas son biais d’ensemble. Un tel choix demande des poids que notre formule n’a pas."),
        "c": tr("You would never see the wrong answers that the judge lets through.", "Vous ne verriez jamais les réponses fausses que le juge laisse passer."),
    },
    recap=3,
    hints=[
        tr("Reread the first line of the proof.", "Relisez la première ligne de la démonstration."),
        tr("When do J and J′ have the same expectation?", "Quand J et J′ ont-ils la même espérance ?"),
    ],
    explanation=tr("The labelled answers must come from the same distribution as the others. Then the judge's bias cancels, whatever it is.", "Les réponses étiquetées doivent suivre la même loi que les autres. Le biais du juge se compense alors, quel qu’il soit."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - Count what was drawn independently: often the topics, seldom the answers. No error bar sees a leak.
# - Compare models in **pairs**. A gap of 2 points can take thousands of questions.
# - A **judge** can be precise and biased. True labels, drawn at random, correct it. The corrected interval must count the topics too.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Comptez ce qui a été tiré indépendamment : souvent les thèmes, rarement les réponses. Aucune barre d’erreur ne voit une fuite.
# - Comparez les modèles par **paires**. Un écart de 2 points peut demander des milliers de questions.
# - Un **juge** peut avoir une marge étroite et un gros biais. De vraies étiquettes, tirées au hasard, le corrigent. L’intervalle corrigé doit lui aussi compter les thèmes.

# %% tags=["key"]
@value(
    givens=lambda rng: {"topics": 10 * int(rng.integers(3, 13)), "questions": int(rng.integers(4, 21)), "answers": int(rng.integers(2, 9)), "spread": rng.integers(12, 31) / 100},
    statement=tr("A benchmark has {{ topics }} topics of {{ questions }} questions, each asked {{ answers }} times. The topics' mean losses have a spread of {{ spread:.2f }}. What is the standard error of the test error, as an estimate of the risk over all topics?", "Un banc d’essai compte {{ topics }} thèmes de {{ questions }} questions, posées chacune {{ answers }} fois. Les pertes moyennes des thèmes ont un écart type de {{ spread:.2f }}. Quelle est l’erreur type de l’erreur de test, comme estimation du risque sur tous les thèmes ?"),
    form="probability",
    hints=[tr("How many independent numbers do you average?", "De combien de nombres indépendants faites-vous la moyenne ?")],
    explanation=tr("The topics are the independent draws: {{ spread:.2f }}/√{{ topics }} = {{ answer:.4f }}.", "Les tirages indépendants sont les thèmes : {{ spread:.2f }}/√{{ topics }} = {{ answer:.4f }}."),
)
def error_by_topics(topics, questions, answers, spread):
    return spread / np.sqrt(topics)

@error_by_topics.mistake(tr("You counted the questions. Those of one topic are not independent.", "Vous avez compté les questions. Celles d’un même thème ne sont pas indépendantes."))
def _(topics, questions, answers, spread):
    return spread / np.sqrt(topics * questions)

@error_by_topics.mistake(tr("You counted the answers. Asking again draws no new topic.", "Vous avez compté les réponses. Reposer une question ne tire aucun nouveau thème."))
def _(topics, questions, answers, spread):
    return spread / np.sqrt(topics * questions * answers)

what_to_count = drill(error_by_topics, recap=1, section=tr("Four thousand answers", "Quatre mille réponses"))

@value(
    givens=lambda rng: {"points": int(rng.integers(1, 5)), "differ": rng.integers(10, 36) / 100},
    statement=tr("On {{ differ:.0% }} of the questions, exactly one of two models is wrong: take this share as s². About how many independent questions detect a gap of {{ points / 100:.2f }} four times in five?", "Sur {{ differ:.0% }} des questions, l’un de deux modèles a raison et l’autre tort : prenez cette part pour s². Environ combien de questions indépendantes faut-il pour détecter quatre fois sur cinq un écart de {{ points / 100:.2f }} ?"),
    tolerance=0.02,
    hints=[tr("The gap must be 2.8 standard errors.", "L’écart doit valoir 2,8 erreurs types.")],
    explanation=tr("2.8² × {{ differ:.2f }} / {{ points / 100:.2f }}² ≈ {{ answer:,.0f }}.", "2,8² × {{ differ:.2f }} / {{ points / 100:.2f }}² ≈ {{ answer:,.0f }}."),
)
def questions_for_gap(points, differ):
    return 2.8**2 * differ / (points / 100) ** 2

@questions_for_gap.mistake(tr("With 1.96 standard errors, the gap is detected only half of the time.", "À 1,96 erreur type, l’écart n’est détecté qu’une fois sur deux."))
def _(points, differ):
    return 1.96**2 * differ / (points / 100) ** 2

@questions_for_gap.mistake(tr("The share is already s²: do not square it again.", "Cette part est déjà s² : ne l’élevez pas au carré."))
def _(points, differ):
    return 2.8**2 * differ**2 / (points / 100) ** 2

size_of_a_benchmark = drill(questions_for_gap, recap=2, section=tr("How many questions?", "Combien de questions ?"))

@value(
    givens=lambda rng: {"risk": rng.integers(10, 41) / 100, "caught": rng.integers(60, 91) / 100, "harsh": rng.integers(2, 16) / 100},
    statement=tr("A model has a risk of {{ risk:.0% }}. A judge rejects {{ caught:.0% }} of its wrong answers and {{ harsh:.0% }} of its right ones. What error rate does the judge report on a huge benchmark?", "Un modèle a un risque de {{ risk:.0% }}. Un juge rejette {{ caught:.0% }} de ses réponses fausses et {{ harsh:.0% }} de ses bonnes réponses. Quel taux d’erreur le juge annonce-t-il sur un immense banc d’essai ?"),
    form="probability",
    hints=[tr("An answer can be rejected in two ways.", "Une réponse peut être rejetée de deux façons.")],
    explanation=tr("{{ risk:.2f }} × {{ caught:.2f }} + {{ 1 - risk:.2f }} × {{ harsh:.2f }} = {{ answer:.4f }}.", "{{ risk:.2f }} × {{ caught:.2f }} + {{ 1 - risk:.2f }} × {{ harsh:.2f }} = {{ answer:.4f }}."),
)
def judged_rate(risk, caught, harsh):
    return risk * caught + (1 - risk) * harsh

@judged_rate.mistake(tr("This is the true risk. More verdicts remove the noise, not the bias.", "C’est le vrai risque. Multiplier les verdicts ôte le bruit, pas le biais."))
def _(risk, caught, harsh):
    return risk

@judged_rate.mistake(tr("Add the right answers that the judge rejects.", "Ajoutez les bonnes réponses que le juge rejette."))
def _(risk, caught, harsh):
    return risk * caught

bias_of_a_judge = drill(judged_rate, recap=3, section=tr("A model as judge", "Un modèle pour juge"))

# %% [markdown] lang="en" tags=["reading"]
# ## To read more
#
# - E. Miller, [Adding Error Bars to Evals](https://arxiv.org/abs/2411.00640): formulas to analyse a benchmark, compare two models and plan the size.
# - The [ppi_py](https://github.com/aangelopoulos/ppi_py) library extends prediction-powered estimates to medians and regression coefficients, and lists the papers behind them.

# %% [markdown] lang="fr" tags=["reading"]
# ## Pour aller plus loin
#
# - E. Miller, [Adding Error Bars to Evals](https://arxiv.org/abs/2411.00640) (en anglais) : des formules pour analyser un banc d’essai, comparer deux modèles et prévoir la taille.
# - La bibliothèque [ppi_py](https://github.com/aangelopoulos/ppi_py) étend l’estimation assistée aux médianes et aux coefficients de régression, et cite les articles dont elle vient.
