"""Points, totals and shared places."""

import json

from cards_core.competition.standings import Played, Totals, points_for, rank

DEAL = [Played([1, 2, 3], [6, -3, -3]), Played([4, 5, 6], [2, -1, -1])]
DEAL += [Played([7, None, None], [6, -3, -3])]


def test_a_point_for_each_table_beaten_and_half_for_each_equalled():
    expected = [[1.5, 0.5, 0.5], [0, 2, 2], [1.5, 0.5, 0.5]]
    assert points_for([table.scores for table in DEAL]) == expected


def test_points_rank_before_score_and_equal_results_share_a_place():
    lines = rank(range(1, 8), [DEAL], is_duplicate=True, edition=2)
    assert [line.player for line in lines] == [5, 6, 1, 7, 2, 3, 4]
    assert [line.place for line in lines] == [1, 1, 3, 3, 5, 5, 7]


def test_an_ordinary_event_ranks_by_total_score():
    lines = rank([1, 2, 4], [DEAL, DEAL[1:]], is_duplicate=False, edition=2)
    assert [line[:5] for line in lines] == [
        (1, 1, 6, None, 1),
        (2, 4, 4, None, 2),
        (3, 2, -3, None, 1),
    ]


def test_no_place_without_a_counted_deal_or_after_removal():
    lines = rank([8, 1, 4, 2], [DEAL], is_duplicate=False, removed={1}, edition=2)
    assert [(line.player, line.place) for line in lines] == [(4, 1), (2, 2), (8, None), (1, None)]
    assert [line.place for line in rank([1, 2], [], is_duplicate=True, edition=2)] == [None, None]


def test_a_missed_deal_earns_two_fifths_of_the_points_on_offer():
    (line,) = rank([7], [DEAL, DEAL[:2], DEAL[:2], DEAL[:2]], is_duplicate=True, edition=2)
    assert (line.points, line.deals, line.missed) == (2.7, 1, 3)


def test_the_first_edition_placed_everybody_and_gave_nothing_for_a_missed_deal():
    lines = rank([1, 7, 8], [DEAL, DEAL[:2]], is_duplicate=True, removed={1}, edition=1)
    assert [(line.place, line.points) for line in lines] == [(1, 2.5), (2, 1.5), (3, 0)]


def test_stored_totals_go_on_where_they_stopped():
    totals = Totals()
    totals.add(DEAL)
    totals = Totals.load(json.loads(json.dumps(totals.dump())))
    totals.add(DEAL[:2])
    whole = rank(range(1, 9), [DEAL, DEAL[:2]], is_duplicate=True, edition=2)
    assert totals.rank(range(1, 9), (), is_duplicate=True, edition=2) == whole
