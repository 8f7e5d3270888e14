"""Run and Check, and everything that can go wrong with them."""

import io
from contextlib import redirect_stdout
from zipfile import ZipFile
from zlib import crc32

import pytest
from playwright.sync_api import expect

from _engine.project import MODULES
from tests.support.chromium import (
    PATIENCE,
    axe_violations,
    finished,
    open_fully,
    press,
    run,
    type_code,
)
from tests.support.hosting import Host

ENDLESS = "print('started')\nwhile True: pass"


@pytest.fixture
def first(warm_page, sample):
    snippet = warm_page(sample, "lesson/").locator(".snippet").first
    assert run(snippet) == "hello\n"
    return snippet


def run_code(snippet, code, button="Run"):
    type_code(snippet, code)
    return run(snippet, button)


def start_endless(snippet, code=ENDLESS):
    type_code(snippet, code)
    press(snippet, "Run")
    expect(snippet.locator(".live")).to_contain_text("started", timeout=PATIENCE)


def assert_still_works(snippet):
    assert run_code(snippet, "print(6 * 7)") == "42\n"


def test_edits_chains_and_fresh_namespaces(first):
    assert run_code(first, "greeting = 'bye'\nleft_over = 1\nprint('first')") == "first\n"
    second = first.page.locator(".snippet").nth(1)
    expect(second.get_by_text("output of the original code")).to_be_visible()
    assert run(second) == "BYE\n"
    run_code(first, "import numpy as np\nnp.set_printoptions(precision=1)")
    assert "NameError" in run_code(first, "left_over")
    assert run_code(first, "import numpy as np\nprint(np.array([0.125]))") == "[0.125]\n"
    assert run_code(first, "print('<b>bold</b> &lt;')") == "<b>bold</b> &lt;\n"
    assert first.locator(".live b").count() == 0
    assert first.page.errors == []


def test_errors_are_explained(first):
    report = run_code(first, "from lfd_core import perceptron\nperceptron.pla([], [])").splitlines()
    assert report[1:3] == [
        '  File "<your code>", line 2, in <module>',
        "    perceptron.pla([], [])",
    ]
    assert report[-1] == "ValueError: X is empty"
    assert run_code(first, "x = (").startswith('  File "<your code>", line 1')
    for code, explanation in [
        ("import matplotlib.pyplot as plt", "matplotlib is not available"),
        ("from lfd_core import plots\nplots.axes('x', 'y')", "matplotlib is not available"),
        ("import pandas", "pandas is not available"),
        ("input('Name? ')", "input() cannot"),
    ]:
        assert run_code(first, code).startswith(explanation)
    assert "RecursionError" in run_code(first, "def f(): f()\nf()")
    assert_still_works(first)


INTEGERS = """
import math
import numpy as np
from numpy import prod
from lfd_core import data
rng, mask = np.random.default_rng(0), np.ones(70_000, bool)
count = 0
for flag in mask[:40]:
    count += flag
grown = np.ones(2, dtype=int)
grown *= 2**40
for value in [
    np.arange(100000).sum(), 2 ** np.arange(30, 34), 1 << np.arange(30, 34), 2**count, grown,
    np.array([50_000]) ** 2, np.asarray(range(1, 21)).prod(), np.full(3, 2**30).cumsum(),
    np.zeros(2, int) + 2**40, np.array([2**40], dtype=int), np.array([1e12]).astype(int),
    np.eye(2, dtype="int") * 2**40, np.r_[1:21].prod(), np.c_[1:3],
    np.linspace(0, 1e12, 2, dtype=np.int_),
    np.prod(range(1, 21)), prod([2**20, 2**20]), np.cumprod([10**5] * 3), np.sum([2**30] * 4),
    np.power(2, 40), np.square([10**5]), np.multiply.reduce([10**5] * 2), np.dot([10**5], [10**5]),
    np.outer([10**5], [10**5]), np.linalg.matrix_power([[1, 1], [1, 0]], 80),
    mask.sum() ** 2, sum(mask) ** 2, (mask * 10**5).sum(), (mask + 10**5).sum(),
    np.where(mask, 10**5, 0).sum(), np.nonzero(mask)[0].sum(), mask.argsort().sum(),
    np.bincount(mask) ** 2, np.unique(mask, return_counts=True)[1] ** 2,
    rng.permutation(100000).sum(), rng.integers(10**5, size=2) ** 3,
    (2 * data.random_line(40, seed=0).y).prod(), np.full(2, 255, np.uint8).sum() ** 4,
    np.arange(3).dtype == int, np.arange(3).dtype, np.array([2**30], np.int32) * 4,
    np.ones(1, "int32"), np.multiply(2, np.ones(1, np.float32)), math.prod([10**10] * 3),
    np.repeat([1, 2], np.arange(2)), np.sum([[1, 2]], (0, 1)),
    np.add.reduceat(np.full(6, 2**30), np.array([0, 4])), np.random.binomial(np.arange(3), 1),
    np.random.binomial(n=np.arange(3), p=1), rng.binomial(np.array([2**40]), 1),
]:
    print(repr(value))

class Kept(list):
    def __init__(self):
        super().__init__([1])
        match 1 + 2j:
            case 1 + 2j:
                print(self, sorted(locals()))
Kept()
"""


