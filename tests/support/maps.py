"""Maps and pins, made as their pages make them."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from journal.models import Map, Pin

CORNERS = (200, 30, 30), (30, 160, 30), (30, 30, 200), (230, 220, 40)


def quartered(size=(600, 400), kind="PNG", **options):
    """An upload with one of `CORNERS` in each quarter, in the order of reading."""
    small = Image.frombytes("RGB", (2, 2), bytes(part for colour in CORNERS for part in colour))
    small.resize(size, Image.Resampling.NEAREST).save(saved := BytesIO(), kind, **options)
    return SimpleUploadedFile("map", saved.getvalue())


def stamp_of(note):
    return Map.objects.filter(note=note).values_list("stamp", flat=True).first() or ""


def give_map(person, note, upload=None):
    person.do(note.url("change-map"), upload=upload or quartered(), shown=stamp_of(note))
    return Map.objects.get(note=note)


def put_pin(person, note, name, x=25_000, y=75_000, **form):
    person.do(note.url("add-pin"), name=name, x=x, y=y, **form)
    return Pin.objects.latest("pk")
