"""The next session as an iCalendar file."""

from django.utils import timezone

from .models import GameSession, NextSession


def calendar_file(planned: NextSession, number: int, link: str) -> bytes:
    # Imported here, as it would slow every start.
    from icalendar import Calendar, Event

    event = Event()
    details = {
        "uid": str(planned.uid),
        "sequence": planned.sequence,
        "dtstamp": timezone.now(),
        "dtstart": planned.starts_at,
        "dtend": planned.ends_at,
        "summary": f"{planned.campaign}, {GameSession.named(number, planned.title)}",
        "location": planned.place,
        "url": link,
        "description": link,
    }
    for name, value in details.items():
        if value:
            event.add(name, value)
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Geoza Table//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
