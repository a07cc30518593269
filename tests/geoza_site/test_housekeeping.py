"""A site whose machine gets in its way: a second server, a cleaned temp folder, a full disk."""

import shutil
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from tests.geoza_site.evening import Evening
from tests.geoza_site.running import serve
from tests.geoza_site.test_serve import refusal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def server(folder):
    for path in (folder / "temp", folder / "data" / "scratch" / "left-by-a-killed-worker"):
        path.mkdir(parents=True)
    with serve(folder, TMPDIR=str(folder / "temp")) as running:
        yield running


def test_a_second_server_on_one_data_folder_is_refused(folder, server):
    line = refusal(folder)
    assert line.startswith(f"geoza: another server is already running on {folder}/data, at {server.url} ")


def test_pdfs_keep_their_pencil_boxes_when_the_temp_folder_is_cleaned(folder, server):
    evening = Evening(server)

    # This unpacks every font, but does not open the one with the boxes.
    evening.player.get(f"{evening.table}print/rules.pdf")
    shutil.rmtree(folder / "temp")
    front = PdfReader(BytesIO(evening.player.get(f"{evening.sheet}sheet.pdf").content)).pages[0]
    (marks,) = (font for font in front["/Resources"]["/Font"].values() if "Marks" in font["/BaseFont"])
    embedded = marks["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"].get_data()
    assert ord("○") in TTFont(BytesIO(embedded)).getBestCmap()


def test_a_start_clears_what_killed_processes_left(folder, server):
    assert not (folder / "data" / "scratch" / "left-by-a-killed-worker").exists()


@pytest.mark.skipif(not shutil.which("prlimit"), reason="It limits the size of files with prlimit.")
def test_a_full_disk_at_the_start_is_named(tmp_path):
    assert "the disk of the data folder is full" in refusal(tmp_path, launcher=["prlimit", "--fsize=0"])
    line = refusal(tmp_path, launcher=["prlimit", "--fsize=1024"])
    assert line.startswith(f"geoza: the disk that holds {tmp_path}/data is full")
    assert line.endswith("MB free. Make room on it.")
