"""Long work: spread over workers by joblib, with a progress bar if someone is waiting for it."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs
from sklearn import config_context, get_config

from coursekit.common.language import language, speaking, text

SECONDS_BEFORE_BAR = 2.0


def run_all(
    function: Callable[..., Any], tasks: Iterable[tuple], total: int, n_jobs: int | None
) -> Generator[Any]:
    """Yield `function(*task)` for each of `total` tasks, in order. Tasks are read as needed.

    An interrupt, or closing the generator, stops the workers.
    """
    if total == 1 or effective_n_jobs(n_jobs) == 1:
        results: Generator[Any] = (function(*task) for task in tasks)
    else:
        results = _on_workers(function, tasks, n_jobs)
    with closing(results):
        yield from _with_bar(results, total) if total > 1 and someone_is_watching() else results


def someone_is_watching() -> bool:
    """True in a terminal, and in a notebook cell that a person ran.

    Tools that execute notebooks (nbval, nbclient, nbconvert) tell the kernel that nobody can answer
    `input()`. No bar is drawn for them, so saved outputs never depend on the machine's speed.
    """
    if (shell := _notebook()) is not None:
        return bool(shell.get_parent().get("content", {}).get("allow_stdin"))
    return sys.stderr is not None and sys.stderr.isatty()


def _notebook() -> Any:
    """The shell of the notebook that we run in, if any."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "get_parent") else None


def _with_bar(results: Iterable[Any], total: int) -> Iterable[Any]:
    try:
        from tqdm import tqdm
    except ModuleNotFoundError:  # a sheet runs in any Jupyter, and can do without the bar
        return results

    layout = text("errors.progress") + " {percentage:3.0f} % |{bar}| {elapsed} + {remaining}"
    # Jupyter paints stderr red, and keeps the red box once the bar is erased.
    stream = sys.stderr if _notebook() is None else sys.stdout
    return tqdm(
        results, total=total, delay=SECONDS_BEFORE_BAR, leave=False, bar_format=layout, file=stream
    )


def _on_workers(
    function: Callable[..., Any], tasks: Iterable[tuple], n_jobs: int | None
) -> Generator[Any]:
    settings, failures = (language(), get_config()), []

    def calls() -> Generator[Any]:
        # joblib reads the tasks in another thread, where an error would just end them early.
        try:
            for task in tasks:
                yield delayed(_in_worker)(*settings, function, task)
        except BaseException as error:
            failures.append(error)

    yield from Parallel(n_jobs, return_as="generator")(calls())
    if failures:
        raise failures[0]


def _in_worker(lang: str, config: dict, function: Callable[..., Any], task: tuple) -> Any:
    with speaking(lang), config_context(**config):
        return function(*task)
