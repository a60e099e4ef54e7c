import io
import re
import struct
import zlib
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image
from pillow_heif import register_heif_opener

from league.cards import photos
from league.cards.masks import mask_seed, mask_svg
from league.cards.photos import PORTRAIT, small_jpeg
from league.models import Entry
from league.refusal import Refusal

ORIENTATION, GPS = 0x0112, 0x8825


def saved(picture, format, **options):
    register_heif_opener()
    out = io.BytesIO()
    picture.save(out, format, **options)
    return out.getvalue()


def upload(client, group, slug, row_id, data):
    return client.post(group.url("photo", slug, row_id), {"photo": SimpleUploadedFile("me.jpg", data)})


def pictures(response):
    return re.findall(r'<img class="portrait[^"]*" src="([^"]+)"', response.text)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_sideways_photo_comes_out_upright_square_and_without_its_location(format):
    sideways = Image.new("RGB", (160, 120), "blue")
    sideways.paste("red", (0, 0, 80, 120))
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    exif[GPS] = {1: "N", 2: (35.0, 8.0, 0.0)}
    data = saved(sideways, format, exif=exif.tobytes())
    assert Image.open(io.BytesIO(data)).getexif().get_ifd(GPS)

    kept = Image.open(io.BytesIO(small_jpeg(data, PORTRAIT)))

    assert kept.size == PORTRAIT
    assert kept.getpixel((400, 40))[0] > 200
    assert kept.getpixel((80, 440))[2] > 200
    assert not kept.getexif()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16", "CMYK"])
def test_any_colour_mode_is_read(mode):
    data = saved(Image.new(mode, (9, 30)), "JPEG" if mode == "CMYK" else "PNG")
    assert Image.open(io.BytesIO(small_jpeg(data, PORTRAIT))).mode == "RGB"


def test_what_is_not_a_usable_picture_is_refused_with_the_cause():
    noisy = saved(Image.effect_noise((99, 99), 50), "JPEG")
    for data, cause in [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (saved(Image.new("RGB", (9, 9)), "GIF"), "not a JPEG"),
        (noisy[:900], "damaged"),
        (noisy + bytes(40 * 1024 * 1024), "40 MB"),
        (saved(Image.new("1", (12_001, 10_000)), "PNG"), "120 megapixels"),
        (saved(Image.new("1", (65_536, 1)), "PNG"), "is 65,536 pixels wide.* at most 65,535"),
        (saved(Image.new("1", (1, 70_000)), "PNG"), "is 70,000 pixels high"),
    ]:
        with pytest.raises(Refusal, match=cause):
            small_jpeg(data, PORTRAIT)


def jpeg_claiming(width, height, **options):
    """A tiny JPEG whose header gives another size. A decoder fills in the rest with grey."""
    data = saved(Image.new("RGB", (17, 19)), "JPEG", **options)
    return data.replace(struct.pack(">BHH", 8, 19, 17), struct.pack(">BHH", 8, height, width), 1)


def test_a_108_megapixel_jpeg_is_decoded_at_a_fraction_of_its_size(monkeypatch):
    allocated, new = [], Image.core.new
    monkeypatch.setattr(Image.core, "new", lambda mode, size: allocated.append(size) or new(mode, size))
    assert Image.open(io.BytesIO(small_jpeg(jpeg_claiming(12_000, 9_000), PORTRAIT))).size == PORTRAIT
    assert max(width * height for width, height in allocated) == 1_500 * 1_125


def test_a_picture_that_would_take_too_much_memory_is_refused_unread(monkeypatch):
    png = bytearray(saved(Image.new("RGBA", (1, 1)), "PNG"))
    png[16:24] = struct.pack(">II", 10_000, 10_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    scan_of_three = re.compile(rb"\xff\xda\x00\x0c\x03.{6}", re.DOTALL)
    one_colour_a_scan = scan_of_three.sub(b"\xff\xda\x00\x08\x01\x01\x00", jpeg_claiming(12_000, 9_000))
    pictures = [bytes(png), jpeg_claiming(12_000, 9_000, progressive=True), one_colour_a_scan]
    monkeypatch.delattr(Image.core, "new")
    for data in (*pictures, jpeg_claiming(65_000, 1_800)):
        with pytest.raises(Refusal, match=r"too large to read \(1\d\d megapixels\)"):
            small_jpeg(data, PORTRAIT)


@pytest.mark.parametrize("format", ["PNG", "HEIF"])
def test_a_picture_shrunk_in_bands_keeps_its_shape(format, monkeypatch):
    monkeypatch.setattr(photos, "_WORKING_PIXELS", 5_000)
    flag = Image.new("RGB", (203, 203), "blue")
    flag.paste("red", (0, 0, 101, 101))
    kept = Image.open(io.BytesIO(small_jpeg(saved(flag, format), PORTRAIT)))
    assert all(kept.getpixel((20, y))[0] > 200 for y in range(220))
    assert all(kept.getpixel((460, y))[2] > 200 for y in range(480))
    assert kept.getpixel((20, 260))[2] > 200


def test_a_photo_replaces_the_mask_until_it_is_removed(group, owner_client):
    roster, rex = group.url("deck", "wrestlers"), group.card("Rex").id
    masks = pictures(owner_client.get(roster))
    assert owner_client.get(masks[-1])["Content-Type"] == "image/svg+xml"

    upload(owner_client, group, "wrestlers", rex, saved(Image.new("RGB", (40, 30)), "PNG"))
    photo = owner_client.get(pictures(owner_client.get(roster))[-1])
    assert Image.open(io.BytesIO(photo.content)).size == PORTRAIT

    owner_client.post(group.url("photo", "wrestlers", rex), {"remove": "yes"})
    assert pictures(owner_client.get(roster)) == masks
    group.undo(Entry.objects.latest("id"))
    assert pictures(owner_client.get(roster))[-1].endswith(".jpg")


def test_a_belt_takes_a_wide_photo_and_a_bad_one_is_explained(group, owner_client):
    world = group.belt("World").id
    refused = upload(owner_client, group, "belts", world, b"hello")
    assert refused.status_code == 422 and "not a JPEG" in refused.text

    upload(owner_client, group, "belts", world, saved(Image.new("RGB", (40, 30)), "WEBP"))
    (address,) = pictures(owner_client.get(group.url("photo", "belts", world)))
    assert Image.open(io.BytesIO(owner_client.get(address).content)).size == (720, 360)


def test_portraits_cost_no_query_each(group, owner_client):
    def queries():
        with CaptureQueriesContext(connection) as run:
            owner_client.get(group.url("deck", "wrestlers"))
        return len(run)

    few = queries()
    for number in range(10):
        group.add("wrestlers", f"Jobber {number}")
    assert queries() == few


def test_each_name_has_a_mask_of_its_own():
    masks = {mask_svg(mask_seed(f"Wrestler {number}")) for number in range(200)}
    assert len(masks) == 200
    assert all(ElementTree.fromstring(mask).tag.endswith("svg") for mask in masks)
    assert mask_seed("La Araña") == mask_seed("la  arana")
