"""What a checker or an interactor is given, and how its ruling is read: testlib's or ICPC's way."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from judge.grading.checker_points import BadRuling, Mark, icpc_mark, testlib_mark
from judge.grading.helpers import (
    MAX_MESSAGE_BYTES,
    accepts,
    failure,
    files_in,
    helper_call,
    require_finished,
)
from judge.grading.solution import ReadySolution
from judge.language.prepare import Prepared
from judge.language.source import read_source
from judge.problem.model import Case, Settings
from judge.process.program import Invocation, Usage
from judge.process.streams import as_text
from judge.results.records import CaseResult, Detail

INTERACTOR_OUTPUT = "output"
_REJECTS = {"testlib": (1, 2, 4, 8), "icpc": (43,)}
_TESTLIB_FAIL = 3
_NEXT_INPUT = "nextpass.in"
_MAX_FEEDBACK_BYTES = 1 << 26
_GROUP_OPTIONS = r"--(group|testset)\b"
_LIBRARY_CALLS = r"\b((checker|validator)\s*\.\s*(group|testset)|getGroup|getTestset)\s*\(\s*\)"
_DEFINES_TESTLIB = r"\bregisterTestlibCmd\s*\(\s*int\b"


@dataclass(frozen=True, eq=False)
class Ruling:
    """What was made of an output."""

    accepted: bool = True
    message: str = ""
    detail: Detail = Detail()  # noqa: RUF009 (it is frozen)
    mark: Mark | None = None
    holds: tuple[str, ...] = ()  # The problem's sought messages that the whole message holds.
    next_pass: tuple[Case, bytes] | None = None  # The solution must run again, on this input.

    def noted_in(self, result: CaseResult) -> CaseResult:
        mark = self.mark or Mark()
        return replace(
            result, message=self.message, holds=self.holds, share=mark.share, points=mark.points
        )


def judging_call(
    role: str, helper: Prepared, settings: Settings, case: Case, files: Mapping[str, BinaryIO]
) -> Invocation:
    """It sees copies of `files`, and no other case."""
    extra = case.rules.checker_arguments
    if settings.protocol == "testlib":
        options = extra if extra and _helper_asks_for_group(role, helper) else ()
        return helper_call(
            helper, settings, ("input", INTERACTOR_OUTPUT, "answer", *options), files
        )
    staged = {"input": files["input"], "answer": files["answer"], "feedback": None}
    earlier = {f"feedback/{name}": content for name, content in case.rules.feedback}
    return helper_call(
        helper, settings, ("input", "answer", "feedback/", *extra), {**staged, **earlier}
    )


def read_ruling(
    role: str, helper: Prepared, usage: Usage, solution: ReadySolution, case: Case
) -> Ruling:
    """Raises if the helper neither accepted nor rejected."""
    settings = solution.settings
    require_finished(role, helper, usage, settings)
    marking = case.rules.marking or settings.marking
    accepted, message = accepts(usage, settings), usage.stderr
    has_ruled = accepted or usage.exit_code in _REJECTS[settings.protocol]
    next_pass = None
    try:
        if settings.protocol == "testlib":
            mark = testlib_mark(usage.stderr, usage.exit_code, marking)
            if mark:
                has_ruled, accepted = True, mark.share == 1
        else:
            score = _feedback(usage, "score.txt")
            multiplier = _feedback(usage, "score_multiplier.txt")
            next_pass = _next_pass(usage, settings, case) if has_ruled else None
            mark = None
            if has_ruled and not next_pass:
                mark = icpc_mark(score, multiplier, marking, accepted=accepted)
            for_judges = _feedback(usage, "judgemessage.txt")
            message = for_judges or _feedback(usage, "teammessage.txt") or message
    except BadRuling as error:
        raise failure(role, helper, str(error), usage) from None
    if not has_ruled:
        raise failure(role, helper, _why_no_ruling(usage, settings), usage)
    holds = solution.problem.sought_in(message)
    message = message[:MAX_MESSAGE_BYTES].strip()
    if not (accepted or message):
        message = f"the {role} rejected the output"
    return Ruling(accepted, message, mark=mark, holds=holds, next_pass=next_pass)


def _next_pass(usage: Usage, settings: Settings, case: Case) -> tuple[Case, bytes] | None:
    folder = f"{usage.scratch}/feedback"
    if not os.path.isfile(f"{folder}/{_NEXT_INPUT}"):
        return None
    if not accepts(usage, settings):
        raise BadRuling(f"it rejected the output and wrote {_NEXT_INPUT}")
    if case.rules.pass_number >= settings.max_passes:
        raise BadRuling(f"it asked for more than the problem's {settings.max_passes} passes")
    left = {name: Path(path).read_bytes() for name, path in files_in(folder).items()}
    given = left.pop(_NEXT_INPUT)
    rules = replace(case.rules, pass_number=case.rules.pass_number + 1, feedback=(*left.items(),))
    return replace(case, rules=rules), given


def _why_no_ruling(usage: Usage, settings: Settings) -> str:
    if settings.protocol == "testlib" and usage.exit_code == _TESTLIB_FAIL:
        return "reports a fault in itself or the case"
    return f"exit code {usage.exit_code} means nothing in the {settings.protocol} protocol"


def _feedback(usage: Usage, name: str) -> str | None:
    path = f"{usage.scratch}/feedback/{name}"
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return as_text(file.read(min(os.path.getsize(path), _MAX_FEEDBACK_BYTES)))


@lru_cache(maxsize=64)
def _helper_asks_for_group(role: str, helper: Prepared) -> bool:
    return asks_for_group(role, helper.closure.files)


def asks_for_group(role: str, files: tuple[str, ...]) -> bool:
    """Whether a helper with these sources asks for Polygon's options that name its group.

    Only then does it get them, because many count their arguments: so does testlib.h before
    0.9.38 in a checker, and every version of it in an interactor.
    """
    own, library = "", ""
    for text in map(read_source, files):
        if re.search(_DEFINES_TESTLIB, text):
            library += text
        else:
            own += text
    if role == "interactor":
        return bool(re.search(_GROUP_OPTIONS, own)) and "registerInteraction" not in own
    if role == "checker" and library and not _checker_takes_options(library):
        return False
    return bool(re.search(f"{_GROUP_OPTIONS}|{_LIBRARY_CALLS}", own))


def _checker_takes_options(library: str) -> bool:
    is_for_validators_only = "validator.setGroup" in library and "checker.setGroup" not in library
    return "--group" in library and not is_for_validators_only
