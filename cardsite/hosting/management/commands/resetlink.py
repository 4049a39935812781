"""`cardsite resetlink`: prints a one-use link that sets a player's password."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.auth import passwords
from accounts.models import User
from cardsite.hosting import startup


class Command(BaseCommand):
    help = "Print a one-use link at which a player chooses a new password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument(
            "--remove-two-factor", action="store_true", help="for a lost authenticator app"
        )

    def handle(self, *args: Any, name: str, remove_two_factor: bool, **options: Any) -> None:
        startup.prepare_database()
        user = User.objects.named(name)
        if user is None:
            raise CommandError(f"No player is called {name!r}.")
        if not user.is_active:
            raise CommandError(f"{user.username!r} is banned. Lift the ban in the admin first.")
        if remove_two_factor:
            passwords.remove_second_factor(user)
        self.stdout.write(passwords.reset_link(user))
