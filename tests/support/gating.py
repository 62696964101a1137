"""A workspace with a certified judge, and a made-up marketer who does the review."""

import csv
import re

from support.labels import add_labels, levelled, only_rubric
from support.suites import simple_suite

MODELS = '[models]\ndefault = "openai-api/stub/m"\njudge = "openai-api/stub/j"\n'
# Six cases can meet these, which keeps the tests quick.
LENIENT = "[eval]\nepochs = 1\n[promotion]\npass_rate = 0.3\nmargin = 0.6\ndrop_significance = 0.07\n"
PRECEDENT = {"precedent": {"reason": "숫자가 없다", "source": "a test"}}


def certify(root, pallye, size, settings=""):
    only_rubric(root)
    simple_suite(root, size)
    (root / "pallye.toml").write_text(f"format = 1\n{MODELS}{settings}")
    add_labels(root, levelled(30))
    assert pallye("agreement").code == 0


def label_by_sheet(root, pallye, options, cells, rows=None):
    """Export a sheet, put `cells(case number)` in its rows about cases, and import it. Returns the rows."""
    path = root / "sheet.csv"
    assert pallye("label", "export", path, *options).code == 0
    with path.open(encoding="utf-8-sig", newline="") as file:
        sheet = list(csv.DictReader(file))
    for row in sheet[:rows]:
        if number := re.search(r"(\d+)번째", row["질문"]):
            row |= cells(int(number[1]))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, sheet[0])
        writer.writeheader()
        writer.writerows(sheet)
    assert pallye("label", "import", path).code == 0
    path.unlink()
    return sheet


def review(root, pallye, verdict=lambda number: "쓴다", rater="검토자", rows=None):
    return label_by_sheet(root, pallye, ["--review", "--rater", rater], lambda number: {"판정": verdict(number)}, rows)


def promote(root, pallye):
    assert pallye("gate", "--first").code == 3
    review(root, pallye)
    promoted = pallye("gate", "--first", "--json")
    assert promoted.code == 0
    return promoted.json
