"""Gradients, the two identities, and what happens when the ingredients are combined."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import expit, log_expit
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lfd_core import data, perceptron, recipe
from lfd_core.recipe import (
    L1,
    L2,
    LBFGS,
    PLA,
    SGD,
    BernoulliNaiveBayes,
    ClosedForm,
    ConditionalLikelihood,
    GaussianNaiveBayes,
    GradientDescent,
    JointLikelihood,
    LinearRegression,
    LogisticRegression,
    NeuralNetwork,
    Newton,
    Perceptron,
    PerceptronLoss,
    Problem,
    SquaredError,
    fit,
)

PENALTIES = [None, L1(0.03), L2(0.03)]
CLASSIFIERS = [
    Perceptron(),
    LogisticRegression(),
    LogisticRegression(intercept=False),
    NeuralNetwork(3, seed=0),
]
REGRESSIONS = [
    LinearRegression(),
    LinearRegression(intercept=False),
    NeuralNetwork(3, regression=True, seed=0),
]
GENERATIVE = [GaussianNaiveBayes(0.1), BernoulliNaiveBayes()]
SENSIBLE = [
    *product(CLASSIFIERS, [SquaredError(), PerceptronLoss(), ConditionalLikelihood()], PENALTIES),
    *product(REGRESSIONS, [SquaredError()], PENALTIES),
    *product(GENERATIVE, [JointLikelihood(), ConditionalLikelihood()], [None]),
]


def examples(model=None, n=60, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    y = X @ [1.5, -1, 0] + 0.3 + rng.normal(size=n)
    if model in GENERATIVE:
        return (X > 0 if model == GENERATIVE[1] else X), np.digitize(y, [-1, 1])
    return X, y if model in REGRESSIONS else np.where(y > 0, 1, -1)


@pytest.mark.parametrize("ingredients", SENSIBLE, ids=repr)
def test_gradient_agrees_with_finite_differences(ingredients):
    J = Problem(*examples(ingredients[0]), *ingredients)
    w = np.random.default_rng(1).normal(size=J.size)
    differences = [(J(w + h) - J(w - h)) / 2e-6 for h in 1e-6 * np.eye(J.size)]
    assert J.gradient(w) == pytest.approx(differences, rel=1e-6, abs=1e-7)


@pytest.mark.parametrize("ingredients", SENSIBLE, ids=repr)
def test_mean_of_one_example_gradients_is_the_full_gradient(ingredients):
    J = Problem(*examples(ingredients[0]), *ingredients)
    w = np.random.default_rng(2).normal(size=J.size)
    mean = np.mean([J.gradient(w, rows=[n]) for n in range(J.n)], axis=0)
    assert mean == pytest.approx(J.gradient(w), abs=1e-12)


@pytest.mark.parametrize("n", [7, 5000])
def test_conventions_of_J(n):
    X, y = examples(n=n)
    w = np.array([2.0, -1, 0.5, 3])
    A = np.column_stack([np.ones(n), X])
    J = Problem(X, y, LinearRegression(), penalty=L2(0.1))
    assert J(w) == pytest.approx(np.mean((A @ w - y) ** 2) + 0.1 * 10.25)
    assert J.gradient(w) == pytest.approx(2 / n * A.T @ (A @ w - y) + [0, -0.2, 0.1, 0.6])
    J = Problem(X, y > 0, LogisticRegression(), penalty=L1(0.1))
    assert J(w) == pytest.approx(-log_expit(y * (A @ w)).mean() + 0.1 * 4.5)


@pytest.mark.parametrize("seed", range(5))
def test_sgd_on_the_perceptron_loss_makes_the_updates_of_pla(seed):
    sample = data.with_margin(40, 0.05, seed=seed)
    trace = perceptron.pla(sample.X, sample.y, seed=seed).trace
    sgd = SGD(1, 1, order="given", records=len(trace.examples))
    g = fit(sample.X[trace.examples], sample.y[trace.examples], Perceptron(), optimizer=sgd)
    assert np.array_equal(g.history.weights, trace.weights)

    # In a fixed order, the examples that are already right change nothing.
    w = np.zeros(3)
    for x, y in list(zip(np.insert(sample.X, 0, 1, axis=1), sample.y, strict=True)) * 500:
        w = w + y * x if y * (w @ x) <= 0 else w
    g = fit(sample.X, sample.y, Perceptron(), optimizer=SGD(1, 500, order="given"))
    assert g.converged
    assert np.array_equal(g.weights, w)


def test_the_default_for_the_perceptron_is_pla():
    birds = data.penguins(species=["Adelie", "Gentoo"], features=["bill_depth_mm", "body_mass_g"])
    g = fit(birds.X, birds.y, Perceptron(), optimizer=PLA(seed=0))
    run = perceptron.pla(birds.X, birds.y, seed=0)
    assert np.array_equal(g.weights, run.weights)
    assert g.history.steps[-1] == run.updates
    assert len(g.history) <= 101
    assert np.array_equal(fit(birds.X, birds.y, Perceptron()).predict(birds.X), birds.y)


def test_pla_that_cannot_converge_says_so():
    with pytest.raises(ValueError, match=r"is not linearly separable, so.*pocket"):
        fit(*examples(), Perceptron())
    assert fit([-1, 2], [0, 1], Perceptron(intercept=False)).predict([-5, 5]).tolist() == [0, 1]
    assert not fit(*examples(), Perceptron(), optimizer=PLA(50, seed=0)).converged


@pytest.mark.parametrize("ingredients", [i for i in SENSIBLE if i[1] != PerceptronLoss()], ids=repr)
def test_every_optimizer_works_on_every_sensible_combination(ingredients):
    X, y = examples(ingredients[0])
    best = fit(X, y, *ingredients)
    assert best.converged
    assert best.history.objective[-1] == pytest.approx(best.J(best.weights))
    network = isinstance(ingredients[0], NeuralNetwork)
    for optimizer in GradientDescent(0.2, 100), SGD(0.05, 15, 7, seed=0), LBFGS(30):
        values = fit(X, y, *ingredients, optimizer).history.objective
        assert values[-1] < values[0]
        assert network or values[-1] >= best.history.objective[-1] - 1e-3
    if ingredients[0] in CLASSIFIERS[:3] + REGRESSIONS[:2] or ingredients[1] == JointLikelihood():
        tight = fit(X, y, *ingredients, LBFGS(tolerance=1e-14))
        assert tight.weights[1:3] == pytest.approx(best.weights[1:3], abs=1e-5)
        assert tight.history.objective[-1] == pytest.approx(best.history.objective[-1])


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
def test_any_classifier_learns_from_the_perceptron_loss(model, penalty):
    sample = data.with_margin(60, 0.4, seed=0)
    penalty = penalty and type(penalty)(1e-4)
    g = fit(sample.X, sample.y, model, PerceptronLoss(), penalty, SGD(0.1, 20, seed=0))
    assert np.mean(g.predict(sample.X) == sample.y) > 0.85


@pytest.mark.parametrize(
    ("ingredients", "message"),
    [
        (
            (LogisticRegression(), None, None, ClosedForm()),
            "for LogisticRegression with Conditional",
        ),
        ((LinearRegression(), None, L1(1), ClosedForm()), "no closed form for .* the penalty L1"),
        ((NeuralNetwork(2), SquaredError(), None, ClosedForm()), "no closed form"),
        ((GaussianNaiveBayes(), ConditionalLikelihood(), None, ClosedForm()), "no closed form"),
        ((LogisticRegression(), JointLikelihood()), "use naive Bayes, or ConditionalLikelihood"),
        (
            (LinearRegression(), PerceptronLoss()),
            "PerceptronLoss.*LinearRegression.*use a classifier",
        ),
        ((GaussianNaiveBayes(), SquaredError()), "use JointLikelihood"),
        ((GaussianNaiveBayes(), None, L2(1)), "smoothing"),
        ((Perceptron(), None, L2(1)), "zero weights.*SGD"),
        ((NeuralNetwork(2), None, None, Newton()), "use LBFGS"),
        ((LogisticRegression(), None, None, PLA()), "use SGD"),
        ((BernoulliNaiveBayes(),), "threshold"),
        ((LogisticRegression,), "model is a class.*LogisticRegression.*parentheses"),
        (("logistic",), "model must have"),
        ((LogisticRegression(), L2(1)), "objective must have loss"),
        ((LogisticRegression(), None, 0.1), "penalty must have"),
        ((LogisticRegression(), None, None, "sgd"), "optimizer must have"),
        ((LogisticRegression(), None, None, None, [0, 0, 0]), "weights must be 4"),
        ((NeuralNetwork(10**7),), "hidden layer.*limit"),
        ((LogisticRegression(), None, None, GradientDescent(0.1, 10**9)), "history.*limit"),
        ((LogisticRegression(), None, None, SGD(0.1, 10**6, records=60)), "history.*limit"),
        ((LogisticRegression(), None, None, SGD(lambda t: 1 - t, 1)), r"rate\(2\)"),
    ],
)
def test_a_senseless_combination_says_what_would_work(ingredients, message):
    with pytest.raises(ValueError, match=message):
        fit(*examples(), *ingredients)


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: L1(-1), "strength"),
        (lambda: L2(np.nan), "strength"),
        (lambda: GradientDescent(0, 10), "rate"),
        (lambda: GradientDescent(0.1, 2.5), "steps"),
        (lambda: SGD(0.1, 1, 0), "batch_size"),
        (lambda: SGD(0.1, 1, order="random"), "order"),
        (lambda: LBFGS(tolerance=-1), "tolerance"),
        (lambda: LBFGS(0), "steps"),
        (lambda: Newton(0), "steps"),
        (lambda: Newton(tolerance=-1), "tolerance"),
        (lambda: SGD(0.1, 1, tolerance=-1), "tolerance"),
        (lambda: SGD(0.1, 1, min_change=-1), "min_change"),
        (lambda: SGD(0.1, 0), "epochs"),
        (lambda: SGD(0.1, 1, records=0), "records"),
        (lambda: SGD(lambda t: -1, 1), r"rate\(0\)"),
        (lambda: NeuralNetwork(0), "hidden"),
        (lambda: GaussianNaiveBayes(-1), "smoothing"),
        (lambda: LinearRegression("no"), "intercept"),
        (lambda: fit([1, np.nan], [0, 1], LinearRegression()), "X holds NaN"),
        (lambda: fit([1, 2], [0, 1, 2], LinearRegression()), "y has 3 values"),
        (lambda: fit([1, 2], [0, 1], LinearRegression()).predict([[1, 2]]), "1 features"),
        (lambda: fit([1, 2], [0, 1], LinearRegression()).probabilities([1]), "not fitted as"),
        (lambda: fit([1, 2], [0, 1], LinearRegression()).hidden([1]), "NeuralNetwork"),
        (lambda: fit([1, 2], [0, 1], LinearRegression()).sample(0), "naive Bayes"),
        (lambda: fit([1, 2], [0, 1], Perceptron()).sample(0), "naive Bayes"),
        (lambda: fit([1, 2], [0, 1], GaussianNaiveBayes()).sample(2), "label"),
        (lambda: Problem([1, 2], [0, 1], Perceptron()).gradient([0, 0], [2]), "rows"),
        (lambda: recipe.polynomial(np.ones((5, 64)), 20), "this degree.*limit"),
        (lambda: recipe.polynomial([1e30], 20), "standardize"),
        (lambda: recipe.polynomial([1], 0), "degree"),
        (lambda: recipe.polynomial([1], 1001), "degree"),
        (lambda: recipe.standardizer([1, 2])([[1, 2]]), "1 features"),
        (lambda: recipe.split([1, 2], [1, 2], 0.1), "empty"),
        (lambda: recipe.split([1, 2], [1, 2], 0.9), "empty"),
        (lambda: recipe.split([1, 2], [1, 2], 1), "fraction must"),
        (lambda: recipe.split([1, 2], [1, 2], 0), "fraction must"),
        (lambda: recipe.split([1, 2], [1, 2, 3], 0.5), "y has 3 values"),
        (lambda: fit([1, 2], [0, np.nan], LinearRegression()), "y holds NaN"),
        (lambda: fit([1, 2], [0, 1, 1], LogisticRegression()), "y has 3 values"),
        (lambda: fit([1, 2], [0, 1, 1], GaussianNaiveBayes()), "y has 3 values"),
        (lambda: fit([1, 2], [0, 1], GaussianNaiveBayes()).sample(0, 0), "n must"),
        (lambda: fit([1, 2], [0, 1], GaussianNaiveBayes()).sample(0, 10**9), "this n needs"),
        (lambda: fit([1, 2], [0, 1], Perceptron(), weights=[0, np.nan]), "weights holds NaN"),
    ],
)
def test_bad_arguments_are_named(make, name):
    with pytest.raises(ValueError, match=name):
        make()


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_three_classes_for_a_two_class_model(model):
    birds = data.penguins()
    with pytest.raises(ValueError, match=r"3 classes.*against the rest"):
        fit(birds.X, birds.y, model)


@pytest.mark.parametrize("model", [*CLASSIFIERS[1:], *REGRESSIONS, *GENERATIVE], ids=repr)
@pytest.mark.parametrize("optimizer", [None, SGD(1e-5, 1, 8, seed=0)], ids=["default", "sgd"])
def test_integer_input_and_y_as_a_column(model, optimizer):
    X, y = examples(model)
    X = (X if X.dtype == bool else 30 * X + 128).astype(np.uint8)  # squares would wrap around
    y = np.round(y).astype(np.int8)
    expected = fit(X.astype(float), y.astype(float), model, optimizer=optimizer)
    X.flags.writeable = y.flags.writeable = False
    g = fit(X, y[:, None], model, optimizer=optimizer)
    assert np.array_equal(g.weights, expected.weights)
    assert g.predict(X).shape == y.shape


@pytest.mark.parametrize("names", [[0, 1], [False, True], ["cat", "dog"], [3, 7]])
def test_labels_come_back_as_given(names):
    X, y = examples()
    signed = fit(X, y, LogisticRegression())
    g = fit(X, np.array(names)[(y + 1) // 2], LogisticRegression())
    assert g.classes.tolist() == names
    assert np.array_equal(g.predict(X) == names[1], signed.predict(X) == 1)
    assert g.probabilities(X)[:, 1] == pytest.approx(expit(signed.scores(X)))


def test_sigmoid_and_log_do_not_overflow():
    s = np.array([-1e90, -800, -40, 0, 40, 800, 1e90])
    likelihood, y = ConditionalLikelihood(), np.ones(7)
    assert recipe.sigmoid(s) == pytest.approx(expit(s), rel=1e-14, abs=0)
    assert likelihood.loss(s, y) == pytest.approx(-log_expit(s), rel=1e-14, abs=0)
    assert likelihood.slope(s, y) == pytest.approx(-expit(-s), rel=1e-14, abs=0)
    assert likelihood.curvature(s, y) == pytest.approx(expit(s) * expit(-s), rel=1e-14, abs=0)


class Hinge:
    def loss(self, scores, y):
        return np.maximum(0, 1 - y * scores)

    def slope(self, scores, y):
        return np.where(y * scores < 1, -y, 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_readers_own_objective_on_unscaled_data(seed):
    X, y = examples(seed=seed)
    X = X * [1, 100, 0.01] + [5, 4000, 0]
    A = y[:, None] * np.insert(X, 0, 1, axis=1)
    best = linprog(
        [0] * 4 + [1 / 60] * 60,
        -np.hstack([A, np.eye(60)]),
        -np.ones(60),
        bounds=[(None, None)] * 4 + [(0, None)] * 60,
    )
    g = fit(X, y, Perceptron(), Hinge())
    assert g.history.objective[-1] == pytest.approx(best.fun, rel=1e-4)


def test_a_slope_of_the_wrong_sign_is_not_passed_off_as_converged():
    class Backward(Hinge):
        def slope(self, scores, y):
            return -super().slope(scores, y)

    with pytest.raises(ValueError, match="a derivative of your own is wrong"):
        fit(*examples(), Perceptron(), Backward())
    assert not fit(*examples(), Perceptron(), Backward(), None, LBFGS()).converged


def test_a_readers_own_penalty():
    class Quartic:
        def value(self, w):
            return np.sum(w**4)

        def gradient(self, w):
            return 4 * w**3

    X, y = examples(LinearRegression())
    best = minimize(lambda w: np.mean((w[0] + X @ w[1:] - y) ** 2) + np.sum(w[1:] ** 4), [0] * 4)
    g = fit(X, y, LinearRegression(), penalty=Quartic())
    assert g.weights == pytest.approx(best.x, abs=1e-4)


class Decay(recipe.Model):
    regression = True

    def start(self, X, y):
        return np.array([1.0, 0.0])

    def forward(self, w, X):
        curve = np.exp(-w[1] * X[:, 0])
        return w[0] * curve, lambda slopes: slopes @ np.c_[curve, -w[0] * X[:, 0] * curve]


@pytest.mark.parametrize("hour", [1e-3, 1, 3600])
def test_a_readers_own_curve_is_fitted_in_any_units(hour):
    times = np.arange(20)
    g = fit(times * hour, 50 * np.exp(-0.2 * times), Decay())
    assert g.weights == pytest.approx([50, 0.2 / hour])


def test_a_readers_own_model_meets_every_other_ingredient():
    x = np.linspace(0, 2, 30)
    y = 3 * np.exp(-0.7 * x) + np.random.default_rng(0).normal(0, 0.05, 30)
    for penalty in PENALTIES:
        J = Problem(x, y, Decay(), penalty=penalty)
        price = penalty.value if penalty else lambda w: 0
        best = minimize(
            lambda w, p=price: np.mean((w[0] * np.exp(-w[1] * x) - y) ** 2) + p(w), [1, 1]
        )
        for optimizer in None, GradientDescent(0.1, 400), SGD(0.1, 400, 30, order="given"):
            g = fit(x, y, Decay(), penalty=penalty, optimizer=optimizer)
            assert g.weights == pytest.approx(best.x, abs=1e-3)
            assert J(g.weights) == pytest.approx(best.fun, rel=1e-4)
    assert g.predict([0]) == g.parameters["w"][0]


def test_a_readers_own_classifier():
    class Threshold(recipe.Model):
        def start(self, X, y):
            return [0]

        def forward(self, w, X):
            return X[:, 0] - w[0], lambda slopes: -slopes.sum(keepdims=True)

    g = fit([3, 4, 6, 7], ["low", "low", "up", "up"], Threshold())
    assert g.predict([4.9, 5.1]).tolist() == ["low", "up"]
    assert g.probabilities([6])[0] == pytest.approx(expit([-1, 1]), abs=1e-3)

    class Stranger:
        start, forward = Threshold.start, Threshold.forward

    with pytest.raises(ValueError, match=r"subclass of recipe\.Model"):
        fit([3, 4], [0, 1], Stranger())


def test_a_readers_own_optimizer_may_work_in_place():
    class Momentum:
        def minimize(self, J, w):
            velocity = 0
            for _ in range(300):
                velocity = 0.8 * velocity - 0.5 * J.gradient(w)
                w += velocity
                yield w

    X, y = examples()
    start = np.ones(4)
    g = fit(X, y, LogisticRegression(), optimizer=Momentum(), weights=start)
    assert g.weights == pytest.approx(fit(X, y, LogisticRegression()).weights)
    assert g.history.weights[0].tolist() == start.tolist() == [1] * 4
    assert g.history.objective == pytest.approx([g.J(w) for w in g.history.weights])
    assert (g.history.examples[-1], g.converged) == (300 * 60, False)


@pytest.mark.parametrize(("p", "degree"), [(1, 9), (2, 3), (5, 2)])
def test_polynomial_features(p, degree):
    X = np.random.default_rng(0).integers(-100, 100, (9, p), dtype=np.int8)
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X.astype(float))
    assert recipe.polynomial(X, degree) == pytest.approx(expected)


def test_standardizer_keeps_the_training_sets_statistics():
    X = np.column_stack([data.penguins().X, np.full(342, 0.1)])
    expected = StandardScaler().fit(X[:200]).transform(X[200:])
    assert recipe.standardizer(X[:200])(X[200:]) == pytest.approx(expected, abs=1e-12)


def test_split_keeps_each_example_once_and_with_its_label():
    parts = recipe.split(np.arange(50), -np.arange(50), 0.2, seed=0)
    assert sorted([*parts.X_train[:, 0], *parts.X_val[:, 0]]) == list(range(50))
    assert np.array_equal(parts.X_train[:, 0], -parts.y_train)
    assert np.array_equal(parts.X_val[:, 0], -parts.y_val)
    assert len(parts.y_val) == 10
    assert np.array_equal(parts.y_val, recipe.split(np.ones(50), -np.arange(50), 0.2, seed=0).y_val)


def test_the_perceptron_loss_and_l1_at_their_kinks():
    assert PerceptronLoss().loss(np.array([-2.0, 0, 3]), np.ones(3)).tolist() == [2, 0, 0]
    assert L1(2).gradient(np.array([-3.0, 0, 5])).tolist() == [-2, 0, 2]


def test_a_readers_own_kink_needs_a_descent():
    class Lasso(L1):
        pass

    X, y = examples(LinearRegression())
    with pytest.raises(ValueError, match="needs GradientDescent or SGD"):
        fit(X, y, LinearRegression(), penalty=Lasso(0.5))
    g = fit(X, y, LinearRegression(), None, Lasso(0.5), GradientDescent(0.2, 300))
    assert g.converged
    assert g.weights == pytest.approx(fit(X, y, LinearRegression(), penalty=L1(0.5)).weights)


def test_J_on_some_rows_is_J_of_those_examples():
    X, y = examples()
    J, w, rows = Problem(X, y, LogisticRegression(), penalty=L2(0.1)), [1, 2, 3, 4], [0, 59, 59]
    part = Problem(X[rows], y[rows], LogisticRegression(), penalty=L2(0.1))
    assert J(w, rows) == pytest.approx(part(w))
    assert J.gradient(w, rows) == pytest.approx(part.gradient(w))
    for bad in [-1], [60], [0.0], np.array([], int), [True]:
        with pytest.raises(ValueError, match=r"rows must be .* from 0 to 59"):
            J(w, bad)
    with pytest.raises(ValueError, match="weights must be 4"):
        J([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("model", "objective", "has_them"),
    [
        (Perceptron(), ConditionalLikelihood(), True),
        (LogisticRegression(), Hinge(), True),
        (Perceptron(), Hinge(), False),
        (LogisticRegression(), SquaredError(), False),
    ],
)
def test_only_scores_that_are_log_odds_give_probabilities(model, objective, has_them):
    X, y = examples()
    g = fit(X, y, model, objective)
    if has_them:
        assert g.probabilities(X) == pytest.approx(expit(np.outer(g.scores(X), [-1, 1])))
    else:
        with pytest.raises(ValueError, match="not fitted as"):
            g.probabilities(X)


def test_an_objective_needs_both_of_its_methods():
    class NoSlope:
        loss = Hinge.loss

    with pytest.raises(ValueError, match="objective must have loss and slope"):
        fit(*examples(), Perceptron(), NoSlope())


def test_the_preparations_at_their_limits():
    assert recipe.standardizer([5, 5])([7]).tolist() == [[2]]
    assert len(recipe.split([1, 2], [1, 2], 0.5).y_val) == 1
    assert recipe.polynomial([1], 1000).shape == (1, 1000)
    with pytest.raises(ValueError, match="standardize"):
        recipe.polynomial([1e51], 2)
