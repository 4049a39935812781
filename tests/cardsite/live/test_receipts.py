"""A request that is sent again is carried out once."""

import hashlib
import json

import pytest
from django.apps import apps
from django.utils import timezone

from cards_core import Refusal
from cardsite.live import receipts
from cardsite.live.migrations import _old_receipts
from cardsite.live.models import Receipt

pytestmark = pytest.mark.django_db


def test_a_key_belongs_to_one_user_and_scope_and_to_what_it_first_asked():
    count = iter(range(10)).__next__
    assert receipts.once("a", 1, "k", {"x": 1, "y": 2}, count) == 0
    assert receipts.once("a", 1, "k", {"y": 2, "x": 1}, count) == 0
    assert receipts.once("a", 2, "k", {}, count) == 1
    assert receipts.once("b", 1, "k", {}, count) == 2
    assert [receipts.once("a", 1, "", {}, count) for _ in range(2)] == [3, 4]
    with pytest.raises(Refusal, match="id_reused"):
        receipts.once("a", 1, "k", {"x": 2}, count)


def test_a_refusal_leaves_the_key_free():
    def refuse():
        raise Refusal("busy")

    with pytest.raises(Refusal, match="busy"):
        receipts.once("a", 1, "k", 1, refuse)
    assert receipts.once("a", 1, "k", 2, lambda: "done") == "done"


@pytest.mark.parametrize("value", ['"\\ud800"', "[" * 400 + "]" * 400, "9" * 40])
def test_a_value_that_cannot_be_hashed_is_refused(value):
    with pytest.raises(Refusal, match="malformed_json"):
        receipts.once("a", 1, "k", {"option": json.loads(value)}, pytest.fail)


def test_a_receipt_of_0_2_0_still_answers_its_retry():
    stored = hashlib.sha256(b"k").hexdigest()
    _old_receipts.keep_hashed(apps, "spin", [(1, stored, 7)])
    assert receipts.once("spin", 1, "k", {"bet": 2}, pytest.fail) == 7
    assert receipts.once("spin", 1, stored, {"bet": 2}, lambda: 8) == 8


def test_only_old_receipts_are_pruned():
    receipts.once("old", 1, "k", 1, lambda: None)
    Receipt.objects.update(made_at=timezone.now() - receipts.KEEP)
    receipts.once("new", 1, "k", 1, lambda: None)
    receipts.prune()
    assert Receipt.objects.get().scope == "new"
