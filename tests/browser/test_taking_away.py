"""Notebooks, the book and printing."""

import json
import multiprocessing
import os
import re
import unicodedata
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from unittest import mock

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from playwright.sync_api import expect
from pypdf import PdfReader

from _engine.checking.drift import tidy
from _engine.exporting.book import print_book
from _engine.project import DOCS, page_paths
from _engine.reading.pages import read_page
from _engine.version import version
from tests.support.environments import Environment
from tests.support.hosting import SUB_PATH

LESSONS = [page for page in map(read_page, page_paths()) if page.is_lesson and page.snippets]


@pytest.fixture(scope="session")
def reader(tmp_path_factory, course):
    """An environment with Jupyter's kernel and the site's package, and nothing else of ours."""
    environment = Environment(tmp_path_factory.mktemp("kernel"))
    environment.fill("ipykernel", *course.folder.glob("assets/python/*/lfd_core-*.whl"))
    return with_kernel(environment)


def with_kernel(environment):
    environment.run("-m", "ipykernel", "install", "--prefix", ".", "--name", "clean")
    return environment


def execute(notebook, environment, folder):
    inherited = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "MPLBACKEND")}
    kernel = {"JUPYTER_PATH": str(environment.folder / "share/jupyter"), **environment.settings}
    kernel |= dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1")
    with mock.patch.dict(os.environ, inherited | kernel, clear=True):
        resources = {"metadata": {"path": folder}}
        NotebookClient(
            notebook, kernel_name="clean", resources=resources, shutdown_kernel="immediate"
        ).execute()


def install_cell(course):
    return f'%pip install --quiet "{course.url}lfd_core.tar.gz"'


def test_install_cell_replaces_an_older_copy(course, tmp_path):
    environment = Environment(tmp_path, with_pip=True)
    environment.fill("ipykernel", *course.folder.glob("wheel/*.whl"))
    asking = "from importlib.metadata import version\nprint(version('lfd_core'))"
    cells = map(nbformat.v4.new_code_cell, [asking, install_cell(course), asking])
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    execute(notebook, with_kernel(environment), tmp_path)
    assert [printed(cell).strip() for cell in notebook.cells[::2]] == ["0.1.0", version()]


def printed(cell):
    return tidy("".join(output.get("text", "") for output in cell.outputs))


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.path.stem)
def test_notebook_prints_what_its_page_shows(course, reader, page, tmp_path):
    folder = course.folder / page.path.relative_to(DOCS).with_suffix("")
    notebook = nbformat.read(folder / f"{page.path.stem}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells.pop(0).source == install_cell(course)

    # Each exercise is run as it is given, and again with its solution put in.
    solutions = (s.code for s in page.snippets if s.role == "solution")
    for index in [n for n, c in enumerate(notebook.cells) if c.metadata.get("tags") == ["check"]]:
        check = notebook.cells[index].source
        notebook.cells += [
            nbformat.v4.new_code_cell(next(solutions)),
            nbformat.v4.new_code_cell(check, metadata={"tags": ["solved"]}),
        ]
    execute(notebook, reader, tmp_path)

    def tagged(tag):
        return [cell for cell in notebook.cells if cell.metadata.get("tags") == [tag]]

    snippets = [snippet for snippet in page.snippets if snippet.role == "snippet"]
    for cell, snippet in zip(tagged("snippet"), snippets, strict=True):
        if not page.document.is_notebook:
            assert printed(cell) == tidy(snippet.output.body if snippet.output else "")
        if snippet.caption:
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)
    assert not any("Correct" in printed(cell) for cell in tagged("check"))
    assert all("Correct" in printed(cell) for cell in tagged("solved"))

    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.findall(
        r"\\eqref|\\label|<!--|!!! |\?\?\? |\]\((?!http|data:)",
        re.sub(r"(?s)```.*?```|\$.*?\$", "", prose),
    )
    assert prose.count("<details>") == prose.count("</details>")
    for path, anchor in re.findall(rf"\]\(http[^)]*?{SUB_PATH}([^)#]*)#?([^)]*)\)", prose):
        target = (course.folder / path / "index.html").read_text(encoding="utf-8")
        assert not anchor or f'id="{anchor}"' in target


