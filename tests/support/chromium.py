"""Chromium, and what a reader does in it."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from _engine.chromium import find_chromium
from _engine.project import ROOT

# Generous, because a busy machine is not a fault.
PATIENCE = 90_000
HAS_ENDED = """snippet => {
    const status = snippet.querySelector(".status");
    const ended = /^(Done|Failed|Stopped|Correct|Not yet)$/.test(status?.textContent);
    return ended && status.checkVisibility();
}"""
FOLLOW_LINK = """href => {
    const article = document.querySelector("article");
    article.dataset.left = "";
    article.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""


@contextmanager
def launched(*flags):
    expect.set_options(timeout=PATIENCE / 3)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()


def new_profile(browser, width=1280, **options):
    return browser.new_context(
        viewport={"width": width, "height": 800},
        permissions=["clipboard-read", "clipboard-write"],
        **options,
    )


def watched_page(context):
    """A new tab that collects its `errors` and its `asked` addresses."""
    page = context.new_page()
    page.errors, page.asked = [], []
    page.on("console", lambda m: m.type == "error" and page.errors.append(m.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    context.on("request", lambda request: page.asked.append(request.url))
    return page


def axe_violations(page, within="html", rules=(), without=()):
    """By all of axe's rules, unless some are named or left out."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    # Text that is still fading has a contrast that no reader is left with.
    page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished)).then(() => 0)")
    options = {"resultTypes": ["violations"]} | ({"runOnly": list(rules)} if rules else {})
    options["rules"] = {rule: {"enabled": False} for rule in without}
    found = page.evaluate(
        "([within, options]) => axe.run(within, options).then(r => r.violations)",
        [within, options],
    )
    return [(v["id"], n["html"][:150], n["failureSummary"]) for v in found for n in v["nodes"][:3]]


def open_fully(page, host, address):
    """Wait for the last file of the page itself. Fonts and figures follow its gradual layout."""
    page.goto(host.url + address, wait_until="networkidle")
    page.wait_for_function("!document.documentElement.classList.contains('arriving')")
    sent = None
    while sent != host.sent:
        sent = host.sent
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        page.wait_for_timeout(500)


def follow_link(page, url):
    """Instant navigation keeps the tab's Python."""
    if page.url != url:
        page.evaluate(FOLLOW_LINK, url)
        page.wait_for_selector("article:not([data-left])")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def finished(snippet):
    """The output of the run under way, once it has ended."""
    # Waiting for a locator would look only twice a second.
    snippet.page.wait_for_function(
        HAS_ENDED, arg=snippet.element_handle(), polling=20, timeout=PATIENCE
    )
    return snippet.locator(".live").text_content()


def run(snippet, button="Run"):
    press(snippet, button)
    return finished(snippet)


def type_code(snippet, code):
    snippet.locator(".cm-content").click()
    snippet.page.keyboard.press("ControlOrMeta+a")
    snippet.page.keyboard.insert_text(code)


def copied(scope, name="Copy"):
    press(scope, name)
    return scope.page.evaluate("navigator.clipboard.readText()")
