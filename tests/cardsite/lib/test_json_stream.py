"""A streamed document reads as the same one made in memory."""

import json

from cardsite.lib.json_stream import pieces


def document():
    rows = ({"name": '小"林\n', "cards": [number]} for number in range(3))
    return {"none": iter([]), "empty": {}, "game": {"rows": rows, 7: None}, "plain": [{"a": 1}]}


def test_the_pieces_join_to_the_same_json():
    assert json.loads("".join(pieces(document()))) == {
        "none": [],
        "empty": {},
        "game": {"rows": [{"name": '小"林\n', "cards": [n]} for n in range(3)], "7": None},
        "plain": [{"a": 1}],
    }


def test_a_row_is_read_only_when_its_turn_comes():
    rows = iter(range(100))
    assert any(piece.strip(", \n") == "2" for piece in pieces({"rows": rows}))
    assert next(rows) == 3
