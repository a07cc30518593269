"""Slow work, kept out of the web process: in Celery with REDIS_URL, and otherwise in a subprocess."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.utils.module_loading import import_string

T = TypeVar("T")

TASKS = "geoza.perform"
WAIT_SECONDS = 30

_tasks: set[str] = set()


class JobFailed(Exception):
    """No worker gave an answer in time."""


def task(function: Callable[..., T]) -> Callable[..., T]:
    """Allow workers to run this function. Its arguments and result must suit JSON, or be bytes."""
    _tasks.add(_name_of(function))
    return function


def perform(name: str, *args: Any) -> Any:
    """What a worker of either kind does."""
    function = import_string(name)
    if name not in _tasks:
        raise ValueError(f"{name} is not a task.")
    return function(*args)


def run(function: Callable[..., T], *args: Any) -> T:
    """Run a task in a worker, and wait for its result."""
    result: T = (_in_celery if settings.REDIS_URL else _in_subprocess)(_name_of(function), *args)
    return result


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def _in_celery(*args: Any) -> Any:
    app = import_string(settings.CELERY_APP)
    try:
        pending = app.send_task(TASKS, args, expires=WAIT_SECONDS, retry=False)
        result = pending.get(timeout=WAIT_SECONDS)
        pending.forget()
    except Exception as error:
        raise JobFailed from error
    return result


def _in_subprocess(*args: Any) -> Any:
    for _ in range(2):
        try:
            return _subprocess().submit(perform, *args).result(WAIT_SECONDS)
        except BrokenProcessPool:
            _subprocess.cache_clear()
        except TimeoutError as error:
            raise JobFailed from error
    raise JobFailed


@cache
def _subprocess() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_become_worker)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A web process that is killed cannot stop its worker."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
