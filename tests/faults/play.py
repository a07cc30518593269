"""Players who keep rolling and spending through a fault, and an audit of what the database then holds."""

import json
import re
import sqlite3
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from uuid import uuid4

import httpx
import psycopg

from tests.geoza_site.evening import Evening
from tests.geoza_site.running import eventually
from tests.support.geoza import ROLL_A

MOST_ACTS = 500


@dataclass
class Act:
    device: object
    path: str
    data: dict
    key: str = field(default_factory=lambda: uuid4().hex)
    answer: httpx.Response | None = None

    def send(self):
        """Sending it again is what a page does on a second tap."""
        try:
            self.answer = self.device.post(self.path, {"HX-Request": "true"}, key=self.key, **self.data)
        except httpx.TransportError:
            self.answer = None
        return self

    @property
    def is_acknowledged(self):
        return self.answer is not None and self.answer.status_code == 200

    @property
    def is_denied(self):
        """The player was told that it did not happen."""
        return self.answer is not None and (
            self.answer.is_client_error or self.answer.text.startswith("Nothing was recorded")
        )

    @property
    def number(self):
        return re.search(r'id="card-(\d+)"', self.answer.text)[1]


class Play(Evening):
    """An open session, in which every act sent is remembered."""

    def __init__(self, server):
        super().__init__(server)
        self.environment, self.acts = server.environment, []
        self.guide.do(f"{self.table}session/open/")

    def act(self, device, path, **data):
        self.acts.append(act := Act(device, self.table + path, data))
        return act

    def rolling(self):
        return self.act(self.player, f"geoza/{self.persona_id}/roll/", **ROLL_A)

    def spending(self, roll):
        return self.act(self.player, f"geoza/rolls/{roll.number}/spend/", points=1, already_spent=0)

    def awarding(self, amount, **take):
        return self.act(self.guide, "award/", persona_ids=self.persona_id, kind="myth", amount=amount, **take)

    @contextmanager
    def busy(self, acknowledged):
        """Four hands play until an act fails. The block begins once that many acts have gone through."""
        first, over = len(self.acts), threading.Event()

        def hand():
            for _ in range(MOST_ACTS):
                if over.is_set() or not (roll := self.rolling().send()).is_acknowledged:
                    return
                if not (
                    self.spending(roll).send().is_acknowledged and self.awarding(1).send().is_acknowledged
                ):
                    return

        with ThreadPoolExecutor(4) as threads:
            hands = [threads.submit(hand) for _ in range(4)]
            try:
                eventually(lambda: sum(act.is_acknowledged for act in self.acts[first:]) >= acknowledged)
                yield
            finally:
                over.set()
        for each in hands:
            each.result()

    def unanswered(self):
        return [act for act in self.acts if not act.is_acknowledged and not act.is_denied]

    def query(self, sql):
        if url := self.environment["DATABASE_URL"]:
            database = psycopg.connect(url)
        else:
            database = sqlite3.connect(f"{self.environment['GEOZA_DATA_DIR']}/geoza.sqlite3")
        with closing(database), database:
            return database.execute(sql).fetchall()

    def audit(self):
        """Each answer told the truth, and no act is half there. Returns the Myth Points that Ilse holds."""
        entries = self.query("select id, number, request_key, kind from campaigns_entry order by number")
        [(revision,)] = self.query("select revision from campaigns_campaign")
        assert [number for _, number, _, _ in entries] == list(range(1, revision + 1))

        stored = Counter(key for _, _, key, _ in entries)
        for act in self.acts:
            assert stored[act.key] in ({1} if act.is_acknowledged else {0} if act.is_denied else {0, 1}), act

        totals, moved = defaultdict(Counter), {}
        lines = "select persona_id, entry_id, cast(changes as text), cast(balances as text)"
        for persona_id, entry_id, changes, balances in self.query(
            f"{lines} from personas_ledgerline order by id"
        ):
            moved[entry_id] = json.loads(changes)
            totals[persona_id].update(moved[entry_id])
            assert totals[persona_id] == Counter(json.loads(balances))
            assert totals[persona_id]["myth"] >= 0

        rolls = {entry_id for (entry_id,) in self.query("select entry_id from rolls_roll")}
        assert rolls == {entry_id for entry_id, _, _, kind in entries if kind == "test"}
        for entry_id, _, _, kind in entries:
            if kind == "spend":
                assert moved[entry_id] == {"myth": -1}
            elif kind == "award":
                assert moved[entry_id]["myth"]
        return totals[int(self.persona_id)]["myth"]
