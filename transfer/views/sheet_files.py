"""Downloading a persona's file, and importing one."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of
from personas.access import controlled_persona
from personas.entries import persona_id_in
from toolkit.downloads import download

from .. import sheet_files
from ..files.formats import PERSONA
from ..files.web import uploaded


@seated
def export_persona(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = controlled_persona(seat, persona_id)
    return download(sheet_files.file_of(persona, seat), persona.name, f"{PERSONA.key}.json")


@require_POST
@seated
def import_persona(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheet = sheet_files.read_file(uploaded(request, PERSONA, sheet_files.MEGABYTES).read())
    receipt = sheet_files.bring_in(seat, key_of(request), sheet)
    return go_to(request, seat.campaign.url("sheet", persona_id_in(receipt.entry)))
