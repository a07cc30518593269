"""Pictures as phones, scanners and the web give them."""

import subprocess
import sys
from io import BytesIO

import pytest
import pyvips
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from tests.geoza_site.running import ROOT
from toolkit import pictures
from toolkit.refusals import Refusal

# Our own: 101 x 80, half black and half (200, 100, 50) in Display P3, and marked to be turned right.
HEIC = (ROOT / "tests/fixtures/sideways-p3.heic").read_bytes()
P3_ORANGE_IN_SRGB = (215, 93, 31)


def saved(image, kind, **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def kept(content, side=1600):
    return Image.open(BytesIO(pictures.as_jpeg(pictures.opened(SimpleUploadedFile("a", content), side))))


def close_to(colour):
    return pytest.approx(colour, abs=6)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "options", "shown"),
    [
        ("AVIF", "RGB", (200, 100, 50), {}, (200, 100, 50)),
        ("TIFF", "RGB", (200, 100, 50), {"compression": "tiff_lzw"}, (200, 100, 50)),
        ("TIFF", "RGB", (200, 100, 50), {"compression": "jpeg"}, (200, 100, 50)),
        ("TIFF", "1", 1, {"compression": "group4"}, (255, 255, 255)),
        ("TIFF", "I;16", 0x8000, {}, (128, 128, 128)),
        ("TIFF", "CMYK", (0, 0, 0, 0), {}, (255, 255, 255)),
        ("JPEG", "CMYK", (0, 0, 0, 0), {}, (255, 255, 255)),
        ("JPEG", "L", 60, {"progressive": True}, (60, 60, 60)),
        ("JPEG", "RGB", (200, 100, 50), {"icc_profile": b"Not a profile"}, (200, 100, 50)),
        (
            "MPO",
            "RGB",
            (200, 100, 50),
            {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]},
            (200, 100, 50),
        ),
        ("PNG", "I;16", 0x8000, {}, (128, 128, 128)),
        ("PNG", "LA", (0, 128), {}, (127, 127, 127)),
        ("WEBP", "RGBA", (0, 0, 0, 0), {}, (255, 255, 255)),
        ("GIF", "L", 60, {"save_all": True, "append_images": [Image.new("L", (64, 32))]}, (60, 60, 60)),
    ],
)
def test_each_kind_keeps_its_shape_and_colour(kind, mode, colour, options, shown):
    picture = kept(saved(Image.new(mode, (64, 32), colour), kind, **options), 32)
    assert (picture.size, picture.getpixel((8, 8))) == ((32, 16), close_to(shown))


def test_a_heic_is_turned_once_and_its_profile_applied():
    picture = kept(HEIC)
    assert picture.size == (80, 101)
    assert picture.getpixel((40, 10)) == close_to((0, 0, 0))
    assert picture.getpixel((40, 90)) == close_to(P3_ORANGE_IN_SRGB)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_orientation_and_profile_are_applied_and_then_dropped(kind):
    p3 = pyvips.Image.black(1, 1, bands=3).copy(interpretation="srgb").icc_transform("p3")
    photograph, exif = Image.new("RGB", (100, 80), (200, 100, 50)), Image.Exif()
    photograph.paste("black", (0, 0, 50, 80))
    exif[ExifTags.Base.Orientation] = 6
    picture = kept(saved(photograph, kind, exif=exif, icc_profile=p3.get("icc-profile-data")))
    assert (picture.size, picture.getpixel((40, 90))) == ((80, 100), close_to(P3_ORANGE_IN_SRGB))
    assert not {"exif", "icc_profile"} & set(picture.info)


@pytest.mark.parametrize("mode", ["P", "1"])
def test_a_map_keeps_every_thin_line(mode):
    drawn, lines = Image.new("L", (400, 40), "white"), range(20, 380, 41)
    for x in lines:
        drawn.paste("black", (x, 0, x + 1, 40))
    picture = kept(saved(drawn.convert(mode), "PNG"), 100).convert("L")
    assert all(picture.getpixel((x // 4, 5)) < 230 for x in lines)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIC"])
def test_half_a_picture_is_refused(kind):
    whole = HEIC if kind == "HEIC" else saved(Image.effect_noise((200, 200), 50), kind)
    with pytest.raises(Refusal, match="not a whole"):
        kept(whole[: len(whole) * 19 // 20])


def test_a_heic_with_no_picture_in_it_is_refused():
    with pytest.raises(Refusal, match="not a whole"):
        kept(HEIC.replace(b"hvc1", b"????"))


_MEASURE = """
import sys
from pathlib import Path
from django.core.files.uploadedfile import SimpleUploadedFile
from toolkit import pictures
print(pictures.opened(SimpleUploadedFile("a", sys.stdin.buffer.read()), 1600).width)
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Reads the peak from /proc.")
@pytest.mark.parametrize(("suffix", "size"), [(".webp[effort=0]", (6000, 6000)), (".jpg", (9248, 6936))])
def test_a_large_picture_needs_little_memory(suffix, size):
    content = pyvips.Image.black(*size, bands=3).write_to_buffer(suffix)
    ran = subprocess.run([sys.executable, "-c", _MEASURE], input=content, capture_output=True, cwd=ROOT)
    width, kilobytes = map(int, ran.stdout.split())
    assert (width, kilobytes < 200_000) == (1600, True)


def test_a_tiff_of_many_channels_has_a_lower_limit():
    with pytest.raises(Refusal, match="up to 4 megapixels"):
        kept(pyvips.Image.black(2100, 2000, bands=60).tiffsave_buffer(compression="packbits"))
