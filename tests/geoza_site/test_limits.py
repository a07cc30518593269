"""The limits that docs/limits.md states."""

from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import User
from tests.support.geoza import ROLL_A
from tests.support.people import text_of
from toolkit import throttles
from toolkit.text import digest_of

PASSWORD = "salt road lanterns"


@pytest.fixture(autouse=True)
def _quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def clock(monkeypatch):
    """The throttles' time, which stands still. The test gets throttles of its own."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(throttles, "time", clock)
    for name in ("REQUESTS", "NEW_ACCOUNTS", "PASSWORD_CHANGES"):
        real = getattr(throttles, name)
        monkeypatch.setattr(throttles, name, throttles.Throttle(real.burst, real.per_second))
    return clock


def allowed(person, tries):
    key = throttles.person_of(person.client.session)
    return sum(throttles.REQUESTS.allows(key) for _ in range(tries))


def test_one_persons_flood_is_refused_on_all_their_devices_and_stops_nobody_else(table, clock):
    ilse, bran, phone = table.ilse, table.bran, Client()
    phone.force_login(table.ana.user, "django.contrib.auth.backends.ModelBackend")
    clock.now += 60
    assert allowed(table.ana, 6000) == 5000

    refused = table.ana.post(ilse.url("geoza-roll"), **ROLL_A)
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    assert "too many requests" in text_of(refused)
    assert phone.get(table.url("table")).status_code == 429
    assert not table.campaign.entries.filter(kind="test").exists()
    table.roll(table.ben, bran, **ROLL_A)

    clock.now += 1
    table.roll(table.ana, ilse, **ROLL_A)
    assert allowed(table.ana, 100) == 49


def test_the_request_limit_costs_a_roll_no_query(table, settings):
    def queries():
        table.ana.client.handler.load_middleware()
        with CaptureQueriesContext(connection) as captured:
            table.ana.do(table.ilse.url("geoza-roll"), **ROLL_A)
        return len(captured)

    queries()
    limited, settings.MIDDLEWARE = queries(), list(settings.MIDDLEWARE)
    settings.MIDDLEWARE.remove("geoza_site.middleware.RateLimitMiddleware")
    assert queries() == limited


def test_a_throttle_forgets_the_keys_that_it_has_not_seen_for_longest(monkeypatch):
    monkeypatch.setattr(throttles, "KEYS_KEPT", 2)
    throttle = throttles.Throttle(1, per_second=0)
    assert [throttle.allows(key) for key in "abacab"] == [True, True, False, True, False, True]


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [("2001:db8:1:2:a:b:c:d", "2001:db8:1:2::"), ("::ffff:192.0.2.7", "192.0.2.7"), ("unknown", None)],
)
def test_addresses_that_one_client_can_switch_between_count_as_one(address, counted_as):
    assert throttles.client_address(RequestFactory().get("/", REMOTE_ADDR=address)) == counted_as


def test_one_address_makes_thirty_accounts_by_one_invite(table, clock):
    def join(name, address="192.0.2.1", password=PASSWORD):
        path = reverse("join", args=[table.campaign.invites.get(replaced=False).token])
        return Client(REMOTE_ADDR=address).post(path, {"name": name, "password": password}).status_code

    assert {join("Mistyped", password="short") for _ in range(5)} == {422}
    assert [join(f"Guest {number}") for number in range(31)] == [302] * 30 + [429]
    assert not User.objects.filter(name="Guest 30").exists()
    assert join("From afar", "192.0.2.2") == 302
    clock.now += 121
    assert [join("Patient"), join("Next")] == [302, 429]
    table.guide.do(table.url("replace-invite"))
    assert join("Next") == 302


def test_a_borrowed_device_cannot_guess_the_password_for_long(db, clock):
    device = Client()
    device.force_login(User.objects.create_user("Ana", PASSWORD), "django.contrib.auth.backends.ModelBackend")

    def change(old, new="nine lamps at the ford"):
        form = {"old_password": old, "new_password1": new, "new_password2": new}
        return device.post(reverse("account"), form).status_code

    assert change(PASSWORD, new="x" * 201) == 422
    assert [change("a wrong guess") for _ in range(9)] + [change(PASSWORD)] == [422] * 9 + [429]
    clock.now += 91
    assert change(PASSWORD) == 302


def test_a_name_too_long_to_be_anyones_is_refused_at_sign_in(db):
    answer = Client().post(reverse("sign-in"), {"username": "x" * 300, "password": PASSWORD})
    assert "Nobody has a name that long" in text_of(answer)


def test_text_and_dice_are_taken_up_to_their_limits(table):
    on_sheet = {"field": "notes", "opened_digest": digest_of("")}
    for path, field, limit, more in [
        (table.url("table-note"), "text", 500, {}),
        (table.url("rename-campaign"), "name", 80, {}),
        (table.url("begin"), "name", 80, {}),
        (table.ilse.url("notes"), "text", 30_000, on_sheet),
    ]:
        assert f"at most {limit} characters" in table.guide.refused(
            path, **{field: "x" * (limit + 1)}, **more
        )
        table.guide.do(path, **{field: "x" * limit}, **more)
    assert "from 1 to 30" in table.ana.refused(table.url("pool"), pool=31, difficulty=5)
    table.ana.do(table.url("pool"), pool=30, difficulty=5)

    flood = table.ana.post(table.url("table-note"), text="x" * 3 * 2**20)
    assert (flood.status_code, "the limit is 2.5 MB" in text_of(flood)) == (400, True)


def test_the_content_security_policy_allows_nothing_inline_or_foreign(table):
    for answer in (table.ana.get(table.url("table")), Client().get("/sign-in/"), Client().get("/nothing/")):
        assert set(answer["Content-Security-Policy"].split("; ")) == {
            "default-src 'self'",
            "img-src 'self' data:",
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
        }
