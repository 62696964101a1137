"""golden/retired.yaml: cases that were removed or rewritten, each with its reason."""

from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.workspace.files import DataFile, read_yaml
from pallye_agent.workspace.layout import Workspace


class Retirement(Strict):
    case: Name
    reason: Text
    # Needed for a case that still exists, so that one entry does not excuse every later edit.
    version: Text | None = None


class Retired(DataFile):
    retired: list[Retirement] = []

    def reason(self, case: str, version: str | None, rewritten: bool) -> str | None:
        accepted = [version] if rewritten else [version, None]
        return next((each.reason for each in self.retired if each.case == case and each.version in accepted), None)


def read_retired(workspace: Workspace | None) -> Retired:
    return read_yaml(Retired, workspace.retired) if workspace and workspace.retired.exists() else Retired(format=1)
