from django.apps.registry import Apps
from django.db import migrations


def forget_rows(apps: Apps, schema_editor: object) -> None:
    """They are made again, with their words in order."""
    apps.get_model("history", "SearchRow").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("history", "0001_search_rows")]
    operations = [migrations.RunPython(forget_rows, migrations.RunPython.noop)]
