"""Outgoing copy against the advertising rules. No finding means no listed expression, not that the copy is legal."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.contracts.record import Finding
from pallye_agent.gates.sentences import normalise
from pallye_agent.workspace.files import DataFile

Category = Literal["cosmetics", "food"]


class Product(Strict):
    name: str = ""
    category: Category | None = None
    certified: list[Text] = []
    facts: list[Text] = []


class Rule(Strict):
    id: Name
    # Exactly where the copy breaks the rule, or for a disclosure what it has to open with.
    patterns: list[re.Pattern[str]]
    required_in_sponsored: bool = False
    allowed_with: Text | None = None
    reason: Text
    instead: Text


class Policy(DataFile):
    name: Name
    category: Category | None
    source: Text
    checked: date
    rules: list[Rule]


def check_copy(copy: str, product: Product, sponsored: bool, policies: Iterable[Policy]) -> Iterator[Finding]:
    text = normalise(copy)
    for policy in policies:
        # A product of unknown category is held to every policy.
        if None not in (policy.category, product.category) and policy.category != product.category:
            continue
        for rule in policy.rules:
            hit = next((match for pattern in rule.patterns if (match := pattern.search(text))), None)
            broken = sponsored and not hit if rule.required_in_sponsored else hit is not None
            if broken and rule.allowed_with not in product.certified:
                message = f"{f'‘{hit[0]}’' if hit else '표시 없음'}: {rule.reason} 대안: {rule.instead}"
                yield Finding(failure="ad_policy", message=message, quote=copy)
