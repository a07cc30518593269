"""`geoza demo`."""

import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.geoza_site.evening import Device
from tests.geoza_site.running import embedded, run, serve
from tests.support.servers import BIN

pytestmark = pytest.mark.slow


def demo_links(folder):
    lines = run(BIN / "geoza", "demo", cwd=folder, env=embedded(folder)).splitlines()
    links = [re.fullmatch(r"(Mythguide|Player): (http://\S+)", line) for line in lines]
    assert all(links), lines
    assert [link[1] for link in links[:2]] == ["Mythguide", "Player"]
    return [link[2] for link in links]


def query(folder, sql):
    with closing(sqlite3.connect(folder / "data" / "geoza.sqlite3")) as database:
        return database.execute(sql).fetchall()


def test_each_run_prints_fresh_links_to_the_same_geoza_table(tmp_path):
    first = demo_links(tmp_path)
    entries = query(tmp_path, "select count(*) from campaigns_entry")
    [(geoza,)] = query(tmp_path, "select id from campaigns_campaign where game_key = 'geoza'")

    with serve(tmp_path) as server:
        second = demo_links(tmp_path)
        assert all(link.startswith(f"{server.url}/") for link in second)
        assert len({urlsplit(link).path for link in first + second}) == 2 * len(first)
        for links in (first, second):
            guide, player = (Device(server.url).submit(urlsplit(link).path) for link in links[:2])
            assert guide.url.path == player.url.path == f"/c/{geoza}/"
            assert "Sign out Sample Guide" in guide.text
            assert "Roll Dodge" in player.text
    assert query(tmp_path, "select count(*) from campaigns_entry") == entries

    # Django marks an unusable password with "!".
    accounts = query(tmp_path, "select distinct substr(password, 1, 1), is_owner from campaigns_user")
    assert accounts == [("!", 0)]
    assert "/claim/" in server.output
