"""Several reports in one campaign. All files are synthetic."""

import random
import shutil
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest

from support.suites import ROOT

FAULTS = Path(__file__).with_name("faults")
META = "Day,Campaign name,Ad name,Amount spent (KRW),Impressions,Purchases\n"


@pytest.fixture
def load(workspace, pallye):
    """Import a file of faults/ by name, or the text of one."""

    def run(given, *options):
        path = FAULTS / given if "\n" not in given else workspace / "export.csv"
        if "\n" in given:
            path.write_text(given, encoding="utf-8")
        return pallye("import", path, "--campaign", "c", "--currency", "KRW", "--json", *options)

    return run


@pytest.fixture
def metrics(pallye):
    return lambda *options: pallye("metrics", "--campaign", "c", "--json", *options).json


def spend_by(metrics, name, *options):
    return {row[name]: row["spend"] for row in metrics("--by", name, *options)["rows"]}


def meta(*rows):
    return META + "".join(f"2026-07-{day:02},{rest}\n" for day, rest in rows)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["subtotals.csv"], {"spend": 6000}),
        (["stacked_breakdowns.csv"], {"spend": 10000, "revenue": 60000}),
        (["joined.csv"], {"spend": 3000}),
        (["june.csv", "july_typo.csv"], {"spend": 3030}),
        (["naver_groups.csv", "naver_terms.csv"], {"spend": 110000, "conversions": 9}),
        (["naver_terms.csv", "naver_groups.csv"], {"spend": 110000, "conversions": 9}),
        (["naver_groups.csv", "naver_hours.csv"], {"spend": 110000, "conversions": 9}),
        (["naver_hours.csv", "naver_terms.csv"], {"spend": 110000}),
        (["naver_conversion_types.csv"], {"spend": 50000, "conversions": 4, "revenue": 120000, "carts": 18}),
        (["naver_all_conversions.csv"], {"conversions": None, "roas": None, "총 전환수": 47}),
        (["naver_gfa.csv"], {"spend": 80000, "conversions": 5, "revenue": 145000, "carts": 25}),
        (["coupang.csv"], {"spend": 25000, "conversions": 4, "revenue": 96000, "총 주문수(1일)": 2}),
    ],
)
def test_each_kind_of_faulty_file_gives_the_right_totals(load, metrics, files, expected):
    assert [load(name).code for name in files] == [0] * len(files)
    assert metrics().items() >= expected.items()


@pytest.mark.parametrize(
    "label",
    ["2026-07-01,Total", "2026-07-01,", "2026-07-01 합계,", "2026-07-01,전체", "2026-07-01,A 소계", "2026-07-01,일계"],
)
def test_a_subtotal_is_known_however_it_is_labelled(load, label):
    text = (FAULTS / "subtotals.csv").read_text(encoding="utf-8").replace("2026-07-01,소계", label)
    assert load(text).json["totals"]["spend"] == 6000


def test_a_name_like_a_total_is_spend_when_its_figures_are_its_own(load):
    rows = meta((1, "S,전체,5000,700,1"), (1, "S,Total Care,900,80,0"), (1, "S,,300,40,0"), (1, "S,a,1000,100,1"))
    assert load(rows).json["totals"]["spend"] == 7200
    assert load(rows + "2026-07-01,S,일계,7200,920,2\n").json["totals"]["spend"] == 7200


@pytest.mark.parametrize(
    "rows",
    [
        meta((1, "S,a,1000,100,1"), (1, "S,b,2000,200,1"), (1, "S,,3100,310,2")),
        meta((1, "S,a,1000,100,1"), (1, "S,b,2000,200,1"), (1, "S,a,1000,100,1"), (1, "S,b,2000,200,2")),
    ],
    ids=["nearly a total", "pasted with no header"],
)
def test_rows_that_may_repeat_spend_are_asked_about(load, metrics, workspace, rows):
    assert "--repeats" in load(rows).err
    assert not (workspace / "campaigns/c").exists()
    assert load(rows, "--repeats", "drop").json["totals"]["spend"] == 3000
    assert load(rows, "--repeats", "keep").json["totals"]["spend"] >= 6000


