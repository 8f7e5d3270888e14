"""Online learning: each example is predicted, then learned from, then gone."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import check_rows
from .._inputs import Floats, as_points, as_signs, as_weights, with_intercept


@dataclass(frozen=True, eq=False)
class OnlineRun:
    """The outcome of `online_perceptron`.

    Attributes:
        weights: The hypothesis after the last example, intercept first.
        mistakes: How many examples were mistakes when they arrived.
        wrong: Shape (N,). Which ones those were.
    """

    weights: Floats
    mistakes: int
    wrong: NDArray[np.bool_] = field(repr=False)


def one_pass(
    w: Floats,
    X: Floats,
    y: Floats,
) -> tuple[Floats, list[bool]]:
    """The last weights, and whether each example was a mistake when it arrived."""
    wrong = []
    for n in range(len(X)):
        score = w @ X[n]  # y is unseen
        mistake = y[n] * score <= 0
        if mistake:
            w = w + y[n] * X[n]
        wrong.append(mistake)
    return w, wrong


def online_perceptron(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> OnlineRun:
    """Meet each example once, in the order given, and make PLA's update on every mistake.

    Args:
        X: Shape (N, features).
        y: Shape (N,), two classes.
        weights: Where to start; zero by default. Pass a run's weights to go on with its stream.
            Then write y as ±1, 0/1 or booleans, since a part of it may hold only one class.

    >>> from lfd_core import paradigms
    >>> run = paradigms.online_perceptron([2, -1, 3, -2], [1, -1, 1, -1])
    >>> run.mistakes, run.weights.tolist()
    (1, [1.0, 2.0])
    """
    check_rows(X=X, y=y)
    X = with_intercept(as_points(X))
    y, classes = as_signs(y, len(X))
    low, high = classes.names.tolist()
    if weights is not None and (low == 1 or high in (-1, 0)):
        raise ValueError(
            f"y has the classes {low} and {high}, which would change sides in a part of the stream"
            " that held only one of them: write y as ±1, 0/1 or booleans"
        )
    w = np.zeros(X.shape[1]) if weights is None else as_weights(weights, X.shape[1] - 1)
    w, wrong = one_pass(w, X, y)
    return OnlineRun(w, int(np.sum(wrong)), np.array(wrong))
