"""Times the home page's Play on a slow phone, from the tap to a hand on the screen.

python -m tests.benchmarks.play_now [--runs 5] [--against CHECKOUT]

The phone is Chromium at 1.6 Mbit/s and 150 ms, with its CPU four times slower. The times are on
the wall, so run this on an idle machine. Chromium delays each request, but not the opening of a
connection or the frames on a socket.
"""

import argparse
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.harness.browsers import PHONE, chromium, open_page
from tests.harness.site import Site, copy_prepared_data

NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWDOWN = 4
LOOK_MS = 2000

# Notes the tap, and the first frame that has a hand in it.
STOPWATCH = """
addEventListener("click", () => sessionStorage.setItem("tapped", Date.now()), true);
new MutationObserver((_, observer) => {
  if (!document.querySelector("#hand playing-card")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => {
    window.waited = Date.now() - sessionStorage.getItem("tapped");
  }));
}).observe(document, { childList: true, subtree: true });
"""


class Phone:
    """A browser with an empty cache, which counts what crosses the network."""

    def __init__(self, browser, site, locale):
        self.page = open_page(browser, site, device=PHONE, locale=locale)
        self.page.add_init_script(STOPWATCH)
        self._sizes = []
        tools = self.page.context.new_cdp_session(self.page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        tools.on("Network.loadingFinished", lambda e: self._sizes.append(e["encodedDataLength"]))
        tools.on("Network.requestWillBeSent", self._count_redirect)

    def play_now(self, look_ms):
        """Milliseconds after the tap; then requests and kilobytes, before it and after it."""
        self._take_traffic()
        self.page.goto("/")
        self.page.wait_for_timeout(look_ms)
        before = self._take_traffic()
        self.page.locator("form[action$='/practise/'] button").first.tap()
        self.page.wait_for_url("**/rooms/**")
        waited = self.page.wait_for_function("() => window.waited").json_value()
        return waited, *before, *self._take_traffic()

    def leave(self):
        """Or the next tap would come back to this deal, and not wait for a new one."""
        room = self.page.url.partition("#")[0]
        token = self.page.locator("#leave-form [name=csrfmiddlewaretoken]").input_value()
        self.page.goto("about:blank")
        assert self.page.request.post(f"{room}leave/", form={"csrfmiddlewaretoken": token}).ok

    def _count_redirect(self, event):
        if redirect := event.get("redirectResponse"):
            self._sizes.append(redirect["encodedDataLength"])

    def _take_traffic(self):
        sizes, self._sizes = [size for size in self._sizes if size], []
        return len(sizes), sum(sizes) / 1000


def visits(browser, site, locale):
    hasty = Phone(browser, site, locale)
    yield "first visit, tapped at once", hasty.play_now(0)
    hasty.page.context.close()
    phone = Phone(browser, site, locale)
    yield f"first visit, tapped after {LOOK_MS // 1000} s", phone.play_now(LOOK_MS)
    phone.leave()
    yield "next visit", phone.play_now(LOOK_MS)
    phone.page.context.close()


def measure(browser, sites, runs, locale):
    """The sites take turns, so that a busy moment falls on both."""
    results = {}
    for site in sites.values():
        phone = Phone(browser, site, locale)
        phone.play_now(0)  # The server compiles its templates.
        phone.page.context.close()
    for _ in range(runs):
        for label, site in sites.items():
            for visit, figures in visits(browser, site, locale):
                results.setdefault(visit, {}).setdefault(label, []).append(figures)
    return results


def report(visit, by_site):
    print(visit)
    medians = []
    for label, runs in by_site.items():
        waited, early, early_kb, late, late_kb = map(statistics.median, zip(*runs, strict=True))
        medians.append(waited)
        print(
            f"  {label}: {waited / 1000:.2f} s (best {min(runs)[0] / 1000:.2f}); "
            f"{late:.0f} requests and {late_kb:.0f} kB after the tap, "
            f"{early:.0f} and {early_kb:.0f} kB before it"
        )
    if len(medians) == 2:
        print(f"  ratio: {medians[0] / medians[1]:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--locale", default="en", help="the phone's language, such as zh-CN")
    parser.add_argument("--against", type=Path, help="another checkout, to time side by side")
    parser.add_argument("--toy", action="store_true", help="one visit, to see that this works")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sites = {"here": Site(copy_prepared_data(folder / "here"), CARDSITE_SEARCH_WORKERS="0")}
        if other := options.against:
            command = [sys.executable, str(other.resolve() / "manage.py")]
            sites[str(other)] = Site(
                folder / "other", command=command, cwd=other, CARDSITE_SEARCH_WORKERS="0"
            )
        for site in sites.values():
            stack.callback(site.stop)
            site.start()
        browser = stack.enter_context(chromium())
        if options.toy:
            report("toy", {"here": [Phone(browser, sites["here"], options.locale).play_now(0)]})
            return
        for visit, by_site in measure(browser, sites, options.runs, options.locale).items():
            report(visit, by_site)


if __name__ == "__main__":
    main()
