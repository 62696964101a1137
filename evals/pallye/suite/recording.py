"""What a model replied to the cases on one day, kept so that the run can be played again with no model."""

from pallye.suite.case import Script
from pallye_agent.contracts.base import Name, Text
from pallye_agent.workspace.files import DataFile


class Recording(DataFile):
    # Who wrote the replies, and under which prompts.
    about: Text
    cases: dict[Name, Script]
