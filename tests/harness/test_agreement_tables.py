"""`pallye agreement FILE`. Apart from the public labels, the scores here are made up."""

import pytest

from support.suites import shared


def rows(size, judge=lambda item, score: score, human=lambda item: item % 5 + 1, kind="human"):
    return [
        row
        for item in range(size)
        for row in ((item, "근거", "가", kind, human(item)), (item, "근거", "j", "judge", judge(item, human(item))))
    ]


def text(table, separator=",", header="item,dimension,rater,kind,score"):
    return "\n".join(separator.join(map(str, row)) for row in [header.split(","), *table]) + "\n"


@pytest.fixture
def card(tmp_path, monkeypatch, pallye):
    monkeypatch.chdir(tmp_path)

    def run(table, *options):
        content = text(table) if isinstance(table, list) else table
        (tmp_path / "labels.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        result = pallye("agreement", "labels.csv", "--json", *options)
        return (result.json["dimensions"]["근거"] if result.out else {}) | {"exit": result.code, "error": result.err}

    return run


def test_the_published_hanna_values_are_reproduced_and_nothing_is_certified(workspace, pallye):
    result = pallye("agreement", shared("labels/hanna/long.csv"), "--json")
    cards = result.json["dimensions"]
    assert [round(each["kendall_tau_b"], 2) for each in cards.values()] == [0.21, 0.26, 0.27, 0.17, 0.26, 0.32]
    assert {(each["n"], each["status"]) for each in cards.values()} == {(960, "uncertified")}
    assert result.code == 1


def test_a_judge_that_agrees_on_enough_items_is_certified(card):
    expected = {"exit": 0, "n": 30, "spearman": 1, "bias": 0, "false_pass": 0, "human_alpha": None}
    assert card(rows(30)).items() >= expected.items()


def test_perfect_agreement_on_five_items_is_not_enough(card):
    assert card(rows(5)).items() >= {"exit": 3, "status": "insufficient", "labels_needed": 25}.items()


def test_the_labels_said_to_be_needed_do_settle_it(card):
    def wobbly(item, score):
        return min(5, max(1, score + [0, 1, -1, 0, 2, -2][item % 6]))

    needed = card(rows(30, wobbly))["labels_needed"]
    assert needed > 0
    assert card(rows(30 + -(-needed // 30) * 30, wobbly))["status"] == "certified"


def test_raters_epochs_and_answers_to_one_case_do_not_multiply_n(card):
    raters = [(item, "근거", name, "human", item % 5 + 1) for item in range(10) for name in "나다라"]
    assert card(rows(10) * 3 + raters).items() >= {"n": 10, "status": "insufficient", "human_alpha": 1}.items()
    with_cases = text([(*row, row[0] % 10) for row in rows(60)], header="item,dimension,rater,kind,score,case")
    assert card(with_cases)["n"] == 10


@pytest.mark.parametrize(
    ("table", "status"),
    [(rows(40, human=lambda item: 5), "insufficient"), (rows(40, judge=lambda item, score: 4), "uncertified")],
)
def test_constant_scores_are_undefined(card, table, status):
    assert card(table).items() >= {"spearman": None, "kendall_tau_b": None, "status": status}.items()


def test_matching_two_bad_answers_among_good_ones_certifies_nothing(card):
    assert card(rows(40, human=lambda item: 1 if item < 2 else 5))["status"] == "insufficient"


def test_a_judge_that_ranks_well_and_scores_high_is_ruled_out(card):
    found = card(rows(40, lambda item, score: score + 1, lambda item: item % 4 + 1))
    assert found.items() >= {"spearman": 1, "bias": 1, "false_pass": 1 / 3, "status": "uncertified"}.items()


@pytest.mark.parametrize("error", ["", "error", "평점은 넷", 45, None])
def test_a_judge_error_counts_against_the_judge(card, error):
    table = [row for row in rows(40, lambda item, score: score if item % 4 else error) if row[4] is not None]
    assert card(table).items() >= {"n": 40, "judge_errors": 10, "status": "uncertified"}.items()


def test_model_labels_get_a_preview_and_never_certify(card):
    found = card(rows(100, kind="model"))
    assert (found["n"], found["status"], found["preview"]["n"], found["preview"]["spearman"]) == (
        0,
        "insufficient",
        100,
        1,
    )


def test_of_several_judges_the_weakest_is_reported_unless_one_is_named(card):
    table = rows(40) + [(item, "근거", "contrary", "judge", 5 - item % 5) for item in range(40)]
    assert (card(table)["spearman"], card(table, "--judge", "j")["spearman"]) == (-1, 1)


def test_a_biased_judge_does_not_hide_behind_a_sound_one(card):
    table = rows(40, lambda item, score: score - (item == 1), lambda item: item % 4 + 1)
    assert card(table + [(item, "근거", "generous", "judge", item % 4 + 2) for item in range(40)])["exit"] == 1


HALVES = rows(35, lambda item, score: min(5, score + item % 2 / 2))


@pytest.mark.parametrize(
    "content",
    [
        text(HALVES).encode("utf-8-sig"),
        text(HALVES).encode("cp949"),
        text(HALVES, "\t").encode("utf-16"),
        text(HALVES, ";").replace(".", ","),
        "라벨 정리\n\n" + text(HALVES[::-1], header="Item,DIMENSION,Rater,Kind,Score").replace("human", "Human "),
    ],
    ids=range(5),
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(card, content):
    assert card(content) == card(HALVES)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text([(1, "근거", "가", "human", 7)]), "line 2, column 'score'"),
        (text([(1, "근거", "가", "human", "좋음")]), "line 2, column 'score'"),
        (text([(1, "근거", "가", "expert", 3)]), "line 2, column 'kind'"),
        (text([("", "근거", "가", "human", 3)]), "line 2, column 'item'"),
        ("item,dimension,rater,score\n1,a,b,3\n", "no column named kind"),
        (text([]), "no rows"),
    ],
)
def test_a_bad_table_names_its_cause(card, content, cause):
    found = card(content)
    assert found["exit"] == 2 and cause in found["error"]
