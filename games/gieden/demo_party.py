"""The four sample characters, built step by step as a player would."""

from dataclasses import dataclass

from campaigns.models import Seat
from games.sample_sheets import Draft
from rulebook import gieden


@dataclass(frozen=True)
class Sample:
    name: str
    header: dict[str, object]
    ranking: tuple[str, str]
    """The groups in first and second place."""
    stats: str
    """A digit for each Stat, in the order of the sheet."""
    skills: str
    disciplines: dict[str, int]
    bonus: dict[str, int]
    advantages: tuple[str, ...]
    connection: tuple[str, str]
    gear: str


def _header(way: str, stance: str, job: str, archetype: str, age: int, looks: str) -> dict[str, object]:
    named = dict(zip(("weight", "eyes", "hair"), looks.split(", "), strict=True))
    return {"way": way, "stance": stance, "job": job, "archetype": archetype, "age": age, **named}


PARTY = (
    Sample(
        "Maren Ashby",
        _header("Gieden", "Accept", "Lamplighter", "Firebrand", 24, "130 lb, Amber, Black"),
        ("Mental", "Physical"),
        "3322 2212 3432",
        "dodge 3; reflexes 2; climbing 3; melee 2; magic lore 4; craft 3;"
        " investigation 3; history 2; rumor 3; bargaining 2; deceit 2",
        {"Fury": 3, "Protection": 1, "Elemental": 1},
        {"stat|Magical Talent": 1, "skill|stealth": 2, "skill|dodge": 1},
        ("nose for magic", "hot temper"),
        ("Old Pell", "Master of the lamplighters"),
        "A brass-hooked pole, a tinderbox she has never needed, scorched gloves",
    ),
    Sample(
        "Corvin Hale",
        _header("Roian", "Resist", "Toll guard", "Protector", 35, "205 lb, Gray, Brown"),
        ("Physical", "Mental"),
        "3234 2221 2233",
        "melee 4; fistfight 3; dodge 3; reflexes 2; survival 4; tracking 3;"
        " medicine 3; leadership 3; intimidation 4",
        {"Anti-Magic": 2},
        {"skill|bow": 3},
        ("light sleeper", "good name"),
        ("Captain Ysolde", "Warden of the north road"),
        "A long sword, a dented helm, the toll book",
    ),
    Sample(
        "Tansy Vell",
        _header("Gieden", "Resist", "Midwife", "Caregiver", 41, "150 lb, Green, Gray"),
        ("Social", "Mental"),
        "2311 3432 2323",
        "cooking 4; culture 3; rumor 3; animal handling 2; medicine 4; herbs 4;"
        " nuameii lore 2; dodge 2; dance 3; swimming 2",
        {"Healing": 3},
        {"skill|bargaining": 3},
        ("mentor",),
        ("Lady Orrin", "A magistrate, whose twins she delivered"),
        "A satchel of simples, clean linen, a very sharp small knife",
    ),
    Sample(
        "Wick",
        _header("Gieden", "Accept", "Courier", "Trickster", 17, "115 lb, Blue, Red"),
        ("Physical", "Social"),
        "4242 2314 2221",
        "acrobatics 3; stealth 3; dodge 3; bow 3; deceit 4; music 3; rumor 3; tracking 3; languages 4",
        {"Subterfuge": 2},
        {"stat|Dexterity": 1, "skill|reflexes": 3},
        ("sense of direction", "ambidextrous", "debt"),
        ("Mother Crake", "Keeper of the posting house"),
        "A short bow, three letters that he should have delivered",
    ),
)


def build(seat: Seat, sample: Sample) -> int:
    """Returns the finished character's id."""
    draft = Draft(seat, sample.name)
    draft.edit("header", **sample.header)
    for place, group in enumerate(sample.ranking, 1):
        draft.edit("rank", ranking="stats", ranked=group, place=place)
    stats = dict(zip(gieden.GROUP_OF, map(int, sample.stats.replace(" ", "")), strict=True))
    skills = {skill[:-2]: int(skill[-1]) for skill in sample.skills.split("; ")}
    for kind, ratings in (("stat", stats), ("skill", skills), ("discipline", sample.disciplines)):
        for key, dots in ratings.items():
            draft.edit("dots", trait=f"{kind}|{key}", to=dots)
    for trait, dots in sample.bonus.items():
        draft.edit("bonus", trait=trait, to=dots)
    for advantage in sample.advantages:
        draft.edit("advantage", advantage=advantage)
    draft.edit("connection", who=sample.connection[0], station=sample.connection[1])
    return draft.finish(sample.gear)
