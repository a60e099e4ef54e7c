"""Giving a wrestler or a belt a photo, and serving photos and masks."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.actions.deeds import locked
from league.actions.photos import photos_of, remove_photo, set_photo
from league.exchange.pictures.masks import mask_svg
from league.exchange.pictures.photos import BELT_PICTURE, MOST_BYTES, PORTRAIT, small_jpeg
from league.forms.bring_in.uploads import PhotoForm
from league.models import Campaign, Photo
from league.views.access import Role
from league.views.cards.decks import page_of, standing_row
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of

_SIZES = {"wrestlers": PORTRAIT, "belts": BELT_PICTURE}
# The address of a picture changes whenever the picture does.
_KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}


@door(get=Role.PLAYER, post=Role.PLAYER, lock=False)
def photo(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    if slug not in _SIZES:
        raise Http404
    row = standing_row(campaign, slug, row_id)
    page = page_of(campaign, row)
    if "remove" in request.POST:
        return done(request, remove_photo(stamp_of(request), of=row), then=page)
    form = PhotoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(request, form, lock=False):
            jpeg = small_jpeg(form.cleaned_data["photo"].read(MOST_BYTES + 1), _SIZES[slug])
            with locked(campaign):
                # It may have been merged or undone while the photo was being read.
                row = standing_row(campaign, slug, row_id)
                return done(request, set_photo(stamp_of(request), of=row, jpeg=jpeg), then=page)
    return form_page(
        request,
        form,
        "bring_in/photo.html",
        heading="Photo",
        button="Save photo",
        cancel=page,
        tab="roster",
        row=row,
        slug=slug,
        has_photo=photos_of(row).exists(),
    )


@door()
def photo_file(request: HttpRequest, campaign: Campaign, digest: str) -> HttpResponse:
    found = get_object_or_404(Photo.live.filter(campaign=campaign, digest=digest)[:1])
    return HttpResponse(bytes(found.jpeg), content_type="image/jpeg", headers=_KEEP)


@door()
def mask(request: HttpRequest, campaign: Campaign, seed: int) -> HttpResponse:
    return HttpResponse(mask_svg(seed), content_type="image/svg+xml", headers=_KEEP)
