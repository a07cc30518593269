"""Importing and exporting folders of Markdown. Inside a test's transaction no worker is woken."""

import random
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Note
from journal.folders.importing import work
from journal.models import NoteImport
from tests.support.people import fresh

ONE_NOTE = {"Harbour.md": "Gulls and tar."}


def png(colour="teal", size=(40, 30)):
    Image.new("RGB", size, colour).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def zipped(files: Mapping[str, str | bytes], wrapper: str = "Vault/") -> SimpleUploadedFile:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(wrapper + path, content)
    return SimpleUploadedFile("notes.zip", packed.getvalue())


def loose(files):
    return [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]


def address_of(job: NoteImport) -> str:
    return job.seat.campaign.url("note-import", job.pk)


def worked(job):
    work(job.pk, fresh(job).turn)
    return fresh(job)


def previewed(guide, files, **form):
    """`files` is a vault by its paths, or what a form would send."""
    guide.do(
        guide.seat.campaign.url("import-notes"),
        files=zipped(files) if isinstance(files, dict) else files,
        **form,
    )
    return worked(NoteImport.objects.latest("pk"))


def preview_text(guide, files):
    return guide.read(address_of(previewed(guide, files)))


def accepted(guide, job, **form):
    guide.do(address_of(job), **form)
    job = worked(job)
    assert job.state == "done", job.remark
    return job


def imported(guide, files, **form):
    """The campaign's pages that have a path, by that path."""
    accepted(guide, previewed(guide, files), **form)
    return {note.path: note for note in Note.objects.filter(campaign=guide.seat.campaign_id).exclude(path="")}


def exported(person, path=None):
    """By each file's path inside the folder."""
    with ZipFile(BytesIO(b"".join(person.get(path or person.seat.campaign.url("export-notes"))))) as archive:
        contents = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    return {name: it.decode() if name.endswith(".md") else it for name, it in contents.items()}


def prepare_preview(scene):
    scene.note_import = previewed(scene.guide, ONE_NOTE)


def large_vault(notes: int, seed: int = 0) -> dict[str, str]:
    """Each has front matter, 400 words, ten links and a secret."""
    choose, words = random.Random(seed), [f"word{number}" for number in range(5000)]

    def note(number: int) -> str:
        links = (f"[[Note {choose.randrange(notes)}]]" for _ in range(10))
        text = "\n\n".join(f"{' '.join(choose.choices(words, k=40))} {link}" for link in links)
        head = f"type: npc\ntags: [a, b{number % 9}]\nstatus: alive\nlocation: '[[Note 0]]'"
        return f"---\n{head}\n---\n# Note {number}\n\n{text}\n\n> [!secret]\n> Of {number}.\n"

    return {f"World/Part {number % 20}/Note {number}.md": note(number) for number in range(notes)}
