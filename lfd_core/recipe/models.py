"""Decision functions: what every model provides, and the three linear ones."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._inputs import Floats, TwoClasses, as_floats, as_signs, as_vector, with_intercept
from .features import standardizer
from .ingredients import guard_forward
from .objectives import (
    ConditionalLikelihood,
    JointLikelihood,
    Objective,
    PerceptronLoss,
    SquaredError,
    sigmoid,
)
from .penalties import Penalty

# Takes the slope of the loss at each score, and gives the gradient, summed over the examples.
Backward: TypeAlias = Callable[[Floats], Floats]
Labels: TypeAlias = NDArray[Any]


class Model(ABC):
    """A way to score examples, given one flat vector of weights.

    A model of your own is a subclass with `start` and `forward`. Its score is the log-odds of the
    second of two classes or, if it sets ``regression = True``, the predicted number. Any objective,
    penalty and descent then works with it. The example fits the curve y = exp(wx).

    >>> import numpy as np
    >>> from lfd_core import recipe
    >>> class Growth(recipe.Model):
    ...     regression = True
    ...     def start(self, X, y):
    ...         return np.zeros(X.shape[1])
    ...     def forward(self, w, X):
    ...         scores = np.exp(X @ w)
    ...         def backward(slopes):
    ...             return (slopes * scores) @ X
    ...         return scores, backward
    >>> g = recipe.fit([0, 1, 2], [1, 2, 4], Growth())
    >>> g.predict([3]).round(2).tolist()
    [8.0]
    """

    regression = False

    @abstractmethod
    def start(self, X: Floats, y: Labels) -> Floats:
        """The flat vector of weights from which to begin. X has shape (N, features)."""

    @abstractmethod
    def forward(self, w: Floats, X: Floats) -> tuple[Floats, Backward]:
        """The pair `scores, backward`: one score for each row of X, and a function.

        `backward(slopes)` is given the loss's slope at each score, and returns one number a weight:
        the sum, over the rows, of the slope times the score's derivative by that weight.
        """

    def penalized(self, X: Floats, y: Labels) -> NDArray[np.bool_]:
        """One flag a weight: whether a penalty applies to it. By default it applies to all."""
        return np.ones(len(self.start(X, y)), dtype=bool)

    # How the data and the other ingredients reach the model.

    @property
    def natural_objective(self) -> Objective:
        return SquaredError() if self.regression else ConditionalLikelihood()

    def prepare(self, X: Floats) -> Floats:
        """The inputs as `forward` takes them. By default they are unchanged."""
        return X

    def read_targets(self, y: ArrayLike, n: int) -> tuple[Labels, Labels | None]:
        # y as the objectives take it, and the names of its classes if it has any.
        if self.regression:
            return as_vector(as_floats(y, "y"), "y", n), None
        try:
            signs, classes = as_signs(y, n)
        except ValueError as error:
            error.add_note(
                "This model is for two classes. Naive Bayes takes more, and LinearRegression and"
                " NeuralNetwork(hidden, regression=True) take numbers."
            )
            raise
        return signs, classes.names

    def check_objective(self, objective: Objective) -> None:
        name = type(self).__name__
        if objective == JointLikelihood():
            raise ValueError(
                f"JointLikelihood needs a model of p(x, y), and {name} says nothing about x:"
                f" use naive Bayes, or {type(self.natural_objective).__name__}"
            )
        if self.regression and objective in (PerceptronLoss(), ConditionalLikelihood()):
            raise ValueError(
                f"{type(objective).__name__} is for classes, and this {name} predicts numbers:"
                " use a classifier, or SquaredError, which is the conditional likelihood under"
                " Gaussian noise"
            )

    def penalty_for(self, given: Penalty | None, X: Floats, y: Labels) -> Penalty | None:
        return given

    # What lets LBFGS step as if the features had been standardized, and know when to stop.

    # J may creep down for ever, so after `patience` steps a slow fall counts as none.
    may_creep, patience = True, 1000

    def units(self, w: Floats, X: Floats, y: Labels) -> Floats | float:
        # For each weight, a change that would matter about equally on this data, near w.
        scores, backward = guard_forward(self.forward)(w, self.prepare(X))
        # Random slopes measure how much each weight moves the scores.
        rng = np.random.default_rng(0)
        probes = [backward(rng.standard_normal(scores.shape)) for _ in range(20)]
        size = np.sqrt(np.mean(np.square(probes), axis=0) / len(X))
        # Small units make the first step short, so that it does not leap onto a far plateau.
        return 0.1 / np.where(size > 1e-100, size, 1)

    def first_layer(self, w: Floats, features: int) -> Floats:
        # A view of the weights that multiply (1, x), one row for each such sum.
        return np.empty((0, features + 1))

    # What a `Fit` offers.

    def predict(self, w: Floats, X: Floats, classes: Labels | None) -> Labels:
        scores, _ = guard_forward(self.forward)(w, X)
        return scores if classes is None else TwoClasses(classes).decode(scores)

    def probabilities(self, w: Floats, X: Floats) -> Floats:
        scores, _ = guard_forward(self.forward)(w, X)
        return sigmoid(np.column_stack([-scores, scores]))

    def parameters(self, w: Floats, features: int) -> dict[str, Any]:
        return {"w": w}

    def activations(self, w: Floats, X: Floats) -> Floats:
        raise ValueError("only a NeuralNetwork has hidden features")

    def sampler(self, w: Floats, features: int) -> "Callable[..., Floats]":
        raise ValueError("only a model of p(x, y) can draw inputs: use naive Bayes")


@dataclass(frozen=True)
class Linear(Model):
    """The score wᵀx. With `intercept=False` there is no w₀, and so one weight a feature."""

    intercept: bool = True

    def __post_init__(self) -> None:
        if self.intercept not in (True, False):
            raise ValueError(f"intercept must be True or False, not {self.intercept!r}")
        object.__setattr__(self, "intercept", bool(self.intercept))

    def prepare(self, X: Floats) -> Floats:
        return with_intercept(X) if self.intercept else X

    def start(self, X: Floats, y: Labels) -> Floats:
        return np.zeros(X.shape[1] + self.intercept)

    def forward(self, w: Floats, X: Floats) -> tuple[Floats, Backward]:
        return X.dot(w), lambda slopes: slopes.dot(X)

    def penalized(self, X: Floats, y: Labels) -> NDArray[np.bool_]:
        return np.arange(X.shape[1] + self.intercept) >= self.intercept

    def units(self, w: Floats, X: Floats, y: Labels) -> Floats:
        z = standardizer(X)
        return 1 / (np.append(1, z.scale) if self.intercept else np.hypot(z.mean, z.scale))

    def first_layer(self, w: Floats, features: int) -> Floats:
        has_free_intercept = self.intercept and acts_as_linear(self, "penalized")
        return w[None] if has_free_intercept else super().first_layer(w, features)

    def parameters(self, w: Floats, features: int) -> dict[str, Any]:
        return {"b": float(w[0]) if self.intercept else 0.0, "w": w[-features:]}


def acts_as_linear(model: Model, *methods: str) -> bool:
    """Whether a solver may take these methods for `Linear`'s own, and do their work itself."""
    return all(getattr(type(model), name) is getattr(Linear, name) for name in methods)


class Perceptron(Linear):
    """Predicts the sign of wᵀx. With `intercept=False` there is no w₀.

    >>> from lfd_core import recipe
    >>> model, pla = recipe.Perceptron(), recipe.PLA(seed=0)
    >>> g = recipe.fit([-2, -1, 3], ["a", "a", "b"], model, optimizer=pla)
    >>> g.predict([-5, 5]).tolist()
    ['a', 'b']
    """

    natural_objective = PerceptronLoss()


class LinearRegression(Linear):
    """Predicts the number wᵀx. With `intercept=False` there is no w₀.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([0, 1, 2], [1, 3, 5], recipe.LinearRegression())
    >>> g.predict([10]).round(6).tolist()
    [21.0]
    """

    regression = True


class LogisticRegression(Linear):
    """Gives the class +1 the probability σ(wᵀx), and predicts the likelier class.

    With `intercept=False` there is no w₀.

    >>> from lfd_core import recipe
    >>> model = recipe.LogisticRegression()
    >>> g = recipe.fit([0, 0, 0, 0, 1, 1], [0, 0, 0, 1, 0, 1], model)
    >>> g.probabilities([0]).round(2).tolist()
    [[0.75, 0.25]]
    """
