"""The acts of play that both games share."""

from campaigns.models import Entry
from rolls.models import Fight
from tests.evenings.evening import Evening, move
from tests.evenings.screens import Screen


class Play(Evening):
    awards = ("xp",)
    choice = "skill|dodge"
    stat_block = {}

    def open_balances(self, *logged):
        for entry in logged:
            if entry.kind in ("begun", "imported", "status"):
                persona = self.roller_of(entry)
                if not any(event.persona == persona.pk for event in self.reckoning.events) and persona.points:
                    self.reckoning.add(entry, persona.pk, **persona.points)

    @move(3)
    def award(self):
        chosen, kind = self.some(self.personas(is_npc=self.chance(0.1)), 2), self.one(self.awards)
        amount, guide = self.one([1, 3, 7, -1]), self.guide()
        form = {"kind": kind, "amount": abs(amount), "reason": self.word()} | (
            {"take": ""} if amount < 0 else {}
        )

        def then(entry):
            self.takes_back_to(guide, form["reason"], entry)
            for persona in chosen:
                self.reckoning.add(entry, persona.pk, **{kind: amount})

        return self.send(
            guide, self.url("award"), persona_ids=[each.pk for each in chosen], then=then, **form
        )

    def takes_back_to(self, author, word, entry, may_read=lambda person: True):
        gone = self.reckoning.gone
        self.secrets[word] = lambda person: (
            person is author or (entry.number not in gone and may_read(person))
        )

    def end_session(self):
        def then(*logged):
            for persona in self.campaign.personas.all():
                self.reckoning.end_session(logged[-1], persona)

        session = self.campaign.open_session_id
        return session and self.send(self.guide(), self.url("end-session"), session=session, then=then)

    @move(2)
    def end_and_go_on(self):
        self.in_session()
        ending, gone = self.end_session()[-1], self.reckoning.gone
        if "reopen-session" in self.made and self.chance(0.7):
            return self.send(self.guide(), self.url("open-session"))
        path = self.url("reopen-session")
        return self.send(
            self.guide(), path, session=ending.session_id, then=lambda *_: gone.add(ending.number)
        )

    def in_session(self):
        if not self.campaign.open_session_id:
            self.send(self.guide(), self.url("open-session"))

    @move()
    def set_difficulty(self):
        return self.send(self.guide(), self.url("difficulty"), difficulty=self.one(range(4, 10)))

    @move(2)
    def table_note(self):
        person, word, private = self.actor(), self.word(), self.chance()

        def then(entry):
            self.takes_back_to(person, word, entry, lambda other: not private or self.is_guide(other))

        secrecy, onlookers = ("private", self.onlookers(person)) if private else ("open", [])
        logged = self.send(
            person, self.url("table-note"), text=word, secrecy=secrecy, secret_from=onlookers, then=then
        )
        return logged and (self.chance() or self.undo(person))

    @move()
    def free_pool(self):
        return self.send(self.actor(), self.url("pool"), pool=3, difficulty=6)

    @move()
    def roll_again(self):
        roll = self.one(self.rolls())
        return roll and self.send(self.owner_of(roll), self.url("roll-again", roll.number))

    @move(4)
    def undo(self, person=None):
        person = person or self.actor()
        offered = Screen(person.get(self.url("undo")).text).controls
        return offered and self.send(person, self.url("undo"), **dict(offered[0].fields))

    @move(4)
    def void(self):
        roll = self.one(self.rolls())
        return roll and self.send(self.guide(), self.url("void", roll.number))

    @move(2)
    def correct(self):
        roll = self.one(self.rolls())
        return roll and self.send(
            self.guide(), self.url("correct", roll.number), difficulty=self.one([2, 5, 10])
        )

    @move(2)
    def reveal(self):
        roll = self.one(each for each in self.rolls() if each.audience != "table")
        if not roll:
            return None
        person = self.one([self.guide(), self.owner_of(roll)])

        def then(*logged):
            for name in (roll.data["who"], roll.data.get("target_name")):
                self.secrets.pop(name, None)

        logged = self.send(person, self.url("reveal", roll.number), then=then)
        return logged and (self.chance(0.6) or self.undo(person))

    def is_open_to(self, person, entry):
        """By what a roll's card says of itself today."""
        audience = Entry.objects.values_list("audience", flat=True).get(pk=entry.pk)
        is_own = audience == "private" and person is self.owner_of(entry)
        return audience == "table" or is_own or self.is_guide(person)

    @move(2)
    def call(self):
        party = [each.pk for each in self.personas(is_npc=False)]
        form = {"choice": self.choice, "difficulty": 6, "results": self.one([0, 1, 2])}
        return self.send(self.guide(), self.url("call"), persona_ids=party, **form) and self.answer()

    @move()
    def oppose(self):
        one, other = self.persona(is_npc=False), self.persona(is_npc=True)
        form = {"first_choice": self.choice, "second_choice": self.choice, "difficulty": 6, "results": 0}
        logged = (
            one
            and other
            and self.send(self.guide(), self.url("oppose"), first=one.pk, second=other.pk, **form)
        )
        return logged and self.answer() and self.reveal()

    @move(2)
    def answer(self):
        for call in self.entries("call")[:1]:
            persona = self.one(
                self.personas(pk__in=[side["persona"] for side in call.data["asked"]], is_npc=False)
            )
            return persona and self.send(self.runner(persona), self.url("answer", call.number, persona.pk))
        return None

    @move()
    def withdraw_call(self):
        self.call()
        return any(
            self.send(self.guide(), self.url("withdraw-call", each.number))
            for each in self.entries("call")[:1]
        )

    @move()
    def pencil(self):
        persona = self.persona(is_npc=False)
        path = persona.url("pencil", f"20270102-{self.campaign.revision}")
        return self.send(
            self.guide(), path, xp=2, then=lambda entry: self.reckoning.add(entry, persona.pk, xp=2)
        )

    def grant(self, persona, kind, amount):
        def then(entry):
            self.reckoning.add(entry, persona.pk, **{kind: amount})

        form = {"persona_ids": [persona.pk], "kind": kind, "amount": abs(amount), "reason": "Fate"}
        self.send(self.guide(), self.url("award"), then=then, **form, **({"take": ""} if amount < 0 else {}))

    @move(2)
    def advance(self):
        persona = self.persona(is_npc=False)
        paid = sum(each.price for each in persona.build.advances)

        def then(entry):
            now = sum(each.price for each in self.roller_of(entry).build.advances)
            self.reckoning.add(entry, persona.pk, xp=paid - now)

        if persona.points.get("xp", 0) < 10 and self.chance():
            self.grant(persona, "xp", 20)
        person = self.runner(persona)
        response = person.get(persona.url("advancement"))
        offered = Screen(response.text).controls if response.status_code == 200 else []
        wanted = self.one(each for each in offered if {"undo", self.choice} & {*sum(each.fields, ())})
        return wanted and self.send(person, wanted.path, then=then, **dict(wanted.fields))

    # NPCs

    def npc_form(self):
        return {"name": self.word(self.is_guide), "count": 1, **self.stat_block}

    @move()
    def new_npc(self):
        return self.send(self.guide(), self.url("new-npc"), then=self.open_balances, **self.npc_form())

    @move()
    def tend_npc(self):
        if not (npc := self.persona(is_npc=True)):
            return None
        self.send(self.guide(), npc.url("npc"), **self.stat_block)
        extras = self.send(self.guide(), npc.url("npc-extras"), count=1, then=self.open_balances)
        return self.send(self.guide(), self.roller_of(extras[0]).url("npc-put-away"))

    @move()
    def show_or_hide_npc(self):
        if npc := self.persona(is_npc=True):
            self.secrets.pop(npc.name, None)
        return npc and self.send(self.guide(), npc.url("npc-hidden"), **({"shown": ""} if npc.hidden else {}))

    # Fights

    def fight(self):
        if not Fight.objects.filter(campaign=self.campaign).exists():
            everyone = [each.pk for each in self.personas()]
            self.send(self.guide(), self.url("fight-start"), kind="fight", persona_ids=everyone)
        return Fight.objects.get(campaign=self.campaign)

    def fighter(self):
        return self.persona(pk__in=self.fight().fighters.values("persona"))

    @move()
    def add_opponent(self):
        self.fight()
        return self.send(
            self.guide(), self.url("fight-opponents"), then=self.open_balances, **self.npc_form()
        )

    @move(2)
    def end_turn(self):
        self.fight()
        return any(self.send(self.runner(each), each.url("fighter-done")) for each in self.personas())

    def exert(self, ending, *checks):
        """Given what the end of a round logged."""

    @move(3)
    def end_round(self):
        return self.send(
            self.guide(), self.url("fight-end-round"), shown_round=self.fight().round, then=self.exert
        )

    @move()
    def undo_round(self):
        if self.fight().round == 1:
            self.end_round()
        return self.send(self.guide(), self.url("fight-undo-round"), shown_round=self.fight().round)

    @move()
    def pause_and_move(self):
        persona = self.fighter()
        if not (persona and self.send(self.guide(), persona.url("fighter-pause"))):
            return None
        self.send(self.guide(), persona.url("fighter-move"), place=1)
        return self.send(self.guide(), persona.url("fighter-pause"), resume=1)

    @move()
    def leave_and_join(self):
        persona = self.one(each for each in self.personas(is_npc=False) if self.fight())
        self.send(self.guide(), persona.url("fighter-leave"))
        joined = self.send(self.runner(persona), self.url("fight-join"), persona_ids=persona.pk)
        self.send(self.runner(persona), persona.url("fighter"), faces="7")
        return joined

    @move()
    def end_fight(self):
        return self.send(self.guide(), self.url("fight-end"), shown_round=self.fight().round)
