"""The default fits of linear models reach the optimum, on raw and on awkward data."""

import warnings
from fractions import Fraction

import mpmath
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from sklearn import linear_model

from lfd_core import data, recipe
from lfd_core.recipe import L1, L2, LinearRegression, LogisticRegression, NoOptimumError, fit

birds, cancer, digits = data.penguins(), data.breast_cancer(), data.digits()
REAL = {
    "penguins": (birds.X, birds.y == "Chinstrap"),
    "cancer": (cancer.X, cancer.y == cancer.y[0]),
    "digits": (digits.X, digits.y % 2 == 0),
}
PENALTIES = [kind(strength) for kind in (L1, L2) for strength in (1e-6, 1e-3, 0.1, 10)]


def assert_optimal(g, X, y, model, penalty, slack=1e-8):
    """The optimality conditions, from formulas of this file's own, in units of each column."""
    A = np.insert(X, 0, 1, axis=1) if model.intercept else X
    w, scores = g.weights, A @ g.weights
    slopes = 2 * (scores - y) if isinstance(model, LinearRegression) else expit(scores) - y
    gradient = slopes @ A / len(A)
    strength = (penalty.strength if penalty else 0) * (np.arange(len(w)) >= model.intercept)
    if isinstance(penalty, L1):
        excess = np.maximum(np.abs(gradient) - strength, 0)
        gradient = np.where(w == 0, excess, gradient + strength * np.sign(w))
    else:
        gradient += 2 * strength * w
    assert g.converged
    assert np.all(np.abs(gradient) <= slack * np.sqrt(np.mean(A**2, axis=0)) + 1e-12)


def peer(model, penalty, n):
    strength, l1 = (penalty.strength if penalty else 0), isinstance(penalty, L1)
    if isinstance(model, LinearRegression):
        if penalty is None:
            return linear_model.LinearRegression()
        return linear_model.Lasso(strength / 2) if l1 else linear_model.Ridge(n * strength)
    if l1:
        return linear_model.LogisticRegression(
            C=1 / (n * strength), l1_ratio=1, solver="liblinear", max_iter=10, random_state=0
        )
    C = 1 / (2 * n * strength) if penalty else np.inf
    return linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("model", [LinearRegression(), LogisticRegression()], ids=repr)
@pytest.mark.parametrize("penalty", [None, *PENALTIES], ids=repr)
def test_real_unscaled_data(name, model, penalty):
    X, y = REAL[name]
    if model == LogisticRegression() and penalty is None and not has_optimum(X, y):
        with pytest.raises(NoOptimumError, match="penalty"):
            fit(X, y, model)
        return
    g = fit(X, y, model, penalty=penalty)
    assert_optimal(g, X, y, model, penalty)
    with warnings.catch_warnings(action="ignore"):
        theirs = peer(model, penalty, len(X)).fit(X, 1.0 * y)
    assert g.J(g.weights) <= g.J(np.append(theirs.intercept_, theirs.coef_)) + 1e-12


def has_optimum(X, y):
    """Stiemke: either a direction helps some examples and hurts none, or Σ α y x = 0 with α > 0."""
    A = np.insert(recipe.standardizer(X)(X), 0, 1, axis=1) * np.where(y, 1, -1)[:, None]
    return linprog(np.ones(len(A)), A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(1, None)).success


def test_no_optimum_exactly_when_a_linear_program_says_so():
    rng = np.random.default_rng(0)
    verdicts = []
    for _ in range(200):
        # Small whole numbers put examples exactly on a boundary, which is the delicate case.
        n, p = rng.integers(3, 25), rng.integers(1, 6)
        X = rng.integers(0, 3, (n, p))
        y = rng.random(n) < expit((X - 1) @ rng.normal(0, 2, p))
        X = (X + rng.integers(0, 100, p)) * 2.0 ** rng.integers(-10, 10, p)
        verdicts.append(has_optimum(X, y))
        if verdicts[-1]:
            assert_optimal(fit(X, y, LogisticRegression()), X, y, LogisticRegression(), None)
        else:
            with pytest.raises(NoOptimumError):
                fit(X, y, LogisticRegression())
    assert 30 < sum(verdicts) < 170


