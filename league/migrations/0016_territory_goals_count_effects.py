from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0015_belt_terms")]

    operations = [
        migrations.AddField("session", "territory_goals_count_effects", models.BooleanField(default=False)),
    ]
