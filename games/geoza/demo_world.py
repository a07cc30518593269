"""The journal of the sample Geoza campaign. All of it is our own invention."""

from campaigns.models import Seat
from campaigns.models.journal import Readers
from games.sample_world import World, page

from . import demo_maps

LAKE, TOWN, ABBEY, HESPER = "Lake Orrow", "Tollen Quay", "The drowned abbey", "Hesper Dunn"
SHEDS, HANDS, LODGE, BOATMAN = "The net sheds", "The Tarred Hands", "Heron Lodge", "Marl Tench"

PAGES = (
    page(
        LAKE,
        "place",
        """Nine miles of cold water, where there was a valley sixty years ago. On a still day you can row
          over its orchards and count the trees.

        It rose in one night, when [[The Weir Wardens]] shut their gates. Nobody in [[Tollen Quay]]
          will say who paid them.""",
        aliases="the lake",
        facts="Crossing: Two hours, if calm; Depth: Eleven fathoms at [[The drowned abbey|the abbey]]",
    ),
    page(
        TOWN,
        "place",
        """A hill town that woke up as a port. It lives on eels, tolls and not asking questions.

        Since the bell began, the boats stay in after dusk, and [[Hesper Dunn]] is losing money.""",
        aliases="the quay",
        place=LAKE,
        facts="People: About 900; Best bed: The Dry Boot, 2 silver",
    ),
    page(
        SHEDS,
        "place",
        """Three long, black sheds at the south end of the harbour. The nets hang so thick that a man
          can stand an arm's length away unseen. [[The Tarred Hands]] often do.""",
        place=TOWN,
        tags="danger",
    ),
    page(
        ABBEY,
        "place",
        """Only the bell tower stands clear of the water. A boat can tie up at what was its third window.

        Inside, a stair goes down into the dark. Its steps are worn, and *none of them has any weed on it*.

        > [!secret] The monks were never warned of the flood. The door was barred from outside.

        %% If they go down: the water is waist deep for one turn of the stair, and then there is air. %%""",
        aliases="the abbey; Saint Averil's",
        place=LAKE,
        tags="danger; bell",
    ),
    page(
        HESPER,
        "person",
        """The harbour master: broad, grey and always counting something. She offers 200 silver to have
          the bell stopped, and has paid 40 of it.

        > [!secret] She has heard the bell before. As a girl, she carried the warning to the abbey,
          and stopped on the way to pick apples.

        > [!secret] Every new moon she rows alone to the island, with a purse for [[The Masked Duke]].""",
        aliases="the harbour master; Hesper",
        place=TOWN,
        tags="patron; bell",
        facts="Age: 71; Wants: Quiet nights; Fears: Deep water",
    ),
    page(
        BOATMAN,
        "person",
        """The only boatman who would cross by night. He went overboard in the squall, and
          [[Sseth Karruk]] went back for him. He hums [[The ferrymen's rhyme]] when he is afraid.""",
        aliases="the boatman; Marl",
        place=TOWN,
        tags="friend",
        facts="Boat: The Patient Wife; Owes: His life, and says so often",
    ),
    page(
        "Abbot Corwen",
        "person",
        """The last abbot of [[The drowned abbey|Saint Averil's]], sixty years dead. He is courteous, he
          drips, and he will not let anyone pass unconfessed.

        > [!secret] He wants one confession only. Whoever brings him [[Hesper Dunn]] may ask anything.""",
        aliases="the abbot",
        place=ABBEY,
        tags="bell",
    ),
    page(
        HANDS,
        "faction",
        """Net menders by day. By night they dive for the valley's silver, and discourage others from
          taking an interest. You know them by their black fingernails.

        > [!secret] They were paid to keep you off the water, in coins that were still wet.""",
        aliases="five toughs",
        place=SHEDS,
        tags="danger",
        facts="Strength: A dozen, less five",
    ),
    page(
        "The abbot's ring",
        "item",
        """Heavy gold, with a bell cut into a green stone. It sealed every deed in the valley, so whoever
          holds it could claim the land under [[Lake Orrow]].""",
        aliases="abbot's ring",
        tags="bell",
        facts="Worn by: [[Abbot Corwen]]",
    ),
    page(
        "Who rings the bell?",
        "thread",
        """It rings at dusk, thirteen strokes, under six fathoms of water.

        - [x] Find a boat
        - [x] Reach [[The drowned abbey]]
        - [ ] Learn who hired [[The Tarred Hands]]""",
        tags="bell",
    ),
    page(
        "The ferrymen's rhyme",
        "folklore",
        """Sung to keep the stroke, and never after dark.

        > One for the orchard, two for the mill,
        > three for the monks who pray there still.
        > Pull for the morning, pull for the shore,
        > and if you count thirteen, pull no more.""",
    ),
    page(
        LODGE,
        "place",
        """A shuttered hunting lodge, with fresh hoofprints at its door. [[The Masked Duke]] keeps the
          valley's old deeds here. They lack only the seal of [[The abbot's ring]].""",
        Readers.GUIDES,
        place=LAKE,
    ),
)

# In the order of the party: each one's page, what the table calls them, and what its player wrote.
OWN_PAGES = (
    (
        "Ilse Varrow",
        "Ilse",
        "Born on a ferry, halfway over [[Lake Orrow]]. Neither shore has taxed her.",
    ),
    ("Brannoc the Elder", "Brannoc", "He has picked out the farm. It has a pear tree, and no view of water."),
    (
        "Oyelle of the Reeds",
        "Oyelle",
        "She heard the bell a week before it rang, and hoped for a fever.",
    ),
    ("Sseth Karruk", "Sseth", "He came north with a salt caravan, and has not been warm since."),
)


def prepare(world: World, players: list[Seat]) -> None:
    world.write(*PAGES)
    for player, (title, alias, text) in zip(players, OWN_PAGES, strict=True):
        world.add_to(title, text, alias, by=player)
    on_the_lake = {TOWN: (385, 632), ABBEY: (850, 492), LODGE: (1330, 700)}
    world.chart(LAKE, demo_maps.lake, on_the_lake, hidden={HESPER: (1030, 570)})
    world.chart(
        TOWN, demo_maps.town, {HESPER: (660, 470), SHEDS: (832, 770), BOATMAN: (1020, 540)}, hidden={}
    )


def end_first_evening(world: World, seer: int, seers_player: Seat, confidant: int) -> None:
    world.tell(HANDS)
    world.tell(ABBEY, seer)
    world.tell(ABBEY, confidant, by=seers_player)
    world.add_to(
        "Who rings the bell?", "It stopped when we came in. *So who was it calling?*", by=seers_player
    )
    world.move_party(LAKE, (790, 440))


def describe_the_duke(world: World) -> None:
    world.add_to(
        "The Masked Duke",
        """Heir to the man who drowned the valley. He wears a heron's mask of white leather, and means to
          drain the lake and own what is under it. He sleeps at [[Heron Lodge]].""",
    )
