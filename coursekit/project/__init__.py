"""From a table to an honest statement of a model's risk: the steps of lesson 11.

study = prepare(load_table(path), target="price")
training, test = set_aside(study)
... choose with validate(candidate, training), then refit ...
print(conclude(model, training, test))
"""

from coursekit.project.conclusion import Conclusion, clipped, conclude
from coursekit.project.dependence import Finding, findings
from coursekit.project.questions import doubts
from coursekit.project.splits import folds, set_aside, validate
from coursekit.project.steps import Steps
from coursekit.project.study import Study, prepare

__all__ = [
    "Conclusion", "Finding", "Steps", "Study", "clipped", "conclude", "doubts", "findings",
    "folds", "prepare", "set_aside", "validate",
]  # fmt: skip
