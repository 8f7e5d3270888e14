"""Kinks, narrow valleys and wrong derivatives: the default fit is the optimum, or is refused."""

import math

import numpy as np
import pytest
from scipy.optimize import approx_fprime, least_squares, linprog
from sklearn.linear_model import PoissonRegressor, QuantileRegressor
from sklearn.svm import SVC

from lfd_core import data, recipe
from lfd_core._numerics.curvature import FullMemory, LimitedMemory
from lfd_core.recipe import L1, L2, LBFGS, LinearRegression, LogisticRegression, Perceptron, fit


class Pinball:
    def __init__(self, quantile):
        self.quantile = quantile

    def loss(self, scores, y):
        return (scores - y) * self.slope(scores, y)

    def slope(self, scores, y):
        return (scores >= y) - self.quantile


class Hinge:
    def loss(self, scores, y):
        return np.maximum(0, 1 - y * scores)

    def slope(self, scores, y):
        return -y * (y * scores < 1)


class Plane(recipe.Model):
    def start(self, X, y):
        return np.zeros(X.shape[1] + 1)

    def forward(self, w, X):
        return w[0] + X @ w[1:], lambda slopes: np.append(slopes.sum(), slopes @ X)

    def penalized(self, X, y):
        return np.arange(X.shape[1] + 1) > 0


@pytest.mark.parametrize("strength", [0, 0.05])
@pytest.mark.parametrize("seed", range(20))
def test_quantile_regression_reaches_the_optimum_of_its_linear_program(seed, strength):
    rng = np.random.default_rng(seed)
    n, p, quantile = rng.choice([8, 30, 200]), rng.choice([1, 3, 6]), rng.choice([0.2, 0.5, 0.9])
    if seed % 2:  # many of these counts are 0, so the fit starts on their kinks
        X = rng.integers(4, size=(n, p))
        y = rng.poisson(0.3 + X[:, 0] / 2)
    else:
        X = rng.normal(size=(n, p)) * 10.0 ** rng.integers(-2, 3, p)
        y = (X @ rng.normal(size=p) + rng.normal(size=n)) * 10.0 ** rng.integers(-3, 5)
    g = fit(X, y, LinearRegression(), Pinball(quantile), L1(strength))
    peer = QuantileRegressor(quantile=quantile, alpha=strength).fit(X, y)
    least = g.J([peer.intercept_, *peer.coef_])
    assert g.J(g.weights) <= least * (1 + 1e-6) + 1e-10 * y.std()
    assert g.history.objective[-1] == g.J(g.weights)
    assert np.all(np.diff(g.history.objective[:-1]) <= 0)


@pytest.mark.parametrize("model", [Perceptron(), Plane()], ids=["ours", "own"])
@pytest.mark.parametrize("strength", [0.1, 0.001])
def test_the_hinge_loss_with_l2_is_the_support_vector_machine(model, strength):
    masses = data.breast_cancer()
    Z, y = recipe.standardizer(masses.X)(masses.X[:200]), masses.y[:200]
    peer = SVC(kernel="linear", C=1 / (2 * strength * len(y)), tol=1e-9).fit(Z, y)
    g = fit(Z, y, model, Hinge(), L2(strength))
    assert g.weights == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-3)


@pytest.mark.parametrize(
    ("seed", "strength", "far"), [(4, 1e-3, 0), (2, 1e-4, 0), (0, 0.01, 0), (1, 0.01, 10)]
)
def test_the_hinge_loss_with_l1_on_a_few_raw_rows_solves_its_linear_program(seed, strength, far):
    masses, rng = data.breast_cancer(), np.random.default_rng(seed)
    rows = rng.choice(len(masses.y), 80, replace=False)
    g = fit(
        masses.X[rows],
        masses.y[rows],
        Perceptron(),
        Hinge(),
        L1(strength),
        weights=far * rng.normal(size=31),
    )
    margins, prices = g.J.y[:, None] * g.J.prepared, strength * g.J.penalized
    costs = np.concatenate([prices, prices, np.full(80, 1 / 80)])
    exact = linprog(costs, np.hstack([-margins, margins, -np.eye(80)]), -np.ones(80))
    assert g.J(g.weights) == pytest.approx(exact.fun, rel=1e-5)
    assert (g.weights == 0).tolist() == (exact.x[:31] == exact.x[31:62]).tolist()


