"""An admin's client, and settings that end with their test."""

import pytest

from cardsite.lib.site_settings import site


@pytest.fixture(autouse=True)
def _nothing_saved():
    yield
    site.saved = {}


@pytest.fixture
def boss(client, host, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    host.is_staff = host.is_superuser = True
    host.save()
    client.force_login(host)
    return client
