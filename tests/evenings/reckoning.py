"""Invariant 4, worked out apart from the ledger: play again, from the start, every act that still stands."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from rulebook import gieden


@dataclass
class Event:
    place: int
    persona: int
    happen: object
    needs: set
    """The log entries without which it never happened."""


class Reckoning:
    def __init__(self):
        self.events, self.gone, self.amendments = [], set(), defaultdict(list)

    def balances(self, persona_id):
        held, self.needless = Counter(), set()
        for event in sorted(self.events, key=lambda event: event.place):
            if event.persona == persona_id and not event.needs & self.gone:
                event.happen(held)
        return {kind: amount for kind, amount in held.items() if amount}

    def note(self, entry, persona_id, happen, place=None):
        needs = {entry.number, entry.data.get("answers", 0)}
        if entry.amends and not entry.is_roll:
            needs.add(entry.amends.number)
        self.events.append(Event(place or entry.number, persona_id, happen, needs))

    def add(self, entry, persona_id, place=None, **amounts):
        self.note(entry, persona_id, lambda held: held.update(amounts), place)

    def set(self, entry, persona_id, **amounts):
        self.note(entry, persona_id, lambda held: dict.update(held, amounts))

    def end_session(self, entry, persona):
        pool = getattr(persona.sheet, "myth_pool", 0)
        self.note(entry, persona.pk, lambda held: dict.update(held, myth=min(held["myth"], pool)))

    def end_round(self, entry, persona):
        def happen(held, physicality=persona.sheet.stat("Physicality")):  # noqa: B008 (as it is now)
            held["exertion"] += 1
            held["checks"] += gieden.check_due(physicality, held["exertion"])

        if persona.sheet.tires:
            self.note(entry, persona.pk, happen)

    def read(self, entry, campaign):
        """Those kinds of entry whose data says all that they did."""
        data, persona_id = entry.data, entry.data.get("persona")
        if entry.amends:
            self.amendments[entry.amends.number].append(entry)
        match entry.kind:
            case "void":
                self.gone.add(entry.amends.number)
            case "spend":
                self.add(entry, persona_id, myth=-data["points"])
            case "purchase":
                self.add(entry, persona_id, myth=1, xp=-1)
            case "correction" if data.get("refund"):
                spend = self._standing(entry.amends, "spend")[-1]
                self.add(entry, spend.data["persona"], spend.number, myth=data["refund"])
            case "hit":
                attack = self._facts(campaign.entries.get(number=data["answers"]))
                self.add(entry, persona_id, wounds=gieden.damage(attack["successes"], attack["rate"]))
            case "dodge":
                self.note(entry, persona_id, lambda held: held.update(wounds=self._facts(entry)["boxes"]))
            case "exhaustion":
                self.note(entry, persona_id, lambda held: self._check(entry, held))
            case "cast":
                resistance = campaign.personas.get(pk=persona_id).sheet.stat("Magical Resistance")
                self.note(entry, persona_id, lambda held: self._cast(entry, resistance, held))
            case "determination":
                self.note(entry, persona_id, lambda held: self._face_risk(entry, held))

    def _standing(self, entry, kind):
        return [
            each
            for each in self.amendments[entry.number]
            if each.kind == kind and each.number not in self.gone
        ]

    def _facts(self, entry):
        amendments = self._standing(entry, "correction")[-1:] + self._standing(entry, "cost")[-1:]
        return entry.data | {key: value for each in amendments for key, value in each.data.items()}

    def _check(self, entry, held):
        held["checks"] = max(held["checks"] - 1, 0)
        held["penalty"] += not self._facts(entry)["successes"]

    def _cast(self, entry, resistance, held):
        held["marked"] += self._facts(entry)["cost"]
        held["risks"] += gieden.risks_taint(resistance, gieden.circles(resistance) - held["marked"])

    def _face_risk(self, entry, held):
        if held["risks"]:
            held.update(risks=-1, verdicts=1)
        else:
            self.needless.add(entry.number)
