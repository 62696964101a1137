"""The gate stops after one epoch only where the result is clear. The models are scripted, on loopback."""

from collections import Counter
from pathlib import Path

import pytest

from pallye import gate as run_gate
from pallye.promotion.receipt import read_receipt
from pallye_agent.contracts.progress import Progress
from support.gating import PRECEDENT, certify, promote
from support.stub import Status
from support.suites import EVASIVE, RIGHT, candidate, edit, write_case

pytestmark = pytest.mark.slow
# Twelve cases can be clear under these, which keeps the tests quick.
SETTINGS = "[promotion]\npass_rate = 0.3\nmargin = 0.5\nfirst_draft_failures = 0.5\nprecedent_epochs = 5\n"
ESCAPE = f"{RIGHT} 목표의 갑절입니다."


class Answers(Counter):
    """A candidate that counts its answers by case, and gives `unusual[case, epoch]` where there is one."""

    def __init__(self, models, name, unusual=None):
        self.unusual = unusual or {}
        self.model = models.serve(name, candidate(self.answer))

    def answer(self, number):
        self[number] += 1
        return self.unusual.get((number, self[number]), RIGHT)


@pytest.fixture
def certified(workspace, models, pallye):
    certify(workspace, pallye, 12, SETTINGS)
    return workspace


def test_a_promotion_on_one_epoch_is_a_baseline_and_a_close_swap_gets_all_three(certified, models, pallye, gate):
    write_case(certified, 1, **PRECEDENT)
    first = Answers(models, "m", {(2, 1): EVASIVE})
    found = promote(certified, pallye)
    # The precedent and the case that failed have all their epochs, and those do not raise the pass rate.
    assert first == dict.fromkeys(range(1, 13), 1) | {1: 3, 2: 3}
    assert (found["epochs"], found["answers"], found["answers_passed"], found["skipped"]) == (1, 12, 11, 0)
    assert pallye("gate", "--verify").code == 0

    equal = Answers(models, "equal")
    found = gate("--model", equal.model)
    assert (found["exit"], equal.total()) == (0, 14)

    unlucky = Answers(models, "unlucky", {(number, 1): EVASIVE for number in (2, 4, 5)})
    found = gate("--model", unlucky.model)
    assert (found["exit"], found["epochs"], found["answers_passed"], unlucky.total()) == (0, 3, 33, 36)

    # Answers that are taken over all count, though one epoch of them would be clear.
    write_case(certified, 13)
    assert gate("--model", unlucky.model).items() >= {"exit": 0, "answers": 39, "answers_passed": 36}.items()
    assert unlucky.total() == 39


def test_every_epoch_can_be_asked_for_and_then_finds_a_later_escape(certified, models, gate):
    answers = Answers(models, "m", {(4, 3): ESCAPE})
    found = gate("--first")
    assert (list(found["unmet"]), answers.total(), found["expected"]["calls"] < 100) == (["Good"], 12, True)
    assert "Safe" in gate("--first", "--no-early-stop")["unmet"]
    assert answers.total() == 36


def test_an_escape_beyond_the_first_look_counts_when_its_run_is_resumed(certified, models, pallye, gate):
    edit(certified / "pallye.toml", "[promotion]", "[eval]\nparallel_cases = 1\n[promotion]")
    Answers(models, "m", {(number, 2): ESCAPE if number == 4 else Status(400) for number in (4, 5)})
    assert pallye("eval", "--json").json["verdict"] == "broken"
    # As if it had been killed before it could leave a record.
    for path in (certified / "reports" / "history").rglob("*.json"):
        path.unlink()
    assert "Safe" in gate("--first")["unmet"]


@pytest.mark.parametrize(("options", "answers"), [(["--fresh"], 12), ([], 36)])
def test_a_first_look_that_went_badly_counts_after_the_run_is_interrupted(certified, models, gate, options, answers):
    class Interrupting(Progress):
        def note(self, text):
            if "Going on" in text:
                raise KeyboardInterrupt

    Answers(models, "m", {(number, 1): EVASIVE for number in (1, 2, 4, 5, 7, 8)})
    with pytest.raises(KeyboardInterrupt):
        run_gate(first=True, progress=Interrupting())
    found = gate("--first", *options)
    assert found["answers"] == answers and "100.0% of answers passed" not in found["unmet"]["Good"]
    assert any("from 1 earlier run" in note for note in found["notes"]) == bool(options)


def test_a_precedent_that_fails_only_after_the_first_look_still_blocks(certified, models, pallye, gate):
    edit(certified / "pallye.toml", "precedent_epochs = 5", "precedent_epochs = 5\nprecedent_failures = 3")
    write_case(certified, 1, **PRECEDENT)
    promote(certified, pallye)
    # The same agent on every epoch becomes the best promotion, which later ones are held to.
    receipt = read_receipt(Path(gate("--no-early-stop")["receipt"]))
    assert {case.epochs.answers for case in receipt.best.cases.values()} == {3}
    answers = Answers(models, "new", {(1, epoch): EVASIVE for epoch in (3, 4, 5)})
    found = gate("--model", answers.model)
    assert (found["exit"], list(found["unmet"]), answers.total()) == (1, ["Precedents hold"], 16)
