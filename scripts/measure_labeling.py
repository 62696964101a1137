"""What labeling asks of a rater: keys and characters for an item in a browser, and simulated items for a certificate.

    python scripts/measure_labeling.py

It labels a scripted answer to every shipped case, in a temporary workspace. No person is timed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from playwright.sync_api import sync_playwright

from pallye.calibration.rule import Rated, certify
from pallye.simulation.judges import judge_with
from pallye.suite.starter import create_workspace
from pallye_agent.workspace.settings import Certification

DRAWS, CHECK_EVERY = 200, 10


@dataclass(frozen=True)
class Screen:
    # Characters on view without a tap, not counting white space: of the conversation, and of each dimension asked.
    conversation: int
    dimensions: dict[str, int]


def screens(link: str) -> Iterator[Screen]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)

        def characters(selector: str) -> int:
            return len("".join(page.locator(selector).inner_text().split()))

        for position in range(int(page.locator("header progress").get_attribute("max") or 0)):
            page.wait_for_selector(f'[data-position="{position}"] .row.active')
            conversation, dimensions = characters(".turn"), {}
            page.keyboard.press("0")
            for _ in range(page.locator(".scale").count()):
                dimensions[page.locator(".row.active").get_attribute("data-name") or ""] = characters(".row.active")
                page.keyboard.press("0")
            page.keyboard.press("Enter")
            yield Screen(conversation, dimensions)


def settled_at(rho: float, most: int, random: np.random.Generator) -> tuple[int, str]:
    """After how many scores a made-up judge's first attempt is settled on one dimension, and how."""
    items = [Rated("", [human], judge) for human, judge in judge_with(rho).beside_people(most, random).T.tolist()]
    for size in range(30, most + 1, CHECK_EVERY):
        if (status := certify(items[:size], Certification(), True, 1).status) != "insufficient":
            return size, status
    return most + 1, "insufficient"


def simulate(seen: list[Screen], rho: float, random: np.random.Generator) -> str:
    names = sorted({name for screen in seen for name in screen.dimensions})
    stops, rows = [settled_at(rho, len(seen), random) for _ in range(DRAWS)], []
    for _ in range(1000):
        drawn = {name: stops[random.integers(DRAWS)] for name in names}
        lacking, items, scores, read = {name: size for name, (size, _) in drawn.items()}, 0, 0, 0
        for screen in (seen[place] for place in random.permutation(len(seen))):
            if asked := [name for name in screen.dimensions if lacking[name]]:
                items, scores = items + 1, scores + len(asked)
                read += screen.conversation + sum(screen.dimensions[name] for name in asked)
                lacking |= {name: lacking[name] - 1 for name in asked}
        certified = all(status == "certified" and not lacking[name] for name, (_, status) in drawn.items())
        # With no dimension dropped and all of them asked, labeling goes on until the last is settled.
        rows.append((items, scores, 2 * items + scores, read, certified, min(len(seen), max(drawn.values())[0])))
    items, scores, keys, read, certified, all_asked = np.mean(rows, axis=0)
    return (
        f"rho {rho}: {items:.0f} items, {scores:.0f} scores, {keys:.0f} keys, {read:,.0f} characters, "
        f"certified on all {certified:.0%}; {all_asked:.0f} items if every dimension is asked to the end"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        options = ["--rater", "script", "--kind", "model", "--size", "200", "--seed", "0", "--port", "0", "--json"]
        command, root = [sys.executable, "-m", "pallye", "label", *options], create_workspace(Path(folder) / "w").root
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                seen = list(screens(json.loads(next(iter(server.stdout or ())))["links"]["script"]))
            finally:
                server.kill()
    print(
        f"{len(seen)} items: {fmean(2 + len(each.dimensions) for each in seen):.1f} keys, "
        f"{fmean(each.conversation for each in seen):.0f} characters of conversation and evidence, "
        f"{fmean(sum(each.dimensions.values()) for each in seen):.0f} of anchors",
        flush=True,
    )
    for rho in map(float, sys.argv[1:] or ("0.5", "0.8", "0.9")):
        print(simulate(seen, rho, np.random.default_rng(0)), flush=True)
