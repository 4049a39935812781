"""Times the lobby, leaderboards, histories and profile on a site that has been busy for years."""

import subprocess
import sys
import tempfile

from tests.harness.site import Site, copy_prepared_data


def main():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(copy_prepared_data(folder))
        toy = {"TOY": "1"} if "--toy" in sys.argv else {}
        code = "from tests.benchmarks.old_site import main; main()"
        subprocess.run(
            [*site.command, "shell", "--no-imports", "-c", code],
            env=site.environment | toy,
            check=True,
        )


if __name__ == "__main__":
    main()
