"""Give each column its type. What can be read in two ways is settled by evidence, or asked."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from coursekit.common.language import text
from coursekit.tables.layout import warn
from coursekit.tables.spellings import match_date, read_dates, read_numbers

_ERRORS = "#N/A #DIV/0! #VALUE! #VALEUR! #REF! #NAME? #NOM? #NUM! #NOMBRE! #NULL! #NUL!"
MISSING = {"", "N/A", "n/a", "NaN", "nan", "NAN", "null", "NULL", "Null", "<NA>", *_ERRORS.split()}
# These may be labels, so they count as gaps only among numbers, dates and booleans.
PLACEHOLDERS = "NA na - -- – — ? . .. None none ND nd n.d. n.a. NC nc NaT"
_DATE_NAME = r"(?i)(?<![a-z])(date|day|jour)(?![a-z])"  # for a warning only
USUAL_DECIMAL_MARK: dict[str | None, str] = {",": ".", ";": ","}  # for each separator
BOOLEANS = {"true": True, "vrai": True, "false": False, "faux": False}


class Options(NamedTuple):
    separator: str | None
    decimal: str | None
    day_first: bool | None
    first_year: int | None
    missing: Collection[str] | None


def typed(cells: pd.DataFrame, options: Options) -> pd.DataFrame:
    """The table with distinct names, and with numbers, dates and booleans in place of text."""
    table = cells.set_axis(_distinct_names(list(cells.columns)), axis="columns")
    if options.missing is None:
        gaps = MISSING | set(PLACEHOLDERS.split())
    else:
        gaps = {"", *map(str, options.missing)}
    words, word_of_row = {}, {}  # each distinct cell is read once
    for name in table.select_dtypes(exclude=["number", "datetime"]):
        distinct, word_of_row[name] = _distinct_cells(table[name])
        words[name] = _tidy(distinct, in_workbook=options.separator is None)
    known = {name: column[~column.isin(gaps)] for name, column in words.items()}
    readings = {name: _readings(known[name], options) for name in words}
    # One program wrote the whole file, so a clear column settles an ambiguous one.
    in_file = {way for ways in readings.values() for way in _required_ways(ways)}
    if (table.head(1000).select_dtypes(float) % 1 > 0).any(axis=None):
        in_file.add("," if options.separator == ";" else ".")
    na_is_a_gap = any(words[name].eq("NA").any() for name in words if not readings[name].empty)
    for name, column in words.items():
        if not readings[name].empty:
            values = _settled(known[name], readings[name], in_file, options).reindex(column.index)
        elif _are_booleans(known[name]):
            values = column.str.lower().map(BOOLEANS).astype("boolean")
        else:
            values = _labels(column, gaps if options.missing is not None else None, na_is_a_gap)
        table[name] = values.array.take(word_of_row[name])
    for name, column in table.select_dtypes("number").items():
        values = column.to_numpy()
        if (abs(values) < 2**53).all() and (values == values.round()).all():
            table[name] = values.astype("int64")
        # A spreadsheet stores the dates from 1954 to 2064 as these counts of days.
        if re.search(_DATE_NAME, name) and 20_000 < column.min() <= column.max() < 60_000:
            warn("day_numbers", **_first_cell(column, column.notna()))
    return table


def _distinct_cells(column: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """The distinct cells, each under the first line that holds it, and each row's among them."""
    positions = pd.factorize(column.to_numpy())[0]  # numbered in order of first appearance
    is_new = np.diff(np.maximum.accumulate(positions), prepend=-1) > 0
    return column[is_new], positions


def _are_booleans(distinct: pd.Series) -> bool:
    return 0 < len(distinct) < 20 and distinct.astype(str).str.lower().isin(BOOLEANS).all()


def _distinct_names(names: list[str]) -> list[str]:
    """Tidy names. An empty one becomes "column_3", and a second "mass" becomes "mass_2"."""
    taken: dict[str, None] = {}  # a set that keeps its order
    for position, written in enumerate(names, 1):
        base = unicodedata.normalize("NFC", " ".join(written.split())) or f"column_{position}"
        name, copy = base, 1
        while name in taken:
            copy += 1
            name = f"{base}_{copy}"
        taken[name] = None
    return list(taken)


def _tidy(cells: pd.Series, in_workbook: bool) -> pd.Series:
    """One spelling for text that looks the same: no outer spaces, and composed accents."""
    if not in_workbook:
        joined = "".join(cells.tolist())
        if joined.isascii() and joined.isprintable() and " " not in joined:
            return cells  # nothing to tidy
    tidy = cells.astype(str).str.normalize("NFC").str.replace("\xa0", " ").str.strip()
    return tidy.astype(object).mask(cells.map(type).eq(float), cells)


def _first_cell(cells: pd.Series, among: pd.Series) -> dict[str, Any]:
    """The column, line and value of the first cell `among` those chosen, for a message."""
    return {"column": cells.name, "line": int(among.idxmax()), "value": cells[among.idxmax()]}


