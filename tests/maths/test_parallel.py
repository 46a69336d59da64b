import io
import multiprocessing
import os
import sys
import time

import nbformat
import numpy as np
import pytest
from joblib import parallel_config
from joblib.externals.loky import get_reusable_executor
from nbclient import NotebookClient
from sklearn.dummy import DummyRegressor
from sklearn.tree import ExtraTreeRegressor

from coursekit import NoisySine, kfold_risk, polynomial, simulate
from coursekit._engine import parallel
from coursekit.common.language import language, speaking

X, y = NoisySine().sample(30)


@pytest.fixture(scope="module", autouse=True)
def no_worker_left_behind():
    yield
    get_reusable_executor().shutdown()


def numbers(n_jobs):
    batched = simulate(NoisySine(), polynomial(4), 30, 2000, n_jobs=n_jobs)
    refitted = simulate(NoisySine(), ExtraTreeRegressor(), 8, 4, n_jobs=n_jobs)
    folds = kfold_risk(ExtraTreeRegressor(random_state=0), X, y, n_jobs=n_jobs)
    return np.concatenate([batched.kfold, batched.risk, refitted.loo, refitted.risk, folds.losses])


def worker_ids(n_jobs):
    return set(parallel.run_all(os.getpid, [()] * 8, 8, n_jobs))


def test_workers_give_the_same_numbers_and_speak_the_language():
    assert numbers(2) == pytest.approx(numbers(1), rel=1e-12)
    assert os.getpid() not in worker_ids(2)
    with speaking("fr"):
        assert list(parallel.run_all(language, [(), ()], 2, n_jobs=2)) == ["fr", "fr"]


def test_an_error_while_making_tasks_is_not_lost():
    def tasks():
        yield from [(0.01,)] * 12
        raise ValueError("no more")

    with pytest.raises(ValueError, match="no more"):
        list(parallel.run_all(time.sleep, tasks(), 1000, n_jobs=2))


def test_an_interrupt_stops_the_workers():
    results = parallel.run_all(time.sleep, [(0,)] + [(600,)] * 9, 10, n_jobs=2)
    next(results)
    workers = [child for child in multiprocessing.active_children() if "Loky" in child.name]
    with pytest.raises(KeyboardInterrupt):
        results.throw(KeyboardInterrupt)
    assert workers and not any(worker.is_alive() for worker in workers)


def test_a_dask_cluster_gives_the_same_numbers():
    distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.Client(host="127.0.0.1", **options) as client, parallel_config("dask"):
        on_cluster = numbers(None)
        assert worker_ids(None) <= set(client.run(os.getpid).values())
    assert on_cluster == pytest.approx(numbers(1), rel=1e-12)


@pytest.mark.parametrize("terminal, wait, drawn", [(1, 0, True), (1, 600, False), (0, 0, False)])
def test_the_bar_needs_a_terminal_and_a_long_run(monkeypatch, terminal, wait, drawn):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(parallel, "SECONDS_BEFORE_BAR", wait)
    with speaking("fr"):
        kfold_risk(DummyRegressor(), X, y)
    assert "Calcul en cours" in stream.getvalue() if drawn else not stream.getvalue()


def test_a_notebook_shows_the_bar_only_to_a_person():
    code = (
        "from coursekit._engine import parallel; parallel.SECONDS_BEFORE_BAR = 0\n"
        "done = list(parallel.run_all(abs, [(1,), (2,)], 2, None))"
    )
    client = NotebookClient(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    with client.setup_kernel():
        assert client.execute_cell(client.nb.cells[0], 0).outputs == []
        client.kc.allow_stdin = True  # As JupyterLab asks.
        outputs = client.execute_cell(client.nb.cells[0], 0).outputs
        assert "Computing" in outputs[0].text
        assert {output.name for output in outputs} == {"stdout"}, "stderr leaves a red box"
