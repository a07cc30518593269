"""Gieden on paper: its handout, and pencil marks. Their dice were rolled there, so none falls due."""

from personas.ledger_effects import Effect, Step, adding
from personas.models import Persona
from printing.documents import Document, Printable, PrintRequest
from printing.hooks import Counts, Mark, PaperHooks
from rulebook import gieden
from toolkit.refusals import Refusal
from toolkit.text import counted

from .play.dice_pools import condition_of
from .sheet.sheet import sheet_of


def levels_handout(asked: PrintRequest) -> Document:
    return Document(asked, "What the dots mean", "games/gieden/paper/levels.html", {}, "aids")


def _effect(persona: Persona, marks: Counts, printed: Counts, before: Counts) -> Effect:
    sheet, now = sheet_of(persona), condition_of(persona)
    # A rest rubs out what was printed, and leaves what has been played on screen since.
    cleared = ["penalty", "exertion"] if marks["rested"] or marks["new_day"] else []
    cleared += ["marked"] if marks["new_day"] else []
    rubbed_out = {kind: -sheet.condition(printed)[kind] for kind in cleared}
    exerted = max(now["exertion"] + rubbed_out.get("exertion", 0), 0)
    if marks["marked"] and not sheet.stat("Magical Talent"):
        raise Refusal(f"{persona} has no Magical Talent, and cannot cast.")
    rounds = range(exerted + 1, exerted + marks["exertion"] + 1)
    checks = sum(sheet.tires and gieden.check_due(sheet.stat("Physicality"), each) for each in rounds)
    if marks["penalty"] > checks:
        raise Refusal(
            f"The penalty grows by 1 for each failed check, and {counted(len(rounds), 'more round')}"
            f" would bring {counted(checks, 'check')}. Enter the rounds too."
        )
    added = {kind: marks[kind] for kind in ("xp", "penalty", "exertion", "marked") if marks[kind]}
    tracks = (
        # A blow can fill more boxes than there are, and healing starts from a full row.
        Step(kind="wounds", add=marks["wounds"] - marks["healed"], most=sheet.health_boxes),
        Step(kind="shaken", add=marks["shaken"] - marks["steadied"], most=sheet.determination),
    )
    # The evening began with its rest, whether the guide enters that before the player's marks or after.
    return Effect(steps=adding(rubbed_out), closing=(*adding(added), *tracks))


def _check(persona: Persona, marks: Counts, balances: Counts) -> str:
    left = sheet_of(persona).condition(balances).circles
    if marks["marked"] and gieden.risks_taint(sheet_of(persona).stat("Magical Resistance"), left):
        return (
            f"That leaves {counted(left, 'circle')}, which risks a Taint:"
            " the Game Master records any under Condition."
        )
    return ""


PAPER_HOOKS = PaperHooks(
    printables=(
        Printable(
            "dots",
            "What the dots mean",
            "Each level of each Stat, for a player who is building.",
            levels_handout,
        ),
    ),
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
    effect=_effect,
    check=_check,
)
