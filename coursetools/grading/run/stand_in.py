"""Follow-through: put the solution in place of a wrong answer, for the answers that use it."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np


def stand_in(theirs: Any, solution: Any) -> Any:
    """The solution. If it is a function, it can be called as the student calls their own."""
    if not callable(solution):
        return solution
    count = len(inspect.signature(solution).parameters)

    def adapted(*args: Any, **kwargs: Any) -> Any:
        arguments = _in_order(theirs, args, kwargs)[:count]
        try:
            return solution(*arguments)
        except (TypeError, ValueError):  # theirs may take arrays where ours takes numbers
            return np.vectorize(solution)(*arguments)

    return adapted


def _in_order(function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> list[Any]:
    """The student may have renamed the parameters, or given them defaults."""
    bound = inspect.signature(function).bind(*args, **kwargs)
    bound.apply_defaults()
    return [*bound.args, *bound.kwargs.values()]
