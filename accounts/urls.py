"""The accounts app's routes, and allauth's."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from accounts.views import (
    addresses,
    devices,
    download,
    entrance,
    friends,
    invited,
    inviting,
    profile,
)

_panel = [
    path("", inviting.panel, name="invite_panel"),
    path("link/", inviting.new_link, name="invite_link"),
    path("people/", inviting.people, name="invite_people"),
    path("mail/", inviting.by_mail, name="invite_mail"),
]

_own: list[URLPattern | URLResolver] = [
    path("i/<slug:code>/", invited.invitation, name="invitation"),
    path("invite/<slug:kind>/<slug:target>/", include(_panel)),
    path("inbox/", invited.inbox, name="inbox"),
    path("inbox/<int:pk>/decline/", invited.decline, name="decline"),
    path("no-invitations/<str:signed>/", invited.opt_out, name="opt_out"),
    path("friends/", friends.page, name="friends"),
    path("friends/ask/", friends.ask_by_name, name="ask_by_name"),
    path("friends/<int:pk>/button/", friends.button, name="friend_button"),
    path("players/<int:pk>/", profile.page, name="profile"),
    path("accounts/settings/", profile.settings, name="settings"),
    path("accounts/continue/", devices.show, name="other_device"),
    path("accounts/continue/<slug:code>/", devices.open_link, name="continue"),
    path("accounts/guest/", entrance.continue_as_guest, name="as_guest"),
    path("accounts/tokens/", profile.tokens, name="tokens"),
    path("accounts/login/cancel/", entrance.LogoutView.as_view(), name="cancel_login"),
    path("accounts/avatar/", profile.avatar, name="avatar"),
    path("accounts/data/", download.download, name="download"),
    path("accounts/delete/", profile.delete, name="delete"),
]

# These stand before allauth's, which have the same paths and names.
_in_place_of_allauths = [
    path("signup/", entrance.sign_up, name="account_signup"),
    path("logout/", entrance.LogoutView.as_view(), name="account_logout"),
    path("password/reset/", entrance.AskForResetView.as_view(), name="account_reset_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        entrance.choose_password,
        name="account_reset_password_from_key",
    ),
    path("email/", addresses.AddressView.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        addresses.VerifyView.as_view(),
        name="account_confirm_email",
    ),
]

urlpatterns = [
    path("", include((_own, "accounts"))),
    path("accounts/", include(_in_place_of_allauths)),
    path("accounts/", include("allauth.urls")),
]
