"""A sheet on paper: as a PDF, or as a page for the browser to print."""

import logging
from base64 import b64encode
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header

from campaigns import jobs
from campaigns.access import seated
from campaigns.models import Seat

from ..access import seen_persona
from ..games import house_rules_of
from ..models import Persona
from ..printer import render_pdf

logger = logging.getLogger(__name__)

_LETTER_COUNTRIES = ("-us", "-ca", "-mx", "-ph")


@seated
def sheet_pdf(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = seen_persona(seat, persona_id)
    context = _context(request, seat, persona)
    html = render_to_string(seat.campaign.game.template("paper"), context | {"in_browser": False})
    stylesheets = [str(settings.ASSET_DIR / "static" / name) for name in context["stylesheets"]]
    if not connection.in_atomic_block:
        # Others can use the pooled connection while this request waits.
        connection.close()
    try:
        pdf = jobs.run(render_pdf, html, stylesheets)
    except jobs.JobFailed:
        logger.exception("No worker made the PDF.")
        pdf = None
    if pdf is None:
        return redirect(f"{persona.url('sheet-print')}?paper={context['paper']}&no_pdf=1")
    name = "".join(letter if letter.isalnum() or letter in "-'" else " " for letter in persona.name)
    disposition = content_disposition_header(False, f"{' '.join(name.split()) or 'sheet'}.pdf")
    return HttpResponse(pdf, content_type="application/pdf", headers={"Content-Disposition": disposition})


@seated
def sheet_print(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    context = _context(request, seat, seen_persona(seat, persona_id))
    context |= {"in_browser": True, "no_pdf": "no_pdf" in request.GET}
    return render(request, seat.campaign.game.template("paper"), context)


def _context(request: HttpRequest, seat: Seat, persona: Persona) -> dict[str, Any]:
    language = request.headers.get("Accept-Language", "").split(",")[0].lower()
    usual_paper = "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"
    campaign = seat.campaign
    return {
        "campaign": campaign,
        "persona": persona,
        "sheet": persona.sheet,
        "rules": house_rules_of(campaign),
        "portrait": b64encode(persona.portrait.jpeg).decode() if persona.portrait_digest else "",
        "today": timezone.now().date(),
        "paper": "letter" if request.GET.get("paper", usual_paper).lower() == "letter" else "a4",
        "stylesheets": ["css/paper.css", f"css/{campaign.game_key}-paper.css"],
    }
