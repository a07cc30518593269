"""What only a Geoza campaign prints."""

from django.http import Http404

from campaigns.printing.documents import Document, Order, Printable
from rulebook import geoza

from .library import Library


def heritage_handout(order: Order) -> Document:
    library = Library(order.seat.campaign)
    heritage = library.heritages.offered_to(order.seat).get(order.options.get("heritage", ""))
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
        "grants": list(zip(heritage.grants, library.contents(heritage), strict=True)),
        "recommended": [shown[key] for key in heritage.recommends if key in shown],
        "shown": {"skill": library.skills.shown, "aspect": shown},
    }
    return Document(order, f"{heritage.name} Heritage", "geoza/paper/heritage.html", data, "aids")


PRINTABLES = (
    Printable(
        "heritage",
        "Heritage handout",
        "One Heritage Template on a page, for a player who is choosing.",
        heritage_handout,
        options="geoza/paper/heritage_options.html",
    ),
)
