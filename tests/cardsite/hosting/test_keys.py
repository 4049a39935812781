"""All of a site's processes use one secret key, or are refused."""

import pytest
from django import conf
from django.core.management import CommandError, call_command

from cardsite.hosting import keys
from cardsite.models import Installation

pytestmark = pytest.mark.django_db


@pytest.fixture
def process(settings, tmp_path):
    """Takes on the settings of a process with a key, given to it or else of its own making."""

    def become(key, *, given):
        settings.DATA_DIR = tmp_path
        settings.SECRET_KEY, settings.SECRET_KEY_IS_GIVEN = key, given

    return become


def agreed_key():
    keys.check()
    return conf.settings.SECRET_KEY


def test_a_process_with_another_folders_key_is_refused(process):
    process("first", given=False)
    keys.check()
    assert "first" not in str(Installation.objects.values().get())
    process("second", given=False)
    with pytest.raises(CommandError, match="in the file secret_key"):
        keys.check()


def test_a_key_that_an_earlier_release_kept_in_the_database_is_still_taken(process, tmp_path):
    Installation.objects.create(secret_key="first", secret_key_digest=keys.digest("first"))
    process("second", given=False)
    assert agreed_key() == "first"
    assert (tmp_path / "secret_key").read_text() == "first"


def test_a_given_key_stays_out_of_the_database_and_must_be_given_to_all(process):
    process("first", given=True)
    keys.check()
    assert "first" not in str(Installation.objects.values().get())
    process("second", given=False)
    with pytest.raises(CommandError, match=r"^CARDSITE_SECRET_KEY is not set"):
        keys.check()


def test_another_key_is_refused_until_the_host_says_that_it_is_meant(process):
    process("first", given=False)
    keys.check()
    process("second", given=True)
    with pytest.raises(CommandError, match=r"^CARDSITE_SECRET_KEY is not the key"):
        keys.check()
    call_command("changekey")
    assert agreed_key() == "second"


def test_a_changed_key_is_the_data_folders_and_the_old_one_is_refused(process, tmp_path):
    process("leaked", given=False)
    keys.check()
    call_command("changekey")
    assert agreed_key() == (tmp_path / "secret_key").read_text() != "leaked"
    process("leaked", given=False)
    with pytest.raises(CommandError):
        keys.check()
