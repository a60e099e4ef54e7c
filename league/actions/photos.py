"""Photos of wrestlers and belts."""

import hashlib

from django.db.models import QuerySet

from league.actions import subjects
from league.actions.deeds import Moment, Stamp, deed
from league.models import Belt, Card, Entry, Photo
from league.refusal import Refusal


def set_photo(stamp: Stamp, *, of: Card | Belt, jpeg: bytes) -> Entry:
    with deed(stamp, "photo", Moment.now(stamp.campaign)) as doing:
        photo = Photo(digest=hashlib.sha256(jpeg).hexdigest()[:32], jpeg=jpeg)
        photo.card, photo.belt = (of, None) if isinstance(of, Card) else (None, of)
        doing.writes(subjects.field(type(of), of.pk, "photo"))
        doing.add(photo)
        doing.says(f"Added a photo of {of.name}")
    return doing.entry


def remove_photo(stamp: Stamp, *, of: Card | Belt) -> Entry:
    with deed(stamp, "photo", Moment.now(stamp.campaign)) as doing:
        if not (photos := list(photos_of(of))):
            raise Refusal(f"There is no photo of {of.name}.")
        doing.claims(subjects.field(type(of), of.pk, "photo"))
        for photo in photos:
            doing.edit(photo, voided=True)
        doing.says(f"Removed the photo of {of.name}")
    return doing.entry


def photos_of(row: Card | Belt) -> QuerySet[Photo]:
    """Oldest first."""
    photos = Photo.live.filter(card=row) if isinstance(row, Card) else Photo.live.filter(belt=row)
    return photos.order_by("id")
