from pathlib import Path

from ..games import PersonaHooks
from .build import Build, new_build, refreshed, tidied
from .edits import EDITS, LateAnswer
from .helper import Helper
from .house_rules import HouseRules
from .npcs import NpcRatings
from .purchases import advanced
from .sheet import Sheet
from .shelves import SHELVES
from .veils import veiled


def _opening_points(sheet: Sheet) -> dict[str, int]:
    return {"myth": sheet.myth_pool, "xp": 0}


HOOKS = PersonaHooks(
    house_rules=HouseRules,
    shelves=SHELVES,
    starter_library=Path(__file__).with_name("starter.toml"),
    build_type=Build,
    new_build=new_build,
    sheet_of=Sheet,
    refreshed=refreshed,
    tidied=tidied,
    veiled=veiled,
    steps={
        "concept": "Concept",
        "heritage": "Heritage",
        "vocations": "Vocations",
        "attributes": "Attributes",
        "skills": "Skills",
        "aspects": "Aspects",
        "body": "Renown and body",
    },
    edits=EDITS,
    late_edits={"answer": LateAnswer},
    helper=Helper,
    advanced=advanced,
    npc_form=NpcRatings,
    point_names={"myth": ("Myth Point", "Myth Points"), "xp": ("XP", "XP")},
    awards=("myth", "xp"),
    opening_points=_opening_points,
    most_kept=lambda sheet: {"myth": sheet.myth_pool},
    without_secrets=lambda build, persona: build,
)
