"""A file that is cut off, too new, too large or inconsistent is refused with why, and leaves nothing."""

import json
import random
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns import deleting_campaigns
from campaigns.models import Campaign
from tests.support.people import text_of
from tests.transfer.files import Unpacked, downloaded, jpeg, mutate, row_counts, upload
from transfer.campaign_files import importing, limits


def refusal(table, content):
    before = row_counts()
    text = table.outsider.refused("/import/", file=upload(content))
    assert row_counts() == before
    return text


def change(table, where=None, **values):
    return lambda file: file.first(table, **(where or {})).update(values)


def change_data(kind, **values):
    return lambda file: file.first("entry", kind=kind)["data"].update(values)


def change_build(**values):
    def spoil(file):
        persona = file.first("persona")
        persona["build_json"] = json.dumps(json.loads(persona["build_json"]) | values)

    return spoil


SPOILED = [
    (lambda file: file.manifest.update(version=99), "version 99 of the format"),
    (lambda file: file.manifest.update(format="geoza-backup"), "That is a site backup"),
    (lambda file: file.manifest.update(exported_by=2), "not exported by a Mythguide"),
    (lambda file: file.manifest.update(seat_names=["Marta"]), "does not match its seats"),
    (lambda file: file["campaign"].clear(), "exactly one campaign"),
    (lambda file: file["entry"].pop(), "which is not in the file"),
    (lambda file: file["entry"].reverse(), "is not numbered 1"),
    (lambda file: file["roll"].pop(), "the list of rolls disagree"),
    (lambda file: file["portrait"].clear(), "portrait of Ilse is missing"),
    (change("campaign", game_key="chess"), "no game called “chess”"),
    (change("campaign", revision=999), "should have 999 entries"),
    (change("campaign", open_session=None), "neither open nor ended"),
    (change("campaign", difficulty=500), "Difficulty is not from"),
    (change("campaign", name="x" * 81), "name is wrong"),
    (change("campaign", house_rules={"no_die": 99}), "in the house rules, no_die is wrong"),
    (change("seat", user=1), "user is wrong"),
    (change("seat", role="emperor"), "role is wrong"),
    (change("entry", number=2), "rows clash"),
    (change("entry", number=900), "log entry 1 is missing or out of order"),
    (change("entry", amends=2, root=2), "amends one that is not before it"),
    (change("entry", {"kind": "spend"}, root=1), "not on the card"),
    (change("entry", {"kind": "spend"}, amends=None, root=None), "is about no roll"),
    (change("entry", kind="../base"), "no known kind"),
    (change("entry", text="a\0b"), "null character"),
    (change("entry", at="0001-01-01T00:00:00Z"), "at is wrong"),
    (change_data("test", persona=99), "refers to persona 99"),
    (change_data("test", dice=7), "dice is wrong"),
    (change_data("test", dice=[[3, "lost"]]), "dice.0.1 is wrong"),
    (change_data("test", degree=99), "degree is wrong"),
    (change_data("test", seat=1), "seat is wrong"),
    (change_data("test", total=float("nan")), "number beyond"),
    (change("ledgerline", {"changes": {"xp": 3}}, changes={"xp": 30}), "ledger of Ilse does not add up"),
    (change("persona", build_json="{"), "the sheet of Ilse"),
    (change_build(skills={}), "the sheet of Ilse cannot be read"),
    (change_build(age=10**9), "number beyond 9999"),
    (change_build(bought={"attribute|Coordination": 9000}), "the sheet of Ilse"),
    (change("skill", rolls_on=[5]), "in the shelf of Skills"),
    (change("portrait", jpeg=b64encode(jpeg((300, 300))[:-400]).decode()), "not a whole JPEG"),
    (change("portrait", jpeg=b64encode(jpeg((4001, 1))).decode()), "4000 pixels"),
]


def test_each_inconsistency_is_named(played, campaign_file):
    for spoil, reason in SPOILED:
        file = Unpacked(campaign_file)
        spoil(file)
        assert reason in refusal(played, file.packed())


def test_a_cut_off_damaged_or_other_file(played, campaign_file):
    middle = len(campaign_file) // 3
    flipped = campaign_file[:middle] + bytes(40) + campaign_file[middle + 40 :]
    for content in (campaign_file[:middle], campaign_file[:-10], flipped, b"", jpeg()):
        assert "cut off or damaged" in refusal(played, content)
    sheet = downloaded(played.ana, played.ilse.url("export-persona"))
    assert "not a campaign file" in refusal(played, sheet)
    assert "Choose a campaign file" in played.outsider.refused("/import/")


def test_rows_missing_from_a_whole_archive(played, campaign_file):
    file = Unpacked(campaign_file)
    file["ledgerline"].pop()
    assert "personas.ledgerline does not have the" in refusal(played, file.packed(recount=False))


def test_the_limits_of_size(played, campaign_file, monkeypatch):
    file = Unpacked(campaign_file)
    file.manifest["rows"]["campaigns.entry"] = limits.MOST_ROWS
    assert "2,500,000 rows" in refusal(played, file.packed(recount=False))
    file = Unpacked(campaign_file)
    file["entry"][0]["text"] = " " * 2**24
    assert "a row of campaigns.entry is over 16 MB" in refusal(played, file.packed())
    monkeypatch.setattr(limits, "ALLOWANCE_MEGABYTES", 1)
    assert "would unpack to 16 MB, more than 250 times its size" in refusal(played, file.packed())
    monkeypatch.setattr(limits, "MOST_BYTES", len(campaign_file) - 1)
    assert "can be up to 4 GB" in refusal(played, campaign_file)


def test_a_zip_of_very_many_members_is_not_read_into_memory(played, campaign_file):
    with ZipFile(saved := BytesIO(campaign_file), "a") as archive:
        for number in range(5000):
            archive.writestr(f"{number:0250}", "")
    assert "not a campaign file" in refusal(played, saved.getvalue())


def test_an_import_whose_process_died_opens_for_nobody_and_is_erased(played, campaign_file, monkeypatch):
    before = row_counts()
    with monkeypatch.context() as dying:
        dying.setattr(importing, "_open", lambda *_: None)
        played.outsider.do("/import/", file=upload(campaign_file))
    staged = Campaign.objects.latest("pk")
    link = f"/seat/{staged.seats.first().reclaim_token}/"
    assert played.outsider.get(link).status_code == 410

    monkeypatch.setattr(deleting_campaigns, "UNDO_TIME", deleting_campaigns.UNDO_TIME * 28 / 30)
    deleting_campaigns.erase(deleting_campaigns.past_undoing().get())
    assert row_counts() == before


@pytest.mark.slow
def test_a_randomly_spoiled_file_is_refused_or_works(played, campaign_file):
    choose, statuses = random.Random(1), set()
    for _ in range(40):
        file, before = Unpacked(campaign_file), row_counts()
        mutate(choose.choice([file.manifest, file["entry"], *filter(None, file.values())]), choose)
        response = played.outsider.post("/import/", file=upload(file.packed()))
        statuses.add(response.status_code)
        if response.status_code == 422:
            assert row_counts() == before, text_of(response)
        else:
            campaign = Campaign.objects.latest("pk")
            for name in ("table", "seats", "sessions", "log", "personas", "differences"):
                played.outsider.read(campaign.url(name))
            downloaded(played.outsider, campaign.url("export-campaign"))
    assert statuses == {200, 422}