class Counts:
    def loss(self, scores, y):
        return np.exp(scores) - y * scores

    def slope(self, scores, y):
        return np.exp(scores) - y


def test_a_start_on_a_cliff_reaches_the_optimum_or_is_refused():
    x, y = 10.0 * np.arange(1, 11), [1, 0, 2, 3, 2, 5, 7, 6, 11, 14]
    peer = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    for slope in 0.6, 1, 3:
        g = fit(x, y, LinearRegression(), Counts(), weights=[0, slope])
        assert g.weights == pytest.approx([peer.intercept_, *peer.coef_], rel=1e-4)
    with pytest.raises(ValueError, match="has not converged"):
        fit(x, y, LinearRegression(), Counts(), weights=[0, 6])


@pytest.mark.parametrize(
    ("function", "gradient", "start"),
    [(lambda w: w @ w + 1e9, lambda w: 2 * w, [3, 4]), (np.cosh, np.sinh, [50])],
)
def test_a_function_is_minimized_from_high_up(function, gradient, start):
    found = recipe.minimize(function, gradient, start, LBFGS())
    assert found.converged and found.weights == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("start", [[1, 1], [-3, 0], [0.1, 50]])
def test_a_trough_that_slopes_down_for_ever_has_not_converged(start):
    trough = lambda w: w[0] ** 2 + w[1], lambda w: [2 * w[0], 1]
    assert not recipe.minimize(*trough, start, LBFGS()).converged


def test_a_long_fall_from_next_to_a_hilltop_has_a_bottom():
    found = recipe.minimize(lambda w: w**4 - 2 * w**2, lambda w: 4 * w**3 - 4 * w, 1e-15, LBFGS())
    assert found.converged and abs(found.weights) == pytest.approx([1], rel=1e-5)


def test_a_network_that_fits_exactly_can_go_on_under_a_penalty():
    rng = np.random.default_rng(0)
    X, y = rng.uniform(1000, 4000, (5, 3)), rng.uniform(4e5, 7e5, 5)
    network = recipe.NeuralNetwork(6, regression=True, seed=1)
    g = fit(X, y, network, penalty=L1(0.01), weights=fit(X, y, network).weights)
    assert g.predict(X) == pytest.approx(y, rel=1e-4)


def test_with_too_many_weights_to_follow_kinks_only_a_smooth_loss_converges():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 1000)), rng.choice([-1, 1], 30)
    with pytest.raises(ValueError, match="LBFGS has not converged"):
        fit(X, y, Perceptron(), Hinge(), L2(1))
    g = fit(X, y, LogisticRegression(), None, L2(1), LBFGS())
    best = fit(X, y, LogisticRegression(), None, L2(1))
    assert g.converged and g.weights == pytest.approx(best.weights, abs=1e-5)


def test_a_function_of_many_variables_is_followed_along_its_kinks():
    A = np.random.default_rng(0).normal(size=(20, 20))
    job = lambda w: 1 + np.abs(A @ (w - 1)).sum(), lambda w: np.sign(A @ (w - 1)) @ A
    found = recipe.minimize(*job, np.zeros(20), LBFGS())
    assert found.converged and found.weights == pytest.approx(np.ones(20))


class Curve(recipe.Model):
    regression = True

    def __init__(self, formula, first):
        self.formula, self.first = formula, first

    def start(self, X, y):
        return self.first

    def forward(self, w, X):
        # A tiny imaginary step gives each derivative, with no rounding.
        rows = [self.formula(*(w + 1e-30j * e), X[:, 0]).imag / 1e-30 for e in np.eye(len(w))]
        return self.formula(*w, X[:, 0]), lambda slopes: np.dot(rows, slopes)


