"""The campaign's recaps and cast, as a book."""

from django import forms

from personas.models import Persona
from rolls.models import Recap
from toolkit.forms import WholeNumberField
from toolkit.markdown import as_html
from toolkit.refusals import Refusal, cleaned

from .documents import Document, PrintRequest
from .sheets import party_of, portrait_of

LETTERS_A_PAGE = 3000
LINES_A_PAGE = 40
# WeasyPrint holds every page in memory until the last is set.
MOST_PAGES = 250
_LAST_SESSION = 99_999


class VolumeForm(forms.Form):
    first = WholeNumberField(1, _LAST_SESSION, label="From session", required=False)
    last = WholeNumberField(1, _LAST_SESSION, label="To session", required=False)


def chronicle(asked: PrintRequest) -> Document:
    """It is the table's book, so the guide's copy has no draft and no NPC either."""
    campaign, volume = asked.seat.campaign, cleaned(VolumeForm(asked.options))
    sessions = (volume["first"] or 1, volume["last"] or _LAST_SESSION)
    recaps = list(Recap.objects.published(campaign).filter(session__number__range=sessions))
    if not recaps:
        raise Refusal(
            f"The chronicle is made of recaps, and the {campaign.game.guide} has published none of these."
        )
    pages = sum(_pages_of(recap.text) for recap in recaps)
    if pages > MOST_PAGES:
        raise Refusal(
            f"That would be about {pages} pages, and a volume holds {MOST_PAGES}. Choose fewer sessions."
        )
    cast = [(persona, portrait_of(persona, asked)) for persona in party_of(asked.seat, *Persona.FINISHED)]
    data = {"chapters": [(recap.session, as_html(recap.text, 1)) for recap in recaps], "cast": cast}
    return Document(
        asked, f"{campaign}: the chronicle", "printing/paper/chronicle.html", data, "books", pages + 4
    )


def _pages_of(text: str) -> int:
    return 1 + max(len(text) // LETTERS_A_PAGE, text.count("\n") // LINES_A_PAGE)
