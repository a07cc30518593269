"""The Celery app, used when REDIS_URL is set: `celery --app geoza_site.celery worker`."""

import os

from celery import Celery
from celery.signals import worker_init
from django.conf import settings

from toolkit.jobs import LIMIT_SECONDS, TASKS, perform

from .temporary_files import use_own_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "geoza_site.settings")

app = Celery("geoza", broker=settings.REDIS_URL, backend=settings.REDIS_URL)
# In kB. A process that has set a book is replaced, as Python would keep the memory.
app.conf.worker_max_memory_per_child = 250_000
app.conf.update(result_expires=300, worker_prefetch_multiplier=1, task_time_limit=LIMIT_SECONDS)
# With Redis down, a request would otherwise retry for 20 seconds before it offered the page to print.
app.conf.result_backend_transport_options = {"retry_policy": {"max_retries": 1}}
app.task(name=TASKS)(perform)
app.set_default()


@worker_init.connect
def _prepare_worker(**_: object) -> None:
    use_own_folder()
