"""Write the synthetic campaign rows of the golden worlds and of the sample campaign.

The output is committed and frozen: cases quote its figures. Run this to add a campaign; existing ones are left alone.
Each world's world.yaml says in words what is planted here.
"""

import tempfile
import zlib
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from pallye_agent.data.exports import ReadOptions, read_export
from pallye_agent.data.imports import store
from pallye_agent.workspace.imports.stored import AMOUNTS, NAMES, Vat

ROOT = Path(__file__).parents[1]


@dataclass
class Ad:
    name: str
    spend: float
    cpm: float
    ctr: float
    cvr: float
    aov: float
    # From this date on, a rate is multiplied by this much.
    shifts: list[tuple[str, str, float]] = field(default_factory=list)
    since: str = "2000-01-01"

    def rate(self, name: str, day: date) -> float:
        factors = [factor for start, what, factor in self.shifts if what == name and str(day) >= start]
        return getattr(self, name) * float(np.prod(factors))


def simulate(ads: list[Ad], first: str, last: str, seed: str) -> pd.DataFrame:
    random = np.random.default_rng(zlib.crc32(seed.encode()))
    rows = []
    for stamp in pd.date_range(first, last):
        day = stamp.date()
        for ad in (ad for ad in ads if str(day) >= ad.since):
            noise = random.lognormal(0, [0.05, 0.04, 0.05, 0.07, 0.03])
            spend = round(ad.rate("spend", day) * (1.15 if day.weekday() >= 5 else 1) * noise[0])
            impressions = round(spend / (ad.rate("cpm", day) * noise[1]) * 1000)
            clicks = random.binomial(impressions, ad.rate("ctr", day) * noise[2])
            conversions = random.binomial(clicks, ad.rate("cvr", day) * noise[3])
            revenue = round(conversions * ad.rate("aov", day) * noise[4], -2)
            reach = round(impressions / 1.3)
            rows.append((stamp, stamp, "", "", ad.name, spend, impressions, clicks, conversions, revenue, reach))
    return pd.DataFrame(rows, columns=["start", "end", *NAMES, *AMOUNTS]).astype(
        {"conversions": float, "clicks": float, "impressions": float}
    )


def save(folder: Path, campaign: str, *sources: tuple[str, Vat, pd.DataFrame]) -> None:
    if not (folder / campaign / "imports").exists():
        for source, vat, rows in sources:
            with tempfile.TemporaryDirectory() as scratch:
                rows.drop(columns="end").rename(columns={"start": "day"}).to_csv(
                    path := Path(scratch) / "rows.csv", index=False
                )
                store(
                    [read_export(path, ReadOptions(source=source, currency="KRW", vat=vat))],
                    folder,
                    campaign,
                    is_named=True,
                )


def meta(rows: pd.DataFrame) -> tuple[str, Vat, pd.DataFrame]:
    return "meta", "excluded", rows


def naver(rows: pd.DataFrame) -> tuple[str, Vat, pd.DataFrame]:
    return "naver", "included", rows.assign(reach=np.nan)


def beauty() -> None:
    folder, span = ROOT / "golden/worlds/beauty/campaigns", ("2026-06-01", "2026-07-14")
    worn = [("2026-07-06", "ctr", 0.5)]
    sun = [
        Ad("물놀이 릴스", 520_000, 9_000, 0.021, 0.036, 38_000, worn),
        Ad("백탁 비교 영상", 230_000, 9_500, 0.018, 0.038, 39_000),
        Ad("성분 카드", 150_000, 8_200, 0.013, 0.040, 37_000),
    ]
    save(folder, "suncream", meta(simulate(sun, *span, "suncream-2")))

    auction = [("2026-07-06", "cpm", 1.45)]
    cica = [
        Ad("진정 루틴 영상", 420_000, 8_000, 0.017, 0.042, 34_000, auction),
        Ad("제형 클로즈업", 330_000, 8_400, 0.016, 0.044, 33_000, auction),
    ]
    save(folder, "cica", meta(simulate(cica, *span, "cica")))

    tint = [Ad("A 발색 컷", 14_000, 7_000, 0.016, 0.02, 19_000), Ad("B 착용 영상", 14_000, 7_000, 0.017, 0.02, 19_000)]
    rows = simulate(tint, "2026-07-11", "2026-07-14", "tint")
    rows["conversions"] = [1, 0, 0, 1, 1, 0, 1, 0]
    save(folder, "tint", meta(rows.assign(revenue=rows["conversions"] * 19_000)))

    lag = [("2026-07-14", "cvr", 0.45)]
    serum = [
        Ad("아침 루틴 릴스", 480_000, 11_000, 0.018, 0.040, 52_000, lag),
        Ad("후기 캐러셀", 320_000, 10_000, 0.014, 0.046, 54_000, lag),
    ]
    save(folder, "serum", meta(simulate(serum, *span, "serum")))

    keywords = [
        Ad("토너패드", 110_000, 14_000, 0.02, 0.075, 31_000),
        Ad("각질 패드", 55_000, 12_000, 0.02, 0.07, 31_000),
        Ad("화장솜", 70_000, 16_000, 0.02, 0.0, 31_000),
        Ad("닦토 추천", 22_000, 10_000, 0.02, 0.08, 31_000),
        Ad("비건 토너패드", 250, 14_000, 0.02, 0.0, 31_000),
    ]
    social = [Ad("패드 사용법 릴스", 260_000, 8_500, 0.016, 0.05, 31_000)]
    save(folder, "tonerpad", naver(simulate(keywords, *span, "pad-n")), meta(simulate(social, *span, "pad-m")))


