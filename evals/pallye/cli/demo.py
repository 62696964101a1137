"""`pallye demo`."""

from dataclasses import replace

from pallye.cli.terminal import AsJson, note, open_workspace, progress
from pallye.cli.verdicts import announce


def demo(as_json: AsJson = False) -> None:
    """Replay two recorded runs, before and after a prompt edit, and compare them. Calls no model."""
    from pallye.promotion.candidacy import Candidacy, Request
    from pallye.promotion.sitting import Sitting, Terms
    from pallye.report.files import write_reports
    from pallye.runs.lineup import Lineup
    from pallye_agent.workspace.settings import ModelNames

    workspace, earlier = open_workspace(), None
    for name in ("before", "after"):
        candidacy = Candidacy(workspace, Lineup.choose(ModelNames(), f"recorded/{name}", [], None))
        candidacy.baseline = earlier.receipt if earlier else None
        recording = candidacy.suite.recording(name)
        note(f"Replaying recorded/{name}. {recording.about}")
        request = Request(candidacy.suite.chosen(None, candidacy.lineup.recordings), 1, False, not earlier, False)
        decision = candidacy.decide(request, Sitting(candidacy, request, Terms(None)).run(progress))
        if earlier:
            announce(workspace, replace(decision, baseline=earlier.run), None, as_json)
        else:
            write_reports(workspace.runs / decision.receipt.run, decision)
        earlier = decision
