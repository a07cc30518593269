"""Exporting and importing through the pages, and taking a file apart to spoil it."""

import copy
import json
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Campaign


def jpeg(size=(30, 20)):
    saved = BytesIO()
    Image.new("RGB", size, "teal").save(saved, "JPEG")
    return saved.getvalue()


def upload(content):
    return SimpleUploadedFile("upload", content)


def downloaded(person, path):
    response = person.get(path)
    assert response.status_code == 200
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def import_campaign(person, content, **data):
    response = person.do("/import/", file=upload(content), **data)
    return Campaign.objects.get(pk=re.fullmatch(r"/c/(\d+)/seats/", response["HX-Redirect"])[1])


def import_persona(person, campaign, content):
    person.do(campaign.url("import-persona"), file=upload(content))
    return campaign.personas.latest("pk")


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_models(include_auto_created=True)}


class Unpacked(dict):
    """A backup or a campaign file: each table's rows, by the name of its model."""

    def __init__(self, content):
        with ZipFile(BytesIO(content)) as archive:
            self.manifest = json.loads(archive.read("manifest.json"))
            self.labels = {label.partition(".")[2]: label for label in self.manifest["rows"]}
            for name, label in self.labels.items():
                self[name] = [json.loads(line) for line in archive.read(f"{label}.jsonl").splitlines()]

    def first(self, name, **values):
        return next(row for row in self[name] if values.items() <= row.items())

    def packed(self, recount=True):
        counts = {"rows": {self.labels[name]: len(rows) for name, rows in self.items()}} if recount else {}
        saved = BytesIO()
        with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
            archive.writestr("manifest.json", json.dumps(self.manifest | counts))
            for name, rows in self.items():
                archive.writestr(
                    f"{self.labels[name]}.jsonl", "".join(json.dumps(row) + "\n" for row in rows)
                )
        return saved.getvalue()


ODD_VALUES = [None, True, -1, 0, 2, 2**31, 1.5, "", "x", "\0", "<b>", [], [[]], [None], {}, {"persona": 1}]


def mutate(value, choose):
    """Replace or drop one value, at any depth."""
    key = choose.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if key == "build_json":
        value[key] = json.dumps(mutate(json.loads(value[key]), choose))
    elif isinstance(value[key], dict | list) and value[key] and choose.random() < 0.85:
        mutate(value[key], choose)
    elif choose.random() < 0.2:
        del value[key]
    else:
        value[key] = copy.deepcopy(choose.choice(ODD_VALUES))
    return value
