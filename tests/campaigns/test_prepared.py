"""A query that was compiled once must answer as the ORM does, for every seat and argument."""

import pytest
from django.db.models import Q
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Entry, Seat
from campaigns.prepared import prepared
from personas.models import Persona
from tests.support.scene import Scene


def seen(seat, numbers, after):
    entries = Entry.objects.visible_to(seat).filter(Q(number__in=numbers), number__gt=after)
    return entries.select_related("actor__user").order_by("number")


def cast(seat):
    return Persona.objects.visible_to(seat).with_points().order_by("pk")


@pytest.fixture
def seats(db):
    Scene(), Scene("Twin ")
    return list(Seat.objects.all())


def test_it_finds_what_the_orm_finds(seats):
    quickly, found = prepared(seen), []

    @given(st.sampled_from(seats), st.lists(st.integers(1, 60), max_size=30), st.integers(0, 40))
    def agrees(seat, numbers, after):
        ours, theirs = (
            [(each.pk, each.at, each.data, each.actor.user.name) for each in query(seat, numbers, after)]
            for query in (quickly, seen)
        )
        assert ours == theirs
        found.extend(ours)

    agrees()
    assert found


def test_it_keeps_annotations_and_each_seats_own_view(seats, django_assert_num_queries):
    quickly = prepared(cast)
    for seat in seats:
        with django_assert_num_queries(1):
            ours = [(persona.pk, persona.points) for persona in quickly(seat)]
        assert ours == [(persona.pk, persona.points) for persona in cast(seat)]


def test_a_number_too_large_for_the_database_matches_nothing(seats):
    assert prepared(seen)(seats[0], [10**30], 0) == []
