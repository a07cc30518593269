"""A Taint from a secret roll is on the sheet at once, but the table learns of it with the roll."""

from django.db.models import QuerySet

from campaigns.models import Entry
from personas.ledger_effects import Balances

from ..entries import Verdict
from .build import Build


def secret_taints(balances: Balances, secret_entries: QuerySet[Entry]) -> set[str]:
    # The ledger counts them, so that no other secret costs a query.
    if balances.true.get("taints") == balances.shown.get("taints"):
        return set()
    return {entry.read(Verdict).mark for entry in secret_entries.filter(kind=Verdict.kind)}


def without_secret_taints(build: Build, balances: Balances, secret_entries: QuerySet[Entry]) -> Build:
    secret = secret_taints(balances, secret_entries)
    return build.but(taints=tuple(taint for taint in build.taints if taint not in secret))
