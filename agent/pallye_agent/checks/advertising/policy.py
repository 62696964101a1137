"""The schema and the reader of the advertising policy files."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from pallye_agent.checks.advertising.folding import Folded
from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.contracts.deliverables import Category, PlacementName
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import DataFile, read_named
from pallye_agent.workspace.layout import Workspace

# Alternatives, as a list or on one line with spaces between them.
Patterns = Annotated[list[Text], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)]
_REFERENCE = re.compile(r"<([a-z_]+)>")
_SYNTAX = re.compile(r"\\[A-Za-z|]|\[[^\]]*\]|\{[\d,]*\}|\(\?(?::|<?[=!])|(?<!\\)[|().*+?^$]|\\")


class BarredClaim(Strict):
    words: Patterns = Field(min_length=1)
    # One of these has to be close by, in the same sentence.
    near: Patterns = []
    # Phrases in which the word is innocent.
    except_in: Patterns = []


class Disclosure(Strict):
    """A disclosure that a post's first line must have. Its patterns are matched with spaces and signs kept."""

    says: list[Text]
    except_in: list[Text] = []
    within: int = Field(gt=0)


class PolicyRule(Strict):
    id: Name
    source: Text
    justified: date
    reason: Text
    instead: Text
    claims: list[BarredClaim] = []
    sponsored_only: bool = False
    requires: Disclosure | None = None
    # Certifications or test data that make the claim lawful. With none, it is barred.
    allowed_with: Patterns = []

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if not self.claims and not self.requires:
            raise ValueError("give `claims` or `requires`")
        return self


class Mentions(Strict):
    """How an instruction shows that it names an expression in order to forbid it. Matched with spaces removed."""

    # After the expression, whichever of these comes first decides.
    forbids: Patterns
    asks: Patterns
    # Before it, as a list's heading.
    headings: Patterns
    # Nouns such as 문구, which show that the words before them are copy.
    wording: Patterns


class Placement(Strict):
    title: Text
    limit: int = Field(gt=0)
    # Whether the platform refuses a longer line. Otherwise it folds or cuts it.
    strict: bool = True
    # What a Hangul syllable or another wide character counts as.
    wide: int = Field(default=1, ge=1)

    def length(self, text: str) -> int:
        letters = unicodedata.normalize("NFC", text)
        return sum(self.wide if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in letters)


class Policy(DataFile):
    name: Name
    category: Category | None = None
    # Named lists, which any pattern in any policy can use as <name>.
    lists: dict[Name, Patterns] = {}
    # Notices and cautions, in which any word is innocent.
    except_in: Patterns = []
    rules: list[PolicyRule] = []
    mentions: Mentions | None = None
    placements: dict[PlacementName, Placement] = {}


def placements_in(policies: Iterable[Policy]) -> dict[PlacementName, Placement]:
    return {name: placement for policy in policies for name, placement in policy.placements.items()}


def _expanded(patterns: list[str], lists: dict[str, list[str]], where: str, depth: int = 0) -> list[str]:
    """Join the patterns into one regular expression, with <name> lists expanded. Returns it in a list, or []."""

    def listed(reference: re.Match[str]) -> str:
        if not lists.get(reference[1]) or depth > 5:
            raise InputError(f"{where}: {reference[0]} is not a list, or refers to itself")
        return _expanded(lists[reference[1]], lists, where, depth + 1)[0]

    whole = f"(?:{'|'.join(_REFERENCE.sub(listed, pattern) for pattern in patterns)})"
    try:
        if patterns and not depth and re.compile(whole).fullmatch(""):
            raise InputError(f"{where}: a pattern matches empty text")
    except re.error as error:
        raise InputError(f"{where}: not a regular expression: {error.msg}") from error
    return [whole] if patterns else []


def _check_folded(patterns: list[str], where: str) -> None:
    """Raise InputError if a pattern needs a capital, a space or a sign, since copy is matched without them."""
    for letter in set(_SYNTAX.sub("", "".join(patterns))):
        if Folded.of(letter).text != letter:
            raise InputError(f"{where}: {letter!r} never matches; write in lower case, with no spaces or signs")


def read_policies(workspace: Workspace) -> list[Policy]:
    """Read the policy files, with each list of patterns joined into one expression and its references expanded."""
    policies = list(read_named(Policy, workspace.policies).values())
    if not any(policy.rules for policy in policies):
        raise InputError(f"{workspace.policies}: no advertising rule, so no copy could be checked")
    lists: dict[str, list[str]] = {}
    for name, patterns in (pair for policy in policies for pair in policy.lists.items()):
        lists[name] = lists.get(name, []) + patterns
    for policy in policies:
        policy.except_in = _expanded(policy.except_in, lists, f"{workspace.policies / policy.name}.yaml: except_in")
        for key, patterns in policy.mentions or ():
            where = f"{workspace.policies / policy.name}.yaml: mentions: {key}"
            setattr(policy.mentions, key, _expanded(patterns, lists, where))
        for rule in policy.rules:
            for part in (rule, *rule.claims, *filter(None, [rule.requires])):
                for key in {"words", "near", "except_in", "says", "allowed_with"} & type(part).model_fields.keys():
                    where = f"{workspace.policies / policy.name}.yaml: {rule.id}: {key}"
                    setattr(part, key, patterns := _expanded(getattr(part, key), lists, where))
                    if not isinstance(part, Disclosure):
                        _check_folded(patterns, where)
    return policies
