"""Every route: whom it admits, and what makes a good request to it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.urls import get_resolver, reverse

from campaigns.acts import fresh_key
from campaigns.founding import found_campaign
from campaigns.games import GAMES
from campaigns.models import PrintJob, SignInLink
from campaigns.seating import stand_in
from personas.differences import difference_for
from personas.house_rules import set_house_rules
from tests.support import vaults
from tests.support.geoza import ROLL_A
from tests.support.gieden_scene import GiedenScene
from tests.support.history_scene import DRAFT, NEXT_TIME, SECRET, HistoryScene
from tests.support.people import fresh
from tests.support.scene import Scene, picture
from tests.transfer.files import downloaded, upload
from toolkit.text import digest_of

# Ana owns the persona in question, and Ben is another player.
NOBODY = frozenset()
GUIDE = frozenset({"guide"})
ANA = frozenset({"ana"})
RUNNERS = GUIDE | ANA
PLAYERS = RUNNERS | {"ben"}
SEATED = PLAYERS | {"spectator"}
SIGNED_IN = SEATED | {"outsider", "removed"}
ANYONE = SIGNED_IN | {"signed out"}


class Id(int):
    """An id in a path or form. The walk also sends another campaign's in its place."""


@dataclass(frozen=True)
class Route:
    get: frozenset = NOBODY
    post: frozenset = NOBODY
    args: Callable = lambda scene: []
    """After the campaign's id."""
    data: Callable = lambda scene: {}
    """What makes a good request. Those admitted must succeed with it, so a refusal proves something."""
    query: bool = False
    """Whether a GET sends the data too."""
    prepare: Callable = lambda scene: None
    scene: Callable = Scene


def page(who, **options):
    """A route that only shows something, whatever the method."""
    return Route(get=who, post=None, **options)


def ilse(scene):
    return [Id(scene.ilse.pk)]


def unfinished(scene):
    return [Id(scene.unfinished.pk)]


def waiting(scene):
    return [Id(scene.waiting.pk)]


def npc(scene):
    return [Id(scene.npc.pk)]


def ben(scene):
    return [Id(scene.ben.seat.pk)]


def bens_recovery_token(scene):
    return [SignInLink.objects.issue_recovery(scene.ben.user, timedelta(hours=1)).split("/")[2]]


def open_roll(scene):
    return [scene.open_roll.number]


def hidden_skill(scene):
    return ["skills", Id(scene.hidden_skill.pk)]


def sends(**data):
    return lambda scene: data


def end_session(scene):
    scene.end_session()


def session(scene):
    return {"session": Id(scene.campaign.sessions.get().pk)}


def file_from(scene, path):
    return {"file": upload(downloaded(scene.guide, path))}


def add_waiting_seat(scene):
    seats = scene.campaign.seats
    scene.waiting_seat = seats.create(user=stand_in("Wanda"), role="player", reclaim_token=fresh_key())


def waiting_seat(scene):
    return [Id(scene.waiting_seat.pk)]


def delete_campaign(scene):
    scene.guide.do(scene.url("delete-campaign"), name="The Salt Road")


def second_campaign(scene):
    scene.second = found_campaign(scene.guide.user, "Second", GAMES["geoza"]).campaign


def change_prices(scene):
    set_house_rules(scene.guide.seat, fresh_key(), {"skill_price": 3})
    scene.difference = difference_for(fresh(scene.ilse))


def anas_last_note(scene):
    return {"number": scene.campaign.entries.filter(actor=scene.ana.seat, kind="note").get().number}


def in_gieden(get=NOBODY, post=NOBODY, who="", **options):
    """`who` names the character in the path."""
    if who:
        options["args"] = lambda scene: [Id(getattr(scene, who).pk)]
    return Route(get, post, scene=GiedenScene, **options)


def blow(scene):
    return [Id(scene.terrence.pk), scene.blow.number]


def idle(scene):
    return {"persona_ids": Id(scene.idle.pk), "kind": "chase"}


