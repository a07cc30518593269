"""Gives a campaign that release 0.2.0 stored the secrecy that it would have if played today.

A migration runs this on the models of its time, and an import on a version 1 file. So it may use only
the columns that both have, and it reads the sentences that 0.2.0 wrote, which will never change.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Q

_FOR_GOOD = 2**31


def bring_forward(campaign_id: int, get_model: Callable[[str], Any]) -> None:
    entries = get_model("campaigns.Entry").objects.filter(campaign=campaign_id)
    seats = get_model("campaigns.Seat").objects.filter(campaign=campaign_id).order_by("pk")
    terms = _terms_as_guide(entries, list(seats.select_related("user")))
    written = entries.filter(kind="journal").order_by("-number").values_list("data__note", "number")
    first_written = dict(written)
    for note in get_model("campaigns.Note").objects.filter(campaign=campaign_id).defer("text"):
        if any(seat == note.author_id and end > first_written.get(note.pk, 0) for seat, _, end in terms):
            note.is_by_guide = True
            note.save(update_fields=["is_by_guide"])
    for entry in entries.filter(kind="note").iterator():
        by_guide = any(seat == entry.actor_id and start < entry.number < end for seat, start, end in terms)
        entries.filter(pk=entry.pk).update(data=entry.data | {"by_guide": by_guide})
    _withdraw_words(entries)
    # A hidden NPC's spend stayed hidden when it came after its roll was revealed.
    entries.filter(kind="spend", audience="guides", amends__audience="table").update(audience="table")


def _terms_as_guide(entries: Any, seats: list[Any]) -> list[tuple[int, int, int]]:
    """Each is a seat, and the log entries between which it ran the campaign."""
    since, terms = {seat.pk: 0 for seat in seats[:1]}, []
    for number, actor, text in (
        entries.filter(kind="seats").order_by("number").values_list("number", "actor", "text")
    ):
        for seat in seats:
            name, is_actor = seat.user.name, seat.pk == actor
            if text in (f"{name} is now a player.", f"{name} is now a spectator.") or (
                is_actor and (" handed the campaign over to " in text or text.endswith(" joined the table."))
            ):
                if seat.pk in since:
                    terms.append((seat.pk, since.pop(seat.pk), number))
            elif text.startswith(f"{name} is now a ") or text.endswith(f" the campaign over to {name}."):
                since.setdefault(seat.pk, number)
    # An imported seat may have another name today than the log gives it.
    since = {seat.pk: 0 for seat in seats if seat.role == "guide"} | since
    return terms + [(seat, start, _FOR_GOOD) for seat, start in since.items()]


def _withdraw_words(entries: Any) -> None:
    """An undone note, and the entry that undid it and quotes it, are left with their author."""
    with_reason = Q(amends__kind="award", amends__text__contains=": ")
    voids = entries.filter(Q(amends__kind__in=("note", "story", "handout")) | with_reason, kind="void")
    for void, words, author in list(voids.values_list("pk", "amends", "amends__actor")):
        entries.filter(pk__in=(void, words)).update(audience="author", owner=author)