@pytest.mark.parametrize("offset", [1e8, 2e11])
def test_a_feature_far_from_zero_does_not_hide_that_there_is_no_optimum(offset):
    rng = np.random.default_rng(0)
    for _ in range(20):
        # Only the middle value has both classes.
        x = np.repeat([0, 1, 1, 2], counts := rng.integers(1, 9, 4)) + offset
        with pytest.raises(NoOptimumError):
            fit(x, np.repeat([0, 0, 1, 1], counts), LogisticRegression())
        assert fit(x, np.repeat([1, 0, 1, 1], counts), LogisticRegression()).converged


def test_a_chosen_optimizer_returns_what_it_reached_without_an_optimum():
    for optimizer in recipe.Newton(), recipe.GradientDescent(1, 50):
        g = fit([-1, 1], [0, 1], LogisticRegression(), optimizer=optimizer)
        assert (g.converged, g.predict([-1, 1]).tolist()) == (False, [0, 1])


def test_one_class_has_no_optimum_even_with_a_penalty():
    with pytest.raises(NoOptimumError, match="only one class"):
        fit([1, 2, 3], [1, 1, 1], LogisticRegression(), penalty=L2(1))


def awkward(kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20, 300) if kind == "wide" else (80, 4))
    y = X[:, 0] - X[:, 1] + rng.normal(size=len(X)) > 0
    if kind == "collinear":
        X = np.column_stack([X, X[:, 0], 3 * X[:, 1] - X[:, 2] + 7])
    if kind == "constant":
        X = np.column_stack([X, np.full(80, 0.1), np.zeros(80)])
    if kind == "units":
        X = X * [1e-6, 1e6, 1, 1] + [0, 0, 1e5, 0]
    if kind == "outlier":
        X[y.argmax(), 0] = 1e6
    return X, y


@pytest.mark.parametrize("kind", ["wide", "collinear", "constant", "units", "outlier"])
@pytest.mark.parametrize("model", [LinearRegression, LogisticRegression])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", [None, L1(1e-4), L1(0.05), L2(1e-4), L2(1)], ids=repr)
def test_awkward_data(kind, model, intercept, penalty):
    X, y = awkward(kind)
    if (kind, model, penalty) == ("wide", LogisticRegression, None):
        with pytest.raises(NoOptimumError):
            fit(X, y, model(intercept))
    else:
        assert_optimal(
            fit(X, y, model(intercept), penalty=penalty), X, y, model(intercept), penalty
        )


@pytest.mark.parametrize("kind", ["wide", "collinear", "constant"])
def test_of_many_least_squares_fits_the_shortest(kind):
    X, y = awkward(kind)
    shortest = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ (y - y.mean())
    assert fit(X, y, LinearRegression()).weights[1:] == pytest.approx(shortest, abs=1e-10)


def test_collinear_columns_among_many_rows():
    rng = np.random.default_rng(0)
    groups = rng.integers(3, size=100_000)
    g = fit(np.eye(3)[groups], 1.0 * groups, LinearRegression())
    assert g.weights == pytest.approx([1, -1, 0, 1], abs=1e-10)


def exact_least_squares(X, y, ridge):
    A = np.vectorize(Fraction)(np.column_stack([np.ones(len(X)), X, y]))
    M = (A.T @ A)[:-1]
    for j in range(1, len(M)):
        M[j, j] += Fraction(ridge) * len(X)
    for j in range(len(M)):
        pivot = M[j] / M[j, j]
        M = M - np.outer(M[:, j], pivot)
        M[j] = pivot
    return M[:, -1].astype(float)


