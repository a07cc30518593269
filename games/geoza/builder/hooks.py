from pathlib import Path

from personas.hooks import PersonaHooks

from ..library.house_rules import HouseRules
from ..library.shelves import SHELVES
from ..sheet.build import Build, new_build, refreshed, tidied
from ..sheet.review import ReviewedSheet
from .edits import EDITS, LateAnswer
from .hidden_items import without_hidden_items
from .npcs import NpcRatings
from .offers import Offers
from .purchases import advanced

PERSONA_HOOKS = PersonaHooks(
    house_rules=HouseRules,
    shelves=SHELVES,
    starter_library=Path(__file__).parents[1] / "library" / "starter.toml",
    build_type=Build,
    new_build=new_build,
    sheet_type=ReviewedSheet,
    refreshed=refreshed,
    tidied=tidied,
    without_hidden_items=without_hidden_items,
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
    offers=Offers,
    advanced=advanced,
    npc_form=NpcRatings,
    point_names={"myth": ("Myth Point", "Myth Points"), "xp": ("XP", "XP")},
    awards=("myth", "xp"),
    opening_points=lambda sheet: {"myth": sheet.myth_pool, "xp": 0},
    most_kept=lambda sheet: {"myth": sheet.myth_pool},
)
