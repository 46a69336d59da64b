"""A doubt, and what the searches for groups and for an order share."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coursekit._engine.inputs import Array
from coursekit.common.language import text
from coursekit.project.evidence import Leak, outcomes, ranks
from coursekit.project.study import Study
from coursekit.project.wording import shown

MOST_TRIED = 8  # columns tried as groups, and as clocks


@dataclass(frozen=True)
class Doubt:
    kind: str  # "copies", "group", "clusters", "order" or "time"
    column: str | None
    evidence: Leak

    def finding(self, study: Study) -> str:
        seen, unseen = (shown(error, study) for error in (self.evidence.seen, self.evidence.unseen))
        error = text(f"project.quick_{study.task}")
        return text(
            f"project.found_{self.kind}", name=self.column, error=error, seen=seen, unseen=unseen
        )

    def question(self) -> str:
        return text(f"project.ask_{self.kind}", name=self.column)


class Search:
    """Each leak that is found is then held out, so that one cause raises one doubt."""

    def __init__(self, training: Study, test: Study) -> None:
        self.study = study = training
        self.whole = pd.concat([training.columns, test.columns]).sort_index()
        self.X = np.column_stack([ranks(study.X[name]) for name in study.X])
        self.Y, self.units = outcomes(study.y), study.units
        self.explained: list[str] = []  # columns found to mark groups

    def features_but(self, *names: str) -> Array:
        kept = self.X[:, ~self.study.X.columns.isin([*names, *self.explained])]
        return kept if kept.size else np.zeros((len(kept), 1))
