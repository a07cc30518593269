"""What lies on the table beside the sheets."""

from personas.hooks import house_rules_of
from personas.models import Persona
from toolkit.refusals import Refusal

from .documents import Document, PrintRequest
from .sheets import party_of, portrait_of

CARDS_A_PAGE = 8


def rules_reference(asked: PrintRequest) -> Document:
    campaign = asked.seat.campaign
    rules = house_rules_of(campaign)
    data = {"rules": rules, "changed": rules.changed}
    return Document(asked, f"{campaign}: the rules", "printing/paper/rules.html", data, "aids")


def screen(asked: PrintRequest) -> Document:
    campaign = asked.seat.campaign
    data = {"rules": house_rules_of(campaign), "party": list(party_of(asked.seat))}
    return Document(
        asked, f"{campaign}: the {campaign.game.guide}'s screen", "printing/paper/screen.html", data, "aids"
    )


def npc_cards(asked: PrintRequest) -> Document:
    npcs = Persona.objects.visible_to(asked.seat).with_points().filter(is_npc=True)
    npcs = npcs.filter(status=Persona.Status.READY).order_by("pk")
    cards = [(npc, portrait_of(npc, asked)) for npc in npcs if asked.wants("hidden") or not npc.hidden]
    if not cards:
        raise Refusal("There is no such NPC in play. Add one at the table, and it will get a card.")
    title = f"{asked.seat.campaign}: NPC cards"
    pages = len(cards) // CARDS_A_PAGE + 1
    return Document(asked, title, "printing/paper/cards.html", {"cards": cards}, "aids", pages=pages)
