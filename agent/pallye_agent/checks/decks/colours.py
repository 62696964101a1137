"""Mixing colours, and contrast as WCAG computes it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

_SHARES = np.arange(256) / 255
_LINEAR = np.where(_SHARES <= 0.04045, _SHARES / 12.92, ((_SHARES + 0.055) / 1.055) ** 2.4)


def luminance(pixels: ArrayLike) -> NDArray[np.float64]:
    """The relative luminance of each RGB pixel."""
    return np.asarray(_LINEAR[np.asarray(pixels)] @ (0.2126, 0.7152, 0.0722))


def contrasts(colour: str, pixels: ArrayLike) -> NDArray[np.float64]:
    one, others = luminance(ImageColor.getrgb(colour)) + 0.05, luminance(pixels) + 0.05
    return np.asarray(np.maximum(one / others, others / one))


def contrast(colour: str, other: str) -> float:
    return float(contrasts(colour, ImageColor.getrgb(other)))


def mixed(colour: str, other: str, share: float) -> str:
    """`colour` with this share of `other` in it."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02X}" for a, b in pairs)
