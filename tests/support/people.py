"""People who use the site through HTTP, as its pages do."""

import html
import re

from django.test import Client

from campaigns.acts import fresh_key
from campaigns.founding import found_campaign
from campaigns.games import GAMES
from campaigns.models import Campaign, Entry, User
from campaigns.seating import take_seat
from personas import building
from personas.hooks import persona_hooks
from tests.support.copying import built_once
from toolkit.refusals import valid


def text_of(response):
    """What a page says, with its tags dropped and its spacing evened out."""
    content = response if isinstance(response, str) else response.content.decode()
    content = re.sub(r'<a class="page-link[^>]*>([^<]*)</a>', r"\1", content)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", content)).split())


class Person:
    def __init__(self, name):
        self.user = User.objects.create_user(name, is_founder=True)
        self.client = Client()
        self.client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        self.seat = None

    def __getstate__(self):
        """A client cannot be pickled, but its cookies can."""
        return vars(self) | {"client": self.client.cookies}

    def __setstate__(self, state):
        vars(self).update(state, client=Client())
        self.client.cookies = state["client"]

    def get(self, path, **query):
        return self.client.get(path, query)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, text_of(response)
        return text_of(response)

    def post(self, path, **data):
        """As htmx posts, with a request key."""
        return self.client.post(path, {"key": fresh_key(), **data}, headers={"HX-Request": "true"})

    def do(self, path, **data):
        response = self.post(path, **data)
        assert response.status_code in (200, 204), text_of(response)
        return response

    def refused(self, path, **data):
        """The refusal's sentence, once it is clear that nothing was logged."""
        entries = Entry.objects.count()
        response = self.post(path, **data)
        assert response.status_code in (403, 404, 422), text_of(response)
        assert Entry.objects.count() == entries
        return text_of(response)


def _seated_people(game_key, prefix):
    guide, ana, ben, outsider = (Person(prefix + name) for name in ("Marta", "Ana", "Ben", "Otto"))
    guide.seat = found_campaign(guide.user, "The Salt Road", GAMES[game_key])
    outsider.seat = found_campaign(outsider.user, "Elsewhere", GAMES[game_key])
    for player in (ana, ben):
        player.seat = take_seat(Campaign.objects.get(pk=guide.seat.campaign_id), player.user)
    return guide, ana, ben, outsider


class Table:
    """A campaign with its guide and two players, and an outsider who runs another."""

    def __init__(self, game_key, prefix=""):
        self.guide, self.ana, self.ben, self.outsider = built_once(_seated_people, game_key, prefix)
        self.url = self.guide.seat.campaign.url

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.guide.seat.campaign_id)

    def newest(self, kind):
        return self.campaign.entries.filter(kind=kind).latest("number")

    def open_session(self):
        self.guide.do(self.url("open-session"))

    def end_session(self):
        self.guide.do(self.url("end-session"), session=self.campaign.open_session_id)

    def award(self, persona, kind, amount):
        self.guide.do(self.url("award"), persona_ids=[persona.pk], kind=kind, amount=amount)

    def begin(self, person, name):
        person.do(self.url("begin"), name=name)
        return self.campaign.personas.latest("pk")

    def finished(self, person, name, edits):
        """Its edits are one act, because drawing the builder after each would take most of a test."""
        persona, hooks = self.begin(person, name), persona_hooks(self.campaign.game)

        def make_edits(act, persona):
            build = persona.build
            for edit, data in edits:
                build = valid(hooks.edits[edit](data)).apply(build, act.seat)
            building.save_build(act, persona, build, doing=f"{act.seat} worked on {persona}.")

        building.act_on(person.seat, fresh_key(), persona.pk, persona.status, make_edits)
        person.do(persona.url("finish"))
        return fresh(persona)


def fresh(persona):
    """The persona as it is stored now."""
    return type(persona).objects.get(pk=persona.pk)
