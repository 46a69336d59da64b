"""The grader loads no library that a sheet imports only for its students."""

import pytest

from coursetools.grading.mark.judging.views import without_unused_libraries


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import not_installed\nfrom absent.part import thing\nview = 1", "view"),
        ("import math as m, os\nimport json\ndef view(): return m.pi", "m os view"),
        ("import os.path\nview = os.path.join", "os view"),
        ("from json import loads as view\nimport math", "view"),
        # One import of a library may be there to make the next one work.
        ("from json import tool\nfrom json import loads\nview = loads", "tool loads view"),
        (
            "from keyword import *\nview = iskeyword",
            "iskeyword issoftkeyword kwlist softkwlist view",
        ),
        ("from __future__ import annotations\ndef view(x: Later): pass", "annotations view"),
    ],
)
def test_only_the_libraries_in_use_are_imported(code, names):
    namespace = {}
    exec(without_unused_libraries(code, {"view"}), namespace)
    assert namespace.keys() - {"__builtins__"} == set(names.split())
