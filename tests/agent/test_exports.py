"""The exports here are synthetic, in the platforms' layouts."""

import openpyxl
import pandas as pd
import pytest

from pallye_agent.workspace.campaign import Campaign
from support.suites import shared, write_yaml

META = [
    ["일", "광고 이름", "지출 금액 (KRW)", "노출", "링크 클릭", "구매", "구매 전환값"],
    ["2026-07-13", "망원동 달빛빵집", "12000", "4000", "80", "3", "90000"],
    ["2026-07-13", "망원동 달빛빵집", "8000", "1000", "20", "", ""],
    ["2026-07-14", "전체", "30000", "5000", "50", "2", "60000"],
]
TOTALS = {"spend": 50000, "impressions": 10000, "clicks": 150, "conversions": 5, "revenue": 150000, "roas": 3}


def csv(rows, separator=","):
    return "\n".join(separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in rows) + "\n"


def replaced(*pairs, separator=","):
    changes = dict(zip(pairs[::2], pairs[1::2], strict=True))
    return csv([[changes.get(cell, cell) for cell in row] for row in META], separator)


@pytest.fixture
def load(workspace, pallye):
    def run(content, *options, campaign="real"):
        path = workspace / "export.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return pallye("import", path, "--campaign", campaign, "--json", *options)

    return run


@pytest.mark.parametrize(
    "content",
    [
        csv(META),
        csv(META).encode("utf-8-sig"),
        csv(META).encode("cp949"),
        csv(META, "\t").encode("utf-16"),
        csv(META, ";").replace("\n", "\r\n"),
        "7월 보고서\n\n" + csv(META).replace("\n", "\n,,,,,,\n"),
        csv([META[0], ["", "", "50000", "10000", "150", "5", "150000"], *META[1:]]),
        csv([*META, ["합계", "", "50000", "10000", "150", "5", "150000"]]),
        replaced("12000", "₩12,000", "4000", "4,000"),
        replaced("12000", "1.200E+04"),
        replaced("12000", "12.000,00", "4000", "4.000", separator=";"),
        replaced("2026-07-13", "2026. 7. 13.", "2026-07-14", "2026년 7월 14일 (화)"),
        replaced("2026-07-13", "7/13/2026", "2026-07-14", "Jul 14, 2026"),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, pallye, content):
    result = load(content).json
    assert (result["rows"], result["period"]) == (3, {"start": "2026-07-13", "end": "2026-07-14"})
    assert result["totals"].items() >= TOTALS.items()
    assert pallye("metrics", "--campaign", "real", "--json").json.items() >= TOTALS.items()


def test_a_workbook_reads_like_its_csv(workspace, pallye):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("보고서")
    for row in [["제목"], [], *META]:
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save("export.xlsx")
    assert pallye("import", "export.xlsx", "--campaign", "real", "--json").json["totals"].items() >= TOTALS.items()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (replaced("8000", "팔천"), "line 3, column '지출 금액 (KRW)': '팔천' is not a number"),
        (replaced("8000", "-8000"), "cannot be negative"),
        (replaced("8000", "8.000"), "may hold a decimal point"),
        (replaced("2026-07-13", "01/02/2026", "2026-07-14", "02/02/2026"), "--date-order"),
        (replaced("2026-07-14", "2026-02-30"), "line 4, column '일': '2026-02-30' is not a date"),
        (replaced("지출 금액 (KRW)", "메모"), "no column for spend"),
        (replaced("지출 금액 (KRW)", "지출 금액"), "--currency"),
        (csv([*META, ["", "", "777", "1", "1", "1", "1"]]), "not the total of the others"),
        (csv(META)[:-14], "line 4: 4 cells under a header of 7"),
        (csv(META[:1]), "no rows"),
        ("", "empty"),
        (bytes(range(256)) * 4, "export.csv"),
    ],
    ids=range(12),
)
def test_a_bad_file_names_its_cause_and_stores_nothing(load, workspace, content, cause):
    result = load(content)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
    assert not (workspace / "campaigns" / "real").exists()