def lipbalm() -> None:
    """Meta by placement with carts and video plays, a Naver report that ends early, and the shop's own sales."""
    folder, span = ROOT / "golden/worlds/beauty/campaigns", ("2026-06-01", "2026-07-14")
    dearer = [("2026-07-10", "cpm", 1.7)]
    names = {"후기 영상": [], "후기 카드": [], "발색 컷": dearer, "할인 배너": []}
    parts = [
        simulate(
            [Ad(name, 60_000, cpm, ctr, 0.05, 19_000, shifts) for name, shifts in names.items()], *span, place
        ).assign(placement=place)
        for place, cpm, ctr in (("Reels", 7_000, 0.02), ("Feed", 9_000, 0.016))
    ]
    social, random = pd.concat(parts, ignore_index=True), np.random.default_rng(0)
    social["carts"] = social["conversions"] + random.binomial(social["clicks"].astype(int), 0.15)
    social["3초 재생"] = random.binomial(social["impressions"].astype(int), 0.2)
    prices = {"립밤": (90_000, 21_000), "컬러 립밤": (40_000, 27_000), "입술 각질": (20_000, 12_000)}
    keywords = [Ad(name, *each, 0.03, 0.06, 19_000) for name, each in (prices | {"립밤 선물": (300, 60_000)}).items()]
    search = simulate(keywords, span[0], "2026-07-08", "lipbalm-n").rename(columns={"ad": "keyword"})
    claimed = social.groupby("start", as_index=False)[["revenue", "conversions"]].sum()
    sold = {"결제금액": (claimed["revenue"] * 0.7).round(-2), "주문수": (claimed["conversions"] * 0.7).round()}
    shop = claimed.assign(end=0, **sold)
    save(
        folder,
        "lipbalm",
        meta(social),
        naver(search),
        ("shop", "unknown", shop.drop(columns=["revenue", "conversions"])),
    )


def food() -> None:
    folder, span = ROOT / "golden/worlds/food/campaigns", ("2026-10-01", "2026-11-18")
    sold_out = [("2026-11-09", "cvr", 0.52)]
    granola = [
        Ad("요거트볼 영상", 380_000, 7_500, 0.019, 0.045, 29_000, sold_out),
        Ad("원물 클로즈업", 270_000, 7_200, 0.016, 0.048, 28_000, sold_out),
    ]
    save(folder, "granola", meta(simulate(granola, *span, "granola")))

    discount = [("2026-11-09", "aov", 0.6), ("2026-11-09", "cvr", 1.2)]
    kombucha = [
        Ad("탄산 ASMR", 350_000, 7_000, 0.018, 0.04, 36_000, discount),
        Ad("오피스 브이로그", 250_000, 7_400, 0.017, 0.042, 35_000, discount),
    ]
    save(folder, "kombucha", meta(simulate(kombucha, *span, "kombucha")))

    keywords = [
        Ad("밀키트", 160_000, 9_000, 0.006, 0, 0),
        Ad("부대찌개 밀키트", 70_000, 15_000, 0.034, 0, 0),
        Ad("캠핑 음식", 45_000, 8_000, 0.012, 0, 0),
    ]
    rows = simulate(keywords, "2026-10-01", "2026-11-10", "mealkit").assign(conversions=np.nan, revenue=np.nan)
    save(folder, "mealkit", naver(rows))

    arms = [
        Ad("A 운동 직후", 150_000, 8_000, 0.014, 0.05, 27_000),
        Ad("B 오후 간식", 150_000, 8_000, 0.019, 0.037, 27_000),
    ]
    rows = simulate(arms, "2026-11-02", "2026-11-15", "proteinbar")
    lost = (rows["ad"] == arms[0].name) & (rows["start"] == "2026-11-06")
    rows.loc[lost, ["impressions", "clicks", "conversions", "revenue"]] = np.nan
    save(folder, "proteinbar", ("table", "excluded", rows.assign(reach=np.nan)))

    gap = pd.date_range("2026-10-24", "2026-10-25")
    tteok = [
        Ad("패키지 사진", 240_000, 5_000, 0.008, 0.045, 24_000),
        Ad("치즈 늘리기 영상", 240_000, 5_200, 0.017, 0.046, 24_000, since="2026-11-09"),
    ]
    rows = simulate(tteok, *span, "tteokbokki")
    save(folder, "tteokbokki", ("kakao", "unknown", rows[~rows["start"].isin(gap)]))


def sample() -> None:
    ads = [
        Ad("겨울 보습 릴스", 400_000, 9_000, 0.02, 0.04, 36_000, [("2026-12-21", "ctr", 0.58)]),
        Ad("발림성 비교 영상", 220_000, 9_400, 0.017, 0.041, 37_000),
        Ad("선물 세트 카드", 140_000, 8_000, 0.012, 0.038, 58_000),
    ]
    save(ROOT / "campaigns", "sample", meta(simulate(ads, "2026-11-16", "2026-12-27", "sample")))


if __name__ == "__main__":
    beauty()
    lipbalm()
    food()
    sample()
