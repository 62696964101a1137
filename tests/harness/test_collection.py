"""The trend jobs, on made-up series and on videos that the tests make."""

import base64
import io
from collections import Counter
from datetime import date

import av
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from pallye_agent.knowledge.series import stage_of
from pallye_agent.knowledge.trends import TrendStore, stage_policy
from pallye_agent.workspace.knowledge import read_knowledge
from pallye_agent.workspace.layout import Workspace
from support.curves import ENDINGS, curve
from support.stub import Status
from support.suites import ROOT, shared

POLICY = stage_policy(Workspace(ROOT))
STAGES = [*ENDINGS, "steady"]


@pytest.mark.parametrize("stage", STAGES)
def test_backtest_on_seeded_curves(stage):
    random = np.random.default_rng(0)
    found = Counter(stage_of(curve(stage, random), POLICY) for _ in range(200))
    print(stage, dict(found))
    assert found[stage] >= 0.75 * 200
    assert sum(count for other, count in found.items() if abs(STAGES.index(other) - STAGES.index(stage)) > 1) <= 4


def test_little_data_is_unknown_and_a_spike_on_the_last_day_is_no_trend():
    days = pd.date_range("2026-01-01", periods=70)
    flat = pd.Series(np.where(days.day_of_week >= 5, 30.0, 10), days)
    assert [stage_of(series, POLICY) for series in (flat[:20], flat[:1], flat.mask(days > days[50]))] == ["unknown"] * 3
    assert [stage_of(series, POLICY) for series in (flat.mask(days == days[-1], 100), flat * 0)] == ["steady"] * 2


@pytest.mark.parametrize(
    ("name", "terms"),
    [("naver_datalab.xlsx", 3), ("naver_datalab_cp949.csv", 4), ("google_trends_multiTimeline_ko.csv", ["BTS"])],
)
def test_real_downloads_are_read_unedited(workspace, pallye, name, terms):
    stages = pallye("trends", "stage", shared(f"trends/{name}"), "--json").json
    assert terms in (len(stages), list(stages)) and "unknown" not in stages.values()


def test_a_column_of_remarks_is_no_term(workspace, pallye):
    pd.read_csv(write_series("a.csv")).assign(비고="확인함").to_csv("a.csv", index=False)
    assert list(pallye("trends", "stage", "a.csv", "--json").json) == ["꿀조합", "빈칸"]


def test_a_row_of_totals_is_no_day(workspace, pallye):
    with write_series(workspace / "a.csv").open("a", encoding="utf-8") as file:
        file.write("4000,합계,\n")
    assert pallye("trends", "stage", "a.csv", "--json").json["꿀조합"] == "rising"


def write_series(path, last="2026-06-30"):
    table = pd.DataFrame({"꿀조합": curve("rising", np.random.default_rng(3)).to_numpy()[-80:].round(2)})
    table.assign(date=pd.date_range(end=last, periods=80).date, 빈칸="").to_csv(path, index=False)
    return path


def test_an_imported_term_is_unreviewed_until_a_person_clears_it_and_then_expires(workspace, pallye):
    def barred_as(today):
        return next(
            d["barred_as"] for d in pallye("trends", "list", "--today", today, "--json").json if d["title"] == "꿀조합"
        )

    assert pallye("trends", "import", write_series(workspace / "new.csv"), "--json").json == {"꿀조합": "rising"}
    assert barred_as("2026-07-01") == "unreviewed"
    pallye("trends", "clear", "꿀조합", "--by", "가", "--why", "편의점 레시피에서 시작")
    assert pallye("trends", "import", write_series(workspace / "old.csv", "2026-05-01"), "--json").json == {}
    assert [barred_as(today) for today in ("2026-07-14", "2026-07-15")] == [None, "expired"]


