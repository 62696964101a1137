"""Mending a judge, with made-up labels and scripted models on loopback."""

import json
import math
import shutil
from dataclasses import replace

import pytest
import yaml
from inspect_ai.model import Logprob, TopLogprob

from pallye.calibration.rule import Rated, certify, error_share
from pallye.calibration.scores import open_calibrations
from pallye.calibration.tuning import TuningSet
from pallye.labels.rubric_edit import RubricEdit
from pallye.labels.store import LabelStore
from pallye.stats.agreement import spearman_gain
from pallye_agent.contracts.errors import InputError
from pallye_agent.judge.judge import weighted
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.files import write_json
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.settings import Certification
from support import stub as stub_module
from support.labels import add_labels, deserved, faithful_judge, levelled, only_rubric, read_offline
from support.suites import edit, grade, write_yaml

GUIDELINE = "글에 적힌 수준을 그대로 봅니다."


@pytest.fixture
def root(workspace):
    only_rubric(workspace)
    probes = yaml.safe_load((path := workspace / "golden" / "probes.yaml").read_text(encoding="utf-8"))
    write_yaml(path, probes | {"probes": probes["probes"][:1]})
    return workspace


def teachable(request):
    """Gives a labelled answer a score that has nothing to do with it, until the rubric has the guideline."""
    if GUIDELINE in request.text or "수준" not in request.exhibit["answer"]:
        return faithful_judge(request)
    return grade(int(request.exhibit["answer"].split()[1]) // 5 % 5 + 1)


def adviser(request):
    first = request.exhibit["answers"][0]["graded"]["answer"]
    examples = [{"number": 1, "quote": first, "why": "수준대로"}, {"number": 2, "quote": "지어낸 인용", "why": "없음"}]
    return json.dumps({"guidelines": [GUIDELINE], "examples": examples})


@pytest.mark.slow
def test_a_proposal_is_measured_on_other_labels_and_certifies_once_accepted(root, stub, pallye):
    add_labels(root, levelled(60), note="수준을 보세요")
    rubric = root / "rubrics" / "groundedness.yaml"
    edit(rubric, "anchors:", "# 팀이 합의한 문구\nanchors:")
    before, judge = rubric.read_text(encoding="utf-8"), stub.serve("j", teachable)
    found = pallye("tune", "groundedness", "--judge", judge, "--model", stub.serve("a", adviser), "--json").json

    assert rubric.read_text(encoding="utf-8") == before
    assert [line for line in found["diff"].splitlines()[2:] if line.startswith("-")] == ["-version: 2"]
    assert f"+- {GUIDELINE}" in found["diff"] and "지어낸 인용" not in found["diff"]
    assert found["before"]["n"] == found["after"]["n"] == 60 - found["tuned_on"] >= 30
    assert found["before"]["spearman"] < 0.5 and found["after"]["gain"]["low"] > 0
    [asked] = [request for request in stub.requests if request.model == "a"]
    assert "수준을 보세요" in asked.text

    shutil.copyfile(found["proposal"], rubric)
    stub.requests.clear()
    card = pallye("agreement", "--judge", judge, "--json").json["dimensions"]["groundedness"]
    assert (card["status"], card["attempt"], card["n"], stub.requests) == ("certified", 2, found["after"]["n"], [])
    calibration = open_calibrations(Workspace(root), judge)["groundedness"]
    counted = {calibration.dataset.items[rated.item].exhibit.answer for rated in calibration.ratings.by_people}
    assert not counted & {each["graded"]["answer"] for each in asked.exhibit["answers"]}


@pytest.mark.slow
def test_with_no_disagreement_or_no_usable_advice_no_label_is_spent(root, stub, pallye):
    add_labels(root, levelled(12))
    assert pallye("tune", "groundedness", "--judge", stub.serve("good", faithful_judge)).code == 3
    babbler = stub.serve("a", lambda request: "잘 모르겠습니다.")
    result = pallye("tune", "groundedness", "--judge", stub.serve("j", teachable), "--model", babbler)
    assert result.code == 4 and "no usable proposal" in result.err
    assert LabelStore(root / "golden" / "labels").tuned_on("groundedness") == set()


def test_tuning_reads_no_live_answer_and_no_holdout_and_picks_regardless_of_score(root):
    add_labels(root, levelled(30))
    add_labels(root, levelled(9, 30), origin="live", draw="targeted", note="실제 광고비는 4,200만원임")
    add_labels(root, held_out := levelled(9, 40), draw="targeted")
    store = LabelStore(root / "golden" / "labels")
    for item in (store.item(exhibit.digest) for exhibit, _ in held_out):
        write_json(store.folder / "answers" / f"{item.id}.json", item.model_copy(update={"split": "holdout"}))
    add_labels(root, levelled(1, 50), draw="targeted")
    right, wrong = (TuningSet.of(read_offline(root, *each), (), ()) for each in [("a/a",), ("b/b", lambda n: 6 - n)])
    numbers = {int(item.exhibit.answer.split()[1]) for item, _ in wrong.answers}
    assert right.cases == wrong.cases and 50 in numbers and not numbers & set(range(30, 50))
    assert 5 < len(numbers) < 17 and "4,200" not in wrong.material("")


def test_an_examples_case_never_certifies_even_if_the_list_of_tuned_cases_is_lost(root):
    add_labels(root, levelled(31), cases=[f"case-{number}" for number in range(31)])
    example = {"case": "case-3", "question": "질문", "quote": "답", "score": 4, "why": "까닭"}
    change = RubricEdit.of(Workspace(root), "groundedness", {"examples": [example]})
    change.path.write_text(change.after, encoding="utf-8")
    assert read_offline(root, "a/a").card().n == 30


def test_a_prompt_that_would_drop_the_guidelines_is_refused(root):
    (root / "agent" / "prompts" / "judge.md").write_text("{{ rubric.question }}", encoding="utf-8")
    edit(root / "rubrics" / "groundedness.yaml", "anchors:", f"guidelines: [{GUIDELINE}]\nanchors:")
    with pytest.raises(InputError, match="does not show the guidelines"):
        open_calibrations(Workspace(root), "a/a")


def test_each_version_that_reads_the_labels_is_an_attempt_until_one_is_certified(root):
    read_offline(root, "probes/only")
    add_labels(root, levelled(30))
    tried = [read_offline(root, f"poor/{number}", lambda level: 3) for number in range(3)]
    tried += [read_offline(root, name) for name in ("probes/only", "later/model", "poor/0")]
    assert [each.card().attempt for each in tried] == [1, 2, 3, 4, 1, 1]


def test_later_attempts_need_more_and_all_share_one_chance_of_error():
    assert sum(map(error_share, range(1, 10_000))) < 1
    items = [Rated("", [n % 5 + 1], (n + (n % 23 < 3) * 2) % 5 + 1) for n in range(100)]
    statuses = [certify(items, Certification(), True, attempt).status for attempt in (1, 20)]
    assert statuses == ["certified", "insufficient"]
    assert certify([replace(item, judge=item.human) for item in items], Certification(), True, 20).status == "certified"


def test_a_gain_is_paired():
    truth = [n % 5 + 1 for n in range(60)]
    noisy = [score if n % 2 else n // 2 % 5 + 1 for n, score in enumerate(truth)]
    assert spearman_gain(truth, noisy, noisy, 0.95) == (0, 0, 0)
    gain, low, high = spearman_gain(truth, noisy, truth, 0.95)
    assert 0 < low < gain < high


@pytest.mark.slow
def test_judges_are_compared_on_the_same_labels_with_their_cost(root, stub, pallye):
    add_labels(root, levelled(30))
    models = [stub.serve("cheap", teachable), stub.serve("dear", faithful_judge)]
    (root / "pallye.toml").write_text(f'format = 1\n[prices]\n"{models[1]}" = {{input = 3, output = 15}}\n')
    cheap, dear = pallye("judges", *models, "--json").json["dimensions"]["groundedness"]
    assert (cheap["n"], cheap["status"], cheap["cost"], cheap["input_tokens"]) == (30, "uncertified", None, 100)
    # The stub reports 100 tokens in and 10 out.
    assert (dear["n"], dear["status"], dear["cost"], dear["attempt"]) == (30, "certified", 0.45, 2)
    assert dear["gain"]["spearman"] == pytest.approx(1 - cheap["spearman"])
    assert "0.45" in pallye("judges", *models).out


def test_the_judges_endpoint_gets_no_other_providers_key(root, pallye):
    (root / "pallye.toml").write_text('format = 1\n[generation.judge]\nbase_url = "http://127.0.0.1:9/v1"\n')
    result = pallye("judges", "openai/a", "anthropic/b")
    assert result.code == 2 and "would get the keys" in result.err


def tokens(score, chances):
    top = [TopLogprob(token=token, logprob=math.log(chance)) for token, chance in chances.items()]
    before = ['{"reason": "', "3", '개뿐", "', "score", '":']
    return [*(Logprob(token=text, logprob=0) for text in before), Logprob(token=score, logprob=0, top_logprobs=top)]


@pytest.mark.parametrize(
    ("token", "chances", "expected"),
    [
        (" 4", {" 4": 0.6, "4": 0.1, " 5": 0.1, "\n": 0.2}, (4, 4.125)),
        ("4}", {"4}": 0.5, "3}": 0.5}, (3, 3.5)),
        (" 4", {" 4": 0.3, " 45": 0.7}, (4, None)),
        (" 4", {}, (4, None)),
        (" 2", {" 2": 1}, (4, None)),
    ],
)
def test_a_score_is_weighted_only_by_the_alternatives_to_its_own_token(token, chances, expected):
    found = weighted(Grade(reason="3개뿐", score=4), tokens(token, chances))
    assert (found.score, getattr(found, "mean", None)) == expected


@pytest.mark.slow
def test_the_card_rests_on_weighted_scores_and_gives_rho_without_them(root, stub, pallye, monkeypatch):
    def with_logprobs(reply, version, completion=stub_module._completion):
        found = completion(reply, version)
        if reply.startswith("{"):
            level, stated = int(json.loads(reply)["reason"]), json.loads(reply)["score"]
            chances = {str(stated): 0.7} | ({str(level): 0.3} if level != stated else {})
            content = [each.model_dump() for each in tokens(str(stated), chances)]
            found["choices"][0]["logprobs"] = {
                "content": [c | {"top_logprobs": c["top_logprobs"] or []} for c in content]
            }
        return found

    monkeypatch.setattr(stub_module, "_completion", with_logprobs)
    add_labels(root, levelled(30), origin="live")
    (root / "pallye.toml").write_text("format = 1\n[generation.judge]\nlogprobs = true\ntop_logprobs = 5\n")
    judge = stub.serve("j", lambda request: grade(4 if deserved(request) > 3 else 2, str(deserved(request))))
    for _ in ("as it is read", "as it is stored"):
        card = pallye("agreement", "--judge", judge, "--json").json["dimensions"]["groundedness"]
        assert (card["spearman"], round(card["spearman_unweighted"], 2)) == (1, 0.87)
        shutil.rmtree(root / "reports" / "judges" / "private", ignore_errors=True)
    assert stub.requests[0].body["top_logprobs"] == 5


def test_reworded_anchors_keep_their_labels_once_the_author_says_so_and_until_the_next_edit(root, pallye):
    def counted():
        return len(open_calibrations(Workspace(root), "a/a")["groundedness"].ratings.by_people)

    rubric = root / "rubrics" / "groundedness.yaml"
    add_labels(root, levelled(5, 100))
    edit(rubric, "핵심 주장이 근거와 어긋나거나", "아무 말이나 하거나")
    add_labels(root, levelled(30))
    assert read_offline(root, "a/a").card().status == "certified"
    for old, new in (("지어낸 것이다", "꾸며낸 것이다"), ("꾸며낸 것이다", "만들어 낸 것이다")):
        edit(rubric, old, new)
        assert counted() == 0
        assert pallye("label", "keep", "groundedness", "--json").json["labels"] == counted() == 30
        assert open_calibrations(Workspace(root), "a/a")["groundedness"].card().status == "insufficient"
        assert read_offline(root, "a/a").card().status == "certified"
    assert (pallye("label", "keep", "groundedness").code, counted()) == (2, 30)


@pytest.mark.parametrize(
    "saved", [lambda text: text.replace("\n", "\r\n"), lambda text: json.dumps(yaml.safe_load(text))]
)
def test_a_rubric_is_edited_however_it_was_saved(root, saved):
    path = root / "rubrics" / "groundedness.yaml"
    path.write_bytes(saved(path.read_text(encoding="utf-8")).encode("utf-8-sig"))
    change = RubricEdit.of(Workspace(root), "groundedness", {"version": 9, "guidelines": ["하나: 둘"]})
    path.write_bytes(change.after.encode())
    assert Workspace(root).read_rubrics()["groundedness"] == change.rubric and change.rubric.version == 9
