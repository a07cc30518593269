"""`geoza serve`: starting, refusing to start, and stopping."""

import http.client
import os
import shutil
import signal
import socket
import stat

import pytest
from websockets.exceptions import ConnectionClosed

from tests.geoza_site.evening import PASSWORD, Device, Evening
from tests.geoza_site.running import claim_path, embedded, run, serve
from tests.support.servers import BIN, free_port

pytestmark = pytest.mark.slow

MB = 1024 * 1024


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


def test_only_the_printed_link_claims_the_site_and_only_once(server):
    owner, stranger, link = Device(server.url), Device(server.url), claim_path(server)
    assert f"Geoza Table is at {server.url}\n" in server.output
    front = stranger.get("/")
    assert front.url.path == "/sign-in/"
    assert link not in front.text
    assert stranger.post("/claim/a-guess/", name="Otto", password=PASSWORD).status_code == 410

    assert "Sign out Marta" in owner.submit(link, name="Marta", password=PASSWORD).text
    assert stranger.post(link, name="Otto", password=PASSWORD).status_code == 410
    assert stranger.get("/").url.path == "/sign-in/"


def test_debug_is_off(server):
    missing = Device(server.url).http.get("/no-such-page/")
    assert missing.status_code == 404
    assert "There is nothing here" in missing.text
    assert "URLconf" not in missing.text


def test_a_body_declared_too_large_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", "/sign-in/", headers={"Content-Length": 55 * MB + 1})
    response = connection.getresponse()
    assert (response.status, response.headers.get_content_type()) == (413, "text/plain")
    assert response.read() == b"That is too large to send: the limit is 55 MB. Nothing changed."
    connection.close()


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(55 * MB, 200), (55 * MB + 1, 413)])
def test_the_body_limit_holds_with_or_without_a_declared_length(server, chunked, size, status):
    body = iter([bytes(size)]) if chunked else bytes(size)
    assert Device(server.url).http.request("GET", "/healthz", content=body).status_code == status


def test_ctrl_c_stops_it_with_a_socket_open_and_a_restart_keeps_the_key(tmp_path):
    key = tmp_path / "data" / "secret-key"
    with serve(tmp_path) as server:
        evening = Evening(server)
        first_key = key.read_text()
        with evening.player.socket(evening.table) as open_socket:
            open_socket.recv(60)
            server.running.send_signal(signal.SIGINT)
            with pytest.raises(ConnectionClosed, match="service restart"):
                open_socket.recv(60)
            assert server.running.wait(60) == 0
        # Uvicorn would have logged it, had it needed to give up waiting for the socket.
        assert server.output.endswith("Press Ctrl-C to stop.\n")

        server.start()
        assert "Sign out Ana" in evening.player.read(evening.table)
    assert key.read_text() == first_key
    assert len(first_key) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert server.output.count("/claim/") == 1


def refusal(folder, *options, launcher=(), **environment):
    command = [*launcher, BIN / "geoza", "serve", "--host", "127.0.0.1", "--port", free_port(), *options]
    [line] = run(*command, cwd=folder, env=embedded(folder, **environment), status=1).splitlines()
    return line


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert refusal(tmp_path, "--port", port).startswith(f"geoza: port {port} is in use. Choose another")


def test_a_file_in_place_of_the_data_folder_gets_one_line(tmp_path):
    (tmp_path / "data").touch()
    assert refusal(tmp_path).startswith(f"geoza: cannot write to the data folder ({tmp_path}/data")


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    # Root can write anywhere, unless it gives that power up.
    launcher = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if launcher and not shutil.which("setpriv"):
        pytest.skip("As root, this needs setpriv.")
    (tmp_path / "data").mkdir(mode=0o500)
    assert "Permission denied). Set GEOZA_DATA_DIR" in refusal(tmp_path, launcher=launcher)


def test_several_workers_without_redis_get_one_line(tmp_path):
    assert "several workers need REDIS_URL" in refusal(tmp_path, "--workers", 2)


def test_a_malformed_address_gets_one_line(tmp_path):
    assert "GEOZA_URL must look like" in refusal(tmp_path, GEOZA_URL="table.example.org")
