"""Whether an agent whose code has changed is still the promoted one."""

from contextlib import suppress
from typing import NamedTuple

from pallye.promotion.fingerprint import Fingerprint, differing
from pallye.promotion.receipt import Receipt
from pallye.suite.candidate import Candidate
from pallye_agent.contracts.progress import SILENT, Progress
from pallye_agent.workspace.files import read_text, write_text
from pallye_agent.workspace.layout import Workspace

# Not a workspace's checks: one that never fired in the promoted run would pass a replay whatever became of it.
_REPLAYED = ("pallye_agent/", "agent/tools/")
# A replay stands in for the code that talks to a provider, and searches no server.
_NOT_REPLAYED = ("pallye_agent/models/", "pallye_agent/knowledge/server", "agent/tools/_")


class Identity(NamedTuple):
    fingerprint: Fingerprint
    # Why a replay did not show it to be the promoted agent, if one was tried.
    doubt: str = ""


def _doubt_after_replay(workspace: Workspace, promoted: Receipt, now: Fingerprint, progress: Progress) -> str:
    """What a replay finds against the agent, or nothing. A replay that succeeds is remembered on this machine."""
    proof = workspace.replays / f"{promoted.run}-{now.agent_id}"
    if proof.exists() and read_text(proof) == promoted.run:
        return ""
    # Importing Inspect takes a second, which only a replay needs.
    from pallye.promotion.replay import why_not_replayed

    if not (doubt := why_not_replayed(workspace, promoted, progress)):
        with suppress(OSError):
            write_text(proof, promoted.run)
    return doubt


def identify(
    workspace: Workspace, candidate: Candidate, now: Fingerprint, promoted: Receipt | None, progress: Progress = SILENT
) -> Identity:
    """The candidate's fingerprint `now`, with the promoted agent's ID, and so its history, if it answers the same."""
    if promoted is None or now.agent_id == promoted.fingerprint.agent_id:
        return Identity(now)
    if changed := differing(promoted.fingerprint.answering, now.answering):
        # A team's own agent has no recorded replies.
        if candidate.agent or not all(n.startswith(_REPLAYED) and not n.startswith(_NOT_REPLAYED) for n in changed):
            return Identity(now)
        # Or its own failures would be set aside along with its ID.
        if (workspace.history / now.agent_id).exists():
            return Identity(now)
        if doubt := _doubt_after_replay(workspace, promoted, now, progress):
            return Identity(now, doubt)
    return Identity(now.model_copy(update={"same_as": promoted.fingerprint.agent_id}))
