"""axe and sideways scrolling on every page and dialog: a phone by day, a laptop by night, and 200% zoom."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.games import GAMES
from campaigns.models import User
from tests.browser.driving import LAPTOP, PHONE, ZOOMED, flaws, sideways
from tests.support.routes import ROUTES
from tests.support.touring import html_of, route_tour, sample_tour

pytestmark = pytest.mark.skipif(bool(settings.REDIS_URL), reason="The pages are the same on either database.")

DIFFERENT_FOR_A_PLAYER = ("table", "campaign-home", "sheet", "seats")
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


@pytest.mark.parametrize("game", GAMES)
def test_no_page_of_a_sample_campaign_has_a_flaw(visit, game):
    inspector, kinds = Inspector(visit), set()
    for person, table, place in sample_tour(game):
        if place.kind not in kinds or place.route in DIFFERENT_FOR_A_PLAYER:
            kinds.add(place.kind)
            inspector.inspect(person, table, place)

    assert inspector.found == {}
    assert {"step", "award", "people"} <= inspector.seen


def test_nor_has_any_that_the_samples_do_not_link_to(visit, monkeypatch):
    # The booklet stays in its queue, where its page has the most to show.
    monkeypatch.setattr("toolkit.jobs.start_long", lambda *_, **__: None)
    inspector, scenes = Inspector(visit), {}
    linked = {place.route for game in GAMES for *_, place in sample_tour(game)}
    User.objects.update(is_owner=False)
    for name, route in ROUTES.items():
        if route.get and name not in linked:
            # One that prepares changes its scene, so it gets its own.
            key = (route.scene, route.prepare)
            scenes[key] = scenes.get(key) or route.scene(f"{len(scenes)} ")
            inspector.inspect(*route_tour(name, scenes[key]))

    assert inspector.found == {}
    assert {"claim", "join", "gieden-verdict", "pencil"} <= inspector.seen
