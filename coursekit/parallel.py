"""Long work: spread over workers by joblib, with a progress bar if someone is waiting for it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs
from sklearn import config_context, get_config

from coursekit.language import language, speaking, text

SECONDS_BEFORE_BAR = 2.0


def run_all(
    function: Callable[..., Any], tasks: Iterable[tuple], total: int, n_jobs: int | None
) -> Iterator[Any]:
    """Yield `function(*task)` for each of `total` tasks, in order. Tasks are read as needed."""
    if effective_n_jobs(n_jobs) == 1 or total == 1:
        results: Iterator[Any] = (function(*task) for task in tasks)
    else:
        calls = (delayed(_in_worker)(language(), get_config(), function, task) for task in tasks)
        results = Parallel(n_jobs, return_as="generator")(calls)
    if total == 1 or not someone_is_watching():
        yield from results
        return
    from tqdm import tqdm

    layout = text("errors.progress") + " {percentage:3.0f} % |{bar}| {elapsed} + {remaining}"
    yield from tqdm(results, total=total, delay=SECONDS_BEFORE_BAR, leave=False, bar_format=layout)


def someone_is_watching() -> bool:
    """True in a terminal, and in a notebook cell that a person ran.

    Tools that execute notebooks (nbval, nbclient, nbconvert) tell the kernel that nobody can answer
    `input()`. No bar is drawn for them, so saved outputs never depend on the machine's speed.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and hasattr(shell, "get_parent"):
        return bool(shell.get_parent().get("content", {}).get("allow_stdin"))
    return sys.stderr is not None and sys.stderr.isatty()


def _in_worker(lang: str, config: dict, function: Callable[..., Any], task: tuple) -> Any:
    with speaking(lang), config_context(**config):
        return function(*task)
