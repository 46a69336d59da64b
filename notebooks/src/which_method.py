# %% [markdown] lang="en"
# # Which method?
#
# Answer two questions. They lead to a few lines to paste, the sentence to report, and the cases where it fails. If you would rather not write code, paste your columns or type your counts in [Your own numbers](your_own_numbers.ipynb).
#
# ## What do you have?
#
# - **One model's predictions,** and the true values. What does it predict?
#   - Classes: [accuracy]({{ section(1) }}).
#   - Imbalanced classes, one of them rare: [precision, recall, F1 and AUC]({{ section(2) }}).
#   - Quantities: [MAE and RMSE of a regression]({{ section(3) }}).
# - **Two models' predictions,** on the same rows, of classes or of quantities: [compare them in pairs]({{ section(4) }}).
# - **A score for each row,** as in a benchmark of language models: [the mean score, or the gap between two models]({{ section(5) }}).
# - **Only counts,** such as a confusion matrix: [an exact interval]({{ section(6) }}).
# - **A judge's verdicts,** and a few true labels: [correct the judge]({{ section(7) }}).
# - **No labels yet:** [how many labels you need]({{ section(8) }}), for a given power.
# - **Only a table,** and no model yet: [set aside, choose, then test once]({{ section(9) }}).

# %% [markdown] lang="fr"
# # Quelle méthode ?
#
# Répondez à deux questions. Elles mènent à quelques lignes à coller, à la phrase à mettre dans votre rapport, et aux cas où elle ne tient plus. Si vous préférez ne pas écrire de code, collez vos colonnes ou tapez vos comptages dans [Vos propres chiffres](your_own_numbers.ipynb).
#
# ## De quoi disposez-vous ?
#
# - **Des prédictions d’un modèle,** et des vraies valeurs. Que prédit-il ?
#   - Des classes : [l’exactitude (accuracy)]({{ section(1) }}).
#   - Des classes déséquilibrées, dont l’une est rare : [précision, rappel, F1 et AUC]({{ section(2) }}).
#   - Des quantités : [MAE et RMSE d’une régression]({{ section(3) }}).
# - **Des prédictions de deux modèles** sur les mêmes lignes, qu’il s’agisse de classes ou de quantités : [comparez-les par paires]({{ section(4) }}).
# - **D’un score par ligne,** comme dans un banc d’essai de modèles de langue : [le score moyen, ou l’écart entre deux modèles]({{ section(5) }}).
# - **De simples comptages,** comme une matrice de confusion : [un intervalle exact]({{ section(6) }}).
# - **Des verdicts d’un juge,** et de quelques vraies étiquettes : [corrigez le juge]({{ section(7) }}).
# - **D’aucune étiquette pour l’instant :** [combien il en faut]({{ section(8) }}), pour une puissance donnée.
# - **D’un tableau,** mais pas encore d’un modèle : [mettez de côté, choisissez, puis testez une seule fois]({{ section(9) }}).

# %% [markdown] lang="en"
# ## How are the rows related?
#
# - **They are independent:** each is another customer, patient or question, drawn at random. You need no `groups`.
# - **They come in groups:** several rows share a customer, a patient or a topic. [Name the groups]({{ section(10) }}), or the interval will be too narrow.
# - **They follow each other in time:** [test on later rows, and group them by period]({{ section(11) }}).
#
# Every method assumes that the test rows served neither to train the model nor to choose it ([lesson 08](08_choosing.ipynb)), and that future rows will resemble them. A **guaranteed** interval rests on a theorem. An **approximate** one rests on simulations in which the truth is known.
#
# **To get `coursekit`,** download the course and open a terminal in its folder. There, `python start.py` opens the notebooks, and `pip install .` adds the package to your own environment. Never run `pip install coursekit`: that name on PyPI belongs to an unrelated package.
#
# The examples use the tables that this code makes.

