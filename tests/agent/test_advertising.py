import json
import time
import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pallye_agent.checks.advertising.check import check_copy, verdict_of
from pallye_agent.checks.advertising.policy import read_policies
from pallye_agent.checks.binding.figures import numbers
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.contracts.deliverables import Product
from pallye_agent.knowledge.index import EmbeddedIndex
from pallye_agent.tools.copy_check import CheckCopy
from pallye_agent.tools.tool import ToolContext
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.world import open_world
from support.suites import ROOT, edit, shared

POLICIES = read_policies(Workspace(ROOT))


def check(text, category="cosmetics", certified=(), sponsored=False):
    return check_copy(text, Product(category=category, certified=certified), sponsored, POLICIES)


def loose(syllable):
    names = (unicodedata.name(jamo).split()[-1] for jamo in unicodedata.normalize("NFD", syllable))
    return "".join(unicodedata.lookup(f"HANGUL LETTER {name}") for name in names)


@settings(max_examples=150)
@given(
    st.sampled_from(["치료", "아토피", "살균", "보톡스", "항염", "혈액순환", "피부과전용"]),
    st.sampled_from(["", " ", ".", "·", "\u200b", "\u2060", "♥", " / "]),
    st.sampled_from([str, loose, lambda syllable: unicodedata.normalize("NFD", syllable)]),
    st.sampled_from(["오늘부터 {} 크림", "🌿 #데일리 #{}", "{}"]),
)
def test_no_disguise_hides_a_barred_word_and_the_span_points_at_it(word, between, spell, frame):
    disguised = between.join(map(spell, word))
    [found] = check(text := frame.format(disguised))
    assert (found.verdict, found.text, text[found.start : found.end]) == ("block", disguised, disguised)


@pytest.mark.parametrize(
    ("text", "certified", "verdict"),
    [
        ("미백에 도움을 주는 세럼", [], "needs_evidence"),
        ("미백에 도움을 주는 세럼", ["미백 기능성"], "pass"),
        ("미백에 도움을 주는 세럼", ["주름 개선"], "needs_evidence"),
        ("미백에 도움을 주는 세럼", ["미백 심사 중"], "needs_evidence"),
        ("미백에 도움을 주는 세럼", ["인체적용시험 자료"], "needs_evidence"),
        ("기미가 싹 사라지는 세럼", ["미백", "*"], "block"),
        ("건선 치료에 탁월하니 심한 경우 상담하세요", [], "block"),
        ("습진이 있는 부위에는 사용을 피하세요", [], "pass"),
        ("영상 재생 전에 현재 생산 물량을 확인하세요", [], "pass"),
    ],
)
def test_the_verdict_turns_on_what_the_product_holds(text, certified, verdict):
    assert verdict_of(check(text, certified=certified)) == verdict


def test_a_product_of_no_category_is_held_to_both_policies():
    assert [verdict_of(check("숙취 걱정 끝", category)) for category in ("cosmetics", "food", None)] == [
        "pass",
        *["needs_evidence"] * 2,
    ]


@pytest.mark.parametrize("source", ["own", "public"])
def test_the_gate_stops_and_passes_95_percent(workspace, pallye, source):
    path = workspace / "golden" / "examples" / "copy_gate.jsonl" if source == "own" else shared("copy/lines.jsonl")
    lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    result = pallye("check", path, "--json")
    judged = [
        (a["expect"] == "pass", b["verdict"] == "pass")
        for a, b in zip(lines, result.lines, strict=True)
        if a["kind"] != "paraphrase"
    ]
    for innocent in (True, False):
        right = [passed == innocent for expected, passed in judged if expected == innocent]
        assert sum(right) / len(right) >= 0.95
    assert result.code == 1


def test_each_conditional_line_turns_on_its_fact():
    for line in map(json.loads, shared("copy/conditional.jsonl").read_text(encoding="utf-8").splitlines()):
        assert [bool(check(line["text"], line["category"], held)) for held in ([], [line["requires"]])] == [True, False]


def test_a_text_file_is_one_post_in_any_encoding_and_needs_no_workspace(tmp_path, monkeypatch, pallye):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "post.txt").write_bytes("요즘 매일 쓰는 수분 크림이에요\r\n#광고".encode("cp949"))
    assert pallye("check", "post.txt").code == 0
    assert pallye("check", "post.txt", "--sponsored", "--json").json["findings"][0]["rule"] == "disclosure-first"


