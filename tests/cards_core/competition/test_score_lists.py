"""Names and scores as people type and paste them."""

import pytest

from cards_core import Refusal
from cards_core.competition import score_lists

MEMBERS = {"mei", "bo li", "刘奶奶", "刘奶奶 2", "007"}


def read(text):
    entries = score_lists.read(text, lambda name: name.casefold() in MEMBERS)
    return [(entry.name.casefold(), entry.score) for entry in entries]


@pytest.mark.parametrize(
    "text",
    [
        "Mei\t9\nBo Li\t-3\n刘奶奶\t-6",
        "mei,+9\r\nBO LI,−3\r\n刘奶奶,-6\r\n",
        "\ufeffMei；＋９\rＢｏ\u3000Ｌｉ；－３\r刘奶奶；－６",
        " Mei ， 9 \n\n,,\n Bo  Li ,- 3,\n刘奶奶：–6\n",
        "Mei 9\nBo Li -3\n刘奶奶-6",
        "1. Mei 9\n2. Bo Li -3\n3. 刘奶奶 -6",
        "Mei 9\nBo Li\t-3\n刘奶奶;-6,0",
        '"Mei","9.00"\n"Bo Li", "-3"\n"刘奶奶","-6"',
        "9\tMei\n-3\tBo Li\n-6\t刘奶奶",
        "Week 12\n\nName\tScore\nMei\t9\nBo Li\t-3\n刘奶奶\t-6\nTotal\t0",
        "Week 3\nMei 9\nBo Li -3\n刘奶奶 -6",
        "第3周\nMei,9\nBo Li,-3\n刘奶奶,-6",
        "Player scores\nName,Pts\nMei,9\nname;score\nBo Li,-3\n刘奶奶,-6",
        "Friday 9 January\nMei,9\t\n\tBo Li, -3;\n刘奶奶,-6",
        "Friday cards, 9 Jan\nWeek 3 results\nMei 9\nBo Li -3\n刘奶奶 -6",
        "Friday cards, 2026\nName,Score\nMei,9\nBo Li,-3\n刘奶奶,-6",
        "Round, 3\nPLAYER ; Total score\nMei;9\nBo Li;-3\n刘奶奶;-6",
        "Friday cards, January 9, 2026\nWho,Pts\nMei,9\nBo Li,-3\n刘奶奶,-6",
        "Results 2026-01-09\nMei,9\nBo Li,-3\n刘奶奶,-6",
        "周五牌局 1月9日\n姓名 得分\nMei 9\nBo Li -3\n刘奶奶 -6",
        "Place,Score,Player,Deals\n1,9,Mei,6\n2,-3,Bo Li,6\n3,-6,刘奶奶,4",
    ],
)
def test_ordinary_ways_to_write_them_read_alike(text):
    assert read(text) == [("mei", 9), ("bo li", -3), ("刘奶奶", -6)]


@pytest.mark.parametrize("name", ["Zed", "May", "June", "Monday"])
def test_a_newcomer_above_a_header_is_kept(name):
    assert read(f"{name}\t5\nName\tScore\nMei\t1") == [(name.casefold(), 5), ("mei", 1)]


def test_names_may_be_new_or_end_in_digits():
    expected = [("new", 2048), ("刘奶奶 2", 5), ("007", -12.5)]
    assert read("New\t2048\n刘奶奶 2 5\n007\t-12,5") == expected


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Mei\t9\nBo Li", "not_name_and_score", 2),
        ("Mei\tnine\nBo Li\t3", "not_name_and_score", 1),
        ("New\t9x\nBo Li\t3", "not_name_and_score", 1),
        ("Mei 9\n刘奶奶 2", "not_name_and_score", 2),
        ("Mei 9\nBo Li - 3", "not_name_and_score", 2),
        ("Mei - 3\nBo Li 9", "not_name_and_score", 1),
        ("Mei 9 points\nBo Li 9", "not_name_and_score", 1),
        ("Mei\t1,200", "not_name_and_score", 1),
        ("Mei\t1.200", "not_name_and_score", 1),
        ("Mei,12,5", "not_name_and_score", 1),
        ("Name,Score\nMei,12,5", "not_name_and_score", 2),
        ("1\tMei\t9\n2\tBo Li\t3", "not_name_and_score", 1),
        ("Mei\t9\n\nSee you all\nBo Li\t3", "not_name_and_score", 3),
        ("Mei\t" + "9" * 400, "not_name_and_score", 1),
        ("New\ttwelve\nBo Li\t3", "not_name_and_score", 1),
        ("New\t1/2\nBo Li\t3", "not_name_and_score", 1),
        ("Friday cards 2026\nBo Li 3", "title_or_score", 1),
        ("Mei 1,200", "not_name_and_score", 1),
        ("Bo Li 3\nMei 12,5", "not_name_and_score", 2),
        ("Spring 12\nMei\t9", "title_or_score", 1),
        ("Name,Points,Score\nMei,1,9", "unclear_header", 1),
        ("Friday\n\n", "no_scores", None),
        ("Mei\t9\n" * 10_000, "scores_too_long", None),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_unclear_is_refused_by_line(text, code, line):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert (refused.value.code, refused.value.params.get("line")) == (code, line)