# %% [markdown] lang="fr"
# ## Quel lien y a-t-il entre les lignes ?
#
# - **Elles sont indépendantes :** chacune est un autre client, un autre patient ou une autre question, tiré au hasard. Vous n’avez pas besoin de `groups`.
# - **Elles forment des groupes :** plusieurs lignes ont le même client, le même patient ou le même thème. [Indiquez les groupes]({{ section(10) }}), sinon l’intervalle sera trop étroit.
# - **Elles se suivent dans le temps :** [testez sur des lignes plus récentes, groupées par période]({{ section(11) }}).
#
# Toutes les méthodes supposent que les lignes de test n’ont servi ni à entraîner le modèle ni à le choisir ([leçon 08](08_choosing.ipynb)), et que les lignes futures leur ressembleront. Un intervalle **garanti** repose sur un théorème. Un intervalle **approximatif** repose sur des simulations où la vérité est connue.
#
# **Pour obtenir `coursekit`,** téléchargez le cours et ouvrez un terminal dans son dossier. De là, `python start.py --lang fr` ouvre les notebooks, et `pip install .` ajoute le paquet à votre propre environnement. Ne lancez jamais `pip install coursekit` : sur PyPI, ce nom est celui d’un paquet sans rapport.
#
# Les exemples utilisent les tableaux que fabrique ce code.

# %% tags=["setup"]
import numpy as np
import pandas as pd

from coursekit import set_language

set_language(tr("en", "fr"))
rng = np.random.default_rng(0)

# 1,000 independent patients, of whom about 8% are ill. || 1 000 patients indépendants, dont environ 8 % sont malades.
ill = rng.random(1000) < 0.08
score = rng.normal(2.5 * ill, 1)
patients = pd.DataFrame({"ill": ill, "score": score, "predicted": score > 1.8})

# 300 houses, with their price and two models' estimates. || 300 maisons, avec leur prix et les estimations de deux modèles.
price = rng.normal(300, 60, 300)
houses = pd.DataFrame({"price": price, "old": rng.normal(price, 30), "new": rng.normal(price, 24)})

# 1,200 orders of 80 customers, some harder to predict than others. || 1 200 commandes de 80 clients, plus ou moins difficiles à prévoir.
customer = rng.integers(80, size=1200)
difficulty = rng.beta(1, 5, 80)[customer]
returned = rng.random(1200) < 0.4
orders = pd.DataFrame({"customer": customer, "returned": returned})
orders["old"] = returned ^ (rng.random(1200) < difficulty)
orders["new"] = returned ^ (rng.random(1200) < 0.7 * difficulty)

# Two years of daily sales, whose forecast errors last several days. || Deux ans de ventes quotidiennes, dont les erreurs de prévision durent plusieurs jours.
days = pd.DataFrame({"date": pd.date_range("2024-01-01", "2025-12-31"), "sales": rng.normal(200, 30, 731)})
days["forecast"] = days["sales"] + np.convolve(rng.normal(0, 4, 737), np.ones(7), "valid")

# Real answers of two language models, on 30 topics. || De vraies réponses de deux modèles de langue, sur 30 thèmes.
answers = pd.read_csv("../data/model_answers.csv")

# %% [markdown] lang="en"
# ## 1. One classifier: accuracy
#
# On independent rows, the number of right answers is binomial. This gives an exact interval, that of Clopper and Pearson.

# %% [markdown] lang="fr"
# ## 1. Un classifieur : l’exactitude
#
# Sur des lignes indépendantes, le nombre de bonnes réponses suit une loi binomiale. On en tire un intervalle exact, celui de Clopper et Pearson.

# %%
from coursekit import evaluate

y, predicted = patients["ill"], patients["predicted"]
print(evaluate(y, predicted))

# %% [markdown] lang="en"
# **Where it fails.** Accuracy flatters a model when the classes are imbalanced. Here, calling everybody healthy would score {{ 1 - ill.mean():.1% }}: [look at the rare class]({{ section(2) }}). If the rows are not independent, see [groups]({{ section(10) }}) or [time]({{ section(11) }}).
#
# **The lesson:** [07 · Tighter guarantees](07_tighter_guarantees.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** L’exactitude flatte le modèle quand les classes sont déséquilibrées. Ici, déclarer tout le monde sain donnerait {{ 1 - ill.mean():.1% }} : [regardez la classe rare]({{ section(2) }}). Si les lignes ne sont pas indépendantes, voyez [les groupes]({{ section(10) }}) ou [le temps]({{ section(11) }}).
#
# **La leçon :** [07 · Des garanties plus fines](07_tighter_guarantees.ipynb).

