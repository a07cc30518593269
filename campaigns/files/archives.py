"""The container of backups and campaign files: a ZIP with a manifest, and a file of JSON lines a table."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Generic, Self, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import NonNegativeInt, ValidationError
from pydantic_core import to_json

from .formats import Format, Header, first_fault
from .tables import Row, Table

MANIFEST = "manifest.json"
LONGEST_LINE = 16 * 2**20


class Manifest(Header):
    rows: dict[str, NonNegativeInt]
    """How many each table has."""


M = TypeVar("M", bound=Manifest)


class ArchiveWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self.rows: dict[str, int] = {}
        self._zip = ZipFile(file, "w", ZIP_DEFLATED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def add(self, table: Table, rows: Iterable[Row]) -> None:
        count = 0
        with self._zip.open(f"{table.name}.jsonl", "w", force_zip64=True) as member:
            for row in rows:
                member.write(to_json(row, bytes_mode="base64") + b"\n")
                count += 1
        self.rows[table.name] = count

    def add_manifest(self, manifest: Manifest) -> None:
        self._zip.writestr(MANIFEST, manifest.model_dump_json(indent=2))


class Archive(Generic[M]):
    def __init__(self, file: IO[bytes], kind: Format, manifest_type: type[M]) -> None:
        self.kind = kind
        with self._unzipping():
            self._zip = ZipFile(file)
            # Python unpacks the other methods without a bound on memory.
            if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in self._zip.infolist()):
                raise kind.unreadable()
            with self._zip.open(MANIFEST) as member:
                content = member.read(LONGEST_LINE)
        self.manifest = kind.read(manifest_type, content)

    @property
    def unpacked_bytes(self) -> int:
        """ZipFile never yields more of a member than it declares."""
        return sum(member.file_size for member in self._zip.infolist())

    def check_whole(self) -> None:
        """Read every table to its end, which tests its checksum, and count its rows."""
        for name in self.manifest.rows:
            for _ in self._lines(name):
                pass

    def rows(self, table: Table) -> Iterator[Row]:
        """A table that the file lacks is empty."""
        for number, line in enumerate(self._lines(table.name) if table.name in self.manifest.rows else (), 1):
            try:
                yield table.adapter.validate_json(line)
            except ValidationError as error:
                raise self.kind.inconsistent(f"in {table.name}, row {number}: {first_fault(error)}") from None

    def _lines(self, name: str) -> Iterator[bytes]:
        count, promised = 0, self.manifest.rows[name]
        with self._unzipping(), self._zip.open(f"{name}.jsonl") as member:
            while count <= promised and (line := member.readline(LONGEST_LINE)):
                count += 1
                if count <= promised:
                    yield line
        if count != promised:
            raise self.kind.inconsistent(f"{name} does not have the {promised} rows that the manifest lists")

    @contextmanager
    def _unzipping(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError, zlib.error):
            raise self.kind.unreadable() from None