@pytest.mark.parametrize("filler", ["-", "", "all", "전체"])
def test_each_cut_of_the_same_spend_can_be_queried(load, metrics, filler):
    load((FAULTS / "stacked_breakdowns.csv").read_text(encoding="utf-8").replace(",-", f",{filler}"))
    assert metrics().items() >= {"spend": 10000, "revenue": 60000}.items()
    assert spend_by(metrics, "platform") == {"Instagram": 7000, "Facebook": 3000}
    assert spend_by(metrics, "연령") == {"25-34": 6000, "35-44": 4000}


def test_reports_stand_side_by_side_and_say_what_they_cannot_place(load, metrics):
    for name in ("naver_groups.csv", "naver_terms.csv", "naver_hours.csv"):
        load(name)
    assert spend_by(metrics, "day") == {"2026-09-01": 50000, "2026-09-02": 60000}
    assert spend_by(metrics, "hour") == {"09시~10시": 45000, "21시~22시": 65000}
    assert spend_by(metrics, "검색어") == {"순한 선크림": 54000, "선크림 추천": 23000}
    assert "33,000" in metrics("--by", "search_term")["notes"][0]
    assert metrics("--from", "2026-09-02")["conversions"] == 5


def test_joined_reports_keep_their_own_titles(load, metrics):
    text = "".join(
        f'"키워드 보고서(2026.0{m}.01.~2026.0{m}.28.),a"\n키워드,노출수,총비용\n크림,10,{m}00\n' for m in (1, 2)
    )
    load(text)
    assert spend_by(metrics, "month") == {"2026-01": 100, "2026-02": 200}


def test_a_month_is_cut_to_the_reports_period(load, metrics):
    load('"보고서(2026.08.10.~2026.09.15.),a"\n월별,노출수,총비용\n2026.08.,1,100\n2026.09.,1,200\n')
    assert metrics("--from", "2026-09-01", "--to", "2026-09-15")["spend"] == 200
    assert metrics("--from", "2026-09-01", "--to", "2026-09-14")["spend"] is None


def test_a_filtered_export_updates_its_ad_and_keeps_the_others(load, metrics):
    load(meta((1, "S,a,1000,100,1"), (1, "S,b,5000,500,2")))
    assert load(meta((1, "S,a,1000,100,3"))).json["replaced"] == 1
    assert metrics().items() >= {"spend": 6000, "conversions": 5}.items()


def test_a_later_export_with_fewer_columns_restates_those_that_it_has_and_loses_no_other(load, metrics):
    load("Day,Ad name,Amount spent (KRW),Purchases,Purchases conversion value\n2026-07-01,a,1000,2,5000\n")
    load("Day,Ad name,Amount spent (KRW),Purchases\n2026-07-01,a,1000,3\n")
    assert metrics().items() >= {"spend": 1000, "conversions": 3, "revenue": 5000, "roas": 5, "notes": []}.items()


def test_lower_spend_needs_a_confirmation_and_lower_conversions_do_not(load, metrics):
    load(meta((1, "S,a,1000,100,4"), (1, "S,b,5000,500,2")))
    assert load(meta((1, "S,a,1000,100,1"))).code == 0
    assert "from 1,000 to 900" in load(meta((1, "S,a,900,100,1"))).err
    assert metrics().items() >= {"spend": 6000, "conversions": 3}.items()
    assert (load(meta((1, "S,a,900,100,1")), "--merge").code, metrics()["spend"]) == (0, 5900)
    assert (load(meta((1, "S,a,900,100,1")), "--replace").code, metrics()["spend"]) == (0, 900)


def test_a_right_file_mends_a_wrong_one_though_it_was_imported_before(load, metrics):
    load("june.csv")
    assert (load("june_wrong.csv").code, load("june_wrong.csv", "--replace").code, metrics()["spend"]) == (2, 0, 15)
    assert (load("june.csv").json["unchanged"], metrics()["spend"]) == (False, 3000)


def test_a_renamed_campaign_is_asked_about_and_another_campaign_is_not(load, metrics):
    load("renamed_1.csv")
    assert load(meta((1, "Other,a,700,30,1"), (2, "Other,a,700,45,1"))).code == 0
    assert "'Spring' and has 'Spring_v2'" in load("renamed_2.csv").err
    assert (load("renamed_2.csv", "--replace").code, metrics()["spend"]) == (0, 4400)