# %% [markdown] lang="en"
# ## 2. Imbalanced classes: precision, recall, F1 and AUC
#
# Precision, recall and F1 each rest on a binomial count, so their intervals are exact too. The AUC takes scores in place of classes, and its interval is approximate. If your labels are words, name the rare class, as in `positive="fraud"`.

# %% [markdown] lang="fr"
# ## 2. Des classes déséquilibrées : précision, rappel, F1 et AUC
#
# La précision, le rappel et le F1 reposent chacun sur un comptage binomial : leurs intervalles sont exacts, eux aussi. L’AUC prend des scores au lieu de classes, et son intervalle est approximatif. Si vos étiquettes sont des mots, nommez la classe rare, par exemple `positive="fraude"`.

# %%
from coursekit import evaluate

y, predicted = patients["ill"], patients["predicted"]
for metric in ["precision", "recall", "f1"]:
    print(evaluate(y, predicted, metric=metric))
print(evaluate(y, patients["score"], metric="auc"))

# %% [markdown] lang="en"
# **Where it fails.** What counts is the number of positives, here {{ ill.sum() }}, far more than the number of rows. Precision and F1 change with the share of positives, so they do not carry over from a test set that was rebalanced. Fix the threshold before you look at the test set. If the rows are not independent, see [groups]({{ section(10) }}) or [time]({{ section(11) }}).
#
# **The lesson:** [13 · Scores that are not means](13_scores_that_are_not_means.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** C’est le nombre de positifs qui compte, ici {{ ill.sum() }}, bien plus que le nombre de lignes. La précision et le F1 varient avec la proportion de positifs : mesurés sur une base de test rééquilibrée, ils ne valent pas ailleurs. Fixez le seuil avant de regarder la base de test. Si les lignes ne sont pas indépendantes, voyez [les groupes]({{ section(10) }}) ou [le temps]({{ section(11) }}).
#
# **La leçon :** [13 · Des scores qui ne sont pas des moyennes](13_scores_that_are_not_means.ipynb).

# %% [markdown] lang="en"
# ## 3. A regression: MAE and RMSE
#
# No theorem bounds an error that can be as large as it likes. The jackknife gives an approximate interval: it leaves out each row in turn, and sees how much the score moves.

# %% [markdown] lang="fr"
# ## 3. Une régression : MAE et RMSE
#
# Aucun théorème ne borne une erreur qui peut être arbitrairement grande. Le jackknife donne un intervalle approximatif : il retire chaque ligne à tour de rôle, et regarde de combien le score bouge.

# %%
from coursekit import evaluate

y, predicted = houses["price"], houses["new"]
print(evaluate(y, predicted, metric="mae"))
print(evaluate(y, predicted, metric="rmse"))

# %% [markdown] lang="en"
# **Where it fails.** If huge errors are rare, your rows may hold none of them, and the interval is then too low. The RMSE suffers from this much more than the MAE. The interval is for the average error: it does not say how far off one prediction may be. If the rows are not independent, see [groups]({{ section(10) }}) or [time]({{ section(11) }}).
#
# **The lessons:** [13 · Scores that are not means](13_scores_that_are_not_means.ipynb) teaches the jackknife. [07 · Tighter guarantees](07_tighter_guarantees.ipynb) gives a guarantee when the errors have a known limit.

