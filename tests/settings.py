"""The site's own settings, in a throwaway data folder. DATABASE_URL and REDIS_URL apply as usual."""

import atexit
import os
import shutil
import tempfile

from tests.support.parallel import PROCESS, own_redis

os.environ["GEOZA_DATA_DIR"] = tempfile.mkdtemp(prefix="geoza-tests-")
os.environ.pop("GEOZA_URL", None)
os.environ["TZ"] = "UTC"
# No test, and no server that one starts, may reach the real Discord.
os.environ["GEOZA_DISCORD_URL"] = ""
if os.environ.get("REDIS_URL"):
    os.environ["REDIS_URL"] = own_redis()
atexit.register(shutil.rmtree, os.environ["GEOZA_DATA_DIR"], ignore_errors=True)

from geoza_site.settings import *  # noqa: E402, F403
from geoza_site.settings import CHANNEL_LAYERS, DATA_DIR, DATABASES, MIDDLEWARE, REDIS_URL  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and server processes can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

if REDIS_URL:
    # Pub/sub ignores Redis's database numbers, and every process has the same DATABASE_URL.
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] += f"{PROCESS}:"

# It reads every static file for each new test client. The tests' real servers still use it.
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
