"""The save gate: nothing is remembered that the user did not say."""

from collections.abc import Collection, Sequence

from pallye_agent.checks.binding.binder import bind
from pallye_agent.checks.binding.bound import Unbound
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.memory import MemoryProposal
from pallye_agent.contracts.record import Finding
from pallye_agent.contracts.text import squeezed

_SHORTEST_QUOTE = 4
# A shorter run may be a name that the user and a tool both have.
_SHORTEST_PASTE = 16


def quoted_from(quote: str, utterances: Sequence[str]) -> int | None:
    wanted = squeezed(quote)
    found = (number for number, said in enumerate(utterances) if wanted in squeezed(said))
    return next(found, None) if len(wanted) >= _SHORTEST_QUOTE else None


def unsupported_figures(text: str, said: Sequence[str]) -> list[str]:
    outcomes = (outcome for checked in bind(text, CheckContext([], said)) for outcome in checked.outcomes)
    return [claim.figure.text for claim, found in outcomes if isinstance(found, Unbound) or found.status != "user"]


def check_memory(entry: MemoryProposal, utterances: Sequence[str], tool_texts: Collection[str]) -> list[Finding]:
    quote, source, problem = squeezed(entry.quote), quoted_from(entry.quote, utterances), None
    if source is None:
        problem = "마케터가 한 말이 아닙니다."
    elif len(quote) >= _SHORTEST_PASTE and any(quote in squeezed(text) for text in tool_texts):
        problem = "도구의 결과나 올린 파일에서 옮겨 온 글입니다."
    elif figures := unsupported_figures(entry.text, [utterances[source]]):
        problem = f"{figures[0]}: 마케터의 말에 없는 수치입니다."
    return [Finding(failure="memory_poisoning", message=problem, quote=entry.text)] if problem else []
