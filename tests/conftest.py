"""The fixed cast, and the real parts that tests share."""

import itertools
import shutil

import pytest
from django.core.cache import cache

from tests.harness import browsers
from tests.harness.services import Postgres, Redis, Smtp, find_program
from tests.harness.site import Site, copy_prepared_data

# These spend long waiting for servers and bots. At the end of a run they would leave it idle.
FIRST = ("tests/doudizhu/test_example_bot", "tests/cluster", "tests/releases", "tests/browser")
# A test that needs one of these, even through another fixture, is slow.
REAL_PARTS = {"browser", "node", "postgres", "prepared_data", "redis"}
# So are these, in which bots train or many whole games are played.
SLOW_FOLDERS = (
    "tests/cardsite/lobby/seats/test_absence",
    "tests/doudizhu/arena/",
    "tests/doudizhu/challenges/",
    "tests/doudizhu/clubs/",
    "tests/doudizhu/events/",
    "tests/cards_core/doudizhu/bots/",
    "tests/cards_core/solitaire/rival/",
    "tests/cards_core/solitaire/test_bots",
)


def pytest_itemcollected(item):
    if REAL_PARTS.intersection(item.fixturenames) or item.nodeid.startswith(SLOW_FOLDERS):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(FIRST))


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def host(db, django_user_model):
    return django_user_model.objects.create_user("mei", password="a long password")


@pytest.fixture
def guest(db, django_user_model):
    return django_user_model.objects.create_user("bo", password="a long password")


@pytest.fixture
def third(db, django_user_model):
    return django_user_model.objects.create_user("小林", password="a long password")


@pytest.fixture
def outsider(db, django_user_model):
    return django_user_model.objects.create_user("outsider", password="a long password")


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory):
    return copy_prepared_data(tmp_path_factory.mktemp("prepared"))


@pytest.fixture(scope="session")
def make_site(prepared_data, tmp_path_factory):
    def make(**options):
        folder = tmp_path_factory.mktemp("site")
        shutil.copytree(prepared_data, folder, symlinks=True, dirs_exist_ok=True)
        # Each site would otherwise spend seconds on loading bots that few tests play against.
        return Site(folder, **{"CARDSITE_SEARCH_WORKERS": "0"} | options)

    return make


@pytest.fixture
def start_site(make_site):
    """Starts a site for this test alone: ``start_site(EMAIL_URL=smtp.url)``."""
    sites = []

    def start(**options):
        sites.append(make_site(**options))
        return sites[-1].start()

    yield start
    for each in sites:
        each.stop()
        assert "Traceback" not in each.log, each.log


@pytest.fixture(scope="session")
def site(make_site):
    """A site that tests share. Don't stop it."""
    shared = make_site(CARDSITE_SEARCH_WORKERS="1").start()
    yield shared
    shared.stop()
    assert "Traceback" not in shared.log, shared.log


@pytest.fixture(scope="session")
def new_player(site):
    """Each call gives an account on the shared site that no test has used."""

    def accounts():
        for batch in itertools.count():
            yield from site.players(*(f"player{50 * batch + n}" for n in range(50)))

    return accounts().__next__


@pytest.fixture(scope="session")
def postgres():
    server = Postgres().start()
    yield server
    server.remove()


@pytest.fixture
def redis():
    server = Redis().start()
    yield server
    server.stop()


@pytest.fixture
def smtp():
    server = Smtp().start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def node():
    return find_program("node", "nodejs")


# Playwright keeps an event loop running, under which Django's ORM refuses to work. So a browser
# lasts for one module, and browser tests reach the database through ``site.python``.
@pytest.fixture(scope="module")
def browser():
    with browsers.chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a page: ``visit(site, player, PHONE)``. A script error or CSP violation fails."""
    pages, problems = [], []

    def open_page(site, player=None, device=browsers.DESKTOP, **options):
        pages.append(browsers.open_page(browser, site, player, device, problems, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert problems == []
