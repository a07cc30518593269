"""The changes that the builder's pages post. Each names the state to reach, so a repeat changes nothing."""

from django import forms

from campaigns.models import Seat
from personas.base_builds import Edit
from rulebook import gieden
from toolkit.forms import KeyField, LineField, WholeNumberField
from toolkit.refusals import Refusal

from ..library.library import advantages_of
from ..sheet.build import RANKED, Build, Connection, Trait
from .purchases import TraitForm, with_bonus, with_dots

LIST_LIMIT = 40


def one_of(*options: str, label: str, required: bool = True) -> forms.ChoiceField:
    errors = dict.fromkeys(("required", "invalid_choice"), "Choose one from the page.")
    choices = [(option, option) for option in options]
    return forms.ChoiceField(choices=choices, label=label, required=required, error_messages=errors)


class Header(Edit[Build]):
    """Saves only the fields that were sent, so two tabs do not undo each other."""

    age = WholeNumberField(0, 9999, required=False)
    weight = LineField(max_length=20, required=False)
    eyes = LineField(label="Eye Color", max_length=30, required=False)
    hair = LineField(label="Hair Color", max_length=30, required=False)
    job = LineField(max_length=60, required=False)
    archetype = LineField(max_length=60, required=False)
    way = one_of("Gieden", "Roian", label="Gieden or Roian", required=False)
    stance = one_of("Resist", "Accept", label="Resist or Accept", required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        header = {
            name: str(value) for name, value in (build.header | sent).items() if value not in (None, "")
        }
        way = build.header.get("way")
        if build.taints and way and header.get("way") != way:
            raise Refusal("A Tainted character cannot change between Gieden and Roian.")
        return build.but(header=header)


class Rank(Edit[Build]):
    """Swaps places with whatever held that one. No dot moves."""

    ranking = one_of(*RANKED, label="Ranking")
    ranked = LineField(label="Group", max_length=30)
    place = WholeNumberField(1, 3)

    def apply(self, build: Build, seat: Seat) -> Build:
        what, name, place = (self.cleaned_data[field] for field in ("ranking", "ranked", "place"))
        order = list(build.ranking(what))
        if name not in order:
            raise Refusal("That is not one of the three to rank.")
        was = order.index(name)
        order[was], order[place - 1] = order[place - 1], name
        return build.but(rankings=build.rankings | {what: tuple(order)})


class Place(TraitForm, Edit[Build]):
    to = WholeNumberField(0, gieden.MOST_DOTS, label="Dots")

    def apply(self, build: Build, seat: Seat) -> Build:
        return with_dots(build, seat, Trait.read(self.cleaned_data["trait"]), self.cleaned_data["to"])


class PlaceBonus(Place):
    def apply(self, build: Build, seat: Seat) -> Build:
        return with_bonus(build, seat, Trait.read(self.cleaned_data["trait"]), self.cleaned_data["to"])


class TakeAdvantage(Edit[Build]):
    advantage = KeyField(max_length=255)
    drop = forms.BooleanField(required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        key, held = self.cleaned_data["advantage"], dict(build.advantages)
        if self.cleaned_data["drop"]:
            held.pop(key, None)
        elif key not in held:
            held[key] = advantages_of(seat.campaign).take(key, seat)
        require_short(len(held), "advantages")
        return build.but(advantages=held)


class NameConnection(Edit[Build]):
    who = LineField(label="Name", max_length=60)
    station = LineField(max_length=80)
    drop = forms.BooleanField(required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        named = Connection(name=self.cleaned_data["who"], station=self.cleaned_data["station"])
        others = tuple(connection for connection in build.connections if connection != named)
        connections = others if self.cleaned_data["drop"] else (*others, named)
        require_short(len(connections), "Connections")
        return build.but(connections=connections)


def require_short(length: int, what: str) -> None:
    if length > LIST_LIMIT:
        raise Refusal(f"A sheet lists at most {LIST_LIMIT} {what}.")


EDITS: dict[str, type[Edit[Build]]] = {
    "header": Header,
    "rank": Rank,
    "dots": Place,
    "bonus": PlaceBonus,
    "advantage": TakeAdvantage,
    "connection": NameConnection,
}
