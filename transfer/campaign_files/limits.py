"""How large a campaign file the page imports. `geoza import` takes any."""

from typing import Any

from toolkit.refusals import Refusal

from ..files.archives import Archive

# A thousand pages, each with a detailed picture, come to under 2 GB.
GIGABYTES = 4
MOST_BYTES = GIGABYTES * 2**30
UNPACKED_GIGABYTES = 16
MOST_ROWS = 2_500_000

# Deflate's fastest level packs nothing more than 230 times, so no export is ever taken for a bomb,
# which its other levels pack 1,000 times. Files of version 1 used those, and have the allowance.
PACKING_LEVEL = 1
MOST_INFLATION = 250
ALLOWANCE_MEGABYTES = 250

_IF_LARGER = "The site's owner can import a larger one with “geoza import”."
TOO_LARGE = f"A campaign file can be up to {GIGABYTES} GB. {_IF_LARGER}"


def check_size(archive: Archive[Any]) -> None:
    """From what the file declares, so nothing is unpacked to find out."""
    unpacked = archive.unpacked_bytes
    if archive.packed_bytes > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    if unpacked > UNPACKED_GIGABYTES * 2**30 or sum(archive.manifest.rows.values()) > MOST_ROWS:
        limits = f"{MOST_ROWS:,} rows and {UNPACKED_GIGABYTES} GB"
        raise Refusal(f"A campaign file can unpack to {limits}. {_IF_LARGER}")
    if unpacked > max(ALLOWANCE_MEGABYTES * 2**20, MOST_INFLATION * archive.packed_bytes):
        raise Refusal(
            f"That file would unpack to {unpacked // 2**20:,} MB, more than {MOST_INFLATION} times its size."
            " Export the campaign again, or ask the site's owner to import it with “geoza import”."
        )
