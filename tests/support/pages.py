"""Steps that the browser tests share."""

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
