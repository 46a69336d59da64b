"""From a table to an honest statement of a model's risk: the steps of lesson 11.

study = prepare(load_table(path), target="price")
training, test = set_aside(study)
... choose with cv_risk(candidate, training.X, training.y, cv=folds(training)), then refit ...
print(conclude(model, training, test))
"""

from coursekit.project.conclusion import Conclusion, conclude
from coursekit.project.splits import doubts, folds, has_twin, set_aside
from coursekit.project.study import Study, prepare

__all__ = [
    "Conclusion", "Study", "conclude", "doubts", "folds", "has_twin", "prepare", "set_aside",
]  # fmt: skip