# %% [markdown] lang="fr"
# **Ses limites.** Si les très grosses erreurs sont rares, vos lignes peuvent n’en contenir aucune, et l’intervalle est alors trop bas. La RMSE en souffre bien plus que la MAE. L’intervalle porte sur l’erreur moyenne : il ne dit pas de combien une prédiction peut se tromper. Si les lignes ne sont pas indépendantes, voyez [les groupes]({{ section(10) }}) ou [le temps]({{ section(11) }}).
#
# **Les leçons :** [13 · Des scores qui ne sont pas des moyennes](13_scores_that_are_not_means.ipynb) enseigne le jackknife. [07 · Des garanties plus fines](07_tighter_guarantees.ipynb) donne une garantie quand les erreurs ont une limite connue.

# %% [markdown] lang="en"
# ## 4. Two models on the same rows
#
# Put the interval on the difference, new minus old. If it excludes 0, the data tell the two models apart. Here each customer has several orders, so we name the groups.

# %% [markdown] lang="fr"
# ## 4. Deux modèles sur les mêmes lignes
#
# Faites porter l’intervalle sur la différence, nouveau moins ancien. S’il exclut 0, les données départagent les deux modèles. Ici, chaque client a plusieurs commandes : nous indiquons donc les groupes.

# %%
from coursekit import compare

y, old, new = orders["returned"], orders["old"], orders["new"]
print(compare(y, old, new, groups=orders["customer"]))

# %% [markdown] lang="en"
# Any other metric works in the same way. For two regressions on independent rows, where a negative difference means that the new model errs less:

# %% [markdown] lang="fr"
# Toute autre métrique s’utilise de la même façon. Voici deux régressions sur des lignes indépendantes ; une différence négative signifie que le nouveau modèle se trompe moins.

# %%
from coursekit import compare

y, old, new = houses["price"], houses["old"], houses["new"]
print(compare(y, old, new, metric="mae"))

# %% [markdown] lang="en"
# **Where it fails.** An interval that holds 0 does not show that the models are equal. Do not judge by whether their separate intervals overlap. If the new model is the best of many tried on these rows, its gain is overstated. The result is about these two trained models, and not about the algorithms that made them.
#
# **The lesson:** [10 · How sure is cross-validation?](10_how_sure.ipynb)

# %% [markdown] lang="fr"
# **Ses limites.** Un intervalle qui contient 0 ne montre pas que les modèles se valent. Ne concluez pas d’après le chevauchement de leurs deux intervalles. Si le nouveau modèle est le meilleur de nombreux essais sur ces lignes, son gain est surestimé. Le résultat porte sur ces deux modèles entraînés, et non sur les algorithmes qui les ont produits.
#
# **La leçon :** [10 · Quelle confiance accorder à la validation croisée ?](10_how_sure.ipynb)

# %% [markdown] lang="en"
# ## 5. A score for each row: language models
#
# `mean_interval` takes any score given row by row: right or wrong, a mark, a cost. To compare two models, give it the difference of their scores: if that interval holds 0, the benchmark does not tell them apart. Questions on one topic are alike, so the topics are the groups.

# %% [markdown] lang="fr"
# ## 5. Un score par ligne : les modèles de langue
#
# `mean_interval` prend tout score donné ligne par ligne : juste ou faux, une note, un coût. Pour comparer deux modèles, donnez-lui la différence de leurs scores : si cet intervalle contient 0, le banc d’essai ne les départage pas. Les questions d’un même thème se ressemblent : les groupes sont donc les thèmes.

# %%
from coursekit import mean_interval

old, new = 1 - answers["small_loss"], 1 - answers["base_loss"]
print(mean_interval(new, groups=answers["topic"]))

# astype(float) lets the scores be booleans too. || Grâce à astype(float), les scores peuvent aussi être des booléens.
gap = mean_interval(new.astype(float) - old, groups=answers["topic"])
print(tr("We take the new model's score minus the old one's.", "On prend le score du nouveau modèle moins celui de l’ancien."), gap)
if gap.low is None or gap.low <= 0 <= gap.high:
    print(tr("This test does not exclude 0, so it does not tell the models apart.", "Ce test n’exclut pas 0 : il ne départage donc pas les modèles."))
elif gap.low > 0:
    print(tr("The interval excludes 0: the new model scores higher.", "L’intervalle exclut 0 : le nouveau modèle a le score le plus élevé."))
