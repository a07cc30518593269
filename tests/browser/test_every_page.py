"""axe and sideways scrolling on every page and dialog: a phone by day, a laptop by night, and 200% zoom."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.games import GAMES
from tests.browser.driving import LAPTOP, PHONE, ZOOMED, flaws, sideways
from tests.support.routes import ROUTES
from tests.support.touring import html_of, route_tour, sample_tour

pytestmark = pytest.mark.skipif(bool(settings.REDIS_URL), reason="The pages are the same on either database.")

OPEN_DIALOG = "(path) => htmx.ajax('GET', path, { target: '#dialog', swap: 'innerHTML' })"
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


class Inspector:
    def __init__(self, visit):
        self.visit, self.pages, self.found, self.seen = visit, {}, {}, set()

    def inspect(self, person, table, place):
        html = html_of(person, place.path) or ""
        is_page = html.lstrip().startswith("<!doctype")
        if is_page or 'id="dialog-title"' in html:
            page = self._at(person, place.path if is_page else table)
            if not is_page:
                page.evaluate(OPEN_DIALOG, place.path)
                expect(page.locator("#dialog")).to_be_visible()
            self.seen.add(place.route)
            self._look(page, place.path)
            if place.route == "table":
                self._look_behind_tabs(page)

    def _at(self, person, path):
        if id(person) not in self.pages:
            self.pages[id(person)] = self.visit(person, "/healthz")
        page = self.pages[id(person)]
        page.goto(path)
        return page

    def _look(self, page, name):
        page.evaluate(UNFOLD)
        for size, theme, check in (
            (LAPTOP, "dark", flaws),
            (ZOOMED, "dark", sideways),
            (PHONE, "light", flaws),
        ):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            if found := check(page):
                self.found[name, size["width"]] = found

    def _look_behind_tabs(self, page):
        for tab in page.locator("[data-show][aria-pressed=false]").element_handles():
            tab.click()
            self._look(page, f"{page.url} {tab.inner_text()}")


def test_no_page_has_a_flaw(visit):
    inspector, kinds = Inspector(visit), set()
    for game in GAMES:
        for person, table, place in sample_tour(game):
            if (game, place.kind) not in kinds or place.route in ("table", "campaign-home", "sheet", "seats"):
                kinds.add((game, place.kind))
                inspector.inspect(person, table, place)

    # No link in the samples leads to these.
    rest = {name: route for name, route in ROUTES.items() if route.get and name not in inspector.seen}
    scenes = {}
    for name, route in rest.items():
        # One that prepares changes its scene, so it gets its own.
        key = (route.scene, route.prepare)
        scenes[key] = scenes.get(key) or route.scene(f"{len(scenes)} ")
        inspector.inspect(*route_tour(name, scenes[key]))

    print(len(kinds), sorted(set(rest) - inspector.seen))
    import pprint

    pprint.pp(inspector.found, width=220)
    assert inspector.found == {}
    assert {"step", "join", "gieden-verdict", "pencil", "people"} <= inspector.seen
