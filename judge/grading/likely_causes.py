"""Naming the likely cause of a failure, with its fix, where the evidence shows one."""

import re
from dataclasses import replace
from typing import BinaryIO

from judge.errors import shown
from judge.grading.comparison import first_difference
from judge.grading.solution import ReadySolution
from judge.language.source import read_source
from judge.problem.model import Comparison, Problem
from judge.problem.reading import OpenCase, is_blank
from judge.problem.settings import SETTINGS_FILE
from judge.process.streams import chunks, size_of
from judge.results.records import Detail

_MAX_EXAMINED_BYTES = 1 << 20  # Beyond this, looking for a cause would delay the verdict.
_TOLERANCES = ("1e-6", "1e-4", "1e-2")
_INTEGER = r"-?[0-9]{1,60}"
_REAL = r"-?[0-9]*\.[0-9]+(e[+-]?[0-9]+)?|-?[0-9]+e[+-]?[0-9]+"
_OPENERS = r"open|stream(?:\s+\w+)?|File|Reader|Writer|Sync|create"
_OPENED_FILE = rf"""(?i)(?:{_OPENERS})\s*\(\s*["']([\w.-]+\.\w+)["']"""


def likely_cause(
    solution: ReadySolution, opened: OpenCase, output: BinaryIO, detail: Detail
) -> str:
    if re.search(r"No module named '(pypyjit|__pypy__)'", detail.stderr):
        return "That module is PyPy's. Pass --language pypy."
    if is_blank(output):
        return _cause_of_silence(solution)
    if not (detail.expected and detail.got):
        return ""
    expected, got = detail.expected.differing, detail.got.differing
    overflow = _overflow(expected, got)
    if overflow or max(size_of(opened.answer), size_of(output)) > _MAX_EXAMINED_BYTES:
        return overflow
    comparison = opened.case.rules.comparison or solution.settings.comparison
    near_miss = _near_miss(opened.answer, output, comparison, (expected, got))
    return near_miss or _rearrangement(opened.answer, output)


def doubt_without_checker(problem: Problem) -> str:
    return (
        "Several answers may be right and there is no checker, so this output may be right too. "
        f"Set `checker` in {shown(problem.folder / SETTINGS_FILE)} to find out."
    )


def _cause_of_silence(solution: ReadySolution) -> str:
    settings, source = solution.settings, solution.prepared.source
    if settings.output_file:
        given = f"read {settings.input_file} and " if settings.input_file else ""
        return f"In this problem a solution must {given}write {settings.output_file}."
    if solution.interactor or not source.language.extensions:
        return ""
    names = list(dict.fromkeys(re.findall(_OPENED_FILE, read_source(source.main))))
    if not names or names == [settings.input_file]:
        return ""
    keys = [f'{_key_for(name)} = "{name}"' for name in names[:2]]
    return (
        f"It printed nothing, but opens {' and '.join(names[:2])}. If the problem uses files, "
        f"put {' and '.join(keys)} in {shown(solution.problem.folder / SETTINGS_FILE)}."
    )


def _key_for(file_name: str) -> str:
    is_output = re.search(r"(?i)\.(out|ans)$|^out|out(put)?\.txt$", file_name)
    return "output_file" if is_output and not file_name.endswith(".in") else "input_file"


def _overflow(expected: str, got: str) -> str:
    if not (re.fullmatch(_INTEGER, expected) and re.fullmatch(_INTEGER, got)):
        return ""
    gap = int(expected) - int(got)
    for bits, wider in ((64, "128-bit or big integers"), (32, "64-bit integers (long long)")):
        if gap and gap % 2**bits == 0:
            return f"The number is right modulo 2^{bits}, so an integer overflowed. Use {wider}."
    return ""


def _near_miss(
    answer: BinaryIO, output: BinaryIO, comparison: Comparison, words: tuple[str, str]
) -> str:
    """Each flag is tried before it is suggested."""
    if first_difference(answer, output, replace(comparison, ignore_case=True)) is None:
        return "Only the letter case differs. If the problem allows that, pass --ignore-case."
    # A problem that has a tolerance has said what error it allows.
    if comparison.tolerance is not None or not any(re.fullmatch(_REAL, word) for word in words):
        return ""
    for tolerance in _TOLERANCES:
        lenient = replace(comparison, absolute=float(tolerance), relative=float(tolerance))
        if first_difference(answer, output, lenient) is None:
            return (
                "The numbers differ only slightly. Print more digits or, if the problem allows "
                f"an error, pass --tolerance {tolerance}."
            )
    return ""


def _rearrangement(answer: BinaryIO, output: BinaryIO) -> str:
    expected, got = (b"".join(chunks(file)) for file in (answer, output))
    if expected.split() == got.split():
        return "Only the white space differs. If the problem allows that, pass --compare tokens."
    if sorted(expected.split()) == sorted(got.split()):
        return (
            "These are the right words in another order. "
            "If any order is right, the problem needs a checker: pass --checker PROGRAM."
        )
    expected_lines, got_lines = (
        [line.split() for line in text.splitlines() if line.strip()] for text in (expected, got)
    )
    remaining = iter(got_lines)
    if expected_lines and all(line in remaining for line in expected_lines):
        return "The right answer is there, among extra lines. Print debugging text to stderr."
    return ""
