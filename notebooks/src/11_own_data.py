# %% [markdown] lang="en"
# # 11 · Your own data
#
# **You will be able to** take a table from a file to a paragraph that states a model's risk, its guarantee and its assumptions.
#
# **You need** [lesson 05](05_k_fold.ipynb) (K-fold), [lesson 07](07_tighter_guarantees.ipynb) (the binomial bound), [lesson 08](08_choosing.ipynb) (pipelines) and [lesson 09](09_dependence.ipynb) (groups and time). Tables are held by the pandas library, which you need not know. **Time:** {{ duration().total }} minutes, or {{ duration().short }} by the short path, and then the time that your own table takes.
#
# **Do you already have predictions?** Then you need not fit anything here. [Your own numbers](your_own_numbers.ipynb) turns them into a sentence with an error bar, and [Which method?](which_method.ipynb) finds the method for your case.

# %% [markdown] lang="fr"
# # 11 · Vos propres données
#
# **Vous saurez** passer d’un fichier de données à un paragraphe qui énonce le risque d’un modèle, sa garantie et ses hypothèses.
#
# **Prérequis :** la [leçon 05](05_k_fold.ipynb) (K-fold), la [leçon 07](07_tighter_guarantees.ipynb) (borne binomiale), la [leçon 08](08_choosing.ipynb) (pipelines) et la [leçon 09](09_dependence.ipynb) (groupes et temps). Les tableaux sont ceux de la bibliothèque pandas, qu’il n’est pas nécessaire de connaître. **Durée :** {{ duration().total }} minutes, ou {{ duration().short }} par le parcours court, puis le temps que demandera votre propre tableau.
#
# **Vous avez déjà des prédictions ?** Inutile alors d’entraîner un modèle ici. La page [Vos propres chiffres](your_own_numbers.ipynb) en tire une phrase avec sa barre d’erreur, et [Quelle méthode ?](which_method.ipynb) indique la méthode qui convient à votre cas.

# %%
import numpy as np
import pandas as pd

from coursekit import Practice, load_table, set_language
from coursekit.figures import own_data as figures
from coursekit.project import Steps, clipped, conclude, doubts, folds, prepare, set_aside, validate

set_language(tr("en", "fr"))
exercises = Practice("11_own_data")
steps = Steps()  # stops a step if an earlier one has failed || arrête une étape si une précédente a échoué

# %% tags=["key"]
import numpy as np

from coursekit.questions import choice, function, prediction, value

# %% [markdown] lang="en"
# ## 1. Load a table, and say what you know
#
# Can you tell a penguin's sex from its measurements, and how often will you be wrong? This time nobody knows the true risk. The protocol is all we have.
#
# A table has a line of column names, then one row for each example. The **target** is the column that holds the labels $y$. Start by saying what you know of the rows and the columns.
#
# - Is each row a separate case, drawn independently of the others? Then `rows_are = "independent"`.
# - Several rows for one patient, customer or shop? They are `"grouped"`: name that column in `group`, or list two if it takes two.
# - Will the model predict the future from the past? They are `"ordered"`: name the date in `time`, unless the file is already in order.
# - Is a column unknown when the prediction is due, or computed from the target? List it in `ignore`.
# - Does a numeric target have limits that you knew before seeing the data, like a mark out of 20? Give them in `target_range`.
#
# Four things can spoil a test and leave no trace in the table, so you are asked outright. In `answers`, write `True` for yes and `False` for no.
#
# - `same_people`: can one person or object have several rows, with no declared group to join them?
# - `made_rows`: were some rows made from other rows, by copying, oversampling or overlapping windows?
# - `over_time`: are rows that are close in time alike, or does what you predict drift over time?
# - `by_place`: will the model serve in new places, such as other hospitals or towns, while rows from one place or from nearby places are alike and no declared group joins them?
#
# After a yes, you get a test error but no guarantee. It is better to remove the cause: add a column that names the person or the region, or go back to the original rows.
#
# *The Palmer penguins were measured by Kristen Gorman and the Palmer Station LTER programme, and published by Allison Horst, Alison Hill and Kristen Gorman (CC0).*

# %% [markdown] lang="fr"
# ## 1. Charger un tableau, et dire ce que l’on en sait
#
# Peut-on deviner le sexe d’un manchot d’après son bec (*bill*), ses ailerons (*flipper*) et sa masse, et à quelle fréquence se trompera-t-on ? Cette fois, personne ne connaît le vrai risque. Il ne nous reste que le protocole.
#
# Un tableau comporte une ligne de noms de colonnes, puis une ligne par exemple. La **cible** est la colonne des étiquettes $y$. Commencez par dire ce que vous savez des lignes et des colonnes.
#
# - Chaque ligne est un cas distinct, tiré indépendamment des autres ? Alors `rows_are = "independent"`.
# - Plusieurs lignes pour un même patient, client ou magasin ? Mettez `"grouped"`, et nommez cette colonne dans `group`, ou donnez une liste s’il en faut deux.
# - Le modèle doit prédire l’avenir à partir du passé ? Mettez `"ordered"`, et nommez la date dans `time`, sauf si le fichier est déjà dans l’ordre.
# - Une colonne est inconnue au moment de prédire, ou calculée à partir de la cible ? Inscrivez-la dans `ignore`.
# - La cible est un nombre dont vous connaissiez les limites avant de voir les données, comme une note sur 20 ? Donnez-les dans `target_range`.
#
# Quatre choses peuvent fausser un test sans laisser de trace dans le tableau : on vous les demande donc directement. Dans `answers`, écrivez `True` pour oui et `False` pour non.
#
# - `same_people` : une même personne ou un même objet peut-il avoir plusieurs lignes, sans qu’un groupe déclaré les réunisse ?
# - `made_rows` : des lignes ont-elles été fabriquées à partir d’autres, par copie, suréchantillonnage ou fenêtres qui se chevauchent ?
# - `over_time` : des lignes proches dans le temps se ressemblent-elles, ou ce que vous prédisez dérive-t-il avec le temps ?
# - `by_place` : le modèle servira-t-il en de nouveaux lieux, comme d’autres hôpitaux ou d’autres villes, alors que les lignes d’un même lieu ou de lieux voisins se ressemblent sans qu’un groupe déclaré les réunisse ?
#
# Après un oui, vous obtenez une erreur de test, mais aucune garantie. Mieux vaut supprimer la cause : ajoutez une colonne qui désigne la personne ou la région, ou revenez aux lignes d’origine.
#
# *Les manchots de l’archipel Palmer ont été mesurés par Kristen Gorman et le programme LTER de la station Palmer ; les données sont publiées par Allison Horst, Alison Hill et Kristen Gorman (CC0).*

# %% [markdown] lang="en" tags=["terms"]
# - **target** (response; outcome): The column of a table that holds the labels to predict.

# %% [markdown] lang="fr" tags=["terms"]
# - **cible** (variable à prédire ; réponse) : La colonne d’un tableau qui contient les étiquettes à prédire.

