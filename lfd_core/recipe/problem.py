"""J, the function of the weights that data, a model, an objective and a penalty define together."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import as_features, check_rows, precision_of
from .._inputs import Floats, as_array, as_floats
from .models import Model
from .objectives import Objective
from .penalties import Penalty, strengths


def require(ingredient: object, name: str, *methods: str) -> None:
    if isinstance(ingredient, type):
        raise ValueError(f"{name} is a class: write {ingredient.__name__}(...), with parentheses")
    if not all(hasattr(ingredient, method) for method in methods):
        raise ValueError(f"{name} must have {' and '.join(methods)}, and {ingredient!r} does not")


class Problem:
    """J(w) = mean loss + penalty. This is all that an optimizer is told.

    Call it for its value, as `J(w)` or `J(w, rows)`. Here and in the methods, `rows` may be any row
    numbers, and the mean is then over those examples alone. `fit` builds one from its arguments.
    Build your own to check a `gradient` against differences of J.

    Attributes:
        X: The inputs.
        y: The targets, as the objective sees them.
        model: The decision function.
        objective: The loss.
        penalty: The penalty, or None.
        n: The number of examples.
        size: The number of weights.
        penalized: One flag a weight; False for an intercept.

    >>> from lfd_core import recipe
    >>> J = recipe.Problem([0, 1], [1, 3], recipe.LinearRegression())
    >>> J([0, 0]), J.gradient([0, 0]).tolist(), J.gradient([0, 0], rows=[1]).tolist()
    (5.0, [-4.0, -3.0], [-6.0, -6.0])
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        model: Model,
        objective: Objective | None = None,
        penalty: Penalty | None = None,
    ) -> None:
        require(model, "model", "start", "forward")
        if not isinstance(model, Model):
            raise ValueError(f"model must be a subclass of recipe.Model, and {model!r} is not")
        self.model = model
        self.objective = model.natural_objective if objective is None else objective
        require(self.objective, "objective", "loss", "slope")
        model.check_objective(self.objective)
        if penalty is not None:
            require(penalty, "penalty", "value", "gradient")

        check_rows(X=X, y=y)
        self.X, self.columns = as_features(X)
        self.n, self.features = self.X.shape
        self.precision = precision_of(X)
        self.prepared = model.prepare(self.X)
        self.y, self.classes = model.read_targets(y, self.n)

        penalty = model.penalty_for(penalty, self.prepared, self.y)
        self.penalty: Any = None if strengths(penalty) == (0, 0) else penalty
        self.penalized = model.penalized(self.X, self.y)
        self.size = len(self.penalized)

    def __call__(self, w: ArrayLike, rows: ArrayLike | None = None) -> float:
        """The value of J."""
        return self.value(self.read_weights(w), self._read_rows(rows))

    def gradient(self, w: ArrayLike, rows: ArrayLike | None = None) -> Floats:
        """The gradient of J; at a kink, one of its subgradients."""
        w = self.read_weights(w)
        return self._with_penalty(self.loss_gradient(w, self._read_rows(rows)), w)

    # The rest is for optimizers, and does not check its arguments.

    def value(self, w: Floats, rows: NDArray[Any] | None = None) -> float:
        X, y = self._examples(rows)
        scores, _ = self.model.forward(w, X)
        losses = np.asarray(self.objective.loss(scores, y))
        if losses.shape != (len(y),):
            raise ValueError(
                f"{len(y)} examples gave scores of shape {np.shape(scores)} and losses of shape"
                f" {losses.shape}: a model's forward must return a flat array of scores, and an"
                " objective's loss one number for each example, not their mean or sum"
            )
        return float(losses.sum()) / len(y) + self.price(w)

    def price(self, w: Floats) -> float:
        """The penalty alone."""
        return 0.0 if self.penalty is None else float(self.penalty.value(w[self.penalized]))

    def loss_gradient(self, w: Floats, rows: NDArray[Any] | None = None) -> Floats:
        """The gradient of the mean loss alone."""
        X, y = self._examples(rows)
        scores, backward = self.model.forward(w, X)
        return backward(self.objective.slope(scores, y)) / len(y)

    @property
    def has_kink(self) -> bool:
        return hasattr(self.penalty, "shrink")

    def smooth_gradient(self, w: Floats, rows: NDArray[Any] | None = None) -> Floats:
        """The gradient, less any penalty with a kink, such as L1. Follow its step by `shrink`."""
        gradient = self.loss_gradient(w, rows)
        return (
            gradient if self.penalty is None or self.has_kink else self._with_penalty(gradient, w)
        )

    def shrink(self, w: Floats, rate: float) -> Floats:
        """The proximal step of a penalty with a kink; for any other, w itself."""
        if self.has_kink:
            w = w.copy()
            w[self.penalized] = self.penalty.shrink(w[self.penalized], rate)
        return w

    def read_weights(self, weights: ArrayLike) -> Floats:
        w = as_floats(weights, "weights")
        if w.size != self.size or w.size not in w.shape:
            raise ValueError(f"weights must be {self.size} numbers, but has shape {w.shape}")
        return w.flatten()

    def _with_penalty(self, gradient: Floats, w: Floats) -> Floats:
        if self.penalty is not None:
            gradient[self.penalized] += self.penalty.gradient(w[self.penalized])
        return gradient

    def _examples(self, rows: NDArray[Any] | None) -> tuple[Floats, NDArray[Any]]:
        if rows is None:
            return self.prepared, self.y
        return self.prepared.take(rows, axis=0), self.y[rows]

    def _read_rows(self, rows: ArrayLike | None) -> NDArray[Any] | None:
        if rows is None:
            return None
        rows = as_array(rows, "rows").ravel()
        if rows.dtype.kind not in "iu" or not rows.size or rows.min() < 0 or rows.max() >= self.n:
            raise ValueError(f"rows must be one or more whole numbers from 0 to {self.n - 1}")
        return rows.astype(np.intp)
