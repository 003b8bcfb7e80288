"""What is declared of a solution: the verdicts that it is meant to get, and how to run it."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FAILURES = ("WA", "TLE", "MLE", "OLE", "RE")
ANY = ("AC", *FAILURES)


@dataclass(frozen=True)
class VerdictRule:
    permitted: tuple[str, ...] = ANY  # Every case gets one of these verdicts,
    required: tuple[str, ...] = ()  # and some case one of these,
    message: str = ""  # and some checker message holds this.
    cases: str = "*"  # A pattern for the cases or groups that it is about.
    bounds_time_limit: bool = False  # A derived time limit must leave room for these runs.

    def covers(self, case_name: str) -> bool:
        return matches(self.cases, case_name)


@dataclass(frozen=True)
class ScoreRule:
    """The group passes, and its score lies within the bounds."""

    group: str = ""  # A pattern for the names of groups. The root's name is empty.
    low: float | None = None
    high: float | None = None
    excluded: float | None = None  # The one score that it must not get.


@dataclass(frozen=True)
class Submission:
    label: str = "AC"
    rules: tuple[VerdictRule, ...] = (VerdictRule(("AC",)),)
    remark: str = ""  # Why it is held to this, where a user might wonder.
    score_rules: tuple[ScoreRule, ...] = ()
    language: str | None = None
    cpp_standard: str = ""  # Such as "17", if it is older than the judge's own.
    entry_point: str | None = None
    fault: str = ""  # Why it cannot be held to anything.


def failing_with(label: str, *verdicts: str) -> Submission:
    return Submission(label, (VerdictRule(("AC", *verdicts), verdicts),))


BY_FOLDER = {
    "accepted": Submission(),
    "wrong_answer": failing_with("WA", "WA"),
    # The machine decides which of the two limits comes first.
    "time_limit_exceeded": failing_with("TLE", "TLE", "MLE"),
    "memory_limit_exceeded": failing_with("MLE", "MLE", "TLE"),
    "output_limit_exceeded": failing_with("OLE", "OLE"),
    "run_time_error": failing_with("RE", "RE"),
    "rejected": failing_with("rejected", *FAILURES),
    "brute_force": failing_with("brute_force", "TLE", "MLE", "RE"),
}


def submission_by_folder(solution: Path, project: Path) -> Submission:
    if solution.is_relative_to(project):
        names = solution.parts[len(project.parts) :]
    else:
        names = solution.parts[-2:]
    return next((BY_FOLDER[name] for name in reversed(names) if name in BY_FOLDER), Submission())


def matches(pattern: str, name: str, *, with_contents: bool = True) -> bool:
    """ICPC globs: `*` within a name, `{a,b}`, and a folder stands for all that it holds."""
    if pattern == "*" and with_contents:
        return True
    found = _compiled(pattern.rstrip("/")).fullmatch(name)
    return found is not None and (with_contents or not found["contents"])


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    meanings = {"*": "[^/]*"}
    has_sound_braces = re.fullmatch(r"(?:[^{},]|\{[^{}]*\})*", pattern)
    if has_sound_braces:
        meanings |= {"{": "(?:", ",": "|", "}": ")"}
        pattern = re.sub(
            r"\{[^}]*\}", lambda braces: re.sub(r" *([{,}]) *", r"\1", braces[0]), pattern
        )
    parts = (meanings.get(char) or re.escape(char) for char in re.sub(r"\*+", "*", pattern))
    return re.compile("".join(parts) + "(?P<contents>/.*)?", re.S)
