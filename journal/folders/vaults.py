"""The files of an upload: a ZIP, a folder or loose files, without what only wraps them."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from toolkit.refusals import Refusal

UPLOAD_MEGABYTES = 500
UNPACKED_MEGABYTES = 1000
MOST_FILES = 100_000
TOO_LARGE = f"An import can be up to {UPLOAD_MEGABYTES} MB. Leave out some pictures, or import it in parts."
TOO_MANY = f"An import can have up to {MOST_FILES:,} files. Import it in parts."

NOTE_SUFFIXES = (".md", ".markdown")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".heic", ".heif", ".tif", ".tiff")

_SYSTEMS = re.compile(r"\..*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini")
_TEMPLATES = re.compile(r"(?:[\W\d_]|z+[_ -])*+(?:templates?|templater)", re.IGNORECASE)
_DAMAGE = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, zlib.error)

Listing = Sequence[tuple[str, int | None]]
"""Each file's path and size, in the order of their bytes. One with no size was not sent."""


class File(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]


class Vault(NamedTuple):
    name: str
    """Of the folder that wrapped it, if any."""
    notes: list[File]
    pictures: list[File]
    passed_over: dict[str, list[str]]
    """By the reason."""


def is_systems(name: str) -> bool:
    return bool(_SYSTEMS.fullmatch(name))


def is_for_templates(folder: str) -> bool:
    return bool(_TEMPLATES.fullmatch(folder))


def vault_in(upload: IO[bytes], listing: Listing) -> Vault:
    is_zip = len(listing) == 1 and listing[0][0].lower().endswith(".zip")
    files = [
        file._replace(path=_tidy(file.path))
        for file in (_unzipped(upload) if is_zip else _joined(upload, listing))
    ]
    wrapper = _wrapper([file.path for file in files])
    vault = Vault(wrapper.rstrip("/").rpartition("/")[2], [], [], {})
    left: dict[str, dict[str, None]] = {}
    for file in sorted(files, key=lambda file: file.path):
        path = file.path.removeprefix(wrapper)
        if reason := _reason_to_pass_over(path):
            left.setdefault(reason[0], {})[reason[1]] = None
        else:
            (vault.notes if _is_note(path) else vault.pictures).append(file._replace(path=path))
    if sum(file.size for file in (*vault.notes, *vault.pictures)) > UNPACKED_MEGABYTES * 2**20:
        raise Refusal(
            f"A ZIP's notes and pictures can unpack to {UNPACKED_MEGABYTES:,} MB. Import it in parts."
        )
    return vault._replace(passed_over={reason: list(paths) for reason, paths in left.items()})


def _is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_SUFFIXES)


def _reason_to_pass_over(path: str) -> tuple[str, str] | None:
    """With the file, or the whole folder, that it is true of."""
    names = path.split("/")
    for depth, name in enumerate(names, 1):
        if is_systems(name):
            return "Settings and system files", "/".join(names[:depth])
        if depth < len(names) and is_for_templates(name) and _is_note(path):
            return "Templates", path
    if path.lower().endswith(".excalidraw.md"):
        return "Excalidraw drawings", path
    if not (_is_note(path) or path.lower().endswith(PICTURE_SUFFIXES)):
        return "Other kinds of file", path
    return None


def _tidy(path: str) -> str:
    """A Mac takes accents apart, and some ZIPs from Windows have backslashes."""
    names = re.split(r"[/\\]", unicodedata.normalize("NFC", re.sub(r"[\0-\x1f]", "", path)))
    return "/".join(name for name in names if name not in ("", ".", ".."))


def _wrapper(paths: list[str]) -> str:
    """The folder with Obsidian's settings if it has every note, or else the one that has everything."""
    own = [path for path in paths if not any(map(is_systems, path.split("/")))]
    notes = list(filter(_is_note, own))
    settings = (f"/{path}/".partition("/.obsidian/") for path in paths if not path.startswith("__MACOSX"))
    root = min((f"{before}/"[1:] for before, found, _ in settings if found), key=len, default=None)
    if root is not None and all(path.startswith(root) for path in notes):
        return root
    top = f"{own[0].partition('/')[0]}/" if own else ""
    return top if all(path.startswith(top) for path in own) else ""


def _joined(upload: IO[bytes], listing: Listing) -> Iterator[File]:
    def read(start: int, size: int) -> bytes:
        upload.seek(start)
        return upload.read(size)

    start = 0
    for path, size in listing:
        yield File(path, size or 0, partial(read, start, size or 0))
        start += size or 0


def _unzipped(upload: IO[bytes]) -> Iterator[File]:
    try:
        try:
            # A Mac writes names in UTF-8 without saying so.
            archive = ZipFile(upload, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = ZipFile(upload)
    except _DAMAGE:
        raise Refusal("That is not a whole ZIP file. Make it again, or choose the folder itself.") from None
    if len(archive.infolist()) > MOST_FILES:
        raise Refusal(TOO_MANY)
    for member in archive.infolist():
        if not member.filename.endswith(("/", "\\")):
            yield File(member.filename, member.file_size, partial(_member, archive, member))


def _member(archive: ZipFile, member: ZipInfo) -> bytes:
    # Python unpacks the other methods without a bound on memory.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(
            "That ZIP has a password, or is packed in an unusual way. Unpack it, and choose the folder."
        )
    try:
        with archive.open(member) as opened:
            return opened.read(member.file_size)
    except _DAMAGE:
        raise Refusal(f"That ZIP is damaged at “{_tidy(member.filename)[:200]}”. Make it again.") from None
