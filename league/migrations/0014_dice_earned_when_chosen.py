from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0013_payment_flags")]

    operations = [
        migrations.AddField("pendingmatch", "red_count_of", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("pendingmatch", "blue_count_of", models.PositiveSmallIntegerField(null=True)),
    ]
