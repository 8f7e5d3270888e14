import json
import subprocess
from fractions import Fraction
from itertools import combinations, pairwise
from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect

from _engine.project import ENGINE
from lfd_core import hypotheses
from tests.support.chromium import PATIENCE, axe_violations, press
from tests.support.labs import (
    assert_history_shows_the_same,
    assert_link_shows_the_same,
    center,
    drag,
    loaded_python,
    on_screen,
    opener,
    read_out,
    snippet_names,
    swipe,
)

FOUR = "?set=perceptrons&X=-0.63,0.47,0.5,0.7,0.71,-0.52,-0.5,-0.6&y=1,-1,1,-1"
SIX = "?set=convex&X=-0.7,0.2,-0.1,0.8,0.6,0.5,0.7,-0.4,-0.3,-0.7,0.1,0&y=1,1,-1,1,1,-1"
# The label that each small picture paints under each point, read back from its shapes.
PAINTED = """(tiles, X) => tiles.map(tile => X.map(([x, y]) => {
    const region = tile.querySelector(".positive");
    const corners = region.getAttribute("d")?.match(/[^MZ ]+ [^MZ ]+/g) ?? [];
    return corners.includes(`${x} ${y}`) || region.isPointInFill({ x, y }) ? 1 : -1;
}))"""
# Each walk is some points, and the steps by which keys move the last. Prints where that one goes.
WALK = """
import { readFileSync } from "node:fs";
import { snap } from "./snap.js";
const paths = JSON.parse(readFileSync(0)).map(([X, steps]) => {
    const path = [X.pop()];
    for (const step of steps) {
        const to = path.at(-1).map((x, axis) => Math.round(100 * x + step[axis]) / 100);
        path.push(snap(X, to.map((x) => Math.max(-1, Math.min(1, x))), path.at(-1)));
    }
    return path;
});
console.log(JSON.stringify(paths));
"""


@pytest.fixture
def open_lab(new_page, warm_page, course):
    return opener(new_page, warm_page, course, "shattering")


def counted(page):
    """The snippet's names, once the screen is known to agree with them."""
    names = snippet_names(page)
    count, total = len(names["found"]), 2 ** len(names["X"])
    expect(page.locator(".lab[aria-busy=false] dd")).to_have_text(
        [f"{count} of {total}", str(names["growth"] or "not known"), str(names["sauer"])],
        timeout=PATIENCE,
    )
    expect(page.locator(".gallery .impossible")).to_have_count(total - count)
    return names


def test_opens_without_python_on_an_impossible_labeling(open_lab):
    page = open_lab()
    names = counted(page)
    assert len(names["found"]) == 14
    read_out(page, names["conflict"].reason)
    assert page.locator(".ringed").count() == 4
    assert page.locator(".gallery .boundary").count() == 14
    assert not loaded_python(page)


def test_a_dragged_point_snaps_and_stays_snapped_when_shared(open_lab):
    page = open_lab(FOUR)
    to = on_screen(page, -0.12, 0.07)
    drag(page, page.locator(".point").nth(3), to)
    read_out(page, "Points 1, 3, and 4 are on one line.")
    names = counted(page)
    assert len(names["found"]) == 12
    read_out(page, "fails on points 1, 3, and 4")

    assert_link_shows_the_same(page, open_lab)

    page.get_by_label("Off").check()
    for place in [(-0.5, -0.6), (-0.12, 0.07)]:
        drag(page, page.locator(".point").nth(3), on_screen(page, *place))
    assert len(counted(page)["found"]) == 14
    assert_history_shows_the_same(page, lambda: (page.get_by_label("Discs").check(), counted(page)))
    expect(page.get_by_text("came with the link")).to_be_visible()
    assert page.errors == []


def test_a_point_snaps_onto_another(open_lab):
    page = open_lab(FOUR, warm=True)
    on_screen(page, 0, 0)
    x, y = center(page.locator(".point").first)
    drag(page, page.locator(".point").nth(3), (x + 2, y))
    read_out(page, "Points 1 and 4 are in the same place.")
    assert len(counted(page)["found"]) == 8
    expect(page.locator(".point").nth(3)).to_have_attribute("data-number", "1,4")
    # A new point snaps too, and the first two are still said to be together.
    page.mouse.click(*on_screen(page, 0.61, 0.1))
    read_out(page, "same place. Points 2, 3, and 5 are on one line.")
    assert len(counted(page)["found"]) == 12


def test_snapping_stays_exact_on_lines_through_snapped_points(open_lab):
    a, b = "-0.612345678901234567891,0.4", "0.7,-0.498765432109876543211"
    page = open_lab(f"?set=perceptrons&X={a},0.5,0.7,{b},-0.5,-0.6&y=1,1,1,1", warm=True)
    drag(page, page.locator(".point").nth(3), on_screen(page, 0.2, -0.14))
    X = counted(page)["X"]
    assert X[0][0] == Fraction("-0.612345678901234567891")
    assert hypotheses.Perceptrons(2).count(X) == 12


