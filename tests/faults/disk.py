"""A limit on the size of the server's files makes its writes fail, as a full disk does."""

from contextlib import contextmanager

import psutil


@contextmanager
def disk_full(server):
    process = psutil.Process(server.running.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    # Room for its log of errors, and not for one page of the database.
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
