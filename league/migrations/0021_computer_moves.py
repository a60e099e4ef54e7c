from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0020_next_show")]

    operations = [
        migrations.AddField("entry", "by_computer", models.BooleanField(default=False)),
        migrations.AddField("pendingmatch", "computer_moves", models.JSONField(default=dict)),
    ]
