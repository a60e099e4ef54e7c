from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import league.models.campaigns


def give_identities(apps: Any, schema_editor: Any) -> None:
    """As league.backups.identity does for an older archive, so that the two still match."""
    campaigns, entries = (apps.get_model("league", name).objects for name in ("Campaign", "Entry"))
    for pk in list(campaigns.values_list("pk", flat=True)):
        first = entries.filter(campaign=pk).order_by("revision").first()
        identity = f"{pk}:{first.token}" if first else league.models.campaigns.new_identity()
        campaigns.filter(pk=pk).update(identity=identity)


class Migration(migrations.Migration):
    dependencies = [("league", "0011_skills")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="identity",
            field=models.CharField(
                default=league.models.campaigns.new_identity, editable=False, max_length=100
            ),
        ),
        migrations.CreateModel(
            name="LastBackup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("taken_at", models.DateTimeField()),
                ("taken_by", models.CharField(blank=True, max_length=200)),
                ("revision", models.PositiveBigIntegerField()),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.campaign"
                    ),
                ),
            ],
        ),
        migrations.RunPython(give_identities, migrations.RunPython.noop),
    ]
