"""What a workspace has set up, what it lacks, and the next command. No model is called."""

from collections.abc import Iterator

from pallye.api.blocking import blocking
from pallye.api.promotion import verify_promotion
from pallye.calibration.certificates import read_certificates
from pallye.calibration.scores import open_calibrations
from pallye.labels.store import LabelStore
from pallye.promotion.fingerprint import fingerprint
from pallye.promotion.history import read_past_runs
from pallye.promotion.identity import identify
from pallye.promotion.receipt import past_receipts, read_promoted
from pallye.promotion.track_record import TrackRecord
from pallye.promotion.verdict import REVIEW, deciding
from pallye.suite.candidate import Candidate, is_scripted
from pallye.suite.serving import served_by
from pallye.suite.starter import shipped, starter
from pallye.upgrade.merge import conflicts_in, shipped_before
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.progress import Progress, counted
from pallye_agent.workspace.campaign import campaigns_in
from pallye_agent.workspace.layout import CONFLICT, Workspace

_FIRST_LABELS = 100
_RATERS = "--rater NAME"


class SetupItem(Strict):
    name: str
    done: bool
    detail: str
    # What to do about it, unless it is done.
    next_step: str = ""


class WorkspaceStatus(Strict):
    items: list[SetupItem]
    next_step: str


def _files(workspace: Workspace) -> SetupItem:
    now = shipped()
    before = now if workspace.root == starter().root else shipped_before(workspace)
    if conflicts := conflicts_in(workspace.root, before.files):
        step = f"Merge {conflicts[0]}{CONFLICT} into {conflicts[0]}, and delete it."
        return SetupItem(name="Workspace", done=False, detail=f"{counted(len(conflicts), 'conflict')}.", next_step=step)
    detail = f"Its files are those of pallye {before.version}" + ("." if before == now else ", and newer ones ship.")
    return SetupItem(name="Workspace", done=before == now, detail=detail, next_step="Run `pallye upgrade`.")


def _judge_certified(workspace: Workspace, candidate: Candidate) -> SetupItem:
    found = read_certificates(workspace, candidate)
    labelled = sum(
        any(each.kind == "human" for each in given) for given in LabelStore(workspace.labels).current().values()
    )
    detail = f"People have labelled {counted(labelled, 'answer')}. "
    if candidate.judge:
        detail += f"The judge is certified on {len(found.certified)} of {len(found.dimensions)} dimensions."
    if not (candidate.judge and found.objections):
        return SetupItem(name="Certificate", done=bool(candidate.judge), detail=detail)
    cards = [found.cards[name] for name in found.objections if name in found.cards]
    needed = max((card.labels_needed or 0 for card in cards), default=0)
    if labelled and any(each.unread for each in open_calibrations(workspace, candidate.judge).values()):
        step = "Run `pallye agreement`, so that the judge reads the labelled answers."
    elif labelled and (not needed or any(card.status == "uncertified" for card in cards)):
        name, why = next(iter(found.objections.items()))
        step = f"On {name}: {why} `pallye agreement` has the judge's card."
    else:
        size = min(200, max(20, needed)) if labelled else _FIRST_LABELS
        step = f"Have marketers score answers: `pallye label {_RATERS} --size {size}`."
    return SetupItem(name="Certificate", done=False, detail=detail, next_step=step)


def _promotion(workspace: Workspace, candidate: Candidate, gate: str, progress: Progress) -> SetupItem:
    found = verify_promotion(workspace, candidate, progress)
    detail, step = " ".join([str(found).split(" Run `")[0].splitlines()[0], *found.changed[:3]]), f"Run `{gate}`."
    files = fingerprint(workspace, candidate, served_by(workspace, candidate.names))
    now = identify(workspace, candidate, files, read_promoted(workspace)).fingerprint
    last = next((each for each in reversed(past_receipts(workspace)) if each.fingerprint == now), None)
    if last and last.verdict != "promote" and (first := deciding(last.conditions)):
        record = TrackRecord.for_decision(workspace, now.agent_id, last.outcomes, now.judge_id)
        review = record.review_summary(workspace.settings.promotion)
        detail = f"The last gate on these files said {last.verdict}. {first.name}: {first.detail}"
        if last.verdict == "reject":
            step = last.next_step
        elif first.next_step == REVIEW and review and review.pending:
            step = f"Have a marketer look at the answers: `pallye label --review {_RATERS}`."
    return SetupItem(name="Promotion", done=found.status == "promoted", detail=detail, next_step=step)


def _items(workspace: Workspace, progress: Progress) -> Iterator[SetupItem]:
    candidate = Candidate.choose(workspace, agent=None)
    gate = "pallye gate" if workspace.promoted.exists() else "pallye gate --first"
    yield _files(workspace)
    is_real = bool(candidate.agent or candidate.roles) and not any(map(is_scripted, candidate.roles.values()))
    name = 'Set {} = "PROVIDER/MODEL" under [models] in pallye.toml, and put its key in .env.'
    yield SetupItem(
        name="Agent",
        done=is_real,
        detail=candidate.label,
        next_step=f"{name.format('default')} For an agent of your own, set `function` under [agent].",
    )
    yield SetupItem(
        name="Judge", done=bool(candidate.judge), detail=candidate.judge or "none", next_step=name.format("judge")
    )
    has_run = bool(read_past_runs(workspace, most=1))
    detail = "A run is on record." if has_run else "No run is on record, so there is nothing to label."
    yield SetupItem(
        name="Answers", done=has_run, detail=detail, next_step=f"Run `{gate}`. It also makes the answers to label."
    )
    yield _judge_certified(workspace, candidate)
    yield _promotion(workspace, candidate, gate, progress)


@blocking
def status(progress: Progress) -> WorkspaceStatus:
    if Workspace.around() is None:
        step = "Run `pallye init DIR --model PROVIDER/MODEL --judge PROVIDER/MODEL`."
        return WorkspaceStatus(
            items=[SetupItem(name="Workspace", done=False, detail="There is none here.")], next_step=step
        )
    items = list(_items(workspace := Workspace.open(), progress))
    own = [name for name, campaign in campaigns_in(workspace.campaigns).items() if not campaign.profile.sample]
    step = next((item.next_step for item in items if not item.done), "")
    if not step:
        is_served = Candidate.choose(workspace, agent=None).agent is None
        step = "Commit reports/ and golden/" + (", and run `pallye serve`." if is_served else ".")
    data = SetupItem(
        name="Campaigns",
        done=bool(own),
        detail=", ".join(own) or "Only the sample. Marketers can upload an export on the page.",
        next_step="Run `pallye import FILE --campaign ID`.",
    )
    return WorkspaceStatus(
        items=[each.model_copy(update={"next_step": ""}) if each.done else each for each in (*items, data)],
        next_step=step,
    )
