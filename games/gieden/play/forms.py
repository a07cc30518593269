from django import forms

from rulebook import gieden
from toolkit.forms import IdField, KeyField, LineField, WholeNumberField

from ..builder.edits import one_of
from ..library.house_rules import HouseRules
from .bookkeeping import MARKS
from .magic import VERDICTS


class ChoiceForm(forms.Form):
    test = KeyField(label="What to roll", max_length=300)
    stat = one_of(*gieden.GROUP_OF, label="Stat", required=False)
    difficulty = WholeNumberField(*HouseRules.difficulty_limits, required=False)

    def clean_stat(self) -> str:
        """A Stat that was chosen for one skill does not carry over to the next that is picked."""
        stat: str = self.cleaned_data["stat"]
        return stat if self.data.get("stat_for") in (None, self.data.get("test")) else ""


class AimForm(forms.Form):
    target = IdField(required=False)
    rate = one_of(*map(str, gieden.RATES), label="Damage", required=False)
    dodge_difficulty = WholeNumberField(*HouseRules.difficulty_limits, required=False)


class CastForm(forms.Form):
    discipline = one_of(*gieden.DISCIPLINES, label="Discipline")
    rank = WholeNumberField(1, gieden.MOST_DOTS, required=False)
    warned = forms.BooleanField(required=False)


class CostForm(forms.Form):
    cost = WholeNumberField(0, 20)


class JudgedForm(forms.Form):
    roll = IdField(required=False)


class VerdictForm(JudgedForm):
    verdict = one_of(*VERDICTS, label="What follows")
    taint = LineField(max_length=200, required=False)


class TrackForm(forms.Form):
    to = WholeNumberField(0, 99, label="New value")


class MarkForm(forms.Form):
    field = one_of(*MARKS, label="Taint or side effect")
    text = LineField(label="What it is", max_length=200)
    drop = forms.BooleanField(required=False)