def test_importing_again_never_doubles_the_spend(load, pallye):
    load(csv(META))
    assert load(csv(META)).json["unchanged"]
    restated = load(csv([META[0], ["2026-07-14", "전체", "31000", "5000", "50", "4", "99000"]]))
    assert restated.json["replaced"] == 1
    assert pallye("metrics", "--campaign", "real", "--json").json["spend"] == 51000


def test_spend_from_two_platforms_is_added_without_vat(load, pallye):
    load(csv(META))
    load('일별,키워드,노출수,클릭수,"총비용(VAT포함,원)"\n2026.07.14.,크림,100,5,11000\n')
    totals = pallye("metrics", "--campaign", "real", "--json").json
    assert (totals["spend"], totals["vat"]) == (60000, "excluded")


def test_what_cannot_be_added_is_refused(load):
    load(csv(META))
    assert "USD" in load(replaced("지출 금액 (KRW)", "지출 금액 (USD)")).err
    kakao = "일,소재 이름,비용,노출수,클릭수\n2026-07-14,떡,1000,10,1\n"
    assert "--vat" in load(kakao).err
    assert load(kakao, "--vat", "excluded").code == 0
    assert "synthetic" in load(csv(META), campaign="sample").err
    assert load(csv(META), campaign="../outside").code == 2


def test_results_count_as_conversions_only_when_they_are_purchases(load):
    header = "Day,Ad name,Amount spent (USD),Result type,Results\n"
    assert load(header + "2026-07-14,a,10,Link clicks,70\n").json["totals"]["conversions"] is None
    assert load(header + "2026-07-14,a,10,Website purchases,2\n2026-07-14,b,30,,\n").json["totals"]["cpa"] == 20


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        (
            "meta_ads_daily_en.csv",
            385,
            {"spend": 96565.47, "revenue": 94465.44, "impressions": 3516439, "clicks": 53649},
        ),
        ("control_group.csv", 30, {"spend": 68653, "cpa": pytest.approx(4.41, abs=0.005)}),
        ("test_group.csv", 30, {"spend": 76892, "cvr": pytest.approx(0.0864, abs=5e-5)}),
        ("google_ads_campaign_report.csv", 2, {"spend": 2565.93, "impressions": 46168, "clicks": None}),
        (
            "meta_ko_daily",
            1217,
            {"spend": 5001082, "impressions": 148571, "clicks": None, "all_clicks": 2010}
            | {"conversions": 104, "revenue": 7628500, "carts": 287},
        ),
        (
            "meta_age_gender_en.csv",
            2663,
            {
                "spend": pytest.approx(15977.90, abs=0.005),
                "impressions": 770113,
                "clicks": 4704,
                "leads": 1581,
                "conversions": None,
            },
        ),
        (
            "google_ads_keyword_report.csv",
            3074,
            {
                "spend": 237661.61,
                "impressions": 1594393,
                "clicks": 131537,
                "conversions": 6050.04,
                "revenue": 822464.35,
            },
        ),
        (
            "tiktok_daily_en.csv",
            449,
            {"spend": pytest.approx(61554.92, abs=0.005), "clicks": pytest.approx(11130.48, abs=0.005)},
        ),
        ("naver_searchad_keyword_report.xls", 1381, {"spend": 52366941, "ctr": pytest.approx(0.0015, abs=5e-6)}),
    ],
)
def test_real_exports_give_their_check_values(workspace, pallye, name, rows, expected):
    currency = ["--currency", "USD"] if "tiktok" in name else []
    assert pallye("import", shared(f"exports/{name}"), "--campaign", "real", "--json", *currency).json["rows"] == rows
    totals = pallye("metrics", "--campaign", "real", "--json").json
    assert {metric: totals[metric] for metric in expected} == expected


