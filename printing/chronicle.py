"""The campaign's recaps and cast, as a book."""

from django import forms

from personas.models import Persona
from rolls.models import Recap
from toolkit.forms import WholeNumberField
from toolkit.refusals import Refusal, cleaned

from .chronicle_index import ENTRIES_A_PAGE, Index
from .documents import LETTERS_A_PAGE, LINES_A_PAGE, MOST_PAGES, Document, PrintRequest
from .sheets import party_of, portrait_of

_LAST_SESSION = 99_999


class VolumeForm(forms.Form):
    first = WholeNumberField(1, _LAST_SESSION, label="From session", required=False)
    last = WholeNumberField(1, _LAST_SESSION, label="To session", required=False)


def chronicle(asked: PrintRequest) -> Document:
    """It is the table's book, so the guide's copy has no draft, no NPC and no hidden page either."""
    campaign, volume = asked.seat.campaign, cleaned(VolumeForm(asked.options))
    sessions = (volume["first"] or 1, volume["last"] or _LAST_SESSION)
    recaps = list(Recap.objects.published(campaign).filter(session__number__range=sessions))
    if not recaps:
        raise Refusal(
            f"The chronicle is made of recaps, and the {campaign.game.guide} has published none of these."
        )
    pages = sum(_pages_of(recap.text) for recap in recaps)
    _require_one_volume(pages)
    cast = [(persona, portrait_of(persona, asked)) for persona in party_of(asked.seat, *Persona.FINISHED)]
    index = Index(asked.seat)
    chapters = [(recap.session, index.story(recap.session.number, recap.text)) for recap in recaps]
    entries = index.entries()
    pages += sum(map(len, entries.values())) // ENTRIES_A_PAGE
    _require_one_volume(pages)
    data = {"chapters": chapters, "cast": cast, "index": entries}
    return Document(
        asked, f"{campaign}: the chronicle", "printing/paper/chronicle.html", data, "books", pages + 4
    )


def _pages_of(text: str) -> int:
    return 1 + max(len(text) // LETTERS_A_PAGE, text.count("\n") // LINES_A_PAGE)


def _require_one_volume(pages: int) -> None:
    if pages > MOST_PAGES:
        raise Refusal(
            f"That would be about {pages} pages, and a volume holds {MOST_PAGES}. Choose fewer sessions."
        )
