"""A plain form that is sent twice does its work once, and both tries end as the first did."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.acts import fresh_key
from campaigns.founding import found_campaign
from campaigns.games import GAMES
from campaigns.models import Campaign, Entry, SignInLink, User
from campaigns.seating import stand_in, take_seat
from tests.support.people import text_of

OLD, NEW, HOUR = "salt road lanterns", "nine lamps at the ford", timedelta(hours=1)


@pytest.fixture(autouse=True)
def _quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


class Form:
    """A form as one browser was shown it. Each try starts from the cookies that the browser had then."""

    def __init__(self, page, user=None, action=None, **fields):
        self.browser = Client(enforce_csrf_checks=True)
        if user:
            self.browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
        hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.browser.get(page).text)
        self.action, self.fields = action or page, dict(hidden) | fields

    def send(self, browser=None):
        if not browser:
            browser = Client(enforce_csrf_checks=True)
            browser.cookies = deepcopy(self.browser.cookies)
        return browser.post(self.action, self.fields, follow=True)


def who(response):
    return str(get_user(response.client)) if get_user(response.client).is_authenticated else None


def ana():
    return User.objects.create_user("Ana", OLD)


def campaign():
    return found_campaign(User.objects.create_user("Marta"), "The Salt Road", GAMES["geoza"]).campaign


def seat_link():
    seat = campaign().seats.create(user=stand_in("Ana"), role="player", reclaim_token=fresh_key())
    return f"/seat/{seat.reclaim_token}/"


def invite():
    return f"/join/{campaign().invites.get().token}/"


def change_password(user):
    return Form("/account/", user, old_password=OLD, new_password1=NEW, new_password2=NEW)


def delete_account():
    return Form("/account/delete/", take_seat(campaign(), ana()).user, proof=OLD)


def found():
    return Form("/", User.objects.create_user("Ana", is_owner=True), name="Mine", game="geoza")


def end_account():
    owner = User.objects.create_user("Ana", OLD, is_owner=True)
    return Form(f"/people/{User.objects.create_user('Eve').pk}/end/", owner, proof=OLD)


# The form, who is then signed in, and what the page says.
FORMS = {
    "claim": (lambda: Form(SignInLink.objects.issue(None, HOUR), name="Ana", password=OLD), "Ana", "Start a"),
    "sign in": (lambda: Form("/sign-in/", username=ana().name, password=OLD), "Ana", "Your campaigns"),
    "link": (lambda: Form(SignInLink.objects.issue(ana(), HOUR)), "Ana", "Your campaigns"),
    "link over another": (
        lambda: Form(SignInLink.objects.issue(ana(), HOUR), User.objects.create_user("Ben")),
        "Ana",
        "Your campaigns",
    ),
    "recover": (
        lambda: Form(SignInLink.objects.issue_recovery(ana(), HOUR), password=NEW),
        "Ana",
        "Your password is set",
    ),
    "join": (lambda: Form(invite(), name="Ana", password=OLD), "Ana", "Ana joined the table"),
    "join as": (lambda: Form(invite(), ana()), "Ana", "Sign out Ana"),
    "take my seat": (lambda: Form(seat_link(), name="Ana", password=OLD), "Ana", "Ana reclaimed their"),
    "take it as": (lambda: Form(seat_link(), ana()), "Ana", "Ana reclaimed their"),
    "change password": (lambda: change_password(ana()), "Ana", "Your password is changed"),
    "found": (found, "Ana", "Invite your players"),
    "end an account": (end_account, "Ana", "The account is ended"),
    "sign out": (lambda: Form("/", ana(), action="/sign-out/"), None, "New here?"),
    "delete account": (delete_account, None, "Your account is deleted"),
}


def stored():
    return [model.objects.count() for model in (User, Campaign, Entry, SignInLink)]


def assert_ends(response, name, words):
    assert (response.status_code, who(response), text_of(response).count(words)) == (200, name, 1)


@pytest.mark.parametrize("kind", FORMS)
def test_a_repeat_ends_as_the_first_did_whether_or_not_its_answer_was_read(db, kind):
    make, name, words = FORMS[kind]
    form = make()
    first = form.send()
    assert_ends(first, name, words)
    after_one = stored()
    assert_ends(form.send(first.client), name, words)
    assert_ends(form.send(), name, words)
    assert stored() == after_one


@pytest.mark.parametrize("kind", FORMS)
def test_so_do_two_at_once(transactional_db, kind):
    make, name, words = FORMS[kind]
    form, together = make(), Barrier(2)

    def tap(_):
        try:
            together.wait()
            return form.send()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        for response in list(pool.map(tap, range(2))):
            assert_ends(response, name, words)
    assert Campaign.objects.count() <= 1


@pytest.mark.parametrize("kind", ["claim", "link", "recover", "take my seat"])
def test_a_used_link_is_dead_for_any_other_browser(db, kind):
    form, other = FORMS[kind][0](), Form("/sign-in/")
    form.send()
    copied = form.send(other.browser)
    assert (copied.status_code, who(copied)) == (403, None)
    form.fields["csrfmiddlewaretoken"] = other.fields["csrfmiddlewaretoken"]
    own = form.send(other.browser)
    assert (own.status_code, who(own)) == (410, None)


@pytest.mark.parametrize("since", ["signing out", "a new password", "an hour"])
def test_a_repeat_signs_nobody_in_after(db, since, monkeypatch):
    form = FORMS["link"][0]()
    browser = form.send().client
    if since == "signing out":
        browser.post("/sign-out/", headers={"X-CSRFToken": browser.cookies["geoza_csrf"].value})
    elif since == "a new password":
        change_password(User.objects.get()).send()
    else:
        later = timezone.now() + HOUR
        monkeypatch.setattr(timezone, "now", lambda: later)
    again = form.send()
    assert (again.status_code, who(again)) == (410, None)


def test_another_password_is_not_taken_for_a_repeat(db):
    form = FORMS["recover"][0]()
    form.send()
    form.fields["password"] = "yet another phrase"
    assert form.send().status_code == 410
    assert User.objects.get().check_password(NEW)


@pytest.mark.parametrize("page", ["/account/", "/people/"])
def test_reloading_the_page_of_a_link_shows_the_same_one_and_never_revives_it(db, page):
    owner = User.objects.create_user("Olga", is_owner=True)
    form = Form(page, owner, "/account/device/" if page == "/account/" else f"/people/{ana().pk}/recovery/")
    first, second = (re.search(r"/(link|recover)/[\w-]+/", form.send().text)[0] for _ in range(2))
    assert (first, SignInLink.objects.count()) == (second, 1)
    assert who(Form(first, password=NEW).send())
    assert form.send().status_code == 410
    assert Client().get(first).status_code == 410


@pytest.mark.parametrize(
    ("who", "route", "fields"),
    [
        ("ana", "leave", {}),
        ("guide", "delete-campaign", {"name": "The Salt Road"}),
        ("guide", "hand-campaign-over", {}),
    ],
)
def test_an_act_that_takes_away_the_right_to_it_can_be_repeated(table, who, route, fields):
    path = table.url(route, *[table.ana.seat.pk] if route == "hand-campaign-over" else [])
    first, second = (getattr(table, who).do(path, key="same", **fields) for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]


@pytest.mark.slow
def test_two_taps_add_one_demo(transactional_db):
    form = Form("/", User.objects.create_user("Olga", is_owner=True), "/demo/")

    def tap(_):
        try:
            return form.send().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tap, range(2))) == [200, 200]
    assert Campaign.objects.count() == len(GAMES)
