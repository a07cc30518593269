"""The scene, with all that a campaign remembers: a recap, a plan, a journal and a webhook."""

from campaigns.discord.client import path_in
from campaigns.models import Webhook
from journal.models import Version
from tests.support.discord import ADDRESS
from tests.support.journal import edit, tell, write
from tests.support.maps import give_map, put_pin
from tests.support.people import fresh
from tests.support.scene import Scene, picture
from toolkit.text import digest_of

NEXT_TIME = "2199-03-04T19:30:00Z"
DRAFT = "We won, but Zyxxo lives."
SECRET = "The wheel hides Qwillow."


class HistoryScene(Scene):
    def __init__(self, prefix=""):
        super().__init__(prefix)
        guide, url = self.guide, self.url
        guide.do(url("edit-recap", 1), text="We won.", opened_digest=digest_of(""), publish="")
        guide.do(url("edit-recap", 1), text=DRAFT, opened_digest=digest_of("We won."))
        guide.do(url("plan-session"), starts_at=NEXT_TIME, hours=3)
        guide.do(url("new-note"), title="Zyxxo's plan", readers="guides")
        self.ana.do(url("new-note"), title="Qwillow", readers="guides")
        self.recap_version = Version.objects.filter(campaign=self.campaign, note=None).earliest("pk").pk
        self.deleted_note = write(self.ana, "Crossed out", "shared")
        self.ana.do(self.deleted_note.url("delete-note"))
        mill = write(guide, "The mill", "shared", f"It turns.\n\n> [!secret] {SECRET}\n\n%% Zyxxo owns it %%")
        self.learning = tell(guide, mill, SECRET, self.ilse)
        shown = self.ana.do(url("add-picture"), upload=picture()).text
        self.picture_digest = shown[3:19]
        self.note = write(
            self.ana, "Our map", "shared", f"By [[The mill]], or [[Nowhere]]. {shown}", picture=picture()
        )
        edit(self.ana, self.note, text=f"{self.note.text} We think.")
        hidden = "> [!secret] [[Zyxxo's plan]] %% Zyxxo %%\n\n<!-- Zyxxo -->"
        planted = {"text": f"{fresh(self.note).text}\n\n{hidden}", "facts": "%% Owner: Zyxxo %%"}
        edit(guide, self.note, **planted, place="Zyxxo's plan")
        self.note = fresh(self.note)
        self.map = give_map(self.ana, self.note)
        self.pin = put_pin(self.ana, self.note, "The mill")
        put_pin(guide, self.note, "Zyxxo's plan")
        put_pin(self.ana, self.note, "Qwillow")
        Webhook.objects.create(campaign=self.campaign, path=path_in(ADDRESS))
