"""`cardsite verify`, on files as people save them."""

import json
import random
import tracemalloc

import pytest

from cards_core.doudizhu import records
from doudizhu import verify
from tests.cards_core.doudizhu.deals import random_deal

RECORD = {
    "players": ["小林", "運\\", "Zoë"],
    **records.record_of(random_deal(random.Random(3))[-1]),
}
TEXT = json.dumps(RECORD, indent=1)
UNESCAPED = json.dumps(RECORD, ensure_ascii=False)


@pytest.fixture
def check(tmp_path, capsys):
    def run(data, *options):
        (tmp_path / "deal.json").write_bytes(data)
        status = verify.main([str(tmp_path / "deal.json"), *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk", "cp1252"])
def test_a_record_verifies_however_an_editor_saved_it(check, encoding):
    status, said = check(TEXT.replace("\n", "\r\n").encode(encoding))
    assert (status, said[:3]) == (0, "OK:")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_may_be_written_out_in_unicode(check, encoding):
    assert check(UNESCAPED.encode(encoding))[0] == 0


@pytest.mark.parametrize("variant", ["wild", "no_shuffle", "four", "two"])
def test_a_variants_record_verifies_and_a_changed_one_does_not(check, variant):
    deal = random_deal(random.Random(3), variant=variant, open_hand=True, landlord_double=True)[-1]
    record = records.record_of(deal)
    assert check(json.dumps(record).encode())[0] == 0
    assert check(json.dumps(record | {"hand_opened": not deal.is_hand_open}).encode())[0] == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "it is empty"),
        (b"<!doctype html>", "a web page"),
        (TEXT[:300].encode(), "not JSON"),
        (UNESCAPED.encode("gb18030"), "save it as UTF-8"),
        (json.dumps(RECORD | {"variant": "four"}).encode(), "each of 4 seats"),
        (json.dumps(RECORD | {"variant": "five"}).encode(), "'variant'"),
        (json.dumps(RECORD | {"landlord": 3}).encode(), "a seat past the last"),
        (b"[1]", "not the record"),
        (b"[" * 100_000, "nesting"),
        pytest.param(b" " * 20_000_001, "over 20 MB", id="huge"),
        (json.dumps(RECORD | {"format": 3}).encode(), "newer Cardsite"),
        (json.dumps(RECORD | {"format": "1"}).encode(), "'format'"),
        (json.dumps(RECORD | {"values": ["a"]}).encode(), "'values'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_told_apart_with_its_cause(check, data, cause):
    status, said = check(data)
    assert status == 2
    assert cause in said


def test_a_false_record_fails_and_so_does_one_that_is_not_what_the_player_saw(check):
    assert check(json.dumps(RECORD | {"secret": "another"}).encode())[0] == 1
    assert check(TEXT.encode(), "--hash", "0" * 64)[0] == 1
    assert check(TEXT.encode(), "--value", "mine")[0] == 1
    assert check(TEXT.encode(), "--hash", RECORD["hash"].upper(), "--value", "b")[0] == 0


@pytest.mark.parametrize(
    "fields",
    [
        {"commitment": "", "hashes": [], "standings": [], "deals": "many"},
        {"commitment": "", "challenge": "", "standings": "many", "deals": [{"plays": "many"}]},
        {"bids": "many", "hands": "many", "history": ["many"]},
    ],
)
def test_a_long_list_of_faults_costs_no_more_than_reading_it(check, fields):
    text = json.dumps({"format": 1, "game": "doudizhu", **fields})
    data = text.replace('"many"', json.dumps([{}] * 50_000)).encode()
    tracemalloc.start()
    json.loads(data)
    reading = tracemalloc.get_traced_memory()[1]
    tracemalloc.reset_peak()
    status = check(data)[0]
    refusing = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 2
    assert refusing < 2 * reading + verify.MAX_BYTES
