"""Slow work, kept out of the web process: in Celery with REDIS_URL, and otherwise in a subprocess."""

import faulthandler
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import django
from django.conf import settings
from django.db import connections

if TYPE_CHECKING:
    from celery import Celery

logger = logging.getLogger(__name__)

T = TypeVar("T")

TASKS = "geoza.perform"
WAIT_SECONDS = 30
LIMIT_SECONDS = 120
LONG_LIMIT_SECONDS = 600
WARM_UP_AFTER_SECONDS = 1

_tasks: dict[str, Callable[..., Any]] = {}
_pool: ProcessPoolExecutor | None = None
_pool_lock = threading.Lock()
_one_long_task = threading.Lock()


class JobFailed(Exception):
    """No worker gave an answer in time."""


def task(function: Callable[..., T]) -> Callable[..., T]:
    """Allow workers to run this function. Its arguments and result must suit JSON, or be bytes."""
    _tasks[_name_of(function)] = function
    return function


def perform(name: str, *args: Any) -> Any:
    """What a worker does once Django is set up, which imports every task."""
    return _tasks[name](*args)


def run(function: Callable[..., T], *args: Any) -> T:
    """Run a task in a worker, and wait for its result."""
    result: T = (_in_celery if settings.REDIS_URL else _in_subprocess)(function, *args)
    return result


def start(function: Callable[..., None], *args: Any, after: float = 0) -> None:
    """Run a task soon, and wait for nothing, not even the broker.

    It is for tasks that mostly wait on the network. Embedded, they get a thread, and hold up no PDF.
    """
    timer = threading.Timer(0 if settings.REDIS_URL else after, _start, [_name_of(function), args, after])
    timer.daemon = True
    timer.start()


def start_long(function: Callable[..., None], *args: Any) -> None:
    """Run a task that computes for minutes and may use the database, and wait for nothing.

    Embedded, it gets a process of its own, which holds up no short task and gives its memory back.
    """
    name = _name_of(function)
    if settings.REDIS_URL:
        begin = partial(_start, name, args, 0, LONG_LIMIT_SECONDS)
    else:
        begin = partial(_in_own_process, name, *args)
    threading.Thread(target=begin, daemon=True).start()


def _in_own_process(*args: Any) -> None:
    with _one_long_task:
        process = multiprocessing.get_context("spawn").Process(target=_perform_alone, args=args, daemon=True)
        process.start()
        process.join(LONG_LIMIT_SECONDS)
        process.kill()
        process.join()


def _perform_alone(*args: Any) -> None:
    _become_worker()
    django.setup()
    perform(*args)
    connections.close_all()


def _start(name: str, args: tuple[Any, ...], after: float, limit: int = LIMIT_SECONDS) -> None:
    try:
        if settings.REDIS_URL:
            _celery().send_task(
                TASKS, (name, *args), countdown=after, time_limit=limit, ignore_result=True, retry=False
            )
        else:
            perform(name, *args)
    except Exception:
        logger.exception("The task %s did not run.", name)
    finally:
        connections.close_all()


def warm_up(load: Callable[[], None]) -> None:
    """Soon, start the subprocess and have it load something slow, so that the first job need not."""

    def submit() -> None:
        # The pool refuses work if the server is already stopping.
        with suppress(RuntimeError):
            _subprocess().submit(load)

    if not settings.REDIS_URL:
        timer = threading.Timer(WARM_UP_AFTER_SECONDS, submit)
        timer.daemon = True
        timer.start()


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def _celery() -> "Celery":
    """The app of geoza_site/celery.py. A laptop never has to import Celery."""
    from celery import current_app

    return current_app


def _in_celery(function: Callable[..., Any], *args: Any) -> Any:
    try:
        pending = _celery().send_task(TASKS, (_name_of(function), *args), expires=WAIT_SECONDS, retry=False)
        result = pending.get(timeout=WAIT_SECONDS)
        pending.forget()
    except Exception as error:
        raise JobFailed from error
    return result


def _in_subprocess(*args: Any) -> Any:
    pool = None
    for _ in range(2):
        pool = _subprocess(broken=pool)
        try:
            pending = pool.submit(_perform_or_die, *args)
            return pending.result(WAIT_SECONDS)
        except BrokenProcessPool:
            continue
        except TimeoutError as error:
            pending.cancel()
            raise JobFailed from error
    raise JobFailed


def _subprocess(broken: ProcessPoolExecutor | None = None) -> ProcessPoolExecutor:
    """The one worker. However many requests find it dead, it is replaced once."""
    global _pool
    with _pool_lock:
        if _pool is None or _pool is broken:
            _pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_become_worker)
        return _pool


def _perform_or_die(function: Callable[..., Any], *args: Any) -> Any:
    """A job that never ended would hold up all later ones, while a dead worker is replaced."""
    faulthandler.dump_traceback_later(LIMIT_SECONDS, exit=True)
    try:
        return function(*args)
    finally:
        faulthandler.cancel_dump_traceback_later()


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