# %% [markdown] lang="en" tags=["notebook"]
# Run the lesson once as it is. Then put your own CSV or xlsx file in the `data` folder, which is beside `en` and `fr`. **Change the next cell only**, and run everything again.
#
# If JupyterLab says “File Load Error” after you upload a CSV file, close the message. The file is there, and the lesson can read it.

# %% [markdown] lang="fr" tags=["notebook"]
# Exécutez d’abord cette leçon telle quelle. Déposez ensuite votre fichier CSV ou xlsx dans le dossier `data`, à côté de `fr` et de `en`. **Ne modifiez que la cellule suivante**, et relancez le tout.
#
# Si JupyterLab annonce une erreur de chargement après le dépôt d’un fichier CSV, fermez le message. Le fichier est bien là, et la leçon sait le lire.

# %% tags=["settings", "raises-exception"]
file = "../data/penguins.csv"
target = "sex"  # the column to predict || la colonne à prédire
rows_are = None  # "independent", "grouped" or "ordered" || "independent", "grouped" ou "ordered"
group = None  # for example "patient" || par exemple "patient"
time = None  # for example "date" || par exemple "date"
ignore = []  # for example ["invoice", "comment"] || par exemple ["facture", "commentaire"]
target_range = None  # for example (0, 20) || par exemple (0, 20)
answers = {  # True or False; step 2 may ask for more || True ou False ; l’étape 2 peut en demander d’autres
    "same_people": None,
    "made_rows": None,
    "over_time": None,
    "by_place": None,
}

# Change these only if a message asks you to. || Ne modifiez ceux-ci que si un message vous y invite.
reading = {}  # options of load_table: {"decimal": ","} || options de load_table : {"decimal": ","}
task = None
keep = []
relabel = {}
drop_copies = False

ready = None  # see step 4 || voir l’étape 4
steps.start_again()

# %% tags=["raises-exception"]
with steps.doing("load"):
    table = load_table(steps.locate(file), **reading)
print(table.head(4).iloc[:, :8].to_string())
figures.gaps(table)

# %% tags=["claim"]
missing = pd.read_csv("../data/penguins.csv").isna()
most_first = sorted(missing, key=lambda name: -missing[name].sum())
assert np.array_equal(shown.panels[0].marks[0].grid[::-1], missing[most_first].T)

# %% [markdown] lang="en"
# Real tables have missing values. A row with no target can neither teach nor test, so `prepare` leaves it out. Rows with missing features stay, since future examples will have some too. `prepare` also turns dates into numbers, and leaves out identifiers such as a row number, which say nothing about a new example. **Read what it prints:** is this the task that you meant?

# %% [markdown] lang="fr"
# Les vrais tableaux ont des valeurs manquantes. Une ligne sans cible ne sert ni à apprendre ni à tester : `prepare` l’écarte. Une ligne où il manque une variable d’entrée est gardée, car il en manquera aussi aux exemples à venir. Enfin, `prepare` change les dates en nombres et écarte les identifiants, comme un numéro de ligne, qui ne disent rien d’un nouvel exemple. **Lisez ce qui s’affiche :** est-ce bien la tâche que vous aviez en tête ?

# %% tags=["raises-exception"]
with steps.doing("prepare"):
    study = prepare(
        table, target, rows_are=rows_are, group=group, time=time, ignore=ignore, keep=keep,
        task=task, relabel=relabel, target_range=target_range, drop_copies=drop_copies,
        answers=answers,
    )
print(study)

# %% tags=["claim"]
plain = pd.read_csv("../data/penguins.csv").dropna(subset="sex")
assert list(study.y) == list(plain["sex"]) and study.X.isna().sum().sum() == plain.isna().sum().sum()

# %% [markdown] lang="en"
# ## 2. Set the test set aside
#
# Do this before fitting anything. Some rows must stay on the same side of a split: we call them a **unit**.
#
# - If the rows are ordered, a unit is a date, even if there are groups too.
# - If they are grouped, a unit is a group.
# - Otherwise each row is a unit.
#
# We keep a quarter of the units for the test: the latest if time matters, or else a random draw.

# %% [markdown] lang="fr"
# ## 2. Mettre la base de test de côté
#
# Cela se fait avant tout apprentissage. Certaines lignes doivent rester du même côté du découpage : elles forment une **unité**.
#
# - Si les lignes sont ordonnées, une unité est une date, même s’il y a aussi des groupes.
# - Si elles sont groupées, une unité est un groupe.
# - Sinon, chaque ligne est une unité.
#
# On réserve un quart des unités pour le test : les plus récentes si le temps compte, et sinon des unités tirées au hasard.

# %% [markdown] lang="en" tags=["terms"]
# - **unit** (sampling unit): Rows that a split never separates: one row, one group or one date.

# %% [markdown] lang="fr" tags=["terms"]
# - **unité** (unité statistique) : Des lignes qu’un découpage ne sépare jamais : une ligne, un groupe ou une date.

