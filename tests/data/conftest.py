import pytest
from django.utils import timezone

from campaigns.digests import digest_of
from campaigns.models import Note, NotePicture
from tests.data.files import downloaded, jpeg, upload
from tests.support.copying import built_once
from tests.support.geoza import ROLL_A, GeozaTable


def short_evening():
    """A short evening with a spend, an award, a call, secrets of each kind and pictures."""
    table = GeozaTable()
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    table.award(table.ilse, "xp", 3)
    table.roll(table.ben, table.bran, secrecy="blind", **ROLL_A)
    table.ana.do(table.url("table-note"), text="I pocket the ring", secrecy="private")
    table.ana.do(table.ilse.url("change-portrait"), portrait=upload(jpeg()))
    note = {"field": "private_notes", "text": "Owes the Duke", "opened_digest": digest_of("")}
    table.ana.do(table.ilse.url("notes"), **note)
    for person, readers in ((table.guide, "private"), (table.ana, "private"), (table.ana, "guides")):
        note = Note.objects.create(
            campaign=table.campaign,
            author=person.seat,
            readers=readers,
            title=f"{person.user}'s {readers} page",
            picture_digest=digest_of(jpeg())[:16],
            edited_at=timezone.now(),
        )
        NotePicture.objects.create(note=note, jpeg=jpeg())
    return table


@pytest.fixture
def played(db):
    return built_once(short_evening)


@pytest.fixture
def campaign_file(played):
    return downloaded(played.guide, played.url("export-campaign"))
