"""Playing the promoted run's recorded replies through today's code. No model is called."""

import asyncio
from contextlib import closing

from inspect_ai.model import get_model

from pallye.promotion.receipt import Receipt
from pallye.promotion.stored import read_promoted_journal
from pallye.suite.case import Case
from pallye.suite.suite import Suite, load_suite
from pallye.tasks.journal import Journal
from pallye.tasks.sameness import can_be_replayed, is_same_answer
from pallye.tasks.solver import play_recorded
from pallye_agent.contracts.base import CONSULTANT
from pallye_agent.contracts.progress import Progress
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.core.agent import Agent
from pallye_agent.models.recording import CallRecorder, NotRecorded
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.python_files import described


async def _difference(case: Case, turns: list[TurnRecord], recorder: CallRecorder, suite: Suite, agent: Agent) -> str:
    try:
        again = await play_recorded(case, suite, agent, recorder)
    except NotRecorded as error:
        return str(error)
    except Exception as error:
        return f"the code fails with {described(error)}"
    if recorder.unused:
        return f"a request to the {recorder.unused[0].role} is no longer made"
    return "" if is_same_answer(again, turns) else "the answer differs"


async def _first_difference(journal: Journal, cases: list[Case], suite: Suite, agent: Agent, progress: Progress) -> str:
    slots, called = [(case, epoch) for case in cases for epoch in journal.epochs(case)], set[str]()
    with progress.bar("Replaying", len(slots)) as advance:
        for case, epoch in sorted(slots, key=lambda slot: slot[1]):
            turns, _ = journal.answer(case, epoch) or ([], 0)
            # Such an answer failed in the promoted run, so the promotion does not rest on it.
            if can_be_replayed(turns):
                recorder = CallRecorder(journal.calls(case, epoch), offline=True)
                if found := await _difference(case, turns, recorder, suite, agent):
                    return f"in {'a holdout case' if case.split == 'holdout' else case.id}, {found}"
                called |= {step.name for turn in turns for step in turn.steps}
            advance()
    own = [name for name, tool in agent.tools.items() if not tool.__module__.startswith("pallye_agent.")]
    return next((f"no recorded answer calls {name}" for name in own if name not in called), "")


def why_not_replayed(workspace: Workspace, promoted: Receipt, progress: Progress) -> str:
    """Why the promoted run's requests and answers do not come out again, or nothing if all of them do."""
    suite, agent = load_suite(workspace), Agent.load(workspace)
    # They keep the models' names, which some defaults go by, and are never asked.
    models = {role: get_model(f"recorded/{name}", memoize=False) for role, name in promoted.models.items()}
    with closing(Journal.of_rows(read_promoted_journal(workspace, promoted.run))) as journal:
        cases = [case for case in suite.cases if journal.epochs(case)]
        if lacking := promoted.outcomes.cases.keys() - {case.id for case in cases}:
            return f"{len(lacking)} of its cases have no recorded replies, or are no longer asked as they were"
        playing = agent.using(models | {"memory": models[CONSULTANT]})
        return asyncio.run(_first_difference(journal, cases, suite, playing, progress))