def _has_codes(cells: pd.Series) -> bool:
    """Whether a number would lose something: a leading zero, or digits past the 15th."""
    code = r"(?m)^(?:\+?0\d(?![\d ]*\.[\d ]*$)[\d .]*|\d{16,})$"
    return re.search(code, "\n".join(map(str, cells.tolist()))) is not None


def _readings(cells: pd.Series, options: Options) -> pd.DataFrame:
    """The cells read in both ways, one column for each. It is empty if they are text.

    The ways are "." and "," for numbers, and True and False (does the day come first?) for dates.
    If only a few cells cannot be read, a warning names one.
    """
    sample = cells.iloc[:: 1 + len(cells) // 30]
    if cells.empty or not any(map(str.isdigit, "".join(map(str, sample)))):
        return pd.DataFrame()
    dates = [cell for cell in sample if match_date(cell)]
    if len(dates) > len(sample) / 2:
        ways = read_dates(cells, options.first_year or 1950)
        best_way = ways.count().idxmax()
        unread = ways[best_way].isna()
    elif _has_codes(sample) or read_numbers(sample).isna().all(axis=None) or _has_codes(cells):
        return pd.DataFrame()
    else:
        ways = read_numbers(cells)
        unread = ways.isna().all(axis="columns")
    if 0 < unread.mean() <= 1 / 3:
        warn("kept_as_text", **_first_cell(cells, unread))
    return pd.DataFrame() if unread.any() else ways


def _required_ways(ways: pd.DataFrame) -> set[Any]:
    """The decimal marks, or the orders of day and month, without which a cell has no value."""
    return {way for way, other in zip(ways, ways.columns[::-1], strict=True) if ways[other].hasnans}


def _settled(cells: pd.Series, ways: pd.DataFrame, in_file: set, options: Options) -> pd.Series:
    """The cells' values, read in the right way. It raises if that matters and cannot be told."""
    one, other = ways.columns
    is_date = "." not in ways
    is_ambiguous = ways.notna().all(axis="columns") & (ways[one] != ways[other])
    if is_date:
        chosen = _date_orders(ways, in_file, options)
    else:
        chosen = _decimal_marks(cells, ways, is_ambiguous, in_file, options)
    if is_ambiguous.any() and len(chosen) != 1:
        key = "tables.which_date_order" if is_date else "tables.which_decimal"
        raise ValueError(text(key, **_first_cell(cells, is_ambiguous)))
    values = ways[one].fillna(ways[other]) if one in chosen else ways[other].fillna(ways[one])
    if is_date and options.first_year is None:
        _check_century(cells, values)
    return values


def _date_orders(ways: pd.DataFrame, in_file: set, options: Options) -> set[Any]:
    """The orders of day and month that the column, or else the user, or else the file gives."""
    if required := _required_ways(ways):
        return required
    if options.day_first is not None:
        return {options.day_first}
    return in_file & {True, False}


def _decimal_marks(
    cells: pd.Series, ways: pd.DataFrame, is_ambiguous: pd.Series, in_file: set, options: Options
) -> set[Any]:
    """The decimal marks that the user, or else the column, or else the file gives."""
    if options.decimal is not None:
        return {options.decimal}
    if required := _required_ways(ways):
        return required
    marks, ambiguous = in_file & {".", ","}, cells[is_ambiguous]
    usual = USUAL_DECIMAL_MARK.get(options.separator)
    if not marks and usual and all(usual in cell for cell in ambiguous):
        marks = {usual}
    if len(ambiguous) and cells.str.isdecimal().any():
        # Beside 850, the zeros of 1,200 are not decimals, whatever other columns do.
        marks -= {cell[-4:-3] for cell in ambiguous if cell.endswith("0")}
    return marks


def _check_century(cells: pd.Series, dates: pd.Series) -> None:
    """Warn of years with two digits, and refuse one that was read as lying in the future."""
    is_short = ~cells.str.contains(r"\d{4}")
    if not is_short.any():
        return
    is_ahead = is_short & (dates.dt.year > pd.Timestamp.now().year)
    if is_ahead.any():
        raise ValueError(text("tables.which_century", **_first_cell(cells, is_ahead)))
    warn("century", **_first_cell(cells, is_short), year=dates[is_short].iloc[0].year)


def _labels(cells: pd.Series, gaps: set[str] | None, na_is_a_gap: bool) -> pd.Series:
    """The cells as text, with their gaps. `gaps` are the user's, if they named any."""
    labels = cells.astype(str)
    if gaps is None and "NA" in cells.to_numpy():
        # Beside EU and APAC, NA is North America.
        others = labels[~labels.isin({"NA", *MISSING})]
        is_code = len(others) > 0 and others.str.fullmatch("[A-Z]{2,5}").all()
        if is_code or not na_is_a_gap:
            warn("na_is_label" if is_code else "na_is_gap", **_first_cell(labels, labels == "NA"))
        gaps = MISSING if is_code else {"NA", *MISSING}
    return labels.mask(cells.isin(gaps or MISSING))
