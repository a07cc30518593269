"""The four sample personas, built step by step as a player would."""

from dataclasses import dataclass

from campaigns.models import Seat
from games.sample_sheets import Draft
from personas.models import Persona

from .sheet.sheet import sheet_of


@dataclass(frozen=True)
class Sample:
    name: str
    details: dict[str, object]
    heritage: str
    vocation: str
    answers: tuple[str, ...]
    """To the templates' questions, in order."""
    attributes: str
    skills: str
    aspects: str
    specialization: tuple[str, str]
    gear: str


PARTY = (
    Sample(
        "Ilse Varrow",
        {"concept": "A ferryman's daughter who has never paid a toll", "age": 20, "body": "Female"},
        "merochasan",
        "thief",
        ("skill|boating", "aspect|ingenuity"),
        "Coordination (Dexterity, Quickness) 4 (+1,+2); Intellect (Perception) 3 (+1); Charisma 3",
        "Dodge 4; Stealth 6; Knives 5; Guile 5; Observation 4; Swimming 4; Athletics 3; Boating 5; Locks 6",
        "Contacts 3; Debt 2; Child of Legend 1",
        ("stealth", "Rooftops"),
        "Two knives, lock picks, 30 feet of tarred line, her father's ferry token",
    ),
    Sample(
        "Brannoc the Elder",
        {"concept": "An old sergeant, one campaign from a farm", "age": 31, "body": "Male", "somatype": 6},
        "telrakan",
        "soldier",
        ("Telrak Hills", "Telrakan", "skill|animal handling"),
        "Physique (Strength, Constitution) 4 (+1,+1); Coordination 3; Charisma (Presence) 3 (+1)",
        "Swords 8; Shield 6; Brawl 6; Dodge 5; Athletics 6; Leadership 6; Intimidation 6; Tactics 6;"
        " Riding 5; Observation 4; Mounted Combat 4; Wilderness 4; Archery 4; Medicine 2",
        "Born Leader 3; Old Wound 2; Strong Stomach 2",
        ("swords", "Holding a doorway"),
        "Sword, round shield, mail shirt, a tin of very old tea",
    ),
    Sample(
        "Oyelle of the Reeds",
        {"concept": "A marsh seer who dislikes being right", "age": 23, "body": "Female"},
        "poyazuni",
        "mystic",
        (),
        "Intellect (Logic) 3 (+1); Aura (Empathy) 4 (+1); Insight (Source) 3 (+1); Charisma 3",
        "Awareness 7; Spirit Lore 7; Divination 6; Herbalism 5; Reading People 5; Medicine 4; Dodge 3;"
        " Influence 4; Observation 3; Language: Poyazuni 5; Boating 2",
        "Good Memory 3; Delusions 1; Weather Sense 2",
        ("spirit lore", "The drowned"),
        "Casting bones, a reed flute, a satchel of dried fen herbs",
    ),
    Sample(
        "Sseth Karruk",
        {"concept": "A caravan scout, far from warm sand", "age": 22},
        "hsytha",
        "scout",
        (),
        "Physique (Constitution) 3 (+1); Coordination (Dexterity) 3 (+1); Intellect (Perception) 3 (+2)",
        "Archery 7; Tracking 7; Observation 6; Wilderness 6; Dodge 4; Climbing 4; Athletics 4; Stealth 5;"
        " Language: Merochasan 3; Knives 3; Haggling 3",
        "Enhanced Sense (Smell) 3; Oath (Never leave a trail cold) 2",
        ("tracking", "Marshland"),
        "Horn bow, 20 arrows, three blankets",
    ),
)


def build(seat: Seat, sample: Sample) -> int:
    """Returns the finished persona's id."""
    draft = Draft(seat, sample.name)
    draft.edit("heritage", heritage=sample.heritage)
    draft.edit("details", **sample.details)
    draft.edit("vocation", vocation=sample.vocation)
    questions = sheet_of(Persona.objects.get(pk=draft.pk)).questions
    for question, answer in zip(questions, sample.answers, strict=True):
        draft.edit("answer", slot=question.slot, answer=answer)
    draft.edit("type-in", attributes=sample.attributes, skills=sample.skills, aspects=sample.aspects)
    skill, specialty = sample.specialization
    draft.edit("buy", trait=f"specialization|{skill}", specialty=specialty, to=1)
    return draft.finish(sample.gear)
