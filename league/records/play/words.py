"""Reading the group's own words. A match's note and stars come with its Result."""

from django.db.models.functions import Coalesce

# A challenge's promo, wherever it is kept.
PROMO = Coalesce("callout__promo", "promo")
