"""A Gieden table, with shortcuts for building, rolling and fighting."""

from functools import cached_property

from campaigns.cards import whole_card
from rulebook import gieden
from tests.support.people import Table, fresh

TERRENCE = {"Physicality": 3, "Strength": 2, "Dexterity": 2, "Perception": 2, "fistfight": 1, "dodge": 1}
MAGE = {
    "Physicality": 4,
    "Magical Resistance": 2,
    "Magical Talent": 4,
    "Dexterity": 1,
    "Fury": 3,
    "Healing": 1,
}


def trait(name):
    kind = "stat" if name in gieden.GROUP_OF else "discipline" if name in gieden.DISCIPLINES else "skill"
    return f"{kind}|{name}"


def condition(persona):
    persona = fresh(persona)
    return persona.sheet.condition(persona.points)


class GiedenTable(Table):
    def __init__(self, prefix=""):
        super().__init__("gieden", prefix)

    @cached_property
    def terrence(self):
        """Ana's character, in play. He punches, dodges and checks with 3 dice."""
        return self.playing(self.ana, "Terrence", TERRENCE)

    @cached_property
    def mage(self):
        """Ben's character, in play, with 4 circles, Fury 3 and Determination 7."""
        return self.playing(self.ben, "Mira", MAGE)

    def edit(self, person, persona, edit, **data):
        person.do(persona.url("edit", "stats", edit), **data)
        return fresh(persona)

    def draft(self, person, name="Terrence", dots=TERRENCE):
        persona = self.begin(person, name)
        self.edit(person, persona, "header", way="Gieden")
        for rated, count in dots.items():
            self.edit(person, persona, "dots", trait=trait(rated), to=count)
        return fresh(persona)

    def playing(self, person, name, dots=TERRENCE):
        placed = (("dots", {"trait": trait(rated), "to": count}) for rated, count in dots.items())
        persona = self.finished(person, name, [("header", {"way": "Gieden"}), *placed])
        assert persona.status == "ready"
        return persona

    def roll(self, person, persona, **data):
        person.do(persona.url("gieden-roll"), **data)
        return self.newest("test")

    def attack(self, person, persona, target, faces, test="skill|fistfight", **data):
        person.do(persona.url("gieden-attack"), test=test, target=target.pk, faces=faces, **data)
        return self.newest("attack")

    def start(self, *personas):
        self.guide.do(self.url("fight-start"), kind="fight", persona_ids=[persona.pk for persona in personas])
        self.round = 1

    def opponent(self, name="Clarence", count=1, hidden=False, **block):
        self.guide.do(
            self.url("fight-opponents"), name=name, count=count, **({} if hidden else {"shown": 1}), **block
        )
        return self.campaign.personas.latest("pk")

    def end_rounds(self, count=1):
        for _ in range(count):
            self.guide.do(self.url("fight-end-round"), shown_round=self.round)
            self.round += 1

    def undo_round(self):
        self.guide.do(self.url("fight-undo-round"), shown_round=self.round)
        self.round -= 1

    def standing(self, kind):
        """The entries of a kind that are not void."""
        return [entry for entry in self.campaign.entries.filter(kind=kind) if not whole_card(entry).is_void]
