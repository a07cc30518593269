from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from ._release_0_2 import bring_forward


def for_each_campaign(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for campaign_id in apps.get_model("campaigns.Campaign").objects.values_list("pk", flat=True):
        bring_forward(campaign_id, apps.get_model)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_release_0_3"), ("rolls", "0002_release_0_3")]

    operations = [migrations.RunPython(for_each_campaign)]