def test_download_from_a_site_without_an_address_gets_one(new_page, addressless):
    page = new_page()
    page.goto(addressless.url + "part/short/")
    with page.expect_download() as download:
        page.get_by_role("link", name="as a notebook").click()
    install, text = (
        cell["source"] for cell in json.loads(download.value.path().read_text())["cells"][:2]
    )
    assert f'"{addressless.url}lfd_core.tar.gz"' in install
    assert f"]({addressless.url}lesson/#eq-sum)" in text


@pytest.mark.parametrize("site", ["sample", "addressless"])
def test_failed_download_says_so_and_saves_nothing(new_page, request, site):
    page, saved = new_page(), []
    page.on("download", lambda download: saved.append(download))
    page.goto(request.getfixturevalue(site).url + "part/short/")
    link, notice = page.get_by_role("link", name="as a notebook"), page.locator(".notice.download")
    for failure in (
        lambda route: route.abort(),
        lambda route: route.fulfill(status=404, body="{}"),
        lambda route: route.fulfill(body="<h1>Log in</h1>"),
    ):
        page.route("**/*.ipynb", failure, times=1)
        link.click()
        expect(notice).to_contain_text("could not be downloaded")
    with page.expect_download():
        link.click()
    expect(notice).to_have_count(0)
    assert len(saved) == 1


def test_term_shows_its_definition(new_page, course):
    page = new_page(375, java_script_enabled=False)
    page.goto(course.url + "pac-and-vc/vc-bound/")
    page.locator(".term").first.click()
    assert page.locator("[popover]:visible").count() == 1


def test_page_prints_unfolded_and_without_controls(lesson):
    text = " ".join(sheet.extract_text() for sheet in PdfReader(BytesIO(lesson.pdf())).pages)
    assert "return x + x" in text and "Three factors" in text
    assert not re.findall("Run|Copy|Check|Search|Install", text)


def letters(text):
    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKC", text))


def test_book(course, tmp_path):
    """Of a short syllabus, since the whole course takes minutes to print."""
    kept = ["feasibility/hoeffding", "feasibility/many-hypotheses", "workbooks/digits"]
    for path in course.folder.iterdir():
        (tmp_path / path.name).symlink_to(path)
    home = BeautifulSoup((tmp_path / "index.html").read_bytes(), "html.parser")
    for link in home.select(".md-nav--primary a"):
        if link["href"].strip("/") not in kept:
            link.decompose()
    (tmp_path / "index.html").unlink()
    (tmp_path / "index.html").write_text(str(home), encoding="utf-8")
    # In a process of its own, since the book starts its own browser.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        book = PdfReader(BytesIO(process.submit(print_book, tmp_path).result()))
    assert letters("under the MIT license") in letters(book.pages[0].extract_text())
    contents = letters(book.pages[1].extract_text())
    for name in kept:
        title = letters(read_page(DOCS / f"{name}.md").title)
        number = int(re.search(rf"{title}(\d+)", contents)[1])
        text = book.pages[number - 1].extract_text()
        assert title in letters(text)[:80]
        assert str(number) in text.splitlines()
    links = [note.get_object() for sheet in book.pages for note in sheet.get("/Annots", [])]
    inside = [link["/Dest"] for link in links if "/Dest" in link]
    assert len(inside) > 10
    assert set(inside) <= book.named_destinations.keys()
    assert not [link for link in links if link.get("/A", {}).get("/URI", "").startswith("file:")]


def test_site_links_to_the_book_only_while_it_is_current(copy_sample):
    project = copy_sample()
    project.replace("mkdocs.yml", "learning-theory-in-code.pdf", "Stat 9.pdf")

    def is_offered():
        site = project.build()
        linked = "as a PDF" in (site / "index.html").read_text(encoding="utf-8")
        assert [book.name for book in site.glob("*.pdf")] == ["Stat 9.pdf"] * linked
        return linked

    assert not is_offered()
    assert project.run("_engine.exporting.book")[0] == 0
    assert is_offered()
    project.replace("docs/index.md", "Go to", "Turn to")
    assert not is_offered()
