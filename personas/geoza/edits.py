"""The changes that the builder's pages post."""

from django import forms

from campaigns.forms import KeyField, LineField, WholeNumberField
from campaigns.models import Seat
from campaigns.refusals import Refusal

from ..games import Edit
from .build import Build, stocked
from .library import Library
from .purchases import SubjectField, TraitForm, with_values
from .sheet import Sheet
from .typed import read_typed

VOCATION_LIMIT = 20


class Details(Edit[Build]):
    """Saves only the fields that were sent, so two tabs do not undo each other."""

    concept = LineField(max_length=200, required=False)
    age = WholeNumberField(0, 9999, required=False)
    faith_object = LineField(label="Object of Faith", max_length=60, required=False)
    renown_note = LineField(label="Renown", max_length=200, required=False)
    body = LineField(max_length=30, required=False)
    height = WholeNumberField(1, 11, required=False)
    somatype = WholeNumberField(1, 10, required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        body = Sheet.of(build).figure.body
        for name, span in (("height", body.height), ("somatype", body.somatype)):
            if sent.get(name) == span.average:
                sent[name] = None
        return build.but(**sent)


class ChooseHeritage(Edit[Build]):
    heritage = KeyField(max_length=255)

    def apply(self, build: Build, seat: Seat) -> Build:
        if build.heritage and build.heritage.key == self.cleaned_data["heritage"]:
            return build
        library = Library(seat.campaign)
        return stocked(
            build.but(heritage=library.heritages.take(self.cleaned_data["heritage"], seat)), library
        )


class ChooseVocation(Edit[Build]):
    vocation = KeyField(max_length=255)
    drop = forms.BooleanField(required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        library, key = Library(seat.campaign), self.cleaned_data["vocation"]
        vocations = tuple(vocation for vocation in build.vocations if vocation.key != key)
        if not self.cleaned_data["drop"]:
            if vocations != build.vocations:
                return build
            if len(vocations) >= VOCATION_LIMIT:
                raise Refusal(f"A persona can take at most {VOCATION_LIMIT} vocations.")
            vocations += (library.vocations.take(key, seat),)
        return stocked(build.but(vocations=vocations), library)


class Answer(Edit[Build]):
    slot = forms.CharField(max_length=600)
    answer = KeyField(max_length=400, required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        slot, answer = self.cleaned_data["slot"], self.cleaned_data["answer"]
        question = next((question for question in Sheet.of(build).questions if question.slot == slot), None)
        if not question or (question.options and answer not in question.options):
            raise Refusal("That is not one of this persona's choices. Reload the page.")
        if not question.options:
            try:
                answer = SubjectField().clean(answer)
            except forms.ValidationError as error:
                raise Refusal(error.messages[0]) from None
        return build.but(choices=build.choices | {slot: answer})


class Buy(TraitForm, Edit[Build]):
    """Names the value to reach rather than a step, so a repeat changes nothing."""

    to = WholeNumberField(-99, 99, label="Rating")
    add = forms.BooleanField(required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        trait = self.named_trait()
        held = Sheet.of(build).rated.get(trait.identity) if self.cleaned_data["add"] else None
        if held and held.value:
            raise Refusal(f"{held.name} is already on the sheet.")
        return with_values(build, seat, {trait: self.cleaned_data["to"]})


class TypeIn(Edit[Build]):
    """Ratings copied from paper."""

    attributes = forms.CharField(max_length=2000, required=False)
    skills = forms.CharField(max_length=10_000, required=False)
    aspects = forms.CharField(label="Aspects", max_length=10_000, required=False)
    aria = forms.BooleanField(required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        return with_values(build, seat, read_typed(seat, **self.cleaned_data))


EDITS: dict[str, type[Edit[Build]]] = {
    "details": Details,
    "heritage": ChooseHeritage,
    "vocation": ChooseVocation,
    "answer": Answer,
    "buy": Buy,
    "type-in": TypeIn,
}