@pytest.mark.parametrize(
    ("low", "high", "degree", "ridge"),
    [(0, 1, 4, 0), (0, 1, 12, 0), (0, 1000, 9, 0), (1990, 2020, 3, 0), (0, 1, 12, 2.0**-60)],
)
def test_ill_conditioned_least_squares_agrees_with_exact_fractions(low, high, degree, ridge):
    rng = np.random.default_rng(0)
    X, y = recipe.polynomial(rng.uniform(low, high, 40), degree), rng.normal(size=40)
    g = fit(X, y, LinearRegression(), penalty=L2(ridge))
    assert g.weights == pytest.approx(exact_least_squares(X, y, ridge), rel=1e-5, abs=0)


@pytest.mark.parametrize("penalty", [L1(100), L2(1e9)], ids=repr)
def test_the_intercept_is_not_penalized(penalty):
    X, y = awkward("plain")
    flat = fit(X, y + 1000, LinearRegression(), penalty=penalty)
    assert flat.weights == pytest.approx([y.mean() + 1000, 0, 0, 0, 0], abs=1e-6)
    odds = fit(X, y, LogisticRegression(), penalty=penalty)
    assert odds.probabilities(X)[:, 1] == pytest.approx(y.mean(), abs=1e-6)


@pytest.mark.parametrize("model", [LinearRegression(), LogisticRegression()], ids=repr)
@pytest.mark.parametrize(
    "optimizer",
    [None, recipe.GradientDescent(0.3, 300), recipe.SGD(0.01, 10, seed=0), recipe.LBFGS()],
    ids=repr,
)
def test_l1_gives_exact_zeros(model, optimizer):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 12))
    y = X[:, 0] - X[:, 1] + rng.normal(0, 0.5, 400) > 0
    g = fit(X, y, model, penalty=L1(0.12), optimizer=optimizer)
    assert np.flatnonzero(g.weights[1:]).tolist() == [0, 1]


@pytest.mark.parametrize("size", [1, 50])
def test_newton_from_a_bad_start(size):
    X, y = REAL["penguins"]
    g = fit(X, y, LogisticRegression(), penalty=L2(0.01), weights=np.full(5, size))
    assert_optimal(g, X, y, LogisticRegression(), L2(0.01))


@pytest.mark.parametrize("model", [LinearRegression(), LogisticRegression()], ids=repr)
@pytest.mark.parametrize("penalty", [L1(1e-4), L1(0.01), L2(1e-4), L2(0.1)], ids=repr)
@pytest.mark.parametrize("columns", [[2], [0, 1], [2, 3]], ids=str)
def test_unscaled_polynomials_of_degree_five(model, penalty, columns):
    X, y = recipe.polynomial(birds.X[:, columns], 5), birds.y == "Chinstrap"
    assert_optimal(fit(X, y, model, penalty=penalty), X, y, model, penalty, slack=1e-7)


def test_an_ill_conditioned_logistic_fit_agrees_with_sixty_digits():
    # A small gradient proves little in a long, flat valley, so compare the weights themselves.
    X, y = recipe.polynomial(birds.X[::6, 2], 5), birds.y[::6] == "Chinstrap"
    g = fit(X, y, LogisticRegression(), penalty=L2(1e-12))
    with mpmath.workdps(60):
        A, w = mpmath.matrix(np.insert(X, 0, 1, axis=1).tolist()), mpmath.matrix(g.weights.tolist())
        ridge = mpmath.diag([0] + [2e-12 * len(X)] * 5)
        for _ in range(3):
            chances = (A * w).apply(mpmath.sigmoid)
            gradient = A.T * (chances - mpmath.matrix((1.0 * y).tolist())) + ridge * w
            w -= mpmath.lu_solve(
                A.T * mpmath.diag([c - c * c for c in chances]) * A + ridge, gradient
            )
    assert g.weights == pytest.approx([float(v) for v in w], rel=1e-5, abs=0)


def test_a_column_of_zeros_beside_collinear_ones():
    X, y = awkward("collinear")
    X = np.insert(X, 2, 0, axis=1)
    assert_optimal(fit(X, y, LogisticRegression()), X, y, LogisticRegression(), None)


def test_an_outlier_whose_score_never_settles():
    rng = np.random.default_rng(0)
    X, y = rng.normal(1e4, 1, (13, 1)), np.arange(13) % 2 == 0
    X[y] += 1
    X[0] *= 1e4
    assert_optimal(
        fit(X, y, LogisticRegression(), None, L1(1e-6)), X, y, LogisticRegression(), L1(1e-6)
    )


