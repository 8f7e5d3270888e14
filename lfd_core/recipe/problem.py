"""J, the function of the weights that data, a model, an objective and a penalty define together."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import as_features, check_rows, precision_of
from .._inputs import Floats, as_array, as_floats
from .ingredients import guard_forward, guard_objective, offers, require
from .models import Model
from .objectives import Objective
from .penalties import Penalty, strengths


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """It may be the caller's own, which no ingredient may change."""
    view = array.view()
    view.flags.writeable = False
    return view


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
        points, self.columns = as_features(X)
        self.X, self.precision = _read_only(points), precision_of(X)
        self.n, self.features = self.X.shape
        self.prepared = model.prepare(self.X)
        targets, self.classes = model.read_targets(y, self.n)
        self.y = _read_only(targets)

        penalty = model.penalty_for(penalty, self.prepared, self.y)
        self.penalty: Any = None if strengths(penalty) == (0, 0) else penalty
        self.has_kink = offers(self.penalty, "shrink", "value")
        self.penalized = np.asarray(model.penalized(self.X, self.y), dtype=bool)
        self.size = len(self.penalized)
        self.forward = guard_forward(model.forward)
        self.loss = guard_objective(self.objective, "loss")
        self.slope = guard_objective(self.objective, "slope")

    def __call__(self, w: ArrayLike, rows: ArrayLike | None = None) -> float:
        """The value of J."""
        return self.value(self.read_weights(w), self._read_rows(rows))

    def gradient(self, w: ArrayLike, rows: ArrayLike | None = None) -> Floats:
        """The gradient of J; at a kink, one of its subgradients."""
        w = self.read_weights(w)
        return self.with_penalty(self.loss_gradient(w, self._read_rows(rows)), w)

    # The rest is for optimizers, and does not check its arguments.

    def value(self, w: Floats, rows: NDArray[Any] | None = None) -> float:
        X, y = self._examples(rows)
        try:
            scores, _ = self.forward(w, X)
            return float(self.loss(scores, y).sum()) / len(y) + self.price(w)
        except OverflowError:  # Python's own floats raise where NumPy's give infinity
            return np.inf

    def price(self, w: Floats) -> float:
        """The penalty alone."""
        return 0.0 if self.penalty is None else float(self.penalty.value(w[self.penalized]))

    def loss_gradient(self, w: Floats, rows: NDArray[Any] | None = None) -> Floats:
        """The gradient of the mean loss alone."""
        X, y = self._examples(rows)
        try:
            scores, backward = self.forward(w, X)
            return backward(self.slope(scores, y)) / len(y)
        except OverflowError:
            return np.full(self.size, np.inf)

    def smooth_gradient(self, w: Floats, rows: NDArray[Any] | None = None) -> Floats:
        """The gradient, less any penalty with a kink, such as L1. Follow its step by `shrink`."""
        gradient = self.loss_gradient(w, rows)
        return gradient if self.penalty is None or self.has_kink else self.with_penalty(gradient, w)

    def shrink(self, w: Floats, rate: float) -> Floats:
        """The proximal step of a penalty with a kink; for any other, w itself."""
        if self.has_kink:
            w = w.copy()
            w[self.penalized] = self.penalty.shrink(w[self.penalized], rate)
        return w

    def read_weights(self, weights: ArrayLike) -> Floats:
        try:
            w = as_floats(weights, "weights")
        except ValueError as error:
            error.add_note("If an optimizer's steps made them too large, lower its rate.")
            raise
        if w.size != self.size or w.size not in w.shape:
            raise ValueError(f"weights must be {self.size} numbers, but has shape {w.shape}")
        return w.flatten()

    def with_penalty(self, gradient: Floats, w: Floats) -> Floats:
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