def test_a_second_account_never_overwrites_the_first(load, metrics):
    header = "Day,Ad name,Amount spent (KRW)\n2026-07-01,"
    load(f"{header}a,1000\n")
    assert "--source" in load(f"{header}b,2000\n").err
    assert (load(f"{header}b,2000\n", "--merge").code, load(f"{header}a,1100\n").code) == (0, 0)
    assert metrics()["spend"] == 3100


def test_an_account_that_the_file_names_is_other_spend_unless_its_figures_are_the_same(load, metrics):
    first = (FAULTS / "naver_groups.csv").read_text(encoding="utf-8")
    second = first.replace("0000000", "0000001")
    assert (load(first).code, load(second).code) == (0, 2)
    assert load(second.replace("50000,", "55000,").replace("60000", "70000")).code == 0
    assert spend_by(metrics, "account")["0000000"] == 110000


def test_totals_that_overlap_in_part_are_never_added(load, metrics):
    report = '"보고서(2026.{}.~2026.{}.),a"\n키워드,노출수,총비용\n크림,10,{}\n'.format
    load(report("06.01", "06.15", 100))
    load(report("06.01", "06.30", 250))
    assert (metrics()["spend"], metrics("--to", "2026-06-15")["spend"]) == (250, 100)
    assert "--merge" not in load(report("06.20", "07.20", 300)).err
    assert metrics()["spend"] == 250


def test_a_table_made_from_a_platforms_export_is_not_other_spend(load, metrics):
    load(meta((1, "S,a,1234,100,1")))
    assert "--source meta" in load("date,spend\n2026-07-01,1234\n", "--vat", "excluded").err
    load("date,spend\n2026-07-01,1234\n", "--source", "meta")
    assert metrics()["spend"] == 1234


def test_a_folder_is_one_step_with_one_undo(workspace, pallye, load, metrics):
    load(meta((9, "S,a,5,1,0")))
    (folder := workspace / "july").mkdir()
    for day in (1, 2, 3):
        (folder / f"{9 - day}.csv").write_text(meta((day, "S,a,1000,100,1"), (day + 1, "S,a,10,1,0")))
    (folder / "bad.csv").write_text(meta((7, "S,a,many,1,0")))
    assert (pallye("import", folder, "--campaign", "c").code, metrics()["spend"]) == (2, 5)
    (folder / "bad.csv").unlink()
    assert (pallye("import", folder, "--campaign", "c", "--json").json["files"], metrics()["spend"]) == (3, 3015)
    assert pallye("import", folder, "--campaign", "c", "--json").json["unchanged"]
    assert (pallye("import", "--undo", "--campaign", "c").code, metrics()["spend"]) == (0, 5)


def test_every_column_is_kept_and_a_rate_is_never_added_up(load, metrics):
    found = load("Day,Ad name,Hook,Amount spent (KRW),ThruPlays,Cost per result,Delivery\n"
                 "2026-07-01,a,x,10,4,2.5,active\n2026-07-01,a,y,30,6,5,active\n").json  # fmt: skip
    assert found["kept"] == {
        "breakdowns": ["Hook"],
        "measures": ["ThruPlays"],
        "attributes": ["Cost per result", "Delivery"],
    }
    assert spend_by(metrics, "hook") == {"y": 30, "x": 10}
    asked = metrics("--measure", "spend/ThruPlays", "--measure", "Cost per result")
    assert (asked["spend/ThruPlays"], asked["Cost per result"]) == (4, [2.5, 5])


def test_the_user_can_say_that_a_column_counts_purchases(load):
    found = load("naver_all_conversions.csv", "--column", "conversions=총 전환수").json
    assert (found["totals"]["conversions"], found["totals"]["revenue"]) == (47, None)


