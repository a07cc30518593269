"""What browser tests do again and again."""

import pkgutil
from concurrent.futures import ThreadPoolExecutor

from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from playwright.sync_api import expect

HOST = "table.test"
# The laptop at 200% zoom.
ZOOMED = {"width": 640, "height": 380}
PHONE = {"width": 360, "height": 720}
LAPTOP = {"width": 1280, "height": 760}


def in_own_thread(name):
    """The named function, run away from Playwright's event loop."""
    function = pkgutil.resolve_name(name)

    def closing(*args, **kwargs):
        try:
            return function(*args, **kwargs)
        finally:
            connections.close_all()

    def run(*args, **kwargs):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(closing, *args, **kwargs).result()

    return run


def tap(scope, name, **options):
    scope.get_by_role("button", name=name, exact=isinstance(name, str) or None).click(**options)


def live(page):
    """Wait until the page's socket is open."""
    expect(page.locator("[data-feed]")).to_have_attribute("data-connection", "live")
    return page


def roll_cards(page):
    """Newest first."""
    return page.get_by_role("log").locator("article.roll")


def key_in(page, faces):
    """With the options open, enter physical dice."""
    if page.locator(".keypad").get_attribute("open") is None:
        page.locator(".keypad summary").click()
    for face in faces:
        tap(page.locator(".keys"), face)
    tap(page, "Record these dice")


# A card that is out of view has a guessed height, so axe would find its buttons lying over the next ones.
_LAY_OUT_EVERY_CARD = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("#log > article { content-visibility: visible !important; }");
    document.adoptedStyleSheets = [sheet];
}"""


def flaws(page):
    """WCAG 2.2 AA violations, and sideways scrolling."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    page.evaluate(_LAY_OUT_EVERY_CARD)
    # Half a megabyte of script, which a page needs only once.
    axe = Axe(axe_script="null") if page.evaluate("'axe' in window") else Axe()
    results = axe.run(page, options={"runOnly": tags, "resultTypes": ["violations"]}).response
    found = [
        (rule["id"], [node["html"][:120] for node in rule["nodes"][:3]]) for rule in results["violations"]
    ]
    return found + sideways(page)


def sideways(page):
    """The page, or any pane or dialog in it, that is wider than its place. Strips of tabs may be."""
    wide = page.evaluate("""() => [...document.querySelectorAll("html, body *")]
        .filter((each) => !each.matches(".steps, .completions, .letters, textarea"))
        .filter((each) => each.scrollWidth > each.clientWidth + 1)
        .filter((each) => each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowX))
        .map((each) => each.cloneNode().outerHTML.slice(0, 120))""")
    return [("scrolls sideways", wide)] if wide else []
