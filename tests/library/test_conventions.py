"""The conventions for inputs, mostly through the perceptron."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lfd_core import bounds, data, errors, paradigms, perceptron, recipe

X = [[0, 1], [1, 0], [3, 4], [5, 3]]
Y = [-1, -1, 1, 1]
WEIGHTS = perceptron.pla(X, Y, seed=0).weights


@pytest.mark.parametrize(
    "y",
    [
        [0, 0, 1, 1],
        [False, False, True, True],
        ["cat", "cat", "dog", "dog"],
        [2.5, 2.5, 7, 7],
        [-1, -1, 0, 0],
        np.array([0, 0, 1, 1], np.uint8),
        np.array([[0], [0], [1], [1]]),
        pd.Series(["a", "a", "b", "b"], index=[9, 3, 1, 0]),
        pd.Series(["a", "a", "b", "b"], dtype="category"),
        pd.DataFrame({"y": [False, False, True, True]}, dtype="boolean"),
    ],
)
def test_any_two_labels_give_the_same_run_and_come_back(y):
    run = perceptron.pla(X, y, seed=0)
    assert np.array_equal(run.weights, WEIGHTS)
    assert run.predict(X).tolist() == np.ravel(y).tolist()


@pytest.mark.parametrize(("label", "sign"), [(1, 1), (-1, -1), (0, -1), (True, 1), (False, -1)])
def test_single_class_keeps_its_meaning(label, sign):
    run = perceptron.pla(X, [label] * 4, seed=0)
    assert np.sign(run.weights[0]) == sign
    assert [(p, type(p)) for p in run.predict(X).tolist()] == [(label, type(label))] * 4


@pytest.mark.parametrize(
    "given",
    [pd.DataFrame(X), pd.DataFrame(X, dtype="Int64"), np.array(X, np.int8), np.asfortranarray(X)],
)
def test_any_array_like(given):
    assert np.array_equal(perceptron.pla(given, Y, seed=0).weights, WEIGHTS)


def test_inputs_are_neither_changed_nor_shared():
    arrays = np.array(X, float), np.array(Y, float), np.array([9.0, 1, 1])
    for array in arrays:
        array.flags.writeable = False
    perceptron.margin(*arrays)
    for budget in (0, 10):
        assert not np.shares_memory(perceptron.pla(*arrays, budget, 0).weights, arrays[2])


def test_scalars_are_pythons():
    run = perceptron.pla(X, Y, max_updates=np.int16(500), seed=np.int64(0))
    scalars = run.updates, run.converged, perceptron.mistake_bound(X, Y, run.weights)
    assert [type(scalar) for scalar in scalars] == [int, bool, float]


def test_randomness_is_fresh_unless_seeded():
    assert not np.array_equal(data.random_line(3).X, data.random_line(3).X)
    by_generator = data.random_line(3, seed=np.random.default_rng(4))
    assert np.array_equal(by_generator.X, data.random_line(3, seed=4).X)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"X": []}, "X is empty"),
        ({"X": [1, 2, 3, np.nan]}, "X holds NaN"),
        ({"X": [1, 2, 3, None]}, "X holds NaN"),
        ({"X": [1, 2, 3, -np.inf]}, "X holds an infinite"),
        ({"X": [1, 2, 3, 1e200]}, "beyond"),
        ({"X": [1, 2, 3, 1j]}, "X must be real"),
        ({"X": [[1], [2], [3], [4, 5]]}, "rows of one length"),
        ({"X": list("abcd")}, "X must be real"),
        ({"X": np.zeros((4, 1, 1))}, "one row an example"),
        ({"y": [1, -1]}, "y has 2 values for 4"),
        ({"y": np.eye(4)}, "one value an example"),
        ({"y": [0, 1, 2, 2]}, "3 classes"),
        ({"y": ["a"] * 4}, "only the class 'a'"),
        ({"y": [0, 0, np.nan, np.nan]}, "y holds NaN"),
        ({"y": ["a", "a", np.nan, np.nan]}, "y holds NaN"),
        ({"y": ["a", "a", None, None]}, "missing labels"),
        ({"y": pd.array(["a", "a", "b", None], dtype="string")}, "missing labels"),
        ({"weights": [0, 0]}, "weights must be 3 numbers"),
        *(({"max_updates": bad}, "max_updates") for bad in (-1, 1.5, np.nan, np.inf, True, "9")),
        *(({"seed": bad}, "seed") for bad in (-1, 0.5, "a", np.random.RandomState(0))),
    ],
)
def test_refusal_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        perceptron.pla(**{"X": X, "y": Y} | changes)


def test_prediction_needs_the_same_features():
    with pytest.raises(ValueError, match="2 features"):
        perceptron.pla(X, Y, seed=0).predict([1, 2])


def test_no_import_loads_matplotlib():
    code = """
