"""Steps that the browser tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def opened_fact(page, figure):
    """Opens a figure's fact by keyboard, and closes it again."""
    fact = page.locator(".fact:popover-open")
    figure.press("Enter")
    text = fact.inner_text()
    box = fact.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= page.viewport_size["width"]
    page.keyboard.press("Escape")
    expect(fact).to_have_count(0)
    return text


def assert_accessible(page):
    """axe-core finds no violation of any of its rules, and nothing reaches beyond the screen's width."""
    found = Axe().run(page).response["violations"]
    assert [(each["id"], [node["target"] for node in each["nodes"]]) for each in found] == [], page.url
    widths = (
        "[document.documentElement, document.querySelector('#content')].map(e => e && e.scrollWidth - e.clientWidth)"
    )
    assert not any(page.evaluate(widths)), page.url


def tab_to(page, target):
    """Reach a control with the Tab key alone."""
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")
