"""WeasyPrint without a server: the yardstick for a sheet, and the chronicle's time and memory."""

import gc
import subprocess
import sys
from functools import cache, partial
from random import Random
from statistics import median
from time import process_time
from timeit import timeit

from django.test import RequestFactory, override_settings
from django.utils import timezone

from campaigns.models import Campaign, Seat
from personas.models import Persona
from printing.chronicle import chronicle
from printing.documents import PrintRequest, asset_paths
from printing.renderer import render_pdf
from printing.sheets import sheet
from rolls.models import Recap

from .sites import verdict

# An address for phones, so that each sheet has its QR code.
SITE = "http://table.example.org"
SESSIONS = (25, 50, 100)
WORDS_A_RECAP = 800
MOST_MB = 500
NEARLY_LINEAR = 1.25

_WORDS = "the a of and we found *ferryman* road **Ilse** bell under water nobody spoke until morning crossed"
# In a new interpreter, as a job is. It watches its own memory, as getrusage would count the parent's.
_ONE_JOB = """
import io, sys, time, django, psutil, pypdf, threading
django.setup()
from campaigns.printing.renderer import render_pdf
peak, me = 0, psutil.Process()
def watch():
    global peak
    while True:
        peak = max(peak, me.memory_info().rss)
        time.sleep(0.05)
threading.Thread(target=watch, daemon=True).start()
render_pdf("<html lang=en>Warm", sys.argv[1:])
start = time.process_time()
pdf = render_pdf(sys.stdin.buffer.read().decode(), sys.argv[1:])
print(time.process_time() - start, peak / 1e6, len(pypdf.PdfReader(io.BytesIO(pdf)).pages))
"""


def two_plain_pages() -> None:
    """With WeasyPrint's own fonts and styles, and no tags."""
    import weasyprint

    weasyprint.HTML(string=_tables()).write_pdf()


@cache
def _tables() -> str:
    """As many rows as two pages hold, which depends on the system's fonts."""
    import weasyprint

    def table(rows: int) -> str:
        row = "<tr><td>Animal Handling</td><td>Coordination</td><td>{}</td><td>4</td><td>+3</td></tr>"
        return f"<table>{''.join(map(row.format, range(rows)))}</table>"

    tries = map(table, range(90, 0, -4))
    return next(html for html in tries if len(weasyprint.HTML(string=html).render().pages) <= 2)


def sheet_against_plain_pages(persona: Persona, samples: int) -> tuple[float, float]:
    """Medians of processor time, which other work on the machine hardly moves."""
    with override_settings(GEOZA_URL=SITE):
        document = sheet(PrintRequest(RequestFactory().get("/"), persona.seat), persona)
        draw = partial(render_pdf, document.html, asset_paths(document.stylesheets))
    pairs = [
        [timeit(each, number=1, timer=process_time, setup=_collect) for each in (draw, two_plain_pages)]
        for _ in range(1 + samples)
    ]
    return median(ours for ours, _ in pairs[1:]), median(plain for _, plain in pairs[1:])


def _collect() -> None:
    """So that neither pays for the other's garbage. timeit turns the collector off."""
    gc.enable()
    gc.collect()


def write_recaps(campaign: Campaign, random: Random) -> None:
    for number in range(1, max(SESSIONS) + 1):
        session, _ = campaign.sessions.get_or_create(number=number, defaults={"ended_at": timezone.now()})
        paragraphs = (" ".join(random.choices(_WORDS.split(), k=80)) for _ in range(WORDS_A_RECAP // 80))
        Recap.objects.update_or_create(
            session=session, defaults={"text": ".\n\n".join(paragraphs), "published_at": timezone.now()}
        )


def chronicles(seat: Seat) -> None:
    each: list[float] = []
    for sessions in SESSIONS:
        book = chronicle(PrintRequest(RequestFactory().get("/", {"last": sessions}), seat))
        command = [sys.executable, "-c", _ONE_JOB, *asset_paths(book.stylesheets)]
        said = subprocess.run(command, input=book.html.encode(), capture_output=True, check=True).stdout
        took, megabytes, pages = map(float, said.split())
        each.append(took / sessions)
        print(
            f"| Chronicle of {sessions} sessions, {pages:.0f} pages | Linear, under {MOST_MB} MB |"
            f" {took:.1f} s of processor, {1000 * each[-1]:.0f} ms a session"
            f"{verdict(each[-1] <= NEARLY_LINEAR * each[0])};"
            f" {megabytes:.0f} MB{verdict(megabytes < MOST_MB)} |",
            flush=True,
        )
