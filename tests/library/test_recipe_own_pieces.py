"""A reader's own ingredient gets the optimum or a refusal, never a poor fit marked converged."""

import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der
from scipy.special import expit
from sklearn.linear_model import PoissonRegressor
from sklearn.naive_bayes import BernoulliNB

from lfd_core import data, recipe
from lfd_core.recipe import L1, L2, LBFGS, LinearRegression, LogisticRegression, fit

x = np.linspace(1, 9, 20)


@pytest.mark.parametrize("start", [(-1.2, 1), (-5, 5), (10, 10), (-10, 10), (100, -100)])
def test_lbfgs_reaches_the_bottom_from_however_high_it_starts(start):
    found = recipe.minimize(rosen, rosen_der, start, LBFGS())
    assert found.converged
    assert found.weights == pytest.approx([1, 1], abs=1e-6)


class OwnL2(L2):
    """No solver knows a subclass, so it goes to LBFGS."""


@pytest.mark.parametrize("offset", [0, 2000, 1e6])
@pytest.mark.parametrize(("optimizer", "accuracy"), [(None, 1e-7), (LBFGS(), 1e-3)])
def test_targets_far_from_zero_do_not_end_lbfgs_early(offset, optimizer, accuracy):
    table = data.breast_cancer().X[:200, :12]
    job = table[:, 1:], table[:, 0] + offset, LinearRegression(), None
    least = fit(*job, L2(1e-4)).history.objective[-1]
    reached = fit(*job, OwnL2(1e-4), optimizer).history.objective[-1]
    assert reached == pytest.approx(least, rel=accuracy)


class Bumps(recipe.Model):
    regression = True

    def start(self, X, y):
        return np.random.default_rng(0).normal(size=30)

    def forward(self, w, X):
        a, b, c = w.reshape(3, -1)
        z = np.tanh(X * a + b)

        def backward(slopes):
            r = np.outer(slopes, c) * (1 - z**2)
            return np.concatenate([X[:, 0] @ r, r.sum(axis=0), slopes @ z])

        return z @ c, backward


def test_a_model_whose_objective_creeps_down_is_stopped_after_a_thousand_steps():
    inputs = np.linspace(-2, 2, 60)
    g = fit(inputs, np.abs(inputs), Bumps())
    values = g.history.objective
    assert g.converged and len(values) == 1001
    assert 1e-5 * values[-1] < values[-11] - values[-1] <= 1e-5 * values[10]


class OfLogs(LinearRegression):
    def prepare(self, X):
        return super().prepare(np.log(X))


class Exponential(LinearRegression):
    def forward(self, w, X):
        scores = np.exp(X @ w)
        return scores, lambda slopes: (slopes * scores) @ X


class AllPenalized(LinearRegression):
    def penalized(self, X, y):
        return np.ones(X.shape[1] + 1, dtype=bool)


@pytest.mark.parametrize(
    ("model", "y"), [(OfLogs(), 1 + 0.5 * np.log(x)), (Exponential(), np.exp(1 + 0.5 * x))]
)
def test_a_changed_linear_model_is_not_solved_as_the_plain_one(model, y):
    assert fit(x, y, model).weights == pytest.approx([1, 0.5])
    for solver in recipe.ClosedForm(), recipe.Newton():
        with pytest.raises(ValueError, match=r"no closed form|needs a linear model"):
            fit(x, y, model, optimizer=solver)


@pytest.mark.parametrize("penalty", [L2(0.5), L1(0.5), L1(3)], ids=repr)
def test_a_penalized_intercept_is_a_column_of_ones(penalty):
    y, with_ones = 3 + 2 * x, np.column_stack([np.ones(len(x)), x])
    expected = fit(with_ones, y, LinearRegression(intercept=False), penalty=penalty).weights
    assert fit(x, y, AllPenalized(), penalty=penalty).weights == pytest.approx(expected, abs=1e-5)


def test_naive_bayes_counts_the_inputs_as_it_prepares_them():
    class Thresholded(recipe.BernoulliNaiveBayes):
        def prepare(self, X):
            return (X > 8).astype(float)

    digits = data.digits([1, 5, 8])
    expected = BernoulliNB(binarize=8).fit(digits.X, digits.y).predict_proba(digits.X)
    assert fit(digits.X, digits.y, Thresholded()).probabilities(digits.X) == pytest.approx(expected)


class Poisson:
    def loss(self, scores, y):
        return np.exp(scores) - y * scores

    def slope(self, scores, y):
        return np.exp(scores) - y

    def curvature(self, scores, y):
        return np.exp(scores)


@pytest.mark.parametrize("level", [1, 13, 20])
def test_newton_with_scores_that_are_not_in_the_units_of_y(level):
    counts = np.exp(level + x / 4).round()
    g = fit(x, counts, LinearRegression(), Poisson())
    # Dividing the counts by e^level lowers the intercept by the level.
    peer = PoissonRegressor(alpha=0, tol=1e-10).fit(x[:, None], counts / np.exp(level))
    assert g.optimizer == recipe.Newton()
    assert g.weights == pytest.approx([level + peer.intercept_, *peer.coef_])


def test_scores_in_a_column_and_a_mean_loss_are_refused():
    class InAColumn(Exponential):
        def forward(self, w, X):
            return X @ w[:, None], lambda slopes: slopes.sum(axis=1) @ X

    class Mean(recipe.SquaredError):
        def loss(self, scores, y):
            return super().loss(scores, y).mean()

    with pytest.raises(ValueError, match=r"scores of shape \(20, 1\).*flat array"):
        fit(x, 2 * x, InAColumn())
    with pytest.raises(ValueError, match=r"losses of shape \(\).*not their mean"):
        fit(x, 2 * x, LinearRegression(), Mean(), L2(1))


class OwnLogistic:
    def loss(self, scores, y):
        return np.log(1 + np.exp(-y * scores))

    def slope(self, scores, y):
        return -y * expit(-y * scores)


class SquaredHinge:
    def loss(self, scores, y):
        return np.maximum(0, 1 - y * scores) ** 2

    def slope(self, scores, y):
        return -2 * y * np.maximum(0, 1 - y * scores)


@pytest.mark.parametrize("seed", range(10))
def test_lbfgs_tells_a_loss_that_fades_from_one_that_reaches_zero(seed):
    sample = data.with_margin(30, 0.05, dim=2 + seed, seed=seed)
    job = sample.X, sample.y, LogisticRegression()
    assert not fit(*job, optimizer=LBFGS()).converged
    with pytest.raises(recipe.NoOptimumError, match="Add a penalty"):
        fit(*job, OwnLogistic())
    assert fit(*job, OwnLogistic(), L2(1e-6)).converged
    assert fit(*job, SquaredHinge()).history.objective[-1] == pytest.approx(0, abs=1e-20)
