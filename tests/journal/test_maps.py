"""Maps: their tiles, their pins and who sees them."""

import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from campaigns.acts import fresh_key
from campaigns.models import Note
from journal import deleting
from journal.map_pictures import overview_jpeg
from journal.maps import keeping, pins, tiles
from journal.models import Map, Pin, Tile
from tests.support.journal import edit, write
from tests.support.maps import CORNERS, give_map, put_pin, quartered, stamp_of
from tests.support.people import Person, Table, fresh
from tests.toolkit.test_pictures import HEIC
from tests.transfer.files import Unpacked, downloaded, import_campaign, row_counts, upload
from toolkit.pictures import opened, tiled


@pytest.fixture
def table(db):
    table = Table("geoza")
    table.land = write(table.guide, "The land", "shared")
    table.mill = write(table.guide, "The mill", "shared", "It turns.\n\n> [!secret] Zyxxo owns it.")
    table.map = give_map(table.guide, table.land)
    return table


def picture_in(content):
    return Image.open(BytesIO(content))


def has_its_quarters(picture):
    spots = [(picture.width * x // 4, picture.height * y // 4) for y in (1, 3) for x in (1, 3)]
    colours = zip(map(picture.getpixel, spots), CORNERS, strict=True)
    return all(abs(a - b) < 12 for found, wanted in colours for a, b in zip(found, wanted, strict=True))


def pins_sent(person, note):
    """Every byte but the revision, which any act moves."""
    return re.sub(r'data-revision="\d+"', "", person.get(note.url("map-pins")).text)


# Tiles

_SIDES = st.integers(1, 1600) | st.sampled_from([511, 512, 513, 1024, 1025, 2049])


@settings(max_examples=20)
@given(_SIDES, _SIDES)
def test_a_picture_of_any_shape_is_cut_into_the_tiles_that_its_pyramid_names(width, height):
    with tiled(quartered((width, height), "JPEG"), 4000) as (pyramid, read):
        assert pyramid == (width, height)
        assert pyramid.grid(pyramid.top) == (1, 1)
        for square in pyramid.squares():
            assert picture_in(read(square)).size == pyramid.size_of(square)


@pytest.mark.slow
def test_a_map_of_8000_pixels_keeps_them_all(table):
    map = give_map(table.guide, table.land, quartered((8000, 6000), "JPEG"))
    corner = table.ana.get(table.land.url("map-tile", map.stamp, 0, 15, 11))
    assert picture_in(corner.content).size == (8000 - 15 * 512, 6000 - 11 * 512)
    assert "immutable" in corner["Cache-Control"]
    overview, whole = (
        picture_in(overview_jpeg(map)),
        downloaded(table.ana, table.land.url("download-map")),
    )
    assert (overview.size, picture_in(whole).size) == ((1600, 1200), (8000, 6000))
    assert has_its_quarters(overview)
    assert has_its_quarters(picture_in(whole))


def test_a_larger_one_is_shrunk_to_the_limit(table):
    map = give_map(table.guide, table.land, quartered((24_000, 20)))
    assert (map.width, map.height) == (tiles.MAP_SIDE, 10)


def test_a_map_is_upright_on_white_and_without_its_metadata(table):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    map = give_map(table.guide, table.land, quartered((600, 400), "JPEG", exif=exif))
    assert (map.width, map.height) == (400, 600)
    assert not any(b"at home" in bytes(tile.jpeg) for tile in map.tiles.all())

    Image.new("LA", (20, 20)).save(clear := BytesIO(), "PNG")
    map = give_map(table.guide, table.land, upload(clear.getvalue()))
    assert picture_in(map.tiles.get().jpeg).getpixel((5, 5)) == (255, 255, 255)

    map = give_map(table.guide, table.land, upload(HEIC))
    assert (map.width, map.height) == opened(upload(HEIC), 4000).size


@pytest.mark.parametrize("content", [b"words", quartered((1500, 1500), "JPEG").read()[:9000]], ids=len)
def test_a_bad_picture_changes_nothing(table, content):
    before, form = row_counts(), {"upload": upload(content), "shown": table.map.stamp}
    assert "not a whole" in table.guide.refused(table.land.url("change-map"), **form)
    assert (row_counts(), stamp_of(table.land)) == (before, table.map.stamp)


def test_no_write_holds_more_than_a_few_tiles(table):
    give_map(table.guide, table.land, quartered((2100, 2100), "JPEG"))
    with CaptureQueriesContext(connection) as queries:
        map = give_map(table.guide, table.land, quartered((2100, 2100), "JPEG"))
    writes = "".join(each["sql"] for each in queries).split("RELEASE SAVEPOINT")
    for verb in ("INSERT INTO", "DELETE FROM"):
        counts = [each.count(f'{verb} "journal_tile"') for each in writes]
        assert max(counts) == 1
        assert sum(counts) >= map.tiles.count() / tiles.TILES_AT_A_TIME


def test_what_a_failed_or_killed_upload_stored_is_erased(table, monkeypatch):
    before = row_counts()
    monkeypatch.setattr(keeping, "log_change", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        give_map(table.guide, table.land)
    assert (row_counts(), stamp_of(table.land)) == (before, table.map.stamp)

    with tiles.staged(table.campaign, quartered()) as underway:
        tiles.erase_leftovers()
        assert underway.tiles.count() == 3
        assert len(Unpacked(downloaded(table.guide, table.url("export-campaign")))["map"]) == 1
        Map.objects.filter(pk=underway.pk).update(awaited_until=timezone.now())
        tiles.erase_leftovers()
        assert row_counts() == before


@pytest.mark.parametrize("how", ["hidden", "deleted"])
def test_a_map_goes_out_of_reach_with_its_page(table, how):
    land, stamp, pin = table.land, table.map.stamp, put_pin(table.guide, table.land, "The mill")
    paths = [land.url(name) for name in ("map", "map-pins", "download-map")]
    paths += [land.url("map-tile", stamp, 0, 0, 0), land.url("map-pin", pin.pk)]
    paths += [land.url(name, stamp) for name in ("map-preview", "note-face")]
    assert {table.ana.get(path).status_code for path in paths} == {200}
    if how == "hidden":
        edit(table.guide, land, readers="guides")
    else:
        table.guide.do(land.url("delete-note"))
    assert {table.ana.get(path).status_code for path in paths} == {404}
    assert table.ana.get(table.mill.url("map-tile", stamp, 0, 0, 0)).status_code == 404


def test_a_map_is_brought_back_with_its_page_and_erased_with_it(table):
    put_pin(table.guide, table.land, "The mill")
    table.guide.do(table.land.url("delete-note"))
    table.guide.do(table.land.url("bring-note-back"))
    assert "The mill" in table.ana.read(table.land.url("map"))
    Note.objects.filter(pk=table.land.pk).update(deleted_at=timezone.now() - timedelta(days=40))
    deleting.erase_old_notes()
    assert [model.objects.count() for model in (Map, Tile, Pin)] == [0, 0, 0]


# Replacing and removing


def test_pins_and_the_party_outlast_a_replacement_and_the_old_tiles_do_not(table):
    land = table.land
    put_pin(table.guide, land, "The mill")
    table.guide.do(land.url("move-party"), x=90_000, y=0)
    map = give_map(table.guide, land, quartered((300, 200)))
    assert "The party north-east The mill south-west" in table.ana.read(land.url("map"))
    assert list(Tile.objects.values_list("map", flat=True)) == [map.pk]
    assert table.ana.get(land.url("map-tile", table.map.stamp, 0, 0, 0)).status_code == 404

    table.guide.do(land.url("remove-map"), shown=map.stamp)
    assert (Tile.objects.count(), table.ana.get(land.url("map")).status_code) == (0, 404)
    give_map(table.guide, land)
    assert "The mill" in table.ana.read(land.url("map"))


def test_a_stale_page_neither_replaces_nor_removes_a_map_that_it_has_not_seen(table):
    before = row_counts()
    assert "another map" in table.guide.refused(table.land.url("change-map"), upload=quartered())
    assert "another map" in table.guide.refused(table.land.url("remove-map"), shown="0" * 16)
    assert row_counts() == before


def test_an_upload_that_is_sent_twice_happens_once(table):
    key, path = fresh_key(), table.mill.url("change-map")
    table.guide.do(path, key=key, upload=quartered())
    before, stamp = row_counts(), stamp_of(table.mill)
    table.guide.do(path, key=key, upload=quartered())
    assert (row_counts(), stamp_of(table.mill)) == (before, stamp)


def test_the_limits(table, monkeypatch):
    monkeypatch.setattr(keeping, "MAP_LIMIT", 1)
    monkeypatch.setattr(pins, "PIN_LIMIT", 1)
    assert "at most 1 maps" in table.guide.refused(table.mill.url("change-map"), upload=quartered())
    give_map(table.guide, table.land)
    put_pin(table.ana, table.land, "The mill")
    assert "at most 1 pins" in table.ana.refused(table.land.url("add-pin"), name="The mill", x=1, y=1)
    assert "0 to 100000" in table.guide.refused(table.land.url("move-party"), x=100_001, y=1)
    assert "Choose a spot" in table.guide.refused(table.land.url("move-party"), x=1)


# Pins


def test_a_pin_that_a_player_may_not_know_leaves_no_byte(table):
    guide, ana, land = table.guide, table.ana, table.land
    give_map(guide, table.mill)
    before = pins_sent(ana, land)
    gone = write(guide, "Gone", "shared")
    write(guide, "Zyxxo", "guides")
    write(table.ben, "Qwillow", "private")
    unknown = [put_pin(guide, land, name) for name in ("Zyxxo", "Gone")]
    unknown += [put_pin(table.ben, land, "Qwillow"), put_pin(guide, land, "The mill", is_hidden="on")]
    guide.do(gone.url("delete-note"))

    assert pins_sent(ana, land) == before
    assert "Wider maps" not in ana.read(table.mill.url("map"))
    assert "Wider maps The land" in guide.read(table.mill.url("map"))
    for pin in unknown:
        assert ana.get(land.url("map-pin", pin.pk)).status_code == 404
        for name in ("move-pin", "remove-pin"):
            assert ana.post(land.url(name, pin.pk), x=1, y=1).status_code == 404
    assert "No pins yet" in guide.read(f"/as/{ana.seat.pk}{land.url('map')}")
    assert "Qwillow" not in guide.read(f"/as/{table.ben.seat.pk}{land.url('map')}") + pins_sent(guide, land)
    refusals = [ana.refused(land.url("add-pin"), name=name, x=1, y=1) for name in ("Zyxxo", "Nobody")]
    assert refusals[0].replace("Zyxxo", "Nobody") == refusals[1]

    guide.do(land.url("hide-pin", unknown[-1].pk), is_hidden="False")
    assert "The mill" in pins_sent(ana, land)


def test_a_pin_follows_a_rename_and_shows_the_opening_and_any_map_of_its_page(table):
    path = table.land.url("map-pin", put_pin(table.ana, table.land, "the MILL").pk)
    edit(table.guide, table.mill, title="The <b>ruin")
    card = table.ben.get(path).text
    assert "The &lt;b&gt;ruin" in card
    assert ("It turns." in card, "Zyxxo" in card, "Open its map" in card) == (True, False, False)
    give_map(table.guide, table.mill)
    assert table.mill.url("map") in table.ben.get(path).text


def test_those_who_may_edit_a_page_pin_its_map(table):
    ana, land = table.ana, table.land
    pin = put_pin(table.guide, land, "The mill")
    ana.do(land.url("move-pin", pin.pk), x=1, y=2)
    assert (fresh(pin).x, fresh(pin).y) == (1, 2)
    ana.refused(land.url("add-pin"), name="The mill", x=1, y=1, is_hidden="on")

    edit(table.guide, land, is_handout="on", readers="shared")
    assert "Add a pin" not in ana.read(land.url("map"))
    assert "Remove" not in ana.read(land.url("map-pin", pin.pk))
    assert "not change its pins" in ana.refused(land.url("remove-pin", pin.pk))


def test_an_author_cannot_take_away_a_page_that_others_have_pinned(table):
    sketch = write(table.ana, "A sketch", "shared")
    give_map(table.ana, sketch)
    put_pin(table.guide, sketch, "The mill", is_hidden="on")
    assert not fresh(sketch).has_other_writers
    put_pin(table.ben, sketch, "The mill")
    assert "Others have written" in table.ana.refused(sketch.url("delete-note"))


@pytest.mark.parametrize(
    ("of_map", "hidden", "readers"),
    [
        ("shared", "", "shared"),
        ("shared", "on", "guides"),
        ("guides", "", "guides"),
        ("private", "on", "private"),
    ],
)
def test_a_page_written_on_the_spot_is_read_by_those_who_see_its_pin(table, of_map, hidden, readers):
    edit(table.guide, table.land, readers=of_map)
    form = {"name": "The ford", "x": 1, "y": 1, "is_hidden": hidden}
    assert "tick “New page”" in table.guide.refused(table.land.url("add-pin"), **form)
    for _ in range(2):
        assert "The ford" in table.guide.do(table.land.url("add-pin"), is_new="on", **form).text
    ford = Note.objects.get(title="The ford")
    assert (ford.readers, ford.kind, ford.place) == (readers, "place", "The land")


def test_an_open_map_is_sent_its_pins_only_after_an_act(table):
    path, revision = table.land.url("map-pins"), table.campaign.revision
    assert table.ana.get(path, after=revision).status_code == 204
    table.guide.do(table.land.url("move-party"), x=50_000, y=50_000)
    assert "The party middle" in table.ana.read(path, after=revision)
    table.guide.do(table.land.url("move-party"))
    assert "The party" not in table.ana.read(path, after=revision)


# Pages


def test_a_page_shows_its_map_as_a_picture_and_takes_its_face_from_it(table):
    for headers in ({}, {"HX-Request": "true"}):
        page = table.ana.client.get(table.land.url("journal-note"), headers=headers).text
        assert (table.land.url("map-preview", table.map.stamp) in page, "leaflet" in page) == (True, False)
    face = table.land.url("note-face", table.map.stamp)
    assert face in table.ana.get(table.url("journal")).text
    assert has_its_quarters(picture_in(table.ana.get(face).content))


def test_more_pins_take_no_more_queries(table):
    def count(name):
        table.ana.get(table.land.url(name))
        with CaptureQueriesContext(connection) as queries:
            table.ana.get(table.land.url(name))
        return len(queries)

    few = count("map"), count("journal-note")
    for number in range(8):
        put_pin(table.guide, table.land, f"Ford {number}", is_new="on")
    assert count("map") == few[0] <= 12
    assert count("journal-note") <= 12


# Campaign files


def test_maps_move_with_a_campaign_but_for_what_is_private(table):
    own = write(table.ana, "Qwillow", "private")
    give_map(table.ana, own)
    put_pin(table.ana, own, "The mill")
    put_pin(table.ana, table.land, "Qwillow")
    put_pin(table.guide, table.land, "The mill", is_hidden="on")
    table.guide.do(table.land.url("move-party"), x=0, y=0)
    edit(table.guide, table.mill, title="The ruin")
    content = downloaded(table.guide, table.url("export-campaign"))
    assert [len(Unpacked(content)[name]) for name in ("map", "tile", "pin")] == [1, 3, 1]

    importer = Person("Importer")
    land = import_campaign(importer, content).notes.get(title="The land")
    assert re.search("The party north-west .* The ruin south-west Hidden pin", importer.read(land.url("map")))
    assert has_its_quarters(picture_in(downloaded(importer, land.url("download-map"))))


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        ("map", {"width": 0}, "pixels across"),
        ("map", {"width": 601}, "do not fit"),
        ("map", {"note": None}, "no page"),
        ("map", {"stamp": "../x"}, "misnamed"),
        ("map", {"party_x": 5}, "marker lies off"),
        ("tile", {"level": 7}, "do not fit"),
        ("tile", {"column": 1}, "rows clash"),
        ("pin", {"x": 100_001}, "pin lies off"),
    ],
)
def test_a_file_with_an_unsound_map_is_refused(table, name, values, said):
    put_pin(table.guide, table.land, "The mill")
    file = Unpacked(downloaded(table.guide, table.url("export-campaign")))
    file[name][0] |= values
    before = row_counts()
    assert said in table.guide.refused("/import/", file=upload(file.packed()))
    assert row_counts() == before


def test_an_author_cannot_destroy_a_map_that_the_guide_gave_her_page(table):
    note = write(table.ana, "Camp")
    stamp = give_map(table.guide, note).stamp
    assert note.url("change-map") not in table.ana.get(note.url("journal-note")).text
    assert "Others have written" in table.ana.refused(note.url("remove-map"), shown=stamp)