def verdict(X, y, model, penalty=None):
    """Whether the fit has an optimum; None if it refuses to say."""
    try:
        return fit(X, y, model, penalty=penalty).converged
    except NoOptimumError:
        return False
    except ValueError as error:
        message = str(error)
    assert "standardize" in message
    return None


@pytest.mark.parametrize("offset", [1e9, 1e11, 1e12, 1e13, 1e14])
@pytest.mark.parametrize("intercept", [True, False])
def test_far_from_zero_the_verdict_on_an_optimum_is_right_or_withheld(offset, intercept):
    rng, model = np.random.default_rng(0), LogisticRegression(intercept)
    for _ in range(15):
        X = rng.integers(0, 3, (rng.choice([12, 25, 200]), 2))
        y = rng.random(len(X)) < expit(X[:, 1] - 1)
        if rng.random() < 0.6:  # a rare feature, which only one class has
            X[:, 0], y[:2] = np.arange(len(X)) < 2, True
        far = X + np.array([offset, 0])
        said = verdict(far if intercept else np.insert(far, 0, 1, axis=1), y, model)
        assert said in (has_optimum(X, y), None)
        assert said or offset > 1e11 or not has_optimum(X, y)


@pytest.mark.parametrize("model", [LinearRegression(), LogisticRegression()], ids=repr)
@pytest.mark.parametrize("penalty", [None, L1(0.01), L2(0.01)], ids=repr)
def test_a_feature_far_from_zero_is_used_or_refused_but_never_ignored(model, penalty):
    X, y = awkward("plain")
    near = fit(X, y, model, penalty=penalty)
    far = fit(X + np.array([0, 1e11, 0, 0]), y, model, penalty=penalty)
    assert far.weights[1:] == pytest.approx(near.weights[1:], abs=1e-3)
    with pytest.raises(ValueError, match=r"column 1 of X .* beside 1e\+15: standardize"):
        fit(X - np.array([0, 1e15, 0, 0]), y, model, penalty=penalty)


@pytest.mark.parametrize("model", [LinearRegression(), LogisticRegression()], ids=repr)
def test_a_column_that_is_constant_but_for_rounding_changes_nothing(model):
    X, y = awkward("plain")
    total = (np.abs(X) / np.abs(X).sum(axis=1, keepdims=True)).sum(axis=1)
    assert np.ptp(total) > 0
    padded = np.column_stack([X, 1024 * total])
    assert fit(padded, y, model).scores(padded) == pytest.approx(fit(X, y, model).scores(X))


@pytest.mark.parametrize("intercept", [True, False])
def test_in_wide_data_one_huge_feature_does_not_drown_the_rest(intercept):
    X, y = awkward("wide")
    X, y = X[:8, :30], y[:8]
    X[:, 5] *= 1e18
    with mpmath.workdps(80):
        A, target = mpmath.matrix(X.tolist()), mpmath.matrix((1.0 * y).tolist())
        if intercept:  # differences from the last row leave the intercept out
            less_last = mpmath.matrix(np.c_[np.eye(7), -np.ones(7)].tolist())
            A, target = less_last * A, less_last * target
        shortest = [float(v) for v in A.T * mpmath.lu_solve(A * A.T, target)]
    found = fit(X, y, LinearRegression(intercept)).parameters["w"]
    assert found == pytest.approx(shortest, rel=1e-8, abs=0)
    model = LogisticRegression(intercept)
    assert_optimal(fit(X, y, model, penalty=L2(0.01)), X, y, model, L2(0.01))
    assert verdict(X, y, model) is False


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", [L1(0.01), L2(0.01)], ids=repr)
def test_wide_data_in_mixed_units(intercept, penalty):
    X, y = awkward("wide")
    X[:, 2:6] *= [0, 1e-9, 1, 1e4]
    model = LogisticRegression(intercept)
    assert_optimal(fit(X, y, model, penalty=penalty), X, y, model, penalty)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 1e-9, 0.1])
