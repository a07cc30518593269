"""What must hold after every step of an evening."""

from django.db import transaction

from campaigns.cards import PAGE
from campaigns.models import Seat
from history.index import index_campaign
from history.models import SearchRow
from tests.evenings.screens import Screen
from tests.support.people import text_of

# A reversal that later acts have made impossible is offered, and refused with its reason.
_IMPOSSIBLE = ("has already spent what that gave", "has been judged since")


def balances_are_exact(evening):
    """Invariant 4."""
    for persona in evening.campaign.personas.all():
        held = {kind: amount for kind, amount in persona.points.items() if amount and kind != "taints"}
        held |= {f"taint {taint}": 1 for taint in getattr(persona.build, "taints", ())}
        assert held == evening.reckoning.balances(persona.pk), f"{persona}'s balances"


def the_search_table_follows_the_log(evening):
    """What each act has added to it is what the whole log gives."""
    rows = SearchRow.objects.filter(campaign=evening.campaign).order_by("pk").values()
    kept = list(rows)
    with transaction.atomic():
        rows.model.objects.all().delete()
        index_campaign(evening.campaign)
        assert list(rows.all()) == kept
        transaction.set_rollback(True)


def _tried(person, path, fields):
    with transaction.atomic():
        response = person.post(path, **dict(fields))
        transaction.set_rollback(True)
    return response


def offered_means_accepted(evening, person, screen):
    """Invariant 5, for every control that is new to this person, and some that are not."""
    known = evening.controls_tried[person]
    controls = list({(each.path, each.cost): each for each in screen.controls}.values())
    old = [each for each in controls if (each.path, each.cost) in known]
    known.update((each.path, each.cost) for each in controls)
    all_are_accepted(person, [each for each in controls if each not in old] + evening.some(old, 2))


def all_are_accepted(person, controls):
    for control in controls:
        response = _tried(person, control.path, control.fields)
        is_impossible = any(reason in text_of(response) for reason in _IMPOSSIBLE)
        assert response.status_code < 400 or is_impossible, (
            f"{person.user} is offered {control}: {text_of(response)}"
        )


def accepted_means_offered(evening, person, screen):
    offered = {control.path for control in screen.controls}
    for number, path, fields in evening.acts_on_cards():
        if number in screen.cards and path not in offered:
            assert _tried(person, path, fields).status_code >= 400, f"{person.user} is not offered {path}"


def an_open_table_keeps_up(evening, person, screen):
    """A table that only ever caught up holds the cards and offers of one that is loaded afresh."""
    standing = Seat.objects.values_list("role", "campaign__archived").get(pk=person.seat.pk)
    was, revision, cards = evening.open_tables.get(person, (None, 0, {}))
    if was == standing:
        update = Screen(person.get(evening.url("catch-up"), after=revision).text)
        # A table that has earlier cards to show takes none from before its own oldest.
        oldest = max(min(screen.cards, default=0), min(cards) if len(cards) == PAGE else 0)
        held = {number: card for number, card in (cards | update.cards).items() if card and number >= oldest}
        for number in held.keys() | {each for each in screen.cards if each >= min(held, default=0)}:
            kept, fresh = held.get(number), screen.cards.get(number)
            assert kept == fresh, f"{person.user}'s open table shows {kept}, and a fresh one {fresh}"
    evening.open_tables[person] = standing, evening.campaign.revision, screen.cards


def all_see_one_result(screens):
    """Invariant 8."""
    for number in {number for screen in screens for number in screen.results}:
        results = {screen.results[number] for screen in screens if number in screen.results}
        assert len(results) == 1, f"card {number} reads {results}"


def secrets_are_kept(evening, person, html):
    """Invariant 8."""
    leaked = [word for word, may_read in evening.secrets.items() if word in html and not may_read(person)]
    assert not leaked, f"{person.user} reads {leaked}"


def pages_beyond_the_table(evening):
    paths = [evening.url(name) for name in ("log", "log-csv", "journal", "campaign-home", "personas")]
    for persona in evening.campaign.personas.filter(is_npc=False, status="ready"):
        paths += [persona.url(name) for name in ("sheet", "history", "sheet-print")]
    for note in evening.campaign.notes.order_by("-pk")[:3]:
        paths += [note.url(name) for name in ("journal-note", "edit-note", "note-history", "note-mentions")]
    return [*paths, evening.url("known-secrets"), f"{evening.url('journal')}?all=1"]
