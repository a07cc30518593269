"""Writing in the journal, as its pages do."""

import html
import re

from campaigns.models import Note
from journal.models import Learning
from journal.passages import as_seen, secrets_in
from tests.support.people import fresh
from toolkit.text import digest_of


def write(person, title="Qwillow", readers="shared", text="", **form):
    person.do(person.seat.campaign.url("new-note"), title=title, readers=readers, text=text, **form)
    return Note.objects.latest("pk")


def editor(person, note):
    """The title, text and digest that this person's editor opens with."""
    page = person.get(note.url("edit-note")).text
    patterns = {
        "title": r'name="title" value="([^"]*)"',
        "text": r'(?s)<textarea id="text"[^>]*>(.*?)</textarea>',
        "opened_digest": r'name="opened_digest" value="([^"]*)"',
    }
    return {name: html.unescape(re.search(pattern, page)[1]) for name, pattern in patterns.items()}


def edit(person, note, **changes):
    return person.do(note.url("edit-note"), **editor(person, note) | changes)


def telling(note, words, hearer=None):
    """The path and form that tell the secret which has these words."""
    (secret,) = (each for each in secrets_in(fresh(note).text) if words in each.words)
    form = {"shown": digest_of(as_seen(secret.words))[:16], "hearer": hearer.pk if hearer else ""}
    return note.url("tell-secret", secret.key), form


def tell(person, note, words, hearer=None):
    path, form = telling(note, words, hearer)
    person.do(path, **form)
    return Learning.objects.latest("pk")


def take_back(person, learning):
    secret = learning.secret
    return person.do(secret.note.url("take-secret-back", secret.key), learning=learning.pk)


def links_on(person, path, **query):
    """The words of each link to a page, and that page's title, or None if it is unwritten."""
    found = re.findall(
        r'<a class="page-link[^"]*" href="[^"]*/journal/(\d*)[^"]*">([^<]*)', person.get(path, **query).text
    )
    return [(html.unescape(words), Note.objects.get(pk=pk).title if pk else None) for pk, words in found]


def links_of(person, note):
    return links_on(person, note.url("journal-note"))
