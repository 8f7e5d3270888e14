"""Code on a narrow screen, examples to copy, and the glossary in an older browser."""

import re

import pytest

# For each line of code: its text, the room that its wrapped rows have, and where it starts.
LINES = """lines => lines.map(line => {
    const range = document.createRange();
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.trim());
    const at = walker.currentNode.data.search(/\\S/);
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    const letter = range.getBoundingClientRect(), box = line.getBoundingClientRect();
    const room = box.width - parseFloat(getComputedStyle(line).paddingLeft);
    return [line.textContent, room / letter.width, (letter.left - box.left) / letter.width];
})"""


@pytest.mark.parametrize("url", ["learning-problem/learning-from-data/", "recipe/recipe/"])
def test_indented_code_keeps_room_on_a_phone(new_page, course, url):
    page = new_page(375)
    page.goto(course.url + url)
    page.locator("details").evaluate_all("all => all.forEach(box => box.open = true)")
    lines = page.locator(".cell pre > code > span", has_text=re.compile(r"\S")).evaluate_all(LINES)
    assert lines
    for text, room, start in lines:
        indent = len(text) - len(text.lstrip(" "))
        assert room >= 16, text
        assert min(indent, 12) - 0.5 < start < indent + 0.5, text


def test_example_of_the_library_is_copied_without_prompts(new_page, course):
    page = new_page()
    page.goto(course.url + "reference/api/#recipe.sigmoid")
    example = page.locator(".snippet", has_text=">>> recipe.sigmoid(")
    example.get_by_role("button", name="Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("from lfd_core import recipe\nprint(recipe.sigmoid(")


def test_term_shows_its_definition_without_popover(new_page, course):
    def without_popovers(route):
        html = re.sub(r' popover(target="[^"]*")?(?=[ >])', "", route.fetch().text())
        route.fulfill(body=html, content_type="text/html; charset=utf-8")

    page = new_page(375)
    page.add_init_script("delete HTMLElement.prototype.popover")
    page.route(url := course.url + "pac-and-vc/vc-bound/", without_popovers)
    page.goto(url)
    term, shown = page.locator(".term[aria-expanded]").first, page.locator(".term + span:visible")
    assert shown.count() == 0
    for close in (term.click, page.locator("h1").click, lambda: page.keyboard.press("Escape")):
        term.press("Enter")
        box = shown.bounding_box()
        assert box["x"] > 0 and box["x"] + box["width"] < 375 and box["y"] + box["height"] < 800
        shown.locator("b").click()
        assert shown.count() == 1
        close()
        assert shown.count() == 0
