from django.db import models


class Guess(models.Model):
    """A try at a password or a link. It is stored so that every process counts it."""

    address = models.CharField(max_length=64)
    route = models.CharField(max_length=40)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)
