from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0017_computer_seats")]

    operations = [
        migrations.AddField("device", "organises", models.BooleanField(default=False)),
    ]
