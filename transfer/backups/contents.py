"""What a backup holds: the site's own tables, as they stood after a recorded set of migrations."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models import User
from toolkit.refusals import Refusal
from toolkit.text import counted

from ..files.archives import Manifest
from ..files.tables import Table

Migration = tuple[str, str]

# Sign-ins, counts of failed ones, and what Django makes again by itself.
OTHERS_APPS = ("auth", "axes", "contenttypes", "sessions")
# Restoring links would bring back those that have been used since, and the rest can be made again.
LEFT_OUT = (
    "campaigns.signinlink",
    "campaigns.sentform",
    "campaigns.pdf",
    "campaigns.printjob",
    "history.searchrow",
    "journal.importedfile",
    "journal.importpart",
    "journal.link",
    "journal.noteimport",
    "journal.words",
)


class BackupManifest(Manifest):
    migrations: list[Migration]

    @property
    def summary(self) -> str:
        campaigns, entries = self.rows["campaigns.campaign"], self.rows["campaigns.entry"]
        return f"{counted(campaigns, 'campaign')} and {counted(entries, 'log entry', 'log entries')}"


def has_people() -> bool:
    """Whether there is anything to lose. All else on a site hangs from an account."""
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def applied_migrations(loader: MigrationLoader) -> list[Migration]:
    return sorted(key for key in loader.applied_migrations or () if key[0] not in OTHERS_APPS)


def tables_after(migrations: Collection[Migration], loader: MigrationLoader, whose: str) -> list[Table]:
    """From the models of that time, so that an old database is read, and an old backup written, as it was."""
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise Refusal(
            f"{whose} comes from a newer release, with the migration {'.'.join(unknown[0])}. "
            "Upgrade Geoza Table first."
        )
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    tables = (Table(model) for model in models if model._meta.app_label not in OTHERS_APPS)
    return sorted((table for table in tables if table.name not in LEFT_OUT), key=lambda table: table.name)
