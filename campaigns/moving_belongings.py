"""What goes with a person from one seat of a campaign to another."""

from collections.abc import Callable

from django.db.models import Max, Min, Q, QuerySet

from .acts import Act
from .entries import CampaignImport, NoteEdit, SeatChange
from .models import Audience, Entry, Note, Pdf, Reply, Seat

STEPS: list[Callable[[Act, Seat], None]] = []
"""What other packages move, once all here has been. Each is given the earlier seat."""


def take_along(act: Act, earlier: Seat) -> None:
    """All that was made on the earlier seat. If it is an imported player's, what came with it stays."""
    notes, personas = act.campaign.notes.filter(author=earlier), earlier.personas.all()
    entries, acts = (act.campaign.entries.filter(**{role: earlier}) for role in ("owner", "actor"))
    if earlier.kept_for:
        imports = act.campaign.entries.filter(kind=CampaignImport.kind)
        imported = imports.aggregate(last=Max("number", default=0))["last"]
        entries, acts = entries.filter(number__gt=imported), acts.filter(number__gt=imported)
        notes = notes.filter(Q(readers=Note.Readers.PRIVATE) | Q(pk__in=_notes_begun_after(act, imported)))
        begun = personas.annotate(first_entry=Min("ledger__entry")).filter(first_entry__in=entries)
        personas = personas.filter(pk__in=list(begun.values_list("pk", flat=True)))
    else:
        _take_attendance(act, earlier)
    notes.update(author=act.seat)
    personas.update(seat=act.seat)
    _take_entries(act, entries, but_those_of=list(earlier.personas.values_list("pk", flat=True)))
    used_keys = act.campaign.entries.filter(actor=act.seat).exclude(request_key=None).values("request_key")
    acts.exclude(request_key__in=used_keys).update(actor=act.seat)
    Pdf.objects.filter(seat=earlier).delete()
    for step in STEPS:
        step(act, earlier)


def _notes_begun_after(act: Act, number: int) -> set[int]:
    written = act.campaign.entries.filter(kind=NoteEdit.kind).values_list("data__note", flat=True)
    return set(written.filter(number__gt=number)) - set(written.filter(number__lt=number))


def _take_attendance(act: Act, earlier: Seat) -> None:
    for session in act.campaign.sessions.filter(attendees=earlier):
        session.attendees.remove(earlier)
        session.attendees.add(act.seat)
    if Reply.objects.filter(seat=earlier).exists():
        Reply.objects.filter(seat=act.seat).delete()
        Reply.objects.filter(seat=earlier).update(seat=act.seat)


def _take_entries(act: Act, entries: QuerySet[Entry], but_those_of: list[int]) -> None:
    of_personas = Q(data__persona__in=but_those_of) | Q(ledger_lines__persona__in=but_those_of)
    staying = act.campaign.entries.filter(of_personas)
    moving = entries.exclude((Q(pk__in=staying) | Q(root__in=staying)) & ~Q(audience=Audience.AUTHOR))
    secrets = list(moving.filter(on_table=True).exclude(audience__in=(Audience.TABLE, Audience.GUIDES)))
    moving.update(owner=act.seat)
    # What is worked out from the log, as the search is, looks at a card again only when it is amended.
    for entry in secrets:
        text = f"{act.seat} brought this from their earlier seat."
        act.log(
            SeatChange(), text, amends=entry, owner_id=act.seat.pk, audience=Audience.OWNER, on_table=False
        )
