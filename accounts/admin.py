"""Users, invitations and mail in the admin. It shows no password, token, code or mail body."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa import admin as mfa_admin
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.auth import passwords
from accounts.data import deletion
from accounts.invitations import sending
from accounts.mail import queue
from accounts.models import Invitation, Mail, User
from accounts.models.users import name_key

# The admin's own form asks for no second factor and has no rate limit: use the site's.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# allauth's page would show each player's second-factor secret.
admin.site.unregister(mfa_admin.Authenticator)


class AddressInline(admin.TabularInline[EmailAddress, User]):
    model = EmailAddress
    fields = ["email", "verified", "primary"]
    readonly_fields = ["email", "verified", "primary"]
    max_num = 0
    can_delete = False


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = [
        "username",
        "email",
        "is_active",
        "is_guest",
        "is_staff",
        "date_joined",
        "last_login",
    ]
    list_filter = ["is_active", "is_guest", "is_staff", "date_joined"]
    search_fields = ["name_key", "email", "emailaddress__email"]
    ordering = ["-pk"]
    fields = [
        "username",
        "is_active",
        "is_staff",
        "is_superuser",
        "groups",
        "date_joined",
        "last_login",
    ]
    inlines = [AddressInline]
    actions = ["ban", "lift_ban", "make_reset_links", "remove_second_factor"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """Only a superuser sees other admins, since a reset link would hand over their powers."""
        users = super().get_queryset(request).filter(is_deleted=False)
        return users if _is_superuser(request) else users.filter(is_staff=False, is_superuser=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """No admin can lock themselves out, or give powers to a guest."""
        is_own = obj == request.user
        may_empower = _is_superuser(request) and not is_own and not (obj and obj.is_guest)
        powers = [] if may_empower else ["is_staff", "is_superuser", "groups"]
        return ["date_joined", "last_login", *powers, *(["is_active"] if is_own else [])]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The users alone. Django would list all their rows, and refuse for the read-only ones."""
        names = [user.username for user in objs]
        forbidden = {gettext("your own account")} if request.user in objs else set()
        return names, {_("users"): len(names)}, forbidden, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        deletion.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            deletion.delete(user)

    @admin.action(description=_("Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if request.user in users:
            self.message_user(request, gettext("You cannot ban yourself."), messages.ERROR)
            return
        count = self._set_active(request, users, is_active=False)
        text = ngettext("%(count)d user was banned.", "%(count)d users were banned.", count)
        self.message_user(request, text % {"count": count})

    @admin.action(description=_("Lift the ban"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._set_active(request, users, is_active=True)
        text = ngettext("%(count)d ban was lifted.", "%(count)d bans were lifted.", count)
        self.message_user(request, text % {"count": count})

    @admin.action(description=_("Make a link to reset the password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        for user in users:
            self.log_change(request, user, "Made a link to reset the password.")
        context = self.admin_site.each_context(request) | {
            "title": _("Links to reset passwords"),
            "links": [(user, passwords.reset_link(user)) for user in users],
        }
        return TemplateResponse(request, "accounts/admin/reset_links.html", context)

    @admin.action(description=_("Turn off two-factor login"), permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            passwords.remove_second_factor(user)
            self.log_change(request, user, "Turned off two-factor login.")
        self.message_user(request, gettext("Two-factor login is off"))

    def _set_active(self, request: HttpRequest, users: QuerySet[User], *, is_active: bool) -> int:
        changed = list(users.exclude(is_active=is_active))
        # One by one, since saving is what closes a user's sockets.
        for user in changed:
            user.is_active = is_active
            user.save(update_fields=["is_active"])
            self.log_change(request, user, "Lifted the ban." if is_active else "Banned.")
        return len(changed)


class _RecordAdmin(admin.ModelAdmin[Any]):
    """Rows that only the site writes. Actions change them; forms don't."""

    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return obj is None and super().has_change_permission(request)


@admin.register(Invitation)
class InvitationAdmin(_RecordAdmin):
    list_display = ["__str__", "channel", "sender", "email", "recipient", "state", "expires_at"]
    list_filter = ["state", "channel", "kind", "created_at"]
    list_select_related = ["sender", "recipient"]
    search_fields = ["target", "email", "sender__name_key", "recipient__name_key"]
    fields = ["kind", "target", "channel", "sender", "email", "recipient", "state", "expires_at"]
    actions = ["withdraw"]

    @admin.action(description=_("Withdraw"), permissions=["change"])
    def withdraw(self, request: HttpRequest, invitations: QuerySet[Invitation]) -> None:
        count = sending.withdraw(invitations)
        text = ngettext(
            "%(count)d invitation was withdrawn.", "%(count)d invitations were withdrawn.", count
        )
        self.message_user(request, text % {"count": count})


@admin.register(Mail)
class MailAdmin(_RecordAdmin):
    list_display = ["to", "subject", "state", "attempts", "queued_at", "answer"]
    list_filter = ["state", "queued_at"]
    search_fields = ["to", "subject"]
    fields = ["to", "subject", "state", "attempts", "queued_at", "due_at", "answer"]
    actions = ["resend"]

    @admin.action(description=_("Send again"), permissions=["change"])
    def resend(self, request: HttpRequest, mails: QuerySet[Mail]) -> None:
        count = queue.resend(mails)
        text = ngettext("%(count)d mail was queued.", "%(count)d mails were queued.", count)
        self.message_user(request, text % {"count": count})


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