@pytest.mark.parametrize("repeats", [0, 3])
def test_wide_least_squares_agrees_with_the_pseudoinverse(intercept, ridge, repeats):
    X, y = awkward("wide")
    X, y = np.vstack([X, X[:repeats]]) + 2, np.append(y, ~y[:repeats]) + 5.0
    A, target = (X - X.mean(axis=0), y - y.mean()) if intercept else (X, y)
    stacked = np.vstack([A, np.sqrt(len(X) * ridge) * np.eye(300)])
    expected = np.linalg.pinv(stacked, 1e-10)[:, : len(X)] @ target
    g = fit(X, y, LinearRegression(intercept), penalty=L2(ridge))
    assert g.parameters["w"] == pytest.approx(expected, abs=1e-6)
    assert g.parameters["b"] == pytest.approx(intercept * np.mean(y - X @ expected), abs=1e-4)


@pytest.mark.parametrize("kind", ["plain", "wide"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", [L2(0.05), L2(5)], ids=repr)
def test_newtons_steps_are_those_of_the_textbook(kind, intercept, penalty):
    X, y = awkward(kind)
    X, model = X + 0.5, LogisticRegression(intercept)
    g = fit(X, y, model, penalty=penalty, optimizer=recipe.Newton(2))
    A = np.insert(X, 0, 1, axis=1) if intercept else X
    ridge = 2 * penalty.strength * (np.arange(A.shape[1]) >= intercept)

    def newton(w):
        q = expit(A @ w)
        H = A.T * q * (1 - q) @ A / len(A) + np.diag(ridge)
        return w - np.linalg.solve(H, (q - y) @ A / len(A) + ridge * w)

    start, first, second = g.history.weights
    assert first == pytest.approx(newton(start), abs=1e-9)
    assert second == pytest.approx(newton(first), abs=1e-6)
    assert g.history.objective == pytest.approx([g.J(w) for w in g.history.weights])
    assert g.history.steps.tolist() == [0, 1, 2]
    assert g.history.examples.tolist() == [0, len(X), 2 * len(X)]


@pytest.mark.parametrize("penalty", [None, L1(0.02), L1(0.2), L2(0.1)], ids=repr)
def test_newton_solves_least_squares_in_one_step_from_any_start(penalty):
    X, y = awkward("plain")
    for start in None, [0.4, 0.1, 0.05, -0.1, 0]:
        g = fit(X, y, LinearRegression(), None, penalty, recipe.Newton(1), start)
        assert_optimal(g, X, y, LinearRegression(), penalty)


def test_newton_keeps_a_good_start_and_stops_sooner_with_a_looser_tolerance():
    X, y = awkward("plain")
    best = fit(X, y, LogisticRegression())
    again = fit(X, y, LogisticRegression(), weights=best.weights)
    assert again.history.steps[-1] == 1
    assert again.history.objective == pytest.approx(best.history.objective[-1])
    rough = fit(X, y, LogisticRegression(), optimizer=recipe.Newton(tolerance=0.05))
    moves = np.abs(np.diff([w[0] + X @ w[1:] for w in rough.history.weights], axis=0))
    assert moves[-1].max() <= 0.05 < moves[-2].max()
    assert fit(X, y, LogisticRegression(), optimizer=recipe.Newton(tolerance=0)).converged


class PseudoHuber:
    """Its curvature fades so fast that a whole step of Newton's overshoots."""

    def loss(self, scores, y):
        return np.hypot(1, scores - y)

    def slope(self, scores, y):
        return (scores - y) / self.loss(scores, y)

    def curvature(self, scores, y):
        return self.loss(scores, y) ** -3


def test_newton_shortens_a_step_that_overshoots():
    X, _ = awkward("plain")
    y = 30 + 10 * X[:, 0] + X[:, 1] ** 3
    g = fit(X, y, LinearRegression(), PseudoHuber(), None, recipe.Newton())
    assert g.converged
    assert np.abs(g.J.gradient(g.weights)).max() < 1e-8
    assert np.diff(g.history.objective).max() < 1e-12
    assert g.history.objective == pytest.approx([g.J(w) for w in g.history.weights])


def test_a_few_examples_among_thousands_decide_whether_there_is_an_optimum():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(5000, 2))
    y = X[:, 0] + rng.normal(size=5000) > 1
    assert_optimal(fit(X, y, LogisticRegression()), X, y, LogisticRegression(), None)
    assert verdict(X, X[:, 0] > 0, LogisticRegression()) is False
    assert verdict(X, (X[:, 0] > 0) ^ (np.arange(5000) > 4990), LogisticRegression())


def test_a_column_of_zeros_gets_no_weight():
    X, y = awkward("plain")
    g = fit(np.insert(X, 1, 0, axis=1), y, LinearRegression())
    assert g.weights == pytest.approx(np.insert(exact_least_squares(X, 1.0 * y, 0), 2, 0))
    assert (g.history.steps.tolist(), g.history.examples.tolist()) == ([1], [80])


@pytest.mark.parametrize(
    ("intercept", "unit", "offset"),
    [(True, 1e14, 0), (True, 1, 1e3), (True, 1e5, 0), (False, 1, 1e9)],
)
def test_wide_data_with_a_feature_that_is_huge_or_far_from_zero(intercept, unit, offset):
    X, y = awkward("wide")
    X, model = X[:, :40] / 100, LogisticRegression(intercept)
    X[:, 5], X[:, 6] = X[:, 5] * unit + offset, 0
    assert_optimal(fit(X, y, model, penalty=L2(1e-6)), X, y, model, L2(1e-6))


def test_wide_data_with_nothing_to_learn_from():
    g = fit(np.ones((3, 5)), [0, 1, 1], LogisticRegression())
    assert g.probabilities(np.ones((1, 5)))[0] == pytest.approx([1 / 3, 2 / 3])


def test_an_optimum_in_a_bowl_that_only_grows_flat_on_the_way():
    # Only the last two examples tell the columns apart, and both end far on their right side.
    X = [[-1, -1], [-1, -1], [-1, -1], [1, 1], [1, 1], [1, 1], [40, 41], [-40, -39]]
    y = np.array([0, 0, 1, 0, 1, 1, 1, 0])
    assert_optimal(fit(X, y, LogisticRegression()), np.array(X), y, LogisticRegression(), None)


def test_targets_and_features_far_from_zero_keep_their_digits():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 2)), rng.normal(1e12, 1, 30)
    for far in X + 100, X + 1e10:
        g = fit(far, y, LinearRegression())
        assert g.weights == pytest.approx(exact_least_squares(far, y, 0), rel=1e-9)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_wide_least_squares_with_nearly_equal_rows(unit):
    X, y = awkward("wide")
    X[0] = X[1] + 1e-6 * X[0]
    X[:, 0] *= 1e-15  # too small to matter, since the rest fit every example
    y = np.arange(20.0)
    g = fit(unit * X, y, LinearRegression())
    assert g.predict(unit * X) == pytest.approx(y, abs=1e-6)


