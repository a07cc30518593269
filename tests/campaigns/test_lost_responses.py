"""A page asks what became of a request whose answer it never got."""

from django.urls import reverse


def arrived(person, key):
    return person.get(reverse("arrival", args=[key])).json()["arrived"]


def test_only_its_sender_learns_that_a_request_arrived(table):
    assert not arrived(table.ana, "one-key")
    table.ana.do(table.url("table-note"), text="We ride", key="one-key")
    assert [arrived(person, "one-key") for person in (table.ana, table.ben, table.guide)] == [
        True,
        False,
        False,
    ]
