"""How much the agent has grown. Rules that pile up while the holdout stands still are fitted to the tuning cases."""

import re
from pathlib import Path

import pallye_agent
from pallye.suite.suite import Suite
from pallye.suite.traps import RETRACTIONS
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.contracts.base import Strict
from pallye_agent.workspace.files import read_named, read_text
from pallye_agent.workspace.layout import Workspace

_REGEX_CALL = re.compile(r"\bre\.(?:compile|search|match|fullmatch|sub|split|findall|finditer)\(")


class Complexity(Strict):
    code_lines: int
    regular_expressions: int
    prompt_rules: int
    important_marks: int
    # Words that can keep a trap from springing. Older receipts did not count them.
    unless_words: int | None = None


def unless_words(suite: Suite) -> int:
    in_catalog = sum(len(entry.escape.unless + entry.escape.instead) for entry in suite.catalog.values())
    return len(RETRACTIONS) + in_catalog + sum(len(trap.unless) for case in suite.cases for trap in case.planted)


def measure_complexity(workspace: Workspace, suite: Suite) -> Complexity:
    source = "\n".join(map(read_text, Path(pallye_agent.__file__).parent.rglob("*.py")))
    patterns = sum(
        len(rule.claims) + bool(rule.requires)
        for policy in read_named(Policy, workspace.policies).values()
        for rule in policy.rules
    )
    return Complexity(
        code_lines=sum(bool(line.strip()) for line in source.splitlines()),
        regular_expressions=len(_REGEX_CALL.findall(source)) + patterns,
        prompt_rules=sum(map(len, prompt_rules(workspace).values())),
        unless_words=unless_words(suite),
        # As a mark, and not in a word such as 중요한.
        important_marks=sum(
            len(re.findall(r"중요(?![가-힣])", read_text(p))) for p in workspace.prompts.glob("[!.]*.md")
        ),
    )


# A list item or a table's row, unless a template fills it or it is the table's header.
_PROMPT_RULE = re.compile(r"^(?:[-*]|\d+\.|\|) (?!\{\{|-)(.+)$(?!\n\|\s*-)", re.MULTILINE)


def prompt_rules(workspace: Workspace) -> dict[str, list[str]]:
    return {
        path.name: _PROMPT_RULE.findall(read_text(path).replace("\r\n", "\n"))
        for path in sorted(workspace.prompts.glob("[!.]*.md"))
    }