def test_integers_are_those_of_a_laptop(first):
    with redirect_stdout(io.StringIO()) as laptop:
        exec(INTEGERS, {"__name__": "__main__"})
    assert run_code(first, INTEGERS).splitlines() == laptop.getvalue().splitlines()
    warning = run_code(first, "import numpy as np\nnp.int8(100) * np.int8(100)")
    assert warning.startswith("<your code>:2: RuntimeWarning")


def test_result_is_marked_while_its_code_differs(first):
    second = first.page.locator(".snippet").nth(1)
    run_code(first, "greeting = 'bye'")
    assert run(second) == "BYE\n"
    for code, status in [("greeting = 'so long'", "Out of date"), ("greeting = 'bye'", "Done")]:
        type_code(first, code)
        for snippet in (first, second):
            expect(snippet.locator(".status")).to_have_text(status)
            expect(snippet.get_by_text("has changed since")).to_have_count(int(status != "Done"))
    press(first, "Reset")
    expect(first.locator(".output")).to_have_text("hello")
    expect(second.locator(".status")).to_have_text("Out of date")


def test_damage_ends_with_a_restart_a_reset_or_an_exit(first):
    other = first.page.locator(".snippet").nth(2)
    run(other)
    type_code(other, "import numpy as np\nprint(np.median([1, 3]))")
    damage = "import numpy as np\nnp.median = 3"
    for remedy in ("Restart Python", "Reset"):
        run_code(first, damage)
        assert "TypeError" in run(other)
        press(first, remedy)
        assert run(other) == "2.0\n"
    assert "SystemExit" in run_code(first, damage + "\nexit()")
    assert run(other) == "2.0\n"


def test_stop_ends_an_endless_loop_whose_output_streamed_in(first):
    start_endless(first)
    press(first, "Stop")
    assert finished(first) == "started\n"
    assert_still_works(first)


def test_endless_printing_is_capped(first):
    start_endless(first, "while True: print('started')")
    notice = first.get_by_text("cut off after 20,000 characters")
    assert notice.bounding_box()["y"] < first.locator(".live").bounding_box()["y"]
    press(first, "Stop")
    assert len(finished(first)) < 21_000
    assert_still_works(first)


def test_crashes_name_their_cause(first):
    greedy = "import numpy as np\nx = []\nwhile True: x.append(np.empty(10**8))"
    assert "memory" in run_code(first, greedy)
    crash = run_code(first, "import os\nos._exit(1)")
    assert "crashed" in crash and "exit(1)" in crash and "memory" not in crash
    deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
    crash = run_code(first, deep + "f = functools.cache(lambda n: f(n + 1))\nf(0)")
    assert "recursion" in crash.lower() and "memory" not in crash
    assert_still_works(first)


def test_two_runs_take_turns(first):
    other = first.page.locator(".snippet").nth(2)
    start_endless(first)
    press(other, "Run")
    expect(other.locator(".status")).to_contain_text("Waiting")
    press(first, "Stop")
    assert finished(other) == "20\n"
    assert finished(first) == "started\n"
    start_endless(first)
    assert_still_works(first)  # a second Run of one snippet replaces the first


def test_python_stays_warm_across_pages_and_a_run_ends_with_its_page(first):
    workers = []
    first.page.on("worker", lambda worker: workers.append(worker.url))
    first.page.get_by_role("link", name="Previous: Home").click()
    expect(first.page.locator("h1")).to_contain_text("Home")
    assert run(first) == "at home\n"
    assert not [url for url in workers if url.startswith("blob:")]
    start_endless(first)
    first.page.get_by_role("link", name="Next: Lesson").click()
    expect(first.page.locator("h1")).to_contain_text("Lesson")
    assert run(first) == "hello\n"


@pytest.mark.parametrize("file", ["pyodide.wasm", "pyodide.asm.js", "lfd_core-", "course/worker"])
def test_failed_download_is_tried_again(lesson, sample, file):
    snippet = lesson.locator(".snippet").first
    sample.failing = file
    assert "could not be downloaded" in run(snippet)
    sample.failing = None
    assert run(snippet) == "hello\n"


@pytest.mark.parametrize("file", ["pyodide.wasm", "pyodide.asm.js", "course/worker"])
def test_stalled_download_ends_by_itself_or_by_stop(lesson, sample, file):
    snippet = lesson.locator(".snippet").first
    lesson.clock.install()
    sample.stalling = file

    def start_stalling():
        sample.requests.clear()
        press(snippet, "Run")
        while not any(file in path for path in sample.requests):
            lesson.wait_for_timeout(20)

    start_stalling()
    while snippet.get_by_role("button", name="Stop").count():
        lesson.clock.fast_forward(31_000)
    assert "stalled" in finished(snippet)
    start_stalling()
    press(snippet, "Stop")
    sample.stalling = None
    assert run(snippet) == "hello\n"