def test_touch(open_lab):
    page = open_lab(FOUR, width=375, has_touch=True, is_mobile=True, color_scheme="dark")
    swipe(page, page.locator(".point").nth(3), on_screen(page, -0.12, 0.07))
    page.locator(".gallery input").nth(1).tap()
    names = counted(page)
    assert (len(names["found"]), names["y"]) == (12, [-1, -1, -1, 1])
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert axe_violations(page) == []

    page.set_viewport_size({"width": 375, "height": 600})
    for _ in range(3):
        page.get_by_role("button", name="Add a point").tap()
    expect(page.get_by_text("holds from 1 to 6 points")).to_be_in_viewport(ratio=1)
    for tile in [page.locator(".gallery input").last, page.locator(".gallery input").first]:
        tile.tap()
        for part in [".counts", ".plane", ".readout"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    # Focus must not go under the large picture.
    page.locator(".gallery input").last.evaluate("tile => tile.scrollIntoView({ block: 'end' })")
    page.evaluate("scrollBy(0, 100)")
    tile.press("ArrowRight")
    stage = page.locator(".stage").bounding_box()
    assert tile.bounding_box()["y"] >= stage["y"] + stage["height"]
    assert axe_violations(page) == []


def test_the_keyboard_stops_on_a_line_and_can_leave_it(open_lab):
    page = open_lab(FOUR, warm=True)
    point = page.locator(".point").nth(3)
    for _ in range(20):
        point.press("ArrowUp")
    read_out(page, "Points 1, 3, and 4 are on one line.")
    assert len(counted(page)["found"]) == 12
    point.press("ArrowUp")
    assert len(counted(page)["found"]) == 14
    page.locator(".gallery :checked").press("ArrowRight")
    assert counted(page)["y"] == [1, -1, 1, 1]
    for _ in range(4):
        page.locator(".point").first.press("Delete")
    expect(page.get_by_text("holds from 1 to 6 points")).to_be_visible()
    assert len(counted(page)["found"]) == 2
    read_out(page, "shattered")


def test_keys_never_jump_a_line():
    rng = np.random.default_rng(0)
    arrows = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    opening = [[-0.6, 0.5], [0.5, 0.7], [0.7, -0.5], [-0.5, -0.6]]
    walks = [(opening, [[5, 0]] * 20 + [[0, 5]] * 6)]
    for _ in range(100):
        steps = arrows[rng.integers(4, size=6)].repeat(12, axis=0) * rng.choice([1, 5, 5])
        walks.append((rng.integers(-100, 101, (4, 2)) / 100, steps.tolist()))
    walks = [(np.array(X).astype(str).tolist(), steps) for X, steps in walks]
    paths = subprocess.check_output(
        ["node", "--input-type=module", "-e", WALK],
        input=json.dumps(walks).encode(),
        cwd=ENGINE / "web/labs/shattering",
    )

    def side(*points):
        (a1, a2), (b1, b2), (x1, x2) = (map(Fraction, point) for point in points)
        return (b1 - a1) * (x2 - a2) - (b2 - a2) * (x1 - a1)

    paths = json.loads(paths)
    assert side(walks[0][0][0], walks[0][0][2], paths[0][-1]) == 0
    for (X, _), path in zip(walks, paths, strict=True):
        for a, b in combinations(X[:-1], 2):
            sides = [side(a, b, x) for x in path]
            assert all(before * after >= 0 for before, after in pairwise(sides)), (X, path)


def test_remove_takes_the_point_last_moved_though_tab_passes_others(open_lab):
    page = open_lab(FOUR)
    page.locator(".point").nth(1).press("ArrowUp")
    for _ in range(5):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Remove a point")).to_be_focused()
    page.keyboard.press("Enter")
    assert snippet_names(page)["X"] == [[-0.63, 0.47], [0.71, -0.52], [-0.5, -0.6]]


def test_every_set_draws_witnesses_that_give_their_labelings(open_lab):
    page = open_lab(SIX, warm=True)
    for name in ["Perceptrons", "Stumps", "Rectangles", "Discs", "Convex sets"]:
        page.get_by_label(name).check()
        names = counted(page)
        painted = page.locator(".gallery .possible").evaluate_all(PAINTED, names["X"])
        assert list(map(tuple, painted)) == list(names["found"]), name
        page.locator(".gallery .impossible input").first.check()
        read_out(page, counted(page)["conflict"].reason)
        if name in ("Discs", "Convex sets"):
            assert_link_shows_the_same(page, open_lab)
    press(page, "Add a point")
    assert len(counted(page)["X"]) == 6
    assert axe_violations(page) == []
    assert page.errors == []


def test_recount_corrects_an_edited_address(open_lab):
    page = open_lab(
        f"{FOUR}&growth=16&sauer=16&reason=&witnesses={'_'.join(['0,1,1'] * 16)}", warm=True
    )
    read_out(page, "shattered")
    press(page, "Recount")
    assert len(counted(page)["found"]) == 14
    expect(page.get_by_text("came with the link")).to_have_count(0)


def test_a_link_of_version_0_1_opens_with_its_reason(open_lab):
    page = open_lab(
        f"{FOUR}&possible=1111101111011111&growth=14&sauer=15&h=&blamed=0,1,2,3", warm=True
    )
    names = counted(page)
    assert (names["X"][0], len(names["found"])) == ([-0.63, 0.47], 14)
    read_out(page, names["conflict"].reason)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("set=perceptrons", "set=constructor"),
        ("X=-0.63", "X=" + quote("0]]; print('ran') #")),
        ("X=-0.63", "X=01"),
        ("X=-0.63", "X=1.5"),
        ("y=1,-1", "y=1"),
    ],
)
def test_an_address_carries_only_data(open_lab, good, bad):
    page = open_lab(FOUR.replace(good, bad))
    expect(page.get_by_text("does not describe a state")).to_be_visible()
    assert snippet_names(page)["X"][0] == [-0.6, 0.5]
