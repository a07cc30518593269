from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("personas", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ledgerline",
            name="effect",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="ledgerline",
            name="shown",
            field=models.JSONField(default=dict),
        ),
    ]
