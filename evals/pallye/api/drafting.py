"""Drafting a golden case from a question or a live answer."""

import shutil
from collections.abc import Callable
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from pallye.labels.drafts import draft_entry
from pallye.labels.precedents import WorldSnapshot
from pallye.suite.case import Scenario
from pallye.suite.suite import load_suite
from pallye_agent.app.conversations import Conversations, LiveAnswer
from pallye_agent.checks.binding.glossary import read_glossary
from pallye_agent.contracts.base import Strict, describe
from pallye_agent.contracts.errors import InputError, ModelUnreachable
from pallye_agent.contracts.progress import Progress
from pallye_agent.workspace.files import private_folder, read_text, read_yaml, write_yaml
from pallye_agent.workspace.layout import Workspace

# A user with no memory, as a frozen world has none.
_ASKER = "case-drafts"
_MOST_LISTED = 20
_LOOKUP_ONLY = "The lookup agent answered, so the figures are those of the latest week, whatever was asked."


class DraftedCase(Strict):
    id: str
    # The stored answer that it was made from.
    answer: str
    file: Path
    # If not, the file is private and no world has been frozen.
    in_suite: bool
    figures: list[str]
    notes: list[str]


def latest_answers() -> list[dict[str, str]]:
    latest = Conversations(Workspace.open().conversations).last_answered(_MOST_LISTED)
    return [
        {"id": turn.id, "campaign": turn.stamp.campaign, "question": " ".join(turn.record.question.split())[:80]}
        for turn in latest
    ]


def _asked(question: str, campaign: str, model: str | None, today: date | None, progress: Progress) -> LiveAnswer:
    # Importing Inspect takes over a second, which a stored answer does not need.
    from pallye.api.consultant import Consultant

    consultant = Consultant(model, {}, None, today, progress)
    if (record := consultant.ask(question, campaign, _ASKER)).unreachable:
        raise ModelUnreachable(record.unreachable[0])
    store = Conversations(consultant.workspace.conversations)
    return store.turns(store.of(_ASKER, campaign)[0].id)


def _stored(workspace: Workspace, answer: str) -> LiveAnswer:
    store = Conversations(workspace.conversations)
    name = next((turn.id for turn in store.last_answered(1)), "") if answer == "last" else answer
    if found := store.answer(name):
        return found
    raise InputError(f"--answer: no live answer is called {answer}; `pallye case --answer list` has the latest")


def _add_to_suite(workspace: Workspace, draft: Path, snapshot: WorldSnapshot) -> Path:
    """Freeze the world and move the draft among the cases, or do neither if the suite would not load."""
    if (target := workspace.cases / draft.name).exists():
        raise InputError(f"{target} already exists")
    is_new_world = not (world := workspace.worlds / snapshot.name).exists()
    snapshot.freeze()
    draft.rename(target)
    try:
        load_suite(workspace)
    except InputError:
        target.rename(draft)
        if is_new_world:
            shutil.rmtree(world)
        raise
    return target


def draft_case(
    question: str | None, campaign: str | None, answer: str | None, name: str | None, model: str | None,
    today: date | None, agrees: Callable[[], bool], progress: Progress,
) -> DraftedCase:  # fmt: skip
    """Write a draft. It joins the suite if it holds nothing private, or if `agrees` once all of that is shown."""
    if (question is None) == (answer is None) or (question is None) != (campaign is None):
        raise InputError("give a question with --campaign, or else --answer")
    suite = load_suite(workspace := Workspace.open())
    turns = _stored(workspace, answer) if answer else _asked(question or "", campaign or "", model, today, progress)
    last, snapshot = turns[-1], WorldSnapshot(workspace, turns[-1].stamp)
    try:
        entry = draft_entry(name or f"{last.stamp.campaign}-{last.id}", turns, suite, read_glossary(workspace.glossary))
    except ValidationError as error:
        raise InputError(f"no case can be made of it: {describe(error)}") from error
    # One that is there already may have been edited.
    if not (file := private_folder(workspace.drafts) / f"{last.stamp.campaign}-{last.id}.yaml").exists():
        place = {"world": snapshot.name, "campaign": last.stamp.campaign, "split": "tune"}
        write_yaml(file, Scenario(format=1, name=file.stem, cases=[entry], **place), exclude={"name"}, brief=True)
    entry = (scenario := read_yaml(Scenario, file, name=file.stem)).cases[0]
    if name and entry.id != name:
        entry.id = name
        write_yaml(file, scenario, exclude={"name"}, brief=True)
    stamp = last.stamp
    if is_private := bool(answer or not stamp.profile.sample or stamp.memory.campaign or stamp.cards):
        shown = f"golden/cases/{file.name}:\n{read_text(file)}\n{snapshot}"
        progress.note(f"Adding this case to the suite puts private data under version control.\n{shown}\n")
    if in_suite := not is_private or agrees():
        file = _add_to_suite(workspace, file, snapshot)
    return DraftedCase(
        id=entry.id,
        answer=last.id,
        file=file,
        in_suite=in_suite,
        figures=[figures[0] for figures in entry.expect.figures] if entry.expect else [],
        notes=[_LOOKUP_ONLY] if last.record.fallback else [],
    )
