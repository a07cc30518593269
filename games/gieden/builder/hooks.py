from pathlib import Path

from personas.hooks import PersonaHooks

from ..library.house_rules import HouseRules
from ..library.shelves import SHELVES
from ..sheet.build import Build, new_build, refreshed, tidied
from ..sheet.review import ReviewedSheet
from ..sheet.secret_taints import without_secret_taints
from .edits import EDITS
from .offers import Offers
from .purchases import advanced
from .stat_blocks import StatBlockForm

POINT_NAMES = {
    "xp": ("XP", "XP"),
    "wounds": ("filled health box", "filled health boxes"),
    "marked": ("marked circle", "marked circles"),
    "shaken": ("point of Determination lost", "points of Determination lost"),
    "penalty": ("point of exhaustion penalty", "points of exhaustion penalty"),
    "exertion": ("round of exertion", "rounds of exertion"),
    "checks": ("exhaustion check due", "exhaustion checks due"),
    "risks": ("Determination roll due", "Determination rolls due"),
    "verdicts": ("overdrawn cast to judge", "overdrawn casts to judge"),
    "taints": ("Taint from a cast", "Taints from casts"),
}

PERSONA_HOOKS = PersonaHooks(
    house_rules=HouseRules,
    shelves=SHELVES,
    starter_library=Path(__file__).parents[1] / "library" / "starter.toml",
    build_type=Build,
    new_build=new_build,
    sheet_type=ReviewedSheet,
    refreshed=refreshed,
    tidied=tidied,
    without_hidden_items=lambda build, campaign, known: build,
    steps={
        "character": "Character",
        "stats": "Stats",
        "skills": "Skills",
        "bonus": "Bonus points",
        "magic": "Magic",
        "connections": "Connections",
    },
    edits=EDITS,
    late_edits={},
    offers=Offers,
    advanced=advanced,
    npc_form=StatBlockForm,
    point_names=POINT_NAMES,
    awards=("xp",),
    opening_points=lambda sheet: {"xp": 0},
    most_kept=lambda sheet: {},
    without_secrets=without_secret_taints,
)
