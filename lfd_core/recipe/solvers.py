"""Optimizers that solve equations: the closed forms, and Newton's method."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._inputs import Floats, as_count, as_number
from .._numerics.conditioning import Basis, basis_of
from .._numerics.quadratic import Solution, minimize_quadratic
from .._numerics.unbounded import is_unbounded, rounding_may_hide_one
from .history import NoOptimumError, Path, Progress
from .ingredients import guard_objective, offers
from .models import acts_as_linear
from .objectives import ConditionalLikelihood, JointLikelihood, SquaredError
from .penalties import strengths
from .problem import Problem

# Examples × features × the lesser of the two: up to about a minute's work.
MOST_WORK = 10**11
# The search for L1's zeros may take a solve for each, and so as long on a smaller X.
LONGEST_L1_SIDE = 800


def least_squares(X: Floats, y: Floats) -> Floats:
    """The w that minimizes ‖Xw − y‖², for X with independent columns."""
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


def _ridge_rows(ridge: Floats) -> Floats:
    """Rows to put under X, so that ‖Xw‖² gains Σ ridge · w²."""
    return np.diag(np.sqrt(ridge)) if ridge.any() else np.empty((0, len(ridge)))


def _is_linear(J: Problem) -> bool:
    return acts_as_linear(J.model, "prepare", "forward", "penalized")


def _linear_parts(J: Problem) -> tuple[Basis, Floats, Floats]:
    """Well-behaved features for a linear model, and the strength of L1 and L2 on each."""
    l1, l2 = strengths(J.penalty) or (0.0, 0.0)
    if J.X.size * (side := min(J.X.shape)) > MOST_WORK or (l1 and side > LONGEST_L1_SIDE):
        raise ValueError(
            f"X is too large to solve directly. N × features × the lesser of them has a limit of"
            f" {MOST_WORK:.0e}, and with L1 the lesser has one of {LONGEST_L1_SIDE}: choose"
            " optimizer=LBFGS(), or SGD"
        )
    # L1 is about the features as they are, so they must not be rotated.
    basis = basis_of(J.X, not J.penalized[0], J.precision, rotate=not l1)
    penalized = J.penalized[: basis.features.shape[1]].astype(float)
    return basis, l1 * penalized, l2 * penalized


@dataclass(frozen=True)
class ClosedForm:
    """Solve for the optimum in one step. Of equally good least-squares fits, take the shortest.

    Features that cancel to within the rounding error of their type, single or double precision,
    count as collinear. A model of your own has a closed form if its objective is the joint
    likelihood and it has ``estimate(X, y)``, which gets X as `forward` does.

    >>> from lfd_core import recipe
    >>> X, exact = [[1, 1], [2, 2], [3, 3]], recipe.ClosedForm()
    >>> recipe.fit(X, [3, 5, 7], recipe.LinearRegression(), optimizer=exact).weights.round(6)
    array([1., 1., 1.])
    """

    needs_start = False

    @staticmethod
    def accepts(J: Problem) -> bool:
        if J.objective == JointLikelihood():
            return hasattr(J.model, "estimate")
        l1, _ = strengths(J.penalty) or (None, None)
        return _is_linear(J) and J.objective == SquaredError() and l1 == 0

    def minimize(self, J: Problem, w: Floats | None = None) -> Path:
        if not self.accepts(J):
            names = [type(part).__name__ for part in (J.model, J.objective, J.penalty)]
            penalty = "" if J.penalty is None else f" and the penalty {names[2]}"
            raise ValueError(
                f"there is no closed form for {names[0]} with {names[1]}{penalty}, since setting"
                " the gradient to zero gives equations that are not linear: leave optimizer=None,"
                " or use GradientDescent"
            )
        model: Any = J.model
        best = model.estimate(J.prepared, J.y) if J.objective == JointLikelihood() else _ridge(J)
        yield Progress(best, 1, J.n)
        return True


def _ridge(J: Problem) -> Floats:
    basis, _, l2 = _linear_parts(J)
    # Targets far from zero keep their digits if the intercept takes their mean beforehand.
    level = J.y.sum() / J.n if basis.intercept else 0.0
    X = np.concatenate([basis.features, _ridge_rows(J.n * l2)])
    u = least_squares(X, np.concatenate([J.y - level, np.zeros(len(X) - J.n)]))
    u[:1] += level
    return basis.weights(u)


@dataclass(frozen=True)
class Newton:
    """For a linear model, a loss with a curvature, and L1, L2 or no penalty, in any units.

    Each step goes to the minimum of the quadratic that matches the loss at the present weights, and
    is halved if that overshoots. Features that cancel to within rounding error count as collinear.
    One whose spread is lost in rounding beside its own mean is refused: standardize it.

    Attributes:
        steps: The most steps to take.
        tolerance: Stop, converged, after a step that moves no score by more than this fraction of
            the targets' spread, nor of the largest score, or that is lost in rounding error.

    >>> from lfd_core import recipe
    >>> model = recipe.LogisticRegression()
    >>> g = recipe.fit([0, 0, 0, 1, 1], [0, 0, 1, 0, 1], model, optimizer=recipe.Newton())
    >>> g.probabilities([0, 1])[:, 1].round(4).tolist()
    [0.3333, 0.5]
    """

    steps: int = 200
    tolerance: float = 1e-6
    checks_gradient = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", as_count(self.steps, "steps"))
        as_number(self.tolerance, "tolerance", 0, ends="[)")

    @staticmethod
    def accepts(J: Problem) -> bool:
        known_penalty = strengths(J.penalty) is not None
        return _is_linear(J) and offers(J.objective, "curvature", "loss") and known_penalty

    def minimize(self, J: Problem, w: Floats) -> Path:
        if not self.accepts(J):
            raise ValueError(
                "Newton needs a linear model, an objective with a curvature, and L1, L2 or no"
                " penalty: use LBFGS, GradientDescent or SGD"
            )
        logistic = J.objective == ConditionalLikelihood()
        if logistic and not J.penalized[0] and abs(J.y.sum()) == J.n:
            raise NoOptimumError(
                "y has only one class, so the intercept has no optimum, and no penalty applies to"
                " it: add examples of the other class"
            )
        # Above J(0), the loss may have no curvature left to steer by.
        state = _NewtonState(J, w if w.any() and J.value(w) < J.value(0 * w) else 0 * w)
        may_be_unbounded = logistic and J.penalty is None
        low, high = J.y.min(), J.y.max()
        negligible = self.tolerance * (high - low) / 2 + 1e-13 * max(high, -low)
        share, conditions = self.tolerance + 1e-13, []
        for t in range(1, self.steps + 1):
            solution = state.solve()
            conditions.append(solution.condition)
            change = state.X.dot(solution.step)
            moved = np.abs(change).max()
            # A score need not be in the units of y: it may be the logarithm of a large count.
            small = moved <= negligible and moved <= share * max(1, np.abs(state.scores).max())
            settled = small or state.is_last(solution)
            if not state.advance(solution.step, change, surely=settled):
                return False
            yield Progress(state.basis.weights(state.u), t, t * J.n, state.value)
            if may_be_unbounded and moved > 0.5:
                state.refuse_if_unbounded(solution.step)
            elif settled:
                hidden = may_be_unbounded and rounding_may_hide_one(conditions, J.n)
                return solution.complete and not hidden
        return False


class _NewtonState:
    """Where Newton's method stands: the weights u of well-behaved features, their scores, and J."""

    def __init__(self, J: Problem, w: Floats) -> None:
        self.basis, self.l1, self.l2 = _linear_parts(J)
        self.X, self.y = self.basis.features, J.y
        self.loss, self.slope = J.loss, J.slope
        self.curvature = guard_objective(J.objective, "curvature")
        self.is_quadratic = J.objective == SquaredError()
        self.ridge_rows = _ridge_rows(2 * self.l2)
        self.u = self.basis.coordinates(w)
        self.scores = self.X.dot(self.u)
        self.value = self._value(self.u, self.scores)

    def _value(self, u: Floats, scores: Floats) -> float:
        loss = float(self.loss(scores, self.y).sum()) / len(scores)
        return loss + float(self.l1.dot(np.abs(u)) + self.l2.dot(u * u))

    def solve(self) -> Solution:
        """Newton's step."""
        X, y, n = self.X, self.y, len(self.y)
        self.gradient = self.slope(self.scores, y).dot(X) / n + 2 * self.l2 * self.u
        curvatures = self.curvature(self.scores, y) / n + 1e-100  # none may underflow
        root_of_hessian = np.concatenate([X * np.sqrt(curvatures)[:, None], self.ridge_rows])
        return minimize_quadratic(root_of_hessian, self.gradient, self.u, self.l1)

    def is_last(self, solution: Solution) -> bool:
        """Whether a step after this one could find nothing but rounding error."""
        step, condition, _ = solution
        if condition < 100:
            return self.is_quadratic  # then the quadratic is J itself
        # Where rounding keeps the steps from shrinking to nothing, what they gain still does.
        gain = self.l1 @ (np.abs(self.u) - np.abs(self.u + step)) - self.gradient @ step
        return bool(abs(gain) <= (1e-10 + 1e-15 * condition) ** 2 * abs(self.value))

    def advance(self, step: Floats, change: Floats, surely: bool) -> bool:
        """Halve the step until it lowers J, and take it. False if it never does."""
        ceiling = self.value + 1e-13 * abs(self.value)  # beyond rounding
        for _ in range(100):
            u, scores = self.u + step, self.scores + change
            value = self._value(u, scores)
            if surely or value <= ceiling or self.is_quadratic:
                self.u, self.scores, self.value = u, scores, value
                return True
            step, change = step / 2, change / 2
        return False

    def refuse_if_unbounded(self, step: Floats) -> None:
        if is_unbounded(self.u, self.X, self.y) or is_unbounded(step, self.X, self.y):
            raise NoOptimumError(
                "the fit has no optimum: a hyperplane separates the classes, or some of the"
                " examples, so larger weights always do better. Add a penalty, such as L2(0.01)"
            )
