"""The sample Geoza campaign: a finished evening, and a second under way. The dice are really rolled."""

from campaigns.acts import fresh_key
from campaigns.models import Campaign, Seat
from games.sample_world import World
from personas import notes_and_portraits, npcs
from personas.entries import persona_id_in
from personas.models import Persona
from rolls import awards, calls, sessions, talk
from rolls.dice import RollMode
from rolls.entries import Secrecy
from rulebook.geoza import Degree
from toolkit.refusals import valid
from toolkit.text import digest_of

from . import demo_party, demo_world
from .builder.npcs import NpcRatings
from .entries import SkillTest
from .play import myth_points, skill_tests
from .play.dice_pools import Choice

ILSE, BRANNOC, OYELLE, SSETH = EVERYONE = range(4)

# What the Mythguide says, the Difficulty, and who tries what.
Scene = tuple[str, int, list[tuple[int, str]]]


def _all(skill: str) -> list[tuple[int, str]]:
    return [(player, skill) for player in EVERYONE]


FIRST_EVENING: list[Scene] = [
    (
        "A bell is ringing under the lake, and the harbour master wants it stopped.",
        7,
        [(ILSE, "streetwise"), (BRANNOC, "intimidation"), (OYELLE, "reading people"), (SSETH, "haggling")],
    ),
    (
        "Someone has followed you from the quay.",
        10,
        [*_all("observation"), (SSETH, "tracking"), (ILSE, "stealth")],
    ),
    (
        "Five toughs step out of the net sheds.",
        10,
        [*_all("dodge"), (BRANNOC, "swords"), (SSETH, "archery"), (ILSE, "knives"), (BRANNOC, "shield")] * 2,
    ),
    (
        "One of them is alive enough to talk.",
        10,
        [(OYELLE, "medicine"), (ILSE, "guile"), (BRANNOC, "leadership")],
    ),
    (
        "You cross the lake by night, into a squall.",
        10,
        [(ILSE, "boating"), *_all("athletics"), (ILSE, "swimming")],
    ),
    (
        "The drowned abbey's tower stands just clear of the water.",
        13,
        [
            (OYELLE, "awareness"),
            (OYELLE, "spirit lore"),
            (SSETH, "climbing"),
            (ILSE, "locks"),
            *_all("stealth"),
        ],
    ),
    ("The bell stops. Something begins to climb the stair.", 10, [(OYELLE, "divination"), *_all("dodge")]),
]
SECOND_EVENING: list[Scene] = [
    (
        "It wears an abbot's ring, and asks who has come to confess.",
        10,
        [(OYELLE, "spirit lore"), (ILSE, "guile")],
    )
]


def _meet_the_duke(guide: Seat) -> None:
    ratings = valid(
        NpcRatings({"ratings": "Charisma (Presence) 4 (+1); Coordination 3; Guile 7; Stealth 5; Swords 6"})
    )
    duke = persona_id_in(npcs.create(guide, fresh_key(), "The Masked Duke", ratings).entry)
    secret = "He rang the bell himself, and is listening from the stair."
    notes_and_portraits.write_note(guide, fresh_key(), duke, "private_notes", secret, digest_of(""))
    skill_tests.roll(guide, fresh_key(), duke, Choice("skill|stealth"))


def play(guide: Seat, players: list[Seat]) -> None:
    party = [demo_party.build(seat, sample) for seat, sample in zip(players, demo_party.PARTY, strict=True)]

    def play_out(scenes: list[Scene]) -> None:
        for words, difficulty, tests in scenes:
            talk.add_note(guide, fresh_key(), words)
            sessions.set_difficulty(guide, fresh_key(), difficulty)
            for player, skill in tests:
                test = skill_tests.roll(
                    players[player], fresh_key(), party[player], Choice(f"skill|{skill}")
                ).entry
                nearly = test.read(SkillTest).degree == Degree.MARGINAL_FAILURE
                if nearly and Persona.objects.get(pk=party[player]).points["myth"] > 2:
                    myth_points.spend_myth(players[player], fresh_key(), test.number, 1, 0)

    def turn_the_tide(player: int, skill: str, faces: str, story: str) -> None:
        test = skill_tests.roll(
            players[player], fresh_key(), party[player], Choice(f"skill|{skill}"), RollMode(entered=faces)
        ).entry
        myth_points.spend_myth(players[player], fresh_key(), test.number, 1, 0)
        myth_points.tell_story(players[player], fresh_key(), test.number, story)

    world = World(guide)
    demo_world.prepare(world, players)
    sessions.open_session(guide, fresh_key(), "The bell under the lake")
    play_out(FIRST_EVENING)
    demo_world.end_first_evening(world, party[OYELLE], players[OYELLE], confidant=party[ILSE])
    turn_the_tide(BRANNOC, "dodge", "2 4 3", "His bad knee gave way, and the blade passed over him.")
    turn_the_tide(OYELLE, "dodge", "6 2", "The bell rope swung between them.")
    awards.award(guide, fresh_key(), [party[SSETH]], "myth", 2, "for going back for the boatman")
    awards.award(guide, fresh_key(), party, "xp", 4, "for reaching the abbey")
    sessions.end_session(guide, fresh_key(), Campaign.objects.get(pk=guide.campaign_id).open_session_id or 0)
    myth_points.buy_myth(players[BRANNOC], fresh_key(), party[BRANNOC])

    sessions.open_session(guide, fresh_key(), "The abbot's question")
    play_out(SECOND_EVENING)
    _meet_the_duke(guide)
    demo_world.describe_the_duke(world)
    watching = [(persona, "skill|observation") for persona in party]
    call = calls.call(guide, fresh_key(), watching, 10, Secrecy.OPEN).entry
    for player in EVERYONE:
        calls.answer(players[player], fresh_key(), call.number, party[player], RollMode())
    turn_the_tide(SSETH, "dodge", "5 3 2", "A stair gave way under the abbot's foot.")
    skill_tests.roll(
        players[ILSE], fresh_key(), party[ILSE], Choice("skill|dodge"), RollMode(entered="1 0 5 3")
    )
