"""A seat's browser, with as little overhead of its own as can be: that would be added to the unit."""

from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from websockets.sync.client import ClientConnection, connect

from campaigns.acts import fresh_key
from campaigns.models import Seat

_CSRF = "x" * 32


class Browser:
    last_queries = 0
    """How many the server made for the latest request of any browser."""

    def __init__(self, port: int, seat: Seat) -> None:
        signer = Client()
        signer.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
        session = signer.cookies[settings.SESSION_COOKIE_NAME].value
        self.cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF}"
        self.port, self.seat, self.connection = port, seat, HTTPConnection("127.0.0.1", port, timeout=60)
        self.socket_url = f"ws://127.0.0.1:{port}{seat.campaign.url('table')}socket/"

    def get(self, path: str) -> bytes:
        self._ask("GET", path, None, {})
        return self.answer()

    def html_of(self, path: str) -> str | None:
        """None for a file, a redirect or a refusal."""
        self._ask("GET", path, None, {"Accept-Encoding": "identity"})
        response = self.connection.getresponse()
        content = response.read()
        is_page = response.status == 200 and response.getheader("Content-Type", "").startswith("text/html")
        return content.decode() if is_page else None

    def post(self, path: str, **data: object) -> bytes:
        self.start_post(path, **data)
        return self.answer()

    def post_file(self, path: str, **data: object) -> bytes:
        headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": _CSRF, "HX-Request": "true"}
        self._ask("POST", path, encode_multipart(BOUNDARY, {"key": fresh_key(), **data}), headers)
        return self.answer()

    def start_post(self, path: str, **data: object) -> None:
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": _CSRF,
            "HX-Request": "true",
        }
        self._ask("POST", path, urlencode({"key": fresh_key(), **data}, doseq=True).encode(), headers)

    def answer(self) -> bytes:
        response = self.connection.getresponse()
        content = response.read()
        Browser.last_queries = int(response.getheader("Queries", 0))
        if response.status != 200:
            raise RuntimeError(f"{self._asked} answered {response.status}: {content[:200]!r}")
        return content

    def listen(self) -> ClientConnection:
        socket = connect(self.socket_url, additional_headers={"Cookie": self.cookie}, proxy=None)
        socket.recv(10)
        return socket

    def _ask(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> None:
        self._asked = f"{method} {path}"
        self.connection.request(
            method, path, body, {"Cookie": self.cookie, "Accept-Encoding": "gzip", **headers}
        )
