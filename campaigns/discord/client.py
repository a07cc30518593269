"""Discord's side: its addresses, its limits and what its answers mean."""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from importlib.metadata import version
from urllib.parse import urlsplit

from django.conf import settings

from ..refusals import Refusal

MESSAGE_LIMIT = 2000
TIMEOUT_SECONDS = 10
LONGEST_PAUSE_SECONDS = 3600
NO_LINK_PREVIEWS = 1 << 2

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<webhook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<thread>thread_id=\d{1,20}))?",
    re.ASCII,
)


@dataclass(frozen=True)
class Answer:
    delivered: bool = False
    pause: float = 0
    """The seconds that Discord asks us to wait before the next post."""
    failure: str = ""
    """For the guide. It never holds the address."""
    final: bool = False
    """Trying again would be no use, and Discord bans those who do."""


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


def messages_in(text: str) -> list[str]:
    """The text with its mentions broken, in parts that fit a message and end with a line where they can."""
    rest, messages = text.replace("@", "@\u200b").strip(), []
    while length_of(rest) > MESSAGE_LIMIT:
        most = rest.encode("utf-16-le")[: 2 * MESSAGE_LIMIT].decode("utf-16-le", "ignore")
        ends = (end for end in (most.rfind("\n"), most.rfind(" ")) if end > len(most) / 2)
        end = next(ends, len(most))
        messages.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*messages, rest]


def post(path: str, content: str) -> Answer:
    """http.client follows no redirect."""
    site = urlsplit(settings.DISCORD_URL)
    connect = HTTPSConnection if site.scheme == "https" else HTTPConnection
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS}
    headers = {"Content-Type": "application/json", "User-Agent": f"GeozaTable/{version('geoza-table')}"}
    try:
        with closing(connect(site.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", path, json.dumps(message), headers)
            return _understood(connection.getresponse())
    except (OSError, HTTPException):
        return Answer(failure="Discord could not be reached.")


def _understood(response: HTTPResponse) -> Answer:
    status = response.status
    if 200 <= status < 300:
        used_up = response.getheader("X-RateLimit-Remaining") == "0"
        return Answer(delivered=True, pause=_seconds(response, "X-RateLimit-Reset-After") if used_up else 0)
    if status == 429:
        return Answer(pause=max(_seconds(response, "Retry-After"), 1), failure="Discord asked for a pause.")
    if status >= 500:
        return Answer(failure=f"Discord is having trouble (error {status}).")
    if status in (401, 404):
        return Answer(failure="Discord does not know this webhook. It may have been deleted.", final=True)
    return Answer(failure=f"Discord refused the post (error {status}).", final=True)


def _seconds(response: HTTPResponse, header: str) -> float:
    stated = response.getheader(header, "")
    return min(float(stated), LONGEST_PAUSE_SECONDS) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", stated) else 1
