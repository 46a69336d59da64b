# %% [markdown] lang="en"
# # 11 · Your own data
#
# **You will be able to** take a table from a file to a paragraph that states a model's risk, its guarantee and its assumptions.
#
# **You need** lessons [05](05_k_fold.ipynb) (K-fold), [07](07_tighter_guarantees.ipynb) (the binomial bound), [08](08_choosing.ipynb) (pipelines) and [09](09_dependence.ipynb) (groups and time). This project goes beyond the core lessons. **Time:** 45 minutes.

# %% [markdown] lang="fr"
# # 11 · Vos propres données
#
# **Vous saurez** passer d’un fichier de données à un paragraphe qui énonce le risque d’un modèle, sa garantie et ses hypothèses.
#
# **Prérequis :** les leçons [05](05_k_fold.ipynb) (K-fold), [07](07_tighter_guarantees.ipynb) (borne binomiale), [08](08_choosing.ipynb) (pipelines) et [09](09_dependence.ipynb) (groupes et temps). Ce projet va au-delà des leçons de base. **Durée :** 45 minutes.

# %%
import numpy as np
import pandas as pd

from coursekit import Practice, cv_risk, load_table, set_language
from coursekit.figures import own_data as figures
from coursekit.project import conclude, doubts, folds, prepare, set_aside

set_language(tr("en", "fr"))
exercises = Practice("11_own_data")

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, value

# %% [markdown] lang="en"
# ## 1. Load a table, and say what you know
#
# Can you tell a penguin's sex from its measurements, and how often will you be wrong? This time nobody knows the true risk. The protocol is all we have.
#
# Run the lesson once on the penguins. Then put your own CSV or xlsx file in the `data` folder, **change the next cell only**, and run everything again. The file needs a line of column names, then one row for each example.
#
# - Several rows for one patient, customer or shop? Name that column in `group`.
# - Will the model predict the future from the past? Name the date in `time`.
# - Is a column unknown when the prediction is due, or computed from the target? List it in `ignore`.
# - Does a numeric target have limits that you knew before seeing the data, like a mark out of 20? Give them in `target_range`.
#
# *The Palmer penguins were measured by Kristen Gorman and the Palmer Station LTER programme, and published by Allison Horst, Alison Hill and Kristen Gorman (CC0).*

# %% [markdown] lang="fr"
# ## 1. Charger un tableau, et dire ce que l’on en sait
#
# Peut-on deviner le sexe d’un manchot d’après ses mensurations, et à quelle fréquence se trompera-t-on ? Cette fois, personne ne connaît le vrai risque. Il ne nous reste que le protocole.
#
# Exécutez d’abord la leçon sur les manchots. Déposez ensuite votre fichier CSV ou xlsx dans le dossier `data`, **ne modifiez que la cellule suivante**, et relancez le tout. Le fichier doit comporter une ligne de noms de colonnes, puis une ligne par exemple.
#
# - Plusieurs lignes pour un même patient, client ou magasin ? Nommez cette colonne dans `group`.
# - Le modèle doit prédire l’avenir à partir du passé ? Nommez la date dans `time`.
# - Une colonne est inconnue au moment de prédire, ou calculée à partir de la cible ? Inscrivez-la dans `ignore`.
# - La cible est un nombre dont vous connaissiez les limites avant de voir les données, comme une note sur 20 ? Donnez-les dans `target_range`.
#
# *Les manchots de l’archipel Palmer ont été mesurés par Kristen Gorman et le programme LTER de la station Palmer ; les données sont publiées par Allison Horst, Alison Hill et Kristen Gorman (CC0).*

# %% tags=["settings"]
table = load_table("../data/penguins.csv")
target = "sex"  # the column to predict || la colonne à prédire
task = None  # "classification", "regression", or None to let its values decide || "classification", "regression", ou None pour en juger d’après ses valeurs
group = None  # for example "patient" || par exemple "patient"
time = None  # for example "date" || par exemple "date"
ignore = []  # for example ["invoice", "comment"] || par exemple ["facture", "commentaire"]
target_range = None  # for example (0, 20) || par exemple (0, 20)
drop_copies = False  # see step 2 || voir l’étape 2
doubts_checked = False  # see step 2 || voir l’étape 2

# %% tags=["slide"]
print(table.head(4).iloc[:, :8].to_string())
figures.gaps(table)

# %% [markdown] lang="en"
# Real tables have gaps. A row with no target can neither teach nor test, so `prepare` leaves it out. Gaps in the features stay, since future examples will have some too. It also leaves out identifiers, from which a model could learn the order of the file, and turns dates into numbers. **Read what it prints:** is this the task that you meant?

