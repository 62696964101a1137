"""Reading the videos, images and notes gathered about one trend, as frames and text."""

import base64
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image, ImageOps

from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.text import normalise
from pallye_agent.workspace.extras import require_extra
from pallye_agent.workspace.files import decoded

_VIDEOS = {".mp4", ".mov", ".m4v", ".webm", ".mkv", ".avi", ".gif"}
_IMAGES = {".jpg", ".jpeg", ".png", ".webp", ".bmp"}
_TEXTS = {".txt", ".md", ".srt", ".vtt"}
_ORIGIN = re.compile(r"(?<![a-z])origins?(?![a-z])|출처|유래")
_FRAMES_A_VIDEO, _MOST_PICTURES, _LONGEST_SIDE, _LONGEST_TEXT = 8, 32, 768, 8000


@dataclass
class Material:
    # Each picture's label and data URL.
    pictures: list[tuple[str, str]] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    origin_notes: list[str] = field(default_factory=list)
    unreadable: dict[Path, str] = field(default_factory=dict)


def trends_in(folder: Path) -> dict[str, list[Path]]:
    """Group a folder's files by trend: one for each sub-folder, and for each file name up to its first dot."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    groups = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith(".") or part.lower() == "thumbs.db" for part in parts):
            groups[normalise(parts[0] if len(parts) > 1 else parts[0].partition(".")[0])].append(path)
    return groups


def require_decoder(files: Iterable[Path]) -> None:
    """Raise InputError if there is a video among the files and nothing to read it with."""
    if video := next((path for path in files if path.suffix.lower() in _VIDEOS), None):
        require_extra("video", f"the video {video}")


def content_hash(files: list[Path]) -> str:
    whole = hashlib.sha256()
    for path in files:
        whole.update(path.name.encode(errors="surrogateescape"))
        try:
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:
            continue
    return whole.hexdigest()


def _data_url(image: Image.Image) -> str:
    image, buffer = image.convert("RGB"), io.BytesIO()
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.save(buffer, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def _frames(path: Path, count: int) -> list[tuple[str, str]]:
    """Return the label and data URL of the frame at the middle of each of a video's `count` equal parts."""
    import av

    frames: dict[float, str] = {}
    try:
        # A playlist in disguise must not make FFmpeg open anything else.
        with av.open(
            str(path), options={"protocol_whitelist": "file", "format_whitelist": "mov,matroska,avi,gif"}
        ) as video:
            stream, start = video.streams.video[0], (video.start_time or 0) / av.time_base
            for part in range(count):
                moment = start + (part + 0.5) / count * (video.duration or 0) / av.time_base
                video.seek(int(moment * av.time_base))
                found = None
                for found in video.decode(stream):
                    if found.time is None or found.time >= moment:
                        break
                if found:
                    image = found.to_image().rotate(found.rotation, expand=True)  # type: ignore[no-untyped-call]
                    frames[(found.time or start) - start] = _data_url(image)
    except av.FFmpegError as error:
        raise ValueError(str(error)) from error
    if not frames:
        raise ValueError("it has no frame")
    return [(f"{path.name} {seconds:.1f}초", url) for seconds, url in frames.items()]


def read_material(files: list[Path]) -> Material:
    found, shown = Material(), sum(path.suffix.lower() in _VIDEOS | _IMAGES for path in files)
    each = max(1, min(_FRAMES_A_VIDEO, _MOST_PICTURES // max(1, shown)))
    for path in files:
        suffix = path.suffix.lower()
        try:
            if suffix in _TEXTS:
                is_origin = _ORIGIN.search(normalise(path.name).lower())
                if text := decoded(path).strip()[:_LONGEST_TEXT]:
                    (found.origin_notes if is_origin else found.captions).append(text)
            elif suffix not in _VIDEOS | _IMAGES:
                found.unreadable[path] = "not a video, an image or text"
            elif len(found.pictures) >= _MOST_PICTURES:
                found.unreadable[path] = f"beyond the {_MOST_PICTURES} pictures that one trend may have"
            elif suffix in _VIDEOS:
                found.pictures += _frames(path, each)
            else:
                with Image.open(path) as image:
                    found.pictures.append((path.name, _data_url(ImageOps.exif_transpose(image))))
        except (OSError, ValueError, IndexError, InputError, Image.DecompressionBombError) as error:
            found.unreadable[path] = str(error)[:200] or type(error).__name__
    return found
