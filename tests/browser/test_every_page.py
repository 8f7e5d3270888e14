"""What must hold on each page of the real course."""

import json
import re
from functools import cache
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from _engine.checking.drift import tidy
from _engine.project import DOCS, page_paths
from _engine.reading.pages import read_page
from tests.support.chromium import PATIENCE, axe_violations, run, watched_page
from tests.support.hosting import SUB_PATH

PAGES = [path.relative_to(DOCS).as_posix() for path in page_paths()]
every_page = pytest.mark.parametrize("name", PAGES)
# The menus around the article are alike on every page, so these pages stand for the rest.
AUDITED_WHOLE = ["index.md", "reference/install.md", "404.html"]
# An article has the same markup in both themes and at every width. These rules judge its look.
BY_LOOK = ["color-contrast", "link-in-text-block"]
SCHEMES = {"light": "default", "dark": "slate"}
VIEWS = [("light", 1280), ("dark", 1280), ("dark", 375), ("light", 375)]
RUNNABLE = "[data-runs]:not([data-role=exercise])"

UNFOLD = """async () => {
    for (const box of document.querySelectorAll("article details")) box.open = true;
    const images = [...document.querySelectorAll("article img")].filter(i => i.offsetParent);
    await Promise.all(images.map(image => Object.assign(image, { loading: "eager" }).decode()));
    await document.fonts.ready;
    await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
}"""
# A look is a color and a font, with all that lies behind them. Contrast depends on nothing else,
# so this marks for the audit only the first words that have each look not yet known.
NEW_LOOKS = """known => {
    const seen = new Set(known);
    const hasWords = text => /\\w\\w/.test(text ?? "");
    const visit = (element, behind) => {
        if (element.localName === "math" || !hasWords(element.textContent)) return;
        const style = getComputedStyle(element);
        const layers = new Set([...behind, `${style.background} ${style.opacity}`]);
        const font = [style.fontSize, style.fontWeight, style.textDecorationLine];
        const look = [!!element.closest("a"), style.color, ...font, ...layers].join();
        const isNew = !seen.has(look) && element.checkVisibility() &&
            [...element.childNodes].some(node => hasWords(node.nodeValue));
        if (isNew) seen.add(look);
        if (isNew) element.dataset.newLook = "";
        for (const part of element.children) visit(part, layers);
    };
    visit(document.querySelector("article"), []);
    return [...seen].slice(known.length);
}"""
# To find what lies behind one word, axe measures every element of the page.
KEEP_NEW_LOOKS = """() => {
    for (const part of document.querySelectorAll("article > *, .katex, math, .md-sidebar"))
        if (!part.matches("[data-new-look], :has([data-new-look])")) part.replaceChildren();
}"""
# The drawn half of each formula is hidden from screen readers, and is most of a lesson's elements.
HOLLOW_FORMULAS = """() => {
    const drawn = [...document.querySelectorAll(".katex-html[aria-hidden=true] > *")]
        .filter(part => !part.matches("[data-new-look], :has([data-new-look])"));
    const widths = drawn.map(part => part.offsetWidth);
    drawn.forEach((part, n) => (part.replaceChildren(), part.style.width = `${widths[n]}px`));
}"""
# Whether a click on each button would reach it.
WITHIN_REACH = """buttons => buttons.map(button => {
    button.scrollIntoView({ block: "center" });
    const { x, y, width, height } = button.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === button;
})"""
# What each snippet prints at each setting. Driven from outside, most runs cost far less than the
# scrolling and drawing around them.
RUN_EACH = """async ([runs, patience]) => {
    const printed = [];
    for (const [id, setting] of runs) {
        for (const [key, value] of Object.entries(setting)) {
            const slider = document.querySelector(`[data-slider="${key}"]`);
            Object.assign(slider, { value }).dispatchEvent(new Event("input", { bubbles: true }));
        }
        const snippet = document.getElementById(id), deadline = Date.now() + patience;
        snippet.querySelector("[data-action=run]").click();
        while (snippet.querySelector("[data-action=stop]")) {
            if (Date.now() > deadline) throw new Error(`${id} is still running`);
            await new Promise(resolve => setTimeout(resolve, 5));
        }
        printed.push([".status", ".live"].map(part => snippet.querySelector(part).textContent));
    }
    return printed;
}"""
PROSE = """() => {
    const copy = document.body.cloneNode(true);
    for (const part of copy.querySelectorAll("pre, code, script, .katex")) part.remove();
    return copy.textContent + [...document.images].map(image => image.alt);
}"""


def address(name):
    return re.sub(r"(index)?\.(md|ipynb)$", lambda end: "" if end[1] else "/", name)


def file_at(host, url):
    path = host.folder / unquote(urlsplit(url).path).removeprefix(SUB_PATH)
    return path / "index.html" if path.is_dir() else path


@cache
def html_of(host, name):
    return BeautifulSoup(file_at(host, host.url + address(name)).read_bytes(), "html.parser")


@pytest.fixture(scope="session")
def tab(browser):
    """Kept from page to page, as a reader keeps one."""
    with browser.new_context() as context:
        yield watched_page(context)


@pytest.fixture(scope="session")
def passed_looks():
    return []


def views(page):
    """Shows the page, unfolded, in each theme and at each width."""
    # Until a page has arrived, the blocks that are off the screen have no layout to judge.
    page.evaluate("document.documentElement.classList.remove('arriving')")
    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    for theme, width in VIEWS:
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("scheme => (document.body.dataset.mdColorScheme = scheme)", SCHEMES[theme])
        page.evaluate(UNFOLD)
        yield theme, width


