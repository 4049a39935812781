"""Reads the names and scores of an evening, as someone typed them or pasted them from a sheet."""

import csv
import re
from collections.abc import Callable
from typing import NamedTuple

from cards_core import Refusal
from cards_core.text import tidy

MOST_LINES, MOST_CHARACTERS = 2000, 50_000

_PLAIN = str.maketrans("，、；：｜−–—‐‑﹣", ",,;:|------", "\ufeff\u200b\0")
# A line is split at the first of these that it has.
_SEPARATORS = "\t;,|:"
_SCORE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]([0-9]{1,2}))?")
_NAME_THEN_SCORE = re.compile(r"(.*?[^ +-]) ?([+-]?[0-9][0-9.]*)")
_MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A title with a number in it: a date, or which evening it was.
_NUMBERED_TITLE = re.compile(
    rf"\d[-.]\d+[-.]\d|\d/\d+/\d|^\d+/\d|\d[年月]|{_MONTH} \d+\w*,? 20\d\d|{_MONTH} 20\d\d"
    rf"|\d\w* {_MONTH}|day,? {_MONTH} \d|\b(week|round|evening|night|day|session) ?#?\d|第 ?\d",
    re.IGNORECASE,
)
# “Mei 1,200”: the comma may be part of the score, or may follow a name that ends in a number.
_COMMA_IN_SCORE = re.compile(r".* [+-]?\d+,\d+")
_LIST_NUMBER = re.compile(r"^\d+[.)] ?(?=\D)")
_NAME_HEADING = re.compile(
    r"(player|member)s?( ?name)?|names?|who|姓名|名字|昵称|玩家|选手|[会成]员"
)
_SCORE_HEADING = re.compile(r"(total )?(score|point)s?|pts|total|result|分数|[得积总]分|成绩")
_SUM_ROWS = ("total", "sum", "合计", "总计")


class Entry(NamedTuple):
    #: From 1, as an editor counts.
    line: int
    name: str
    score: float


class _Row(NamedTuple):
    line: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def refusal(self, code: str) -> Refusal:
        return Refusal(code, line=self.line, text=self.text[:60])


def read(text: str, is_member: Callable[[str], bool]) -> list[Entry]:
    """Skips empty rows, a header and titles. Any other line is a name and a score, or refused."""
    if len(text) > MOST_CHARACTERS or len(text.splitlines()) > MOST_LINES:
        raise Refusal("scores_too_long", lines=MOST_LINES, characters=MOST_CHARACTERS)
    lines = enumerate(text.translate(_PLAIN).splitlines(), start=1)
    rows = [row for number, line in lines if (row := _Row(number, tidy(line), _cells(line))).filled]
    last_header = max((row.line for row in rows if _is_header(row)), default=0)
    has_separators = any(len(row.filled) > 1 for row in rows)
    entries: list[Entry] = []
    header = None
    for row in rows:
        if _is_header(row):
            header = row
            continue
        name, score = _name_and_score(row, header, is_member)
        if not is_member(name):
            is_above_header = row.line < last_header
            may_be_title = not entries and (is_above_header or not header)
            if name.casefold() in _SUM_ROWS:
                continue
            if may_be_title and _is_title(row, score, is_above_header, has_separators):
                continue
            if _COMMA_IN_SCORE.fullmatch(row.text[:200]) and name[-1:].isdigit():
                raise row.refusal("not_name_and_score")
        entries.append(Entry(row.line, name, _number(row, name, score)))
    if not entries:
        raise Refusal("no_scores")
    return entries


def _cells(line: str) -> list[str]:
    inner = line.strip(_SEPARATORS + " ")
    separator = next((each for each in _SEPARATORS if each in inner), "\t")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [tidy(cell).strip(' ,;:"') for cell in cells]


def _is_header(row: _Row) -> bool:
    words = " ".join(row.filled).casefold().split()
    return any(map(_NAME_HEADING.fullmatch, words)) and bool(_columns(row, _SCORE_HEADING))


def _columns(header: _Row, heading: re.Pattern[str]) -> list[int]:
    cells = header.filled[0].split() if len(header.filled) == 1 else header.cells
    return [index for index, cell in enumerate(cells) if heading.fullmatch(cell.casefold())]


def _name_and_score(
    row: _Row, header: _Row | None, is_member: Callable[[str], bool]
) -> tuple[str, str]:
    """The score is empty if the row has none, or more than one."""
    cells = row.filled
    if header and len(header.filled) > 2:
        columns = _columns(header, _NAME_HEADING) + _columns(header, _SCORE_HEADING)
        if len(columns) != 2:
            raise header.refusal("unclear_header")
        is_aligned = max(columns) < len(row.cells) and not any(row.cells[len(header.cells) :])
        cells = [row.cells[index] for index in columns] if is_aligned else cells
    if len(cells) == 1 and not is_member(cells[0]):
        found = _NAME_THEN_SCORE.fullmatch(cells[0][:200])
        cells = list(found.groups()) if found else cells
    name, score = cells if len(cells) == 2 else (cells[0], "")
    if _SCORE.fullmatch(name) and score and not _SCORE.fullmatch(score) and not is_member(name):
        name, score = score, name
    return name if is_member(name) else _LIST_NUMBER.sub("", name), score


def _is_title(row: _Row, score: str, is_above_header: bool, has_separators: bool) -> bool:
    """For a row at the top that names no member. One that could be either is refused."""
    is_one_cell = len(row.filled) == 1
    if _NUMBERED_TITLE.search(" ".join(row.filled)[:200]):
        return True
    if not _SCORE.fullmatch(score):
        return is_above_header or (is_one_cell and not re.search(r"\d", row.text))
    is_year = bool(re.fullmatch(r"20\d\d", score))
    if is_above_header and (is_one_cell or is_year):
        return True
    if is_one_cell and (has_separators or is_year):
        raise row.refusal("title_or_score")
    return False


def _number(row: _Row, name: str, score: str) -> float:
    found = _SCORE.fullmatch(score)
    if not (found and name):
        raise row.refusal("not_name_and_score")
    sign, whole, fraction = found.groups()
    return float(f"{sign}{whole}.{fraction or 0}")
