"""Where a running site keeps its temporary files: uploads, exports, and the PDF worker's copies of fonts.

The system's own folder will not do. Systems clean it while programs run, and many hold it in memory.
"""

import os
import shutil
import tempfile
from functools import cache
from typing import IO

from django.conf import settings
from django.core.files import locks


@cache
def use_own_folder() -> IO[str]:
    """For this process and those that it starts. The cache keeps the lock's file open."""
    folder = settings.DATA_DIR / "scratch"
    in_use = (settings.DATA_DIR / "scratch.lock").open("w")
    if locks.lock(in_use, locks.LOCK_EX | locks.LOCK_NB):
        # No other process uses it, so this is what killed ones left.
        shutil.rmtree(folder, ignore_errors=True)
        locks.unlock(in_use)
    locks.lock(in_use, locks.LOCK_SH)
    folder.mkdir(mode=0o700, exist_ok=True)
    os.environ["TMPDIR"] = tempfile.tempdir = str(folder)
    return in_use