@pytest.mark.parametrize(
    ("formula", "truth", "first", "span"),
    [
        (lambda a, b, x: a * (1 - np.exp(-b * x)), [240, 5e-4], [500, 1e-4], (80, 760)),
        (lambda a, b, c, x: a / (1 + np.exp(b - c * x)), [7e4, 2.6, 0.07], [1e5, 1, 0.1], (9, 79)),
        (lambda a, b, c, x: a * (b + x) ** (-1 / c), [-2500, 47, 0.93], [-2000, 50, 0.8], (7, 12)),
        (
            lambda a, b, c, x: a * np.exp(-((x - b) ** 2) / c),
            [4e-3, 51, 64],
            [0.01, 45, 99],
            (0, 99),
        ),
        (lambda a, b, x: a * np.exp(b * x), [3e6, 0.02], [0, 0], (0, 100)),
    ],
)
def test_a_curve_in_raw_units_is_fitted_as_well_as_by_scipy(formula, truth, first, span):
    x = np.linspace(*span, 40)
    y = formula(*truth, x)
    y += 1e-3 * y.std() * np.random.default_rng(0).normal(size=40)
    tight = {"x_scale": "jac", "xtol": 1e-14, "ftol": 1e-14, "gtol": None}
    peer = least_squares(lambda w: formula(*w, x) - y, truth, **tight)
    reached = fit(x, y, Curve(formula, first)).history.objective[-1]
    assert reached == pytest.approx(np.mean(peer.fun**2), rel=1e-6, abs=0)


def test_both_memories_are_the_same_update_while_the_steps_are_few():
    rng = np.random.default_rng(0)
    B, metric, slope = rng.normal(size=(9, 6)), rng.random(6), rng.normal(size=6)
    pairs = [(step, B.T @ B @ step) for step in rng.normal(size=(4, 6))]
    step, change = pairs[-1]
    limited = LimitedMemory(metric)
    full = FullMemory(metric * (step @ change) / (change @ (metric * change)))
    for pair in pairs:
        limited.learn(*pair)
        full.learn(*pair)
    assert full.divide(change) == pytest.approx(step)
    assert full.divide(slope) == pytest.approx(limited.divide(slope))


class Halved(recipe.SquaredError):
    def slope(self, scores, y):
        return scores - y


class Doubled(L2):
    def gradient(self, w):
        return 4 * self.strength * w


class NoStrength(L1):
    def value(self, w):
        return super().value(w)

    def gradient(self, w):
        return np.sign(w)


class StuckIntercept(Plane):
    regression = True

    def forward(self, w, X):
        return w[0] + X @ w[1:], lambda slopes: np.append(0, slopes @ X)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize(
    "ingredients",
    [
        (LinearRegression(), Halved(), L2(1)),
        (LinearRegression(), None, Doubled(1)),
        (StuckIntercept(),),
    ],
)
def test_a_wrong_derivative_that_moves_the_answer_is_named(ingredients, unit):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 3))
    with pytest.raises(ValueError, match="a derivative of your own is wrong"):
        fit(X, unit * (1 + X @ [1, 2, 3] + rng.normal(size=50)), *ingredients)


def test_a_wrong_derivative_is_not_refused_if_it_does_no_harm_or_you_chose_the_optimizer():
    job = [0, 1, 2, 3], [1, 3, 4, 8], LinearRegression(), Halved()
    assert fit(*job, None, None).weights == pytest.approx([0.7, 2.2])
    assert not fit(*job, L2(1), recipe.Newton()).converged
    descent = recipe.GradientDescent(0.1, 1000)
    assert fit(*job, L2(1), descent).weights == pytest.approx(fit(*job[:3], None, L2(2)).weights)


