"""One memory file. Whatever a person has typed into it is kept as it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.memory import SECTIONS, LayerName, Section

CAP = 2000
_HEADINGS: dict[Section, str] = {section: title for layer in SECTIONS.values() for section, title in layer.items()}
# The kind, and the turns or cards that an entry came from.
_ENTRY = re.compile(r"- (.+) \[(fact|feedback|context) ([\w ]+)\]")


@dataclass(frozen=True)
class Entry:
    section: Section
    text: str
    kind: str
    sources: Sequence[str]

    def __str__(self) -> str:
        return f"- {' '.join(self.text.split())} [{self.kind} {' '.join(self.sources)}]"


@dataclass(frozen=True)
class Layer:
    markdown: str = ""

    @property
    def _lines(self) -> list[tuple[Section | None, str]]:
        lines, section = [], None
        for line in self.markdown.splitlines():
            if line.startswith("#"):
                section = next((name for name, title in _HEADINGS.items() if title == line.strip("# ")), None)
            lines.append((section, line))
        return lines

    @property
    def entries(self) -> list[Entry]:
        """Those that have a source."""
        found = ((section, _ENTRY.fullmatch(line.strip())) for section, line in self._lines)
        return [Entry(section, match[1], match[2], match[3].split()) for section, match in found if section and match]

    def adding(self, entry: Entry) -> "Layer":
        if any((each.section, each.text) == (entry.section, " ".join(entry.text.split())) for each in self.entries):
            return self
        lines = [line for _, line in self._lines]
        own = [
            number for number, (section, line) in enumerate(self._lines) if section == entry.section and line.strip()
        ]
        if own:
            lines.insert(own[-1] + 1, str(entry))
        else:
            lines += ["", f"## {_HEADINGS[entry.section]}", str(entry)]
        return Layer("\n".join(lines).strip() + "\n")

    def without(self, entries: Sequence[Entry]) -> "Layer":
        gone = {(entry.section, str(entry)) for entry in entries}
        return Layer("".join(f"{line}\n" for section, line in self._lines if (section, line.strip()) not in gone))

    @property
    def for_prompt(self) -> str:
        """Without its sources. Of a file that was edited past the cap, the taboos are the last to go."""
        lines = sorted(self._lines, key=lambda pair: pair[0] != "taboos")
        plain = (_ENTRY.sub(r"- \1", line) for _, line in lines if line.strip())
        return "\n".join(plain)[:CAP]


class Memory(Strict):
    """The two files that a turn loads."""

    user: str = ""
    campaign: str = ""

    def layer(self, name: LayerName) -> Layer:
        return Layer(getattr(self, name))

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.layer(name).for_prompt for name in SECTIONS)))
