"""An evening's play over real HTTP, knowing nothing but the addresses that the site shows."""

import re
from io import BytesIO
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
from pypdf import PdfReader
from websockets.sync.client import connect

from tests.geoza_site.running import claim_path
from tests.support.people import text_of

PASSWORD = "salt road lanterns"
# Certificates take longer to load than a request takes.
_TRUST = httpx.create_ssl_context()


class Device:
    """One browser's cookies."""

    def __init__(self, url, verify=_TRUST, **transport):
        self.url = url
        # No connection is kept, so there is none to close, and any web worker may answer.
        limits = httpx.Limits(max_keepalive_connections=0)
        transport = httpx.HTTPTransport(limits=limits, verify=verify, **transport)
        self.http = httpx.Client(
            base_url=url, follow_redirects=True, timeout=60, trust_env=False, transport=transport
        )

    def get(self, path):
        response = self.http.get(path)
        assert response.status_code == 200, response.text
        return response

    def read(self, path):
        return text_of(self.get(path).text)

    def post(self, path, headers=None, **data):
        token = {"X-CSRFToken": self.http.cookies["geoza_csrf"]}
        return self.http.post(path, data={"key": uuid4().hex, **data}, headers=token | (headers or {}))

    def submit(self, path, **data):
        """Open a page, and send its form."""
        self.get(path)
        response = self.post(path, **data)
        assert response.status_code == 200, text_of(response.text)
        return response

    def do(self, path, **data):
        response = self.post(path, {"HX-Request": "true"}, **data)
        assert response.is_success, response.text
        return response

    def socket(self, table, **options):
        cookie = {"Cookie": f"geoza_session={self.http.cookies['geoza_session']}"}
        address = f"ws{self.url.removeprefix('http')}{table}socket/"
        return connect(
            address, additional_headers=cookie, proxy=None, open_timeout=60, max_queue=None, **options
        )


class Evening:
    """A site that Marta has claimed, with a campaign in which Ana plays Ilse."""

    def __init__(self, server, device=Device):
        self.guide, self.player = device(server.url), device(server.url)
        self.guide.submit(claim_path(server), name="Marta", password=PASSWORD)
        invite = self.guide.submit("/", name="The Salt Road", game="geoza")
        self.invite = re.search(r'id="shared-link" readonly value="([^"]+)"', invite.text)[1]
        self.table = self.player.submit(urlsplit(self.invite).path, name="Ana", password=PASSWORD).url.path

        builder = self.player.do(f"{self.table}personas/new/", name="Ilse").headers["HX-Redirect"]
        self.sheet = urlsplit(builder).path.removesuffix("build/")
        self.persona_id = self.sheet.split("/")[-2]
        self.player.get(builder)
        self.player.do(f"{builder}concept/details/", age=20)
        self.player.do(f"{builder}concept/heritage/", heritage="poyazuni")
        self.player.do(f"{builder}concept/type-in/", attributes="Coordination 3", skills="Dodge 3")
        self.player.do(f"{self.sheet}finish/")

    def roll(self):
        """A Marginal Failure. Returns its card's number."""
        path = f"{self.table}geoza/{self.persona_id}/roll/"
        card = self.player.do(path, test="skill|dodge", difficulty=9, faces="2 3 5").text
        return re.search(r'id="card-(\d+)"', card)[1]

    def pdf_text(self, paper="a4"):
        response = self.player.get(f"{self.sheet}sheet.pdf?paper={paper}")
        assert response.headers["Content-Type"] == "application/pdf", response.url
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages)

    def play_a_session(self):
        guide, player, table = self.guide, self.player, self.table
        guide.do(f"{table}session/open/")
        guide.do(f"{table}award/", persona_ids=self.persona_id, kind="myth", amount=3)
        with guide.socket(table) as socket:
            socket.recv(60)
            number = self.roll()
            assert "Marginal Failure" in socket.recv(60)
            player.do(f"{table}geoza/rolls/{number}/spend/", points=1, already_spent=0)
            assert "1 Myth Point raised it" in text_of(socket.recv(60))
        dialog = guide.get(f"{table}session/end/").text
        assert "Ilse loses 2 Myth Points" in text_of(dialog)
        guide.do(f"{table}session/end/", session=re.search(r'name="session" value="(\d+)"', dialog)[1])
        assert "1 Myth Point raised it from Marginal Failure" in player.read(f"{table}sessions/1/")

    def fetch_static_files(self):
        """All that the table page links to, and that its stylesheets link to. Returns their suffixes."""
        paths = set(re.findall(r'"(/static/[^"]+)"', self.player.get(self.table).text))
        for sheet in [self.player.get(path) for path in paths if path.endswith(".css")]:
            linked = re.findall(r'url\("([^":]+)"\)', sheet.text)
            paths.update(sheet.url.join(path).path for path in linked)
        for path in paths:
            assert "immutable" in self.player.get(path).headers["Cache-Control"], path
        return {path.rpartition(".")[2] for path in paths}
