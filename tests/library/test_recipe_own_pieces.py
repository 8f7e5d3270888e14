"""A reader's own ingredient gets the optimum or a refusal, never a poor fit marked converged."""

import pickle

import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der
from scipy.special import expit
from sklearn import linear_model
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


@pytest.mark.parametrize("optimizer", [recipe.Newton(), None], ids=repr)
@pytest.mark.parametrize("level", [1, 13, 20])
def test_scores_that_are_not_in_the_units_of_y(level, optimizer):
    counts = np.exp(level + x / 4).round()
    g = fit(x, counts, LinearRegression(), Poisson(), None, optimizer)
    # Dividing the counts by e^level lowers the intercept by the level.
    peer = linear_model.PoissonRegressor(alpha=0, tol=1e-10).fit(x[:, None], counts / np.exp(level))
    assert g.converged
    assert g.weights == pytest.approx([level + peer.intercept_, *peer.coef_])


class Plane(recipe.Model):
    regression = True

    def start(self, X, y):
        return [0] * (X.shape[1] + 1)

    def forward(self, w, X):
        return (w[0] + X @ w[1:])[:, None], lambda slopes: [sum(slopes), *(slopes @ X)]

    def penalized(self, X, y):
        return [0] + [1] * X.shape[1]


@pytest.mark.parametrize("penalty", [None, L2(0.1)], ids=repr)
@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_model_in_lists_and_columns_is_fitted_in_any_units(penalty, unit):
    table = data.breast_cancer().X
    job = table[:, 1:12] * unit, table[:, 0]
    g, exact = fit(*job, Plane(), None, penalty), fit(*job, LinearRegression(), None, penalty)
    assert g.predict(job[0]) == pytest.approx(exact.predict(job[0]), abs=1e-3)


class InPlace:
    def loss(self, scores, y):
        y -= scores
        return list(y**2)

    def slope(self, scores, y):
        scores -= y
        return list(2 * scores)

    def curvature(self, scores, y):
        return 2.0


@pytest.mark.parametrize("model", [LinearRegression(), Exponential()])
def test_an_objective_may_work_in_place_and_return_lists(model):
    y = np.exp(x / 4)
    assert fit(x, y, model, InPlace()).weights == pytest.approx(fit(x, y, model).weights, abs=1e-6)
    assert np.array_equal(y, np.exp(x / 4))


def test_a_fit_with_ingredients_of_your_own_can_be_saved():
    g = pickle.loads(pickle.dumps(fit(x, 2 * x, Plane(), InPlace())))
    assert g.predict([10]) == pytest.approx([20])


def test_no_ingredient_can_change_the_callers_data():
    class Shuffling:
        def minimize(self, J, w):
            np.random.default_rng(0).shuffle(getattr(J, self.name))
            yield w

    inputs, y = x.copy(), 2 * x
    for Shuffling.name in "X", "y":
        with pytest.raises(ValueError, match="read-only"):
            fit(inputs, y, LinearRegression(), optimizer=Shuffling())
    assert np.array_equal(inputs, x) and inputs.flags.writeable and np.array_equal(y, 2 * x)


def test_a_mean_loss_is_refused():
    class Mean(recipe.SquaredError):
        def loss(self, scores, y):
            return super().loss(scores, y).mean()

    with pytest.raises(ValueError, match=r"not as a sum or mean, must return 20 .* returned 1$"):
        fit(x, 2 * x, LinearRegression(), Mean(), L2(1))


def test_a_subclass_does_not_inherit_a_shortcut_for_what_it_replaced():
    class ElasticNet(L1):
        def value(self, w):
            return super().value(w) + w @ w

        def gradient(self, w):
            return super().gradient(w) + 2 * w

    for optimizer in None, recipe.GradientDescent(0.1, 1000):
        g = fit([-1, 1], [-3, 3], LinearRegression(), None, ElasticNet(1), optimizer)
        assert g.weights == pytest.approx([0, 1.25], abs=1e-6)  # (w − 3)² + w + w²

    class Robust(recipe.SquaredError):
        def loss(self, scores, y):
            return np.hypot(1, scores - y)

        def slope(self, scores, y):
            return (scores - y) / self.loss(scores, y)

    assert fit(x, 1000 * x, LinearRegression(), Robust()).predict([1]) == pytest.approx([1000])
    with pytest.raises(ValueError, match="an objective with a curvature"):
        fit(x, 1000 * x, LinearRegression(), Robust(), None, recipe.Newton())

    class Momentum(recipe.GradientDescent):
        def minimize(self, J, w):
            v = 0
            for _ in range(self.steps):
                v = 0.9 * v - self.rate * J.gradient(w)
                yield (w := w + v)

    g = fit([0, 1, 2], [1, 3, 5], LinearRegression(), optimizer=Momentum(0.05, 60))
    assert g.history.objective[-2] < g.history.objective[-1] < 0.01


class Lasso:
    """With no `shrink`, and with a slope of its own choosing at zero."""

    def __init__(self, l1, l2=0):
        self.l1, self.l2 = l1, l2

    def value(self, w):
        return self.l1 * np.abs(w).sum() + self.l2 * w @ w

    def gradient(self, w):
        return self.l1 * np.where(w >= 0, 1, -1) + 2 * self.l2 * w


@pytest.mark.parametrize("strength", [0.1, 0.01])
def test_an_l1_term_in_a_readers_own_penalty_gives_exact_zeros(strength):
    masses = data.breast_cancer()
    Z = recipe.standardizer(masses.X)(masses.X)
    job = Z, masses.y, LogisticRegression(), None
    g = fit(*job, Lasso(strength))
    assert g.weights == pytest.approx(fit(*job, L1(strength)).weights, rel=1e-3, abs=0)
    g = fit(Z[:, 1:], Z[:, 0], LinearRegression(), None, Lasso(strength, strength / 2))
    peer = linear_model.ElasticNet(strength, l1_ratio=0.5, tol=1e-12, max_iter=10**5)
    assert g.weights[1:] == pytest.approx(peer.fit(Z[:, 1:], Z[:, 0]).coef_, rel=1e-3, abs=0)


def test_a_penalty_on_the_length_is_not_taken_for_l1():
    class Length:
        def value(self, w):
            return np.linalg.norm(w)

        def gradient(self, w):
            return w / (np.linalg.norm(w) or 1)

    inputs = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    g = fit(inputs, inputs @ [4, 0.1], LinearRegression(), None, Length())
    assert g.weights[1:] == pytest.approx(np.array([4, 0.1]) * (1 - 0.5 / np.hypot(4, 0.1)))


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
