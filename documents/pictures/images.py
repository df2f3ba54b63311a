"""Opening a photo safely, the way up that its camera recorded."""

import io
import warnings

from PIL import Image, ImageOps

from ..extras import require
from ..records import InputError

MAX_PIXELS = 120_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")


def open_image(data: bytes, name: str) -> Image.Image:
    """As RGB, with anything transparent made white."""
    formats = _FORMATS
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":
        require("Reading a HEIC photo", "pi_heif")
        from pi_heif import register_heif_opener

        register_heif_opener()
        formats = ("HEIF",)
    too_large = InputError(f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels; save it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=formats)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            if image.format == "TIFF" and getattr(image, "is_animated", False):
                raise InputError(f"{name} is a TIFF of several pages; save it as a PDF.")
            ImageOps.exif_transpose(image, in_place=True)
            return _on_white(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InputError(f"{name} is damaged or is not a picture; save it again as JPEG or PNG.") from None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def shrunk(image: Image.Image, longest: int) -> Image.Image:
    return ImageOps.contain(image, (longest, longest)) if max(image.size) > longest else image


def encode(image: Image.Image, kind: str) -> bytes:
    stream = io.BytesIO()
    image.save(stream, kind, quality=90)
    return stream.getvalue()
