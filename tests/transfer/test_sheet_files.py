"""One persona leaves as a file and joins another campaign."""

import json
import random

import pytest

from campaigns.founding import found_campaign
from campaigns.games import GAMES
from campaigns.seating import take_seat
from geoza_site.demo import add_sample_campaigns
from tests.support.copying import built_once
from tests.support.people import Person, fresh
from tests.transfer.files import downloaded, import_persona, mutate, row_counts, upload
from transfer import sheet_files


@pytest.fixture
def sheet_file(played):
    return downloaded(played.ana, played.ilse.url("export-persona"))


@pytest.fixture
def elsewhere(played):
    campaign = played.outsider.seat.campaign
    take_seat(campaign, played.ana.user)
    return campaign


@pytest.mark.parametrize("game", GAMES)
def test_every_sheet_of_the_demo_arrives_as_it_left(db, game):
    (demo,) = (campaign for campaign in built_once(add_sample_campaigns) if campaign.game_key == game)
    guide = Person("Marta")
    campaign = found_campaign(guide.user, "New", GAMES[game]).campaign
    for persona in demo.personas.filter(status="ready"):
        arrived = import_persona(guide, campaign, sheet_files.file_of(persona))
        assert (arrived.build, arrived.points, arrived.notes) == (
            persona.build,
            persona.points,
            persona.notes,
        )
        assert (arrived.status, arrived.hidden) == ("ready", persona.is_npc)
        assert persona.name in guide.read(campaign.url("table"), persona=arrived.pk)


def test_a_players_import_waits_for_approval_and_keeps_its_points(played, sheet_file, elsewhere):
    original, ilse = fresh(played.ilse), import_persona(played.ana, elsewhere, sheet_file)
    assert (ilse.status, ilse.private_notes) == ("submitted", "Owes the Duke")
    assert bytes(ilse.portrait.jpeg) == bytes(original.portrait.jpeg)
    played.outsider.do(ilse.url("approve"), digest=ilse.build_digest)
    assert (fresh(ilse).status, fresh(ilse).points) == ("ready", original.points)


def test_neither_the_builder_nor_a_copy_gets_round_the_approval(played, sheet_file, elsewhere):
    ilse = import_persona(played.ana, elsewhere, sheet_file)
    played.ana.do(ilse.url("send-back"))
    played.ana.do(ilse.url("copy"))
    for persona in elsewhere.personas.all():
        played.ana.do(persona.url("finish"))
    assert [persona.status for persona in elsewhere.personas.all()] == ["submitted", "submitted"]


def test_an_unfinished_sheet_stays_in_the_builder(played, elsewhere):
    content = downloaded(played.ben, played.begin(played.ben, "Cato").url("export-persona"))
    cato = import_persona(played.outsider, elsewhere, content)
    assert (cato.status, cato.points) == ("draft", {})


def test_only_those_who_read_its_private_notes_export_it(played):
    path = played.ilse.url("export-persona")
    statuses = [person.get(path).status_code for person in (played.guide, played.ben, played.outsider)]
    assert statuses == [200, 403, 404]


def test_a_file_that_notepad_saved_opens(played, sheet_file, elsewhere):
    content = b"\xef\xbb\xbf" + sheet_file.replace(b"\n", b"\r\n")
    assert import_persona(played.ana, elsewhere, content).name == "Ilse"


def test_a_bad_file_is_refused_with_the_reason(played, sheet_file, campaign_file, elsewhere):
    sheet, before = json.loads(sheet_file), row_counts()

    def but(**changes):
        return json.dumps(sheet | changes).encode()

    for content, reason in [
        (sheet_file[:-50], "cut off"),
        (sheet_file.replace(b'"geoza",', b'"geoza",,'), "at line 6"),
        (campaign_file, "not a sheet file"),
        (sheet_file + b" " * 2**21, "up to 2 MB"),
        (but(version=99, novelty=1), "Upgrade Geoza Table"),
        (but(game="chess"), "made for another game"),
        (but(is_npc=True), "only the Mythguide"),
        (but(name=" "), "name is wrong"),
        (but(points={"gold": 1}), "no points called “gold”"),
        (but(points={"xp": -1}), "fewer than no points"),
        (but(portrait="AAAA"), "not a whole JPEG"),
        (but(build=sheet["build"] | {"age": "old"}), "age is wrong"),
        (but(build=sheet["build"] | {"format": 2}), "format that this release does not know"),
        (but(build=sheet["build"] | {"skills": {}}), "cannot be read"),
    ]:
        assert reason in played.ana.refused(elsewhere.url("import-persona"), file=upload(content))
    assert row_counts() == before


def test_a_randomly_spoiled_file_is_refused_or_works(played, sheet_file, elsewhere):
    choose, statuses, guide = random.Random(1), set(), played.outsider
    for _ in range(60):
        sheet = json.loads(sheet_file)
        mutate(choose.choice([sheet, sheet["build"], sheet["build"]]), choose)
        response = guide.post(elsewhere.url("import-persona"), file=upload(json.dumps(sheet).encode()))
        statuses.add(response.status_code)
        if response.status_code == 200:
            persona = elsewhere.personas.latest("pk")
            guide.read(elsewhere.url("table"), persona=persona.pk, compare="skill|dodge")
            guide.read(persona.url("sheet"))
    assert statuses == {200, 422}
