"""The page that an invitation opens: who invites you to what, and one form that puts you in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from accounts import bans, guests, registry
from accounts.auth import signup
from accounts.auth.forms import GuestForm, LoginForm, SignupForm
from accounts.invitations import receiving
from accounts.models import Invitation, User
from cards_core import Refusal
from cardsite import errors
from cardsite.lib import catalogue
from cardsite.lib.responses import refused
from cardsite.lib.site_settings import site

_WAYS = {GuestForm: "guest", LoginForm: "login", SignupForm: "signup"}


def landing(
    request: HttpRequest,
    kind: str,
    target: str,
    inviter: User | None = None,
    *,
    invitation: Invitation | None = None,
) -> HttpResponse:
    """Answers GET and POST at the caller's URL. Only a POST changes anything.

    Without an ``invitation``, it signs nobody up on a site that is by invitation only.
    """
    if bans.is_banned(request):
        return redirect("account_inactive")
    try:
        if not catalogue.is_module_on(type(registry.invitation_kinds[kind]).__module__):
            raise Refusal("game_off")
        page = _Landing(request, registry.invitation_kinds[kind], target, inviter, invitation)
        response = page.respond()
    except Refusal as refusal:
        return refused(request, refusal)
    add_never_cache_headers(response)
    return response


class _Landing:
    def __init__(
        self,
        request: HttpRequest,
        kind: registry.InvitationKind,
        target: str,
        inviter: User | None,
        invitation: Invitation | None,
    ) -> None:
        self.request = request
        self.kind = kind
        self.target = target
        self.inviter = inviter
        self.invitation = invitation
        self.offer = kind.describe(target)

    @property
    def user(self) -> User | None:
        return self.request.user if isinstance(self.request.user, User) else None

    def respond(self) -> HttpResponse:
        if self.user:
            return self._enter(self.user, wants_to_join=self.request.method == "POST")
        if self.request.method != "POST":
            return self._show()
        if "login" in self.request.POST:
            return self._log_in()
        return self._admit_guest() if "name" in self.request.POST else self._sign_up()

    def _enter(self, user: User, *, wants_to_join: bool) -> HttpResponse:
        place = self.kind.url_for_member(user, self.target)
        if not place:
            if not wants_to_join or self._obstacle():
                return self._show()
            try:
                if self.invitation:
                    receiving.take_up(self.invitation, user)
                place = self.kind.accept(self.request, user, self.target)
            except Refusal as refusal:
                return self._show(obstacle=refusal)
        if wants_to_join:
            receiving.note_arrival(user, self.kind.name, self.target)
        return redirect(place)

    def _log_in(self) -> HttpResponse:
        form = LoginForm(self.request.POST, request=self.request)
        if not form.is_valid():
            return self._show(form)
        return self._go_on(form.login(self.request, redirect_url=self.request.path))

    def _go_on(self, onward: HttpResponse) -> HttpResponse:
        """A second factor leads away, and then back to this page and its Join button."""
        return self._enter(self.user, wants_to_join=True) if self.user else onward

    def _admit_guest(self) -> HttpResponse:
        if self._obstacle() or not self._takes_guests():
            return self._show()
        form = GuestForm(self.request.POST)
        if not form.is_valid():
            return self._show(form)
        guest = guests.admit(self.request, form.cleaned_data["name"])
        return self._enter(guest, wants_to_join=True)

    def _sign_up(self) -> HttpResponse:
        path = self.request.path
        if obstacle := self._obstacle() or self._signup_obstacle():
            # The first of two presses may have used up the invitation, or taken the last seat.
            onward = signup.log_in_if_repeated(self.request, path)
            return self._go_on(onward) if onward else self._show(obstacle=obstacle)
        form = SignupForm(self.request.POST)
        onward = signup.submit(self.request, form, path, before_login=self._take_up_as_new)
        return self._go_on(onward) if onward else self._show(form)

    def _take_up_as_new(self, user: User) -> None:
        """Before the login, which would mail a link to an address that this has just proved."""
        try:
            if self.invitation:
                receiving.take_up(self.invitation, user)
        except Refusal:
            user.delete()
            raise

    def _takes_guests(self) -> bool:
        return guests.are_allowed() and self.offer.admits_guests

    def _obstacle(self) -> Refusal | None:
        try:
            if self.invitation:
                receiving.check(self.invitation, self.user)
            if self.user and self.user.is_guest and not self.offer.admits_guests:
                raise Refusal("members_only_invitation")
            self.kind.check_open(self.target)
        except Refusal as refusal:
            return refusal
        return None

    def _signup_obstacle(self) -> Refusal | None:
        if site.signup == "closed":
            return Refusal("signup_closed")
        if site.signup == "invitation" and not self.invitation:
            return Refusal("signup_needs_invitation")
        return None

    def _show(self, form: Any = None, obstacle: Refusal | None = None) -> HttpResponse:
        obstacle = obstacle or self._obstacle()
        no_signup = None if self.user else self._signup_obstacle()
        may_sign_up = not obstacle and not no_signup
        may_be_guest = not obstacle and self._takes_guests()
        if form is None and not self.user:
            form = self._blank_form(may_sign_up, may_be_guest)
        is_stale = obstacle is not None and obstacle.code.startswith("invitation_")
        context = {
            "offer": self.offer,
            "inviter": self.inviter,
            "obstacle": obstacle and errors.message(obstacle),
            "no_signup": no_signup and errors.message(no_signup),
            "is_stale": is_stale,
            "may_sign_up": may_sign_up,
            "form": form,
            "may_be_guest": may_be_guest,
            "way": _WAYS.get(type(form)),
        }
        is_refused = obstacle and (is_stale or self.request.method == "POST")
        status = errors.status(obstacle) if obstacle and is_refused else 200
        return render(self.request, "accounts/invitations/landing.html", context, status=status)

    def _blank_form(self, may_sign_up: bool, may_be_guest: bool) -> Any:
        # Someone who has a seat already can always log in to get back to it.
        if "login" in self.request.GET or not may_sign_up:
            return LoginForm(request=self.request)
        if may_be_guest and "signup" not in self.request.GET:
            return GuestForm()
        return SignupForm(initial={"email": self.invitation.email if self.invitation else ""})
