"""The journal's pages and acts, in a usual campaign and in a large one."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import perf_counter, sleep

from campaigns.acts import fresh_key, writing
from campaigns.models import Note, Seat
from journal.kinds import USUAL
from journal.models import Learning, NoteImport
from journal.notes import blank_note
from journal.passages import secrets_in, with_keys
from journal.reading import as_edited
from journal.saving import Save, store
from tests.support.clients import Browser
from tests.support.vaults import address_of, large_vault, zipped
from toolkit.text import short_digest

from . import worlds
from .features import Result, Rows, print_table
from .measures import ACT, ACT_TAIL, OTHER_ACT, PAGE, listening, timed, wait_at_every_seat
from .sites import Bench, verdict
from .timing import Measure, seconds, time_against

PAGES = (300, 5000)
"""With the shortest log, and with any longer one."""
LINKS_A_PAGE = 10
VAULT, IMPORT = 1000, 2000
SYLLABLES = [
    first + second for first in "bdfghklmnprstv" for second in ("a", "e", "i", "o", "ul", "ar", "en")
]


class Author:
    """Pages of about 2,000 characters. As in real writing, a few words and a few pages are the most used."""

    def __init__(self, pages: int, random: Random) -> None:
        self.random = random
        self.words = [self.word() for _ in range(20_000)]
        self.titles = [f"{self.word()} {self.word()}".title() for _ in range(pages)]

    def word(self) -> str:
        return "".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 3)))

    def favourite(self, choices: list[str]) -> str:
        return choices[int(len(choices) ** self.random.random()) - 1]

    def text(self, links: int = LINKS_A_PAGE) -> str:
        def sentence(title: str) -> str:
            return f"{' '.join(self.favourite(self.words) for _ in range(24)).capitalize()} [[{title}]]."

        first, *rest = (sentence(self.favourite(self.titles)) for _ in range(links))
        return "\n\n".join([*rest, f"> [!secret] {first}", f"%% {self.word()} %%"])


def fill(guide: Seat, author: Author) -> list[Note]:
    notes = []
    for number, title in enumerate(author.titles):
        kind, tag = author.random.choice(list(USUAL)), author.favourite(author.words[:50])
        note = blank_note(guide, title=title, kind=kind, tags=tag, text=with_keys(author.text()))
        note.readers = Note.Readers.GUIDES if number % 3 == 2 else Note.Readers.SHARED
        notes.append(note)
    with writing():
        for start in range(0, len(notes), 500):
            store(guide, [Save(note) for note in notes[start : start + 500]])
    return notes


def run(bench: Bench) -> None:
    rows: Rows = {}
    with bench.server() as server:
        for entries in bench.entries:
            random = Random(bench.seed)
            world, author = (
                worlds.geoza_world(entries, random),
                Author(PAGES[entries > min(bench.entries)], random),
            )
            notes = fill(world.guide, author)
            browsers = [Browser(server.port, seat) for seat in (world.guide, *world.players)]
            for group in (_pages, _acts):
                for measure in group(world, browsers, notes, author):
                    if bench.only.lower() in measure.name.lower():
                        timing = time_against(partial(browsers[2].get, "/empty"), measure, bench.samples)
                        rows.setdefault(measure.name, []).append(
                            Result(measure, timing, Browser.last_queries)
                        )
        importing = list(_importing(server.port, seed=bench.seed)) if not bench.only else []
    unit = median(result.timing.unit for row in rows.values() for result in row)
    print(
        f"E took {1000 * unit:.1f} ms. The shortest log has {PAGES[0]} pages, and any other {PAGES[1]:,}.\n"
    )
    print_table(rows, bench.entries)
    for name, took, waits in importing:
        print(
            f"\n{name} {VAULT:,} notes took {took:.1f} s, or {took / unit:,.0f} E"
            f" of {IMPORT}{verdict(took / unit <= IMPORT)}. Another table's rolls took"
            f" {1000 * median(waits):.0f} ms meanwhile, and at most {1000 * max(waits):.0f}."
        )


def _importing(port: int, seed: int) -> Iterator[tuple[str, float, list[float]]]:
    """From the upload to the last page, with the preview accepted at once."""
    guide, other = Browser(port, worlds.seat_six("geoza")[0]), worlds.geoza_world(200, Random(seed))
    roller, path = Browser(port, other.players[0]), guide.seat.campaign.url("import-notes")
    roll = partial(roller.post, other.party[0].url("geoza-roll"), test="skill|dodge")
    vault, waits = large_vault(VAULT, seed), list[float]()

    def roll_while_it_works() -> NoteImport:
        while (job := NoteImport.objects.latest("pk")).is_at_work:
            waits.append(seconds(roll))
            sleep(0.1)
        return job

    for name, addition in (("Importing", ""), ("Updating", "A new line.")):
        upload, start = zipped({file: text + addition for file, text in vault.items()}), perf_counter()
        guide.post_file(path, files=upload)
        guide.post(address_of(roll_while_it_works()))
        assert roll_while_it_works().state == NoteImport.State.DONE
        yield name, perf_counter() - start, waits.copy()
        waits.clear()


def _pages(
    world: worlds.World, browsers: list[Browser], notes: list[Note], author: Author
) -> Iterator[Measure]:
    guide, player, *_ = browsers
    url, hub, shared = world.guide.campaign.url, notes[0], [note for note in notes if note.is_shared]
    unread = (shared[-number % len(shared)] for number in count(1))
    yield Measure(
        "a page that nobody has read yet", PAGE, lambda: player.get(next(unread).url("journal-note"))
    )
    yield from timed(
        {
            "contents, guide": (guide, url("journal")),
            "contents, player": (player, url("journal")),
            "all people": (guide, f"{url('journal')}?kind=person"),
            "the most linked page": (player, hub.url("journal-note")),
            "its editor": (player, hub.url("edit-note")),
            "where a page came up": (player, hub.url("note-mentions")),
            "where a persona came up": (
                player,
                Note.objects.get(persona=world.party[0]).url("note-mentions"),
            ),
            "completing a name": (player, f"{url('note-names')}?title=ba"),
            "the search box, a common word": (player, f"{url('search')}?part=first&q={author.words[0]}"),
            "the search box, a rare word": (player, f"{url('search')}?part=first&q={author.words[9000]}"),
            "searching pages, a common word": (player, f"{url('journal')}?search={author.words[0]}"),
            "searching pages, an absent word": (player, f"{url('journal')}?search=xyzzy"),
        }
    )


def _acts(
    world: worlds.World, browsers: list[Browser], notes: list[Note], author: Author
) -> Iterator[Measure]:
    guide, player, *_ = browsers
    url, note, form = world.guide.campaign.url, notes[1], dict[str, str]()

    def open_editor() -> None:
        shown = as_edited(Note.objects.get(pk=note.pk), world.players[0])
        form.update(title=shown.title, text=f"{author.word()} {shown.text}", opened_digest=shown.digest)

    def add() -> None:
        guide.post(url("new-note"), title=fresh_key(), text=author.text(), readers="shared")

    yield Measure("saving a page", OTHER_ACT, lambda: player.post(note.url("edit-note"), **form), open_editor)
    yield from timed({"its history": (player, note.url("note-history"))})
    yield Measure("adding a page", OTHER_ACT, add, partial(guide.get, url("new-note")))
    yield Measure(
        "a page, just after one was added", PAGE, partial(player.get, note.url("journal-note")), add
    )

    (secret,) = secrets_in(note.text)
    with listening(browsers) as sockets:

        def to_every_seat(browser: Browser, path: str, **values: object) -> None:
            browser.start_post(path, **values)
            wait_at_every_seat(sockets, "<article")

        def forget() -> None:
            for learning in Learning.objects.filter(secret__note=note):
                guide.post(note.url("take-secret-back", secret.key), learning=learning.pk)

        talk = partial(to_every_seat, player, url("table-note"), text=" and ".join(author.titles[:3]))
        roll = partial(to_every_seat, player, world.party[0].url("geoza-roll"), test="skill|dodge")
        tell = partial(
            to_every_seat, guide, note.url("tell-secret", secret.key), shown=short_digest(secret.words)
        )
        yield Measure("roll, to six seats", ACT, roll, tail_target=ACT_TAIL, finish=player.answer)
        yield Measure("a line that names three pages, to six seats", ACT, talk, finish=player.answer)
        yield Measure("revealing a secret, to six seats", OTHER_ACT, tell, forget, finish=guide.answer)
