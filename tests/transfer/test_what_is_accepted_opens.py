"""An import draws nothing. So whatever passes its checks must open, however each value is spoiled."""

import json
from copy import deepcopy

import pytest
from django.test import Client
from django.utils import timezone
from pydantic import ValidationError

from campaigns import cards
from campaigns.card_views import render_card
from campaigns.entry_kinds import kinds_of
from geoza_site.demo import add_sample_campaigns
from toolkit.refusals import Refusal
from transfer import sheet_files
from transfer.files.formats import PERSONA
from transfer.files.untrusted import trying

pytestmark = pytest.mark.slow
_ONE_OF_MANY = ("skills", "aspects", "advantages")


def spoiled(value, key=""):
    """Copies of it, each with one odd value somewhere inside."""
    if isinstance(value, dict | list):
        yield type(value)()
        places = (
            list(value)
            if isinstance(value, dict) and key not in _ONE_OF_MANY
            else list(value if isinstance(value, dict) else range(len(value)))[:1]
        )
        for place in places:
            for odd in spoiled(value[place], place):
                copy = deepcopy(value)
                copy[place] = odd
                yield copy
    elif isinstance(value, bool):
        yield not value
    else:
        yield from ("", "x|y z") if isinstance(value, str) else (-50, 0, 9000)


@pytest.fixture
def guides(db):
    return [campaign.seats.get(role="guide") for campaign in add_sample_campaigns()]


def test_every_card_that_fits_its_kind_is_drawn(guides):
    drawn = set()
    for guide in guides:
        kinds, log = (
            kinds_of(guide.campaign.game),
            guide.campaign.entries.filter(on_table=True).order_by("number"),
        )
        one_of_each = {
            part.entry.kind: (card, part.entry) for card in cards.assemble(log) for part in card.walk()
        }
        for kind, (card, entry) in one_of_each.items():
            sound = entry.data
            for data in spoiled(sound):
                try:
                    entry.data = kinds[kind].rewritten(data, lambda role, value: value)
                except ValidationError:
                    continue
                entry.at = timezone.now()
                assert f'id="card-{card.entry.number}"' in render_card(card, guide)
                drawn.add(kind)
            entry.data = sound
    assert drawn > {"test", "call", "spend", "attack", "cast", "verdict"}


def test_every_sheet_that_passes_its_checks_opens(guides):
    for guide in guides:
        client, persona, accepted = Client(), guide.campaign.personas.first(), 0
        client.force_login(guide.user, "django.contrib.auth.backends.ModelBackend")
        for build in spoiled(json.loads(persona.build_json)):
            persona.build_json = json.dumps(build)
            try:
                with trying(PERSONA, "the sheet"):
                    sheet_files.check_build(persona)
            except Refusal:
                continue
            persona.save()
            accepted += 1
            for path in (
                persona.url("sheet"),
                persona.url("sheet-print"),
                f"{guide.campaign.url('table')}?persona={persona.pk}",
            ):
                assert client.get(path).status_code == 200
        assert accepted > 50
