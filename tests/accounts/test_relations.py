"""Every relation to a user says what a login, a deletion and a download do with it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import friends, guests, relations
from accounts.data import handover
from accounts.friends import Standing
from accounts.models import User
from cardsite.extras.slots import spins
from cardsite.lib import json_stream
from cardsite.wallet import ledger
from tests.blackjack.seats import assert_ledger_adds_up


def relations_to(model):
    """Also those to a row that stands for its user, as a wallet does, by sharing their key."""
    for each in model._meta.get_fields(include_hidden=True):
        if each.auto_created and not each.concrete and not each.many_to_many:
            yield each.related_model, each.field.name
            if each.field.primary_key:
                yield from relations_to(each.related_model)


def named(relation):
    return f"{relation.model._meta.label}.{relation.field}"


@pytest.fixture
def gus(db):
    return guests.create("Gus")


def test_every_relation_to_a_user_is_declared_once():
    declared = [(each.model, each.field) for each in relations.declared]
    assert set(relations_to(User)) - set(declared) == set()
    assert len(declared) == len(set(declared))


def test_a_declared_deletion_is_what_the_database_does():
    for each in relations.declared:
        on_delete = each.model._meta.get_field(each.field).remote_field.on_delete
        assert each.deletion.on_delete is on_delete, named(each)


def test_a_declared_download_reads_the_rows(host):
    for each in relations.declared:
        if isinstance(each.download, relations.Section):
            with CaptureQueriesContext(connection) as queries:
                "".join(json_stream.pieces(each.download.read(host)))
            table = each.model._meta.db_table
            assert any(table in query["sql"] for query in queries), named(each)


@pytest.mark.parametrize("is_blocker", [True, False])
@pytest.mark.parametrize("is_the_guests", [True, False])
def test_a_block_outweighs_a_request_at_a_login(gus, host, third, is_blocker, is_the_guests):
    blocking, asking = (gus, host) if is_the_guests else (host, gus)
    friends.ask(asking, third)
    friends.block(*((blocking, third) if is_blocker else (third, blocking)))
    handover.hand_over(gus, host)
    assert friends.is_blocked(host.pk, third.pk)
    assert (friends.standing(host.pk, third.pk) == Standing.BLOCKED) == is_blocker
    assert list(friends.asking(third)) == []


def test_a_friendship_outweighs_a_request_at_a_login(gus, host, third, outsider):
    friends.ask(host, third)
    friends.ask(gus, third)
    friends.accept(third, gus)
    friends.ask(outsider, gus)
    friends.ask(gus, host)
    handover.hand_over(gus, host)
    assert [friend.user for friend in friends.of(host)] == [third]
    assert list(friends.asking(host)) == [outsider]


def test_spins_move_at_a_login_and_chips_do_not(gus, host):
    played = [spins.play(user.pk, bet) for user, bet in ((gus, 2), (host, 1), (gus, 5))]
    chips = ledger.balance_of(host.pk)
    handover.hand_over(gus, host)
    assert [(each["spins"], each["bet"]) for each in spins.export(host)] == [(1, 1), (2, 2), (3, 5)]
    assert spins.latest(host.pk).net == sum(spin.win - spin.bet for spin in played)
    assert ledger.balance_of(host.pk) == chips
    assert_ledger_adds_up()
