"""The scene, with all that a campaign remembers: a recap, a plan, a journal and a webhook."""

from campaigns.discord.client import path_in
from campaigns.models import Note, Webhook
from tests.support.discord import ADDRESS
from tests.support.scene import Scene, picture
from toolkit.text import digest_of

NEXT_TIME = "2199-03-04T19:30:00Z"
DRAFT = "We won, but Zyxxo lives."


class HistoryScene(Scene):
    def __init__(self, prefix=""):
        super().__init__(prefix)
        guide, url = self.guide, self.url
        guide.do(url("edit-recap", 1), text="We won.", opened_digest=digest_of(""), publish="")
        guide.do(url("edit-recap", 1), text=DRAFT, opened_digest=digest_of("We won."))
        guide.do(url("plan-session"), starts_at=NEXT_TIME, hours=3)
        guide.do(url("new-note"), title="Zyxxo's plan", readers="guides")
        self.ana.do(url("new-note"), title="Qwillow", readers="guides")
        self.ana.do(url("new-note"), title="Our map", readers="shared", picture=picture())
        self.note = Note.objects.latest("pk")
        Webhook.objects.create(campaign=self.campaign, path=path_in(ADDRESS))
