from pathlib import Path

from personas.hooks import PersonaHooks

from ..house_rules import HouseRules
from ..library.shelves import SHELVES
from ..sheet.build import Build, new_build, refreshed, tidied
from ..sheet.condition import POINT_NAMES
from ..sheet.sheet import Sheet
from ..sheet.taints import without_secret_taints
from .edits import EDITS
from .offers import Offers
from .purchases import advanced
from .stat_blocks import StatBlockForm

HOOKS = PersonaHooks(
    house_rules=HouseRules,
    shelves=SHELVES,
    starter_library=Path(__file__).parents[1] / "library" / "starter.toml",
    build_type=Build,
    new_build=new_build,
    sheet_of=Sheet,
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