def test_a_shops_sales_stand_beside_the_platforms_claims(load, metrics):
    load("coupang.csv")
    load("주문일,주문건수,결제금액\n2026-09-01,3,50000\n2026-09-02,9,90000\n")
    load("주문일,주문건수,결제금액\n2026-09-02,8,80000\n")
    expected = {"spend": 25000, "revenue": 96000, "shop_revenue": 130000, "shop_orders": 11, "shop_roas": 2}
    assert metrics().items() >= expected.items()
    assert [row["shop_revenue"] for row in metrics("--by", "day")["rows"]] == [50000, 80000]
    assert metrics("--measure", "spend/shop_orders")["shop_spend/shop_orders"] == pytest.approx(25000 / 3)
    assert metrics()["basis"]["revenue"] == "총 전환매출액(14일)"


@pytest.mark.parametrize("campaign", ["c", "sample"], ids=["format 2", "format 1"])
def test_a_stored_import_that_was_cut_short_is_an_error(workspace, pallye, load, campaign):
    load("june.csv")
    stored = workspace / "campaigns" / campaign / "imports/0001.csv"
    stored.write_bytes(stored.read_bytes().replace(b"\n", b"\r\n"))
    assert pallye("metrics", "--campaign", campaign).code == 0
    stored.write_bytes(b"".join(stored.read_bytes().splitlines(keepends=True)[:-1]))
    assert "cut short" in pallye("metrics", "--campaign", campaign).err


def test_a_new_export_joins_imports_of_format_1(workspace, load, metrics):
    shutil.copytree(ROOT / "golden/worlds/beauty/campaigns/tonerpad", workspace / "campaigns/c")
    (workspace / "campaigns/c/campaign.yaml").write_text("format: 1\ntitle: c\n")
    before, rows = metrics(), pd.read_csv(workspace / "campaigns/c/imports/0001.csv")
    names = {"start": "일별", "ad": "키워드", "spend": "총비용", "conversions": "전환수", "revenue": "전환매출액"}
    assert load(rows[-50:][list(names)].rename(columns=names).to_csv(index=False)).code == 0
    assert [metrics()[name] for name in ("spend", "clicks", "revenue")] == [
        before[name] for name in ("spend", "clicks", "revenue")
    ]


def test_a_stray_cell_is_refused_before_the_sheet_is_laid_out(load):
    assert "stray cell" in load("stray_cell.xlsx").err


@pytest.mark.parametrize("seed", range(4))
def test_any_cuts_of_one_account_give_its_spend_once(load, metrics, seed):
    chance, days = random.Random(seed), [str(date(2026, 7, 1) + timedelta(n)) for n in range(6)]
    names = {
        "Day": days,
        "Campaign name": "ST",
        "Ad name": "abc",
        "Age": ["18-24", "25-34"],
        "Placement": ["Feed", "Reels"],
    }
    truth = pd.MultiIndex.from_product([list(each) for each in names.values()], names=names).to_frame(index=False)
    truth["Amount spent (KRW)"] = [chance.randrange(100, 9000) for _ in truth.index]
    cuts = [truth.groupby(["Day", "Campaign name", name]) for name in ("Ad name", "Age", "Placement")]
    for _ in range(4):
        some = truth[truth["Day"] >= chance.choice(days)]
        cuts.append(
            some[some["Ad name"] != chance.choice("ax")].groupby(
                ["Day", "Ad name", chance.choice(["Campaign name", "Age", "Placement"])]
            )
        )
    for cut in chance.sample(cuts, len(cuts)):
        assert load(cut["Amount spent (KRW)"].sum().to_csv()).code == 0
    assert metrics()["spend"] == truth["Amount spent (KRW)"].sum()
    assert spend_by(metrics, "day") == truth.groupby("Day")["Amount spent (KRW)"].sum().to_dict()


SPANS = "Reporting starts,Reporting ends,Campaign name,Amount spent (KRW)\n"


def spans(*rows):
    return SPANS + "".join(f"2026-06-{first:02},2026-06-{last:02},{rest}\n" for first, last, rest in rows)


