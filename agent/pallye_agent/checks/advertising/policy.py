"""The schema and the reader of the advertising policy files."""

import re
from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from pallye_agent.checks.advertising.folding import Folded
from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.contracts.deliverables import Category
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


class Policy(DataFile):
    name: Name
    category: Category | None = None
    # Named lists, which any pattern in any policy can use as <name>.
    lists: dict[Name, Patterns] = {}
    # Notices and cautions, in which any word is innocent.
    except_in: Patterns = []
    rules: list[PolicyRule] = []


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
        for rule in policy.rules:
            for part in (rule, *rule.claims, *filter(None, [rule.requires])):
                for key in {"words", "near", "except_in", "says", "allowed_with"} & type(part).model_fields.keys():
                    where = f"{workspace.policies / policy.name}.yaml: {rule.id}: {key}"
                    setattr(part, key, patterns := _expanded(getattr(part, key), lists, where))
                    if not isinstance(part, Disclosure):
                        _check_folded(patterns, where)
    return policies
