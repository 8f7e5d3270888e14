"""Progress on the real course: it outlasts edits, and shows on the map and in the menu."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from _engine.project import ENGINE
from tests.support.chromium import axe_violations, follow_link, press
from tests.support.hosting import SUB_PATH
from tests.support.readers import local_storage, outline_of, store, store_raw, stored

RECORDED = json.loads(Path(__file__).with_name("format-1.json").read_bytes())
FIRST, SECOND = "learning-problem/learning-from-data/", "learning-problem/perceptron/"
LAB = "labs/perceptron/"


def tally(page, path):
    return page.locator(f'.tally[data-page="{path}"]')


def tick(page, path):
    return page.locator(f'.md-nav--primary a[href$="{path}"] .tick')


def assert_typing_shows(scope, typed):
    """In an editor, among the other drafts, or one press of "Undo reset" away."""
    for undo in scope.get_by_role("button", name="Undo reset", include_hidden=True).all()[::-1]:
        undo.dispatch_event("click")
    expect(scope).to_contain_text(re.compile(rf"{typed}(?!\d)"))


def test_all_that_the_first_release_stored_still_shows(new_page, course):
    page, homes = new_page(), {}
    for file in course.folder.glob("*/*/index.html"):
        for identity in re.findall(r'data-id="(\w+)"', file.read_text(encoding="utf-8")):
            homes[identity] = f"{file.parent.relative_to(course.folder).as_posix()}/"
    tasks = [did for did in RECORDED["did"] if "id" in did]
    assert sum(did["id"] in homes for did in tasks) > 0.8 * len(tasks), "Identities were dropped"

    course.failing = "editor"  # which would draw only the lines on the screen
    try:
        store_raw(page, course, RECORDED["stored"])
        page.goto(course.url)
        finished = {did["page"] for did in tasks if did.get("solved")}
        expect(page.locator(".tally.finished")).to_have_count(len(finished))
        for path in finished:
            expect(tally(page, path)).to_have_text("Finished")
        for did in sorted(RECORDED["did"], key=lambda d: homes.get(d.get("id"), d["page"])):
            follow_link(page, course.url + homes.get(did.get("id"), did["page"]))
            box = page.locator(f"#{did['id']}" if did.get("id") in homes else "article")
            if did.get("reset"):
                expect(
                    box.get_by_text("Undo reset").or_(box.locator(".orphans")).first
                ).to_be_attached()
            if "typed" in did:
                assert_typing_shows(box, did["typed"])
            if did.get("solved") and did["id"] in homes and box.locator("[data-check]").count():
                expect(box).to_contain_text("You have solved")
            if "answers" in did and did["id"] in homes:
                for answer in box.locator(".answer").all():
                    was_chosen = answer.get_attribute("data-answer") in did["answers"]
                    expect(answer).to_have_js_property("open", was_chosen)
    finally:
        course.failing = None
    assert RECORDED["stored"].items() <= local_storage(page).items()


def test_old_entries_are_copied_once_and_again_if_an_old_tab_changes_them(new_page, course):
    page, key = new_page(), f"lfd-course:1:{SUB_PATH}{FIRST}:s-gone"
    damaged = {f"{key}{n}": text for n, text in enumerate(["{", "null", '{"code": 5}'])}
    store_raw(page, course, {key: '{"code": "first = 1"}', **damaged})
    page.route("**/*format-1*", lambda route: route.abort(), times=1)
    page.goto(course.url + FIRST)
    expect(page.get_by_text("Your earlier work is safe")).to_be_visible()
    page.reload()
    drafts = page.locator(".orphans code")
    expect(drafts).to_have_text(["first = 1"])
    press(page, "Discard")
    page.asked.clear()
    page.reload(wait_until="networkidle")
    assert drafts.count() == 0 and not [url for url in page.asked if "format-1" in url]
    store_raw(page, course, {key: '{"code": "second = 2"}'})
    page.goto(course.url + FIRST)
    expect(drafts).to_have_text(["second = 2"])


def test_quiz_of_the_first_release_opens_under_either_key(new_page, course):
    path = "feasibility/many-hypotheses/"
    release = json.loads((ENGINE / "web/first-release.json").read_bytes())[path]
    keys = [key for key in release["quizzes"] if "stops after eight updates" in key]
    assert len(keys) == 2  # with a glossary definition, and without
    for key in keys:
        page, identity = new_page(), release["quizzes"][key]
        entry = {words: True for words, a in release["answers"][identity].items() if a["right"]}
        store_raw(page, course, {f"lfd-course:1:{SUB_PATH}{path}:{key}": json.dumps(entry)})
        page.goto(course.url + "your-work/")
        page.wait_for_function("Object.keys(localStorage).some(key => key.includes('copied'))")
        assert stored(page, identity)["solved"]


def test_draft_follows_its_exercise_or_stays_on_its_page(new_page, course):
    page = new_page(375)
    page.goto(course.url + SECOND)
    exercise = page.locator(".exercise:has([data-check])").first
    identity = exercise.get_attribute("data-id")
    entries = {
        f"{identity}:s-oldstarter": {"code": "moved = '<b>'", "page": FIRST},
        "eremoved:s-starter": {"code": "removed = 1", "page": FIRST},
    }
    store(page, course, entries | {identity: {"solved": True}})
    page.goto(course.url + FIRST)
    expect(page.locator(".orphans code")).to_have_text(["removed = 1"])
    page.goto(course.url + SECOND)
    expect(page.locator(".orphans code")).to_have_text(["moved = '<b>'"])
    expect(exercise).to_contain_text("You have solved")
    exercise.get_by_role("button", name="Discard").press("Enter")
    assert "code" not in stored(page, f"{identity}:s-oldstarter")
    assert axe_violations(page) == []
    page.keyboard.press("Enter")
    page.reload()
    expect(exercise.locator(".orphans code")).to_have_text("moved = '<b>'")


def test_page_finishes_itself_once_and_can_be_marked_by_hand(new_page, course):
    page, checked = new_page(), outline_of(course)[FIRST]
    page.goto(course.url + FIRST)
    last = page.locator(".quiz:not(.several)").first.get_attribute("data-id")
    store(page, course, {each: {"solved": True} for each in checked if each != last})
    home = page.context.new_page()
    home.goto(course.url)
    expect(tally(home, FIRST)).to_have_text(f"{len(checked) - 1} of {len(checked)}")
    page.goto(f"{course.url}{FIRST}#{last}")
    box = page.get_by_label("I have finished this page")
    page.locator(f"#{last} .wrong summary").first.click()
    expect(box).not_to_be_checked()
    page.locator(f"#{last} .right summary").click()
    expect(box).to_be_checked()
    expect(tally(home, FIRST)).to_have_text("Finished")
    expect(page.get_by_role("link", name="Learning from data Finished")).to_be_visible()
    assert axe_violations(page) == []

    box.press("Space")
    page.reload()
    expect(tally(page, FIRST)).to_have_text(f"{len(checked)} of {len(checked)} solved")
    expect(box).not_to_be_checked()
    expect(tick(home, FIRST)).to_have_count(0)
    page.goto(course.url + LAB)
    box.press("Space")
    expect(tick(home, LAB)).to_have_count(1)


def test_continue_leads_to_the_section_and_then_to_the_next_page(new_page, course):
    page = new_page()
    page.goto(course.url)
    page.get_by_role("link", name="Start the course").click()
    expect(page.locator("h1")).to_contain_text("Learning from data")
    page.wait_for_selector("html:not(.arriving)")  # until then, the heights are estimates
    section = page.locator("article h2").nth(2)
    section.evaluate("heading => heading.scrollIntoView()")
    name = section.get_attribute("id")
    page.wait_for_function("name => Object.values(localStorage).join().includes(name)", arg=name)
    page.get_by_role("link", name="Home", exact=True).click()
    page.get_by_role("link", name="Continue: Learning from data").press("Enter")
    expect(page.locator(f"h2#{name}")).to_be_in_viewport()
    page.get_by_label("I have finished this page").check()
    page.goto(course.url)
    expect(page.locator(".continue")).to_have_attribute("href", course.url + SECOND)
    store(page, course, {f"{path}:page": {"finished": True} for path in outline_of(course)})
    page.goto(course.url)
    expect(page.locator(".continue")).to_have_attribute("href", course.url + "practice/")


@pytest.mark.parametrize(("width", "theme"), [(375, "dark"), (1280, "light")])
def test_marks_move_nothing(new_page, course, width, theme):
    page = new_page(width, color_scheme=theme)
    positions = """() => [...document.querySelectorAll(
        "figure, .course-map li > a, small, .md-nav--primary .md-ellipsis, .take-away"
    )].map(part => part.getBoundingClientRect()).map(({ x, y }) => [x, y])"""
    page.goto(course.url, wait_until="networkidle")
    before = page.evaluate(positions)
    outline = outline_of(course)
    longest = "pac-and-vc/training-versus-testing/"
    entries = {f"{path}:page": {"finished": path != longest} for path in [*outline][::2]}
    entries |= {each: {"solved": True} for checked in outline.values() for each in checked[1:]}
    store(page, course, entries | {"place": {"page": longest}})
    page.goto(course.url, wait_until="networkidle")
    expect(page.locator(".continue")).to_contain_text("Continue: Training")
    assert page.evaluate(positions) == before
    assert axe_violations(page) == []
