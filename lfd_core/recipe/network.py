"""A neural network with one hidden layer, and backpropagation."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._inputs import Floats, Seed, as_count, as_generator, refuse_too_large
from .features import standardizer
from .models import Backward, Labels, Model
from .objectives import sigmoid


def forward_pass(
    X: Floats,
    W1: Floats,
    b1: Floats,
    W2: Floats,
    b2: float,
) -> tuple[Floats, Floats]:
    """The hidden features and the scores, with one row for each example."""
    a = X @ W1.T + b1
    z = sigmoid(a)
    # W2 is flat, so it needs no .T.
    s = z @ W2 + b2
    return z, s


def backward_pass(
    X: Floats,
    z: Floats,
    W2: Floats,
    slopes: Floats,
) -> tuple[Floats, Floats, Floats, float]:
    """From the loss's slope at each score to its derivatives, summed over the examples."""
    # r[n, i] is for example n and unit i.
    # z * (1 - z) is the slope of σ.
    r = np.outer(slopes, W2) * z * (1 - z)
    d_W1 = r.T @ X
    d_b1 = r.sum(axis=0)
    d_W2 = slopes @ z
    d_b2 = slopes.sum()
    return d_W1, d_b1, d_W2, d_b2


def _flat(W1: Floats, b1: Floats, W2: Floats, b2: float) -> Floats:
    return np.concatenate([np.column_stack([b1, W1]).ravel(), [b2], W2])


@dataclass(frozen=True)
class NeuralNetwork(Model):
    """The score W₂ σ(W₁x + b₁) + b₂: logistic regression on features that are learned too.

    The flat weights hold each hidden unit in turn, intercept first, and then the output unit.

    Attributes:
        hidden: The number of hidden units.
        regression: Predict the score itself, by squared error, in place of one of two classes.
        seed: Decides the starting weights.

    >>> from lfd_core import recipe
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> recipe.fit(X, [0, 1, 1, 0], recipe.NeuralNetwork(4, seed=0)).predict(X).tolist()
    [0, 1, 1, 0]
    """

    hidden: int
    _: KW_ONLY
    regression: bool = False
    seed: Seed = None
    patience = 0  # the start is fitted to the data, so its loss is a fair yardstick

    def __post_init__(self) -> None:
        object.__setattr__(self, "hidden", as_count(self.hidden, "hidden"))

    def prepare(self, X: Floats) -> Floats:
        numbers = self.hidden * max(*X.shape, 2048)
        refuse_too_large(numbers, "a hidden layer this wide, on this many examples,")
        return X

    def start(self, X: Floats, y: Labels) -> Floats:
        # Random, or the units would stay alike; and fitted to the spread of each feature, or they
        # would begin on the flat ends of the sigmoid, where there is no gradient.
        rng, z, p = as_generator(self.seed), standardizer(X), X.shape[1]
        W1 = rng.normal(0, 2 / np.sqrt(p), (self.hidden, p)) / z.scale
        b1 = rng.normal(0, 1, self.hidden) - W1 @ z.mean
        W2 = rng.normal(0, 1 / np.sqrt(self.hidden), self.hidden) * y.std()
        return _flat(W1, b1, W2, y.mean() - W2.sum() / 2)

    def forward(self, w: Floats, X: Floats) -> tuple[Floats, Backward]:
        layers = self.parameters(w, X.shape[1])
        z, scores = forward_pass(X, **layers)
        return scores, lambda slopes: _flat(*backward_pass(X, z, layers["W2"], slopes))

    def penalized(self, X: Floats, y: Labels) -> NDArray[np.bool_]:
        ones = np.ones((self.hidden, X.shape[1]))
        return _flat(ones, np.zeros(self.hidden), ones[:, 0], 0) == 1

    def units(self, w: Floats, X: Floats, y: Labels) -> Floats:
        first = np.tile(np.append(1, 1 / standardizer(X).scale), self.hidden)
        spread = y.std() or 1.0
        units = np.append(first, np.full(self.hidden + 1, spread / 2))
        # These move a score by about y's spread. A penalty is weighed against a move of 1.
        return units / spread if self.regression else units

    def first_layer(self, w: Floats, features: int) -> Floats:
        return w[: self.hidden * (features + 1)].reshape(self.hidden, -1)

    def parameters(self, w: Floats, features: int) -> dict[str, Any]:
        first, second = self.first_layer(w, features), w[-self.hidden - 1 :]
        return {"b1": first[:, 0], "W1": first[:, 1:], "b2": float(second[0]), "W2": second[1:]}

    def activations(self, w: Floats, X: Floats) -> Floats:
        """The hidden features σ(W₁x + b₁), one column a unit."""
        return forward_pass(X, **self.parameters(w, X.shape[1]))[0]
