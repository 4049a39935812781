"""Points, totals and shared places."""

from cards_core.competition.standings import Played, points_for, rank

DEAL = [Played([1, 2, 3], [6, -3, -3]), Played([4, 5, 6], [2, -1, -1])]
DEAL += [Played([7, None, None], [6, -3, -3])]


def test_a_point_for_each_table_beaten_and_half_for_each_equalled():
    expected = [[1.5, 0.5, 0.5], [0, 2, 2], [1.5, 0.5, 0.5]]
    assert points_for([table.scores for table in DEAL]) == expected


def test_points_rank_before_score_and_equal_results_share_a_place():
    lines = rank(range(1, 9), [DEAL], is_duplicate=True)
    assert [line.player for line in lines] == [5, 6, 1, 7, 2, 3, 4, 8]
    assert [line.place for line in lines] == [1, 1, 3, 3, 5, 5, 7, 8]


def test_an_ordinary_event_ranks_by_total_score():
    lines = rank([1, 2, 4], [DEAL, DEAL[1:]], is_duplicate=False)
    assert [tuple(line) for line in lines] == [
        (1, 1, 6, None, 1),
        (2, 4, 4, None, 2),
        (3, 2, -3, None, 1),
    ]
