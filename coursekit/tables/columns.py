"""Give each column its type. What can be read in two ways is settled by evidence, or asked."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from coursekit.common.language import text
from coursekit.tables.layout import warn
from coursekit.tables.spellings import (
    BOOLEANS,
    MISSING,
    looks_like_a_date,
    looks_like_a_number,
    match_date,
    read_dates,
    read_numbers,
)

_DATE_NAME = r"(?i)(?<![a-z])(date|day|jour)(?![a-z])"  # for a warning only
# As a number, a code would lose something: a leading zero, or its digits past the 15th.
_CODE = re.compile(r"(?m)^(?:\+?0\d(?![\d ]*\.[\d ]*$)[\d .]*|\d{16,})$")
USUAL_DECIMAL_MARK: dict[str | None, str] = {",": ".", ";": ","}  # for each separator


class Options(NamedTuple):
    separator: str | None
    decimal: str | None
    day_first: bool | None
    first_year: int | None
    missing: Collection[str] | None


def typed(cells: pd.DataFrame, gaps: set[str], options: Options) -> pd.DataFrame:
    """The table with distinct names, and with numbers, dates and booleans in place of text."""
    table = cells.set_axis(_distinct_names(list(cells.columns)), axis="columns")
    words, word_of_row = {}, {}  # each distinct cell is read once
    for name in table.select_dtypes(exclude=["number", "datetime"]):
        distinct, word_of_row[name] = _distinct_cells(table[name])
        words[name] = _tidy(distinct, in_workbook=options.separator is None)
    known = {name: column[~column.isin(gaps)] for name, column in words.items()}
    readings = {name: _readings(known[name], options) for name in words}
    # One program wrote the whole file, so a clear column settles an ambiguous one.
    in_file = {way for ways in readings.values() for way in _required_ways(ways)}
    pandas_read_decimals = (table.head(1000).select_dtypes(float) % 1 > 0).any(axis=None)
    if pandas_read_decimals:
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
        if _are_whole(values := column.to_numpy()):
            table[name] = values.astype("int64")
        if _may_count_days(column):
            warn("day_numbers", **_first_cell(column, column.notna()))
    return table


def _are_whole(values: np.ndarray) -> bool:
    are_exact = abs(values) < 2**53  # beyond this, every float is whole
    return bool(are_exact.all() and (values == values.round()).all())


def _may_count_days(column: pd.Series) -> bool:
    """A spreadsheet stores the dates from 1954 to 2064 as counts of days, from 20,000 to 60,000."""
    if not re.search(_DATE_NAME, str(column.name)):
        return False
    return bool(column.min() > 20_000 and column.max() < 60_000)


def _distinct_cells(column: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """The distinct cells, each under the first line that holds it, and each row's among them."""
    positions = pd.factorize(column.to_numpy())[0]  # numbered in order of first appearance
    is_new = np.diff(np.maximum.accumulate(positions), prepend=-1) > 0
    return column[is_new], positions


def _are_booleans(distinct: pd.Series) -> bool:
    if distinct.empty or len(distinct) >= 20:  # too many to be spellings of true and false
        return False
    return distinct.astype(str).str.lower().isin(BOOLEANS).all()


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
    return _CODE.search("\n".join(map(str, cells.tolist()))) is not None


def _readings(cells: pd.Series, options: Options) -> pd.DataFrame:
    """The cells read in both ways, one column for each. It is empty if they are text.

    The ways are "." and "," for numbers, and True and False (does the day come first?) for dates.
    """
    sample = cells.iloc[:: 1 + len(cells) // 30]
    if not any(re.search(r"\d", str(cell)) for cell in sample):
        return pd.DataFrame()
    dates = [cell for cell in sample if match_date(cell)]
    if len(dates) > len(sample) / 2:
        ways = read_dates(cells, options.first_year or 1950)
        best_way = ways.count().idxmax()
        unread = ways[best_way].isna()
    elif read_numbers(sample).isna().all(axis=None):
        _warn_of_unread_values(sample, unread=sample)
        return pd.DataFrame()
    elif _has_codes(sample):  # this spares reading a whole column of identifiers
        _warn_of_uneven_codes(sample)
        return pd.DataFrame()
    elif _has_codes(cells):
        _warn_of_uneven_codes(cells)
        return pd.DataFrame()
    else:
        ways = read_numbers(cells)
        unread = ways.isna().all(axis="columns")
    if not unread.any():
        return ways
    if unread.mean() <= 1 / 3:
        warn("kept_as_text", **_first_cell(cells, unread))
    else:
        _warn_of_unread_values(sample, unread=cells[unread])
    return pd.DataFrame()


def _warn_of_unread_values(sample: pd.Series, unread: pd.Series) -> None:
    """Warn if a column stays text though half of its cells look like dates, or like numbers."""
    first_unread = _first_cell(unread, unread.notna())
    if sample.map(looks_like_a_date).mean() >= 1 / 2:
        warn("unread_dates", **first_unread)
    elif sample.map(looks_like_a_number).mean() >= 1 / 2:
        warn("unread_numbers", **first_unread)


def _warn_of_uneven_codes(cells: pd.Series) -> None:
    """Codes are padded to one length. Among cells of several lengths, 007 may be a number."""
    words = list(map(str, cells.tolist()))
    if len(set(map(len, words))) > 1:
        is_code = pd.Series([bool(_CODE.search(word)) for word in words], cells.index)
        warn("kept_as_codes", **_first_cell(cells, is_code))


def _required_ways(ways: pd.DataFrame) -> set[Any]:
    """The decimal marks, or the orders of day and month, without which a cell has no value."""
    if ways.empty:
        return set()
    one, other = ways.columns
    required = set()
    if ways[other].hasnans:
        required.add(one)
    if ways[one].hasnans:
        required.add(other)
    return required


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
    preferred, fallback = (one, other) if one in chosen else (other, one)
    values = ways[preferred].fillna(ways[fallback])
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
    all_have_the_usual_mark = usual and all(usual in cell for cell in ambiguous)
    if not marks and all_have_the_usual_mark:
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
