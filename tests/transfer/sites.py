"""Sites for the real `geoza` command, each on a data folder of its own."""

import sqlite3
from contextlib import closing

from tests.geoza_site.running import embedded, run
from tests.support.servers import BIN
from tests.transfer.files import Unpacked


class Site:
    def __init__(self, folder, **more):
        folder.mkdir(exist_ok=True)
        self.folder, self.environment = folder, embedded(folder, **more)
        self.database = folder / "data" / "geoza.sqlite3"

    def geoza(self, *words, status=0, **more):
        output = run(BIN / "geoza", *words, cwd=self.folder, env=self.environment | more, status=status)
        assert "Traceback" not in output, output
        return output

    def contents(self):
        self.geoza("backup", "now", "--replace")
        return Unpacked((self.folder / "now").read_bytes())

    def query(self, sql):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(sql).fetchall()

    def automatic_backups(self):
        return sorted((self.folder / "data" / "backups").glob("*"))
