"""What an admin can find and do, and what they cannot see."""

import re

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import ApiToken, Invitation, Mail, User


@pytest.fixture
def admin(as_user, db):
    return as_user(User.objects.create_superuser("root"))


def act(client, action, *rows, **more):
    form = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return client.post(f"/admin/accounts/{rows[0]._meta.model_name}/", form, follow=True)


def test_lists_are_searched_and_filtered(admin, inviter, third):
    inviter.invite_by_mail(["ann@example.com", "bob@example.com"])
    for query in ("user/?q=ＭＥＩ", "user/?q=小", "invitation/?q=ANN", "mail/?q=bob&state=queued"):
        assert admin.get(f"/admin/accounts/{query}").context["cl"].result_count == 1


def test_search_finds_an_address_that_is_not_verified(admin, third):
    third.emailaddress_set.create(email="lin@example.com")
    assert list(admin.get("/admin/accounts/user/?q=LIN@").context["cl"].result_list) == [third]


def test_no_page_shows_a_secret(admin, inviter, host):
    inviter.invite_by_mail(["ann@example.com"])
    ApiToken.issue(host)
    TOTP.activate(host, "SECONDFACTORSECRET")
    invitation = Invitation.objects.get()
    pages = ""
    for row in (host, invitation, invitation.mail):
        path = f"/admin/accounts/{row._meta.model_name}/"
        for page in ("", f"{row.pk}/change/", f"{row.pk}/delete/"):
            answer = admin.get(path + page)
            assert answer.status_code == 200
            pages += answer.text
    for secret in (host.password, invitation.code, ApiToken.objects.get().digest, "SECONDFACTOR"):
        assert secret not in pages
    assert admin.get("/admin/mfa/authenticator/").status_code == 404


def test_a_ban_logs_out_and_can_be_lifted(admin, as_user, host):
    player = as_user(host)
    act(admin, "ban", host)
    assert not get_user(player).is_authenticated
    act(admin, "lift_ban", host)
    assert User.objects.named("mei").is_active
    assert "cannot ban yourself" in act(admin, "ban", get_user(admin)).text


def test_an_admin_cannot_lock_themselves_out(admin):
    own = get_user(admin)
    inline = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    admin.post(f"/admin/accounts/user/{own.pk}/change/", {"username": "Chief", **inline})
    assert admin.post(f"/admin/accounts/user/{own.pk}/delete/", {"post": "yes"}).status_code == 403
    assert act(admin, "delete_selected", own, post="yes").status_code == 403
    assert User.objects.filter(is_active=True, is_staff=True, is_superuser=True).get() == own
    assert User.objects.named("chief") == own


def test_a_rename_keeps_names_unique(admin, host, guest):
    inline = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    path = f"/admin/accounts/user/{guest.pk}/change/"
    assert "That name is taken" in admin.post(path, {"username": "MEI", **inline}).text
    admin.post(path, {"username": "Bob", **inline})
    assert User.objects.named("bob") == guest


def test_an_admin_lets_a_player_back_in(admin, host):
    TOTP.activate(host, "SECONDFACTORSECRET")
    act(admin, "remove_second_factor", host)
    assert not Authenticator.objects.exists()
    link = re.search(r"<code>(.*)</code>", act(admin, "make_reset_links", host).text)[1]
    player = Client()
    player.post(link, {"password1": "another one", "password2": "another one"})
    assert get_user(player) == host


def test_lesser_staff_cannot_take_an_admins_powers(admin, as_user, host, guest):
    User.objects.filter(pk=guest.pk).update(is_staff=True)
    guest.user_permissions.add(Permission.objects.get(codename="change_user"))
    staff = as_user(guest)
    assert "/password/reset/key/" in act(staff, "make_reset_links", host).text
    assert "/password/reset/key/" not in act(staff, "make_reset_links", get_user(admin)).text
    assert 'name="is_superuser"' not in staff.get(f"/admin/accounts/user/{host.pk}/change/").text


def test_mail_is_resent_and_an_invitation_withdrawn(admin, inviter):
    inviter.invite_by_mail(["ann@example.com"])
    Mail.objects.update(state="failed")
    act(admin, "resend", Mail.objects.get())
    assert Mail.objects.get().state == "queued"
    act(admin, "withdraw", Invitation.objects.get())
    assert Invitation.objects.get().state == "withdrawn"


def test_users_are_deleted_with_all_that_is_theirs(admin, inviter, host):
    inviter.invite_by_mail(["ann@example.com"])
    act(admin, "delete_selected", host, post="yes")
    assert not User.objects.named("mei")
    assert not Mail.objects.exists()
