"""Making a new campaign from a file. Nobody can open it until it has passed every check."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO

from django.apps import apps
from django.db import DataError, IntegrityError, connection

from campaigns import deleting_campaigns
from campaigns.acts import Act, fresh_key, seating_act, writing
from campaigns.entries import CampaignImport
from campaigns.games import GAMES, BaseGame
from campaigns.imported_seats import occupy
from campaigns.models import Campaign, Entry, Seat, User
from campaigns.models.campaigns import invite_token
from campaigns.seating import stand_in
from rolls.migrations._release_0_2 import bring_forward

from ..files.archives import Archive
from ..files.formats import CAMPAIGN
from ..files.tables import Row, Table, batches_of
from ..files.untrusted import trying
from .checks import check_campaign
from .contents import CampaignManifest, CampaignTable, exported_tables
from .limits import check_size
from .renumbering import Ids, IdsByNumber, renumbered, renumbered_data

MOST_SEATS = 500

CampaignArchive = Archive[CampaignManifest]


def import_campaign(file: IO[bytes], user: User, *, key: str = "", any_size: bool = False) -> Seat:
    """Returns the importer's seat. A second call with one key returns the first campaign."""
    if key and (seat := user.seats.filter(campaign__request_key=key).first()):
        return seat
    archive = Archive(file, CAMPAIGN, CampaignManifest)
    if not any_size:
        check_size(archive)
    _check_manifest(archive.manifest)
    archive.check_whole()
    # Pictures and checks come after that transaction, during which no table on an SQLite site can roll.
    seat, ids = _stage(archive)
    try:
        _add_pictures(archive, ids)
        if archive.manifest.version == 1:
            with trying(CAMPAIGN, "the log"), writing():
                bring_forward(seat.campaign_id, apps.get_model)
        check_campaign(seat)
        _open(seat, user, key)
    except BaseException:
        deleting_campaigns.erase(seat.campaign)
        raise
    return seat


def _check_manifest(manifest: CampaignManifest) -> None:
    if unknown := set(manifest.rows) - {table.name for table in exported_tables()}:
        raise CAMPAIGN.inconsistent(f"this release has no table {min(unknown)[:60]}. A newer one may")
    if manifest.rows.get("campaigns.campaign") != 1:
        raise CAMPAIGN.inconsistent("it does not hold exactly one campaign")
    seats = manifest.rows.get("campaigns.seat", 0)
    if seats > MOST_SEATS:
        raise CAMPAIGN.inconsistent(f"it has more than {MOST_SEATS} seats")
    if len(manifest.seat_names) != seats or not 1 <= manifest.exported_by <= seats:
        raise CAMPAIGN.inconsistent("its manifest does not match its seats")


def _stage(archive: CampaignArchive) -> tuple[Seat, Ids]:
    with _inserting():
        ids = {
            table.model: IdsByNumber(_fresh_ids(table, archive.manifest.rows.get(table.name, 0)))
            for table in exported_tables()
            if table.is_numbered and not table.can_follow
        }
        for table in exported_tables():
            if not table.can_follow:
                table.insert(_rows(archive, table, ids))
    return Seat.objects.select_related("campaign").get(pk=ids[Seat][archive.manifest.exported_by]), ids


def _add_pictures(archive: CampaignArchive, ids: Ids) -> None:
    for table in exported_tables():
        if table.can_follow:
            for batch in batches_of(_rows(archive, table, ids)):
                with _inserting():
                    if table.is_numbered:
                        for row, pk in zip(batch, _fresh_ids(table, len(batch)), strict=True):
                            row["id"] = pk
                    table.insert(batch)


@contextmanager
def _inserting() -> Iterator[None]:
    try:
        with writing():
            yield
    except (DataError, IntegrityError) as error:
        raise CAMPAIGN.inconsistent(f"its rows clash ({str(error).splitlines()[0]})") from None


def _fresh_ids(table: Table, count: int) -> Iterator[int]:
    """Known beforehand, so that rows can refer to later ones. References are tested at the commit."""
    name = table.model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [name])
            (last,) = cursor.fetchone()
            yield from range(last + 1, last + count + 1)
        else:
            taken = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s) ORDER BY 1"
            cursor.execute(taken, [name, count])
            yield from (fresh for (fresh,) in cursor)


def _game_of(archive: CampaignArchive) -> BaseGame:
    (campaign,) = archive.rows(exported_tables()[0])
    if campaign["game_key"] not in GAMES:
        raise CAMPAIGN.inconsistent(f"this site has no game called “{campaign['game_key']}”")
    return GAMES[campaign["game_key"]]


def _rows(archive: CampaignArchive, table: CampaignTable, ids: Ids) -> Iterator[Row]:
    game = _game_of(archive)
    for number, row in enumerate(archive.rows(table), 1):
        if table.is_numbered and row["id"] != number:
            raise CAMPAIGN.inconsistent(f"row {number} of {table.name} is not numbered {number}")
        if table.is_numbered and table.can_follow:
            # Nothing refers to it, so it takes whatever id is next by then.
            del row["id"]
        stored = renumbered(table, row, ids)
        if table.model is Campaign:
            # As if deleted long ago. Were this process to die, the site would erase it tomorrow.
            stored["deleted_at"] = deleting_campaigns.earliest_undoable() + timedelta(days=1)
        elif table.model is Entry:
            stored["data"] = renumbered_data(table, row, ids, game)
        elif table.model is Seat:
            stored["user"] = stand_in(archive.manifest.seat_names[number - 1]).pk
            stored["reclaim_token"] = "" if row.get("left_at") else invite_token()
        yield stored


def _open(seat: Seat, user: User, key: str) -> None:
    with writing():
        campaign = seat.campaign
        campaign.deleted_at, campaign.request_key = None, key
        campaign.save(update_fields=["deleted_at", "request_key"])
        campaign.invites.create()
        occupy(seat, user)
        _note_arrival(seat, fresh_key())


@seating_act
def _note_arrival(act: Act) -> None:
    act.log(CampaignImport(), f"{act.seat} imported the campaign from a file.")
