from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0018_organisers")]

    operations = [
        migrations.AddField("campaign", "practice", models.BooleanField(default=False, editable=False))
    ]
