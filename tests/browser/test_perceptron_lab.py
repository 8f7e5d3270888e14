from fractions import Fraction
from itertools import combinations
from math import dist
from urllib.parse import parse_qs, quote

import numpy as np
import pytest
from playwright.sync_api import expect

from lfd_core import perceptron
from tests.support.chromium import PATIENCE, axe_violations, press
from tests.support.labs import (
    assert_history_shows_the_same,
    assert_link_shows_the_same,
    center,
    drag,
    loaded_python,
    opener,
    read_out,
    screen,
    shared_query,
    snippet_names,
    swipe,
)

XOR = "?X=-0.5,-0.5,0.5,0.5,-0.5,0.5,0.5,-0.5&y=1,1,-1,-1&algorithm=pla&seed=3&step=0&w=0,0,0"


@pytest.fixture
def open_lab(new_page, warm_page, course):
    return opener(new_page, warm_page, course, "perceptron")


def at(X, y, step=0):
    X, y = (",".join(map(str, np.ravel(part))) for part in (X, y))
    return f"?X={X}&y={y}&algorithm=pla&seed=0&step={step}"


def shown_weights(page):
    """The weights in the address, once the snippet is known to give the same."""
    w = [Fraction(text) for text in parse_qs(shared_query(page)[1:])["w"][0].split(",")]
    assert [10**6 * weight for weight in w] == snippet_names(page)["w"].tolist()
    return w


def assert_is_the_librarys(page, algorithm):
    names = snippet_names(page)
    run = algorithm(names["X"], names["y"], max_updates=len(names["path"]) - 1, seed=0)
    assert np.allclose(np.array(shown_weights(page), dtype=float), run.weights)


def test_steps_are_the_librarys_and_can_be_shared(open_lab):
    page = open_lab()
    opening = screen(page)
    read_out(page, "Update 2:")
    assert not loaded_python(page)
    press(page, "Step")
    read_out(page, "Update 3:")
    assert_is_the_librarys(page, perceptron.pla)
    press(page, "Back")
    read_out(page, "Update 2:")
    assert screen(page) == opening
    page.get_by_label("Pocket").check()
    page.get_by_label("crosses").check()
    screen(page)
    assert_is_the_librarys(page, perceptron.pocket)
    press(page, "Finish")
    read_out(page, "No mistake is left")
    assert_is_the_librarys(page, perceptron.pla)
    assert_link_shows_the_same(page, open_lab)
    assert axe_violations(page) == []
    assert_history_shows_the_same(page, lambda: press(page, "Another order"))
    assert page.errors == []


def test_play_and_pocket_on_data_that_no_line_separates(open_lab):
    page = open_lab(XOR)
    # Python is still loading, so Restart has a Finish to cancel.
    for name in ["Finish", "Restart", "Step"]:
        press(page, name)
    read_out(page, "Update 1:")
    press(page, "Play")
    page.wait_for_function("/updates=[2-9]/.test(location.search)", timeout=PATIENCE)
    press(page, "Pause")
    page.get_by_label("Pocket").check()
    press(page, "Finish")
    read_out(page, "the line in the pocket makes 1. The lab stops here. No line separates")
    shown_weights(page)
    assert_link_shows_the_same(page, open_lab)


def test_a_thin_margin_is_told_from_no_margin(open_lab):
    page = open_lab(at([[-1, -1], [0.99, 1], [0, 0.01]], [1, 1, -1], step=1000), warm=True)
    read_out(page, "The lab stops here. A line does separate these points")
    assert_link_shows_the_same(page, open_lab)


def test_a_point_on_the_line_is_a_mistake(open_lab):
    """The link is as version 0.1.0 made it, when it took this run for finished."""
    X, y = [["-0.3", "0.4"], ["-0.4", "0.2"], ["-0.6", "0"]], [1, -1, -1]
    page = open_lab(at(X, y, step=2) + "&w=0,0.1,0.2", warm=True)
    read_out(page, "= (0, 0.1, 0.2). That leaves 1 mistake.")
    press(page, "Finish")
    read_out(page, "No mistake is left")
    w0, w1, w2 = shown_weights(page)
    for (x1, x2), label in zip(X, y, strict=True):
        assert label * (w0 + w1 * Fraction(x1) + w2 * Fraction(x2)) > 0


def test_every_added_point_has_a_place_of_its_own(open_lab):
    page = open_lab(XOR, width=375)
    page.get_by_role("button", name="Add a point").evaluate(
        "button => { for (let n = 0; n < 37; n++) button.click(); }"
    )
    expect(page.get_by_text("holds at most 40 points")).to_be_in_viewport()
    X = snippet_names(page)["X"]
    assert len(X) == 40
    assert min(dist(*pair) for pair in combinations(X, 2)) > 0.1


def test_mouse(open_lab):
    page = open_lab(XOR)
    drag(page, page.locator(".point").first, center(page.locator(".plane")))
    page.locator(".point").nth(1).click()
    page.get_by_label("crosses").check()
    page.locator(".plane").click(position={"x": 2, "y": 2})
    names = snippet_names(page)
    assert names["X"] == [[0, 0], [0.5, 0.5], [-0.5, 0.5], [0.5, -0.5], [-1, 1]]
    assert names["y"] == [1, -1, -1, -1, -1]


def test_touch(open_lab):
    page = open_lab(XOR, width=375, has_touch=True, is_mobile=True)
    swipe(page, page.locator(".point").first, center(page.locator(".plane")))
    page.locator(".point").nth(1).tap()
    expect(page.locator(".point").nth(1)).to_have_attribute("data-label", "-1")
    press(page, "Remove a point")
    names = snippet_names(page)
    assert np.allclose(names["X"], [[0, 0], [-0.5, 0.5], [0.5, -0.5]], atol=0.02)


def test_keyboard(open_lab):
    page = open_lab(XOR)
    page.locator(".point").first.focus()
    for key in ["ArrowRight", "Shift+ArrowUp", "Enter", "Tab", "Delete"]:
        page.keyboard.press(key)
    page.get_by_role("button", name="Add a point").press("Enter")
    expect(page.locator(".point").last).to_be_focused()
    names = snippet_names(page)
    assert names["X"][:3] == [[-0.45, -0.49], [-0.5, 0.5], [0.5, -0.5]]
    assert names["y"] == [-1, -1, -1, 1]
    page.locator(".point").first.focus()
    for key in ["Alt+ArrowUp", "Meta+ArrowUp"]:
        page.keyboard.press(key)
    expect(page.locator(".point").first).to_have_accessible_name(
        "Point 1 at -0.45, -0.49, labeled −1"
    )
    for _ in range(4):
        page.keyboard.press("Delete")
    expect(page.get_by_role("button", name="Add a point")).to_be_focused()


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("seed=3", "seed=" + quote("3); print('ran'")),
        ("algorithm=pla", "algorithm=constructor"),
        ("X=-0.5", "X=" + quote("<img src=x>")),
        ("y=1,1", "y=1,0"),
        ("y=1,1", "y=1"),
        ("step=0", "step=1e9"),
    ],
)
def test_an_address_carries_only_data(open_lab, good, bad):
    page = open_lab(XOR.replace(good, bad))
    expect(page.get_by_text("does not describe a state")).to_be_visible()
    assert len(snippet_names(page)["X"]) == 10
