"""A Taint from a secret roll is on the sheet at once, but the table learns of it with the roll."""

from personas.models import Persona

from .build import Build


def secret_taints(persona: Persona) -> set[str]:
    # The ledger counts them, so that no other secret costs a query.
    if persona.balances.true.get("taints") == persona.balances.shown.get("taints"):
        return set()
    verdicts = persona.secret_entries().filter(kind="verdict")
    return {data["mark"] for data in verdicts.values_list("data", flat=True) if "mark" in data}


def without_secret_taints(build: Build, persona: Persona) -> Build:
    secret = secret_taints(persona)
    return build.but(taints=tuple(taint for taint in build.taints if taint not in secret))
