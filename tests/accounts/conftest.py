"""A host with something to invite people to, and a mail server to do it with."""

import os
import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import registry
from accounts.invitations.sending import Inviter
from tests.accounts.picnic import Picnic


@pytest.fixture
def picnic(host, monkeypatch):
    monkeypatch.setitem(registry.invitation_kinds, "picnic", Picnic(host))
    return registry.invitation_kinds["picnic"]


@pytest.fixture
def inviter(host, picnic, monkeypatch):
    """The host of the picnic, whose address is verified."""
    monkeypatch.setenv("EMAIL_URL", os.environ.get("EMAIL_URL", "smtp://127.0.0.1:1"))
    EmailAddress.objects.create(user=host, email="mei@example.com", verified=True, primary=True)
    return Inviter(host, "picnic", "park")


@pytest.fixture
def mail_server(monkeypatch, smtp):
    monkeypatch.setenv("EMAIL_URL", smtp.url)
    return smtp


@pytest.fixture
def as_user():
    def log_in(user, **options):
        client = Client(**options)
        client.force_login(user)
        return client

    return log_in


@pytest.fixture
def links_in():
    def links(message):
        return re.findall(r"https?://\S+", message.get_body("plain").get_content())

    return links
