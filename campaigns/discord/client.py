"""Discord's side: its addresses, its limits and what its answers mean."""

import json
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from toolkit.invisible_characters import tidied
from toolkit.markdown import literal
from toolkit.refusals import Refusal

MESSAGE_LIMIT = 2000
TIMEOUT_SECONDS = 10
LONGEST_PAUSE_SECONDS = 3600
NO_LINK_PREVIEWS = 1 << 2
LONGEST_ANSWER = 2**16
LONGEST_REASON = 150
# Discord asks for this form. The project has no address of its own, and the site's is not Discord's business.
USER_AGENT = f"DiscordBot (https://geoza-table.invalid, {version('geoza-table')})"

# From Discord's table of JSON error codes.
NEEDS_A_THREAD = 220001
BLOCKED_WORDS = (200000, 240000)
"""By the server's AutoMod, or by the filter of harmful links."""
CLOSED_CHANNEL = (10003, 40067, 50083, 160005, 200001, NEEDS_A_THREAD)
"""The thread is unknown, archived or locked, or a new one needs a tag or another title."""

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<webhook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<thread>thread_id=\d{1,20}))?",
    re.ASCII,
)
_LINK = re.compile(r"(https?://[^\s<>]+)")
_MENTION = re.compile(r"(?<=<)@|@(?=everyone|here)")


@dataclass(frozen=True)
class Answer:
    delivered: bool = False
    pause: float = 0
    """The seconds that Discord asks us to wait before the next post."""
    failure: str = ""
    """For the guide. It never holds the address."""
    final: bool = False
    """Trying again would be no use, and Discord bans those who do."""
    refused: bool = False
    """This message will never be taken, but others may be."""
    new_path: str = ""
    """Where later posts go, if this one opened a thread."""


def path_in(address: str) -> str:
    """Only the webhook's id, token and thread are kept, so no address can send a request elsewhere."""
    if not (found := _ADDRESS.fullmatch(address)):
        raise Refusal(
            "That is not the address of a Discord webhook. One starts with https://discord.com/api/webhooks/"
        )
    # With `wait`, Discord answers only once the message is saved.
    return f"/api/v10/webhooks/{found['webhook']}?wait=true{f'&{found[2]}' if found['thread'] else ''}"


def length_of(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord could count."""
    return len(text.encode("utf-16-le")) // 2


def _outside_links(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if place % 2 else change(part) for place, part in enumerate(_LINK.split(text)))


def plain(text: str) -> str:
    """Text that Discord shows as it is, and whose links still work."""
    return _outside_links(text, literal)


def messages_in(text: str) -> list[str]:
    """The text with its mentions broken, in parts that fit a message and end with a line where they can."""
    rest, messages = _outside_links(text, partial(_MENTION.sub, "@\u200b")).strip(), []
    while length_of(rest) > MESSAGE_LIMIT:
        most = rest.encode("utf-16-le")[: 2 * MESSAGE_LIMIT].decode("utf-16-le", "ignore")
        ends = (end for end in (most.rfind("\n"), most.rfind(" ")) if end > len(most) / 2)
        end = next(ends, len(most))
        messages.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*messages, rest]


def post(path: str, content: str, thread_name: str) -> Answer:
    """A forum channel takes posts only in threads, so there the first post opens one of this name."""
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS}
    try:
        response, body = _exchange(path, message)
        if body.get("code") == NEEDS_A_THREAD:
            response, body = _exchange(path, message | {"thread_name": thread_name})
            if re.fullmatch(r"[0-9]{1,20}", thread := str(body.get("channel_id"))):
                return replace(_understood(response, body, path), new_path=f"{path}&thread_id={thread}")
    except (OSError, HTTPException):
        return Answer(failure="Discord could not be reached.")
    return _understood(response, body, path)


def _exchange(path: str, message: dict[str, Any]) -> tuple[HTTPResponse, dict[str, Any]]:
    """http.client follows no redirect."""
    site, body = urlsplit(settings.DISCORD_URL), None
    connect = HTTPSConnection if site.scheme == "https" else HTTPConnection
    headers = {"Content-Type": "application/json", "User-Agent": USER_AGENT}
    with closing(connect(site.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("POST", path, json.dumps(message), headers)
        # The status counts even if the body is cut short, or is a proxy's page.
        with connection.getresponse() as response, suppress(OSError, HTTPException, ValueError):
            body = json.loads(response.read(LONGEST_ANSWER))
    return response, body if isinstance(body, dict) else {}


def _understood(response: HTTPResponse, body: dict[str, Any], path: str) -> Answer:
    status, code = response.status, body.get("code")
    used_up = response.getheader("X-RateLimit-Remaining") == "0"
    pause = _seconds(response, "X-RateLimit-Reset-After") if used_up else 0
    if 200 <= status < 300:
        return Answer(delivered=True, pause=pause)
    if status == 429:
        return Answer(pause=max(_seconds(response, "Retry-After"), 1), failure="Discord asked for a pause.")
    if status >= 500:
        return Answer(failure=f"Discord is having trouble (error {status}).")
    if status in (401, 404) and code not in CLOSED_CHANNEL:
        return Answer(failure="Discord does not know this webhook. It may have been deleted.", final=True)
    token = urlsplit(path).path.rpartition("/")[2]
    reason = tidied(str(body.get("message", "")).replace("\0", "")).replace(token, "…")[:LONGEST_REASON]
    failure = f"Discord refused a post: {reason.rstrip('.') or f'error {status}'}."
    if code in BLOCKED_WORDS or (status == 400 and code not in CLOSED_CHANNEL):
        return Answer(pause=pause, failure=failure, refused=True)
    return Answer(failure=failure, final=True)


def _seconds(response: HTTPResponse, header: str) -> float:
    stated = response.getheader(header, "")
    return min(float(stated), LONGEST_PAUSE_SECONDS) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", stated) else 1
