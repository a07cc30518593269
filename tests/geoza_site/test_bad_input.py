"""Every route, with what no database takes in each part of its address and each field of its form."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.acts import fresh_key
from tests.geoza_site.test_access import SESSION, cases, name, requests_of, scenes, send, undone  # noqa: F401
from tests.support.routes import ROUTES, takes_campaign

HUGE = 10**30 - 1


@pytest.mark.parametrize("name", cases(ROUTES), indirect=True)
def test_a_huge_number_or_a_null_character_is_refused(scenes, db, name):  # noqa: F811
    route = ROUTES[name]
    scene, _ = scenes[route.scene]
    route.prepare(scene)
    args = [scene.campaign.pk, *route.args(scene)] if takes_campaign(name) else route.args(scene)
    for place in [place for place, value in enumerate(args) if isinstance(value, int)]:
        path = reverse(name, args=[*args[:place], HUGE, *args[place + 1 :]])
        assert scene.guide.post(path).status_code == 404, path

    for method, admitted, data in requests_of(route):
        who = "guide" if "guide" in admitted else "ana"
        numbers = [field for field, value in data(scene).items() if isinstance(value, int)]
        for bad in [{"key": f"{fresh_key()}\0"}, *({field: HUGE} for field in numbers)]:
            with undone():
                status = send(scene, who, method, name, route.args(scene), data(scene) | bad).status_code
                assert status == 422 if "key" in bad else status < 500, (method, bad)


def test_so_is_a_huge_seat_to_look_from(table):
    assert table.guide.get(f"/as/{HUGE}{table.url('table')}").status_code == 404


def test_a_cookie_with_a_null_character_signs_nobody_in(db):
    response = Client().get("/", headers={"Cookie": f'{SESSION}="abcdefgh\\000"'})
    assert response["Location"] == "/sign-in/?next=/"


def test_nor_is_half_a_surrogate_pair_taken(table):
    path = f"{table.url('journal')}?q=%2B2AA-"
    assert table.ana.client.generic("GET", path, "x", "text/plain; charset=utf-7").status_code == 422