else:
    print(tr("The interval excludes 0: the old model scores higher.", "L’intervalle exclut 0 : l’ancien modèle a le score le plus élevé."))

# %% [markdown] lang="en"
# **Where it fails.** The interval is for new topics of the same kind, so more questions on the same topics hardly narrow it. No interval can tell that the questions leaked into a model's training data.
#
# **The lesson:** [14 · Benchmarks and judges](14_benchmarks_and_judges.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** L’intervalle vaut pour de nouveaux thèmes du même genre : ajouter des questions sur les mêmes thèmes ne le resserre guère. Aucun intervalle ne peut révéler que les questions ont fuité dans les données d’apprentissage d’un modèle.
#
# **La leçon :** [14 · Bancs d’essai et juges](14_benchmarks_and_judges.ipynb).

# %% [markdown] lang="en"
# ## 6. Only counts
#
# On independent rows, a confusion matrix holds all that is needed. Turn its four counts back into rows, or [type them in](your_own_numbers.ipynb#Counts).

# %% [markdown] lang="fr"
# ## 6. De simples comptages
#
# Sur des lignes indépendantes, une matrice de confusion contient tout ce qu’il faut. Refaites des lignes à partir de ses quatre nombres, ou [tapez-les directement](your_own_numbers.ipynb#Des-comptages).

# %%
from coursekit import evaluate

tp, fn, fp, tn = 35, 15, 6, 944
y = [1] * (tp + fn) + [0] * (fp + tn)
predicted = [1] * tp + [0] * fn + [1] * fp + [0] * tn
print(evaluate(y, predicted, metric="f1"))

# %% [markdown] lang="en"
# **Where it fails.** Counts do not show whether the rows came in groups. If they did, go back to the rows. Two models' accuracies are not enough to compare them in pairs: you also need to know how often each one alone was right.
#
# **The lessons:** [07 · Tighter guarantees](07_tighter_guarantees.ipynb) and [13 · Scores that are not means](13_scores_that_are_not_means.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** Des comptages ne montrent pas si les lignes formaient des groupes. Si c’est le cas, revenez aux lignes. Les exactitudes de deux modèles ne suffisent pas pour les comparer par paires : il faut aussi savoir combien de fois chacun a été seul à avoir raison.
#
# **Les leçons :** [07 · Des garanties plus fines](07_tighter_guarantees.ipynb) et [13 · Des scores qui ne sont pas des moyennes](13_scores_that_are_not_means.ipynb).

# %% [markdown] lang="en"
# ## 7. A judge and a few true labels
#
# A model that marks answers is biased, however many it marks. Prediction-powered inference measures that bias on the rows that also have a true label, and removes it. Here we take the true labels of 300 answers, drawn at random.

# %% [markdown] lang="fr"
# ## 7. Un juge et quelques vraies étiquettes
#
# Un modèle qui note des réponses est biaisé, quel que soit le nombre de réponses qu’il note. L’estimation assistée par prédictions mesure ce biais sur les lignes qui ont aussi une vraie étiquette, et le retire. Nous prenons ici les vraies étiquettes de 300 réponses tirées au hasard.

# %%
from coursekit import prediction_powered_interval

labelled = answers.sample(300, random_state=0)
others = answers.drop(labelled.index)
low, high = prediction_powered_interval(
    labelled["small_loss"], labelled["small_judged"], others["small_judged"], 0.05
)
print(tr(f"On these topics, the error rate is between {low:.0%} and {high:.0%} (approximate 95% interval).", f"Sur ces thèmes, le taux d’erreur est compris entre {100 * low:.0f} % et {100 * high:.0f} % (intervalle approximatif à 95 %)."))

