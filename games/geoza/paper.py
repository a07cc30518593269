"""Geoza on paper: its Heritage handout, and the marks that come back in pencil."""

from django.http import Http404

from personas.ledger_effects import Effect, Step, adding
from personas.models import Persona
from printing.documents import Document, Printable, PrintRequest
from printing.hooks import Counts, Mark, PaperHooks
from rulebook import geoza
from toolkit.refusals import Refusal
from toolkit.text import counted

from .library.library import Library
from .sheet.sheet import sheet_of


def heritage_handout(asked: PrintRequest) -> Document:
    library = Library(asked.seat.campaign)
    heritage = library.heritages.offered_to(asked.seat).get(asked.options.get("heritage", ""))
    if not heritage:
        raise Http404
    given = heritage.ratings
    ratings = [
        geoza.Rating(name, given.get(name, 0), (given.get(one, 0), given.get(two, 0)))
        for name, (one, two) in geoza.EDGES.items()
    ]
    # It is for handing to players, so even the guide's copy names no hidden skill or Aspect.
    shown = library.aspects.shown
    data = {
        "heritage": heritage,
        "origin": library.heritages.rows[heritage.key],
        "ratings": ratings,
        "grants": list(zip(heritage.grants, library.grant_names(heritage), strict=True)),
        "recommended": [shown[key] for key in heritage.recommends if key in shown],
        "shown": {"skill": library.skills.shown, "aspect": shown},
    }
    return Document(asked, f"{heritage.name} Heritage", "games/geoza/paper/heritage.html", data, "aids")


def _effect(persona: Persona, marks: Counts, printed: Counts, before: Counts) -> Effect:
    moved = {"myth": marks["bought"] + marks["myth"] - marks["spent"], "xp": marks["xp"] - marks["bought"]}
    if persona.campaign.open_session_id:
        return Effect(steps=adding(moved))
    # The evening is over, and with it whatever was awarded above the pool.
    lapse = Step(kind="myth", most=max(sheet_of(persona).myth_pool, before["myth"]))
    return Effect(steps=adding(moved), closing=(lapse,))


def _check(persona: Persona, marks: Counts, left: Counts) -> str:
    """Paper does not say in what order things happened, so marks stand if any order allows them."""
    pool, bought = sheet_of(persona).myth_pool, marks["bought"]
    if left["myth"] < 0:
        raise Refusal(f"{persona} has only {counted(marks['spent'] + left['myth'], 'Myth Point')} to spend.")
    if left["xp"] < 0:
        raise Refusal(f"A Myth Point costs 1 XP, and {persona} has {bought + left['xp'] or 'none'}.")
    if bought and (not pool or persona.points["myth"] + bought - marks["spent"] > pool):
        raise Refusal(f"XP cannot buy past {persona}'s pool of {pool}.")
    return ""


PAPER_HOOKS = PaperHooks(
    printables=(
        Printable(
            "heritage",
            "Heritage handout",
            "One Heritage Template on a page, for a player who is choosing.",
            heritage_handout,
            options="games/geoza/paper/heritage_options.html",
        ),
    ),
    marks=(
        Mark("spent", "Myth Points spent"),
        Mark("bought", "Myth Points bought with XP"),
        Mark("myth", "Myth Points awarded", for_guides=True),
        Mark("xp", "XP awarded", for_guides=True),
    ),
    effect=_effect,
    check=_check,
)
