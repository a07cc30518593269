"""The container of backups and campaign files: a ZIP with a manifest, and a file of JSON lines a table."""

import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Generic, Self, TypeVar, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import NonNegativeInt, ValidationError

from toolkit.refusals import Refusal

from .formats import Format, Header, first_fault
from .tables import Row, Table, line_of

MANIFEST = "manifest.json"
LONGEST_LINE = 16 * 2**20
LONGEST_READ = 2**20


class Manifest(Header):
    rows: dict[str, NonNegativeInt]
    """How many each table has."""


M = TypeVar("M", bound=Manifest)


class ArchiveWriter:
    def __init__(self, file: IO[bytes], level: int | None = None) -> None:
        self.rows: dict[str, int] = {}
        self._zip = ZipFile(file, "w", ZIP_DEFLATED, compresslevel=level)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def add(self, table: Table, rows: Iterable[Row]) -> None:
        count = 0
        with self._zip.open(f"{table.name}.jsonl", "w", force_zip64=True) as member:
            for row in rows:
                member.write(line_of(row))
                count += 1
        self.rows[table.name] = count

    def add_manifest(self, manifest: Manifest) -> None:
        self._zip.writestr(MANIFEST, manifest.model_dump_json(indent=2))


class Archive(Generic[M]):
    def __init__(self, file: IO[bytes], kind: Format, manifest_type: type[M]) -> None:
        self.kind = kind
        self._zip, content = _opened(file, kind)
        self.packed_bytes = file.seek(0, io.SEEK_END)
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
        with _unzipping(self.kind), self._zip.open(f"{name}.jsonl") as member:
            # By itself, a member looks for the end of a line 512 bytes at a time.
            lines = io.BufferedReader(cast(io.RawIOBase, member), 2**16)
            while count <= promised and (line := lines.readline(LONGEST_LINE)):
                if len(line) == LONGEST_LINE:
                    raise self.kind.inconsistent(f"a row of {name} is over {LONGEST_LINE // 2**20} MB")
                count += 1
                if count <= promised:
                    yield line
        if count != promised:
            raise self.kind.inconsistent(f"{name} does not have the {promised} rows that the manifest lists")


def is_archive_of(file: IO[bytes], kind: Format) -> bool:
    try:
        return kind.is_named_by(_opened(file, kind)[1])
    except Refusal:
        return False


def _opened(file: IO[bytes], kind: Format) -> tuple[ZipFile, bytes]:
    """The ZIP, and the text of its manifest."""
    with _unzipping(kind):
        opened = ZipFile(cast(IO[bytes], _ShortReads(file)))
        # Python unpacks the other methods without a bound on memory.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in opened.infolist()):
            raise kind.unreadable()
        with opened.open(MANIFEST) as member:
            return opened, member.read(LONGEST_READ)


class _ShortReads:
    """ZipFile takes the list of members into memory in one read, however long the file says that it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell = file.seek, file.tell

    def seekable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size > LONGEST_READ:
            raise BadZipFile
        return self._file.read(size)


@contextmanager
def _unzipping(kind: Format) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError, zlib.error):
        raise kind.unreadable() from None
