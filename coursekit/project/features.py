"""Turn columns into features. Nothing here is fitted: gaps and scales are left to the pipeline."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

_IDENTIFIER = re.compile(
    r"(.* )?(id|uuid|identifier|identifiant|matricule)|(id|identifiant|num[ée]ro) .*|"
    r"index|rownames|column 1|"
    r"(patient|subject|sujet|participant|user|utilisateur|customer|client|student|étudiant|élève|"
    r"person|individual|individu)( ?id| no| number| code| name)?"
)


_TIME = re.compile(
    r"date|datetime|timestamp|horodatage|year|ann[ée]e|week|semaine|p[ée]riode?", re.I
)


def is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def is_named_as_identifier(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).strip().lower()
    return bool(_IDENTIFIER.fullmatch(words))


def may_be_time(column: pd.Series) -> bool:
    """Dates, or a long run of years or weeks."""
    named = _TIME.fullmatch(str(column.name)) and column.nunique() > 10
    return is_datetime64_any_dtype(column) or bool(named)


def is_identifier(column: pd.Series) -> bool:
    """A name, a code or a row number. A model could learn the order of the file from it."""
    values = column.dropna()
    if is_datetime64_any_dtype(column):
        return False
    if is_number(column):
        if (values % 1 != 0).any():
            return False
        if (
            len(values) > 10
            and values.is_unique
            and values.max() - values.min() < 1.2 * len(values)
        ):
            return True
    elif values.nunique() > max(10, len(values) / 2):
        return True
    return is_named_as_identifier(str(column.name))


def labels(column: pd.Series) -> pd.Series:
    """Text, with "Male" and "male" in their commoner spelling. Single letters keep their case."""
    written = column.astype(object).map(str, na_action="ignore")
    commonest: dict[str, str] = {}
    spelling = {
        label: commonest.setdefault(label.casefold() if len(label) > 1 else label, label)
        for label in written.value_counts().index
    }
    return written.map(spelling).astype(object)


def features(table: pd.DataFrame) -> pd.DataFrame:
    """Floats and text. A date becomes a count of days, a month, a day of the week and an hour."""
    made = {}
    for name, column in table.items():
        if is_datetime64_any_dtype(column):
            when = column.dt.tz_localize(None)
            made[f"{name}"] = (when - pd.Timestamp(0)) / pd.Timedelta(days=1)
            for part in ("month", "day_of_week", "hour"):
                made[f"{name}.{part}"] = getattr(when.dt, part).astype(float)
        elif is_number(column):
            made[f"{name}"] = column.astype(float).replace([np.inf, -np.inf], np.nan)
        else:
            made[f"{name}"] = labels(column)
    return pd.DataFrame(made)
