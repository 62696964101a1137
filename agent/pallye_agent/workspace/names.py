"""People's names, which become the names of files."""

import re
import unicodedata

from pallye_agent.errors import InputError


def person(name: str) -> str:
    """One spelling for one person."""
    plain = "-".join(unicodedata.normalize("NFC", name).casefold().replace(".", " ").split())
    if not re.fullmatch(r"\w[\w-]{0,39}", plain):
        raise InputError(f"the name {name!r}: use up to 40 letters, digits, - and _")
    return plain
