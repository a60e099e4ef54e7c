from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def read_the_reasons(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now, only the words of an effect's payment said these."""
    payments = apps.get_model("league", "Payment")._base_manager.using(schema_editor.connection.alias)
    of_effects = payments.filter(kind="effect")
    of_effects.filter(reason__regex=r" \((to|from) .+\)$").update(between_players=True)
    of_effects.filter(reason__regex=r"cut from \$[0-9]+\)$").update(cut_short=True)


class Migration(migrations.Migration):
    dependencies = [("league", "0012_identities_and_last_backups")]

    operations = [
        migrations.AddField("payment", "between_players", models.BooleanField(default=False)),
        migrations.AddField("payment", "cut_short", models.BooleanField(default=False)),
        migrations.RunPython(read_the_reasons, migrations.RunPython.noop),
    ]
