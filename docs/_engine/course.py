"""The build, in four steps: read, run, compare, render. No step changes what another made."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .checking.drift import drift
from .checking.identities import identity_problems
from .exporting.notebook import notebook
from .reading.document import Problem
from .reading.pages import Page, parse_page, read_page
from .reference.api import api_reference, example_problems, run_examples
from .reference.course_map import course_map, lesson_picker, start_button
from .reference.glossary import Term, read_terms
from .reference.outline import Stop, read_outline
from .reference.theorems import theorem_sheet
from .rendering.mathematics import Mathematics, typeset
from .rendering.page import Place, RenderedPage, render_page
from .rendering.questions import typeset_variants
from .running.jobs import Result
from .running.results import Results, run_pages, run_workbooks

# The comments that stand for a section drawn from other pages, and what writes each.
API = "<!-- api-reference -->"
FROM_OUTLINE = {
    "<!-- start-button -->": start_button,
    "<!-- course-map -->": course_map,
    "<!-- lesson-picker -->": lesson_picker,
    "<!-- theorem-sheet -->": theorem_sheet,
}
Generator = Callable[[Page], tuple[str, list[Problem]]]


@dataclass(frozen=True)
class Course:
    """What the pages say."""

    # In the order of the navigation.
    pages: list[Page]
    terms: list[Term]
    outline: list[Stop]


@dataclass(frozen=True)
class Computed:
    """What Python and KaTeX make of them."""

    results: Results
    mathematics: Mathematics
    # For the library's page, how the examples in the docstrings went.
    examples: dict[Path, Result]


@dataclass(frozen=True)
class Site:
    pages: dict[Path, RenderedPage]
    # Each generated file by its address, and the address of each page's notebook among them.
    files: dict[str, str]
    notebooks: dict[Path, str]
    stops: dict[Path, Stop]
    terms: list[Term]
    # On the syllabus or not.
    lessons: set[Path]


def build(places: dict[Path, Place]) -> tuple[Site, dict[Path, list[Problem]]]:
    """The pages come in the order of the navigation. Those with problems are rendered too."""
    course = read(places)
    computed = run(course)
    problems = {page.path: compare(page, course, computed) for page in course.pages}
    return render(course, computed, places), problems


def read(places: dict[Path, Place]) -> Course:
    written = [read_page(path) for path in places]
    outline, misplaced = read_outline(written, places)
    lessons_first = sorted(written, key=lambda page: not page.is_lesson)
    generators = {comment: partial(write, outline) for comment, write in FROM_OUTLINE.items()}
    generators[API] = partial(api_reference, lessons_first)
    pages, terms = [], list[Term]()
    for page in written:
        page = _filled_in(page, generators)
        defined, problems = read_terms(page)
        terms += defined
        problems += [problem for problem in misplaced if problem.path == page.path]
        pages.append(replace(page, problems=page.problems + problems))
    return Course(pages, terms, outline)


def _filled_in(page: Page, generators: Mapping[str, Generator]) -> Page:
    for comment, generate in generators.items():
        if page.has_comment(comment):
            section, problems = generate(page)
            text = page.document.text.replace(comment, f"{comment}\n\n{section}")
            page = parse_page(replace(page.document, text=text))
            page = replace(page, problems=page.problems + problems)
    return page


def run(course: Course) -> Computed:
    results = run_pages(course.pages)
    results |= run_workbooks(course.pages, results)
    examples = {page.path: run_examples() for page in course.pages if page.has_comment(API)}
    return Computed(results, typeset(course.pages), examples)


def compare(page: Page, course: Course, computed: Computed) -> list[Problem]:
    problems = page.problems + computed.mathematics.problems(page) + drift(page, computed.results)
    problems += identity_problems(page, course.pages)
    if not page.has_title and not page.document.is_notebook:
        message = "Start this page with a title: # My lesson"
        problems.append(page.document.problem(page.body_start, message))
    if examples := computed.examples.get(page.path):
        problems += example_problems(page, examples)
    return problems


def render(course: Course, computed: Computed, places: dict[Path, Place]) -> Site:
    outline = json.dumps({stop.url: stop.checked for stop in course.outline})
    stops = {stop.page.path: stop for stop in course.outline}
    lessons = {page.path for page in course.pages if page.is_lesson}
    site = Site({}, {"outline.json": outline}, {}, stops, course.terms, lessons)
    typeset_variants(course.pages, computed.results)
    for index, page in enumerate(course.pages):
        place = places[page.path]
        terms = _terms_to_explain(course, index, places) if page.is_lesson else {}
        rendered = render_page(
            page, computed.results, computed.mathematics, place, terms, course.terms
        )
        site.pages[page.path] = rendered
        site.files.update(rendered.files)
        if page.is_lesson and page.snippets:
            site.notebooks[page.path] = address = f"{place.url}{page.path.stem}.ipynb"
            site.files[address] = notebook(page, computed.mathematics, place)
    return site


def _terms_to_explain(course: Course, index: int, places: dict[Path, Place]) -> dict[Term, str]:
    """Those of earlier lessons and of dropped ones, each with the address of its definition."""
    earlier = [page.path for page in course.pages[:index]]
    dropped = [page.path for page in course.pages[index + 1 :] if not places[page.path].is_listed]
    lessons = {*earlier, *dropped}
    terms = [term for term in course.terms if term.lesson in lessons]
    return {term: f"{places[term.lesson].url}#{term.defined_at}" for term in terms}
