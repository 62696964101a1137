"""Memory: what the memory role proposes, and the Markdown that is kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from pydantic import Field

from pallye_agent.contracts.base import Strict, Text

MemoryKind = Literal["fact", "feedback", "context"]
Section = Literal["tone", "preferences", "taboos", "goal", "outside", "lessons"]
LayerName = Literal["user", "campaign"]
SECTIONS: dict[LayerName, dict[Section, str]] = {
    "user": {"tone": "말투", "preferences": "선호", "taboos": "금기"},
    "campaign": {"goal": "목표", "outside": "외부 요인", "lessons": "교훈"},
}


class MemoryProposal(Strict):
    section: Section = Field(
        description="마케터 본인에 관한 것은 tone(말투), preferences(선호), taboos(하지 말 것). "
        "이 캠페인에 관한 것은 goal(목표), outside(행사·품절 같은 외부 요인), lessons(교훈)."
    )
    kind: MemoryKind = Field(description="fact는 사실, feedback은 답하는 방식에 대한 요청, context는 일하는 사정.")
    text: Text = Field(max_length=200, description="기억할 내용 한 줄.")
    quote: Text = Field(description="근거가 된 마케터의 말. 한 글자도 고치지 않고 옮깁니다.")

    @property
    def layer(self) -> LayerName:
        return "user" if self.section in SECTIONS["user"] else "campaign"

    @property
    def needs_confirming(self) -> bool:
        """Whether the user must confirm it: any fact, and any entry about a campaign, whatever its `kind`."""
        return self.kind == "fact" or self.layer == "campaign"


class MemoryProposals(Strict):
    entries: list[MemoryProposal] = Field(max_length=8, description="기억할 것이 없으면 비웁니다.")


class MemoryMerge(Strict):
    numbers: list[int] = Field(min_length=1, description="합칠 항목의 번호. 같은 구역의 것만.")
    text: Text = Field(max_length=200)


class MemoryMerges(Strict):
    entries: list[MemoryMerge]


CAP = 2000
_HEADINGS: dict[Section, str] = {section: title for layer in SECTIONS.values() for section, title in layer.items()}
# The kind, and the turns or cards that an entry came from.
_ENTRY = re.compile(r"- (.+) \[(fact|feedback|context) ([\w ]+)\]")


@dataclass(frozen=True)
class MemoryEntry:
    section: Section
    text: str
    kind: str
    sources: Sequence[str]

    def __str__(self) -> str:
        return f"- {' '.join(self.text.split())} [{self.kind} {' '.join(self.sources)}]"


@dataclass(frozen=True)
class MemoryLayer:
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
    def entries(self) -> list[MemoryEntry]:
        """The lines that parse as entries with a source, under a known heading."""
        found = ((section, _ENTRY.fullmatch(line.strip())) for section, line in self._lines)
        return [
            MemoryEntry(section, match[1], match[2], match[3].split()) for section, match in found if section and match
        ]

    def lines_of(self, section: Section) -> list[str]:
        """The text of a section's lines, whether the system or a person wrote them."""
        lines = (line.strip() for name, line in self._lines if name == section and not line.startswith("#"))
        return [_ENTRY.sub(r"\1", line).removeprefix("- ") for line in lines if line]

    def adding(self, entry: MemoryEntry) -> "MemoryLayer":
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
        return MemoryLayer("\n".join(lines).strip() + "\n")

    def without(self, entries: Sequence[MemoryEntry]) -> "MemoryLayer":
        gone = {(entry.section, str(entry)) for entry in entries}
        return MemoryLayer("".join(f"{line}\n" for section, line in self._lines if (section, line.strip()) not in gone))

    def without_source(self, source: str) -> "MemoryLayer":
        """Without the entries that came from this turn or card alone."""
        own = [entry for entry in self.entries if list(entry.sources) == [source]]
        return self.without(own) if own else self

    def rebased(self, base: "MemoryLayer", current: "MemoryLayer") -> "MemoryLayer | None":
        """This edit of `base`, with the entries that `current` has gained since. None if it changed in another way."""
        added = [entry for entry in current.entries if entry not in base.entries]
        if reduce(MemoryLayer.adding, added, base).markdown.split() != current.markdown.split():
            return None
        return reduce(MemoryLayer.adding, added, self)

    @property
    def plain_lines(self) -> list[str]:
        """The lines that are not blank, without their sources."""
        return [_ENTRY.sub(r"- \1", line) for _, line in self._lines if line.strip()]

    @property
    def for_prompt(self) -> str:
        """The text without its sources, cut to CAP. Taboos come first, so that they are the last to be cut."""
        lines = sorted(self._lines, key=lambda pair: pair[0] != "taboos")
        plain = (_ENTRY.sub(r"- \1", line) for _, line in lines if line.strip())
        return "\n".join(plain)[:CAP]


class Memory(Strict):
    """The two files that a turn loads."""

    user: str = ""
    campaign: str = ""

    def layer(self, name: LayerName) -> MemoryLayer:
        return MemoryLayer(getattr(self, name))

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.layer(name).for_prompt for name in SECTIONS)))
