"""What a reader does in a lab."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from .chromium import PATIENCE, copied

# All that a lab shows. A link rounds its witnesses, so shapes are compared to four places.
SCREEN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(`.lab ${selector}`)].map(read);
    const rounded = (html) => html.replace(/-?[\\d.]+(e-?\\d+)?/g, (x) => +(+x).toFixed(4));
    return {
        text: all(":is(.readout, .counts, .bounds, button)", (part) => part.textContent),
        inputs: all("input", (input) => [input.value, input.checked, input.ariaLabel]),
        points: all(".point", (point) => [point.ariaLabel, point.matches(".ringed")]),
        shapes: all("svg", (svg) => rounded(svg.innerHTML)),
        code: all("+ .snippet code", (code) => code.textContent),
    };
}"""


def opener(new_page, warm_page, site, name):
    """A function that opens the lab at a query, in a fresh profile or else in the warm tab."""

    def opened(query="", *, warm=False, **options):
        if warm:
            page = warm_page(site, f"labs/{name}/{query}")
        else:
            page = new_page(**options)
            page.goto(f"{site.url}labs/{name}/{query}")
        page.locator(".plane, .fields:visible").first.scroll_into_view_if_needed()
        return page

    return opened


def loaded_python(page):
    return any("assets/python" in url for url in page.asked)


def snippet_names(page, **given):
    """What the lab's snippet leaves behind when it is pasted into real Python."""
    exec(copied(page.locator(".lab + .snippet")), given)
    return given


def shared_query(page):
    """The query of the copied link, once the page's own address has caught up with it."""
    link = copied(page.locator(".lab + .snippet"), "Copy link")
    page.wait_for_function("link => location.href.split('#')[0] === link", arg=link)
    return "?" + urlsplit(link).query


def screen(page):
    page.locator(".lab[aria-busy=false]").wait_for(timeout=PATIENCE)
    return page.evaluate(SCREEN)


def assert_link_shows_the_same(page, open_lab):
    shown = screen(page)
    visitor = open_lab(shared_query(page))
    assert screen(visitor) == shown
    assert not loaded_python(visitor)
    assert visitor.errors == []
    visitor.close()


def assert_history_shows_the_same(page, change):
    """Follow a link within the page, make a change, then go Back, Forward, away and reload."""

    def shows(expected):
        same = f"JSON.stringify(({SCREEN})()) === JSON.stringify(expected)"
        page.wait_for_function(f"expected => {same}", arg=expected, timeout=PATIENCE)

    first, query = screen(page), shared_query(page)
    lab = page.query_selector(".lab")
    page.locator("#things-to-try .headerlink").click()
    # Material loads the page again at the first link that is followed.
    page.wait_for_function("lab => !lab.isConnected", arg=lab)
    shows(first)
    assert page.url.endswith(f"{query}#things-to-try")
    change()
    second = screen(page)
    assert second != first
    shared_query(page)
    for travel, expected in [(page.go_back, first), (page.go_forward, second)]:
        travel()
        shows(expected)
    page.locator(".md-header .md-logo").click()
    expect(page.locator("h1")).not_to_contain_text(" lab")
    for travel in [page.go_back, page.reload]:
        travel()
        shows(second)


def read_out(page, text):
    expect(page.locator(".readout")).to_contain_text(text, timeout=PATIENCE)


def center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(page, x1, x2):
    """Where a point of the plane is. The picture reaches from -1.1 to 1.1."""
    page.locator(".plane").evaluate("plane => plane.scrollIntoView({ block: 'center' })")
    box = page.locator(".plane").bounding_box()
    return box["x"] + box["width"] * (1.1 + x1) / 2.2, box["y"] + box["height"] * (1.1 - x2) / 2.2


def drag(page, point, to):
    page.mouse.move(*center(point))
    page.mouse.down()
    page.mouse.move(*to, steps=4)
    page.mouse.up()


def swipe(page, point, to):
    (x, y), (to_x, to_y) = center(point), to
    device = page.context.new_cdp_session(page)
    for kind, part in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)]:
        at = [] if part is None else [{"x": x + part * (to_x - x), "y": y + part * (to_y - y)}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
        page.wait_for_timeout(200)  # or it would be a fling, which swallows the next tap
