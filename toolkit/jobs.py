"""Slow work, kept out of the web process: in Celery with REDIS_URL, and otherwise in a subprocess."""

import faulthandler
import importlib
import io
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout, suppress
from functools import partial
from typing import Any, TypeVar

import django
from django.conf import settings
from django.db import connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

T = TypeVar("T")

TASKS = "geoza.perform"
WAIT_SECONDS = 30
LIMIT_SECONDS = 120
LONG_LIMIT_SECONDS = 600
WARM_UP_AFTER_SECONDS = 1

_tasks: set[str] = set()
_pool: ProcessPoolExecutor | None = None
_pool_lock = threading.Lock()
_one_long_task = threading.Lock()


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
            app = import_string(settings.CELERY_APP)
            app.send_task(
                TASKS, (name, *args), countdown=after, time_limit=limit, ignore_result=True, retry=False
            )
        else:
            perform(name, *args)
    except Exception:
        logger.exception("The task %s did not run.", name)
    finally:
        connections.close_all()


def warm_up(module: str) -> None:
    """Soon, start the subprocess and import a slow module there, so that the first job need not."""
    if not settings.REDIS_URL:
        timer = threading.Timer(WARM_UP_AFTER_SECONDS, _submit_warm_up, [module])
        timer.daemon = True
        timer.start()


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


def _submit_warm_up(module: str) -> None:
    # The pool refuses work if the server is already stopping.
    with suppress(RuntimeError):
        _subprocess().submit(_import_quietly, module)


def _import_quietly(module: str) -> None:
    """If the import fails, the job that needs it will find that out."""
    with redirect_stdout(io.StringIO()):
        importlib.import_module(module)


def _perform_or_die(*args: Any) -> Any:
    """A job that never ended would hold up all later ones, while a dead worker is replaced."""
    faulthandler.dump_traceback_later(LIMIT_SECONDS, exit=True)
    try:
        return perform(*args)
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
