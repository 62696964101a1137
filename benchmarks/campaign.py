import shutil
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import PALLYE, PYTHON, Took, milliseconds, process, side_by_side
from pallye.suite.starter import create_workspace
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.tools.lookup import GetMetrics
from pallye_agent.tools.tool import ToolContext
from pallye_agent.workspace.world import open_world

DAYS, ADS = 500, 2000


def _export(path: Path) -> None:
    random, size = np.random.default_rng(0), DAYS * ADS
    columns = {
        "일": np.repeat(pd.date_range("2025-01-01", periods=DAYS).strftime("%Y-%m-%d"), ADS),
        "캠페인 이름": np.tile([f"캠페인 {n % 20}" for n in range(ADS)], DAYS),
        "광고 이름": np.tile([f"소재 {n}" for n in range(ADS)], DAYS),
    }
    most = {"지출 금액 (KRW)": 90_000, "노출": 20_000, "링크 클릭": 300, "구매": 9, "구매 전환값": 300_000}
    amounts = {name: random.integers(top // 2, top, size) for name, top in most.items()}
    pd.DataFrame(columns | amounts).to_csv(path, index=False)


def measure(folder: Path) -> Iterator[str]:
    root = create_workspace(folder / "workspace").root
    _export(root / "big.csv")

    def imported() -> Took:
        shutil.rmtree(root / "campaigns" / "big", ignore_errors=True)
        return process(root, PALLYE, "import", "big.csv", "--campaign", "big")

    peer = partial(process, root, PYTHON, "-c", "import pandas; pandas.read_csv('big.csv')")
    yield f"import {side_by_side(imported, peer, 'pandas.read_csv')}"
    context = ToolContext(open_world(root, "big", date(2026, 5, 16), EmbeddedIndex), CheckContext([], []), [])
    for name, start in (("a week", "2026-05-08"), ("30 days", "2026-04-15"), ("all rows", "2025-01-01")):
        asked = {"campaign": "big", "start": start, "end": "2026-05-14" if start > "2026" else "2026-05-15"}
        tools = (GetMetrics.model_validate(asked | {"by": by}) for by in (None, "ad"))
        total, by_ad = (milliseconds([partial(tool.measure, context)] * 8, 50) for tool in tools)
        yield f"a warm query of {name} {total:.0f} ms, and by ad {by_ad:.0f} ms"
