"""Modules and stylesheets, joined into one file."""

import json
import re
import subprocess

import pytest

from cardsite.lib import bundles
from tests.harness.site import ROOT

TEMPLATES = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))


@pytest.fixture
def join(tmp_path, settings):
    """Joins some modules, which are written to a folder of their own."""
    settings.STATICFILES_DIRS = [tmp_path.parent]

    def join(entry, **sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.js").write_text(source)
        return bundles.content((f"{tmp_path.name}/{entry}.js",))

    return join


def test_joined_modules_run_in_order_once_each_and_keep_their_own_names(join):
    counter = "/**\n * @param a\n */\nlet count = 0;\nexport function next() {\n return ++count }\n"
    first = 'import {\n  next as step,\n} from "./counter.js";\nexport const count = step();\n'
    page = 'import { count } from "./first.js";\nimport { next } from "./counter.js";\n'
    other = 'import "./first.js";\nimport { next } from "./counter.js";\n'
    files = [
        join("page", counter=counter, first=first, page=page + "seen.push(count, next());\n"),
        join("other", other=other + "/** @type {A} */ (seen).push(next(), '/** */');\n"),
    ]
    program = f"const seen = []; {{{files[0]}}} {{{files[1]}}} console.log(JSON.stringify(seen));"
    ran = subprocess.run(["node", "-e", program], capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout) == [1, 2, 3, "/** */"]
    assert "@param" not in files[0]


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;\n",
        "export default 1;\n",
        'import * as all from "./page.js";\n',
        'import "./page.js";\n',
        "const here = import.meta.url;\n",
    ],
)
def test_what_would_not_work_when_joined_is_refused_by_name(join, source):
    with pytest.raises(ValueError, match=r"page\.js"):
        join("page", page=source)


def test_every_module_that_a_page_loads_can_be_joined():
    entries = set(re.findall(r"""\{% module ["']([^"']+)""", TEMPLATES))
    assert len(entries) > 10
    assert all(bundles.content((entry,)) for entry in entries)
    # Loaded so, it would run its own copies of the modules that the page has already.
    assert 'type="module"' not in TEMPLATES


def test_a_file_is_kept_for_good_only_under_its_own_digest(client):
    url = bundles.url("cardsite/css/theme.css", "cardsite/css/bar.css")
    _, _, _signature, digest, _listed = url.split("/", 4)
    response = client.get(url, headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response["Vary"]
    assert "no-store" in client.get(url.replace(digest, "older"))["Cache-Control"]


def test_nobody_else_chooses_what_is_joined(client, db):
    url = bundles.url("cardsite/css/theme.css")
    assert client.get(f"{url},cardsite/css/bar.css").status_code == 404
