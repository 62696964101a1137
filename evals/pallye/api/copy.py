"""Checking copy against the advertising rules, and card news against its rubric."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pallye.api.copy_tables import is_table, read_copy_table
from pallye.suite.starter import starter
from pallye_agent.checks.advertising.check import Violation, verdict_of
from pallye_agent.checks.advertising.copy import read_copy, read_deck
from pallye_agent.checks.advertising.policy import read_policies
from pallye_agent.checks.decks.checks import DECK_RUBRIC, DeckFinding, check_deck
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.checks.decks.drawing import draw_slide
from pallye_agent.checks.decks.links import link_problem
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import write_bytes
from pallye_agent.workspace.layout import Workspace


class CheckedCopy(Strict):
    id: str | int
    verdict: str
    findings: list[Violation]


class CheckedDeck(Strict):
    id: str
    verdict: str
    findings: list[DeckFinding]
    not_checked: list[str]


def _check_deck(
    name: str, deck: Deck, workspace: Workspace, links: bool, private: bool, folder: Path | None
) -> CheckedDeck:
    rubric = workspace.read_rubrics().get(DECK_RUBRIC)
    found = check_deck(deck, rubric, read_policies(workspace))
    for number, slide in enumerate(deck.slides, 1):
        if links and slide.link and (problem := link_problem(slide.link, private)):
            found.append(DeckFinding(rule="link", slide=number, message=f"{slide.link}: {problem}"))
    if folder:
        for number, png in enumerate([draw_slide(deck, n + 1) for n in range(len(deck.slides))], 1):
            write_bytes(folder / f"slide-{number:02}.png", png)
    verdict = next((each for each in ("block", "needs_evidence") if any(f.verdict == each for f in found)), "pass")
    left = [f"{each.by}: {each.text}" for each in (rubric.criteria if rubric else ()) if each.by != "code"]
    if not links and any(slide.link for slide in deck.slides):
        left.append("links")
    return CheckedDeck(id=name, verdict=verdict, findings=found, not_checked=left)


def check_file(
    file: Path, facts: Mapping[str, Any], links: bool, private: bool, render: Path | None
) -> CheckedDeck | Iterator[CheckedCopy]:
    """`facts` are the product's `category` and `certified`, and `sponsored`. The other options are for a deck."""
    workspace = Workspace.around() or starter()
    policies, in_rows = read_policies(workspace), is_table(file)
    if not in_rows and (deck := read_deck(file)):
        deck = deck.model_copy(update={key: value for key, value in facts.items() if value})
        return _check_deck(file.name, deck, workspace, links, private, render)
    if links or render:
        raise InputError(f"{file}: --links and --render are for a deck, a JSON file with `slides`")
    lines = (read_copy_table if in_rows else read_copy)(file, **facts)
    found = ((line.id, line.violations(policies)) for line in lines)
    return (CheckedCopy(id=name, verdict=verdict_of(violations), findings=violations) for name, violations in found)
