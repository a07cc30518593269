"""Reading the log, recaps and statistics as their pages show it."""

import csv
import html
import re
from io import StringIO

from toolkit.text import digest_of


def found(table, person, **query):
    """The numbers of the cards that a search shows."""
    response = person.get(table.url("log"), **query)
    assert response.status_code == 200
    return [int(number) for number in re.findall(r'id="card-(\d+)"', response.text)]


def csv_rows(table, person, **query):
    content = b"".join(person.get(table.url("log-csv"), **query))
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))


def draft_of(table, number=1):
    dialog = table.guide.get(table.url("fresh-draft", number)).text
    return html.unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", dialog, re.DOTALL)[1])


def publish(table, text, opened=""):
    return table.guide.do(table.url("edit-recap", 1), text=text, opened_digest=digest_of(opened), publish="")


def note(table, text, person=None, **data):
    (person or table.ana).do(table.url("table-note"), text=text, **data)
    return table.newest("note").number
