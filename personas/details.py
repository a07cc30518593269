"""Acts on the parts of a sheet that no rule governs: its name, notes and portrait."""

from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from campaigns.acts import Turn, act
from campaigns.digests import digest_of
from campaigns.refusals import Refusal

from . import ledger
from .access import run_persona
from .differences import Change
from .models import Persona, Portrait

PORTRAIT_MEGABYTES = 20
PORTRAIT_MEGAPIXELS = 64
PORTRAIT_SIZE = (600, 750)


class NoteClash(Refusal):
    """The note was saved from somewhere else since this copy of it was opened."""


@act
def rename(turn: Turn, persona_id: int, name: str) -> None:
    persona = run_persona(turn.seat, persona_id)
    if name != persona.name:
        _set(turn, persona, "name", name)
        turn.redraw = True


@act
def write_note(turn: Turn, persona_id: int, field: str, text: str, opened_digest: str) -> None:
    persona = run_persona(turn.seat, persona_id)
    stored = getattr(persona, field)
    if text != stored:
        if digest_of(stored) != opened_digest:
            raise NoteClash
        _set(turn, persona, field, text)


def _set(turn: Turn, persona: Persona, field: str, value: str) -> None:
    change = Change(field.replace("_", " ").capitalize(), getattr(persona, field), value)
    setattr(persona, field, value)
    persona.save(update_fields=[field])
    ledger.record(
        turn, persona, "sheet", f"{turn.seat} edited {persona}.", {"changes": [change]}, on_table=False
    )


@act
def set_portrait(turn: Turn, persona_id: int, jpeg: bytes | None) -> None:
    persona = run_persona(turn.seat, persona_id)
    Portrait.objects.filter(persona=persona).delete()
    if jpeg:
        Portrait.objects.create(persona=persona, jpeg=jpeg)
    persona.portrait_digest = digest_of(jpeg)[:16] if jpeg else ""
    persona.save(update_fields=["portrait_digest"])
    text = f"{turn.seat} {'changed' if jpeg else 'removed'} the portrait of {persona}."
    ledger.record(turn, persona, "portrait", text, on_table=False)
    turn.redraw = True


def portrait_from(upload: UploadedFile) -> bytes:
    """A small, upright JPEG. Drawing it afresh also drops the photograph's location and other metadata."""
    if (upload.size or 0) > PORTRAIT_MEGABYTES * 2**20:
        raise Refusal(f"A portrait can be up to {PORTRAIT_MEGABYTES} MB.")
    too_large = Refusal(f"A portrait can be up to {PORTRAIT_MEGAPIXELS} megapixels.")
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            if image.width * image.height > PORTRAIT_MEGAPIXELS * 10**6:
                raise too_large
            image.thumbnail((2 * PORTRAIT_SIZE[1], 2 * PORTRAIT_SIZE[1]))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That file is not a whole JPEG, PNG, WebP or GIF picture.") from None
    cropped = ImageOps.fit(upright, PORTRAIT_SIZE, centering=(0.5, 0.3))
    portrait = Image.new("RGB", PORTRAIT_SIZE, "white")
    portrait.paste(cropped, mask=cropped)
    saved = BytesIO()
    portrait.save(saved, "JPEG", quality=82)
    return saved.getvalue()
