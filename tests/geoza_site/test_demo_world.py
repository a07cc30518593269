"""The journals of the sample campaigns."""

import pytest
from django.test import Client

from geoza_site.demo import add_sample_campaigns
from journal.models import Learning, Map, Pin
from tests.support.copying import built_once

pytestmark = pytest.mark.slow

# What the guide's pages say, and no player's may.
UNTOLD = {
    "geoza": ("Masked Duke", "Heron Lodge", "pick apples", "waist deep"),
    "gieden": ("cold cellar", "Edric", "Hound under the bridge", "middle arch"),
}


def read_by(seat, paths):
    client = Client()
    client.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
    return "".join(client.get(path).text for path in paths)


@pytest.mark.parametrize("game", UNTOLD)
def test_a_sample_world_fits_its_log_and_keeps_its_secrets(db, game):
    (campaign,) = (each for each in built_once(add_sample_campaigns) if each.game_key == game)
    guide, player = campaign.seats.order_by("pk")[:2]
    maps, pins = Map.objects.filter(campaign=campaign), Pin.objects.filter(note__campaign=campaign)
    paths = [note.url("journal-note") for note in campaign.notes.all()]
    paths += [map.note.url("map") for map in maps] + [campaign.url("session-log", 1)]

    guides, players = read_by(guide, paths), read_by(player, paths)
    assert [(words in guides, words in players) for words in UNTOLD[game]] == [(True, False)] * 4
    assert players.count('class="page-link missing"') == 1
    for place in campaign.notes.filter(title__in=["The net sheds", "Tanner's Row"]):
        assert f'href="{place.url("journal-note")}"' in read_by(player, paths[-1:])
    assert pins.filter(is_hidden=True).count() == maps.exclude(party_x=None).count() == 1
    assert Learning.objects.filter(secret__note__campaign=campaign).exclude(source=None).count() == 1
