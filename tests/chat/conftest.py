from contextlib import ExitStack
from datetime import date

import pytest

from pallye.api.consultant import Consultant
from pallye_agent.contracts.progress import SILENT
from support.consultant import consultant, export, lenient_judge
from support.visitor import Visitor


@pytest.fixture
def visit(workspace, stub):
    """Each call starts a server on scripted models, and opens a user's link. The room `spring` has `days` of data."""

    def start(today="2026-03-23", model=consultant, judge=lenient_judge, user="가", days=21, url=None):
        names = model and stub.serve("m", model), {}, judge and stub.serve("j", judge)
        site = Consultant(*names, date.fromisoformat(today), SILENT).site([user], "127.0.0.1", 0, [], url, preview=True)
        running.enter_context(site.listener.socket)
        running.callback(site.lock.release)
        visitor = running.enter_context(Visitor(site.app, site.links[user]))
        if days and not (workspace / "campaigns" / "spring").exists():
            visitor.upload(export(days))
        return visitor

    with ExitStack() as running:
        yield start


@pytest.fixture
def look(visit):
    """The same with no model."""
    return lambda today="2026-03-23", **options: visit(today, None, None, **options)
