"""The changes that the builder's pages post."""

from django import forms

from campaigns.models import Seat
from personas.base_builds import Edit
from toolkit.forms import KeyField, LineField, WholeNumberField
from toolkit.refusals import Refusal

from ..library.copies import AspectCopy, SkillCopy
from ..library.library import Library
from ..sheet.build import Build, with_copies
from ..sheet.review import ReviewedSheet
from ..sheet.sheet import Sheet
from ..sheet.tallies import Question
from .hidden_items import questions_for
from .purchases import SubjectField, TraitForm, checked, keeping_typed, namesake, with_values
from .typed_from_paper import with_typed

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
        body = Sheet(build).figure.body
        for name, span in (("height", body.height), ("somatype", body.somatype)):
            if sent.get(name) == span.average:
                sent[name] = None
        return keeping_typed(build, build.but(**sent))


class ChooseHeritage(Edit[Build]):
    heritage = KeyField(max_length=255)

    def apply(self, build: Build, seat: Seat) -> Build:
        if build.heritage and build.heritage.key == self.cleaned_data["heritage"]:
            return build
        library = Library(seat.campaign)
        heritage = library.heritages.take(self.cleaned_data["heritage"], seat)
        return keeping_typed(build, with_copies(build.but(heritage=heritage), library))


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
        return keeping_typed(build, with_copies(build.but(vocations=vocations), library))


class Answer(Edit[Build]):
    slot = forms.CharField(max_length=600)
    answer = KeyField(max_length=400, required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        return _with_answer(build, *self.answered(Sheet(build), seat))

    def answered(self, sheet: Sheet, seat: Seat) -> tuple[Question, str]:
        """The question, and the answer as a build records it."""
        slot, answer = self.cleaned_data["slot"], self.cleaned_data["answer"]
        for question, shown in zip(sheet.questions, questions_for(sheet, seat), strict=True):
            if shown.slot == slot and answer in shown.options:
                return question, dict(zip(shown.options, question.options, strict=True))[answer]
            if shown.slot == slot and question.item:
                return question, _subject(question.item, answer, sheet, seat)
        raise Refusal("That is not one of this persona's choices. Reload the page.")


def _with_answer(build: Build, question: Question, answer: str) -> Build:
    return keeping_typed(build, build.but(choices=build.choices | {question.slot: answer}))


def _subject(item: SkillCopy | AspectCopy, typed: str, sheet: Sheet, seat: Seat) -> str:
    try:
        subject: str = SubjectField().clean(typed)
    except forms.ValidationError as error:
        raise Refusal(error.messages[0]) from None
    other = namesake("aspect" if isinstance(item, AspectCopy) else "skill", item.named(subject), sheet, seat)
    if other and other.key != item.key:
        raise Refusal(f"{item.named(subject)} has its own place in the library. Name another subject.")
    return subject


class LateAnswer(Answer):
    """In play, to a question that is still open, such as one that a library change has brought."""

    def apply(self, build: Build, seat: Seat) -> Build:
        sheet = ReviewedSheet(build)
        question, answer = self.answered(sheet, seat)
        if question.answer:
            raise Refusal("That choice has been made. Reload the page.")
        after = ReviewedSheet(_with_answer(build, question, answer))
        expected = {*sheet.problems, *(asked.problem for asked in after.questions)}
        for problem in after.problems:
            if problem not in expected:
                raise Refusal(f"That would break a rule. {problem}")
        return after.build


class Buy(TraitForm, Edit[Build]):
    """Names the value to reach rather than a step, so a repeat changes nothing."""

    to = WholeNumberField(-99, 99, label="Rating")
    add = forms.BooleanField(required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        sheet = Sheet(build)
        trait = checked(self.named_trait(), sheet, seat)
        held = sheet.rated.get(trait.identity) if self.cleaned_data["add"] else None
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
        return with_typed(build, seat, **self.cleaned_data)


EDITS: dict[str, type[Edit[Build]]] = {
    "details": Details,
    "heritage": ChooseHeritage,
    "vocation": ChooseVocation,
    "answer": Answer,
    "buy": Buy,
    "type-in": TypeIn,
}
