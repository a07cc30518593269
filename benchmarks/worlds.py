"""Generated campaigns: six seats, eight personas, fifty NPCs, 500 skills and a log of any length."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any
from uuid import uuid4

from django.db import connection
from django.utils import timezone

from campaigns.acts import fresh_key, writing
from campaigns.founding import found_campaign
from campaigns.games import GAMES
from campaigns.models import Campaign, Entry, Seat, User
from campaigns.seating import take_seat
from games.geoza import demo_party as geoza_party
from games.geoza.builder.npcs import NpcRatings
from games.geoza.models import Skill
from games.geoza.play import skill_tests
from games.geoza.play.dice_pools import Choice
from games.geoza.sheet.sheet import sheet_of as geoza_sheet
from games.gieden import demo_party as gieden_party
from games.gieden.builder.stat_blocks import StatBlockForm
from games.gieden.play import skill_rolls as gieden_acts
from games.gieden.play.dice_pools import Choice as GiedenChoice
from games.gieden.sheet.sheet import sheet_of as gieden_sheet
from history.index import index_campaign
from personas import lifecycle, npcs
from personas.base_builds import Edit
from personas.models import LedgerLine, Persona
from rolls import awards, sessions, talk
from rolls.dice import RollMode
from rolls.entries import Secrecy
from rolls.fights import rounds
from rolls.models import Roll
from rulebook import geoza, gieden
from toolkit.refusals import cleaned

SKILLS = 500
EVENING = 150

Rolling = Callable[[Persona, Secrecy], None]


@dataclass(frozen=True)
class World:
    guide: Seat
    players: list[Seat]
    party: list[Persona]
    draft: Persona


def seat_six(game_key: str) -> tuple[Seat, list[Seat]]:
    guide, *users = (User.objects.create_user(f"Person {fresh_key()[:8]}") for _ in range(6))
    seat = found_campaign(guide, "Benchmark", GAMES[game_key])
    return seat, [take_seat(seat.campaign, user) for user in users]


def geoza_world(entries: int, random: Random) -> World:
    def roll(persona: Persona, secrecy: Secrecy) -> None:
        row = random.choice([row for row in geoza_sheet(persona).skills if row.usable and row.pool > 0])
        mode = RollMode(secrecy, _faces(row.pool, random))
        skill_tests.roll(persona.seat, fresh_key(), persona.pk, Choice(str(row.rated.trait)), mode)

    soldier = NpcRatings({"heritage": "telrakan", "vocation": "soldier"})
    world = _world("geoza", soldier, roll, entries, random)
    _stock_skills(world.guide.campaign, random)
    return world


def gieden_world(entries: int, random: Random) -> World:
    """With a fight of twenty under way."""

    def roll(persona: Persona, secrecy: Secrecy) -> None:
        stat = random.choice([name for name in gieden.GROUP_OF if gieden_sheet(persona).stat(name)])
        mode = RollMode(secrecy, _faces(gieden_sheet(persona).stat(stat), random))
        gieden_acts.roll(persona.seat, fresh_key(), persona.pk, GiedenChoice(f"stat|{stat}"), mode)

    thug = StatBlockForm({"physicality": 2, "attacks": "Club 4", "ratings": "Dexterity 2"})
    world = _world("gieden", thug, roll, entries, random)
    thugs = world.guide.campaign.personas.filter(is_npc=True)[:12]
    rounds.start(world.guide, fresh_key(), "fight", [persona.pk for persona in (*world.party, *thugs)])
    return world


def _faces(pool: int, random: Random) -> str:
    return " ".join(str(random.randrange(10)) for _ in range(pool))


def _world(game_key: str, npc: Edit[Any], roll: Rolling, entries: int, random: Random) -> World:
    samples: Any = {"geoza": geoza_party, "gieden": gieden_party}[game_key]
    cleaned(npc)
    with writing():
        guide, players = seat_six(game_key)
        ids = [samples.build(players[place % 5], samples.PARTY[place % 4]) for place in range(8)]
        party = list(
            Persona.objects.filter(pk__in=ids).select_related("seat__user", "campaign").order_by("pk")
        )
        draft = lifecycle.copy(players[0], fresh_key(), party[0].pk).entry.data["persona"]
        for name in ("Bandit", "Guard"):
            npcs.create(guide, fresh_key(), name, npc, count=25)
        _play_evening(guide, party, roll, random)
        sessions.end_session(guide, fresh_key(), guide.campaign.sessions.get().pk)
        _repeat_evening(guide.campaign_id, entries - EVENING)
        index_campaign(guide.campaign)
        _play_evening(guide, party, roll, random)
    if connection.vendor == "postgresql":
        # Autovacuum would have done this while a real campaign grew.
        connection.cursor().execute("ANALYZE")
    guide.campaign.refresh_from_db()
    return World(guide, players, party, Persona.objects.get(pk=draft))


def _stock_skills(campaign: Campaign, random: Random) -> None:
    names = list(geoza.ATTRIBUTE_OF)
    Skill.objects.bulk_create(
        Skill(campaign=campaign, key=f"art {each}", name=f"Art {each}", rolls_on=[random.choice(names)])
        for each in range(SKILLS - Skill.objects.filter(campaign=campaign).count())
    )
    Campaign.objects.filter(pk=campaign.pk).update(library_stamp=uuid4())


def _play_evening(guide: Seat, party: list[Persona], roll: Rolling, random: Random) -> None:
    sessions.open_session(guide, fresh_key(), "")
    for _ in range(EVENING):
        persona, luck = random.choice(party), random.random()
        if luck < 0.1:
            awards.award(guide, fresh_key(), [persona.pk], "xp", 1, "for daring")
        elif luck < 0.2:
            talk.add_note(persona.seat, fresh_key(), "We take the north road, and keep to the trees.")
        else:
            roll(persona, Secrecy.PRIVATE if luck > 0.95 else Secrecy.OPEN)


def _repeat_evening(campaign_id: int, until: int) -> None:
    """Copy the first session's rows in bulk. Playing 100,000 entries act by act would take minutes."""
    campaign = Campaign.objects.get(pk=campaign_id)
    evening = list(campaign.entries.exclude(session=None).order_by("number"))
    originals = [entry.pk for entry in evening]
    rolls = list(Roll.objects.filter(entry__in=originals).values())
    lines = list(
        LedgerLine.objects.filter(entry__in=originals)
        .order_by("pk")
        .values("persona_id", "entry_id", "effect", "changes")
    )
    points = {persona.pk: persona.points for persona in campaign.personas.with_points()}
    number = 1
    while campaign.revision < until:
        number += 1
        session = campaign.sessions.create(number=number, opened_at=timezone.now(), ended_at=timezone.now())
        for entry in evening:
            campaign.revision += 1
            entry.pk, entry.number, entry.session, entry.request_key = None, campaign.revision, session, None
        copies = dict(zip(originals, (entry.pk for entry in Entry.objects.bulk_create(evening)), strict=True))
        Roll.objects.bulk_create(Roll(**{**roll, "entry_id": copies[roll["entry_id"]]}) for roll in rolls)
        copied_lines = []
        for line in lines:
            held = points[line["persona_id"]]
            held = points[line["persona_id"]] = held | {
                "xp": held.get("xp", 0) + line["changes"].get("xp", 0)
            }
            copied_lines.append(LedgerLine(**{**line, "entry_id": copies[line["entry_id"]]}, balances=held))
        LedgerLine.objects.bulk_create(copied_lines)
    campaign.save(update_fields=["revision"])
