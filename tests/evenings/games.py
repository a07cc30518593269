"""Each game's own acts."""

from campaigns.models import Entry
from tests.evenings.evening import move
from tests.evenings.importing_notes import ImportingNotes
from tests.evenings.journal import Journal
from tests.evenings.mapping import Mapping
from tests.support.gieden import MAGE, condition


class GeozaEvening(Journal, Mapping, ImportingNotes):
    awards = ("myth", "myth", "xp")
    stat_block = {"ratings": "Coordination 3\nDodge 3"}
    new_skill = {"rolls_on": "Aura"}
    house_rule = ("skill_price", (1, 2, 3))
    builder_edit = ("concept", "details", "concept")

    def begin(self):
        super().begin(self.table.ilse, self.table.bran)

    def spent_on(self, roll):
        amendments = Entry.objects.filter(amends=roll).exclude(number__in=self.reckoning.gone)
        return sum(each.data.get("points", 0) - each.data.get("refund", 0) for each in amendments)

    def acts_on_cards(self):
        yield from super().acts_on_cards()
        for roll in self.entries("test")[:1]:
            fields = {"points": 1, "already_spent": self.spent_on(roll)}
            yield roll.number, self.url("geoza-spend", roll.number), fields
            yield roll.number, self.url("geoza-story", roll.number), {"story": "Fate"}

    @move(5)
    def roll(self):
        persona = self.persona()
        self.in_session()
        logged = self.roll_somehow(persona, persona.url("geoza-roll"), test=self.choice, difficulty=12)
        return logged and (self.chance(0.3) or self.spend(logged[0]))

    @move(4)
    def spend(self, roll=None):
        roll = roll or self.one(each for each in self.entries("test") if each.data["persona"])
        if not roll:
            return None
        person, form = self.holder(self.roller_of(roll)), {"already_spent": self.spent_on(roll)}
        path, onlookers = self.url("geoza-spend", roll.number), self.secret_from(person, roll)
        logged = self.send(person, path, points=self.one([1, 1, 2]), secret_from=onlookers, **form)
        return logged and (self.chance() or self.tell(roll))

    @move(2)
    def tell(self, roll=None):
        if not (roll := roll or self.one(each.amends for each in self.entries("spend"))):
            return None
        person, word = self.runner(self.roller_of(roll)), self.word()

        def then(entry):
            self.takes_back_to(person, word, entry, lambda other: self.is_open_to(other, roll))

        path, onlookers = self.url("geoza-story", roll.number), self.secret_from(person, roll)
        return self.send(person, path, story=word, secret_from=onlookers, then=then)

    @move(2)
    def void_after_a_lapse(self):
        """Chance alone seldom spends from above the pool, ends the session and then voids."""
        persona = self.persona(is_npc=False)
        self.in_session()
        self.grant(persona, "myth", 5)
        logged = self.roll_somehow(persona, persona.url("geoza-roll"), test=self.choice, difficulty=12)
        return (
            logged
            and self.spend(logged[0])
            and self.end_and_go_on()
            and self.send(self.guide(), self.url("void", logged[0].number))
        )

    @move()
    def pin(self):
        persona = self.persona()
        edge = self.one(["Dexterity", "Quickness"])
        return self.send(self.runner(persona), persona.url("geoza-pin"), test=self.choice, edge=edge)

    @move(2)
    def buy_myth(self):
        persona = self.persona(is_npc=False)
        if self.chance():
            self.grant(persona, "myth", -persona.points.get("myth", 0))
            self.grant(persona, "xp", 3)
        return self.send(self.runner(persona), persona.url("geoza-buy-myth"))