def test_first_run_is_small_and_a_later_visit_downloads_nothing(new_page, addressless):
    with Host(addressless.folder, asset_caching="no-store") as host:
        page, sent = new_page(), []
        for _ in range(2):
            open_fully(page, host, "lesson/")
            before, snippet = host.sent, page.locator(".snippet").first
            assert run(snippet) == "hello\n"
            snippet.locator(".cm-content").wait_for()
            sent.append(host.sent - before)
    assert 0 == sent[1] < sent[0] <= 9.5e6


def test_standard_library_is_whole_and_numpy_imports_whole(first):
    with ZipFile(MODULES / "pyodide/python_stdlib.zip") as published:
        whole = crc32(repr(sorted((m.filename, m.CRC) for m in published.infolist())).encode())
    code = """import sys, zipfile, zlib
from numpy import *
members = zipfile.ZipFile(next(p for p in sys.path if p.endswith(".zip"))).infolist()
print(zlib.crc32(repr(sorted((m.filename, m.CRC) for m in members)).encode()))"""
    assert run_code(first, code) == f"{whole}\n"


@pytest.mark.parametrize("storage", ["delete window.caches", "Cache.prototype.put = () => no"])
def test_run_needs_no_storage(lesson, storage):
    lesson.evaluate(f"() => {{ {storage} }}")
    assert run(lesson.locator(".snippet").first) == "hello\n"
    assert lesson.errors == []


def test_error_page_is_not_taken_for_python(lesson):
    lesson.context.route("**/numpy-*", lambda route: route.fulfill(body="<h1>Log in</h1>"))
    assert "could not be downloaded" in run(lesson.locator(".snippet").first)


def test_trouble_with_webassembly_is_named(lesson):
    refusal = "WebAssembly.instantiateStreaming = async () => { throw Error('no room') };"
    sabotage = """refusal => {
        const address = URL.createObjectURL;
        URL.createObjectURL = (blob) => address(new Blob([refusal, blob], { type: blob.type }));
    }"""
    snippet = lesson.locator(".snippet").first
    lesson.evaluate(sabotage, refusal)
    assert "could not start Python (no room)" in run(snippet)
    lesson.evaluate("delete window.WebAssembly")
    assert "needs WebAssembly" in run(snippet)


def test_failed_editor_is_tried_again(lesson, sample):
    snippet = lesson.locator(".snippet").first
    sample.failing = "editor"
    assert run(snippet) == "hello\n"
    expect(snippet.get_by_text("editor could not be loaded")).to_be_visible()
    sample.failing = None
    run(snippet)
    assert_still_works(snippet)


def test_slider_and_figure_with_the_editor(lesson):
    code, drawing = (lesson.locator(".snippet").nth(n) for n in (2, 3))
    assert drawing.locator("[data-action=run]").count() == 0
    lesson.get_by_role("slider").press("ArrowRight")
    assert run(code) == "30\n"
    lesson.get_by_role("slider").press("Home")
    assert run(code) == "10\n"
    assert drawing.locator(".notice").count() == 0
    assert run_code(code, "n = 1  # try: 1, 2, 3\nprint(-n)") == "-1\n"
    expect(drawing.get_by_text("shows the original code")).to_be_visible()
    lesson.get_by_role("slider").press("End")
    assert run(code) == "-3\n"
    lesson.reload()
    expect(lesson.get_by_role("slider")).to_have_value("2")
    assert run(code) == "-3\n"


def test_check_gives_a_verdict(lesson):
    exercise = lesson.locator("[data-role=exercise]")
    failed = "Case 2 failed.\ncall:     double(2)\nexpected: 4\nactual:   2"
    assert run(exercise, "Check") == failed
    assert "Case 1 failed" in run_code(exercise, "def double(x): return 4", "Check")
    raised = run_code(exercise, "def double(x):\n    return 1 / x", "Check")
    assert "ZeroDivisionError on line 2" in raised and "Traceback" not in raised
    assert "needs 'double'" in run_code(exercise, "pass", "Check")
    assert run_code(exercise, "double = lambda x: 2 * x", "Check") == "Correct: all 3 cases pass."
    type_code(exercise, "double = None")
    expect(exercise.locator(".status")).to_have_text("Out of date")
    lesson.reload()
    expect(exercise.get_by_text("You have solved")).to_be_visible()


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 375)])
def test_editor_and_quiz_are_accessible(new_page, sample, theme, width):
    page = new_page(width, color_scheme=theme)
    page.goto(sample.url + "lesson/")
    exercise = page.locator("[data-role=exercise]")
    press(exercise, "Edit")
    type_code(
        exercise, "def double(x):  # a line that is much too long to fit a phone\n    'a' + 1"
    )
    page.keyboard.press("ControlOrMeta+Enter")
    finished(exercise)
    page.keyboard.press("Tab")
    expect(exercise.get_by_role("button", name="Check")).to_be_focused()
    for answer in page.locator(".answer summary").all():
        answer.click()
    page.wait_for_function("document.getAnimations().length === 0")
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    editor = exercise.locator(".cm-scroller")
    assert editor.evaluate("editor => editor.scrollWidth <= editor.clientWidth")
    if width == 375:
        expect(exercise.locator(".cm-content")).to_have_css("font-size", "16px")
