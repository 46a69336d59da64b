"""Time load_table against pandas on 100,000 rows: `python benchmarks/tables.py`."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from coursekit import load_table

ROWS = 100_000


def sample_table():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"x{i}": rng.normal(50, 20, ROWS).round(2) for i in range(5)})
    return table.assign(
        id=[f"{i:06}" for i in range(ROWS)],
        count=rng.integers(0, 1000, ROWS),
        place=rng.choice(["Nord", "Sud", "Île"], ROWS),
        label=rng.choice(["yes", "no"], ROWS),
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 1500, ROWS), unit="D"),
    )


def cpu_seconds(read, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        table = read()
        times.append(time.process_time() - start)
    return min(times), table


def compare(path, read_with_pandas, repeats=3):
    # pandas is told everything that load_table has to find out.
    peer, expected = cpu_seconds(
        partial(read_with_pandas, path, dtype={"id": str}, parse_dates=["day"]), repeats
    )
    ours, table = cpu_seconds(partial(load_table, path), repeats)
    pd.testing.assert_frame_equal(table, expected, check_dtype=False)
    print(f"{path.name:12} load_table {ours:5.2f} s   pandas {peer:5.2f} s   ×{ours / peer:.1f}")


if __name__ == "__main__":
    table = sample_table()
    french = {"sep": ";", "decimal": ",", "encoding": "cp1252", "date_format": "%d/%m/%Y"}
    with TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder, "english.csv"), index=False, encoding="utf-8")
        compare(path, pd.read_csv)
        table.to_csv(path := Path(folder, "french.csv"), index=False, **french)
        compare(path, partial(pd.read_csv, **french))
        table.to_excel(path := Path(folder, "table.xlsx"), index=False)
        compare(path, pd.read_excel, repeats=1)
