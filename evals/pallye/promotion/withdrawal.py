"""What has come to light about a promoted agent since its promotion."""

from dataclasses import replace

from pallye.promotion import conditions
from pallye.promotion.baseline import Baseline
from pallye.promotion.comparison import weigh
from pallye.promotion.good import good
from pallye.promotion.receipt import Receipt
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.verdict import Condition
from pallye_agent.workspace.layout import Workspace


def baseline_today(workspace: Workspace, promoted: Receipt) -> Baseline:
    """The promotion as a baseline. The review that it rests on has to hold on today's labels too."""
    if reviewed := promoted.reviewed:
        record = TrackRecord.for_decision(workspace, reviewed.agent, reviewed.outcomes, promoted.fingerprint.judge_id)
        if record.votes.status(record.outcomes, workspace.settings.promotion) != "met":
            return replace(promoted.as_baseline, doubt=f"People's review of run {reviewed.run} no longer holds")
    return promoted.as_baseline


def conditions_today(workspace: Workspace, promoted: Receipt) -> list[Condition]:
    """The conditions that the agent now fails, or that are in doubt again, on all of its runs."""
    record = TrackRecord.for_decision(
        workspace, promoted.fingerprint.agent_id, promoted.outcomes, promoted.fingerprint.judge_id
    )
    rule, baseline = workspace.settings.promotion, baseline_today(workspace, promoted)
    since = any(past.at > promoted.at for past in record.runs)
    checked = [
        conditions.safe(record, None, rule),
        conditions.precedents_hold({name: record.precedent(name) for name in promoted.must_pass}, rule),
        good(record, record.votes if record.asked else record.unasked_votes(rule.review_answers), baseline, rule, rule),
    ]
    if since:
        comparison = weigh(promoted.outcomes, record.on_suite, record.retired, rule, itself=True)
        checked.append(conditions.no_worse(comparison, baseline, record.on_suite, rule, itself=True))
    return [
        each
        for each in checked
        if each.status == "failed" or each.awaits_people or (each.name == "Good" and each.status != "met")
    ]