def write_video(path, seconds=8):
    """Each second is redder than the last."""
    with av.open(str(path), "w") as video:
        stream = video.add_stream("mpeg4", rate=10, width=960, height=540)
        for frame in range(10 * seconds):
            video.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (960, 540), (frame // 10 * 30, 0, 90)))))
        video.mux(stream.encode())


def written(**changes):
    words = dict.fromkeys(("title", "what_happens", "why_it_spread", "how_to_use"), "얼음을 깬다")
    return lambda request: {"digest": words | {"keywords": [], "origin": "한 카페의 영상", "risk": None} | changes}


@pytest.fixture
def job(workspace, pallye, stub):
    folder = workspace / "inbox" / "얼음 깨기"
    folder.mkdir(parents=True)
    (folder / "자막.txt").write_bytes("얼음을 톡 깨 봅니다".encode("cp949"))

    def run(model=None):
        result = pallye(
            "trends",
            "digest",
            "inbox",
            "--model",
            stub.serve("v", model or written()),
            "--today",
            "2026-07-01",
            "--json",
        )
        return result, TrendStore(Workspace(workspace)).about("얼음깨기")

    run.folder = folder
    return run


def test_the_model_gets_evenly_spaced_frames_and_an_unreadable_file_stops_nothing(job, stub):
    write_video(job.folder / "a.mp4")
    Image.new("RGB", (50, 50), (0, 255, 0)).save(job.folder / "b.png")
    (job.folder / "c.mp4").write_text("#EXTM3U\n#EXTINF:1\na.mp4\n")
    result, _ = job()
    parts = stub.requests[0].messages[-1]["content"]
    images = [
        Image.open(io.BytesIO(base64.b64decode(p["image_url"]["url"].partition(",")[2])))
        for p in parts
        if "image_url" in p
    ]
    assert [round(image.getpixel((5, 5))[0] / 30) for image in images] == [*range(8), 0]
    assert images[0].size == (768, 432) and "얼음을 톡" in parts[0]["text"]
    assert (result.code, result.json["written"], list(result.json["unreadable"])) == (
        1,
        ["얼음 깨기"],
        ["inbox/얼음 깨기/c.mp4"],
    )
    again, _ = job()
    assert (again.json["unchanged"], len(again.json["unreadable"]), len(stub.requests)) == (["얼음 깨기"], 1, 1)


def test_only_a_persons_notes_establish_an_origin_and_only_a_person_lifts_a_flag(job, pallye):
    today = date(2026, 7, 1)
    (job.folder / "original_caption.txt").write_text("요즘 다 이거 함", encoding="utf-8")
    assert job()[1].staleness(today) == "unreviewed"
    (job.folder / "출처.txt").write_text("한 카페가 처음 올림", encoding="utf-8")
    assert job()[1].staleness(today) is None
    for text, model in (("하나", written(risk="혐오 커뮤니티의 손짓")), ("둘", written())):
        (job.folder / "댓글.txt").write_text(text, encoding="utf-8")
        assert job(model)[1].staleness(today) == "risky"
    pallye("trends", "clear", "얼음 깨기", "--by", "가", "--why", "다른 손짓으로 확인")
    _, found = job()
    assert (found.staleness(today), found.cleared.flag) == (None, "혐오 커뮤니티의 손짓")


def test_a_job_that_broke_goes_on_where_it_stopped(job, stub):
    (job.folder.parent / "후라이.txt").write_text("달걀", encoding="utf-8")
    assert job(lambda request: Status(400) if "달걀" in request.text else written()(request))[0].code == 4
    assert (
        job(lambda request: "글로 답함")[0].json.items() >= {"unchanged": ["얼음 깨기"], "failed": ["후라이"]}.items()
    )
    assert job()[0].json["written"] == ["후라이"]


CARDS = """조건,행동,예외,출처,날짜,지표,하한,상한
장마,도착일 안내,픽업,CS팀,2026. 7. 1.,전환율,{low},12%
폭염,아이스팩,상온,CS팀,2026-07-02,,,
"""


@pytest.mark.parametrize(("low", "code"), [("5%", 0), ("0.05", 0), ("5", 2), ("20%", 2), ("", 2)])
def test_cards_come_from_a_spreadsheet_once(workspace, pallye, low, code):
    (workspace / "cards.csv").write_bytes(CARDS.format(low=low).encode("cp949"))
    assert [pallye("cards", "import", "cards.csv").code for _ in range(2)] == [code] * 2
    added = sorted(read_knowledge(workspace / "knowledge" / "cards").values(), key=lambda card: card.written)
    assert [(card.condition, card.effect and card.effect.low) for card in added] == [("장마", 0.05), ("폭염", None)] * (
        not code
    )
