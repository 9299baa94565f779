"""Reading a player's picture, and keeping a shrunk copy of it."""

from __future__ import annotations

import re
import warnings
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import BadInput
from engine.files.disk import MEGABYTE, read_bytes
from engine.files.folders import user_file
from engine.files.outputs import Output, write_output
from engine.text.language import later, tr

if TYPE_CHECKING:
    from PIL.Image import Image

FOLDER = "pictures"
LARGEST_PICTURE, MOST_MEGAPIXELS = 40 * MEGABYTE, 65
PHOTO_PIXELS, MAT_PIXELS = 640, 3000
"""Along the longer side of a copy."""
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif"),
    *(".heic", ".heif", ".svg", ".psd", ".dng"),  # not read, but whoever offers one should hear why
)
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_HEIC = re.compile(rb".{4}ftyp(?:he[iv][cxms]|m[is]f1)", re.S)
_COPY = Output(later("picture"), rb"RIFF.{0,4}WEBP")


def is_picture(path: Path) -> bool:
    """Whether it is meant as one."""
    return path.suffix.lower() in SUFFIXES


def read_picture(path: Path, pixels: int) -> Image:
    """Upright, in RGB or RGBA, and no longer than `pixels` either way."""
    from PIL import Image, UnidentifiedImageError

    data = read_bytes(path, LARGEST_PICTURE)
    too_large = tr("the picture is larger than the limit of {most} megapixels", most=MOST_MEGAPIXELS)
    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of sizes past our own limit
            image = Image.open(BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])
            if image.width * image.height <= MOST_MEGAPIXELS * 1_000_000:
                return _decoded(image, pixels)
        cause = too_large
    except Image.DecompressionBombError:
        cause = too_large
    except UnidentifiedImageError:
        cause = (
            tr("this is a HEIC photo, which cannot be read; export it as JPEG")
            if _HEIC.match(data)
            else tr("this is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture")
        )
    except Exception:  # each decoder fails in a way of its own
        cause = tr("the picture is damaged or cut short")
    raise BadInput(cause, file=str(path))


def _decoded(image: Image, pixels: int) -> Image:
    from PIL import ImageOps

    share = min(1, pixels / max(image.size))
    image.draft(None, (max(1, round(image.width * share)), max(1, round(image.height * share))))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((pixels, pixels))
    return image


def keep_copy(image: Image, stem: str) -> str:
    """Its name in the user's folder. That follows from its contents, so no other picture can have it."""
    image.save(data := BytesIO(), "WEBP", quality=90, method=2, exif=b"", xmp=b"")
    words = re.sub(r"[\W_]+", "-", stem.lower())[:30].strip("-")
    path = user_file(FOLDER, f"{words or 'picture'}-{sha256(data.getvalue()).hexdigest()[:8]}", ".webp", "")
    write_output(path, _COPY, data.getvalue())
    return path.name
