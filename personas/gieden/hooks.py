from pathlib import Path

from ..games import PersonaHooks
from .build import Build, new_build, refreshed, tidied
from .condition import POINT_NAMES
from .edits import EDITS
from .helper import Helper
from .house_rules import HouseRules
from .purchases import advanced
from .sheet import Sheet
from .shelves import SHELVES
from .stat_blocks import StatBlockForm
from .taints import without_secret_taints

HOOKS = PersonaHooks(
    house_rules=HouseRules,
    shelves=SHELVES,
    starter_library=Path(__file__).with_name("starter.toml"),
    build_type=Build,
    new_build=new_build,
    sheet_of=Sheet,
    refreshed=refreshed,
    tidied=tidied,
    veiled=lambda build, campaign, known: build,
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
    helper=Helper,
    advanced=advanced,
    npc_form=StatBlockForm,
    point_names=POINT_NAMES,
    awards=("xp",),
    opening_points=lambda sheet: {"xp": 0},
    most_kept=lambda sheet: {},
    without_secrets=without_secret_taints,
)