# %% [markdown] lang="fr"
# Les vrais tableaux ont des trous. Une ligne sans cible ne sert ni à apprendre ni à tester : `prepare` l’écarte. Les trous des variables d’entrée restent, car les exemples à venir en auront aussi. `prepare` écarte encore les identifiants, où un modèle pourrait apprendre l’ordre du fichier, et change les dates en nombres. **Lisez ce qui s’affiche :** est-ce bien la tâche que vous aviez en tête ?

# %%
study = prepare(
    table, target, task=task, group=group, time=time,
    ignore=ignore, target_range=target_range, drop_copies=drop_copies,
)
print(study)

# %% tags=["claim"]
plain = pd.read_csv("../data/penguins.csv").dropna(subset="sex")
assert list(study.y) == list(plain["sex"]) and study.X.isna().sum().sum() == plain.isna().sum().sum()

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Write down the error that you expect from a good model on this table. Then write down the error of a model that ignores the features and always gives the same answer.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Notez l’erreur que vous attendez d’un bon modèle sur ce tableau. Notez ensuite celle d’un modèle qui ignore les variables d’entrée et répond toujours la même chose.

# %% [markdown] lang="en"
# ## 2. Set the test set aside
#
# Do this before fitting anything. A split must never cut through a **unit**: a date if the rows are ordered in time, else a group if there are groups, else a single row. `study.units` holds each row's unit. We keep a quarter of the units for the test: the latest if time matters, otherwise a random draw.

# %% [markdown] lang="fr"
# ## 2. Mettre la base de test de côté
#
# Cela se fait avant tout apprentissage. Un découpage ne doit jamais couper une **unité** : une date si les lignes sont ordonnées dans le temps, sinon un groupe s’il y en a, sinon une simple ligne. `study.units` donne l’unité de chaque ligne. On réserve un quart des unités pour le test : les plus récentes si le temps compte, et sinon des unités tirées au hasard.

# %% tags=["slide"]
units = np.unique(study.units)
if time is None:
    units = np.random.default_rng(0).permutation(units)
