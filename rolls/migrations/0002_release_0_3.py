from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rolls", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="fighter",
            name="has_left",
            field=models.BooleanField(default=False),
        ),
    ]
