"""The work behind each command. A module is imported when it is first used, which keeps --help quick."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "agreement", "campaigns", "consultant", "copy", "drafting", "evaluation", "grading", "knowledge",
    "labeling", "outbox", "promotion", "serving", "status", "suite", "tuning", "upgrade", "workspace",
]  # fmt: skip

if TYPE_CHECKING:
    from pallye.api import (
        agreement,
        campaigns,
        consultant,
        copy,
        drafting,
        evaluation,
        grading,
        knowledge,
        labeling,
        outbox,
        promotion,
        serving,
        status,
        suite,
        tuning,
        upgrade,
        workspace,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'pallye.api' has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
