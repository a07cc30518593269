"""The forms that edit Heritage and Vocational Templates."""

from typing import Any, Literal

from django import forms

from personas.shelves import ItemForm
from rulebook import geoza
from toolkit.forms import LineField, WholeNumberField

from .copies import LIMITS, Body, Grant, HeritageCopy, Span, TemplateCopy
from .library import Library
from .notation import Reader, items_in, written

BODY_ROWS = 3
GRANT_LIMIT = 60
_SPANS = {"height": 11, "somatype": 10}
_ENDS = ("low", "average", "high")


def _lines(label: str, help_text: str) -> forms.CharField:
    widget = forms.Textarea
    return forms.CharField(label=label, help_text=help_text, max_length=4000, required=False, widget=widget)


class TemplateForm(ItemForm):
    skills = _lines(
        "Skills",
        "One a line, with its rank: “Riding 3”, “Craft: Farming 2”. Leave a subject out for the player "
        "to name. For a pick, write “Streetwise 3 or Bribery 3”.",
    )
    aspects = _lines("Background Aspects", "In the same way: “Superstition (Undead) 2”.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in geoza.ATTRIBUTE_OF:
            low, high = (0, 10) if name in geoza.EDGES else (-4, 4)
            self.fields[name] = WholeNumberField(low, high, label=name, required=False)
        for name in ("skills", "aspects"):
            lines = len((self[name].value() or "").splitlines())
            self.fields[name].widget.attrs["rows"] = min(max(lines + 1, 4), 20)

    @property
    def library(self) -> Library:
        return Library(self.campaign)

    def initial_from(self, item: TemplateCopy) -> dict[str, Any]:
        lines = {
            f"{kind}s": "\n".join(
                written(grant, self.library.of_kind(kind).all) for grant in item.grants if grant.kind == kind
            )
            for kind in ("skill", "aspect")
        }
        return dict(item) | item.ratings | lines

    def clean_skills(self) -> list[Grant]:
        return self._grants("skill", "skills")

    def clean_aspects(self) -> list[Grant]:
        return self._grants("aspect", "Aspects")

    def values(self) -> dict[str, Any]:
        values = self.cleaned_data
        return {name: values[name] for name in ("name", "description", "price")} | {
            "ratings": {name: values[name] for name in geoza.ATTRIBUTE_OF if values[name]},
            "grants": values["skills"] + values["aspects"],
        }

    def _grants(self, kind: Literal["skill", "aspect"], noun: str) -> list[Grant]:
        reader, highest = Reader(self.library.of_kind(kind).all, noun), LIMITS[kind][1]
        grants, errors = [], []
        for line in items_in(self.cleaned_data[f"{kind}s"]):
            try:
                grants.append(Grant(kind=kind, options=reader.options(line)))
            except ValueError as error:
                errors.append(str(error))
            else:
                if not all(1 <= option.rank <= highest for option in grants[-1].options):
                    errors.append(f"“{line}” needs a rank from 1 to {highest}.")
        if len(grants) > GRANT_LIMIT:
            errors.append(f"A template holds at most {GRANT_LIMIT} {noun}.")
        if errors:
            raise forms.ValidationError(errors)
        return grants


class VocationForm(TemplateForm):
    layout = "games/geoza/library/vocation.html"

    price = WholeNumberField(
        0,
        9999,
        label="Price in DP",
        required=False,
        help_text="Leave it empty to charge what its contents cost.",
    )


class HeritageForm(TemplateForm):
    layout = "games/geoza/library/heritage.html"
    body_rows = range(BODY_ROWS)

    price = WholeNumberField(0, 9999, label="Price in DP", initial=0)
    faith_object = LineField(label="Object of Faith", max_length=60, required=False)
    traits = forms.CharField(
        label="Physical and social traits",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    recommends = LineField(
        label="Recommended Aspects", max_length=1000, required=False, help_text="Between commas."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in geoza.EDGES:
            self.fields[name].initial = None if name in geoza.OPTIONAL_ATTRIBUTES else 2
            self.fields[f"cap_{name}"] = WholeNumberField(0, 11, label=f"{name} cap", required=False)
        for row in self.body_rows:
            self.fields[f"label_{row}"] = LineField(label="Kind of body", max_length=30, required=False)
            self.fields[f"frame_{row}"] = WholeNumberField(-10, 30, label="Frame modifier", required=False)
            for span, highest in _SPANS.items():
                for end in _ENDS:
                    label = f"{span.title()}, {end}"
                    self.fields[f"{span}_{end}_{row}"] = WholeNumberField(
                        1, highest, label=label, required=False
                    )
        if not self.key:
            human = Span(low=4, average=5, high=7)
            self.initial.update(_body_fields(0, Body(label="Anyone", height=human, somatype=human)))

    def initial_from(self, item: HeritageCopy) -> dict[str, Any]:  # type: ignore[override]
        initial = dict.fromkeys(geoza.EDGES) | super().initial_from(item)
        initial |= {f"cap_{name}": cap for name, cap in item.caps.items()}
        initial["recommends"] = ", ".join(self.library.aspects.all[key].name for key in item.recommends)
        for row, body in enumerate(item.bodies):
            initial |= _body_fields(row, body)
        return initial

    def clean_recommends(self) -> list[str]:
        reader = Reader(self.library.aspects.all, "Aspects")
        names = filter(None, map(str.strip, self.cleaned_data["recommends"].split(",")))
        try:
            return [reader.name(name)[0] for name in names]
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        if self.errors:
            return
        bodies = [body for row in self.body_rows if (body := self._body(row))]
        if not self.errors and not 0 < len(bodies) == len({body.label for body in bodies}):
            self.add_error("label_0", "Describe at least one kind of body, and give each its own name.")
        self.cleaned_data["bodies"] = bodies

    def values(self) -> dict[str, Any]:
        values = self.cleaned_data
        caps = {name: values[f"cap_{name}"] for name in geoza.EDGES if values[f"cap_{name}"] is not None}
        own = {name: values[name] for name in ("faith_object", "recommends", "bodies")}
        return super().values() | own | {"caps": caps, "traits": "\n".join(values["traits"].splitlines())}

    def _body(self, row: int) -> Body | None:
        values = self.cleaned_data
        spans = {span: {end: values[f"{span}_{end}_{row}"] for end in _ENDS} for span in _SPANS}
        if not values[f"label_{row}"] and not any(any(ends.values()) for ends in spans.values()):
            return None
        for span, ends in spans.items():
            if not all(ends.values()) or list(ends.values()) != sorted(ends.values()):
                self.add_error(
                    f"{span}_average_{row}", "Give the low, average and high values, in that order."
                )
                return None
        return Body.model_validate(
            {"label": values[f"label_{row}"], "frame": values[f"frame_{row}"] or 0, **spans}
        )


def _body_fields(row: int, body: Body) -> dict[str, Any]:
    spans = {f"{span}_{end}_{row}": getattr(getattr(body, span), end) for span in _SPANS for end in _ENDS}
    return {f"label_{row}": body.label, f"frame_{row}": body.frame, **spans}