# %% tags=["slide", "raises-exception"]
with steps.doing("split"):
    units = np.unique(study.units)  # `study.units` holds each row's unit || `study.units` donne l’unité de chaque ligne
    if study.rows_are != "ordered":
        units = np.random.default_rng(0).permutation(units)
    held_out = np.isin(study.units, units[len(units) * 3 // 4 :])
    training, test = study.rows(~held_out), study.rows(held_out)
    splits = folds(training)
figures.split(training, test, splits)

# %% tags=["claim"]
assert set_aside(study)[1].X.equals(test.X) and not set(training.X.index) & set(test.X.index)
assert abs(len(test) - len(study) / 4) < 1
final, *iterations = shown.panels[0].marks[0].grid  # 0: to fit, 1: to choose, 2: to test
assert np.bincount(final).tolist() == [333 - 84, 0, 84] and len(iterations) == 5
assert np.array_equal(np.sum(np.equal(iterations, 1), axis=0), final == 0)
assert all(np.array_equal(stripe < 0, final == 2) for stripe in iterations)

# %% [markdown] lang="en"
# Next time, `set_aside(study)` will do the same in one line. `folds` cuts the training set by the same rule, for cross-validation.
#
# Now look for leaks. If a test row has relatives in the training set, the model is tested on what it has partly seen. `doubts` measures this, on the training set alone. Take the rows that share a value in some column, such as a patient's name. A quick forest predicts each row without having seen any row of that patient: this gives its error on **new** values. Now suppose that it predicted too low on the patient's other rows. We raise its prediction for this row too, and get its error on **seen** values. If the rows are independent, this correction is useless.
#
# The same measurement is made on all that the table shows:
#
# - each column whose labels or whole numbers repeat, even an ignored one;
# - neighbours in the order of a date, or of the file;
# - **near duplicates**, which differ by one cell or by very little.
#
# When the error on new values is clearly higher, `doubts` shows both and asks a question. It cannot decide for you: only you know whether the model will meet a seventh hospital. Six hospitals can even look just like six colours, which is why step 1 asked you about places. It also asks about any column that predicts the target almost perfectly by itself.
#
# Answer each question in the cell of step 1, **now**, before you see a test error. Finding nothing proves nothing: weak dependence can go unnoticed.

# %% [markdown] lang="fr"
# La prochaine fois, `set_aside(study)` fera la même chose en une ligne. `folds` découpe la base d’apprentissage selon la même règle, pour la validation croisée.
#
# Cherchons maintenant les fuites. Si une ligne de test a des parentes dans la base d’apprentissage, le modèle est testé sur ce qu’il a en partie déjà vu. `doubts` le mesure, sur la seule base d’apprentissage. Prenons les lignes qui ont la même valeur dans une colonne, comme le nom d’un patient. Une forêt rapide prédit chaque ligne sans avoir vu aucune ligne de ce patient : c’est son erreur sur des valeurs **nouvelles**. Supposons qu’elle ait prédit trop bas sur les autres lignes de ce patient. Nous relevons alors aussi sa prédiction pour cette ligne, et obtenons son erreur sur des valeurs **déjà vues**. Si les lignes sont indépendantes, cette correction ne sert à rien.
#
# La même mesure est appliquée à tout ce que montre le tableau :
#
# - chaque colonne dont les libellés ou les nombres entiers se répètent, même ignorée ;
# - les voisines dans l’ordre d’une date, ou du fichier ;
# - les **quasi-doublons**, qui ne diffèrent que d’une cellule, ou de très peu.
#
# Quand l’erreur sur les valeurs nouvelles est nettement plus grande, `doubts` affiche les deux et pose une question. Il ne peut pas trancher à votre place : vous seul savez si le modèle rencontrera un septième hôpital. Six hôpitaux peuvent même ressembler en tout point à six couleurs : voilà pourquoi l’étape 1 vous interrogeait sur les lieux. Il vous interroge aussi sur toute colonne qui, à elle seule, prédit presque parfaitement la cible.
#
# Répondez à chaque question dans la cellule de l’étape 1 **dès maintenant**, avant d’avoir vu une erreur de test. Ne rien trouver ne prouve rien : une faible dépendance peut passer inaperçue.

# %% [markdown] lang="en" tags=["terms"]
# - **near duplicate** (near copy): A row that records the same case as another, with one cell changed or with tiny differences.

# %% [markdown] lang="fr" tags=["terms"]
# - **quasi-doublon** (quasi-copie) : Une ligne qui décrit le même cas qu’une autre, à une cellule près ou à d’infimes différences près.

# %% tags=["raises-exception"]
with steps.doing("doubt"):
    found = doubts(training, test)
print("\n\n".join(found) or tr("No question is waiting for an answer.", "Aucune question n’attend de réponse."))

# %% tags=["claim"]
from dataclasses import replace

assert not found
# The same penguins, each entered three times, do raise a doubt, whatever the test labels are.
fitted, unseen = set_aside(prepare(pd.concat([table] * 3, ignore_index=True), "sex"))
assert doubts(fitted, unseen) == doubts(fitted, replace(unseen, y=unseen.y[::-1])) != []

# %% [markdown] lang="en"
# ## 3. Choose by cross-validation
#
# Models need numbers, with none missing. We replace a missing number by its column's median, and scale the column. A column of text becomes one column of 0s and 1s for each category. Medians, scales and lists of categories are all *learnt*, so they belong in the pipeline. You need not follow the options in this cell.

# %% [markdown] lang="fr"
# ## 3. Choisir par validation croisée
#
# Les modèles n’acceptent que des nombres, sans valeur manquante. On remplace un nombre manquant par la médiane de sa colonne, puis on met celle-ci à l’échelle. Une colonne de texte devient une colonne de 0 et de 1 par catégorie. Médianes, échelles et listes de catégories sont toutes *apprises* : leur place est dans le pipeline. Inutile de suivre le détail des options de cette cellule.

# %%
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def with_preparation(estimator):
    median = SimpleImputer(strategy="median", keep_empty_features=True)
    numbers = make_pipeline(median, StandardScaler()), make_column_selector(dtype_include="number")
    categories = OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=20, sparse_output=False)
    columns = make_column_transformer(numbers, remainder=categories)
    return make_pipeline(columns, estimator)

# %% [markdown] lang="en"
# Three candidates compete, from the simplest to the most complex. The baseline ignores the features: it predicts the commonest class, or the mean. An error means little until you have compared it with this one. The **linear model** is a weighted sum of the features. The **random forest** averages many decision trees, each a series of yes-or-no questions, and can learn curved shapes. To stay quick, each tree sees at most 10,000 rows. To add a candidate, add a line to the dictionary at the end of the cell.

# %% [markdown] lang="fr"
# Trois candidats sont en lice, du plus simple au plus complexe. Le modèle de référence ignore les variables d’entrée : il prédit la classe la plus fréquente, ou la moyenne. Une erreur ne dit pas grand-chose tant qu’on ne l’a pas comparée à la sienne. Le **modèle linéaire** fait une somme pondérée des variables. La **forêt aléatoire** combine de nombreux arbres de décision, qui sont des suites de questions par oui ou non, et peut apprendre des frontières courbes. Pour aller vite, chaque arbre voit au plus 10 000 lignes. Pour ajouter un candidat, ajoutez une ligne au dictionnaire qui termine la cellule.

# %%
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge


def candidates_for(training):
    forest = {"n_estimators": 50, "max_samples": min(1.0, 10_000 / len(training)), "random_state": 0}
    if training.task == "classification":
        baseline, linear = DummyClassifier(), LogisticRegression(solver="newton-cg")
        trees = RandomForestClassifier(**forest)
    else:
        baseline, linear = DummyRegressor(), Ridge()
        trees = RandomForestRegressor(max_features=1 / 3, **forest)
    return {
        tr("baseline", "référence"): baseline,
        tr("linear", "linéaire"): with_preparation(linear),
        tr("random forest", "forêt aléatoire"): with_preparation(trees),
    }

# %% [markdown] lang="en"
# A tiny lead in cross-validation is often luck. So we count as a draw any error that is at most 1.05 times the lowest, and a draw goes to the simpler candidate. `validate` cross-validates on `folds(training)`, and measures as the test will: each group counts once. `clipped` holds a model's predictions within `target_range`, if you gave one. The winner is fitted again on the whole training set: this very model is the one that we test and keep. Notice that `choose` never receives the test set.

# %% [markdown] lang="fr"
# En validation croisée, une avance minime tient souvent au hasard. Nous déclarons donc ex æquo les erreurs qui ne dépassent pas 1,05 fois la plus petite, et retenons alors le candidat le plus simple. `validate` fait la validation croisée sur `folds(training)`, et mesure comme le fera le test : chaque groupe compte une fois. `clipped` écrête les prédictions d’un modèle à `target_range`, si vous l’avez donné. Le gagnant est réappris sur toute la base d’apprentissage : c’est ce modèle-là que l’on teste et que l’on garde. Remarquez que `choose` ne reçoit jamais la base de test.

# %%
from sklearn.base import clone


def choose(candidates, training):
    results = {}
    for name, candidate in candidates.items():
        results[name] = validate(clipped(candidate, training.target_range), training)
    lowest = min(result.risk for result in results.values())
    tied = [name for name in results if results[name].risk <= 1.05 * lowest]
    best = tied[0]  # the first is the simplest || le premier est le plus simple
    winner = clipped(clone(candidates[best]), training.target_range)
    return best, winner.fit(training.X, training.y), results

# %% tags=["slide", "raises-exception"]
with steps.doing("choose"):
    best, model, results = choose(candidates_for(training), training)
figures.candidates(results, best, study.task)

# %% tags=["claim"]
from sklearn.model_selection import cross_val_predict

wrong = np.array([cross_val_predict(c, training.X, training.y, cv=splits) != training.y for c in candidates_for(training).values()])
bars, dots = shown.panels[0].marks
assert np.allclose(bars.y, wrong.mean(axis=1))
assert np.allclose(dots.y, [mistakes[fold].mean() for mistakes in wrong for _, fold in splits])
assert results[best].risk < results["baseline"].risk / 3 and results["baseline"].risk > 0.5
# The choice would survive three rows changing sides, as the forest's ties might on another CPU.
assert best == "linear" and results[best].risk < 1.05 * (results["random forest"].risk - 3 / len(training))
assert 0.45 < np.mean(study.y == "male") < 0.55
assert study.X["body_mass_g"][study.y == "male"].mean() > study.X["body_mass_g"][study.y == "female"].mean()

# %% [markdown] lang="en"
# On the penguins, the baseline does worse than a coin. That is the majority vote of [lesson 06](06_leave_one_out.ipynb): holding out more males leaves more females to train on.
#
# This is the place to experiment: add candidates, drop columns, come back as often as you like. The winner's K-fold error is optimistic (lesson 08), but we will report the test error.
#
# Had there been too few rows to spare a test set, we would report the nested error, or the plain K-fold error if nothing was chosen. On independent rows and for a bounded loss, either has a guarantee ([lesson 10](10_how_sure.ipynb)). But its margin is that of a single fold, and it is about the average risk of the $K$ fitted models, not the model that you keep.

# %% [markdown] lang="fr"
# Sur les manchots, le modèle de référence fait pire que le hasard. C’est le vote majoritaire de la [leçon 06](06_leave_one_out.ipynb) : mettre de côté plus de mâles laisse plus de femelles à l’apprentissage.
#
# C’est ici qu’il faut faire vos essais : ajoutez des candidats, retirez des colonnes, revenez autant que vous voulez. L’erreur K-fold du gagnant est optimiste (leçon 08), mais nous n’annoncerons que l’erreur de test.
#
# Avec trop peu de lignes pour réserver une base de test, on annoncerait l’erreur imbriquée, ou la simple erreur K-fold si l’on n’a rien choisi. Pour des lignes indépendantes et une perte bornée, l’une comme l’autre a une garantie ([leçon 10](10_how_sure.ipynb)). Mais sa marge est celle d’un seul paquet, et elle porte sur la moyenne des risques des $K$ modèles appris, pas sur le modèle que vous gardez.

# %% tags=["claim"]
from coursekit import NoisyThreshold

known, gaps = NoisyThreshold(flip=0.2), []
for seed in range(200):
    X, y = known.sample(250, seed=seed)
    by_fold = [figures.nearest_neighbour_project(known, np.roll(X, 50 * k, 0), np.roll(y, 50 * k), 50) for k in range(5)]
    mistakes, mean_risk = np.mean(by_fold, axis=0)
    gaps.append(mean_risk - mistakes / 50)
assert np.mean(np.array(gaps) > np.sqrt(np.log(1 / 0.05) / (2 * 50))) <= 0.05

# %% [markdown] lang="en"
# ## 4. Test once
#
# What we may claim depends on what you said in step 1.

# %% [markdown] lang="fr"
# ## 4. Tester une seule fois
#
# Ce que l’on a le droit d’affirmer dépend de vos réponses à l’étape 1.

# %% [markdown] lang="en" tags=["statement"]
# > **Which guarantee?** Suppose that $f$ was chosen and fitted without the test set, and that the test units are i.i.d. and distributed like future ones.
# >
# > - **Rows, 0–1 loss:** the binomial bound.
# > - **Rows, squared loss:** the KL bound, if the target's range is known beforehand and predictions are clipped to it. The loss is then at most the square of its width.
# > - **Groups, either loss:** the KL bound on the groups' mean losses, counting groups. It is about a new group drawn at random. If groups differ in size, that is not the risk on a random row.
# >
# > A target with no known limits has no guarantee, only an approximate interval. With rows ordered in time, report the estimate alone.

# %% [markdown] lang="fr" tags=["statement"]
# > **Quelle garantie ?** Supposons que $f$ ait été choisi et appris sans la base de test, et que les unités de test soient i.i.d., de même loi que les unités à venir.
# >
# > - **Lignes, perte 0–1 :** la borne binomiale.
# > - **Lignes, perte quadratique :** la borne KL, si l’intervalle de la cible est connu d’avance et que l’on y écrête les prédictions. La perte vaut alors au plus le carré de sa largeur.
# > - **Groupes, l’une ou l’autre perte :** la borne KL sur les pertes moyennes des groupes, en comptant les groupes. Elle porte sur un nouveau groupe tiré au hasard. Si les groupes sont de tailles inégales, ce n’est pas le risque sur une ligne tirée au hasard.
# >
# > Si la cible n’a pas de limites connues, il n’y a pas de garantie, mais seulement un intervalle approché. Si les lignes sont ordonnées dans le temps, on donne l’estimation seule.

# %% tags=["claim"]
from coursekit import hoeffding_epsilon, kl_upper_bound

means = np.linspace(0, 1, 21)
assert np.all(kl_upper_bound(means, 50, 0.05) <= means + hoeffding_epsilon(50, 0.05))
# A model that is wrong on the large groups only: one group in ten, and most of the rows.
shop = np.repeat(np.arange(400), np.where(np.arange(400) % 10, 1, 30))
shops = pd.DataFrame({"shop": shop, "x": shop % 10, "y": shop % 10 == 0})
by_group = conclude(lambda X: np.full(len(X), "False"), *set_aside(prepare(shops, "y", group="shop")), doubts_checked=True)
assert 0.1 < by_group.bound < 0.3 and shops["y"].mean() > 0.7 and "not the risk on a row" in by_group.paragraph
by_mass = conclude(lambda X: 50 * X["flipper_length_mm"] - 5800, *set_aside(prepare(table, "body_mass_g")))
assert by_mass.bound is None and not by_mass.estimate.guaranteed
assert by_mass.estimate.low < np.sqrt(by_mass.test_error) < by_mass.estimate.high

# %% [markdown] lang="en"
# The KL bound has the assumptions of Hoeffding's bound ([lesson 03](03_hoeffding.ipynb)). It comes from the same proof with one simplification fewer, so it is never larger. `conclude` picks the case that fits. For a regression or for groups, it adds the approximate interval of `evaluate`, which is about the error over all rows.
#
# On your own table, the next cell refuses to test until you have said what the rows are, answered every question, and written your file's name in `ready`. Before you do, write down the error that you expect.

# %% [markdown] lang="fr"
# La borne KL a les mêmes hypothèses que la borne de Hoeffding ([leçon 03](03_hoeffding.ipynb)). Elle vient de la même preuve, avec une simplification en moins, et n’est donc jamais plus grande. `conclude` retient le cas qui convient. Pour une régression ou pour des groupes, il ajoute l’intervalle approché de la fonction `evaluate`, qui porte sur l’erreur de l’ensemble des lignes.
#
# Sur votre propre tableau, la cellule suivante refuse de tester tant que vous n’avez pas dit ce que sont les lignes, répondu à toutes les questions, et écrit le nom de votre fichier dans `ready`. Avant de le faire, notez l’erreur à laquelle vous vous attendez.

# %% tags=["raises-exception"]
with steps.doing("test"):
    record = steps.before_the_test(study, file, rows_are, found, ready)
    conclusion = conclude(model, training, test, name=best, record=record)
print(conclusion)

# %% tags=["claim"]
from scipy.stats import binom

wrong = (model.predict(test.X) != test.y).sum()
assert np.isclose(conclusion.test_error, wrong / len(test))
assert np.isclose(binom.cdf(wrong, len(test), conclusion.bound), 0.05)
assert conclusion.bound < conclusion.baseline_error
assert study.X["island"].nunique() == study.X["year"].nunique() == 3

# %% [markdown] lang="en"
# This paragraph is your result. (The penguins' is an error of {{ conclusion.test_error:.1% }}.) If yours disappoints you and you change something, the test set has joined in the choice. `conclude` counts such second looks, even on another day, and gives them no bound. Running the same test again changes nothing.
#
# Then question its assumptions. No program can check them, so the paragraph says which ones you declared and which were merely assumed. The penguins come from three islands and three seasons: the bound says nothing of another colony. They were also caught at their nests, in pairs, which this table does not record, so their independence is an approximation. Add such a sentence about your own data.

# %% [markdown] lang="fr"
# Ce paragraphe est votre résultat. (Celui des manchots est de {{ conclusion.test_error:.1% }} d’erreurs.) Si le vôtre vous déçoit et que vous changez quelque chose, la base de test aura pesé sur le choix. `conclude` compte ces nouvelles consultations, même un autre jour, et ne leur accorde aucune borne. Relancer le même test ne change rien.
#
# Examinez ensuite ses hypothèses. Aucun programme ne peut les vérifier : le paragraphe précise donc celles que vous avez déclarées et celles qui sont seulement supposées. Les manchots viennent de trois îles et de trois saisons : la borne ne dit rien d’une autre colonie. Ils ont en outre été capturés au nid, par couples, ce que ce tableau n’indique pas : leur indépendance est une approximation. Ajoutez une phrase de ce genre sur vos propres données.

# %% [markdown] lang="en" tags=["stop"]
# This is a good place to stop, or to try your own table. What follows checks the protocol, and does not depend on your data.

# %% [markdown] lang="fr" tags=["stop"]
# Vous pouvez vous arrêter ici, ou essayer votre propre tableau. La suite met le protocole à l’épreuve, et ne dépend pas de vos données.

# %% [markdown] lang="en" tags=["detour"]
# ## A trial where the truth is known
#
# Can we trust the protocol? Let us run the same steps on 200 tables whose true risks we know, with quicker candidates. Each table has 400 rows. The class is 1 when $x > 1/2$, and one label in five is flipped.

# %% [markdown] lang="fr" tags=["detour"]
# ## Un essai où la vérité est connue
#
# Peut-on se fier à ce protocole ? Déroulons les mêmes étapes, avec des candidats plus rapides, sur 200 tableaux pour lesquels le vrai risque est connu. Chacun compte 400 lignes. La classe vaut 1 quand $x > 1/2$, et une étiquette sur cinq est inversée.

# %%
from sklearn.neighbors import KNeighborsClassifier

from coursekit import NoisyThreshold, risk_upper_bound

problem = NoisyThreshold(flip=0.2)
quick = {0: DummyClassifier(), 9: KNeighborsClassifier(9), 3: KNeighborsClassifier(3)}

# %%
def one_project(seed):
    X, y = problem.sample(400, seed=seed)
    seen, unseen = set_aside(prepare(pd.DataFrame({"x": X[:, 0], "y": y}), "y"))
    _, f, _ = choose(quick, seen)
    mistakes = np.sum(f.predict(unseen.X) != unseen.y)
    bound = risk_upper_bound(mistakes, len(unseen), 0.05, method="binomial")
    # The same model again, on the plain arrays that `problem` needs. || Le même modèle, sur les tableaux NumPy que demande `problem`.
    same_f = clone(f).fit(seen.X.to_numpy(), seen.y.astype(int))
    return mistakes / len(unseen), bound, problem.risk(same_f)

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** Each project reports on the winner of a contest between three candidates, with 95% confidence. How many of the 200 bounds will be false?
#
# - **a.** None.
# - **b.** About 10.
# - **c.** About 30, since there are three candidates.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Chaque projet rend compte du gagnant d’un concours entre trois candidats, avec une confiance de 95 %. Combien des 200 bornes seront fausses ?
#
# - **a.** Aucune.
# - **b.** Une dizaine.
# - **c.** Une trentaine, puisqu’il y a trois candidats.

# %% tags=["answer"]
false_bounds = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.predict("false_bounds", false_bounds)

# %% tags=["key"]
false_bounds = prediction(
    "b",
    wrong={
        "a": tr("The binomial bound uses nearly all of the 5% that it is allowed.", "La borne binomiale use presque entièrement des 5 % qui lui sont accordés."),
        "c": tr("The contest was held on the training set. The test set meets one model only.", "Le concours a eu lieu sur la base d’apprentissage. La base de test ne rencontre qu’un seul modèle."),
    },
)

# %% tags=["reveal", "slide"]
errors, bounds, risks = np.transpose([one_project(seed) for seed in range(200)])
figures.rehearsals(errors, bounds, risks)

# %% tags=["claim"]
from scipy.stats import binom

assert 0 < np.sum(bounds < risks) <= binom.ppf(0.99, 200, 0.05)
assert abs(np.mean(errors - risks)) < 3 * np.std(errors - risks) / np.sqrt(200)
dots, kept, broken, line = shown.panels[0].marks
assert np.array_equal(line.y, np.sort(risks)) and line.y[0] >= 0.2 and len(kept.x) + len(broken.x) == 200
for drawn, is_false in ((kept, False), (broken, True)):
    assert np.allclose(binom.cdf(np.rint(100 * dots.y[drawn.x - 1]), 100, drawn.y), 0.05)
    assert np.all((drawn.y < line.y[drawn.x - 1]) == is_false)

# %% [markdown] lang="en" tags=["reveal"]
# The test errors scatter around the true risk, although each model was the winner of a contest. The bound fails {{ np.sum(bounds < risks) }} times. With $\delta = 0.05$, up to 10 of the 200 may fail on average, and chance moves such a count by about {{ np.sqrt(200 * 0.05 * 0.95):.0f }} either way. The authors of the failed projects did nothing wrong. They drew an easy test set, and on real data they would never know it.

# %% [markdown] lang="fr" tags=["reveal"]
# Les erreurs de test se répartissent autour du vrai risque, bien que chaque modèle ait gagné un concours. La borne est fausse {{ np.sum(bounds < risks) }} fois. Avec $\delta = 0{,}05$, la garantie autorise en moyenne 10 échecs sur 200, et le hasard fait varier ce nombre d’environ {{ np.sqrt(200 * 0.05 * 0.95):.0f }} en plus ou en moins. Les auteurs des projets malchanceux n’ont commis aucune faute : ils ont tiré une base de test facile et, sur de vraies données, ne le sauraient jamais.

# %% [markdown] lang="en"
# ## Break it: skip step 2
#
# Take 200 tables whose true risks we know: the class is 1 when $x > 1/2$, and one label in five is flipped. Some rows of each table are duplicates of others, and nobody looks for them. The model is 1-NN, which remembers everything.

# %% [markdown] lang="fr"
# ## Mettons l’hypothèse en défaut : oublions l’étape 2
#
# Prenons 200 tableaux dont nous connaissons le vrai risque : la classe vaut 1 quand $x > 1/2$, et une étiquette sur cinq est inversée. Certaines lignes de chaque tableau sont des doublons, et personne ne les cherche. Le modèle est le 1-NN, qui retient tout.

# %% [markdown] lang="en" tags=["predict"]
# **Predict.** One row in ten is a duplicate. With tables of 1,000 rows instead of 100, the bound will be false:
#
# - **a.** less often;
# - **b.** about as often;
# - **c.** more often.

# %% [markdown] lang="fr" tags=["predict"]
# **Votre pronostic.** Une ligne sur dix est un doublon. Avec des tableaux de 1 000 lignes au lieu de 100, la borne sera fausse :
#
# - **a.** moins souvent ;
# - **b.** à peu près aussi souvent ;
# - **c.** plus souvent.

# %% tags=["answer"]
more_rows = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.predict("more_rows", more_rows)

# %% tags=["key"]
more_rows = prediction(
    "c",
    wrong={
        "a": tr("More rows reduce chance. They do not reduce a bias.", "Plus de lignes réduisent la part du hasard. Elles ne réduisent pas un biais."),
        "b": tr("The bias stays the same, but the margin that used to hide it shrinks.", "Le biais reste le même, mais la marge qui le cachait rétrécit."),
    },
)

# %% tags=["reveal"]
from coursekit import NoisyThreshold

figures.copies_explorer(NoisyThreshold(flip=0.2))

# %% tags=["claim"]
from scipy.stats import binom


def marks(**values):
    return shown.chart(**values).panels[0].marks

def failures(**values):
    return len(marks(**values)[2].x)

assert all(failures(copies=0, rows=rows) <= binom.ppf(0.999, 200, 0.05) for rows in (100, 400, 1000))
assert failures(copies=0.3) > 100 and failures(copies=0.1, rows=100) < failures(copies=0.1, rows=1000)
assert np.mean(marks(copies=0.3)[0].y) < 0.75 * np.mean(marks(copies=0.3)[3].y)
assert np.isclose(np.mean(marks(copies=0.3)[3].y), np.mean(marks(copies=0)[3].y), atol=0.01)
# 1-NN errs when exactly one of two labels is flipped. A test row whose twin was seen costs nothing.
assert np.isclose(np.mean(marks(copies=0)[3].y), 2 * 0.2 * 0.8, atol=0.01)
assert np.isclose(np.mean(marks(copies=0.3)[0].y), 2 * 0.2 * 0.8 * (1 - 2 * 0.3 * 0.75), atol=0.01)
small, large = (marks(copies=0, share=share) for share in (0.1, 0.75))
assert np.mean(large[1].y) - np.mean(large[3].y) < np.mean(small[1].y) - np.mean(small[3].y)

# %% [markdown] lang="en" tags=["reveal"]
# Set the duplicates to 10%, and change the number of rows. Duplicates pull the test error down and leave the true risk where it was. More rows make matters worse: the bound tightens around a wrong number. A guarantee protects you from bad luck, never from a leak.
#
# Last, with no duplicates, change the test set's share, and watch how far the bounds lie from the risk.

# %% [markdown] lang="fr" tags=["reveal"]
# Réglez les doublons à 10 %, et changez le nombre de lignes. Les doublons tirent l’erreur de test vers le bas sans rien changer au vrai risque. Avec plus de lignes, c’est pire : la borne se resserre autour d’un nombre faux. Une garantie protège de la malchance, jamais d’une fuite.
#
# Enfin, sans doublons, changez la proportion réservée au test et observez l’écart entre les bornes et le risque.

# %% [markdown] lang="en"
# Here is what step 2 would have said. We take 300 penguins and enter 100 of them a second time.

# %% [markdown] lang="fr"
# Voici ce qu’aurait dit l’étape 2. Prenons 300 manchots, et saisissons-en 100 une seconde fois.

# %%
penguins = load_table("../data/penguins.csv").sample(300, random_state=0)
with_duplicates = pd.concat([penguins, penguins[:100]], ignore_index=True)
print(*doubts(*set_aside(prepare(with_duplicates, "body_mass_g"))))

# %% tags=["claim"]
from coursekit.project import findings

(finding,) = findings(set_aside(prepare(with_duplicates, "body_mass_g"))[0])
assert finding.about == "copies" and finding.seen < finding.new / 4

# %% [markdown] lang="en"
# ## Exercises
#
# They do not depend on your table. Replace each `...` and run the cell.
#
# **1. Write a function.** `count_copies(training_rows, test_rows)` receives two 2-D NumPy arrays with the same columns. Return how many test rows are equal, in every column, to at least one training row. A row that occurs twice in the test set counts twice.

# %% [markdown] lang="fr"
# ## Exercices
#
# Ils ne dépendent pas de votre tableau. Remplacez chaque `...` puis exécutez la cellule.
#
# **1. Écrire une fonction.** `count_copies(training_rows, test_rows)` reçoit deux tableaux NumPy à deux dimensions, qui ont les mêmes colonnes. Renvoyez le nombre de lignes de test égales, dans toutes les colonnes, à au moins une ligne d’apprentissage. Une ligne présente deux fois dans la base de test compte deux fois.

# %% tags=["answer"]
def count_copies(training_rows, test_rows):
    return ...

exercises.check("count_copies", count_copies)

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
def count_copies(training_rows, test_rows):
    known = {tuple(row) for row in training_rows}
    return sum(tuple(row) in known for row in test_rows)

@count_copies.mistake(tr("You counted distinct rows. A row that is twice in the test set flatters the test error twice.", "Vous avez compté les lignes distinctes. Une ligne présente deux fois dans la base de test flatte deux fois l’erreur de test."))
def distinct(training_rows, test_rows):
    return len(set(map(tuple, training_rows)) & set(map(tuple, test_rows)))

@count_copies.mistake(tr("With an array, `row in array` is true as soon as one column matches. Compare whole rows.", "Avec un tableau NumPy, `row in array` est vrai dès qu’une seule colonne coïncide. Comparez des lignes entières."))
def one_column(training_rows, test_rows):
    return sum(row in training_rows for row in test_rows)

@count_copies.mistake(tr("You counted pairs of equal rows. A test row counts once, however many copies it has.", "Vous avez compté les paires de lignes égales. Une ligne de test compte une seule fois, quel que soit le nombre de ses copies."))
def pairs(training_rows, test_rows):
    return (test_rows[:, None] == training_rows).all(axis=2).sum()

# %% [markdown] lang="en"
# **2. Compute a number.** A test set holds 50 new patients, with 20 scans each. The mean of the patients' error rates is 0.10. What upper bound on the risk for a new patient does Hoeffding's inequality give, with $\delta = 0.05$? Give a number between 0 and 1, to three significant digits.

# %% [markdown] lang="fr"
# **2. Calculer un nombre.** Une base de test compte 50 nouveaux patients, avec 20 radiographies chacun. La moyenne des taux d’erreur des patients vaut 0,10. Quelle borne supérieure du risque sur un nouveau patient l’inégalité de Hoeffding donne-t-elle, pour $\delta = 0{,}05$ ? Donnez un nombre entre 0 et 1, à trois chiffres significatifs.

# %% tags=["answer"]
patient_bound = ...
exercises.check("patient_bound", patient_bound)

# %% tags=["claim"]
from coursekit import kl_upper_bound

assert round(kl_upper_bound(0.10, 50, 0.05), 3) == 0.234

# %% tags=["key"]
@value(
    form="probability",
    hints=[
        tr("Which are independent: the scans or the patients?", "Qu’est-ce qui est indépendant : les radiographies ou les patients ?"),
        tr(r"Add $\sqrt{\ln(1/\delta) / (2n)}$ to the test error, where $n$ counts independent units.", r"Ajoutez $\sqrt{\ln(1/\delta) / (2n)}$ à l’erreur de test, où $n$ est le nombre d’unités indépendantes."),
    ],
    explanation=tr("There are 1,000 scans but only 50 independent numbers. The KL bound would give 0.234; to do much better, find more patients.", "Il y a 1 000 radiographies, mais seulement 50 nombres indépendants. La borne KL donnerait 0,234 ; pour faire bien mieux, il faut plus de patients."),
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
# **3. Predict, then see.** A model predicts marks with a mean squared error of 8. Is that good? The marks have mean 12 and standard deviation 3. What mean squared error will the baseline have, to the nearest whole number? Once you have answered, a simulation shows it.

# %% [markdown] lang="fr"
# **3. Prédire, puis vérifier.** Un modèle prédit des notes d’examen avec une erreur quadratique moyenne de 8. Est-ce bien ? Les notes ont pour moyenne 12 et pour écart type 3. Quelle sera l’erreur quadratique moyenne du modèle de référence, à l’unité près ? Une simulation le montrera après votre réponse.

# %% tags=["answer"]
baseline_error = ...
exercises.check("baseline_error", baseline_error)

# %% tags=["reveal"]
marks, no_features = np.random.default_rng(0).normal(12, 3, 20_000), np.zeros((10_000, 1))
guesses = DummyRegressor().fit(no_features, marks[:10_000]).predict(no_features)
print(tr("test error of the baseline:", "erreur de test du modèle de référence :"), f"{np.mean((marks[10_000:] - guesses) ** 2):.1f}")

# %% tags=["claim"]
assert round(np.mean((marks[10_000:] - guesses) ** 2)) == exercises.questions["baseline_error"]()

# %% tags=["key"]
@value(
    tolerance=0.05,
    hints=[
        tr("In regression, the baseline always predicts the mean.", "En régression, le modèle de référence prédit toujours la moyenne."),
        tr("What do we call the mean squared distance to the mean?", "Comment appelle-t-on la moyenne des carrés des écarts à la moyenne ?"),
    ],
    explanation=tr("The baseline's risk is about the variance of the target. Going from 9 to 8, the model gains little over ignoring every feature.", "Le risque du modèle de référence est à peu près la variance de la cible. En passant de 9 à 8, le modèle fait à peine mieux que s’il ignorait toutes les variables."),
)
def baseline_error():
    return 3.0**2

@baseline_error.mistake(tr("That is the standard deviation. The loss is squared.", "C’est l’écart type. Or la perte est quadratique."))
def not_squared():
    return 3.0

@baseline_error.mistake(tr("That is the error of always predicting 0. The baseline predicts the mean.", "C’est l’erreur d’un modèle qui prédit toujours 0. Le modèle de référence prédit la moyenne."))
def predicts_zero():
    return 12.0**2 + 3.0**2

# %% [markdown] lang="en"
# **4. Choose.** You want to know, on the day of admission, which patients will stay in hospital for over a week. Your table has one row for each patient, and includes the final bill. The bill does not give the answer away completely, so `doubts` asks nothing, and `conclude` bounds the risk by 8%. What do you do?
#
# - **a.** Report 8%: the test set played no part in any choice.
# - **b.** Put the bill in `ignore`, and start again.
# - **c.** Keep the bill, and check the result by nested cross-validation.

# %% [markdown] lang="fr"
# **4. Choisir.** Vous voulez savoir, dès l’admission, quels patients resteront plus d’une semaine à l’hôpital. Votre tableau a une ligne par patient, et contient le montant de la facture finale. La facture ne suffit pas tout à fait à connaître la réponse : `doubts` ne pose donc aucune question, et `conclude` majore le risque par 8 %. Que faites-vous ?
#
# - **a.** J’annonce 8 % : la base de test n’a pesé sur aucun choix.
# - **b.** J’inscris la facture dans `ignore`, et je recommence.
# - **c.** Je garde la facture, et je vérifie le résultat par validation croisée imbriquée.

# %% tags=["answer"]
final_bill = ...  # "a", "b" or "c" || "a", "b" ou "c"
exercises.check("final_bill", final_bill)

# %% tags=["key"]
final_bill = choice(
    "b",
    wrong={
        "a": tr("The bound holds for rows like those of the table, which come with their bill. On the day of admission there is no bill yet.", "La borne vaut pour des lignes semblables à celles du tableau, facture comprise. Le jour de l’admission, il n’y a pas encore de facture."),
        "c": tr("No way of splitting the rows can reveal this leak: the bill gives the answer away in every row.", "Aucun découpage des lignes ne peut révéler cette fuite : la facture trahit la réponse dans chaque ligne."),
    },
    hints=[
        tr("On what does a hospital bill depend?", "De quoi dépend une facture d’hôpital ?"),
        tr("Which columns are known on the day of the prediction?", "Quelles colonnes sont connues le jour de la prédiction ?"),
    ],
    explanation=tr("The bill is computed from the length of the stay. No program can tell when a column becomes known: you must.", "La facture se calcule d’après la durée du séjour. Aucun programme ne sait à quel moment une colonne est connue : c’est à vous de le dire."),
)

# %% [markdown] lang="en"
# **5. Find the faulty step.** A report on the prices of independently sampled houses argues as follows. Which is the **first** false step?
#
# - **a.** The model was chosen and fitted without the test set, so its test losses are i.i.d.
# - **b.** Call $P$ the highest price in the table. Every price in the table lies in $[0, P]$, and so do our clipped predictions.
# - **c.** So the squared loss on a new house lies in $[0, P^2]$.
# - **d.** For a loss in $[0, P^2]$, Hoeffding's margin is $P^2 \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$.

# %% [markdown] lang="fr"
# **5. Trouver l’étape fausse.** Un rapport sur le prix de maisons tirées indépendamment raisonne ainsi. Quelle est la **première** étape fausse ?
#
# - **a.** Le modèle a été choisi et appris sans la base de test, donc ses pertes de test sont i.i.d.
# - **b.** Notons $P$ le prix le plus élevé du tableau. Tous les prix du tableau sont dans $[0, P]$, de même que nos prédictions écrêtées.
# - **c.** Donc la perte quadratique sur une nouvelle maison est dans $[0, P^2]$.
# - **d.** Pour une perte dans $[0, P^2]$, la marge de Hoeffding vaut $P^2 \sqrt{\ln(1/\delta) / (2 m_{\text{test}})}$.

# %% tags=["answer"]
faulty_step = ...  # "a", "b", "c" or "d" || "a", "b", "c" ou "d"
exercises.check("faulty_step", faulty_step)

# %% tags=["key"]
faulty_step = choice(
    "c",
    wrong={
        "a": tr("This holds: to the test set, the model is fixed.", "C’est vrai : pour la base de test, le modèle est fixé."),
        "b": tr("This only describes what was done, and you may clip where you like. What does the report deduce from it?", "Cette étape décrit seulement ce qui a été fait, et l’on peut écrêter les prédictions où l’on veut. Qu’en déduit le rapport ?"),
        "d": tr("This is the right margin for a loss in that range. Is the loss in that range?", "C’est la bonne marge pour une perte dans cet intervalle. Mais la perte y est-elle ?"),
    },
    hints=[
        tr("Hoeffding's range must hold for every possible example.", "L’intervalle de Hoeffding doit valoir pour tous les exemples possibles."),
        tr("Can tomorrow's house cost more than $P$?", "La maison de demain peut-elle coûter plus que $P$ ?"),
    ],
    explanation=tr("A sample's maximum is no limit on the population. One rare mansion, absent from the table, can make up most of the risk.", "Le maximum d’un échantillon ne borne pas la population. Un seul château, rare et absent du tableau, peut faire l’essentiel du risque."),
)

# %% [markdown] lang="en" tags=["recap"]
# ## Recap
#
# - Say what a row is: independent, part of a group, or a moment in time.
# - Set whole units aside for the test, and look for related rows across the split.
# - Choose by cross-validation, with all the preparation in the pipeline, against a baseline.
# - Test once. Report the estimate, the guarantee if there is one, and the assumptions.

# %% [markdown] lang="fr" tags=["recap"]
# ## À retenir
#
# - Dites ce qu’est une ligne : un exemple indépendant, un membre d’un groupe, ou un instant.
# - Mettez de côté des unités entières pour le test, et cherchez les lignes parentes d’une base à l’autre.
# - Choisissez par validation croisée, toute la préparation dans le pipeline, face à un modèle de référence.
# - Testez une seule fois. Donnez l’estimation, la garantie s’il y en a une, et les hypothèses.

# %% [markdown] lang="en"
# The next time someone tells you how good a model is, ask: measured on what, chosen how, and under which assumptions?
#
# If you ran the whole notebook on your own table, this cell says whether a step is waiting for you.

# %% [markdown] lang="fr"
# La prochaine fois qu’on vous dira ce que vaut un modèle, demandez : mesuré sur quoi, choisi comment, et sous quelles hypothèses ?
#
# Si vous avez exécuté tout le notebook sur votre propre tableau, cette cellule indique si une étape vous attend.

# %% tags=["notebook"]
print(steps.status())

# %% [markdown] lang="en" tags=["reading"]
# ## To read more
#
# - scikit-learn's guide, [Common pitfalls and recommended practices](https://scikit-learn.org/stable/common_pitfalls.html): leaks through the preparation of the data, and how pipelines prevent them.
# - Inria's scikit-learn MOOC, [Sample grouping](https://inria.github.io/scikit-learn-mooc/python_scripts/cross_validation_grouping.html): writers hidden in the order of a well-known table of digits.
# - S. Kapoor and A. Narayanan, [Leakage and the Reproducibility Crisis in ML-based Science](https://reproducible.cs.princeton.edu/): the same mistakes, in published research.

# %% [markdown] lang="fr" tags=["reading"]
# ## Pour aller plus loin
#
# - Le guide de scikit-learn, [Common pitfalls and recommended practices](https://scikit-learn.org/stable/common_pitfalls.html) (en anglais) : les fuites dues à la préparation des données, et comment les pipelines les évitent.
# - Le MOOC scikit-learn de l’Inria, [Sample grouping](https://inria.github.io/scikit-learn-mooc/python_scripts/cross_validation_grouping.html) (en anglais) : des scripteurs cachés dans l’ordre d’un célèbre tableau de chiffres.
# - S. Kapoor et A. Narayanan, [Leakage and the Reproducibility Crisis in ML-based Science](https://reproducible.cs.princeton.edu/) (en anglais) : les mêmes erreurs, dans des travaux publiés.

# %% [markdown] lang="en" tags=["next"]
# **Next,** if you wish, three electives: [12 · Stop when you know](12_stop_when_you_know.ipynb), [13 · Scores that are not means](13_scores_that_are_not_means.ipynb) and [14 · Benchmarks and judges](14_benchmarks_and_judges.ipynb).

# %% [markdown] lang="fr" tags=["next"]
# **Suite,** si vous le souhaitez, trois leçons au choix : [12 · S’arrêter dès que l’on sait](12_stop_when_you_know.ipynb), [13 · Des scores qui ne sont pas des moyennes](13_scores_that_are_not_means.ipynb) et [14 · Bancs d’essai et juges](14_benchmarks_and_judges.ipynb).
