"""What verdicts a solution is held to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from judge.results.verdict import Verdict

if TYPE_CHECKING:
    from judge.results.records import CaseResult

AC, WA, TLE, MLE, OLE, RE = (Verdict(name) for name in ("AC", "WA", "TLE", "MLE", "OLE", "RE"))
FAILURES = (WA, TLE, MLE, OLE, RE)
ANY = (AC, *FAILURES)


@dataclass(frozen=True)
class Rule:
    permitted: tuple[Verdict, ...] = ANY  # Every case gets one of these,
    required: tuple[Verdict, ...] = ()  # and some case one of these,
    message: str = ""  # and some checker message holds this.
    cases: str = "*"  # A pattern for the cases or groups that it is about.
    bounds_time_limit: bool = False


@dataclass(frozen=True)
class Expectation:
    label: str
    rules: tuple[Rule, ...]
    remark: str = ""  # Why it is held to this, where a user might wonder.

    @property
    def is_met_by_timeout(self) -> bool:
        return any(TLE in rule.required for rule in self.rules)

    @property
    def needs_every_case(self) -> bool:
        """Whether what it asks for may lie behind a TLE."""
        for rule in self.rules:
            is_about_some = rule.cases != "*" or rule.message
            may_time_out_first = TLE in rule.permitted and TLE not in rule.required
            if is_about_some or (rule.required and may_time_out_first):
                return True
        return False

    def permits(self, case: "CaseResult") -> bool:
        return all(
            case.verdict in rule.permitted for rule in self.rules if matches(rule.cases, case.name)
        ) and (case.verdict in ANY)

    def messages_in(self, text: str) -> tuple[str, ...]:
        return tuple(rule.message for rule in self.rules if rule.message and rule.message in text)

    def unmet(self, cases: Sequence["CaseResult"]) -> str:
        """The first requirement that no case fulfils, in words."""
        for rule in self.rules:
            within = [case for case in cases if matches(rule.cases, case.name)]
            scope = "" if rule.cases == "*" else f" in {rule.cases}"
            if rule.required and not any(case.verdict in rule.required for case in within):
                if all(case.verdict == AC for case in within):
                    return f"passes every case{scope}: the cases are too weak to catch it"
                return f"no case{scope} got {' or '.join(rule.required)}"
            if rule.message and not any(rule.message in case.holds for case in within):
                return f"no checker message{scope} holds '{rule.message}'"
        return ""


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    parts = {"*": "[^/]*", "{": "(?:", ",": "|", "}": ")"}
    if not re.fullmatch(r"(?:[^{},]|\{[^{}]*\})*", pattern):
        parts = {"*": parts["*"]}
    body = "".join(parts.get(part) or re.escape(part) for part in re.sub(r"\*+", "*", pattern))
    return re.compile(f"{body}(?:/.*)?", re.S)


def matches(pattern: str, name: str) -> bool:
    """ICPC globs: `*` within a name, `{a,b}`, and a folder stands for all that it holds."""
    return pattern == "*" or bool(_compiled(pattern.rstrip("/")).fullmatch(name))


def _failing_with(label: str, *verdicts: Verdict) -> Expectation:
    return Expectation(label, (Rule((AC, *verdicts), verdicts),))


ACCEPTED = Expectation("AC", (Rule((AC,)),))
BY_FOLDER = {
    "accepted": ACCEPTED,
    "wrong_answer": _failing_with("WA", WA),
    # The machine decides which of the two limits comes first.
    "time_limit_exceeded": _failing_with("TLE", TLE, MLE),
    "memory_limit_exceeded": _failing_with("MLE", MLE, TLE),
    "output_limit_exceeded": _failing_with("OLE", OLE),
    "run_time_error": _failing_with("RE", RE),
    "rejected": _failing_with("rejected", *FAILURES),
    "brute_force": _failing_with("brute_force", TLE, MLE, RE),
}


def expectation_by_folder(solution: Path, project: Path) -> Expectation:
    inside = [folder.name for folder in (solution, *solution.parents) if project in folder.parents]
    names = inside or [solution.name, solution.parent.name]
    return next((BY_FOLDER[name] for name in names if name in BY_FOLDER), ACCEPTED)
