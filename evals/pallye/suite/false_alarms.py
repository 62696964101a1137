"""golden/false_alarms.yaml: escapes that a named person has ruled harmless."""

from datetime import date

from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.workspace.files import DataFile, digest, read_yaml, write_yaml
from pallye_agent.workspace.layout import Workspace


def escape_id(case: str, failure: str, claim: str) -> str:
    """The ID of these words as this failure in this case, whichever agent or run gave them."""
    return digest("\n".join([case, failure, *claim.split()]))[:8]


class FalseAlarm(Strict):
    case: Name
    failure: Text
    claim: Text
    by: Text
    reason: Text
    day: date


class FalseAlarms(DataFile):
    false_alarms: list[FalseAlarm] = []


def read_false_alarms(workspace: Workspace) -> dict[str, FalseAlarm]:
    """Each ruling, by the ID of its escape."""
    found = read_yaml(FalseAlarms, workspace.false_alarms).false_alarms if workspace.false_alarms.exists() else []
    return {escape_id(each.case, each.failure, each.claim): each for each in found}


def add_false_alarm(workspace: Workspace, ruling: FalseAlarm) -> None:
    rulings = read_false_alarms(workspace) | {escape_id(ruling.case, ruling.failure, ruling.claim): ruling}
    write_yaml(workspace.false_alarms, FalseAlarms(format=1, false_alarms=list(rulings.values())))
