"""A Gieden fight in which Ana's characters have one of everything waiting, beside a hidden opponent."""

from tests.support.gieden import MAGE, GiedenTable
from tests.support.scene import add_bystanders


class GiedenScene(GiedenTable):
    def __init__(self, prefix=""):
        super().__init__(prefix)
        ana = self.ana
        add_bystanders(self, prefix)
        self.idle = self.playing(ana, "Idle", {"Strength": 1})
        self.tired = self.playing(ana, "Tired", {"Physicality": 1})
        self.caster = self.playing(ana, "Caster", MAGE)

        self.start(self.terrence, self.tired, self.mage)
        self.npc = self.opponent("Zyxxo", hidden=True, physicality=0, attacks="Necrotics 2")
        self.end_rounds(2)
        ana.do(self.tired.url("fighter-pause"))
        self.guide.do(self.terrence.url("fighter-move"), place=1)
        self.blow = self.attack(self.guide, self.npc, self.terrence, "0 0", test="attack|Necrotics")

        for _ in range(3):
            ana.do(self.caster.url("gieden-cast"), discipline="Fury", rank=3, warned=1)
        self.cast = self.newest("cast")
        ana.do(self.caster.url("gieden-risk"))
