from pathlib import Path

import pytest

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
        assert "요인별 몫" in case.inner_text()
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