held_out = np.isin(study.units, units[len(units) * 3 // 4 :])
training, test = study.rows(~held_out), study.rows(held_out)
figures.split(training, test, folds(training))

# %% tags=["claim"]
assert set_aside(study)[1].X.equals(test.X) and not set(training.X.index) & set(test.X.index)
assert abs(len(test) - len(study) / 4) < 1

# %% [markdown] lang="en"
# Next time, `set_aside(study)` will do the same in one line. `folds` cuts the training set by the same rule, for cross-validation.
#
# Now look for leaks. A row entered twice can land on both sides, and the model is then tested on what it has already seen. `doubts` counts such rows. It also notices a repeated identifier or a date that you did not declare. Settle each doubt in the cell of step 1 **now**, before you see a test error. Identical rows are not always copies: with only a few yes-or-no columns, different people are bound to look alike. You alone can tell.

# %% [markdown] lang="fr"
# La prochaine fois, `set_aside(study)` fera la même chose en une ligne. `folds` découpe la base d’apprentissage selon la même règle, pour la validation croisée.
#
# Cherchons maintenant les fuites. Une ligne saisie deux fois peut tomber des deux côtés, et le modèle est alors testé sur ce qu’il a déjà vu. `doubts` compte ces lignes, et repère aussi un identifiant répété ou une date que vous n’auriez pas déclarés. Levez chaque doute dans la cellule de l’étape 1 **dès maintenant**, avant d’avoir vu une erreur de test. Des lignes identiques ne sont pas toujours des copies : avec quelques colonnes de oui ou non, des personnes différentes se ressemblent forcément. Vous seul pouvez en juger.

# %%
found = doubts(training, test, checked=doubts_checked)
print("\n".join(found) or tr("No doubt to settle.", "Aucun doute à lever."))

# %% [markdown] lang="en"
# ## 3. Choose by cross-validation
#
# Models need numbers, with no gaps. We fill a numeric gap with the column's median, scale the column, and give each text label its own column of 0s and 1s. Medians, scales and lists of labels are all *learnt*, so they belong in the pipeline, where each iteration learns them again without its validation fold.

# %% [markdown] lang="fr"
# ## 3. Choisir par validation croisée
#
# Les modèles veulent des nombres, sans trous. On remplace un nombre manquant par la médiane de sa colonne, on centre et réduit celle-ci, et on donne à chaque valeur textuelle sa propre colonne de 0 et de 1. Médianes, échelles et listes de valeurs sont toutes *apprises* : leur place est dans le pipeline, où chaque itération les réapprend sans son paquet de validation.

# %%
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def with_preparation(estimator):
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    labels = OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=20, sparse_output=False)
    columns = make_column_transformer((numbers, make_column_selector(dtype_include="number")), remainder=labels)
    return make_pipeline(columns, estimator)

# %% [markdown] lang="en"
# Three candidates compete. The **baseline** ignores the features: it answers the commonest class, or the mean. An error means little until you have compared it with this one. The **linear model** is a weighted sum of the features. The **random forest** averages many decision trees, each a cascade of yes-or-no questions, and can follow curved shapes. To stay quick, each tree sees at most 10,000 rows.

# %% [markdown] lang="fr"
# Trois candidats sont en lice. Le **modèle de référence** ignore les variables d’entrée : il répond la classe la plus fréquente, ou la moyenne. Une erreur ne dit pas grand-chose tant qu’on ne l’a pas comparée à la sienne. Le **modèle linéaire** fait une somme pondérée des variables. La **forêt aléatoire** moyenne de nombreux arbres de décision, qui sont des cascades de questions fermées, et sait épouser des formes courbes. Pour aller vite, chaque arbre voit au plus 10 000 lignes.

# %%
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge


def candidates_for(training):
    forest = {"n_estimators": 50, "max_samples": min(1.0, 10_000 / len(training)), "random_state": 0}
    if training.task == "classification":
        baseline, linear, trees = DummyClassifier(), LogisticRegression(max_iter=1000), RandomForestClassifier(**forest)
    else:
        baseline, linear, trees = DummyRegressor(), Ridge(), RandomForestRegressor(max_features=1 / 3, **forest)
    return {
        tr("baseline", "référence"): baseline,
        tr("linear", "linéaire"): with_preparation(linear),
        tr("random forest", "forêt aléatoire"): with_preparation(trees),
    }

# %% [markdown] lang="en"
# The lowest cross-validation error wins, and the winner is fitted again on the whole training set. Notice that `choose` never receives the test set.

# %% [markdown] lang="fr"
# La plus petite erreur de validation croisée l’emporte, et le vainqueur est réappris sur toute la base d’apprentissage. Remarquez que `choose` ne reçoit jamais la base de test.

# %% tags=["slide"]
from sklearn.base import clone


def choose(candidates, X, y, cv):
    results = {name: cv_risk(candidate, X, y, cv=cv) for name, candidate in candidates.items()}
    best = min(results, key=lambda name: results[name].risk)
    return best, clone(candidates[best]).fit(X, y), results

# %% tags=["slide"]
best, model, results = choose(candidates_for(training), training.X, training.y, folds(training))
figures.candidates(results, study.task)

# %% tags=["claim"]
from sklearn.model_selection import cross_val_score

accuracies = cross_val_score(candidates_for(training)[best], training.X, training.y, cv=folds(training))
assert np.isclose(results[best].risk, 1 - accuracies.mean())
assert results[best].risk < results["baseline"].risk / 3

# %% [markdown] lang="en"
# This is the place to experiment: add candidates, drop columns, come back as often as you like. The winner's bar then grows optimistic, since it won by being low, and the dots are no confidence interval. We will report neither.
#
# ## 4. Test once
#
# What we may claim depends on what you said in step 1.

# %% [markdown] lang="fr"
# C’est ici qu’il faut faire vos essais : ajoutez des candidats, retirez des colonnes, revenez autant que vous voulez. La barre du vainqueur en devient optimiste, puisqu’il a gagné parce qu’elle était basse, et les points ne forment pas un intervalle de confiance. Nous ne publierons ni l’une ni les autres.
#
# ## 4. Tester une seule fois
#
# Ce que l’on a le droit d’affirmer dépend de vos réponses à l’étape 1.

# %% [markdown] lang="en" tags=["statement"]
# > **Which guarantee?** Suppose that $f$ was chosen and fitted without the test set, and that the test units are i.i.d. and distributed like future ones. With probability at least $1 - \delta$:
# >
# > | Unit | Loss | $R(f)$ is at most |
# > |---|---|---|
# > | row | 0–1 | the exact binomial bound, which is never above (7.1) |
# > | row | squared, with target and predictions in $[a, b]$, known beforehand | $R_{\text{test}}(f) + (b - a)^2 \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$, which is (7.2) with $2M = b - a$ |
# > | group | either of these | Hoeffding's bound on the groups' mean losses, counting groups and not rows |
# >
# > With rows ordered in time, or a target with no known limits, none of these applies: report the estimate alone.

# %% [markdown] lang="fr" tags=["statement"]
# > **Quelle garantie ?** Supposons que $f$ ait été choisi et appris sans la base de test, et que les unités de test soient i.i.d., de même loi que les unités à venir. Avec une probabilité d’au moins $1 - \delta$ :
# >
# > | Unité | Perte | $R(f)$ est au plus |
# > |---|---|---|
# > | ligne | 0–1 | la borne binomiale exacte, qui ne dépasse jamais (7.1) |
# > | ligne | quadratique, cible et prédictions dans $[a, b]$, connu d’avance | $R_{\text{test}}(f) + (b - a)^2 \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$, soit (7.2) avec $2M = b - a$ |
# > | groupe | l’une ou l’autre | la borne de Hoeffding sur les pertes moyennes des groupes, en comptant les groupes et non les lignes |
# >
# > Si les lignes sont ordonnées dans le temps, ou si la cible n’a pas de limites connues, rien de cela ne s’applique : on donne l’estimation seule.

# %% [markdown] lang="en"
# **Why the last line holds.** Give each test group one number, its mean loss. These numbers are i.i.d., because the groups are. They lie in the range of the loss, because they are means. So Hoeffding's inequality applies to them, and bounds their expectation: the risk on a new group.
#
# `conclude` picks the line that fits, and gives no guarantee while a doubt of step 2 remains.

# %% [markdown] lang="fr"
# **Pourquoi la dernière ligne est vraie.** Associons à chaque groupe de test un seul nombre, sa perte moyenne. Ces nombres sont i.i.d., puisque les groupes le sont. Ce sont des moyennes, donc ils restent dans l’intervalle de la perte. L’inégalité de Hoeffding s’y applique et borne leur espérance : le risque sur un nouveau groupe.
#
# `conclude` retient la ligne qui convient, et ne donne aucune garantie tant qu’un doute de l’étape 2 subsiste.

# %% tags=["slide"]
conclusion = conclude(model, training, test, name=best, delta=0.05, doubts_checked=doubts_checked)
print(conclusion)

# %% tags=["claim"]
from scipy.stats import binom

from coursekit import risk_upper_bound

wrong = (model.predict(test.X) != test.y).sum()
assert np.isclose(conclusion.test_error, wrong / len(test))
assert np.isclose(binom.cdf(wrong, len(test), conclusion.bound), 0.05)
assert conclusion.bound < conclusion.baseline_error
counts = np.arange(len(test) + 1)
exact, hoeffding = (risk_upper_bound(counts, len(test), 0.05, method=m) for m in ("binomial", "hoeffding"))
assert (exact <= hoeffding).all()

# %% [markdown] lang="en"
# This paragraph is your result. Compare it with your prediction. If it disappoints you and you go back to step 3, the test set has joined in the choice, and the guarantee is gone.
#
# Then question its assumptions, which no program can check. The penguins come from three islands and three seasons: the bound says nothing of another colony. They were also caught at their nests, in pairs, which this table does not record, so their independence is an approximation. Add such a sentence about your own data.
#
# ## A rehearsal where the truth is known
#
# Can we trust the protocol? Let us run it where we know the answer. Here are the very same steps, on a table drawn from two Gaussian clouds.

# %% [markdown] lang="fr"
# Ce paragraphe est votre résultat. Comparez-le à votre pronostic. S’il vous déçoit et que vous retournez à l’étape 3, la base de test aura pesé sur le choix, et la garantie sera perdue.
#
# Interrogez ensuite ses hypothèses, qu’aucun programme ne peut vérifier. Les manchots viennent de trois îles et de trois saisons : la borne ne dit rien d’une autre colonie. Ils ont en outre été capturés au nid, par couples, ce que ce tableau n’indique pas : leur indépendance est une approximation. Ajoutez une phrase de ce genre sur vos propres données.
#
# ## Une répétition où la vérité est connue
#
# Peut-on se fier à ce protocole ? Déroulons-le là où l’on connaît la réponse. Voici exactement les mêmes étapes, sur un tableau tiré de deux nuages gaussiens.

# %%
from coursekit import TwoGaussians

clouds = TwoGaussians()
points, classes = clouds.sample(400, seed=0)
seen, unseen = set_aside(prepare(pd.DataFrame(points, columns=["x1", "x2"]).assign(y=classes), "y"))
_, winner, _ = choose(candidates_for(seen), seen.X, seen.y, folds(seen))
trial = conclude(winner, seen, unseen)

# %%
true_risk = clouds.risk(lambda X: winner.predict(pd.DataFrame(X, columns=["x1", "x2"])).astype(int))
print(tr(f"test error {trial.test_error:.2f}, bound {trial.bound:.2f}, true risk {true_risk:.2f}", f"erreur de test {trial.test_error:.2f}, borne {trial.bound:.2f}, vrai risque {true_risk:.2f}"))

# %% tags=["claim"]
assert true_risk > trial.bound
# Even the best possible rule does much better than its risk on this test set.
assert np.mean((unseen.X["x1"] > 0) != (unseen.y == "1")) < 0.75 * clouds.bayes_risk
assert study.X["island"].nunique() == study.X["year"].nunique() == 3

# %% [markdown] lang="en"
# With the three original candidates, **the bound fails**: the true risk is above it. Yet we made no mistake. This test set happens to be unusually easy, and on real data we would never have known. The guarantee never promised that this would not happen, only that it would happen in at most 5 % of projects.
#
# So let us run 200 projects, with quicker candidates and a simpler problem. The class is 1 when $x > 1/2$, and one label in five is flipped. The rows are i.i.d., so the last 100 of 400 can serve as the test set.

# %% [markdown] lang="fr"
# Avec les trois candidats d’origine, **la borne est en défaut** : le vrai risque la dépasse. Nous n’avons pourtant commis aucune faute. Cette base de test se trouve être particulièrement facile, et sur de vraies données nous ne l’aurions jamais su. La garantie n’a jamais exclu cet accident : elle promet seulement qu’il touche au plus 5 % des projets.
#
# Menons donc 200 projets, avec des candidats plus rapides et un problème plus simple. La classe vaut 1 quand $x > 1/2$, et une étiquette sur cinq est inversée. Les lignes étant i.i.d., les 100 dernières sur 400 peuvent servir de base de test.

# %%
from sklearn.neighbors import KNeighborsClassifier

from coursekit import NoisyThreshold, risk_upper_bound

problem = NoisyThreshold(flip=0.2)
quick = {0: DummyClassifier(), 3: KNeighborsClassifier(3), 9: KNeighborsClassifier(9)}

def one_project(seed):
    X, y = problem.sample(400, seed=seed)
    _, f, _ = choose(quick, X[:300], y[:300], cv=5)
    mistakes = np.sum(f.predict(X[300:]) != y[300:])
    return mistakes / 100, risk_upper_bound(mistakes, 100, 0.05, method="binomial"), problem.risk(f)

# %% tags=["slide"]
errors, bounds, risks = np.transpose([one_project(seed) for seed in range(200)])
figures.rehearsals(errors, bounds, risks)

# %% tags=["claim"]
from scipy.stats import binom

assert 0 < np.sum(bounds < risks) <= binom.ppf(0.99, 200, 0.05)
assert abs(np.mean(errors - risks)) < 3 * np.std(errors - risks) / np.sqrt(200)

# %% [markdown] lang="en"
# The test errors scatter around the true risk, although each model was the winner of a contest. The bound fails {{ np.sum(bounds < risks) }} times. With $\delta = 0.05$ we expect at most 10 failures in 200 on average, give or take a few by chance.
#
# ## Break it: skip step 2
#
# Now some rows of each table are copies of others, and nobody looks for them. The model is 1-NN, which remembers everything. Bring the copies down to 0 %, then raise them. Do more rows cure the problem? Last, with no copies, change the test set's share, and watch the gap between the bounds and the risk.

# %% [markdown] lang="fr"
# Les erreurs de test se répartissent autour du vrai risque, bien que chaque modèle soit sorti vainqueur d’un concours. La borne est en défaut {{ np.sum(bounds < risks) }} fois. Avec $\delta = 0{,}05$, on attend en moyenne au plus 10 échecs sur 200, à quelques-uns près selon le hasard.
#
# ## Cassons l’hypothèse : oublions l’étape 2
#
# Cette fois, certaines lignes de chaque tableau sont des copies d’autres lignes, et personne ne les cherche. Le modèle est le 1-NN, qui retient tout. Ramenez les copies à 0 %, puis augmentez-les. Avoir plus de lignes règle-t-il le problème ? Enfin, sans copies, changez la part du test et observez l’écart entre les bornes et le risque.

# %% tags=["slide"]
figures.copies_explorer(problem)

# %% tags=["claim"]
from scipy.stats import binom

explorer = figures.copies_explorer(problem)

def marks(**values):
    return explorer.chart(**values).panels[0].marks

def failures(**values):
    return len(marks(**values)[2].x)

assert all(failures(copies=0, rows=rows) <= binom.ppf(0.999, 200, 0.05) for rows in (100, 400, 2000))
assert failures(copies=0.3) > 100 and failures(copies=0.1, rows=100) < failures(copies=0.1, rows=2000)
assert np.mean(marks(copies=0.3)[0].y) < 0.75 * np.mean(marks(copies=0.3)[3].y)
assert np.isclose(np.mean(marks(copies=0.3)[3].y), np.mean(marks(copies=0)[3].y), atol=0.01)
small, large = (marks(copies=0, share=share) for share in (0.1, 0.75))
assert np.mean(large[1].y) - np.mean(large[3].y) < np.mean(small[1].y) - np.mean(small[3].y)

# %% [markdown] lang="en"
# Copies pull the test error down and leave the true risk where it was. More rows make matters worse: the bound tightens around a wrong number. A guarantee protects you from bad luck, never from a leak.
#
# ## Exercises
#
# They do not depend on your table. Replace each `...` and run the cell.
#
# **1. Write a function.** `count_twins(training_rows, test_rows)` receives two 2-D NumPy arrays with the same columns. Return how many test rows are equal, in every column, to at least one training row. A row that occurs twice in the test set counts twice.

# %% [markdown] lang="fr"
# Les copies tirent l’erreur de test vers le bas sans rien changer au vrai risque. Avec plus de lignes, c’est pire : la borne se resserre autour d’un nombre faux. Une garantie protège de la malchance, jamais d’une fuite.
#
# ## Exercices
#
# Ils ne dépendent pas de votre tableau. Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `count_twins(training_rows, test_rows)` reçoit deux tableaux NumPy à deux dimensions, qui ont les mêmes colonnes. Renvoyez le nombre de lignes de test égales, dans toutes les colonnes, à au moins une ligne d’apprentissage. Une ligne présente deux fois dans la base de test compte deux fois.

# %% tags=["answer"]
def count_twins(training_rows, test_rows):
    return ...

exercises.check("count_twins", count_twins)

# %% tags=["key"]
@function(
    examples=[(np.array([[1, 2], [3, 4], [1, 2], [1, 2]]), np.array([[1, 2], [1, 4], [1, 2], [5, 6]]))],
    cases=lambda rng: [(rng.integers(0, 3, (m, 3)), rng.integers(0, 3, (15, 3))) for m in (8, 20, 40)],
    hints=[
        tr("`tuple(row)` turns a row into something that a Python `set` can hold.", "`tuple(row)` change une ligne en un objet que l’on peut ranger dans un `set` Python."),
        tr("Build the set of training rows, then count the test rows that are in it.", "Formez l’ensemble des lignes d’apprentissage, puis comptez les lignes de test qui en font partie."),
    ],
    explanation=tr("Each of these rows is a question whose answer the model may have memorised.", "Chacune de ces lignes est une question dont le modèle a pu retenir la réponse."),
)
def count_twins(training_rows, test_rows):
    known = {tuple(row) for row in training_rows}
    return sum(tuple(row) in known for row in test_rows)

@count_twins.mistake(tr("You counted distinct rows. A row that is twice in the test set flatters the test error twice.", "Vous avez compté les lignes distinctes. Une ligne présente deux fois dans la base de test flatte deux fois l’erreur de test."))
def distinct(training_rows, test_rows):
    return len(set(map(tuple, training_rows)) & set(map(tuple, test_rows)))

@count_twins.mistake(tr("With an array, `row in array` is true as soon as one column matches. Compare whole rows.", "Avec un tableau NumPy, `row in array` est vrai dès qu’une seule colonne coïncide. Comparez des lignes entières."))
def one_column(training_rows, test_rows):
    return sum(row in training_rows for row in test_rows)

@count_twins.mistake(tr("You counted pairs of equal rows. A test row counts once, however many twins it has.", "Vous avez compté les paires de lignes égales. Une ligne de test compte une seule fois, quel que soit le nombre de ses doubles."))
def pairs(training_rows, test_rows):
    return (test_rows[:, None] == training_rows).all(axis=2).sum()

# %% [markdown] lang="en"
# **2. Compute a number.** A test set holds 50 new patients, with 20 scans each. The mean of the patients' error rates is 0.10. What upper bound on the risk for a new patient does Hoeffding's inequality give, with $\delta = 0.05$?

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Une base de test compte 50 nouveaux patients, avec 20 radiographies chacun. La moyenne des taux d’erreur des patients vaut 0,10. Quelle borne supérieure du risque sur un nouveau patient l’inégalité de Hoeffding donne-t-elle, pour $\delta = 0{,}05$ ?

# %% tags=["answer"]
patient_bound = ...
exercises.check("patient_bound", patient_bound)

# %% tags=["key"]
@value(
    hints=[
        tr("Which are independent: the scans or the patients?", "Qu’est-ce qui est indépendant : les radiographies ou les patients ?"),
        tr(r"Add $\sqrt{\ln(1/\delta) / (2n)}$ to the test error, where $n$ counts independent units.", r"Ajoutez $\sqrt{\ln(1/\delta) / (2n)}$ à l’erreur de test, où $n$ est le nombre d’unités indépendantes."),
    ],
    explanation=tr("There are 1,000 scans but only 50 independent numbers. To tighten the bound, find more patients.", "Il y a 1 000 radiographies, mais seulement 50 nombres indépendants. Pour resserrer la borne, il faut plus de patients."),
)
def patient_bound():
    return 0.10 + np.sqrt(np.log(1 / 0.05) / (2 * 50))

@patient_bound.mistake(tr("You counted scans. Those of one patient are not independent.", "Vous avez compté les radiographies. Celles d’un même patient ne sont pas indépendantes."))
def counts_rows():
    return 0.10 + np.sqrt(np.log(1 / 0.05) / (2 * 1000))

@patient_bound.mistake(tr("This is the margin ε. Add the test error.", "C’est la marge ε. Ajoutez l’erreur de test."))
def margin_only():
    return np.sqrt(np.log(1 / 0.05) / (2 * 50))

@patient_bound.mistake(tr(r"This is the two-sided formula. An upper bound needs only $\ln(1/\delta)$.", r"C’est la formule bilatérale. Pour une borne supérieure, $\ln(1/\delta)$ suffit."))
def two_sided():
    return 0.10 + np.sqrt(np.log(2 / 0.05) / (2 * 50))

# %% [markdown] lang="en"
# **3. Predict, then run.** In a table of payments, 3 % are frauds. A model has a test error of 4 %. What test error will the baseline have, if the test set holds the same share of frauds? Answer, then run the second cell.

# %% [markdown] lang="fr"
# **3. Prédire, puis exécuter.** Dans un tableau de paiements, 3 % sont des fraudes. Un modèle a une erreur de test de 4 %. Quelle sera celle du modèle de référence, si la base de test contient la même proportion de fraudes ? Répondez, puis exécutez la seconde cellule.

# %% tags=["answer"]
baseline_error = ...  # between 0 and 1 || entre 0 et 1
exercises.check("baseline_error", baseline_error)

# %%
amounts, is_fraud = np.arange(2000.0)[:, None], np.arange(2000) % 100 < 3
answers = DummyClassifier().fit(amounts[:1000], is_fraud[:1000]).predict(amounts[1000:])
if baseline_error is not ...:
    print(tr("test error:", "erreur de test :"), np.mean(answers != is_fraud[1000:]))
    print(tr("frauds found:", "fraudes détectées :"), answers.sum())

# %% tags=["claim"]
assert np.mean(answers != is_fraud[1000:]) == exercises.questions["baseline_error"]() and not answers.any()

# %% tags=["key"]
@value(
    hints=[
        tr("The baseline always answers the commonest class.", "Le modèle de référence répond toujours la classe la plus fréquente."),
        tr("On which payments is “not a fraud” the wrong answer?", "Sur quels paiements « pas une fraude » est-elle la mauvaise réponse ?"),
    ],
    explanation=tr("“Right 96 % of the time” sounded good, yet doing nothing has a lower error. If a missed fraud costs more than a false alarm, the 0–1 loss is the wrong loss.", "« 96 % de bonnes réponses » sonnait bien, mais ne rien faire donne une erreur plus faible. Si une fraude manquée coûte plus qu’une fausse alerte, la perte 0–1 n’est pas la bonne."),
)
def baseline_error():
    return 0.03

@baseline_error.mistake(tr("That is a coin toss. The baseline does better: it knows which class is the commonest.", "Ce serait répondre à pile ou face. Le modèle de référence fait mieux : il sait quelle classe est la plus fréquente."))
def coin():
    return 0.5

@baseline_error.mistake(tr("This is the share of right answers. The error counts the wrong ones.", "C’est la proportion de bonnes réponses. L’erreur compte les mauvaises."))
def accuracy():
    return 0.97

# %% [markdown] lang="en"
# **4. Choose.** You have three years of a shop's daily sales, and must predict next month's. Which report is sound?
#
# - **a.** The error on a random quarter of the days, with the bound (7.2).
# - **b.** The error on the last months, with no bound.
# - **c.** The error on the last months, with the bound (7.2).
# - **d.** The lowest cross-validation error among your candidates.

# %% [markdown] lang="fr"
# **4. Choisir.** Vous disposez de trois ans de ventes quotidiennes d’un magasin, et devez prédire celles du mois prochain. Quel compte rendu est correct ?
#
# - **a.** L’erreur sur un quart des jours tirés au hasard, avec la borne (7.2).
# - **b.** L’erreur sur les derniers mois, sans borne.
# - **c.** L’erreur sur les derniers mois, avec la borne (7.2).
# - **d.** La plus petite erreur de validation croisée parmi vos candidats.

# %% tags=["answer"]
sound_report = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("sound_report", sound_report)

# %% tags=["key"]
sound_report = choice(
    "b",
    wrong={
        "a": tr("Shuffling is not always right. Here the model would see the days before and after each test day, which it never will in use.", "Mélanger n’est pas toujours correct. Ici, le modèle verrait la veille et le lendemain de chaque jour de test, ce qui n’arrivera jamais en service."),
        "c": tr("The split is right, but (7.2) needs i.i.d. examples, and one day's sales resemble the next day's.", "Le découpage est le bon, mais (7.2) demande des exemples i.i.d., et les ventes d’un jour ressemblent à celles du lendemain."),
        "d": tr("The best score of a search is not its risk: it was picked for being low.", "Le meilleur score d’une recherche n’est pas son risque : il a été retenu parce qu’il était bas."),
    },
    hints=[
        tr("The test should imitate the way the model will be used.", "Le test doit imiter l’usage que l’on fera du modèle."),
        tr("Are successive days independent?", "Des jours qui se suivent sont-ils indépendants ?"),
    ],
    explanation=tr("An estimate with its limits stated is worth more than a guarantee whose assumptions fail.", "Une estimation dont on dit les limites vaut mieux qu’une garantie dont les hypothèses sont fausses."),
)

# %% [markdown] lang="en"
# **5. Find the faulty step.** A report on the prices of independently sampled houses argues as follows. Which step is the first to be false?
#
# - **a.** The model was chosen and fitted without the test set, so its test losses are i.i.d.
# - **b.** The dearest house in the table costs $M$, and we clip the predictions to $[0, M]$.
# - **c.** So the squared loss on a new house lies in $[0, M^2]$.
# - **d.** For a loss in $[0, M^2]$, Hoeffding's margin is $M^2 \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$.

# %% [markdown] lang="fr"
# **5. Trouver l’étape fausse.** Un rapport sur le prix de maisons tirées indépendamment raisonne ainsi. Quelle est la première étape fausse ?
#
# - **a.** Le modèle a été choisi et appris sans la base de test, donc ses pertes de test sont i.i.d.
# - **b.** La maison la plus chère du tableau coûte $M$, et nous ramenons les prédictions dans $[0, M]$.
# - **c.** Donc la perte quadratique sur une nouvelle maison est dans $[0, M^2]$.
# - **d.** Pour une perte dans $[0, M^2]$, la marge de Hoeffding vaut $M^2 \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "c",
    wrong={
        "a": tr("This holds: to the test set, the model is fixed.", "C’est vrai : pour la base de test, le modèle est fixé."),
        "b": tr("This only describes what was done, and you may clip where you like. What does the report deduce from it?", "Cette étape décrit seulement ce qui a été fait, et l’on peut ramener les prédictions où l’on veut. Qu’en déduit le rapport ?"),
        "d": tr("This is the right margin for a loss in that range. Is the loss in that range?", "C’est la bonne marge pour une perte dans cet intervalle. Mais la perte y est-elle ?"),
    },
    hints=[
        tr("Hoeffding's range must hold for every possible example.", "L’intervalle de Hoeffding doit valoir pour tous les exemples possibles."),
        tr("Can tomorrow's house cost more than $M$?", "La maison de demain peut-elle coûter plus que $M$ ?"),
    ],
    explanation=tr("A sample's maximum is no limit on the population. One rare mansion, absent from the table, can make up most of the risk.", "Le maximum d’un échantillon ne borne pas la population. Un seul château, rare et absent du tableau, peut faire l’essentiel du risque."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# 1. Say what a row is: independent, part of a group, or a moment in time.
# 2. Set whole units aside for the test, and look for copies across the split.
# 3. Choose by cross-validation, with all the preparation in the pipeline, against a baseline.
# 4. Test once. Report the estimate, the guarantee if there is one, and the assumptions.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# 1. Dites ce qu’est une ligne : un exemple indépendant, un membre d’un groupe, ou un instant.
# 2. Mettez de côté des unités entières pour le test, et cherchez les copies entre les deux bases.
# 3. Choisissez par validation croisée, toute la préparation dans le pipeline, face à un modèle de référence.
# 4. Testez une seule fois. Donnez l’estimation, la garantie s’il y en a une, et les hypothèses.

# %% [markdown] lang="en"
# **This is the end of the course.** The next time someone tells you how good a model is, ask: measured on what, chosen how, and under which assumptions?

# %% [markdown] lang="fr"
# **Le cours s’achève ici.** La prochaine fois qu’on vous dira ce que vaut un modèle, demandez : mesuré sur quoi, choisi comment, et sous quelles hypothèses ?
