from pathlib import Path

import pytest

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
