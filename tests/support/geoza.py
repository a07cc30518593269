"""A Geoza table, with shortcuts for building and rolling."""

from functools import cached_property

from tests.support.people import Table, fresh

# Skill 3, Difficulty 9, dice 2, 3, 5: Marginal Failure.
ROLL_A = {"test": "skill|dodge", "difficulty": 9, "faces": "2 3 5"}


class GeozaTable(Table):
    def __init__(self, prefix=""):
        super().__init__("geoza", prefix)

    @cached_property
    def ilse(self):
        """Ana's persona, in play, with Coordination 3 and Dodge 3."""
        return self.playing(self.ana, "Ilse")

    @cached_property
    def bran(self):
        return self.playing(self.ben, "Bran")

    def seat_party(self):
        return self.ilse, self.bran

    def edit(self, person, persona, edit, **data):
        person.do(persona.url("edit", "concept", edit), **data)
        return fresh(persona)

    def draft(self, person, name="Ilse", heritage="poyazuni", age=20):
        persona = self.begin(person, name)
        self.edit(person, persona, "details", age=age)
        return self.edit(person, persona, "heritage", heritage=heritage)

    def playing(self, person, name, attributes="Coordination 3", skills="Dodge 3", aspects=""):
        typed = {"attributes": attributes, "skills": skills, "aspects": aspects}
        edits = ("details", {"age": 20}), ("heritage", {"heritage": "poyazuni"}), ("type-in", typed)
        return self.finished(person, name, edits)

    def roll(self, person, persona, **data):
        person.do(persona.url("geoza-roll"), **data)
        return self.newest("test")

    def spend_path(self, roll):
        return self.url("geoza-spend", roll.number)
