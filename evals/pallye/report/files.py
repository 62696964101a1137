"""What a run leaves in its folder, beside its Inspect log."""

from pathlib import Path

from pallye.promotion.decision import Decision
from pallye.promotion.receipt import DECISION_FILE, write_receipt
from pallye.report.ci import junit_xml, markdown_summary
from pallye.report.html import run_report
from pallye_agent.workspace.files import write_text


def write_reports(folder: Path, decision: Decision) -> dict[str, Path]:
    paths = {"report": folder / "report.html", "summary": folder / "summary.md", "junit": folder / "junit.xml"}
    for path, render in zip(paths.values(), (run_report, markdown_summary, junit_xml), strict=True):
        write_text(path, render(decision))
    write_receipt(folder / DECISION_FILE, decision.receipt)
    return paths
