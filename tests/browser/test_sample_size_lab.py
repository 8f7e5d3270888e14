import re
from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect

from lfd_core import bounds
from tests.support.chromium import axe_violations
from tests.support.labs import (
    assert_history_shows_the_same,
    assert_link_shows_the_same,
    loaded_python,
    opener,
    read_out,
    snippet_names,
)

FINITE = "?question=finite&epsilon=0.1&delta=0.05&M=1000"


@pytest.fixture
def open_lab(new_page, warm_page, course):
    return opener(new_page, warm_page, course, "sample-size")


def answers(page):
    """What the snippet prints, once the screen and each line on it are known to agree with that."""
    read_out(page, "Each promise holds")
    printed = []
    snippet_names(page, print=printed.append)
    lines = page.locator(".bounds code").all_text_contents()
    assert [eval(line, {"bounds": bounds}) for line in lines] == printed
    for value, text in zip(
        printed, page.locator(".bounds strong").all_text_contents(), strict=True
    ):
        if isinstance(value, int):
            assert text == f"N = {value:,}"
        else:
            shown = [float(percent) / 100 for percent in re.findall(r"[\d.]+", text)]
            assert np.allclose(shown, value, rtol=1e-3)
    return printed


def test_opens_with_answers_and_without_python(open_lab):
    page = open_lab()
    assert answers(page)[0] == bounds.sample_size(bounds.vc_radius, 0.1, 0.05, vc_dimension=3)
    assert not loaded_python(page)


def test_every_question_is_answered_and_can_be_shared(open_lab):
    page = open_lab(width=375, has_touch=True, is_mobile=True, color_scheme="dark")
    huge = bounds.sample_size(bounds.vc_radius, 0.1, 0.05, vc_dimension=10**9)
    for question, field, typed, first in [
        ("A finite set", "Hypotheses", "2^10000", 346_759),
        ("A VC dimension", "VC dimension d", "1e9", huge),
        ("A test to plan", "Expected error", "5%", bounds.holdout_size(0.05, 0.1, 0.05)),
        ("A test result", "Test examples", "12,500", 0.0016),
    ]:
        page.get_by_label(question).tap()
        page.get_by_label(field).fill(typed)
        printed = answers(page)
        assert printed[0] == first
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert_link_shows_the_same(page, open_lab)
    assert printed[1] == bounds.holdout_bound(20, 12_500, 0.05)
    assert axe_violations(page) == []
    assert page.errors == []


def test_history_keeps_answers_and_what_was_typed(open_lab):
    page = open_lab(FINITE + "&answers=530,2120,100")  # as version 0.1.0 made it
    assert answers(page) == [530, 2120, 100]

    def change():
        page.get_by_label("Tolerance").fill("two")
        page.get_by_label("A test to plan").check()

    assert_history_shows_the_same(page, change)
    assert not loaded_python(page)


def test_numbers_are_read_as_people_write_them(open_lab):
    page = open_lab(warm=True)
    for field, typed, written in [
        ("Tolerance", "0,05", "radius, 0.05,"),
        ("Tolerance", " 2,5 % ", "radius, 0.025,"),
        ("Chance of failure", "10^-6", ", 0.000001,"),
        ("VC dimension d", "1 000", "vc_dimension=1000)"),
    ]:
        page.get_by_label(field).fill(typed)
        expect(page.locator(".bounds code").first).to_contain_text(written)


def test_refusals_are_in_plain_words(open_lab):
    page = open_lab(warm=True)
    for field, typed, words in [
        ("Tolerance", "-1", "ε must be above 0 and below 1."),
        ("Tolerance", "2", "For two percent, write 2% or 0.02."),
        ("Tolerance", "1", "For two percent, write 2% or 0.02."),
        ("Chance of failure", "95%", "For 95% confidence, write 5% or 0.05."),
        ("VC dimension d", "1.000", "Write the VC dimension as a whole number such as"),
        ("VC dimension d", "100%", "Write the VC dimension as a whole number such as"),
        ("VC dimension d", "2.5", "Write the VC dimension as a whole number"),
        ("VC dimension d", "inf", "The library says: no n suffices for this epsilon"),
        ("VC dimension d", "2^10000", "vc_dimension is above the limit of 1e+13."),
        ("VC dimension d", "9^999999999", "Write the VC dimension as a whole number such as"),
        ("Tolerance", "print(1)", "Write ε as a number such as"),
    ]:
        box = page.get_by_label(field)
        before = box.input_value()
        box.fill(typed)
        read_out(page, words)
        assert not re.search(r"\d", "".join(page.locator(".bounds strong").all_text_contents()))
        if typed in ("2", "inf", "print(1)"):
            assert_link_shows_the_same(page, open_lab)
        box.fill(before)
    assert len(answers(page)) == 5
    page.get_by_label("A test result").check()
    page.get_by_label("Mistakes").fill("2000")
    read_out(page, "mistakes must be at most n = 1000, not 2000.")
    expect(page.locator(".bounds strong")).to_have_text(["No answer"] * 4)
    page.get_by_label("Test examples").fill("0")
    read_out(page, "n must be a whole number")
    assert axe_violations(page) == []
    assert page.errors == []


def test_keyboard(open_lab):
    page = open_lab(FINITE, warm=True)
    page.get_by_label("A finite set").press("ArrowRight")
    page.keyboard.press("Tab")
    page.keyboard.type("0.05")
    assert answers(page)[0] == bounds.sample_size(bounds.vc_radius, 0.05, 0.05, vc_dimension=3)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("question=finite", "question=constructor"),
        ("M=1000", "M=" + "1" * 101),
        ("&delta=0.05", ""),
    ],
)
def test_an_address_carries_only_data(open_lab, good, bad):
    page = open_lab(FINITE.replace(good, bad))
    expect(page.get_by_text("does not describe a state")).to_be_visible()
    assert len(answers(page)) == 5


@pytest.mark.parametrize("typed", ["1); print('ran'", "9**9**9", "<b>3</b>"])
def test_text_in_an_address_never_reaches_the_code(open_lab, typed):
    page = open_lab(FINITE.replace("1000", quote(typed)) + "&answers=1,2,3")
    read_out(page, "Write |H| as a whole number")
    expect(page.get_by_label("Hypotheses")).to_have_value(typed)
    expect(page.locator(".bounds strong")).to_have_text(["No answer"] * 3)
    assert "bounds" not in snippet_names(page)


def test_answers_in_an_address_are_only_numbers(open_lab):
    page = open_lab(FINITE + "&answers=1,2," + quote("<b>3</b>"), warm=True)
    assert answers(page) == [530, 2120, 100]
    assert page.errors == []
