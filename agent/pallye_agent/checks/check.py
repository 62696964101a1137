"""What a check on text is. The shipped ones and a workspace's own are written in the same way."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from inspect import iscoroutinefunction
from types import ModuleType
from typing import Literal, get_args

from pallye_agent.checks.binding.bound import Bound, Unbound
from pallye_agent.checks.binding.claims import Claim
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.errors import InputError
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.contracts.record import FAILURES, Finding
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.python_files import described, load_folder

Scope = Literal["sentence", "answer"]


@dataclass(slots=True)
class CheckInput:
    """A sentence, or a whole answer, for a check to read."""

    # As it was written, with its citations.
    text: str
    # The IDs that it cites.
    citations: Sequence[str]
    # The conversation's evidence, the user's words and the glossary.
    ctx: CheckContext
    # The IDs of the trends that the answer advises against.
    warned: Collection[str] = ()
    # For a sentence: each of its figures, with the fact that it is bound to or the reason why it has none.
    figures: Sequence[tuple[Claim, Bound | Unbound]] = ()

    @property
    def question(self) -> str:
        return self.ctx.user_words[-1]

    @property
    def evidence(self) -> list[Evidence]:
        """The evidence that it cites."""
        return [self.ctx.evidence[name] for name in self.citations if name in self.ctx.evidence]


CheckFunction = Callable[[CheckInput], str | Iterable[str] | None]


@dataclass(frozen=True)
class Check:
    function: CheckFunction
    scope: Scope

    @property
    def name(self) -> str:
        return self.function.__name__

    def findings(self, given: CheckInput, quote: str) -> list[Finding]:
        try:
            if (found := self.function(given)) is None or found == []:
                return []
            if isinstance(found, bool):
                raise TypeError(f"it returned {found}; return a message if the text fails, and None if not")
            messages = [found] if isinstance(found, str) else found
            return [Finding(failure=self.name, message=message, quote=quote) for message in messages]
        except Exception as error:
            raise InputError(f"check {self.name} raised {described(error)}") from error


def check(scope: Scope) -> Callable[[CheckFunction], Check]:
    """Make a function a gate on each `sentence`, or on the whole `answer`. Its name is the name of the failure.

    The function returns None if the text is fine. Otherwise it returns or yields what the model should mend.
    """
    if scope not in get_args(Scope):
        raise TypeError('write @check("sentence") or @check("answer")')
    return lambda function: Check(function, scope)


def checks_in(module: ModuleType) -> list[Check]:
    """The checks that a module defines."""
    return [c for c in vars(module).values() if isinstance(c, Check) and c.function.__module__ == module.__name__]


def read_checks(workspace: Workspace) -> list[Check]:
    """The checks in a workspace's agent/checks/."""
    checks: list[Check] = []
    for module in load_folder(workspace.checks, workspace.root):
        if not (found := checks_in(module)):
            raise InputError(f'{module.__file__}: has no function under @check("sentence") or @check("answer")')
        if any(iscoroutinefunction(each.function) for each in found):
            raise InputError(f"{module.__file__}: a check cannot be async")
        if taken := {each.name for each in found} & {*FAILURES, *(each.name for each in checks)}:
            raise InputError(f"{module.__file__}: another check is named {min(taken)}")
        checks += found
    return checks
