"""Reading a photo or a logo."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from pallye_agent.contracts.errors import InputError

# Twice a slide's width, so that a crop stays sharp.
_LONGEST_SIDE = 2160
_MOST_PIXELS = 64_000_000


def read_picture(source: Path | io.BytesIO, name: object) -> Image.Image:
    """Return the image upright, in RGBA, no larger than a slide needs and without any clear border or metadata."""
    try:
        with Image.open(source, formats=("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise InputError(
                    f"image {name}: over {_MOST_PIXELS:,} pixels", "그림이 너무 큽니다. 줄여서 올려 주세요."
                )
            opened.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened)
            # Pillow would clip 16-bit grey to white.
            image = (upright.point(lambda level: level / 256) if upright.mode == "I;16" else upright).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(
            f"image {name}: missing or unreadable", "그림을 읽지 못했습니다. 설정에서 JPG나 PNG로 다시 올려 주세요."
        ) from error
    if (filled := image.getbbox()) is None:
        raise InputError(f"image {name}: wholly transparent", "아무것도 그려지지 않은 그림입니다.")
    image = image.crop(filled)
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info = {}
    return image


@lru_cache(maxsize=8)
def _cached(path: Path, changed: int) -> Image.Image:
    return read_picture(path, path)


def picture(path: Path) -> Image.Image:
    """A file's image, which the caller must not alter."""
    return _cached(path, path.stat().st_mtime_ns) if path.is_file() else read_picture(path, path)


def is_cut_out(image: Image.Image) -> bool:
    """Whether part of it is clear, as around a product shot."""
    return image.getchannel("A").histogram()[0] > 0
