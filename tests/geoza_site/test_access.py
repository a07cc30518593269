"""Every route, as everyone who might try it. A new route fails here until support/routes.py lists it."""

from contextlib import contextmanager

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from campaigns.acts import fresh_key
from campaigns.models import Entry
from tests.support.routes import ANYONE, ROUTES, Id, path_of, sends, takes_campaign
from tests.support.scene import ANAS_SECRETS, GUIDES_SECRETS, Scene

SESSION = settings.SESSION_COOKIE_NAME
DRAW_A_PDF = {"sheet-pdf", "note-pdf"}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def scenes(django_db_setup, django_db_blocker):
    """Each kind of scene, with a twin in another campaign. Each test undoes its own work on them."""
    with django_db_blocker.unblock(), undone():
        kinds = dict.fromkeys(route.scene for route in ROUTES.values())
        yield {kind: (kind(f"{place} "), kind(f"Twin {place} ")) for place, kind in enumerate(kinds)}


def cases(names):
    return [pytest.param(name, marks=pytest.mark.slow if name in DRAW_A_PDF else ()) for name in names]


@pytest.fixture
def name(request):
    """A route's name, with a worker if it needs one."""
    if request.param in DRAW_A_PDF:
        request.getfixturevalue("worker")
    return request.param


def send(scene, who, method, name, args, data, *, prefix=""):
    client = Client()
    if who != "signed out":
        client.cookies[SESSION] = getattr(scene, who).client.cookies[SESSION].value
    path = prefix + path_of(scene, name, args)
    if method == "get":
        return client.get(path, data)
    return client.post(path, {"key": fresh_key(), **data}, headers={"HX-Request": "true"})


def body_of(response):
    return b"".join(response) if response.streaming else response.content


def is_admitted(response):
    return response.status_code < 400 and not response.get("Location", "").startswith("/sign-in/?")


def requests_of(route):
    yield "get", route.get, route.data if route.query else sends()
    if route.post is not None:
        yield "post", route.post, route.data


def test_every_route_declares_whom_it_admits():
    assert {name for name in get_resolver().reverse_dict if isinstance(name, str)} == set(ROUTES)
    unnamed = [key for key in get_resolver().reverse_dict if not isinstance(key, str)]
    assert sum(len(get_resolver().reverse_dict.getlist(key)) for key in unnamed) == sum(
        len(get_resolver().reverse_dict.getlist(name)) for name in ROUTES
    ), "a route has no name"


@pytest.mark.parametrize("name", cases(ROUTES), indirect=True)
def test_a_route_admits_only_whom_it_should(scenes, db, name):
    route = ROUTES[name]
    scene, _ = scenes[route.scene]
    route.prepare(scene)
    for method, admitted, data in requests_of(route):
        for who in sorted(ANYONE):
            with undone():
                entries = Entry.objects.count()
                response = send(scene, who, method, name, route.args(scene), data(scene))
                attempt, body = (who, method, response.status_code), body_of(response)
                assert is_admitted(response) == (who in admitted), (*attempt, body[-300:])
                assert response.status_code < 500, attempt
                if who not in admitted or method == "get":
                    assert Entry.objects.count() == entries, attempt
                if who in ("outsider", "removed") and takes_campaign(name):
                    assert response.status_code in (404, 405), attempt
                secrets = {"guide": (), "ana": GUIDES_SECRETS}.get(who, GUIDES_SECRETS + ANAS_SECRETS)
                assert not [word for word in secrets if word.encode() in body], attempt


@pytest.mark.parametrize("name", cases(ROUTES), indirect=True)
def test_another_campaigns_ids_are_refused(scenes, db, name):
    route = ROUTES[name]
    scene, twin = scenes[route.scene]
    route.prepare(scene)
    route.prepare(twin)
    for method, admitted, data in requests_of(route):
        ours = dict(enumerate(route.args(scene))) | data(scene)
        theirs = dict(enumerate(route.args(twin))) | data(twin)
        for place in [place for place, value in ours.items() if isinstance(value, Id)]:
            mixed = ours | {place: theirs[place]}
            args = [value for place, value in mixed.items() if isinstance(place, int)]
            fields = {place: value for place, value in mixed.items() if isinstance(place, str)}
            for who in admitted:
                entries = Entry.objects.count()
                response = send(scene, who, method, name, args, fields)
                assert response.status_code in (403, 404, 422), (who, method, place)
                assert Entry.objects.count() == entries


@pytest.mark.parametrize("name", cases(filter(takes_campaign, ROUTES)), indirect=True)
def test_a_guide_looking_from_bens_seat_sees_what_ben_does_and_changes_nothing(scenes, db, name):
    route = ROUTES[name]
    scene, twin = scenes[route.scene]
    route.prepare(scene)
    args, entries = route.args(scene), Entry.objects.count()
    query = route.data(scene) if route.query else {}
    as_ben = f"/as/{scene.ben.seat.pk}"

    looking = send(scene, "guide", "get", name, args, query, prefix=as_ben)
    assert is_admitted(looking) == ("ben" in route.get)
    body = body_of(looking)
    assert not [word for word in GUIDES_SECRETS + ANAS_SECRETS if word.encode() in body]
    assert not is_admitted(send(scene, "guide", "post", name, args, route.data(scene), prefix=as_ben))
    for who, seat in (("ana", scene.guide.seat), ("outsider", scene.ben.seat), ("guide", twin.ben.seat)):
        assert not is_admitted(send(scene, who, "get", name, args, query, prefix=f"/as/{seat.pk}"))
    assert Entry.objects.count() == entries


def test_the_scene_holds_its_secrets(scenes, db):
    scene, _ = scenes[Scene]
    seen = scene.guide.read(scene.url("table"))
    assert [word for word in GUIDES_SECRETS + ANAS_SECRETS if word not in seen] == []
