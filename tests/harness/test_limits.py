"""Input past a limit, and a machine or provider that gives out."""

import resource
import subprocess
import sys
import zipfile
from collections import Counter

import pytest
import xlsxwriter

from support.stub import CutOff, Status
from support.suites import candidate, simple_suite

pytestmark = pytest.mark.slow

DEEP = "[" * 200_000 + "]" * 200_000
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
REFUSED = {
    "deep YAML": ("rubrics/new.yaml", f"title: {DEEP}", "selftest", "nest"),
    "aliases": ("rubrics/new.yaml", ALIASES, "selftest", "values"),
    "large YAML": ("rubrics/new.yaml", 33, "selftest", "larger than 32 MB"),
    "deep TOML": ("pallye.toml", f"format = {DEEP}", "selftest", "recursion"),
    "deep receipt": ("reports/promoted.json", DEEP, "gate --verify", "not a receipt"),
    "deep JSON": ("a.jsonl", f'{{"id": {DEEP}}}', "grade a.jsonl", "recursion limit"),
    "long line": ("a.jsonl", 4000, "grade a.jsonl", "longer than 2,000,000"),
    "large table": ("a.csv", 4000, "import a.csv --campaign a", "larger than 500 MB"),
    "large copy": ("a.txt", 4000, "check a.txt", "larger than 500 MB"),
}


@pytest.mark.parametrize(("name", "content", "command", "cause"), REFUSED.values(), ids=REFUSED)
def test_input_past_a_limit_is_refused_by_name(workspace, pallye, name, content, command, cause):
    (workspace / name).parent.mkdir(exist_ok=True)
    with (workspace / name).open("w") as file:
        file.truncate(content * 2**20) if isinstance(content, int) else file.write(content)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = pallye(*command.split())
    assert result.code == 2 and cause in result.err and name in result.err
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 300 * 1024


def test_a_workbook_is_measured_unpacked(workspace, pallye):
    with zipfile.ZipFile("a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book, book.open("s", "w") as part:
        for _ in range(501):
            part.write(bytes(2**20))
    assert "once unpacked" in pallye("import", "a.xlsx", "--campaign", "a").err


@pytest.mark.parametrize(("cell", "cause"), [("ZZ50000", "row 50,000 and column 702"), ("XFD1048576", "stray cell")])
def test_a_stray_cell_far_from_the_table_is_refused(workspace, cell, cause):
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["date", "spend"])
        sheet.write(cell, "memo")
    command = ["prlimit", f"--data={2 * 2**30}", sys.executable, "-m", "pallye", "import", "a.xlsx", "--campaign", "a"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2 and cause in result.stderr


def test_a_rate_limit_is_waited_out(workspace, stub, pallye):
    simple_suite(workspace, 1)
    respond, seen = candidate(), Counter()

    def limited(request):
        seen[request.after_tool] += 1
        return Status(429) if (request.after_tool, seen[request.after_tool]) == (True, 1) else respond(request)

    found = pallye("eval", "--json", "--epochs", 1, "--model", stub.serve("m", limited)).json
    assert (found["passed"], found["errors"], len(stub.requests)) == (1, 0, 3)


def test_a_reply_that_is_cut_off_is_never_a_pass(workspace, stub, pallye):
    simple_suite(workspace, 1)
    model = stub.serve("m", lambda request: CutOff("지난주 ROAS는 199.7%입니다 [m1]. 그리고"))
    result = pallye("gate", "--json", "--epochs", 1, "--model", model)
    assert (result.code, result.json["passed"]) == (1, 0)


@pytest.mark.parametrize("kilobytes", [1, 60])
def test_a_disk_that_fills_breaks_the_run_and_the_next_one_works(workspace, stub, pallye, kilobytes):
    simple_suite(workspace, 9)
    gate = ["gate", "--model", stub.serve("m", candidate())]
    capped = ["prlimit", f"--fsize={kilobytes * 1024}", sys.executable, "-B", "-m", "pallye", *gate]
    assert subprocess.run(capped, capture_output=True).returncode == 4
    assert not (workspace / "reports" / "promoted.json").exists()
    assert pallye(*gate, "--json").json["passed"] == 9
