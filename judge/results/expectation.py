"""Holding a solution's verdicts against what is expected of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from judge.problem.submission import ANY, Rule, Submission
from judge.results.verdict import Verdict


class JudgedCase(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def holds(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Expectation:
    label: str
    rules: tuple[Rule, ...]
    remark: str = ""  # Why it is held to this, where a user might wonder.

    @classmethod
    def of(cls, submission: Submission) -> Self:
        return cls(submission.label, submission.rules, submission.remark)

    @property
    def is_met_by_timeout(self) -> bool:
        return any(Verdict.TLE in rule.required for rule in self.rules)

    @property
    def needs_every_case(self) -> bool:
        """Whether what it asks for may lie behind a TLE."""
        for rule in self.rules:
            is_about_some = rule.cases != "*" or rule.message
            may_time_out_first = Verdict.TLE in rule.permitted and Verdict.TLE not in rule.required
            if is_about_some or (rule.required and may_time_out_first):
                return True
        return False

    def permits(self, case: JudgedCase) -> bool:
        rules = (rule for rule in self.rules if rule.covers(case.name))
        return case.verdict in ANY and all(case.verdict in rule.permitted for rule in rules)

    def messages_in(self, text: str) -> tuple[str, ...]:
        return tuple(rule.message for rule in self.rules if rule.message and rule.message in text)

    def unmet(self, cases: Sequence[JudgedCase]) -> str:
        """The first requirement that no case fulfils, in words."""
        for rule in self.rules:
            within = [case for case in cases if rule.covers(case.name)]
            scope = "" if rule.cases == "*" else f" in {rule.cases}"
            if rule.required and not any(case.verdict in rule.required for case in within):
                if all(case.verdict == Verdict.AC for case in within):
                    return f"passes every case{scope}: {TOO_WEAK}"
                return f"no case{scope} got {' or '.join(rule.required)}"
            if rule.message and not any(rule.message in case.holds for case in within):
                return f"no checker message{scope} holds '{rule.message}'"
        return ""


TOO_WEAK = "the cases are too weak to catch it"
ACCEPTED = Expectation.of(Submission())
