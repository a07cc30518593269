"""A campaign in mid-play with something of every kind in it, secrets too, and everyone who might look."""

from datetime import timedelta
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Seat, SignInLink
from campaigns.seating import take_seat
from games.geoza.models import Skill
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.people import Person, fresh
from toolkit.text import digest_of

# Words that only the guide, or only Ana and the guide, may ever be sent.
GUIDES_SECRETS = ("Zyxxo", "Necrotics")
ANAS_SECRETS = ("Qwillow",)


def picture():
    saved = BytesIO()
    Image.new("RGB", (40, 50), "teal").save(saved, "PNG")
    return SimpleUploadedFile("me.png", saved.getvalue())


def add_bystanders(table, prefix=""):
    """A spectator, and a player who has been removed."""
    table.spectator, table.removed = Person(prefix + "Sam"), Person(prefix + "Rex")
    table.spectator.seat = take_seat(table.campaign, table.spectator.user, Seat.Role.SPECTATOR)
    table.removed.seat = take_seat(table.campaign, table.removed.user)
    table.guide.do(table.url("remove-seat", table.removed.seat.pk))


class Scene(GeozaTable):
    def __init__(self, prefix=""):
        super().__init__(prefix)
        guide, ana, url = self.guide, self.ana, self.url
        add_bystanders(self, prefix)
        self.unfinished = self.draft(ana, "Qwillow the Unfinished")
        self.waiting = self.edit(ana, self.draft(ana, "Qwillow the Waiting"), "buy", trait="renown", to=99)
        ana.do(self.waiting.url("finish"))
        self.retired = self.playing(ana, "Old Tom")
        ana.do(self.retired.url("retire"))
        ana.do(self.ilse.url("change-portrait"), portrait=picture())
        ana.do(self.ilse.url("notes"), field="private_notes", text="Qwillow", opened_digest=digest_of(""))

        guide.do(url("new-item", "skills"), name="Necrotics", rolls_on="Aura", untrained="on", hidden="on")
        self.hidden_skill = Skill.objects.get(campaign=self.campaign, name="Necrotics")
        guide.do(url("new-npc"), name="Zyxxo", count=1, ratings="Necrotics 4")
        self.npc = self.campaign.personas.get(is_npc=True)

        self.open_session()
        self.award(self.ilse, "xp", 9)
        self.roll(guide, self.npc, test="skill|necrotics")
        self.roll(guide, self.bran, test="skill|dodge")
        guide.do(url("call"), persona_ids=[self.ilse.pk, self.npc.pk], choice="Aura", difficulty=7, results=0)
        self.call = self.newest("call")
        self.private_roll = self.roll(ana, self.ilse, **ROLL_A, secrecy="private")
        ana.do(self.spend_path(self.private_roll), points=1, already_spent=0)
        ana.do(url("geoza-story", self.private_roll.number), story="Qwillow")
        self.open_roll = self.roll(ana, self.ilse, **ROLL_A)
        ana.do(self.spend_path(self.open_roll), points=1, already_spent=0)
        for person in (guide, ana, self.ben):
            person.do(url("table-note"), text="A word from the table")
        self.ilse = fresh(self.ilse)

    def link_token(self, user):
        return SignInLink.objects.issue(user, lasts=timedelta(hours=1)).split("/")[2]
