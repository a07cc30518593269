"""Keep the hashed, compressed copies of the static files in step with their sources."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command

# django-htmx ships several builds of htmx; the pages load one.
_UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "django-htmx.js"]


def collect_if_changed() -> None:
    digest = hashlib.sha256(version("django-htmx").encode())
    for source in sorted((settings.ASSET_DIR / "static").rglob("*.*")):
        digest.update(source.name.encode() + source.read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    # Of processes that start together, one collects and the others wait for it.
    with (settings.DATA_DIR / "static.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0)
            stamp.write_text(digest.hexdigest())
