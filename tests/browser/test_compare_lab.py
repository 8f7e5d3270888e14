"""How files are read is tested under Node, in tests/web/table.test.mjs."""

import re
from urllib.parse import unquote

import numpy as np
import pytest
from playwright.sync_api import expect

from lfd_core import bounds
from tests.support.chromium import axe_violations, press
from tests.support.labs import loaded_python, opener, read_out, shared_query, snippet_names


@pytest.fixture
def open_lab(new_page, warm_page, course):
    return opener(new_page, warm_page, course, "compare")


def result(page, words):
    """What the snippet computes, once every number on the screen is known to agree with that."""
    read_out(page, words)
    names = snippet_names(page, print=lambda *_: None)
    c = names["c"]
    *estimates, size = page.locator(".bounds strong").all_text_contents()
    shown = re.findall(r"-?[\d.]+", " ".join(estimates).replace("−", "-"))
    computed = [c.error_a, *c.interval_a, c.error_b, *c.interval_b, c.gain, *c.interval]
    assert np.allclose(np.array(shown, float) / 100, computed, rtol=5e-3, atol=1e-12)
    assert size.startswith(f"{names['size']:,} " if "size" in names else "No estimate")
    verdict = page.locator(".readout").text_content()
    assert verdict.lower().startswith(c.verdict.replace("undecided", "no winner").lower())
    if p := re.search(r"p-value is ([\d.e-]+)", verdict):
        assert float(p[1]) == pytest.approx(c.p_value, rel=5e-3)
    return c


def report(page):
    return page.locator(".readout, .bounds, .lab + .snippet code").all_text_contents()


def open_file(page, folder, content):
    (file := folder / "secret.csv").write_bytes(content)
    page.locator(".lab [type=file]").set_input_files(file)


def test_opens_on_an_example_without_python(open_lab, tmp_path):
    page = open_lab()
    c = result(page, "No winner")
    lines = page.locator("textarea").input_value().splitlines()[1:]
    user, y, a, b = np.array([line.split(",") for line in lines]).T
    assert c.interval == pytest.approx(bounds.compare(y, a, b, user).interval)
    open_file(page, tmp_path, b"1" * 20_000_001)
    expect(page.get_by_text("secret.csv was not opened. The limit is 20 MB.")).to_be_visible()
    assert result(page, "No winner") == c
    assert not loaded_python(page)


def test_a_table_is_compared_and_only_its_summary_is_shared(open_lab, tmp_path):
    rng = np.random.default_rng(0)
    y, groups = rng.integers(2, size=600), rng.integers(35, size=600)
    a, b = (y ^ (rng.random(600) < error) for error in (0.3, 0.1))
    labels = np.array(["<b>secret</b>", "secret's \\ café"])[[y, a, b]]
    rows = [f"{';'.join(row)};secret {n}" for *row, n in zip(*labels, groups, strict=True)]
    lines = ["Secret results", "truth;old;<i>secret</i>;user", *rows, "x;;x;y"]
    page = open_lab(width=375, has_touch=True, is_mobile=True, color_scheme="dark")
    open_file(page, tmp_path, "\r\n".join(lines).encode("utf-16"))
    c = result(page, "B is better")
    assert c.interval == pytest.approx(bounds.compare(y, a, b, groups).interval)
    expect(page.locator(".lab .note")).to_contain_text("“<b>secret</b>”")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert axe_violations(page) == []

    visitor = open_lab(shared_query(page))
    expect(visitor.locator(".lab .note")).to_contain_text("35 groups. Left out for gaps: 1 row.")
    assert report(visitor) == report(page)
    assert not loaded_python(visitor)

    page.get_by_label("Group").select_option("none")
    page.get_by_label("Models tried").fill("10")
    assert result(page, "shared among 10 models") == bounds.compare(y, a, b, delta=0.005)

    for table, words in [
        ("truth,old,new,user\n1,1,1,secret\n0,0,1,secret 2", "at least 30"),
        ("truth,old,new\nsecret,1,1\nopen,0,1\nopen,open,open", "model A holds '0'"),
    ]:
        page.evaluate("text => navigator.clipboard.writeText(text)", table)
        page.locator("textarea").press("ControlOrMeta+v")
        read_out(page, words)
        expect(page.locator(".bounds li")).to_have_count(0)
        assert "secret" not in unquote(shared_query(page))
    alike = "".join(f"\n{n % 2},1,1,{n}" for n in range(30))
    page.locator("textarea").fill(f"truth,old,new,user{alike}")
    assert result(page, "exactly the same rows").interval[1] > 0
    press(page, "Show the example")
    assert result(page, "p-value is 0.3,").summary.count == 40
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])")
    assert "secret" not in f"{stored} {page.asked} {visitor.url}".lower()
    assert page.errors == visitor.errors == []


def test_no_verdict_claims_too_much(open_lab):
    page = open_lab(warm=True)
    page.get_by_label("A table", exact=True).press("ArrowRight")
    for counts, words in [
        ("20 60 5 1,000", "A is better on data like this"),
        ("0 0 5 45", "exactly the same rows. That does not make them equally good"),
        ("6 0 0 994", "Borderline, so claim no winner yet"),
    ]:
        page.get_by_label("The four counts").focus()
        for count in counts.split():
            page.keyboard.press("Tab")
            page.keyboard.insert_text(count)
        page.locator(".lab[aria-busy=false] .bounds li").first.wait_for()
        assert result(page, words).only_a == int(counts.split()[0])
    for field, typed, words in [
        ("Models tried", "0", "The number of models tried must be from 1"),
        ("Gain for", "2", "For two percent, write 2% or 0.02."),
        ("Both right", "print(1)", "Write the count for both right as a whole number"),
    ]:
        page.get_by_label(field).fill(typed)
        read_out(page, words)
        assert "bounds" not in snippet_names(page)
    assert page.errors == []


def test_the_table_outlasts_a_visit_to_another_page(open_lab):
    page, table = open_lab(), "truth,old,new\n1,0.5,1\n0,0,0"
    page.locator("textarea").fill(table)
    page.locator(".md-header .md-logo").click()
    expect(page.locator(".lab")).to_have_count(0)
    page.go_back()
    read_out(page, "not probabilities")
    expect(page.locator("textarea")).to_have_value(table)
    assert not loaded_python(page)


def test_an_address_carries_only_numbers(open_lab):
    page = open_lab("?source=table&tries=1&delta=0.05&gain=0.02&summary=1,2,3,print(4)")
    expect(page.get_by_text("does not describe a state")).to_be_visible()
    assert result(page, "No winner").summary.count == 40
