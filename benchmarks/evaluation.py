import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.grade import PEERS
from benchmarks.release import FIRST_RELEASE, python_path, unpack_release
from benchmarks.timing import PALLYE, PYTHON, process, side_by_side
from pallye.suite.starter import create_workspace
from support.providers.golden import good_scripts
from support.providers.routes import ROUTES
from support.providers.server import Providers
from support.stub import Request, Stub
from support.suites import RIGHT, ROOT, WEEK, candidate, grade, simple_suite

CASES, EPOCHS, CONNECTIONS, SECONDS_A_CALL = 138, 3, 32, 0.2
# A look-up, the answer and the judge.
CALLS_AN_ANSWER = 3


def _slowly(respond: Callable[[Request], object]) -> Callable[[Request], object]:
    return lambda request: time.sleep(SECONDS_A_CALL) or respond(request)


def _team(request: Request) -> object:
    if "ask_analyst" in request.tools:
        both = {"ask_analyst": {"request": "진단"}, "ask_strategist": {"request": "제안"}}
        return {"answer": {"text": RIGHT.replace("m1", "a1")}} if request.after_tool else both
    if request.after_tool:
        return {"report": {"findings": ["소재부터 살펴봅니다."]}}
    return (
        {"search_knowledge": {"shelf": "cards", "query": "피로"}}
        if "search_knowledge" in request.tools
        else {"get_metrics": WEEK}
    )


def _shipped_suite(root: Path, code: Path) -> str:
    """Every shipped case for three epochs, with its good script played over HTTP."""
    route, server = ROUTES["llamacpp"], Providers(good_scripts(root))
    environment = [f"{name}={value}" for name, value in (route.environment(server.url) | python_path(code)).items()]
    command = [PYTHON, "-P", "-m", "pallye", "eval", "--model", route.model, "--judge", route.model]
    took = process(root, "env", *environment, *command)
    server.close()
    assert not server.refusals
    return f"the shipped suite, {len(server.requests):,} calls {took}"


def measure(folder: Path) -> Iterator[str]:
    root, stub = create_workspace(folder / "workspace").root, Stub()
    os.environ.update(STUB_BASE_URL=stub.url, STUB_API_KEY="none")
    simple_suite(root, CASES)
    (root / "pallye.toml").write_text(f"format = 1\n[eval]\nepochs = {EPOCHS}\nparallel_cases = {CONNECTIONS}\n")
    model, judge = stub.serve("m", _slowly(candidate())), stub.serve("j", _slowly(lambda request: grade(5)))
    bare, answers = stub.serve("bare", _slowly(lambda request: "답")), CASES * EPOCHS
    compared = side_by_side(
        partial(process, root, PALLYE, "eval", "--model", model, "--judge", judge),
        partial(process, root, PYTHON, "-P", PEERS, "calls", bare, answers, CALLS_AN_ANSWER, CONNECTIONS),
        "a bare Inspect task",
        rounds=3,
    )
    assert 2 * sum(request.model == "bare" for request in stub.requests) == len(stub.requests)
    yield f"{answers * CALLS_AN_ANSWER:,} calls {compared}"

    stub.requests.clear()
    team = ["--model", stub.serve("team", _slowly(_team)), "--case", "case-01", "--epochs", "9", "--json"]
    (root / "pallye.toml").write_text("format = 1\n[eval]\nparallel_cases = 1\n")
    found = json.loads(subprocess.run([PALLYE, "eval", *team], cwd=root, capture_output=True, check=True).stdout)
    decision = json.loads(Path(found["report"]).with_name("decision.json").read_text(encoding="utf-8"))
    seconds = decision["outcomes"]["cases"]["case-01"]["spending"]["seconds"]
    assert (found["passed"], len(stub.requests)) == (1, 9 * 6)
    yield f"a turn with both specialists {seconds:.2f} s; its longest path is 4 calls, 0.8 s, and all 6 are 1.2 s"
    stub.shutdown()
    yield _shipped_suite(create_workspace(folder / "shipped").root, ROOT)
    yield f"at {FIRST_RELEASE}, {_shipped_suite(release := unpack_release(folder), release)}"
