"""`cardsite backup`: saves all the site's data to a file, even while games are running."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from cardsite.hosting.backup import archive, folder, saving


class Command(BaseCommand):
    help = "Save all the site's data, and its secret key, to a file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            metavar="FILE",
            help="such as site.jsonl.gz, or - for a pipe; by default, a new file in backups/",
        )

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        if file == "-":
            with saving.reporting_failures("to standard output"):
                saving.save(sys.stdout.buffer)
            return
        if file:
            path = Path(file).expanduser()
            with saving.reporting_failures(file):
                if path.exists() and not _may_replace(path):
                    raise CommandError(f"{path} exists and is not a backup. Choose another name.")
            saving.save_as(path)
        else:
            path = folder.make("manual")
        self.stdout.write(f"Saved the site to {path}. Keep it private: it holds secrets.")


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        try:
            archive.Reader(file)
        except CommandError:
            return path.stat().st_size == 0
    return True
