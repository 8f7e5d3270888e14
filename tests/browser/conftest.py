import os
from pathlib import Path

import pytest
from filelock import FileLock

from _engine.chromium import MISSING, find_chromium
from _engine.project import CACHE, ROOT
from tests.support import chromium
from tests.support.hosting import Host
from tests.support.projects import Project

SAMPLE_PAGES = Path(__file__).with_name("sample")


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(MISSING)
    # Most Pythons here live for seconds, which is too short to repay this optimization.
    with chromium.launched("--js-flags=--no-wasm-inlining") as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Opens a watched page in a fresh profile."""
    contexts = []

    def open_page(width=1280, **options):
        contexts.append(chromium.new_profile(browser, width, **options))
        return chromium.watched_page(contexts[-1])

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def warm_page(browser):
    """Opens a page, with nothing stored, in the one tab that is kept for its site.

    That tab's Python may have started already, which takes longer than most tests do. A test of
    loading, or one that changes the tab itself, takes `new_page`.
    """
    tabs = {}

    def open_page(host, address):
        elsewhere = host.url + "reference/install/"
        if host not in tabs:
            tabs[host] = chromium.watched_page(chromium.new_profile(browser))
            tabs[host].goto(elsewhere, wait_until="networkidle")
        page = tabs[host]
        page.errors = []
        chromium.follow_link(page, elsewhere)
        page.evaluate("localStorage.clear()")
        chromium.follow_link(page, host.url + address)
        return page

    return open_page


@pytest.fixture(scope="session")
def course(browser, tmp_path_factory):
    """The real site, built for its address."""
    with Host(tmp_path_factory.mktemp("course")) as host:
        # Workers take turns, so that only the first runs the snippets that are not yet cached.
        with FileLock(CACHE / "course.lock"):
            Project(ROOT).build(host.folder, SITE_URL=host.url)
        yield host


@pytest.fixture(scope="session")
def copy_sample(browser, tmp_path_factory):
    pages = {
        path.relative_to(SAMPLE_PAGES).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
        for path in SAMPLE_PAGES.rglob("*.txt")
    }
    pages["practice.md"] = (ROOT / "docs/practice.md").read_text(encoding="utf-8")
    return lambda: Project.copy(tmp_path_factory.mktemp("sample"), dict(sorted(pages.items())))


@pytest.fixture(scope="session")
def sample(copy_sample):
    """A small site with one of everything, built for its address and with a repository."""
    project = copy_sample()
    with Host(project.root / "site") as host:
        project.build(SITE_URL=host.url, REPO_URL="https://github.com/example/course")
        yield host


@pytest.fixture(scope="session")
def addressless(copy_sample):
    """The same site, built with no settings."""
    with Host(copy_sample().build()) as host:
        yield host


@pytest.fixture
def lesson(new_page, sample):
    page = new_page()
    page.goto(sample.url + "lesson/")
    yield page
    sample.failing = sample.stalling = None
