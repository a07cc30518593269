from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from campaigns.models import NextSession
from tests.history.reading import publish
from tests.support.geoza import ROLL_A

FAR_OFF = "2199-03-04T19:30:00+02:00"


def plan(table, starts_at=FAR_OFF, **data):
    table.guide.do(table.url("plan-session"), starts_at=starts_at, hours=3, **data)


def event(table):
    (only,) = Calendar.from_ical(table.ana.get(table.url("calendar")).content).events
    return only


def test_the_next_session_downloads_and_a_change_replaces_it(table):
    assert table.ana.get(table.url("calendar")).status_code == 404
    plan(table, title="Salt; smoke, 龍" * 5, place="Ben's\nBEGIN:VEVENT")
    first = event(table)
    assert (first.start, first.duration) == (datetime(2199, 3, 4, 17, 30, tzinfo=UTC), timedelta(hours=3))
    assert first["summary"] == "The Salt Road, Session 1: " + "Salt; smoke, 龍" * 5
    plan(table, "2199-03-05T19:30:00Z")
    assert (event(table)["uid"], event(table)["sequence"]) == (first["uid"], first["sequence"] + 1)


@pytest.mark.parametrize(
    "when", ["", "soon", "2001-01-01T10:00Z", "9999-12-31T23:59-12:00", "2199-02-30T10:00"]
)
def test_a_time_that_cannot_be_is_refused(table, when):
    refusal = table.guide.refused(table.url("plan-session"), starts_at=when, hours=3)
    assert "Enter a date and a time" in refusal or "has passed" in refusal


def test_replies_are_for_one_time(table):
    plan(table)
    table.ana.do(table.url("reply"), coming=True, shown_time=FAR_OFF)
    for coming in (True, False):
        table.ben.do(table.url("reply"), coming=coming, shown_time=FAR_OFF)
    plan(table, title="Named later")
    assert "Coming: Ana Not coming: Ben" in table.guide.read(table.url("campaign-home"))
    plan(table, "2199-03-05T19:30:00Z")
    assert "Coming" not in table.guide.read(table.url("campaign-home"))
    assert "moved" in table.ana.refused(table.url("reply"), coming=True, shown_time=FAR_OFF)
    table.guide.do(table.url("call-off"))
    assert "None is planned" in table.ana.read(table.url("campaign-home"))


def test_opening_a_session_uses_up_only_a_plan_that_is_due(table):
    plan(table, title="Far off")
    table.open_session()
    table.end_session()
    assert "Session 2: Far off" in table.ana.read(table.url("campaign-home"))
    plan(table, (timezone.now() + timedelta(hours=1)).isoformat(), title="Tonight")
    assert 'value="Tonight"' in table.guide.get(table.url("open-session")).text
    table.open_session()
    assert str(table.campaign.open_session) == "Session 2: Tonight"
    assert not NextSession.objects.exists()


def test_attendance_is_taken_from_the_log_and_can_be_corrected(table):
    ilse, _ = table.ilse, table.bran
    table.open_session()
    table.roll(table.ana, ilse, **ROLL_A)
    table.end_session()
    assert "At the table: Marta, Ana Search" in table.ben.read(table.url("session-log", 1))
    edit = {"title": "Renamed", "opened_at": "2020-05-06T07:08Z"}
    table.guide.do(table.url("edit-session", 1), attendees=[table.ben.seat.pk], **edit)
    page = table.ben.read(table.url("session-log", 1))
    assert "Session 1: Renamed 06 May 2020, 07:08 UTC At the table: Ben Search" in page
    assert "Who came" in table.guide.refused(
        table.url("edit-session", 1), attendees=[table.outsider.seat.pk], **edit
    )


def test_home_says_what_waits_for_each_seat(table):
    home = table.url("campaign-home")
    assert "Build your persona" in table.ben.read(home)
    table.open_session()
    table.award(table.ilse, "xp", 4)
    table.end_session()
    table.ben.do(
        table.edit(table.ben, table.draft(table.ben, "Bran"), "buy", trait="renown", to=99).url("finish")
    )
    table.draft(table.ana, "Second")
    to_dos = ["Bran waits for your approval", "Publish the recap", "Ilse has 4 XP", "Finish building Second"]

    def waiting_for(person):
        return [to_do for to_do in to_dos if to_do in person.read(home)]

    assert [*map(waiting_for, (table.guide, table.ana, table.ben))] == [to_dos[:2], to_dos[2:], []]
    publish(table, "We won.")
    assert waiting_for(table.guide) == to_dos[:1]


def test_home_asks_the_guide_what_becomes_of_a_leavers_persona(table):
    assert table.bran.status == "ready"
    table.ben.do(table.url("leave"))
    to_do = "Ben has left: hand over or retire Bran"
    assert to_do in table.guide.read(table.url("campaign-home"))
    table.guide.do(table.bran.url("hand-over"), heir=table.ana.seat.pk)
    assert to_do not in table.guide.read(table.url("campaign-home"))