import importlib, pkgutil, sys, lfd_core
for module in pkgutil.walk_packages(lfd_core.__path__, "lfd_core."):
    importlib.import_module(module.name)
print("lfd_core.plots" in sys.modules, {"matplotlib", "scipy", "_engine"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True set()\n"


@pytest.mark.parametrize(
    ("truth", "predictions"),
    [
        (["Yes", "No"], ["yes", "no"]),
        (["Yes", "Yes"], ["yes", "Yes"]),
        (["a", "b", "c"], ["a", "b", "c "]),
        ([1, 2], [0, 1]),
        ([1, 2, 3], [0, 1, 2]),
        ([0, 1, 2], [1, 2, 3]),
        ([-1, -1], [0, 0]),
        ([0, 0], [-1, 1]),
    ],
)
def test_labels_in_another_code_get_one_refusal_everywhere(truth, predictions):
    for call in errors.binary, lambda y, a: bounds.compare(y, a, y):
        with pytest.raises(ValueError, match="write them as the true labels are written"):
            call(truth, predictions)


@pytest.mark.parametrize(
    "call",
    [
        lambda delta: bounds.holdout_interval(87, 1000, delta),
        lambda delta: bounds.holdout_bound(87, 1000, delta),
        lambda delta: bounds.holdout_size(0.1, 0.01, delta),
        lambda delta: bounds.sample_size(lambda n, delta: 1 / n, 0.1, delta),
        *(
            lambda delta, name=name: getattr(bounds, name)(1000, delta, 3)
            for name in bounds.__all__
            if name.endswith("_radius")
        ),
    ],
)
def test_a_confidence_level_is_not_taken_for_delta(call):
    assert np.all(call(0.5))
    for level in 0.51, 0.95, 95:
        with pytest.raises(ValueError, match=r"95% confidence pass 0\.05"):
            call(level)


@pytest.mark.parametrize("huge", [10**400, -(10**400)], ids=["positive", "negative"])
def test_a_number_too_large_for_a_float_is_refused_by_name(huge):
    with pytest.raises(ValueError, match="strength must be a number in"):
        recipe.L2(huge)
    with pytest.raises(ValueError, match="delta must be a number in"):
        bounds.compare([1], [1], [1], delta=huge)


def test_a_count_may_carry_a_rounding_error():
    for mistakes in range(1001):
        accuracy = round(1 - mistakes / 1000, 3)
        assert bounds.sauer((1 - accuracy) * 1000, 1) == mistakes + 1
    exact = bounds.holdout_interval(87, 1000, 0.05)
    assert bounds.holdout_interval((1 - 0.913) * 1000, 1000, 0.05) == exact
    assert bounds.sauer(0.1 * 3 * 1e12, 1) == 3 * 10**11 + 1
    for bad in 0.087, 87.001, 1e9 + 0.5:
        with pytest.raises(ValueError, match="whole number"):
            bounds.holdout_interval(bad, 10**10, 0.05)


def test_a_fraction_is_a_count_only_if_it_is_whole():
    assert bounds.sauer(Fraction(8, 2), 3) == 15
    for bad in Fraction(1, 10**9), Fraction(10**20, 3), Fraction(10**400, 3):
        with pytest.raises(ValueError, match="whole number"):
            bounds.sauer(bad, 3)


def test_one_rule_says_what_is_constant():
    # Shares that add up to 1, in floats, spread over several units in the last place.
    total = np.random.default_rng(0).dirichlet(np.ones(40), 2000).cumsum(axis=1)[:, -1]
    assert np.ptp(total) > 4 * np.spacing(1.0)
    assert recipe.standardizer(total).scale == 1
    with pytest.raises(ValueError, match="varies in no direction"):
        paradigms.principal_components(total, 1)
    with pytest.raises(ValueError, match="varies for neither coin"):
        data.CoinModel.estimate(total, np.arange(2000) % 2)


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_rounding_is_not_a_spread_to_standardize(unit):
    scale = recipe.standardizer(unit * np.array([0.1 + 0.2, 0.3, 0.3, 0.3]))
    assert scale([0.31 * unit]).item() == pytest.approx(0.01 * unit, rel=1e-9, abs=0)
    assert recipe.standardizer(unit * np.array([1, 1 + 1e-13])).scale < 1e-13 * unit
    single = np.float32(0.3)
    assert recipe.standardizer(np.array([single, np.nextafter(single, 1)])).scale == 1