def end_fight(scene):
    scene.guide.do(scene.url("fight-end"), shown_round=3)


def join_afresh(scene):
    scene.ana.do(scene.terrence.url("fighter-leave"))
    scene.ana.do(scene.url("fight-join"), persona_ids=scene.terrence.pk)


def history(get=NOBODY, post=NOBODY, **options):
    return Route(get, post, scene=HistoryScene, **options)


def first_session(scene):
    return [1]


def secret(scene):
    return [Id(scene.learning.secret.note_id), scene.learning.secret.key]


def note(scene):
    return [Id(scene.note.pk)]


def mapped(get=NOBODY, post=NOBODY, args=note, **options):
    return history(get, post, args=args, **options)


def pin(scene):
    return [*note(scene), Id(scene.pin.pk)]


def ask_for_booklet(scene):
    scene.ana.do(scene.url("document", "party"))


def print_job(scene):
    return [Id(PrintJob.objects.get(pdf__seat=scene.ana.seat).pk)]


CALL = {"difficulty": 7, "results": 0}

ROUTES = {
    # The site
    "health": page(ANYONE),
    "sign-in": page(ANYONE),
    "sign-out": Route(post=ANYONE),
    "claim": page(ANYONE, args=lambda scene: [scene.link_token(None)]),
    "sign-in-link": Route(ANYONE, ANYONE, args=lambda scene: [scene.link_token(scene.ben.user)]),
    "join": Route(
        ANYONE,
        ANYONE,
        args=lambda scene: [scene.campaign.invites.get(replaced=False).token],
        data=sends(name="Newcomer", password="a long phrase"),
    ),
    "home": Route(SIGNED_IN, SIGNED_IN, data=sends(name="Another", game="geoza")),
    "account": page(SIGNED_IN),
    "device-link": Route(post=SIGNED_IN),
    "add-demo": Route(),
    "people": Route(),
    "recovery-link": Route(args=lambda scene: [scene.ben.user.pk]),
    "site-accounts": Route(),
    "site-campaigns": Route(),
    "allow-founding": Route(args=lambda scene: [scene.ben.user.pk]),
    "end-account": Route(args=lambda scene: [scene.ben.user.pk]),
    "recover": Route(ANYONE, ANYONE, args=bens_recovery_token, data=sends(password="a long phrase")),
    # Seats
    "seats": page(SEATED),
    "invite": page(GUIDE),
    "replace-invite": Route(post=GUIDE),
    "set-role": Route(post=GUIDE, args=ben, data=sends(role="guide")),
    "hand-campaign-over": Route(post=GUIDE, args=ben),
    "remove-seat": Route(post=GUIDE, args=ben),
    "leave": Route(post=SEATED - GUIDE),
    "archive": Route(post=GUIDE, prepare=end_session),
    "rename-campaign": Route(post=GUIDE, data=sends(name="Renamed")),
    # Files, and deleting
    "export-campaign": page(GUIDE),
    "import-campaign": Route(
        post=SIGNED_IN, data=lambda scene: file_from(scene, scene.url("export-campaign"))
    ),
    "downloads": page(SIGNED_IN),
    "download-own": page(ANA, args=lambda scene: [Id(scene.ana.seat.pk)]),
    "export-persona": page(RUNNERS, args=ilse),
    "import-persona": Route(
        post=PLAYERS, data=lambda scene: file_from(scene, scene.bran.url("export-persona"))
    ),
    "seat-link": page(GUIDE, prepare=add_waiting_seat, args=waiting_seat),
    "replace-seat-link": Route(post=GUIDE, prepare=add_waiting_seat, args=waiting_seat),
    "reclaim": Route(
        ANYONE,
        ANYONE - GUIDE,
        prepare=add_waiting_seat,
        args=lambda scene: [scene.waiting_seat.reclaim_token],
        data=sends(name="Newcomer", password="a long phrase"),
    ),
    "delete-campaign": Route(post=GUIDE, data=sends(name="The Salt Road")),
    "undelete-campaign": Route(
        post=GUIDE, prepare=delete_campaign, args=lambda scene: [Id(scene.campaign.pk)]
    ),
    "delete-account": page(SIGNED_IN),
    # The log
    "table": page(SEATED),
    "catch-up": page(SEATED, data=sends(after=1), query=True),
    "earlier": page(SEATED),
    "arrival": page(SIGNED_IN, args=lambda scene: [fresh_key()]),
    "sessions": page(SEATED),
    "session-log": page(SEATED, args=lambda scene: [1]),
    "between-sessions": page(SEATED),
    # What the campaign remembers
    "campaign-home": history(SEATED, None),
    "log": history(SEATED, None),
    "log-csv": history(SEATED, None),
    "dice": history(SEATED, None, data=lambda scene: {"persona": Id(scene.ilse.pk)}, query=True),
    "odds": history(SEATED, None),
    "plan-session": history(GUIDE, GUIDE, data=sends(starts_at=NEXT_TIME, hours=2)),
    "call-off": history(post=GUIDE),
    "reply": history(post=PLAYERS, data=sends(coming=True, shown_time=NEXT_TIME)),
    "calendar": history(SEATED, None),
    "edit-session": history(
        GUIDE,
        GUIDE,
        args=first_session,
        data=lambda scene: {"opened_at": NEXT_TIME, "attendees": Id(scene.ben.seat.pk)},
    ),
    "recap": history(SEATED, None, args=first_session),
    "recap-markdown": history(SEATED, None, args=first_session),
    "edit-recap": history(
        GUIDE, GUIDE, args=first_session, data=sends(text="More", opened_digest=digest_of(DRAFT))
    ),
    "fresh-draft": history(GUIDE, None, args=first_session),
    "withdraw-recap": history(post=GUIDE, args=first_session),
    "recap-history": history(GUIDE, None, args=first_session),
    "restore-recap": history(post=GUIDE, args=lambda scene: [*first_session(scene), Id(scene.recap_version)]),
    "missed": history(SEATED, None, args=first_session),
    # The journal
    "journal": history(SEATED, None),
    "share-notes": history(
        post=GUIDE, data=lambda scene: {"note": Id(scene.note.pk), "new_readers": "guides"}
    ),
    "deleted-notes": history(SEATED, None),
    "known-secrets": history(SEATED, None),
    "unwritten": history(SEATED, None, data=sends(title="Nowhere"), query=True),
    "new-note": history(PLAYERS, PLAYERS, data=sends(title="A clue")),
    "preview": history(post=SEATED, data=sends(text="A clue")),
    "note-names": history(SEATED, None),
    "add-picture": history(post=PLAYERS, data=lambda scene: {"upload": picture()}),
    "journal-picture": history(SEATED, None, args=lambda scene: [scene.picture_digest]),
    "journal-note": history(SEATED, None, args=note),
    "note-mentions": history(SEATED, None, args=note),
    "note-picture": history(SEATED, None, args=lambda scene: [*note(scene), scene.note.picture_digest]),
    "note-face": history(SEATED, None, args=lambda scene: [*note(scene), scene.note.picture_digest]),
    "edit-note": history(PLAYERS, PLAYERS, args=note, data=sends(title="Mine", opened_digest="stale")),
    "reveal-note": history(post=RUNNERS, args=note),
    "delete-note": history(post=RUNNERS, args=note),
    "bring-note-back": history(post=RUNNERS, args=lambda scene: [Id(scene.deleted_note.pk)]),
    "note-history": history(PLAYERS, None, args=note),
    "restore-version": history(
        post=PLAYERS, args=lambda scene: [*note(scene), Id(scene.note.versions.earliest("pk").pk)]
    ),
    "tell-secret": history(post=RUNNERS, args=secret, data=sends(shown=digest_of(SECRET)[:16])),
    "take-secret-back": history(
        post=GUIDE, args=secret, data=lambda scene: {"learning": Id(scene.learning.pk)}
    ),
    # Maps
    "map": mapped(SEATED, None),
    "change-map": mapped(
        RUNNERS, RUNNERS, data=lambda scene: {"upload": picture(), "shown": scene.map.stamp}
    ),
    "remove-map": mapped(post=RUNNERS, data=lambda scene: {"shown": scene.map.stamp}),
    "download-map": mapped(SEATED, None),
    "map-preview": mapped(SEATED, None, args=lambda scene: [*note(scene), scene.map.stamp]),
    "map-tile": mapped(SEATED, None, args=lambda scene: [*note(scene), scene.map.stamp, 0, 0, 0]),
    "map-pins": mapped(SEATED, None, data=sends(after=1), query=True),
    "map-pin": mapped(SEATED, None, args=pin),
    "add-pin": mapped(post=PLAYERS, data=sends(name="The mill", x=5, y=5)),
    "move-pin": mapped(post=PLAYERS, args=pin, data=sends(x=5, y=5)),
    "hide-pin": mapped(post=GUIDE, args=pin, data=sends(is_hidden="on")),
    "remove-pin": mapped(post=PLAYERS, args=pin),
    "move-party": mapped(post=GUIDE, data=sends(x=5, y=5)),
    # Markdown folders
    "export-notes": history(SEATED, None),
    "import-notes": Route(GUIDE, GUIDE, data=lambda scene: {"files": vaults.zipped(vaults.ONE_NOTE)}),
    "note-import": Route(
        GUIDE, GUIDE, prepare=vaults.prepare_preview, args=lambda scene: [Id(scene.note_import.pk)]
    ),
    # One search box, and pages on paper
    "search": history(SEATED, None, data=sends(q="e"), query=True),
    "log-skills": history(SEATED, None),
    "note-pdf": history(SEATED, None, args=note),
    "note-print": history(SEATED, None, args=note),
    "note-print-options": history(SEATED, None, args=note),
    # Discord
    "discord": history(GUIDE, GUIDE, data=sends(posts_rolls="on")),
    "try-discord": history(post=GUIDE),
    "disconnect-discord": history(post=GUIDE),
    # Play
    "table-note": Route(post=PLAYERS, data=sends(text="Hello")),
    "pool": Route(SEATED, PLAYERS, data=sends(pool=3, difficulty=7)),
    "undo": Route(PLAYERS, ANA, data=anas_last_note),
    "card": page(RUNNERS, args=open_roll),
    "roll-again": Route(post=RUNNERS, args=open_roll),
    "reveal": Route(post=RUNNERS, args=lambda scene: [scene.private_roll.number]),
    "withdraw-call": Route(post=GUIDE, args=lambda scene: [scene.call.number]),
    "pencil-without-code": page(RUNNERS, args=ilse),
    "answer": Route(RUNNERS, RUNNERS, args=lambda scene: [scene.call.number, Id(scene.ilse.pk)]),
    "geoza-roll": Route(RUNNERS, RUNNERS, args=ilse, data=sends(**ROLL_A), query=True),
    "geoza-pin": Route(post=RUNNERS, args=ilse, data=sends(test="skill|dodge", edge="Quickness")),
    "geoza-other-skills": page(RUNNERS, args=ilse),
    "geoza-buy-myth": Route(RUNNERS, RUNNERS, args=ilse),
    "geoza-spend": Route(post=ANA, args=open_roll, data=sends(points=1, already_spent=1)),
    "geoza-story": Route(post=RUNNERS, args=open_roll, data=sends(story="A gull cried")),
    # Running the table
    "open-session": Route(GUIDE, GUIDE, prepare=end_session),
    "end-session": Route(GUIDE, GUIDE, data=session),
    "reopen-session": Route(post=GUIDE, prepare=end_session, data=session),
    "difficulty": Route(GUIDE, GUIDE, data=sends(difficulty=12)),
    "award": Route(
        GUIDE, GUIDE, data=lambda scene: {"persona_ids": Id(scene.ilse.pk), "kind": "xp", "amount": 1}
    ),
    "call": Route(
        GUIDE, GUIDE, data=lambda scene: {"persona_ids": Id(scene.ilse.pk), "choice": "Aura", **CALL}
    ),
    "oppose": Route(
        GUIDE,
        GUIDE,
        data=lambda scene: (
            {"first": Id(scene.ilse.pk), "second": Id(scene.npc.pk)}
            | {"first_choice": "Aura", "second_choice": "Aura", **CALL}
        ),
    ),
    "void": Route(post=GUIDE, args=open_roll),
    "correct": Route(post=GUIDE, args=open_roll, data=sends(difficulty=4)),
    "new-npc": Route(GUIDE, GUIDE, data=sends(name="Bandit", count=2)),
    "npc": Route(GUIDE, GUIDE, args=npc, data=sends(ratings="Dodge 2")),
    "npc-extras": Route(post=GUIDE, args=npc, data=sends(count=2)),
    "npc-hidden": Route(post=GUIDE, args=npc, data=sends(shown="")),
    "npc-put-away": Route(post=GUIDE, args=npc),
    # Fights
    "fight-start": in_gieden(GUIDE, GUIDE, prepare=end_fight, data=idle),
    "fight-join": in_gieden(SEATED, RUNNERS, data=idle),
    "fight-opponents": in_gieden(GUIDE, GUIDE, data=sends(name="Hound", count=2)),
    "fight-end-round": in_gieden(post=GUIDE, data=sends(shown_round=3)),
    "fight-undo-round": in_gieden(post=GUIDE, data=sends(shown_round=3)),
    "fight-end": in_gieden(GUIDE, GUIDE, data=sends(shown_round=3)),
    "fighter": in_gieden(RUNNERS, RUNNERS, "terrence", prepare=join_afresh, data=sends(faces="7")),
    "fighter-pause": in_gieden(post=RUNNERS, who="terrence"),
    "fighter-leave": in_gieden(post=RUNNERS, who="terrence"),
    "fighter-move": in_gieden(post=GUIDE, who="terrence", data=sends(place=2)),
    "fighter-done": in_gieden(post=RUNNERS, who="terrence"),
    # Gieden
    "gieden-roll": in_gieden(RUNNERS, RUNNERS, "terrence", data=sends(test="skill|dodge"), query=True),
    "gieden-attack": in_gieden(
        RUNNERS,
        RUNNERS,
        "terrence",
        data=lambda scene: {"test": "skill|dodge", "target": Id(scene.mage.pk)},
        query=True,
    ),
    "gieden-dodge": in_gieden(RUNNERS, RUNNERS, args=blow),
    "gieden-take-hit": in_gieden(post=RUNNERS, args=blow),
    "gieden-check": in_gieden(RUNNERS, RUNNERS, "tired"),
    "gieden-check-all": in_gieden(post=GUIDE),
    "gieden-rest": in_gieden(GUIDE, GUIDE, data=idle),
    "gieden-cast": in_gieden(
        RUNNERS, RUNNERS, "caster", data=sends(discipline="Fury", rank=1, warned=1), query=True
    ),
    "gieden-cost": in_gieden(GUIDE, GUIDE, args=lambda scene: [scene.cast.number], data=sends(cost=1)),
    "gieden-risk": in_gieden(RUNNERS, RUNNERS, "caster"),
    "gieden-verdict": in_gieden(GUIDE, GUIDE, "caster", data=sends(verdict="unharmed")),
    "gieden-mark": in_gieden(post=GUIDE, who="caster", data=sends(field="taints", text="Glass eyes")),
    "gieden-condition": in_gieden(RUNNERS, RUNNERS, "terrence", data=sends(to=3)),
    "gieden-connections": in_gieden(
        RUNNERS, RUNNERS, "terrence", data=sends(who="Pell", station="Smith", drop=1)
    ),
    # Sheets
    "personas": page(SEATED),
    "begin": Route(post=PLAYERS, data=sends(name="Someone")),
    "sheet": page(SEATED, args=ilse),
    "sheet-print": page(SEATED, args=ilse),
    "sheet-pdf": page(SEATED, args=ilse),
    "sheet-options": page(SEATED, args=ilse),
    "print": page(SEATED),
    "document": Route(GUIDE, GUIDE, args=lambda scene: ["npcs"], data=lambda scene: {"with": "hidden"}),
    "printable": page(SEATED, args=lambda scene: ["party"]),
    "print-job": page(ANA, prepare=ask_for_booklet, args=print_job),
    "print-job-pdf": page(ANA, prepare=ask_for_booklet, args=print_job),
    "pencil": Route(RUNNERS, RUNNERS, args=lambda scene: [*ilse(scene), "20260101-1"], data=sends(spent=1)),
    "portrait": page(SEATED, args=lambda scene: [Id(scene.ilse.pk), scene.ilse.portrait_digest]),
    "history": page(RUNNERS, args=ilse),
    "builder": page(RUNNERS, args=unfinished),
    "step": page(RUNNERS, args=lambda scene: [*unfinished(scene), "skills"]),
    "edit": Route(
        post=RUNNERS, args=lambda scene: [*unfinished(scene), "concept", "details"], data=sends(age=30)
    ),
    "advancement": Route(RUNNERS, RUNNERS, args=ilse, data=sends(trait="skill|dodge")),
    "notes": Route(
        RUNNERS, RUNNERS, args=ilse, data=sends(field="gear", text="Rope", opened_digest=digest_of(""))
    ),
    "restore-note": Route(post=RUNNERS, args=lambda scene: [*ilse(scene), scene.newest("sheet_note").number]),
    "rename": Route(post=RUNNERS, args=ilse, data=sends(name="Ilsa")),
    "change-portrait": Route(post=RUNNERS, args=ilse, data=lambda scene: {"portrait": picture()}),
    "finish": Route(post=RUNNERS, args=unfinished),
    "approve": Route(
        post=GUIDE, args=waiting, data=lambda scene: {"digest": fresh(scene.waiting).build_digest}
    ),
    "send-back": Route(post=RUNNERS, args=waiting),
    "copy": Route(post=RUNNERS, args=ilse),
    "retire": Route(post=RUNNERS, args=ilse),
    "bring-back": Route(post=RUNNERS, args=lambda scene: [Id(scene.retired.pk)]),
    "hand-over": Route(post=RUNNERS, args=ilse, data=lambda scene: {"heir": Id(scene.ben.seat.pk)}),
    "differences": Route(
        SEATED,
        RUNNERS,
        prepare=change_prices,
        data=lambda scene: {"accept": f"{scene.ilse.pk}:{scene.difference.digest}"},
    ),
    # The library
    "rules": page(SEATED),
    "house-rules": page(GUIDE),
    "library": page(SEATED),
    "shelf": page(SEATED, args=lambda scene: ["skills"]),
    "export": page(SEATED, args=lambda scene: ["skills", "csv"]),
    "import": Route(GUIDE, GUIDE, args=lambda scene: ["skills"], data=sends(text="Juggling,Dexterity")),
    "new-item": Route(
        GUIDE, GUIDE, args=lambda scene: ["skills"], data=sends(name="Juggling", rolls_on="Aura")
    ),
    "item": Route(GUIDE, GUIDE, args=hidden_skill, data=sends(name="Necrotics", rolls_on="Faith")),
    "item-state": Route(post=GUIDE, args=hidden_skill, data=sends(state="shown")),
    "copy-item": Route(post=GUIDE, args=hidden_skill),
    "copy-library": Route(
        GUIDE, GUIDE, prepare=second_campaign, data=lambda scene: {"source": Id(scene.second.pk)}
    ),
}


def takes_campaign(name):
    return "campaign_id" in get_resolver().reverse_dict[name][0][0][1]


def path_of(scene, name, args):
    return reverse(name, args=[scene.campaign.pk, *args] if takes_campaign(name) else args)
