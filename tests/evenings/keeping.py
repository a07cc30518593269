"""The acts around play: seats, sheets, the library and the calendar."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.acts import fresh_key
from campaigns.discord.client import path_in
from campaigns.founding import found_campaign
from campaigns.models import Webhook
from campaigns.seating import stand_in
from personas.hooks import persona_hooks
from tests.evenings.evening import move
from tests.evenings.play import Play
from tests.evenings.screens import Screen
from tests.support.discord import ADDRESS
from tests.support.history_scene import NEXT_TIME
from tests.support.people import fresh
from tests.support.scene import picture
from toolkit.text import digest_of


class Keeping(Play):
    new_skill = {}
    house_rule = ()
    builder_edit = ()

    def begin(self, *party):
        self.sheet_file = b"".join(self.table.guide.get(party[0].url("export-persona")))
        for persona in party:
            self.reckoning.add(persona.ledger.latest("pk").entry, persona.pk, **persona.points)
        self.in_session()
        self.new_npc()

    # Seats

    def other_than(self, person):
        return self.one(each for each in self.seated() if each is not person)

    @move(2)
    def hand_campaign_over(self):
        guide = self.guide()
        return self.send(guide, self.url("hand-campaign-over", self.other_than(guide).seat.pk))

    @move(2)
    def change_role(self):
        guide = self.guide()
        other = self.other_than(guide)
        path = self.url("set-role", other.seat.pk)
        if self.chance(0.3) and self.send(guide, path, role="spectator"):
            return self.send(guide, path, role="player")
        return self.send(guide, path, role="player" if self.is_guide(other) else "guide")

    @move()
    def go_and_come_back(self):
        for leaves in (True, False):
            guide = self.guide()
            other = self.other_than(guide)
            self.send(
                *((other, self.url("leave")) if leaves else (guide, self.url("remove-seat", other.seat.pk)))
            )
            self.send(other, f"/join/{self.campaign.invites.get(replaced=False).token}/")
        return self.send(self.guide(), self.url("replace-invite"))

    @move()
    def replace_a_waiting_seats_link(self):
        seat = self.campaign.seats.create(user=stand_in("Wanda"), role="player", reclaim_token=fresh_key())
        return self.send(self.guide(), self.url("replace-seat-link", seat.pk))

    @move()
    def archive(self):
        self.end_session()
        self.send(self.guide(), self.url("archive"))
        return self.send(self.guide(), self.url("archive"), restore="")

    @move()
    def rename_and_delete_campaign(self):
        guide, name = self.guide(), self.word()
        self.send(guide, self.url("rename-campaign"), name=name)
        self.send(guide, self.url("delete-campaign"), name=name)
        return self.send(guide, self.url("undelete-campaign"))

    # Sheets

    @move(2)
    def hand_persona_over(self):
        persona, heir = self.persona(is_npc=False), self.actor()
        return self.send(self.runner(persona), persona.url("hand-over"), heir=heir.seat.pk)

    @move(2)
    def write_private_notes(self):
        persona = self.persona(is_npc=False)
        old, holder = persona.private_notes, self.holder(persona)
        # History shows a save to whoever has the persona at the time, with what it erased.

        def may_read(other):
            has_it = word in fresh(persona).private_notes and other is self.holder(persona)
            return has_it or other is holder or self.is_guide(other)

        word, knew = self.word(may_read), self.secrets.get(old)
        if knew:
            self.secrets[old] = lambda other: other is holder or knew(other)
        form = {"field": "private_notes", "text": word, "opened_digest": digest_of(old)}
        return self.send(self.guide(), persona.url("notes"), **form)

    @move()
    def restore_gear(self):
        persona, guide = self.persona(is_npc=False), self.guide()
        form = {"field": "gear", "text": self.word(), "opened_digest": digest_of(persona.gear)}
        (saved,) = self.send(guide, persona.url("notes"), **form)
        return self.send(guide, persona.url("restore-note", saved.number))

    @move()
    def rename_and_picture(self):
        persona = self.persona(is_npc=False)
        self.send(self.guide(), persona.url("change-portrait"), portrait=picture())
        return self.send(self.guide(), persona.url("rename"), name=self.word())

    @move()
    def retire_and_bring_back(self):
        persona = self.persona(is_npc=False)
        self.send(self.guide(), persona.url("retire"))
        return self.send(self.guide(), persona.url("bring-back"))

    @move()
    def rebuild(self):
        persona, guide = self.persona(is_npc=False), self.guide()
        self.send(guide, persona.url("send-back"))
        step, edit, form = self.builder_edit
        self.send(guide, persona.url("edit", step, edit), **{form: self.word()})
        return self.send(guide, persona.url("finish"))

    @move()
    def begin_and_copy(self):
        guide = self.guide()
        (begun,) = self.send(guide, self.url("begin"), name="Someone")
        (copied,) = self.send(guide, self.roller_of(begun).url("copy"))
        return all(self.send(guide, self.roller_of(each).url("retire")) for each in (begun, copied))

    @move()
    def import_and_approve(self):
        file = SimpleUploadedFile("sheet.json", self.sheet_file)
        logged = self.send(
            self.one(self.seated("player")), self.url("import-persona"), file=file, then=self.open_balances
        )
        if not logged:
            return None
        persona = self.roller_of(logged[0])
        self.send(self.guide(), persona.url("approve"), digest=persona.build_digest)
        return self.send(self.guide(), persona.url("retire"))

    # Between sessions

    @move()
    def plan_and_call_off(self):
        self.send(self.guide(), self.url("plan-session"), starts_at=NEXT_TIME, hours=3)
        self.send(self.actor(), self.url("reply"), coming=True, shown_time=NEXT_TIME)
        return self.send(self.guide(), self.url("call-off"))

    @move()
    def write_recap(self):
        session, guide = self.campaign.sessions.earliest("number"), self.guide()
        self.send(guide, session.url("edit-session"), title=self.word(), opened_at="2027-01-02T19:00:00Z")
        word, saved = self.word(), getattr(getattr(session, "recap", None), "draft", "")
        self.send(guide, session.url("edit-recap"), text=word, opened_digest=digest_of(saved), publish="")
        self.secrets[word] = self.is_guide
        self.send(guide, session.url("withdraw-recap"))
        first = session.recap_versions.earliest("pk")
        return self.send(guide, self.url("restore-recap", session.number, first.pk))

    @move()
    def tend_discord(self):
        Webhook.objects.create(campaign=self.campaign, path=path_in(ADDRESS))
        for name in ("discord", "try-discord", "disconnect-discord"):
            logged = self.send(self.guide(), self.url(name))
        return logged

    # The library

    @move()
    def tend_library(self):
        guide, name = self.guide(), self.word(self.is_guide)
        self.send(guide, self.url("new-item", "skills"), name=name, hidden="on", **self.new_skill)
        shelf = next(each for each in persona_hooks(self.campaign.game).shelves if each.slug == "skills")
        contents = shelf.contents(self.campaign)
        item = next(contents.rows[key].pk for key, each in contents.all.items() if each.name == name)
        self.send(guide, self.url("item", "skills", item), name=name, description="Rare", **self.new_skill)
        self.send(guide, self.url("copy-item", "skills", item))
        del self.secrets[name]
        return self.send(guide, self.url("item-state", "skills", item), state="shown")

    @move()
    def fill_library(self):
        guide, path = self.guide(), self.url("import", "skills")
        cells = {"name": self.word(), **self.new_skill}
        rows = f"{','.join(cells).replace('_', ' ')}\n{','.join(cells.values())}"
        digest = re.search(r'name="confirm" value="(\w+)"', guide.post(path, text=rows).text)[1]
        self.send(guide, path, text=rows, confirm=digest)
        source = found_campaign(guide.user, "Second", self.campaign.game).campaign
        guide.do(source.url("new-item", "skills"), name=self.word(), **self.new_skill)
        return self.send(guide, self.url("copy-library"), source=source.pk)

    @move()
    def change_prices(self):
        guide, path = self.guide(), self.url("house-rules")
        rules = {name: value for name, value in self.campaign.house_rules.items() if value is not False}
        name, values = self.house_rule
        self.send(guide, path, **rules | {name: self.one(set(values) - {rules[name]})})
        accept = Screen(guide.get(self.url("differences")).text).controls[-1]
        return self.send(guide, accept.path, **dict(accept.fields))
