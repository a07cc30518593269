"""The sample Gieden campaign: a finished evening, and a fight under way. The dice are really rolled."""

from campaigns.acts import fresh_key
from campaigns.models import Campaign, Seat
from games.sample_world import World
from personas.entries import persona_id_in
from rolls import awards, sessions, talk
from rolls.dice import RollMode
from rolls.fights import changing_turn_order, rounds
from toolkit.refusals import valid

from . import demo_party, demo_world
from .builder.stat_blocks import StatBlockForm
from .entries import AttackRoll
from .play import attacks, exertion, health_and_marks, magic, skill_rolls
from .play.dice_pools import Choice
from .play.targeting import Aim

MAREN, CORVIN, TANSY, WICK = EVERYONE = range(4)

HOUND = {
    "nuameii": True,
    "initiative": 4,
    "health": 8,
    "physicality": 2,
    "attacks": "Bite 4, dodge 7, damage 1/2",
    "ratings": "Dexterity 3",
}
SNUFFER = {
    "health": 10,
    "physicality": 3,
    "attacks": "Iron pole 5",
    "ratings": "Dexterity 3, Perception 3, Dodge 2",
}

# What the Game Master says, and who tries what.
SEARCH = (
    (
        "Every night, one more street of lamps will not light.",
        [(MAREN, "investigation"), (TANSY, "rumor"), (WICK, "rumor")],
    ),
    (
        "The soot on the glass has paw prints in it.",
        [(TANSY, "nuameii lore"), (CORVIN, "tracking"), (MAREN, "magic lore")],
    ),
    ("The trail goes over the tannery roofs.", [(player, "climbing") for player in EVERYONE]),
    ("The tiles give way.", [(player, "dodge") for player in EVERYONE]),
)


class _Evenings:
    def __init__(self, guide: Seat, players: list[Seat]) -> None:
        self.guide, self.players = guide, players
        self.party = [demo_party.build(*pair) for pair in zip(players, demo_party.PARTY, strict=True)]
        self.world = World(guide)
        demo_world.prepare(self.world, players)

    @property
    def campaign(self) -> Campaign:
        return Campaign.objects.get(pk=self.guide.campaign_id)

    def say(self, words: str) -> None:
        talk.add_note(self.guide, fresh_key(), words)

    def opponent(self, name: str, block: dict[str, object], hidden: bool = False) -> int:
        form = valid(StatBlockForm(block))
        return persona_id_in(
            changing_turn_order.add_opponents(self.guide, fresh_key(), name, form, hidden=hidden).entry
        )

    def trade_blows(self, player: int, skill: str, foe: int, weapon: str) -> None:
        seat, own = self.players[player], self.party[player]
        for by, attacker, test, against, target in (
            (seat, own, f"skill|{skill}", self.guide, foe),
            (self.guide, foe, f"attack|{weapon}", seat, own),
        ):
            attack = attacks.attack(by, fresh_key(), attacker, Choice(test), Aim(target, "1/2")).entry
            if attack.read(AttackRoll).boxes():
                attacks.dodge(against, fresh_key(), target, attack.number)

    def cast(self, player: int, discipline: str, rank: int) -> None:
        magic.cast(self.players[player], fresh_key(), self.party[player], discipline, rank, warned=True)

    def first(self) -> None:
        guide = self.guide
        sessions.open_session(guide, fresh_key(), "Soot on the glass")
        for words, tests in SEARCH:
            self.say(words)
            for player, skill in tests:
                skill_rolls.roll(
                    self.players[player], fresh_key(), self.party[player], Choice(f"skill|{skill}")
                )
        self.say("Something made of soot gets up from between the vats.")
        rounds.start(guide, fresh_key(), "fight", self.party)
        hound = self.opponent("Soot hound", HOUND)
        for number in range(1, 5):
            self.trade_blows(*((CORVIN, "melee") if number % 2 else (WICK, "bow")), hound, "Bite")
            rounds.end_round(guide, fresh_key(), number)
            exertion.check_all(guide, fresh_key())
        self.cast(MAREN, "Fury", 3)
        self.cast(MAREN, "Fury", 2)
        magic.face_risk(
            self.players[MAREN], fresh_key(), self.party[MAREN], RollMode(entered="1 4 2 5 3 3 2")
        )
        magic.give_verdict(
            guide, fresh_key(), self.party[MAREN], "tainted", "Her breath smokes, even in summer"
        )
        rounds.end(guide, fresh_key(), 5)
        self.cast(TANSY, "Healing", 2)
        health_and_marks.set_health(guide, fresh_key(), self.party[CORVIN], 10)
        demo_world.end_first_evening(
            self.world, self.party[MAREN], self.players[MAREN], confidant=self.party[TANSY]
        )
        awards.award(guide, fresh_key(), self.party, "xp", 8, "for relighting Tanner's Row")
        sessions.end_session(guide, fresh_key(), self.campaign.open_session_id or 0)

    def second(self) -> None:
        guide = self.guide
        sessions.open_session(guide, fresh_key(), "The man who puts them out")
        exertion.rest(guide, fresh_key(), self.party, new_day=True)
        self.say("He is on the bridge, with a pole like Maren's, and he is not surprised to see you.")
        rounds.start(guide, fresh_key(), "fight", self.party)
        snuffer = self.opponent("The Snuffer", SNUFFER)
        self.opponent("Hound under the bridge", HOUND, hidden=True)
        demo_world.describe_the_snuffer(self.world)
        for number in range(1, 5):
            exertion.check_all(guide, fresh_key())
            if number == 4:
                self.cast(MAREN, "Fury", 1)
                self.trade_blows(CORVIN, "melee", snuffer, "Iron pole")
            rounds.end_round(guide, fresh_key(), number)


def play(guide: Seat, players: list[Seat]) -> None:
    evenings = _Evenings(guide, players)
    evenings.first()
    evenings.second()
