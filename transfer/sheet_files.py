"""One persona as a file, to keep or to take to another campaign. docs/formats.md describes it."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from campaigns.acts import Act, act
from campaigns.games import GAMES
from campaigns.models import Seat
from personas import ledger
from personas.differences import as_read_by
from personas.entries import SheetImport
from personas.hooks import persona_hooks
from personas.lifecycle import add_persona
from personas.models import Persona, Portrait
from personas.models.personas import NOTE_FIELDS, NOTE_LIMIT
from toolkit.pictures import whole_jpeg
from toolkit.refusals import NotAllowed, Refusal
from toolkit.text import short_digest

from .files.formats import PERSONA, Header
from .files.untrusted import one_line, storable, trying

MEGABYTES = 2
LARGEST_IN_A_BUILD = 9999

_Note = Annotated[str, Field(max_length=NOTE_LIMIT), AfterValidator(storable)]


class SheetFile(Header):
    game: Annotated[str, Field(max_length=20)]
    name: Annotated[str, AfterValidator(one_line), Field(min_length=1, max_length=80)]
    is_npc: bool
    is_finished: bool
    points: dict[str, Annotated[int, Field(ge=-(10**6), le=10**6)]]
    build: dict[str, Any]
    gear: _Note
    notes: _Note
    private_notes: _Note
    portrait: Annotated[bytes, AfterValidator(whole_jpeg)] | None


def file_of(persona: Persona, reader: Seat | None = None) -> bytes:
    """For someone who runs the persona, since it holds the private notes. By default, that is its player."""
    sheet = SheetFile.model_construct(
        **PERSONA.stamp(),
        game=persona.campaign.game_key,
        name=persona.name,
        is_npc=persona.is_npc,
        is_finished=persona.status in Persona.FINISHED,
        points=persona.points,
        build=as_read_by(reader, persona, persona.build).model_dump(mode="json"),
        portrait=bytes(persona.portrait.jpeg) if persona.portrait_digest else None,
        **{name: getattr(persona, name) for name in NOTE_FIELDS},
    )
    return sheet.model_dump_json(indent=2).encode()


def read_file(content: bytes) -> SheetFile:
    try:
        return PERSONA.read(SheetFile, content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise PERSONA.unreadable() from None


@act
def bring_in(act: Act, sheet: SheetFile) -> None:
    """A file can say anything, so a player's waits for the guide's approval."""
    game = act.campaign.game
    if sheet.game != game.key:
        title = GAMES[sheet.game].title if sheet.game in GAMES else "another game"
        raise Refusal(f"{sheet.name} was made for {title}, and this campaign plays {game.title}.")
    if sheet.is_npc and not act.seat.is_guide:
        raise NotAllowed(f"{sheet.name} is an NPC, which only the {game.guide} can import.")
    persona = add_persona(
        act,
        name=sheet.name,
        build_json=json.dumps(sheet.build),
        is_npc=sheet.is_npc,
        hidden=sheet.is_npc,
        portrait_digest=short_digest(sheet.portrait) if sheet.portrait else "",
        **{name: getattr(sheet, name) for name in NOTE_FIELDS},
    )
    if sheet.portrait:
        Portrait.objects.create(persona=persona, jpeg=sheet.portrait)
    with trying(PERSONA, "the sheet"):
        check_build(persona)
        _place(act, persona, sheet)
    act.redraw = True


def _place(act: Act, persona: Persona, sheet: SheetFile) -> None:
    hooks, points = persona_hooks(act.campaign.game), sheet.points
    check_points(persona, points)
    if sheet.is_npc or (sheet.is_finished and not persona.sheet.missing):
        persona.status = Persona.Status.READY if act.seat.is_guide else Persona.Status.SUBMITTED
    if points or persona.status == Persona.Status.READY:
        points = hooks.opening_points(persona.sheet) | points
    in_play = persona.status == Persona.Status.READY
    persona.exceptions = persona.sheet.problems if in_play else []
    persona.build_json = persona.build.model_dump_json()
    persona.save(update_fields=["status", "exceptions", "build_json"])
    text = f"{act.seat} imported {persona} from a file."
    ledger.record(act, persona, SheetImport(), text, points=points, on_table=in_play)


def check_points(persona: Persona, points: dict[str, int]) -> None:
    hooks = persona_hooks(persona.campaign.game)
    if unknown := set(points) - set(hooks.point_names):
        raise Refusal(f"the game has no points called “{min(unknown)[:40]}”")
    if any(points.get(kind, 0) < 0 for kind in hooks.awards):
        raise Refusal("it holds fewer than no points")
    # A game may roll or draw once for each of its other points.
    if any(abs(held) > LARGEST_IN_A_BUILD for kind, held in points.items() if kind not in hooks.awards):
        raise Refusal(f"it holds more than {LARGEST_IN_A_BUILD} points of one kind")


def check_build(persona: Persona) -> None:
    try:
        storable(json.loads(persona.build_json), LARGEST_IN_A_BUILD)
    except ValueError as error:
        raise Refusal(f"the build is wrong ({error})") from None
    if persona.build.format != type(persona.build).model_fields["format"].default:
        raise Refusal("the build is in a format that this release does not know")
    if not persona.sheet.is_possible:
        raise Refusal("it has a rating that the game does not allow")
    # Working out all of its values finds a choice that names what the build does not hold.
    _ = persona.sheet.facts, persona.sheet.terms, persona.sheet.problems
