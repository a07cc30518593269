"""Acts on the parts of a sheet that no rule governs: its name, notes and portrait."""

from django.core.files.uploadedfile import UploadedFile
from django.shortcuts import get_object_or_404
from PIL import ImageOps

from campaigns.acts import Act, act
from campaigns.models.visibility import seen_by
from toolkit import pictures
from toolkit.refusals import EditClash
from toolkit.text import digest_of, short_digest

from . import ledger, note_history
from .access import controlled_persona
from .entries import Change, OfPersona, PortraitChange, SheetChange
from .models import Persona, Portrait

PORTRAIT_SIZE = (600, 750)


@act
def rename(act: Act, persona_id: int, name: str) -> None:
    persona = controlled_persona(act.seat, persona_id)
    if name != persona.name:
        changes = [Change("Name", persona.name, name)]
        _set(act, persona, "name", name, SheetChange(changes=changes, renames=True))
        act.redraw = True


@act
def write_note(act: Act, persona_id: int, field: str, text: str, opened_digest: str) -> None:
    persona = controlled_persona(act.seat, persona_id)
    stored = getattr(persona, field)
    if text != stored and digest_of(stored) != opened_digest:
        raise EditClash
    _set_note(act, persona, field, text)


@act
def restore_note(act: Act, persona_id: int, number: int) -> None:
    """Back to the text before that entry. This is a save like any other, so it loses nothing."""
    persona = controlled_persona(act.seat, persona_id)
    line = get_object_or_404(persona.ledger.filter(seen_by(act.seat, "entry__")), entry__number=number)
    _set_note(act, persona, *note_history.text_before(persona, line.entry, act.seat))


def _set_note(act: Act, persona: Persona, field: str, text: str) -> None:
    if text != (stored := getattr(persona, field)):
        _set(act, persona, field, text, note_history.save_of(field, stored, text))


def _set(act: Act, persona: Persona, field: str, value: str, data: OfPersona) -> None:
    setattr(persona, field, value)
    persona.save(update_fields=[field])
    ledger.record(act, persona, data, f"{act.seat} edited {persona}.", on_table=False)


@act
def set_portrait(act: Act, persona_id: int, jpeg: bytes | None) -> None:
    persona = controlled_persona(act.seat, persona_id)
    Portrait.objects.filter(persona=persona).delete()
    if jpeg:
        Portrait.objects.create(persona=persona, jpeg=jpeg)
    persona.portrait_digest = short_digest(jpeg) if jpeg else ""
    persona.save(update_fields=["portrait_digest"])
    text = f"{act.seat} {'changed' if jpeg else 'removed'} the portrait of {persona}."
    ledger.record(act, persona, PortraitChange(), text)
    act.redraw = True


def portrait_from(upload: UploadedFile) -> bytes:
    upright = pictures.opened(upload, 2 * PORTRAIT_SIZE[1])
    return pictures.as_jpeg(ImageOps.fit(upright, PORTRAIT_SIZE, centering=(0.5, 0.3)))
