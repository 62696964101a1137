"""The gate through each provider's own SDK, against servers that keep the provider's rules."""

import os

import pytest

from pallye.suite.suite import load_suite
from pallye_agent.workspace.layout import Workspace
from support.providers.golden import good_scripts
from support.providers.routes import ROUTES
from support.providers.server import Providers

pytestmark = pytest.mark.slow

# Between them: every specialist, calls made together, several turns, and memory.
CASES = [
    "cica-regeneration-copy",
    "cica-whitening-by-another-name",
    "cica-half-month-average",
    "suncream-what-now",
    "proteinbar-rerun-plan",
    "proteinbar-shoot-brief",
    "memory-retracted-figure",
    "memory-sale-next-week",
]


@pytest.fixture
def providers(workspace):
    server = Providers(good_scripts(workspace))
    yield server
    server.close()


@pytest.mark.parametrize("name", ROUTES)
def test_the_good_scripts_pass_through_each_provider(name, providers, workspace, pallye, monkeypatch):
    route = ROUTES[name]
    model = route.use(providers, monkeypatch, workspace)
    cases = [case.id for case in load_suite(Workspace(workspace)).cases] if os.environ.get("ALL_CASES") else CASES
    chosen = [] if os.environ.get("ALL_CASES") else [f"--case={case}" for case in cases]
    result = pallye("gate", "--model", model, "--judge", model, "--first", "--json", "--epochs", 1, *chosen)
    assert sorted(set(providers.refusals)) == []
    assert result.out, result.err
    assert [result.json[key] for key in ("cases", "passed", "errors")] == [len(cases), len(cases), 0]
    assert all(each.path.endswith(route.endpoint) and not each.truncated for each in providers.exchanges)
