"""Copy as its reader will see it. Tags and escapes would hide words from the gate."""

import re
from html.parser import HTMLParser
from pathlib import Path

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import decoded, read_bytes

_BLOCKS = (
    "address|article|aside|blockquote|body|br|button|dd|div|dl|dt|figcaption|footer|h[1-6]|head|header|hr|html|li|main|"
    "meta|nav|ol|option|p|pre|section|table|td|th|title|tr|ul"
)
_INLINE = "a|b|code|del|em|font|i|img|ins|mark|s|script|small|span|strong|sub|sup|svg|u|wbr"
_TAG = re.compile(rf"</[a-z][\w:-]*\s*>|<(?:{_BLOCKS}|{_INLINE})(?:\s[^<>]*)?/?>|<!--|&#?\w+;", re.IGNORECASE)
_BLOCK = re.compile(_BLOCKS)
_ESCAPE = re.compile(r"\\+u([0-9a-fA-F]{4})")
_READ_ALOUD = ("alt", "title", "content", "aria-label", "placeholder", "value")
_SIGNATURES = {
    b"{\\rtf": "RTF", b"%PDF": "PDF", b"PK\x03\x04": "Word, HWPX or ZIP", b"\xd0\xcf\x11\xe0": "Word or HWP",
    b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF", b"RIFF": "WebP or media", b"\x1f\x8b": "gzip",
    b"mime-version:": "mail",
}  # fmt: skip
_SUFFIXES = {".rtf": "RTF", ".eml": "mail", ".mht": "MHTML", ".mhtml": "MHTML", ".yaml": "YAML", ".yml": "YAML"}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


class _Reader(HTMLParser):
    def __init__(self, keeps_lines: bool) -> None:
        super().__init__()
        # Text in the flow, and what may be shown in another way: by an attribute or a script.
        self.shown, self.aside = list[str](), list[str]()
        self._within, self._keeps_lines = "", keeps_lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._within = tag
        self.shown.append("\n" if _BLOCK.fullmatch(tag) else "")
        self.aside += [value for name, value in attrs if name in _READ_ALOUD and value]

    def handle_endtag(self, tag: str) -> None:
        self._within = ""
        self.shown.append("\n" if _BLOCK.fullmatch(tag) else "")

    def handle_data(self, data: str) -> None:
        if self._within == "script":
            self.aside.append(data)
        elif self._within != "style":
            self.shown.append(data if self._keeps_lines else re.sub(r"\s+", " ", data))


def as_read(copy: str) -> str:
    """Resolve HTML and `\\uXXXX` escapes. Other copy is returned as it is."""
    if _ESCAPE.search(copy):
        units = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), copy)
        copy = units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if not _TAG.search(copy):
        return copy
    reader = _Reader(keeps_lines=not copy.lstrip().startswith("<"))
    reader.feed(copy)
    reader.close()
    lines = ["".join(reader.shown), *reader.aside]
    return "\n".join(filter(None, map(str.strip, "\n".join(lines).split("\n"))))


def read_plain(path: Path) -> str:
    """Read a text file. Raises InputError, naming the format, for one whose words cannot be read as text."""
    start = read_bytes(path)[:64].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    name = next((name for mark, name in _SIGNATURES.items() if start.startswith(mark.lower())), None)
    name = name or _SUFFIXES.get(path.suffix.lower())
    text = "" if name else decoded(path)
    if name or _BINARY.search(text):
        raise InputError(f"{path}: {name or 'binary'} files are not read; save the copy as plain text, HTML or a table")
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return text
