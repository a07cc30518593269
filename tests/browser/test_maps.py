"""Maps, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from journal.models import Map, Pin
from tests.browser.driving import flaws, tap
from tests.support.journal import edit, write
from tests.support.maps import give_map, put_pin, quartered
from tests.support.people import Table, fresh


@pytest.fixture
def table(transactional_db):
    table = Table("geoza")
    table.land = write(table.guide, "The land", "shared")
    table.mill = write(table.guide, "The mill", "shared", "It turns.")
    return table


def pinch_apart(page, x, y):
    screen = page.context.new_cdp_session(page)
    for step, gap in enumerate(range(8, 160, 8)):
        fingers = [{"x": x - gap, "y": y}, {"x": x + gap, "y": y}]
        screen.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": fingers},
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_phone_fetches_one_tile_of_a_large_map_and_pinches_down_to_its_own_pixels(table, visit):
    map, fetched = give_map(table.guide, table.land, quartered((8000, 6000), "JPEG")), []

    def watch(page):
        page.on("response", lambda response: map.stamp in response.url and fetched.append(response.status))

    page = visit(table.ana, table.land.url("map"), iphone=True, before=watch)
    expect(page.locator(".leaflet-tile-loaded")).to_have_count(1)
    assert fetched == [200]
    pinch_apart(page, 180, 360)
    expect(page.locator(f".leaflet-tile-loaded[src*='{map.stamp}/0/']").first).to_be_attached()
    assert set(fetched) == {200}
    assert len(fetched) < map.tiles.count() / 8


def test_a_map_is_added_pinned_by_touch_and_followed_by_a_player(table, visit):
    page = visit(table.guide, table.land.url("journal-note"), iphone=True)
    page.get_by_role("link", name="Add a map").click()
    file = {"name": "land.png", "mimeType": "image/png", "buffer": quartered().read()}
    page.get_by_label("Its picture").set_input_files(file)
    tap(page, "Add the map")
    expect(page.get_by_text("No pins yet")).to_be_visible()
    anas = visit(table.ana, table.land.url("map"), dark=True)

    tap(page, "Add a pin")
    page.get_by_label("The name of a page").fill("mil")
    tap(page, "Pin it here")
    expect(page.get_by_text("No page is called")).to_be_visible()
    page.get_by_label("The name of a page").fill("mill")
    page.locator(".completions button").click()
    box = page.locator("#map").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 4, box["y"] + box["height"] / 2)
    assert flaws(page) == []
    expect(page.locator(".leaflet-pan-anim")).to_have_count(0)
    tap(page, "Pin it here")
    expect(page.locator(".pin")).to_have_text("The mill")
    pin = Pin.objects.get()
    assert (pin.x, pin.y) == pytest.approx((25_000, 50_000), abs=1000)

    give_map(table.guide, table.mill)
    anas.locator(".pin").click()
    expect(anas.get_by_role("dialog")).to_contain_text("It turns.")
    assert flaws(anas) == []
    anas.get_by_role("link", name="Open its map").click()
    anas.get_by_role("link", name="The land").click()
    expect(anas.locator(".pin")).to_have_count(1)

    page.locator(".pin").tap()
    tap(page, "Hide the pin")
    expect(page.locator("#pins")).to_contain_text("Hidden pin")
    expect(anas.locator(".pin")).to_have_count(0)
    edit(table.guide, table.land, readers="guides")
    expect(anas.locator("#map")).to_have_count(0)


def test_pins_and_the_party_are_moved_by_keyboard(table, visit):
    give_map(table.guide, table.land)
    pin = put_pin(table.guide, table.land, "The mill", x=50_000, y=50_000)
    page = visit(table.guide, table.land.url("map"), laptop=True)

    def press(name):
        page.get_by_role("button", name=re.compile(f"^{name}")).press("Enter")

    def place(arrow):
        expect(page.locator("#map")).to_be_focused()
        page.keyboard.press(arrow)
        expect(page.locator(".leaflet-pan-anim")).to_have_count(0)
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator("#moved")).to_be_hidden()

    press("The mill")
    press("Move")
    place("ArrowRight")
    assert fresh(pin).x > 51_000
    assert fresh(pin).y == pytest.approx(50_000, abs=300)
    expect(page.get_by_role("button", name="The mill")).to_be_focused()

    press("Place the party")
    place("ArrowUp")
    assert Map.objects.get().party_y < 49_000
    expect(page.locator(".pin")).to_have_count(2)
    assert flaws(page) == []
    press("Move the party")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Move the party")).to_be_focused()
    press("Take off")
    expect(page.locator(".pin")).to_have_count(1)

    press("The mill")
    press("Remove")
    press("Remove the pin")
    expect(page.locator(".pin")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
