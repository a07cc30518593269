"""The manual's own Caddyfile in front of the site, on loopback, with GEOZA_URL as the only setting."""

import re
import shutil
import socket
import ssl
import sys
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.geoza_site.evening import PASSWORD, Device, Evening
from tests.geoza_site.running import ROOT, embedded, run, serve
from tests.support.servers import Process, free_port

pytestmark = pytest.mark.slow

HOST = "table.test"
# Caddy signs its own certificate, trusts it nowhere, and listens on one loopback port.
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


class SecureDevice(Device):
    """Names its page's origin, as a browser does."""

    def __init__(self, url, trust, local_address="127.0.0.1"):
        super().__init__(url, verify=trust, local_address=local_address)
        self.http.headers["Origin"], self.trust = url, trust

    def socket(self, table, origin=None):
        return super().socket(table, ssl=self.trust, origin=origin or self.url)


def sign_in(device, name, password, claiming=""):
    device.get("/sign-in/")
    forged = {"X-Forwarded-For": claiming, "X-Real-IP": claiming, "Forwarded": f"for={claiming}"}
    return device.post("/sign-in/", forged if claiming else {}, username=name, password=password).status_code


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("caddy"):
        pytest.skip("Needs Caddy: apt-get install caddy")
    folder, url = tmp_path_factory.mktemp("proxy"), f"https://{HOST}:{free_port()}"
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    [manual] = re.findall(r"```caddyfile\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)
    lookup = socket.getaddrinfo

    with serve(folder, GEOZA_URL=url) as server, pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: lookup("127.0.0.1", *rest, **more))
        ours = manual.replace("table.example.org", url).replace(":8000", f":{server.port}")
        (folder / "Caddyfile").write_text(ON_LOOPBACK + ours)
        with Process(["caddy", "run", "--config", "Caddyfile"], homes, folder / "caddy.log") as caddy:
            caddy.wait_until(lambda: "certificate obtained successfully" in caddy.output)
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            device = partial(SecureDevice, trust=trust)
            caddy.wait_until(lambda: answers_securely(device(url)))
            evening = Evening(SimpleNamespace(url=url, output=server.output), device)
            yield SimpleNamespace(url=url, direct=server.url, evening=evening, device=partial(device, url))
    assert "Traceback" not in server.output, server.output


def answers_securely(device):
    try:
        return device.http.get("/healthz").is_success
    except httpx.TransportError:
        return False


def test_an_evening_is_played_over_https(site):
    evening = site.evening
    evening.play_a_session()
    assert "css" in evening.fetch_static_files()
    assert evening.invite.startswith(f"{site.url}/join/")
    assert f'value="{site.url}/link/' in evening.player.post("/account/device/").text
    cookies = {cookie.name: cookie.secure for cookie in evening.player.http.cookies.jar}
    assert cookies == {"geoza_session": True, "geoza_csrf": True}
    assert evening.player.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"


@pytest.mark.parametrize("origin", ["https://elsewhere.test", f"https://{HOST}", "http://{address}", "null"])
def test_other_origins_can_neither_post_nor_listen(site, origin):
    origin, evening = origin.format(address=site.url.removeprefix("https://")), site.evening
    assert evening.player.post(f"{evening.table}note/", {"Origin": origin}, text="Hello").status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        evening.player.socket(evening.table, origin)


def test_past_the_proxy_there_is_only_the_health_check(site):
    direct = partial(httpx.get, trust_env=False)
    assert direct(f"{site.direct}/healthz").status_code == 200
    assert direct(f"{site.direct}/sign-in/").headers["Location"] == f"{site.url}/sign-in/"
    wrong_host = {"Host": "elsewhere.test", "X-Forwarded-Proto": "https"}
    refused = direct(f"{site.direct}/sign-in/", headers=wrong_host)
    assert refused.status_code == 400
    assert f"This site is at {site.url}" in refused.text


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, loopback has only one address.")
def test_a_lockout_follows_the_real_address_whatever_is_claimed(site):
    house = partial(site.device, local_address="127.0.0.2")
    tries = [sign_in(house(), "Ana", "a wrong guess", f"203.0.113.{number}") for number in range(10)]
    assert tries == [200] * 9 + [429]
    assert sign_in(house(), "Ana", PASSWORD, "203.0.113.99") == 429

    housemate, away = house(), site.device(local_address="127.0.0.3")
    sign_in(housemate, "Marta", PASSWORD)
    sign_in(away, "Ana", PASSWORD)
    assert "Sign out Marta" in housemate.read("/")
    assert "Sign out Ana" in away.read("/")


def test_with_no_proxy_forwarded_headers_are_ignored(tmp_path):
    with serve(tmp_path) as server:
        device = Device(server.url)
        tries = [sign_in(device, "Ana", "a wrong guess", f"203.0.113.{number}") for number in range(10)]
    assert tries == [200] * 9 + [429]


def test_the_deployment_check_is_clean(tmp_path):
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    printed = run(*check, cwd=tmp_path, env=embedded(tmp_path, GEOZA_URL="https://table.example.org"))
    assert "identified no issues (2 silenced)" in printed