def test_wide_ridge_of_low_rank():
    rng = np.random.default_rng(0)
    U, Vt = np.linalg.qr(rng.normal(size=(6, 2))).Q, np.linalg.qr(rng.normal(size=(9, 2))).Q.T
    s, y = np.array([1, 1e-4]), rng.normal(size=6)
    g = fit(U * s @ Vt, y, LinearRegression(False), penalty=L2(1e-9))
    assert g.weights == pytest.approx(y @ U * s / (s**2 + 6e-9) @ Vt)


def test_steps_that_rounding_stops_do_not_pass_for_an_optimum():
    rng = np.random.default_rng(0)
    for _ in range(10):
        X, y = 1.0 * rng.integers(0, 3, (25, 4)), rng.random(25) < 0.5
        # A rare feature that only one class has, hidden under a huge multiple of another.
        X[:, 0], y[:2] = (np.arange(25) < 2) + 1e12 * X[:, 1], True
        assert not verdict(X, y, LogisticRegression())


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_classes_that_overlap_by_a_hair_have_an_optimum(unit):
    x = unit * np.array([-2, -1, 1e-6, 0, 1, 2])
    assert verdict(x, [0, 0, 0, 1, 1, 1], LogisticRegression())


def test_newton_gives_up_on_a_slope_that_leads_uphill():
    class Uphill(PseudoHuber):
        def slope(self, scores, y):
            return -1e40 * super().slope(scores, y)

    X, y = awkward("plain")
    assert not fit(X, y, LinearRegression(), Uphill(), None, recipe.Newton(3)).converged


