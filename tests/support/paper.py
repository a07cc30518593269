"""Reading PDFs, and sheets with too much on them."""

import re
from io import BytesIO

from django.utils import timezone
from pypdf import PdfReader

from campaigns.models import PrintJob
from games.geoza.library.copies import AspectCopy, SkillCopy
from printing.queue import make_pdf
from rolls.models import Recap
from tests.support.people import fresh

LONG_NAME = "Wilhelmina " + "Maximiliana-Theodosia " * 2 + "Featherstonehaugh of Marl"
SKILLS = [f"Knack{number:02}" for number in range(60)]
ASPECTS = [f"Quirk{number:02}" for number in range(25)]
WORDS = [f"word{number:04}" for number in range(3000)]


def opened(response):
    assert response["Content-Type"] == "application/pdf", response.content[-400:]
    return PdfReader(BytesIO(response.content))


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def text_in(response):
    return " ".join(pages_of(opened(response)))


def ordered(person, slug, **options):
    """The job for a long document. Inside a test's transaction no worker is woken."""
    path = person.do(person.seat.campaign.url("document", slug), **options)["HX-Redirect"]
    return PrintJob.objects.get(pk=path.split("/")[-2])


def made(person, slug, **options):
    job = ordered(person, slug, **options)
    make_pdf(job.pk)
    return person.get(person.seat.campaign.url("print-job-pdf", job.pk))


def return_address(person, persona):
    """What the code on the persona's sheet holds, if it is printed now."""
    page = person.get(persona.url("sheet-print")).content.decode()
    return re.search(r'<div class="code"><a href="([^"]+)"', page)[1]


def publish(campaign, number, text, title="", draft="", published=True):
    session = campaign.sessions.create(number=number, title=title, ended_at=timezone.now())
    when = timezone.now() if published else None
    Recap.objects.create(session=session, text=text, draft=draft or text, published_at=when)


def crowded(persona):
    """A Geoza persona with 60 skills, 25 Aspects, a 3,000-word note and an 80-letter name."""
    build = persona.build
    skills = {name: SkillCopy(key=name, name=name, rolls_on=("Aura",)) for name in SKILLS}
    aspects = {name: AspectCopy(key=name, name=name) for name in ASPECTS}
    bought = {f"skill|{name}": 1 for name in SKILLS} | {f"aspect|{name}": 1 for name in ASPECTS}
    build = build.but(
        skills=build.skills | skills, aspects=build.aspects | aspects, bought=build.bought | bought
    )
    persona.build_json, persona.name, persona.notes = build.model_dump_json(), LONG_NAME, " ".join(WORDS)
    persona.save()
    return fresh(persona)
