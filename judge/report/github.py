"""Annotations and the job summary of GitHub Actions."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from judge.report.failure import explain_surprise
from judge.report.screen import defused
from judge.report.summary import change_lines, closing_line, surprises_of, wanted_and_got
from judge.report.tables import (
    author_cell,
    solution_heading,
    solution_row,
    total_cell,
)
from judge.report.text import Line, plain, split_lines, visible
from judge.results.grades import Grades, grades_of, problems_of
from judge.results.records import RunResult, SolutionResult

MAX_ANNOTATIONS = 10
MAX_MESSAGE = 4000
MAX_SUMMARY_BYTES = 1 << 20
_WIDTH, _HEIGHT = 100, 24
_CUT = "\n\nThe rest is left out, to fit GitHub's limit. The log has all of it.\n"


def annotations(run: RunResult) -> str:
    """Workflow commands, one to a line."""
    workspace = os.environ.get("GITHUB_WORKSPACE") or "."
    surprises = surprises_of(run)
    found = [({"title": "judge"}, split_lines(error)) for error in run.errors[:MAX_ANNOTATIONS]]
    # Errors would crowd out the failures, but an interruption comes first.
    place = int(run.incomplete)
    found[place:place] = [
        (
            {
                "file": os.path.relpath(result.main_file or result.solution or ".", workspace),
                "title": f"{result.solution}: {wanted_and_got(result)}",
            },
            explain_surprise(result, _WIDTH, _HEIGHT),
        )
        for result in surprises[:MAX_ANNOTATIONS]
    ]
    total = len(surprises) + len(run.errors)
    if total > MAX_ANNOTATIONS:
        rest = f"{total - MAX_ANNOTATIONS + 1} more: see the job summary."
        found[MAX_ANNOTATIONS - 1 :] = [({"title": "judge"}, [Line(rest)])]
    return "".join(_command(properties, lines) for properties, lines in found)


def _command(properties: dict[str, str], lines: list[Line]) -> str:
    def escaped(text: str, special: str) -> str:
        return re.sub(f"[{special}]", lambda found: f"%{ord(found[0]):02X}", defused(text))

    listed = ",".join(f"{key}={escaped(visible(text), '%:,')}" for key, text in properties.items())
    message = escaped(plain(lines)[:MAX_MESSAGE], "%\r\n")
    return f"::error {listed}::{message}\n"


def append_summary(run: RunResult, path: str) -> None:
    """The limit is for the whole step, so what earlier commands wrote counts too."""
    with open(path, "ab") as file:
        room = MAX_SUMMARY_BYTES - file.tell() - len(_CUT)
        for block in map(str.encode, _summary_blocks(run)):
            if len(block) > room:
                file.write(_CUT.encode() if room >= 0 else b"")
                return
            room -= file.write(block)


def _summary_blocks(run: RunResult) -> Iterator[str]:
    yield f"### judge: {closing_line(run)}\n\n"
    for error in run.errors:
        yield _code(split_lines(error))
    if run.changes is not None:
        yield _code(change_lines(run.changes, _WIDTH))
    yield from _author_table(grades_of(run))
    yield from _solution_table([one for one in run.results if not (one.author and one.ok)])
    for result in surprises_of(run):
        details = _code(explain_surprise(result, _WIDTH, _HEIGHT))
        yield f"#### {_text(result.solution)}\n\n{details}"


def _author_table(grades: Sequence[Grades]) -> Iterator[str]:
    if not grades:
        return
    problems = problems_of(grades)
    yield _row(["author", *problems, "total"]) + "|---" * (1 + len(problems)) + "|--:|\n"
    for row in grades:
        outcomes = (author_cell(row, problem).plain for problem in problems)
        yield _row([row.author, *outcomes, total_cell(row)])
    yield "\n"


def _solution_table(results: Sequence[SolutionResult]) -> Iterator[str]:
    if not results:
        return
    heading = solution_heading(results)
    yield _row(heading) + "|---" * 4 + "|--:" * (len(heading) - 4) + "|\n"
    for result in sorted(results, key=lambda result: result.ok):
        row = solution_row(result, Line(result.solution))
        yield _row(cell.plain for cell in row[: len(heading)])
    yield "\n"


def _row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(map(_text, texts))} |\n"


def _text(text: str) -> str:
    """Character references mean nothing to Markdown or to HTML."""
    return re.sub(r"[^\w ./-]|(?<!\w)_|_(?!\w)|__", _references, visible(text))


def _references(found: re.Match[str]) -> str:
    return "".join(f"&#{ord(char)};" for char in found[0])


def _code(lines: list[Line]) -> str:
    text = plain(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}\n\n"
