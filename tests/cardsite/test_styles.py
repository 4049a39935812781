"""Every stylesheet keeps to the named breakpoints, the colour variables and its own prefixes."""

import re
from collections import Counter

import pytest

from tests.harness.site import ROOT

APPS = ("accounts", "blackjack", "cardsite", "doudizhu", "solitaire")
SHARED = ROOT / "cardsite/static/cardsite/css"
# These define the classes that any page may use, and so have no prefix.
UNPREFIXED = [SHARED / f"{name}.css" for name in ("theme", "controls", "layout", "cards")]

SIZE = re.compile(r"\((?:min|max)-(?:width|height): [^)]*\)")
COLOUR = re.compile(r"#[0-9a-f]{3,8}\b|\b(?:rgb|hsl)a?\(|(?<![\w-])(?:white|black)(?![\w-])")
PAST_THE_FLOOR = re.compile(r":has\(|color-mix\(|@container|@import|&")
BREAKPOINTS = set(SIZE.findall((SHARED / "theme.css").read_text().partition("*/")[0]))


def files(suffix):
    return sorted(path for app in APPS for path in (ROOT / app).glob(f"**/static/**/*{suffix}"))


SHEETS = list(files(".css"))
COMPONENTS = [path for path in SHEETS if path not in UNPREFIXED]


def code(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)


def selectors(path):
    rules = re.sub(r"@keyframes[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", code(path))
    for listed in re.findall(r"(?:^|(?<=[{};]))\s*([^@{};\s][^{};]*)\{", rules):
        yield from (each.strip() for each in re.split(r",(?![^(]*\))", listed))


def prefixes(path):
    listed = re.search(r"Prefix(?:es)?:([^.]*)\.", path.read_text().partition("*/")[0])
    return re.findall(r"[\w-]+", listed[1]) if listed else []


def faults(path):
    text = code(path)
    for query in re.findall(r"@media[^{]*", text):
        yield from (f"{each} is no breakpoint" for each in {*SIZE.findall(query)} - BREAKPOINTS)
    for name, value in re.findall(r"([\w-]+):([^;{}]*);", text):
        if COLOUR.search(value) and not name.startswith("--"):
            yield f"{name}:{value} has a colour that is no variable"
    yield from (f"{each} is too new, or can't be joined" for each in PAST_THE_FLOOR.findall(text))
    if path in UNPREFIXED:
        return
    if not prefixes(path):
        yield "its first comment names no prefix"
        return
    own = re.compile(rf"\.(?:{'|'.join(prefixes(path))})(?!\w)")
    for selector in selectors(path):
        if selector != ":root" and not own.search(selector):
            yield f"{selector} has none of the sheet's prefixes"


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_sheet_keeps_the_rules(path):
    assert list(faults(path)) == []


def test_each_kind_of_fault_is_found(tmp_path):
    sheet = tmp_path / "hand.css"
    sheet.write_text(
        "/* Prefix: hand. */ .hand-card:is(.a, .b), .handle { --own: #fff; color: #fff; }"
        "@media (max-width: 700px) and (max-height: 31rem) { .row:has(a) { top: 0; } }"
        "@keyframes deal { from { top: 0; } }"
    )
    found = [fault.split()[0] for fault in faults(sheet)]
    assert found == ["(max-width:", "color:", ":has(", ".handle", ".row:has(a)"]


def test_a_prefix_belongs_to_one_sheet():
    shared = {name for path in UNPREFIXED for name in re.findall(r"\.([a-z][\w-]*)", code(path))}
    uses = Counter([*shared, *(prefix for path in COMPONENTS for prefix in prefixes(path))])
    assert [prefix for prefix, count in uses.items() if count > 1] == []


def test_scripts_use_the_same_breakpoints():
    used = {size for path in files(".js") for size in SIZE.findall(path.read_text())}
    assert used <= BREAKPOINTS