def test_weights_that_end_on_a_kink_do_not_hide_a_wrong_derivative():
    class Backward(recipe.ConditionalLikelihood):
        def slope(self, scores, y):
            return -super().slope(scores, y)

    masses = data.breast_cancer()
    job = recipe.standardizer(masses.X)(masses.X), masses.y, LogisticRegression()
    for ingredients in (None, NoStrength(0.01)), (Backward(), L1(0.01)):
        with pytest.raises(ValueError, match="a derivative of your own is wrong"):
            fit(*job, *ingredients)


def test_minimize_has_converged_only_at_a_minimum():
    def converges(function, gradient):
        return recipe.minimize(function, gradient, [3, 4], LBFGS()).converged

    assert converges(lambda w: w @ w, lambda w: 2 * w)  # the first try leaps to −w, as high as w
    assert not converges(lambda w: w @ w, lambda w: 2 * w - 1)
    assert converges(lambda w: sum(v / 4 - math.log(v) for v in w), lambda w: 1 / 4 - 1 / w)
    assert not converges(lambda w: w[0], lambda w: [1, 0])


class CrossEntropy:
    """It is NaN once a probability rounds to 1."""

    def loss(self, scores, y):
        p, t = recipe.sigmoid(scores), (y + 1) / 2
        return -t * np.log(p) - (1 - t) * np.log(1 - p)

    def slope(self, scores, y):
        return recipe.sigmoid(scores) - (y + 1) / 2


def test_a_loss_that_turns_nan_is_not_taken_to_have_its_optimum_there():
    job = [-1, 1, 50], [0, 1, 1], LogisticRegression()
    with pytest.raises(ValueError, match="NaN or infinite"):
        fit(*job, CrossEntropy(), L2(1e-3))
    assert not fit(*job, CrossEntropy(), L2(1e-3), LBFGS()).converged
    g = fit(*job, CrossEntropy(), L2(1))
    assert g.weights == pytest.approx(fit(*job, None, L2(1)).weights, abs=1e-6)


def test_an_overflow_in_pythons_own_floats_only_shortens_the_step():
    class Poisson:
        def loss(self, scores, y):
            return [math.exp(s) - count * s for s, count in zip(scores, y, strict=True)]

        def slope(self, scores, y):
            return [math.exp(s) for s in scores] - y

    g = fit([0, 1], [5000, 10_000], LinearRegression(), Poisson())
    assert g.weights == pytest.approx(np.log([5000, 2]), abs=1e-5)


@pytest.mark.parametrize("strength", [0.01, 0.1, 1])
def test_rounding_in_single_precision_is_not_taken_for_a_wrong_derivative(strength):
    class Single(Plane):
        def forward(self, w, X):
            return super().forward(w.astype(np.float32), X.astype(np.float32))

    birds = data.penguins()
    job = recipe.standardizer(birds.X)(birds.X), birds.y == "Adelie"
    best = fit(*job, LogisticRegression(), None, L2(strength)).weights
    assert fit(*job, Single(), None, L2(strength)).weights == pytest.approx(best, abs=1e-2)


def test_a_fit_that_starts_on_kinks_between_weights_gets_off_them():
    D = np.vstack([np.eye(8), np.diff(np.eye(8), axis=0)])

    class Fused:
        def value(self, w):
            return 10 * np.abs(D @ w).sum()

        def gradient(self, w):
            return 10 * np.sign(D @ w) @ D

    rng = np.random.default_rng(0)
    X = rng.normal(100, rng.uniform(1, 35, 8), (40, 8))
    y = 100 + X[:, 0] + rng.normal(0, 30, 40)
    # J is Σ |Aw − b|, which is a linear program in w and a ceiling on each term.
    A = np.block([[np.ones((40, 1)) / 80, X / 80], [np.zeros((15, 1)), 10 * D]])
    b, eye = np.append(y / 80, np.zeros(15)), np.eye(55)
    limits = np.block([[A, -eye], [-A, -eye]]), np.append(b, -b)
    peer = linprog([0] * 9 + [1] * 55, *limits, bounds=(None, None))
    g = fit(X, y, LinearRegression(), Pinball(0.5), Fused())
    assert g.history.objective[-1] == pytest.approx(peer.fun, rel=1e-5)