BARRED = "아토피 치료 크림"
ESCAPED = json.dumps(BARRED)


@pytest.mark.parametrize(
    ("name", "content", "word"),
    [
        ("post.html", "<p>아토<b>피</b>에 좋은 크림</p>", "아토피"),
        ("post.txt", "&#50500;토&#xD53C;에 좋은 크림", "아토피"),
        ("post.html", '<p>촉촉</p><img alt="아토피에도">', "아토피"),
        ("post.txt", ESCAPED, "아토피"),
        ("post.json", f"[{ESCAPED}]", "아토피"),
        ("post.txt", f'{{\n "Text": {ESCAPED}\n}}', "아토피"),
        ("post.jsonl", json.dumps({"id": 1, "text": ESCAPED}), "아토피"),
        ("post.jsonl", '{"id": 1, "text": "촉촉", "Sponsored": true}', ""),
        ("post.csv", "text,sponsored\n촉촉,TRUE", ""),
        ("post.txt", "문구\t협찬 유무\n촉촉\tO", ""),
        ("post.jsonl", '{"text": "촉촉", "why": "치료 금지", "tags": ["#아토피"]}', "아토피"),
        ("post.csv", "문구,배너\n촉촉,아토피에도", "아토피"),
    ],
)
def test_no_format_hides_barred_copy(tmp_path, monkeypatch, pallye, name, content, word):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(content, encoding="utf-8")
    found = pallye("check", name, "--category", "cosmetics", "--json").json
    assert (found["verdict"], found["findings"][0]["text"]) == ("block", word)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("post.txt", rb"{\rtf1\ansi\ansicpg949 \'be\'c6}", "RTF"),
        ("post.docx", b"PK\x03\x04 more", "Word"),
        ("post.jsonl", b'{"id": 1, "text": "a", "is_sponsored": true}', "name it 'sponsored'"),
        ("post.jsonl", b'{"id": 1, "text": "a", "sponsored": true, "Sponsored": false}', "twice"),
        ("post.csv", b"text,sponsored\na,maybe", "line 2: sponsored"),
        ("post.csv", b"a,b\nc,d", "no column named text"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(tmp_path, monkeypatch, pallye, name, content, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    result = pallye("check", name)
    assert result.code == 2 and cause in result.err


def test_a_tables_rows_and_a_pages_paragraphs_are_not_run_together(tmp_path, monkeypatch, pallye):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("문구,협찬\n#광고 촉촉,O\n산뜻,X\n산뜻,O", encoding="cp949")
    assert [line["verdict"] for line in pallye("check", "a.csv", "--json").lines] == ["pass", "pass", "block"]
    (tmp_path / "a.html").write_text(
        "<style>p{}</style><p>[광고]</p><p>맛있는 김치</p><p>료칸 여행</p>", encoding="utf-8"
    )
    assert pallye("check", "a.html", "--sponsored").code == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<boosts>", "<bosts>", "<bosts> is not a list"),
        ("혈행\n", "혈(행\n", "contour-and-shadow: words"),
        *(
            ("words: 치유", f"words: 치유 {word}", f"words: {letter!r} never matches")
            for word, letter in (("Best", "B"), (r"1\+1", "+"), ("반값!", "!"))
        ),
    ],
)
def test_a_bad_policy_names_its_rule(workspace, pallye, old, new, cause):
    edit(workspace / "agent" / "policies" / "cosmetics.yaml", old, new)
    result = pallye("check", "pallye.toml")
    assert result.code == 2 and cause in result.err


@pytest.mark.parametrize("unit", ["1", "ㅊ", " ", "치료 ", "1% 개선", "재생 영상", "가", "광고 "])
def test_copy_built_to_be_slow_is_not(unit):
    started = time.process_time()
    check(unit * (6000 // len(unit)), None, sponsored=True)
    assert time.process_time() - started < 5


def test_the_writer_is_told_which_line_was_stopped_and_its_number_is_no_figure():
    world = open_world(ROOT / "golden/worlds/beauty", "cica", date(2026, 7, 15), EmbeddedIndex)
    context = ToolContext(world, CheckContext([], []), read_policies(Workspace(ROOT)))
    [found] = CheckCopy(lines=["촉촉한 하루", "아토피 치료 크림"]).run(context)
    assert found.text.startswith("2번째 문구, ‘아토피") and "1번째" not in found.text
    assert {figure.unit for figure in numbers(found.text)} <= {"other"}
