"""Importing notes with a real worker, and exporting them."""

from http.client import HTTPConnection
from zipfile import ZipFile

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.models import Note
from tests.browser.driving import flaws, sideways, tap
from tests.support import journal
from tests.support.remote import Remote
from tests.support.vaults import png

needs_own_worker = pytest.mark.skipif(
    bool(settings.REDIS_URL), reason="The shared Celery worker cannot see the test database."
)

VAULT = {
    "World/NPCs/Old Marl.md": "---\nlocation: '[[Harbour]]'\n---\n# Old Marl\n\nNets. ![[marl.png|170]]",
    "World/Places/Harbour.md": "Ask [[Old Marl]]. ![[lost.png]] %% Qwcomment %%",
    "Assets/marl.png": png(),
    "rules.pdf": "x",
    # More than Django takes in one form.
    **{f".git/objects/{number}": "x" for number in range(150)},
}


def saved(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def is_sound(page):
    return not flaws(page) and not sideways(page)


@needs_own_worker
def test_a_folder_comes_in_and_goes_out(visit, table, tmp_path):
    page = visit(table.guide, table.url("journal"))
    page.get_by_role("link", name="Import notes").click()
    page.wait_for_url("**/import/")
    assert is_sound(page)
    page.get_by_label("Choose a folder").set_input_files(saved(tmp_path / "Saltmarsh", VAULT))
    expect(page.locator(".tallies")).to_contain_text("2 new pages", timeout=60_000)
    page.get_by_text("Passed over").click()
    expect(page.get_by_text(".git", exact=True)).to_be_visible()
    assert is_sound(page)
    tap(page, "Import")
    page.get_by_role("link", name="Open the journal").click(timeout=60_000)
    page.get_by_role("link", name="Old Marl").first.click()
    expect(page.get_by_role("heading", name="Old Marl")).to_have_count(1)
    expect(page.locator("img[width='170']")).to_have_js_property("naturalWidth", 40)

    harbour = Note.objects.get(title="Harbour")
    journal.edit(table.guide, harbour, text="Typed here")
    page.goto(table.url("import-notes"))
    page.get_by_label("Choose a ZIP or files").set_input_files(
        saved(tmp_path, {"Harbour.md": "Burnt"}) / "Harbour.md"
    )
    page.get_by_label("Its text was edited here too").check(timeout=60_000)
    assert is_sound(page)
    tap(page, "Import")
    page.get_by_role("link", name="Open the journal").click(timeout=60_000)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export notes").click()
    with ZipFile(download.value.path()) as archive:
        assert archive.read("The Salt Road/World/Places/Harbour.md").endswith(b"Burnt\n")


@pytest.mark.parametrize(
    ("who", "megabytes", "sentence"),
    [("ana", 60, "Only whoever runs"), ("guide", 600, "An import can be up to 500 MB")],
)
def test_too_much_is_refused_before_it_is_sent(transactional_db, server, table, who, megabytes, sentence):
    session = getattr(table, who).client.cookies["geoza_session"].value
    headers = {"Content-Length": megabytes * 2**20, "Cookie": f"geoza_session={session}"}
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", table.url("import-notes"), headers=headers)
    response = connection.getresponse()
    assert (response.status, response.read().decode()[: len(sentence)]) == (413, sentence)
    connection.close()


@needs_own_worker
def test_a_guide_may_send_more_than_other_forms_take(visit, server, table):
    files = [("files", ("Harbour.md", b"Gulls")), ("files", ("unused.png", bytes(60 * 2**20)))]
    with Remote(server, table.guide) as guide:
        address = guide.post(table.url("import-notes"), files=files).headers["HX-Redirect"]
    expect(visit(table.guide, address).locator(".tallies")).to_contain_text("1 new page", timeout=60_000)