@pytest.mark.parametrize(
    ("text", "spend"),
    [
        (spans((1, 2, ",30"), (1, 1, "A,10"), (2, 2, "A,20")), 30),
        (spans((1, 30, "A,20"), (15, 30, "B,20")), 40),
        ("날짜,소재,광고비\n2026-06-01,혜택 총합,1000\n2026-06-01,Total,700\n2026-06-01,B,5000\n", 6700),
        ("Day,Campaign,Ad set,Ad name,Cost,Impr.\n2026-06-01,A,B,C,9,7\n2026-06-01,A,B,Total: 3 steps,4,2\n", 13),
        (
            "Day,Campaign,Ad set,Ad name,Cost,Impr.\n"
            "20260601,A,B,C,9,7\n20260601,A,B,D,2,1\n20260601,A,B,Total: B,11,8\n",
            11,
        ),
        ("Day,Ad name,Cost,Impr.\n2026-06-01,C,9,7\n2026-06-01,Total: 3 steps,4,2\n", 13),
        ("Day,Ad name,Cost,Impr.\n2026-06-01,C,9,7\n2026-06-01,Total: a,4,2\n2026-06-01,Total: b,2,2\n", 15),
        ("Day,Ad name,Cost,Impr.\n2026-06-01,Total: 3 steps,4,2\n", 4),
        ("Day,Campaign,Cost,Impr.\n20260601,A,9,7\n20260601,Total: Search,9,7\n20260601,Total: Account,20,9\n", 9),
        ("Day,Campaign,Cost,Impr.\n20260601,A,9,7\n20260601,B,5,1\n20260601,Total: Account,14,8\n", 14),
        ("Day,Status,Campaign,Cost,Impr.\n2026-06-01,On,A,9,1\n2026-06-01,Total: Account,,12,2\n", 9),
        (meta((1, "시계,a,10,1,0"), (1, "시계,b,25,2,0"), (1, "시계,,35,3,0"), (1, "S,a,7,9,0"), (1, "S,,7,9,0")), 42),
        ("date,cut,part,spend\n20260601.0,age,20s,4\n20260601,age,30s,6\n20260601,os,iOS,7\n20260601,os,web,3\n", 10),
        (meta((1, "S,a,34487,5311,1"), (2, "S,a,36305,6731,1"), (2, "S,Wk 27,70792,12042,2")), 70792),
        (meta((1, "S,■,7079,1204,2"), (1, "S,a,3448,531,1"), (1, "S,b,3631,673,1")), 7079),
        (meta((1, "S,a,1000,100,1"), (1, "S,b,2000,200,1"), (1, "S,c,3000,300,2")), 6000),
        ("Date,Spend,Leads,주차\n2026-06-01,9,미집계,1주차\n", 9),
    ],
)
def test_totals_are_told_from_rows_that_only_look_like_them(load, text, spend):
    assert load(text).json["totals"]["spend"] == spend


def test_one_row_with_the_same_budget_does_not_make_a_name_a_total(load):
    assert "--repeats" in load("날짜,캠페인,광고비\n2026-06-01,시계,50000\n2026-06-01,가방,50000\n").err


def test_a_row_named_like_a_total_that_outspends_the_rest_is_asked_about(load):
    text = "Day,Campaign,Cost,Impr.\n2026-06-01,A,9,7\n2026-06-01,Total: all,30,20\n"
    assert "--repeats" in load(text).err
    assert load(text, "--repeats", "keep").json["totals"]["spend"] == 39


def test_totals_of_different_campaigns_may_overlap(load, metrics):
    load(spans((1, 15, "A,5000")))
    assert (load(spans((10, 30, "B,2000"))).code, load(spans((10, 30, "B,2000")), "--merge").code) == (2, 0)
    assert (load(spans((16, 25, "A,300")), "--merge").code, metrics()["spend"]) == (0, 7300)


def test_two_files_of_one_step_that_disagree_are_asked_about(load):
    assert "raise spend" in load("date,spend\n2026-06-01,1000\ndate,spend\n2026-06-01,3000\n").err


def test_replace_also_drops_another_cut_that_has_more(load, metrics):
    load("날짜,캠페인,광고비\n2026-06-01,S,30000\n")
    load("날짜,캠페인,소재,광고비\n2026-06-01,S,a,3000\n", "--replace")
    assert metrics()["spend"] == 3000


def test_a_column_may_hold_numbers_in_one_file_and_words_in_another(load, metrics):
    load("Date,차수,Spend\n2026-06-01,1,10\n2026-06-01,2,20\n")
    load("Date,차수,Spend\n2026-06-02,3,10\n2026-06-02,3-1,20\n")
    assert spend_by(metrics, "차수 (text)") == {"3-1": 20, "3": 10}
