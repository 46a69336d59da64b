# %% [markdown] lang="en"
# # Your own numbers
#
# Run the first cell. Then put your own numbers in one of the others, and run it. [Which method?](which_method.ipynb) says what each result assumes. The course's site has a page of the same name, which does all this with nothing installed.

# %% [markdown] lang="fr"
# # Vos propres chiffres
#
# Exécutez la première cellule. Mettez ensuite vos propres chiffres dans l’une des autres, et exécutez-la. [Quelle méthode ?](which_method.ipynb) dit ce que suppose chaque résultat. Le site du cours a une page du même nom, qui fait tout cela sans rien installer.

# %%
import pandas as pd

from coursekit import evaluate, labels_needed, set_language, solve_bound

set_language(tr("en", "fr"))

# %% [markdown] lang="en"
# ## Columns
#
# Put your file in the folder `data`, and name its columns. Leave out `groups` if the rows are independent. In this example, a judge predicts which answers of a language model are wrong. For two models, import `compare`, and give it `y, old, new`.

# %% [markdown] lang="fr"
# ## Des colonnes
#
# Déposez votre fichier dans le dossier `data`, et nommez ses colonnes. Retirez `groups` si les lignes sont indépendantes. Dans cet exemple, un juge prédit quelles réponses d’un modèle de langue sont fausses. Pour deux modèles, importez `compare`, et donnez-lui `y, old, new`.

# %%
table = pd.read_csv("../data/model_answers.csv")
y, predicted, groups = table["small_loss"], table["small_judged"], table["topic"]

print(evaluate(y, predicted, metric="accuracy", groups=groups))

# %% [markdown] lang="en"
# ## Counts
#
# The accuracy, from the numbers of right and wrong answers.

# %% [markdown] lang="fr"
# ## Des comptages
#
# L’exactitude, à partir des nombres de réponses justes et fausses.

# %%
right, wrong = 188, 12

print(evaluate([1] * (right + wrong), [1] * right + [0] * wrong))

# %% [markdown] lang="en"
# ## A plan
#
# How many labels give an 80% chance of showing an error rate under 3%, if it is really 2%? And of detecting a gain of 1 point, if the two models disagree on 5% of the rows?

# %% [markdown] lang="fr"
# ## Un plan
#
# Combien d’étiquettes donnent 80 % de chances de montrer que le taux d’erreur est inférieur à 3 %, s’il vaut en réalité 2 % ? Et de détecter un gain de 1 point, si les deux modèles sont en désaccord sur 5 % des lignes ?

# %%
print(labels_needed(risk=0.02, under=0.03, power=0.8))
print(labels_needed(gain=0.01, disagreement=0.05, power=0.8))

# %% [markdown] lang="en"
# ## A margin
#
# Hoeffding's bound: give two of `m_test`, `epsilon` and `delta`, and get the third.

# %% [markdown] lang="fr"
# ## Une marge
#
# La borne de Hoeffding : donnez deux des trois nombres `m_test`, `epsilon` et `delta`, et vous obtenez le troisième.

# %%
solve_bound(epsilon=0.01, delta=0.05)
