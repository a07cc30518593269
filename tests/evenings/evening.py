"""An evening of random acts, sent as the pages send them, with the invariants checked after each."""

import random
from collections import defaultdict
from itertools import count

from django.urls import resolve

from campaigns.acts import fresh_key
from campaigns.models import Seat
from tests.evenings import checks
from tests.evenings.reckoning import Reckoning
from tests.evenings.screens import Screen
from tests.support.people import text_of

# After these, who may read what has changed, so every page is read again.
_CHANGE_RIGHTS = (
    "hand-over",
    "hand-campaign-over",
    "set-role",
    "undo",
    "delete-note",
    "edit-note",
    "take-secret-back",
)
# These forms are not whole until a name is chosen or typed.
_ASK_FIRST = ("hand-over", "hand-campaign-over", "delete-campaign")


def move(often=1):
    """Marks a method as one of the evening's cards to deal, `often` times in each deal."""

    def marked(method):
        method.often = often
        return method

    return marked


class Evening:
    def __init__(self, table, seed):
        self.table, self.url, self.random = table, table.url, random.Random(seed)
        self.people = [table.guide, table.ana, table.ben]
        self.reckoning, self.made, self.trail = Reckoning(), set(), []
        self.secrets, self._words = {}, count()
        """Each secret word, and who may read it today."""
        self.screens, self.open_tables, self.controls_tried = {}, {}, defaultdict(set)

    # Playing

    def play(self, routes, deals):
        """Deals every move, and then again those that got nowhere, until every route has been taken."""
        moves = [
            getattr(self, name) for name in dir(type(self)) if hasattr(getattr(type(self), name), "often")
        ]
        idle = set(moves)
        for deal in range(deals * 10):
            if deal >= deals and routes <= self.made:
                return
            hand = [each for each in moves for _ in range(each.often) if deal < deals or each in idle]
            hand += self.some([each for each in moves if each.often > 1], 5)
            self.random.shuffle(hand)
            for each in hand:
                if each():
                    idle.discard(each)

    def send(self, person, path, *, then=None, secret_from=(), **form):
        """The entries that it logged, if any. `then` is given them before anything is checked."""
        if not person:
            return []
        revision, form = self.campaign.revision, form | {"key": fresh_key()}
        before = {other: self.glance(other) for other in secret_from}
        response = person.post(path, **form)
        logged = list(self.campaign.entries.filter(number__gt=revision).order_by("number"))
        self.trail.append(
            f"{person.user} {path} {form}: {response.status_code} {[str(each) for each in logged]}"
        )
        if response.status_code >= 400:
            assert (response.status_code in (403, 404, 422), logged) == (True, []), text_of(response)
        if not logged:
            return []
        self.made.add(route := resolve(path).url_name)
        person.post(path, **form)
        assert self.campaign.revision == logged[-1].number, "sent again, it happened twice"
        for entry in logged:
            self.reckoning.read(entry, self.campaign)
        if then:
            then(*logged)
        for other, seen in before.items():
            assert self.glance(other) == seen, f"a secret act changed what {other.user} sees"
        self.check(everywhere=route in _CHANGE_RIGHTS)
        return logged

    def check(self, everywhere=False):
        checks.balances_are_exact(self)
        checks.the_search_table_follows_the_log(self)
        if self.campaign.deleted_at:
            return
        self.screens = {person: Screen(person.get(self.url("table")).text) for person in self.seated()}
        checks.all_see_one_result(self.screens.values())
        pages = checks.pages_beyond_the_table(self)
        for person, screen in self.screens.items():
            checks.secrets_are_kept(self, person, screen.html)
            checks.offered_means_accepted(self, person, screen)
            checks.accepted_means_offered(self, person, screen)
            checks.an_open_table_keeps_up(self, person, screen)
            for path in pages if everywhere else self.some(pages, 1):
                checks.secrets_are_kept(self, person, b"".join(person.get(path)).decode())
        self.check_a_dialog()

    def check_a_dialog(self):
        person = self.one(self.seated())
        dialogs = [self.url("undo"), *(self.url("card", each.number) for each in self.some(self.rolls(), 1))]
        dialogs = [path for path in dialogs if f'"{path}"' in self.screens[person].html] + [self.url("seats")]
        for persona in self.some(self.personas(is_npc=False), 1):
            dialogs += [persona.url("sheet"), persona.url("advancement")]
        response = person.get(self.one(dialogs))
        if response.status_code == 200:
            controls = [
                each
                for each in Screen(response.text).controls
                if resolve(each.path).url_name not in _ASK_FIRST
            ]
            checks.all_are_accepted(person, self.some(controls, 5))

    def glance(self, person):
        sheets = [person.get(each.url("sheet")).text for each in self.personas(is_npc=False)]
        return [text_of(page) for page in (person.get(self.url("table")).text, *sheets)]

    def acts_on_cards(self):
        """(card, path, fields) for acts that only a card offers."""
        for call in self.entries("call")[:1]:
            for side in call.data["asked"]:
                yield call.number, self.url("answer", call.number, side["persona"]), {}

    # Choosing

    def one(self, items):
        items = list(items)
        return self.random.choice(items) if items else None

    def some(self, items, most):
        return self.random.sample(list(items), min(most, len(items)))

    def chance(self, share=0.5):
        return self.random.random() < share

    def word(self, may_read=lambda person: True):
        word = f"Qw{next(self._words):04}x"
        self.secrets[word] = may_read
        return word

    # Looking

    @property
    def campaign(self):
        return self.table.campaign

    def role_of(self, person):
        return Seat.objects.present().filter(pk=person.seat.pk).values_list("role", flat=True).first()

    def is_guide(self, person):
        return self.role_of(person) == "guide"

    def seated(self, *roles):
        return [each for each in self.people if self.role_of(each) in (roles or Seat.Role.values)]

    def guide(self):
        return self.one(self.seated("guide"))

    def actor(self):
        return self.one(self.seated("guide", "player"))

    def holder(self, persona):
        seat_id = self.campaign.personas.values_list("seat", flat=True).get(pk=persona.pk)
        return (
            self.guide() if persona.is_npc else next(each for each in self.people if each.seat.pk == seat_id)
        )

    def runner(self, persona):
        return self.guide() if self.chance(0.2) else self.holder(persona)

    def onlookers(self, *insiders):
        return [each for each in self.seated("player", "spectator") if each not in insiders]

    def personas(self, status="ready", **filters):
        return list(self.campaign.personas.filter(status=status, **filters).order_by("pk"))

    def persona(self, **filters):
        return self.one(self.personas(**filters))

    def entries(self, *kinds):
        """The newest few that stand, newest first."""
        standing = self.campaign.entries.filter(kind__in=kinds).exclude(number__in=self.reckoning.gone)
        return list(standing.order_by("-number")[:4])

    def rolls(self):
        return self.entries("test", "attack", "dodge", "cast", "exhaustion", "determination")

    def roller_of(self, entry):
        return self.campaign.personas.filter(pk=entry.data["persona"]).first()

    def owner_of(self, entry):
        return next(each for each in self.people if each.seat.pk == entry.owner_id)

    def secret_from(self, person, entry):
        """Those who must notice nothing when this person adds to this card."""
        persona = self.roller_of(entry)
        is_secret = entry.audience != "table" and persona
        return self.onlookers(person, self.owner_of(entry), self.holder(persona)) if is_secret else []

    def roll_somehow(self, persona, path, also_knows=(), **form):
        person, secrecy = self.runner(persona), self.one(["open", "open", "private", "blind"])
        is_secret = secrecy != "open" or persona.hidden
        onlookers = self.onlookers(person, self.holder(persona), *also_knows) if is_secret else []
        return self.send(person, path, secrecy=secrecy, secret_from=onlookers, **form)