class GiedenEvening(Journal, Mapping, ImportingNotes):
    stat_block = {"physicality": 1, "attacks": "Claws 4", "ratings": "Dexterity 2"}
    new_skill = {"group": "Physical", "stat": "Strength"}
    house_rule = ("health_boxes", (10, 12))
    builder_edit = ("character", "header", "job")

    def begin(self):
        table = self.table
        super().begin(table.playing(table.ana, "Frail", MAGE | {"Physicality": 1}), table.mage)

    def exert(self, ending, *checks):
        for fighter in self.fight().fighters.select_related("persona"):
            persona = fighter.persona
            # Whoever is down as far as the table knows is passed over.
            if ending.ledger_lines.filter(persona=persona).exists():
                assert not fighter.paused
                self.reckoning.end_round(ending, persona)

    def checked(self, persona):
        """Any check that is due comes first."""
        if persona and condition(persona)["checks"]:
            self.roll_somehow(persona, persona.url("gieden-check"))
        return persona

    @move(2)
    def roll(self):
        persona = self.checked(self.persona())
        return self.roll_somehow(persona, persona.url("gieden-roll"), test=self.choice)

    @move(3)
    def tire(self):
        self.end_round()
        if self.chance():
            return self.send(self.guide(), self.url("gieden-check-all"))
        return [self.checked(each) for each in self.personas()] and {
            "gieden-check",
            "gieden-check-all",
        } <= self.made

    @move(4)
    def attack(self):
        attacker, target = self.some(self.personas(), 2)
        test, knows = "attack|Claws" if attacker.is_npc else "stat|Magical Talent", [self.holder(target)]
        person, form = (
            self.checked(attacker),
            {"test": test, "target": target.pk, "rate": "1", "difficulty": 3},
        )
        logged = self.roll_somehow(person, attacker.url("gieden-attack"), knows, **form)
        return logged and (self.chance(0.3) or self.answer_attack(logged[0]))

    @move(2)
    def answer_attack(self, attack=None):
        attack = attack or self.one(self.entries("attack"))
        target = attack and self.checked(self.persona(pk=attack.data["target"]))
        route = self.one(["gieden-dodge", "gieden-take-hit"])
        secrecy = self.one(["open", "private"])
        return target and self.send(self.runner(target), target.url(route, attack.number), secrecy=secrecy)

    @move(5)
    def cast(self):
        persona = self.checked(self.persona(is_npc=False))
        form = {"discipline": "Fury", "rank": self.one([1, 2]), "warned": 1}
        return self.roll_somehow(persona, persona.url("gieden-cast"), **form) and (
            self.chance(0.3) or self.face_risk()
        )

    @move(2)
    def alter_cost(self):
        cast = self.one(self.entries("cast"))
        return cast and self.send(
            self.guide(), self.url("gieden-cost", cast.number), cost=self.one([0, 1, 5])
        )

    @move(2)
    def face_risk(self):
        persona = self.checked(self.one(each for each in self.personas() if condition(each)["risks"]))
        logged = persona and self.roll_somehow(persona, persona.url("gieden-risk"))
        return logged and (self.chance(0.3) or self.judge(logged[0]))

    @move(2)
    def judge(self, roll=None):
        if not (roll := roll or self.one(self.entries("determination"))):
            return None
        guide, persona, word = self.guide(), self.roller_of(roll), self.word()
        verdict, sessions = self.one(["tainted", "tainted", "unharmed", "destroyed"]), self.campaign.sessions

        def happen(held, boxes=persona.sheet.health_boxes):
            if roll.number in self.reckoning.needless:
                return
            held["verdicts"] -= 1
            held[f"taint {word}"] += verdict == "tainted"
            held["wounds"] = boxes if verdict == "destroyed" else held["wounds"]

        def then(entry, *more):
            def may_read(other):
                has_shown = sessions.filter(ended_at__gt=entry.at).exists()
                return has_shown or other is self.holder(persona) or self.is_open_to(other, roll)

            self.reckoning.note(entry, persona.pk, happen)
            self.takes_back_to(guide, word, entry, may_read)

        form = {"verdict": verdict, "taint": word, "roll": roll.number}
        return self.send(
            guide, persona.url("gieden-verdict"), secret_from=self.secret_from(guide, roll), then=then, **form
        )

    @move(3)
    def rest(self):
        resting, cleared = self.some(self.personas(), 3), {"penalty": 0, "exertion": 0, "checks": 0}
        form = {"new_day": 1} if self.chance() else {}

        def then(entry, *hidden):
            for persona in resting:
                self.reckoning.set(entry, persona.pk, **cleared, **({"marked": 0} if form else {}))

        ids = [each.pk for each in resting]
        return self.send(self.guide(), self.url("gieden-rest"), persona_ids=ids, then=then, **form)

    @move(3)
    def set_health(self):
        persona, health = self.persona(), self.one([10, 10, 5, 0])
        boxes, more = persona.sheet.health_boxes, condition(persona).health - health

        def happen(held):
            held["wounds"] = 0 if health == boxes else max(0, min(min(held["wounds"], boxes) + more, boxes))

        def then(entry):
            self.reckoning.note(entry, persona.pk, happen)

        return self.send(self.runner(persona), persona.url("gieden-condition"), to=health, then=then)

    @move()
    def mark(self):
        guide, persona, word = self.guide(), self.persona(is_npc=False), self.word()

        def then(entry):
            self.reckoning.add(entry, persona.pk, **{f"taint {word}": 1})
            self.takes_back_to(guide, word, entry)

        return self.send(guide, persona.url("gieden-mark"), field="taints", text=word, then=then)

    @move()
    def name_connection(self):
        persona = self.persona(is_npc=False)
        return self.send(self.guide(), persona.url("gieden-connections"), who=self.word(), station="Smith")
