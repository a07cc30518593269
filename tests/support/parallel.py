"""What keeps pytest-xdist's processes apart. Each also has a data folder and a database of its own."""

import os
from urllib.parse import urlsplit

MOST_PROCESSES = 8
"""Each takes two of Redis's sixteen databases."""

PROCESS = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % MOST_PROCESSES


def own_redis(*, spare: bool = False) -> str:
    """This process's database at REDIS_URL. The spare is for a queue that the shared worker must not read."""
    return urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{2 * PROCESS + spare}").geturl()
