"""Minimizing a plain function, with no data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import Floats, as_floats
from .history import Optimizer
from .ingredients import as_result
from .models import Backward, Labels, Model
from .problem import Problem
from .running import Minimum, run


@dataclass(frozen=True, eq=False)
class _Function(Model):
    """A function is a model whose one score is its value, with that score as the loss."""

    function: Callable[[Floats], float]
    gradient: Callable[[Floats], ArrayLike]
    first: Floats
    regression = calls_yours = True
    may_creep = False

    def start(self, X: Floats, y: Labels) -> Floats:
        return self.first

    def forward(self, w: Floats, X: Floats) -> tuple[Floats, Backward]:
        def backward(slopes: Floats) -> Floats:
            return as_result(self.gradient(w.copy()), len(w), "gradient")

        return as_result(self.function(w.copy()), 1, "function"), backward

    def units(self, w: Floats, X: Floats, y: Labels) -> float:
        return 1.0

    def loss(self, scores: Floats, y: Labels) -> Floats:
        return scores

    def slope(self, scores: Floats, y: Labels) -> Floats:
        return np.ones(1)


def minimize(
    function: Callable[[Floats], float],
    gradient: Callable[[Floats], ArrayLike],
    start: ArrayLike,
    optimizer: Optimizer,
) -> Minimum:
    """Run an optimizer on any function of a vector, given its gradient.

    It returns a `Minimum`, with the last point as `weights`, and the whole path in `history`.

    Args:
        function: Takes a flat array, and gives one number.
        gradient: Takes the same array, and gives one derivative for each entry.
        start: Where to begin.
        optimizer: `GradientDescent`, `LBFGS`, or an `Optimizer` of your own.

    >>> from lfd_core import recipe
    >>> descent = recipe.GradientDescent(rate=0.25, steps=2)
    >>> found = recipe.minimize(lambda w: w @ w, lambda w: 2 * w, [4, -8], descent)
    >>> found.weights.tolist(), found.history.objective.tolist()
    ([1.0, -2.0], [80.0, 20.0, 5.0])
    """
    if not (callable(function) and callable(gradient)):
        raise ValueError("function and gradient must both be functions of a vector")
    model = _Function(function, gradient, as_floats(start, "start").flatten())
    return run(Problem([0], [0], model, objective=model), optimizer, None, must_converge=False)
