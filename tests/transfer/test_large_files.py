"""Whatever the site exports, its page imports, in bounded memory."""

import http.client
import re
import tracemalloc
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import psutil
import pytest
from PIL import Image

from campaigns.acts import act, fresh_key
from personas import ledger
from personas.entries import SheetChange
from tests.geoza_site.evening import Evening
from tests.geoza_site.running import serve
from tests.transfer.files import Unpacked
from toolkit.text import digest_of
from transfer.campaign_files import limits
from transfer.campaign_files.exporting import export_campaign
from transfer.campaign_files.importing import import_campaign

MB = 2**20


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("large")) as server:
        yield server, Evening(server)
    assert "Traceback" not in server.output


def peak_memory(server):
    status = Path(f"/proc/{server.running.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024


def send(device, content):
    headers = {"X-CSRFToken": device.http.cookies["geoza_csrf"], "HX-Request": "true"}
    answer = device.http.post("/import/", data={"key": fresh_key()}, files={"file": content}, headers=headers)
    assert answer.is_success, answer.text
    return answer.headers["HX-Redirect"].removesuffix("seats/")


@pytest.mark.skipif(not psutil.LINUX, reason="It reads /proc.")
@pytest.mark.slow
def test_a_journal_of_pictures_goes_in_and_out_without_being_held_in_memory(site):
    server, evening = site
    guide = evening.guide
    guide.do(f"{evening.table}journal/new/", title="Map", readers="shared")
    small = guide.get(f"{evening.table}export/").content
    send(guide, small)

    Image.frombytes("L", (900, 900), Random(1).randbytes(900 * 900)).save(saved := BytesIO(), "JPEG")
    file, numbers = Unpacked(small), range(1, 251)
    page = file["note"][-1] | {"persona": None, "picture_digest": digest_of(saved.getvalue())[:16]}
    file["note"] = [page | {"id": number} for number in numbers]
    file["notepicture"] = [{"note": n, "jpeg": b64encode(saved.getvalue()).decode()} for n in numbers]
    before = peak_memory(server)
    exported = guide.get(f"{send(guide, file.packed())}export/")

    assert int(exported.headers["Content-Length"]) == len(exported.content) > 87 * MB
    assert len(Unpacked(exported.content)["notepicture"]) == 250
    assert peak_memory(server) - before < 75 * MB


@pytest.mark.parametrize(
    ("signed_in", "size", "sentence"),
    [(True, 5 * 2**30, "A campaign file can be up to 4 GB."), (False, 56 * MB, "You are signed out.")],
)
@pytest.mark.slow
def test_too_much_is_refused_before_it_is_sent(site, signed_in, size, sentence):
    server, evening = site
    session = evening.guide.http.cookies["geoza_session"] if signed_in else "made-up"
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(
        "POST", "/import/", headers={"Content-Length": size, "Cookie": f"geoza_session={session}"}
    )
    response = connection.getresponse()
    assert (response.status, response.read().decode()[: len(sentence)]) == (413, sentence)
    connection.close()


@act
def log_both_texts(act, persona, texts):
    """As release 0.2.0 logged each autosave."""
    for text in texts:
        changes = SheetChange(changes=[("Notes", text, f"{text}.")])
        ledger.record(act, persona, changes, "Ana edited Ilse.", on_table=False)


def test_a_log_of_autosaves_is_no_bomb_and_is_never_all_in_memory(table, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ALLOWANCE_MEGABYTES", 1)
    log_both_texts(table.ana.seat, fresh_key(), table.ilse, (f"{'a' * 29_990}{n}" for n in range(600)))
    with (tmp_path / "file").open("w+b") as file:
        export_campaign(table.guide.seat, file)
        assert ZipFile(file).getinfo("campaigns.entry.jsonl").file_size > 34 * MB
        # The first import also loads templates and modules.
        import_campaign(file, table.outsider.user)
        tracemalloc.start()
        try:
            moved = import_campaign(file, table.outsider.user).campaign
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert moved.entries.filter(text="Ana edited Ilse.").count() >= 600
    assert peak < 20 * MB
