import shutil
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import PALLYE, PYTHON, Took, milliseconds, process, side_by_side
from pallye.suite.starter import create_workspace
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.tools.tool import ToolContext
from pallye_agent.workspace.world import open_world

DAYS, ADS, AGES = 100, 2000, ["18-24", "25-34", "35-44", "45-54", "55+"]
_COUNTS = {
    "노출": 20_000, "도달": 9_000, "링크 클릭": 300, "클릭(전체)": 600, "구매": 9, "구매 전환값": 300_000,
    "장바구니에 담기": 40, "결제 시작": 20, "페이지 조회": 250, "동영상 재생": 9_000, "동영상 3초 이상 재생": 3_000,
    "ThruPlay": 900, "게시물 공감": 60, "게시물 저장": 15,
}  # fmt: skip
QUERIES: dict[str, dict[str, Any]] = {
    "a week's totals": {"start": "2026-04-01", "end": "2026-04-07"},
    "all totals": {},
    "by ad": {"by": "ad"},
    "by day": {"by": "day"},
    "by weekday and age, for names with a word": {
        "by": ["weekday", "age"],
        "where": [{"name": "ad", "op": "contains", "values": ["1"]}],
    },
    "the best ads above a spend": {
        "by": "ad",
        "order": "roas",
        "where": [{"name": "spend", "op": ">=", "values": [33_750_000]}],
    },
    "two periods by placement": {
        "by": "placement",
        "start": "2026-02-20",
        "base_start": "2026-01-01",
        "base_end": "2026-02-19",
    },
    "a million groups": {"by": ["day", "ad", "age"], "order": "cpa"},
}


def _export(path: Path) -> None:
    """30 columns in Meta's layout: 8 of text, 15 amounts and 7 rates."""
    random, size = np.random.default_rng(0), DAYS * ADS * len(AGES)
    day, ad, age = np.unravel_index(np.arange(size), (DAYS, ADS, len(AGES)))
    rows = pd.DataFrame(
        {
            "일": pd.date_range("2026-01-01", periods=DAYS).strftime("%Y-%m-%d")[day],
            "캠페인 이름": pd.Index([f"캠페인 {n}" for n in range(20)])[ad % 20],
            "광고 세트 이름": pd.Index([f"세트 {n}" for n in range(200)])[ad % 200],
            "광고 이름": pd.Index([f"소재 {n}" for n in range(ADS)])[ad],
            "연령": pd.Index(AGES)[age],
            "성": random.choice(["female", "male", "unknown"], size),
            "노출 위치": random.choice(["Feed", "Reels", "Stories", "Explore"], size),
            "광고 게재": random.choice(["active", "inactive"], size),
            "지출 금액 (KRW)": random.integers(45_000, 90_000, size),
        }
        | {name: random.integers(top // 2, top, size) for name, top in _COUNTS.items()}
    )
    for name in ("CPC", "CPM", "CTR", "빈도", "결과당 비용", "구매 ROAS", "평균 구매 전환값"):
        rows[name] = random.lognormal(2, 1, size).round(6)
    rows.to_csv(path, index=False)


def queries(root: Path) -> Iterator[str]:
    context = ToolContext(open_world(root, "big", date(2026, 4, 11), EmbeddedIndex), CheckContext([], []), [])
    for name, asked in QUERIES.items():
        tool = GetMetrics.model_validate({"campaign": "big", "start": "2026-01-01", "end": "2026-04-10"} | asked)
        yield f"a warm query, {name}: {milliseconds([partial(tool.measure, context)] * 8, 50):.0f} ms"


def measure(folder: Path) -> Iterator[str]:
    root = create_workspace(folder / "workspace").root
    _export(root / "big.csv")

    def imported() -> Took:
        shutil.rmtree(root / "campaigns" / "big", ignore_errors=True)
        return process(root, PALLYE, "import", "big.csv", "--campaign", "big")

    peer = partial(process, root, PYTHON, "-c", "import pandas; pandas.read_csv('big.csv')")
    yield f"import {side_by_side(imported, peer, 'pandas.read_csv')}"
    cold = process(root, PALLYE, "metrics", "--campaign", "big", "--by", "ad", "--top", 9)
    yield f"a query from the command line {cold}"
    yield from queries(root)
