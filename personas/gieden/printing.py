"""What only a Gieden campaign prints."""

from campaigns.printing.documents import Document, Order, Printable


def levels_handout(order: Order) -> Document:
    return Document(order, "What the dots mean", "gieden/paper/levels.html", {}, "aids")


PRINTABLES = (
    Printable(
        "dots", "What the dots mean", "Each level of each Stat, for a player who is building.", levels_handout
    ),
)
