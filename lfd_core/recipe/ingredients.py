"""A reader's own ingredients, held to their interface, so that the optimizers can trust them."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import Floats

Method: TypeAlias = Callable[..., Any]


def require(ingredient: object, name: str, *methods: str) -> None:
    if isinstance(ingredient, type):
        raise ValueError(f"{name} is a class: write {ingredient.__name__}(...), with parentheses")
    if not all(hasattr(ingredient, method) for method in methods):
        raise ValueError(f"{name} must have {' and '.join(methods)}, and {ingredient!r} does not")


def offers(ingredient: object, shortcut: str, definition: str) -> bool:
    """Whether it has the shortcut, and did not inherit that from a class with another definition.

    A subclass of `L1` with a `value` of its own is not served by L1's `shrink`.
    """
    for owner in ingredient, *type(ingredient).__mro__:
        names = getattr(owner, "__dict__", ())
        if shortcut in names or definition in names:
            return shortcut in names
    return hasattr(ingredient, shortcut)


def as_result(result: ArrayLike, count: int, name: str) -> Floats:
    numbers = np.array(result, dtype=float).ravel()
    if len(numbers) != count:
        raise ValueError(f"{name} must return {count} number(s), but returned {len(numbers)}")
    return numbers


def guard_forward(forward: Method) -> Method:
    return forward if is_ours(forward) else partial(_call_forward, forward)


def guard_objective(objective: object, name: str) -> Method:
    method = getattr(objective, name)
    return method if is_ours(method) else partial(_call_objective, method, name)


def is_ours(part: object) -> bool:
    """Our ingredients and their methods need no checks, which would slow each step of SGD."""
    in_library = str(getattr(part, "__module__", "")).startswith("lfd_core.")
    return part is None or (in_library and not getattr(part, "calls_yours", False))


def _call_forward(forward: Method, w: Floats, X: Floats) -> tuple[Floats, Method]:
    scores, backward = forward(w.copy(), X)
    if np.ndim(scores) < 2 or np.shape(scores)[1] == 1:  # not one column for each class
        scores = as_result(scores, len(X), "forward, with a score for each example,")
    return np.asarray(scores), lambda slopes: as_result(backward(slopes), len(w), "backward")


def _call_objective(method: Method, name: str, scores: Floats, y: Any) -> Floats:
    """The method may work in place, or return a list. A curvature may be one number for all."""
    result = method(scores.copy(), y.copy())
    if name == "curvature":
        result = np.broadcast_to(result, len(y))
    like = scores if name == "slope" else y
    what = f"{name}, for each example and not as a sum or mean,"
    return as_result(result, like.size, what).reshape(like.shape)
