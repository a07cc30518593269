"""What goes with a person from one seat of a campaign to another."""

from django.db.models import Max, Min, Q, QuerySet

from .acts import Acting
from .entries import CampaignImport, NoteEdit, SeatChange
from .models import Audience, Entry, Note, Pdf, Reply, Seat


def take_along(acting: Acting, earlier: Seat) -> None:
    """All that was made on the earlier seat. If it is an imported player's, what came with it stays."""
    notes, personas = acting.campaign.notes.filter(author=earlier), earlier.personas.all()
    entries, acts = (acting.campaign.entries.filter(**{role: earlier}) for role in ("owner", "actor"))
    if earlier.kept_for:
        imports = acting.campaign.entries.filter(kind=CampaignImport.kind)
        imported = imports.aggregate(last=Max("number", default=0))["last"]
        entries, acts = entries.filter(number__gt=imported), acts.filter(number__gt=imported)
        notes = notes.filter(Q(readers=Note.Readers.PRIVATE) | Q(pk__in=_notes_begun_after(acting, imported)))
        begun = personas.annotate(first_entry=Min("ledger__entry")).filter(first_entry__in=entries)
        personas = personas.filter(pk__in=list(begun.values_list("pk", flat=True)))
    else:
        _take_attendance(acting, earlier)
    notes.update(author=acting.seat)
    personas.update(seat=acting.seat)
    _take_entries(acting, entries, but_those_of=list(earlier.personas.values_list("pk", flat=True)))
    used_keys = (
        acting.campaign.entries.filter(actor=acting.seat).exclude(request_key=None).values("request_key")
    )
    acts.exclude(request_key__in=used_keys).update(actor=acting.seat)
    Pdf.objects.filter(seat=earlier).delete()


def _notes_begun_after(acting: Acting, number: int) -> set[int]:
    written = acting.campaign.entries.filter(kind=NoteEdit.kind).values_list("data__note", flat=True)
    return set(written.filter(number__gt=number)) - set(written.filter(number__lt=number))


def _take_attendance(acting: Acting, earlier: Seat) -> None:
    for session in acting.campaign.sessions.filter(attendees=earlier):
        session.attendees.remove(earlier)
        session.attendees.add(acting.seat)
    if Reply.objects.filter(seat=earlier).exists():
        Reply.objects.filter(seat=acting.seat).delete()
        Reply.objects.filter(seat=earlier).update(seat=acting.seat)


def _take_entries(acting: Acting, entries: QuerySet[Entry], but_those_of: list[int]) -> None:
    of_personas = Q(data__persona__in=but_those_of) | Q(ledger_lines__persona__in=but_those_of)
    staying = acting.campaign.entries.filter(of_personas)
    moving = entries.exclude((Q(pk__in=staying) | Q(root__in=staying)) & ~Q(audience=Audience.AUTHOR))
    secrets = list(moving.filter(on_table=True).exclude(audience__in=(Audience.TABLE, Audience.GUIDES)))
    moving.update(owner=acting.seat)
    # What is worked out from the log, as the search is, looks at a card again only when it is amended.
    for entry in secrets:
        text = f"{acting.seat} brought this from their earlier seat."
        acting.log(
            SeatChange(), text, amends=entry, owner_id=acting.seat.pk, audience=Audience.OWNER, on_table=False
        )