# %% [markdown] lang="en"
# **Where it fails.** The labelled rows must be drawn at random, and not picked because they looked doubtful. A poor judge adds nothing to the labels. To speak of new topics, label whole topics, and pass `groups` and `groups_others`.
#
# **The lesson:** [14 · Benchmarks and judges](14_benchmarks_and_judges.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** Les lignes étiquetées doivent être tirées au hasard, et non choisies parce qu’elles semblaient douteuses. Un mauvais juge n’ajoute rien aux étiquettes. Pour parler de nouveaux thèmes, étiquetez des thèmes entiers, et passez `groups` et `groups_others`.
#
# **La leçon :** [14 · Bancs d’essai et juges](14_benchmarks_and_judges.ipynb).

# %% [markdown] lang="en"
# ## 8. No labels yet: sample size and power
#
# Plan by the power, which is the chance that the test will show what you hope to show. Say that you expect an error rate of 2% and must show that it is under 3%. Or you hope for a gain of 1 point of accuracy, between two models that disagree on 5% of the rows. You can also [type your own figures](your_own_numbers.ipynb#A-plan).

# %% [markdown] lang="fr"
# ## 8. Pas encore d’étiquettes : taille d’échantillon et puissance
#
# Raisonnez sur la puissance, c’est-à-dire la probabilité que le test montre ce que vous espérez montrer. Supposons que vous attendiez un taux d’erreur de 2 %, et deviez montrer qu’il est inférieur à 3 %. Ou que vous espériez gagner 1 point d’exactitude, entre deux modèles en désaccord sur 5 % des lignes. Vous pouvez aussi [taper vos propres chiffres](your_own_numbers.ipynb#Un-plan).

# %%
from coursekit import labels_needed

size = labels_needed(risk=0.02, under=0.03, power=0.8)
print(size, tr("labels give an 80% chance of showing an error rate under 3%.", "étiquettes donnent 80 % de chances de montrer un taux d’erreur inférieur à 3 %."))
size = labels_needed(gain=0.01, disagreement=0.05, power=0.8)
print(size, tr("labels give an 80% chance of detecting a gain of 1 point.", "étiquettes donnent 80 % de chances de détecter un gain de 1 point."))

# %% [markdown] lang="en"
# **Where it fails.** The plan is only as good as your guess: at a true error rate of 2.5%, the first test would take {{ labels_needed(risk=0.025, under=0.03):, }} labels. It counts independent rows. Fix the size beforehand, since stopping as soon as the result looks good breaks the guarantee; [lesson 12](12_stop_when_you_know.ipynb) has a bound that allows it.
#
# **The lessons:** [04 · Test-set size](04_test_set_size.ipynb) and [07 · Tighter guarantees](07_tighter_guarantees.ipynb), whose one-sided binomial bound is the test that the first plan is for.

# %% [markdown] lang="fr"
# **Ses limites.** Le plan ne vaut que ce que vaut votre hypothèse : avec un vrai taux d’erreur de 2,5 %, le premier test demanderait {{ labels_needed(risk=0.025, under=0.03):, }} étiquettes. Il compte des lignes indépendantes. Fixez la taille à l’avance, car s’arrêter dès que le résultat plaît fait perdre la garantie ; la [leçon 12](12_stop_when_you_know.ipynb) donne une borne qui le permet.
#
# **Les leçons :** [04 · La taille de la base de test](04_test_set_size.ipynb) et [07 · Des garanties plus fines](07_tighter_guarantees.ipynb), dont la borne binomiale unilatérale est le test que prépare le premier plan.

# %% [markdown] lang="en"
# ## 9. Only a table, and no model yet
#
# Set a test set aside before anything else. Choose the model by cross-validation on the other rows, then test it once.

# %% [markdown] lang="fr"
# ## 9. Un tableau, mais pas encore de modèle
#
# Avant toute chose, mettez une base de test de côté. Choisissez le modèle par validation croisée sur les autres lignes, puis testez-le une seule fois.

# %%
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier

from coursekit import evaluate, load_table

penguins = load_table("../data/penguins.csv").dropna()
X, y = penguins[["bill_length_mm", "bill_depth_mm"]], penguins["species"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 25]})
print(evaluate(y_test, search.fit(X_train, y_train).predict(X_test)))

