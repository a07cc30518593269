"""Every page and dialog of the site, with something to show on each."""

from types import SimpleNamespace
from urllib.parse import urlencode

from django.test import Client

from campaigns.acts import fresh_key
from geoza_site.demo import add_sample_campaigns
from personas import lifecycle
from tests.support.crawling import Place, crawl
from tests.support.routes import ROUTES, path_of
from toolkit.refusals import NotAllowed, Refusal


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return SimpleNamespace(client=client)


def html_of(person, path):
    """None for a file or a refusal. A link that leads nowhere fails."""
    response = (person.client if person else Client()).get(path)
    assert response.status_code < 400 or response.status_code in (Refusal.status, NotAllowed.status), path
    is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
    return response.content.decode() if is_page else None


def sample_tour(game_key):
    """(person, table, place) for each kind of place that the guide or a player can reach in a sample."""
    (campaign,) = (each for each in add_sample_campaigns() if each.game_key == game_key)
    guide, player = campaign.seats.order_by("pk")[:2]
    lifecycle.copy(player, fresh_key(), player.personas.earliest("pk").pk)
    guide.user.is_owner = True
    guide.user.save()
    table = campaign.url("table")
    for person in map(signed_in, (guide.user, player.user)):
        for place in crawl(lambda path, person=person: html_of(person, path), table):
            yield person, table, place


def route_tour(name, scene):
    """(person, table, place) for a route, as the least trusted person whom it admits."""
    route = ROUTES[name]
    route.prepare(scene)
    who = next(who for who in ("signed out", "ana", "guide") if who in route.get)
    query = f"?{urlencode(route.data(scene))}" if route.query else ""
    path = path_of(scene, name, route.args(scene)) + query
    return getattr(scene, who, None), scene.url("table"), Place(path)
