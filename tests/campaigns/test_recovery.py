"""Recovery links: who may make one, and what it does."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import SignInLink, User
from tests.support.people import Person, text_of

OLD, NEW = "salt road lanterns", "nine lamps at the ford"


@pytest.fixture(autouse=True)
def _quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def with_password(person, **fields):
    person.user.set_password(OLD)
    User.objects.filter(pk=person.user.pk).update(password=person.user.password, **fields)
    person.client.force_login(person.user, "django.contrib.auth.backends.ModelBackend")
    return person


@pytest.fixture
def owner(db):
    return with_password(Person("Olga"), is_owner=True)


@pytest.fixture
def ana(table):
    return with_password(table.ana)


def link_for(person, owner):
    page = owner.do(reverse("recovery-link", args=[person.user.pk])).content.decode()
    return re.search(r'value="[^"]*(/recover/[\w-]+/)"', page)[1]


def sign_in(password):
    return Client().post(reverse("sign-in"), {"username": "Ana", "password": password}).status_code


def test_a_link_sets_a_password_once_and_ends_all_that_the_old_one_opened(owner, ana):
    assert [sign_in("a wrong guess") for _ in range(10)][-1] == 429
    link, device = link_for(ana, owner), Client()
    device_link = SignInLink.objects.issue(ana.user, timedelta(hours=1))
    assert "signs you in here as Ana" in text_of(Client().get(link))
    assert "too common" in text_of(device.post(link, {"password": "password1"}))

    assert "Sign out Ana" in text_of(device.post(link, {"password": NEW}, follow=True))
    assert Client().post(link, {"password": OLD}).status_code == 410
    assert Client().post(device_link).status_code == 410
    assert ana.get(reverse("home")).status_code == 302
    assert (sign_in(OLD), sign_in(NEW)) == (200, 302)


def test_only_a_hash_is_kept_and_a_link_is_replaced_or_expires(owner, ana, monkeypatch):
    first, second = link_for(ana, owner), link_for(ana, owner)
    assert second.split("/")[2] not in str(SignInLink.objects.values().get())
    assert (Client().get(first).status_code, Client().get(second).status_code) == (410, 200)
    tomorrow = timezone.now() + timedelta(hours=24)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert Client().post(second, {"password": NEW}).status_code == 410


def test_a_link_is_good_only_for_its_own_purpose(owner, ana):
    recovery, device = link_for(ana, owner), SignInLink.objects.issue(ana.user, timedelta(hours=1))
    assert Client().post(device.replace("/link/", "/recover/"), {"password": NEW}).status_code == 410
    assert Client().post(recovery.replace("/recover/", "/link/")).status_code == 410


def test_a_guide_cannot_make_one_for_their_own_player(table, ana):
    assert table.guide.get(reverse("people")).status_code == 404
    assert table.guide.post(reverse("recovery-link", args=[ana.user.pk])).status_code == 404
    assert "forgotten password" not in table.guide.read(reverse("account"))
    assert not SignInLink.objects.exists()


def test_the_owner_is_offered_neither_themselves_nor_an_account_that_has_no_password(owner, ana, table):
    assert re.findall(r"Make a link for (\w+)", owner.read(reverse("people"))) == ["Ana"]
    for person in (owner, table.ben):
        assert owner.post(reverse("recovery-link", args=[person.user.pk])).status_code == 404


def test_a_long_list_is_searched(owner):
    for number in range(51):
        User.objects.create_user(f"Player {number:02}", OLD)
    assert "the first 50 of 51" in owner.read(reverse("people"))
    assert re.findall(r"link for (\w+ \d+)", owner.read(reverse("people"), search="ER 50")) == ["Player 50"]