def test_ask_on_the_real_export_gives_the_pooled_figures(workspace, pallye):
    pallye("import", shared("exports/meta_ads_daily_en.csv"), "--campaign", "real")
    result = pallye("ask", "성과 어때?", "--campaign", "real", "--json").json
    assert result["degraded"]
    for figure in ("96,565.47", "94,465.44", "3,516,439", "53,649", "0.978"):
        assert figure in result["answer"]


def test_an_import_can_be_undone_and_made_again(load, pallye):
    def spend():
        return pallye("metrics", "--campaign", "real", "--json").json["spend"]

    later = csv([META[0], ["2026-07-14", "전체", "31000", "5000", "50", "4", "99000"]])
    load(csv(META))
    load(later)
    assert (pallye("import", "--undo", "--campaign", "real").code, spend()) == (0, 50000)
    assert (load(later).json["replaced"], spend()) == (1, 51000)
    assert (load(later, "--source", "second account").json["replaced"], spend()) == (0, 82000)
    assert pallye("import", "--undo", "--campaign", "sample").code == 2


def test_an_unknown_column_is_mapped_by_option_or_by_a_platform_file(load, workspace):
    content = "기준일,집행액,탭\n2026-07-14,1000,7\n"
    assert "--column spend=NAME" in load(content).err
    options = ["--currency", "KRW", "--column", "day=기준일", "--column", "spend=집행액"]
    assert "'없는 열'" in load(content, *options, "--column", "clicks=없는 열").err
    assert load(content, *options, "--column", "clicks=탭").json["totals"]["clicks"] == 7
    (workspace / "platforms").mkdir()
    columns = {"day": ["기준일"], "spend": ["집행액"], "clicks": ["탭"]}
    write_yaml(
        workspace / "platforms" / "toss.yaml", {"format": 1, "vat": "excluded", "currency": "KRW", "columns": columns}
    )
    assert load(content, campaign="other").json.items() >= {"source": "toss", "vat": "excluded"}.items()


KAKAO = "일\t캠페인 이름\t소재 이름\t비용\t노출수\t도달수\t구매(7일)\n2026-07-14\t가\t다\t1,100\t90\t80\t2\n"
NAVER = '"캠페인보고서(2026.07.14.~2026.07.14.),a"\n캠페인,일별,총비용,구매완료 전환수\n가,2026.07.14.,1100,2\n'
GOOGLE = (
    "캠페인 보고서\n2026년 7월 14일 - 2026년 7월 14일\n캠페인\t통화 코드\t비용\t전환수\n"
    "가\tKRW\t1100\t2.00\n전체: 계정\t --\t1100\t2.00\n"
)


@pytest.mark.parametrize(
    ("content", "source", "vat"),
    [
        (KAKAO.encode("utf-16"), "kakao", "unknown"),
        (NAVER.encode("cp949"), "naver", "included"),
        (GOOGLE.encode("utf-16"), "google", "excluded"),
    ],
    ids=["kakao", "naver", "google"],
)
def test_each_platforms_korean_layout(load, content, source, vat):
    found = load(content).json
    assert (found["source"], found["vat"], found["rows"], found["totals"]["cpa"]) == (source, vat, 1, 550)


def test_a_file_of_posts_says_what_an_export_needs(workspace, pallye):
    assert (
        "no column for spend or dates"
        in pallye("import", shared("exports/dataset_Facebook.csv"), "--campaign", "x").err
    )


def test_names_and_amounts_are_stored_as_they_were_read(workspace, pallye):
    names = ['"릴스", 1차', "줄\n바꿈", "NA", ""]
    table = pd.DataFrame({"일": "2026-03-02", "광고 이름": names, "지출 금액 (KRW)": [0.1, 1e15, 3, None], "노출": 7})
    table.to_csv("a.csv", index=False)
    assert pallye("import", "a.csv", "--campaign", "a").code == 0
    stored = Campaign(workspace / "campaigns/a").rows
    assert list(stored["ad"]) == ['"릴스", 1차', "줄 바꿈", "NA", ""]
    assert list(stored["spend"].fillna(-1)) == [0.1, 1e15, 3, -1]