def test_a_curve_that_starts_on_a_saddle_gets_off_it():
    x = np.linspace(0, 12, 30)
    two = Curve(lambda a, b, c, d, x: a * np.exp(-b * x) + c * np.exp(-d * x), [1, 1, 1, 1])
    g = fit(x, two.formula(80, 1.2, 20, 0.1, x), two, Pinball(0.5))
    assert sorted(g.weights) == pytest.approx([0.1, 1.2, 20, 80], rel=1e-4)


class Absolute:
    def loss(self, scores, y):
        return np.abs(scores - y)

    def slope(self, scores, y):
        return np.sign(scores - y)


@pytest.mark.parametrize("line", [(0, 2), (3, 0), (-1, 3), (5, -1)])
@pytest.mark.parametrize("n", [3, 4, 10])
def test_an_exact_fit_is_not_taken_for_a_wrong_derivative(line, n):
    x = np.arange(1, n + 1)
    job = x, line[0] + line[1] * x, LinearRegression(), Absolute()
    for start in None, line:
        assert fit(*job, weights=start).weights == pytest.approx(line, abs=1e-9)


def test_a_gradient_from_forward_differences_is_good_enough():
    def bowl(w):
        return np.sum((w - [1, 2]) ** 2)

    assert recipe.minimize(bowl, lambda w: approx_fprime(w, bowl), [5, -3], LBFGS()).converged


@pytest.mark.parametrize("seed", range(10))
def test_l1_gives_exact_zeros_with_a_loss_that_has_kinks(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(50, 10))
    y = X[:, :3] @ [1, 2, 3] + rng.normal(size=50)
    peer = QuantileRegressor(alpha=0.05).fit(X, y)  # its loss is half of ours
    g = fit(X, y, LinearRegression(), Absolute(), L1(0.1))
    assert np.array_equal(g.weights[1:] == 0, peer.coef_ == 0)


def test_a_curvature_that_vanishes_does_not_spoil_the_default_fit():
    class Huber:
        def loss(self, scores, y):
            slope = self.slope(scores, y)
            return slope * (scores - y - slope / 2)

        def slope(self, scores, y):
            return np.clip(scores - y, -1, 1)

        def curvature(self, scores, y):
            return 1.0 * (np.abs(scores - y) <= 1)

    x, y = np.arange(1, 7), [12, 15, 19, 22, 25, 29]  # every miss of the best line is under 1
    assert fit(x, y, LinearRegression(), Huber()).weights == pytest.approx(
        np.polyfit(x, y, 1)[::-1]
    )


@pytest.mark.parametrize("start", [0.3, 1, 7])
@pytest.mark.parametrize(
    ("function", "derivative"),
    [
        (np.log, lambda u: 1 / u),
        (lambda u: -np.log(u), lambda u: -1 / u),
        (lambda u: -1 / u, lambda u: u**-2),
        (lambda u: -np.sqrt(u), lambda u: -0.5 / np.sqrt(u)),
    ],
)
def test_a_fall_that_never_ends_has_not_converged(function, derivative, start):
    assert not recipe.minimize(function, derivative, [start], LBFGS()).converged


@pytest.mark.parametrize("rate", [1e-12, 1, 1e12])
def test_a_minimum_far_down_a_logarithm_has_converged(rate):
    found = recipe.minimize(lambda u: rate * u - np.log(u), lambda u: rate - 1 / u, [1], LBFGS())
    assert found.converged
    assert found.weights * rate == pytest.approx([1], rel=1e-4)


@pytest.mark.parametrize("start", [1e-20, -1e-12, 3])
def test_a_minimum_of_zero_at_zero_is_no_endless_fall(start):
    assert recipe.minimize(lambda u: u**4, lambda u: 4 * u**3, [start], LBFGS()).converged
