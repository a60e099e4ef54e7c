from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0016_territory_goals_count_effects")]

    operations = [migrations.AddField("seat", "computer", models.BooleanField(default=False))]
