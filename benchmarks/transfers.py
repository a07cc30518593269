"""Export a large campaign and import it again through a real server, and find that server's peak memory.

It needs Linux. With DATABASE_URL, the site is a scratch database on that server.
"""

import argparse
import multiprocessing
import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

import httpx
from PIL import Image

from tests.support.servers import Server, scratch_database

# The pictures, autosaves and rolls of each campaign.
CASES = {"pictures": (1000, 0, 0), "autosaves": (0, 3600, 0), "rolls": (0, 0, 200_000)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.transfers", description=__doc__)
    parser.add_argument("--only", choices=CASES, nargs="+", default=list(CASES))
    cases = parser.parse_args().only
    print("| Campaign | Step | File | Status | Elapsed | Memory before | Peak |\n" + "|---" * 7 + "|")
    for case in cases:
        database = scratch_database() if os.environ.get("DATABASE_URL") else nullcontext("")
        with tempfile.TemporaryDirectory(prefix="geoza-bench-") as folder, database as url:
            _measure(Path(folder), case, {"GEOZA_DATA_DIR": f"{folder}/data", "DATABASE_URL": url})


def _measure(folder: Path, case: str, environment: dict[str, str]) -> None:
    with multiprocessing.get_context("spawn").Pool(1) as maker:
        link, export = maker.apply(_generate, (environment, *CASES[case]))
    file, server = folder / "file", Server(environment, folder / "log")
    with httpx.Client(base_url=server.url, trust_env=False, timeout=3600) as http:

        def post(path: str, **options: Any) -> int:
            token = {"X-CSRFToken": http.cookies["geoza_csrf"], "HX-Request": "true"}
            return http.post(path, data={"key": uuid4().hex}, headers=token, **options).status_code

        @contextmanager
        def step(name: str) -> Iterator[list[int]]:
            statuses: list[int] = []
            before, started = _megabytes(server, "VmRSS"), time.monotonic()
            yield statuses
            figures = f"{time.monotonic() - started:.0f} s | {before} MB | {_megabytes(server, 'VmHWM')} MB"
            size = f"{file.stat().st_size / 1e6:.0f} MB"
            print(f"| {case} | {name} | {size} | {statuses[0]} | {figures} |", flush=True)

        with server:
            http.get(link)
            post(link)
            with step("Export") as status, http.stream("GET", export) as answer, file.open("wb") as saved:
                saved.writelines(answer.iter_bytes())
                status.append(answer.status_code)
        with server, step("Import") as status, file.open("rb") as opened:
            status.append(post("/import/", files={"file": opened}))


def _megabytes(server: Server, name: str) -> int:
    status = Path(f"/proc/{server.running.pid}/status").read_text()
    return int(re.findall(rf"{name}:\s+(\d+)", status)[0]) // 1000


def _generate(environment: dict[str, str], pictures: int, autosaves: int, rolls: int) -> tuple[str, str]:
    """Returns the guide's sign-in link, and the address of the export."""
    from datetime import timedelta

    import django
    from django.core.management import call_command

    os.environ.update(environment, DJANGO_SETTINGS_MODULE="geoza_site.settings")
    django.setup()
    from campaigns.acts import Act, act, fresh_key
    from campaigns.models import Campaign, Note, NotePicture, SignInLink, User
    from personas import ledger
    from personas.entries import Change, SheetChange

    from .worlds import geoza_world

    call_command("migrate", verbosity=0)
    chance = Random(1)
    geoza_world(rolls or 100, chance)
    campaign = Campaign.objects.latest("revision")
    guide, persona = campaign.seats.filter(role="guide").earliest("pk"), campaign.personas.earliest("pk")
    User.objects.filter(pk=guide.user_id).update(is_owner=True)

    # Blurred noise packs as a photograph does.
    grain = Image.frombytes("RGB", (320, 240), chance.randbytes(320 * 240 * 3))
    grain.resize((1600, 1200)).save(jpeg := BytesIO(), "JPEG", quality=70)
    for number in range(pictures):
        shown = {"title": f"Map {number}", "picture_digest": f"{number:016x}", "edited_at": guide.joined_at}
        note = Note.objects.create(campaign=campaign, author=guide, readers="shared", **shown)
        NotePicture.objects.create(note=note, jpeg=jpeg.getvalue())

    @act
    def autosave(act: Act, before: str, after: str) -> None:
        """As release 0.2.0 logged each one."""
        changes = SheetChange(changes=[Change("Notes", before, after)])
        ledger.record(act, persona, changes, f"{act.seat} edited {persona}.", on_table=False)

    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 8))) for _ in range(2000)]
    text = " ".join(chance.choices(words, k=6000))[:29_900]
    for number in range(autosaves):
        autosave(guide, fresh_key(), f"{text} {number}", f"{text} {number + 1}")
    return SignInLink.objects.issue(guide.user, timedelta(hours=1)), campaign.url("export-campaign")


if __name__ == "__main__":
    main()
