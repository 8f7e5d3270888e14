"""What an optimizer reports, and the record that `fit` keeps of it."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from .._inputs import Floats, Integers
from .problem import Problem


class Progress(NamedTuple):
    """What an optimizer may yield in place of bare weights, to do its own counting.

    Build it as `Progress(weights, steps, examples, value=None)`: the weights, all the steps and
    examples that it took to reach them, and J there if that is known.
    """

    weights: Floats
    steps: int
    examples: int
    value: float | None = None


Path: TypeAlias = Generator[Floats | Progress, None, bool | None]


class Optimizer(Protocol):
    """Any object with a method `minimize`. The example is gradient descent with momentum.

    An optimizer only makes steps: `fit` keeps the history, stops the run, and reports divergence.
    If the optimizer also has ``has_converged(J, records)``, `fit` asks it after each step, with
    the list of every `Progress` so far, and stops at the first True. It asks ``has_diverged``
    likewise, once, of a run that ends without converging.

    >>> from lfd_core import recipe
    >>> class Momentum:
    ...     def minimize(self, J, w):
    ...         v = 0
    ...         for step in range(100):
    ...             v = 0.5 * v - 0.1 * J.gradient(w)
    ...             w = w + v
    ...             yield w
    >>> model = recipe.LinearRegression()
    >>> g = recipe.fit([0, 1, 2], [1, 3, 5], model, optimizer=Momentum())
    >>> g.weights.round(3).tolist()
    [1.0, 2.0]
    """

    def minimize(self, J: Problem, w: Floats) -> Path:
        """Start at w, yield the weights after each step, and return True if they are optimal.

        J is a `Problem`: `J(w)` is its value, and `J.gradient(w)` its gradient. If you return
        nothing, the fit's `converged` is False. Each yield counts as one step over all the
        examples, unless it is a `Progress`.
        """


@dataclass(frozen=True, eq=False)
class History:
    """One row for the start, and one for each report after it. A closed form has just its answer.

    Attributes:
        weights: Shape (rows, number of weights).
        steps: The steps taken so far.
        examples: The examples that those steps used, counting repeats.
        objective: J, on all the examples.
    """

    weights: Floats
    steps: Integers
    examples: Integers
    objective: Floats

    @classmethod
    def of(cls, records: list[Progress]) -> "History":
        weights, steps, examples, values = zip(*records, strict=True)
        counts = np.array([steps, examples], dtype=np.int64)
        return cls(np.array(weights), counts[0], counts[1], np.array(values))

    def __len__(self) -> int:
        return len(self.steps)


class DivergenceError(ValueError):
    """J or the weights ran away. `history` holds the run up to then."""

    history: History

    def __str__(self) -> str:
        return super().__str__() or (
            "the fit diverged: lower the rate, standardize any features, or check any gradient"
            " of your own"
        )


class NoOptimumError(ValueError):
    """J goes on falling as the weights grow, so no weights are best."""