def faults_of_new_looks(page):
    """This leaves little of the page."""
    page.evaluate(KEEP_NEW_LOOKS)
    return {view: axe_violations(page, "[data-new-look]", BY_LOOK) for view in views(page)}


@pytest.mark.parametrize("name", [*PAGES, "404.html"])
def test_page_is_clean(course, tab, passed_looks, name):
    page = tab
    page.goto("about:blank")
    page.errors, page.asked = [], []
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light")
    page.goto(course.url + address(name), wait_until="load")
    page.wait_for_function("!document.querySelector('[data-lab]')")
    new_looks = []
    for theme, width in views(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if name in AUDITED_WHOLE:
            assert axe_violations(page) == [], (theme, width)
        else:
            new_looks += page.evaluate(NEW_LOOKS, passed_looks + new_looks)
    page.evaluate(HOLLOW_FORMULAS)
    assert axe_violations(page, without=BY_LOOK) == []
    prose = page.evaluate(PROSE)
    if name in PAGES and read_page(DOCS / name).dollars:  # it writes some prices as \$5
        prose = re.sub(r"\$(?=\d)", "", prose)
    assert not re.findall("\\\\[a-zA-Z]+|[$\U000f0000-\U000ffffd]", prose)
    assert [url for url in page.asked if not url.startswith(course.url)] == []
    assert [url for url in page.asked if "assets/python" in url or "editor" in url] == []
    assert page.errors == []
    if new_looks:
        assert faults_of_new_looks(page) == {view: [] for view in VIEWS}
        passed_looks += new_looks


@pytest.mark.parametrize("theme", SCHEMES)
def test_theme_follows_the_device(course, new_page, theme):
    page = new_page(color_scheme=theme)
    page.goto(course.url)
    assert page.get_attribute("body", "data-md-color-scheme") == SCHEMES[theme]


def test_audit_finds_a_pale_formula_among_known_looks(course, new_page):
    page = new_page()
    page.goto(course.url + "labs/sample-size/")
    page.evaluate(UNFOLD)
    known = page.evaluate(NEW_LOOKS, [])
    page.reload()
    page.evaluate(UNFOLD)
    letter = page.locator("article .katex-html .mathnormal").last
    letter.evaluate("e => Object.assign(e, { textContent: 'pale', style: 'color: var(--rule)' })")
    page.evaluate(NEW_LOOKS, known)
    page.evaluate(HOLLOW_FORMULAS)
    for faults in faults_of_new_looks(page).values():
        assert [(rule, "pale" in html) for rule, html, _ in faults] == [("color-contrast", True)]


@every_page
def test_links_and_anchors_lead_somewhere(course, name):
    url = course.url + address(name)
    html = html_of(course, name)
    ids = [element["id"] for element in html.select("[id]")]
    assert len(ids) == len(set(ids))
    links = {urljoin(url, e.get("href") or e["src"]) for e in html.select("[href], [src]")}
    for link in (link for link in links if urlsplit(link).netloc == urlsplit(url).netloc):
        assert link.startswith(course.url)
        target, anchor = file_at(course, link), urlsplit(link).fragment
        assert target.is_file(), link
        assert not anchor or f'id="{anchor}"' in target.read_text(encoding="utf-8"), link


@every_page
def test_blocks_shown_are_the_blocks_tested(course, name):
    html = html_of(course, name)
    shown = [code.get_text() + "\n" for code in html.select("[data-role] .highlight code")]
    assert shown == [
        snippet.code.rstrip("\n") + "\n" for snippet in read_page(DOCS / name).snippets
    ]
    if shown and name not in ("index.md", "reference/install.md"):
        assert html.select_one("a.install")["href"].endswith("install/")


@pytest.mark.parametrize("name", [name for name in PAGES if name.startswith("workbooks/")])
def test_workbook_is_light(course, name):
    # The menu around it is every page's, and grows with the course.
    html = BeautifulSoup(file_at(course, course.url + address(name)).read_bytes(), "html.parser")
    assert len(html.article.encode()) < 85_000


@every_page
def test_python_in_the_browser_prints_what_the_page_shows(course, warm_page, name):
    page = warm_page(course, address(name))
    assert page.url == course.url + address(name)
    page.evaluate(UNFOLD)
    snippets = html_of(course, name).select(RUNNABLE)
    assert page.locator(RUNNABLE).count() == len(snippets)
    controls = page.locator(f"{RUNNABLE} [data-action=run], [data-slider]")
    assert all(controls.evaluate_all(WITHIN_REACH))
    cases = [(s, *case) for s in snippets for case in outputs_shown(course, page.url, s)]
    results = page.evaluate(RUN_EACH, [[[s["id"], setting] for s, setting, _ in cases], PATIENCE])
    for (snippet, setting, shown), (status, printed) in zip(cases, results, strict=True):
        assert (tidy(printed), status) == (shown, "Done"), (snippet.code.get_text(), setting)
    solutions = page.locator("[data-role=solution] .highlight code").all_text_contents()
    for starter, solution in zip(
        page.locator("[data-role=exercise]").all(), solutions, strict=True
    ):
        run(starter, "Check")
        assert starter.locator(".status").text_content() == "Not yet"
        starter.locator(".cm-content").fill(solution)
        assert "Correct: all" in run(starter, "Check"), solution
    assert page.errors == []


def outputs_shown(course, url, snippet):
    """Each setting of the sliders, with the page's output for it."""
    if not (frames := snippet.get("data-frames")):
        return [({}, snippet.select_one(".output").get_text())]
    keys = snippet["data-sliders"].split()
    frames = json.loads(file_at(course, urljoin(url, frames)).read_bytes())
    return [
        (dict(zip(keys, setting.split(","), strict=True)), frame["output"])
        for setting, frame in frames.items()
    ]