def test_least_squares_gets_nine_digits_of_a_quintic():
    X = recipe.polynomial(range(21), 5)
    assert np.abs(fit(X, 1 + X.sum(axis=1), LinearRegression()).weights - 1).max() < 1e-9


@pytest.mark.parametrize(
    "store",
    [
        lambda X: X.astype("float32"),
        lambda X: X.astype("float16"),
        lambda X: pd.DataFrame(X).astype({1: "float32"}),
        lambda X: pl.DataFrame(X.astype("float32")),
    ],
    ids=["single", "half", "one pandas column", "polars"],
)
@pytest.mark.parametrize("model", [LinearRegression(), LogisticRegression()], ids=repr)
def test_features_that_cancel_but_for_single_precision_are_collinear(store, model):
    rng = np.random.default_rng(0)
    c = rng.normal(20, 5, 100)
    y = c + rng.normal(size=100)
    y = y if model.regression else y > 20
    X, new = store(np.c_[c, 1.8 * c + 32]), [[20.1, 68.2]]
    expected = fit(c, y, model).scores([20.1])
    if model.regression:
        assert expected.round(2) == 20.05
    scale = recipe.standardizer(X)
    assert fit(scale(X), y, model).scores(scale(new)) == pytest.approx(expected, abs=0.05)
    if getattr(X, "dtype", None) != np.float16:  # too coarse to tell these from constants
        assert fit(X, y, model).scores(new) == pytest.approx(expected, abs=0.02)
        X, _, y, _ = recipe.split(X, y, 0.01, seed=0)
        assert fit(X, y, model).scores(new) == pytest.approx(expected, abs=0.1)


def test_single_precision_keeps_what_it_can_tell_apart():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 100))
    X = np.c_[a, a + 1e-4 * b].astype("float32")
    assert fit(X, b, LinearRegression()).predict(X) == pytest.approx(b, abs=0.01)


@pytest.mark.parametrize("scale", [1, 1e5, 1e8])
@pytest.mark.parametrize("seed", range(4))
def test_a_wide_lasso_closes_its_duality_gap(seed, scale):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 50))
    y = scale * (X[:, 0] + rng.normal(size=30))
    g = fit(X, y, LinearRegression(), penalty=L1(0.01))
    # Residuals, shrunk until no feature's slope beats λ, give a floor under every J.
    r = y - g.predict(X)
    r -= r.mean()
    r *= min(1, 0.01 / np.abs(2 * r @ X / 30).max())
    assert g.J(g.weights) == pytest.approx((2 * r @ y - r @ r) / 30, rel=1e-4)
    if (seed, scale) == (0, 1e5):
        assert round(g.J(g.weights), 1) == 5224.7


def test_a_lasso_penalty_that_is_lost_in_rounding_is_refused():
    X, y = awkward("wide")
    with pytest.raises(ValueError, match="strengthen a penalty"):
        fit(X, 1e18 * y, LinearRegression(), penalty=L1(0.01))


def test_a_direct_solve_that_would_take_minutes_is_refused():
    with pytest.raises(ValueError, match=r"limit of 1e\+11.*LBFGS"):
        fit(np.broadcast_to(0.0, (4700, 4700)), np.zeros(4700), LinearRegression(False))
    with pytest.raises(ValueError, match="has one of 800"):
        fit(np.zeros((801, 801)), np.zeros(801), LinearRegression(), penalty=L1(1))
