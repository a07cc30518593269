"""The site's secret key, made once and kept in the data folder."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.files import locks


def secret_key(data_dir: Path) -> str:
    path = data_dir / "secret-key"
    # Workers start together, and all must end up with the first one's key.
    with (data_dir / "secret-key.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not path.exists():
            # Written aside and then renamed, so a crash cannot leave an empty key.
            with NamedTemporaryFile("w", dir=data_dir, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
    return path.read_text()
