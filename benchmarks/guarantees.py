"""How often lesson 11 asks the right question, and how often a needless one.

python benchmarks/guarantees.py [--tables 20] [--seed 0] [--only WORD] [kinds.py]

The module, tests/simulated_tables.py by default, has a dictionary KINDS from names to functions.
Each takes a NumPy generator and returns `(table, target, shown_by)`, and options for `prepare`
as a fourth item if it needs any. `shown_by` says what shows the dependence: the name of a column
or of a level of the index ("index" if it has none), "order", "copies", or a tuple of these, any
of which will do. It is None for independent rows, where any question is needless.
"""

import argparse
import runpy
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from coursekit.project import findings, prepare, set_aside

OUR_KINDS = Path(__file__).parents[1] / "tests" / "simulated_tables.py"


def trial(kind: Callable, rng: np.random.Generator) -> tuple[bool, bool, bool]:
    """Whether the table is dependent, gets a question, and gets the one on its dependence."""
    table, target, shown_by, *options = kind(rng)
    training, _ = set_aside(prepare(table, target, **dict(*options)))
    found = findings(training)
    expected = {shown_by} if isinstance(shown_by, str) else set(shown_by or ())
    on_dependence = [finding for finding in found if finding.kind != "giveaway"]
    named = {name for finding in on_dependence for name in (finding.about, *finding.columns)}
    return bool(expected), bool(found), bool(expected & named)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kinds", nargs="?", default=str(OUR_KINDS))
    parser.add_argument("--tables", type=int, default=20, help="tables of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="only the kinds whose name has this word")
    arguments = parser.parse_args()

    print(f"{f'Of {arguments.tables} tables':40} any question  its question  CPU s each")
    results = []
    for name, kind in runpy.run_path(arguments.kinds)["KINDS"].items():
        if arguments.only not in name:
            continue
        rng, start = np.random.default_rng([arguments.seed, *name.encode()]), time.process_time()
        trials = [trial(kind, rng) for _ in range(arguments.tables)]
        seconds = (time.process_time() - start) / arguments.tables
        dependent, asked, right = np.sum(trials, axis=0)
        print(f"{name:40} {asked:12} {right if dependent else '':>13} {seconds:11.2f}", flush=True)
        results += trials

    dependent, asked, right = np.transpose(results)
    print(f"Dependent tables that get their question: {right.sum()} of {dependent.sum()}")
    print(f"Independent tables that get one: {asked[~dependent].sum()} of {(~dependent).sum()}")


if __name__ == "__main__":
    main()
