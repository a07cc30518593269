"""The journal of the sample Gieden campaign. All of it is our own invention."""

from campaigns.models import Seat
from campaigns.models.journal import Readers
from games.sample_world import World, page

from . import demo_maps

CITY, ROW, BRIDGE, HALL = "Harrowgate", "Tanner's Row", "Tallow Bridge", "Lamp Hall"
PELL, CRAKE, CELLAR, THREAD = "Old Pell", "Mother Crake", "The cold cellar", "The dark streets"

PAGES = (
    page(
        CITY,
        "place",
        """A city of four thousand lamps, on both banks of the Sallow. Its charter says that no street
          shall be dark, and gives no reason.

        [[The Lamplighters]] have kept that law for three hundred years, ever since [[The Long Night]].""",
        facts="People: About 12,000; Ruled by: Seven magistrates",
    ),
    page(
        ROW,
        "place",
        """Vats, drying lofts and rotten tiles, downwind of everyone who matters. It was the ninth street
          to go dark, and the first to be lit again.

        > [!secret] The dark streets make a spiral, and it is closing on [[Lamp Hall]].""",
        aliases="the tannery",
        place=CITY,
        tags="darkness",
    ),
    page(
        BRIDGE,
        "place",
        """The only way over the river: five arches and twenty lamps. The toll is a penny or a candle.

        %% The second hound waits under the middle arch, and comes up when its master is hurt. %%""",
        aliases="the bridge",
        place=CITY,
        tags="darkness",
    ),
    page(
        HALL,
        "place",
        """The guild's house, where [[The First Flame]] is kept. It has ninety windows and no curtains.""",
        place=CITY,
    ),
    page(
        PELL,
        "person",
        """Master of [[The Lamplighters]], with no eyebrows and a long memory. He taught
          [[Maren Ashby]] the trade, and pretends not to notice how she lights her lamps.

        > [!secret] He had an apprentice before Maren, and left him in the dark to save a street.

        > [!secret] He knows the way into [[The cold cellar]], and takes bread there on Sundays.""",
        aliases="Pell",
        place=HALL,
        tags="patron",
        facts="Age: 68; Wants: To hand on his pole; Fears: Being asked why",
    ),
    page(
        CRAKE,
        "person",
        """She keeps the posting house by the north gate, and knows each letter by its weight.
          [[Wick]] owes her eleven silver and an explanation.""",
        place=CITY,
        tags="friend",
    ),
    page(
        "The Lamplighters",
        "faction",
        """Sixty men and women with brass-hooked poles. They may cross any roof and enter any yard between
          dusk and dawn. They hold to [[The three courtesies]].""",
        place=HALL,
        facts="Master: [[Old Pell]]; Motto: One more, then home",
    ),
    page(
        "The First Flame",
        "item",
        """A clay lamp that would fit in your palm. Every light in [[Harrowgate]] was lit from it, or from
          one that was. Nobody has ever been seen to fill it.""",
        place=HALL,
    ),
    page(
        THREAD,
        "thread",
        """Each night one more street will not take a flame. The wicks are dry, and the oil is good.

        - [x] Follow the paw prints
        - [x] Relight [[Tanner's Row]]
        - [ ] Find who holds the leash""",
        aliases="street of lamps",
        tags="darkness",
    ),
    page(
        "The three courtesies",
        "folklore",
        """What each apprentice swears.

        1. Light the poorest street first.
        2. Never look in at a window.
        3. If something asks you to leave one lamp out, do not answer it.""",
    ),
    page(
        CELLAR,
        "place",
        """An ice house in the woods outside the west wall. No flame will burn in it. The hounds are made
          here, from the sweepings of the city's chimneys.""",
        Readers.GUIDES,
        place=CITY,
        tags="darkness",
    ),
)

# In the order of the party: each one's page, what the table calls them, and what its player wrote.
OWN_PAGES = (
    ("Maren Ashby", "Maren", "The quickest of [[The Lamplighters]], as she never stops to strike a spark."),
    ("Corvin Hale", "Corvin", "Twelve years of taking tolls on [[Tallow Bridge]]. He forgets no face."),
    ("Tansy Vell", "Tansy", "She has delivered half of [[Tanner's Row]], and still tells it to wash."),
    ("Wick", "", "He knows every short cut in [[Harrowgate]], and is late all the same."),
)


def prepare(world: World, players: list[Seat]) -> None:
    world.write(*PAGES)
    for player, (title, alias, text) in zip(players, OWN_PAGES, strict=True):
        world.add_to(title, text, alias, by=player)
    shown = {HALL: (860, 320), ROW: (997, 790), BRIDGE: (750, 670), CRAKE: (715, 225), CELLAR: (170, 400)}
    world.chart(CITY, demo_maps.city, shown, hidden={PELL: (540, 850)})


def end_first_evening(world: World, apprentice: int, apprentices_player: Seat, confidant: int) -> None:
    world.add_to("Soot hound", "The size of a calf, and no heavier than smoke. It eats flame, glass and all.")
    world.tell(ROW)
    world.tell(PELL, apprentice)
    world.tell(PELL, confidant, by=apprentices_player)
    world.add_to(THREAD, "The hound had a collar. *Somebody buckled it.*", by=apprentices_player)


def describe_the_snuffer(world: World) -> None:
    world.add_to(
        "The Snuffer",
        """A thin man in a lamplighter's coat, years out of fashion. His pole is iron, and ends in a cup.

        > [!secret] His name is Edric, and he was the apprentice of [[Old Pell]].""",
    )
    world.add_to("Hound under the bridge", "Older than the first, and patient. It will not cross a lit lamp.")
    world.move_party(CITY, (750, 580))
