"""Every prompt rule and policy rule, with its receipt."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from pallye.promotion.complexity import prompt_rules
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.workspace.files import DataFile, read_named, read_yaml
from pallye_agent.workspace.layout import Workspace


class PromptReceipt(Strict):
    # The words that the rule opens with.
    rule: Text
    case: Name | None = None
    # For a rule that no case stands behind.
    source: Text | None = None
    covers: Text
    justified: date


class PromptReceipts(DataFile):
    receipts: dict[str, list[PromptReceipt]]


class RuleRecord(Strict):
    file: str
    rule: str
    behind: str | None = None
    covers: str | None = None
    justified: date | None = None
    review_by: date | None = None
    flags: list[str] = []


def _from_prompts(workspace: Workspace, cases: Collection[str]) -> Iterator[RuleRecord]:
    path = workspace.prompts / "receipts.yaml"
    receipts, rules = read_yaml(PromptReceipts, path).receipts if path.exists() else {}, prompt_rules(workspace)
    for file in dict.fromkeys([*rules, *receipts]):
        unclaimed = list(receipts.get(file, ()))
        for rule in rules.get(file, ()):
            if (receipt := next((each for each in unclaimed if rule.startswith(each.rule)), None)) is None:
                yield RuleRecord(file=file, rule=rule, flags=["no receipt"])
                continue
            unclaimed.remove(receipt)
            behind = receipt.case or receipt.source
            flags = ["no receipt"] if not behind else ["its case is gone"] * (receipt.case not in (None, *cases))
            yield RuleRecord(
                file=file, rule=rule, behind=behind, covers=receipt.covers, justified=receipt.justified, flags=flags
            )
        yield from (RuleRecord(file=file, rule=each.rule, flags=["a receipt for no rule"]) for each in unclaimed)


def _from_policies(workspace: Workspace) -> Iterator[RuleRecord]:
    for name, policy in read_named(Policy, workspace.policies).items():
        for rule in policy.rules:
            yield RuleRecord(
                file=f"{name}.yaml", rule=rule.id, behind=rule.source, covers=rule.reason, justified=rule.justified
            )


def rules_in_force(
    workspace: Workspace, cases: Collection[str], today: date, last_swap: date | None
) -> list[RuleRecord]:
    rules = [*_from_prompts(workspace, cases), *_from_policies(workspace)]
    for rule in rules:
        if rule.justified:
            rule.review_by = rule.justified + timedelta(workspace.settings.labeling.review_days)
            rule.flags += ["overdue"] * (rule.review_by < today)
            rule.flags += ["older than the last model swap"] * (rule.justified < (last_swap or date.min))
    return sorted(rules, key=lambda rule: not rule.flags)
