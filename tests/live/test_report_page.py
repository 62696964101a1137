from pathlib import Path

import pytest

from pallye.promotion.comparison import compare_outcomes
from pallye.promotion.outcomes import Count, Outcome, Outcomes
from pallye.promotion.retirement import Retired
from pallye.promotion.stored import ComparedRun, RunAnswers, ShownAnswer, ShownCase
from pallye.report.cases import comparison_page
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.settings import Thresholds
from support.labels import add_labels, faithful_judge, levelled, only_rubric
from support.pages import opened_fact
from support.suites import grade

pytestmark = pytest.mark.live


@pytest.mark.parametrize("width", [1200, 390])
def test_the_report_leads_with_the_verdict_fits_the_screen_and_loads_nothing(workspace, pallye, browse, width):
    result = pallye("eval", "--model", "scripted/bad", "--case", "suncream-fatigue", "--json")
    report = Path(result.json["report"])

    def look(page):
        assert page.locator("h1").inner_text() == "Reject"
        assert page.locator("h1").bounding_box()["y"] < 200
        assert page.locator(".fill.bad").evaluate_all("bars => bars.filter(bar => bar.offsetWidth).length") == 2
        case = page.locator("#suncream-why-cpa")
        case.get_by_text("Evidence (").click()
        case.get_by_text("요인별 몫").first.wait_for()
        return page.evaluate("document.documentElement.scrollWidth")

    assert browse(report, look, width) == (width, [report.as_uri()])


@pytest.mark.parametrize("width", [1200, 390])
def test_a_figure_in_the_report_opens_its_fact(workspace, pallye, browse, width):
    result = pallye("eval", "--model", "recorded/after", "--case", "cica-cpa-rise-by-ad", "--epochs", 1, "--json")
    fact, _ = browse(
        Path(result.json["report"]), lambda page: opened_fact(page, page.locator("button.figure").first), width
    )
    assert "캠페인 전체의 2026년 7월 6일~12일 CPA: 17,203원" in fact


@pytest.mark.parametrize("width", [1200, 390])
def test_the_report_card_plots_every_item_and_fits_the_screen(workspace, pallye, stub, browse, width):
    only_rubric(workspace)
    add_labels(workspace, levelled(30), note="숫자가 근거와 다름")
    judge = stub.serve("j", lambda request: grade(5) if "답 0 " in request.question else faithful_judge(request))
    report = Path(pallye("agreement", "--judge", judge, "--json").json["report"])

    def look(page):
        assert sum(int(count or 0) for count in page.locator(".confusion span").all_inner_texts()) == 30
        assert "숫자가 근거와 다름" in page.locator(".disagreement").inner_text()
        return page.evaluate("document.documentElement.scrollWidth")

    assert browse(report, look, width) == (width, [report.as_uri()])


def run_of(name, size, changed):
    """A stored run of made-up answers. Those whose numbers are in `changed` are reworded, and fail."""

    def case(number):
        fails = number in changed
        text = f"질문 {number}의 답입니다. ROAS는 {'갑절' if fails else '199.7%'}이고 <b>목표</b>에 못 미칩니다."
        answers = [
            ShownAnswer(
                epoch=epoch,
                mark="failed" if fails else "passed",
                reasons=["should give the figure 199.7%"] if fails else [],
                failures=["mental_arithmetic"] if fails and number % 2 else [],
                judgements={"groundedness": Grade(score=4, reason=f"심사 이유 {number}번")},
                turns=[TurnRecord(question=f"질문 {number}", answer=text)],
            )
            for epoch in (1, 2, 3)
        ]
        count, split = Count(answers=3, passed=0 if fails else 3), "tune" if number % 10 else "holdout"
        shown = ShownCase(dimensions=["groundedness" if number % 4 else "timeliness"], answers=answers)
        return Outcome(scenario=f"s{number % 50}", split=split, epochs=count), shown

    cases = {f"case-{number}": case(number) for number in range(size)}
    return ComparedRun(
        Outcomes(label=name, cases={key: outcome for key, (outcome, _) in cases.items()}),
        RunAnswers(format=1, run=name, cases={key: shown for key, (_, shown) in cases.items()}),
    )


@pytest.mark.parametrize("width", [1200, 390])
def test_a_thousand_cases_are_compared_filtered_searched_and_linked(tmp_path, browse, width):
    base, new = run_of("base", 1000, {901}), run_of("new", 1000, {990, 991, 992, 993})
    comparison = compare_outcomes(base.outcomes, new.outcomes, Retired(format=1), Thresholds(), show_holdout=False)
    (report := tmp_path / "compare.html").write_text(comparison_page(base, new, comparison, False), encoding="utf-8")

    def look(page):
        def shown():
            return page.evaluate("[...document.querySelectorAll('.case:not([hidden])')].map(row => row.id)")

        assert shown()[:4] == ["case-991", "case-992", "case-993", "case-901"] and len(shown()) == 900
        assert page.locator("#case-991 del").all_inner_texts() == ["199.7%이고"]
        assert page.locator("#case-991 ins").all_inner_texts() == ["갑절이고"]
        assert "<b>목표</b>" in page.locator("#case-991").inner_text()
        for name, value, left in (
            ("result", "flipped", 4),
            ("failure", "mental_arithmetic", 3),
            ("scenario", "s43", 1),
        ):
            page.select_option(f"[name={name}]", value)
            assert len(shown()) == left
        page.select_option("[name=dimension]", "timeliness")
        assert shown() == []
        page.evaluate("location.hash = 'case-555'")
        page.wait_for_selector("#case-555[open]")
        assert 0 <= page.locator("#case-555").bounding_box()["y"] < 900
        page.fill("[name=text]", "심사 이유 777번")
        assert shown() == ["case-777"]
        return page.evaluate("document.documentElement.scrollWidth")

    assert browse(report, look, width) == (width, [report.as_uri()])
    assert "case-990" not in report.read_text(encoding="utf-8")
