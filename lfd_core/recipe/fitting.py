"""`fit`, which puts the ingredients together, and the hypothesis that it returns."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike, NDArray

from .._inputs import Floats, Seed, as_count, as_generator, refuse_too_large
from .descent import PLA
from .history import Optimizer
from .ingredients import is_ours
from .lbfgs import LBFGS
from .models import Model
from .objectives import ConditionalLikelihood, Objective, PerceptronLoss, SquaredError
from .penalties import Penalty
from .problem import Problem
from .running import Minimum, run
from .solvers import ClosedForm, Newton


@dataclass(frozen=True, eq=False)
class Fit(Minimum):
    """What `fit` returns: the final hypothesis, and how it was reached.

    Attributes:
        weights: One flat vector; for a linear model, the intercept and then one a feature.
        converged: Whether the optimizer's test for stopping was met.
        optimizer: The one that was used.
        history: The weights and J along the way.
        J: The `Problem` that was minimized. It refers to the training data.
    """

    J: Problem = field(repr=False)

    @property
    def classes(self) -> NDArray[Any] | None:
        """The labels, in the order of the columns of `probabilities`; None for a regression."""
        return self.J.classes

    @property
    def parameters(self) -> dict[str, Any]:
        """The weights by name.

        A linear model has "b" and "w", and the network "b1", "W1", "b2" and "W2". Naive Bayes has
        "priors", and then "probabilities" or else "means" and "variances", one row a class.
        """
        return self.J.model.parameters(self.weights, self.J.features)

    def scores(self, X: ArrayLike) -> Floats:
        """One score a row; for naive Bayes, ln p(x, class) for each class."""
        return self.J.forward(self.weights, self._read(X))[0]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """A number or a label for each row. A tie goes to the label that sorts first."""
        return self.J.model.predict(self.weights, self._read(X), self.classes)

    def probabilities(self, X: ArrayLike) -> Floats:
        """P(class | x), with one column a class. For two classes, `[:, 1]` is that of +1."""
        losses = self.J.objective, self.J.model.natural_objective
        improper = SquaredError() in losses or PerceptronLoss() in losses
        if improper and self.J.objective != ConditionalLikelihood():
            raise ValueError(
                "these scores were not fitted as probabilities: use scores(X), or fit"
                " LogisticRegression, a network or naive Bayes by a likelihood"
            )
        return self.J.model.probabilities(self.weights, self._read(X))

    def hidden(self, X: ArrayLike) -> Floats:
        """A network's hidden features, one column a unit."""
        return self.J.model.activations(self.weights, self._read(X))

    def sample(self, label: object, n: int = 1, *, seed: Seed = None) -> Floats:
        """`n` new inputs, drawn from a generative model's p(x | label)."""
        draw = self.J.model.sampler(self.weights, self.J.features)
        names = [] if self.classes is None else self.classes.tolist()
        if label not in names:
            raise ValueError(f"label must be one of {names}, not {label!r}")
        refuse_too_large((n := as_count(n, "n")) * self.J.features, "this n")
        return draw(names.index(label), n, as_generator(seed))

    def _read(self, X: ArrayLike) -> Floats:
        return self.J.model.prepare(self.J.columns.read(X))


def fit(
    X: ArrayLike,
    y: ArrayLike,
    model: Model,
    objective: Objective | None = None,
    penalty: Penalty | None = None,
    optimizer: Optimizer | None = None,
    weights: ArrayLike | None = None,
) -> Fit:
    """Minimize J = mean loss + penalty over the model's weights, and return a `Fit`.

    Args:
        X: Shape (N, features).
        y: Shape (N,): numbers, or labels.
        model: The decision function.
        objective: The loss; by default the model's natural one.
        penalty: Applied to every weight but the intercepts.
        optimizer: By default, one that suits J, and that converges or raises a ValueError.
            One that you choose returns what it reached, and `converged` says how it went.
            If J is not convex, as for a network, to converge is to stop falling: see `LBFGS`.
        weights: Where to start; by default zero, or at random for a network.

    Raises:
        DivergenceError: J blew up, or ended far above its start. The error has the `history`.
        NoOptimumError: The default optimizer found that J has no minimum.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([1, 2, 3, 4], ["no", "yes", "no", "yes"], recipe.LogisticRegression())
    >>> g.predict([0, 5]).tolist(), g.converged
    (['no', 'yes'], True)
    """
    J = Problem(X, y, model, objective, penalty)
    start = None if weights is None else J.read_weights(weights)
    chosen = default_optimizer(J) if optimizer is None else optimizer
    found = run(J, chosen, start, must_converge=optimizer is None)
    return Fit(found.weights, found.converged, chosen, found.history, J)


def default_optimizer(J: Problem) -> Optimizer:
    """The optimizer that makes the most of what is known about J."""
    for solver in PLA, ClosedForm:
        if solver.accepts(J):
            return solver()
    if Newton.accepts(J) and is_ours(J.objective):  # another loss may have no curvature in places
        return Newton()
    if J.objective == PerceptronLoss():
        raise ValueError(
            "zero weights minimize the perceptron loss, so its optimum is of no use here:"
            " choose optimizer=SGD(rate, epochs), or another objective"
        )
    return LBFGS()
