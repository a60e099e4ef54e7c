from django.db import models


class Guess(models.Model):
    """A try at a password or a link. Kept in the database so that every server process counts the same ones."""

    address = models.CharField(max_length=64)
    route = models.CharField(max_length=40)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)