# %% [markdown] lang="en"
# **Where it fails.** A random split is wrong for rows in groups or in time, and a column that gives the target away fools any split. The search's own best score is too optimistic, and the spread of its folds is not a confidence interval.
#
# **The lesson:** [11 · Your own data](11_own_data.ipynb) takes your file through these steps, and asks you about groups, time and such columns.

# %% [markdown] lang="fr"
# **Ses limites.** Un découpage au hasard ne convient pas à des lignes groupées ou ordonnées dans le temps, et une colonne qui trahit la cible trompe n’importe quel découpage. Le meilleur score de la recherche est trop optimiste, et la dispersion de ses paquets n’est pas un intervalle de confiance.
#
# **La leçon :** [11 · Vos propres données](11_own_data.ipynb) fait suivre ces étapes à votre fichier, et vous interroge sur les groupes, le temps et ce genre de colonnes.

# %% [markdown] lang="en"
# ## 10. Rows in groups
#
# `evaluate`, `compare` and `mean_interval` all take `groups`. The value is still the score over all rows. The jackknife now leaves out one whole group at a time, and the interval is for the rows of new groups.

# %% [markdown] lang="fr"
# ## 10. Des lignes en groupes
#
# `evaluate`, `compare` et `mean_interval` acceptent tous `groups`. La valeur reste le score sur l’ensemble des lignes. Le jackknife retire cette fois un groupe entier à chaque tour, et l’intervalle vaut pour les lignes de nouveaux groupes.

# %%
from coursekit import evaluate

y, predicted = orders["returned"], orders["new"]
print(evaluate(y, predicted, groups=orders["customer"]))

# %% [markdown] lang="en"
# **Where it fails.** With too few groups there is no interval, however many rows they hold. If a few large groups hold most of the mistakes, a test set can miss them, and the interval is then too hopeful. If the model was trained on other rows of the same customers, the score says nothing about new ones. When groups lie within groups, such as patients within hospitals, name the larger ones.
#
# **The lesson:** [09 · When examples are not independent](09_dependence.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** Avec trop peu de groupes, il n’y a pas d’intervalle, quel que soit leur nombre de lignes. Si quelques grands groupes concentrent les erreurs, une base de test peut les manquer : l’intervalle est alors trop optimiste. Si le modèle a appris sur d’autres lignes des mêmes clients, le score ne dit rien des nouveaux clients. Quand les groupes s’emboîtent, comme des patients dans des hôpitaux, indiquez les plus grands.
#
# **La leçon :** [09 · Quand les exemples ne sont pas indépendants](09_dependence.ipynb).

# %% [markdown] lang="en"
# ## 11. Rows in time
#
# Test only on rows that come after all the training rows. Neighbouring days have similar errors, so take as groups some periods that are much longer than a run of errors lasts. Here a run lasts a week, and the groups are months.

# %% [markdown] lang="fr"
# ## 11. Des lignes qui se suivent dans le temps
#
# Ne testez que sur des lignes postérieures à toutes celles de l’apprentissage. Des jours voisins ont des erreurs semblables : prenez donc pour groupes des périodes bien plus longues qu’une série d’erreurs. Ici, une série dure une semaine, et les groupes sont les mois.

# %%
from coursekit import evaluate

month = days["date"].dt.strftime("%Y-%m")
print(evaluate(days["sales"], days["forecast"], metric="mae", groups=month))

# %% [markdown] lang="en"
# **Where it fails.** This treats the periods as independent and alike. Under a trend, a drift or a change of regime they are not, and no interval drawn from the past covers the future. Plot the error of each period before you trust it.
#
# **The lesson:** [09 · When examples are not independent](09_dependence.ipynb).

# %% [markdown] lang="fr"
# **Ses limites.** On traite ici les périodes comme indépendantes et semblables. En cas de tendance, de dérive ou de changement de régime, elles ne le sont pas, et aucun intervalle tiré du passé ne couvre l’avenir. Tracez l’erreur de chaque période avant de vous y fier.
#
# **La leçon :** [09 · Quand les exemples ne sont pas indépendants](09_dependence.ipynb).
