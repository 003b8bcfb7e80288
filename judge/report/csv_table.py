"""The grade table as CSV, for a spreadsheet."""

import csv
import io
import re

from judge.report.screen import defused
from judge.report.text import visible
from judge.results.grades import NOT_JUDGED, Grades, grades_by_solution, grades_of, problems_of
from judge.results.records import RunResult

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would not keep as it is typed. The escapes are the full-width = + - and @.
_NOT_TEXT = re.compile(
    rf"""\s*(
        [=+\-@'\uff1d\uff0b\uff0d\uff20].*       # a formula, or the mark of text itself
      | [($€£.,]*\d[\d\s.,:/%)e+-]*([ap]m)?      # a number, date or time, such as 007 or 1e5
      | {_MONTH}[\s/-]?\d+ | \d+[\s/-]?{_MONTH}  # a date in words
      | true | false | \#.*[!?] | \#n/a
    )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,10}")  # A student's number, which is shown unchanged.


def to_csv(run: RunResult) -> str:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    grades = grades_of(run) or grades_by_solution(run)
    problems = problems_of(grades)
    text = io.StringIO()
    # Quotes keep a name whole where the separator is a semicolon, too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    total = "total (incomplete)" if run.may_lack_marks else "total"
    writer.writerow(["author", *map(_as_text, problems), total])
    for row in grades:
        marks = [_cell(row, problem) for problem in problems]
        writer.writerow([_as_text(row.author), *marks, _as_number(row.total)])
    return "\ufeff" + defused(text.getvalue())


def _cell(row: Grades, problem: str) -> str | float:
    return _as_number(row.mark(problem)) if row.has_entry(problem) else ""


def _as_number(mark: float | None) -> str | float:
    if mark is None:
        return NOT_JUDGED
    return int(mark) if mark.is_integer() else round(mark, 6)


def _as_text(name: str) -> str:
    """Only control characters are escaped: a name may hold a wide space or a joiner."""
    name = re.sub(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: visible(found[0]), name)
    would_change = _NOT_TEXT.fullmatch(name) and not _PLAIN_NUMBER.fullmatch(name)
    return f"'{name}" if would_change else name
