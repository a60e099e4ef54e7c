from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0021_computer_moves")]

    operations = [
        migrations.AddIndex(
            "entry",
            models.Index(
                fields=["campaign", "revision"], condition=models.Q(kind="correction"), name="corrections"
            ),
        )
    ]
