"""Checks on what an imported file holds. Anyone with an account can write one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import InterfaceError, OperationalError
from pydantic import ValidationError

from toolkit.invisible_characters import tidied
from toolkit.refusals import Refusal
from toolkit.text import LARGEST_INTEGER

from .formats import Format, first_fault

logger = logging.getLogger(__name__)


def storable(value: Any, largest: int = LARGEST_INTEGER) -> Any:
    """A pydantic validator for text and JSON, which refuses what either database would."""
    waiting = [value]
    for each in waiting:
        if isinstance(each, str):
            if "\0" in each:
                raise ValueError("it holds a null character")
        elif isinstance(each, (int, float)):
            # Written so that NaN fails too.
            if not -largest <= each <= largest:
                raise ValueError(f"it holds a number beyond {largest}")
        elif isinstance(each, list):
            waiting += each
        elif isinstance(each, dict):
            waiting += [*each, *each.values()]
    return value


def one_line(text: str) -> str:
    """A pydantic validator that tidies a name as a form would. Version 0.2.0 allowed invisible ones."""
    return tidied(storable(text)) or ("Unnamed" if text.strip() else "")


@contextmanager
def trying(kind: Format, what: str) -> Iterator[None]:
    """Whatever fails in here would later have failed on someone's page, so the file is refused."""
    try:
        yield
    except (InterfaceError, OperationalError):
        raise
    except ValidationError as error:
        raise kind.inconsistent(f"in {what}, {first_fault(error)}") from None
    except Refusal as error:
        raise kind.inconsistent(f"in {what}: {str(error).rstrip('.')}") from None
    except Exception:
        logger.info("An import was refused for %s.", what, exc_info=True)
        raise kind.inconsistent(f"{what} cannot be read") from None
