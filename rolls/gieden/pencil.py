"""Health, circles, exertion and XP, as marked on paper. Their dice were rolled there, so none falls due."""

from collections.abc import Mapping

from campaigns.formats import counted
from campaigns.refusals import Refusal
from personas.models import Persona
from rulebook import gieden

from ..printing.pencil import Mark, Pencil
from .plans import condition_of


def _changes(persona: Persona, marks: Mapping[str, int], printed: Mapping[str, int]) -> dict[str, int]:
    sheet, now = persona.sheet, condition_of(persona)
    # A rest rubs out what was printed, and leaves what has been played on screen since.
    cleared = ["penalty", "exertion"] if marks["rested"] or marks["new_day"] else []
    cleared += ["marked"] if marks["new_day"] else []
    start = {
        kind: max(now[kind] - sheet.condition(printed)[kind], 0) if kind in cleared else now[kind]
        for kind in ("penalty", "exertion", "marked")
    }
    if marks["marked"] and not sheet.stat("Magical Talent"):
        raise Refusal(f"{persona} has no Magical Talent, and cannot cast.")
    rounds = range(start["exertion"] + 1, start["exertion"] + marks["exertion"] + 1)
    checks = sum(sheet.tires and gieden.check_due(sheet.stat("Physicality"), each) for each in rounds)
    if marks["penalty"] > checks:
        raise Refusal(
            f"The penalty grows by 1 for each failed check, and {counted(len(rounds), 'more round')}"
            f" would bring {counted(checks, 'check')}. Enter the rounds too."
        )
    # A blow can fill more boxes than there are, and healing starts from a full row.
    filled = sheet.health_boxes - now.health
    return now.set_to(
        wounds=min(filled + marks["wounds"] - marks["healed"], sheet.health_boxes),
        shaken=min(now["shaken"] + marks["shaken"] - marks["steadied"], sheet.determination),
        xp=now["xp"] + marks["xp"],
        **{kind: held + marks[kind] for kind, held in start.items()},
    )


def _warning(persona: Persona, marks: Mapping[str, int], changes: Mapping[str, int]) -> str:
    left = persona.sheet.circles - persona.points.get("marked", 0) - changes.get("marked", 0)
    if marks["marked"] and gieden.risks_taint(persona.sheet.stat("Magical Resistance"), left):
        return (
            f"That leaves {counted(left, 'circle')}, which risks a Taint:"
            " the Game Master records any under Condition."
        )
    return ""


PENCIL = Pencil(
    marks=(
        Mark("rested", "Began with a rest", is_tick=True, for_guides=True),
        Mark("new_day", "Began with a new day", is_tick=True, for_guides=True),
        Mark("wounds", "Health boxes filled"),
        Mark("healed", "Health boxes healed"),
        Mark("shaken", "Determination lost"),
        Mark("steadied", "Determination regained"),
        Mark("marked", "Circles marked"),
        Mark("exertion", "Rounds of exertion"),
        Mark("penalty", "Penalty gained"),
        Mark("xp", "XP awarded", for_guides=True),
    ),
    changes=_changes,
    warning=_warning,
)
